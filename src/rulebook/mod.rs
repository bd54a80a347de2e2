//! Rulebooks: reading them, and resolving a question under one to a mechanic or a refusal.

mod access;
mod action;
mod assumption;
mod basis;
mod book;
mod changes;
mod checks;
mod dice;
mod fault;
mod flatten;
mod key;
pub mod keys;
mod load;
mod modifier;
mod naming;
mod plan;
mod powers;
mod resolve;
mod scope;
mod sections;
mod setting;
mod showcase;
mod trace;
#[cfg(test)]
pub mod variations;
mod working;

pub use access::{CASTING_POOL, Route};
pub use action::{Action, Manner, Timing, Use};
pub use assumption::Assumption;
pub use basis::{Basis, Grounds};
pub use book::Rulebook;
pub use changes::Change;
pub use dice::Adjustment;
pub use fault::{Fault, Refusal};
pub use key::{Key, overlap};
pub use load::built_in_source;
pub use modifier::covers;
pub use modifier::{Modifier, SPECIALTY, WILLPOWER_POINT};
pub use plan::{Case, Plan};
pub use powers::Power;
pub use resolve::{Resolved, Terms, afford};
pub use setting::Setting;
pub use showcase::Contender;
pub use trace::Trace;
pub use working::{Cause, Note, Purpose, Rolled, Working};
