//! Tables in, bytes out. Nothing here knows the games.

pub mod chart;
mod document;
pub mod html;
pub mod markdown;
pub mod mediawiki;
pub mod number;
mod records;
mod table;
pub mod terminal;

pub use document::{Bar, Block, Document};
pub use records::{Field, RecordFormat, RecordWriter, Records};
pub use table::{Slot, Table};

/// Marks a page as this tool's own, and so as safe to write over.
pub const SIGNATURE: &str = "Written by spellodds";

/// Users' text on one line, with nothing that a terminal or an XML parser would act on.
fn inert(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}
