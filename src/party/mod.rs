//! The party: rosters, and who on them may do what.

pub mod eligibility;
pub mod roster;
