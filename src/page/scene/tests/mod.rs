//! Tests of the scene, through the requests that the page makes.

mod counters;
mod dispels;
mod forms;
mod random_play;
mod rounds;
mod unweavings;

use serde_json::{Value, json};

use crate::page::PageApi;

const NIGHTS_PARTY: &str = "name,splat,side,wits,occult,awareness,willpower,generation,arete,mana,vitae,quintessence,traits
Witch,Sorcerer,,3,4,5,3,,,5,,,Counterspell Mental Disciplines; Counterspell Physical Disciplines; Counterspell Ephemeral Magic
Seer,Psychic,,4,1,,7,,,2,,,Psychic Hypnosis 3
Warlock,Vampire,,3,4,,6,9,,,10,,Thaumaturgy 3; Thaumaturgical Counterspelling 2
Adept,Mage,,3,3,,7,,3,,,4,Mind 2; Forces 2; Prime 3
Prince,Vampire,foe,4,3,,8,8,,,9,,Dominate 3; Presence 5; Celerity 3; Thaumaturgy 2
Magister,Mage,foe,3,4,,7,,4,,,6,Prime 3; Forces 2";

const SCARTERRA_PARTY: &str = "name,splat,side,wits,pool,quintessence,mana,traits
Abjurer,Arcane,,4,8,20,,Dispel Magic; Greater Dispel Magic; Remove Curse; Purge
Duelist,Arcane,,3,6,10,,Dispel Magic; Reactive Dispel Magic
Priest,Divine,,3,7,,9,Purification 5
Lich,Arcane,foe,4,9,15,,Dispel Magic; Reactive Dispel Magic";

/// A game in the page, with what the browser would store of it.
struct PlayedGame {
    api: PageApi,
    work: Value,
    undo_steps: Vec<Value>,
}

impl PlayedGame {
    /// Starts a game with everyone in the scene. Each house rule is a line of TOML.
    fn new(rules: &str, house_rules: &[&str]) -> PlayedGame {
        let roster = match rules {
            "scarterra" => SCARTERRA_PARTY,
            _ => NIGHTS_PARTY,
        };
        let roster = crate::party::Roster::read_text("party", roster, &[]).unwrap();
        let characters = roster.characters.iter();
        let party: Vec<_> = characters.map(|sheet| sheet.to_record()).collect();
        let table = json!({ "format": 1, "party": party });
        let mut game = PlayedGame::with_table(rules, house_rules, table);
        let names: Vec<_> = party.iter().map(|record| &record["name"]).collect();
        game.edit(json!({ "change": "add-characters", "names": names }))
            .unwrap();
        game
    }

    fn with_table(rules: &str, house_rules: &[&str], table: Value) -> PlayedGame {
        let text = format!("extends = \"{rules}\"\n{}", house_rules.join("\n"));
        let files = json!([{ "name": "ours.toml", "sort": "rules", "text": text }]);
        PlayedGame {
            api: PageApi::new(|_| ()).unwrap(),
            work: json!({
                "format": 2,
                "games": [{ "id": "g", "name": "Ours", "rules": "ours.toml", "table": table }],
                "workbench": { "format": 1, "files": files },
            }),
            undo_steps: Vec::new(),
        }
    }

    fn table(&self) -> &Value {
        &self.work["games"][0]["table"]
    }

    fn scene(&self) -> &Value {
        &self.table()["scene"]
    }

    /// Gives what a request was answered with, or the message of its problem.
    fn request(&mut self, mut request: Value) -> Result<Value, String> {
        request["chosen_rules"] = json!("ours.toml");
        request["files"] = self.work["workbench"]["files"].clone();
        request["party"] = self.table()["party"].clone();
        request["scene"] = self.scene().clone();
        let mut reply: Value = serde_json::from_str(&self.api.serve(&request.to_string())).unwrap();
        match reply["problem"]["message"].as_str() {
            Some(message) => Err(message.into()),
            None => Ok(reply["done"].take()),
        }
    }

    fn edit_work(&mut self, edit: Value) -> Result<Value, String> {
        let stamp = json!({ "id": "edit", "time": 0 });
        let request = json!({ "op": "edit-work", "work": self.work, "open_game": "g", "edit": edit, "stamp": stamp });
        let mut reply = self.request(request)?;
        self.work = reply["work"].take();
        Ok(reply)
    }

    /// Makes an edit of the scene, and gives its message.
    fn edit(&mut self, edit: Value) -> Result<String, String> {
        let mut reply = self.edit_work(json!({ "change": "edit-scene", "edit": edit }))?;
        if !reply["step"].is_null() {
            self.undo_steps.push(reply["step"].take());
        }
        Ok(text(&reply["message"]).into())
    }

