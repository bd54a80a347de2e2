//! What can be asked, apart from any rulebook.

mod ask;
mod axes;
mod effect;
mod input;
mod kind;
mod line;
mod mistake;
mod part;
mod pick;
mod threat;

pub use ask::Ask;
pub use axes::{MOST_CELLS, Question};
pub use effect::{Effect, Item, MOST_EFFECTS};
pub use input::{Input, InputSet, Inputs};
pub use kind::Kind;
pub use mistake::Mistake;
pub use part::{Part, Takes};
pub use pick::Pick;
pub use threat::Threat;
