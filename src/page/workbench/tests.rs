//! Tests of the Design view's requests, without a browser.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::Workbench;
use super::support_tests::Designer;
use crate::engine::tests::seeded_config;

const HOUSE_RULES: &str = "# Ours\nextends = \"modern-nights\"\n";

/// Gives a value that a field offers, other than the one that it has.
fn different_value(entry: &Value) -> Option<String> {
    let field = &entry["field"];
    let mut current = entry["value"].as_str()?;
    if current.is_empty() {
        current = field["default_value"].as_str()?;
    }
    match field["widget"].as_str()? {
        "number" => {
            let limits = [field["max"].to_string(), field["min"].to_string()];
            limits.into_iter().find(|limit| limit != current)
        }
        "choice" => field["choices"]
            .as_array()?
            .iter()
            .filter_map(|choice| choice[0].as_str())
            .rfind(|value| ![current, ""].contains(value))
            .map(String::from),
        _ => Some("Wits, Occult 2".into()),
    }
}

#[test]
fn every_field_marks_its_change_and_puts_it_back_without_a_trace() {
    let mut designer = Designer::with_files(&[("mine.toml", HOUSE_RULES)]);
    let mut count = 0;
    let groups = [
        "dice",
        "dice.specialty",
        "dice.worth",
        "spend",
        "counter",
        "strip",
        "suppress",
        "unweave",
        "unweave.band.slow",
        "retry",
        "teamwork",
        "extended",
        "generation",
        "generation.per-turn",
        "default-action",
        "modifier.wounded",
        "modifier.for-other.cost",
        "action.mage",
        "action.mage.counter",
        "action.mage.with.for-other",
        "action.vampire-untrained.cost",
        "action.mage.against.spheres",
        "power.Serpentis",
        "power.Quietus.spheres",
        "family.fae",
    ];
    for group in groups {
        let path = json!(group.split('.').collect::<Vec<_>>());
        for entry in designer.at("mine.toml", &path)["entries"]
            .as_array()
            .unwrap()
        {
            let path = &entry["path"];
            assert!(entry["base_value"].is_null(), "{entry}");
            designer.set("mine.toml", path.clone(), &different_value(entry).unwrap());
            let changed = designer.at("mine.toml", path);
            assert_eq!(changed["value"], different_value(entry).unwrap(), "{path}");
            designer.set(
                "mine.toml",
                path.clone(),
                changed["base_value"][1]
                    .as_str()
                    .unwrap_or_else(|| panic!("{changed}")),
            );
            assert_eq!(designer.text("mine.toml"), HOUSE_RULES, "{path}");
            count += 1;
        }
    }
    assert!(count > 100, "{count}");
}

#[test]
fn a_mistake_stays_in_its_field_and_in_the_text_and_gives_no_odds() {
    let mut designer = Designer::with_files(&[("mine.toml", &format!("# é😀\n{HOUSE_RULES}"))]);
    let path = json!(["spend", "max"]);
    designer.set("mine.toml", path.clone(), "lots");
    let entry = designer.at("mine.toml", &path);
    assert_eq!(entry["value"], "lots");
    assert_eq!(entry["problem"], "Expected a whole number from 0 to 100");

    let mut outline = designer.outline("mine.toml", &json!([]));
    let span: [usize; 2] = serde_json::from_value(outline["mistake"]["span"].take()).unwrap();
    let units: Vec<u16> = designer.text("mine.toml").encode_utf16().collect();
    assert_eq!(
        String::from_utf16(&units[span[0]..span[1]]).unwrap(),
        "\"lots\""
    );

    let request = json!({ "op": "answer", "line": "roll --pool 6 --rules mine.toml" });
    assert!(designer.serve(request)["done"].is_null());
}

