//! The figures of one roll, for every pool and every strength that the lookup offers.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use crate::dice::Roll;
use crate::engine::Runner;
use crate::error::Result;
use crate::mechanic::paying::Step;
use crate::mechanic::strip::{Standing, Strip, Target};
use crate::mechanic::{Cost, Mechanic, Metric, Resource, Strength, TurnRate};
use crate::question::Input::{self, CasterPool, Level, Pool, Spell, Willpower};
use crate::question::{Inputs, Kind, With};
use crate::render::number;
use crate::report::exhibit::POOLS;
use crate::rulebook::{Case, Fault, Manner, Rulebook, Terms, Trace, Use};
use crate::stats::Estimate;
use crate::study::{Subject, answer_exactly};
use crate::text::phrase::{dice, successes};

/// A label, the number to ask with, and the figure to read.
type Line = (String, Option<(Input, u16)>, Metric);

pub const SPELLS: RangeInclusive<u16> = 1..=10;
const CASTS: RangeInclusive<u16> = 1..=3;
const CASTERS: [u16; 4] = [3, 5, 7, 9];
const MOST_WILLPOWER: u16 = 10;

/// All that a sheet's figures depend on within one rulebook.
pub type SlateKey =
    (Kind, Vec<Roll>, Option<(bool, bool, Option<TurnRate>)>, Option<(Option<String>, Vec<With>)>);

pub struct Slate<'a> {
    subject: Subject<'a>,
    rule: Option<&'a Use>,
    inputs: Inputs,
    /// One for each pool.
    rolls: Vec<Roll>,
    pub terms: Terms,
    /// Whether Willpower does more than cap the rolls, so that each rating needs its own figure.
    is_bound: bool,
}

/// The distinct numbers of successes that an effect on the stack may need, least first.
pub fn strengths(book: &Rulebook) -> Vec<u16> {
    let named =
        [Strength::Area, Strength::Stored].map(|tier| book.strip.needs(tier, &mut Trace::unkept()));
    SPELLS.chain(named).collect::<BTreeSet<_>>().into_iter().collect()
}

/// A chance in thousandths, with -1 for never and 1001 for always; or an average, as text.
fn coded(estimate: Option<Estimate>) -> Value {
    let estimate = estimate.unwrap_or_default();
    match estimate.value {
        Some(value) if !estimate.is_chance => number::fixed(value, 1).into(),
        Some(value) if estimate.is_certain => if value == 0.0 { -1 } else { 1001 }.into(),
        Some(value) => (number::rounded(1000.0 * value, 0) as u16).into(),
        None => number::IMPOSSIBLE.into(),
    }
}

