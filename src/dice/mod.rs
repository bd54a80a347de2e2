//! One roll of a pool of d10s: its description, its scoring face by face, and its exact
//! distribution.

mod distribution;
mod faces;
mod outcome;
mod packed_dice;
mod play_roll;
mod roll;
mod roll_twice;
mod rules;
mod score_distribution;
mod thrown_roll;

pub use faces::{FaceValues, Faces};
pub use outcome::{HungerFlags, Outcome};
pub use packed_dice::PackedDice;
pub use play_roll::ThrowKind;
pub use roll::{BotchRule, Die, MAX_POOL_FOR_COUNTED_ONES, Reroll, Roll, RollTwice, Scoring};
pub use rules::{AboveMax, BelowOneDie, DiceRules, RerollRule, WillpowerRule};
pub use thrown_roll::{DieEffect, DieOrigin, ThrownDie, ThrownRoll};
