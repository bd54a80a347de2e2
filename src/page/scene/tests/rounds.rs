//! Actions, holds, durations, the limit on vitae, items and the log.

use serde_json::{Value, json};

use super::{PlayedGame, casting, counter, list, named, removal, scores, text, texts_of};

#[test]
fn a_counter_uses_the_action_unless_it_is_free_and_vitae_is_limited_by_the_round() {
    let mut game = PlayedGame::new("modern-nights", &[]);
    game.cast(
        "Prince",
        &["Warlock"],
        json!({ "power": "Thaumaturgy 2" }),
        Some(1),
    );
    game.roll(&counter(), "Warlock", json!({}), scores(1))
        .unwrap();
    assert_eq!(
        named(&game.glance()["bearers"], "Warlock")["turn"],
        "1 of 2 vitae spent"
    );

    game.cast(
        "Magister",
        &["Warlock"],
        json!({ "power": "Forces 2" }),
        Some(1),
    );
    assert_eq!(game.card(&counter(), "Warlock")["choice"]["spend"], 1);
    let warning = game.roll(&counter(), "Warlock", json!({ "spend": 2 }), scores(1));
    assert_eq!(
        warning.unwrap_err(),
        "Warlock may spend 2 vitae in a round, and has spent 1."
    );
    game.roll(&counter(), "Warlock", json!({}), scores(1))
        .unwrap();

    let second_spell = casting(
        "Magister",
        &["Warlock"],
        json!({ "power": "Forces 2" }),
        Some(1),
    );
    assert_eq!(
        game.play(second_spell.clone()).unwrap_err(),
        "Magister has acted this round."
    );
    game.overrule(second_spell);
    assert_eq!(
        game.card(&counter(), "Warlock")["objections"],
        json!(["Warlock has acted this round."])
    );
    assert!(
        game.play(json!({ "kind": "next-round" }))
            .unwrap_err()
            .contains("still being cast")
    );
    game.land();
    assert_eq!(game.next_round(), "Round 2.");
    assert_eq!(named(&game.glance()["bearers"], "Warlock")["turn"], "");
}

#[test]
fn a_counter_that_must_be_held_is_advised_only_to_one_who_holds() {
    let mut game = PlayedGame::new("scarterra", &[]);
    game.cast("Lich", &["Priest"], json!({}), Some(3));
    let sheet = game.sheet(&counter(), json!("advised"));
    assert_eq!(sheet["chosen"]["choice"]["action"], "reactive-dispel");
    assert_eq!(
        texts_of(&sheet["others"], "objection"),
        ["Abjurer must declare this and hold, and has not."]
    );
    game.hold("Abjurer");
    assert_eq!(
        game.sheet(&counter(), json!("advised"))["chosen"]["choice"]["action"],
        "greater-dispel"
    );
}

#[test]
fn an_unused_hold_gets_its_wits_roll_before_the_round_ends() {
    let mut game = PlayedGame::new("scarterra", &[]);
    game.note_effect("Lich", json!({ "name": "Blur", "strength": "2" }));
    game.hold("Abjurer");
    assert_eq!(game.glance()["holder_owed_a_roll"], "Abjurer");
    assert!(
        game.play(json!({ "kind": "next-round" }))
            .unwrap_err()
            .contains("Wits roll")
    );

    let aim = json!({ "to": "free-hold", "holder": "Abjurer" });
    let card = game.sheet(&aim, json!("advised"))["chosen"].take();
    assert_eq!(
        texts_of(&card["actions"], "label"),
        ["Wits, to dispel instead", "Wits, to cast instead"]
    );
    game.roll(&aim, "Abjurer", json!({}), scores(0)).unwrap();
    assert!(
        game.roll(&removal("Lich", "Blur"), "Abjurer", json!({}), scores(2))
            .is_err()
    );
    game.undo();
    game.roll(&aim, "Abjurer", json!({}), scores(1)).unwrap();
    assert!(
        game.play(casting("Abjurer", &["Lich"], json!({}), Some(1)))
            .is_err()
    );
    game.roll(&removal("Lich", "Blur"), "Abjurer", json!({}), scores(2))
        .unwrap();
    game.next_round();
}

