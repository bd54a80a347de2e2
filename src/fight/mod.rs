//! A whole fight of buffs, hexes, dispels and counters, played many times over.
//!
//! Rolls, costs and outcomes all come from the rulebook and the mechanics. What is added here is
//! the order of turns and the choice of targets.

mod attempt;
mod cast;
mod dispel;
mod effects;
mod event;
mod field;
mod figures;
mod points;
mod read;
mod round;
mod set;
mod setup;
mod spell;
mod tactic;
mod tally;
#[cfg(test)]
mod tests;
mod turn;

pub use figures::{Outcomes, Reading, Topic};
pub use read::EncounterFile;
pub use setup::Encounter;

/// The fights that ship with the tool, by their rulebook's name.
pub const EXAMPLES: [(&str, &str); 2] = [
    ("scarterra", include_str!("fights/scarterra.toml")),
    ("modern-nights", include_str!("fights/modern-nights.toml")),
];
