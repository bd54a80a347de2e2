//! The figures of one roll, for every pool and every strength that the lookup offers.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde_json::{Value, json};

use crate::dice::Roll;
use crate::engine::Runner;
use crate::error::Result;
use crate::mechanic::strip::{Standing, Strip, Target};
use crate::mechanic::{Cost, Mechanic, Metric, Strength};
use crate::question::Input::{self, CasterPool, Level, Pool, Spell, Willpower};
use crate::question::{Inputs, Kind};
use crate::render::number;
use crate::report::exhibit::POOLS;
use crate::rulebook::{Rulebook, Trace, Use};
use crate::stats::Estimate;
use crate::study::{Subject, answer_exactly};
use crate::text::phrase::{dice, successes};

/// A label, the number to ask with, and the figure to read.
type Line = (String, Option<(Input, u16)>, Metric);

pub const SPELLS: RangeInclusive<u16> = 1..=10;
const CASTS: RangeInclusive<u8> = 1..=3;
const CASTERS: [u16; 4] = [3, 5, 7, 9];
const MOST_WILLPOWER: u16 = 10;

/// All that a sheet's figures depend on within one rulebook.
pub type SlateKey = (Kind, Vec<Roll>, Option<(bool, bool, u16, u16)>);

pub struct Slate<'a> {
    subject: Subject<'a>,
    rule: Option<&'a Use>,
    inputs: Inputs,
    /// One for each pool.
    rolls: Vec<Roll>,
    pub cost: Cost,
}

/// The distinct numbers of successes that an effect on the stack may need, least first.
pub fn strengths(book: &Rulebook) -> Vec<u16> {
    let named = [Strength::Area, Strength::Stored].map(|tier| book.strip.needs(tier));
    SPELLS.chain(named).collect::<BTreeSet<_>>().into_iter().collect()
}

/// A chance in thousandths, with -1 for never and 1001 for always; or an average, as text.
fn coded(estimate: Option<Estimate>) -> Value {
    let estimate = estimate.unwrap_or_default();
    match estimate.value {
        Some(value) if !estimate.is_chance => format!("{value:.1}").into(),
        Some(value) if estimate.is_certain => if value == 0.0 { -1 } else { 1001 }.into(),
        Some(value) => ((1000.0 * value).round() as u16).into(),
        None => number::IMPOSSIBLE.into(),
    }
}

impl<'a> Slate<'a> {
    pub fn of(subject: Subject<'a>, inputs: Inputs, trace: &mut Trace) -> Result<Slate<'a>> {
        let (book, ask) = (subject.book, &subject.context.ask);
        let mut filled = inputs.with(Pool, 1);
        let plan = book.plan(ask, &mut filled, trace)?;
        let (rule, cost) = (plan.rule, plan.cost(plan.spend));
        // With the base difficulty pinned, the level has no more to say about the roll.
        let inputs = filled
            .with(Level, 1)
            .with(Willpower, (ask.kind == Kind::Unweave).then_some(MOST_WILLPOWER));
        let roll = |pool| {
            book.plan(ask, &mut inputs.with(Pool, pool), &mut Trace::default())
                .map(|plan| plan.roll(plan.spend))
        };
        let rolls = POOLS.map(roll).collect::<Result<_>>()?;
        let sheet = Slate { subject, rule, inputs, rolls, cost };
        let first = sheet.lines().first().and_then(|(_, input, _)| *input).unwrap_or((Spell, 1));
        sheet.subject.pose(inputs.with(first.0, first.1), trace).resolved?;
        Ok(sheet)
    }

    fn kind(&self) -> Kind {
        self.subject.context.ask.kind
    }

    pub fn difficulty(&self) -> u8 {
        self.rolls[0].difficulty()
    }

    pub fn key(&self) -> SlateKey {
        let manner = self.rule.map(|rule| {
            (rule.wears_down, rule.raises_difficulty, rule.rate.turns, rule.rate.per_successes)
        });
        (self.kind(), self.rolls.clone(), manner)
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
        1..=SPELLS.end() + rules.extra_for(*Level.range().end()) - rules.extra_for(1)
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
            Kind::Counter if self.rule.is_some_and(|rule| rule.raises_difficulty) => {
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
                let rolled =
                    casters(|dice| format!("Stops a spell rolled on {dice}"), StoppedIfCast);
                known.chain([(Botch.label(), Some((Spell, 1)), Botch)]).chain(rolled).collect()
            }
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
                Kind::Unweave => {
                    let posed = self.spells().map(|spell| {
                        self.subject.pose(
                            self.inputs.with(Pool, pool).with(Spell, spell),
                            &mut Trace::default(),
                        )
                    });
                    let cells = answer_exactly(exact, posed.collect());
                    cells
                        .iter()
                        .map(|cell| {
                            lines.iter().map(|(.., metric)| coded(cell.estimate(metric))).collect()
                        })
                        .collect()
                }
                _ => {
                    let posed = lines.iter().map(|(_, number, _)| {
                        let inputs = number
                            .iter()
                            .fold(self.inputs, |inputs, &(input, value)| inputs.with(input, value));
                        self.subject.pose(inputs.with(Pool, pool), &mut Trace::default())
                    });
                    let cells = answer_exactly(exact, posed.collect());
                    vec![
                        cells
                            .iter()
                            .zip(&lines)
                            .map(|(cell, (.., metric))| coded(cell.estimate(metric)))
                            .collect(),
                    ]
                }
            })
            .collect();
        json!({ "lines": lines.iter().map(|(label, ..)| label).collect::<Vec<_>>(), "rows": rows })
    }

    /// The chance to strip each strength; that of a backfire, by the weakest effect that the
    /// caster would rather keep and then by each stronger one that they want gone; and a botch.
    fn stack_figures(&self, roll: Roll, casts: u8, exact: &Runner) -> Vec<Value> {
        let strengths = strengths(self.subject.book);
        let strip = |effects: &[(u16, bool)]| Strip {
            roll,
            cost: Cost::default(),
            casts,
            wears_down: self.rule.is_some_and(|rule| rule.wears_down),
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
