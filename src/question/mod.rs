//! What can be asked, apart from any rulebook.

mod ask;
mod axes;
mod pick;

pub use ask::{Ask, Effect, Input, Inputs, Item, Kind, MOST_EFFECTS};
pub use axes::{MOST_CELLS, Question};
pub use pick::Pick;
