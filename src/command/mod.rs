//! The one layer through which every command runs.
//!
//! A shell parses words into a [`CommandLine`], checks that into an [`Invocation`], and passes it
//! to [`run`] with a [`World`] that gives the rules, the roster and the files. Rows of figures
//! stream into the shell's [`Sink`], and the rest comes back as an [`Output`].

mod audit;
mod catalogue;
mod chart_flags;
mod choose_rules;
pub mod claims;
mod compare;
mod context;
mod encounter;
mod engine_flags;
mod example;
mod fight_comparison;
#[cfg(feature = "cli")]
mod flag_values;
mod invocation;
mod line;
mod metric_selection;
mod name;
mod options;
mod output;
mod output_flags;
mod parity;
mod question;
mod raw_args;
mod report;
mod rules;
mod rules_in_force;
mod sensitivity;
mod short_line;
mod sink;
mod solve;
mod suggested_questions;
mod threats;
mod throw;
mod tune;
mod world;

#[cfg(feature = "cli")]
pub use catalogue::Syntax;
pub use choose_rules::open_unchanged_rulebook;
pub use encounter::open_fight;
pub use example::Starter;
#[cfg(feature = "cli")]
pub use invocation::Command;
pub use invocation::{Invocation, run};
pub use line::{CommandLine, quote_word};
pub use name::CommandName;
#[cfg(feature = "cli")]
pub use output::ReportFiles;
pub use output::{FiguresOutput, Output, Status, Suggestion, TuningResult};
pub use output_flags::{Format, OutputFlags};
pub use parity::parity_kind;
pub use raw_args::RawArgs;
pub use rules_in_force::RulesInForce;
#[cfg(feature = "cli")]
pub use short_line::ShortValue;
pub use sink::{Notice, Sink, Wants};
pub use threats::USUAL_THREATS;
pub use throw::ODDS_FLAGS;
pub use world::World;
