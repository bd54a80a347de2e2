//! Counting the endings of a graph that has one roll, which needs no walk.
//!
//! A transition's count is the difference between those of the trials above its two ends. So the
//! work follows the number of transitions, and not the number of outcomes that the roll has.

use fearless_simd::prelude::*;

use super::batch_score::BatchScore;
use super::level_condition::LevelRules;
use super::level_counts::{LevelCounts, count_alone};
use super::trial_set::Batch;
use crate::dice::Roll;
use crate::engine::graph::Transition;

/// Whether each rank of a roll is a level of one throw's score, which is all that can be counted
/// here.
pub fn is_countable(roll: &Roll) -> bool {
    !roll.is_made_twice() && !roll.scoring.tracks_hunger_flags
}

/// Adds to `counts` how many trials take each transition.
///
/// The rare outcomes lie at both ends, so it works outwards from the mildest botch, and stops on
/// each side once every trial is accounted for.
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
