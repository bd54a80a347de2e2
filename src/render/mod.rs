//! Tables in, bytes out. Nothing here knows the games.

pub mod chart;
mod document;
pub mod html;
pub mod markdown;
pub mod mediawiki;
pub mod number;
mod records;
mod table;
#[cfg(feature = "cli")]
pub mod terminal;

pub use document::{Bar, Block, Document};
pub use html::SIGNATURE;
pub use records::{Field, RecordFormat, RecordWriter, Records};
pub use table::Tag;
pub use table::{Slot, Table};
