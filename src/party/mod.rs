//! The party: rosters, and who on them may do what.

mod character;
mod eligibility;
mod roster;
mod sheet;
mod verdict;

pub use character::Character;
pub use roster::Roster;
pub use sheet::Sheet;
pub use verdict::{Allowed, Reason, Verdict, Want};
