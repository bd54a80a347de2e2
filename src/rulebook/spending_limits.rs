//! The limits on what one roll may spend: the rulebook's, the action's and the generation's.

use super::action::Action;
use super::book::Rulebook;
use super::cell_context::CellContext;
use super::explanation::{Note, WorkingStep};
use super::refusal::Refusal;
use super::trace::Trace;
use crate::error::Result;
use crate::mechanic::{Cost, Resource};
use crate::question::{Input, Kind, Situation};

impl Rulebook {
    /// As [`Rulebook::max_spend`], unless the action has a limit against the power that is named.
    pub(crate) fn max_spend_in(&self, situation: &Situation, spend: u16, trace: &mut Trace) -> u16 {
        let action = situation.action.as_ref().and_then(|id| self.action(id));
        if self.has_nothing_to_finish(action, situation.kind, spend, trace) {
            return 0;
        }
        if situation.is_bare_roll && self.spend.comes_after_roll() {
            if self.max_spend(action, situation.kind, 0, &mut Trace::disabled()) > 0 {
                trace.note(|| Note::LateSpendLeftOut);
            }
            return 0;
        }
        if let Some(action) = action
            && !self.spend_would_move_target()
            && let Ok(Some(matched)) = self.match_power_rule(action, situation, trace)
            && let Some(max) = *matched.rule.max_spend.read_if(trace, Option::is_some)
        {
            return max;
        }
        self.max_spend(action, situation.kind, spend, trace)
    }

    /// The most that an action may spend on a question.
    ///
    /// `spend` is what was asked for. It only tells the trace whether the limit decides the answer.
    pub(crate) fn max_spend(
        &self,
        action: Option<&Action>,
        kind: Kind,
        spend: u16,
        trace: &mut Trace,
    ) -> u16 {
        if self.spend_would_move_target() || self.has_nothing_to_finish(action, kind, spend, trace)
        {
            return 0;
        }
        // A limit decides the answer where it is reached, and where a house rule has raised it out
        // of the way.
        let was_raised = trace.is_enabled() && self.exceeds_built_in_limit(action, kind, spend);
        let decides = |max: u16| spend >= max || was_raised;

        if let Some(action) = action
            && let Some(rules) = action.rules_for(kind)
        {
            let action_limit = rules
                .max_spend
                .read_if(trace, |max| max.is_some_and(decides));
            if let Some(max) = *action_limit {
                return max;
            }
            if action.spends.read(trace).is_none() {
                return 0;
            }
        }
        *self.spend.max.read_if(trace, |&max| decides(max))
    }

    /// Whether points are spent after the roll, and this roll has no spell to stop and no total to
    /// reach.
    pub(super) fn has_nothing_to_finish(
        &self,
        action: Option<&Action>,
        kind: Kind,
        spend: u16,
        trace: &mut Trace,
    ) -> bool {
        if !self.spend.comes_after_roll() {
            return false;
        }
        self.spend.when.read_if(trace, |_| spend > 0);
        match kind {
            Kind::Unweave | Kind::Extended => false,
            Kind::Counter => action
                .and_then(Action::counter_rules)
                .is_some_and(|rules| *rules.raises_difficulty.read(trace)),
            Kind::Roll | Kind::Strip | Kind::Suppress | Kind::Contest => true,
        }
    }

    /// Whether the built-in rulebook that these house rules change would forbid the spend.
    fn exceeds_built_in_limit(&self, action: Option<&Action>, kind: Kind, spend: u16) -> bool {
        if spend == 0 {
            return false;
        }
        let Some(parent) = self.built_in_parent() else {
            return false;
        };
        let parent_action = action.and_then(|action| parent.action(&action.id));
        spend > parent.max_spend(parent_action, kind, 0, &mut Trace::disabled())
    }

    /// Refuses a payment that takes more in one turn than the generation allows.
    ///
    /// A roll `is_slow` if it takes minutes or hours.
    pub(crate) fn check_generation(
        &self,
        cost: Cost,
        is_slow: bool,
        cell: &mut CellContext,
    ) -> Result<()> {
        let Some(section) = &self.generation else {
            return Ok(());
        };
        let is_paid = |resource: Resource| cost.resources().any(|paid| paid == resource);
        let could_be_limited = cell.inputs[Input::Generation].is_some() && cost.total() > 0;
        let resource = *section.resource.read_if(cell.trace, |&resource| {
            is_paid(resource) || could_be_limited
        });
        if !is_paid(resource) {
            return Ok(());
        }

        let generation = cell.input(Input::Generation);
        let limit_applies = !is_slow
            || *section
                .binds_slow_rolls
                .read_if(cell.trace, |_| generation.is_some());
        let Some(generation) = generation else {
            if limit_applies {
                cell.trace.note(|| Note::NoGeneration(resource));
            }
            return Ok(());
        };
        // A generation that the rulebook doesn't list is an error even where no limit applies.
        let limit = section.limit(generation, limit_applies, cell.trace)?;
        if !limit_applies {
            return Ok(());
        }

        let points = cost.points(resource);
        cell.trace.explain(|| WorkingStep::Generation {
            generation,
            points,
            limit,
            resource,
        });
        if points > limit {
            let refusal = Refusal::Generation {
                generation,
                limit,
                points,
                resource,
            };
            return Err(refusal.into());
        }
        Ok(())
    }
}
