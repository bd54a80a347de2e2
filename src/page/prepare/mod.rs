//! The Prepare tab: a game's list of threats, and the lines that its cards ask.

mod display;
mod edits;

pub use display::PrepareReply;
pub use edits::ThreatEdit;