#[test]
fn actions_modifiers_and_powers_come_and_go() {
    let mut designer = Designer::with_files(&[("mine.toml", HOUSE_RULES)]);
    for path in [
        json!(["action", "mage"]),
        json!(["modifier", "for-other"]),
        json!(["power", "Fae"]),
        json!(["action", "vampire", "unweave"]),
    ] {
        designer.edit_key("mine.toml", path.clone(), json!({ "how": "remove" }));
        assert_eq!(designer.at("mine.toml", &path)["status"], "removed");
        assert!(
            !designer
                .lead("compare modern-nights mine.toml")
                .starts_with("No rule")
        );
        designer.edit_key("mine.toml", path, json!({ "how": "put-back" }));
        assert_eq!(designer.text("mine.toml"), HOUSE_RULES);
    }
    for (table, old) in [
        ("action", "mage"),
        ("modifier", "wounded"),
        ("power", "Spirit"),
    ] {
        for (path, how) in [(json!([table]), "add"), (json!([table, old]), "copy")] {
            designer.edit_key(
                "mine.toml",
                path,
                json!({ "how": how, "name": "Hedge \"Witch\"" }),
            );
            let added = designer.last_reply["added"].clone();
            assert_eq!(designer.at("mine.toml", &added)["status"], "new");
            assert!(
                designer
                    .lead("compare modern-nights mine.toml")
                    .starts_with("1 rule differs")
            );
            designer.edit_key("mine.toml", added, json!({ "how": "remove" }));
            assert_eq!(designer.text("mine.toml"), HOUSE_RULES);
        }
    }
    designer.set(
        "mine.toml",
        json!(["action", "mage", "counter", "difficulty"]),
        "5",
    );
    designer.edit_key(
        "mine.toml",
        json!(["action", "mage"]),
        json!({ "how": "copy", "name": "Adept" }),
    );
    let question = "counter --rules mine.toml --pool 4 --spell 2";
    let mage = designer.lead(&format!("{question} --action mage"));
    let adept = designer.lead(&format!("{question} --action adept"));
    assert_eq!(mage.replace("Mage", "Adept"), adept);
}

#[test]
fn opened_files_and_links_replace_nothing_and_still_name_each_other() {
    let claims = "rules = 'mine.toml' # Theirs\n[[claim]]\nquestion = 'roll --pool 6 --rules=mine.toml'\nmetric = 'botch'\nat-most = 0\n";
    let theirs = [
        ("mine.toml", "extends = 'v20'\ndice.botch = 'never'\n"),
        ("claims.toml", claims),
    ];
    let link = Designer::with_files(&theirs)
        .done(json!({ "op": "pack-link", "line": "audit claims.toml" }));
    let mut reader = Designer::with_files(&[("mine.toml", HOUSE_RULES)]);
    let files =
        reader.done(json!({ "op": "unpack-link", "packed": link["files"] }))["files"].take();
    reader.change(json!({ "change": "adopt", "files": files }));
    assert_eq!(
        [reader.text("mine.toml"), reader.text("mine-2.toml")],
        [HOUSE_RULES, theirs[0].1]
    );
    reader.change(json!({ "change": "rename", "file": "mine-2.toml", "name": "No botches" }));
    assert_eq!(
        reader
            .text("claims.toml")
            .matches("no-botches.toml")
            .count(),
        2
    );
    assert!(
        reader
            .lead("audit claims.toml")
            .starts_with("Every claim holds")
    );
}

/// Lists the path and the name of each entry to add to the `index`th new file of a kind.
fn entries_to_add(kind: &str, index: usize) -> Vec<(Value, &'static str)> {
    match kind {
        "claims" if index < 2 => vec![(json!(["claim"]), "figure"), (json!(["claim"]), "order")],
        "fight" => vec![
            (json!(["spell"]), "Zap"),
            (json!(["side", 1, "combatant"]), ""),
            (json!(["side", 1, "combatant"]), ""),
            (json!(["side", 0, "combatant", 0, "tactics"]), ""),
        ],
        _ => Vec::new(),
    }
}

#[test]
fn every_starting_point_and_every_button_gives_a_file_that_works() {
    let mut designer = Designer::new();
    for kind in ["rules", "claims", "fight"] {
        let starts = designer.done(json!({ "op": "starting-points", "kind": kind }));
        for (index, start) in starts.as_array().unwrap().iter().enumerate() {
            let file = &format!("{kind}-{index}.toml");
            designer
                .change(json!({ "change": "start", "kind": kind, "from": start[0], "name": file }));
            for (path, name) in entries_to_add(kind, index) {
                designer.edit_key(file, path, json!({ "how": "add", "name": name }));
            }
            let open = &designer.last_reply["open"][kind];
            let mut lines = open["pins"].as_array().unwrap().clone();
            lines.push(open["line"].clone());
            let trials = if kind == "fight" { " --trials 10" } else { "" };
            for line in lines {
                designer.lead(&format!("{}{trials}", line.as_str().unwrap()));
            }
        }
    }
    check_that_edits_keep_a_fight_sound(&mut designer, "fight-1.toml");
}

