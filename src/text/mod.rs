//! What people type and save: names, numbers and TOML files.

pub mod file;
pub mod names;
pub mod numbers;
mod read;
pub mod tree;
pub mod words;
