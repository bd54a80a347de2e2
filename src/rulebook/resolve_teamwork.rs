//! Adds helpers to a mechanic, in the rulebook's style of teamwork.

use std::sync::Arc;

use super::cell_context::CellContext;
use super::dice_layers::MAX_DICE;
use super::resolve::{AttemptTerms, MechanicBuilder};
use super::trace::Trace;
use crate::dice::Roll;
use crate::error::Result;
use crate::mechanic::team::{Team, TeamStyle};
use crate::mechanic::team_roll::Helpers;
use crate::mechanic::{Mechanic, StateMachine};

impl MechanicBuilder<'_, '_, '_> {
    /// Whether there are helpers whose successes are added to the lead's.
    pub(super) fn helpers_add_successes(&self) -> bool {
        !self.helper_rolls.is_empty() && *self.book.teamwork.style.peek() == TeamStyle::AddSuccesses
    }

    /// The most successes that the helpers can score between them.
    pub(super) fn max_helper_successes(&self) -> u16 {
        self.helper_rolls.iter().map(Roll::max_successes).sum()
    }

    /// Builds the lead's mechanic with `build_lead`, and wraps it in a team if any helpers roll.
    pub(super) fn with_helpers<M: StateMachine + 'static>(
        &mut self,
        build_lead: impl Fn(&mut MechanicBuilder) -> Result<M>,
    ) -> Result<Box<dyn Mechanic>> {
        // Building changes these, and the lead may have to be built again from the same start.
        let inputs = self.cell.inputs;
        let points = self.cell.points;
        let terms = self.terms;

        let lead = build_lead(self)?;
        if self.helper_rolls.is_empty() {
            return Ok(Box::new(lead));
        }
        let add_successes = self.helpers_add_successes();
        let botch_setting = &self.book.teamwork.on_botch;
        let on_botch = if add_successes {
            *botch_setting.read(self.cell.trace)
        } else {
            self.read_botch_rule(botch_setting, &[])
        };
        let helpers = Helpers {
            rolls: self.helper_rolls.clone(),
            on_botch,
            add_successes,
        };

        // Where the helpers' successes become dice, there is a lead for each number of extra dice.
        let max_extra_dice = if add_successes {
            0
        } else {
            i32::from(helpers.max_successes()).min(MAX_DICE)
        };
        let mut leads = vec![lead];
        for extra_dice in 1..=max_extra_dice {
            let mut no_trace = Trace::disabled();
            let plan = self.plan.with_extra_dice(extra_dice);
            let payment = plan.price.payment_from(points);
            let rolled = plan.roll(&payment, &mut no_trace);
            let mut cell = CellContext::new(inputs, &mut no_trace);
            cell.points = points;
            let mut builder = MechanicBuilder {
                book: self.book,
                situation: self.situation,
                plan,
                cell: &mut cell,
                asked: (payment, rolled),
                terms: AttemptTerms { rolled, ..terms },
                helper_rolls: helpers.rolls.clone(),
            };
            leads.push(build_lead(&mut builder)?);
        }
        Ok(Box::new(Team {
            leads,
            helpers: Arc::new(helpers),
            first_roll: self.terms.rolled.roll,
        }))
    }
}
