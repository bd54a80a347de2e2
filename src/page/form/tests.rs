//! Tests of what a form offers, and of what an edit of one field does to the others.

use serde_json::{Value, json};

use crate::command::{CommandLine, CommandName};
use crate::page::api::PageApi;
use crate::question::{Flag, Kind};
use crate::text::keyword_enum::Word;

/// A page with a game of these rules open, and the form that it shows.
pub struct FormUser {
    api: PageApi,
    rules: &'static str,
    pub form: Value,
}

impl FormUser {
    pub fn open(rules: &'static str, line: &str) -> FormUser {
        let mut user = FormUser {
            api: PageApi::new(|_| ()).unwrap(),
            rules,
            form: Value::Null,
        };
        user.form = user.request(json!({ "op": "form", "source": { "line": line } }));
        user
    }

    pub fn request(&mut self, mut request: Value) -> Value {
        request["chosen_rules"] = self.rules.into();
        let reply = self.api.serve(&request.to_string());
        let mut reply: Value = serde_json::from_str(&reply).unwrap();
        assert!(reply["problem"].is_null(), "{request}: {reply}");
        reply["done"].take()
    }

    pub fn edit_source(&self, name: &str, value: impl Into<Value>) -> Value {
        let mut values = self.form["values"].clone();
        let old_text = values[name].as_str().unwrap_or_default().to_owned();
        values[name] = value.into();
        let command = &self.form["command"];
        json!({ "command": command, "values": values, "changed": name, "old_text": old_text })
    }

    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> &mut FormUser {
        let source = self.edit_source(name, value);
        self.form = self.request(json!({ "op": "form", "source": source }));
        self
    }

    /// Empties the power's field, and types a name into it a letter at a time.
    fn type_power(&mut self, name: &str) -> &mut FormUser {
        for length in 1..=name.len() {
            self.set("against", &name[..length]);
        }
        self
    }

    pub fn line(&self) -> &str {
        self.form["line"].as_str().unwrap()
    }

    /// Lists the line's flags with their values in sorted order, which edits don't keep.
    fn flags(&self) -> Vec<String> {
        let line = CommandLine::parse(self.line()).unwrap();
        let describe = |(flag, text): (Flag, &str)| format!("{} {text}", flag.name());
        let mut flags: Vec<String> = line.args.iter().map(describe).collect();
        flags.sort();
        flags
    }

    pub fn fields(&self) -> &[Value] {
        self.form["fields"].as_array().unwrap()
    }

    fn field(&self, name: &str) -> Option<&Value> {
        self.fields().iter().find(|field| field["name"] == name)
    }

    fn labels_in_view(&self) -> Vec<&str> {
        let in_view = self.fields().iter().filter(|field| field["section"] == "");
        in_view.map(label_of).collect()
    }

    fn tabs(&self, row: &str) -> Vec<&str> {
        let tabs = self.form["tabs"][row].as_array().unwrap();
        tabs.iter().map(label_of).collect()
    }
}

fn label_of(item: &Value) -> &str {
    item["label"].as_str().unwrap()
}

fn sample_value(flag: Flag) -> &'static str {
    match flag {
        Flag::Action => "all",
        Flag::With | Flag::CasterWith | Flag::RivalWith => "wounded=2",
        Flag::Effect => "O'Neil: \"x\" --y:stored:harmful",
        Flag::Helper => "mage:3:1",
        Flag::Set => "dice.again=9",
        Flag::Vary => "spend.max=1..2",
        _ => "1..2",
    }
}

#[test]
fn every_flag_of_every_question_has_a_field_and_survives_the_form() {
    for &kind in Kind::ALL {
        let mut line = CommandLine::new(CommandName::Question(kind));
        for flag in kind.flags().into_iter().chain([Flag::Set]) {
            line.args.push(flag, sample_value(flag));
        }
        let game = match kind {
            Kind::Strip | Kind::Suppress => "scarterra",
            _ => "modern-nights",
        };
        let mut user = FormUser::open(game, &line.to_string());
        for name in user.form["values"].as_object().unwrap().keys() {
            assert!(user.field(name).is_some(), "{kind}: {name}");
        }
        user.set("pool", "1..2");
        assert_eq!(CommandLine::parse(user.line()).unwrap(), line);
    }
}

#[test]
fn the_tabs_are_the_games_own_questions_in_its_words() {
    let modern = FormUser::open("modern-nights", "counter --pool 6 --spell 3");
    assert_eq!(modern.tabs("main"), ["Counter", "Unweave", "Any roll"]);
    let scarterra = FormUser::open("scarterra", "contest --pool 8 --rival-pool 3");
    assert_eq!(
        scarterra.tabs("main"),
        ["Dispel", "Counter", "Suppress", "Any roll"]
    );
    assert_eq!(scarterra.tabs("inner"), ["One roll", "Contest", "Extended"]);
    assert_eq!(
        scarterra.form["tabs"]["main"][1]["line"],
        "counter --pool 8 --spell 3"
    );
    let v5 = FormUser::open("v5", "roll --pool 6");
    assert_eq!(v5.tabs("main"), ["One roll", "Contest", "Extended"]);
    let party = FormUser::open("scarterra", "options --item charged");
    assert_eq!(party.tabs("main"), ["Dispel", "Counter", "Suppress"]);
}

