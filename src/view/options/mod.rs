//! Who can answer a threat, with what odds, and who cannot and why.

mod brief;
mod figures;
mod odds;
mod peril;
mod reasons;
mod rows;

pub use brief::document;
pub use figures::{cost, heading, rough};
pub use peril::peril_name;
pub use rows::records;
