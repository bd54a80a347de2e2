//! Finding the headings of a list of threats, however they are spelt.

use std::collections::BTreeMap;

use crate::party::read::grid::RosterRow;
use crate::party::read::heading_cells::HEADING_LEN_LIMIT;
use crate::text::keyword_enum::{Word, words};

words! {
    /// What a column of a list of threats holds.
    pub enum ThreatColumn {
        Power = "power",
        Level = "level",
        Weight = "weight",
        Successes = "successes",
        Dice = "dice",
        Dots = "dots",
        Standing = "standing",
        Imbued = "imbued",
    }
}

impl ThreatColumn {
    /// Lists its other headings in letters alone. Where a file has two of them, the earlier wins.
    #[rustfmt::skip]
    fn other_headings(self) -> &'static [&'static str] {
        match self {
            ThreatColumn::Power => &[
                "powername", "against", "discipline", "spell", "spellname", "threat", "threatname",
                "effect", "magic", "attack", "name",
            ],
            ThreatColumn::Level => &["powerlevel", "spelllevel", "lvl", "lv", "rank"],
            ThreatColumn::Weight => &[
                "weighting", "wt", "howoften", "frequency", "freq", "share", "likelihood",
                "probability", "chance", "count", "times",
            ],
            ThreatColumn::Successes => &[
                "success", "spellsuccesses", "netsuccesses", "succ", "sux", "hits", "strength",
            ],
            ThreatColumn::Dice => &[
                "casterdice", "castersdice", "casterpool", "casterspool", "dicepool", "pool",
            ],
            ThreatColumn::Dots => &["usersdots", "userdots", "rating", "usersrating"],
            ThreatColumn::Standing => &[
                "isstanding", "inplace", "alreadyinplace", "ongoing", "alreadycast",
            ],
            ThreatColumn::Imbued => &["imbuedpoints", "pointsimbued", "imbue"],
        }
    }

    /// Says how well a heading in letters alone names this column. The least is the best.
    fn fit(self, letters: &str) -> Option<usize> {
        let singular = letters.strip_suffix('s').unwrap_or(letters);
        let mut headings = [self.word()]
            .into_iter()
            .chain(self.other_headings().iter().copied());
        if let Some(rank) = headings.position(|known| known == letters || known == singular) {
            return Some(rank);
        }
        let is_typo = letters.len() > 4 && strsim::osa_distance(letters, self.word()) == 1;
        is_typo.then_some(TYPO_FIT)
    }

    /// Finds the column that a heading names, with how well it does so.
    pub fn of_heading(heading: &str) -> Option<(ThreatColumn, usize)> {
        // "Weight (1 to 5)" has a remark, but "Spell 2" is a threat.
        let name = heading.split(['(', '[']).next().unwrap_or(heading);
        if name.len() >= HEADING_LEN_LIMIT || name.contains(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let mut letters = name.to_lowercase();
        letters.retain(char::is_alphabetic);
        let fits = ThreatColumn::ALL
            .iter()
            .filter_map(|&column| Some((column, column.fit(&letters)?)));
        fits.min_by_key(|&(_, fit)| fit)
    }
}

/// The fit of a heading that is one letter away from a column's own name.
const TYPO_FIT: usize = 100;

/// A row of headings.
#[derive(Default)]
pub struct ThreatHeader {
    /// The index of each column that is read.
    pub columns: BTreeMap<ThreatColumn, usize>,
    /// The text of every heading, by its index.
    pub headings: BTreeMap<usize, String>,
    /// A column that two headings name equally well, with the index of the second.
    pub doubled: Option<(ThreatColumn, usize)>,
}

impl ThreatHeader {
    /// Reads a row as headings, if one of its cells heads the powers.
    pub fn of(row: &RosterRow) -> Option<ThreatHeader> {
        let mut best = BTreeMap::<ThreatColumn, (usize, usize)>::new();
        let mut doubled = None;
        for (&index, heading) in &row.cells {
            let Some((column, fit)) = ThreatColumn::of_heading(heading) else {
                continue;
            };
            let (best_fit, best_index) = *best.entry(column).or_insert((fit, index));
            if fit < best_fit {
                best.insert(column, (fit, index));
            } else if fit == best_fit && index != best_index {
                doubled = Some((column, index));
            }
        }
        if !best.contains_key(&ThreatColumn::Power) {
            return None;
        }
        let indices = best.into_iter().map(|(column, (_, index))| (column, index));
        Some(ThreatHeader {
            columns: indices.collect(),
            headings: row.cells.clone(),
            doubled,
        })
    }

    /// Whether it heads more than the powers. One known word alone may be a title.
    pub fn is_sure(&self) -> bool {
        self.columns.len() > 1
    }

    /// Lists the headings of the columns that are not read.
    pub fn ignored_headings(&self) -> impl Iterator<Item = &str> {
        let is_read = |index: &usize| self.columns.values().any(|read| read == index);
        let ignored = self
            .headings
            .iter()
            .filter(move |(index, _)| !is_read(index));
        ignored.map(|(_, heading)| heading.as_str())
    }

    /// Lists the headings that were taken for misspellings, each with the column that it is read as.
    pub fn guessed_headings(&self) -> impl Iterator<Item = (&str, ThreatColumn)> {
        self.columns.iter().filter_map(|(&column, index)| {
            let heading = self.headings[index].as_str();
            let is_guess = ThreatColumn::of_heading(heading) == Some((column, TYPO_FIT));
            is_guess.then_some((heading, column))
        })
    }
}
