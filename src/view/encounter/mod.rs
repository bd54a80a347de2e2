//! The answers of `encounter`: one fight, two side by side, a sweep, and a search for tactics.

pub mod best_tactics;
pub mod break_even;
mod csv;
mod results;
pub mod sweep;
mod swept_keys;
pub mod two_fights;
mod verdict;

pub use csv::{csv_columns, csv_rows, records};
pub use results::{
    TABLE_LEGEND, describe_sides, document, figure_name, result_tables, uptime_chart,
};
pub use swept_keys::SweptKeys;
pub use verdict::{describe_fight_verdict, describe_scoring};
