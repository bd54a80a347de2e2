//! One roll of a d10 pool: its rule, its outcome and its exact distribution.

mod distribution;
mod faces;
mod handful;
mod outcome;
mod play;
mod roll;
mod rules;
mod spread;

pub use faces::Faces;
pub use handful::Handful;
pub use outcome::{Omens, Outcome};
pub use play::Throw;
pub use roll::{BotchRule, MOST_TANGLED, Reroll, Roll, Scoring};
pub use rules::{AboveMax, BelowOneDie, DiceRules, RerollRule, WillpowerRule};
