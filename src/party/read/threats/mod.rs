//! Reading a list of threats from any file that a roster could be.
//!
//! `file` makes grids of it, `columns` finds the headings in each, and `row` reads one threat.
//! `record` keeps a threat as a row of text, as the page stores it.

mod columns;
mod file;
mod record;
mod row;

pub use columns::ThreatColumn;
pub use record::ThreatRecord;
