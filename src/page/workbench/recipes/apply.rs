//! Writes a recipe into one of the designer's rulebooks, and takes it out again.

use serde::{Deserialize, Serialize};

use super::recipe::Recipe;
use crate::error::{Result, bad_input};
use crate::page::workbench::file_editor::FileEditor;
use crate::question::key_path;
use crate::toml_tree::{TomlPath, path_from_keys};

/// A tap on a recipe.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RecipeChoice {
    id: String,
    /// The one action that the recipe is for. It is empty if it is for the whole game.
    action: String,
    /// Whether it is applied, and not taken out.
    is_wanted: bool,
}

impl RecipeChoice {
    /// Edits a rulebook as the tap asks, and gives the message for the user.
    pub fn apply(&self, editor: &mut FileEditor) -> Result<String> {
        let Some(recipe) = Recipe::all().iter().find(|recipe| recipe.id == self.id) else {
            bad_input!("There is no such recipe.");
        };
        let Some(base) = &editor.base else {
            bad_input!("A recipe changes a rulebook, and this file is none.");
        };
        let rulebook = editor.parse_rulebook()?;
        let only_for = rulebook.action(&self.action);
        let settings = recipe.settings_for(&rulebook, &base.rulebook, only_for);
        let lacks_action = !self.action.is_empty() && only_for.is_none();
        if settings.is_empty() || lacks_action {
            bad_input!("These rules have nothing for “{}” to change.", recipe.title);
        }

        let whose = only_for.map(|action| format!(" for {}", action.label));
        let name = format!("“{}”{}", recipe.title, whose.unwrap_or_default());
        if !self.is_wanted {
            take_out(editor, &settings)?;
            editor.parse_rulebook()?;
            return Ok(format!("Took out {name}."));
        }
        editor.apply_settings(&settings)?;
        for setting in &settings {
            editor.delete_if_redundant(&path_of(setting))?;
        }
        Ok(format!("Applied {name}."))
    }
}

/// Gives each key of some settings the value that it has in the base rulebook.
pub fn take_out(editor: &mut FileEditor, settings: &[String]) -> Result<()> {
    for setting in settings {
        let path = path_of(setting);
        editor.revert(&path)?;
        editor.delete_if_redundant(&path)?;
    }
    Ok(())
}

pub fn path_of(setting: &str) -> TomlPath {
    path_from_keys(&key_path(setting))
}
