//! Unweaving, one roll at a time.

use serde_json::{Value, json};

use super::{PlayedGame, botches, named, removal, scores, texts_of};

/// The Witch can unweave the Prince's Majesty in up to three rolls.
fn prince_with_majesty(house_rules: &[&str]) -> PlayedGame {
    let mut game = PlayedGame::new("modern-nights", house_rules);
    game.note_effect("Prince", json!({ "power": "Majesty" }));
    game
}

fn majesty() -> Value {
    removal("Prince", "Majesty")
}

/// The Witch rolls in a round of her own, with some changes to what she last chose.
fn unweave(game: &mut PlayedGame, changes: Value, result: Value) -> String {
    game.next_round();
    game.roll(&majesty(), "Witch", changes, result).unwrap()
}

#[test]
fn the_spend_and_the_modifiers_stay_chosen_and_the_sacrifice_is_paid_at_the_end() {
    let mut game = prince_with_majesty(&[]);
    assert_ne!(game.card(&majesty(), "Witch")["choice"]["spend"], 1);
    let choice = json!({ "spend": 1, "setup": { "modifiers": [["specialty", 1]] } });
    let line = unweave(&mut game, choice.clone(), scores(2));
    assert!(
        line.contains("That makes 2 of the 3 needed, with 2 rolls left."),
        "{line}"
    );
    assert_eq!(
        game.card(&majesty(), "Witch")["choice"]["setup"],
        choice["setup"]
    );
    unweave(&mut game, json!({}), scores(0));
    assert_eq!(game.points("Witch", "mana"), "3");
    unweave(&mut game, json!({}), scores(1));
    assert!(game.effects_on("Prince").is_empty());
    assert_eq!(game.points("Witch", "mana"), "1");
}

#[test]
fn a_spend_that_can_no_longer_be_paid_falls_to_one_that_can() {
    let mut game = prince_with_majesty(&[]);
    unweave(&mut game, json!({ "spend": 3 }), scores(0));
    // Of her last 2 mana, 1 is for the sacrifice.
    assert_eq!(game.card(&majesty(), "Witch")["choice"]["spend"], 1);
}

#[test]
fn a_botch_ends_or_resets_an_unweaving_or_costs_only_a_roll() {
    for (rule, expected) in [
        ("end", "The botch ends the unweaving."),
        ("reset", "That makes 0 of the 3 needed, with 1 roll left."),
        ("ignore", "That makes 2 of the 3 needed, with 1 roll left."),
    ] {
        let mut game = prince_with_majesty(&[&format!("unweave.on-botch = '{rule}'")]);
        unweave(&mut game, json!({ "spend": 1 }), scores(2));
        let line = unweave(&mut game, json!({}), botches());
        assert!(line.contains(expected), "{line}");
        assert_eq!(game.points("Witch", "mana"), "3", "there is no sacrifice");
    }
}

#[test]
fn one_who_has_run_out_of_rolls_starts_again_only_by_the_gms_leave() {
    let mut game = prince_with_majesty(&["unweave.on-botch = 'ignore'"]);
    unweave(&mut game, json!({ "spend": 0 }), scores(1));
    unweave(&mut game, json!({}), scores(1));
    assert!(unweave(&mut game, json!({}), botches()).contains("That was the last roll"));
    game.next_round();
    let step = game.rolling(&majesty(), "Witch", json!({}), scores(1));
    assert_eq!(
        game.play(step.clone()).unwrap_err(),
        "Witch has already failed to unweave it."
    );
    assert!(
        game.overrule(step)
            .contains("1 of the 3 needed, with 2 rolls left")
    );
}

#[test]
fn a_failed_roll_makes_the_later_ones_harder() {
    let mut game =
        prince_with_majesty(&["unweave.on-botch = 'reset'", "retry.difficulty-change = 1"]);
    for result in [botches(), scores(1)] {
        unweave(&mut game, json!({ "spend": 1 }), result);
        let instructions = game.card(&majesty(), "Witch")["instructions"].to_string();
        assert!(instructions.contains("difficulty 9"), "{instructions}");
    }
}

#[test]
fn a_spend_for_the_whole_attempt_is_paid_once_and_cannot_be_changed() {
    let mut game = prince_with_majesty(&["unweave.spend-per = 'attempt'"]);
    unweave(&mut game, json!({ "spend": 2 }), scores(0));
    assert_eq!(game.card(&majesty(), "Witch")["spends"], json!([]));
    unweave(&mut game, json!({}), scores(0));
    unweave(&mut game, json!({}), scores(0));
    assert_eq!(game.points("Witch", "mana"), "3");
}

#[test]
fn a_slow_unweaving_takes_no_action_and_its_time_is_kept() {
    let mut game = PlayedGame::new("modern-nights", &[]);
    game.note_effect("Prince", json!({ "power": "Ward 3", "strength": "6" }));
    let ward = removal("Prince", "Ward 3");
    let choice = json!({ "action": "vampire-untrained", "spend": 3 });
    game.roll(&ward, "Warlock", choice, scores(1)).unwrap();
    let line = game.roll(&ward, "Warlock", json!({}), scores(1)).unwrap();
    assert!(line.contains("It has taken 10 minutes."), "{line}");
    assert_eq!(
        texts_of(
            &named(&game.glance()["bearers"], "Prince")["effects"],
            "detail"
        ),
        ["6 successes · Warlock has 2 of 7 after 10 minutes"]
    );
    let points =
        ["willpower", "willpower points", "vitae"].map(|column| game.points("Warlock", column));
    assert_eq!(points, ["6", "4", "2"]);
}

#[test]
fn a_roll_of_several_turns_takes_as_many_actions() {
    let mut game = prince_with_majesty(&["unweave.band.quick.roll-takes = 2"]);
    unweave(&mut game, json!({}), scores(1));
    game.next_round();
    assert_eq!(
        game.card(&majesty(), "Witch")["objections"],
        json!(["Witch has acted this round."])
    );
    unweave(&mut game, json!({}), scores(1));
}

#[test]
fn one_whom_the_gm_has_allowed_to_unweave_keeps_their_spend() {
    let mut game = prince_with_majesty(&[]);
    let step = game.rolling(&majesty(), "Seer", json!({ "spend": 1 }), scores(1));
    game.overrule(step);
    assert_eq!(game.card(&majesty(), "Seer")["choice"]["spend"], 1);
}
