//! The edits that a form's fields and buttons make to one key of a file.

use serde::{Deserialize, Serialize};

use super::base_rulebook::rulebook_named_by;
use super::claim_summary::BOUND_KEYS;
use super::entry_templates::new_entry_value;
use super::field_text::{parse_field_value, picked_value};
use super::fight_tree::list_combatants;
use super::file_editor::{FileEditor, stale_path_error};
use super::key_specs::{has_free_names, is_single_field};
use crate::error::{Result, bad_input};
use crate::page::design_file::{DesignFileKind, file_name_from_title, file_stem};
use crate::page::form::values::FieldValue;
use crate::rulebook::keys::{KeyDefault, KeyShape};
use crate::text::names::{MAX_NAME_CHARS, same_name};
use crate::toml_tree::{
    EditValue, Node, PathSegment, TomlEditor, TomlPath, child_path, path_from_keys, path_keys,
};

const MAX_ENTRY_NAME_CHARS: usize = MAX_NAME_CHARS / 2;
/// The keys that a copied or renamed entry does not take with it.
const UNCOPIED_KEYS: [&str; 3] = ["yields", "also-called", "cannot"];

/// An edit to one key of a file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "how", rename_all = "kebab-case")]
pub enum KeyEdit {
    Set {
        value: FieldValue,
    },
    /// Sets a key to the names that were picked from a list.
    Pick {
        names: Vec<String>,
    },
    /// Adds an entry of this name to a table, or an item to a list from the template of this name.
    Add {
        name: String,
    },
    Copy {
        name: String,
    },
    Rename {
        name: String,
    },
    Remove,
    /// Gives the key the value that it has in the base rulebook.
    PutBack,
    /// Swaps the item of a list at `index` with the next.
    Swap {
        index: usize,
    },
}

