//! Names and numbers, as people type and read them.

pub mod file;
pub mod names;
pub mod numbers;
pub mod phrase;
pub mod words;
