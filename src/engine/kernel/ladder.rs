//! Scoring a batch's dice into a ladder: for each outcome, the trials that did at least that well.

use fearless_simd::{Level, dispatch, prelude::*};

use super::faces::{Dice, Die};
use super::row::{BLOCKS, Row, none};
use super::tally::Tally;
use crate::dice::{BotchRule, Outcome, Roll, Scoring};

/// The running score of some dice.
#[derive(Default)]
struct Score {
    net: Tally,
    /// Added dice that are yet to be rolled.
    owed: Tally,
}

/// The score of one roll under one [`Scoring`]. A larger pool carries on from a smaller one.
pub struct Ladder {
    batch: Option<u64>,
    roll: Roll,
    pool: Score,
    /// The pool's score with its added dice, when dice explode.
    exploded: Score,
    any_hit: Row,
    any_one: Row,
    /// `rungs[r]` holds the trials whose outcome outranks `r`.
    rungs: Vec<Row>,
    built: usize,
    /// Whether no trial reaches the rung after the last one built.
    is_topped: bool,
}

impl Ladder {
    pub fn new(roll: Roll) -> Ladder {
        Ladder {
            batch: None,
            roll,
            pool: Score::default(),
            exploded: Score::default(),
            any_hit: Row::EMPTY,
            any_one: Row::EMPTY,
            rungs: Vec::new(),
            built: 0,
            is_topped: false,
        }
    }

    pub fn scoring(&self) -> &Scoring {
        &self.roll.scoring
    }

    /// At least the first `wanted` rungs for `pool` dice, short of any that no trial reaches.
    #[inline]
    pub fn rungs(
        &mut self,
        level: Level,
        batch: u64,
        dice: &mut [Dice; 2],
        pool: u16,
        wanted: usize,
    ) -> &[Row] {
        if self.batch != Some(batch) || self.roll.pool != pool {
            self.score(level, batch, dice, pool);
        }
        if self.built < wanted && !self.is_topped {
            self.build(level, wanted);
        }
        &self.rungs[..self.built]
    }

    fn score(&mut self, level: Level, batch: u64, [dice, added]: &mut [Dice; 2], pool: u16) {
        if self.batch.replace(batch) != Some(batch) || self.roll.pool > pool {
            self.pool.net.clear();
            self.pool.owed.clear();
            (self.roll.pool, self.any_hit, self.any_one) = (0, Row::EMPTY, Row::EMPTY);
        }
        for number in self.roll.pool..pool {
            let die = dice.die(level, number.into());
            dispatch!(level, simd => self.add_pool_die(simd, die));
        }
        (self.roll.pool, self.built, self.is_topped) = (pool, 0, false);

        if self.scoring().again.is_some() {
            self.exploded.net.copy_from(&self.pool.net);
            self.exploded.owed.copy_from(&self.pool.owed);
            // Each trial takes added dice in order for as long as it is owed any.
            for number in 0.. {
                let die = added.die(level, number);
                if !dispatch!(level, simd => self.add_owed_die(simd, die)) {
                    break;
                }
            }
        }
    }

    #[inline(always)]
    fn add_pool_die<S: Simd>(&mut self, simd: S, die: &Die) {
        let scoring = self.roll.scoring;
        self.pool.add_faces(simd, die, &Row::FULL, &scoring, false);
        for block in 0..BLOCKS {
            let (hit, one) =
                (die.at_least(simd, block, scoring.difficulty), !die.at_least(simd, block, 2));
            self.any_hit.set(block, self.any_hit.get(simd, block) | hit);
            self.any_one.set(block, self.any_one.get(simd, block) | one);
        }
        if let Some(again) = scoring.again {
            self.pool.owed.make_room(1);
            for block in 0..BLOCKS {
                self.pool.owed.step(simd, block, die.at_least(simd, block, again), none(simd));
            }
        }
    }

    /// Gives the die to the trials that are owed one, and says whether any is owed another.
    #[inline(always)]
    fn add_owed_die<S: Simd>(&mut self, simd: S, die: &Die) -> bool {
        let (scoring, score) = (self.roll.scoring, &mut self.exploded);
        let again = scoring.again.unwrap_or(10);
        let mut takers = Row::EMPTY;
        score.owed.at_least(simd, 1, &mut takers);
        for block in 0..BLOCKS {
            // A die that explodes pays one debt and makes another.
            let paid = takers.get(simd, block) & !die.at_least(simd, block, again);
            score.owed.step(simd, block, none(simd), paid);
        }
        score.add_faces(simd, die, &takers, &scoring, true);
        score.owed.at_least(simd, 1, &mut takers);
        takers.has_any(simd)
    }

    fn build(&mut self, level: Level, wanted: usize) {
        if self.rungs.len() < wanted {
            self.rungs.resize(wanted, Row::EMPTY);
        }
        dispatch!(level, simd => {
            while self.built < wanted && !self.is_topped {
                self.is_topped = !self.build_rung(simd);
                self.built += usize::from(!self.is_topped);
            }
        });
    }

    /// Fills the next rung, and says whether any trial is on it.
    #[inline(always)]
    fn build_rung<S: Simd>(&mut self, simd: S) -> bool {
        let scoring = self.roll.scoring;
        let net = if scoring.again.is_some() { &self.exploded.net } else { &self.pool.net };
        let successes = Outcome::from_rank(self.built + 1).successes();
        let rung = &mut self.rungs[self.built];
        match (scoring.net_for(successes), scoring.botch) {
            (None, BotchRule::Never) => *rung = Row::FULL,
            (None, BotchRule::NoHits) => {
                for block in 0..BLOCKS {
                    rung.set(block, self.any_hit.get(simd, block) | !self.any_one.get(simd, block));
                }
            }

            (least, _) => net.at_least(simd, least.unwrap_or(0), rung),
        }
        rung.has_any(simd)
    }
}

impl Score {
    /// Adds what the die is worth for each trial in `takers`, one success at a time.
    #[inline(always)]
    fn add_faces<S: Simd>(
        &mut self,
        simd: S,
        die: &Die,
        takers: &Row,
        scoring: &Scoring,
        is_added: bool,
    ) {
        let cancels = scoring.cancels(is_added);
        let steps = scoring.ten_counts.max(cancels);
        self.net.make_room(steps);
        for step in 0..steps {
            let gains_from = if step == 0 { scoring.difficulty } else { 10 };
            for block in 0..BLOCKS {
                let takers = takers.get(simd, block);
                let (mut up, mut down) = (none(simd), none(simd));
                if step < scoring.ten_counts {
                    up = takers & die.at_least(simd, block, gains_from);
                }
                if step < cancels {
                    down = takers & !die.at_least(simd, block, 2);
                }
                self.net.step(simd, block, up, down);
            }
        }
    }
}
