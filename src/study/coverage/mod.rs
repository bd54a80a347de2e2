//! Coverage: how much of a weighted list of threats a character or a party stops.
//!
//! A character's *figure* for one threat is the best of the choices that `options` would give them.
//! Their *coverage* is the weighted average of those figures.

mod any_strength;
mod chance_cache;
mod evaluator;
mod party_coverage;
mod setting;
#[cfg(test)]
mod tests;
mod weighted_threat;

pub use evaluator::{
    CHANCE_TOLERANCE, CoverageEvaluator, CoverageTerms, ThreatFigure, UnnoticedOdds,
};
pub use party_coverage::PartyCoverage;
pub use setting::{CoverageContext, CoverageSetting, ThreatSource};
pub use weighted_threat::WeightedThreat;
