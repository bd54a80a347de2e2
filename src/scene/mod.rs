//! A scene at the table: who bears which effects, the ways to undo them, and what a roll does.

mod bearer;
mod play;
#[cfg(test)]
mod tests;
mod ways;

pub use bearer::Undoing;
pub use bearer::{Bearer, Lasting, Scene};
pub use play::Upshot;
pub use ways::Aim;
pub use ways::Approach;
pub use ways::Tableau;
