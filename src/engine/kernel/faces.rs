//! Rolling real, unbiased faces: die after die, each for every trial of a batch at once.

use fearless_simd::{Level, dispatch, prelude::*};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;

use super::lanes::Lanes;
use super::row::{BLOCKS, Block, Row, any, none, still_at_least};
use crate::dice::Faces;
use crate::engine::streams::seeder;

/// One die of every trial: the four binary digits of its face less one, lowest first.
#[derive(Clone)]
pub struct Die([Row; 4]);

impl Die {
    /// The trials, among some, that show one of some faces.
    pub fn showing<S: Simd>(&self, simd: S, faces: Faces, among: &Row) -> Row {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut row = if faces.has(1) { *among } else { Row::EMPTY };
                for edge in faces.edges().iter() {
                    // With the face a constant, its comparison shrinks to a few instructions.
                    match edge {
                        2 => self.flip_from::<2, S>(simd, among, &mut row),
                        3 => self.flip_from::<3, S>(simd, among, &mut row),
                        4 => self.flip_from::<4, S>(simd, among, &mut row),
                        5 => self.flip_from::<5, S>(simd, among, &mut row),
                        6 => self.flip_from::<6, S>(simd, among, &mut row),
                        7 => self.flip_from::<7, S>(simd, among, &mut row),
                        8 => self.flip_from::<8, S>(simd, among, &mut row),
                        9 => self.flip_from::<9, S>(simd, among, &mut row),
                        _ => self.flip_from::<10, S>(simd, among, &mut row),
                    }
                }
                row
            },
        )
    }

    /// Flips in `row` the trials, among some, that show `FACE` or more.
    #[inline(always)]
    fn flip_from<const FACE: u32, S: Simd>(&self, simd: S, among: &Row, row: &mut Row) {
        for block in 0..BLOCKS {
            let mut reached = !none(simd);
            for (place, digit) in self.0.iter().enumerate() {
                reached = still_at_least(reached, digit.get(simd, block), (FACE - 1) >> place);
            }
            row.set(block, row.get(simd, block) ^ reached & among.get(simd, block));
        }
    }

    #[cfg(test)]
    pub fn face(&self, trial: usize) -> u8 {
        1 + (0..4).map(|place| u8::from(self.0[place].has(trial)) << place).sum::<u8>()
    }
}

pub fn lane_states(place: [u64; 3]) -> [[u64; 8]; 4] {
    let mut seeder = seeder(place);
    let lanes = [(); 8].map(|()| Xoshiro256PlusPlus::from_rng(&mut seeder).state());
    std::array::from_fn(|word| lanes.map(|lane| u64::from_le_bytes(lane.as_chunks().0[word])))
}

/// The dice of one stream, rolled in order as they are first wanted and then kept for the batch.
#[derive(Default)]
pub struct Dice {
    place: [u64; 3],
    state: [[u64; 8]; 4],
    rolled: usize,
    dice: Vec<Die>,
}

impl Dice {
    /// Points at the stream for a seed, batch and roll. Dice already rolled for it are kept.
    pub fn open(&mut self, place: [u64; 3]) {
        if self.place != place {
            (self.place, self.rolled) = (place, 0);
        }
    }

    pub fn die(&mut self, level: Level, number: usize) -> &Die {
        if self.rolled == 0 {
            self.state = lane_states(self.place);
        }
        while self.rolled <= number {
            if self.dice.len() == self.rolled {
                self.dice.push(Die([Row::EMPTY; 4]));
            }
            let (state, die) = (&mut self.state, &mut self.dice[self.rolled]);
            dispatch!(level, simd => roll_die(simd, state, die));
            self.rolled += 1;
        }
        &self.dice[number]
    }
}

/// A d10 is a coin and a d5. Four random bits give the d5: of their 16 patterns, 12 give 0 to 3
/// through the two low digits, three give 4, and the last is void. So there is no bias at all.
#[inline(always)]
fn draw_d5<S: Simd>(lanes: &mut Lanes<S>) -> ([Block<S>; 3], Block<S>) {
    let (four, high, low) = (lanes.next() & lanes.next(), lanes.next(), lanes.next());
    let void = four & high & low;
    ([low & !four, high & !four, four & !void], void)
}

#[inline(always)]
fn roll_die<S: Simd>(simd: S, state: &mut [[u64; 8]; 4], Die([coin, d5 @ ..]): &mut Die) {
    let (mut lanes, mut waiting) = (Lanes::load(simd, state), [none(simd); BLOCKS]);
    for (block, waiting) in waiting.iter_mut().enumerate() {
        coin.set(block, lanes.next());
        let (digits, void) = draw_d5(&mut lanes);
        for (row, digit) in d5.iter_mut().zip(digits) {
            row.set(block, digit);
        }
        *waiting = void;
    }
    // Few trials drew a void, so one block of fresh draws serves them all: each draw goes to the
    // first trial that waits at its place in any block, and to no other.
    loop {
        let (digits, void) = draw_d5(&mut lanes);
        let (mut unused, mut still_waiting) = (!void, none(simd));
        for (block, waiting) in waiting.iter_mut().enumerate() {
            let takers = *waiting & unused;
            for (row, digit) in d5.iter_mut().zip(digits) {
                row.set(block, row.get(simd, block) | digit & takers);
            }
            unused ^= takers;
            *waiting ^= takers;
            still_waiting |= *waiting;
        }
        if !any(still_waiting) {
            return lanes.store(state);
        }
    }
}
