//! Finding the keys that failing claims depend on, each with values worth trying.

use std::cmp::Reverse;

use indexmap::IndexSet;

use super::evaluator::{CandidateEvaluator, measure_under};
use super::fight_evaluator::trace_of;
use super::varied_key::VariedKey;
use crate::engine::Runner;
use crate::question::Vary;
use crate::rulebook::keys::{KeyShape, KeyValue};
use crate::rulebook::{Key, Rulebook, Trace};
use crate::study::claims::{Claim, ClaimVerdict};
use crate::study::solve::ROUNDING_TOLERANCE;

/// A number is tried this far to either side of its present value.
const MAX_DISTANCE: i32 = 2;

/// A key that moves some failing claim. Claims about fights are not tried, and so not counted here.
pub struct KeySuggestion {
    pub vary: Vary,
    /// The indices of the failing claims that some value of the key brings nearer to holding.
    pub helps: Vec<usize>,
    /// The indices of the failing claims that the key moves either way.
    pub moves: Vec<usize>,
    /// The most claims that hold when this key alone is changed.
    pub max_claims_held: usize,
}

/// Gives a key with the values next to its present one, if it is a number, a flag or a word.
pub fn nearby_values(base: &Rulebook, key: &Key) -> Option<Vary> {
    let path = key.path();
    let nearby_range = |min: i32, max: i32| match base.value_at(&path) {
        Some(KeyValue::Whole(present)) => {
            let low = min.max(present - MAX_DISTANCE);
            let high = max.min(present + MAX_DISTANCE);
            format!("{low}..{high}")
        }
        // The value is "never", which lies beyond the highest number.
        _ => format!("{}..{max}", min.max(max - MAX_DISTANCE)),
    };
    let values = match key.spec.shape {
        KeyShape::Whole(min, max) => match base.value_at(&path)? {
            KeyValue::Whole(_) => nearby_range(min, max),
            _ => format!("false,{min}..{}", max.min(min + MAX_DISTANCE)),
        },
        KeyShape::WholeOrNever(min, max) => nearby_range(min, max) + ",never",
        KeyShape::Flag => "true,false".into(),
        KeyShape::Word(words) => words().join(","),
        KeyShape::Resource => base.resources.words().join(","),
        _ => return None,
    };
    Vary::parse(&format!("{}={values}", path.join("."))).ok()
}

/// Tries by itself each key that a failing exact claim reads, and gives the most promising first.
pub fn suggest_keys(
    claims: &[Claim],
    base: &Rulebook,
    base_verdicts: &[ClaimVerdict],
    runner: &Runner,
) -> Vec<KeySuggestion> {
    let mut exact = ExactClaims::default();
    for (index, (claim, verdict)) in claims.iter().zip(base_verdicts).enumerate() {
        if !claim.is_about_a_fight() {
            exact.claims.push(claim.clone());
            exact.indices_in_file.push(index);
            exact.base_verdicts.push(*verdict);
        }
    }
    let keys = exact.keys_read_by_failing(base, runner);
    runner.progress.start(keys.len() as f64);
    let tried = runner
        .workers
        .map(&keys, |vary| exact.try_key(vary, base, runner));
    runner.progress.finish();

    let mut suggestions: Vec<KeySuggestion> = tried.into_iter().flatten().collect();
    suggestions.retain(|suggestion| !suggestion.moves.is_empty());
    // A key of one action disturbs less than a key of the dice, and one that is stated reads better.
    suggestions.sort_by_cached_key(|suggestion| {
        let path = suggestion.vary.path();
        let is_stated = base.key_at(&path).is_some_and(|key| key.stated.is_some());
        (
            suggestion.helps.is_empty(),
            !is_stated,
            path[0] != "action",
            Reverse(suggestion.max_claims_held),
            Reverse(suggestion.helps.len()),
        )
    });
    suggestions
}

/// Lists the keys that failing claims about fights read. They are not tried, as fights are slow.
pub fn keys_of_failing_fights(
    claims: &[Claim],
    base: &Rulebook,
    base_verdicts: &[ClaimVerdict],
    runner: &Runner,
) -> Vec<String> {
    let mut keys = IndexSet::new();
    for (claim, verdict) in claims.iter().zip(base_verdicts) {
        if verdict.holds() || !claim.is_about_a_fight() {
            continue;
        }
        for measurement in claim.measurements() {
            let trace = trace_of(measurement, &runner.without_progress());
            let variable = trace.keys_read().filter_map(|key| nearby_values(base, key));
            keys.extend(variable.map(|vary| vary.key));
        }
    }
    keys.into_iter().collect()
}

/// The claims that are not about fights. The three lists run in step.
#[derive(Default)]
struct ExactClaims {
    claims: Vec<Claim>,
    indices_in_file: Vec<usize>,
    base_verdicts: Vec<ClaimVerdict>,
}

impl ExactClaims {
    fn failing(&self) -> impl Iterator<Item = usize> {
        (0..self.claims.len()).filter(|&index| !self.base_verdicts[index].holds())
    }

    fn keys_read_by_failing(&self, base: &Rulebook, runner: &Runner) -> Vec<Vary> {
        let mut seen_paths = IndexSet::new();
        let mut keys = Vec::new();
        for measurement in self
            .failing()
            .flat_map(|index| self.claims[index].measurements())
        {
            if measurement.own_overrides.is_none() {
                continue;
            }
            let mut trace = Trace::keys_only();
            measure_under(measurement, base, &runner.without_progress(), &mut trace);
            for key in trace.keys_read() {
                let is_new = seen_paths.insert(key.path().join("."));
                if is_new && let Some(vary) = nearby_values(base, key) {
                    keys.push(vary);
                }
            }
        }
        keys
    }

    /// Judges the claims under each value of one key. It gives `None` if the key cannot be varied.
    fn try_key(&self, vary: &Vary, base: &Rulebook, runner: &Runner) -> Option<KeySuggestion> {
        let keys = [VariedKey::new(base, vary, &[]).ok()?];
        let mut evaluator = CandidateEvaluator::new(&self.claims, base, &keys, runner);
        let verdicts_by_value: Vec<Vec<ClaimVerdict>> = (0..vary.values.len())
            .filter_map(|value_index| evaluator.verdicts(&[Some(value_index)]).ok())
            .collect();
        let max_claims_held = verdicts_by_value
            .iter()
            .map(|verdicts| verdicts.iter().filter(|verdict| verdict.holds()).count())
            .max()?;

        let mut helps = Vec::new();
        let mut moves = Vec::new();
        for index in self.failing() {
            let gains: Vec<f64> = verdicts_by_value
                .iter()
                .map(|verdicts| self.base_verdicts[index].shortfall - verdicts[index].shortfall)
                .collect();
            if gains.iter().any(|&gain| gain > ROUNDING_TOLERANCE) {
                helps.push(self.indices_in_file[index]);
            }
            if gains.iter().any(|gain| gain.abs() > ROUNDING_TOLERANCE) {
                moves.push(self.indices_in_file[index]);
            }
        }
        runner.progress.advance(1.0);
        Some(KeySuggestion {
            vary: vary.clone(),
            helps,
            moves,
            max_claims_held,
        })
    }
}