impl FileEditor<'_> {
    /// Makes an edit, and any others that must go with it. Returns the path of what it added.
    pub fn apply_key_edit(
        &mut self,
        path: &[PathSegment],
        edit: &KeyEdit,
    ) -> Result<Option<TomlPath>> {
        // If the text is not TOML at all, the editor's error is the one to report.
        let tree_before = self.file.parse_tree();
        let added_path = self.edit_one_key(path, edit)?;
        let tree_before = tree_before?;
        let tree_after = self.file.parse_tree()?;
        match self.file.kind {
            DesignFileKind::Rules => {}
            DesignFileKind::Claims => match path_keys(path)[..] {
                [_, _, "question"] => self.fit_claim_to_question(&path[..2])?,
                [_, _, key] if BOUND_KEYS.contains(&key) => self.read_bound_as_percent(path)?,
                _ => {}
            },
            DesignFileKind::Fight => {
                self.make_dependent_fight_edits(path, edit, &tree_before, &tree_after)?;
            }
        }
        Ok(added_path)
    }

    fn edit_one_key(&mut self, path: &[PathSegment], edit: &KeyEdit) -> Result<Option<TomlPath>> {
        TomlEditor::parse(&self.file.text)?;
        let shape = self.spec_at(path)?.shape;
        let (_, parent_path) = path.split_last().ok_or_else(stale_path_error)?;
        match edit {
            KeyEdit::Set { value } => {
                let value = parse_field_value(value, shape);
                self.set_or_clear(path, parent_path, value)?;
            }
            KeyEdit::Pick { names } => {
                self.set_or_clear(path, parent_path, picked_value(names, shape))?;
            }
            KeyEdit::Add { name } => return self.add_entry(path, shape, name).map(Some),
            KeyEdit::Copy { name } => return self.copy_entry(path, parent_path, name).map(Some),
            KeyEdit::Rename { name } => {
                return self.rename_entry(path, parent_path, name).map(Some);
            }
            KeyEdit::Remove => self.remove_entry(path)?,
            KeyEdit::PutBack => {
                for linked_path in self.linked_paths(path)? {
                    self.revert(&linked_path)?;
                }
            }
            KeyEdit::Swap { index } => self.edit_toml(|toml| toml.swap_with_next(path, *index))?,
        }
        Ok(None)
    }

    fn set_or_clear(
        &mut self,
        path: &[PathSegment],
        parent_path: &[PathSegment],
        value: Option<EditValue>,
    ) -> Result<()> {
        let spec = self.spec_at(path)?;
        let parent_spec = self.spec_at(parent_path)?;
        let can_be_off =
            !matches!(spec.default, KeyDefault::Required) && !matches!(spec.shape, KeyShape::Flag);
        // A name that the designer chose must not vanish while its value is retyped.
        let keeps_name = has_free_names(parent_spec.shape) && parent_spec.name != "actions";

        if let Some(value) = value {
            self.write(path, value)?;
        } else if can_be_off && (keeps_name || self.inherited_node(path).is_some()) {
            self.write(path, false.into())?;
        } else {
            self.delete(path)?;
        }
        self.delete_if_redundant(path)
    }

    /// Adds to the list or table at `path`, or switches on the rule there.
    fn add_entry(&mut self, path: &[PathSegment], shape: KeyShape, name: &str) -> Result<TomlPath> {
        let rulebook = match &self.base {
            Some(base) => base.rulebook.clone(),
            None => rulebook_named_by(&self.file, self.world),
        };
        let value = new_entry_value(&path_keys(path), name, &rulebook, &self.merged_tree()?);
        if matches!(shape, KeyShape::List(_)) {
            return self.append_item(path, value);
        }
        if !has_free_names(shape) {
            self.write(path, value)?;
            return Ok(path.into());
        }
        let entry_shape = self.spec_at(&child_path(path, ""))?.shape;
        if is_single_field(entry_shape, None) {
            // A key that is switched off shows as an empty field.
            self.insert_named_entry(path, name, false.into())
        } else {
            self.insert_named_entry(path, name, value)
        }
    }

    fn copy_entry(
        &mut self,
        path: &[PathSegment],
        parent_path: &[PathSegment],
        name: &str,
    ) -> Result<TomlPath> {
        let tree = match self.flattened_rulebook_tree() {
            Some(tree) => tree,
            None => self.merged_tree()?,
        };
        let value = tree
            .get_path(path)
            .ok_or_else(stale_path_error)?
            .to_edit_value();
        if matches!(path.last(), Some(PathSegment::Index(_))) {
            self.append_item(parent_path, value)
        } else {
            self.insert_named_entry(parent_path, name, value)
        }
    }

    /// Gives a sound rulebook written out whole, so that no key in it is overruled by a later layer.
    fn flattened_rulebook_tree(&self) -> Option<Node> {
        if self.file.kind != DesignFileKind::Rules {
            return None;
        }
        let rulebook = self.parse_rulebook().ok()?;
        Node::parse("", &rulebook.to_toml()).ok()
    }

    fn rename_entry(
        &mut self,
        path: &[PathSegment],
        parent_path: &[PathSegment],
        name: &str,
    ) -> Result<TomlPath> {
        let tree = self.file.parse_tree()?;
        let value = tree
            .get_path(path)
            .ok_or_else(stale_path_error)?
            .to_edit_value();
        let new_path = self.insert_named_entry(parent_path, name, value)?;
        self.delete(path)?;
        Ok(new_path)
    }

    fn remove_entry(&mut self, path: &[PathSegment]) -> Result<()> {
        for linked_path in self.linked_paths(path)? {
            if self.inherited_node(&linked_path).is_some() {
                self.write(&linked_path, false.into())?;
            } else {
                self.delete(&linked_path)?;
            }
        }
        Ok(())
    }

    /// Lists what is added and removed together: each action's version of a modifier, then `path`.
    fn linked_paths(&self, path: &[PathSegment]) -> Result<Vec<TomlPath>> {
        let tree = self.merged_tree()?;
        let mut paths = Vec::new();
        if let ["modifier", id] = path_keys(path)[..] {
            for action in tree.entries_of("action", usize::MAX)? {
                let override_path = path_from_keys(&["action", &action.key, "with", id]);
                if tree.get_path(&override_path).is_some() {
                    paths.push(override_path);
                }
            }
        }
        paths.push(path.into());
        Ok(paths)
    }

    /// Adds an entry to a table. An action, modifier or resource takes `name` as its label, and a plain form
    /// of it as its key.
    pub fn insert_named_entry(
        &mut self,
        table_path: &[PathSegment],
        name: &str,
        mut value: EditValue,
    ) -> Result<TomlPath> {
        let name = name.trim();
        if !(1..=MAX_ENTRY_NAME_CHARS).contains(&name.chars().count()) {
            bad_input!("Give it a name of 1 to {MAX_ENTRY_NAME_CHARS} characters.");
        }
        let has_label = matches!(
            path_keys(table_path)[..],
            ["action" | "modifier" | "resource"]
        );
        let path = if has_label {
            child_path(table_path, file_stem(&file_name_from_title(name)))
        } else {
            child_path(table_path, name)
        };
        let tree = self.merged_tree()?;
        let exists = tree.get_path(&path).is_some_and(|node| !node.is_off());
        if exists || self.inherited_node(&path).is_some() {
            bad_input!("There is or was one called {name}. Choose another name.");
        }

        if let Some(table) = value.as_inline_table_mut() {
            table.retain(|key, _| !UNCOPIED_KEYS.contains(&key));
            if has_label {
                table.extend([("label", name)]);
            }
            table.fmt();
        }
        self.write(&path, value)?;
        Ok(path)
    }

    /// Adds an item to a list. If a combatant has its name already, the name gets a number.
    fn append_item(&mut self, list_path: &[PathSegment], mut value: EditValue) -> Result<TomlPath> {
        let tree = self.file.parse_tree()?;
        if let Some(table) = value.as_inline_table_mut()
            && let Some(name) = table.get_mut("name")
        {
            *name = free_combatant_name(&tree, name.as_str().unwrap_or_default()).into();
        }
        let index = match tree.get_path(list_path) {
            Some(list) => list.items()?.len(),
            None => 0,
        };
        self.edit_toml(|toml| toml.push(list_path, value))?;
        Ok(child_path(list_path, PathSegment::Index(index)))
    }
}

fn free_combatant_name(tree: &Node, wanted: &str) -> String {
    let taken_names: Vec<String> = list_combatants(tree)
        .iter()
        .filter_map(|combatant| combatant.name())
        .collect();
    let mut candidate = wanted.to_owned();
    let mut number = 1;
    while taken_names.iter().any(|taken| same_name(taken, &candidate)) {
        number += 1;
        candidate = format!("{wanted} {number}");
    }
    candidate
}
