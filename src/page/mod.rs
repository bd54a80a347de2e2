//! The core's side of the odds page: it answers the page's requests, which come as JSON.
//!
//! The page's script holds no rule, rounding or grammar, so its forms, its figures and every change
//! to what it keeps are made here.

mod asking;
mod bookmark;
mod changes;
mod companion;
mod fields;
mod fights;
mod figures;
mod finding;
mod folder;
mod form;
mod inquiry;
mod keeping;
mod link;
mod reply;
mod shelf;
mod studies;
mod targets;
#[cfg(test)]
mod tests;
mod turning;
mod values;
mod ways;
mod workbench;

pub use companion::Companion;