#[test]
fn an_effect_runs_out_and_a_suppressed_item_comes_back() {
    let mut game = PlayedGame::new("scarterra", &[]);
    let values = json!({ "name": "Haste", "lasts": "rounds", "rounds": "2" });
    game.cast("Lich", &["Lich"], values, Some(3));
    game.land();
    for (name, sort) in [("Sword", "permanent"), ("Potion", "single-use")] {
        let subject = json!({ "kind": "item", "bearer": "Lich", "name": null });
        game.save(subject, json!({ "name": name, "sort": sort }))
            .unwrap();
    }
    let potion = json!({ "to": "suppress", "bearer": "Lich", "item": "Potion" });
    assert!(game.sheet(&potion, json!("advised"))["chosen"].is_null());
    let sword = json!({ "to": "suppress", "bearer": "Lich", "item": "Sword" });
    game.roll(&sword, "Duelist", json!({}), scores(5)).unwrap();

    assert_eq!(game.next_round(), "Round 2.");
    let lich = named(&game.glance()["bearers"], "Lich").clone();
    assert_eq!(
        texts_of(&lich["effects"], "detail"),
        ["3 successes · ends this round"]
    );
    assert_eq!(
        texts_of(&lich["items"], "detail"),
        ["suppressed for 2 rounds", "single-use item"]
    );
    assert_eq!(game.next_round(), "Round 3. Haste on Lich has run out.");
    assert_eq!(game.next_round(), "Round 4. Lich's Sword works again.");

    game.note_effect("Lich", json!({ "name": "Blur", "strength": "1" }));
    game.roll(&removal("Lich", "Blur"), "Abjurer", json!({}), scores(8))
        .unwrap();
    assert_eq!(
        texts_of(&game.bearer("Lich")["items"], "name"),
        ["Sword", "Potion"]
    );
}

#[test]
fn the_log_is_copied_in_parts_that_a_chat_takes_and_cannot_act_on() {
    let mut game = PlayedGame::new("scarterra", &[]);
    game.note_effect(
        "Lich",
        json!({ "name": "@everyone *run*", "strength": "2" }),
    );
    let mut table = game.table().clone();
    for round in 0..497 {
        table["scene"]["log"]
            .as_array_mut()
            .unwrap()
            .push(json!(format!("Round {round}.")));
    }
    let mut game = PlayedGame::with_table("scarterra", &[], table);
    game.next_round();
    let parts = game.request(json!({ "op": "scene-chat" })).unwrap();
    let parts: Vec<&str> = list(&parts).iter().map(text).collect();
    assert!(
        parts
            .iter()
            .all(|part| part.len() < 2000 && !part.contains(['@', '*']))
    );
    assert_eq!(parts.concat().lines().count(), 500);

    let full = game.table().clone();
    game.next_round();
    assert_eq!(list(&game.scene()["log"]).len(), 401);
    game.undo();
    assert_eq!(*game.table(), full);
}

#[test]
fn a_step_is_not_undone_on_a_party_that_has_been_replaced() {
    let mut game = PlayedGame::new("scarterra", &[]);
    game.next_round();
    game.work["games"][0]["table"]["party"][0]["pool"] = json!("3");
    let step = game.undo_steps.pop().unwrap();
    let problem = game.edit_work(json!({ "change": "undo", "step": step }));
    assert!(problem.unwrap_err().contains("cannot be undone"));
}

#[test]
fn a_party_too_large_for_the_scene_joins_it_one_roller_at_a_time() {
    let names: Vec<String> = (1..=100).map(|number| format!("Priest {number}")).collect();
    let sheet =
        |name| json!({ "name": name, "splat": "Divine", "pool": "5", "traits": "Purification 4" });
    let party: Vec<Value> = names.iter().map(sheet).collect();
    let lich = json!({ "name": "Lich", "effects": [{ "name": "Ward", "strength": "2" }] });
    let table = json!({ "format": 1, "party": party, "scene": { "bearers": [lich] } });
    let mut game = PlayedGame::with_table("scarterra", &[], table);

    let refusal = game.edit(json!({ "change": "add-characters", "names": names }));
    assert!(refusal.unwrap_err().contains("The limit is 100"));
    let step = game.rolling(&removal("Lich", "Ward"), "Priest 7", json!({}), scores(1));
    game.overrule(step);
    assert_eq!(
        texts_of(&game.scene()["bearers"], "name"),
        ["Lich", "Priest 7"]
    );
}
