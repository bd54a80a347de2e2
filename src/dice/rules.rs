//! An edition's dice rules, and how they turn a pool and a difficulty into a roll.

use super::roll::{BotchRule, Roll, Scoring};
use crate::text::words::words;

words! {
    pub enum AboveMax { Clamp = "clamp", Threshold = "threshold" }
}

words! {
    pub enum WillpowerRule {
        Success = "success",
        Cancellable = "cancellable",
        ThreeDice = "three-dice",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DiceRules {
    pub one_cancels: u8,
    pub ten_counts: u8,
    pub again: Option<u8>,
    pub rerolled_ones_cancel: bool,
    pub botch: BotchRule,
    pub min_difficulty: u8,
    pub max_difficulty: u8,
    pub above_max: AboveMax,
}

impl DiceRules {
    /// `difficulty` is the sum of base, modifiers and spend: it is bounded only here.
    pub fn roll(&self, pool: u16, difficulty: i32) -> Roll {
        let bounded =
            difficulty.clamp(self.min_difficulty.into(), self.max_difficulty.into()) as u8;
        let excess = (difficulty - i32::from(self.max_difficulty)).max(0);
        let scoring = Scoring {
            difficulty: bounded,
            one_cancels: self.one_cancels,
            ten_counts: self.ten_counts,
            // Only a hit adds a die.
            again: self.again.map(|face| face.max(bounded)),
            rerolled_ones_cancel: self.rerolled_ones_cancel,
            botch: self.botch,
            shift: if self.above_max == AboveMax::Threshold { -excess } else { 0 },
            sure: 0,
        };
        Roll { scoring, pool }
    }
}

impl WillpowerRule {
    /// The same roll with a point of Willpower spent on it.
    pub fn spent_on(self, roll: Roll) -> Roll {
        let roll = roll
            .plus((self != WillpowerRule::ThreeDice).into(), self == WillpowerRule::Cancellable);
        Roll { pool: roll.pool + self.dice(), ..roll }
    }

    pub fn dice(self) -> u16 {
        if self == WillpowerRule::ThreeDice { 3 } else { 0 }
    }
}

impl Roll {
    /// The same roll with successes that no die scored, and so with no botch.
    #[must_use]
    pub fn plus(mut self, successes: u16, can_be_cancelled: bool) -> Roll {
        self.scoring.botch = BotchRule::Never;
        if can_be_cancelled {
            self.scoring.shift += i32::from(successes);
        } else {
            self.scoring.sure += successes;
        }
        self
    }
}

#[cfg(test)]
impl DiceRules {
    pub const PLAIN: DiceRules = DiceRules {
        one_cancels: 1,
        ten_counts: 1,
        again: None,
        rerolled_ones_cancel: true,
        botch: BotchRule::NoHits,
        min_difficulty: 2,
        max_difficulty: 10,
        above_max: AboveMax::Clamp,
    };
}
