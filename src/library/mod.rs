//! The public face of the core. It is a promise, so it is kept small.

mod answer;
mod calculator;
mod cell;
mod party;
mod question;
mod rulebook;
mod writeup;

pub use calculator::Calculator;
pub use party::{Briefing, Prospect};
pub use writeup::Writeup;
