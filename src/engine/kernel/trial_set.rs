//! A set of the trials of a batch, with one bit for each.

use fearless_simd::{prelude::*, u64x8};

/// The bits of 512 trials, whatever the processor's own vector width.
pub type BitBlock<S> = u64x8<S>;

/// The number of blocks in a [`TrialSet`].
pub const BLOCKS: usize = 8;

/// The number of trials in a batch. It is small enough that a roll's sets stay in the first-level
/// cache.
pub const BATCH_TRIALS: u64 = 512 * BLOCKS as u64;

/// Some of the trials of a batch. It also serves as one binary digit of a number that each trial
/// has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct TrialSet([[u64; 8]; BLOCKS]);

/// The trials that are played together, on dice that depend only on the seed and on its number.
pub struct Batch {
    pub number: u64,
    pub trials: TrialSet,
    /// How many trials it has.
    pub len: u64,
}

impl Batch {
    pub fn new(number: u64, len: u64) -> Batch {
        Batch {
            number,
            trials: TrialSet::first_n(len),
            len,
        }
    }
}

impl TrialSet {
    pub const EMPTY: TrialSet = TrialSet([[0; 8]; BLOCKS]);
    pub const FULL: TrialSet = TrialSet([[u64::MAX; 8]; BLOCKS]);

    /// Makes the set of the first `trials` of a batch.
    pub fn first_n(trials: u64) -> TrialSet {
        let mut set = TrialSet::FULL;
        let full_words = trials as usize / 64;
        let words = set.0.as_flattened_mut();
        for (index, word) in words.iter_mut().enumerate().skip(full_words) {
            let bits = trials.saturating_sub(64 * index as u64);
            *word = (1 << bits) - 1;
        }
        set
    }

    #[inline(always)]
    pub fn block<S: Simd>(&self, simd: S, block: usize) -> BitBlock<S> {
        BitBlock::load_array_ref(simd, &self.0[block])
    }

    #[inline(always)]
    pub fn set_block<S: Simd>(&mut self, block: usize, bits: BitBlock<S>) {
        bits.store_array(&mut self.0[block]);
    }

    #[inline(always)]
    pub fn and<S: Simd>(mut self, simd: S, other: &TrialSet) -> TrialSet {
        for block in 0..BLOCKS {
            self.set_block(block, self.block(simd, block) & other.block(simd, block));
        }
        self
    }

    #[inline(always)]
    pub fn or<S: Simd>(mut self, simd: S, other: &TrialSet) -> TrialSet {
        for block in 0..BLOCKS {
            self.set_block(block, self.block(simd, block) | other.block(simd, block));
        }
        self
    }

    /// Gives the trials that are in this set and not in the other.
    #[inline(always)]
    pub fn and_not<S: Simd>(mut self, simd: S, other: &TrialSet) -> TrialSet {
        for block in 0..BLOCKS {
            self.set_block(block, self.block(simd, block) & !other.block(simd, block));
        }
        self
    }

    /// Adds the trials of another set.
    #[inline(always)]
    pub fn insert_all<S: Simd>(&mut self, simd: S, other: &TrialSet) {
        for block in 0..BLOCKS {
            self.set_block(block, self.block(simd, block) | other.block(simd, block));
        }
    }

    #[inline(always)]
    pub fn count<S: Simd>(&self, simd: S) -> u64 {
        let mut counts = zero_block(simd);
        for block in 0..BLOCKS {
            counts += self.block(simd, block).count_ones();
        }
        counts.reduce_sum()
    }

    /// Counts the trials that are in both sets.
    #[inline(always)]
    pub fn count_shared<S: Simd>(&self, simd: S, other: &TrialSet) -> u64 {
        let mut counts = zero_block(simd);
        for block in 0..BLOCKS {
            counts += (self.block(simd, block) & other.block(simd, block)).count_ones();
        }
        counts.reduce_sum()
    }

    #[inline(always)]
    pub fn is_full<S: Simd>(&self, simd: S) -> bool {
        let mut intersection = !zero_block(simd);
        for block in 0..BLOCKS {
            intersection &= self.block(simd, block);
        }
        !any_bit_set(!intersection)
    }

    #[inline(always)]
    pub fn has_any<S: Simd>(&self, simd: S) -> bool {
        let mut union = zero_block(simd);
        for block in 0..BLOCKS {
            union |= self.block(simd, block);
        }
        any_bit_set(union)
    }

    #[cfg(test)]
    pub fn contains(&self, trial: usize) -> bool {
        let word = self.0.as_flattened()[trial / 64];
        (word >> (trial % 64)) & 1 == 1
    }
}

/// Gives the set at `index`, and grows the list if it is too short. The set may hold stale trials.
#[inline(always)]
pub fn get_or_grow(sets: &mut Vec<TrialSet>, index: usize) -> &mut TrialSet {
    if sets.len() <= index {
        sets.resize(index + 1, TrialSet::EMPTY);
    }
    &mut sets[index]
}

#[inline(always)]
pub fn zero_block<S: Simd>(simd: S) -> BitBlock<S> {
    BitBlock::splat(simd, 0)
}

#[inline(always)]
pub fn any_bit_set<S: Simd>(bits: BitBlock<S>) -> bool {
    bits.simd_eq(0).any_false()
}

/// Takes one step in comparing each trial's binary number with a threshold, from the lowest digit
/// up.
///
/// `so_far` holds the trials whose lower digits are at least the threshold's. The lowest bit of
/// `threshold` is its digit for this step.
#[inline(always)]
pub fn compare_digit<S: Simd>(
    so_far: BitBlock<S>,
    digit: BitBlock<S>,
    threshold: u32,
) -> BitBlock<S> {
    if threshold & 1 == 1 {
        so_far & digit
    } else {
        so_far | digit
    }
}
