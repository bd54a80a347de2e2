//! All that is needed to lay a chart out. A page carries it, to have the chart drawn at any width.

use serde::{Deserialize, Serialize};

/// Stands between the names of columns that are drawn as one line.
pub(super) const MERGED_NAME_SEPARATOR: &str = " = ";

/// The ways in which a table can be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ChartKind {
    /// A line for each column, across the rows.
    Lines,
    /// The table itself, with each cell shaded by its value.
    Heatmap,
    /// A bar for each row of the first column. Changes grow both ways from 0, as in a tornado
    /// chart.
    Bars,
    /// For each row, a bar for each column.
    GroupedBars,
    /// A point for each row, as high as its first cell and as far along as its second.
    Scatter,
}

/// What a chart's values are counted in.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum ChartUnit {
    Number,
    /// Chances, which are shown as percentages.
    Percent,
    /// Differences between chances, which are shown as percentage points.
    Points,
}

/// One cell: its value if it has one, and its text. As a tuple it takes little room in a page.
#[derive(Serialize, Deserialize)]
pub(super) struct ChartCell(pub Option<f32>, pub String);

impl ChartCell {
    pub fn value(&self) -> Option<f64> {
        self.0.map(f64::from)
    }

    pub fn text(&self) -> &str {
        &self.1
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct ChartRow {
    pub label: String,
    /// One for each column.
    pub cells: Vec<ChartCell>,
}

/// A chart's values and the words on its axes, without its title or caption.
#[derive(Serialize, Deserialize)]
pub struct ChartFigures {
    pub(super) kind: ChartKind,
    pub(super) unit: ChartUnit,
    /// These say what the values, the rows and the columns are. Each may be empty.
    pub(super) value_label: String,
    pub(super) rows_label: String,
    pub(super) columns_label: String,
    pub(super) columns: Vec<String>,
    pub(super) rows: Vec<ChartRow>,
}

impl ChartFigures {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a chart can be written as JSON")
    }

    /// Gives `None` for text that [`ChartFigures::to_json`] did not write.
    pub fn from_json(json: &str) -> Option<ChartFigures> {
        let figures: ChartFigures = serde_json::from_str(json).ok()?;
        let is_whole = |row: &ChartRow| row.cells.len() == figures.columns.len();
        let has_its_axes = figures.kind != ChartKind::Scatter || figures.columns.len() == 2;
        (has_its_axes && figures.rows.iter().all(is_whole)).then_some(figures)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &ChartCell> {
        self.rows.iter().flat_map(|row| &row.cells)
    }

    pub(super) fn row_labels(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().map(|row| row.label.as_str())
    }

    /// Names a row so that it can be read alone: a bare 6 becomes "Dice 6".
    pub(super) fn row_heading(&self, row: &ChartRow) -> String {
        name_with_label(&self.rows_label, &row.label)
    }

    /// Names a column so that it can be read alone.
    pub(super) fn column_heading(&self, column: usize) -> String {
        name_with_label(&self.columns_label, &self.columns[column])
    }
}

fn name_with_label(label: &str, name: &str) -> String {
    let has_words = name.chars().any(char::is_alphabetic);
    if has_words || label.is_empty() {
        name.into()
    } else {
        format!("{label} {name}")
    }
}

/// Gives the least and the greatest of 0 and the cells' values.
pub(super) fn value_range<'a>(cells: impl Iterator<Item = &'a ChartCell>) -> (f64, f64) {
    let mut low = 0.0;
    let mut high = 0.0;
    for value in cells.filter_map(ChartCell::value) {
        low = value.min(low);
        high = value.max(high);
    }
    (low, high)
}
