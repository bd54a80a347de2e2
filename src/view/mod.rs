//! What each study's result looks like: a document for people, and tidy rows for programs.

pub mod answer;
pub mod audit;
pub mod compare;
pub mod encounter;
pub mod fault;
pub mod footer;
pub mod grid;
pub mod options;
pub mod parity;
pub mod rules;
pub mod sensitivity;
pub mod solve;
pub mod survey;
pub mod tidy;
pub mod words;
