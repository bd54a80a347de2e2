//! Who can answer a threat, with what odds, and who cannot and why.

pub mod bench;
mod brief;
mod figures;
mod odds;
mod peril;
mod reasons;
mod rows;

pub use brief::{advised, document, hardest, ranking};
pub use figures::{cost, heading, rough};
pub use odds::odds_tables;
pub use peril::peril_name;
pub use reasons::{in_brief, why};
pub use rows::{records, records_of};
