//! TOML files as trees that remember where each key was written.

mod layers;
mod node;
mod read;
mod write;

pub use node::{Node, Value};
