//! One roll of a d10 pool: its rule, its outcome and its exact distribution.

mod distribution;
mod roll;
mod rules;

pub use roll::{Outcome, Roll, Scoring};
pub use rules::{BotchRule, DiceRules};
