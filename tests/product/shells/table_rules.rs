//! In the page, the party, the scene and the cards all follow the rules of the open game.

use serde_json::{Value, json};

use super::runner::{Ending, Page};

/// Sorcerers unweave far more easily, and there is a splat and a trait that no built-in game has.
const HOUSE_RULES: &str = r#"
extends = "modern-nights"
title = "Our table"

[action.sorcerer.unweave]
difficulty = 4

[action.true-faith]
label = "Holy Rebuke"
splats = ["Inquisitor"]
needs = ["Zeal"]
pool = ["Zeal"]
counter = { difficulty = 7, reactive = true }
"#;

const ROSTER: &str = "name,splat,wits,occult,willpower,mana,zeal,traits
Witch,Sorcerer,3,3,4,0,,\"Counterspell Relational Magic, Fortune 3\"
Tomas,Inquisitor,2,2,6,,4,";

const UNWEAVING: &str = "--against 'Fortune 3' --standing --spell 5";

fn page_with_a_curse() -> Page {
    let mut page = Page::new();
    page.open_design_file("house.toml", HOUSE_RULES.as_bytes());
    page.play_by("house.toml");
    page.open_roster(ROSTER.as_bytes());
    let curse = json!({ "name": "Curse", "strength": "5", "power": "Fortune 3", "harmful": true });
    page.stored_party["scene"] =
        json!({ "bearers": [{ "name": "Victim", "ally": true, "effects": [curse] }] });
    page.edit(json!({ "change": "none" })).unwrap();
    page
}

fn first_percentage(text: &str) -> String {
    let (before, _) = text
        .split_once('%')
        .unwrap_or_else(|| panic!("no chance in {text}"));
    let digits = before.rsplit(|c: char| !c.is_ascii_digit()).next().unwrap();
    format!("{digits}%")
}

/// Gives the chance that the Party view leads with, under the rules that its form opens on.
fn chance_in_party(page: &mut Page) -> String {
    let source = json!({ "line": format!("options {UNWEAVING}") });
    let form = page
        .request(json!({ "op": "form", "source": source }))
        .unwrap();
    chance_for(page, form["line"].as_str().unwrap())
}

fn chance_for(page: &mut Page, line: &str) -> String {
    let reply = page
        .request(json!({ "op": "answer", "line": line }))
        .unwrap();
    first_percentage(reply["lead"].as_str().unwrap())
}

fn ways_in_scene(page: &mut Page) -> Result<Value, Ending> {
    let aim = json!({ "to": "remove", "bearer": "Victim", "effect": "Curse" });
    let scene = &page.stored_party["scene"];
    page.request(json!({ "op": "roll-sheet", "scene": scene, "aim": aim, "pick": "advised" }))
}

fn chance_in_scene(page: &mut Page) -> String {
    let ways = ways_in_scene(page).unwrap();
    first_percentage(ways["chosen"]["chance"].as_str().unwrap())
}

fn cards(page: &mut Page) -> String {
    let html = page
        .request(json!({ "op": "cards", "stored": page.stored_party }))
        .unwrap();
    html.as_str().unwrap().into()
}

#[test]
fn the_party_the_scene_and_the_cards_follow_the_games_house_rules() {
    let mut page = page_with_a_curse();
    let built_in = chance_for(
        &mut page,
        &format!("options --rules modern-nights {UNWEAVING}"),
    );
    let house = chance_for(
        &mut page,
        &format!("options --rules house.toml {UNWEAVING}"),
    );
    assert_ne!(built_in, house);

    assert_eq!(chance_in_party(&mut page), house);
    assert_eq!(chance_in_scene(&mut page), house);
    assert!(cards(&mut page).contains("Holy Rebuke"));
}

#[test]
fn a_change_of_rules_holds_everywhere_and_needs_nothing_that_the_engine_kept() {
    let mut page = page_with_a_curse();
    let built_in = chance_for(
        &mut page,
        &format!("options --rules modern-nights {UNWEAVING}"),
    );

    let mut reloaded = Page::new();
    reloaded.open_design_file("house.toml", HOUSE_RULES.as_bytes());
    reloaded.stored_party = page.stored_party;
    reloaded.play_by("modern-nights");
    assert_eq!(chance_in_party(&mut reloaded), built_in);
    assert_eq!(chance_in_scene(&mut reloaded), built_in);
    assert!(!cards(&mut reloaded).contains("Holy Rebuke"));
}

#[test]
fn a_roster_keeps_what_only_a_designed_rulebook_defines_whichever_rules_are_chosen() {
    let mut page = Page::new();
    page.open_design_file("house.toml", HOUSE_RULES.as_bytes());
    page.play_by("scarterra");
    page.open_roster(ROSTER.as_bytes());
    let tomas = &page.stored_party["party"][1];
    assert_eq!(tomas["splat"], "Inquisitor");
    assert_eq!(tomas["traits"], "Zeal 4");
}

#[test]
fn rules_with_a_mistake_stop_the_odds_and_lose_nothing() {
    let mut page = page_with_a_curse();
    page.open_design_file("broken.toml", b"extends = 'modern-nights'\ndice.again = 99");
    page.play_by("broken.toml");
    let Err(Ending::Rejected(message)) = ways_in_scene(&mut page) else {
        panic!("the scene fell back on other rules");
    };
    assert!(
        message.starts_with("In broken.toml (dice.again)"),
        "{message}"
    );

    let before = page.stored_party.clone();
    page.edit(json!({ "change": "none" })).unwrap();
    assert_eq!(page.stored_party, before);
}
