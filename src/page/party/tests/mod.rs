//! Tests of the sheets and the review of a roster, through the page's requests.

mod imports;
mod sheets;

use serde_json::{Value, json};

use crate::page::PageApi;

/// A game in the page, with what the browser would store of it.
struct TestGame {
    api: PageApi,
    context: Value,
    stored: Value,
}

impl TestGame {
    fn new(rules: &str, party: Value) -> TestGame {
        TestGame {
            api: PageApi::new(|_| ()).unwrap(),
            context: json!({ "chosen_rules": rules }),
            stored: json!({ "format": 1, "party": party, "scene": { "bearers": [] } }),
        }
    }

    fn with_house_rules(text: &str, party: Value) -> TestGame {
        let mut game = TestGame::new("ours.toml", party);
        game.context["files"] = json!([{ "name": "ours.toml", "sort": "rules", "text": text }]);
        game
    }

    /// Gives what a request was answered with, or the message of its problem.
    fn request(&mut self, mut request: Value) -> Result<Value, String> {
        for (key, value) in self.context.as_object().unwrap() {
            request[key] = value.clone();
        }
        request["party"] = self.stored["party"].clone();
        request["stored"] = self.stored.clone();
        let mut reply: Value = serde_json::from_str(&self.api.serve(&request.to_string())).unwrap();
        match reply["problem"]["message"].as_str() {
            Some(message) => Err(message.into()),
            None => Ok(reply["done"].take()),
        }
    }

    /// Makes an edit, and gives its message.
    fn edit(&mut self, edit: Value) -> Result<String, String> {
        let mut reply = self.request(json!({ "op": "edit-party", "edit": edit }))?;
        self.stored = reply["stored"].take();
        Ok(reply["message"].as_str().unwrap().into())
    }

    /// Saves the first character with some changes to what the editor opened with.
    fn change_first(&mut self, changes: Value) -> Result<String, String> {
        let record = &self.stored["party"][0];
        let mut sheet = json!({
            "name": record["name"],
            "splat": record["splat"],
            "is_foe": record["side"] == "foe",
            "ratings": {},
        });
        for (key, value) in changes.as_object().unwrap() {
            sheet[key] = value.clone();
        }
        self.edit(json!({ "change": "save-character", "index": 0, "sheet": sheet }))
    }
}

/// Lists one field of each object in an array.
fn texts_of<'a>(objects: &'a Value, field: &str) -> Vec<&'a str> {
    let objects = objects.as_array().unwrap().iter();
    objects
        .map(|object| object[field].as_str().unwrap())
        .collect()
}
