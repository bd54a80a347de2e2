//! Builds the groups and fields of an outline from a catalogue of keys.
//!
//! The file need only be TOML, so any other mistake can be corrected in its own field.

use super::field_text::{format_key_value, format_node};
use super::key_context::KeyContext;
use super::key_edits::KeyEdit;
use super::key_specs::{child_segments, child_spec, is_combatant, is_single_field};
use super::outline_types::{OutlineButton, OutlineField, OutlineGroup, OutlineView};
use crate::mechanic::{Resource, ResourceList};
use crate::page::form::field::{FormField, Widget};
use crate::page::form::values::FieldValue;
use crate::rulebook::keys::{KeyShape, KeySpec};
use crate::text::phrase::capitalised;
use crate::toml_tree::{Node, PathSegment, child_path};

/// The keys that no form shows.
const HIDDEN_KEYS: [&str; 2] = ["format", "yields"];

/// What one kind of file changes in the form that its catalogue alone would give.
pub trait FormCustomizer {
    /// Adjusts a field, or gives `None` to leave it out.
    fn customize_field(&self, context: &KeyContext, entry: OutlineField) -> Option<OutlineField>;

    /// Adjusts a group whose contents are already built, or gives `None` to leave it out.
    fn customize_group(&self, context: &KeyContext, group: OutlineGroup) -> Option<OutlineGroup>;

    /// Gives the resources that the file's keys may name.
    fn resources(&self) -> ResourceList {
        ResourceList::default()
    }

    /// Lists the keys to show first in a table, whether or not the file has them.
    fn extra_keys(&self, _context: &KeyContext) -> Vec<String> {
        Vec::new()
    }

    /// Tells whether a group's contents must be built though the user has not opened it.
    fn needs_contents_when_shut(&self, _context: &KeyContext) -> bool {
        true
    }
}

/// Builds the outline of one file.
pub struct OutlineBuilder<'a> {
    pub customizer: &'a dyn FormCustomizer,
    pub view: &'a OutlineView,
}

impl OutlineBuilder<'_> {
    pub fn build(&self, root_spec: &KeySpec, tree: &Node) -> Option<OutlineGroup> {
        self.build_group(&KeyContext {
            path: &[],
            spec: *root_spec,
            node: Some(tree),
            parent: None,
        })
    }

    fn build_group(&self, context: &KeyContext) -> Option<OutlineGroup> {
        let mut group = OutlineGroup {
            path: context.path.into(),
            title: context.label(),
            buttons: default_buttons(context),
            search_words: context.spec.search_words,
            ..OutlineGroup::default()
        };
        let needs_contents = context.parent.is_none()
            || !self.view.search.trim().is_empty()
            || self.view.is_left_open(context.path) == Some(true)
            || self.customizer.needs_contents_when_shut(context);
        if needs_contents {
            for segment in self.segments_within(context) {
                self.add_child(&mut group, context, segment);
            }
        }
        let changed_fields = group
            .entries
            .iter()
            .filter(|entry| entry.base_value.is_some());
        let nested_changes: usize = group.groups.iter().map(|child| child.changes).sum();
        group.changes = changed_fields.count() + nested_changes;
        self.customizer.customize_group(context, group)
    }

    fn segments_within(&self, context: &KeyContext) -> Vec<PathSegment> {
        let extra_keys = self.customizer.extra_keys(context);
        let mut segments: Vec<PathSegment> = extra_keys.into_iter().map(PathSegment::Key).collect();
        let mut other_segments = child_segments(&context.spec, context.node);
        let resources = self.customizer.resources();
        if matches!(context.spec.shape, KeyShape::Cost) {
            segments.extend(resources.words().into_iter().map(PathSegment::from));
        } else if is_combatant(&context.spec) {
            // A rulebook's own points come straight after the name.
            let own = resources.own().map(|resource| resource.word().into());
            other_segments.splice(1..1, own);
        }
        other_segments.retain(|segment| !segments.contains(segment));
        segments.extend(other_segments);
        segments
    }

    fn add_child(&self, group: &mut OutlineGroup, parent: &KeyContext, segment: PathSegment) {
        let Some(spec) = child_spec(&parent.spec, &segment) else {
            return;
        };
        if HIDDEN_KEYS.contains(&spec.name) {
            return;
        }
        let node = parent
            .node
            .and_then(|node| node.get_path(std::slice::from_ref(&segment)));
        let context = KeyContext {
            path: &child_path(parent.path, segment),
            spec,
            node,
            parent: Some(parent),
        };
        if is_single_field(spec.shape, node) {
            if let Some(entry) = self.customizer.customize_field(
                &context,
                default_field(&context, self.customizer.resources()),
            ) {
                group.entries.push(entry);
            }
        } else if let Some(child) = self.build_group(&context) {
            group.groups.push(child);
        }
    }
}

