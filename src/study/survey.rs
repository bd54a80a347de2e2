//! Comparing two rulebooks with no question given: trying every action, and keeping what changed.

use indexmap::IndexSet;

use super::cell::{Cell, Posed, Subject, answer_exactly, headline};
use super::compare::{Pair, answer_pairs};
use crate::engine::Runner;
use crate::error::Result;
use crate::mechanic::Metric;
use crate::question::{Ask, Input, Inputs, Item, Kind};
use crate::rulebook::{Basis, Change, Rulebook, Trace, Use};
use crate::text::phrase::{counted, list};
use crate::text::words::Word;

/// A novice, a professional and a veteran.
const POOLS: [u16; 3] = [3, 6, 10];
/// Differences below this are rounding.
const SAME: f64 = 1e-10;

/// How one action fares, in one situation, under both rulebooks.
pub struct Finding {
    pub title: String,
    pub metric: Metric,
    pub pairs: Vec<Pair>,
}

pub struct Survey {
    pub names: [String; 2],
    pub changes: Vec<Change>,
    pub findings: Vec<Finding>,
    pub now_possible: Vec<String>,
    pub now_impossible: Vec<String>,
    pub basis: Basis,
}

/// A typical use of an action, or a variation on it.
#[derive(Clone)]
struct Probe {
    ask: Ask,
    inputs: Inputs,
    situation: String,
}

impl Probe {
    fn typical(ask: Ask, rules: &[&Use]) -> Probe {
        use Input::*;
        let (inputs, situation): (&[(Input, u16)], &str) = match ask.kind {
            Kind::Roll => (&[], "rolled"),
            Kind::Strip if rules.iter().any(|rule| rule.wears_down) => {
                (&[(Casts, 2)], "stripping, in 2 casts")
            }
            Kind::Strip => (&[], "stripping"),
            Kind::Counter if rules.iter().any(|rule| rule.raises_difficulty) => {
                (&[(CasterPool, 5), (Level, 3)], "against a 5-dice caster")
            }
            Kind::Counter => {
                (&[(Spell, 3), (Level, 3)], "countering a level 3 spell of 3 successes")
            }
            Kind::Suppress => (&[], "suppressing an item"),
            Kind::Unweave => (
                &[(Spell, 4), (Level, 3), (Willpower, 6)],
                "unweaving a level 3 spell of 4 successes, at Willpower 6",
            ),
        };
        Probe { ask, inputs: Inputs::of(inputs), situation: situation.into() }
    }

    /// Situations that bring in rules which the typical one leaves out.
    fn variations(&self, modifiers: IndexSet<&str>) -> Vec<Probe> {
        use Input::*;
        let numbers: &[(Input, u16)] = match self.ask.kind {
            Kind::Roll => &[(Difficulty, 3), (Difficulty, 12)],
            Kind::Strip => &[(HeldWits, 3)],
            Kind::Counter => &[(Awareness, 5), (Willpower, 5), (Rating, 5), (CasterPool, 5)],
            Kind::Suppress => &[],
            Kind::Unweave => &[(Imbued, 2), (Spell, 7), (Spell, 12)],
        };
        let generations = (4..=10).map(|generation| (Generation, generation));
        let numbered = numbers.iter().copied().chain(generations).map(|(input, value)| {
            let spell = self.inputs[Spell].filter(|_| !matches!(input, Rating | CasterPool));
            let inputs = self.inputs.with(Spell, spell).with(input, value);
            let start = if spell == self.inputs[Spell] {
                &self.situation
            } else {
                "countering a level 3 power"
            };
            let situation = format!("{start}, with {} {value}", input.label().to_lowercase());
            Probe { inputs, situation, ..self.clone() }
        });
        let modified = modifiers.into_iter().map(|id| Probe {
            ask: Ask { with: vec![id.into()], ..self.ask.clone() },
            situation: format!("{}, with {id}", self.situation),
            ..self.clone()
        });
        let items = Item::ALL
            .iter()
            .filter(|&&item| self.ask.kind == Kind::Suppress && item != self.ask.item);
        let items = items.map(|&item| Probe {
            ask: Ask { item, ..self.ask.clone() },
            situation: format!("suppressing a {item} item"),
            ..self.clone()
        });
        numbered.chain(modified).chain(items).collect()
    }

    /// Each pool at no spend, and at the most that each side allows.
    fn pose(&self, books: [&Rulebook; 2], traces: &mut [Trace; 2]) -> Vec<[Posed; 2]> {
        let subjects = books.map(|book| Subject::spelt(book, self.ask.clone()));
        let most = books.map(|book| {
            let mut inputs = self.inputs.with(Input::Pool, 1);
            let most = book
                .plan(&self.ask, &mut inputs, &mut Trace::default())
                .map_or(0, |plan| plan.most_spend());
            let allows = |&spend: &u16| {
                book.resolve(
                    &self.ask,
                    &mut inputs.with(Input::Spend, spend),
                    &mut Trace::default(),
                )
                .is_ok()
            };
            (0..=most).rfind(allows).unwrap_or(0)
        });
        let spends: IndexSet<[u16; 2]> = [[0, 0], most].into();
        let cells = spends.into_iter().flat_map(|spends| POOLS.map(|pool| (spends, pool)));
        cells
            .map(|(spends, pool)| {
                let inputs = |side: usize| {
                    self.inputs.with(Input::Pool, pool).with(Input::Spend, spends[side])
                };
                [0, 1].map(|side| subjects[side].pose(inputs(side), &mut traces[side]))
            })
            .collect()
    }
}

