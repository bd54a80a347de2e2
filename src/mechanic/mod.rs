//! The mechanics: each question as a small state machine over the outcomes of rolls.
//!
//! A mechanic holds no random numbers and no fractions, so both engines can drive it.

pub mod contest;
mod cost;
pub mod counter;
mod counter_rule;
mod late_spend;
mod metric;
pub mod paying;
mod plain_roll;
mod points;
mod preliminary_roll;
mod resource;
pub mod retry;
pub mod roll_by_roll;
mod roller;
mod state;
mod state_machine;
mod strength_table;
pub mod strip;
mod strip_rule;
mod suppress;
pub mod team;
pub mod team_roll;
mod team_turns;
pub mod unknown_strength;
pub mod unweave;

pub use cost::Cost;
pub use counter_rule::{Cancelling, CounterBotch, CounterRule, successes_to_stop};
pub use late_spend::LateSpend;
pub use metric::{Metric, Strength, TimeUnit};
pub use plain_roll::PlainRoll;
pub use points::{MAX_POINTS_HELD, PointBudget, Points};
pub use preliminary_roll::PreliminaryRoll;
pub use resource::{MAX_OWN_RESOURCES, RESOURCE_SLOTS, Resource, ResourceList, ResourceNames};
pub use roller::Roller;
pub use state::PackedState;
pub use state_machine::{Mechanic, StateMachine, Successor, TransitionKey};
pub use strength_table::{StrengthTable, TabledCasts};
pub use strip_rule::{StripRule, SuccessSharing};
pub use suppress::{Suppress, TurnRate};
