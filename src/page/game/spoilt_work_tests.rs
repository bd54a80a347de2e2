//! Seeded tests of stored work, saved files, history and links that have been spoilt.
//!
//! Each is used or refused with a reason. Nothing panics, and no work that was there is lost.

use std::io::Read;

use base64::prelude::*;
use flate2::Compression;
use flate2::read::GzEncoder;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use super::stored_work::StoredWork;
use super::support_tests::{Visitor, WrittenPage};
use crate::engine::tests::seeded_config;

const GAMES: &str = include_str!("../../../tests/data/0.3.0/games.json");
const FIGHT: &str = include_str!("../../../tests/data/0.3.0/fight-in-play.json");

const NUMBERS: [u32; 9] = [0, 1, 2, 20, 101, 255, 4096, 65_535, 65_536];
const TEXTS: &str = "| |0|1|-1|100|65535|1e400|6 of 7|●|é\n|Witch|Prince|Nobody|Majesty|Celerity 3|\
                     Ward 10|area|yes|foe|Vampire|mage|vulgar|harder|holding|scarterra|v5|house.toml|\
                     extends = 'house.toml'|[";

/// One fault in a JSON document.
#[derive(Debug)]
struct JsonDamage {
    place: Index,
    kind: u8,
    choice: Index,
}

fn any_damages() -> impl Strategy<Value = Vec<JsonDamage>> {
    let parts = (any::<Index>(), 0..10u8, any::<Index>());
    let damage = parts.prop_map(|(place, kind, choice)| JsonDamage {
        place,
        kind,
        choice,
    });
    proptest::collection::vec(damage, 1..=3)
}

/// Adds the JSON pointer of a value, and those of all that it holds.
fn list_pointers(value: &Value, pointer: String, pointers: &mut Vec<String>) {
    for (key, inner) in value.as_object().into_iter().flatten() {
        list_pointers(inner, format!("{pointer}/{key}"), pointers);
    }
    for (index, inner) in items(value).iter().enumerate() {
        list_pointers(inner, format!("{pointer}/{index}"), pointers);
    }
    pointers.push(pointer);
}

