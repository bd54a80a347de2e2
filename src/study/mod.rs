//! Studies: questions put to rulebooks and engines, one cell at a time or by the thousand.

#[cfg(test)]
mod any_text;
pub mod audit;
mod basis;
mod cell;
pub mod compare;
pub mod encounter;
pub mod options;
pub mod parity;
mod pick;
mod question;
pub mod roster;
pub mod sensitivity;
pub mod solve;
pub mod survey;
mod sweep;
#[cfg(test)]
mod worked_examples;

pub use basis::Basis;
pub use cell::{Cell, Context, Posed, Subject, answer_all, answer_exactly};
pub use pick::{Pick, headline};
pub use question::{MOST_CELLS, Question};
pub use sweep::{Answer, Sweep};