/// The metric that best shows how the sides differ, if they do.
fn telling_metric(cells: &[Cell]) -> Option<Metric> {
    let differs = |metric: &Metric| {
        cells.chunks(2).filter(|pair| pair.iter().all(|side| side.odds.is_ok())).any(|pair| match (
            pair[0].number(metric),
            pair[1].number(metric),
        ) {
            (Some(old), Some(new)) => (old - new).abs() > SAME,
            (old, new) => old.is_some() != new.is_some(),
        })
    };
    let all = cells.iter().flat_map(Cell::figures).map(|figure| figure.metric.clone());
    cells.iter().find_map(headline).into_iter().chain(all.collect::<IndexSet<_>>()).find(differs)
}

/// What `rule` can do that `other` cannot, where no typical roll would show it.
fn beyond(rule: &Use, other: &Use) -> impl Iterator<Item = String> {
    let strip = |harmful: bool, sort: &str| {
        let is_beyond =
            |mental| rule.removes.covers(harmful, mental) && !other.removes.covers(harmful, mental);
        match [false, true].map(is_beyond) {
            [true, false] => (true, format!("strip {sort} effects that aren't mental")),
            [false, true] => (true, format!("strip {sort} mental effects")),
            [both, _] => (both, format!("strip {sort} effects")),
        }
    };
    let points = counted(rule.max_spend, "point", "points");
    let deeds = [
        (rule.max_spend > other.max_spend, format!("spend {points} to {}", rule.kind)),
        strip(false, "helpful"),
        strip(true, "harmful"),
        (rule.reactive && !other.reactive, "counter unannounced".into()),
    ];
    deeds.into_iter().filter_map(|(is_beyond, deed)| is_beyond.then_some(deed))
}

impl Survey {
    pub fn run(books: [&Rulebook; 2], runner: &Runner) -> Result<Survey> {
        let mut survey = Survey {
            names: books.map(Rulebook::caption),
            changes: books[0].changes_to(books[1]),
            findings: Vec::new(),
            now_possible: Vec::new(),
            now_impossible: Vec::new(),
            basis: Basis::new(&runner.settings),
        };
        survey.basis.rules.extend(survey.names.clone());
        survey.examine(
            books,
            Probe::typical(Ask::new(Kind::Roll, None), &[]),
            "Plain dice",
            runner,
        )?;
        let mut seen = IndexSet::new();
        for action in books.iter().rev().flat_map(|book| &book.actions) {
            if !seen.insert(crate::text::names::fold(&action.id)) {
                continue;
            }
            let (mut gained, mut lost) = (Vec::new(), Vec::new());
            for &kind in Kind::ALL {
                let rules = books.map(|book| {
                    book.action(&action.id)?.uses.iter().find(|rule| rule.kind == kind)
                });
                match rules {
                    [Some(old), Some(new)] => {
                        gained.extend(beyond(new, old));
                        lost.extend(beyond(old, new));
                        let probe = Probe::typical(Ask::new(kind, Some(&action.id)), &[old, new]);
                        survey.examine(books, probe, &action.label, runner)?;
                    }
                    [None, Some(_)] => gained.push(kind.entry().deed.into()),
                    [Some(_), None] => lost.push(kind.entry().deed.into()),
                    [None, None] => {}
                }
            }
            let sentence = |can: &str, deeds: Vec<String>| {
                (!deeds.is_empty())
                    .then(|| format!("{} {can} {}", action.label, list(deeds, "and")))
            };
            survey.now_possible.extend(sentence("can now", gained));
            survey.now_impossible.extend(sentence("can no longer", lost));
        }
        survey.basis.notes.clear();
        Ok(survey)
    }

    /// Keeps the typical probe if it changed, and each variation that shows something more.
    fn examine(
        &mut self,
        books: [&Rulebook; 2],
        typical: Probe,
        label: &str,
        runner: &Runner,
    ) -> Result<()> {
        let Ask { kind, action, .. } = &typical.ask;
        let modifiers = books.iter().flat_map(|book| {
            book.modifiers_for(action.as_ref().and_then(|id| book.action(id)), *kind)
        });
        let variations = typical.variations(modifiers.collect());
        let mut shown: IndexSet<usize> = IndexSet::new();
        let mut any_shown = false;
        for probe in [typical].into_iter().chain(variations) {
            let mut traces = [Trace::default(), Trace::default()];
            let posed = probe.pose(books, &mut traces);
            let touched = |change: &Change| traces.iter().any(|trace| trace.touches(&change.key));
            let touched: Vec<usize> =
                (0..self.changes.len()).filter(|&index| touched(&self.changes[index])).collect();
            if any_shown && touched.iter().all(|index| shown.contains(index)) {
                continue;
            }
            let cells = answer_exactly(runner, posed.into_iter().flatten().collect());
            let title = format!("{label}, {}", probe.situation);
            match (cells[0].refusal(), cells[1].refusal()) {
                (Some(_), None) => self.now_possible.push(title),
                (None, Some(rule)) => self.now_impossible.push(format!("{title}: {rule}")),
                _ => {
                    let Some(metric) = telling_metric(&cells) else { continue };
                    let pairs = answer_pairs(runner, probe.pose(books, &mut traces))?;
                    self.basis.count_cells(pairs.iter().flat_map(|pair| &pair.sides));
                    self.basis.rests_on(books[1], &traces[1]);
                    self.findings.push(Finding { title, metric, pairs });
                    any_shown = true;
                }
            }
            shown.extend(touched);
        }
        Ok(())
    }
}
