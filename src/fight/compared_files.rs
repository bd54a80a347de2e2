//! What a comparison needs to know of a fight's file, and how it fits one to other rules.

use indexmap::IndexSet;

use super::read::EncounterFile;
use crate::mechanic::Resource;
use crate::rulebook::Rulebook;
use crate::text::names::same_name;
use crate::toml_tree::Value;

impl EncounterFile {
    /// Lists the actions that its combatants have, each once, as the file writes them.
    pub fn action_names(&self) -> IndexSet<&str> {
        let mut names = IndexSet::new();
        for side in self.root.list_of("side", Ok).unwrap_or_default() {
            for combatant in side.list_of("combatant", Ok).unwrap_or_default() {
                let actions = combatant.entries_of("actions", usize::MAX);
                for action in actions.unwrap_or_default() {
                    names.insert(action.key.as_str());
                }
            }
        }
        names
    }

    /// Tells whether a rulebook is of this fight's game. It is unless it has none of the actions.
    pub fn suits(&self, book: &Rulebook) -> bool {
        let names = self.action_names();
        names.is_empty() || names.iter().any(|name| book.action(name).is_some())
    }

    /// Takes an action from everyone who has it, with the tactics that use it.
    pub fn remove_action(&mut self, name: &str) {
        let mut index = 0;
        while let Some(combatant) = self.combatant_mut(index) {
            combatant.remove_at(&["actions", name]);
            if let Some(tactics) = combatant.get_mut("tactics")
                && let Value::List(tactics) = &mut tactics.value
            {
                tactics.retain(|tactic| {
                    let action = tactic.optional_text("action").ok().flatten();
                    !action.is_some_and(|action| same_name(&action, name))
                });
            }
            index += 1;
        }
    }

    /// Takes from everyone the points of a resource.
    pub fn remove_points(&mut self, resource: Resource) {
        let mut index = 0;
        while let Some(combatant) = self.combatant_mut(index) {
            combatant.remove(resource.word());
            index += 1;
        }
    }

    /// Writes out the side with this index, so that it can be compared with another file's.
    pub fn side_text(&self, side: usize) -> Option<String> {
        let sides = self.root.get("side")?.items().ok()?;
        Some(sides.get(side)?.to_edit_value().to_string())
    }
}
