//! The questions as small state machines over roll outcomes.
//!
//! A mechanic holds no random numbers and no fractions, so both engines can drive it.

pub mod contest;
mod cost;
pub mod counter;
mod machine;
mod metric;
pub mod paying;
mod points;
pub mod retry;
mod roll;
mod state;
pub mod strip;
mod suppress;
pub mod team;
pub mod unweave;

pub use cost::{Cost, Resource};
pub use machine::Machine;
pub use machine::{Check, Mechanic, Sums};
pub use metric::{Metric, Strength, TimeUnit};
pub use points::{MOST_IN_HAND, Points, Purse};
pub use roll::PlainRoll;
pub use state::{Stage, State};
pub use suppress::{Suppress, TurnRate};
