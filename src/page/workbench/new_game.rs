//! A game of the designer's own, which starts from any dice with a counter and a dispel to change.

use serde::{Deserialize, Serialize};
use toml_edit::InlineTable;

use super::file_editor::FileEditor;
use super::new_action::NewAction;
use crate::error::{Result, bad_input};
use crate::mechanic::{MAX_OWN_RESOURCES, ResourceList};
use crate::question::Kind;
use crate::rulebook::Rulebook;
use crate::text::keyword_enum::Word;
use crate::toml_tree::path_from_keys;

const FIRST_ACTIONS: [(&str, Kind); 2] = [("Counterspell", Kind::Counter), ("Dispel", Kind::Strip)];
const FIRST_POOL: [&str; 2] = ["Wits", "Occult"];

/// What the designer says of a new game.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewGameRules {
    pub title: String,
    /// The name of the rulebook whose dice it has.
    pub dice: String,
    /// What it calls its kinds of points, with commas between. Its actions cost the first.
    pub resources: String,
}

/// Lists the name and title of each built-in rulebook that has dice and no magic.
pub fn list_dice() -> Vec<(String, String)> {
    Rulebook::all_built_in()
        .filter(|rulebook| rulebook.actions.is_empty())
        .map(|rulebook| (rulebook.name.clone(), rulebook.title.clone()))
        .collect()
}

impl FileEditor<'_> {
    /// Gives a rulebook that only extends some dice the resources and actions of a game.
    pub fn furnish_game(&mut self, game: &NewGameRules) -> Result<()> {
        let mut resources = Vec::new();
        for name in game.resources.split([',', ';']).map(str::trim) {
            if !name.is_empty() {
                resources.push(self.add_resource(name)?);
            }
        }
        let is_own = |name: &&String| ResourceList::default().find(name).is_none();
        if resources.iter().filter(is_own).count() > MAX_OWN_RESOURCES {
            bad_input!("A game can have up to {MAX_OWN_RESOURCES} kinds of points of its own.");
        }
        let dice = self
            .parse_rulebook()
            .map_err(|error| error.without_location())?;
        if !resources.is_empty() && dice.report_examples.has_fixed_difficulty {
            // Nothing moves the number that such dice must reach, so points buy dice instead.
            self.write(&path_from_keys(&["spend", "lowers-by"]), 0.into())?;
            self.write(&path_from_keys(&["spend", "adds-dice"]), 1.into())?;
        }
        self.write(
            &path_from_keys(&["wording", "question", "strip"]),
            "Dispel".into(),
        )?;

        for (name, kind) in FIRST_ACTIONS {
            let mut action = NewAction {
                name: name.into(),
                uses: vec![kind.word().into()],
                pool: FIRST_POOL.map(String::from).into(),
                ..NewAction::default()
            };
            if let Some(resource) = resources.first() {
                action.resource.clone_from(resource);
                action.cost = "1".into();
                action.can_spend = true;
            }
            self.add_action(&action)?;
        }
        Ok(())
    }

    /// Defines a resource unless it is built in, and returns the name by which costs refer to it.
    fn add_resource(&mut self, label: &str) -> Result<String> {
        if let Some(built_in) = ResourceList::default().find(label) {
            return Ok(built_in.word().into());
        }
        let table = InlineTable::new().into();
        let path = self.insert_named_entry(&path_from_keys(&["resource"]), label, table)?;
        Ok(path[1].key().into())
    }
}
