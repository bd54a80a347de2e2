//! The rolls and limits that stand round an action's own: a caster's, Awareness, Wits, generation.

use super::book::Rulebook;
use super::fault::{Fault, Refusal};
use super::plan::Case;
use super::setting::Setting;
use super::trace::Trace;
use super::working::{Note, Working};
use crate::dice::Roll;
use crate::mechanic::{Check, Cost, Resource};
use crate::question::{Ask, Input, Inputs, Kind};

impl Rulebook {
    /// A roll that no action or modifier touches: a caster's, or Awareness.
    pub(crate) fn plain_roll(&self, pool: u16, difficulty: u16, trace: &mut Trace) -> Roll {
        self.dice.plain.roll(pool, difficulty.into(), false, trace).roll
    }

    pub(crate) fn awareness_check(&self, pool: u16, trace: &mut Trace) -> Check {
        let difficulty = *self.counter.awareness_difficulty.read(trace);
        Check {
            roll: self.plain_roll(pool, difficulty, trace),
            needs: *self.counter.awareness_needs.read(trace),
        }
    }

    /// The Wits roll that frees a held action, if `fallback` names an action for it.
    pub(crate) fn fallback_check(
        &self,
        fallback: &Setting<Option<String>>,
        wits: u16,
        trace: &mut Trace,
    ) -> Option<Check> {
        let ask = Ask::new(Kind::Roll, Some(fallback.read(trace).as_ref()?));
        // The holder's Wits are not the action's pool, and this roll is not the one explained.
        let (inputs, working) = (trace.inputs, trace.working.take());
        let plan = self.plan(&ask, &mut Case::new(Inputs::of(&[(Input::Pool, wits)]), trace));
        (trace.inputs, trace.working) = (inputs, working);
        let plan = plan.ok()?;
        let roll = plan.roll(&plan.price.in_full(), trace).roll;
        Some(Check { roll, needs: *self.strip.fallback_needs.read(trace) })
    }

    /// A caster's roll at each step by which its difficulty can be raised, starting from none.
    pub(crate) fn hindered_rolls(
        &self,
        pool: u16,
        difficulty: u16,
        trace: &mut Trace,
    ) -> Vec<Roll> {
        let unhindered = self.plain_roll(pool, difficulty, trace);
        let raised = unhindered.difficulty() + 1..=*self.dice.plain.max_difficulty.read(trace);
        let raised = raised.map(|raised| self.plain_roll(pool, raised.into(), trace));
        [unhindered].into_iter().chain(raised).collect()
    }

    /// Refuses a payment that takes more in one turn than the generation allows.
    pub(crate) fn check_generation(
        &self,
        cost: Cost,
        is_slow: bool,
        case: &mut Case,
    ) -> Result<(), Fault> {
        let Some(rules) = &self.generation else { return Ok(()) };
        let is_paid = |&resource: &Resource| cost.resources().any(|used| used == resource);
        let resource = *rules.resource.read_if(case.trace, is_paid);
        if !is_paid(&resource) {
            return Ok(());
        }
        let given = case.input(Input::Generation);
        let is_unbound =
            is_slow && !rules.binds_slow_rolls.read_if(case.trace, |_| given.is_some());
        let Some(generation) = given else {
            if !is_unbound {
                case.trace.note(|| Note::NoGeneration(resource));
            }
            return Ok(());
        };
        let (limit, points) =
            (rules.limit(generation, !is_unbound, case.trace)?, cost.points(resource));
        if is_unbound {
            return Ok(());
        }
        case.trace.explain(|| Working::Generation { generation, points, limit, resource });
        if points > limit {
            return Err(Refusal::Generation { generation, limit, points, resource }.into());
        }
        Ok(())
    }
}
