//! The page's chart of one metric of a sweep, along an axis that the reader chooses.

use indexmap::IndexSet;

use super::compare::base_variant_and_change;
use super::footer::source_caption;
use super::grid::{GridAxes, add_refusal_notes, has_numeric_rows};
use super::phrases::{alias_pool_headings, describe_cells, describe_cells_and_rules};
use crate::mechanic::Metric;
use crate::question::Axis;
use crate::render::chart::{Chart, ChartKind, MAX_LINES};
use crate::render::{Document, Table};
use crate::study::Answer;
use crate::study::compare::{CellPair, Comparison};
use crate::study::solve::ROUNDING_TOLERANCE;
use crate::text::phrase::capitalised;

/// With more lines than this, before and after each have a chart.
const MAX_LINES_IN_SHARED_CHART: usize = 8;

/// Charts one metric of an answer, with a line for each combination of the other axes.
pub fn document(answer: &Answer, along: &Axis, metric: &Metric) -> Document {
    let axes = axes_along(&answer.swept, along);
    let table = axes.metric_table(&answer.cells, metric);
    let title = describe_cells_and_rules(answer.cells.iter());

    let mut document = Document::titled(&title);
    let caption = source_caption(&answer.basis);
    document.add_chart("chart", draw_chart(along, &table, &title, &caption));
    document.add_table(table);
    alias_pool_headings(&mut document, answer.cells.iter());
    add_refusal_notes(&mut document, answer.cells.iter(), answer.basis.audience);
    document
}

/// Charts one metric before and after a change of rules, in one chart if its lines fit.
pub fn comparison_document(comparison: &Comparison, along: &Axis, metric: &Metric) -> Document {
    let cells = comparison.pairs.iter().flat_map(|pair| &pair.sides);
    let title = describe_cells(cells.clone().rev());
    let caption = source_caption(&comparison.basis);
    let [base_title, variant_title] = &comparison.titles;
    let lines = ComparedLines::new(comparison, along, metric);
    let mut document = Document::titled(&title);

    let mut both_sides = lines.table(&[ComparedValue::Before, ComparedValue::After]);
    let is_crowded = both_sides.columns.len() > MAX_LINES_IN_SHARED_CHART;
    let moved_lines_fit = 2 * lines.moved_headings.len() <= MAX_LINES_IN_SHARED_CHART;
    if is_crowded && moved_lines_fit {
        both_sides = lines.drop_unmoved_lines_to_fit(&both_sides);
        document.add_note(
            "Lines that have not moved are left out where there is no room. The table has them all.",
        );
    }

    if both_sides.columns.len() <= MAX_LINES_IN_SHARED_CHART {
        let subtitle = format!("{title}. From {base_title} to {variant_title}");
        document.add_chart("chart", draw_chart(along, &both_sides, &subtitle, &caption));
    } else {
        let sides = [
            (ComparedValue::Before, base_title),
            (ComparedValue::After, variant_title),
        ];
        for (side, rules) in sides {
            let mut table = lines.table(&[side]);
            table.title = format!("{}: {}", capitalised(side.name()), metric.label());
            let subtitle = format!("{title}, under {rules}");
            document.add_chart(side.name(), draw_chart(along, &table, &subtitle, &caption));
        }
    }

    document.add_table(lines.table(&ComparedValue::ALL));
    alias_pool_headings(&mut document, cells.clone());
    add_refusal_notes(&mut document, cells, comparison.basis.audience);
    document
}

/// Puts the chosen axis down the side, and all the others across.
fn axes_along(swept: &[Axis], along: &Axis) -> GridAxes {
    GridAxes {
        down: vec![along.clone()],
        across: swept
            .iter()
            .filter(|axis| *axis != along)
            .cloned()
            .collect(),
    }
}

