//! The report: its studies, the odds page, the GM screens and the cards.

mod balance;
pub mod cards;
mod chapters;
mod countering;
mod dice;
mod dispelling;
mod exhibit;
mod fight;

mod pages;
mod pools;
pub mod screen;
mod unweaving;

pub use chapters::Report;
pub use exhibit::slug;
pub use pages::{PAGE, README, Scripts, to_paste};
