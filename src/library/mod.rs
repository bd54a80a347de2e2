//! The public face of the crate: an adapter from other programs' values to commands. It is a
//! promise, so it is kept small.

mod answer;
mod calculator;
mod cell;
mod party;
mod question;
mod results;
mod rulebook;
mod threats;
mod workspace;
mod writeup;

pub use calculator::Calculator;
pub use party::{Briefing, Prospect};
pub use results::{ResultRow, Results};
pub use threats::{Coverage, Experience, Purchase};
#[cfg(test)]
pub use workspace::LibraryWorld;
pub use workspace::Workspace;
pub use writeup::Writeup;
