//! The state machine of a team's roll, in which each member rolls in turn.

use super::metric::Metric;
use super::roller::Roller;
use super::state::{Packed, PackedState, state};
use super::state_machine::StateMachine;
use super::team_roll::{TeamBotch, TeamRoll};
use crate::dice::{Outcome, Roll};

state! {
    /// How far a team has got with one shared roll.
    pub struct TeamRollState {
        /// How many of the team have rolled.
        members_rolled: u8,
        /// Whether the roll is a botch, going by those who have rolled.
        botched: bool,
        /// Their successes, up to the most that can matter.
        total: u16,
        /// The rank of the team's outcome, once all have rolled.
        rank: u16,
    }
}

impl TeamRoll {
    /// Gives the rank of the outcome at one of its endings.
    pub fn rank_at(ending: PackedState) -> usize {
        TeamRollState::unpack(ending.0).rank.into()
    }

    /// Gives the index of the helper whose turn it is, or `None` if it is the lead's.
    fn next_helper(&self, state: TeamRollState) -> Option<usize> {
        let member = usize::from(state.members_rolled);
        if self.helpers.add_successes {
            member.checked_sub(1)
        } else {
            (member < self.helpers.rolls.len()).then_some(member)
        }
    }

    /// Gives the state after a member's successes are added to the total.
    fn after_adding(&self, state: TeamRollState, outcome: Outcome) -> TeamRollState {
        let max_total = if self.helpers.add_successes {
            self.max_successes
        } else {
            self.lead_rolls.len() as u16 - 1
        };
        let total = (state.total + outcome.successes()).min(max_total);
        let is_botch = outcome == Outcome::Botch;
        let botched = match self.helpers.on_botch {
            TeamBotch::Nothing if self.next_helper(state).is_none() => is_botch,
            TeamBotch::Nothing => state.botched && total == 0,
            TeamBotch::Spoils => state.botched || is_botch,
        };
        TeamRollState {
            members_rolled: state.members_rolled + 1,
            botched,
            // A spoilt roll still has its extra dice, but it has no successes.
            total: if botched && self.helpers.add_successes {
                0
            } else {
                total
            },
            rank: 0,
        }
    }

    fn ending(&self, botched: bool, rank: usize) -> TeamRollState {
        let rank = if botched { Outcome::Botch.rank() } else { rank };
        TeamRollState {
            members_rolled: self.max_rolls() as u8,
            rank: rank as u16,
            ..TeamRollState::default()
        }
    }
}

impl StateMachine for TeamRoll {
    type State = TeamRollState;

    fn max_rolls(&self) -> usize {
        1 + self.helpers.rolls.len()
    }

    fn roll(&self, state: TeamRollState) -> Option<Roll> {
        if usize::from(state.members_rolled) == self.max_rolls() {
            return None;
        }
        // A lead who rolls first has a total of 0, and so no extra dice.
        Some(match self.next_helper(state) {
            Some(index) => self.helpers.rolls[index],
            None => self.lead_rolls[usize::from(state.total)],
        })
    }

    fn roller(&self, state: TeamRollState) -> Roller {
        self.next_helper(state).map_or(Roller::Lead, Roller::Helper)
    }

    fn after(&self, state: TeamRollState, outcome: Outcome) -> TeamRollState {
        self.after_rank(state, outcome.rank())
    }

    fn after_rank(&self, state: TeamRollState, rank: usize) -> TeamRollState {
        let is_last_member = usize::from(state.members_rolled) == self.helpers.rolls.len();
        if is_last_member && !self.helpers.add_successes {
            return self.ending(state.botched, rank);
        }
        let next = self.after_adding(state, Outcome::from_rank(rank));
        if is_last_member {
            self.ending(next.botched, Outcome::Net(next.total).rank())
        } else {
            next
        }
    }

    /// It has none, since the figures are those of the mechanic that asks for it.
    fn metrics(&self) -> Vec<Metric> {
        Vec::new()
    }

    fn measure(&self, _: &Metric, _: TeamRollState) -> Option<u32> {
        None
    }

    fn size(&self) -> usize {
        let outcomes = |roll: &Roll| usize::from(roll.max_successes().min(self.max_successes)) + 2;
        let lead_outcomes = outcomes(&self.lead_rolls[self.lead_rolls.len() - 1]);
        let mut totals = if self.helpers.add_successes {
            lead_outcomes
        } else {
            1
        };
        let mut size = lead_outcomes * self.lead_rolls.len();
        for helper in &self.helpers.rolls {
            size += totals * outcomes(helper);
            totals += usize::from(helper.max_successes());
        }
        size
    }
}
