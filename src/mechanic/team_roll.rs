//! One roll that several people make together.

use std::sync::Arc;

use crate::dice::Roll;
use crate::text::keyword_enum::words;

words! {
    /// What one member's botch does to a team's roll.
    pub enum TeamBotch {
        /// It only adds no successes. The lead's botch stands if nobody else scores.
        Nothing = "nothing",
        /// The whole roll is a botch.
        Spoils = "spoils",
    }
}

/// The helpers of a roll, and the rules by which they help.
#[derive(Debug, PartialEq, Eq)]
pub struct Helpers {
    pub rolls: Vec<Roll>,
    pub on_botch: TeamBotch,
    /// Whether they roll after the lead and add their successes. If not, they roll first, and each
    /// of their successes is a die for the lead.
    pub add_successes: bool,
}

impl Helpers {
    /// Gives the most successes that they can score between them.
    pub fn max_successes(&self) -> u16 {
        self.rolls.iter().map(Roll::max_successes).sum()
    }
}

/// One roll of a whole team, which `team_turns.rs` plays as a small state machine.
///
/// To the mechanic that asks for it, it is a single roll. So the states of the members' rolls are
/// laid out once, and not again for each state of that mechanic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamRoll {
    /// The lead's roll with each number of extra dice, from none to the most that count.
    pub(super) lead_rolls: Vec<Roll>,
    pub(super) helpers: Arc<Helpers>,
    /// The most successes that can matter.
    pub(super) max_successes: u16,
}
