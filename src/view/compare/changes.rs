//! Shows how one cell differs between the base and the variant.

use crate::mechanic::Metric;
use crate::render::TableCell;
use crate::study::Cell;
use crate::study::compare::CellPair;
use crate::view::grid::{metric_table_cell, time_table_cell, with_figure_tag};

/// What the two sides of every comparison are called.
pub const SIDE_NAMES: [&str; 2] = ["Before", "After"];

/// Shows the change in a metric, or a blank where it has none.
pub fn change_table_cell(pair: &CellPair, metric: &Metric) -> TableCell {
    pair.change(metric)
        .map_or(TableCell::BLANK, TableCell::Change)
}

/// Shows a metric in three columns: under the base, under the variant, and the change.
pub fn base_variant_and_change(pair: &CellPair, metric: &Metric) -> Vec<TableCell> {
    let shows_unit = matches!(metric, Metric::MeanTime(_)) && changes_time_unit(pair);
    let mut row = Vec::new();
    for cell in &pair.sides {
        if shows_unit {
            row.push(time_table_cell(cell));
        } else {
            row.push(metric_table_cell(cell, metric).untagged());
        }
    }
    row.push(match pair.change(metric) {
        Some(change) => with_figure_tag(TableCell::Change(change), metric, change.value),
        None => TableCell::BLANK,
    });
    row
}

/// Tells whether the sides count their time in different units, which cannot be subtracted.
pub fn changes_time_unit(pair: &CellPair) -> bool {
    let time_metrics = pair
        .metrics()
        .into_iter()
        .filter(|metric| matches!(metric, Metric::MeanTime(_)));
    time_metrics.count() > 1
}

/// Describes the same part of both sides, and joins them with [`format_before_and_after`].
pub fn describe_before_and_after(pair: &CellPair, describe: impl Fn(&Cell) -> String) -> String {
    let [base, variant] = &pair.sides;
    format_before_and_after(describe(base), describe(variant))
}

/// Gives "6 → 8", or just "6" where nothing has changed.
pub fn format_before_and_after(before: String, after: String) -> String {
    if before == after {
        before
    } else {
        format!("{before} → {after}")
    }
}

/// Labels the axis of a chart whose bars are changes, either in chances or in averages.
pub fn change_axis_label(is_chance: bool) -> &'static str {
    if is_chance {
        "Change, in percentage points"
    } else {
        "Change"
    }
}
