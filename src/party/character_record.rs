//! A character as a row of text cells, which is how the page stores and edits one.

use indexmap::{IndexMap, IndexSet};

use super::character::Character;
use super::read::{FOE_SIDE, MAX_LISTED_RATING};
use super::roster::Roster;
use crate::error::{Result, bad_input};
use crate::mechanic::Resource;
use crate::rulebook::{ColumnRole, Rulebook};
use crate::text::keyword_enum::Word;
use crate::text::names::normalize_name;

/// The cells of one character's row, each under the heading that a roster gives its column.
pub type CharacterRecord = IndexMap<String, String>;

/// The columns in which a character is stored and exported, in order.
const USUAL_COLUMNS: [ColumnRole; 16] = [
    ColumnRole::Name,
    ColumnRole::Splat,
    ColumnRole::Side,
    ColumnRole::Wits,
    ColumnRole::Occult,
    ColumnRole::Awareness,
    ColumnRole::Willpower,
    ColumnRole::WillpowerPoints,
    ColumnRole::Wounds,
    ColumnRole::Generation,
    ColumnRole::Arete,
    ColumnRole::Pool,
    ColumnRole::Mana,
    ColumnRole::Vitae,
    ColumnRole::Quintessence,
    ColumnRole::Traits,
];

/// The places of the two columns that every table of records begins with.
const NAME_INDEX: usize = 0;
const SPLAT_INDEX: usize = 1;

impl Character {
    /// Writes the character as a record that reads back as the same character.
    pub fn to_record(&self) -> CharacterRecord {
        let mut record = CharacterRecord::new();
        record.insert(ColumnRole::Name.word().into(), self.name.clone());
        record.insert(ColumnRole::Splat.word().into(), self.splat.clone());
        if self.is_foe {
            record.insert(ColumnRole::Side.word().into(), FOE_SIDE.into());
        }

        let mut listed_traits = Vec::new();
        for owned in &self.traits {
            let role = role_of_heading(&owned.name);
            if role.is_some_and(|role| !USUAL_COLUMNS.contains(&role)) {
                // These have been worked into the generation and the Awareness pool.
                continue;
            }
            match owned.rating {
                Some(rating) if role.is_some() || rating > MAX_LISTED_RATING => {
                    record
                        .entry(owned.name.clone())
                        .or_insert(rating.to_string());
                }
                _ => listed_traits.push(owned.to_string()),
            }
        }
        if !listed_traits.is_empty() {
            record.insert(ColumnRole::Traits.word().into(), listed_traits.join(", "));
        }
        record
    }
}

pub(super) fn role_of_heading(heading: &str) -> Option<ColumnRole> {
    ColumnRole::ALL
        .iter()
        .copied()
        .find(|role| role.word() == heading)
}

/// Returns the headings that some records need: the name and the splat, then the other usual
/// columns that any record fills, and then any further ones.
fn headings_needed(records: &[CharacterRecord]) -> Vec<String> {
    let mut filled = IndexSet::new();
    for (heading, cell) in records.iter().flatten() {
        if !cell.is_empty() {
            filled.insert(heading.as_str());
        }
    }

    let mut headings = IndexSet::new();
    for role in USUAL_COLUMNS {
        let is_required = matches!(role, ColumnRole::Name | ColumnRole::Splat);
        if is_required || filled.contains(role.word()) {
            headings.insert(role.word());
        }
    }
    headings.extend(filled);
    headings.into_iter().map(String::from).collect()
}

/// Lays records out as a table. Returns its headings, and a row of cells for each record.
fn tabulate(records: &[CharacterRecord]) -> (Vec<String>, Vec<Vec<String>>) {
    let headings = headings_needed(records);
    let mut rows = Vec::new();
    for record in records {
        let cell_under = |heading| record.get(heading).map_or("", |cell| cell.trim()).into();
        rows.push(headings.iter().map(cell_under).collect());
    }
    (headings, rows)
}

/// Lays records out as headings and rows that a spreadsheet leaves alone, and that read back as
/// the same people.
pub fn tabulate_for_export(records: &[CharacterRecord]) -> (Vec<String>, Vec<Vec<String>>) {
    let (mut headings, mut rows) = tabulate(records);
    let mut taken_names = IndexSet::new();
    for row in &mut rows {
        // Rows of one name would be read as one character, so a second Guard is "Guard (2)".
        let name = row[NAME_INDEX].clone();
        let mut number = 1;
        while !taken_names.insert(normalize_name(&row[NAME_INDEX])) {
            number += 1;
            row[NAME_INDEX] = format!("{name} ({number})");
        }

        // A spreadsheet makes a date of "8/10", so that is written "8 of 10".
        for (heading, cell) in headings.iter().zip(row) {
            let is_number = match role_of_heading(heading) {
                Some(role) => role.is_number(),
                None => cell
                    .split('/')
                    .all(|part| part.trim().parse::<u16>().is_ok()),
            };
            if is_number && cell.contains('/') && !cell.eq_ignore_ascii_case("n/a") {
                let parts: Vec<&str> = cell.split('/').map(str::trim).collect();
                *cell = parts.join(" of ");
            }
        }
    }

    // Beside Perception, a plain "awareness" would be read as the Ability alone.
    let position_of = |role: ColumnRole| headings.iter().position(|heading| heading == role.word());
    if position_of(ColumnRole::Perception).is_some()
        && let Some(index) = position_of(ColumnRole::Awareness)
    {
        headings[index] += " pool";
    }
    (headings, rows)
}

impl Roster {
    /// Reads one character from each stored record, in order.
    pub(crate) fn from_records(records: &[CharacterRecord], books: &[Rulebook]) -> Result<Roster> {
        if records.is_empty() {
            return Ok(Roster::default());
        }
        let (headings, rows) = tabulate(records);
        for row in &rows {
            if row[NAME_INDEX].is_empty() || row[SPLAT_INDEX].is_empty() {
                bad_input!("Each character needs a name and a splat. Fill them in.");
            }
        }
        Roster::from_cells(headings, rows, books)
    }
}

/// Returns the heading of the column that holds a resource's points in hand.
pub fn points_column(resource: Resource) -> &'static str {
    if resource == Resource::Willpower {
        ColumnRole::WillpowerPoints.word()
    } else {
        resource.word()
    }
}

/// Writes a number of points or wounds into the record of `character`.
pub fn set_points(record: &mut CharacterRecord, character: &Character, column: &str, points: u32) {
    // A Willpower of "6/7" gives the points too, so it is cut down to the rating.
    let willpower_column = ColumnRole::Willpower.word();
    if column == ColumnRole::WillpowerPoints.word()
        && let Some(rating) = character.number(willpower_column)
    {
        record.insert(willpower_column.into(), rating.to_string());
    }
    record.insert(column.into(), points.to_string());
}
