//! Dispels and purges: whom they reach, what they cost, and what a botch does.

use serde_json::{Value, json};

use super::{PlayedGame, botches, removal, scores, texts_of};

/// A lich, a duelist in the same place, and a priest in another.
fn lich_at_the_door(house_rules: &[&str]) -> PlayedGame {
    let mut game = PlayedGame::new("scarterra", house_rules);
    game.note_effect("Lich", json!({ "name": "Skin", "strength": "6" }));
    game.note_effect("Lich", json!({ "name": "Blur", "origin": "stored" }));
    game.note_effect(
        "Lich",
        json!({ "name": "Hex", "origin": "area", "aim": "harms" }),
    );
    for (name, place) in [("Lich", "door"), ("Duelist", "Door"), ("Priest", "roof")] {
        game.correct(name, json!({ "place": place }));
    }
    for name in ["Duelist", "Priest"] {
        game.note_effect(
            name,
            json!({ "name": "Haste", "strength": "2", "aim": "helps" }),
        );
    }
    game
}

/// The Abjurer casts at the lich's Skin, in a round of its own.
fn cast_at_skin(game: &mut PlayedGame, action: &str, result: Value) -> Result<String, String> {
    game.next_round();
    game.roll(
        &removal("Lich", "Skin"),
        "Abjurer",
        json!({ "action": action }),
        result,
    )
}

#[test]
fn a_dispel_takes_what_it_matches_from_everyone_in_the_place() {
    let mut game = lich_at_the_door(&[]);
    cast_at_skin(&mut game, "dispel", botches()).unwrap();
    assert_eq!(
        game.effects_on("Lich"),
        ["Skin:6", "Blur:stored", "Hex:area"]
    );
    cast_at_skin(&mut game, "dispel", scores(3)).unwrap();
    assert_eq!(game.effects_on("Lich"), ["Skin:6"]);
    assert!(game.effects_on("Duelist").is_empty());
    assert_eq!(game.effects_on("Priest"), ["Haste:2"]);
    assert_eq!(game.points("Abjurer", "quintessence"), "16");
}

#[test]
fn a_purge_wears_one_effect_down_and_a_later_dispel_meets_what_is_left() {
    let mut game = lich_at_the_door(&[]);
    cast_at_skin(&mut game, "purge", scores(4)).unwrap();
    assert_eq!(
        game.effects_on("Lich"),
        ["Skin:2", "Blur:stored", "Hex:area"]
    );
    cast_at_skin(&mut game, "dispel", scores(2)).unwrap();
    assert_eq!(game.effects_on("Lich"), ["Blur:stored"]);
}

#[test]
fn the_advice_counts_what_a_bystander_would_lose() {
    let mut game = PlayedGame::new("scarterra", &[]);
    game.note_effect("Duelist", json!({ "name": "Curse", "strength": "3" }));
    game.note_effect(
        "Priest",
        json!({ "name": "Haste", "strength": "2", "aim": "helps" }),
    );
    let aim = removal("Duelist", "Curse");
    assert_eq!(
        game.card(&aim, "Abjurer")["choice"]["action"],
        "greater-dispel"
    );

    game.correct("Duelist", json!({ "place": "door" }));
    game.correct("Priest", json!({ "place": "door" }));
    let card = game.card(&aim, "Abjurer");
    assert_eq!(card["choice"]["action"], "remove-curse");
    assert_eq!(
        texts_of(&card["actions"], "label"),
        [
            "Dispel Magic",
            "Greater Dispel Magic",
            "Remove Curse",
            "Purge"
        ]
    );
    let greater = game.sheet(&aim, json!({ "roll": card["actions"][1]["choice"] }));
    assert_eq!(
        greater["chosen"]["losses"],
        json!([["Priest's Haste 90%", true]])
    );
}

#[test]
fn each_side_is_advised_only_on_what_it_wants_gone() {
    let mut game = lich_at_the_door(&[]);
    let mut advised = |aim: Value| {
        let sheet = game.sheet(&aim, json!("advised"));
        let mut names = vec![sheet["chosen"]["choice"]["who"].as_str().unwrap()];
        names.extend(texts_of(&sheet["others"], "who"));
        names.join(" ")
    };
    assert_eq!(advised(removal("Lich", "Skin")), "Priest Abjurer Duelist");
    assert_eq!(advised(removal("Lich", "Hex")), "Lich");
    assert_eq!(advised(removal("Priest", "Haste")), "Lich");
}

