//! Finding what would change the figure that an answer leads with: Willpower, or another ruling.
//!
//! Each trial is one cell worked out exactly, so this adds little to an answer.

use crate::engine::Runner;
use crate::mechanic::{Metric, PointBudget};
use crate::question::{Input, Inputs, Kind, ModifierUse, Question, Situation};
use crate::rulebook::{AnswerBasis, Assumption, CellContext, Rulebook, Trace, WILLPOWER_POINT};
use crate::stats::Estimate;
use crate::study::batches::answer_exactly;
use crate::study::cell::{CellBuilder, PreparedCell};
use crate::study::recommendation::{leading_metric, to_billionths};
use crate::study::sweep::Answer;

/// A cell with more moves than this would take too long to work out again for each trial.
const MAX_MOVES: usize = 300_000;

/// Any pool that no rule treats specially will show which rules an ordinary roll reads.
const ORDINARY_POOL: u16 = 5;

/// All that it takes to work out again the figure that an answer leads with.
pub struct FigureToWeigh<'a> {
    pub metric: Metric,
    pub situation: &'a Situation,
    /// The numbers as they were asked. Those that the rules supply are left for them to supply.
    pub inputs: Inputs,
    pub points: PointBudget,
    /// It is false for a character whose sheet shows no Willpower in hand.
    pub may_spend_willpower: bool,
    /// The dice for noticing the spell, if the figure counts that chance in.
    pub awareness_pool: Option<u16>,
}

impl FigureToWeigh<'_> {
    /// Puts in the basis the chance with Willpower, and leaves for the explanation each ruling
    /// whose other readings give the same figure.
    pub fn weigh(&self, rulebook: &Rulebook, runner: &Runner, basis: &mut AnswerBasis) {
        demote_ordinary_dice(rulebook, basis);
        let Some(as_asked) = self.work_out(rulebook, self.situation, runner, MAX_MOVES) else {
            return;
        };
        basis.chance_with_willpower = self.with_willpower(rulebook, runner, MAX_MOVES);
        if basis.chance_with_willpower.is_some() {
            basis.withdraw_unused_overrides(&self.trace_with_willpower(rulebook));
        }
        basis.demote_assumptions(rulebook, |assumption| {
            !self.is_moved_by(assumption, as_asked, rulebook, runner)
        });
        basis.are_rulings_weighed = true;
    }

    /// Works out the figure with a point of Willpower on each roll. It gives `None` if that is
    /// already spent, if there is none to spend, or if the attempt has more than `max_moves`.
    pub fn with_willpower(
        &self,
        rulebook: &Rulebook,
        runner: &Runner,
        max_moves: usize,
    ) -> Option<Estimate> {
        let is_spent = self
            .situation
            .modifiers
            .iter()
            .any(|used| used.id == WILLPOWER_POINT);
        if !self.may_spend_willpower || is_spent {
            return None;
        }
        self.work_out(
            rulebook,
            &self.situation_with_willpower(),
            runner,
            max_moves,
        )
    }

    fn situation_with_willpower(&self) -> Situation {
        let mut situation = self.situation.clone();
        situation.modifiers.push(ModifierUse::once(WILLPOWER_POINT));
        situation
    }

    /// Finds the keys that the chance with Willpower rests on.
    fn trace_with_willpower(&self, rulebook: &Rulebook) -> Trace {
        let mut trace = Trace::keys_only();
        self.prepare(rulebook, &self.situation_with_willpower(), &mut trace);
        trace
    }

    fn prepare(
        &self,
        rulebook: &Rulebook,
        situation: &Situation,
        trace: &mut Trace,
    ) -> PreparedCell {
        let builder = CellBuilder::from_canonical(rulebook, situation.clone());
        builder.prepare_in_context(CellContext {
            points: self.points,
            ..CellContext::new(self.inputs, trace)
        })
    }

    fn is_moved_by(
        &self,
        assumption: &Assumption,
        as_asked: Estimate,
        rulebook: &Rulebook,
        runner: &Runner,
    ) -> bool {
        let key = assumption.keys[0].join(".");
        assumption.alternatives.iter().any(|value| {
            let Ok(changed) = rulebook.with_overrides(&[format!("{key}={value}")]) else {
                return false;
            };
            let figure = self.work_out(&changed, self.situation, runner, MAX_MOVES);
            let chance = figure.and_then(|estimate| estimate.value);
            chance.map(to_billionths) != as_asked.value.map(to_billionths)
        })
    }

    /// Gives `None` if the rules forbid the attempt, or it is too large.
    fn work_out(
        &self,
        rulebook: &Rulebook,
        situation: &Situation,
        runner: &Runner,
        max_moves: usize,
    ) -> Option<Estimate> {
        let mut trace = Trace::disabled();
        let prepared = self.prepare(rulebook, situation, &mut trace);
        if prepared.size() > max_moves {
            return None;
        }
        let mut cell = answer_exactly(&runner.without_progress(), vec![prepared]).pop()?;
        if let Some(pool) = self.awareness_pool {
            cell = cell.after_noticing(rulebook.awareness_check(pool, &mut trace).chance());
        }
        cell.estimate(&self.metric)
    }
}

/// Leaves for the explanation the rulings that every plain roll rests on.
pub fn demote_ordinary_dice(rulebook: &Rulebook, basis: &mut AnswerBasis) {
    let mut trace = Trace::keys_only();
    let builder = CellBuilder::from_canonical(rulebook, Situation::new(Kind::Roll, None));
    builder.prepare(
        Inputs::from_pairs(&[(Input::Pool, ORDINARY_POOL)]),
        &mut trace,
    );
    basis.demote_assumptions(rulebook, |assumption| {
        trace.deciding_keys().any(|key| assumption.is_about(key))
    });
}

impl Answer {
    /// Weighs the figure that the answer of one cell leads with. In a sweep a ruling may move any
    /// cell, so only the ordinary rules of the dice are left for the explanation.
    pub(crate) fn weigh(&mut self, rulebook: &Rulebook, question: &Question, runner: &Runner) {
        if let [cell] = self.cells.as_slice()
            && question.vary.is_empty()
            && question.only.is_empty()
            && let Some(metric) = leading_metric(cell)
            && let Ok(expanded) = rulebook.expand(question, &[], &mut Trace::disabled())
        {
            let figure = FigureToWeigh {
                metric,
                situation: &cell.context.situation,
                inputs: expanded.question.cell(0),
                points: PointBudget::default(),
                may_spend_willpower: true,
                awareness_pool: None,
            };
            figure.weigh(rulebook, runner, &mut self.basis);
        } else {
            demote_ordinary_dice(rulebook, &mut self.basis);
        }
    }
}
