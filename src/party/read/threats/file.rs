//! The way from a file's bytes to a list of threats, which finds the form that they are kept in.

use indexmap::IndexSet;

use super::columns::{ThreatColumn, ThreatHeader};
use super::row::ThreatRow;
use crate::error::{Result, bad_input};
use crate::party::read::grid::{RosterGrid, RosterRow, describe_hidden};
use crate::party::read::markup::strip_line_markup;
use crate::party::read::roster_text::{is_json, plain_text};
use crate::party::read::{delimited, workbook};
use crate::question::{ListedThreat, MAX_THREATS, TOO_MANY_THREATS, ThreatList, ThreatOrigin};
use crate::text::file::{decode_text, is_workbook};
use crate::text::keyword_enum::Word;
use crate::text::phrase::{excerpt, format_list};

/// The most notes that one file gets, and the most columns that one note names.
const MAX_NOTES: usize = 12;

impl ThreatList {
    /// Reads a workbook, a table with any separator, or blocks of lines such as "Weight: 3".
    pub(crate) fn read_bytes(file: &str, bytes: &[u8]) -> Result<ThreatList> {
        let mut reader = ThreatReader::default();
        if is_workbook(bytes) {
            reader.read_workbook(file, bytes)?;
        } else {
            reader.read_text(file, &decode_text(file, bytes)?)?;
        }
        reader.finish(file)
    }
}

#[derive(Default)]
struct ThreatReader {
    threats: Vec<ListedThreat>,
    has_headings: bool,
    has_percent_weight: bool,
    /// The index of the first threat whose weight cannot be taken for a percentage.
    first_without_percent: Option<usize>,
    notes: IndexSet<String>,
}

impl ThreatReader {
    fn read_workbook(&mut self, file: &str, bytes: &[u8]) -> Result<()> {
        let mut workbook = workbook::read(file, bytes)?;
        // A hidden column is still read, since leaving out the weights would move every figure.
        for grid in &mut workbook.grids {
            grid.hidden_columns.clear();
        }
        if let Some(hidden) = describe_hidden(&workbook.grids, workbook.hidden_sheet_count) {
            self.notes.insert(format!("{file}: {hidden}"));
        }
        let mut other_grids = Vec::new();
        for grid in workbook.grids {
            match oriented(&grid) {
                Some(table) => self.read_table(&table, ThreatHeader::is_sure)?,
                None => other_grids.push(grid),
            }
        }
        for grid in other_grids.iter().filter(|grid| !grid.rows.is_empty()) {
            if self.has_headings {
                let note = format!("{}: skipped, as it has no table of threats.", grid.source);
                self.notes.insert(note);
            } else {
                self.read_lone_column(grid)?;
            }
        }
        Ok(())
    }

    fn read_text(&mut self, file: &str, text: &str) -> Result<()> {
        if is_json(text) {
            bad_input!(
                "{file} is JSON. Give the threats as a spreadsheet (.xlsx, .ods, .xls or CSV)."
            );
        }
        let text = plain_text(file, text)?;
        for separator in delimited::SEPARATORS {
            let delimited = delimited::read(file, &text, separator);
            let Some(table) = oriented(&delimited.grid) else {
                continue;
            };
            if let Some(line) = delimited.unclosed_quote_line {
                bad_input!(
                    "{file}, line {line}: a double quote (\") is opened and never closed. Close it."
                );
            }
            return self.read_table(&table, ThreatHeader::is_sure);
        }
        let blocks = grid_of_blocks(file, &text);
        if blocks.rows.len() > 1 {
            return self.read_table(&blocks, ThreatHeader::is_sure);
        }
        // With one column, a comma is part of a name such as "Forces 3, Prime 2".
        self.read_lone_column(&delimited::read(file, &text, b'\t').grid)
    }

    /// Reads a table whose only known heading is that of the powers.
    fn read_lone_column(&mut self, grid: &RosterGrid) -> Result<()> {
        self.read_table(grid, |_| true)
    }

    /// Reads the rows under the first header that `opens_table`. A later header starts a new table.
    fn read_table(
        &mut self,
        grid: &RosterGrid,
        opens_table: fn(&ThreatHeader) -> bool,
    ) -> Result<()> {
        let mut current: Option<ThreatHeader> = None;
        for row in grid.shown_rows() {
            if let Some(header) = ThreatHeader::of(row)
                && (header.is_sure() || (current.is_none() && opens_table(&header)))
            {
                self.check_header(grid, row, &header)?;
                current = Some(header);
            } else if let Some(header) = &current {
                self.read_row(&ThreatRow {
                    grid,
                    header,
                    row,
                    place: None,
                })?;
            }
        }
        Ok(())
    }

