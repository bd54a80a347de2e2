//! The form of a rulebook, which tells the rule that each field makes and marks what differs from the base.

use rustc_hash::FxHashMap;

use super::base_rulebook::BaseRulebook;
use super::field_text::{format_key_value, format_node};
use super::file_editor::owning_table;
use super::key_context::KeyContext;
use super::key_edits::KeyEdit;
use super::key_specs::{is_optional_rule, overrides_general_key};
use super::outline_builder::FormCustomizer;
use super::outline_types::{OutlineField, OutlineGroup};
use crate::mechanic::ResourceList;
use crate::page::design_file::DesignFileKind;
use crate::page::design_folder::DesignFolder;
use crate::page::form::field::Widget;
use crate::page::form::values::FieldValue;
use crate::question::Kind;
use crate::rulebook::keys::{KeyDefault, KeyOwner, KeyShape, KeySpec, KeyValue};
use crate::rulebook::{Key, Rulebook, peek_resources};
use crate::text::keyword_enum::Word;
use crate::text::names::{normalize_name, same_name};
use crate::text::phrase::capitalised;
use crate::toml_tree::{Node, PathSegment, path_from_keys, path_keys};

/// The tables that come first in the form, in this order.
const FIRST_TABLES: [&str; 9] = [
    "dice", "spend", "action", "modifier", "power", "counter", "strip", "unweave", "suppress",
];
/// A longer choice may be cut short in its menu, so it is repeated below the menu.
const MAX_MENU_LABEL_BYTES: usize = 36;

/// A rulebook's keys, by the normalized path at which each holds.
pub struct KeysByPath<'a>(FxHashMap<Vec<String>, &'a Key>);

impl<'a> KeysByPath<'a> {
    pub fn new(rulebook: &'a Rulebook) -> KeysByPath<'a> {
        let keys = rulebook
            .keys
            .iter()
            .map(|key| (key.identity(), key.as_ref()));
        KeysByPath(keys.collect())
    }

    fn get(&self, path: &[PathSegment]) -> Option<&'a Key> {
        let identity: Vec<String> = path
            .iter()
            .map(|segment| normalize_name(segment.key()))
            .collect();
        self.0.get(&identity).copied()
    }
}

/// The text of a field under one rulebook.
struct FieldContents {
    /// What is in the field.
    stated: String,
    /// What holds while the field is empty.
    fallback: String,
}

impl FieldContents {
    fn new(spec: &KeySpec, node: Option<&Node>, key: Option<&Key>) -> FieldContents {
        if let Some(key) = key
            && key.stated.is_some_and(|(index, _)| index > 0)
        {
            // The value comes from a more general table.
            return FieldContents {
                stated: String::new(),
                fallback: format_key_value(&key.value),
            };
        }
        FieldContents {
            stated: node
                .map(|node| format_node(node, spec.shape))
                .unwrap_or_default(),
            fallback: format_key_value(&spec.default_value()),
        }
    }

    fn in_force(&self) -> &str {
        if self.stated.is_empty() {
            &self.fallback
        } else {
            &self.stated
        }
    }

    /// What a table leaves to a more general one is marked as changed there, and not here too.
    fn differs_from(&self, base: &FieldContents) -> bool {
        self.stated.to_lowercase() != base.stated.to_lowercase()
            && self.in_force().to_lowercase() != base.in_force().to_lowercase()
    }
}

/// Customizes the form of one of the designer's rulebooks.
pub struct RulesForm<'a> {
    pub file_name: &'a str,
    pub folder: &'a DesignFolder,
    /// What the file itself states.
    pub file_tree: &'a Node,
    /// The file laid over all that it extends.
    pub merged_tree: &'a Node,
    pub base: &'a BaseRulebook,
    /// There are none while the file has a mistake.
    pub current_keys: Option<KeysByPath<'a>>,
    pub base_keys: KeysByPath<'a>,
}

