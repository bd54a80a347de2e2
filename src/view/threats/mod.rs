//! The answers about a list of threats: who covers it, and what experience should buy.

mod buys;
mod coverage;
mod csv;
mod prices;
mod side_by_side;
mod words;

pub use buys::{buys_document, buys_summary};
pub use coverage::{coverage_document, coverage_summary};
pub use csv::{comparison_records, study_records};
pub use prices::prices_document;
pub use side_by_side::side_by_side_document;
pub use words::{rough_percent, threat_label};
