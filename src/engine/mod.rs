//! The two engines. Both drive the same mechanics, and neither knows any rulebook.

mod crew;
mod exact;
mod graph;
mod kernel;
mod progress;
mod runner;
mod settings;
mod simulate;
pub mod streams;
#[cfg(test)]
pub mod tests;

pub use progress::Progress;
pub use runner::{Odds, Runner, Wanted};
pub use settings::{Effort, Engine, MOST_THREADS, MOST_TRIALS, Settings};
