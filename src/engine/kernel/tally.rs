//! A signed count for each trial, kept as rows of binary digits.

use fearless_simd::prelude::*;

use super::row::{BLOCKS, Row, none, still_at_least};

/// Two's complement, lowest digit first. It widens before it could overflow.
#[derive(Default)]
pub struct Tally {
    digits: Vec<Row>,
    /// No trial's count is further from 0 than this.
    reach: u32,
}

impl Tally {
    pub fn clear(&mut self) {
        self.digits.clear();
        self.digits.push(Row::EMPTY);
        self.reach = 0;
    }

    pub fn copy_from(&mut self, other: &Tally) {
        self.digits.clone_from(&other.digits);
        self.reach = other.reach;
    }

    /// Adds one for the trials in `up` and takes one from those in `down`. None is in both.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, up: &Row, down: &Row) {
        self.reach += 1;
        if self.reach >> (self.digits.len() - 1) != 0 {
            self.digits.extend_from_within(self.digits.len() - 1..);
        }
        for first in (0..BLOCKS).step_by(4) {
            let mut blocks = [(none(simd), none(simd)); 4];
            for (block, (carry, is_down)) in (first..).zip(&mut blocks) {
                *is_down = down.get(simd, block);
                *carry = up.get(simd, block) | *is_down;
            }
            for digit in &mut self.digits {
                for (block, (carry, is_down)) in (first..).zip(&mut blocks) {
                    let old = digit.get(simd, block);
                    digit.set(block, old ^ *carry);
                    // Counting up carries past a 1, and counting down borrows past a 0.
                    *carry &= old ^ *is_down;
                }
            }
        }
    }

    /// Takes one from some trials whose counts are above 0, and so needs no more room.
    #[inline(always)]
    pub fn pay<S: Simd>(&mut self, simd: S, payers: &Row) {
        self.reach -= 1;
        self.step(simd, &Row::EMPTY, payers);
    }

    #[inline(always)]
    pub fn reaching<S: Simd>(&self, simd: S, least: i32) -> Row {
        let mut reached = Row::EMPTY;
        self.at_least(simd, least, &mut reached);
        reached
    }

    /// Fills `reached` with the trials whose count is `least` or more.
    #[inline(always)]
    pub fn at_least<S: Simd>(&self, simd: S, least: i32, reached: &mut Row) {
        let Some((sign, digits)) =
            self.digits.split_last().filter(|_| least.unsigned_abs() <= self.reach)
        else {
            return *reached = if least < 0 { Row::FULL } else { Row::EMPTY };
        };
        // Each digit costs a branch, so it serves as many blocks as stay in registers.
        for first in (0..BLOCKS).step_by(4) {
            let mut blocks = [!none(simd); 4];
            for (place, digit) in digits.iter().enumerate().skip(least.trailing_zeros() as usize) {
                for (block, so_far) in (first..).zip(&mut blocks) {
                    *so_far =
                        still_at_least(*so_far, digit.get(simd, block), least as u32 >> place);
                }
            }
            for (block, so_far) in (first..).zip(blocks) {
                // Below 0 the digits rank alike, and whatever is not below 0 is enough.
                let is_plus = !sign.get(simd, block);
                reached.set(block, if least < 0 { so_far | is_plus } else { so_far & is_plus });
            }
        }
    }
}
