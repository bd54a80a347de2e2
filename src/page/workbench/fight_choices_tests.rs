//! What the page offers for a fight keeps to the fight's game, and can be played.

use serde_json::{Value, json};

use super::support_tests::Designer;
use crate::command::quote_word;
use crate::fight::EXAMPLE_FIGHTS;

fn first_of_each(pairs: &Value) -> Vec<&str> {
    let pairs = pairs.as_array().unwrap().iter();
    pairs.map(|pair| pair[0].as_str().unwrap()).collect()
}

fn designer_with_fights() -> Designer {
    let [(_, scarterra), (_, modern)] = EXAMPLE_FIGHTS;
    let mut designer = Designer::with_files(&[
        ("ours.toml", "extends = 'scarterra'"),
        ("theirs.toml", "extends = 'modern-nights'"),
        ("first.toml", scarterra),
        ("second.toml", scarterra),
        ("modern.toml", modern),
    ]);
    designer.change(json!({ "change": "choose", "file": "first.toml" }));
    designer
}

#[test]
fn a_fight_is_offered_only_the_rules_and_fights_of_its_own_game() {
    let mut designer = designer_with_fights();
    let fights = &designer.last_reply["open"]["fight"]["comparable_fights"];
    assert_eq!(first_of_each(fights), ["second.toml"]);
    let menu = designer.at("first.toml", &json!(["rules"]));
    assert_eq!(
        first_of_each(&menu["field"]["choices"]),
        ["ours.toml", "scarterra"]
    );

    let request = json!({ "op": "starting-points", "kind": "fight", "chosen_rules": "scarterra" });
    let starts = Designer::new().done(request);
    assert_eq!(first_of_each(&starts), ["scarterra", "the party"]);
}

#[test]
fn foes_do_not_fight_on_the_partys_side() {
    let mut designer = Designer::new();
    designer.party = json!([
        { "name": "Hero", "splat": "Mage", "arete": "3" },
        { "name": "Villain", "splat": "Mage", "arete": "4", "side": "foe" },
    ]);
    let start = json!({ "change": "start", "kind": "fight", "from": "the party", "name": "brawl" });
    designer.change(start);
    let fight = designer.text("brawl.toml");
    assert!(fight.contains("Hero"), "{fight}");
    assert!(!fight.contains("Villain"), "{fight}");
}

#[test]
fn every_number_that_is_offered_can_be_varied_as_it_is_offered() {
    let mut designer = designer_with_fights();
    for file in ["first.toml", "modern.toml"] {
        designer.change(json!({ "change": "choose", "file": file }));
        let numbers = designer.last_reply["open"]["fight"]["variable_numbers"].clone();
        assert!(numbers.as_array().unwrap().len() > 20);
        for number in numbers.as_array().unwrap() {
            let text = |key: &str| number[key].as_str().unwrap();
            let vary = format!("{}={}", text("key"), text("values"));
            let line = format!(
                "encounter {file} --versus {file} --trials 2 --vary {}",
                quote_word(&vary)
            );
            assert!(designer.lead(&line).starts_with("Neither fight"), "{line}");
        }
    }
}

#[test]
fn a_link_holds_no_folder_of_a_baseline() {
    for baseline in [
        "/home/secret/old.toml",
        "/home/secret/old",
        "C:\\secret\\old",
    ] {
        let rules = format!("extends = 'modern-nights'\nreport.baseline = '{baseline}'");
        let mut designer = Designer::with_files(&[("ours.toml", &rules)]);
        let link =
            designer.done(json!({ "op": "pack-link", "line": "compare modern-nights ours.toml" }));
        let files = crate::page::link::unpack(link["files"].as_str().unwrap()).unwrap();
        let text = &files.0[0].text;
        assert!(text.contains("old") && !text.contains("secret"), "{text}");
    }
}
