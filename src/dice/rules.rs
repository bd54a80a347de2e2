//! An edition's dice rules, and how they turn a pool and a difficulty into a roll.

use super::faces::{FaceValues, Faces};
use super::roll::{BotchRule, Die, Reroll, Roll, RollTwice, Scoring};
use crate::text::keyword_enum::words;

words! {
    /// What becomes of a difficulty above the maximum.
    pub enum AboveMax {
        /// It is lowered to the maximum.
        Clamp = "clamp",
        /// It is lowered to the maximum, and each step of the excess costs a success.
        Threshold = "threshold",
    }
}

words! {
    /// What a point of Willpower does for a roll.
    pub enum WillpowerRule {
        /// It adds a success that nothing cancels.
        Success = "success",
        /// It adds a success that a 1 can cancel.
        Cancellable = "cancellable",
        ThreeDice = "three-dice",
        /// It rerolls up to three failures.
        Reroll = "reroll",
    }
}

words! {
    /// Which dice of the first throw are thrown again.
    pub enum RerollRule {
        Never = "never",
        Failures = "failures",
        Ones = "ones",
        /// Each 1 is thrown until it shows something else.
        OnesUntilGone = "ones-until-gone",
    }
}

words! {
    /// What is rolled when penalties take a pool below one die.
    pub enum BelowOneDie {
        OneDie = "one-die",
        ChanceDie = "chance-die",
    }
}

/// How many failures a Willpower point rerolls.
const WILLPOWER_REROLLS: u8 = 3;

/// The values of a rulebook's dice keys, which the fields are named after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DiceRules {
    /// The successes that each 1 cancels.
    pub one_cancels: u8,
    /// The successes that each 10 scores.
    pub ten_counts: u8,
    /// The value of each face from 2 to 9. A positive value is what the face scores as a hit. A
    /// face with a negative value is never a hit, and counts as a 1.
    pub worth: [i8; 8],
    /// The lowest face that adds a die, if any does.
    pub again: Option<u8>,
    /// Whether the 1s on added dice count as 1s.
    pub rerolled_ones_cancel: bool,
    /// The further successes for each pair of 10s.
    pub pair_of_tens: u8,
    /// Whether each 10 takes out a 1.
    pub tens_cancel_ones: bool,
    pub reroll: RerollRule,
    /// The most dice that are rerolled, if there is a limit.
    pub reroll_limit: Option<u8>,
    pub botch: BotchRule,
    pub min_difficulty: u8,
    pub max_difficulty: u8,
    pub above_max: AboveMax,
    pub roll_twice: RollTwice,
}

impl DiceRules {
    /// The basic rules: each hit is one success, each 1 cancels one, and nothing is rerolled.
    pub const PLAIN: DiceRules = DiceRules {
        one_cancels: 1,
        ten_counts: 1,
        worth: [1; 8],
        again: None,
        rerolled_ones_cancel: true,
        pair_of_tens: 0,
        tens_cancel_ones: false,
        reroll: RerollRule::Never,
        reroll_limit: None,
        botch: BotchRule::NoHits,
        min_difficulty: 2,
        max_difficulty: 10,
        above_max: AboveMax::Clamp,
        roll_twice: RollTwice::Never,
    };

    /// Describes a roll under these rules. `difficulty` is the sum of the base, the modifiers and
    /// the spend, and is brought within its bounds only here.
    pub fn roll(&self, pool: u16, difficulty: i32) -> Roll {
        let bounded =
            difficulty.clamp(self.min_difficulty.into(), self.max_difficulty.into()) as u8;
        let excess = (difficulty - i32::from(self.max_difficulty)).max(0);
        let net_adjustment = match self.above_max {
            AboveMax::Clamp => 0,
            AboveMax::Threshold => -excess,
        };

        let ones = Faces::matching(|face| self.face_value(face) < 0) | Faces::ONE;
        let hits = Faces::at_least(bounded) & !ones;
        let pool_die = self.die(hits, ones);
        let added_die = if self.rerolled_ones_cancel {
            pool_die
        } else {
            self.die(hits, Faces::NONE)
        };

        let scoring = Scoring {
            difficulty: bounded,
            hits,
            pool_die,
            added_die,
            again: self.again.map_or(Faces::NONE, Faces::at_least) & hits,
            rerolls: self.rerolls(hits),
            pair_bonus: self.pair_of_tens,
            tens_cancel: self.tens_cancel_ones,
            hunger: 0,
            tracks_hunger_flags: false,
            botch: self.botch,
            counts_ones: false,
            net_adjustment,
            automatic_successes: 0,
            roll_twice: self.roll_twice,
        };
        Roll { scoring, pool }
    }

    /// Gives what a face is worth when it is a hit or counts as a 1.
    #[inline]
    fn face_value(&self, face: u8) -> i8 {
        match face {
            1 => -(self.one_cancels as i8),
            10 => self.ten_counts as i8,
            _ => self.worth[usize::from(face - 2)],
        }
    }

    #[inline]
    fn die(&self, hits: Faces, ones: Faces) -> Die {
        let scoring_faces = hits | ones;
        let values = FaceValues::from_fn(|face| {
            if scoring_faces.contains(face) {
                self.face_value(face)
            } else {
                0
            }
        });
        Die { values, ones }
    }

    /// Gives the reroll of 1s, and then the reroll of failures.
    #[inline]
    fn rerolls(&self, hits: Faces) -> [Reroll; 2] {
        let none = Reroll::default();
        let reroll_of = |faces| Reroll {
            faces,
            limit: self.reroll_limit,
            repeats: self.reroll == RerollRule::OnesUntilGone,
        };
        match self.reroll {
            RerollRule::Never => [none, none],
            RerollRule::Failures => [none, reroll_of(!hits)],
            RerollRule::Ones | RerollRule::OnesUntilGone => [reroll_of(Faces::ONE), none],
        }
    }
}

impl WillpowerRule {
    /// Gives the same roll with a point of Willpower spent on it.
    pub fn spent_on(self, mut roll: Roll) -> Roll {
        match self {
            WillpowerRule::Success => roll.with_automatic_successes(1, false),
            WillpowerRule::Cancellable => roll.with_automatic_successes(1, true),
            WillpowerRule::ThreeDice => {
                roll.pool += self.extra_dice();
                // The point adds no success, but it still rules out a botch.
                roll.with_automatic_successes(0, false)
            }
            WillpowerRule::Reroll => {
                let [_, failures] = &mut roll.scoring.rerolls;
                let limit = if failures.faces.has_any() {
                    failures.limit.map(|limit| limit + WILLPOWER_REROLLS)
                } else {
                    Some(WILLPOWER_REROLLS)
                };
                *failures = Reroll {
                    faces: !roll.scoring.hits,
                    limit,
                    repeats: false,
                };
                roll
            }
        }
    }

    /// Gives the dice that a point adds to the pool.
    pub fn extra_dice(self) -> u16 {
        if self == WillpowerRule::ThreeDice {
            3
        } else {
            0
        }
    }
}

impl Roll {
    /// Describes a roll of one die, on which a 10 is one success and a 1 is a botch.
    pub fn chance_die() -> Roll {
        DiceRules::PLAIN.roll(1, 10)
    }

    /// Gives the same roll with successes that no die scored. Such a roll cannot botch.
    #[must_use]
    pub fn with_automatic_successes(mut self, successes: u16, can_be_cancelled: bool) -> Roll {
        self.scoring.botch = BotchRule::Never;
        if can_be_cancelled {
            self.scoring.net_adjustment += i32::from(successes);
        } else {
            self.scoring.automatic_successes += successes;
        }
        self
    }
}
