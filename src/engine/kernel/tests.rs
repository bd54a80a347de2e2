//! Tests of the bit-sliced kernel against the library's generator, and against dice that are
//! scored one at a time.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use proptest::prelude::*;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::batch_dice::{BatchDice, RollId, RollStreams, is_rejected, lane_states, three_d5s};
use super::scored_roll::ScoredRoll;
use super::single_roll::count_endings;
use super::trial_set::{BATCH_TRIALS, Batch, BitBlock, TrialSet};
use super::twice_scored_roll::{TwiceScoredRoll, second_roll_of};
use super::xoshiro_lanes::XoshiroLanes;
use crate::dice::{DiceRules, PackedDice, Roll, RollTwice, ThrowKind};
use crate::engine::graph::Transition;
use crate::engine::random_streams::{DiceStream, StreamAddress, StreamKey};
use crate::engine::tests::{any_roll, fits_distribution, seeded_config};

/// Every kernel that this processor can run.
fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best, Level::fallback()];
    #[cfg(target_arch = "x86_64")]
    {
        levels.extend(best.as_avx2().map(Level::Avx2));
        levels.extend(best.as_sse4_2().map(Level::Sse4_2));
    }
    levels.push(Level::baseline());
    levels
}

fn open_dice(address: StreamAddress) -> BatchDice {
    let mut dice = BatchDice::default();
    dice.open(address);
    dice
}

#[test]
fn lanes_give_what_the_library_gives() {
    for level in levels() {
        let state = lane_states([1, 2, 3]);
        let mut library: [_; 8] = std::array::from_fn(|lane| {
            let bytes = state.map(|word| word[lane].to_le_bytes());
            Xoshiro256PlusPlus::from_seed(bytes.as_flattened().try_into().unwrap())
        });
        dispatch!(level, simd => {
            let mut lanes = XoshiroLanes::load(simd, &state);
            for _ in 0..100 {
                assert_eq!(lanes.next().to_array(), library.each_mut().map(Rng::next_u64));
            }
        });
    }
}

#[test]
fn the_accepted_patterns_give_each_combination_of_three_d5s_once() {
    let mut combinations: Vec<[u64; 3]> = dispatch!(Level::fallback(), simd => {
        let mut combinations = Vec::new();
        for pattern in 0..128u64 {
            let draw = std::array::from_fn(|bit| BitBlock::splat(simd, (pattern >> bit) & 1));
            if is_rejected(draw)[0] & 1 == 0 {
                let value = |digits: [BitBlock<_>; 3]| {
                    (0..3).map(|place| (digits[place][0] & 1) << place).sum()
                };
                combinations.push(three_d5s(draw).map(value));
            }
        }
        combinations
    });
    combinations.sort();
    assert_eq!(
        combinations,
        (0..125)
            .map(|n| [n / 25, n / 5 % 5, n % 5])
            .collect::<Vec<_>>()
    );
}

#[test]
fn faces_are_fair_and_independent_of_the_dice_before() {
    // The first three come of one draw, and the others of two.
    for numbers in [[0, 1, 2], [1, 2, 3]] {
        let mut combinations = [0; 1000];
        for batch in 0..500 {
            let mut dice = open_dice([7, batch, 0]);
            let three = numbers.map(|number| dice.die(Level::new(), number).clone());
            for trial in 0..BATCH_TRIALS as usize {
                let [a, b, c] = three.each_ref().map(|die| usize::from(die.face(trial) - 1));
                combinations[100 * a + 10 * b + c] += 1;
            }
        }
        assert!(
            fits_distribution(&combinations, &[0.001; 1000]),
            "{numbers:?}"
        );
    }
}

#[test]
fn streamed_dice_are_fair_and_independent_of_the_die_before() {
    let mut pairs = [0; 100];
    for trial in 0..100_000 {
        // Odd handfuls, so that pairs straddle two throws, and two segments.
        let mut faces = Vec::new();
        for segment in 0..2 {
            let mut dice = DiceStream::new(StreamKey::default().child(7).child(trial), segment);
            faces.extend(
                [9, 1, 5]
                    .into_iter()
                    .flat_map(|count| dice.throw(count).faces()),
            );
        }
        for pair in faces.chunks(2) {
            pairs[usize::from((pair[0] - 1) * 10 + pair[1] - 1)] += 1;
        }
    }
    assert!(fits_distribution(&pairs, &[0.01; 100]));
}

#[test]
fn draws_are_uniform_where_the_bound_does_not_divide_a_word() {
    // Without redrawing, one value in three would come up twice as often as the others.
    let mut dice = DiceStream::new(StreamKey::default(), 0);
    let mut thirds = [0; 3];
    for _ in 0..10_000 {
        let mut kept = 0;
        dice.draw([3 << 62].into_iter(), |_, value| kept = value);
        thirds[(kept % 3) as usize] += 1;
    }
    assert!(fits_distribution(&thirds, &[1.0 / 3.0; 3]));
}

#[test]
fn a_short_batch_holds_exactly_its_trials() {
    for trials in [0, 1, 63, 64, 65, 4095, 4096] {
        let set = TrialSet::first_n(trials);
        assert!((0..BATCH_TRIALS).all(|trial| set.contains(trial as usize) == (trial < trials)));
    }
}

fn open_streams(seed: u64) -> RollStreams {
    RollStreams {
        pool: open_dice([seed, 0, 0]),
        added: open_dice([seed, 0, 1]),
        rerolls: [open_dice([seed, 0, 2]), open_dice([seed, 0, 3])],
    }
}

