//! The answer of `compare` with no question: everything that differs between two rulebooks.

mod document;
mod effect_words;
mod effects;
mod finding_tables;
mod patch_note;

pub use document::{document, document_without_title, one_line_summary, records};
pub use patch_note::PatchNote;
