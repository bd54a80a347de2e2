//! Converts between the values in a file and the text in a form's fields.

use crate::page::form::values::FieldValue;
use crate::party::CharacterRecord;
use crate::rulebook::keys::{KeyShape, KeyValue};
use crate::toml_tree::{EditValue, Node, Value};

/// The names of the parts of a claim's `ACTION:POOL:SPEND` row, in order.
pub const ROW_COLUMNS: [&str; 3] = ["action", "pool", "spend"];

/// Formats a value of a file as it would be typed in a field.
pub fn format_node(node: &Node, shape: KeyShape) -> String {
    match (&node.value, shape) {
        (Value::Boolean(false), KeyShape::WholeOrNever(..)) => "never".into(),
        (Value::Boolean(flag), KeyShape::Flag | KeyShape::Any) => flag.to_string(),
        (Value::Boolean(false), _) => String::new(),
        (Value::Text(text), KeyShape::List(_) | KeyShape::ByLevel(KeyShape::List(_))) => {
            join_items(vec![text.clone()])
        }
        (Value::Text(text), _) => text.clone(),
        (Value::Float(_), _) if !node.as_written().is_empty() => node.as_written().into(),
        (Value::List(items), _) => {
            let texts = items.iter().map(|item| format_node(item, KeyShape::Any));
            join_items(texts.collect())
        }
        (value, _) => value.to_string(),
    }
}

/// Formats a value of a parsed rulebook as it would be typed in a field.
pub fn format_key_value(value: &KeyValue) -> String {
    match value {
        KeyValue::Whole(number) => number.to_string(),
        KeyValue::Flag(flag) => flag.to_string(),
        KeyValue::Text(text) => text.clone(),
        KeyValue::Resource(resource) => resource.word().into(),
        KeyValue::List(items) => join_items(items.iter().map(format_key_value).collect()),
        KeyValue::Nothing | KeyValue::Cost(_) | KeyValue::Pairs(_) => String::new(),
    }
}

/// Joins items with commas, or with semicolons if any item holds a comma.
fn join_items(items: Vec<String>) -> String {
    if items.iter().any(|item| item.contains(',')) {
        items.join("; ") + ";"
    } else {
        items.join(", ")
    }
}

/// Gives the value to write for a field, or `None` if the field is empty.
///
/// What the key cannot take is written all the same, so that it stays in its field to be corrected.
pub fn parse_field_value(value: &FieldValue, shape: KeyShape) -> Option<EditValue> {
    match value {
        FieldValue::Text(text) => parse_text(text, shape),
        FieldValue::Rows(rows) if rows.is_empty() => None,
        FieldValue::Rows(rows) => Some(rows.iter().map(format_row).collect()),
    }
}

/// Gives the value to write for the names of a picker, or `None` if it has none.
pub fn picked_value(names: &[String], shape: KeyShape) -> Option<EditValue> {
    let last = names.last()?;
    match shape {
        KeyShape::List(_) => Some(names.iter().map(|name| name.trim()).collect()),
        _ => Some(last.trim().into()),
    }
}

fn format_row(row: &CharacterRecord) -> String {
    let cells = ROW_COLUMNS.map(|column| row.get(column).map_or("", |cell| cell.trim()));
    cells.join(":").trim_end_matches(':').to_owned()
}

fn parse_text(text: &str, shape: KeyShape) -> Option<EditValue> {
    let text = text.trim();
    if text.is_empty() {
        return None;
    }
    let value = match shape {
        KeyShape::List(item_shape) | KeyShape::ByLevel(&KeyShape::List(item_shape)) => {
            parse_list(text, *item_shape)
        }
        KeyShape::Whole(..)
        | KeyShape::WholeOrNever(..)
        | KeyShape::Decimal
        | KeyShape::Flag
        | KeyShape::Any => parse_number_or_flag(text).unwrap_or(text.into()),
        _ => text.into(),
    };
    Some(value)
}

/// A list of one item is written as that item alone.
fn parse_list(text: &str, item_shape: KeyShape) -> EditValue {
    let separator = if text.contains(';') { ';' } else { ',' };
    let mut items: Vec<EditValue> = text
        .split(separator)
        .filter_map(|item| parse_text(item, item_shape))
        .collect();
    if items.len() == 1 {
        items.remove(0)
    } else {
        items.into_iter().collect()
    }
}

fn parse_number_or_flag(text: &str) -> Option<EditValue> {
    // TOML would take the rest for a comment.
    if text.contains('#') {
        return None;
    }
    let value = text.parse::<EditValue>().ok();
    value.filter(|value| value.is_integer() || value.is_float() || value.is_bool())
}
