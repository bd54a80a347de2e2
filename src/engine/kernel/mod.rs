//! The simulator's inner loops, bit-sliced: a trial is one bit, so one instruction serves hundreds.
//!
//! The same source is compiled for each instruction set and for none, and the width of a block is
//! fixed, so every kernel gives the same bits. Functions generic over `Simd` must be inlined into
//! a `dispatch!` to get its instructions.

mod census;
mod faces;
mod ladder;
mod lanes;
mod row;
mod score;
mod tally;
#[cfg(test)]
mod tests;
mod walk;

pub use row::{BATCH, Row};
pub use walk::Table;
