//! What experience should buy, judged by the rise in the buyer's coverage of a list of threats.
//!
//! `needs` finds the traits that a figure can depend on, and `buyable` their ratings and prices.
//! `gains` gives the coverage for any ratings, working each figure out once for the ratings that it
//! depends on. `best_set` searches those exactly, `advice` ranks a character's buys, and `survey`
//! sums them up for a designer.

mod advice;
mod best_set;
mod buyable;
mod gains;
mod needs;
mod survey;
#[cfg(test)]
mod tests;

pub use advice::{BEST_SET, BuyRequest, BuyerAdvice, ChosenBuys, MAX_XP, NextBuy, XpAdvice};
pub use survey::{DOMINATING_FACTOR, PriceSurvey, SurveyedBuy};