fn default_field(context: &KeyContext, resources: ResourceList) -> OutlineField {
    let shape = context.spec.shape;
    let widget = match shape {
        KeyShape::Whole(min, max) => Widget::Number {
            min,
            max,
            start: min.max(1).min(max),
        },
        _ => Widget::plain_text(),
    };
    let default_text = format_key_value(&context.spec.default_value());
    let value_text = context.node.map(|node| format_node(node, shape));
    let mut entry = OutlineField {
        field: FormField::new(&field_name(context.path), context.label(), widget)
            .with_default(default_text),
        path: context.path.into(),
        value: FieldValue::Text(value_text.unwrap_or_default()),
        description: String::new(),
        offers_rules: false,
        hides_label: false,
        picker: None,
        search_words: context.spec.search_words,
        base_value: None,
        problem: None,
        is_unset_override: false,
    };
    match shape {
        KeyShape::Flag => entry.set_choices(context, [("true", "Yes"), ("false", "No")]),
        KeyShape::Word(words) => {
            let with_label = |word: &'static str| (word, capitalised(&word.replace('-', " ")));
            entry.set_choices(context, words().into_iter().map(with_label));
        }
        KeyShape::Resource => {
            let with_label =
                |resource: Resource| (resource.word(), capitalised(&resource.to_string()));
            entry.set_choices(context, resources.iter().map(with_label));
        }
        KeyShape::WholeOrNever(min, max) => {
            let mut choices: Vec<(String, String)> = (min..=max)
                .map(|number| (number.to_string(), number.to_string()))
                .collect();
            choices.push(("never".into(), "Never".into()));
            entry.set_choices(context, choices);
        }
        _ => {}
    }
    entry
}

/// Names a key as `--set` would, with the items of lists counted from 1.
fn field_name(path: &[PathSegment]) -> String {
    let mut parts = Vec::new();
    for segment in path {
        match segment {
            PathSegment::Index(index) => parts.push((index + 1).to_string()),
            PathSegment::Key(key) => parts.push(key.clone()),
        }
    }
    parts.join(".")
}

fn default_buttons(context: &KeyContext) -> Vec<OutlineButton> {
    let mut buttons = Vec::new();
    if let Some(button) = add_named_entry_button(context) {
        buttons.push(button);
    }
    let copy = KeyEdit::Copy {
        name: String::new(),
    };
    if let Some(&PathSegment::Index(index)) = context.path.last()
        && let Some(list) = context.parent
    {
        if index > 0 {
            buttons.push(list.button("Move up", KeyEdit::Swap { index: index - 1 }));
        }
        let is_last = index + 1 == child_segments(&list.spec, list.node).len();
        if !is_last {
            buttons.push(list.button("Move down", KeyEdit::Swap { index }));
        }
        buttons.push(context.button("Copy", copy));
        buttons.push(context.button("Remove", KeyEdit::Remove));
    } else if context.is_named_entry() && context.is_set() {
        buttons.push(
            context
                .button("Copy", copy)
                .asking_for_name("The copy's name"),
        );
        buttons.push(context.button("Remove", KeyEdit::Remove));
    }
    buttons
}

fn add_named_entry_button(context: &KeyContext) -> Option<OutlineButton> {
    let (button_label, name_label) = match context.spec.shape {
        KeyShape::Each(_, entry_spec) => (format!("Add {}", entry_spec.label), "Name"),
        KeyShape::ByName(_) => ("Add one".into(), "Name"),
        KeyShape::ByGeneration(_) => ("Add one".into(), "Generation"),
        KeyShape::ByLevel(_) => ("Add levels".into(), "Levels, as in 4-5"),
        _ => return None,
    };
    Some(context.add_button(button_label).asking_for_name(name_label))
}