fn check_that_edits_keep_a_fight_sound(designer: &mut Designer, file: &str) {
    let name_route = json!(["side", 0, "combatant", 0, "name"]);
    let verb_route = json!(["side", 0, "combatant", 1, "tactics", 0, "do"]);
    let set = |value: &str| json!({ "how": "set", "value": value });
    let edits = [
        (
            json!(["spell", "Ward"]),
            json!({ "how": "rename", "name": "Aegis" }),
        ),
        (json!(["spell", "Aegis"]), json!({ "how": "remove" })),
        (verb_route.clone(), set("hold")),
        (verb_route.clone(), set("unweave")),
        (verb_route, set("cast")),
        (name_route.clone(), set("M")),
        (name_route.clone(), set("Morgana")),
        (
            json!(["side", 0, "combatant", 0]),
            json!({ "how": "remove" }),
        ),
    ];
    designer.set(file, name_route.clone(), "");
    designer.set(file, name_route, "W");
    for (path, key_edit) in edits {
        designer.edit_key(file, path, key_edit.clone());
        let outline = designer.outline(file, &json!([]));
        assert_eq!(outline["mistake"], Value::Null, "{key_edit}");
    }
}

#[test]
fn tuning_claims_about_a_built_in_rulebook_starts_house_rules() {
    let mut designer = Designer::with_files(&[(
        "targets.toml",
        include_str!("../../../tests/data/cases/targets.toml"),
    )]);
    let suggestions =
        designer.done(json!({ "op": "tunable-keys", "file": "targets.toml", "search": "" }));
    assert!(
        suggestions
            .to_string()
            .contains("Mage, counter: difficulty"),
        "{suggestions}"
    );
    let keys = ["mage", "sorcerer", "vampire"]
        .map(|who| format!(" --vary action.{who}.counter.difficulty=4..9"))
        .concat();
    let line = format!("tune targets.toml{keys}");
    let mut answer = designer.done(json!({ "op": "answer", "line": line }));
    designer.change(answer["offers"][0]["edit"].take());
    assert!(
        designer
            .lead("audit targets.toml")
            .starts_with("Every claim holds")
    );
    assert!(
        designer
            .text("tuned-rules.toml")
            .contains("[action.mage.counter]\ndifficulty = 5\n")
    );
}

/// Checks that a line's form loses nothing of it, and lists the lines that its answer leads on to.
fn further_lines(designer: &mut Designer, line: &str) -> Vec<String> {
    let form = designer.done(json!({ "op": "form", "source": { "line": line } }));
    assert_eq!(form["line"].as_str().unwrap().len(), line.len());
    let answer = designer.done(json!({ "op": "answer", "line": line }));
    let links = answer["follow_ups"].as_array().unwrap();
    links
        .iter()
        .map(|link| link[1].as_str().unwrap().into())
        .collect()
}

#[test]
fn every_study_is_in_reach_of_every_answer_and_leads_back() {
    let mut designer = Designer::new();
    let mut lines: Vec<String> = Vec::new();
    for command in [
        "roll", "strip", "counter", "suppress", "unweave", "contest", "extended",
    ] {
        let source = json!({ "command": command, "values": {}, "changed": null });
        let form = designer.done(json!({ "op": "form", "source": source }));
        lines.push(form["line"].as_str().unwrap().into());
    }
    lines.push("counter --action all --pool 3..9 --spell 1..3 --with wounded=1".into());
    for threat in [
        "--against 'Forces 3' --spell 2",
        "--against Majesty --standing",
    ] {
        let further = further_lines(&mut designer, &format!("options {threat}"));
        let [solving, own_roll, ..] = further.as_slice() else {
            panic!("{further:?}");
        };
        assert!(further_lines(&mut designer, solving)[0].starts_with("options"));
        lines.push(own_roll.clone());
    }
    assert_eq!(lines.len(), 10);
    for line in lines {
        let studies = further_lines(&mut designer, &line);
        assert!(studies.len() >= 3, "{line}");
        for study in studies {
            let plain_question = further_lines(&mut designer, &study).remove(0);
            further_lines(&mut designer, &plain_question);
        }
    }
}

