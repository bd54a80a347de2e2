//! The rolls that go with an action's own: a caster's, a rival's, helpers', Awareness and Wits.

use super::book::Rulebook;
use super::cell_context::CellContext;
use super::dice_layers::{DiceLayers, RollTotals};
use super::explanation::{Note, ResolvedRoll, WorkingStep};
use super::refusal::Refusal;
use super::roll_plan::RollPlan;
use super::trace::Trace;
use super::traced_value::TracedValue;
use crate::dice::Roll;
use crate::error::Result;
use crate::mechanic::PreliminaryRoll;
use crate::mechanic::team::TeamStyle;
use crate::question::{Helper, Input, Inputs, Kind, ModifierUse, Situation};

impl Rulebook {
    /// The difficulty that a key such as a caster's gives, or else the dice's base difficulty.
    pub(crate) fn difficulty_or_base(
        &self,
        key: &TracedValue<Option<u16>>,
        trace: &mut Trace,
    ) -> u16 {
        match *key.read(trace) {
            Some(difficulty) => difficulty,
            None => *self.dice.plain.difficulty.read(trace),
        }
    }

    /// The Awareness roll that notices a spell. No action or modifier touches it.
    pub(crate) fn awareness_check(&self, pool: u16, trace: &mut Trace) -> PreliminaryRoll {
        let difficulty = self.difficulty_or_base(&self.counter.awareness_difficulty, trace);
        let totals = RollTotals {
            pool: pool.into(),
            base_difficulty: difficulty.into(),
            ..RollTotals::default()
        };
        PreliminaryRoll {
            roll: DiceLayers::plain(self).roll(totals, trace).roll,
            needs: *self.counter.awareness_needs.read(trace),
        }
    }

    /// The Wits roll that frees a held action, if `fallback` names an action for it.
    pub(crate) fn fallback_check(
        &self,
        fallback: &TracedValue<Option<String>>,
        wits: u16,
        trace: &mut Trace,
    ) -> Option<PreliminaryRoll> {
        let action = fallback.read(trace).as_deref()?;
        let situation = Situation::new(Kind::Roll, Some(action));
        self.fallback_check_for(&situation, wits, trace)
    }

    /// As [`Rulebook::fallback_check`], where `situation` is a roll of the fallback's action.
    pub(crate) fn fallback_check_for(
        &self,
        situation: &Situation,
        wits: u16,
        trace: &mut Trace,
    ) -> Option<PreliminaryRoll> {
        let inputs = Inputs::from_pairs(&[(Input::Pool, wits)]);
        let plan = self.plan_side_roll(situation, inputs, trace).ok()?;
        Some(PreliminaryRoll {
            roll: plan.roll(&plan.price.full_payment(), trace).roll,
            needs: *self.strip.fallback_needs.read(trace),
        })
    }

