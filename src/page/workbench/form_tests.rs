//! Tests that the Design view can be read and used by somebody who knows no key.

use serde_json::{Value, json};

use super::support_tests::{Designer, list_fields};

const FILE: &str = "mine.toml";

fn designer_of(base: &str) -> Designer {
    Designer::with_files(&[(FILE, &format!("extends = \"{base}\"\n"))])
}

/// Lists the titles of a group's inner groups that are not folded away.
fn unfolded_titles(group: &Value) -> Vec<&str> {
    let groups = group["groups"].as_array().unwrap().iter();
    groups
        .filter(|child| child["section"] == "")
        .map(|child| child["title"].as_str().unwrap())
        .collect()
}

#[test]
fn peoples_words_find_the_rule_first() {
    let mut designer = designer_of("modern-nights");
    for (words, key) in [
        ("rote", "dice.reroll"),
        ("reroll failures", "dice.reroll"),
        ("exploding tens", "dice.again"),
        ("fumble", "dice.botch"),
        ("ones subtract", "dice.one-cancels"),
        ("mage target number", "action.mage.counter.difficulty"),
        ("mage cost", "action.mage.counter.cost.mana"),
        ("dominate", "power.Dominate.kind"),
        ("rebound", "counter.reflect-margin"),
    ] {
        let found = designer.search(FILE, words);
        assert_eq!(found.first().map(String::as_str), Some(key), "{words}");
    }
    assert_eq!(designer.search(FILE, "rote"), ["dice.reroll"]);
}

#[test]
fn the_games_usual_rules_come_first_and_the_rest_are_folded() {
    for (game, shown, folded) in [
        ("modern-nights", "Unweaving", "Dispelling"),
        ("scarterra", "Dispelling", "Unweaving"),
    ] {
        let outline = designer_of(game).outline(FILE, &json!([]));
        let titles = unfolded_titles(&outline["root"]);
        assert!(titles.len() <= 8, "{titles:?}");
        assert_eq!(titles[..2], ["The dice", "Actions"]);
        assert!(titles.contains(&shown) && !titles.contains(&folded));
    }
    let mage = designer_of("modern-nights").at(FILE, &json!(["action", "mage"]));
    assert_eq!(unfolded_titles(&mage), ["Countering"]);
}

#[test]
fn a_field_says_its_rule_once() {
    let mut designer = designer_of("modern-nights");
    for path in [
        json!(["dice"]),
        json!(["counter"]),
        json!(["action", "mage"]),
    ] {
        for entry in list_fields(&designer.at(FILE, &path)) {
            assert!(
                entry["value"] == "" || entry["description"] == "",
                "{entry}"
            );
        }
    }
    let ones = designer.at(FILE, &json!(["dice", "one-cancels"]));
    assert_eq!(ones["hides_label"], true);
    assert_eq!(
        ones["field"]["choices"][2],
        json!(["2", "Each 1 cancels 2 successes"])
    );
}

#[test]
fn a_modifiers_actions_are_picked_by_the_names_that_the_page_shows() {
    let mut designer = designer_of("scarterra");
    let path = json!(["modifier", "favored-sphere", "actions"]);
    let picker = designer.at(FILE, &path)["picker"].take();
    assert_eq!(picker["chosen"].as_array().unwrap().len(), 7);
    assert_eq!(picker["choices"][0], json!(["dispel", "Dispel Magic"]));

    designer.edit_key(
        FILE,
        path.clone(),
        json!({ "how": "pick", "names": ["dispel"] }),
    );
    let line = format!("strip --pool 6 --effect Ward:2 --with favored-sphere --rules {FILE}");
    assert!(designer.lead(&line).contains("difficulty 5"));

    let was = designer.at(FILE, &path)["base_value"][1].take();
    designer.set(FILE, path, was.as_str().unwrap());
    assert_eq!(designer.text(FILE), "extends = \"scarterra\"\n");
}

#[test]
fn four_answers_make_an_action_and_a_bad_one_makes_nothing() {
    let mut designer = designer_of("modern-nights");
    let form = designer.done(json!({ "op": "action-form", "file": FILE }));
    assert!(form["splats"]["choices"].to_string().contains("Vampire"));
    assert!(form["pool"]["choices"].to_string().contains("Occult"));
    let mut action = form["initial"].clone();
    action["name"] = json!("True Faith");
    action["splats"] = json!(["Hunter"]);
    action["pool"] = json!(["Willpower"]);
    action["difficulty"] = json!("9");
    action["cost"] = json!("2");
    action["resource"] = json!("mana");
    let add = |action: &Value| json!({ "change": "add-action", "file": FILE, "action": action });

    for (key, answer, reason) in [
        ("name", json!(""), "name"),
        ("name", json!("Mage"), "There is or was one"),
        ("uses", json!([]), "at least one"),
        ("pool", json!([]), "traits"),
        ("difficulty", json!("66"), "from 2 to 15"),
        ("cost", json!("lots"), "What it costs"),
        ("resource", json!("zeal"), "zeal"),
    ] {
        let mut spoilt = action.clone();
        spoilt[key] = answer;
        let message = designer.refusal(add(&spoilt));
        assert!(message.contains(reason), "{key}: {message}");
    }
    designer.change(add(&action));
    let answer = designer.lead(&format!("counter 6 2 --action true-faith --rules {FILE}"));
    assert!(
        answer.contains("difficulty 9") && answer.contains("2 mana"),
        "{answer}"
    );
}

