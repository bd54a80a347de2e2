//! The form of a rulebook, which says each rule once and marks what differs from the base.

use rustc_hash::FxHashMap;

use super::base_rulebook::BaseRulebook;
use super::field_text::{format_key_value, format_node};
use super::file_editor::owning_table;
use super::key_context::KeyContext;
use super::key_edits::KeyEdit;
use super::key_specs::{is_optional_rule, overrides_general_key};
use super::name_lists::{list_names, with_word_label};
use super::outline_builder::FormCustomizer;
use super::outline_types::{OutlineField, OutlineGroup};
use super::rule_menus::offer_rules;
use super::rules_layout::{
    RARE_RULES_HEADING, group_top_fields, is_first_question_of_action, is_shown_first,
    unfold_if_all_rare,
};
use crate::mechanic::{Resource, ResourceList};
use crate::page::design_file::DesignFileKind;
use crate::page::design_folder::DesignFolder;
use crate::page::form::field::Widget;
use crate::page::form::values::FieldValue;
use crate::rulebook::keys::{KeyDefault, KeyShape, KeySpec, KeyValue, NameKind};
use crate::rulebook::{Key, Rulebook, peek_resources};
use crate::text::names::{normalize_name, same_name};
use crate::text::phrase::{capitalised, format_list};
use crate::toml_tree::{Node, PathSegment, path_keys};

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
    /// The file as a rulebook, or its base while it has a mistake.
    pub rulebook: &'a Rulebook,
    /// The resources that those rules use, which come first in a cost.
    pub game_resources: Vec<Resource>,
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
        let table = self.file_tree.get_path(owning_table(context.path));
        table.is_some() || is_first_question_of_action(context)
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

        entry.hides_label = entry.offers_rules && !is_override;
        if !self.is_shown_first(context) {
            entry.field.section = RARE_RULES_HEADING;
        }
        // An empty field cannot show the rule that its being empty makes.
        let is_menu = matches!(entry.field.widget, Widget::Choice { .. });
        if current.in_force().is_empty()
            && !is_menu
            && let Some(key) = key
            && key.value == KeyValue::Nothing
        {
            entry.description = capitalised(&key.sentence());
        }

        let base_node = self.base.rulebook.tree.get_path(path);
        let base = FieldContents::new(&context.spec, base_node, self.base_keys.get(path));
        let is_new_override =
            is_in_file && is_override && base.stated.is_empty() && !current.stated.is_empty();
        if path.len() > 1 && (is_new_override || current.differs_from(&base)) {
            let base_in_words = self.describe_value(context, &entry, base.in_force());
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
        if let Some(keys) = &self.current_keys
            && let Some(key) = keys.get(context.path)
        {
            match (&key.value, context.spec.shape) {
                (KeyValue::Cost(cost), _) => group.note = cost.to_string(),
                (KeyValue::Pairs(_), KeyShape::ByFace) => group.note = key.sentence(),
                _ => {}
            }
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
            (KeyShape::Modifier, _) => entry.set_choices(context, self.modifier_choices()),
            (_, ["power", _, "family"]) => entry.set_choices(context, self.entry_choices("family")),
            (_, ["extends"]) => entry.set_choices(context, self.extendable_rulebooks()),
            (KeyShape::List(KeyShape::Word(words)), _) => {
                let words = words().into_iter();
                let choices = words.map(|word| with_word_label(word, self.rulebook));
                entry.picker = Some(context.picker().offering(choices.collect()));
            }
            (KeyShape::List(KeyShape::Modifier), _) => {
                entry.picker = Some(context.picker().offering(self.modifier_choices()));
            }
            (KeyShape::Trait | KeyShape::List(KeyShape::Trait), _) => {
                entry.picker = Some(context.picker().naming(NameKind::Trait));
            }
            _ => entry.picker = context.spec.names.map(|kind| context.picker().naming(kind)),
        }
        if let Some(key) = key {
            offer_rules(entry, context, key);
        }

        let is_empty = entry.text().is_empty();
        let Widget::Choice { choices } = &mut entry.field.widget else {
            return;
        };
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

    /// Lists the modifiers that have a table, by the words on their buttons.
    fn modifier_choices(&self) -> Vec<(String, String)> {
        let with_label = |modifier: &Node| {
            let label = self.rulebook.modifier_label(&modifier.key);
            (modifier.key.clone(), label)
        };
        self.entries_of("modifier")
            .into_iter()
            .map(with_label)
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

    fn is_shown_first(&self, context: &KeyContext) -> bool {
        if let Some(parent) = context.parent
            && matches!(parent.spec.shape, KeyShape::Cost)
        {
            let is_this = |resource: &Resource| same_name(resource.word(), context.key());
            return is_this(&Resource::Willpower) || self.game_resources.iter().any(is_this);
        }
        context.is_named_entry()
            || is_shown_first(context, self.merged_tree, &self.base.rulebook.tree)
    }

    /// Gives a group its title and its place, and says what its buttons ask for.
    fn arrange_group(&self, context: &KeyContext, group: &mut OutlineGroup) {
        if !self.is_shown_first(context) {
            group.section = RARE_RULES_HEADING;
        }
        group.is_open = is_first_question_of_action(context);
        match path_keys(context.path)[..] {
            [] => group_top_fields(group),
            ["action"] => {
                group.holds_actions = true;
                group.buttons.clear();
            }
            ["action" | "resource", _] => {
                if let Some(label) = context.child_text("label") {
                    group.title = capitalised(&label);
                } else if let Some(base_action) = self.base.rulebook.action(context.key()) {
                    group.title = base_action.label.clone();
                }
            }
            ["modifier", id] | ["action", _, "with", id] => {
                group.title = self.rulebook.modifier_label(id);
            }
            ["action", _, "with"] | ["wording", "modifier" | "search"] => {
                offer_names_to_add(group, self.modifier_choices());
            }
            [.., "caster-level-plus" | "caster-difficulty-change"] => {
                offer_names_to_add(group, list_names(NameKind::PowerKind, self.rulebook));
            }
            ["power", _, "numina"] => {
                offer_names_to_add(group, list_names(NameKind::Power, self.rulebook));
            }
            _ if context.is_named_entry() => group.title = group.title.replace('-', " "),
            _ => {}
        }
        unfold_if_all_rare(group);
    }

    /// Gives a value in the words in which its field shows it.
    fn describe_value(&self, context: &KeyContext, entry: &OutlineField, value: &str) -> String {
        if let Widget::Choice { choices } = &entry.field.widget
            && let Some((_, label)) = choices.iter().find(|(choice, _)| same_name(choice, value))
        {
            return label.clone();
        }
        if value.is_empty() {
            return "not set".into();
        }
        if context.spec.names == Some(NameKind::Action) {
            let label_of = |id| match self.base.rulebook.action(id) {
                Some(action) => action.label.clone(),
                None => id.replace("-*", "…").replace('*', "…"),
            };
            return format_list(value.split(", ").map(label_of), "and");
        }
        value.to_owned()
    }
}

/// Makes a group's button for adding an entry offer a menu of names.
fn offer_names_to_add(group: &mut OutlineGroup, choices: Vec<(String, String)>) {
    let Some((first_name, _)) = choices.first() else {
        return;
    };
    for button in &mut group.buttons {
        if let Some(name_field) = &mut button.name_field {
            name_field.default_value.clone_from(first_name);
            name_field.widget = Widget::choice(choices.clone());
        }
    }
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