#[test]
fn a_common_question_has_its_fields_in_view_in_the_games_words() {
    let user = FormUser::open("modern-nights", "counter --pool 6 --spell 3");
    let expected = [
        "Who",
        "Wits + Occult",
        "Power and level",
        "The spell",
        "Spell successes",
        "Mana",
        "Aimed at someone else",
        "Wounded",
        "Specialty",
        "Willpower",
    ];
    assert_eq!(user.labels_in_view(), expected);
}

#[test]
fn a_field_that_cannot_take_effect_is_not_offered() {
    for (rules, line, absent) in [
        (
            "v5",
            "roll --pool 6",
            "spend rules action with:harder threshold",
        ),
        ("chronicles", "roll --pool 6", "spend hunger"),
        (
            "scarterra",
            "counter --pool 6 --spell 3",
            "against awareness spend generation level",
        ),
        (
            "scarterra",
            "strip --pool 6",
            "target spend level willpower",
        ),
        (
            "scarterra",
            "options --spell 2",
            "item effect against imbued casts",
        ),
        (
            "modern-nights",
            "counter --pool 3 --action mage --spell 2",
            "spend with:vulgar rating",
        ),
        (
            "modern-nights",
            "options --against \"Forces 2\" --spell 2",
            "item effect target imbued level",
        ),
    ] {
        let user = FormUser::open(rules, line);
        for name in absent.split(' ') {
            assert!(user.field(name).is_none(), "{rules}, {line}: {name}");
        }
    }
    let v5 = FormUser::open("v5", "roll --pool 6");
    assert_eq!(
        v5.field("helper").unwrap()["columns"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
    assert_eq!(v5.field("hunger").unwrap()["default_value"], "0");
}

#[test]
fn a_house_rules_action_and_modifier_appear_by_themselves() {
    let line = "counter --pool 6 --spell 3 --action ward --set modifier.full-moon.extra-dice=2 \
                --set action.ward.counter.difficulty=7 --set action.ward.pool=Resolve \
                --set action.ward.spends=vitae --set spend.max=5";
    let user = FormUser::open("modern-nights", line);
    for label in ["Resolve", "Vitae", "Full moon"] {
        assert!(user.labels_in_view().contains(&label), "{label}");
    }
    assert_eq!(user.field("spend").unwrap()["max"], 5);
}

#[test]
fn what_the_game_lacks_is_asked_under_other_rules_and_says_so() {
    for (game, line, other) in [
        ("modern-nights", "strip --pool 6", "scarterra"),
        ("modern-nights", "strip --set dice.again=9", "scarterra"),
        ("modern-nights", "suppress --with for-other", "scarterra"),
        (
            "modern-nights",
            "counter --action dispel --pool 6",
            "scarterra",
        ),
        ("modern-nights", "options --effect Hex:3", "scarterra"),
        ("modern-nights", "roll --pool 6 --with rote", "chronicles"),
        (
            "scarterra",
            "counter --pool 6 --against Majesty",
            "modern-nights",
        ),
        ("scarterra", "roll --pool 6 --rules v5", "v5"),
    ] {
        let user = FormUser::open(game, line);
        assert!(
            user.line().ends_with(&format!("--rules {other}")),
            "{}",
            user.line()
        );
        assert!(user.form["other_rules"].is_object(), "{line}");
    }
    let own = FormUser::open("scarterra", "counter --pool 6 --rules scarterra");
    assert!(own.form["other_rules"].is_null());
}

#[test]
fn a_new_power_resets_what_belonged_to_the_old() {
    let mut user = FormUser::open("modern-nights", "counter --pool 6 --spell 3");
    user.type_power("Obtenebration 1");
    assert_eq!(user.flags(), ["against Obtenebration 1", "pool 6"]);
    assert_eq!(user.form["prompt"]["blocks_answer"], false);

    user.set("spell-strength", "rating").set("rating", "3");
    user.type_power("Celerity 2");
    assert_eq!(user.flags(), ["against Celerity 2", "pool 6"]);
    assert_eq!(user.form["values"]["spell-strength"], "rating");
    assert_eq!(user.field("rating").unwrap()["default_value"], "2");

    let line = "unweave --pool 6 --willpower 5 --against \"Ward 3\" --spell 4 --imbued 5 --done 1";
    let mut user = FormUser::open("modern-nights", line);
    user.set("against", "Majesty");
    assert_eq!(user.flags(), ["against Majesty", "pool 6", "willpower 5"]);
    assert_eq!(user.field("imbued").unwrap()["default_value"], "1");
    assert_eq!(user.field("imbued").unwrap()["section"], "");
}

#[test]
fn successes_that_were_given_before_the_first_name_are_kept() {
    let mut user = FormUser::open("modern-nights", "counter --pool 6 --spell 3");
    user.set("spell", "4").type_power("Dominate 3");
    assert_eq!(user.flags(), ["against Dominate 3", "pool 6", "spell 4"]);
}

#[test]
fn a_half_typed_power_is_offered_its_matches() {
    let mut user = FormUser::open("modern-nights", "counter --pool 6 --spell 3");
    for (typed, first_match) in [
        ("obt", "Obtenebration"),
        ("Dom 3", "Dominate 3"),
        ("Forces 3, pri", "Forces 3, Prime"),
        ("Majesti", "Majesty"),
    ] {
        user.set("against", typed);
        assert_eq!(
            user.field("against").unwrap()["completions"][0],
            first_match
        );
        assert_eq!(user.form["prompt"]["blocks_answer"], true);
        assert!(user.field("spend").is_some());
    }
}

#[test]
fn a_new_action_keeps_only_what_it_can_use() {
    let line = "counter --action vampire --pool 6 --spell 2 --spend 2 --generation 8";
    let mut user = FormUser::open("modern-nights", line);
    user.set("action", "mage");
    assert_eq!(user.flags(), ["action mage", "pool 6", "spell 2"]);
    user.set("action", "anti-magick");
    assert_eq!(
        user.flags(),
        ["action anti-magick", "caster-pool 6", "pool 6"]
    );
}

#[test]
fn an_effect_is_added_as_a_buff_or_a_curse() {
    let mut user = FormUser::open("scarterra", "strip --action remove-curse --pool 6");
    let new_rows = user.field("effect").unwrap()["new_rows"].clone();
    assert_eq!(new_rows[1][0], "Add a curse");
    user.set("effect", json!([new_rows[1][1]]));
    assert!(
        user.flags().contains(&"target ally".into()),
        "{}",
        user.line()
    );
    assert!(user.form["prompt"].is_null());

    user.set("effect", json!([new_rows[0][1]]));
    let message = user.form["prompt"]["message"].as_str().unwrap();
    assert!(message.starts_with("Is the spell a curse?"), "{message}");
}

#[test]
fn the_partys_question_stays_in_its_tab() {
    let mut user = FormUser::open("scarterra", "options --effect Hex:3:harmful --target ally");
    user.set("effect", json!([]));
    assert_eq!(user.line(), "options --standing");
    assert_eq!(user.form["tabs"]["main"][0]["is_open"], true);
}

#[test]
fn a_casters_dice_and_named_effects_take_each_others_place() {
    let mut user = FormUser::open("scarterra", "strip --pool 6 --effect Haste:2");
    user.set("caster-pool", "5").set("caster-difficulty", "7");
    assert_eq!(
        user.flags(),
        ["caster-difficulty 7", "caster-pool 5", "pool 6"]
    );
    user.set("effect", json!([{ "strength": "3" }]));
    assert_eq!(user.flags(), ["effect spell:3", "pool 6"]);
}

#[test]
fn the_party_is_asked_only_what_its_question_can_use() {
    let line = "options --against 'Mind 3' --spell 2 --with for-other";
    let mut counter = FormUser::open("modern-nights", line);
    assert!(counter.field("together").is_some() && counter.field("within").is_none());
    counter.set("victim", "Witch");
    assert_eq!(
        counter.flags(),
        ["against Mind 3", "spell 2", "victim Witch"]
    );
    assert!(counter.field("with:for-other").is_none());

    let mut ward = FormUser::open(
        "modern-nights",
        "options --against 'Ward 3' --standing --spell 2",
    );
    assert!(ward.field("together").is_some() && ward.field("victim").is_none());
    ward.set("within", "30");
    assert_eq!(
        ward.form["prompt"]["message"],
        "Do you mean 30 turns, 30 minutes or 30 hours?"
    );

    let dispel = FormUser::open("scarterra", "options --effect Haste:2");
    for name in ["together", "victim", "within"] {
        assert!(dispel.field(name).is_none(), "{name}");
    }
}

#[test]
fn the_holding_form_asks_about_the_games_own_standing_effects() {
    let ask = |rules, values: Value| {
        let request = json!({ "op": "holding-form", "values": values });
        FormUser::open(rules, "roll --pool 1").request(request)
    };
    let ward = ask("modern-nights", json!({ "goal": "90", "within": "1 hour" }));
    assert_eq!(ward["question"], "How strong must a Ward 3 be?");
    let line = CommandLine::parse(ward["line"].as_str().unwrap()).unwrap();
    assert_eq!(line.args.get(Flag::Goal), Some("<=10%"));
    assert!(line.args.has(Flag::Together) && line.args.has(Flag::Within));

    let spell = ask("scarterra", json!({ "within": "1 hour" }));
    assert_eq!(spell["question"], "How strong must a spell be?");
    assert!(!spell["line"].as_str().unwrap().contains("within"));
    assert!(ask("v20", json!({})).is_null());
}
