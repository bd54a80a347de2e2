//! Every answer that the odds page's lookup can show, worked out beforehand.
//!
//! Each choice of action, modifiers and spend is a *setup*. Setups that come to the same roll share
//! one *sheet* of figures, which is what keeps the page small. `lookup.js` describes the shapes.

mod setups;
mod sheet;

pub use setups::data;
