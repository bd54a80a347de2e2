//! Each choice of game, question, action, modifiers and spend that the lookup offers.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::sheet::{self, Slate, SlateKey};
use crate::engine::Runner;
use crate::error::Result;
use crate::mechanic::Strength;
use crate::question::{Ask, Input, Inputs, Kind, Question, With};
use crate::report::exhibit::{POOLS, slug};
use crate::rulebook::{Action, Basis, Note, Rulebook, Trace, Use};
use crate::study::Subject;
use crate::text::phrase::{capitalised, list, successes};
use crate::text::words::Word;
use crate::view::actions::pool_in_words;
use crate::view::fault::fault_in_words;
use crate::view::footer::{notes, rulings};
use crate::view::verdict::{sentences, timing};
use crate::view::words::{difficulty_in_words, price_of_each};

/// Each modifier doubles the setups, so rulebooks with many are offered fewer, to stay near 2 MB.
const MOST_MODIFIERS: usize = 6;
const MOST_SETUPS: usize = 20_000;
const MOST_FIGURES: usize = 300_000;
const MOST_SPEND: u16 = 10;

struct Offer<'a> {
    runner: &'a Runner,
    modifiers: usize,
    setups: usize,
    words: IndexSet<String>,
    sheets: IndexMap<(usize, SlateKey), Slate<'a>>,
}

pub fn data(books: &[Rulebook], exact: &Runner) -> Result<Value> {
    let mut modifiers = MOST_MODIFIERS;
    loop {
        let (words, sheets) = Default::default();
        let mut offer = Offer { runner: exact, modifiers, setups: 0, words, sheets };
        let games: Vec<Value> =
            books.iter().enumerate().map(|(game, book)| offer.game(game, book)).collect();
        if modifiers == 0 || !offer.is_too_large() {
            let sheets: Vec<Value> =
                offer.sheets.values().map(|sheet| sheet.figures(exact)).collect();
            let (pools, words) = (Vec::from_iter(POOLS), Vec::from_iter(offer.words));
            return Ok(json!({ "pools": pools, "games": games, "sheets": sheets, "words": words }));
        }
        modifiers -= 1;
    }
}

impl<'a> Offer<'a> {
    fn is_too_large(&self) -> bool {
        self.setups > MOST_SETUPS
            || self.sheets.values().map(Slate::size).sum::<usize>() > MOST_FIGURES
    }

    fn word(&mut self, text: String) -> usize {
        self.words.insert_full(text).0
    }

    fn game(&mut self, game: usize, book: &'a Rulebook) -> Value {
        let mut questions = Vec::new();
        for kind in [Kind::Strip, Kind::Counter, Kind::Suppress, Kind::Unweave, Kind::Roll] {
            let plain = (kind == Kind::Roll).then_some(None);
            let actions: Vec<Option<&Action>> =
                plain.into_iter().chain(book.actions_for(kind).map(Some)).collect();
            let actions: Vec<Value> =
                actions.into_iter().map(|action| self.action(game, book, action, kind)).collect();
            let usual = book.usual_action(kind).map(|action| &action.id);
            let label = kind.entry().menu;
            questions.extend((!actions.is_empty()).then(
                || json!({ "id": kind.word(), "label": label, "usual": usual, "actions": actions }),
            ));
        }
        let needs = sheet::strengths(book);
        let tiers = [Strength::Area, Strength::Stored].into_iter().chain((1..=10).map(Strength::Cast)).map(|tier| {
            let label = match tier {
                Strength::Cast(count) => successes(count),
                Strength::Stored => "Stored (wand, scroll)".into(),
                Strength::Area => "Area or multi-target".into(),
            };
            json!({ "id": tier.to_string(), "label": label, "line": needs.binary_search(&book.strip.needs(tier, &mut Trace::unkept())).ok() })
        });
        let example: Vec<String> = book.showcase.effects.iter().map(ToString::to_string).collect();
        json!({
            "id": slug(book),
            "label": book.title,
            "questions": questions,
            "tiers": tiers.collect::<Vec<_>>(),
            "example": example,
            "weaves": self.weaves(book),
        })
    }

    /// For each level and each spell's successes: which variant of a sheet, and the need in words.
    fn weaves(&mut self, book: &Rulebook) -> Vec<Vec<(u16, usize)>> {
        let (rules, unkept) = (&book.unweave, &mut Trace::unkept());
        let mut weave = |level: u16, spell: u16| {
            let needed = spell + rules.extra_for(level, unkept);
            let (count, unit) = rules.time_per_roll(needed, unkept);
            let told =
                format!("Needs {}. Each roll takes {}.", successes(needed), unit.span(count));
            (needed - rules.extra_for(1, unkept) - 1, self.word(told))
        };
        Input::Level
            .range()
            .map(|level| sheet::SPELLS.map(|spell| weave(level, spell)).collect())
            .collect()
    }

