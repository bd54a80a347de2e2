//! Builds the mechanic of a strip or an unweaving whose effect is given by its caster's dice.

use super::cell_context::CellContext;
use super::explanation::WorkingStep;
use super::resolve::{AttemptTerms, MechanicBuilder};
use crate::error::Result;
use crate::mechanic::unknown_strength::{AttemptAtStrength, UnknownStrength};
use crate::mechanic::{Mechanic, Strength};
use crate::question::{Input, InputError};

/// Builds the attempt on an effect of known strength.
type BuildAttempt = fn(&mut MechanicBuilder) -> Result<Box<dyn Mechanic>>;

/// A caster who can score more than this would need too many attempts to be laid out.
const MAX_STRENGTH: u16 = 300;

impl MechanicBuilder<'_, '_, '_> {
    /// Builds an attempt with `build`. If the cell gives a caster's dice, it builds one for each
    /// strength that they can score, and a rule that forbids any of those forbids the whole.
    pub(super) fn against_any_strength(
        &mut self,
        build: BuildAttempt,
    ) -> Result<Box<dyn Mechanic>> {
        let Some(pool) = self.cell.input(Input::CasterPool) else {
            return build(self);
        };
        let caster = self.caster_rolls(pool, false)?[0];
        let max_strength = caster.max_successes();
        if max_strength == 0 {
            let reason = "this caster can never score a success, so there is no effect. Give more \
                          dice, or a lower difficulty";
            return Err(InputError::BadValue(Input::CasterPool.into(), reason.into()).into());
        }
        if max_strength > MAX_STRENGTH {
            return Err(InputError::TooLarge.into());
        }

        let mut attempts = Vec::new();
        let mut all_terms = Vec::new();
        for strength in 1..=max_strength {
            let (mechanic, terms) = self.build_at_strength(strength, build)?;
            let seconds_per_roll = match terms.time_per_roll {
                Some(time) => self.book.unweave.seconds_in(time, self.cell.trace),
                None => 0,
            };
            attempts.push(AttemptAtStrength {
                mechanic,
                seconds_per_roll,
            });
            all_terms.push(terms);
        }

        // The terms that are shown are those of the attempt that has time for the most rolls.
        let longest = all_terms.iter().rev().max_by_key(|terms| terms.max_rolls);
        self.terms = AttemptTerms {
            time_per_roll: all_terms[0].time_per_roll,
            time_per_roll_if_strongest: all_terms[all_terms.len() - 1].time_per_roll,
            ..*longest.expect("the caster can score")
        };
        self.cell
            .trace
            .explain(|| WorkingStep::CasterSetsStrength(caster));
        Ok(Box::new(UnknownStrength::new(caster, attempts)))
    }

    fn build_at_strength(
        &mut self,
        strength: u16,
        build: BuildAttempt,
    ) -> Result<(Box<dyn Mechanic>, AttemptTerms)> {
        let mut situation = self.situation.clone();
        for effect in &mut situation.effects {
            effect.strength = Strength::Cast(strength);
        }
        let mut cell = CellContext {
            points: self.cell.points,
            is_for_character: self.cell.is_for_character,
            ..CellContext::new(
                self.cell.inputs.with(Input::Spell, strength),
                self.cell.trace,
            )
        };
        let mut builder = MechanicBuilder {
            book: self.book,
            situation: &situation,
            plan: self.plan.clone(),
            cell: &mut cell,
            asked: self.asked,
            terms: self.terms,
            helper_rolls: self.helper_rolls.clone(),
        };
        let mechanic = build(&mut builder)?;
        let terms = builder.terms;

        // The defaults that were filled in are the same at every strength.
        self.cell.inputs = cell.inputs.with(Input::Spell, None);
        self.cell.used_inputs.extend(cell.used_inputs);
        if let Some(steps) = &mut self.cell.trace.working {
            steps.retain(|step| !is_about_one_strength(step));
        }
        Ok((mechanic, terms))
    }
}

fn is_about_one_strength(step: &WorkingStep) -> bool {
    matches!(
        step,
        WorkingStep::ToUnweave { .. } | WorkingStep::ToStrip { .. }
    )
}
