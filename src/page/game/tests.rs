//! Tests of games: their rules, their samples, and going back on a change.

use serde_json::{Value, json};

use super::first_run::{list_tours, sample_for};
use super::support_tests::{Visitor, WrittenPage, records};
use crate::party::Roster;
use crate::rulebook::Rulebook;

const TWO_MAGES: &str = "name,splat,arete,quintessence\nAda,Mage,3,4\nBo,Mage,2,1";

fn bring_back(item: &Value) -> Value {
    json!({ "change": "bring-back", "item": item })
}

#[test]
fn a_game_answers_under_its_own_rules_alone() {
    let strip = json!({ "op": "answer", "line": "strip --pool 5 --effect Blur:2" });
    assert!(Visitor::playing("scarterra").ask(strip.clone())["problem"].is_null());
    for rules in ["modern-nights", "v5"] {
        assert!(Visitor::playing(rules).ask(strip.clone())["done"].is_null());
    }
}

#[test]
fn only_house_rules_started_from_the_rules_in_play_become_the_games() {
    let mut visitor = Visitor::playing("modern-nights");
    visitor.start_rules("Other", "scarterra");
    assert_eq!(visitor.game()["rules"], "modern-nights");
    visitor.start_rules("Ours", "modern-nights");
    assert_eq!(visitor.game()["rules"], "ours.toml");
    let message = visitor.last_reply["message"].as_str().unwrap();
    assert!(message.contains("My game now plays by it"), "{message}");

    let step = visitor.last_reply["step"].clone();
    visitor.edit(json!({ "change": "undo", "step": step }));
    assert_eq!(visitor.game()["rules"], "modern-nights");
    assert_eq!(visitor.files().as_array().unwrap().len(), 1);
}

#[test]
fn every_game_follows_a_renamed_file_and_none_loses_a_file_unseen() {
    let mut visitor = Visitor::playing("modern-nights");
    visitor.start_rules("Base", "modern-nights");
    visitor.edit(json!({ "change": "new-game", "name": "Sunday", "rules": "base.toml" }));
    let rename = json!({ "change": "rename", "file": "base.toml", "name": "Core" });
    visitor.edit_files(rename).unwrap();
    assert!(
        visitor
            .games()
            .iter()
            .all(|game| game["rules"] == "core.toml")
    );
    assert_eq!(visitor.last_reply["removals"], json!([]));

    let delete = json!({ "change": "delete", "file": "core.toml" });
    let refusal = visitor.edit_files(delete.clone()).unwrap_err();
    assert!(refusal.contains("My game need core.toml"), "{refusal}");

    visitor.work["games"][0]["rules"] = "v20".into();
    visitor.start_rules("Top", "core.toml");
    let refusal = visitor.edit_files(delete).unwrap_err();
    assert!(refusal.contains("Sunday need core.toml"), "{refusal}");
}

#[test]
fn removing_the_rules_in_play_is_told_of_and_can_be_taken_back() {
    let mut visitor = Visitor::playing("modern-nights");
    visitor.start_rules("Ours", "modern-nights");
    let work_before = visitor.work.clone();
    let delete = json!({ "change": "delete", "file": "ours.toml" });
    visitor.edit_files(delete).unwrap();
    assert_eq!(
        visitor.last_reply["warnings"][0],
        "My game played by it, and now plays Modern Nights."
    );
    visitor.edit(bring_back(&visitor.removal()));
    assert_eq!(visitor.work, work_before);
}

#[test]
fn a_removed_game_comes_back_with_rules_that_were_removed_since() {
    let mut visitor = Visitor::playing("modern-nights");
    visitor.start_rules("Ours", "modern-nights");
    let game = visitor.game().clone();
    visitor.edit(json!({ "change": "remove-game" }));
    let removal = visitor.removal();
    visitor.work["workbench"]["files"] = json!([]);
    visitor.edit(bring_back(&removal));
    assert_eq!(*visitor.game(), game);
    assert_eq!(visitor.files()[0]["name"], "ours.toml");
}

#[test]
fn removed_and_replaced_characters_come_back_and_play_removes_nothing() {
    let mut visitor = Visitor::playing("modern-nights");
    let party = records(TWO_MAGES);
    visitor.edit_table(|table| table["party"] = party.clone());
    visitor.edit_table(|table| {
        table["party"][0]["quintessence"] = "0".into();
        table["party"][1]["quintessence"] = "0".into();
        table["party"][1]["name"] = "Beau".into();
    });
    assert_eq!(visitor.last_reply["removals"], json!([]));

    visitor.edit_table(|table| table["party"] = party.clone());
    visitor.edit_table(|table| table["party"] = records("name,splat\nStranger,Vampire"));
    visitor.edit(bring_back(&visitor.removal()));
    assert_eq!(*visitor.party(), party);
    assert_eq!(visitor.removal()["label"], "Stranger's sheet");
}

