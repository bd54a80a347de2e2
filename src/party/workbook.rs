//! Rosters as .xlsx workbooks.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::rows::{Grid, Row};
use crate::error::{Error, Result};
use crate::text::file::{LARGEST_FILE, check_size};
use crate::text::phrase::excerpt;

const MOST_SHEETS: usize = 100;
/// What stands in a cell that the spreadsheet has made a date of.
pub const A_DATE: &str = "a date";

/// Whether a file is a zip archive, as .xlsx is, or the container of the older .xls.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

fn unreadable(file: &str, cause: impl Display) -> Error {
    Error::Input(format!(
        "{file} cannot be read as an .xlsx workbook ({}). Save it again as \"Excel Workbook (.xlsx)\" with no password, or as \"CSV UTF-8\".",
        excerpt(&cause.to_string())
    ))
}

fn too_large(file: &str) -> Error {
    Error::Input(format!(
        "{file} is larger than the limit of 4 MiB once it is unpacked. Save the roster's sheet alone, as \"CSV UTF-8\"."
    ))
}

/// Unpacks every part to count it, since the sizes that an archive states may be false.
fn check_unpacked(file: &str, bytes: &[u8]) -> Result<()> {
    let mut archive =
        ZipArchive::new(Cursor::new(bytes)).map_err(|cause| unreadable(file, cause))?;
    let mut room = LARGEST_FILE as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|cause| unreadable(file, cause))?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink())
            .map_err(|cause| unreadable(file, cause))?;
        room = room.checked_sub(size).ok_or_else(|| too_large(file))?;
    }
    Ok(())
}

fn text(value: DataRef, has_formula: bool) -> String {
    // This is how a workbook writes a carriage return.
    let unreturned = |text: &str| text.replace("_x000D_", "").trim().into();
    match value {
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::String(text) => unreturned(&text),
        DataRef::SharedString(text) => unreturned(text),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => A_DATE.into(),
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty if has_formula => "a formula that was never worked out".into(),
        DataRef::Empty => String::new(),
    }
}

/// Every worksheet with its name, those that are shown first.
pub fn read(file: &str, bytes: &[u8]) -> Result<Vec<(String, Grid)>> {
    check_size(file, bytes.len())?;
    check_unpacked(file, bytes)?;
    let failed = |cause| unreadable(file, cause);
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(failed)?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    sheets.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);

    // Many cells can share one text, and many sheets one part, so what is read is counted too.
    let (mut room, mut grids) = (LARGEST_FILE, Vec::new());
    let mut take =
        |size: usize| room.checked_sub(size).map(|left| room = left).ok_or_else(|| too_large(file));
    for sheet in sheets.into_iter().take(MOST_SHEETS) {
        let mut rows = BTreeMap::<u32, Row>::new();
        let mut reader = workbook.worksheet_cells_reader(&sheet.name).map_err(failed)?;
        while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(failed)? {
            let ((row, column), text) = (cell.pos, text(cell.value, cell.formula.is_some()));
            take(text.len() + 1)?;
            if !text.is_empty() {
                rows.entry(row)
                    .or_insert_with(|| Row { line: u64::from(row) + 1, ..Row::default() })
                    .cells
                    .insert(column as usize, text);
            }
        }
        drop(reader);
        // A cell that is merged down several rows holds for each of them.
        for merged in workbook.merge_cells_by_sheet_name(&sheet.name).map_err(failed)? {
            let ((top, column), (bottom, _)) = (merged.start, merged.end);
            let Some(text) =
                rows.get(&top).and_then(|row| row.get(column as usize)).map(String::from)
            else {
                continue;
            };
            for (_, row) in rows.range_mut(top..=bottom.max(top)).skip(1) {
                take(text.len() + 1)?;
                row.cells.insert(column as usize, text.clone());
            }
        }
        let source = format!("{file}, sheet \"{}\"", excerpt(&sheet.name));
        grids.push((sheet.name, Grid { source, unit: "row", rows: rows.into_values().collect() }));
    }
    Ok(grids)
}
