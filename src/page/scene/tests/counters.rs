//! Casting a spell, countering it, and what lands.

use serde_json::{Value, json};

use super::{PlayedGame, botches, casting, counter, list, named, scores, text, texts_of};

fn dominate_the_adept(house_rules: &[&str], successes: u16) -> PlayedGame {
    let mut game = PlayedGame::new("modern-nights", house_rules);
    game.cast(
        "Prince",
        &["Adept"],
        json!({ "power": "Dominate 3" }),
        Some(successes),
    );
    game
}

/// Gives the spell behind one of someone's buttons.
fn spell_button(game: &mut PlayedGame, caster: &str, label: &str) -> Value {
    let glance = game.glance();
    let mut spells = list(&named(&glance["bearers"], caster)["spells"]).iter();
    spells.find(|spell| spell[0] == label).unwrap()[1].clone()
}

#[test]
fn the_best_counterer_is_first_and_only_the_victim_rolls_at_the_plain_difficulty() {
    let mut game = dominate_the_adept(&[], 2);
    let sheet = game.sheet(&counter(), json!("advised"));
    assert_eq!(sheet["title"], "Prince uses Dominate 3");
    let card = &sheet["chosen"];
    assert_eq!([&card["choice"]["who"], &card["chance"]], ["Witch", "65%"]);
    assert_eq!(card["chance_of"], "84% to notice, then 78% to stop it");
    assert_eq!(
        texts_of(&card["spends"], "chance"),
        ["24%", "40%", "55%", "65%"]
    );
    assert_eq!(
        texts_of(&card["keys"], 0),
        ["Missed it", "Botch", "0", "1", "2+"]
    );
    assert_eq!(
        texts_of(&sheet["others"], "terms"),
        [
            "5 dice at difficulty 7, for 2 mana",
            "3 dice at difficulty 7, at no cost"
        ]
    );
    assert_eq!(
        sheet["reasons"],
        json!(["Warlock can't: vampires cannot counter or unweave Disciplines."])
    );
}

#[test]
fn counterers_pay_in_turn_and_what_is_left_lands_after_the_last() {
    let mut game = dominate_the_adept(&[], 4);
    let line = game.roll(&counter(), "Witch", json!({ "spend": 1 }), scores(1));
    assert_eq!(
        line.unwrap(),
        "Witch rolls to counter Dominate 3, and scores 1. It is down to 3 successes. Witch pays 1 mana."
    );
    let sheet = game.sheet(&counter(), json!("advised"));
    assert_eq!(sheet["detail"], "On Adept, with 3 of its 4 successes left");
    assert_eq!(sheet["chosen"]["choice"]["who"], "Seer");

    game.roll(&counter(), "Seer", json!({}), json!("unnoticed"))
        .unwrap();
    assert_eq!(
        game.bearer("Seer")["turn"],
        Value::Null,
        "they keep their action"
    );
    game.roll(&counter(), "Adept", json!({}), scores(1))
        .unwrap();
    assert_eq!(game.effects_on("Adept"), ["Dominate 3:2"]);
    assert_eq!(
        [game.points("Witch", "mana"), game.points("Seer", "mana")],
        ["4", "2"]
    );
}

#[test]
fn what_the_rules_forbid_gets_one_warning_and_changes_nothing_until_it_is_overruled() {
    let mut game = dominate_the_adept(&[], 2);
    let before = game.table().clone();
    let step = game.rolling(&counter(), "Warlock", json!({ "spend": 3 }), scores(2));
    let warning = game.play(step.clone()).unwrap_err();
    assert!(
        warning.contains("cannot counter or unweave Disciplines"),
        "{warning}"
    );
    assert!(
        warning.contains("may spend 2 vitae in a round"),
        "{warning}"
    );
    assert_eq!(*game.table(), before);
    assert!(game.overrule(step).contains("It is stopped."));
    assert_eq!(game.points("Warlock", "vitae"), "7");
}

