//! What differs between two rulebooks, in words.

use super::book::Rulebook;
use crate::text::names::fold;
use crate::text::phrase::capitalised;
use crate::tree::{Node, Value};

/// Keys that only describe or present the rules.
const NOT_RULES: [&str; 9] =
    ["format", "name", "title", "description", "assumption", "report", "alias", "label", "cannot"];

pub struct Change {
    pub key: String,
    pub words: String,
}

impl Rulebook {
    /// Every rule that `variant` adds, takes away or changes.
    pub(crate) fn changes_to(&self, variant: &Rulebook) -> Vec<Change> {
        let mut found = Vec::new();
        differences(Some(&self.tree), Some(&variant.tree), &mut found);
        let describe = |(old, new): (Option<&Node>, Option<&Node>)| {
            let key = old.or(new)?.path.to_string();
            let label = |id: &str| {
                variant.action(id).or(self.action(id)).map(|action| action.label.clone())
            };
            let mut parts: Vec<String> =
                key.split('.').map(|part| part.replace('-', " ")).collect();
            if let Some(label) =
                key.strip_prefix("action.").and_then(|rest| label(rest.split('.').next()?))
            {
                parts.splice(..2, [label]);
            }
            let last = parts.pop()?;
            let place =
                if parts.is_empty() { last } else { format!("{}: {last}", parts.join(", ")) };
            let what = match (old.map(shown), new.map(shown)) {
                (Some(Some(old)), Some(Some(new))) => format!("goes from {old} to {new}"),
                (None, Some(Some(new))) => format!("is now {new}"),
                (Some(Some(old)), None) => format!("is no longer {old}"),
                (_, Some(_)) => "is added".into(),
                (_, None) => "is taken away".into(),
            };
            Some(Change { key, words: format!("{} {what}", capitalised(&place)) })
        };
        found.into_iter().filter_map(describe).collect()
    }
}

/// A value in words, or `None` for a table too large for a sentence.
fn shown(node: &Node) -> Option<String> {
    let text = node.value.to_string().replace(['"', '[', ']', '{', '}'], "");
    let is_cost = fold(&node.key).starts_with("cost");
    (is_cost || !matches!(node.value, Value::Table(_))).then(|| text.trim().replace(" = ", " "))
}

fn differences<'a>(
    old: Option<&'a Node>,
    new: Option<&'a Node>,
    found: &mut Vec<(Option<&'a Node>, Option<&'a Node>)>,
) {
    let is_table =
        |node: Option<&Node>| node.is_some_and(|node| matches!(node.value, Value::Table(_)));
    let is_flag =
        |node: Option<&Node>| node.is_some_and(|node| matches!(node.value, Value::Flag(_)));
    let on =
        |node: Option<&'a Node>| node.filter(|node| !node.is_off() || is_flag(old) && is_flag(new));
    let (old, new) = (on(old), on(new));
    // A list of actions or powers that one side lacks is still told entry by entry.
    let is_top_level =
        old.or(new).is_some_and(|node| !node.path.contains('.') && node.key != "power");
    if is_table(old) && is_table(new) || is_top_level && (is_table(old) || is_table(new)) {
        let children = |node: Option<&'a Node>| {
            node.and_then(|node| node.children().ok()).into_iter().flatten()
        };
        let added = children(new).filter(|child| old.and_then(|old| old.get(&child.key)).is_none());
        for child in
            children(old).chain(added).filter(|child| !NOT_RULES.contains(&&*fold(&child.key)))
        {
            differences(
                old.and_then(|old| old.get(&child.key)),
                new.and_then(|new| new.get(&child.key)),
                found,
            );
        }
    } else {
        let text = |node: Option<&Node>| {
            node.map(|node| node.value.to_string().to_lowercase().replace('"', ""))
        };
        found.extend((text(old) != text(new)).then_some((old, new)));
    }
}
