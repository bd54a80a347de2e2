//! Reads the versioned JSON in which the page stores and saves its work.

use serde::de::DeserializeOwned;

use crate::error::{Audience, Diagnostic, Result, bad_input};

/// Says that what was stored or saved under `name` cannot be used, because of some fault in it.
pub fn damaged(name: &str, fault: &Diagnostic) -> Diagnostic {
    let reason = fault.message(Audience::Page);
    let reason = reason.trim_end_matches('.');
    Diagnostic::input(format!(
        "{name} is damaged ({reason}). Open another copy of it."
    ))
}

/// Reads JSON that the page saved, and refuses any version but `known_format`.
///
/// `description` says what the file should hold, as in "a party and scene".
pub fn read_stored<T: DeserializeOwned>(
    name: &str,
    text: &str,
    description: &str,
    known_format: u64,
) -> Result<T> {
    let unreadable = |cause: serde_json::Error| {
        Diagnostic::input(format!(
            "{name} is not {description} that this page saved ({cause})."
        ))
    };
    let without_byte_order_mark = text.trim_start_matches('\u{feff}');
    let json: serde_json::Value =
        serde_json::from_str(without_byte_order_mark).map_err(unreadable)?;
    if let Some(format) = json["format"].as_u64()
        && format != known_format
    {
        bad_input!(
            "{name} is in format {format}, and this page reads format {known_format}. Open it in a newer page."
        );
    }
    serde_json::from_value(json).map_err(unreadable)
}