#[test]
fn points_stop_at_nothing_when_the_gm_allows_a_spend_that_cannot_be_paid() {
    let mut game = dominate_the_adept(&[], 2);
    let step = game.rolling(&counter(), "Seer", json!({ "spend": 3 }), scores(2));
    assert_eq!(
        game.play(step.clone()).unwrap_err(),
        "Seer can't: needs 3 mana, with 2 in hand."
    );
    game.overrule(step);
    assert_eq!(game.points("Seer", "mana"), "0");
}

#[test]
fn a_power_with_no_roll_takes_its_rating_from_the_sheet_and_is_lowered_by_counters() {
    let mut game = PlayedGame::new("modern-nights", &[]);
    let draft = spell_button(&mut game, "Prince", "Celerity 3");
    game.play(json!({ "kind": "cast", "draft": draft }))
        .unwrap();
    assert_eq!(
        texts_of(&game.card(&counter(), "Witch")["keys"], 0).last(),
        Some(&"3+")
    );
    game.roll(&counter(), "Witch", json!({}), scores(2))
        .unwrap();
    assert_eq!(game.effects_on("Prince"), ["Celerity 1:"]);

    game.next_round();
    let draft = spell_button(&mut game, "Prince", "Majesty");
    game.play(json!({ "kind": "cast", "draft": draft }))
        .unwrap();
    assert_eq!(
        texts_of(&game.card(&counter(), "Witch")["keys"], 0).last(),
        Some(&"1+")
    );
    game.land();
    let majesty = named(&game.bearer("Prince")["effects"], "Majesty");
    assert_eq!(
        [&majesty["strength"], &majesty["rating"], &majesty["imbued"]],
        ["", "5", "1"]
    );
}

#[test]
fn an_area_spell_is_entered_once_and_an_instant_or_a_fizzle_leaves_nothing() {
    let mut game = PlayedGame::new("scarterra", &[]);
    game.cast(
        "Lich",
        &["Abjurer", "Priest"],
        json!({ "name": "Fog" }),
        Some(4),
    );
    game.land();
    assert_eq!(game.effects_on("Abjurer"), ["Fog:area"]);
    assert_eq!(game.effects_on("Priest"), ["Fog:area"]);

    game.next_round();
    let values = json!({ "lasts": "instant", "cost:quintessence": "3" });
    assert!(
        game.cast("Lich", &["Duelist"], values, Some(4))
            .starts_with("Lich casts Spell A")
    );
    game.land();
    game.next_round();
    let mut draft = spell_button(&mut game, "Lich", "Spell A");
    draft["targets"] = json!(["Duelist"]);
    draft["successes"] = json!(0);
    assert!(
        game.play(json!({ "kind": "cast", "draft": draft }))
            .unwrap()
            .contains("It fizzles.")
    );
    assert!(game.effects_on("Duelist").is_empty());
    assert_eq!(game.points("Lich", "quintessence"), "9");
}

#[test]
fn a_foe_counters_the_party_with_a_sheet_or_with_only_a_name() {
    let mut game = PlayedGame::new("modern-nights", &[]);
    game.save(
        json!({ "kind": "bearer", "name": null }),
        json!({ "name": "Thug" }),
    )
    .unwrap();
    game.cast(
        "Adept",
        &["Magister"],
        json!({ "power": "Forces 2" }),
        Some(3),
    );
    assert_eq!(
        game.sheet(&counter(), json!("advised"))["chosen"]["choice"]["who"],
        "Prince"
    );

    let card = game.card(&counter(), "Thug");
    assert_eq!(
        (text(&card["chance"]), &card["can_throw"]),
        ("", &json!(false))
    );
    let mut choice = card["choice"].clone();
    choice["setup"]["dice"] = json!(6);
    let with_dice = game.sheet(&counter(), json!({ "roll": choice }));
    assert_ne!(with_dice["chosen"]["chance"], "");
    assert!(
        game.roll(&counter(), "Thug", json!({}), scores(3))
            .unwrap()
            .contains("stopped")
    );
}