    fn check_header(
        &mut self,
        grid: &RosterGrid,
        row: &RosterRow,
        header: &ThreatHeader,
    ) -> Result<()> {
        self.has_headings = true;
        if let Some((column, index)) = header.doubled {
            let message = format!("two columns are headed \"{column}\". Remove or rename one.");
            return Err(grid.position(row.index, index).error(message));
        }
        let source = &grid.source;
        for (heading, column) in header.guessed_headings() {
            self.notes.insert(format!(
                "{source}: read the column \"{heading}\" as \"{column}\"."
            ));
        }
        let ignored = header.ignored_headings().take(MAX_NOTES);
        let ignored = format_list(ignored.map(|text| format!("\"{}\"", excerpt(text))), "and");
        if !ignored.is_empty() {
            let known = format_list(ThreatColumn::words(), "and");
            self.notes.insert(format!(
                "{source}: ignored {ignored}. The columns of a list of threats are {known}."
            ));
        }
        Ok(())
    }

    fn read_row(&mut self, row: &ThreatRow) -> Result<()> {
        if row.is_filler() {
            return Ok(());
        }
        let threat = row.read()?;
        if self.threats.len() == MAX_THREATS {
            return Err(threat.error(TOO_MANY_THREATS));
        }
        let place = &threat.place;
        if row.has_unheaded_cell() {
            self.notes.insert(format!(
                "{place}: ignored a cell that has no heading. If a comma is part of a name or a \
                 number, put that in double quotes."
            ));
        }
        if !threat.is_standing && threat.imbued > Some(0) {
            self.notes.insert(format!(
                "{place}: imbued points count only for a threat that is standing, and this is not."
            ));
        }
        if row.has_vague_weight() {
            self.notes.insert(format!(
                "{place}: the weight is no number, so it is taken as 1. Write 0 to leave the threat out."
            ));
        }
        if row.has_percent_weight() {
            self.has_percent_weight = true;
        } else if threat.weight >= 1.0 {
            self.first_without_percent.get_or_insert(self.threats.len());
        }
        self.threats.push(threat);
        Ok(())
    }

    fn finish(self, file: &str) -> Result<ThreatList> {
        if !self.has_headings {
            bad_input!(
                "{file}: no row holds the column headings, such as `power`, `weight` and \
                 `successes`. Add that row above the threats."
            );
        }
        if self.threats.is_empty() {
            bad_input!("{file}: there are headings but no threats. Add a row for each.");
        }
        if self.has_percent_weight
            && let Some(index) = self.first_without_percent
        {
            return Err(self.threats[index].error(
                "other weights are percentages, and this is not one. Write them all in one way.",
            ));
        }
        Ok(ThreatList {
            threats: self.threats,
            origin: ThreatOrigin::Table,
            notes: self.notes.into_iter().take(MAX_NOTES).collect(),
        })
    }
}

/// Gives the grid with its headings along a row, if it has headings along a row or down a column.
fn oriented(grid: &RosterGrid) -> Option<RosterGrid> {
    let has_header = |grid: &RosterGrid| {
        let mut headers = grid.shown_rows().filter_map(ThreatHeader::of);
        headers.any(|header| header.is_sure())
    };
    if has_header(grid) {
        return Some(grid.clone());
    }
    // A lone column of lines such as "Power: Dominate" is no table on its side.
    let is_wide = grid.rows.iter().any(|row| row.cells.len() > 1);
    let transposed = grid.transposed();
    (is_wide && has_header(&transposed)).then_some(transposed)
}

/// Makes a table of stat blocks. Each begins at a line such as "Power: Dominate 3", and its row
/// has that line's number.
fn grid_of_blocks(file: &str, text: &str) -> RosterGrid {
    let mut header = RosterRow::new(0);
    for &column in ThreatColumn::ALL {
        header.cells.insert(column as usize, column.word().into());
    }

    let mut rows = vec![header];
    for (line_index, line) in text.lines().enumerate() {
        let line = strip_line_markup(line).text;
        let Some((label, value)) = line.split_once(':') else {
            continue;
        };
        let Some((column, _)) = ThreatColumn::of_heading(label) else {
            continue;
        };
        if column == ThreatColumn::Power {
            if rows.len() > MAX_THREATS + 1 {
                break;
            }
            rows.push(RosterRow::new(line_index));
        }
        if let [_, .., block] = rows.as_mut_slice() {
            block.cells.insert(column as usize, value.trim().into());
        }
    }
    RosterGrid {
        source: file.into(),
        rows,
        ..RosterGrid::default()
    }
}
