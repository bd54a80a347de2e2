//! The catalogue of rulebook keys: each one's type, range, label, and the sentence for a value.

mod access;
mod actions;
mod dice;
mod experience;
mod modifiers;
mod powers;
mod questions;
mod root;
mod spec;
mod value;

pub use access::RequiredMatch;
pub use actions::{DIFFICULTY_OVER_LEVEL, PoolCap, StripReach, describe_sharing};
pub use dice::{DifficultyMeans, SpendTiming};
pub use questions::{SpendPer, UnrolledRule};
pub use root::{MAX_ACTIONS, MAX_MODIFIERS, ROOT};
pub use spec::{KeyDefault, KeyOwner, KeyShape, KeySpec, NameKind, plain_key};
pub use value::{FromKeyValue, KeyValue, Trait, read_cost};