impl FormCustomizer for RulesForm<'_> {
    fn resources(&self) -> ResourceList {
        peek_resources(self.merged_tree)
    }

    /// A table that the file mentions may hold changes, which are counted in its title.
    fn needs_contents_when_shut(&self, context: &KeyContext) -> bool {
        self.file_tree
            .get_path(owning_table(context.path))
            .is_some()
    }

    fn customize_field(
        &self,
        context: &KeyContext,
        mut entry: OutlineField,
    ) -> Option<OutlineField> {
        if is_shown_under_questions(context) {
            return None;
        }
        let path = context.path;
        let key = self
            .current_keys
            .as_ref()
            .unwrap_or(&self.base_keys)
            .get(path);
        let is_in_file = self.file_tree.get_path(path).is_some();
        let is_override = overrides_general_key(path);

        let mut current = FieldContents::new(&context.spec, context.node, key);
        if is_in_file {
            current.stated = entry.text().into();
        }
        entry.value = FieldValue::Text(current.stated.clone());
        entry.field.default_value = current.fallback.clone();
        entry.is_unset_override = is_override && current.stated.is_empty();
        self.customize_widget(context, &mut entry, key);

        if self.current_keys.is_some()
            && let Some(key) = key
        {
            let shown_value = describe_value(&entry.field.widget, current.in_force());
            entry.description = sentence_below_field(key, &shown_value);
        }

        let base_node = self.base.rulebook.tree.get_path(path);
        let base = FieldContents::new(&context.spec, base_node, self.base_keys.get(path));
        let is_new_override =
            is_in_file && is_override && base.stated.is_empty() && !current.stated.is_empty();
        if path.len() > 1 && (is_new_override || current.differs_from(&base)) {
            let base_in_words = describe_value(&entry.field.widget, base.in_force());
            entry.base_value = Some((base_in_words, base.stated.clone()));
        }

        let is_required = matches!(context.spec.default, KeyDefault::Required);
        if is_required && !is_override && entry.field.default_value.is_empty() {
            entry.field.default_value = base.stated;
        }
        Some(entry)
    }

    fn customize_group(
        &self,
        context: &KeyContext,
        mut group: OutlineGroup,
    ) -> Option<OutlineGroup> {
        let base_node = self.base.rulebook.tree.get_path(context.path);
        let is_in_base = base_node.is_some_and(|node| !node.is_off());
        let is_in_neither = context.is_named_entry() && !context.is_set() && !is_in_base;
        if is_in_neither || is_shown_under_questions(context) {
            return None;
        }
        self.arrange_group(context, &mut group);
        if matches!(context.spec.shape, KeyShape::Cost | KeyShape::ByFace)
            && let Some(keys) = &self.current_keys
            && let Some(key) = keys.get(context.path)
            && key.value != KeyValue::Nothing
        {
            group.note = capitalised(&key.sentence());
        }
        if context.is_named_entry() || is_optional_rule(&context.spec) {
            show_presence(context, &mut group, is_in_base);
        }
        Some(group)
    }
}

impl RulesForm<'_> {
    fn customize_widget(&self, context: &KeyContext, entry: &mut OutlineField, key: Option<&Key>) {
        if let Some(key) = key
            && let Widget::Number { min, .. } = &mut entry.field.widget
            && let KeyShape::Whole(key_min, _) = key.spec.shape
        {
            *min = key_min;
            entry.field.label = capitalised(key.spec.label);
        }
        match (context.spec.shape, path_keys(context.path).as_slice()) {
            (KeyShape::Action, _) => entry.set_choices(context, self.entry_choices("action")),
            (KeyShape::Modifier, _) => entry.set_choices(context, self.entry_choices("modifier")),
            (_, ["power", _, "family"]) => entry.set_choices(context, self.entry_choices("family")),
            (_, ["power", _, "kind"] | [.., "kinds"]) => {
                entry.field.widget = Widget::text(self.power_kinds())
            }
            (_, ["extends"]) => entry.set_choices(context, self.extendable_rulebooks()),
            _ => {}
        }

        let is_empty = entry.text().is_empty();
        let Widget::Choice { choices } = &mut entry.field.widget else {
            return;
        };
        if let Some(key) = key {
            label_choices_with_rules(choices, &context.spec, key);
        }
        let inherits_nothing = self.base.inherited.get_path(context.path).is_none();
        if overrides_general_key(context.path) && (is_empty || inherits_nothing) {
            choices.retain(|(value, _)| !value.is_empty());
            choices.insert(0, (String::new(), "As on any other roll".into()));
            entry.field.default_value.clear();
        }
    }

    fn entries_of(&self, table: &str) -> Vec<&Node> {
        self.merged_tree
            .entries_of(table, usize::MAX)
            .unwrap_or_default()
    }

    /// Lists the key and the label of each entry of a table.
    fn entry_choices(&self, table: &str) -> Vec<(String, String)> {
        let mut choices = Vec::new();
        for entry in self.entries_of(table) {
            let label = entry.optional_text("label").ok().flatten();
            let label = label.as_ref().unwrap_or(&entry.key);
            choices.push((entry.key.clone(), capitalised(label)));
        }
        choices
    }

    fn power_kinds(&self) -> Vec<String> {
        self.entries_of("power")
            .into_iter()
            .filter_map(|power| power.optional_text("kind").ok()?)
            .collect()
    }

    /// Lists the name and label of each rulebook that this one could extend without making a loop.
    fn extendable_rulebooks(&self) -> Vec<(String, String)> {
        let mut choices = Vec::new();
        for rulebook in Rulebook::all_built_in() {
            choices.push((rulebook.name.clone(), rulebook.title.clone()));
        }
        for file in self.folder.of_kind(DesignFileKind::Rules) {
            let needed = self.folder.with_dependencies([file.name.as_str()]);
            if needed.iter().all(|needed| needed.name != self.file_name) {
                choices.push((file.name.clone(), file.name.clone()));
            }
        }
        choices
    }

    /// Gives a group its title, and puts its contents in order.
    fn arrange_group(&self, context: &KeyContext, group: &mut OutlineGroup) {
        match (
            path_keys(context.path).as_slice(),
            Kind::parse(context.key(), ""),
        ) {
            ([], _) => arrange_root(group),
            (["action", _], _) => self.arrange_action(context, group),
            (["action", _, _], Ok(kind)) => group.title = capitalised(kind.info().gerund),
            ([_, _, "with"], _) => {
                let modifiers = self.entries_of("modifier");
                for button in &mut group.buttons {
                    if let Some(name_field) = &mut button.name_field {
                        name_field.widget =
                            Widget::text(modifiers.iter().map(|modifier| &modifier.key));
                    }
                }
            }
            _ if context.is_named_entry() => group.title = group.title.replace('-', " "),
            _ => {}
        }
    }

    fn arrange_action(&self, context: &KeyContext, group: &mut OutlineGroup) {
        if let Some(label) = context.child_text("label") {
            group.title = label;
        } else if let Some(base_action) = self.base.rulebook.action(context.key()) {
            group.title = base_action.label.clone();
        }
        // What the action can do comes first. A table that it lacks has a note which says so.
        group.groups.sort_by_key(|child| {
            let has_note = !child.note.is_empty();
            let is_question = Kind::parse(child.path[2].key(), "").is_ok();
            (has_note, !is_question)
        });
        for entry in group.entries.iter_mut().skip(1) {
            entry.field.section = "Who has it, and what they roll";
        }
    }
}