#[test]
fn one_of_two_namesakes_comes_back_beside_the_other() {
    let mut visitor = Visitor::playing("modern-nights");
    let guard = json!({ "name": "Guard", "splat": "Vampire" });
    visitor.edit_table(|table| table["party"] = json!([guard, guard]));
    visitor.edit_table(|table| table["party"] = json!([guard]));
    visitor.edit(bring_back(&visitor.removal()));
    assert_eq!(*visitor.party(), json!([guard, guard]));
}

#[test]
fn a_cleared_scene_comes_back() {
    let mut visitor = Visitor::playing("scarterra");
    visitor.edit(json!({ "change": "load-sample" }));
    let game = visitor.game().clone();
    assert!(
        visitor
            .try_edit(json!({ "change": "load-sample" }))
            .is_err()
    );
    visitor.edit_table(|table| table["scene"]["bearers"] = json!([]));
    visitor.edit(bring_back(&visitor.removal()));
    assert_eq!(*visitor.game(), game);
}

#[test]
fn a_saved_file_replaces_no_game_without_a_choice() {
    let mut visitor = Visitor::playing("modern-nights");
    visitor.edit_table(|table| table["party"] = records(TWO_MAGES));
    let text = visitor.work.to_string();
    let open = |choice: Value| json!({ "change": "open-file", "name": "a.json", "text": text, "on_clash": choice });
    visitor.edit(open(Value::Null));
    assert_eq!(visitor.games().len(), 1);

    visitor.edit_table(|table| table["party"][0]["arete"] = "5".into());
    let edited = visitor.work.clone();
    visitor.edit(open(Value::Null));
    assert_eq!(visitor.last_reply["clashes"], json!(["My game"]));
    assert_eq!(visitor.work, edited);

    visitor.edit(open("replace".into()));
    assert_eq!(visitor.party()[0]["arete"], "3");
    visitor.edit(bring_back(&visitor.removal()));
    assert_eq!(visitor.game()["name"], "My game 2");
    assert_eq!(visitor.party()[0]["arete"], "5");
}

#[test]
fn a_game_needs_a_name_of_its_own_and_rules_that_exist() {
    let mut visitor = Visitor::playing("modern-nights");
    for (edit, expected) in [
        (json!({ "change": "rename-game", "name": " " }), "1 to 60"),
        (
            json!({ "change": "new-game", "name": "my GAME", "rules": "v5" }),
            "Another game",
        ),
        (
            json!({ "change": "choose-rules", "rules": "gone.toml" }),
            "not here",
        ),
        (
            json!({ "change": "open-file", "name": "a.csv", "text": "a,b" }),
            "under Party",
        ),
    ] {
        let message = visitor.try_edit(edit).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn each_game_has_a_sample_that_its_rules_can_play() {
    for rulebook in Rulebook::games() {
        let sample = sample_for(rulebook).unwrap();
        let rulebooks = std::slice::from_ref(rulebook);
        let roster = Roster::from_records(&sample.party, rulebooks).unwrap();
        assert_eq!(roster.warnings, Vec::<String>::new());
        assert!(roster.characters.iter().any(|who| who.is_foe));
        assert!(
            roster
                .characters
                .iter()
                .all(|who| who.is_playable_under(rulebook))
        );
        sample.scene.check().unwrap();
        for effect in sample
            .scene
            .bearers
            .iter()
            .flat_map(|bearer| &bearer.effects)
        {
            assert!(effect.power.is_empty() || effect.magic(rulebook).is_ok());
        }
    }
}

#[test]
fn each_tour_starts_a_game_with_sound_rules_and_nothing_to_save() {
    for index in 0..list_tours().len() {
        let mut visitor = Visitor::new();
        visitor.visit(&WrittenPage::default(), json!({}));
        assert!(visitor.games().is_empty());
        visitor.edit(json!({ "change": "tour", "index": index }));
        let rules = visitor.ask(json!({ "op": "table-rules" }));
        assert_eq!(rules["done"]["has_mistake"], false);
        assert_eq!(visitor.work["needs_saving"], false);
    }
}
