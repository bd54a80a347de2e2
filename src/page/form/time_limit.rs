//! The field of an unweaving's time limit.

use super::field::{FormField, Widget};
use crate::question::Flag;

/// The limits that are offered before anything is typed.
pub const USUAL_TIME_LIMITS: [&str; 8] = [
    "1 turn",
    "3 turns",
    "1 minute",
    "10 minutes",
    "30 minutes",
    "1 hour",
    "3 hours",
    "8 hours",
];

const UNITS: [&str; 3] = ["turn", "minute", "hour"];

pub fn time_limit_field(text: &str) -> FormField {
    let flag = Flag::Within;
    let mut field = FormField::new(flag.name(), flag.label(), Widget::text(USUAL_TIME_LIMITS));
    field.placeholder = Some("None, or such as 30 minutes".into());
    field.completions = Some(time_limit_completions(text));
    field
}

/// Lists what a number with no unit, or with the start of one, may be meant as.
pub fn time_limit_completions(text: &str) -> Vec<String> {
    let text = text.trim().to_lowercase();
    let amount = text.trim_end_matches(char::is_alphabetic);
    let started = &text[amount.len()..];
    let Ok(count @ 1..) = amount.trim().parse::<u16>() else {
        return Vec::new();
    };
    let plural = if count == 1 { "" } else { "s" };
    let units = UNITS
        .iter()
        .filter(|unit| unit.starts_with(started) && **unit != started);
    units
        .map(|unit| format!("{count} {unit}{plural}"))
        .collect()
}
