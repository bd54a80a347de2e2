//! The baselines: the loops that anyone would write, with one `random_range` for each die.
//!
//! Each gives the share of trials that reach its goal, so that it can be checked against the
//! simulator. They count with arithmetic and not with `if`, as a branch on a die cannot be
//! predicted, and would make the baseline unfairly slow.

use std::hint::black_box;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Generator;

/// The highest number that a trial's ending is counted under.
const MAX_ENDING: usize = 63;

/// Gives a roll's net successes, or `None` for a botch.
#[inline]
fn roll<const TEN_AGAIN: bool>(
    generator: &mut Generator,
    pool: u32,
    difficulty: u32,
) -> Option<u32> {
    let mut hits: u32 = 0;
    let mut ones = 0;
    let mut dice_left = pool;
    while dice_left > 0 {
        let face: u32 = generator.random_range(1..=10);
        hits += u32::from(face >= difficulty);
        ones += u32::from(face == 1);
        let rolls_again = TEN_AGAIN && face == 10;
        dice_left -= u32::from(!rolls_again);
    }
    let is_botch = hits == 0 && ones > 0;
    (!is_botch).then_some(hits.saturating_sub(ones))
}

/// Counts the trials by how they end, and gives the share that ended on `goal` or higher.
///
/// `trial` gives a number for each ending, so that every ending is counted as the simulator counts
/// it.
fn share_reaching(trials: u64, goal: usize, mut trial: impl FnMut(&mut Generator) -> usize) -> f64 {
    let mut generator = Generator::seed_from_u64(1);
    let mut counts = [0u64; MAX_ENDING + 1];
    for _ in 0..trials {
        let ending = trial(&mut generator).min(MAX_ENDING);
        counts[ending] += 1;
    }
    let reached: u64 = black_box(counts)[goal..].iter().sum();
    reached as f64 / trials as f64
}

/// Gives the chance of a success.
pub fn one_roll<const TEN_AGAIN: bool>(trials: u64, pool: u32, difficulty: u32) -> f64 {
    // The ending is 0 for a botch, and otherwise one more than the successes.
    share_reaching(trials, 2, |generator| {
        roll::<TEN_AGAIN>(generator, pool, difficulty).map_or(0, |net| net as usize + 1)
    })
}

/// Rolls pools 1 to 15 at difficulties 3 to 10, and gives the chance of a success in the last cell.
pub fn sweep(trials: u64) -> f64 {
    let mut chance = 0.0;
    for pool in 1..=15 {
        for difficulty in 3..=10 {
            chance = one_roll::<false>(trials, pool, difficulty);
        }
    }
    chance
}

/// Rolls the same cells, but counts only their botches, and gives the chance of one in the last.
pub fn botch_sweep(trials: u64) -> f64 {
    let mut chance = 0.0;
    for pool in 1..=15 {
        for difficulty in 3..=10 {
            let mut generator = Generator::seed_from_u64(1);
            let mut botches = 0;
            for _ in 0..trials {
                botches += u64::from(roll::<false>(&mut generator, pool, difficulty).is_none());
            }
            chance = black_box(botches) as f64 / trials as f64;
        }
    }
    chance
}

/// Gives the chance that 6 dice at difficulty 9 reach 5 successes in 5 rolls without a botch.
pub fn unweave(trials: u64) -> f64 {
    // The ending is the rolls that it took, or 0 for a failure.
    share_reaching(trials, 1, |generator| {
        let mut progress = 0;
        for rolls in 1..=5 {
            let Some(net) = roll::<false>(generator, 6, 9) else {
                break;
            };
            progress += net;
            if progress >= 5 {
                return rolls;
            }
        }
        0
    })
}

/// Gives the chance that 6 dice at difficulty 8 stop a caster's 5 dice at difficulty 6.
pub fn counter(trials: u64) -> f64 {
    // The ending is 0 for a spell that fizzles. Otherwise it counts down by the successes left.
    share_reaching(trials, MAX_ENDING, |generator| {
        let spell = roll::<false>(generator, 5, 6).unwrap_or(0);
        if spell == 0 {
            return 0;
        }
        let cancelled = roll::<false>(generator, 6, 8).unwrap_or(0);
        MAX_ENDING - spell.saturating_sub(cancelled) as usize
    })
}

/// Gives the chance that three casts of 6 dice strip a 4-success effect, under one of 6 successes.
pub fn strip(trials: u64) -> f64 {
    // The ending is the successes of the best cast.
    share_reaching(trials, 4, |generator| {
        let mut best = 0;
        for _ in 0..3 {
            let successes = roll::<false>(generator, 6, 6).unwrap_or(0);
            best = best.max(successes);
            if best >= 6 {
                break;
            }
        }
        best as usize
    })
}

/// Gives the chance of 3 successes on 6 Chronicles dice, of whose failures `LIMIT` are rerolled.
pub fn rerolled<const LIMIT: u32>(trials: u64) -> f64 {
    // The ending is the successes.
    share_reaching(trials, 3, |generator| {
        let mut hits = 0;
        let mut failures = 0;
        let mut extra_dice = 0;
        for _ in 0..black_box(6) {
            let face: u32 = generator.random_range(1..=10);
            hits += usize::from(face >= 8);
            failures += u32::from(face < 8);
            extra_dice += u32::from(face == 10);
        }
        extra_dice += failures.min(LIMIT);
        while extra_dice > 0 {
            let face: u32 = generator.random_range(1..=10);
            hits += usize::from(face >= 8);
            extra_dice -= u32::from(face != 10);
        }
        hits
    })
}

/// Gives the chance of 3 successes on 6 Exalted dice with double 9s.
pub fn double_nines(trials: u64) -> f64 {
    // The ending is 0 for a botch, and otherwise one more than the successes.
    share_reaching(trials, 4, |generator| {
        let mut successes = 0;
        let mut ones = 0;
        for _ in 0..black_box(6) {
            let face: u32 = generator.random_range(1..=10);
            successes += usize::from(face >= 7) + usize::from(face >= 9);
            ones += u32::from(face == 1);
        }
        if successes == 0 && ones > 0 {
            0
        } else {
            successes + 1
        }
    })
}

/// Gives the chance of a messy critical on 6 V5 dice with Hunger 2, needing 3.
pub fn hunger(trials: u64) -> f64 {
    // The ending is 1 for a bestial failure, 2 for a critical, 3 for a messy one, and otherwise 0.
    share_reaching(trials, 3, |generator| {
        let mut hits = 0;
        let mut tens = 0;
        let mut has_hungry_ten = false;
        let mut has_hungry_one = false;
        for die in 0..black_box(6) {
            let face: u32 = generator.random_range(1..=10);
            hits += u32::from(face >= 6);
            tens += u32::from(face == 10);
            let is_hunger_die = die < 2;
            has_hungry_ten |= is_hunger_die && face == 10;
            has_hungry_one |= is_hunger_die && face == 1;
        }
        // Each pair of 10s is worth two more successes.
        let succeeds = hits + tens / 2 * 2 >= 3;
        let is_bestial = !succeeds & has_hungry_one;
        let is_critical = succeeds & (tens > 1);
        usize::from(is_bestial) + usize::from(is_critical) * (2 + usize::from(has_hungry_ten))
    })
}
