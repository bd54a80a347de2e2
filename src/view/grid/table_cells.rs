//! Makes one box of a table from a cell of a sweep: a figure, the dice, the difficulty or the time.

use crate::mechanic::Metric;
use crate::question::Input;
use crate::render::{FigureTag, TableCell, number};
use crate::stats::{Estimate, Figure};
use crate::study::Cell;
use crate::view::phrases::describe_difficulty;

/// Makes the tag by which a program that reads a page knows what a figure is.
pub fn figure_tag(metric: &Metric, value: Option<f64>) -> FigureTag {
    FigureTag {
        metric: metric.name(),
        of: metric.qualifier().into(),
        value,
    }
}

pub fn with_figure_tag(table_cell: TableCell, metric: &Metric, value: Option<f64>) -> TableCell {
    TableCell::Tagged(Box::new((table_cell, figure_tag(metric, value))))
}

/// Shows a cell's figure for a metric. It is "n/a" for a forbidden cell, and blank for a metric
/// that the cell lacks.
pub fn metric_table_cell(cell: &Cell, metric: &Metric) -> TableCell {
    match cell.estimate(metric) {
        Some(estimate) => with_figure_tag(TableCell::Figure(estimate), metric, estimate.value),
        None if cell.odds.is_err() => TableCell::Refused,
        None => TableCell::BLANK,
    }
}

/// Shows the difficulty that is really rolled, after modifiers, spend and bounds.
pub fn difficulty_table_cell(cell: &Cell) -> TableCell {
    match cell.rolled() {
        Some(rolled) => TableCell::Short(describe_difficulty(rolled)),
        None => TableCell::Refused,
    }
}

/// Shows the dice that are really thrown, after modifiers and caps.
pub fn dice_table_cell(cell: &Cell) -> TableCell {
    match cell.rolled() {
        Some(rolled) => TableCell::Short(rolled.roll.pool.to_string()),
        None => TableCell::Refused,
    }
}

/// Finds the figure for the average time taken, whatever its unit.
pub fn mean_time_figure(cell: &Cell) -> Option<&Figure> {
    cell.figures()
        .iter()
        .find(|figure| matches!(figure.metric, Metric::MeanTime(_)))
}

/// Shows the average time with its unit, which differs from cell to cell, as in "2.4 turns".
pub fn time_table_cell(cell: &Cell) -> TableCell {
    if let Some(figure) = mean_time_figure(cell)
        && let Some(time) = figure.estimate.value
        && cell.terms.is_none_or(|terms| terms.max_rolls != Some(0))
    {
        let unit = figure.metric.qualifier();
        TableCell::Short(format!("{} {unit}", number::format_fixed(time, 1)))
    } else {
        TableCell::Refused
    }
}

/// Gives the value of one of a cell's inputs. The text is empty if the cell has none.
pub fn format_input(cell: &Cell, input: Input) -> String {
    match cell.inputs[input] {
        Some(value) => value.to_string(),
        None => String::new(),
    }
}

/// Gives a chance as a whole percentage.
pub fn format_rough_chance(chance: f64) -> String {
    TableCell::Rough(Estimate::chance(chance)).text()
}
