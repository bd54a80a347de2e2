//! A whole fight of buffs, hexes, dispels and counters, played many times over.
//!
//! Rolls, costs and outcomes all come from the rulebook and the mechanics. What is added here is
//! the order of turns and the choice of targets. A fight goes through three stages:
//!
//! 1. [`read`] turns an [`EncounterFile`] and a rulebook into an [`Encounter`], in which every roll
//!    and cost is worked out.
//! 2. [`play`] plays that encounter once for each trial, and counts what happens. It allocates
//!    nothing during a trial.
//! 3. [`results`] turns the counts into [`FightResults`], whose figures have intervals.
//!
//! Combatants and spells are known by their index in the encounter's lists, and a variable named
//! `who` is the index of the combatant who is acting.

mod bearer_modifiers;
mod bit_set;
mod compared_files;
mod encounter;
mod event;
pub mod keys;
mod metrics;
mod play;
mod prepared_action;
mod read;
mod results;
mod spell;
mod sweep;
mod tactic;
mod tactic_plans;
mod tactic_race;
mod tally;
#[cfg(test)]
mod tests;

pub use bearer_modifiers::BearerModifiers;
pub use bit_set::members;
pub use encounter::{Encounter, MAX_COMBATANTS};
pub use event::{FightEvent, FightEventKind, SpellFate};
pub use metrics::{FightMetric, FightMetricKind, FightTopic};
pub use prepared_action::PreparedAction;
pub use read::EncounterFile;
pub use results::{FightResults, FightVerdict};
pub use spell::SCORE_UNITS_PER_POINT;
pub use sweep::FightSweep;
pub use tactic::TacticKind;
pub use tactic_plans::{TacticPlans, TacticVariant};
pub use tactic_race::{DEFAULT_RACE_TRIALS, TacticRace};

/// The fights that ship with the tool, each as its rulebook's name and the text of its file.
pub const EXAMPLE_FIGHTS: [(&str, &str); 2] = [
    ("scarterra", include_str!("fights/scarterra.toml")),
    ("modern-nights", include_str!("fights/modern-nights.toml")),
];
