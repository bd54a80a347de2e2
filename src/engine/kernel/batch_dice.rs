//! Rolling real, unbiased faces: die after die, each for every trial of a batch at once.

use fearless_simd::{Level, dispatch, prelude::*};
use rand_xoshiro::rand_core::Rng;

use super::trial_set::{BLOCKS, BitBlock, TrialSet, any_bit_set, compare_digit, zero_block};
use super::xoshiro_lanes::XoshiroLanes;
use crate::dice::Faces;
use crate::engine::random_streams::{StreamAddress, seeder};

/// One die for every trial. It holds the four binary digits of the face less one, the lowest first.
#[derive(Clone)]
pub struct BatchDie([TrialSet; 4]);

impl BatchDie {
    /// Gives those of `trials` in which the die shows one of `faces`.
    pub fn showing<S: Simd>(&self, simd: S, faces: Faces, trials: &TrialSet) -> TrialSet {
        simd.vectorize(
            #[inline(always)]
            || {
                // Membership flips at each edge, so the set is built from one comparison for each.
                let mut set = if faces.contains(1) {
                    *trials
                } else {
                    TrialSet::EMPTY
                };
                for edge in faces.edges().iter() {
                    // With the face a constant, its comparison shrinks to a few instructions.
                    match edge {
                        2 => self.toggle_at_least::<2, S>(simd, trials, &mut set),
                        3 => self.toggle_at_least::<3, S>(simd, trials, &mut set),
                        4 => self.toggle_at_least::<4, S>(simd, trials, &mut set),
                        5 => self.toggle_at_least::<5, S>(simd, trials, &mut set),
                        6 => self.toggle_at_least::<6, S>(simd, trials, &mut set),
                        7 => self.toggle_at_least::<7, S>(simd, trials, &mut set),
                        8 => self.toggle_at_least::<8, S>(simd, trials, &mut set),
                        9 => self.toggle_at_least::<9, S>(simd, trials, &mut set),
                        _ => self.toggle_at_least::<10, S>(simd, trials, &mut set),
                    }
                }
                set
            },
        )
    }

    /// Toggles in `set` those of `trials` in which the die shows `FACE` or more.
    #[inline(always)]
    fn toggle_at_least<const FACE: u32, S: Simd>(
        &self,
        simd: S,
        trials: &TrialSet,
        set: &mut TrialSet,
    ) {
        for block in 0..BLOCKS {
            let toggled = self.at_least::<FACE, S>(simd, block) & trials.block(simd, block);
            set.set_block(block, set.block(simd, block) ^ toggled);
        }
    }

    /// Gives the trials of a block in which the die shows `FACE` or more.
    #[inline(always)]
    pub fn at_least<const FACE: u32, S: Simd>(&self, simd: S, block: usize) -> BitBlock<S> {
        let mut reached = !zero_block(simd);
        for (place, digit) in self.0.iter().enumerate() {
            reached = compare_digit(reached, digit.block(simd, block), (FACE - 1) >> place);
        }
        reached
    }

    #[cfg(test)]
    pub fn face(&self, trial: usize) -> u8 {
        let mut face = 1;
        for (place, digit) in self.0.iter().enumerate() {
            face += u8::from(digit.contains(trial)) << place;
        }
        face
    }
}

/// Seeds the eight generators of a stream. SplitMix64 never repeats a word, so none of them starts
/// from the all-zero state.
#[inline(always)]
pub fn lane_states(address: StreamAddress) -> [[u64; 8]; 4] {
    let mut seeder = seeder(address);
    let mut state = [[0; 8]; 4];
    for word in state.as_flattened_mut() {
        *word = seeder.next_u64();
    }
    state
}

/// The dice of one stream. They are rolled in threes when they are first wanted, and then kept for
/// the rest of the batch.
#[derive(Default)]
pub struct BatchDice {
    address: StreamAddress,
    /// The state of the generators, between rolls.
    state: [[u64; 8]; 4],
    /// How many dice are rolled for this address. Any further ones in `dice` are stale.
    rolled: usize,
    dice: Vec<[BatchDie; 3]>,
}

