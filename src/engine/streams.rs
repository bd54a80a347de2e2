//! Where random numbers come from: one stream for each place in a run, never shared.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// A place in a run: a seed, then a batch or trial, then a roll.
#[derive(Clone, Copy, Default)]
pub struct Key(u64);

impl Key {
    /// Each number passes through a full mix, so neighbouring places give unrelated streams.
    #[inline]
    pub fn then(self, part: u64) -> Key {
        Key(Key(self.0 ^ part).stream().next_u64())
    }

    #[inline]
    fn stream(self) -> SplitMix64 {
        SplitMix64::seed_from_u64(self.0)
    }
}

/// A source of generator states that depends on every number in `place`.
pub fn seeder(place: [u64; 3]) -> SplitMix64 {
    place.into_iter().fold(Key::default(), Key::then).stream()
}

/// Unbiased d10s one at a time, for play that branches too much for the kernel.
pub struct LooseDice {
    /// A roll takes a word or two, too few to be worth seeding a larger generator.
    generator: SplitMix64,
    /// A fraction of 2^64 whose next decimal digits are faces.
    fraction: u64,
    faces_left: u8,
}

impl LooseDice {
    const FACES_PER_WORD: u8 = 16;
    const SPAN: u64 = 10u64.pow(Self::FACES_PER_WORD as u32);

    #[inline]
    pub fn new(place: Key) -> LooseDice {
        LooseDice { generator: place.stream(), fraction: 0, faces_left: 0 }
    }

    /// Batched multiply-high with rejection: Brackett-Rozinsky and Lemire, arXiv:2408.06213.
    #[inline]
    pub fn face(&mut self) -> u8 {
        while self.faces_left == 0 {
            self.fraction = self.generator.next_u64();
            if self.fraction.wrapping_mul(Self::SPAN) >= Self::SPAN.wrapping_neg() % Self::SPAN {
                self.faces_left = Self::FACES_PER_WORD;
            }
        }
        self.faces_left -= 1;
        let product = u128::from(self.fraction) * 10;
        self.fraction = product as u64;
        (product >> 64) as u8 + 1
    }

    /// One of `count` places, as evenly as 64 bits allow.
    #[inline]
    pub fn lot(&mut self, count: usize) -> usize {
        ((u128::from(self.generator.next_u64()) * count as u128) >> 64) as usize
    }
}