#[test]
fn anti_magick_raises_the_difficulty_by_as_much_as_is_paid_for() {
    let mut game = PlayedGame::new("modern-nights", &[]);
    game.correct("Adept", json!({ "quintessence": "2" }));
    let step = casting(
        "Magister",
        &["Witch"],
        json!({ "power": "Forces 2", "dice": "4" }),
        None,
    );
    let request = json!({ "op": "spell-sheet", "draft": step["draft"] });
    let sheet = game.request(request.clone()).unwrap();
    assert_eq!(sheet["roll"], "Roll 4 dice at difficulty 5.");
    assert_eq!(sheet["hindering"]["label"], "Anti-magick first, by Adept");

    game.roll(&sheet["hindering"]["aim"], "Adept", json!({}), scores(3))
        .unwrap();
    assert_eq!(game.points("Adept", "quintessence"), "0");
    let roll = game.request(request).unwrap()["roll"].take();
    assert_eq!(
        roll,
        "Roll 4 dice at difficulty 7, which is 2 more than usual."
    );
}

#[test]
fn a_correction_keeps_what_counters_have_taken_off() {
    let mut game = dominate_the_adept(&[], 3);
    game.roll(&counter(), "Witch", json!({}), scores(1))
        .unwrap();
    let mut draft = game.sheet(&counter(), json!("advised"))["spell"].take();
    draft["targets"] = json!(["Seer"]);
    draft["successes"] = json!(5);
    game.play(json!({ "kind": "correct-spell", "draft": draft }))
        .unwrap();
    game.land();
    assert_eq!(game.effects_on("Seer"), ["Dominate 3:4"]);
}

#[test]
fn an_unfinished_spell_changes_nothing_and_says_why() {
    let mut game = PlayedGame::new("modern-nights", &[]);
    let before = game.table().clone();
    let dominate = json!({ "power": "Dominate 3" });
    for (step, expected) in [
        (
            casting("Prince", &[], dominate.clone(), Some(2)),
            "Choose whom",
        ),
        (
            casting("Prince", &["Adept"], dominate.clone(), None),
            "Tap the successes",
        ),
        (
            casting("Prince", &["Adept"], dominate.clone(), Some(101)),
            "100 successes at most",
        ),
        (
            casting("Prince", &["Nobody"], dominate, Some(2)),
            "no longer in the scene",
        ),
        (
            casting("Prince", &["Adept"], json!({}), Some(2)),
            "Name its power",
        ),
        (
            casting(
                "Prince",
                &["Adept"],
                json!({ "power": "Dominat 3" }),
                Some(2),
            ),
            "Dominate",
        ),
        (json!({ "kind": "land" }), "No spell is being cast"),
    ] {
        let problem = game.play(step).unwrap_err();
        assert!(problem.contains(expected), "{problem}");
        assert_eq!(*game.table(), before);
    }
}

#[test]
fn a_counter_obeys_house_rules_on_botches_rebounds_and_late_spends() {
    let mut game = dominate_the_adept(
        &[
            "counter.on-botch = 'strengthen'",
            "counter.reflect-margin = 1",
        ],
        2,
    );
    assert!(
        game.roll(&counter(), "Seer", json!({}), botches())
            .unwrap()
            .contains("up to 3")
    );
    assert_eq!(
        texts_of(&game.card(&counter(), "Witch")["keys"], 0).last(),
        Some(&"4+")
    );
    game.roll(&counter(), "Witch", json!({}), scores(4))
        .unwrap();
    assert_eq!(game.effects_on("Prince"), ["Dominate 3:2"]);
    assert!(game.effects_on("Adept").is_empty());

    let late = ["spend = { when = 'after', lowers-by = 0, adds-successes = 1 }"];
    let mut game = dominate_the_adept(&late, 5);
    game.roll(&counter(), "Seer", json!({ "spend": 2 }), scores(1))
        .unwrap();
    assert_eq!(
        game.points("Seer", "mana"),
        "2",
        "two more would not have stopped it"
    );
    assert!(
        game.roll(&counter(), "Witch", json!({ "spend": 3 }), scores(2))
            .unwrap()
            .contains("stopped")
    );
    assert_eq!(game.points("Witch", "mana"), "3");
}

