//! A key of a file together with its surroundings, from which its field or group is built.

use super::key_edits::KeyEdit;
use super::key_specs::has_free_names;
use super::name_lists::NamePicker;
use super::outline_types::{OutlineButton, OutlineField};
use crate::page::form::field::Widget;
use crate::page::form::values::FieldValue;
use crate::rulebook::keys::{KeyDefault, KeyShape, KeySpec};
use crate::text::names::same_name;
use crate::text::phrase::capitalised;
use crate::toml_tree::{Node, PathSegment};

/// One key that a file may have, whether or not it does.
#[derive(Clone, Copy)]
pub struct KeyContext<'a> {
    pub path: &'a [PathSegment],
    pub spec: KeySpec,
    /// Its value, if the file states or inherits one.
    pub node: Option<&'a Node>,
    /// The table or list that holds it. Only the top of the file has none.
    pub parent: Option<&'a KeyContext<'a>>,
}

impl KeyContext<'_> {
    /// Gives the last key of its path, which is empty for an item of a list.
    pub fn key(&self) -> &str {
        self.path.last().map_or("", PathSegment::key)
    }

    /// Tells whether it has a value, and is not switched off.
    pub fn is_set(&self) -> bool {
        self.node.is_some_and(|node| !node.is_off())
    }

    /// Tells whether the file's author chose its key, as for an action or a spell.
    pub fn is_named_entry(&self) -> bool {
        self.parent
            .is_some_and(|parent| has_free_names(parent.spec.shape))
    }

    pub fn has_child(&self, key: &str) -> bool {
        self.node.is_some_and(|node| node.get(key).is_some())
    }

    pub fn child_text(&self, key: &str) -> Option<String> {
        self.node?.get(key)?.text().ok()
    }

    /// Makes a button that edits this key.
    pub fn button(&self, label: impl Into<String>, edit: KeyEdit) -> OutlineButton {
        OutlineButton {
            label: label.into(),
            path: self.path.into(),
            key_edit: edit,
            name_field: None,
        }
    }

    /// Makes a button that adds an unnamed entry here.
    pub fn add_button(&self, label: impl Into<String>) -> OutlineButton {
        let name = String::new();
        self.button(label, KeyEdit::Add { name })
    }

    /// Makes a picker that holds this key's names.
    pub fn picker(&self) -> NamePicker {
        NamePicker::new(self.node, self.spec.shape)
    }

    pub fn label(&self) -> String {
        if let Some(PathSegment::Index(index)) = self.path.last() {
            return (index + 1).to_string();
        }
        let key = self.key();
        match self.parent.map(|parent| parent.spec.shape) {
            Some(KeyShape::ByFace) => format!("A {key} is worth"),
            Some(KeyShape::ByGeneration(_)) => format!("From generation {key}"),
            Some(KeyShape::ByLevel(_)) => format!("At level {key}"),
            Some(KeyShape::Table(_) | KeyShape::Switch(_)) if !self.spec.label.is_empty() => {
                capitalised(self.spec.label)
            }
            _ => capitalised(key),
        }
    }
}

impl OutlineField {
    /// Makes it a menu of values and their labels, which can be left empty if its key can.
    pub fn set_choices<V: ToString, L: ToString>(
        &mut self,
        context: &KeyContext,
        choices: impl IntoIterator<Item = (V, L)>,
    ) {
        let is_required = matches!(context.spec.default, KeyDefault::Required);
        let may_be_empty =
            self.field.default_value.is_empty() && (!is_required || self.text().is_empty());
        let mut choices: Vec<(String, String)> = choices
            .into_iter()
            .map(|(value, label)| (value.to_string(), label.to_string()))
            .collect();
        // The file may spell the value otherwise than the menu does.
        if let Some((value, _)) = choices
            .iter()
            .find(|(value, _)| same_name(value, self.text()))
        {
            self.value = FieldValue::Text(value.clone());
        }
        if may_be_empty {
            choices.insert(0, (String::new(), "Not set".into()));
        }
        self.field.widget = Widget::choice(choices);
    }
}