#[test]
fn a_new_game_has_any_dice_and_its_own_points() {
    let mut designer = Designer::new();
    let all_dice = designer.done(json!({ "op": "game-dice" }));
    assert_eq!(all_dice.as_array().unwrap().len(), 6);
    for dice in all_dice.as_array().unwrap() {
        let title = format!("Hedge {}", dice[0].as_str().unwrap());
        let game = json!({ "title": title, "dice": dice[0], "resources": "Essence, Mana" });
        designer.change(json!({ "change": "start-game", "game": game }));
        let open = designer.last_reply["open"]["rules"].clone();
        let name = open["name"].as_str().unwrap();
        let answer = designer.lead(&format!("counter 6 2 --spend 2 --rules {name}"));
        assert!(answer.contains("Essence"), "{answer}");
        assert_has_a_whole_chart(&mut designer, &open["pins"][0]);
    }
    for (resources, reason) in [("A, B, C, D, E", "up to 4"), ("Name", "already means")] {
        let game = json!({ "title": "Spoilt", "dice": "v20", "resources": resources });
        let message = designer.refusal(json!({ "change": "start-game", "game": game }));
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn casters_roll_at_the_base_difficulty_of_a_new_games_dice() {
    for (dice, difficulty) in [
        ("extends = 'chronicles'", 8),
        ("extends = 'v20'\ndice.difficulty = 7", 7),
        ("extends = 'chronicles'\ncounter.caster-difficulty = 5", 5),
        ("extends = 'scarterra'\ndice.difficulty = 7", 6),
    ] {
        let rules = format!("{dice}\naction.ward.counter = {{}}");
        let mut designer = Designer::with_files(&[(FILE, &rules)]);
        let answer = designer.lead(&format!("counter --pool 6 --caster-pool 5 --rules {FILE}"));
        let expected = format!("5 dice at difficulty {difficulty}");
        assert!(answer.contains(&expected), "{dice}: {answer}");
    }
}

#[track_caller]
fn assert_has_a_whole_chart(designer: &mut Designer, line: &Value) {
    let answer = designer.done(json!({ "op": "answer", "line": line }));
    let html = answer["html"].as_str().unwrap();
    assert!(html.contains("class=\"chart"), "{line}");
    assert!(
        !html.contains("n/a") && !html.contains("not allowed"),
        "{line}"
    );
}

#[test]
fn no_first_chart_opens_on_an_error() {
    let mut designer = Designer::new();
    let starts = designer.done(json!({ "op": "starting-points", "kind": "rules" }));
    for start in starts.as_array().unwrap() {
        let name = format!("Our {}", start[0]);
        designer
            .change(json!({ "change": "start", "kind": "rules", "from": start[0], "name": name }));
        let line = designer.last_reply["open"]["rules"]["pins"][0].clone();
        assert_has_a_whole_chart(&mut designer, &line);
    }
}

#[test]
fn a_renamed_rulebook_takes_its_new_title() {
    let mut designer = Designer::new();
    designer.change(json!({ "change": "start", "kind": "rules", "from": "v20", "name": "Ours" }));
    for title in ["Gritty nights", "Gritty Nights!"] {
        let file = designer.last_reply["open"]["rules"]["name"].clone();
        designer.change(json!({ "change": "rename", "file": file, "name": title }));
        assert!(
            designer
                .text("gritty-nights.toml")
                .contains(&format!("title = \"{title}\""))
        );
    }
}

#[test]
fn a_copy_of_a_link_keeps_its_chart() {
    let rules = "extends = 'modern-nights'\naction.mage.counter.difficulty = 5";
    let mut author = Designer::with_files(&[(FILE, rules)]);
    for (line, pinned) in [
        (
            "compare modern-nights mine.toml unweave --pool 3..9 --willpower 5 --spell 4 --axis pool",
            "unweave --pool 3..9",
        ),
        (
            "counter 6 3 --action mage --rules mine.toml",
            "--action mage",
        ),
        ("compare modern-nights mine.toml", "--lines action"),
    ] {
        let link = author.done(json!({ "op": "pack-link", "line": line }));
        let mut reader = Designer::new();
        let files =
            reader.done(json!({ "op": "unpack-link", "packed": link["files"] }))["files"].take();
        reader.change(json!({ "change": "adopt", "files": files, "line": link["line"] }));
        let pin = reader.last_reply["open"]["rules"]["pins"][0].clone();
        assert!(pin.as_str().unwrap().contains(pinned), "{pin}");
        assert_has_a_whole_chart(&mut reader, &pin);
    }
}

fn designer_with_claims(base: &str) -> Designer {
    let mut designer = Designer::new();
    designer.change(json!({ "change": "start", "kind": "claims", "from": base, "name": "Aims" }));
    designer
}

#[test]
fn a_bound_on_a_chance_is_typed_in_percents() {
    let mut designer = designer_with_claims("modern-nights");
    let bound = json!(["claim", 0, "at-most"]);
    for (typed, written) in [
        ("10", "\"10%\""),
        ("1", "\"1%\""),
        ("0.5", "\"0.5%\""),
        ("9%", "\"9%\""),
    ] {
        designer.set("aims.toml", bound.clone(), "");
        designer.set("aims.toml", bound.clone(), typed);
        assert!(
            designer
                .text("aims.toml")
                .contains(&format!("at-most = {written}")),
            "{typed}"
        );
        assert!(designer.outline("aims.toml", &json!([]))["mistake"].is_null());
    }
    designer.set("aims.toml", json!(["claim", 0, "metric"]), "mean");
    designer.set("aims.toml", bound.clone(), "10");
    assert!(designer.text("aims.toml").contains("at-most = 10\n"));

    let stored = "[[claim]]\nquestion = 'roll --pool 6'\nmetric = 'botch'\nat-most = 0.08";
    designer.open(&[("old.toml", stored)]);
    assert_eq!(designer.at("old.toml", &bound)["value"], "8%");
}

#[test]
fn an_unnamed_claim_reads_as_words_and_ahead_of_fails_a_tie() {
    let mut designer = designer_with_claims("modern-nights");
    let first = json!(["claim", 0]);
    assert_eq!(
        designer.at("aims.toml", &first)["title"],
        "1. Botch, when rolling with 3 to 10 dice, for every action"
    );
    designer.edit_key(
        "aims.toml",
        json!(["claim"]),
        json!({ "how": "add", "name": "order" }),
    );
    designer.edit_key("aims.toml", first.clone(), json!({ "how": "remove" }));
    assert_eq!(
        designer.at("aims.toml", &first)["title"],
        "1. Spell stopped, when countering, against a 2-success spell: \
         Sorcerer or Psychic with 5 dice ahead of Vampire with blood magic with 5 dice"
    );
    assert!(designer.lead("audit aims.toml").contains("failed"));

    designer.set("aims.toml", json!(["claim", 0, "at-least"]), "");
    let title = designer.at("aims.toml", &first)["title"].take();
    assert!(title.as_str().unwrap().contains("level with or ahead of"));
    assert!(
        designer
            .lead("audit aims.toml")
            .starts_with("Every claim holds")
    );
}

#[test]
fn tuning_offers_no_twins_and_words_its_values() {
    for game in ["modern-nights", "scarterra"] {
        let mut designer = designer_with_claims(game);
        for search in ["", "mage difficulty", "greater dispel difficulty"] {
            let request = json!({ "op": "tunable-keys", "file": "aims.toml", "search": search });
            let suggestions = designer.done(request);
            let keys = suggestions.as_array().unwrap().iter();
            let keys: Vec<&str> = keys
                .map(|key| key["tunable"]["key"].as_str().unwrap())
                .collect();
            for key in &keys {
                assert!(
                    !keys.contains(&format!("{key}-change").as_str()),
                    "{keys:?}"
                );
            }
        }
    }
    let tunable = json!({ "key": "dice.again", "words": "", "values": "10, never" });
    let request = json!({ "op": "tunable-values", "file": "aims.toml", "tunable": tunable });
    let values = designer_with_claims("v20").done(request);
    assert_eq!(
        values[3],
        json!({ "value": "never", "label": "No face adds a die", "is_ticked": true })
    );
    assert_eq!(values[0]["is_ticked"], false);
}

#[test]
fn fair_prices_are_judged_under_the_open_house_rules() {
    let mut designer = Designer::with_files(&[("ours.toml", "extends = 'modern-nights'")]);
    let start =
        json!({ "change": "start", "kind": "claims", "from": "fair prices", "name": "aims" });
    designer.change(start);
    let claims = designer.text("aims.toml");
    assert!(claims.contains("rules = \"ours.toml\""), "{claims}");
}
