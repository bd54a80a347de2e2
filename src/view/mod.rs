//! Turns each study's result into a document for people, and into CSV rows for programs.
//!
//! A module that is named for a command has a `document` function and a `records` function. The
//! others hold the phrases, table layouts and small print that several commands share.
//!
//! A [`Cell`](crate::study::Cell) is one question with all its numbers fixed, and its odds. A
//! [`TableCell`](crate::render::TableCell) is one box of a table.

pub mod action_table;
pub mod answer;
pub mod audit;
pub mod axis_chart;
pub mod chat;
pub mod compare;
pub mod compare_rulebooks;
pub mod csv_layout;
pub mod eligibility;
pub mod encounter;
pub mod errors;
mod explanation;
pub mod fight_log;
pub mod folded_answer;
pub mod footer;
pub mod grid;
pub mod headline;
mod notes;
pub mod options;
pub mod parity;
pub mod phrases;
pub mod rule_changes;
pub mod rulebooks;
pub mod scene;
pub mod sensitivity;
pub mod solve;
pub mod threats;
pub mod throw;
pub mod tune;
