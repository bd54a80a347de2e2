//! A throw: one cell of a question, played once with real dice.

#[cfg(test)]
mod tests;

use super::cell::{Cell, CellBuilder};
use super::sweep::Sweep;
use crate::engine::{Odds, PlayedAttempt, Runner};
use crate::error::{Diagnostic, Result};
use crate::mechanic::{Cost, Mechanic, Metric, PackedState};
use crate::question::{Axis, Flag, Input, Question, Situation};
use crate::rulebook::{AnswerBasis, AttemptTerms, Rulebook, Trace};

pub struct Throw {
    /// What was asked. It has no figures.
    pub cell: Cell,
    pub terms: AttemptTerms,
    pub mechanic: Box<dyn Mechanic>,
    pub attempt: PlayedAttempt,
    pub seed: u64,
    pub basis: AnswerBasis,
}

impl Throw {
    /// Plays a question of one cell. If `explains` is set, the basis keeps the working.
    pub fn play(
        rulebook: &Rulebook,
        question: &Question,
        runner: &Runner,
        seed: u64,
        explains: bool,
    ) -> Result<Throw> {
        let sweep = Sweep::plan(rulebook, question, runner, explains)?;
        if let Some(axis) = sweep.swept.first() {
            return Err(sweep_error(axis, question));
        }
        let variant = sweep.variants.iter().next();
        let variant = variant.expect("a rulebook has a variant")?;
        let mut no_trace = Trace::disabled();
        let expanded = variant.expand(question, &[], &mut no_trace)?;
        let builder = CellBuilder::from_canonical(&variant, expanded.situations[0].clone());
        let inputs = expanded.question.cell(0);

        let resolved = builder.prepare(inputs, &mut no_trace).resolved?;
        let no_figures = &mut std::iter::once(Odds::default());
        let cell = builder.prepare(inputs, &mut no_trace).into_cell(no_figures);
        let mut basis = sweep.basis.clone();
        basis.settings.seed = seed;
        basis.settings.is_throw = true;
        Ok(Throw {
            cell,
            terms: resolved.terms,
            attempt: PlayedAttempt::with_seed(resolved.mechanic.as_ref(), seed),
            mechanic: resolved.mechanic,
            seed,
            basis,
        })
    }

    pub fn situation(&self) -> &Situation {
        &self.cell.context.situation
    }

    /// Gives a metric's value in a state of the attempt, which is 0 if it has none there.
    pub fn value_in(&self, state: PackedState, metric: &Metric) -> i64 {
        self.mechanic.measure(metric, state).unwrap_or(0)
    }

    /// Gives the value of a metric that counts something, such as the rolls made, at the ending.
    pub fn count(&self, metric: &Metric) -> u64 {
        self.value_in(self.attempt.ending, metric).unsigned_abs()
    }

    /// Tells whether the attempt ended in the way whose chance a metric gives.
    pub fn ended_in(&self, metric: &Metric) -> bool {
        self.count(metric) == 1
    }

    /// Gives the points that were spent once the last roll had been seen.
    pub fn late_points(&self) -> u16 {
        self.count(&Metric::MeanLatePoints) as u16
    }

    /// Gives all that the lead paid.
    pub fn paid(&self) -> Cost {
        let mut paid = None;
        for metric in self.mechanic.metrics() {
            if let Metric::MeanCost(resource) = metric {
                let cost = Cost::of(resource, self.count(&metric) as u32);
                paid = Some(paid.unwrap_or_default() + cost);
            }
        }
        // A plain roll always costs the same, and so has no metric for it.
        paid.unwrap_or(self.terms.cost)
    }
}

fn sweep_error(axis: &Axis, question: &Question) -> Diagnostic {
    let flag = axis.flag();
    let is_default_sweep = flag == Flag::Number(Input::Spell) && !question.has(Input::Spell);
    Diagnostic::input_for(|audience| {
        let name = audience.name(flag);
        if is_default_sweep {
            let caster = audience.name(Input::CasterPool);
            format!(
                "the dice need one spell to be thrown against. Give its successes with {name}, or its caster's dice with {caster}"
            )
        } else {
            format!("the dice are thrown for one case, and {name} has several values. Give it one")
        }
    })
}
