//! What fights look like: one fight's figures, two side by side, a sweep, and a race of tactics.

mod figures;
pub mod race;
pub mod sweep;
mod verdict;
pub mod versus;

pub use figures::{
    KEY, columns, document, figure_name, line_up, records, rows, tables, uptime_chart,
};
pub use verdict::{scoring, verdict_in_words};