#[test]
fn a_cast_is_paid_for_whatever_it_scores_and_an_arcane_caster_pays_what_is_left() {
    let mut game = lich_at_the_door(&[]);
    game.correct("Abjurer", json!({ "quintessence": "3" }));
    cast_at_skin(&mut game, "dispel", scores(0)).unwrap();
    game.next_round();
    let card = game.card(&removal("Lich", "Skin"), "Abjurer");
    assert!(
        card["instructions"].to_string().contains("difficulty 7"),
        "{card}"
    );
    assert!(
        cast_at_skin(&mut game, "dispel", scores(0))
            .unwrap()
            .ends_with("pays 1 quintessence.")
    );
    assert!(
        cast_at_skin(&mut game, "dispel", scores(0))
            .unwrap_err()
            .contains("with 0 in hand")
    );
}

#[test]
fn a_result_that_the_dice_cannot_give_is_warned_of() {
    let mut game = lich_at_the_door(&["dice.botch = 'never'"]);
    for result in [botches(), scores(9)] {
        assert!(
            cast_at_skin(&mut game, "dispel", result)
                .unwrap_err()
                .contains("cannot come to that")
        );
    }
}

#[test]
fn a_botch_that_strengthens_adds_one_to_every_rolled_effect_on_the_bearer_alone() {
    for action in ["dispel", "purge"] {
        let mut game = lich_at_the_door(&["strip.on-botch = 'strengthen'"]);
        game.note_effect("Lich", json!({ "name": "Might", "strength": "100" }));
        cast_at_skin(&mut game, action, scores(0)).unwrap();
        cast_at_skin(&mut game, action, botches()).unwrap();
        // Stored magic counts as 3 successes, and an area spell as 1.
        assert_eq!(
            game.effects_on("Lich"),
            ["Skin:7", "Blur:4", "Hex:2", "Might:100"]
        );
        assert_eq!(game.effects_on("Duelist"), ["Haste:2"]);
    }
}

#[test]
fn a_botch_that_ends_the_attempt_bars_that_caster_until_a_new_effect_comes() {
    let mut game = lich_at_the_door(&["strip.on-botch = 'end'"]);
    cast_at_skin(&mut game, "dispel", botches()).unwrap();
    assert!(
        cast_at_skin(&mut game, "dispel", scores(1))
            .unwrap_err()
            .contains("has botched")
    );
    assert_eq!(
        game.sheet(&removal("Lich", "Skin"), json!("advised"))["chosen"]["choice"]["who"],
        "Priest"
    );
    game.note_effect("Lich", json!({ "name": "Might", "strength": "5" }));
    cast_at_skin(&mut game, "dispel", scores(1)).unwrap();
}

#[test]
fn retries_make_the_same_casters_next_dispel_harder() {
    let mut game = lich_at_the_door(&["retry.difficulty-change = 1"]);
    for (result, difficulty) in [(scores(0), 7), (scores(1), 7), (botches(), 8)] {
        cast_at_skin(&mut game, "dispel", result).unwrap();
        let instructions =
            game.card(&removal("Lich", "Skin"), "Abjurer")["instructions"].to_string();
        assert!(
            instructions.contains(&format!("difficulty {difficulty}")),
            "{instructions}"
        );
    }
}

#[test]
fn successes_that_are_used_up_are_shared_out_on_each_bearer() {
    let mut game = lich_at_the_door(&["strip.successes = 'weakest-first'"]);
    let card = game.card(&removal("Lich", "Blur"), "Abjurer");
    assert!(
        card["instructions"]
            .to_string()
            .contains("It takes 4 successes."),
        "{card}"
    );
    cast_at_skin(&mut game, "dispel", scores(6)).unwrap();
    assert_eq!(game.effects_on("Lich"), ["Skin:6"]);
    assert!(game.effects_on("Duelist").is_empty());
}
