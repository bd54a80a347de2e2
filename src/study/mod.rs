//! Studies: questions that are put to rulebooks and answered by an engine, one cell at a time or by
//! the thousand.
//!
//! A *cell* is one combination of a question's numbers. It is first *prepared* under a rulebook,
//! which gives its mechanic or a refusal, and then *answered* in a batch with others.

pub mod ability_changes;
pub mod audit;
mod batches;
mod cell;
pub mod claims;
pub mod compare;
pub mod coverage;
mod exercise_rulebook;
pub mod experience;
pub mod fight_from_roster;
mod goal;
pub mod options;
pub mod parity;
#[cfg(test)]
mod parser_property_tests;
pub mod progress_parts;
pub mod rank_reversals;
pub mod recommendation;
pub mod rulebook_survey;
pub mod sample_questions;
pub mod sensitivity;
pub mod solve;
mod sweep;
mod sweep_summary;
pub mod table_study;
pub mod throw;
pub mod tune;
pub mod unused_keys;
mod wanted_metrics;
#[cfg(test)]
mod worked_example_tests;

pub use batches::{answer_all, answer_exactly};
pub use cell::{Cell, CellBuilder, PreparedCell, headline_metric, headline_metric_among};
pub use sweep::{Answer, MAX_FIGURES_HELD, Sweep};
pub use wanted_metrics::WantedMetrics;
