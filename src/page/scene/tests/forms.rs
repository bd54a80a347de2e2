//! The scene's forms, corrections, and the scenes of earlier releases.

use serde_json::{Value, json};

use super::{PlayedGame, counter, named, removal, scores, texts_of};

fn game_of_earlier_release() -> PlayedGame {
    let stored = include_str!("../../../../tests/data/0.2.0/stored.json");
    PlayedGame::with_table("modern-nights", &[], serde_json::from_str(stored).unwrap())
}

fn new_effect(bearer: &str) -> Value {
    json!({ "kind": "effect", "bearer": bearer, "name": null })
}

fn asked(game: &mut PlayedGame, subject: Value, changes: Value) -> String {
    let form = game.request(json!({ "op": "scene-form", "subject": subject, "changes": changes }));
    texts_of(&form.unwrap()["fields"], "name").join(" ")
}

#[test]
fn an_effect_starts_as_a_curse_on_an_ally_and_as_a_buff_on_a_foe() {
    let mut game = PlayedGame::new("scarterra", &[]);
    for (bearer, harmful) in [("Priest", true), ("Lich", false)] {
        game.note_effect(bearer, json!({ "name": "Hex", "strength": "3" }));
        assert_eq!(game.bearer(bearer)["effects"][0]["harmful"], harmful);
    }
}

#[test]
fn an_effect_is_asked_only_what_its_game_and_power_need() {
    let mut game = PlayedGame::new("scarterra", &[]);
    assert_eq!(
        asked(&mut game, new_effect("Lich"), json!({})),
        "name origin strength aim mental rounds"
    );
    let mut game = PlayedGame::new("modern-nights", &[]);
    for (power, expected) in [
        ("Ward", "power level origin strength imbued aim rounds name"),
        ("Ward 3", "power origin strength imbued aim rounds name"),
        ("Majesty", "power rating imbued aim rounds name"),
        ("Celerity 2", "power imbued aim rounds name"),
    ] {
        assert_eq!(
            asked(&mut game, new_effect("Prince"), json!({ "power": power })),
            expected
        );
    }
}

#[test]
fn no_strength_is_assumed_and_none_sticks_to_a_power_with_no_roll() {
    let mut game = PlayedGame::new("modern-nights", &[]);
    let problem = game.save(new_effect("Prince"), json!({ "power": "Obtenebration 1" }));
    assert_eq!(
        problem.unwrap_err(),
        "How many successes was it cast with? Fill it in."
    );
    game.note_effect("Prince", json!({ "power": "Majesty", "strength": "3" }));
    game.note_effect(
        "Prince",
        json!({ "power": "Ward", "level": "3", "strength": "4", "rating": "5" }),
    );
    assert_eq!(game.effects_on("Prince"), ["Majesty:", "Ward 3:4"]);
    assert_eq!(
        texts_of(&game.bearer("Prince")["effects"], "rating"),
        ["5", ""]
    );
}

#[test]
fn a_scene_of_an_earlier_release_is_saved_again_unchanged_and_plays_on() {
    let mut game = game_of_earlier_release();
    let before = game.scene().clone();
    for name in texts_of(&before["bearers"][0]["effects"], "name") {
        game.save(
            json!({ "kind": "effect", "bearer": "Prince", "name": name }),
            json!({}),
        )
        .unwrap();
    }
    assert_eq!(*game.scene(), before);

    let effect = &before["bearers"][0]["effects"][0];
    let aim = removal("Prince", effect["name"].as_str().unwrap());
    let card = game.sheet(&aim, json!("advised"))["chosen"].take();
    assert_eq!(
        (&card["choice"]["who"], &card["is_under_way"]),
        (&json!("Witch"), &json!(true))
    );
    // She last spent 2 mana, but 2 of the 3 that she has left are for the sacrifice.
    assert_eq!(card["choice"]["spend"], 1);
    game.roll(&aim, "Witch", json!({}), scores(0)).unwrap();
    assert_eq!(
        texts_of(&game.scene()["bearers"], "name"),
        ["Prince", "Witch"]
    );
}

