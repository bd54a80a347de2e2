//! Rulebooks: reading them, and resolving a question under one to a mechanic or a refusal.

mod action;
mod ask;
mod assumption;
mod book;
mod changes;
pub mod eligibility;
mod load;
mod plan;
mod powers;
mod resolve;
mod sections;
mod trace;

pub use action::{Action, Reach, Use};
pub use ask::{Ask, Effect, Input, Inputs, Item, Kind, MOST_EFFECTS, Strength};
pub use book::Rulebook;
pub use changes::Change;
pub use load::{built_in_names, built_in_source};
pub use plan::Plan;
pub use powers::{Power, Trait};
pub use resolve::Resolved;
pub use sections::{Contender, read_cost};
pub use trace::Trace;
