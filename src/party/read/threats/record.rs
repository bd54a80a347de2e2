//! A threat as a row of text cells, which is how the page stores and edits one.

use indexmap::IndexMap;

use super::columns::{ThreatColumn, ThreatHeader};
use super::row::ThreatRow;
use crate::error::{Result, bad_input};
use crate::party::read::grid::{RosterGrid, RosterRow};
use crate::question::{
    ListedThreat, MAX_THREATS, TOO_MANY_THREATS, ThreatList, ThreatOrigin, ThreatStrength,
};
use crate::text::keyword_enum::Word;
use crate::text::phrase::excerpt;

/// The cells of one threat's row, each under its column's word.
pub type ThreatRecord = IndexMap<String, String>;

impl ListedThreat {
    /// Writes a record that reads back as the same threat.
    pub fn to_record(&self) -> ThreatRecord {
        let mut record = ThreatRecord::new();
        let mut fill = |column: ThreatColumn, cell: String| {
            record.insert(column.word().into(), cell);
        };
        fill(ThreatColumn::Power, self.power.clone());
        fill(ThreatColumn::Weight, self.weight.to_string());
        match self.strength {
            ThreatStrength::Implied => {}
            ThreatStrength::Successes(count) => fill(ThreatColumn::Successes, count.to_string()),
            ThreatStrength::Dice(count) => fill(ThreatColumn::Dice, count.to_string()),
            ThreatStrength::Dots(count) => fill(ThreatColumn::Dots, count.to_string()),
        }
        if self.is_standing {
            fill(ThreatColumn::Standing, "yes".into());
        }
        if let Some(points) = self.imbued {
            fill(ThreatColumn::Imbued, points.to_string());
        }
        record
    }

    /// Reads a record just as a row of a file is read.
    pub fn from_record(record: &ThreatRecord) -> Result<ListedThreat> {
        let mut row = RosterRow::new(0);
        let mut header = ThreatHeader::default();
        for (index, &column) in ThreatColumn::ALL.iter().enumerate() {
            header.columns.insert(column, index);
            if let Some(cell) = record.get(column.word()) {
                row.cells.insert(index, cell.trim().into());
            }
        }
        let Some(power) = row
            .get(ThreatColumn::Power as usize)
            .filter(|cell| !cell.is_empty())
        else {
            bad_input!("A threat needs a power or a name. Fill it in.");
        };
        let place = format!("The threat \"{}\"", excerpt(power));
        let reader = ThreatRow {
            grid: &RosterGrid::default(),
            header: &header,
            row: &row,
            place: Some(&place),
        };
        reader.read()
    }
}

impl ThreatList {
    pub(crate) fn from_records(records: &[ThreatRecord]) -> Result<ThreatList> {
        if records.len() > MAX_THREATS {
            bad_input!("{TOO_MANY_THREATS}");
        }
        let mut list = ThreatList::new(ThreatOrigin::Table);
        for record in records {
            list.threats.push(ListedThreat::from_record(record)?);
        }
        Ok(list)
    }
}