impl BatchDice {
    /// Points at the stream with this address. Dice that are already rolled for it are kept.
    pub fn open(&mut self, address: StreamAddress) {
        if self.address != address {
            self.address = address;
            self.rolled = 0;
        }
    }

    /// Gives the die at `index`, rolling more if need be.
    #[inline]
    pub fn die(&mut self, level: Level, index: usize) -> &BatchDie {
        while self.rolled <= index {
            self.roll_more(level);
        }
        &self.dice.as_flattened()[index]
    }

    fn roll_more(&mut self, level: Level) {
        if self.dice.len() == self.rolled / 3 {
            self.dice
                .push([const { BatchDie([TrialSet::EMPTY; 4]) }; 3]);
        }
        dispatch!(level, simd => {
            if self.rolled == 0 {
                self.state = lane_states(self.address);
            }
            roll_three(simd, &mut self.state, &mut self.dice[self.rolled / 3]);
        });
        self.rolled += 3;
    }
}

/// Which roll of which batch some dice are for.
#[derive(Clone, Copy)]
pub struct RollId {
    pub seed: u64,
    pub batch: u64,
    /// It is 0 for a trial's first roll, 1 for its second, and so on.
    pub number: u64,
}

/// The independent streams of dice that one roll draws on.
#[derive(Default)]
pub struct RollStreams {
    pub pool: BatchDice,
    pub added: BatchDice,
    /// There is one stream for each of a roll's reroll rules.
    pub rerolls: [BatchDice; 2],
}

impl RollStreams {
    /// Points the streams at one roll. A seed's figures depend on these addresses, so they must
    /// stay.
    #[inline]
    pub fn open(&mut self, id: RollId) {
        const REROLL_BIT: u64 = 1 << 32;
        let even = 2 * id.number;
        let odd = even + 1;
        self.pool.open([id.seed, id.batch, even]);
        self.added.open([id.seed, id.batch, odd]);
        self.rerolls[0].open([id.seed, id.batch, REROLL_BIT | even]);
        self.rerolls[1].open([id.seed, id.batch, REROLL_BIT | odd]);
    }
}

/// Seven random bits for each trial of a block, which make three d5s.
///
/// A d10 is a coin and a d5. Three d5s fall in 125 ways and seven bits in 128, of which three are
/// rejected and drawn again. So there is no bias at all.
type SevenBits<S> = [BitBlock<S>; 7];

/// Draws seven bits for each trial of a block, and also gives the trials whose draw is rejected.
#[inline(always)]
fn draw<S: Simd>(lanes: &mut XoshiroLanes<S>) -> (SevenBits<S>, BitBlock<S>) {
    let mut bits = [lanes.next(); 7];
    for bit in &mut bits[1..] {
        *bit = lanes.next();
    }
    (bits, is_rejected(bits))
}

#[inline(always)]
pub fn is_rejected<S: Simd>([a, b, c, d, e, f, g]: SevenBits<S>) -> BitBlock<S> {
    a & b & c & d & e & (f | g)
}

/// Turns an accepted draw into three d5s, each from 0 to 4, as binary digits with the lowest first.
///
/// | `a` | `bc`       | `de`       | Patterns | 4s                      | The others take |
/// |-----|------------|------------|----------|-------------------------|-----------------|
/// | 0   | any        | any        | 64       | None                    | `bc`, `de`, `fg` |
/// | 1   | 00, 01, 10 | any        | 48       | The one that `bc` picks | `de` and `fg`   |
/// | 1   | 11         | 00, 01, 10 | 12       | All but what `de` picks | `fg`            |
/// | 1   | 11         | 11         | 1        | All three               |                 |
#[inline(always)]
pub fn three_d5s<S: Simd>([a, b, c, d, e, f, g]: SevenBits<S>) -> [[BitBlock<S>; 3]; 3] {
    let several = a & b & c;
    let fours = [
        (a & !(b | c)) | (several & (d | e)),
        (a & !b & c) | (several & (d | !e)),
        (a & b & !c) | (several & (!d | e)),
    ];
    let first = [select(a, select(b, f, d), b), select(a, select(b, g, e), c)];
    let second = [select(several, f, d), select(several, g, e)];
    let third = [f, g];
    [
        d5_digits(first, fours[0]),
        d5_digits(second, fours[1]),
        d5_digits(third, fours[2]),
    ]
}

