//! The names by which the parts of a scene are told apart.

use indexmap::IndexSet;

use crate::error::{Diagnostic, Result, bad_input};
use crate::text::names::{MAX_NAME_CHARS, normalize_name};
use crate::text::phrase::excerpt;

/// Checks the name of a combatant, an effect or an item, and adds it to those that are taken.
pub fn add_unique_name(taken: &mut IndexSet<String>, noun: &str, name: &str) -> Result<()> {
    if name.trim().is_empty() || name.chars().count() > MAX_NAME_CHARS {
        bad_input!("Give the {noun} a name of 1 to {MAX_NAME_CHARS} letters.");
    }
    let is_new = taken.insert(normalize_name(name));
    if !is_new {
        bad_input!(
            "Another {noun} is called \"{}\". Give each its own name.",
            excerpt(name)
        );
    }
    Ok(())
}

pub fn not_in_scene(name: &str) -> Diagnostic {
    Diagnostic::input(format!(
        "\"{}\" is no longer in the scene. Choose again.",
        excerpt(name)
    ))
}
