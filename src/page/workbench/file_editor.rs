//! Writes and removes single keys of a file, and keeps its layout and comments.
//!
//! A rulebook needs care, since it inherits from its base. Some built-in tables "yield": a file
//! that seems to define one whole replaces it, and then inherits none of its keys.

use super::base_rulebook::{BaseRulebook, UNINHERITED_KEYS};
use super::key_specs::{
    has_free_names, is_optional_rule, overrides_general_key, root_spec, spec_at,
};
use crate::error::{Diagnostic, Result};
use crate::mechanic::ResourceList;
use crate::page::design_file::{DesignFile, DesignFileKind};
use crate::page::world::PageWorld;
use crate::question::key_path;
use crate::rulebook::Rulebook;
use crate::rulebook::keys::KeySpec;
use crate::toml_tree::{
    EditValue, Node, PathSegment, TomlEditor, child_path, path_from_keys, path_keys,
};

/// A copy of one file that is being edited.
pub struct FileEditor<'a> {
    pub file: DesignFile,
    pub world: &'a PageWorld,
    /// Only a rulebook has one.
    pub base: Option<BaseRulebook>,
}

/// Makes the error for an edit from a form that is out of date.
pub fn stale_path_error() -> Diagnostic {
    Diagnostic::input("That is no longer in the file.")
}

/// Cuts a path down to the named table that holds it, such as `modifier.wounded`.
pub fn owning_table(path: &[PathSegment]) -> &[PathSegment] {
    &path[..path.len().min(2)]
}

