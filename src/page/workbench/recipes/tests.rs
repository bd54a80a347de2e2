//! Tests of the gallery, through the page's requests.

use serde_json::{Value, json};

use super::recipe::Recipe;
use crate::page::workbench::support_tests::Designer;

const FILE: &str = "mine.toml";

fn designer_of(base: &str) -> Designer {
    Designer::with_files(&[(FILE, &format!("extends = \"{base}\"\n"))])
}

fn gallery(designer: &mut Designer, view: Value) -> Value {
    designer.done(json!({ "op": "recipes", "file": FILE, "view": view }))
}

fn cards(designer: &mut Designer, view: Value) -> Vec<Value> {
    let mut gallery = gallery(designer, view);
    serde_json::from_value(gallery["cards"].take()).unwrap()
}

fn card(designer: &mut Designer, id: &str, action: &str) -> Value {
    let recipe = Recipe::all().iter().find(|recipe| recipe.id == id).unwrap();
    let found = cards(
        designer,
        json!({ "search": recipe.title, "action": action }),
    );
    let card = found.into_iter().find(|card| card["id"] == id);
    card.unwrap_or_else(|| panic!("{id} is not found by its title"))
}

fn choice(id: &str, action: &str, is_wanted: bool) -> Value {
    let recipe = json!({ "id": id, "action": action, "is_wanted": is_wanted });
    json!({ "change": "recipe", "file": FILE, "recipe": recipe })
}

/// Applies each recipe that is offered, and takes it out again. Returns how many there were.
fn try_every_offer(base: &str, action: &str) -> usize {
    let mut designer = designer_of(base);
    let text_before = designer.text(FILE).to_owned();
    let topics = gallery(&mut designer, json!({ "action": action }))["topics"].take();
    let mut count = 0;
    for topic in topics.as_array().unwrap().iter().skip(1) {
        for offer in cards(&mut designer, json!({ "topic": topic, "action": action })) {
            let id = offer["id"].as_str().unwrap();
            assert_eq!(offer["status"], "offered", "{base}: {offer}");
            assert_ne!(offer["effect"]["before"], offer["effect"]["after"]);

            designer.change(choice(id, action, true));
            // This card's figures come from the file as it was written.
            let applied = card(&mut designer, id, action);
            assert_eq!(applied["status"], "applied", "{base}: {applied}");
            assert_eq!(applied["effect"], offer["effect"], "{base}: {id}");

            designer.change(choice(id, action, false));
            assert_eq!(designer.text(FILE), text_before, "{base}: {id}");
            count += 1;
        }
    }
    count
}

#[test]
fn each_recipe_does_to_either_game_what_its_card_said() {
    assert!(try_every_offer("modern-nights", "") >= 30);
    assert!(try_every_offer("scarterra", "") >= 30);
}

#[test]
fn each_recipe_does_to_other_dice_or_one_action_what_its_card_said() {
    assert!(try_every_offer("chronicles", "") >= 10);
    assert!(try_every_offer("v5", "") >= 10);
    assert!(try_every_offer("scarterra", "remove-curse") >= 15);
}

#[test]
fn a_card_has_the_figures_of_the_question_itself() {
    let mut designer = designer_of("modern-nights");
    let effect = card(&mut designer, "rote", "mage")["effect"].take();
    let line = format!("{} --rules {FILE}", effect["line"].as_str().unwrap());
    let sorcerer = format!("counter 6 3 --rules {FILE}");
    let sorcerer_before = designer.lead(&sorcerer);
    assert!(
        designer
            .lead(&line)
            .starts_with(effect["before"].as_str().unwrap())
    );

    designer.change(choice("rote", "mage", true));
    assert!(
        designer
            .lead(&line)
            .starts_with(effect["after"].as_str().unwrap())
    );
    assert_eq!(designer.lead(&sorcerer), sorcerer_before);
}

#[test]
fn a_game_is_offered_only_what_would_change_it() {
    let mut modern = designer_of("modern-nights");
    assert!(
        !gallery(&mut modern, json!({}))
            .to_string()
            .contains("ispel")
    );
    let wearing_down = card(&mut modern, "wearing-down", "");
    assert_eq!(
        wearing_down["note"],
        "It would change nothing in this game."
    );
    assert!(
        modern
            .refusal(choice("wearing-down", "", true))
            .contains("nothing for")
    );

    let mut scarterra = designer_of("scarterra");
    assert_eq!(
        card(&mut scarterra, "points-buy-dice", "")["status"],
        "needless"
    );
    let exploding = card(&mut designer_of("chronicles"), "exploding-tens", "");
    assert_eq!(exploding["note"], "These rules have it already.");
}

