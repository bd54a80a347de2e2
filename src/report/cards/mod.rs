//! A printable card for each character. Its verdicts, costs and odds are those of `options`.

mod page;
mod panel;
mod reach;
#[cfg(test)]
mod tests;

pub use page::page;
