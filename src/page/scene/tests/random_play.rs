//! Seeded random fights, played by tapping what the page would show.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};

use super::{PlayedGame, counter, list, named, removal, text};
use crate::engine::{Engine, Progress, Runner, Settings};
use crate::mechanic::Metric;
use crate::question::Question;
use crate::rulebook::Rulebook;
use crate::view::headline::whole_percent;

const STEPS_PER_FIGHT: usize = 120;
const POINT_COLUMNS: [(&str, &str); 4] = [
    ("mana", "mana"),
    ("vitae", "vitae"),
    ("quintessence", "quintessence"),
    ("willpower", "willpower points"),
];

struct RandomFight {
    game: PlayedGame,
    book: Rulebook,
    runner: Runner,
    rng: Xoshiro256PlusPlus,
    compared_chances: usize,
}

impl RandomFight {
    fn pick(&mut self, values: &Value) -> Option<Value> {
        list(values).choose(&mut self.rng).cloned()
    }

    /// Chooses the next step as a GM might, or gives `None` after an edit that is no step of play.
    fn choose_step(&mut self) -> Option<Value> {
        let glance = self.game.glance();
        if !glance["pending"].is_null() {
            let roll = self
                .choose_roll(counter())
                .filter(|_| self.rng.random_bool(0.8));
            return roll.or(Some(json!({ "kind": "land" })));
        }
        let bearer = self.pick(&glance["bearers"])?;
        let name = text(&bearer["name"]);
        match self.rng.random_range(0..12) {
            0..=2 => Some(self.choose_spell(&bearer, &glance)),
            3..=7 => {
                let effect = self.pick(&bearer["effects"])?;
                self.choose_roll(removal(name, text(&effect["name"])))
            }
            8 => {
                let item = self.pick(&bearer["items"])?;
                self.choose_roll(json!({ "to": "suppress", "bearer": name, "item": item["name"] }))
            }
            9 => {
                self.game.hold(name);
                None
            }
            _ if glance["holder_owed_a_roll"].is_null() => Some(json!({ "kind": "next-round" })),
            _ => self
                .choose_roll(json!({ "to": "free-hold", "holder": glance["holder_owed_a_roll"] })),
        }
    }

    fn choose_spell(&mut self, caster: &Value, glance: &Value) -> Value {
        let known = self.pick(&caster["spells"]);
        let mut draft = known.map_or(caster["other_spell"].clone(), |spell| spell[1].clone());
        if self.book.powers.is_empty() && self.rng.random_bool(0.5) {
            draft = caster["other_spell"].clone();
        }
        if !self.book.powers.is_empty() && draft["values"]["power"].is_null() {
            draft["values"]["power"] = json!("Prime 2");
        }
        let count = self.rng.random_range(1..=2);
        let targets = list(&glance["bearers"]).sample(&mut self.rng, count);
        draft["targets"] = targets.map(|target| target["name"].clone()).collect();
        draft["successes"] = json!(self.rng.random_range(0..6));
        draft["values"]["lasts"] = self
            .pick(&json!(["until-ended", "until-ended", "rounds", "instant"]))
            .unwrap();
        json!({ "kind": "cast", "draft": draft })
    }

    fn choose_roll(&mut self, aim: Value) -> Option<Value> {
        let mut sheet = self.game.sheet(&aim, json!("advised"));
        if self.rng.random_bool(0.2)
            && let Some(name) = self.pick(&sheet["rest"])
        {
            sheet = self.game.sheet(&aim, json!({ "roller": name }));
        } else if let Some(row) = self.pick(&sheet["others"]) {
            sheet = self.game.sheet(&aim, json!({ "roller": row["who"] }));
        }
        for (row, path) in [
            ("actions", "/choice"),
            ("spends", "/choice"),
            ("modifiers", "/more/0"),
        ] {
            if self.rng.random_bool(0.5)
                && let Some(tile) = self.pick(&sheet["chosen"][row])
                && let Some(choice) = tile.pointer(path)
            {
                sheet = self.game.sheet(&aim, json!({ "roll": choice }));
                if row != "modifiers" {
                    assert_eq!(sheet["chosen"]["chance"], tile["chance"]);
                }
            }
        }
        let card = &sheet["chosen"];
        let key = self.pick(&card["keys"])?;
        if list(&card["objections"]).is_empty() {
            self.compare_with_question(&aim, card);
        }
        Some(json!({ "kind": "roll", "aim": aim, "choice": card["choice"], "result": key[1] }))
    }

