//! Studies: questions put to rulebooks and engines, one cell at a time or by the thousand.

#[cfg(test)]
mod any_text;
pub mod audit;

mod cell;
pub mod compare;

pub mod options;
pub mod parity;

pub mod sensitivity;
pub mod solve;
pub mod survey;
mod sweep;
#[cfg(test)]
mod worked_examples;

pub use cell::{Cell, Posed, Subject, answer_all, answer_exactly, headline};

pub use sweep::{Answer, Sweep};