/// Plays one trial's faces through the scalar scorer, and gives the rank of its outcome.
fn rank_by_hand(roll: &Roll, streams: &mut RollStreams, trial: usize) -> usize {
    let mut thrown_by_stream = [0; 4];
    let outcome = roll.play_detailed(|kind, count| {
        let (dice, thrown) = match kind {
            ThrowKind::First => (&mut streams.pool, &mut thrown_by_stream[0]),
            ThrowKind::Added => (&mut streams.added, &mut thrown_by_stream[1]),
            ThrowKind::Reroll(index) => (
                &mut streams.rerolls[index],
                &mut thrown_by_stream[2 + index],
            ),
        };
        PackedDice::from_fn(count, || {
            let face = dice.die(Level::fallback(), *thrown).face(trial);
            *thrown += 1;
            face
        })
    });
    roll.ranking().rank(outcome)
}

/// Counts 3,000 trials of a single roll in runs of `stride` ranks, the last of which takes all the
/// rest.
fn count_every_few_ranks(
    level: Level,
    seed: u64,
    roll: &Roll,
    stride: usize,
) -> Vec<(Range<usize>, u64)> {
    let rank_count = roll.ranking().rank_count(roll.max_successes());
    let mut ends: Vec<usize> = (1..rank_count).step_by(stride).collect();
    ends.push(rank_count);
    let transitions: Vec<Transition> = (0..)
        .zip(&ends)
        .map(|(to, &end)| Transition {
            end_rank: end as u32,
            to,
        })
        .collect();

    let mut scored = ScoredRoll::new(*roll);
    let (score, level_counts) =
        scored.score_and_counts(level, 0, &mut open_streams(seed), roll.pool);
    let batch = Batch::new(0, 3000);
    let mut counts = vec![0; transitions.len()];
    dispatch!(level, simd => {
        count_endings(simd, score, level_counts, roll, &batch, &transitions, &mut counts);
    });

    ends.insert(0, 0);
    *ends.last_mut().unwrap() = usize::MAX;
    ends.windows(2)
        .map(|pair| pair[0]..pair[1])
        .zip(counts)
        .collect()
}

proptest! {
    #![proptest_config(seeded_config(80))]

    #[test]
    fn every_kernel_scores_each_trial_as_its_dice_would_by_hand(roll in any_roll(100), seed: u64) {
        let roll = roll.once();
        let mut streams = open_streams(seed);
        let by_hand: Vec<usize> = (0..BATCH_TRIALS as usize)
            .map(|trial| rank_by_hand(&roll, &mut streams, trial))
            .collect();

        for level in levels() {
            let mut scored = ScoredRoll::new(Roll { pool: 0, ..roll });
            let mut streams = open_streams(seed);
            // A larger pool and a smaller one come first, as they may in a sweep.
            scored.rank_sets(level, 0, &mut streams, roll.pool + 2, 3);
            scored.rank_sets(level, 0, &mut streams, roll.pool.div_ceil(2), 3);
            let sets = scored.rank_sets(level, 0, &mut streams, roll.pool, 100_000);
            for (trial, rank) in by_hand.iter().enumerate() {
                let ranks_beaten = sets.above.iter().filter(|set| set.contains(trial)).count();
                prop_assert_eq!(sets.first_rank + ranks_beaten, *rank);
            }

            for stride in [1, 3, 1000] {
                let counted = count_every_few_ranks(level, seed, &roll, stride);
                for (index, (ranks, count)) in counted.into_iter().enumerate() {
                    let expected = by_hand[..3000].iter().filter(|rank| ranks.contains(rank));
                    prop_assert_eq!(count, expected.count() as u64, "{} by {}", index, stride);
                }
            }
        }
    }
}

#[test]
fn a_botch_is_counted_whatever_its_faces_cancel() {
    for one_cancels in 0..=3 {
        let mut worth = [1; 8];
        worth[0] = -1;
        let rules = DiceRules {
            one_cancels,
            worth,
            ..DiceRules::PLAIN
        };
        let roll = rules.roll(2, 8);
        let mut streams = open_streams(1);
        let by_hand = (0..3000).filter(|&trial| rank_by_hand(&roll, &mut streams, trial) == 0);
        let (_, botches) = count_every_few_ranks(Level::new(), 1, &roll, 1)[0];
        assert_eq!(botches, by_hand.count() as u64, "{one_cancels}");
    }
}

proptest! {
    #![proptest_config(seeded_config(20))]

    #[test]
    fn each_trial_keeps_the_roll_that_it_would_by_hand(
        mut roll in any_roll(12),
        keeps_best: bool,
        seed: u64,
    ) {
        roll.scoring.roll_twice = if keeps_best { RollTwice::Best } else { RollTwice::Worst };
        let id = RollId { seed, batch: 0, number: 0 };
        let [mut streams, mut second_streams] = [id, second_roll_of(id)].map(|id| {
            let mut streams = RollStreams::default();
            streams.open(id);
            streams
        });
        let mut scored = TwiceScoredRoll::new(roll);
        let mut by_hand = Vec::new();
        for trial in 0..BATCH_TRIALS as usize {
            let ranks = [&mut streams, &mut second_streams]
                .map(|streams| rank_by_hand(&roll.once(), streams, trial));
            let [first, second] = ranks.map(|rank| roll.ranking().outcome_at(rank));
            by_hand.push(ranks[usize::from(roll.keeps_second(first, second))]);
        }

        let sets = scored.rank_sets(Level::new(), id, &mut streams, &roll);
        for (trial, rank) in by_hand.iter().enumerate() {
            let ranks_beaten = sets.above.iter().filter(|set| set.contains(trial)).count();
            prop_assert_eq!(sets.first_rank + ranks_beaten, *rank);
        }
    }
}
