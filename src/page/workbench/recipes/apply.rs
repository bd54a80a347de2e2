//! Writes a recipe into one of the designer's rulebooks, and takes it out again.

use serde::{Deserialize, Serialize};

use super::recipe::Recipe;
use crate::error::{Result, bad_input};
use crate::page::workbench::file_editor::FileEditor;
use crate::question::key_path;
use crate::rulebook::Rulebook;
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
        let base = base.rulebook.clone();
        let rulebook = editor.parse_rulebook()?;
        let only_for = rulebook.action(&self.action);
        let settings = recipe.settings_for(&rulebook, &base, only_for, &editor.file.text);
        let lacks_action = !self.action.is_empty() && only_for.is_none();
        if settings.is_empty() || lacks_action {
            bad_input!("These rules have nothing for “{}” to change.", recipe.title);
        }

        let whose = only_for.map(|action| format!(" for {}", action.label));
        let name = format!("“{}”{}", recipe.title, whose.unwrap_or_default());
        if !self.is_wanted {
            take_out(editor, recipe, &settings, &base)?;
            editor.parse_rulebook()?;
            return Ok(format!("Took out {name}."));
        }
        editor.apply_settings(&settings)?;
        for setting in &settings {
            editor.delete_if_redundant(&path_of(setting))?;
            if let Some(earlier) = recipe.earlier_number(setting, &base) {
                earlier.note_in(&mut editor.file.text);
            }
        }
        Ok(format!("Applied {name}."))
    }
}

/// Gives each key of a recipe's settings the value that it has in the base rulebook, or the one
/// that the file notes it was lowered from.
pub fn take_out(
    editor: &mut FileEditor,
    recipe: &Recipe,
    settings: &[String],
    base: &Rulebook,
) -> Result<()> {
    for setting in settings {
        let path = path_of(setting);
        let Some(earlier) = recipe.earlier_number(setting, base) else {
            editor.revert(&path)?;
            editor.delete_if_redundant(&path)?;
            continue;
        };
        if earlier.is_noted_in(&editor.file.text) {
            earlier.erase_from(&mut editor.file.text);
            editor.apply_settings(&[format!("{} = {}", earlier.key, earlier.value)])?;
            editor.delete_if_no_effect(&path)?;
        }
    }
    Ok(())
}

pub fn path_of(setting: &str) -> TomlPath {
    path_from_keys(&key_path(setting))
}
