//! Drives the page's engine as the Design view does, for the tests.

use base64::prelude::*;
use serde_json::{Value, json};

use super::Workbench;
use crate::page::PageApi;
use crate::party::{Character, Roster};

/// A user of the Design view, with what their browser would store.
pub struct Designer {
    api: PageApi,
    /// The reply to the last edit, which holds the files.
    pub last_reply: Value,
    pub party: Value,
}

impl Designer {
    pub fn new() -> Designer {
        let csv = include_str!("../../../tests/data/cases/party.csv");
        let roster = Roster::read_text("it", csv, &[]).unwrap();
        let records: Vec<_> = roster.characters.iter().map(Character::to_record).collect();
        let mut designer = Designer {
            api: PageApi::new(|_| ()).unwrap(),
            last_reply: json!({ "stored": Workbench::default() }),
            party: json!(records),
        };
        designer.done(json!({ "op": "start", "books": [] }));
        designer
    }

    pub fn with_files(files: &[(&str, &str)]) -> Designer {
        let mut designer = Designer::new();
        designer.open(files);
        designer
    }

    /// Starts from a workbench that a browser has stored.
    pub fn with_stored(text: &str) -> Designer {
        let mut designer = Designer::new();
        designer.last_reply["stored"] = json!(Workbench::read("it", text).unwrap());
        designer.change(json!({ "change": "none" }));
        designer
    }

    /// Sends a request along with the files and the party, and gives the whole reply.
    pub fn serve(&mut self, mut request: Value) -> Value {
        request["files"] = self.last_reply["stored"]["files"].clone();
        request["party"] = self.party.clone();
        serde_json::from_str(&self.api.serve(&request.to_string())).unwrap()
    }

    /// Sends a request that must succeed, and gives its result.
    pub fn done(&mut self, request: Value) -> Value {
        let mut reply = self.serve(request.clone());
        assert!(reply["problem"].is_null(), "{request} gave {reply}");
        reply["done"].take()
    }

    pub fn change(&mut self, edit: Value) {
        self.last_reply = self.done(
            json!({ "op": "edit-design", "stored": self.last_reply["stored"], "edit": edit }),
        );
    }

    pub fn open(&mut self, files: &[(&str, &str)]) {
        let files: Vec<_> = files
            .iter()
            .map(|(name, text)| (name, BASE64_STANDARD.encode(text)))
            .collect();
        self.change(json!({ "change": "open", "files": files, "kind": "rules" }));
    }

    pub fn edit_key(&mut self, file: &str, path: Value, key_edit: Value) {
        self.change(
            json!({ "change": "edit-key", "file": file, "path": path, "key_edit": key_edit }),
        );
    }

    pub fn set(&mut self, file: &str, path: Value, value: &str) {
        self.edit_key(file, path, json!({ "how": "set", "value": value }));
    }

    pub fn text(&self, file: &str) -> &str {
        let mut files = self.last_reply["stored"]["files"]
            .as_array()
            .unwrap()
            .iter();
        files.find(|stored| stored["name"] == file).unwrap()["text"]
            .as_str()
            .unwrap()
    }

    /// Gives the file's outline, opened as far as `path`.
    pub fn outline(&mut self, file: &str, path: &Value) -> Value {
        let steps = path.as_array().unwrap();
        let toggled_groups: Vec<_> = (1..=steps.len())
            .map(|depth| (&steps[..depth], true))
            .collect();
        self.done(
            json!({ "op": "outline", "file": file, "view": { "toggled_groups": toggled_groups } }),
        )
    }

    /// Gives the field or group of the file's outline that is at `path`.
    pub fn at(&mut self, file: &str, path: &Value) -> Value {
        let outline = self.outline(file, path);
        let part = find_part(&outline["root"], path);
        part.unwrap_or_else(|| panic!("no {path}")).clone()
    }

    /// Searches a rulebook's form, and lists the names of the fields that are not folded away.
    pub fn search(&mut self, file: &str, words: &str) -> Vec<String> {
        let outline =
            self.done(json!({ "op": "outline", "file": file, "view": { "search": words } }));
        let name_of = |entry: &Value| entry["field"]["name"].as_str().unwrap().to_owned();
        list_fields(&outline["root"])
            .into_iter()
            .filter(|entry| entry["field"]["section"] == "")
            .map(name_of)
            .collect()
    }

    /// Makes an edit that must be refused, and gives the message.
    pub fn refusal(&mut self, edit: Value) -> String {
        let stored = &self.last_reply["stored"];
        let reply = self.serve(json!({ "op": "edit-design", "stored": stored, "edit": edit }));
        let message = reply["problem"]["message"].as_str();
        message.unwrap_or_else(|| panic!("{reply}")).into()
    }

    /// Runs a command line, and gives the text that its answer opens with.
    pub fn lead(&mut self, line: &str) -> String {
        let answer = self.done(json!({ "op": "answer", "line": line }));
        let html = answer["lead"].as_str().unwrap();
        let texts = html
            .split('<')
            .map(|part| part.rsplit('>').next().unwrap_or_default());
        texts.collect::<String>().trim().into()
    }
}

/// Lists the fields of a group of an outline, at any depth.
pub fn list_fields(group: &Value) -> Vec<&Value> {
    let mut fields: Vec<&Value> = group["entries"].as_array().unwrap().iter().collect();
    for child in group["groups"].as_array().unwrap() {
        fields.extend(list_fields(child));
    }
    fields
}

fn find_part<'a>(part: &'a Value, path: &Value) -> Option<&'a Value> {
    if part["path"] == *path {
        return Some(part);
    }
    let child_lists = ["entries", "groups"]
        .into_iter()
        .filter_map(|key| part[key].as_array());
    child_lists
        .flatten()
        .find_map(|child| find_part(child, path))
}
