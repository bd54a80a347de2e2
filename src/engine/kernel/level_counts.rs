//! Counting the trials of a batch that are above a level of a roll's ranking.
//!
//! A sweep spends most of its time here. Four nets in a row differ only in their two lowest binary
//! digits, so the trials that reach each of them are counted in one pass.

use fearless_simd::{prelude::*, u16x16, u64x4};

use super::batch_score::BatchScore;
use super::counters::TrialCounters;
use super::level_condition::LevelCondition;
use super::trial_set::{BLOCKS, Batch, BitBlock, TrialSet, zero_block};
use crate::dice::Scoring;

/// The counts that have been made of one score, which the graphs with that roll share.
#[derive(Default)]
pub struct LevelCounts {
    groups: Vec<CountedGroup>,
    /// The trials that reach two multiples of 4 in a row. The end of one group starts the next.
    bounds: [Bound; 2],
}

/// How many trials reach each of the four nets after `floor`, which is a multiple of 4.
struct CountedGroup {
    floor: i32,
    /// Whether a trial with a hit is counted whatever its net.
    hits_pass: bool,
    counts: [u64; 4],
}

/// The trials whose net is at least `min_net`. They are stale if it is `None`.
#[derive(Default)]
struct Bound {
    min_net: Option<i32>,
    trials: TrialSet,
}

impl LevelCounts {
    #[inline]
    pub fn clear(&mut self) {
        self.groups.clear();
        for bound in &mut self.bounds {
            bound.min_net = None;
        }
    }

    /// Counts a batch's trials that meet a condition, and keeps the counts of the levels next to it.
    #[inline(always)]
    pub fn count_with_neighbours<S: Simd>(
        &mut self,
        simd: S,
        score: &BatchScore,
        scoring: &Scoring,
        condition: LevelCondition,
        batch: &Batch,
    ) -> u64 {
        let trials = &batch.trials;
        let (min_net, hits_pass) = match condition {
            LevelCondition::Net(min_net) => (min_net, false),
            LevelCondition::HitOrNet(min_net) => (min_net, true),
            LevelCondition::FewerOnes(_) => {
                return count_alone(simd, score, scoring, condition, trials);
            }
        };
        let place_in_group = (min_net - 1).rem_euclid(4);
        let floor = min_net - 1 - place_in_group;
        for group in self.groups.iter().rev() {
            if group.floor == floor && group.hits_pass == hits_pass {
                return group.counts[place_in_group as usize];
            }
        }
        // In a large pool, a whole batch often has no trial without a hit.
        if hits_pass && score.any_hit.is_full(simd) {
            return batch.len;
        }
        let exempt = if hits_pass {
            &score.any_hit
        } else {
            &TrialSet::EMPTY
        };
        let counts = self.count_group(simd, &score.net, floor, trials, exempt);
        self.groups.push(CountedGroup {
            floor,
            hits_pass,
            counts,
        });
        counts[place_in_group as usize]
    }

    /// Counts how many of `trials` reach each of the four nets after `floor`. Those in `exempt` are
    /// taken to reach them all.
    #[inline(always)]
    fn count_group<S: Simd>(
        &mut self,
        simd: S,
        nets: &TrialCounters,
        floor: i32,
        trials: &TrialSet,
        exempt: &TrialSet,
    ) -> [u64; 4] {
        // Multiples of 4 take the two places in turn.
        let [even, odd] = &mut self.bounds;
        let (lower, upper) = if floor % 8 == 0 {
            (even, odd)
        } else {
            (odd, even)
        };
        lower.move_to(simd, nets, floor);
        upper.move_to(simd, nets, floor + 4);

        let [low_digit, high_digit] = nets.lowest_digits();
        let mut past = BitCounter::new(simd);
        let mut with_low_bit = BitCounter::new(simd);
        let mut with_high_bit = BitCounter::new(simd);
        let mut with_both_bits = BitCounter::new(simd);
        for block in 0..BLOCKS {
            let counted = trials.block(simd, block);
            let past_group = upper.trials.block(simd, block) | exempt.block(simd, block);
            let in_group = lower.trials.block(simd, block) & counted & !past_group;
            let has_low_bit = in_group & low_digit.block(simd, block);
            let has_high_bit = in_group & high_digit.block(simd, block);
            past.add(past_group & counted);
            with_low_bit.add(has_low_bit);
            with_high_bit.add(has_high_bit);
            with_both_bits.add(has_low_bit & has_high_bit);
        }
        // Within the group, the two bits spell how far a net is above `floor`.
        let past = past.total();
        let from_third = past + with_both_bits.total();
        let from_second = past + with_high_bit.total();
        let from_first = from_second + with_low_bit.total() - with_both_bits.total();
        [from_first, from_second, from_third, past]
    }
}

impl Bound {
    #[inline(always)]
    fn move_to<S: Simd>(&mut self, simd: S, nets: &TrialCounters, min_net: i32) {
        if self.min_net != Some(min_net) {
            self.min_net = Some(min_net);
            nets.write_at_least(simd, min_net, &mut self.trials);
        }
    }
}

/// Counts the bits of the blocks of one set.
///
/// Vector instructions are quickest with a count for each byte, and plain ones with a count for each
/// word.
#[derive(Clone, Copy)]
struct BitCounter<S: Simd> {
    counts: BitBlock<S>,
    counts_by_word: bool,
}

impl<S: Simd> BitCounter<S> {
    #[inline(always)]
    fn new(simd: S) -> BitCounter<S> {
        BitCounter {
            counts: zero_block(simd),
            counts_by_word: simd.level().is_fallback(),
        }
    }

    #[inline(always)]
    fn add(&mut self, bits: BitBlock<S>) {
        // No byte's count overflows, so they can be added a word at a time.
        self.counts += if self.counts_by_word {
            bits.count_ones()
        } else {
            bits.to_bytes().count_ones().bitcast()
        };
    }

    #[inline(always)]
    fn total(self) -> u64 {
        if self.counts_by_word {
            return self.counts.reduce_sum();
        }
        // Two bytes are added together, and each has counted up to 8 bits of every block.
        const { assert!(2 * 8 * BLOCKS <= u8::MAX as usize) };
        let (low, high) = self.counts.split();
        let byte_pairs: u16x16<S> = (low + high).bitcast();
        let sums = (byte_pairs & 0xff) + (byte_pairs >> 8);
        // The product gathers the sum of a word's four quarters in the highest of them.
        let quarters = sums.bitcast::<u64x4<S>>().reduce_sum();
        quarters.wrapping_mul(0x0001_0001_0001_0001) >> 48
    }
}

/// Counts the `trials` that meet one condition.
pub fn count_alone<S: Simd>(
    simd: S,
    score: &BatchScore,
    scoring: &Scoring,
    condition: LevelCondition,
    trials: &TrialSet,
) -> u64 {
    simd.vectorize(
        #[inline(always)]
        || {
            let mut passing = TrialSet::EMPTY;
            score.write_passing(simd, scoring, condition, &mut passing);
            passing.count_shared(simd, trials)
        },
    )
}
