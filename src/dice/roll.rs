//! The description of a roll, which the scorer, the exact engine and the kernel all follow.
//!
//! A *hit* is a die that meets the difficulty. The *net* is what all the dice are worth together,
//! which is negative if the 1s cancel more than the hits score.

use super::faces::{FACES, FaceValues, Faces};
use super::outcome::{HungerFlags, Outcome, OutcomeRanking};
use crate::text::keyword_enum::words;

/// Exploding dice are followed until less than this chance is left over.
const NEGLIGIBLE_TAIL: f64 = 1e-13;

/// The largest pool whose botches are told apart by their 1s, under rules where several faces count
/// as 1s and 10s take some out. The work grows too fast beyond it.
pub const MAX_POOL_FOR_COUNTED_ONES: u16 = 15;

words! {
    /// When a roll is a botch.
    pub enum BotchRule {
        /// It has a 1 and no hit.
        NoHits = "no-hits",
        /// Its 1s cancel more than its hits score.
        NetNegative = "net-negative",
        Never = "never",
    }
}

words! {
    /// Whether the whole roll is made twice, and which of the two is kept.
    pub enum RollTwice {
        Never = "never",
        Best = "best",
        Worst = "worst",
    }
}

/// What the faces of a die do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Die {
    /// The successes that each face adds, or cancels.
    pub values: FaceValues,
    /// The faces that count as 1s, even if they cancel nothing.
    pub ones: Faces,
}

/// A rule that throws some dice of the first throw again, lowest first. No die is taken by two
/// such rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reroll {
    /// The faces that are thrown again. With none, the rule does nothing.
    pub faces: Faces,
    /// The most dice that it takes, if there is a limit.
    pub limit: Option<u8>,
    /// Whether a die goes on being thrown while it shows one of those faces.
    pub repeats: bool,
}

impl Reroll {
    /// Gives its limit, or the whole pool if it has none.
    #[inline]
    pub(super) fn limit_or(&self, pool: u16) -> u16 {
        self.limit.map_or(pool, u16::from)
    }
}

/// Everything about a roll but the number of dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Scoring {
    /// It is from 2 to 10, so a 1 is never a hit and a 10 always is.
    pub difficulty: u8,
    pub hits: Faces,
    /// What the faces do on a die of the pool.
    pub pool_die: Die,
    /// What the faces do on a die that another die added.
    pub added_die: Die,
    /// The hits that explode, which means that they add a die, as in 10-again.
    pub again: Faces,
    /// The reroll of 1s, and then the reroll of any failures.
    pub rerolls: [Reroll; 2],
    /// The further successes for each pair of 10s.
    pub pair_bonus: u8,
    /// Whether each 10 takes out a 1 that would cancel.
    pub tens_cancel: bool,
    /// How many of the first dice are Hunger dice, which are never rerolled.
    pub hunger: u8,
    /// Whether outcomes are told apart by their [`HungerFlags`].
    pub tracks_hunger_flags: bool,
    pub botch: BotchRule,
    /// Whether botches are told apart by their number of 1s.
    pub counts_ones: bool,
    /// This is added to the net before it is floored at 0. It never causes a botch.
    pub net_adjustment: i32,
    /// These successes are added last, so nothing cancels them.
    pub automatic_successes: u16,
    pub roll_twice: RollTwice,
}

impl Scoring {
    pub fn die(&self, is_added: bool) -> &Die {
        if is_added {
            &self.added_die
        } else {
            &self.pool_die
        }
    }

    /// Gives the successes that a 1 cancels, which a 10 wins back by taking that 1 out.
    pub fn cancelled_by_a_one(&self) -> i32 {
        -self.pool_die.values.get(1)
    }

    pub fn has_rerolls(&self) -> bool {
        (self.rerolls[0].faces | self.rerolls[1].faces).has_any()
    }

    /// Whether the number of 10s matters, beyond what each is worth.
    pub fn counts_tens(&self) -> bool {
        self.pair_bonus > 0 || self.tracks_hunger_flags
    }

    /// Whether the 1s need a count of their own. Often a botch's net tells how many it has.
    pub fn needs_ones_counter(&self) -> bool {
        let net_tells_ones = self.botch == BotchRule::NoHits
            && self.cancelled_by_a_one() > 0
            && self.pool_die.ones == Faces::ONE;
        self.counts_ones && !net_tells_ones
    }

