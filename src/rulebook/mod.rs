//! Rulebooks: reading them, and resolving a question under one to a mechanic or a refusal.

mod action;

mod assumption;
mod basis;
mod book;
mod changes;

mod load;
mod plan;
pub mod powers;
mod resolve;
mod sections;
mod trace;

pub use action::{Action, Reach, Use};
pub use basis::Basis;
pub use book::Rulebook;
pub use changes::Change;
pub use load::built_in_source;
pub use plan::Plan;
pub use powers::{Power, Trait};
pub use resolve::Resolved;
pub use sections::{Contender, read_cost};
pub use trace::Trace;
