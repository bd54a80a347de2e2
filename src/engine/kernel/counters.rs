//! A signed counter for each trial of a batch, stored as one [`TrialSet`] for each binary digit.

use fearless_simd::prelude::*;

use super::trial_set::{BLOCKS, BitBlock, TrialSet, compare_digit, zero_block};

/// How many blocks a comparison works on at once, which is as many as stay in registers.
const GROUP: usize = 4;
/// A step holds two values for each block, so it works on half as many.
const STEP_GROUP: usize = GROUP / 2;

/// One counter for each trial. They gain a digit before any could overflow.
#[derive(Default)]
pub struct TrialCounters {
    /// The digits are in two's complement, the lowest first. There are three or more.
    digits: Vec<TrialSet>,
    /// No trial's count is further from 0 than this.
    max_magnitude: u32,
}

impl TrialCounters {
    pub fn clear(&mut self) {
        self.digits.clear();
        self.digits.resize(3, TrialSet::EMPTY);
        self.max_magnitude = 0;
    }

    /// Gives the digits that are worth 1 and 2.
    #[inline(always)]
    pub fn lowest_digits(&self) -> [&TrialSet; 2] {
        [&self.digits[0], &self.digits[1]]
    }

    pub fn copy_from(&mut self, source: &TrialCounters) {
        self.digits.clone_from(&source.digits);
        self.max_magnitude = source.max_magnitude;
    }

    /// Adds one for the trials in `up`, and takes one from those in `down`. No trial may be in
    /// both.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, up: &TrialSet, down: &TrialSet) {
        self.step_by_block(
            simd,
            #[inline(always)]
            |block| (up.block(simd, block), down.block(simd, block)),
        );
    }

    /// Does as [`TrialCounters::step`], with a function that gives `up` and `down` for each block.
    #[inline(always)]
    pub fn step_by_block<S: Simd>(
        &mut self,
        simd: S,
        mut up_and_down: impl FnMut(usize) -> (BitBlock<S>, BitBlock<S>),
    ) {
        self.max_magnitude += 1;
        let sign_place = self.digits.len() - 1;
        if self.max_magnitude >> sign_place != 0 {
            // Repeating the sign digit widens a number without changing it.
            self.digits.extend_from_within(sign_place..);
        }
        for first_block in (0..BLOCKS).step_by(STEP_GROUP) {
            let mut group = [(zero_block(simd), zero_block(simd)); STEP_GROUP];
            for (block, (carry, is_down)) in (first_block..).zip(&mut group) {
                let (up, down) = up_and_down(block);
                *is_down = down;
                *carry = up | down;
            }
            for digit in &mut self.digits {
                for (block, (carry, is_down)) in (first_block..).zip(&mut group) {
                    let old = digit.block(simd, block);
                    digit.set_block(block, old ^ *carry);
                    // Counting up carries past a 1, and counting down borrows past a 0.
                    *carry &= old ^ *is_down;
                }
            }
        }
    }

    /// Takes one from some trials whose counts are all above 0, which never needs another digit.
    #[inline(always)]
    pub fn decrement_positive<S: Simd>(&mut self, simd: S, trials: &TrialSet) {
        self.max_magnitude -= 1;
        self.step(simd, &TrialSet::EMPTY, trials);
    }

    /// Gives the trials whose count is `threshold` or more.
    #[inline(always)]
    pub fn at_least<S: Simd>(&self, simd: S, threshold: i32) -> TrialSet {
        let mut trials = TrialSet::EMPTY;
        self.write_at_least(simd, threshold, &mut trials);
        trials
    }

    /// Does the same as [`TrialCounters::at_least`], but writes into `out` to spare a copy.
    #[inline(always)]
    pub fn write_at_least<S: Simd>(&self, simd: S, threshold: i32, out: &mut TrialSet) {
        let (sign, digits) = match self.digits.split_last() {
            Some(split) if threshold.unsigned_abs() <= self.max_magnitude => split,
            _ => {
                *out = if threshold < 0 {
                    TrialSet::FULL
                } else {
                    TrialSet::EMPTY
                };
                return;
            }
        };
        // Any digits match or beat the zeros at the low end of the threshold.
        let low_zeros = threshold.trailing_zeros() as usize;
        // Each digit costs a branch, so that branch is made to serve a whole group of blocks.
        for first_block in (0..BLOCKS).step_by(GROUP) {
            let mut group = [!zero_block(simd); GROUP];
            for (place, digit) in digits.iter().enumerate().skip(low_zeros) {
                for (block, so_far) in (first_block..).zip(&mut group) {
                    *so_far =
                        compare_digit(*so_far, digit.block(simd, block), threshold as u32 >> place);
                }
            }
            // Negative numbers are ordered by their digits too, and all the rest are above them.
            if threshold < 0 {
                for (block, so_far) in (first_block..).zip(group) {
                    out.set_block(block, so_far | !sign.block(simd, block));
                }
            } else {
                for (block, so_far) in (first_block..).zip(group) {
                    out.set_block(block, so_far & !sign.block(simd, block));
                }
            }
        }
    }
}