#[test]
fn thrown_dice_stop_a_spell_as_often_as_the_odds_say() {
    let mut game = dominate_the_adept(&[], 2);
    let choice = game.card(&counter(), "Witch")["choice"].take();
    let dice = json!({ "kind": "roll", "aim": counter(), "choice": choice });
    let mut stopped = 0;
    for seed in 0..600 {
        let thrown = game.request(json!({ "op": "scene-throw", "dice": dice, "seed": seed }));
        stopped += u32::from(thrown.unwrap()["successes"].as_u64() >= Some(2));
    }
    // 65% of 600 is 390, give or take 12. Without the roll to notice it would be 466.
    assert!((348..=432).contains(&stopped), "{stopped}");
}

#[test]
fn a_correction_pays_a_higher_cost_and_keeps_what_a_botch_added() {
    let mut game = dominate_the_adept(&["counter.on-botch = 'strengthen'"], 3);
    game.roll(&counter(), "Witch", json!({}), botches())
        .unwrap();
    let mut correct_cost = |vitae: &str| {
        let mut draft = game.sheet(&counter(), json!("advised"))["spell"].take();
        draft["values"]["cost:vitae"] = json!(vitae);
        game.play(json!({ "kind": "correct-spell", "draft": draft }))
    };
    assert!(correct_cost("2").unwrap().ends_with("Prince pays 2 vitae."));
    assert!(correct_cost("1").unwrap_err().contains("undo the spell"));
    game.land();
    assert_eq!(game.effects_on("Adept"), ["Dominate 3:4"]);
}

#[test]
fn a_spell_that_covered_an_area_is_cast_again_on_one_target_at_its_own_strength() {
    let mut game = PlayedGame::new("scarterra", &[]);
    game.cast(
        "Lich",
        &["Abjurer", "Priest"],
        json!({ "name": "Hex" }),
        Some(4),
    );
    game.land();
    game.next_round();
    let mut draft = spell_button(&mut game, "Lich", "Hex");
    draft["targets"] = json!(["Duelist"]);
    draft["successes"] = json!(5);
    game.play(json!({ "kind": "cast", "draft": draft }))
        .unwrap();
    game.land();
    assert_eq!(game.effects_on("Duelist"), ["Hex:5"]);
}

#[test]
fn a_party_that_is_not_in_the_scene_counters_in_turn() {
    let mut game = PlayedGame::new("modern-nights", &[]);
    game.edit(json!({ "change": "clear" })).unwrap();
    game.edit(json!({ "change": "add-characters", "names": ["Prince"] }))
        .unwrap();
    game.cast(
        "Prince",
        &["Prince"],
        json!({ "power": "Dominate 3" }),
        Some(3),
    );
    game.roll(&counter(), "Witch", json!({}), scores(1))
        .unwrap();
    assert_eq!(
        game.sheet(&counter(), json!("advised"))["chosen"]["choice"]["who"],
        "Seer"
    );
}

#[test]
fn a_free_counter_is_free_for_a_foe_with_no_sheet_too() {
    let mut game = PlayedGame::new("modern-nights", &[]);
    game.save(
        json!({ "kind": "bearer", "name": null }),
        json!({ "name": "Thug" }),
    )
    .unwrap();
    game.cast(
        "Warlock",
        &["Thug"],
        json!({ "power": "Thaumaturgy 2" }),
        Some(1),
    );
    game.roll(
        &counter(),
        "Thug",
        json!({ "action": "vampire-countermagic" }),
        scores(1),
    )
    .unwrap();
    assert_eq!(game.bearer("Thug")["turn"]["status"], "ready");
}
