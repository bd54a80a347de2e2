//! The party: rosters as people write them, and who on them may do what.

mod character;
mod columns;
mod delimited;
mod eligibility;
mod entry;
mod findings;
mod lexicon;
mod listing;
mod record;
mod roster;
mod rows;
mod sheet;
mod verdict;
mod workbook;

pub use character::Character;

pub use columns::Holds;
pub use columns::range_of;
pub use record::COLUMNS;
pub use record::Record;
pub use record::in_hand;
pub use record::set_in_hand;
pub use record::tabulated;
pub use roster::Roster;
pub use sheet::Sheet;
pub use verdict::{Allowed, Reason, Verdict, Want};