impl<'a> Slate<'a> {
    pub fn of(subject: Subject<'a>, inputs: Inputs, trace: &mut Trace) -> Result<Slate<'a>, Fault> {
        let (book, ask) = (subject.book, &subject.context.ask);
        let willpower = (ask.kind == Kind::Unweave).then_some(MOST_WILLPOWER);
        let mut case = Case::new(inputs.with(Pool, 1).with(Willpower, willpower), trace);
        let plan = book.plan(ask, &mut case)?;
        let (rule, way) = (
            plan.action.and_then(|(action, _)| book.action(&action.id)?.use_for(ask.kind)),
            plan.price.in_full(),
        );
        let is_capped = plan.action.is_some_and(|(action, _)| action.pool_cap.peek().is_some());
        let is_bound =
            ask.kind == Kind::Unweave && (is_capped || way.cost.points(Resource::Willpower) > 1);
        // With the base difficulty pinned, the level has no more to say about the roll.
        let inputs = case.inputs.with(Level, 1);
        let roll = |pool| {
            let unkept = &mut Trace::unkept();
            book.plan(ask, &mut Case::new(inputs.with(Pool, pool), unkept))
                .map(|plan| plan.roll(&way, unkept).roll)
        };
        let rolls = POOLS.map(roll).collect::<Result<_, _>>()?;
        let first = if ask.kind == Kind::Counter && rule.is_some_and(Use::is_hindrance) {
            CasterPool
        } else {
            Spell
        };
        let terms = subject.pose(inputs.with(first, 1), trace).resolved?.terms;
        Ok(Slate { subject, rule, inputs, rolls, terms, is_bound })
    }

    fn kind(&self) -> Kind {
        self.subject.context.ask.kind
    }

    pub fn key(&self) -> SlateKey {
        let rate = self.rule.and_then(|rule| match &rule.manner {
            Manner::Suppress(suppresses) => Some(suppresses.rate(&mut Trace::unkept())),
            _ => None,
        });
        let manner = self.rule.map(|rule| (rule.is_wearing(), rule.is_hindrance(), rate));
        let bound = self
            .is_bound
            .then(|| self.subject.context.ask.clone())
            .map(|ask| (ask.action, ask.with));
        (self.kind(), self.rolls.clone(), manner, bound)
    }

    /// About how many figures it holds.
    pub fn size(&self) -> usize {
        POOLS.len()
            * match self.kind() {
                Kind::Strip => CASTS.len() * 66,
                Kind::Unweave => self.spells().len() * usize::from(MOST_WILLPOWER),
                _ => 15,
            }
    }

    /// For unweaving: each need that some level and spell come to, as a level 1 spell's successes.
    fn spells(&self) -> RangeInclusive<u16> {
        let rules = &self.subject.book.unweave;
        let [least, most] =
            [1, *Level.range().end()].map(|level| rules.extra_for(level, &mut Trace::unkept()));
        1..=SPELLS.end() + most - least
    }

    /// Each line of the answer: its words, the number that it asks about, and its metric.
    fn lines(&self) -> Vec<Line> {
        use Metric::*;
        let plain = |metric: Metric| (metric.label(), None, metric);
        let casters = |told: fn(String) -> String, metric: Metric| {
            CASTERS.map(|pool| (told(dice(pool)), Some((CasterPool, pool)), metric.clone()))
        };
        match self.kind() {
            Kind::Roll => {
                (1..=5).map(AtLeast).chain([Botch, Mean, MeanOnSuccess]).map(plain).collect()
            }
            Kind::Suppress => (1..=5)
                .map(TurnsAtLeast)
                .chain([Botch, MeanTurns, MeanSeconds])
                .map(plain)
                .collect(),
            Kind::Counter if self.rule.is_some_and(Use::is_hindrance) => {
                let fizzles = casters(|dice| format!("Caster with {dice} fizzles"), Fizzled);
                fizzles
                    .into_iter()
                    .chain([(Botch.label(), Some((CasterPool, CASTERS[0])), Botch)])
                    .collect()
            }
            Kind::Counter => {
                let known = (1..=6).map(|spell| {
                    (format!("Stops {}", successes(spell)), Some((Spell, spell)), Stopped)
                });
                let rolled = casters(
                    |dice| format!("Stops a spell rolled on {dice}, if it doesn't fizzle"),
                    StoppedIfCast,
                );
                known.chain([(Botch.label(), Some((Spell, 1)), Botch)]).chain(rolled).collect()
            }
            Kind::Unweave if self.is_bound => (1..=MOST_WILLPOWER)
                .map(|rating| {
                    (format!("With Willpower {rating}"), Some((Willpower, rating)), Success)
                })
                .collect(),
            Kind::Unweave => (1..=MOST_WILLPOWER).map(SuccessBy).map(plain).collect(),
            Kind::Strip => Vec::new(),
        }
    }

    pub fn figures(&self, exact: &Runner) -> Value {
        let lines = self.lines();
        let rows: Vec<Vec<Vec<Value>>> = POOLS
            .zip(&self.rolls)
            .map(|(pool, &roll)| match self.kind() {
                Kind::Strip => CASTS.map(|casts| self.stack_figures(roll, casts, exact)).collect(),
                Kind::Unweave => self
                    .spells()
                    .map(|spell| {
                        self.read(&lines, self.inputs.with(Pool, pool).with(Spell, spell), exact)
                    })
                    .collect(),
                _ => vec![self.read(&lines, self.inputs.with(Pool, pool), exact)],
            })
            .collect();
        json!({ "lines": lines.iter().map(|(label, ..)| label).collect::<Vec<_>>(), "rows": rows })
    }

    /// The figure of each line. Lines that ask about the same number share a cell.
    fn read(&self, lines: &[Line], inputs: Inputs, exact: &Runner) -> Vec<Value> {
        let numbers: IndexSet<_> = lines.iter().map(|(_, number, _)| *number).collect();
        let pose = |number: &Option<(Input, u16)>| {
            self.subject.pose(
                number.map_or(inputs, |(input, value)| inputs.with(input, value)),
                &mut Trace::unkept(),
            )
        };
        let cells: IndexMap<_, _> =
            numbers.iter().zip(answer_exactly(exact, numbers.iter().map(pose).collect())).collect();
        lines.iter().map(|(_, number, metric)| coded(cells[&number].estimate(metric))).collect()
    }

    /// The chance to strip each strength; that of a backfire, by the weakest effect that the
    /// caster would rather keep and then by each stronger one that they want gone; and a botch.
    fn stack_figures(&self, roll: Roll, casts: u16, exact: &Runner) -> Vec<Value> {
        let strengths = strengths(self.subject.book);
        let strip = |effects: &[(u16, bool)]| Strip {
            steps: vec![Step { roll, cost: Cost::default() }; casts.into()],
            cost: Cost::default(),
            casts,
            wears_down: self.rule.is_some_and(Use::is_wearing),
            fallback: None,
            effects: effects
                .iter()
                .enumerate()
                .map(|(index, &(strength, harmful))| Standing {
                    metric: Metric::Stripped(index, "".into()),
                    strength,
                    harmful,
                    is_open: true,
                })
                .collect(),
            target: Some(Target::Enemy),
        };
        let all: Vec<(u16, bool)> = strengths.iter().map(|&strength| (strength, false)).collect();
        let pairs =
            (0..all.len()).flat_map(|kept| (kept + 1..all.len()).map(move |wanted| (kept, wanted)));
        let pairs = pairs.map(|(kept, wanted)| strip(&[(strengths[kept], true), all[wanted]]));
        let strips: Vec<Strip> = [strip(&all)].into_iter().chain(pairs).collect();
        let odds = exact
            .exact_odds(&strips.iter().map(|strip| strip as &dyn Mechanic).collect::<Vec<_>>());

        let stripped =
            odds[0].figures[..all.len()].iter().map(|figure| coded(Some(figure.estimate)));
        let mut backfires = odds[1..]
            .iter()
            .map(|odds| coded(odds.figure(&Metric::Backfire).map(|figure| figure.estimate)));
        let backfires = (1..=all.len())
            .map(|kept| backfires.by_ref().take(all.len() - kept).collect::<Value>());
        let botch = coded(odds[0].figure(&Metric::Botch).map(|figure| figure.estimate));
        vec![stripped.collect(), backfires.collect(), botch]
    }
}
