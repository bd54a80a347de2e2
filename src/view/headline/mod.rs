//! The headline that opens an answer: its one figure, what to roll and pay, and how it can end.

mod advice;
mod build;
mod endings;
mod figure;
mod goal;
mod instructions;

pub use advice::{advice_headline, can_have_headline, describe_case, sweep_headline};
pub use build::{add_willpower_chance, add_willpower_hint, cell_headline, describe_mean_time};
pub use endings::endings_after_noticing;
pub use figure::{headline_figure, whole_percent};
pub use goal::describe_goal;
pub use instructions::describe_instructions;
