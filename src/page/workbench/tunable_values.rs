//! The values that tuning may try for a key, as rules in words.

use serde::Serialize;

use super::rule_menus::describe_rule_with;
use crate::page::design_file::TunableKey;
use crate::question::{Vary, key_path};
use crate::rulebook::Rulebook;
use crate::study::tune::nearby_values;

/// One value that can be ticked for a key.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TunableValue {
    value: String,
    /// The rule that it would make.
    label: String,
    is_ticked: bool,
}

/// Lists the values to tick for a key. There are none if all are numbers, which are typed instead.
pub fn list_tunable_values(rulebook: &Rulebook, tunable: &TunableKey) -> Vec<TunableValue> {
    let path = key_path(&tunable.key);
    let Some(key) = rulebook.key_at(&path) else {
        return Vec::new();
    };
    let mut values = nearby_values(rulebook, key).map_or(Vec::new(), |vary| vary.values);
    if values.iter().all(|value| value.parse::<i32>().is_ok()) {
        return Vec::new();
    }
    let ticked = Vary::parse(&format!("{}={}", tunable.key, tunable.values));
    let ticked = ticked.map_or(Vec::new(), |vary| vary.values);
    for value in &ticked {
        if !values.contains(value) {
            values.push(value.clone());
        }
    }
    values
        .into_iter()
        .map(|value| TunableValue {
            label: describe_rule_with(key, &value).unwrap_or_else(|| value.clone()),
            is_ticked: ticked.contains(&value),
            value,
        })
        .collect()
}
