//! One roll scored for a whole batch, and the sets of trials that beat each rank.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use super::batch_dice::RollStreams;
use super::batch_score::BatchScore;
use super::batch_scorer::{BatchScorer, RerollScratch};
use super::level_condition::LevelRules;
use super::level_counts::LevelCounts;
use super::score_increments::ScoreIncrements;
use super::trial_set::{TrialSet, get_or_grow};
use crate::dice::{HungerFlags, Roll, Scoring};

/// For each rank in a range, the trials whose outcome is better than that rank.
#[derive(Clone, Copy, Default)]
pub struct RankSets<'a> {
    /// No trial ranks below this.
    pub first_rank: usize,
    /// `above[n]` holds the trials that rank above `first_rank + n`.
    pub above: &'a [TrialSet],
}

/// A cache of one batch's score under one [`Scoring`], for the pool that was last asked for.
///
/// With no rerolls, a larger pool carries on from the score of a smaller one.
pub struct ScoredRoll {
    /// The batch that is scored, if any is yet.
    batch: Option<u64>,
    roll: Roll,
    increments: ScoreIncrements,
    pool_score: BatchScore,
    /// The score of the pool together with its added dice, if dice explode.
    exploded_score: BatchScore,
    reroll_scratch: RerollScratch,
    /// For each level of the roll's ranking, the trials that did better.
    above_level: Vec<TrialSet>,
    /// The entries of `above_level` that are up to date, from the lowest level that any trial has.
    built_levels: Range<usize>,
    /// Whether no trial is above the last level that is built.
    is_complete: bool,
    /// For each rank, the trials that did better. It is used only if Hunger flags split the levels.
    above_rank: Vec<TrialSet>,
    level_counts: LevelCounts,
}

impl ScoredRoll {
    pub fn new(roll: Roll) -> ScoredRoll {
        ScoredRoll {
            batch: None,
            roll,
            increments: ScoreIncrements::of(&roll.scoring),
            pool_score: BatchScore::default(),
            exploded_score: BatchScore::default(),
            reroll_scratch: RerollScratch::default(),
            above_level: Vec::new(),
            built_levels: 0..0,
            is_complete: false,
            above_rank: Vec::new(),
            level_counts: LevelCounts::default(),
        }
    }

    pub fn scoring(&self) -> &Scoring {
        &self.roll.scoring
    }

