//! Studies: questions put to rulebooks and engines, one cell at a time or by the thousand.

pub mod abilities;
#[cfg(test)]
mod any_text;
pub mod audit;
mod cell;
pub mod claims;
pub mod compare;
pub mod counsel;
pub mod enlist;
mod lots;
pub mod options;
pub mod parity;
pub mod probe;
pub mod reversal;
pub mod review;
pub mod sensitivity;
pub mod solve;
pub mod survey;
mod sweep;
pub mod tune;
#[cfg(test)]
mod worked_examples;

pub use cell::{Cell, Posed, Subject, headline};
pub use lots::{answer_all, answer_exactly};
pub use sweep::{Answer, MOST_HELD, Sweep};
