//! Telling from a trial's score whether its outcome is above a level of a roll's ranking.

use crate::dice::{BotchRule, Roll};

/// What tells whether a trial's outcome is above some level of a roll's ranking.
#[derive(Clone, Copy)]
pub enum LevelCondition {
    /// Its net is at least this.
    Net(i32),
    /// It has a hit, or else its net is at least this. With no hit, the net tells the number of 1s.
    HitOrNet(i32),
    /// It is no botch, or else it has fewer 1s than this.
    FewerOnes(i32),
}

/// The few rules of a roll that decide the condition for each level.
#[derive(Clone, Copy)]
pub struct LevelRules {
    botch_levels: i32,
    /// The level of a roll whose dice score nothing, and which is no botch.
    scoreless_level: i32,
    net_adjustment: i32,
    /// What each 1 takes from the net, if the net of a roll with no hit tells its level.
    net_per_one: Option<i32>,
}

impl LevelRules {
    #[inline(always)]
    pub fn of(roll: &Roll) -> LevelRules {
        let scoring = &roll.scoring;
        let botch_levels = roll.ranking().botch_levels as i32;
        let per_one = scoring.cancelled_by_a_one();
        let net_tells_ones =
            scoring.botch == BotchRule::NoHits && per_one > 0 && !scoring.needs_ones_counter();
        LevelRules {
            botch_levels,
            scoreless_level: botch_levels + i32::from(scoring.automatic_successes),
            net_adjustment: scoring.net_adjustment,
            net_per_one: net_tells_ones.then_some(per_one),
        }
    }

    #[inline(always)]
    pub fn condition_above(self, level: usize) -> LevelCondition {
        let level = level as i32;
        if level >= self.scoreless_level {
            return LevelCondition::Net(level - self.scoreless_level + 1 - self.net_adjustment);
        }
        let ones = (self.botch_levels - level).max(1);
        match self.net_per_one {
            // With no hit, the net is below 0 exactly when some face counts as a 1.
            Some(_) if ones == 1 => LevelCondition::HitOrNet(0),
            Some(per_one) => LevelCondition::HitOrNet(1 - ones * per_one),
            None => LevelCondition::FewerOnes(ones),
        }
    }
}