#[test]
fn a_stored_fight_opens_whole_in_the_middle_of_a_spell() {
    let stored = include_str!("../../../../tests/data/0.3.0/fight-in-play.json");
    let stored: Value = serde_json::from_str(stored).unwrap();
    let mut game = PlayedGame::with_table("modern-nights", &[], stored.clone());
    game.roll(&counter(), "Witch", json!({}), scores(1))
        .unwrap();
    assert_eq!(game.effects_on("Witch"), ["Dominate 3:1"]);
    game.undo();
    assert_eq!(*game.table(), stored);
}

#[test]
fn a_change_of_name_is_followed_on_the_sheet_and_all_through_the_scene() {
    let mut game = PlayedGame::new("modern-nights", &[]);
    game.note_effect("Prince", json!({ "power": "Majesty" }));
    game.roll(&removal("Prince", "Majesty"), "Witch", json!({}), scores(1))
        .unwrap();
    game.next_round();
    game.cast(
        "Prince",
        &["Witch"],
        json!({ "power": "Dominate 3" }),
        Some(3),
    );
    game.roll(&counter(), "Witch", json!({}), scores(1))
        .unwrap();
    game.correct("Witch", json!({ "name": "Crone" }));
    let mut table = game.table().clone();
    table["scene"]["log"].take();
    assert!(!table.to_string().contains("Witch"), "{table}");

    let problem = game.save(
        json!({ "kind": "bearer", "name": "Crone" }),
        json!({ "name": "seer" }),
    );
    assert!(problem.unwrap_err().contains("own name"));
}

#[test]
fn any_number_can_be_corrected_and_a_bad_one_changes_nothing() {
    let mut game = PlayedGame::new("modern-nights", &[]);
    game.correct(
        "Warlock",
        json!({ "vitae": "3", "wounds": "1", "spent": "2" }),
    );
    game.save(json!({ "kind": "round" }), json!({ "round": "7" }))
        .unwrap();
    game.note_effect("Prince", json!({ "power": "Majesty" }));
    game.roll(&removal("Prince", "Majesty"), "Witch", json!({}), scores(1))
        .unwrap();
    let majesty = json!({ "kind": "effect", "bearer": "Prince", "name": "Majesty" });
    game.save(
        majesty,
        json!({ "done:Witch": "2", "rating": "7", "rounds": "4" }),
    )
    .unwrap();

    let glance = game.glance();
    assert_eq!(glance["round"], 7);
    let warlock = named(&glance["bearers"], "Warlock");
    assert_eq!(
        [&warlock["points"], &warlock["turn"]],
        ["3 vitae · 1 wound", "2 of 2 vitae spent"]
    );
    let effects = &named(&glance["bearers"], "Prince")["effects"];
    assert_eq!(
        texts_of(effects, "detail"),
        ["4 rounds left · Witch has 2 of 5"]
    );

    let before = game.table().clone();
    let problem = game.save(
        json!({ "kind": "bearer", "name": "Warlock" }),
        json!({ "vitae": "-1", "wounds": "2" }),
    );
    assert!(problem.unwrap_err().starts_with("Vitae: "));
    assert_eq!(*game.table(), before);
}

#[test]
fn one_who_leaves_takes_their_spell_along_and_could_join_again() {
    let mut game = PlayedGame::new("modern-nights", &[]);
    game.cast(
        "Prince",
        &["Witch"],
        json!({ "power": "Dominate 3" }),
        Some(3),
    );
    game.edit(json!({ "change": "remove", "subject": { "kind": "bearer", "name": "Prince" } }))
        .unwrap();
    let glance = game.glance();
    assert_eq!(
        (&glance["pending"], &glance["absent_foes"]),
        (&Value::Null, &json!(["Prince"]))
    );
}
