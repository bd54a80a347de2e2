//! Built-in tables that give way to a user's own definition of the same name.
//!
//! A stored file may define a modifier or a power under a name that a later release builds in, and
//! must keep its meaning. So such a built-in table says `yields = true`, and a whole definition
//! replaces it. Any other table of that name only changes the keys that it states.

use super::node::{Node, Value};
use crate::text::names::same_name;

/// The keys of a modifier that name it, limit it or price it, but do nothing to its own roll.
const NON_EFFECT_KEYS: [&str; 8] = [
    "label",
    "most",
    "actions",
    "questions",
    "excludes",
    "cost",
    "caster-difficulty-change",
    "yields",
];

impl Node {
    /// Whether this table gives way to a whole definition of the same name.
    pub fn yields(&self) -> bool {
        self.get("yields")
            .is_some_and(|node| matches!(node.value, Value::Boolean(true)))
    }

    /// Whether laying `upper` over this table would replace it, and not add to it.
    pub fn is_replaced_by(&self, upper: &Node) -> bool {
        // Once a user has changed one of its keys, the table is theirs, and later layers add to it.
        let is_untouched = self.latest_layer() <= self.built_in_layer();
        self.yields() && is_untouched && self.is_redefined_by(upper, !upper.is_from_flag())
    }

    /// Whether `table`, written in a file, would be read as a whole definition of this name.
    pub fn is_redefined_in_a_file_by(&self, table: &Node) -> bool {
        self.yields() && self.is_redefined_by(table, true)
    }

    /// Gives the layer in which this table was built in.
    fn built_in_layer(&self) -> usize {
        self.get("yields").map_or(self.layer, |marker| marker.layer)
    }

    /// Whether `upper` has the keys of a whole definition.
    fn is_redefined_by(&self, upper: &Node, is_in_a_file: bool) -> bool {
        let has = |key: &str| upper.get(key).is_some();
        let section = self.path.split('.').next().unwrap_or_default();
        // These sorts of table cannot be defined without certain keys.
        match section {
            "power" => has("kind"),
            "family" => has("purchase") && has("xp"),
            "assumption" => has("key"),
            _ => self.is_redefined_as_a_modifier_by(upper, is_in_a_file),
        }
    }

    /// A modifier has no required key, so its definition is recognised by a label together with an
    /// effect or a cost, or by an effect that the built-in one lacks.
    fn is_redefined_as_a_modifier_by(&self, upper: &Node, is_in_a_file: bool) -> bool {
        let Ok(entries) = upper.children() else {
            return false;
        };
        let is_effect = |node: &&Node| {
            !NON_EFFECT_KEYS
                .iter()
                .any(|name| same_name(name, &node.key))
        };
        let effects: Vec<&Node> = entries.filter(is_effect).collect();
        if upper.get("label").is_some() {
            return !effects.is_empty() || upper.get("cost").is_some();
        }
        // A stored file may be older than the built-in name, but a flag never is. So in a flag, a
        // new effect is meant to be added to the built-in ones.
        let is_new = |node: &&Node| self.get_as_of([&node.key], self.built_in_layer()).is_none();
        is_in_a_file && effects.iter().any(is_new)
    }
}
