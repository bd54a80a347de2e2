//! What each study's result looks like: a document for people, and tidy rows for programs.

pub mod actions;
pub mod advice;
pub mod answer;
pub mod audit;
pub mod changes;
pub mod compare;
pub mod encounter;
pub mod fault;
pub mod footer;
pub mod grid;
pub mod log;
pub mod options;
pub mod parity;
pub mod plotted;
pub mod rules;
pub mod scene;
pub mod sensitivity;
pub mod solve;
pub mod survey;
pub mod tidy;
pub mod tune;
pub mod verdict;
pub mod words;
pub mod working;
