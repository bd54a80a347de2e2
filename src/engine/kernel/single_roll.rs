//! Counting the endings of a graph that has one roll, which needs no walk.
//!
//! A transition's count is the difference between those of the trials above its two ends. So the
//! work follows the number of transitions, and not the number of outcomes that the roll has.

use fearless_simd::prelude::*;

use super::batch_score::BatchScore;
use super::level_condition::LevelRules;
use super::level_counts::{LevelCounts, count_alone};
use super::trial_set::Batch;
use crate::dice::{HungerFlags, Roll};
use crate::engine::graph::Transition;

/// Adds to `counts` how many trials take each transition. The roll must be made only once.
#[inline(always)]
pub fn count_endings<S: Simd>(
    simd: S,
    score: &BatchScore,
    level_counts: &mut LevelCounts,
    roll: &Roll,
    batch: &Batch,
    transitions: &[Transition],
    counts: &mut [u64],
) {
    if roll.scoring.tracks_hunger_flags {
        count_by_hunger_flags(simd, score, level_counts, roll, batch, transitions, counts);
    } else {
        count_by_level(simd, score, level_counts, roll, batch, transitions, counts);
    }
}

/// Counts a roll whose ranks are its levels.
///
/// The rare outcomes lie at both ends, so it works outwards from the mildest botch, and stops on
/// each side once every trial is accounted for.
#[inline(always)]
fn count_by_level<S: Simd>(
    simd: S,
    score: &BatchScore,
    level_counts: &mut LevelCounts,
    roll: &Roll,
    batch: &Batch,
    transitions: &[Transition],
    counts: &mut [u64],
) {
    let scoring = &roll.scoring;
    let rules = LevelRules::of(roll);
    let condition_to_pass =
        |transition: &Transition| rules.condition_above(transition.end_rank as usize - 1);
    if let [worse, better] = transitions {
        let passed = count_alone(
            simd,
            score,
            scoring,
            condition_to_pass(worse),
            &batch.trials,
        );
        counts[worse.to as usize] += batch.len - passed;
        counts[better.to as usize] += passed;
        return;
    }

    let botch_levels = roll.ranking().botch_levels;
    // Each transition takes at least one rank, so the mildest botch's is no later than its rank.
    let mut start = botch_levels.min(transitions.len()) - 1;
    while start > 0 && transitions[start - 1].end_rank as usize >= botch_levels {
        start -= 1;
    }

    // These are the trials that reach each transition from `start` up.
    let mut reached = batch.len;
    for (index, transition) in transitions.iter().enumerate().skip(start) {
        // The last transition takes every higher rank too, as exploding dice have no maximum.
        let passed = if index + 1 == transitions.len() {
            0
        } else {
            level_counts.count_with_neighbours(
                simd,
                score,
                scoring,
                condition_to_pass(transition),
                batch,
            )
        };
        counts[transition.to as usize] += reached - passed;
        if passed == 0 {
            break;
        }
        reached = passed;
    }

    // Every botch has been given to `start`, so the worse ones are moved down one step at a time.
    for index in (0..start).rev() {
        let passed = level_counts.count_with_neighbours(
            simd,
            score,
            scoring,
            condition_to_pass(&transitions[index]),
            batch,
        );
        let worse_botches = batch.len - passed;
        if worse_botches == 0 {
            break;
        }
        counts[transitions[index + 1].to as usize] -= worse_botches;
        counts[transitions[index].to as usize] += worse_botches;
    }
}

/// Counts a roll whose levels are split by Hunger flags, one combination of flags at a time.
#[inline(always)]
fn count_by_hunger_flags<S: Simd>(
    simd: S,
    score: &BatchScore,
    level_counts: &mut LevelCounts,
    roll: &Roll,
    batch: &Batch,
    transitions: &[Transition],
    counts: &mut [u64],
) {
    let rules = LevelRules::of(roll);
    for flags_index in 0..HungerFlags::COMBINATIONS {
        let flags = HungerFlags::from_index(flags_index);
        let trials = score
            .with_hunger_flags(simd, flags)
            .and(simd, &batch.trials);
        let with_flags = Batch {
            number: batch.number,
            len: trials.count(simd),
            trials,
        };
        // What was counted before is of other trials.
        level_counts.clear();

        let mut reached = with_flags.len;
        let mut level = 0;
        let mut index = 0;
        while reached > 0 {
            let rank = level * HungerFlags::COMBINATIONS + flags_index;
            while index + 1 < transitions.len() && transitions[index].end_rank as usize <= rank {
                index += 1;
            }
            let condition = rules.condition_above(level);
            let passed = level_counts.count_with_neighbours(
                simd,
                score,
                &roll.scoring,
                condition,
                &with_flags,
            );
            counts[transitions[index].to as usize] += reached - passed;
            reached = passed;
            level += 1;
        }
    }
}
