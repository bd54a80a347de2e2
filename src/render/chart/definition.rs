//! What a chart shows, before it is drawn.

use indexmap::IndexMap;

use super::figures::{
    ChartCell, ChartFigures, ChartKind, ChartRow, ChartUnit, MERGED_NAME_SEPARATOR,
};
use crate::render::{Table, TableCell};

/// A chart that would have more lines than this is drawn as a heatmap.
pub const MAX_LINES: usize = 10;
/// A chart that would have more bars in a row than this is drawn as a heatmap.
const MAX_BARS_IN_GROUP: usize = 4;
const MAX_ROWS: usize = 100;
const MAX_COLUMNS: usize = 20;

/// A table, the way to draw it, and the words around the drawing.
#[derive(Clone, Debug)]
pub struct Chart {
    pub title: String,
    pub subtitle: String,
    /// Says which rules, engine, trials and seed made the figures.
    pub caption: String,
    /// Says what the values are, on their axis.
    pub value_label: String,
    /// Says what the columns are, above the legend or a heatmap. It may be empty.
    pub columns_label: String,
    /// Whether its HTML comes with a drawing for a desktop, as well as one for a phone.
    pub has_broad_drawing: bool,
    kind: ChartKind,
    table: Table,
}

impl Chart {
    /// Makes a chart of a table, under the table's title.
    ///
    /// Too many lines or bars become a heatmap. Too large a table is cut short, and the subtitle
    /// says so.
    pub fn new(kind: ChartKind, table: &Table, subtitle: &str, caption: &str) -> Chart {
        let kind = if suits(kind, table) {
            kind
        } else {
            ChartKind::Heatmap
        };
        let mut subtitle = subtitle.to_owned();
        if table.rows.len() > MAX_ROWS || table.columns.len() > MAX_COLUMNS {
            subtitle += " Only the first rows and columns fit: the CSV has them all.";
        }
        let mut table = table.truncated(MAX_ROWS, MAX_COLUMNS);
        if kind == ChartKind::Lines {
            merge_equal_columns(&mut table);
        }
        let first_estimate = table.cells().find_map(TableCell::estimate);
        let is_chance = first_estimate.is_some_and(|estimate| estimate.is_chance);
        Chart {
            title: table.title.clone(),
            subtitle,
            caption: caption.into(),
            value_label: if is_chance {
                "Chance".into()
            } else {
                table.title.clone()
            },
            columns_label: String::new(),
            has_broad_drawing: true,
            kind,
            table,
        }
    }

    #[must_use]
    pub fn with_columns_label(mut self, label: impl Into<String>) -> Chart {
        self.columns_label = label.into();
        self
    }

    #[must_use]
    pub fn with_value_label(mut self, label: impl Into<String>) -> Chart {
        self.value_label = label.into();
        self
    }

    /// Sets a new title. The old one says what the figures are, so it moves down to the subtitle.
    pub fn retitle(&mut self, title: &str) {
        self.subtitle = format!("{}. {}", self.title, self.subtitle);
        self.title = title.into();
    }

    /// Replaces each heading that is a key of `aliases` with its value there.
    pub fn apply_aliases(&mut self, aliases: &IndexMap<String, String>) {
        let table = &mut self.table;
        for heading in table.label_headings.iter_mut().chain(&mut table.columns) {
            if let Some(alias) = aliases.get(heading) {
                heading.clone_from(alias);
            }
        }
    }

    /// Whether the chart has no figure to draw.
    pub fn is_blank(&self) -> bool {
        self.table.cells().all(|cell| cell.value().is_none())
    }

    /// Gives the values and the words on the axes, from which the chart is laid out.
    pub fn figures(&self) -> ChartFigures {
        let mut rows = Vec::new();
        for (labels, cells) in &self.table.rows {
            rows.push(ChartRow {
                label: labels.join(", "),
                cells: cells.iter().map(chart_cell).collect(),
            });
        }
        ChartFigures {
            kind: self.kind,
            unit: unit_of(&self.table),
            value_label: self.value_label.clone(),
            rows_label: self.table.label_headings.join(", "),
            columns_label: self.columns_label.clone(),
            columns: self.table.columns.clone(),
            rows,
        }
    }
}

fn chart_cell(cell: &TableCell) -> ChartCell {
    let value = cell.value().filter(|value| value.is_finite());
    ChartCell(value.map(|value| value as f32), cell.text())
}

/// Gives the unit of a table's first figure.
fn unit_of(table: &Table) -> ChartUnit {
    let Some(first) = table.cells().find(|cell| cell.value().is_some()) else {
        return ChartUnit::Number;
    };
    let is_chance = first.estimate().is_some_and(|estimate| estimate.is_chance);
    match first.clone().untagged() {
        _ if !is_chance => ChartUnit::Number,
        TableCell::Change(_) => ChartUnit::Points,
        _ => ChartUnit::Percent,
    }
}

/// Whether a table could be read if it were drawn in this way.
fn suits(kind: ChartKind, table: &Table) -> bool {
    match kind {
        ChartKind::Lines => table.columns.len() <= MAX_LINES && table.label_headings.len() <= 1,
        ChartKind::GroupedBars => table.columns.len() <= MAX_BARS_IN_GROUP,
        ChartKind::Scatter => table.columns.len() == 2,
        ChartKind::Heatmap | ChartKind::Bars => true,
    }
}

/// A line that lies wholly under another couldn't be seen, so the two become one with both names.
fn merge_equal_columns(table: &mut Table) {
    for column in (1..table.columns.len()).rev() {
        let Some(earlier) = (0..column).rfind(|&earlier| are_equal(table, earlier, column)) else {
            continue;
        };
        let name = table.columns.remove(column);
        table.columns[earlier] += MERGED_NAME_SEPARATOR;
        table.columns[earlier] += &name;
        for (_, cells) in &mut table.rows {
            cells.remove(column);
        }
    }
}

/// Whether two columns have a value in every row, and the same one but for rounding error.
fn are_equal(table: &Table, first: usize, second: usize) -> bool {
    table.rows.iter().all(
        |(_, cells)| match (cells[first].value(), cells[second].value()) {
            (Some(a), Some(b)) => (a - b).abs() < 1e-9,
            _ => false,
        },
    )
}