fn draw_chart(along: &Axis, table: &Table, subtitle: &str, caption: &str) -> Chart {
    // A column that the rules forbid throughout is not drawn. The notes below the chart say why.
    let has_figures = |column: usize| {
        table
            .rows
            .iter()
            .any(|(_, row)| row[column].value().is_some())
    };
    let drawn_columns: Vec<usize> = (0..table.columns.len())
        .filter(|&column| has_figures(column))
        .collect();
    let table = table.select_columns(&drawn_columns);

    let is_along_numbers = has_numeric_rows(&table) && *along != Axis::Action;
    let chart_kind = if is_along_numbers && table.columns.len() <= MAX_LINES {
        ChartKind::Lines
    } else if table.columns.len() == 1 {
        ChartKind::Bars
    } else {
        ChartKind::GroupedBars
    };
    Chart::new(chart_kind, &table, subtitle, caption)
}

/// One of the three values of [`base_variant_and_change`], in the same order.
#[derive(Clone, Copy)]
enum ComparedValue {
    Before,
    After,
    Change,
}

impl ComparedValue {
    const ALL: [ComparedValue; 3] = [
        ComparedValue::Before,
        ComparedValue::After,
        ComparedValue::Change,
    ];

    fn name(self) -> &'static str {
        match self {
            ComparedValue::Before => "before",
            ComparedValue::After => "after",
            ComparedValue::Change => "change",
        }
    }
}

/// The lines of a comparison's chart, each of which is a column of its table.
struct ComparedLines<'a> {
    pairs: &'a [CellPair],
    metric: &'a Metric,
    axes: GridAxes,
    /// The headings of the lines on which the metric changes anywhere.
    moved_headings: IndexSet<String>,
}

impl<'a> ComparedLines<'a> {
    fn new(comparison: &'a Comparison, along: &Axis, metric: &'a Metric) -> ComparedLines<'a> {
        let axes = axes_along(&comparison.swept, along);
        let mut moved_headings = IndexSet::new();
        for pair in &comparison.pairs {
            if has_moved(pair, metric) {
                moved_headings.insert(axes.column_heading(&pair.sides[1]));
            }
        }
        ComparedLines {
            pairs: &comparison.pairs,
            metric,
            axes,
            moved_headings,
        }
    }

    /// Builds a table in which each line has a column for each of the values `shown`.
    fn table(&self, shown: &[ComparedValue]) -> Table {
        let mut entries = Vec::new();
        for pair in self.pairs {
            let [_, variant] = &pair.sides;
            let values = base_variant_and_change(pair, self.metric);
            let heading = self.axes.column_heading(variant);
            // Before and after share a column, and so are drawn once, on a line that hasn't moved.
            let is_one_column = match shown {
                [_] => true,
                [ComparedValue::Before, ComparedValue::After] => {
                    !self.moved_headings.contains(&heading)
                }
                _ => false,
            };
            for &value in shown {
                let column = if heading.is_empty() {
                    capitalised(value.name())
                } else if is_one_column {
                    heading.clone()
                } else {
                    format!("{heading} ({})", value.name())
                };
                let labels = self.axes.row_labels(variant);
                entries.push((labels, column, values[value as usize].clone()));
            }
        }
        Table::pivot(self.metric.label(), &self.axes.label_headings(), entries)
    }

    /// Keeps the lines that have moved, and then as many of the others as one chart can hold.
    fn drop_unmoved_lines_to_fit(&self, table: &Table) -> Table {
        let is_moved = |&column: &usize| {
            let mut headings = self.moved_headings.iter();
            headings.any(|heading| table.columns[column].starts_with(&format!("{heading} (")))
        };
        let (mut kept, unmoved): (Vec<usize>, Vec<usize>) =
            (0..table.columns.len()).partition(is_moved);
        kept.extend(unmoved);
        kept.truncate(MAX_LINES_IN_SHARED_CHART);
        table.select_columns(&kept)
    }
}

fn has_moved(pair: &CellPair, metric: &Metric) -> bool {
    let [base, variant] = &pair.sides;
    match (base.number(metric), variant.number(metric)) {
        (Some(before), Some(after)) => (before - after).abs() > ROUNDING_TOLERANCE,
        (None, None) => false,
        (Some(_), None) | (None, Some(_)) => true,
    }
}
