//! Playing a mechanic once, and keeping every die that was thrown.

use std::hash::{BuildHasher, RandomState};

use super::random_streams::{DiceStream, StreamKey};
use crate::dice::{PackedDice, Roll, ThrownRoll};
use crate::mechanic::team_roll::TeamRoll;
use crate::mechanic::{Mechanic, PackedState, Roller};

/// A fresh seed is below this, so that it is short enough to read out and type again.
const FRESH_SEED_LIMIT: u64 = 1_000_000_000;

/// One roll of an attempt, with the states on either side of it.
pub struct PlayedRoll {
    pub roller: Roller,
    pub thrown: ThrownRoll,
    pub before: PackedState,
    pub after: PackedState,
}

/// One attempt, from its start to its ending.
pub struct PlayedAttempt {
    pub rolls: Vec<PlayedRoll>,
    pub ending: PackedState,
}

impl PlayedAttempt {
    pub fn with_seed(mechanic: &dyn Mechanic, seed: u64) -> PlayedAttempt {
        let mut dice = DiceStream::new(StreamKey::default().child(seed), 0);
        PlayedAttempt::with_dice(mechanic, &mut |count| dice.throw(count))
    }

    /// Follows the states as both engines do, asking `throw` for a handful of dice at a time.
    pub fn with_dice(
        mechanic: &dyn Mechanic,
        throw: &mut dyn FnMut(u16) -> PackedDice,
    ) -> PlayedAttempt {
        let mut rolls = Vec::new();
        let mut state = mechanic.start();
        for _ in 0..mechanic.max_rolls() {
            let Some(roll) = mechanic.roll(state) else {
                break;
            };
            let (made, rank) = match mechanic.team_roll(state) {
                Some(team_roll) => play_team_roll(&team_roll, throw),
                None => play_roll(roll, mechanic.roller(state), throw),
            };
            let after = mechanic.after(state, rank);
            let count = made.len();
            for (number, (roller, thrown)) in (1..).zip(made) {
                rolls.push(PlayedRoll {
                    roller,
                    thrown,
                    before: state,
                    // The attempt moves on only when the last of a team has rolled.
                    after: if number == count { after } else { state },
                });
            }
            state = after;
        }
        rolls.retain(|played| played.roller != Roller::Nobody);
        PlayedAttempt {
            rolls,
            ending: state,
        }
    }
}

/// The dice of each who took part in a roll, and the rank of its outcome.
type DiceAndRank = (Vec<(Roller, ThrownRoll)>, usize);

fn play_roll(roll: Roll, roller: Roller, throw: &mut dyn FnMut(u16) -> PackedDice) -> DiceAndRank {
    let thrown = ThrownRoll::new(roll, throw);
    let rank = roll.ranking().rank(thrown.result);
    (vec![(roller, thrown)], rank)
}

fn play_team_roll(roll: &TeamRoll, throw: &mut dyn FnMut(u16) -> PackedDice) -> DiceAndRank {
    let attempt = PlayedAttempt::with_dice(roll, throw);
    let members = attempt.rolls.into_iter();
    let made = members.map(|played| (played.roller, played.thrown));
    (made.collect(), TeamRoll::rank_at(attempt.ending))
}

/// Makes some rolls, one after another, with the dice of one seed.
pub fn throw_rolls(rolls: &[Roll], seed: u64) -> Vec<ThrownRoll> {
    let mut dice = DiceStream::new(StreamKey::default().child(seed), 0);
    let mut throw = |count| dice.throw(count);
    let rolls = rolls.iter();
    rolls
        .map(|&roll| ThrownRoll::new(roll, &mut throw))
        .collect()
}

/// Draws a seed from the system's randomness. Bare WebAssembly has none, and gives `None`.
pub fn fresh_seed() -> Option<u64> {
    if cfg!(all(target_family = "wasm", target_os = "unknown")) {
        return None;
    }
    // The standard library keys each of these hashers differently, from the system's randomness.
    Some(RandomState::new().hash_one(0) % FRESH_SEED_LIMIT)
}
