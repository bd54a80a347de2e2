//! The answer of `options`: who can meet a threat, with what odds, and who cannot and why.

pub mod across_rulebooks;
mod best_chances;
mod caster_table;
mod csv;
mod document;
mod figures;
mod odds_rows;
mod odds_table;
mod reasons;
mod recommendation;
mod solution;
mod team;
mod threat;

pub use best_chances::best_chance_bars;
pub use csv::{records, records_of_all};
pub use document::document;
pub use figures::rounded_table_cell;
pub use odds_table::odds_tables;
pub use reasons::{ReasonTopic, explain_no, reasons_table};
pub use solution::{solution_document, solution_opening};
pub use team::describe_choice_reason;
pub use threat::threat_name;
