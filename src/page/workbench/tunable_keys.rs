//! Suggests keys for tuning: those that failing claims depend on, or those that match a search.

use std::sync::Arc;

use serde::Serialize;

use super::search_query::SearchQuery;
use crate::command::claims::ClaimsFile;
use crate::command::{CommandLine, CommandName, Output, Wants};
use crate::error::Result;
use crate::page::design_file::TunableKey;
use crate::page::run_line::PageAnswer;
use crate::page::world::PageWorld;
use crate::question::{Flag, RulesChoice, Vary};
use crate::rulebook::keys::{KeyShape, KeyValue};
use crate::rulebook::{Key, Rulebook};
use crate::study::tune::{Tuning, nearby_values};
use crate::text::phrase::{capitalised, format_list};

const MAX_SUGGESTIONS: usize = 12;

/// A key that the designer might choose for tuning.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TunableKeySuggestion {
    tunable: TunableKey,
    /// The rule that the key makes now, and the claims that changing it can help.
    note: String,
}

impl TunableKeySuggestion {
    fn new(rulebook: &Rulebook, vary: &Vary, remark: &str) -> Option<TunableKeySuggestion> {
        let key = rulebook.key_at(&vary.path())?;
        let heading = &key.owner().heading;
        let label = if heading.is_empty() {
            capitalised(key.spec.label)
        } else {
            format!("{}: {}", capitalised(heading), key.spec.label)
        };
        let present = match rulebook.value_at(&vary.path()) {
            Some(KeyValue::Whole(number)) if matches!(key.spec.shape, KeyShape::Whole(..)) => {
                format!("It is {number} now.")
            }
            _ => format!("Now, {}.", key.sentence()),
        };
        Some(TunableKeySuggestion {
            tunable: TunableKey {
                key: vary.key.clone(),
                label,
                values: vary.values.join(", "),
            },
            note: format!("{present} {remark}").trim_end().into(),
        })
    }
}

pub fn suggest_tunable_keys(
    world: &PageWorld,
    claims_name: &str,
    search: &str,
) -> Result<Vec<TunableKeySuggestion>> {
    let query = SearchQuery::parse(search);
    if query.is_empty() {
        let tuning = tune_with_no_keys(world, claims_name)?;
        Ok(keys_that_help_claims(&tuning))
    } else {
        let rulebook = rulebook_to_tune(world, claims_name)?;
        Ok(keys_that_match(&rulebook, &query))
    }
}

fn keys_that_help_claims(tuning: &Tuning) -> Vec<TunableKeySuggestion> {
    let mut suggestions = Vec::new();
    for key in tuning.suggestions.iter().flatten() {
        if key.helps.is_empty() || is_twin_of_difficulty(&key.vary.path()) {
            continue;
        }
        let numbers = format_list(key.helps.iter().map(|index| index + 1), "and");
        let remark = match (tuning.claims.len(), key.helps.len()) {
            (1, _) => String::new(),
            (_, 1) => format!("It can help claim {numbers}."),
            _ => format!("It can help claims {numbers}."),
        };
        if let Some(suggestion) = TunableKeySuggestion::new(&tuning.base, &key.vary, &remark) {
            suggestions.push(suggestion);
        }
        if suggestions.len() == MAX_SUGGESTIONS {
            break;
        }
    }
    suggestions
}

fn keys_that_match(rulebook: &Rulebook, query: &SearchQuery) -> Vec<TunableKeySuggestion> {
    let mut keys: Vec<&Key> = Vec::new();
    for key in rulebook.keys.iter() {
        let follows_general_key = key.stated.is_some_and(|(index, _)| index > 0);
        let is_own_rule = !key.is_table() && !follows_general_key;
        if is_own_rule && matches_search(key, query) && !is_twin_of_difficulty(&key.path()) {
            keys.push(key);
        }
    }
    // The keys that the rulebook states come before those that it leaves at their defaults.
    keys.sort_by_key(|key| key.stated.is_none());
    keys.into_iter()
        .filter_map(|key| nearby_values(rulebook, key))
        .filter_map(|vary| TunableKeySuggestion::new(rulebook, &vary, ""))
        .take(MAX_SUGGESTIONS)
        .collect()
}

fn matches_search(key: &Key, query: &SearchQuery) -> bool {
    query.matches(&[
        &key.owner().heading,
        key.spec.label,
        key.spec.search_words,
        &key.sentence(),
        &key.path().join(" "),
    ])
}

/// Tells whether a key of an action is only another way to move what its `difficulty` does.
fn is_twin_of_difficulty(path: &[&str]) -> bool {
    matches!(path, ["action", _, _, "difficulty-change" | "add-level"])
}

/// Runs `tune` with nothing to vary, which finds the keys that the failing claims depend on.
fn tune_with_no_keys(world: &PageWorld, claims_name: &str) -> Result<Tuning> {
    let mut line = CommandLine::new(CommandName::Tune);
    line.args.push(Flag::File, claims_name);
    let Output::Figures(figures) = PageAnswer::run(&line, world, Wants::default())?.output else {
        unreachable!("`tune` gives figures");
    };
    Ok(figures.tuning.expect("`tune` gives its search").search)
}

/// Gives the rulebook that tuning a file of claims would change.
pub fn rulebook_to_tune(world: &PageWorld, claims_name: &str) -> Result<Arc<Rulebook>> {
    let file = ClaimsFile::open(world, claims_name.as_ref())?;
    let claims = file.read(&RulesChoice::default(), world, &world.exact)?;
    Tuning::base_rulebook(&claims, &[], &[])
}