#[test]
fn a_recipe_that_does_not_go_with_another_says_why_and_changes_nothing() {
    let mut designer = designer_of("modern-nights");
    designer.change(choice("spend-after", "", true));
    let blocked = card(&mut designer, "points-buy-dice", "");
    assert_eq!(blocked["status"], "blocked");
    assert!(
        blocked["note"].as_str().unwrap().contains("after"),
        "{blocked}"
    );
    designer.refusal(choice("points-buy-dice", "", true));
    // Points after the roll need the successes that this one gives.
    assert_ne!(
        card(&mut designer, "points-buy-successes", "")["status"],
        "applied"
    );
}

#[test]
fn cheaper_dispels_are_one_point_cheaper_however_often_they_are_applied() {
    let mut designer = designer_of("scarterra");
    designer.change(choice("cheaper-dispels", "", true));
    designer.change(choice("cheaper-dispels", "", true));
    for (action, price) in [("dispel", "1 quintessence"), ("purification-4", "3 mana")] {
        let line = format!("strip --pool 6 --effect Ward:2 --action {action} --rules {FILE}");
        assert!(designer.lead(&line).contains(price), "{action}");
    }
}

#[test]
fn a_new_games_own_dispel_can_be_made_cheaper() {
    let rules = "extends = 'v20'\nresource.zeal = {}\naction.ban = { strip = {}, cost.zeal = 3 }";
    let mut designer = Designer::with_files(&[(FILE, rules)]);
    let effect = card(&mut designer, "cheaper-dispels", "")["effect"].take();
    assert_eq!([&effect["before"], &effect["after"]], ["3", "2"]);
    designer.change(choice("cheaper-dispels", "", true));
    assert!(designer.text(FILE).contains("cost.zeal = 2"));
}

#[test]
fn a_designers_own_action_is_lowered_once_and_restored() {
    let actions = "[action.ban]\nstrip = {}\ncost = { mana = 1, vitae = 3 }\n\n\
        [action.ban.counter]\nreactive = true\n";
    for base in ["v20", "scarterra"] {
        let rules = format!("extends = '{base}'\n\n{actions}");
        for (id, lowered) in [
            ("cheaper-dispels", "mana = 0, vitae = 2"),
            ("easier-counters", "difficulty-change = -1"),
        ] {
            for action in ["", "ban"] {
                let mut designer = Designer::with_files(&[(FILE, &rules)]);
                let offer = card(&mut designer, id, action);
                designer.change(choice(id, action, true));
                let text = designer.text(FILE).to_owned();
                assert!(text.contains(lowered), "{text}");
                let applied = card(&mut designer, id, action);
                assert_eq!(applied["status"], "applied", "{text}");
                assert_eq!(applied["effect"], offer["effect"], "{text}");

                designer.change(choice(id, action, true));
                assert_eq!(designer.text(FILE), text);
                for _ in 0..2 {
                    designer.change(choice(id, action, false));
                    assert_eq!(designer.text(FILE), rules);
                }
            }
        }
    }
}

#[test]
fn a_cost_that_was_edited_after_a_recipe_is_lowered_from_its_new_value() {
    let rules = "extends = 'v20'\naction.ban = { strip = {}, cost.mana = 5 }\n\
        # Before a recipe lowered it: action.ban.cost.mana = 3\n";
    let mut designer = Designer::with_files(&[(FILE, rules)]);
    designer.change(choice("cheaper-dispels", "", true));
    let expected = rules.replace("= 5", "= 4").replace("= 3", "= 5");
    assert_eq!(designer.text(FILE), expected);
}

#[test]
fn peoples_words_find_the_recipe_first() {
    let mut designer = designer_of("scarterra");
    for (words, id) in [
        ("rote", "rote"),
        ("reroll failures", "rote"),
        ("re-roll failed dice", "rote"),
        ("tens explode", "exploding-tens"),
        ("10 again", "exploding-tens"),
        ("make dispelling cheaper", "cheaper-dispels"),
        ("reflect", "rebound"),
        ("counterspells bounce", "rebound"),
        ("split successes", "weakest-first"),
        ("advantage", "roll-twice"),
        ("ones don't subtract", "harmless-ones"),
    ] {
        let found = cards(&mut designer, json!({ "search": words }));
        assert_eq!(
            found.first().map(|card| &card["id"]),
            Some(&json!(id)),
            "{words}"
        );
    }
}

#[test]
fn the_first_recipe_starts_the_house_rules_that_were_drafted() {
    let mut designer = Designer::with_files(&[("our-scarterra.toml", "extends = 'v20'")]);
    let stored = designer.last_reply["stored"].clone();
    let draft =
        designer.done(json!({ "op": "draft-rules", "stored": stored, "from": "scarterra" }));
    let name = draft["state"]["open"]["rules"]["name"].as_str().unwrap();
    assert_eq!(name, "our-rules-2.toml");

    let mut first_edit = choice("rote", "", true);
    first_edit["file"] = json!(name);
    designer.change(json!({
        "change": "start", "kind": "rules", "from": "scarterra", "name": draft["title"],
        "first_edit": first_edit,
    }));
    assert!(
        designer
            .text(name)
            .ends_with("[dice]\nreroll = \"failures\"\n")
    );
}