    /// Gives the sets for `pool` dice, for at least the ranks below `end_rank`. They may stop
    /// sooner, where no trial does any better.
    #[inline]
    pub fn rank_sets(
        &mut self,
        level: Level,
        batch: u64,
        streams: &mut RollStreams,
        pool: u16,
        end_rank: usize,
    ) -> RankSets<'_> {
        self.ensure_scored(level, batch, streams, pool);
        let has_flags = self.roll.scoring.tracks_hunger_flags;
        let end_level = if has_flags { usize::MAX } else { end_rank };
        if self.built_levels.end < end_level && !self.is_complete {
            dispatch!(level, simd => self.build_levels(simd, end_level));
            if has_flags {
                dispatch!(level, simd => self.split_levels_by_flags(simd));
            }
        }
        if has_flags {
            RankSets {
                first_rank: self.built_levels.start * HungerFlags::COMBINATIONS,
                above: &self.above_rank,
            }
        } else {
            RankSets {
                first_rank: self.built_levels.start,
                above: &self.above_level[self.built_levels.clone()],
            }
        }
    }

    /// Gives the score of `pool` dice, with the counts that have been made of it so far.
    #[inline]
    pub fn score_and_counts(
        &mut self,
        level: Level,
        batch: u64,
        streams: &mut RollStreams,
        pool: u16,
    ) -> (&BatchScore, &mut LevelCounts) {
        self.ensure_scored(level, batch, streams, pool);
        let score = final_score(&self.roll.scoring, &self.pool_score, &self.exploded_score);
        (score, &mut self.level_counts)
    }

    #[inline]
    fn ensure_scored(&mut self, level: Level, batch: u64, streams: &mut RollStreams, pool: u16) {
        if self.batch != Some(batch) || self.roll.pool != pool {
            self.score(level, batch, streams, pool);
        }
    }

    fn score(&mut self, level: Level, batch: u64, streams: &mut RollStreams, pool: u16) {
        let scoring = &self.roll.scoring;
        let scorer = BatchScorer {
            level,
            scoring,
            increments: &self.increments,
        };
        let mut scored_dice = self.roll.pool;
        if self.batch != Some(batch) || scored_dice > pool || scoring.has_rerolls() {
            self.pool_score.clear(scoring);
            scored_dice = 0;
        }
        if scoring.has_rerolls() {
            scorer.add_pool_with_rerolls(
                &mut self.pool_score,
                streams,
                pool,
                &mut self.reroll_scratch,
            );
        } else {
            for index in scored_dice..pool {
                scorer.add_pool_die(
                    &mut self.pool_score,
                    &mut streams.pool,
                    index,
                    &TrialSet::FULL,
                );
            }
        }
        if scoring.again.has_any() {
            self.exploded_score.copy_from(&self.pool_score, scoring);
            scorer.explode(&mut self.exploded_score, &mut streams.added);
        }
        self.batch = Some(batch);
        self.roll.pool = pool;
        self.built_levels = 0..0;
        self.is_complete = false;
        self.level_counts.clear();
    }

    /// Builds the levels below `end_level`, or until no trial does any better.
    #[inline(always)]
    fn build_levels<S: Simd>(&mut self, simd: S, end_level: usize) {
        if self.built_levels.is_empty() {
            self.build_botch_levels(simd);
        }
        let score = final_score(&self.roll.scoring, &self.pool_score, &self.exploded_score);
        let rules = LevelRules::of(&self.roll);
        while self.built_levels.end < end_level && !self.is_complete {
            let level = self.built_levels.end;
            let above = get_or_grow(&mut self.above_level, level);
            score.write_passing(
                simd,
                &self.roll.scoring,
                rules.condition_above(level),
                above,
            );
            self.is_complete = !above.has_any(simd);
            self.built_levels.end += 1;
        }
    }

    /// Builds the levels of the botches. Those with many 1s are rare, so it works from the mildest
    /// botch down, and stops at a level that no trial has.
    #[inline(always)]
    fn build_botch_levels<S: Simd>(&mut self, simd: S) {
        let score = final_score(&self.roll.scoring, &self.pool_score, &self.exploded_score);
        let botch_levels = self.roll.ranking().botch_levels;
        let rules = LevelRules::of(&self.roll);
        let mut lowest = botch_levels - 1;
        loop {
            let above = get_or_grow(&mut self.above_level, lowest);
            score.write_passing(
                simd,
                &self.roll.scoring,
                rules.condition_above(lowest),
                above,
            );
            if lowest == 0 || above.is_full(simd) {
                break;
            }
            lowest -= 1;
        }
        self.built_levels = lowest..botch_levels;
    }

    /// Fills `above_rank` by splitting each level into its combinations of Hunger flags.
    #[inline(always)]
    fn split_levels_by_flags<S: Simd>(&mut self, simd: S) {
        let score = final_score(&self.roll.scoring, &self.pool_score, &self.exploded_score);
        // For each combination but the last, these are the trials that have a later one.
        let mut above_flags = [TrialSet::EMPTY; HungerFlags::COMBINATIONS - 1];
        let mut remaining = TrialSet::FULL;
        for (index, above) in above_flags.iter_mut().enumerate() {
            let flags = HungerFlags::from_index(index);
            remaining = remaining.and_not(simd, &score.with_hunger_flags(simd, flags));
            *above = remaining;
        }

        self.above_rank.clear();
        let mut reached_level = &TrialSet::FULL;
        for above_level in &self.above_level[self.built_levels.clone()] {
            for later_flags in &above_flags {
                let above = later_flags.and(simd, reached_level).or(simd, above_level);
                self.above_rank.push(above);
            }
            self.above_rank.push(*above_level);
            reached_level = above_level;
        }
    }
}

/// Picks the score that includes every die. It is not a method, so that it borrows only these
/// fields.
#[inline(always)]
fn final_score<'a>(
    scoring: &Scoring,
    pool: &'a BatchScore,
    exploded: &'a BatchScore,
) -> &'a BatchScore {
    if scoring.again.has_any() {
        exploded
    } else {
        pool
    }
}
