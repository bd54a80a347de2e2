//! Finds the key and the value in force at a path, and measures how far another value is from it.

use std::sync::Arc;

use super::book::Rulebook;
use super::dice_layers::DiceLayers;
use super::key_in_force::{Key, paths_overlap};
use super::keys::KeyValue;
use super::trace::Trace;
use crate::mechanic::Resource;
use crate::text::names::same_name;

impl Rulebook {
    /// Finds the key at `path`. For a path into a value, such as `cost.mana`, it is the key that
    /// holds the value.
    pub(crate) fn key_at(&self, path: &[&str]) -> Option<&Key> {
        self.keys.iter().map(Arc::as_ref).find(|key| {
            if key.is_table() || !key.overlaps(path) {
                return false;
            }
            let key_path = key.most_specific_path();
            key_path.len() <= path.len() && paths_overlap(&key_path, path)
        })
    }

    /// Whether a value at `path` can move an answer only if the answer's trace has that key.
    pub(crate) fn is_fully_traced(&self, path: &[&str]) -> bool {
        let Some(key) = self.key_at(path) else {
            return false;
        };
        let key_path = key.most_specific_path();
        let table_path = &key_path[..key_path.len() - 1];
        // No trace records whether there is such an entry at all.
        let is_looked_up_by_name = matches!(key_path[0], "alias" | "power" | "use" | "family");
        // Of the layers of dice, a trace has only the one that was chosen, and not those it beat.
        let is_layer_of_dice = table_path.len() > 1 && table_path.contains(&"dice");
        // A new table is a change in itself, as one under an action lets it answer that question.
        let table = self.tree.get_as_of(table_path, usize::MAX);
        let table_exists = table.is_some_and(|table| table.children().is_ok());
        table_exists && !is_looked_up_by_name && !is_layer_of_dice
    }

    /// The value in force at `path`, whether it is stated there or left to a more general rule.
    pub(crate) fn value_at(&self, path: &[&str]) -> Option<KeyValue> {
        let key = self.key_at(path)?;
        if let Some(entry_name) = path_within_value(key, path).first() {
            return Some(entry_of(
                &key.value,
                entry_name,
                self.resources.find(entry_name),
            ));
        }
        if key.value == KeyValue::Nothing
            && let Some(inherited) = self.value_inherited_by_action(key, path)
        {
            return Some(inherited);
        }
        Some(key.value.clone())
    }

    /// What applies where an action states no `difficulty`, `max-spend` or `successes` of its own.
    fn value_inherited_by_action(&self, key: &Key, path: &[&str]) -> Option<KeyValue> {
        let [table, action_id, ..] = path else {
            return None;
        };
        if !same_name(table, "action") {
            return None;
        }
        let action = self.action(action_id)?;
        let kind = key.owner().kind?;
        let number = match key.name.as_ref() {
            "difficulty" => {
                let dice = DiceLayers::new(self, action.dice.as_ref(), false, Vec::new());
                *dice.setting(|keys| &keys.difficulty).peek()
            }
            "max-spend" => self.max_spend(Some(action), kind, 0, &mut Trace::disabled()),
            "successes" => return Some(self.strip.sharing.key.value.clone()),
            _ => return None,
        };
        Some(KeyValue::Whole(number.into()))
    }

    /// Counts the steps from these rules to `changed`, which differs only at `path`. A number is
    /// as many steps away as it differs by, and any other change is one step.
    pub(crate) fn distance_to(&self, changed: &Rulebook, path: &[&str]) -> u32 {
        match self.old_and_new_values(changed, path) {
            Some((KeyValue::Whole(old), KeyValue::Whole(new))) => old.abs_diff(new),
            Some((old, new)) if old == new => 0,
            _ => u32::from(!self.changes_to(changed).is_empty()),
        }
    }

    /// The values at `path` here and in `changed`. If these rules lack the key's table, the old
    /// value is that of the more general table.
    fn old_and_new_values(
        &self,
        changed: &Rulebook,
        path: &[&str],
    ) -> Option<(KeyValue, KeyValue)> {
        let key = changed.key_at(path)?;
        let new = changed.value_at(path)?;
        let within_value = path_within_value(key, path);
        let old = key
            .paths()
            .find_map(|key_path| self.value_at(&[&key_path, within_value].concat()))?;
        Some((old, new))
    }
}

/// What is left of `path` after the path of its `key`, such as `mana` for `cost.mana`.
fn path_within_value<'p, 's>(key: &Key, path: &'p [&'s str]) -> &'p [&'s str] {
    &path[key.most_specific_path().len()..]
}

/// One entry of a cost, or of a table of values. `resource` is the one of that name, if any.
fn entry_of(value: &KeyValue, name: &str, resource: Option<Resource>) -> KeyValue {
    match (value, resource) {
        (KeyValue::Cost(cost), Some(resource)) => KeyValue::Whole(cost.points(resource) as i32),
        (KeyValue::Nothing, Some(_)) => KeyValue::Whole(0),
        (KeyValue::Pairs(pairs), _) => match pairs.iter().find(|(key, _)| same_name(key, name)) {
            Some((_, value)) => value.clone(),
            None => KeyValue::Nothing,
        },
        _ => KeyValue::Nothing,
    }
}
