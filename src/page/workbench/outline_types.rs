//! The parts of an outline, which is a file shown as nested groups of fields.

use serde::{Deserialize, Serialize};

use super::key_edits::KeyEdit;
use super::name_lists::NamePicker;
use crate::page::form::field::{FormField, Widget};
use crate::page::form::values::FieldValue;
use crate::rulebook::Rulebook;
use crate::toml_tree::{PathSegment, TomlPath};

/// Which parts of an outline the user has in view.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct OutlineView {
    /// The path of each group that the user opened or shut, and whether it is open. The last one counts.
    pub toggled_groups: Vec<(TomlPath, bool)>,
    pub search: String,
    /// Whether to show only what differs from the base rulebook.
    pub only_changes: bool,
    /// The path of the field that is being typed in, which stays in view though it no longer matches.
    pub edited_path: TomlPath,
}

/// A table or a list of a file.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OutlineGroup {
    pub path: TomlPath,
    pub title: String,
    /// A summary to show beside the title, or nothing.
    pub note: String,
    /// "new" or "removed" if it is so against the base rulebook, and otherwise empty.
    pub status: &'static str,
    /// How many changes from the base rulebook it holds, at any depth.
    pub changes: usize,
    /// A group that is shut is sent without its fields, groups and buttons.
    pub is_open: bool,
    /// The file's mistake, if that is in this group and in none of its parts.
    pub problem: Option<String>,
    pub entries: Vec<OutlineField>,
    pub groups: Vec<OutlineGroup>,
    pub buttons: Vec<OutlineButton>,
    /// The heading that it is folded away under. It is empty for one that always shows.
    pub section: &'static str,
    /// Whether it is a rulebook's list of actions, which has a form for adding one.
    pub holds_actions: bool,
    /// The words besides its title by which a search finds it.
    #[serde(skip)]
    pub search_words: &'static str,
    /// Whether a search found the group itself, and so keeps all that is in it.
    #[serde(skip)]
    pub is_found_whole: bool,
}

/// One key of a file, as a field.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OutlineField {
    pub field: FormField,
    pub path: TomlPath,
    pub value: FieldValue,
    /// What its value means, where the field cannot show that. Otherwise it is empty.
    pub description: String,
    /// Whether each choice of its menu is a whole rule.
    #[serde(skip)]
    pub offers_rules: bool,
    /// Whether the choice that its menu shows says all that its label would.
    pub hides_label: bool,
    /// The list from which its names are picked, in place of its widget.
    pub picker: Option<NamePicker>,
    /// The words besides its label by which a search finds it.
    #[serde(skip)]
    pub search_words: &'static str,
    /// If it differs from the base rulebook: the base's value in words, and as it would be typed.
    pub base_value: Option<(String, String)>,
    /// The file's mistake, if that is in this key.
    pub problem: Option<String>,
    /// Whether it is an override that is not set, and so only repeats a more general field.
    #[serde(skip)]
    pub is_unset_override: bool,
}

/// A button that edits the file.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OutlineButton {
    pub label: String,
    /// The path of the key that it edits.
    pub path: TomlPath,
    pub key_edit: KeyEdit,
    /// The field in which to ask for the edit's `name` first, if it needs one.
    pub name_field: Option<FormField>,
}

impl OutlineView {
    /// Tells whether the user left a group open, or gives `None` if they have not touched it.
    pub fn is_left_open(&self, path: &[PathSegment]) -> Option<bool> {
        let (_, is_open) = self
            .toggled_groups
            .iter()
            .rfind(|(group_path, _)| group_path == path)?;
        Some(*is_open)
    }
}

impl OutlineGroup {
    pub fn clear_contents(&mut self) {
        self.entries.clear();
        self.groups.clear();
        self.buttons.clear();
    }

    /// Gives every picker within it the names that a rulebook has for that.
    pub fn fill_pickers(&mut self, rulebook: &Rulebook) {
        for entry in &mut self.entries {
            if let Some(picker) = &mut entry.picker {
                picker.fill(rulebook);
            }
        }
        for child in &mut self.groups {
            child.fill_pickers(rulebook);
        }
    }

    /// Puts a message on the innermost field or group that holds a path, and opens the way there.
    pub fn attach_problem(&mut self, path: &[PathSegment], message: &str) {
        self.is_open = true;
        let holds_path = |entry: &OutlineField| path.starts_with(&entry.path);
        if let Some(entry) = self.entries.iter_mut().find(|entry| holds_path(entry)) {
            entry.problem = Some(message.into());
            return;
        }
        for child in &mut self.groups {
            // A group that a form made up has a path of its own, which its fields do not share.
            if path.starts_with(&child.path) || child.entries.iter().any(holds_path) {
                child.attach_problem(path, message);
                return;
            }
        }
        self.problem = Some(message.into());
    }
}

impl OutlineField {
    /// Gives its value, or nothing if that is a list of rows.
    pub fn text(&self) -> &str {
        match &self.value {
            FieldValue::Text(text) => text,
            FieldValue::Rows(_) => "",
        }
    }
}

impl OutlineButton {
    /// Makes the button ask for a name first, in a field with this label.
    #[must_use]
    pub fn asking_for_name(mut self, label: &str) -> OutlineButton {
        self.name_field = Some(FormField::new("name", label, Widget::plain_text()));
        self
    }
}
