//! TOML files as trees that remember where each key was written.

mod node;
mod read;

pub use node::{Node, Value};
