//! Odds of dispelling and counterspelling with d10 dice pools.

mod dice;
mod engine;
mod error;
mod mechanic;
mod rulebook;
mod stats;
mod study;
mod text;