#[test]
fn a_study_that_cannot_be_made_names_fields_and_no_flags() {
    let mut designer = Designer::with_stored(include_str!("../../../tests/data/0.2.0/design.json"));
    for (line, field) in [
        ("roll --pool 6 --metric luck", "“Figure”"),
        ("sensitivity roll --pool 6 --metric at_least", "“Figure”"),
        ("solve --for pool --goal 'luck>=75%' roll", "“Goal"),
        ("solve --for pool --goal 'botch<=175%' roll", "“Goal"),
        ("solve --for pool --goal 75% strip", "Which effects"),
        (
            "encounter duel.toml --best-tactics Nobody",
            "“Best tactics for”",
        ),
    ] {
        let reply = designer.serve(json!({ "op": "answer", "line": line }));
        let message = reply["problem"]["message"].as_str().unwrap();
        assert!(
            message.starts_with(field) && !message.contains("--"),
            "{line}: {message}"
        );
    }
}

#[test]
fn what_each_release_stored_opens_whole() {
    let text = include_str!("../../../tests/data/0.2.0/design.json");
    assert_eq!(
        json!(Workbench::read("it", text).unwrap()),
        serde_json::from_str::<Value>(text).unwrap()
    );
    let newer = Workbench::read("it", &text.replace("\"format\": 1", "\"format\": 2"));
    assert!(
        newer
            .unwrap_err()
            .message(crate::error::Audience::Page)
            .contains("format 2")
    );
}

/// Replaces `cut_count` characters of a text with `insertion`.
fn corrupt(text: &str, damage: (prop::sample::Index, usize, &str)) -> String {
    let (position, cut_count, insertion) = damage;
    let mut characters: Vec<char> = text.chars().collect();
    let start = position.index(characters.len());
    let end = characters.len().min(start + cut_count);
    characters.splice(start..end, insertion.chars());
    characters.into_iter().collect()
}

proptest! {
    #![proptest_config(seeded_config(150))]

    #[test]
    fn corrupt_storage_links_and_addresses_give_an_answer_or_a_message(
        damage in (any::<prop::sample::Index>(), 0..12usize, prop::sample::select(vec!["", "0", "-1", "99999999999", "[", "{}", "\\n", "é", " --", "'", ".", "false", "<"])),
    ) {
        let stored = include_str!("../../../tests/data/0.2.0/design.json");
        let mut designer = Designer::with_stored(stored);
        let link = designer.done(json!({ "op": "pack-link", "line": "audit targets.toml" }))["files"].take();
        let mut requests = vec![json!({ "op": "unpack-link", "packed": corrupt(link.as_str().unwrap(), damage) })];
        for line in ["solve --for pool --goal 'stopped>=75%' counter --spell 2", "parity vampire --to mage:3 --pool 1..9", "compare v20 house.toml roll 6 --axis pool", "encounter duel.toml --log 3"] {
            let line = corrupt(line, damage);
            requests.extend([json!({ "op": "form", "source": { "line": line } }), json!({ "op": "pack-link", "line": line })]);
            if line.contains("--log") {
                requests.push(json!({ "op": "answer", "line": line }));
            }
        }
        let party = corrupt(include_str!("../../../tests/data/0.2.0/stored.json"), damage);
        let games = corrupt(include_str!("../../../tests/data/0.3.0/games.json"), damage);
        let texts = json!({ "work": games, "old_party": party, "old_design": corrupt(stored, damage) });
        let opened = designer.done(json!({ "op": "open-work", "texts": texts, "stamp": { "id": "a", "time": 0 } }));
        designer.last_reply["stored"] = opened["work"]["workbench"].clone();
        designer.change(json!({ "change": "none" }));
        requests.extend(["house.toml", "targets.toml", "duel.toml"].map(|file| json!({ "op": "outline", "file": file, "view": {} })));
        for request in requests {
            let reply = designer.serve(request);
            prop_assert!(reply.get("done").is_some() || reply["problem"]["message"].as_str().unwrap().len() > 10, "{reply}");
        }
    }
}

/// `describeFiles`, in the page's script, gives this reply without asking the engine.
#[test]
fn a_workbench_with_no_files_has_nothing_to_show() {
    let designer = Designer::with_stored(&json!(Workbench::default()).to_string());
    let expected = json!({
        "message": "",
        "warnings": [],
        "added": null,
        "stored": Workbench::default(),
        "open": { "rules": null, "claims": null, "fight": null },
        "dependencies": {},
    });
    assert_eq!(designer.last_reply, expected);
}
