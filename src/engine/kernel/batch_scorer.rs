//! Adding the dice of a whole roll to a batch's score: the pool, its rerolls and the dice it adds.

use fearless_simd::{Level, dispatch, prelude::*};

use super::batch_dice::{BatchDice, BatchDie, RollStreams};
use super::batch_score::BatchScore;
use super::counters::TrialCounters;
use super::score_increments::ScoreIncrements;
use super::trial_set::TrialSet;
use crate::dice::{Faces, Reroll, Scoring};

/// The working space for rerolls, which is kept between batches to spare allocations.
#[derive(Default)]
pub struct RerollScratch {
    /// For each die of the pool, the trials that don't reroll it.
    kept: Vec<TrialSet>,
    /// The dice that each trial is yet to throw again.
    dice_to_throw: TrialCounters,
}

/// A roll's rules, and the instruction set with which its dice are scored.
#[derive(Clone, Copy)]
pub struct BatchScorer<'a> {
    pub level: Level,
    pub scoring: &'a Scoring,
    pub increments: &'a ScoreIncrements,
}

impl BatchScorer<'_> {
    /// It is never inlined, so that one copy for each instruction set serves every sort of die.
    #[inline(never)]
    fn add_die(self, score: &mut BatchScore, die: &BatchDie, trials: &TrialSet, is_added: bool) {
        if !self.increments.is_plain {
            dispatch!(self.level, simd => score.add_die(simd, self.scoring, self.increments, die, trials, is_added));
            return;
        }
        // With the difficulty a constant, its comparison shrinks to a few instructions.
        dispatch!(self.level, simd => match self.scoring.difficulty {
            2 => score.add_plain_die::<2, _>(simd, die, trials),
            3 => score.add_plain_die::<3, _>(simd, die, trials),
            4 => score.add_plain_die::<4, _>(simd, die, trials),
            5 => score.add_plain_die::<5, _>(simd, die, trials),
            6 => score.add_plain_die::<6, _>(simd, die, trials),
            7 => score.add_plain_die::<7, _>(simd, die, trials),
            8 => score.add_plain_die::<8, _>(simd, die, trials),
            9 => score.add_plain_die::<9, _>(simd, die, trials),
            _ => score.add_plain_die::<10, _>(simd, die, trials),
        });
    }

    /// Adds the die of the first throw at `index`, for the trials that keep it.
    pub fn add_pool_die(
        self,
        score: &mut BatchScore,
        dice: &mut BatchDice,
        index: u16,
        trials: &TrialSet,
    ) {
        let die = dice.die(self.level, index.into());
        self.add_die(score, die, trials, false);
        let is_hunger_die = index < self.scoring.hunger.into();
        if is_hunger_die {
            dispatch!(self.level, simd => {
                score.has_hunger_ten.insert_all(simd, &die.showing(simd, Faces::TEN, trials));
                score.has_hunger_one.insert_all(simd, &die.showing(simd, Faces::ONE, trials));
            });
        }
    }

    /// Adds a whole pool, with its rerolls.
    pub fn add_pool_with_rerolls(
        self,
        score: &mut BatchScore,
        streams: &mut RollStreams,
        pool: u16,
        scratch: &mut RerollScratch,
    ) {
        scratch.kept.clear();
        scratch.kept.resize(pool.into(), TrialSet::FULL);
        for (reroll, new_dice) in self.scoring.rerolls.iter().zip(&mut streams.rerolls) {
            if reroll.faces.has_any() {
                self.choose_dice_to_reroll(&mut streams.pool, reroll, scratch);
                self.add_rerolled_dice(score, new_dice, reroll, &mut scratch.dice_to_throw);
            }
        }
        for (index, trials) in (0..pool).zip(&scratch.kept) {
            self.add_pool_die(score, &mut streams.pool, index, trials);
        }
    }

    /// Takes the dice that a rule rerolls out of those that are kept, and counts them.
    fn choose_dice_to_reroll(
        self,
        pool_dice: &mut BatchDice,
        reroll: &Reroll,
        scratch: &mut RerollScratch,
    ) {
        let RerollScratch {
            kept,
            dice_to_throw,
        } = scratch;
        dice_to_throw.clear();
        // Only with a limit does it matter that the lowest dice are taken first.
        let runs = match reroll.limit {
            Some(_) => self.scoring.equivalent_runs(reroll.faces),
            None => vec![reroll.faces],
        };
        let hunger_dice = usize::from(self.scoring.hunger);
        for run in runs {
            for (index, keeping) in kept.iter_mut().enumerate().skip(hunger_dice) {
                let die = pool_dice.die(self.level, index);
                dispatch!(self.level, simd => {
                    let mut rerolling = die.showing(simd, run, keeping);
                    if let Some(limit) = reroll.limit {
                        let at_limit = dice_to_throw.at_least(simd, limit.into());
                        rerolling = rerolling.and_not(simd, &at_limit);
                    }
                    dice_to_throw.step(simd, &rerolling, &TrialSet::EMPTY);
                    *keeping = keeping.and_not(simd, &rerolling);
                });
            }
        }
    }

    /// Gives each trial new dice until it has no more to throw. It makes no difference which die a
    /// new one replaces, so they are taken in order.
    fn add_rerolled_dice(
        self,
        score: &mut BatchScore,
        new_dice: &mut BatchDice,
        reroll: &Reroll,
        dice_to_throw: &mut TrialCounters,
    ) {
        let rejected_faces = if reroll.repeats {
            reroll.faces
        } else {
            Faces::NONE
        };
        for index in 0.. {
            let waiting = dispatch!(self.level, simd => {
                non_empty(simd, dice_to_throw.at_least(simd, 1))
            });
            let Some(waiting) = waiting else { break };
            let die = new_dice.die(self.level, index);
            let accepting = dispatch!(self.level, simd => {
                let rejecting = die.showing(simd, rejected_faces, &waiting);
                let accepting = waiting.and_not(simd, &rejecting);
                dice_to_throw.decrement_positive(simd, &accepting);
                accepting
            });
            self.add_die(score, die, &accepting, false);
        }
    }

    /// Gives each trial added dice, in order, for as long as it is owed any.
    pub fn explode(self, score: &mut BatchScore, added_dice: &mut BatchDice) {
        for index in 0.. {
            let waiting = dispatch!(self.level, simd => {
                let waiting = score.dice_to_add.at_least(simd, 1);
                score.dice_to_add.decrement_positive(simd, &waiting);
                non_empty(simd, waiting)
            });
            let Some(waiting) = waiting else { break };
            self.add_die(score, added_dice.die(self.level, index), &waiting, true);
        }
    }
}

#[inline(always)]
fn non_empty<S: Simd>(simd: S, trials: TrialSet) -> Option<TrialSet> {
    if trials.has_any(simd) {
        Some(trials)
    } else {
        None
    }
}
