//! The two engines: the exact one and the simulator. Both drive the same mechanics, and neither
//! knows any rulebook.

mod exact;
mod graph;
mod kernel;
mod paired_comparison;
mod prepared_mechanic;
mod progress;
pub mod random_streams;
mod real_dice;
mod runner;
mod settings;
mod simulate;
#[cfg(test)]
pub mod tests;
mod worker_threads;

pub use progress::Progress;
pub use real_dice::{PlayedAttempt, PlayedRoll, fresh_seed, throw_rolls};
pub use runner::{MetricFilter, Odds, Runner};
pub use settings::{Effort, Engine, MAX_THREADS, MAX_TRIALS, Settings};