    /// Cuts some faces, none of them a hit, into runs that score alike. The 1 is always a run by
    /// itself. It makes no difference which dice of a run are rerolled.
    pub fn equivalent_runs(&self, faces: Faces) -> Vec<Faces> {
        let values = self.pool_die.values;
        let faces: Vec<u8> = faces.iter().collect();
        let runs = faces.chunk_by(|&low, &high| low > 1 && values.get(low) == values.get(high));
        runs.map(|run| Faces::matching(|face| run.contains(&face)))
            .collect()
    }

    /// Turns the score of all the dice into an outcome.
    pub fn outcome(&self, net: i32, any_hit: bool, any_one: bool) -> Outcome {
        let botched = match self.botch {
            BotchRule::NoHits => any_one & !any_hit,
            BotchRule::NetNegative => net < 0,
            BotchRule::Never => false,
        };
        if botched {
            Outcome::Botch
        } else {
            let rolled = (net + self.net_adjustment).max(0) as u16;
            Outcome::Net(rolled + self.automatic_successes)
        }
    }
}

/// A roll that is ready to be made: a number of dice, and how they are scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Roll {
    pub scoring: Scoring,
    pub pool: u16,
}

impl Roll {
    pub fn difficulty(&self) -> u8 {
        self.scoring.difficulty
    }

    /// Gives the same roll with its botches told apart by their 1s, or `None` if the pool is too
    /// large for that to be worked out.
    pub fn counting_ones(mut self) -> Option<Roll> {
        let is_costly = self.scoring.botch == BotchRule::NetNegative
            && self.scoring.tens_cancel
            && self.scoring.pool_die.ones != Faces::ONE;
        if is_costly && self.pool > MAX_POOL_FOR_COUNTED_ONES {
            return None;
        }
        self.scoring.counts_ones = self.scoring.botch != BotchRule::Never;
        Some(self)
    }

    pub fn ranking(&self) -> OutcomeRanking {
        // Each die of the pool ends on at most one 1, however many dice it adds.
        let botch_levels = if self.scoring.counts_ones {
            self.pool.into()
        } else {
            1
        };
        let flag_combinations = if self.scoring.tracks_hunger_flags {
            HungerFlags::COMBINATIONS
        } else {
            1
        };
        OutcomeRanking {
            botch_levels,
            flag_combinations,
        }
    }

    /// Gives the most successes that are told apart. Only exploding dice can beat it, and they
    /// almost never do.
    pub fn max_successes(&self) -> u16 {
        let scoring = &self.scoring;
        let values = scoring.pool_die.values;
        let mut best_face = 0;
        for face in FACES {
            best_face = best_face.max(values.get(face));
        }
        let pair_of_tens = 2 * values.get(10) + i32::from(scoring.pair_bonus);
        let best_pair = pair_of_tens.max(2 * best_face);

        let dice = i32::from(self.pool + self.max_added_dice());
        let best_net = dice / 2 * best_pair + dice % 2 * best_face;
        scoring.outcome(best_net, true, false).successes()
    }

    /// Gives a number of added dice that has a negligible chance of being passed.
    ///
    /// The number of added dice is negative binomial, and this walks along its tail.
    fn max_added_dice(&self) -> u16 {
        if !self.scoring.again.has_any() {
            return 0;
        }
        // A reroll gives a die another try, as one more die would.
        let mut rerolled = 0;
        for reroll in &self.scoring.rerolls {
            if reroll.faces.has_any() {
                rerolled += reroll.limit_or(self.pool);
            }
        }
        let dice = self.pool + rerolled.min(self.pool);
        let explode_chance = self.scoring.again.chance();

        // `chance` is that of exactly `added` dice being added.
        let mut added = 0;
        let mut chance = 1.0;
        for _ in 0..dice {
            chance *= 1.0 - explode_chance;
        }
        loop {
            let ratio = explode_chance * f64::from(dice + added) / f64::from(added + 1);
            // The ratio only falls, so a geometric series bounds all that is left.
            if ratio < 1.0 && chance * ratio / (1.0 - ratio) < NEGLIGIBLE_TAIL {
                return added;
            }
            chance *= ratio;
            added += 1;
        }
    }
}