    fn compare_with_question(&mut self, aim: &Value, card: &Value) {
        let Some((line, metric)) = matching_question(&self.game, aim, &card["choice"]) else {
            return;
        };
        let question =
            Question::from_line(&line).unwrap_or_else(|error| panic!("{line}: {error:?}"));
        let answer = question.answer_with(&self.book, &self.runner);
        let answer = answer.unwrap_or_else(|error| panic!("{line}: {error:?}"));
        let chance = answer.cells[0]
            .estimate(&metric)
            .unwrap_or_else(|| panic!("{line}"));
        assert_eq!(card["chance"], whole_percent(chance), "{line}");
        self.compared_chances += 1;
    }

    fn play_step(&mut self, step: Value) {
        let before = self.game.table().clone();
        let line = match self.game.play(step.clone()) {
            Ok(line) => line,
            Err(_) => {
                assert_eq!(*self.game.table(), before, "a warning changes nothing");
                self.game.overrule(step.clone())
            }
        };
        let after = self.game.table().clone();
        assert_paid_as_logged(&before, &after, &line);

        self.game.undo();
        assert_eq!(*self.game.table(), before, "{step}");
        self.game.overrule(step);
        assert_eq!(*self.game.table(), after);
    }
}

fn number(value: &Value) -> Option<i64> {
    value.as_i64().or(text(value).parse().ok())
}

/// Points fall by just what the log says, and never below 0.
fn assert_paid_as_logged(before: &Value, after: &Value, line: &str) {
    for (old, new) in list(&before["party"]).iter().zip(list(&after["party"])) {
        let payment = line.split(&format!("{} pays ", text(&old["name"]))).nth(1);
        let words: Vec<&str> = payment.unwrap_or_default().split([' ', '.']).collect();
        for (resource, column) in POINT_COLUMNS {
            let Some(held) = number(&old[column]).or(number(&old[resource])) else {
                continue;
            };
            let amount = words.windows(2).find(|pair| pair[1] == resource);
            let paid: i64 = amount.map_or(0, |pair| pair[0].parse().unwrap());
            assert!(paid <= held, "{line}");
            let left = number(&new[column]).or(number(&new[resource]));
            assert_eq!(left, Some(held - paid), "{line}");
        }
    }
}

/// Writes the line that a GM would type for the same roll, from the stored sheet and scene alone.
fn matching_question(game: &PlayedGame, aim: &Value, choice: &Value) -> Option<(String, Metric)> {
    let who = text(&choice["who"]);
    let sheet = named(&game.table()["party"], who);
    let dots = |column: &str| number(&sheet[column]).unwrap_or(0);
    let action = text(&choice["action"]);
    let pool = match action {
        "mage" => dots("arete"),
        "fallback-dispel" | "fallback-spell" => dots("wits"),
        "sorcerer" | "vampire" | "vampire-untrained" => dots("wits") + dots("occult"),
        // Its pool is halved against some powers, which the tests of `options` cover.
        "vampire-countermagic" => return None,
        _ => dots("pool"),
    };
    let mut flags = format!(
        "--action {action} --pool {pool} --spend {}",
        choice["spend"]
    );
    let mut harder = 0;
    for modifier in list(&choice["setup"]["modifiers"]) {
        match text(&modifier[0]) {
            "harder" => harder = number(&modifier[1])?,
            id => flags += &format!(" --with {id}={}", modifier[1]),
        }
    }
    let budget = dots("mana") + dots("vitae") + dots("quintessence");
    let is_arcane = sheet["splat"] == "Arcane";

    let (line, metric) = match text(&aim["to"]) {
        "free-hold" => ("roll".into(), Metric::AtLeast(1)),
        // These two questions take no budget, so they cannot ask for a spell that is cast short.
        "suppress" | "counter" if is_arcane && budget < 4 => return None,
        "suppress" => ("suppress".into(), Metric::TurnsAtLeast(1)),
        "counter" => (
            counter_line(&game.scene()["pending"], sheet)?,
            Metric::Stopped,
        ),
        _ => {
            let bearer = game.bearer(text(&aim["bearer"]));
            let effect = named(&bearer["effects"], text(&aim["effect"]));
            flags += &format!(" --budget {budget}");
            if choice["unweaves"] == true {
                (unweave_line(effect, sheet), Metric::Success)
            } else {
                let mut attempts = list(&bearer["dispels"]).iter();
                let attempt = attempts.find(|attempt| attempt["who"] == who);
                let has_retries =
                    text(&game.work["workbench"]["files"][0]["text"]).contains("retry");
                if has_retries && let Some(attempt) = attempt {
                    harder += number(&attempt["failed"])?;
                }
                strip_line(bearer, effect, action)
            }
        }
    };
    Some((format!("{line} {flags} --with harder={harder}"), metric))
}

