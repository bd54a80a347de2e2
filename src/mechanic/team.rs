//! A mechanic with helpers. Their successes add up, or become dice for the lead.

use std::sync::Arc;

use super::metric::Metric;
use super::roller::Roller;
use super::state_machine::StateMachine;
use super::team_roll::{Helpers, TeamRoll};
use crate::dice::{Outcome, Roll};
use crate::text::keyword_enum::words;

words! {
    /// How helpers add to a roll.
    pub enum TeamStyle {
        AddSuccesses = "add-successes",
        /// Each of a helper's successes is a die for the lead.
        SuccessesBecomeDice = "successes-become-dice",
        OneDie = "one-die",
    }
}

/// Any mechanic, with helpers who join the lead's own rolls.
pub struct Team<M> {
    /// The mechanic with each number of extra dice, from none to the most that count. They differ
    /// in their rolls, and not in what an outcome leads to.
    pub leads: Vec<M>,
    pub helpers: Arc<Helpers>,
    /// The lead's first roll, by which its size is estimated.
    pub first_roll: Roll,
}

impl<M: StateMachine> Team<M> {
    /// Gives the mechanic with the most dice. It can reach every ending, so it lists every metric.
    fn best_lead(&self) -> &M {
        &self.leads[self.leads.len() - 1]
    }

    /// Estimates how many times as many outcomes matter as would with no successes from helpers.
    fn outcome_factor(&self) -> usize {
        if !self.helpers.add_successes {
            return 1;
        }
        let max_useful = self.best_lead().max_useful_successes();
        let outcomes = |successes: u16| usize::from(successes.min(max_useful)) + 2;
        let by_lead = self.first_roll.max_successes();
        outcomes(by_lead + self.helpers.max_successes()).div_ceil(outcomes(by_lead))
    }

    fn roll_with_helpers(&self, lead_rolls: Vec<Roll>) -> TeamRoll {
        TeamRoll {
            lead_rolls,
            helpers: self.helpers.clone(),
            max_successes: self.best_lead().max_useful_successes(),
        }
    }
}

impl<M: StateMachine> StateMachine for Team<M> {
    type State = M::State;

    fn start(&self) -> M::State {
        self.leads[0].start()
    }

    fn max_rolls(&self) -> usize {
        self.leads[0].max_rolls()
    }

    fn roll(&self, state: M::State) -> Option<Roll> {
        self.leads[0].roll(state)
    }

    fn team_roll(&self, state: M::State) -> Option<TeamRoll> {
        if self.roller(state) != Roller::Lead {
            return None;
        }
        let mut lead_rolls = Vec::with_capacity(self.leads.len());
        for lead in &self.leads {
            lead_rolls.push(lead.roll(state)?);
        }
        Some(self.roll_with_helpers(lead_rolls))
    }

    fn roller(&self, state: M::State) -> Roller {
        self.leads[0].roller(state)
    }

    fn progress(&self, state: M::State) -> Option<u16> {
        self.leads[0].progress(state)
    }

    fn after(&self, state: M::State, outcome: Outcome) -> M::State {
        self.best_lead().after(state, outcome)
    }

    #[inline(always)]
    fn after_rank(&self, state: M::State, rank: usize) -> M::State {
        self.best_lead().after_rank(state, rank)
    }

    fn max_useful_rank(&self, state: M::State) -> usize {
        self.best_lead().max_useful_rank(state)
    }

    fn metrics(&self) -> Vec<Metric> {
        self.best_lead().metrics()
    }

    #[inline]
    fn measure(&self, metric: &Metric, ending: M::State) -> Option<u32> {
        self.best_lead().measure(metric, ending)
    }

    fn size(&self) -> usize {
        let team_roll = self.roll_with_helpers(vec![self.first_roll; self.leads.len()]);
        self.best_lead().size() * self.outcome_factor() + team_roll.size()
    }
}
