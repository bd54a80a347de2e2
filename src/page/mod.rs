//! The core's side of the odds page: it answers the page's requests, which come as JSON.
//!
//! The page's script holds no rule, rounding or grammar, so its forms, its figures and every change
//! to what it keeps are made here.

mod bookmark;
mod changes;
mod companion;
mod fields;
mod form;
mod keeping;
mod reply;
mod shelf;
#[cfg(test)]
mod tests;
mod values;
mod ways;

pub use companion::Companion;
