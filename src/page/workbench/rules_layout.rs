//! The order of a rulebook's form: the usual rules first, and the rest folded away below them.

use super::key_context::KeyContext;
use super::outline_types::OutlineGroup;
use crate::question::Kind;
use crate::text::keyword_enum::Word;
use crate::toml_tree::{Node, path_from_keys, path_keys};

/// The heading that a group's rarer rules are folded under.
pub const RARE_RULES_HEADING: &str = "Rarer rules";

/// Tells whether a key is shown as soon as its group is opened.
///
/// `base_tree` decides where the catalogue does not, since a field must not move when it is edited.
pub fn is_shown_first(context: &KeyContext, merged_tree: &Node, base_tree: &Node) -> bool {
    let is_in_base = || {
        let node = base_tree.get_path(context.path);
        node.is_some_and(|node| !node.is_off())
    };
    match path_keys(context.path)[..] {
        [table] if is_magic_question(table) => any_action_has(merged_tree, table),
        ["action", _, table] if is_question(table) => context.is_set() || is_in_base(),
        ["action", _, "cannot" | "against" | "with"] => false,
        ["action" | "modifier", _, ..] if is_in_base() => true,
        _ => context.spec.is_usual,
    }
}

fn is_question(key: &str) -> bool {
    Kind::WITH_OWN_RULES.iter().any(|kind| kind.word() == key)
}

fn is_magic_question(key: &str) -> bool {
    is_question(key) && key != Kind::Roll.word()
}

fn any_action_has(tree: &Node, table: &str) -> bool {
    let actions = tree.entries_of("action", usize::MAX).unwrap_or_default();
    actions
        .iter()
        .any(|action| action.get_enabled(table).is_some())
}

/// Tells whether a table is the first question that its action answers, which opens with the action.
pub fn is_first_question_of_action(context: &KeyContext) -> bool {
    let ["action", _, table] = path_keys(context.path)[..] else {
        return false;
    };
    let Some(action) = context.parent.and_then(|action| action.node) else {
        return false;
    };
    let mut questions = Kind::WITH_OWN_RULES.iter().map(|kind| kind.word());
    questions.find(|question| action.get_enabled(question).is_some()) == Some(table)
}

/// Unfolds a group that would otherwise open on nothing but its fold.
pub fn unfold_if_all_rare(group: &mut OutlineGroup) {
    let shows_field = group
        .entries
        .iter()
        .any(|entry| entry.field.section.is_empty());
    let shows_group = group.groups.iter().any(|child| child.section.is_empty());
    if shows_field || shows_group {
        return;
    }
    for entry in &mut group.entries {
        entry.field.section = "";
    }
    for child in &mut group.groups {
        child.section = "";
    }
}

/// Moves the fields at the top of the file into a last group of their own.
pub fn group_top_fields(root: &mut OutlineGroup) {
    let mut entries = std::mem::take(&mut root.entries);
    for entry in &mut entries {
        entry.field.section = "";
    }
    root.groups.push(OutlineGroup {
        path: path_from_keys(&["about"]),
        title: "Its title and starting point".into(),
        section: RARE_RULES_HEADING,
        entries,
        ..OutlineGroup::default()
    });
}
