//! Rolling real, unbiased faces: die after die, each for every trial of a batch at once.

use fearless_simd::{Level, dispatch, prelude::*};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;

use super::lanes::Lanes;
use super::row::{BLOCKS, Block, Row, any, at_least};
use crate::engine::streams::seeder;

/// One die of every trial: the four binary digits of its face less one, lowest first.
#[derive(Clone)]
pub struct Die([Row; 4]);

impl Die {
    /// The trials that show `face` or higher.
    #[inline(always)]
    pub fn at_least<S: Simd>(&self, simd: S, block: usize, face: u8) -> Block<S> {
        at_least(simd, &self.0, block, u32::from(face) - 1)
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
/// through `high` and `low`, three give 4, and the last is drawn again. So there is no bias at all.
#[inline(always)]
fn roll_die<S: Simd>(simd: S, state: &mut [[u64; 8]; 4], die: &mut Die) {
    let mut lanes = Lanes::load(simd, state);
    for block in 0..BLOCKS {
        die.0[0].set(block, lanes.next());
        let (mut four, mut high, mut low) =
            (lanes.next() & lanes.next(), lanes.next(), lanes.next());
        let mut again = four & high & low;
        while any(again) {
            // A trial that draws again has all three bits set, so `&` replaces just its bits.
            four &= !again | (lanes.next() & lanes.next());
            high &= !again | lanes.next();
            low &= !again | lanes.next();
            again = four & high & low;
        }
        die.0[1].set(block, low & !four);
        die.0[2].set(block, high & !four);
        die.0[3].set(block, four);
    }
    lanes.store(state);
}