    fn undo(&mut self) {
        let step = self.undo_steps.pop().unwrap();
        self.edit_work(json!({ "change": "undo", "step": step }))
            .unwrap();
    }

    fn play(&mut self, step: Value) -> Result<String, String> {
        self.edit(json!({ "change": "play", "step": step, "overrules": false }))
    }

    fn overrule(&mut self, step: Value) -> String {
        self.edit(json!({ "change": "play", "step": step, "overrules": true }))
            .unwrap()
    }

    fn next_round(&mut self) -> String {
        self.play(json!({ "kind": "next-round" })).unwrap()
    }

    fn land(&mut self) -> String {
        self.play(json!({ "kind": "land" })).unwrap()
    }

    fn cast(
        &mut self,
        caster: &str,
        targets: &[&str],
        values: Value,
        successes: Option<u16>,
    ) -> String {
        self.play(casting(caster, targets, values, successes))
            .unwrap()
    }

    /// Adds or corrects someone, an effect or an item.
    fn save(&mut self, subject: Value, changes: Value) -> Result<String, String> {
        self.edit(json!({ "change": "save", "subject": subject, "changes": changes }))
    }

    fn note_effect(&mut self, bearer: &str, changes: Value) {
        let subject = json!({ "kind": "effect", "bearer": bearer, "name": null });
        self.save(subject, changes).unwrap();
    }

    fn correct(&mut self, name: &str, changes: Value) {
        self.save(json!({ "kind": "bearer", "name": name }), changes)
            .unwrap();
    }

    fn hold(&mut self, who: &str) {
        self.edit(json!({ "change": "set-status", "who": who, "status": "holding" }))
            .unwrap();
    }

    fn glance(&mut self) -> Value {
        self.request(json!({ "op": "scene-glance" })).unwrap()
    }

    fn sheet(&mut self, aim: &Value, pick: Value) -> Value {
        self.request(json!({ "op": "roll-sheet", "aim": aim, "pick": pick }))
            .unwrap()
    }

    /// Gives the roll that someone would make if they were tapped.
    fn card(&mut self, aim: &Value, who: &str) -> Value {
        self.sheet(aim, json!({ "roller": who }))["chosen"].take()
    }

    /// Makes the step of a roll that is as advised, but for some changes to the choice.
    fn rolling(&mut self, aim: &Value, who: &str, changes: Value, result: Value) -> Value {
        let mut choice = self.card(aim, who)["choice"].take();
        for (key, value) in changes.as_object().unwrap() {
            choice[key] = value.clone();
        }
        json!({ "kind": "roll", "aim": aim, "choice": choice, "result": result })
    }

    fn roll(
        &mut self,
        aim: &Value,
        who: &str,
        changes: Value,
        result: Value,
    ) -> Result<String, String> {
        let step = self.rolling(aim, who, changes, result);
        self.play(step)
    }

    fn bearer(&self, name: &str) -> &Value {
        named(&self.scene()["bearers"], name)
    }

    /// Lists a bearer's effects, each as `NAME:STRENGTH`.
    fn effects_on(&self, name: &str) -> Vec<String> {
        let effects = list(&self.bearer(name)["effects"]).iter();
        effects
            .map(|effect| format!("{}:{}", text(&effect["name"]), text(&effect["strength"])))
            .collect()
    }

    fn points(&self, name: &str, column: &str) -> &str {
        text(&named(&self.table()["party"], name)[column])
    }
}

fn casting(caster: &str, targets: &[&str], values: Value, successes: Option<u16>) -> Value {
    let draft =
        json!({ "caster": caster, "targets": targets, "values": values, "successes": successes });
    json!({ "kind": "cast", "draft": draft })
}

fn counter() -> Value {
    json!({ "to": "counter" })
}

fn removal(bearer: &str, effect: &str) -> Value {
    json!({ "to": "remove", "bearer": bearer, "effect": effect })
}

fn scores(successes: u16) -> Value {
    json!({ "successes": successes })
}

fn botches() -> Value {
    json!("botch")
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn named<'a>(objects: &'a Value, name: &str) -> &'a Value {
    list(objects)
        .iter()
        .find(|object| object["name"] == name)
        .unwrap()
}

/// Lists one field of each object in an array, or one element of each array in it.
fn texts_of(objects: &Value, field: impl serde_json::value::Index) -> Vec<&str> {
    list(objects)
        .iter()
        .map(|object| text(&object[&field]))
        .collect()
}