fn counter_line(pending: &Value, sheet: &Value) -> Option<String> {
    let effect = &pending["spell"]["effect"];
    let strength = &pending["strength"];
    let mut line = match (text(&effect["power"]), text(&effect["strength"])) {
        ("", _) => return Some(format!("counter --spell {strength}")),
        ("Celerity 3", _) => format!("counter --against \"Celerity {strength}\""),
        (power, "") => format!("counter --against \"{power}\" --rating {strength}"),
        (power, _) => format!("counter --against \"{power}\" --spell {strength}"),
    };
    if !list(&pending["targets"]).contains(&sheet["name"]) {
        line += " --with for-other";
    }
    if let Some(awareness) = number(&sheet["awareness"]) {
        line += &format!(" --awareness {awareness}");
    }
    Some(line)
}

fn unweave_line(effect: &Value, sheet: &Value) -> String {
    let mut line = format!("unweave --against \"{}\"", text(&effect["power"]));
    let mut unweavings = list(&effect["undoings"]).iter();
    let unweaving = unweavings.find(|unweaving| unweaving["who"] == sheet["name"]);
    let unweaving = unweaving.unwrap_or(&Value::Null);
    for (flag, value) in [
        ("spell", &effect["strength"]),
        ("rating", &effect["rating"]),
        ("imbued", &effect["imbued"]),
        ("willpower", &sheet["willpower"]),
        ("willpower-points", &sheet["willpower points"]),
        ("done", &unweaving["done"]),
        ("rolled", &unweaving["rolled"]),
        ("failed", &unweaving["failed"]),
    ] {
        if let Some(value) = number(value) {
            line += &format!(" --{flag} {value}");
        }
    }
    line
}

fn strip_line(bearer: &Value, aimed_at: &Value, action: &str) -> (String, Metric) {
    let mut line = String::from("strip");
    let mut effects: Vec<&Value> = list(&bearer["effects"]).iter().collect();
    effects.retain(|effect| action != "purge" || *effect == aimed_at);
    for effect in &effects {
        let harmful = if effect["harmful"] == true {
            ":harmful"
        } else {
            ""
        };
        line += &format!(
            " --effect \"{}:{}{harmful}\"",
            text(&effect["name"]),
            text(&effect["strength"])
        );
    }
    let index = effects
        .iter()
        .position(|effect| *effect == aimed_at)
        .unwrap();
    (
        line,
        Metric::Stripped(index, text(&aimed_at["name"]).into()),
    )
}

/// Each house rule is `KEY=VALUE`, with the value as TOML writes it.
fn play_fights(rules: &str, house_rules: &[&str]) {
    let mut compared_chances = 0;
    for seed in 0..3 {
        let settings = Settings::default().engine(Engine::Exact).threads(1);
        let mut fight = RandomFight {
            game: PlayedGame::new(rules, house_rules),
            book: Rulebook::find_built_in(rules)
                .unwrap()
                .set(house_rules)
                .unwrap(),
            runner: Runner::new(settings, Progress::default()).unwrap(),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            compared_chances: 0,
        };
        for bearer in list(&fight.game.scene()["bearers"].clone()) {
            fight.game.correct(
                text(&bearer["name"]),
                json!({ "place": fight.rng.random_range(0..3).to_string() }),
            );
            let subject = json!({ "kind": "item", "bearer": bearer["name"], "name": null });
            fight.game.save(subject, json!({ "name": "Ring" })).unwrap();
        }
        let start = fight.game.table().clone();
        fight.game.undo_steps.clear();

        for _ in 0..STEPS_PER_FIGHT {
            if let Some(step) = fight.choose_step() {
                fight.play_step(step);
            }
        }
        while !fight.game.undo_steps.is_empty() {
            fight.game.undo();
        }
        assert_eq!(*fight.game.table(), start);
        compared_chances += fight.compared_chances;
    }
    assert!(
        compared_chances >= 15,
        "only {compared_chances} chances were compared"
    );
}

#[test]
fn random_fights_of_modern_nights_pay_undo_and_agree_with_the_questions() {
    play_fights("modern-nights", &[]);
}

#[test]
fn random_fights_of_scarterra_pay_undo_and_agree_with_the_questions() {
    play_fights("scarterra", &[]);
}

#[test]
fn random_fights_under_house_rules_pay_undo_and_agree_with_the_questions() {
    let shared = [
        "retry.difficulty-change=1",
        "counter.on-botch=\"strengthen\"",
        "counter.reflect-margin=1",
    ];
    let dispels = [
        "strip.successes=\"weakest-first\"",
        "strip.on-botch=\"strengthen\"",
        "dice.roll-twice=\"best\"",
    ];
    play_fights("scarterra", &[&shared[..], &dispels].concat());
    let late = [
        "spend.when=\"after\"",
        "spend.lowers-by=0",
        "spend.adds-successes=1",
        "unweave.on-botch=\"reset\"",
    ];
    play_fights("modern-nights", &[&shared[..], &late].concat());
}
