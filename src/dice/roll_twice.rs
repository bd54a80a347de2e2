//! Making a whole roll twice, and keeping the better or the worse of the two.
//!
//! The two are compared by their *level*, as [`OutcomeRanking`](super::outcome::OutcomeRanking)
//! orders them. Of two at one level the first is kept, which matters only to Hunger's criticals.

use super::outcome::DetailedOutcome;
use super::roll::{Roll, RollTwice};

impl Roll {
    #[inline(always)]
    pub fn is_made_twice(&self) -> bool {
        self.scoring.roll_twice != RollTwice::Never
    }

    /// Gives the same roll, made only once.
    #[must_use]
    pub fn once(mut self) -> Roll {
        self.scoring.roll_twice = RollTwice::Never;
        self
    }

    /// Whether the second of its two results is the one that is kept.
    pub fn keeps_second(&self, first: DetailedOutcome, second: DetailedOutcome) -> bool {
        let ranking = self.ranking();
        let level = |result| ranking.rank(result) / ranking.flag_combinations;
        match self.scoring.roll_twice {
            RollTwice::Never => false,
            RollTwice::Best => level(second) > level(first),
            RollTwice::Worst => level(second) < level(first),
        }
    }

    /// Turns the chance of each rank on one roll into its chance of being the one that is kept.
    pub(super) fn keep_one_of_two(&self, chances: &mut [f64]) {
        let levels = chances.chunks_mut(self.ranking().flag_combinations);
        let mut levels: Vec<&mut [f64]> = levels.collect();
        if self.scoring.roll_twice == RollTwice::Worst {
            levels.reverse();
        }
        let mut chance_of_losing_level = 0.0;
        for level in levels {
            // Either roll may be at this level while the other loses to it, or both may be at it.
            let chance_of_level: f64 = level.iter().sum();
            let factor = 2.0 * chance_of_losing_level + chance_of_level;
            for chance in level.iter_mut().filter(|chance| **chance > 0.0) {
                // What can happen must not be rounded to 0.
                *chance = (*chance * factor).max(f64::MIN_POSITIVE);
            }
            chance_of_losing_level += chance_of_level;
        }
    }
}
