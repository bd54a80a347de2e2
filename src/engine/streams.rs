//! Where random numbers come from: one stream for each place in a run, never shared.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// A source of generator states that depends on every number in `place`.
///
/// Each number passes through a full mix before the next is added, so neighbouring seeds,
/// batches and rolls give unrelated streams.
#[inline]
pub fn seeder(place: [u64; 3]) -> SplitMix64 {
    let key = place.iter().fold(0, |key, part| SplitMix64::seed_from_u64(key ^ part).next_u64());
    SplitMix64::seed_from_u64(key)
}

/// Unbiased d10s one at a time, for play that branches too much for the kernel.
pub struct LooseDice {
    generator: Xoshiro256PlusPlus,
    /// A fraction of 2^64 whose next decimal digits are faces.
    fraction: u64,
    faces_left: u8,
}

impl LooseDice {
    const FACES_PER_WORD: u8 = 16;
    const SPAN: u64 = 10u64.pow(Self::FACES_PER_WORD as u32);

    #[inline]
    pub fn new(place: [u64; 3]) -> LooseDice {
        let generator = Xoshiro256PlusPlus::seed_from_u64(seeder(place).next_u64());
        LooseDice { generator, fraction: 0, faces_left: 0 }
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

    /// A number whose order among others like it is random.
    #[inline]
    pub fn lot(&mut self) -> u64 {
        self.generator.next_u64()
    }
}
