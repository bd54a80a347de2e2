//! Figures, headings and costs in the short forms that suit a glance during play.

use crate::mechanic::{Cost, Metric, Resource};
use crate::render::{TableCell, number};
use crate::study::Cell;
use crate::study::options::PartyOptions;
use crate::view::grid::{metric_table_cell, with_figure_tag};
use crate::view::phrases::metric_heading;

/// Marks a chance that includes the roll to notice the spell.
pub const WITH_NOTICING: &str = "With noticing";

/// Gives ", with noticing" for a cell whose figures include that roll, and otherwise nothing.
pub fn noticing_suffix(options: &PartyOptions, cell: &Cell) -> String {
    if options.counts_noticing(cell) {
        format!(", {}", WITH_NOTICING.to_lowercase())
    } else {
        String::new()
    }
}

/// Shows a chance as a whole percentage and an average to one decimal, which is enough in play.
pub fn rounded_table_cell(cell: &Cell, metric: &Metric) -> TableCell {
    let Some(estimate) = cell.estimate(metric) else {
        return metric_table_cell(cell, metric);
    };
    let is_average = !estimate.is_chance && !estimate.is_certain;
    let table_cell = match estimate.value {
        Some(value) if is_average => TableCell::Short(number::format_fixed(value, 1)),
        _ => TableCell::Rough(estimate),
    };
    with_figure_tag(table_cell, metric, estimate.value)
}

/// Names a metric for the narrowest of columns.
pub fn short_metric_heading(metric: &Metric) -> String {
    match metric {
        Metric::AtLeast(count) => format!("{count}+"),
        Metric::Needed => "Needs".into(),
        Metric::Botched => "Botch".into(),
        Metric::MeanTime(_) | Metric::MeanClockTime => "Time".into(),
        Metric::MeanTurns => "Turns".into(),
        _ => metric_heading(metric),
    }
}

/// Gives a cell's price for a narrow column, or a dash if it is free.
///
/// A sacrifice is left out: it is the same for everyone, and has a line under the table.
pub fn describe_cost_briefly(cell: &Cell) -> String {
    let Some(terms) = cell.terms else {
        return number::IMPOSSIBLE.into();
    };
    let mut parts = Vec::new();
    if terms.cost_before_roll().total() > 0 {
        let first_cost = abbreviate_cost(terms.cost_before_roll());
        parts.push(match terms.later_cost.map(abbreviate_cost) {
            None => first_cost,
            Some(later_cost) if later_cost.is_empty() => format!("{first_cost} once"),
            Some(later_cost) => format!("{first_cost}, then {later_cost}"),
        });
    }
    let late_cost = terms.late_spend.cost(terms.late_spend.max_points);
    if late_cost.total() > 0 {
        parts.push(format!("up to {}", abbreviate_cost(late_cost)));
    }
    if terms.per_success.total() > 0 {
        parts.push(format!("{}/success", abbreviate_cost(terms.per_success)));
    }
    if parts.is_empty() {
        number::IMPOSSIBLE.into()
    } else {
        parts.join(" + ")
    }
}

/// Gives, for example, "2 quint., 1 WP". The text is empty for no cost.
fn abbreviate_cost(cost: Cost) -> String {
    let mut parts = Vec::new();
    for resource in cost.resources() {
        let points = cost.points(resource);
        let name = match resource {
            Resource::Quintessence => "quint.".into(),
            Resource::Willpower => "WP".into(),
            _ => resource.to_string(),
        };
        if points > 0 {
            parts.push(format!("{points} {name}"));
        }
    }
    parts.join(", ")
}
