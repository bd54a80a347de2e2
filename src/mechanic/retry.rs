//! Retries: the later rolls of one attempt, which get harder for each earlier one.

use super::paying::PaidRoll;
use crate::dice::{Outcome, Roll};
use crate::text::keyword_enum::words;

words! {
    /// Which rolls make the later ones harder.
    #[derive(Default)]
    pub enum RetryAfter {
        #[default]
        Failure = "failure",
        Roll = "roll",
    }
}

impl RetryAfter {
    /// Whether a roll makes the later ones harder.
    pub fn counts(self, outcome: Outcome) -> bool {
        self == RetryAfter::Roll || outcome.successes() == 0
    }

    /// Gives the number of retries that an attempt has run up after one more roll.
    #[inline]
    pub fn count_after(self, retries: u8, outcome: Outcome) -> u8 {
        retries + u8::from(self.counts(outcome))
    }
}

/// The harder rolls that an attempt makes once it has retried.
#[derive(Clone, Debug, Default)]
pub struct Retries {
    pub after: RetryAfter,
    /// `rolls[n][index]` stands in for the paid roll at `index` after n + 1 retries. The list ends
    /// where more retries would change no roll.
    pub rolls: Vec<Vec<Roll>>,
}

impl Retries {
    /// Gives the roll at `index` of an attempt, as it is after some retries.
    pub fn roll(&self, paid_rolls: &[PaidRoll], index: usize, retries: u8) -> Roll {
        if retries == 0 {
            paid_rolls[index].roll
        } else {
            self.rolls[usize::from(retries) - 1][index]
        }
    }

    /// Gives the number of retries after one more roll, up to the last that changes a roll.
    #[inline]
    pub fn count_after(&self, retries: u8, outcome: Outcome) -> u8 {
        let count = self.after.count_after(retries, outcome);
        count.min(self.rolls.len() as u8)
    }

    /// Gives how many different numbers of retries an attempt can have at any one roll.
    pub fn distinct_counts(&self) -> usize {
        if self.after == RetryAfter::Roll {
            1
        } else {
            1 + self.rolls.len()
        }
    }
}