    fn action(
        &mut self,
        game: usize,
        book: &'a Rulebook,
        action: Option<&Action>,
        kind: Kind,
    ) -> Value {
        let rule = action.and_then(|action| action.use_for(kind));
        let mut modifiers = book.own_modifiers_for(action, kind);
        // The dice's own two come last, and are the last to be left out.
        let left_out: Vec<&str> =
            modifiers.drain(..modifiers.len().saturating_sub(self.modifiers)).collect();
        let most_spend = book.most_spend(action, kind, 0, &mut Trace::unkept()).min(MOST_SPEND);
        let base = (*book.dice.difficulty.peek()).max(10);
        let mut question = Question::new(kind).input(Input::Spend, 0..=most_spend);
        if rule.is_some_and(|rule| *rule.add_level.peek()) {
            question = question.input(Input::Level, Input::Level.range());
        } else if rule.is_none() {
            question = question.input(Input::Difficulty, 2..=base);
        }

        let mut setups = Vec::new();
        self.setups += question.count() << modifiers.len();
        for chosen in (0..1 << modifiers.len())
            .take_while(|_| self.modifiers == 0 || self.setups <= MOST_SETUPS)
            .collect::<Vec<usize>>()
        {
            let with = modifiers.iter().enumerate().filter(|(bit, _)| chosen >> bit & 1 == 1);
            let ask = Ask {
                with: with.map(|(_, &id)| With::once(id)).collect(),
                ..Ask::new(kind, action.map(|action| &*action.id))
            };
            setups.extend(question.cells().map(|inputs| self.setup(game, book, &ask, inputs)));
        }

        let mut remarks = Vec::new();
        if let Some((action, rule)) = action.zip(rule) {
            let unkept = &mut Trace::unkept();
            remarks.extend(pool_in_words(action, unkept).map(|pool| format!("dice: {pool}")));
            remarks.extend(
                rule.strips().map(|strips| format!("removes {}", strips.removes.peek().phrase())),
            );
            let meets_powers = !book.powers.is_empty()
                && !rule.is_hindrance()
                && matches!(kind, Kind::Counter | Kind::Unweave);
            remarks.extend(meets_powers.then(|| {
                "an unrolled power counts as its user's rating - its level + 1 successes".into()
            }));
            remarks.extend(
                rule.counters()
                    .and_then(|rule| rule.watches(unkept))
                    .map(|when| format!("needs Awareness {when}")),
            );
        }
        remarks.extend(
            (!left_out.is_empty())
                .then(|| format!("use the command line for {}", list(left_out, "and"))),
        );
        let removes = [false, true].map(|harmful| {
            [false, true].map(|mental| {
                rule.and_then(Use::strips)
                    .is_some_and(|rule| rule.removes.peek().covers(harmful, mental))
            })
        });
        let axes = question
            .axes
            .iter()
            .map(|(input, values)| json!({ "id": input.word(), "values": values, "usual": if *input == Input::Difficulty { *book.dice.difficulty.peek() } else { values[0] } }));
        let modifiers = modifiers
            .iter()
            .map(|id| json!({ "id": id, "label": capitalised(&id.replace('-', " ")) }));
        json!({
            "id": action.map_or("", |action| &action.id),
            "label": action.map_or("Plain dice", |action| &action.label),
            "remarks": remarks.iter().map(|remark| capitalised(remark) + ".").collect::<Vec<_>>().join(" "),
            "modifiers": modifiers.collect::<Vec<_>>(),
            "axes": axes.collect::<Vec<_>>(),
            "removes": removes,
            "setups": setups,
        })
    }

    fn setup(&mut self, game: usize, book: &'a Rulebook, ask: &Ask, inputs: Inputs) -> Value {
        let mut trace = Trace::new(false);
        let sheet = match Slate::of(Subject::spelt(book, ask.clone()), inputs, &mut trace) {
            Ok(sheet) => sheet,
            Err(rule) => {
                return json!([
                    self.word(format!("Not allowed: {}.", fault_in_words(&rule))),
                    self.word(String::new()),
                    null
                ]);
            }
        };
        let paid =
            price_of_each(&sheet.terms, if ask.kind == Kind::Unweave { " a roll" } else { "" });
        let action = ask
            .action
            .as_deref()
            .and_then(|id| book.action(id))
            .filter(|_| ask.kind == Kind::Counter);
        let summary = sentences([
            Some(format!("difficulty {}", difficulty_in_words(sheet.terms.rolled))),
            (!paid.is_empty()).then(|| format!("costs {paid}")),
            action
                .and_then(|action| action.timing(&ask.modifiers(), &mut trace))
                .map(|when| timing(when).into()),
        ]);
        let mut basis = Basis::new(&self.runner.settings);
        basis.rests_on(book, &trace);
        basis.notes.shift_remove(&Note::WillpowerRunsOut);
        let small_print = [vec!["Exact odds.".into()], notes(&basis), rulings(&basis)].concat();
        let entry = self.sheets.entry((game, sheet.key()));
        let index = entry.index();
        entry.or_insert(sheet);
        json!([self.word(summary), self.word(small_print.join(" ")), index])
    }
}