/// Gives the digits of a d5 that is a 4 where `four` is set, and elsewhere has two given digits.
#[inline(always)]
fn d5_digits<S: Simd>([low, high]: [BitBlock<S>; 2], four: BitBlock<S>) -> [BitBlock<S>; 3] {
    [low & !four, high & !four, four]
}

/// Takes the bits of `if_set` where `mask` is set, and those of `if_clear` elsewhere.
#[inline(always)]
fn select<S: Simd>(mask: BitBlock<S>, if_set: BitBlock<S>, if_clear: BitBlock<S>) -> BitBlock<S> {
    (mask & if_set) | (!mask & if_clear)
}

/// Gives the place where one of the seven bits waits until all draws are accepted. They borrow the
/// dice's own digits, which the d5s then overwrite.
#[inline(always)]
fn parked_bit(dice: &mut [BatchDie; 3], bit: usize) -> &mut TrialSet {
    &mut dice[bit / 3].0[1 + bit % 3]
}

/// Rolls three dice for every trial, and moves the generators' `state` on.
#[inline(always)]
fn roll_three<S: Simd>(simd: S, state: &mut [[u64; 8]; 4], dice: &mut [BatchDie; 3]) {
    let mut lanes = XoshiroLanes::load(simd, state);
    let mut waiting = [zero_block(simd); BLOCKS];
    for (block, waiting) in waiting.iter_mut().enumerate() {
        let (bits, rejected) = draw(&mut lanes);
        for (index, bit) in bits.into_iter().enumerate() {
            parked_bit(dice, index).set_block(block, bit);
        }
        *waiting = rejected;
    }
    redraw_rejected(simd, &mut lanes, &mut waiting, dice);
    for block in 0..BLOCKS {
        let mut bits = [zero_block(simd); 7];
        for (index, bit) in bits.iter_mut().enumerate() {
            *bit = parked_bit(dice, index).block(simd, block);
        }
        for (BatchDie([coin, upper_digits @ ..]), d5) in dice.iter_mut().zip(three_d5s(bits)) {
            coin.set_block(block, lanes.next());
            for (digit, bits) in upper_digits.iter_mut().zip(d5) {
                digit.set_block(block, bits);
            }
        }
    }
    lanes.store(state);
}

/// Replaces the parked bits of the trials that are `waiting` with draws that are not rejected.
///
/// Few trials wait, so one block of fresh draws serves them all. Each draw goes to the first trial
/// that waits at its position in any block, and to no other.
#[inline(always)]
fn redraw_rejected<S: Simd>(
    simd: S,
    lanes: &mut XoshiroLanes<S>,
    waiting: &mut [BitBlock<S>; BLOCKS],
    dice: &mut [BatchDie; 3],
) {
    loop {
        let (fresh_bits, rejected) = draw(lanes);
        let mut unused = !rejected;
        let mut still_waiting = zero_block(simd);
        for (block, waiting) in waiting.iter_mut().enumerate() {
            let served = *waiting & unused;
            for (index, fresh) in fresh_bits.into_iter().enumerate() {
                let parked = parked_bit(dice, index);
                parked.set_block(block, select(served, fresh, parked.block(simd, block)));
            }
            unused ^= served;
            *waiting ^= served;
            still_waiting |= *waiting;
        }
        if !any_bit_set(still_waiting) {
            break;
        }
    }
}
