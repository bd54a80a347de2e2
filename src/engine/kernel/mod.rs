//! The simulator's inner loops. They are bit-sliced: each trial of a batch is one bit of a
//! [`TrialSet`], so one instruction serves hundreds of trials.
//!
//! `batch_dice` rolls the faces, and `batch_scorer` adds them up. `scored_roll` turns the scores
//! into ranked outcomes, and `batch_walker` uses those to move the trials through a mechanic's
//! graph. A graph of one roll needs no walk, and `single_roll` counts its endings directly.
//!
//! The same source is compiled for each instruction set and for none, and the width of a block is
//! fixed, so every kernel gives the same bits. Functions generic over `Simd` must be inlined into
//! a `dispatch!` to get its instructions. That is why plain loops stand where closures could.

mod batch_dice;
mod batch_score;
mod batch_scorer;
mod batch_walker;
mod counters;
mod frontier;
mod level_condition;
mod level_counts;
mod roll_slot;
mod score_increments;
mod scored_roll;
mod single_roll;
#[cfg(test)]
mod tests;
mod trial_set;
mod twice_scored_roll;
mod xoshiro_lanes;

pub use batch_walker::BatchWalker;
pub use trial_set::{BATCH_TRIALS, Batch};
