//! The `[resource]` table, in which a designer names kinds of points of their own.

use super::key_reader::{KeyList, KeyReader};
use super::roster_vocabulary::ColumnRole;
use crate::error::Result;
use crate::mechanic::{ResourceList, ResourceNames};
use crate::text::keyword_enum::Word;
use crate::text::names::same_name;
use crate::toml_tree::Node;

const MAX_RESOURCE_NAME_CHARS: usize = 40;

/// A resource's name is a key of a fight's combatant, which has these other keys.
const COMBATANT_KEYS: [&str; 5] = ["place", "effects", "actions", "items", "tactics"];

/// Reads the resources of the rulebook whose top level `root` reads.
pub(super) fn read_resources(root: &KeyReader) -> Result<ResourceList> {
    let mut all_names = Vec::new();
    for reader in root.entries("resource")? {
        let names = ResourceNames {
            word: reader.name().trim().to_lowercase(),
            label: reader.label()?,
        };
        if let Some(problem) = find_problem(&names) {
            return Err(reader.node.key_error(problem));
        }
        for heading in reader.node.list_of("also-called", Ok)? {
            let text = heading.text()?;
            if ColumnRole::words()
                .iter()
                .any(|taken| same_name(taken, &text))
            {
                return Err(heading.error(format_args!(
                    "\"{text}\" already means something on a roster. Choose another heading"
                )));
            }
        }
        all_names.push(names);
    }
    Ok(ResourceList::with_own(all_names))
}

/// Finds the resources of a rulebook that may have a mistake elsewhere, for its form.
pub fn peek_resources(tree: &Node) -> ResourceList {
    if tree.get("resource").is_none() {
        return ResourceList::default();
    }
    let key_list = KeyList::default();
    let resources = KeyReader::root(&key_list, tree).and_then(|root| read_resources(&root));
    resources.unwrap_or_default()
}

fn find_problem(names: &ResourceNames) -> Option<String> {
    let word = &names.word;
    let is_too_long = |name: &String| name.chars().count() > MAX_RESOURCE_NAME_CHARS;
    if is_too_long(word) || is_too_long(&names.label) {
        return Some(format!(
            "a resource's name and label have at most {MAX_RESOURCE_NAME_CHARS} characters. \
             Shorten it"
        ));
    }
    let is_allowed = |c: char| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_');
    if !word.starts_with(char::is_alphabetic) || !word.chars().all(is_allowed) {
        return Some(
            "a resource's name begins with a letter, and has only letters, digits, spaces and \
             hyphens. Put any other signs in its `label`"
                .into(),
        );
    }
    if ResourceList::default().find(word).is_some() {
        return Some(format!(
            "{word} is built in, and needs no table. Give a resource of your own another name"
        ));
    }
    let mut taken = ColumnRole::words().into_iter().chain(COMBATANT_KEYS);
    if taken.any(|taken| same_name(taken, word)) {
        return Some(format!(
            "\"{word}\" already means something on a roster or in a fight. Give the resource \
             another name"
        ));
    }
    None
}
