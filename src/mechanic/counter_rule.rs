//! What one counter does to a spell. Questions, fights and the scene all apply it here.
//!
//! A spell's *strength* is its successes, or its user's rating if it is not rolled. It works while
//! that is at its *level* or above, which for a rolled spell is 1.

use crate::dice::Outcome;
use crate::text::keyword_enum::words;

words! {
    /// How the successes of a counter wear down a spell.
    #[derive(Default)]
    pub enum Cancelling {
        /// Each success takes one off its strength.
        #[default]
        OneForOne = "one-for-one",
        /// They do nothing unless they are enough to stop it.
        AllOrNothing = "all-or-nothing",
        /// They do nothing unless they are more than its strength.
        MustExceed = "must-exceed",
    }
}

words! {
    /// What a botched counter does, besides failing.
    #[derive(Default)]
    pub enum CounterBotch {
        #[default]
        Nothing = "nothing",
        /// The spell gains a success.
        Strengthen = "strengthen",
    }
}

/// Gives the successes that bring a rating below a power's level.
pub fn successes_to_stop(level: u16, rating: u16) -> u16 {
    rating - level + 1
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CounterRule {
    pub cancelling: Cancelling,
    pub on_botch: CounterBotch,
    /// The spare successes that turn the spell on its caster, if any do.
    pub reflect_margin: Option<u16>,
}

/// What one counter has done to a spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CounterResult {
    pub strength_left: u16,
    pub is_stopped: bool,
    /// Whether it was stopped with enough to spare to turn it on its caster.
    pub is_reflected: bool,
}

impl CounterRule {
    /// Gives the successes that stop a spell.
    #[inline(always)]
    pub fn needed(self, strength: u16, level: u16) -> u16 {
        if self.cancelling == Cancelling::MustExceed {
            strength + 1
        } else {
            successes_to_stop(level, strength)
        }
    }

    /// Gives the successes past which more change nothing.
    pub fn max_useful_successes(self, strength: u16, level: u16) -> u16 {
        strength.max(self.needed(strength, level) + self.reflect_margin.unwrap_or(0))
    }

    /// Gives what a botch adds to a spell's strength.
    #[inline(always)]
    pub fn gain_from_botch(self) -> u16 {
        u16::from(self.on_botch == CounterBotch::Strengthen)
    }

    #[inline(always)]
    pub fn apply(self, strength: u16, level: u16, outcome: Outcome) -> CounterResult {
        let successes = outcome.successes();
        let needed = self.needed(strength, level);
        let is_stopped = successes >= needed;
        let strength_left = if outcome == Outcome::Botch {
            strength + self.gain_from_botch()
        } else if is_stopped || self.cancelling == Cancelling::OneForOne {
            strength.saturating_sub(successes)
        } else {
            strength
        };
        CounterResult {
            strength_left,
            is_stopped,
            is_reflected: self
                .reflect_margin
                .is_some_and(|margin| successes >= needed + margin),
        }
    }
}