/// Most faults keep a value's type, since those get past the reading of the JSON.
fn spoil(mut json: Value, damages: &[JsonDamage]) -> Value {
    let texts: Vec<&str> = TEXTS.split('|').collect();
    for JsonDamage {
        place,
        kind,
        choice,
    } in damages
    {
        let mut pointers = Vec::new();
        list_pointers(&json, String::new(), &mut pointers);
        let pointer: &String = place.get(&pointers);
        match (json.pointer_mut(pointer).unwrap(), kind) {
            (value, 0) => {
                *value = choice
                    .get(&[json!(null), json!(-1), json!([]), json!({})])
                    .clone()
            }
            (Value::String(text), 1) if !text.is_empty() => {
                *text = text.chars().take(choice.index(text.len())).collect();
            }
            (Value::String(text), _) => *text = (*choice.get(&texts)).into(),
            (Value::Bool(flag), _) => *flag = !*flag,
            (Value::Array(list), ..5) if !list.is_empty() => list.push(choice.get(list).clone()),
            (Value::Array(list), _) if !list.is_empty() => {
                drop(list.remove(choice.index(list.len())))
            }
            (Value::Object(fields), _) if !fields.is_empty() => {
                let key = fields
                    .keys()
                    .nth(choice.index(fields.len()))
                    .unwrap()
                    .clone();
                fields.shift_remove(&key);
            }
            (value, _) => *value = json!(choice.get(&NUMBERS)),
        }
    }
    json
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Gives two games, of which the first has house rules, threats, a foe and a fight in play.
fn sample_work() -> Value {
    let mut work: Value = serde_json::from_str(GAMES).unwrap();
    let table = &mut work["games"][0]["table"];
    let prince = table["party"][1].take();
    *table = serde_json::from_str(FIGHT).unwrap();
    table["party"].as_array_mut().unwrap().push(prince);
    table["threats"] = json!([
        { "power": "Dominate 3", "weight": "2", "successes": "2" },
        { "power": "Mind 2", "weight": "1", "dice": "3", "standing": "yes", "imbued": "1" },
    ]);
    work
}

fn check_opens_again(work: &Value) {
    let reopened = StoredWork::read("it", &work.to_string());
    assert_eq!(json!(reopened.unwrap()), *work);
}

impl Visitor {
    fn with_sample_work() -> Visitor {
        let mut visitor = Visitor::new();
        visitor.work = sample_work();
        visitor.open_game = "thursday".into();
        visitor
    }

    /// Sends a request about the open game. A refusal gives null, and must be one that a user can read.
    fn ask_about_table(&mut self, mut request: Value) -> Value {
        let table = &self.game()["table"];
        request["scene"] = table["scene"].clone();
        request["threats"] = items(&table["threats"]).into();
        request["stored"] = table.clone();
        let mut reply = self.ask(request);
        let message = reply["problem"]["message"].as_str().unwrap_or_default();
        assert!(!message.contains("engine cannot read"), "{message}");
        reply["done"].take()
    }

    /// Makes a step of play, whatever the rules have against it, and then takes it back.
    fn play_and_undo(&mut self, step: Value) {
        let table = self.game()["table"].clone();
        let edit = json!({ "change": "play", "step": step, "overrules": true });
        let result = self.try_edit(json!({ "change": "edit-scene", "edit": edit }));
        if result.is_ok() {
            check_opens_again(&self.work);
            self.edit(json!({ "change": "undo", "step": self.last_reply["step"] }));
        }
        assert_eq!(self.game()["table"], table);
    }

    /// Shows each view of the open game, and makes each roll that its scene offers.
    fn use_game(&mut self, result: &Value) {
        // The views in which a game can be put right are shown whatever is wrong with it.
        for op in ["table-rules", "sheets", "prepare", "scene-glance"] {
            assert!(!self.ask_about_table(json!({ "op": op })).is_null(), "{op}");
        }
        self.ask_about_table(json!({ "op": "answer", "line": "options --threats usual" }));

        let mut aims = vec![json!({ "to": "counter" })];
        let glance = self.ask_about_table(json!({ "op": "scene-glance" }));
        for bearer in items(&glance["bearers"]) {
            let name = &bearer["name"];
            for effect in items(&bearer["effects"]) {
                aims.push(json!({ "to": "remove", "bearer": name, "effect": effect["name"] }));
            }
            for item in items(&bearer["items"]) {
                aims.push(json!({ "to": "suppress", "bearer": name, "item": item["name"] }));
            }
            for spell in items(&bearer["spells"]).iter().take(1) {
                self.ask_about_table(json!({ "op": "spell-sheet", "draft": spell[1] }));
            }
        }
        for aim in aims {
            let request = json!({ "op": "roll-sheet", "aim": aim, "pick": { "roller": "Witch" } });
            let sheet = self.ask_about_table(request);
            let choice = &sheet["chosen"]["choice"];
            if !choice.is_null() {
                self.play_and_undo(
                    json!({ "kind": "roll", "aim": aim, "choice": choice, "result": result }),
                );
            }
        }
        self.play_and_undo(json!({ "kind": "land" }));
        self.play_and_undo(json!({ "kind": "next-round" }));
    }
}

fn any_roll_result() -> impl Strategy<Value = Value> {
    prop_oneof![
        Just(json!("botch")),
        (0..5).prop_map(|successes| json!({ "successes": successes })),
    ]
}

/// Lists edits that each leave a step of Undo, and something to bring back.
fn removing_edits() -> Vec<Value> {
    let mut without_witch = sample_work()["games"][0]["table"].take();
    without_witch["party"].as_array_mut().unwrap().remove(0);
    without_witch["threats"] = json!([]);
    let leaving = json!({ "change": "remove", "subject": { "kind": "bearer", "name": "Prince" } });
    vec![
        json!({ "change": "remove-game" }),
        json!({ "change": "set-table", "table": without_witch, "message": "" }),
        json!({ "change": "edit-scene", "edit": { "change": "clear" } }),
        json!({ "change": "edit-scene", "edit": leaving }),
    ]
}

fn pack_files(files: &Value) -> String {
    let mut gzipped = Vec::new();
    let text = files.to_string();
    let mut encoder = GzEncoder::new(text.as_bytes(), Compression::fast());
    encoder.read_to_end(&mut gzipped).unwrap();
    BASE64_URL_SAFE_NO_PAD.encode(gzipped)
}

#[test]
fn the_sample_that_is_spoilt_has_odds_and_rolls() {
    let mut visitor = Visitor::with_sample_work();
    check_opens_again(&visitor.work);
    let answer =
        visitor.ask_about_table(json!({ "op": "answer", "line": "options --threats usual" }));
    assert!(answer.to_string().contains("your 2 threats"));
    let request = json!({ "op": "roll-sheet", "aim": { "to": "counter" }, "pick": "advised" });
    assert_eq!(
        visitor.ask_about_table(request)["chosen"]["choice"]["who"],
        "Witch"
    );
}

#[test]
fn a_saved_file_with_a_built_in_name_changes_no_other_games_rules() {
    let mut saved = sample_work();
    saved["games"] = json!([]);
    saved["workbench"]["files"][0]["name"] = "scarterra".into();
    let mut visitor = Visitor::playing("scarterra");
    visitor.edit(json!({ "change": "open-file", "name": "mine.json", "text": saved.to_string() }));
    assert_eq!(visitor.files()[0]["name"], "scarterra-2.toml");
    assert_eq!(visitor.game()["rules"], "scarterra");
}

proptest! {
    #![proptest_config(seeded_config(200))]

    #[test]
    fn a_spoilt_file_is_refused_by_name_or_costs_no_game(
        damages in any_damages(),
        cut in proptest::option::weighted(0.1, any::<Index>()),
        replaces: bool,
    ) {
        let mut text = spoil(sample_work(), &damages).to_string();
        if let Some(cut) = cut {
            text = text.chars().take(cut.index(text.len())).collect();
        }
        let mut visitor = Visitor::with_sample_work();
        let before = sample_work();
        let on_clash = if replaces { "replace" } else { "keep-both" };
        let edit = json!({ "change": "open-file", "name": "mine.json", "text": text, "on_clash": on_clash });
        if let Err(message) = visitor.try_edit(edit) {
            let names_cause = message.contains("mine.json") || message.contains("needs the rules");
 prop_assert!(names_cause, "{message}");
            return Ok(());
        }
        check_opens_again(&visitor.work);
        let removals = items(&visitor.last_reply["removals"]);
        for game in items(&before["games"]) {
            let can_come_back = removals.iter().any(|item| item["content"]["game"] == *game);
            prop_assert!(visitor.games().contains(game) || (replaces && can_come_back));
        }
        prop_assert_eq!(&visitor.files()[0]["text"], &before["workbench"]["files"][0]["text"]);

        if !visitor.last_reply["step"].is_null() {
            visitor.edit(json!({ "change": "undo", "step": visitor.last_reply["step"] }));
        }
        prop_assert_eq!(visitor.games().len(), 2);
        prop_assert!(items(&before["games"]).iter().all(|game| visitor.games().contains(game)));
    }

    #[test]
    fn spoilt_history_never_makes_work_that_cannot_be_opened(edit: Index, damages in any_damages()) {
        let mut visitor = Visitor::with_sample_work();
        visitor.edit(edit.get(&removing_edits()).clone());
        let reply = &visitor.last_reply;
        let history = json!({ "format": 1, "steps": [reply["step"]], "removals": reply["removals"] });
        let work = visitor.work.clone();
        let texts = json!({ "work": work.to_string(), "history": spoil(history, &damages).to_string() });
        let opened = visitor.done(json!({ "op": "open-work", "texts": texts }));
        prop_assert_eq!(&opened["work"], &work);

        let steps = items(&opened["history"]["steps"]).iter();
        let undos = steps.map(|step| json!({ "change": "undo", "step": step }));
        let removals = items(&opened["history"]["removals"]).iter();
        for edit in undos.chain(removals.map(|item| json!({ "change": "bring-back", "item": item }))) {
            visitor.work = work.clone();
            if visitor.try_edit(edit).is_ok() {
                check_opens_again(&visitor.work);
            }
        }
    }

    #[test]
    fn a_spoilt_link_is_answered_or_refused(damages in any_damages(), cut: Index) {
        let files = sample_work()["workbench"]["files"].take();
        let mut visitor = Visitor::new();
        let whole = pack_files(&files);
        let cut_short = &whole[..cut.index(whole.len())];
        let reply = visitor.serve(json!({ "op": "unpack-link", "packed": cut_short }));
        let message = reply["problem"]["message"].as_str().unwrap();
        prop_assert!(message.contains("Copy it again"), "{message}");

        let packed = pack_files(&spoil(files, &damages));
        let line = "counter --action mage --pool 3 --spell 1 --rules house.toml";
        visitor.done(json!({ "op": "address-rules", "line": line, "packed_files": packed, "hash": "" }));
        let reply = visitor.serve(json!({ "op": "unpack-link", "packed": packed }));
        let files = &reply["done"]["files"];
        if !files.is_null() {
            let reply = visitor.serve(json!({ "op": "answer", "line": line, "files": files }));
            let message = reply["problem"]["message"].as_str();
            prop_assert!(message.is_none_or(|text| !text.contains("engine cannot read")));
        }
    }
}

proptest! {
    #![proptest_config(seeded_config(60))]

    #[test]
    fn spoilt_storage_is_played_or_left_as_it_is(damages in any_damages(), result in any_roll_result()) {
        let stored = spoil(sample_work(), &damages);
        let mut visitor = Visitor::new();
        let request = json!({ "op": "open-work", "texts": { "work": stored.to_string() } });
        let mut opened = visitor.done(request);
        prop_assert_eq!(&opened["is_changed"], false);
        if let [unreadable] = items(&opened["unreadable"]) {
            prop_assert_eq!(&unreadable[0], "work");
            prop_assert_eq!(items(&opened["work"]["games"]).len(), 0);
            return Ok(());
        }
        visitor.work = opened["work"].take();
        check_opens_again(&visitor.work);
        prop_assert_eq!(visitor.games().len(), items(&stored["games"]).len());
        if let Some(game) = visitor.games().first() {
            visitor.open_game = game["id"].clone();
            visitor.use_game(&result);
        }
    }

    #[test]
    fn a_published_page_loses_nothing_of_a_spoilt_copy_of_its_game(damages in any_damages()) {
        let mut work = sample_work();
        let page = WrittenPage {
            game_id: Some("7d3f0c5e9a1b2c4d"),
            party: json!([{ "name": "Priest", "splat": "Divine", "pool": "8", "mana": "12" }]),
            ..WrittenPage::default()
        };
        work["games"][1] = spoil(work["games"][1].take(), &damages);
        let Ok(readable) = StoredWork::read("it", &work.to_string()) else {
            return Ok(());
        };
        let mut visitor = Visitor::new();
        visitor.work = work;
        visitor.visit(&page, json!({}));
        check_opens_again(&visitor.work);
        let removals = items(&visitor.last_reply["history"]["removals"]);
        for game in items(&json!(readable.games)) {
            let can_come_back = removals.iter().any(|item| item["content"]["game"] == *game);
            prop_assert!(visitor.games().contains(game) || can_come_back);
        }
    }
}
