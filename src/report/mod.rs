//! Builds the report: its exhibits, the odds page, the GM screens and the character cards.
//!
//! An exhibit is a set of questions, with the tables, charts and sentences that are made of their
//! answers. [`Report`] chooses the exhibits, answers them all in one run, and writes the files.

mod balance;
mod base91;
pub mod cards;
mod cell_lookup;
mod chapter;
mod chapter_html;
mod countering;
mod dice_only;
mod dispelling;
mod example_fight;
mod example_questions;
mod exhibit;
mod experience;
mod metric_tables;
mod on_request;
mod pages;
mod plain_rolls;
mod plan;
mod reminders;
mod sampling;
pub mod screen;
mod sheet;
mod unweaving;
mod writer;

pub use chapter::ChapterKind;
#[cfg(feature = "cli")]
pub use pages::README_FILE;
pub use pages::{ODDS_PAGE_FILE, PageScripts, ReportPackaging, render_for_pasting};
pub use plan::Report;
pub use sampling::ReportSampling;
