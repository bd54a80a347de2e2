//! Builds the mechanics of the `counter` question: meeting a spell, or hindering its caster.

use super::explanation::{CheckPurpose, WorkingStep};
use super::refusal::Refusal;
use super::resolve::MechanicBuilder;
use crate::dice::Roll;
use crate::error::Result;
use crate::mechanic::PreliminaryRoll;
use crate::mechanic::counter::{Counter, Hinder, OpposingSpell};
use crate::question::Input;

impl MechanicBuilder<'_, '_, '_> {
    /// Builds a counter whose successes are set against the spell's.
    pub(super) fn counter(&mut self) -> Result<Counter> {
        self.cell.inputs.get_or_insert(Input::Level, 1);
        let spell = self.opposing_spell()?;
        let is_unrolled = matches!(spell, OpposingSpell::Unrolled { .. });
        let rule = self.book.counter.rule(is_unrolled, self.cell.trace);
        self.cell
            .trace
            .explain(|| WorkingStep::ToCounter(spell, rule));
        self.terms.successes_to_stop = match spell {
            OpposingSpell::Known(strength) => Some(rule.needed(strength, 1)),
            OpposingSpell::Unrolled { level, rating } => Some(rule.needed(rating, level)),
            OpposingSpell::Rolled(_) => None,
        };
        Ok(Counter {
            roll: self.terms.rolled.roll,
            cost: self.terms.cost_before_roll(),
            late_spend: self.terms.late_spend,
            spell,
            rule,
            awareness: self.awareness_roll(),
        })
    }

    /// Builds a counter whose successes raise the caster's difficulty.
    pub(super) fn hinder(&mut self) -> Result<Hinder> {
        let Some(caster_pool) = self.cell.input(Input::CasterPool) else {
            return Err(Refusal::NeedsCaster.into());
        };
        let mut caster_rolls = self.caster_rolls(caster_pool, true)?;

        let cost_per_step = self.terms.per_success;
        let mut points_left = self.cell.points;
        points_left.pay(self.terms.cost.into());
        let steps = points_left.times_affordable(cost_per_step.into(), 0, caster_rolls.len() - 1);
        caster_rolls.truncate(steps + 1);

        self.cell.trace.explain(|| WorkingStep::Hindrance {
            steps,
            cost: cost_per_step,
            from: caster_rolls[0].difficulty(),
        });
        Ok(Hinder {
            roll: self.terms.rolled.roll,
            cost: self.terms.cost,
            cost_per_step,
            caster_rolls,
        })
    }

    fn opposing_spell(&mut self) -> Result<OpposingSpell> {
        let strength = self.cell.input(Input::Spell);
        let caster_pool = self.cell.input(Input::CasterPool);
        if let Some(strength) = strength {
            return Ok(OpposingSpell::Known(strength));
        }
        if let Some(pool) = caster_pool {
            let rolls = self.caster_rolls(pool, false)?;
            return Ok(OpposingSpell::Rolled(rolls[0]));
        }
        let [level, rating] = self.unrolled_power();
        Ok(OpposingSpell::Unrolled { level, rating })
    }

    /// Gives the lowest rating at which an unrolled power still works, and its user's rating.
    pub(super) fn unrolled_power(&mut self) -> [u16; 2] {
        let level = self.cell.input_or(Input::Level, 1);
        let rating = self.cell.input_or(Input::Rating, level);
        let works_at_any_rating = self.situation.scales && rating == level;
        let min_rating = if works_at_any_rating { 1 } else { level };
        [min_rating, rating]
    }

    /// As `Rulebook::caster_rolls`, at the difficulty that the cell gives or the rules imply.
    pub(super) fn caster_rolls(&mut self, pool: u16, is_hindered: bool) -> Result<Vec<Roll>> {
        let book = self.book;
        let difficulty = match self.cell.input(Input::CasterDifficulty) {
            Some(given) => given,
            None => {
                let level = self.cell.inputs[Input::Level].unwrap_or(1);
                book.caster_difficulty(self.situation, level, self.cell.trace)
            }
        };
        self.cell
            .inputs
            .get_or_insert(Input::CasterDifficulty, difficulty);
        let modifiers = &self.situation.opponent_modifiers;
        let rolls =
            book.caster_rolls([pool, difficulty], modifiers, is_hindered, self.cell.trace)?;
        self.terms.opponent_roll = Some(rolls[0]);
        Ok(rolls)
    }

    /// The roll to notice the spell, if the cell gives a pool for it and no modifier spares it.
    fn awareness_roll(&mut self) -> Option<PreliminaryRoll> {
        let pool = self.cell.input(Input::Awareness)?;
        let trace = &mut *self.cell.trace;
        if let Some((action, _)) = self.plan.action {
            let modifier_ids = self.situation.active_modifier_ids();
            if self.book.spares_awareness(action, &modifier_ids, trace) {
                return None;
            }
        }
        let check = self.book.awareness_check(pool, trace);
        trace.explain(|| WorkingStep::Check(CheckPurpose::Awareness, check));
        Some(check)
    }
}
