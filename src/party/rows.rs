//! The cells of a roster, from whichever kind of file.

use std::collections::BTreeMap;

pub const MOST_CHARACTERS: usize = 10_000;
/// Room for titles and headings too.
pub const MOST_ROWS: usize = MOST_CHARACTERS + 2_000;
pub const TOO_MANY: &str = "the limit is 10,000 characters in a roster. Split the file.";

/// A row with something in it.
#[derive(Clone, Debug, Default)]
pub struct Row {
    pub line: u64,
    /// Only those that are filled in, by column.
    pub cells: BTreeMap<usize, String>,
}

impl Row {
    pub fn get(&self, column: usize) -> Option<&str> {
        self.cells.get(&column).map(String::as_str)
    }
}

pub struct Grid {
    /// The file, and the sheet of a workbook.
    pub source: String,
    /// What its rows are called.
    pub unit: &'static str,
    pub rows: Vec<Row>,
}

impl Grid {
    pub fn at(&self, line: u64) -> String {
        format!("{}, {} {line}", self.source, self.unit)
    }

    /// For a sheet with a column for each character.
    pub fn transposed(&self) -> Grid {
        let mut rows = BTreeMap::<usize, Row>::new();
        for (place, row) in self.rows.iter().enumerate() {
            for (&column, text) in &row.cells {
                rows.entry(column)
                    .or_insert_with(|| Row { line: column as u64 + 1, ..Row::default() })
                    .cells
                    .insert(place, text.clone());
            }
        }
        Grid { source: self.source.clone(), unit: "column", rows: rows.into_values().collect() }
    }
}