/// Sorts the top tables, and moves the top fields into a last group of their own.
fn arrange_root(root: &mut OutlineGroup) {
    root.groups.sort_by_key(|group| {
        let position = FIRST_TABLES
            .iter()
            .position(|table| *table == group.path[0].key());
        position.unwrap_or(FIRST_TABLES.len())
    });
    let entries = std::mem::take(&mut root.entries);
    root.groups.push(OutlineGroup {
        path: path_from_keys(&["about"]),
        title: "Its title and starting point".into(),
        entries,
        ..OutlineGroup::default()
    });
}

/// Tells whether a key of an action is unset, and has a field under each of the action's questions.
fn is_shown_under_questions(context: &KeyContext) -> bool {
    let Some(parent) = context.parent else {
        return false;
    };
    !context.is_set()
        && parent.spec.children().any(|sibling| {
            matches!(sibling.shape, KeyShape::Switch(_))
                && sibling.child_names().contains(&context.spec.name)
        })
}

/// Labels each word in a key's menu with the rule that it would make.
fn label_choices_with_rules(choices: &mut [(String, String)], spec: &KeySpec, key: &Key) {
    if !matches!(spec.shape, KeyShape::Word(_) | KeyShape::WholeOrNever(..)) {
        return;
    }
    let owner = KeyOwner {
        prefix: String::new(),
        ..key.tables[0].owner.clone()
    };
    for (word, label) in choices {
        if word.is_empty() {
            continue;
        }
        let value = match (word.parse(), spec.shape) {
            (Ok(number), _) => KeyValue::Whole(number),
            (_, KeyShape::WholeOrNever(..)) => KeyValue::Nothing,
            _ => KeyValue::Text(word.clone()),
        };
        if let Some(rule) = spec.sentence(&owner, &value) {
            *label = capitalised(&rule);
        }
    }
}

/// Gives a value in the words in which a widget shows it.
fn describe_value(widget: &Widget, value: &str) -> String {
    if value.is_empty() {
        return "not set".into();
    }
    if let Widget::Choice { choices } = widget
        && let Some((_, label)) = choices.iter().find(|(choice, _)| same_name(choice, value))
    {
        return label.clone();
    }
    value.to_owned()
}

/// Gives the rule that a key makes, or nothing if its field already shows all of that.
fn sentence_below_field(key: &Key, shown_value: &str) -> String {
    let sentence = capitalised(&key.sentence());
    let is_shown = sentence == shown_value && sentence.len() <= MAX_MENU_LABEL_BYTES;
    if is_shown || sentence.is_empty() {
        String::new()
    } else {
        sentence + "."
    }
}

/// Gives an optional table its button to add or remove it, and marks it if it is new or removed.
fn show_presence(context: &KeyContext, group: &mut OutlineGroup, is_in_base: bool) {
    if context.is_set() {
        // A named entry has a button to remove it already.
        if !context.is_named_entry() {
            group
                .buttons
                .push(context.button("Take this away", KeyEdit::Remove));
        }
        if !is_in_base {
            mark_as_one_change(group, "new");
        }
        return;
    }
    group.clear_contents();
    if is_in_base {
        group
            .buttons
            .push(context.button("Put the original back", KeyEdit::PutBack));
        group.note.clear();
        mark_as_one_change(group, "removed");
    } else {
        group.buttons.push(context.add_button("Allow this"));
        group.note = "not in these rules".into();
        group.changes = 0;
    }
}

fn mark_as_one_change(group: &mut OutlineGroup, status: &'static str) {
    clear_change_marks(group);
    group.status = status;
    group.changes = 1;
}

fn clear_change_marks(group: &mut OutlineGroup) {
    group.changes = 0;
    group.status = "";
    for entry in &mut group.entries {
        entry.base_value = None;
    }
    for child in &mut group.groups {
        clear_change_marks(child);
    }
}
