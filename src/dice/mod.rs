//! One roll of a d10 pool: its rule, its outcome and its exact distribution.

mod distribution;
mod handful;
mod roll;
mod rules;

pub use handful::Handful;
pub use roll::{BotchRule, Outcome, Roll, Scoring};
pub use rules::{AboveMax, DiceRules, WillpowerRule};