    /// Plans a roll other than the question's own. The trace keeps the keys that it reads, but not
    /// its working, nor its inputs, of which only the level is the question's too.
    fn plan_side_roll<'a>(
        &'a self,
        situation: &'a Situation,
        inputs: Inputs,
        trace: &mut Trace,
    ) -> Result<RollPlan<'a>> {
        let saved_inputs = trace.inputs;
        let saved_working = trace.working.take();
        let plan = self.plan_roll(situation, &mut CellContext::new(inputs, trace));
        let uses_level = trace.inputs.contains(Input::Level);
        trace.inputs = saved_inputs;
        trace.working = saved_working;
        if uses_level {
            trace.inputs.insert(Input::Level);
        }
        plan
    }

    /// Lists a caster's roll and then, if the caster `is_hindered`, one more for each step that
    /// the difficulty can rise.
    pub(crate) fn caster_rolls(
        &self,
        [pool, difficulty]: [u16; 2],
        modifiers: &[ModifierUse],
        is_hindered: bool,
        trace: &mut Trace,
    ) -> Result<Vec<Roll>> {
        let situation = Situation {
            modifiers: modifiers.into(),
            ..Situation::new(Kind::Roll, None)
        };
        let inputs = Inputs::from_pairs(&[(Input::Pool, pool), (Input::Difficulty, difficulty)]);
        let plan = self.plan_side_roll(&situation, inputs, trace)?;
        let payment = plan.price.full_payment();
        let unhindered = plan.roll(&payment, trace);

        let mut rolls = vec![unhindered.roll];
        if is_hindered {
            let before_bounds = unhindered.unbounded_difficulty + unhindered.excess_change;
            for raised in unhindered.roll.difficulty() + 1..=plan.max_difficulty(trace) {
                let harder = plan.harder_by(i32::from(raised) - before_bounds);
                rolls.push(harder.roll(&payment, trace).roll);
            }
        }
        Ok(rolls)
    }

    /// Gives a rival's roll, and its base difficulty.
    pub(super) fn rival_roll(
        &self,
        pool: u16,
        difficulty: Option<u16>,
        modifiers: &[ModifierUse],
        trace: &mut Trace,
    ) -> Result<(ResolvedRoll, u16)> {
        let situation = Situation {
            modifiers: modifiers.into(),
            ..Situation::new(Kind::Contest, None)
        };
        let inputs = Inputs::from_pairs(&[(Input::Pool, pool)]).with(Input::Difficulty, difficulty);
        let plan = self.plan_side_roll(&situation, inputs, trace)?;
        let rolled = plan.roll(&plan.price.full_payment(), trace);
        Ok((rolled, plan.base_difficulty as u16))
    }

    /// Lists the roll of each helper who makes one. `given` is the lead's cell as it was asked,
    /// with no default filled in.
    pub(super) fn helper_rolls(
        &self,
        lead: &Situation,
        given: Inputs,
        trace: &mut Trace,
    ) -> Result<Vec<Roll>> {
        let mut rolls = Vec::new();
        for helper in &lead.helpers {
            let situation = self.helper_situation(lead, helper, trace);
            let plan = self.plan_help(&situation, helper, given, trace)?;
            if *self.teamwork.style.read(trace) == TeamStyle::OneDie {
                trace.note(|| Note::HelperIsOneDie);
                continue;
            }
            if plan.price.late_spend().is_offered() {
                return Err(Refusal::LateSpendByHelper.into());
            }
            let points = helper.sheet.as_ref().map(|sheet| sheet.points);
            let rolled = plan.roll(&plan.price.payment_from(points.unwrap_or_default()), trace);
            let label = plan.action.map_or("", |(action, _)| &action.label);
            trace.explain(|| WorkingStep::Helper(label.into(), rolled));
            rolls.push(rolled.roll);
        }
        Ok(rolls)
    }

    /// Gives the situation of a helper's own roll, which the lead's modifiers don't reach.
    pub(crate) fn helper_situation(
        &self,
        lead: &Situation,
        helper: &Helper,
        trace: &mut Trace,
    ) -> Situation {
        let action = helper.action.as_deref().or(lead.action.as_deref());
        let situation = Situation {
            powers: lead.powers.clone(),
            ..Situation::new(lead.kind, action)
        };
        match &helper.sheet {
            Some(sheet) => Situation {
                modifiers: sheet.modifiers.clone(),
                wounds: sheet.wounds,
                met_power: sheet.met_power,
                ..situation
            },
            None => self.counter_for_another(&situation, trace),
        }
    }

    /// Plans a helper's roll in their [`Rulebook::helper_situation`]. `given` is the lead's cell.
    pub(crate) fn plan_help<'a>(
        &'a self,
        situation: &'a Situation,
        helper: &Helper,
        given: Inputs,
        trace: &mut Trace,
    ) -> Result<RollPlan<'a>> {
        let willpower = helper.sheet.as_ref().and_then(|sheet| sheet.willpower);
        let inputs =
            Inputs::from_pairs(&[(Input::Pool, helper.pool), (Input::Spend, helper.spend)])
                .with(Input::Difficulty, given[Input::Difficulty])
                .with(Input::Level, given[Input::Level])
                .with(Input::Willpower, willpower);
        let plan = self.plan_side_roll(situation, inputs, trace)?;
        plan.check_helpers_allowed(situation.kind, trace)?;
        Ok(plan)
    }
}
