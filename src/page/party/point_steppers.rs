//! A character's wounds and points in hand, which a tap steps up or down.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::trait_label::trait_label_with;
use crate::mechanic::{Resource, ResourceList};
use crate::party::{
    Character, SheetLayout, allowed_range, number_role, number_role_with, points_column,
};
use crate::rulebook::{ColumnRole, Rulebook};
use crate::text::keyword_enum::Word;
use crate::text::phrase::format_count;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PointStepper {
    /// The roster column that holds the number.
    pub column: &'static str,
    pub label: String,
    pub value: u16,
}

/// Gives a stepper for each of the splat's points that the sheet counts, and then one for wounds.
pub fn steppers(character: &Character, layout: &SheetLayout) -> Vec<PointStepper> {
    let mut steppers = Vec::new();
    let mut add = |column: &'static str, value: u16| {
        let label = trait_label_with(column, layout.resources);
        steppers.push(PointStepper {
            column,
            label,
            value,
        });
    };
    for &column in &layout.points {
        if let Some(value) = character.number(column) {
            add(column, value);
        }
    }
    if !layout.points.is_empty() {
        let wounds = ColumnRole::Wounds.word();
        add(wounds, character.number(wounds).unwrap_or(0));
    }
    steppers
}

/// Gives, for example, "5 mana · 6 Willpower · 1 wound".
pub fn describe_points(character: &Character, layout: &SheetLayout) -> String {
    let mut parts = Vec::new();
    for PointStepper { column, value, .. } in steppers(character, layout) {
        if column == points_column(Resource::Willpower) {
            parts.push(format!("{value} Willpower"));
        } else if let Some(resource) = layout.resources.find(column) {
            parts.push(format!("{value} {resource}"));
        } else if value > 0 {
            parts.push(format_count(value, "wound", "wounds"));
        }
    }
    parts.join(" · ")
}

/// Gives a column's value after a step, within its limits, or `None` if it has no stepper.
pub fn value_after_step(
    books: &[Rulebook],
    character: &Character,
    column: &str,
    step: i32,
) -> Option<u32> {
    let role = number_role(column).or_else(|| {
        books
            .iter()
            .find_map(|book| number_role_with(column, book.resources))
    })?;
    let value = match role {
        ColumnRole::Wounds => character.number(column).unwrap_or(0),
        _ if role.is_points() => character.number(column)?,
        _ => return None,
    };
    let max = max_points(character, Some(role));
    Some(u32::from(value).saturating_add_signed(step).min(max.into()))
}

/// Gives the values that a stepper's column can take.
pub fn point_range(
    character: &Character,
    column: &str,
    resources: ResourceList,
) -> RangeInclusive<u16> {
    0..=max_points(character, number_role_with(column, resources))
}

fn max_points(character: &Character, role: Option<ColumnRole>) -> u16 {
    let rating = character.number(ColumnRole::Willpower.word());
    match (role, rating) {
        (Some(ColumnRole::WillpowerPoints), Some(rating)) => rating,
        _ => *allowed_range(role).end(),
    }
}
