//! A character as a row of plain words, which is how the page keeps and edits one.

use indexmap::{IndexMap, IndexSet};

use super::character::Character;
use super::findings::Findings;
use super::lexicon::Lexicon;
use super::roster::Roster;
use super::rows::{Grid, Row};
use crate::error::{Result, bad_input};
use crate::mechanic::Resource;
use crate::rulebook::{Role, Rulebook};
use crate::text::words::Word;

/// By column, as a roster heads it.
pub type Record = IndexMap<String, String>;

/// The columns that a form offers, in order.
pub const COLUMNS: [Role; 15] = {
    use crate::rulebook::Role::*;
    [
        Name,
        Splat,
        Wits,
        Occult,
        Awareness,
        Willpower,
        WillpowerPoints,
        Wounds,
        Generation,
        Arete,
        Pool,
        Mana,
        Vitae,
        Quintessence,
        Traits,
    ]
};

impl Character {
    pub fn record(&self) -> Record {
        let (mut record, mut listed) = (
            Record::from([
                ("name".into(), self.name.clone()),
                ("splat".into(), self.splat.clone()),
            ]),
            Vec::new(),
        );
        for owned in &self.traits {
            match (Role::ALL.iter().find(|role| role.word() == owned.name), owned.rating) {
                // These have been worked into the generation and the Awareness pool.
                (Some(role), _) if !COLUMNS.contains(role) => {}
                (Some(_), Some(dots)) | (None, Some(dots @ 11..)) => {
                    _ = record.entry(owned.name.clone()).or_insert(dots.to_string())
                }
                _ => listed.push(owned.to_string()),
            }
        }
        record
            .extend((!listed.is_empty()).then(|| (Role::Traits.word().into(), listed.join(", "))));
        record
    }
}

/// The headings that some records need, and then each one's cells.
pub fn tabulated(records: &[Record]) -> (Vec<String>, Vec<Vec<String>>) {
    let used: IndexSet<&str> = records
        .iter()
        .flatten()
        .filter(|(_, cell)| !cell.is_empty())
        .map(|(column, _)| &**column)
        .collect();
    let own = COLUMNS
        .iter()
        .map(|role| role.word())
        .enumerate()
        .filter(|(place, word)| *place < 2 || used.contains(word));
    let columns: IndexSet<&str> = own.map(|(_, word)| word).chain(used.iter().copied()).collect();
    let cells = |record: &Record| {
        columns
            .iter()
            .map(|&column| record.get(column).map_or("", |cell| cell.trim()).into())
            .collect()
    };
    (columns.iter().map(|&column| column.into()).collect(), records.iter().map(cells).collect())
}

impl Roster {
    /// One character for each record, in order.
    pub(crate) fn from_records(records: &[Record], books: &[Rulebook]) -> Result<Roster> {
        if records.is_empty() {
            return Ok(Roster { characters: Vec::new(), note: None, warnings: Vec::new() });
        }
        let (headings, cells) = tabulated(records);
        let row = |(line, cells): (usize, Vec<String>)| Row {
            line: line as u64,
            cells: cells.into_iter().enumerate().filter(|(_, cell)| !cell.is_empty()).collect(),
        };
        let rows = [headings].into_iter().chain(cells).enumerate().map(row).collect();
        let roster = Roster::from_grid(
            &Grid { source: "The party".into(), unit: "character", rows },
            Lexicon::new(books),
            Findings::default(),
        );
        match roster {
            Ok(roster) if roster.characters.len() < records.len() => {
                bad_input!("Each character needs a name and a splat. Fill them in.")
            }
            other => other,
        }
    }
}

/// The column that holds a resource's points in hand.
pub fn in_hand(resource: Resource) -> &'static str {
    if resource == Resource::Willpower { Role::WillpowerPoints.word() } else { resource.word() }
}

/// Writes a number of points or wounds. A Willpower of "6/7" is split, so as not to say it twice.
pub fn set_in_hand(record: &mut Record, who: &Character, column: &str, points: u32) {
    let rating =
        who.number(Role::Willpower.word()).filter(|_| column == Role::WillpowerPoints.word());
    record.extend(rating.map(|rating| (Role::Willpower.word().into(), rating.to_string())));
    record.insert(column.into(), points.to_string());
}