impl<'a> FileEditor<'a> {
    pub fn new(file: &DesignFile, world: &'a PageWorld) -> FileEditor<'a> {
        let base = match file.kind {
            DesignFileKind::Rules => Some(BaseRulebook::of(file, world)),
            DesignFileKind::Claims | DesignFileKind::Fight => None,
        };
        FileEditor {
            file: file.clone(),
            world,
            base,
        }
    }

    /// Edits the text, with no regard for what the file inherits.
    pub fn edit_toml(&mut self, edit: impl FnOnce(&mut TomlEditor) -> Result<()>) -> Result<()> {
        let mut toml = TomlEditor::parse(&self.file.text)?;
        edit(&mut toml)?;
        self.file.text = toml.into_text();
        Ok(())
    }

    pub fn spec_at(&self, path: &[PathSegment]) -> Result<KeySpec> {
        spec_at(root_spec(self.file.kind), path).ok_or_else(stale_path_error)
    }

    /// Gives what the file would inherit at a path, unless that is switched off.
    pub fn inherited_node(&self, path: &[PathSegment]) -> Option<&Node> {
        if let [key] = path_keys(path)[..]
            && UNINHERITED_KEYS.contains(&key)
        {
            return None;
        }
        let node = self.base.as_ref()?.inherited.get_path(path);
        node.filter(|node| !node.is_off())
    }

    /// Gives the file's tree laid over all that it extends.
    pub fn merged_tree(&self) -> Result<Node> {
        let file_tree = self.file.parse_tree()?;
        match &self.base {
            Some(base) => Ok(base.merge_with(&file_tree)),
            None => Ok(file_tree),
        }
    }

    pub fn parse_rulebook(&self) -> Result<Rulebook> {
        Rulebook::from_text(self.file.name.as_ref(), &self.file.text, &|path| {
            self.world.state.files.import(path)
        })
    }

    /// Gives the built-in table that holds a key, if a whole definition in the file would replace it.
    fn yielding_table(&self, path: &[PathSegment]) -> Option<&Node> {
        if path.len() <= 2 {
            return None;
        }
        self.inherited_node(owning_table(path))
            .filter(|table| table.yields())
    }

    /// Tells whether the file's table that holds a key replaces a built-in one, and inherits nothing.
    fn replaces_built_in(&self, path: &[PathSegment]) -> Result<bool> {
        let Some(built_in) = self.yielding_table(path) else {
            return Ok(false);
        };
        let file_tree = self.file.parse_tree()?;
        let file_table = file_tree.get_path(owning_table(path));
        Ok(file_table.is_some_and(|table| built_in.is_replaced_by(table)))
    }

    /// Sets one key, and leaves every other rule as it is.
    pub fn write(&mut self, path: &[PathSegment], value: EditValue) -> Result<()> {
        if self.yielding_table(path).is_none() || self.replaces_built_in(path)? {
            return self.edit_toml(|toml| toml.set(path, value));
        }
        let table_path = owning_table(path);
        let table_before = self.merged_tree()?.get_path(table_path).cloned();
        self.edit_toml(|toml| toml.set(path, value.clone()))?;
        if !self.replaces_built_in(path)? {
            return Ok(());
        }

        // The table now reads as a whole definition, so it must repeat what it used to inherit.
        let Some(table_before) = table_before else {
            return Ok(());
        };
        let file_tree = self.file.parse_tree()?;
        for child in table_before.children()? {
            let path = child_path(table_path, child.key.as_str());
            let is_table = child.children().is_ok();
            let is_repeated = !is_table && file_tree.get_path(&path).is_some();
            if child.key != "yields" && !is_repeated {
                self.edit_toml(|toml| toml.set(&path, child.to_edit_value()))?;
            }
        }
        self.edit_toml(|toml| toml.set(path, value))
    }

    /// Gives a key the value that it has in the base rulebook.
    pub fn revert(&mut self, path: &[PathSegment]) -> Result<()> {
        let is_inherited = self.inherited_node(path).is_some() && !self.replaces_built_in(path)?;
        let base_node = self
            .base
            .as_ref()
            .and_then(|base| base.rulebook.tree.get_path(path));
        match base_node.map(Node::to_edit_value) {
            Some(value) if !is_inherited => self.write(path, value)?,
            _ => self.delete(path)?,
        }
        if self.yielding_table(path).is_some() {
            self.delete_if_no_effect(owning_table(path))?;
        }
        Ok(())
    }

    /// Deletes a key from the file's text, with any table that this leaves empty and meaningless.
    pub fn delete(&mut self, path: &[PathSegment]) -> Result<()> {
        if self.file.parse_tree()?.get_path(path).is_none() {
            return Ok(());
        }
        self.edit_toml(|toml| toml.remove(path))?;

        let file_tree = self.file.parse_tree()?;
        let parent_path = &path[..path.len() - 1];
        let Some((parent_segment, grandparent_path)) = parent_path.split_last() else {
            return Ok(());
        };
        let parent_spec = self.spec_at(parent_path)?;
        // Even when empty, such a table says that something exists.
        let declares_something = matches!(parent_segment, PathSegment::Index(_))
            || has_free_names(self.spec_at(grandparent_path)?.shape)
            || is_optional_rule(&parent_spec);
        let is_needed = declares_something && self.inherited_node(parent_path).is_none();
        if !is_needed && file_tree.get_path(parent_path).is_some_and(is_empty_table) {
            self.delete(parent_path)?;
        }
        Ok(())
    }

    /// Deletes a key that only repeats what a rulebook would have anyway, since that is no house rule.
    pub fn delete_if_redundant(&mut self, path: &[PathSegment]) -> Result<()> {
        let file_tree = self.file.parse_tree()?;
        let Some(base) = &self.base else {
            return Ok(());
        };
        if path.len() < 2 {
            return Ok(());
        }
        let inherited = base.inherited.get_path(path);
        let stated = file_tree.get_path(path);
        let repeats_base = inherited.map(comparable_text) == stated.map(comparable_text);
        let repeats_default = inherited.is_none()
            && !overrides_general_key(path)
            && stated.is_some_and(|node| self.is_default_value(path, node));
        if !repeats_base && !repeats_default {
            return Ok(());
        }
        if self.yielding_table(path).is_some() {
            self.delete_if_no_effect(owning_table(path))?;
        }
        self.delete_if_no_effect(path)
    }

    fn is_default_value(&self, path: &[PathSegment], node: &Node) -> bool {
        let Ok(spec) = self.spec_at(path) else {
            return false;
        };
        spec.describe.is_some()
            && spec.read(node, ResourceList::default()).ok() == Some(spec.default_value())
    }

    /// Deletes a key or a table, unless that would change a rule or a label.
    pub fn delete_if_no_effect(&mut self, path: &[PathSegment]) -> Result<()> {
        let Ok(before) = self.parse_rulebook() else {
            return Ok(());
        };
        let text_before = self.file.text.clone();
        self.delete(path)?;

        let label_path = child_path(owning_table(path), "label");
        let label_in = |rulebook: &Rulebook| {
            let label = rulebook.tree.get_path(&label_path)?;
            Some(label.value.to_string())
        };
        let is_unchanged = self.parse_rulebook().is_ok_and(|after| {
            after.changes_to(&before).is_empty() && label_in(&after) == label_in(&before)
        });
        if !is_unchanged {
            self.file.text = text_before;
        }
        Ok(())
    }

    /// Writes each `KEY=VALUE` that `tune` found, so that the file means what they do as `--set`.
    ///
    /// Values that look unchanged are written too, because `tune` keeps one only where it matters.
    pub fn apply_settings(&mut self, settings: &[String]) -> Result<()> {
        let tuned = self.parse_rulebook()?.with_overrides(settings)?;
        // As `--set`, an action's general key overrules the file's key for one of its questions.
        for key in tuned.keys.iter() {
            let deciding_index = key.stated.map_or(0, |(index, _)| index);
            for overruled in key.paths().take(deciding_index) {
                self.delete(&path_from_keys(&overruled))?;
            }
        }
        for setting in settings {
            let path = path_from_keys(&key_path(setting));
            let setting_tree = Node::from_override("Tune", setting)?;
            let node = setting_tree.get_path(&path).ok_or_else(stale_path_error)?;
            let value = node.to_edit_value();
            let tuned_table = tuned.tree.get_path(owning_table(&path));
            let redefines_table = self.yielding_table(&path).is_some()
                && tuned_table.is_some_and(|table| !table.yields());
            if redefines_table {
                self.edit_toml(|toml| toml.set(&path, value))?;
            } else {
                self.write(&path, value)?;
            }
        }
        Ok(())
    }
}

fn is_empty_table(node: &Node) -> bool {
    node.children()
        .is_ok_and(|mut children| children.next().is_none())
}

/// Formats a value without brackets or quotes, so that a list of one item equals that item.
fn comparable_text(node: &Node) -> String {
    node.value.to_string().replace(['[', ']', '"'], "")
}
