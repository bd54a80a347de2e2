//! Shows dice that were thrown for real, and how they ended.

mod csv;
mod document;
mod ending;
mod faces;
mod rolls;

pub use csv::records;
pub use document::{document, summary};
pub use rolls::show_one_roll;
