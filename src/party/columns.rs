//! What each column of a roster holds: by its exact heading, or else by a guess that its cells bear out.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use indexmap::IndexSet;

use super::findings::Findings;
use super::lexicon::{Lexicon, Meaning};
use super::listing::is_tick;
use super::rows::{Grid, Row};
use super::workbook::A_DATE;
use crate::rulebook::Role;
use crate::text::names::{fold, nearest, same};
use crate::text::numbers::rating;
use crate::text::phrase::{excerpt, list};
use crate::text::words::Word;

/// The columns whose own names have always been their headings.
const EXACT: usize = Role::Quintessence as usize + 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Holds {
    Role(Role),
    /// The rating of the trait that it is named after.
    Trait,
    Nothing,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub heading: String,
    pub holds: Holds,
    /// `None` for an exact heading, and otherwise how unlikely a word for it this is.
    pub guess: Option<usize>,
}

impl Column {
    pub fn is_list(&self) -> bool {
        matches!(self.holds, Holds::Role(role) if is_list(role))
    }
}

pub type Columns = BTreeMap<usize, Column>;

pub fn is_blank(cell: &str) -> bool {
    matches!(&*fold(cell), "" | "—" | "n/a" | "none")
}

pub fn is_list(role: Role) -> bool {
    matches!(role, Role::Traits | Role::Purchases | Role::Backgrounds)
}

pub fn range_of(holds: &Holds) -> RangeInclusive<u16> {
    match holds {
        Holds::Role(Role::Willpower | Role::WillpowerPoints) => 0..=20,
        Holds::Role(Role::Generation) => 1..=20,
        Holds::Role(Role::Mana | Role::Vitae | Role::Quintessence) => 0..=1000,
        Holds::Role(Role::Wounds | Role::GenerationBackground) => 0..=10,
        _ => 0..=100,
    }
}

/// A cell of numbers: what is in hand, and what it is out of where that is given too, as in "6/7".
pub fn number(cell: &str, holds: &Holds) -> Result<(u16, Option<u16>), String> {
    let (plain, allowed) = (cell.to_lowercase().replace(" of ", "/"), range_of(holds));
    if *holds == Holds::Trait && (is_tick(cell) || matches!(&*plain, "no" | "false")) {
        return Ok((is_tick(cell).into(), None));
    }
    // "3 (Clever)" names a specialty.
    let is_words = |text: &str| !text.contains(|c: char| c.is_ascii_digit());
    let plain = plain
        .split_once('(')
        .filter(|(_, aside)| is_words(aside))
        .map_or(&*plain, |(before, _)| before);
    let plain = plain.trim_end_matches("generation").trim_end_matches("gen").trim();
    // Wounds are as often written as what they take off.
    let plain =
        plain.trim_start_matches(|c| matches!(c, '-' | '−') && *holds == Holds::Role(Role::Wounds));
    let one = |text: &str| {
        rating(
            ["th", "st", "nd", "rd"].iter().find_map(|end| text.strip_suffix(end)).unwrap_or(text),
            &allowed,
        )
    };
    let found = match plain.split_once('/') {
        Some((now, most)) => one(now).and_then(|now| Ok((now, Some(one(most)?)))),
        None => one(plain).map(|now| (now, None)),
    };
    let is_date = cell == A_DATE
        || cell.matches('/').count() > 1
        || cell.contains(|c: char| c.is_ascii_digit())
            && cell.trim_start_matches('-').contains('-');
    match found {
        Ok((now, Some(most))) if now > most => {
            Err(format!("\"{cell}\" has more in hand than it is out of"))
        }
        Err(why) if is_date => {
            Err(format!("{why} (a spreadsheet turns 6/7 into a date, but leaves \"6 of 7\" alone)"))
        }
        Err(_) if is_words(cell) => rating(cell, &allowed).map(|now| (now, None)),
        found => found,
    }
}

fn exact_role(heading: &str) -> Option<Role> {
    Role::ALL[..EXACT].iter().copied().find(|role| same(role.word(), heading))
}

/// Whether a row has headings for a name and a splat.
pub fn is_header(row: &Row, lexicon: &Lexicon) -> bool {
    let has = |role: Role| {
        row.cells
            .values()
            .any(|cell| cell.len() < 40 && lexicon.roles(cell).iter().any(|(own, _)| *own == role))
    };
    row.cells.len() > 1 && has(Role::Splat) && has(Role::Name)
}

/// The rows under one row of headings.
pub struct Section<'a> {
    pub grid: &'a Grid,
    pub header: &'a Row,
    pub rows: &'a [Row],
}

impl Section<'_> {
    fn cells(&self, column: usize) -> impl Iterator<Item = (&Row, &str)> {
        self.rows
            .iter()
            .filter_map(move |row| Some((row, row.get(column).filter(|cell| !is_blank(cell))?)))
    }

    pub fn columns(
        &self,
        lexicon: &mut Lexicon,
        findings: &mut Findings,
    ) -> Result<Columns, String> {
        let (mut columns, mut seen) = (Columns::new(), IndexSet::new());
        for (&place, heading) in &self.header.cells {
            let is_old_trait = || {
                lexicon.knows(heading) && lexicon.power(heading).is_none_or(|power| !power.yields)
            };
            let holds = exact_role(heading)
                .map(Holds::Role)
                .or_else(|| is_old_trait().then_some(Holds::Trait));
            if holds.is_some() && !seen.insert(fold(heading)) {
                return Err(format!("there are two columns named \"{heading}\". Keep one."));
            }
            let guess = holds.is_none().then_some(usize::MAX);
            columns.insert(
                place,
                Column { heading: excerpt(heading), holds: holds.unwrap_or(Holds::Nothing), guess },
            );
        }
        for role in [Role::Splat, Role::Name] {
            self.guess_one(role, &mut columns, lexicon);
        }
        let place = columns
            .iter()
            .find(|(_, column)| column.holds == Holds::Role(Role::Splat))
            .map(|(place, _)| *place);
        let splat_of = |row: &Row, lexicon: &mut Lexicon| match lexicon
            .splat(place.and_then(|place| row.get(place)).unwrap_or(""))
        {
            Meaning::Exact(splat) | Meaning::Guessed(splat) => splat,
            _ => String::new(),
        };
        let splats: IndexSet<String> = self.rows.iter().map(|row| splat_of(row, lexicon)).collect();
        let mut follows_list = false;
        for (&place, column) in &mut columns {
            let is_dots =
                |lexicon: &Lexicon| matches!(lexicon.roles(&column.heading)[..], [(Role::Dots, _)]);
            if column.holds == Holds::Nothing
                && self.rows.iter().any(|row| row.get(place).is_some())
                && (follows_list || !is_dots(lexicon))
            {
                self.guess(place, column, &splats, lexicon, findings);
            }
            follows_list = column.holds == Holds::Role(Role::Traits) && column.guess.is_some();
        }
        self.drop_doubles(&mut columns, findings);
        for (&place, Column { heading, holds, guess }) in &columns {
            match (holds, guess) {
                (Holds::Nothing, _) if self.cells(place).next().is_some() => {
                    findings.ignored_columns.insert(heading.clone());
                }
                (Holds::Role(role), Some(_)) if !is_list(*role) => {
                    findings.guess(heading, role.word())
                }
                _ => {}
            }
        }
        Ok(columns)
    }

    /// Finds the column of names or of splats, if none is headed so.
    fn guess_one(&self, role: Role, columns: &mut Columns, lexicon: &mut Lexicon) {
        if columns.values().any(|column| column.holds == Holds::Role(role)) {
            return;
        }
        let mut best = None;
        for (&place, column) in columns.iter().filter(|(_, column)| column.holds == Holds::Nothing)
        {
            let Some((_, rank)) =
                lexicon.roles(&column.heading).into_iter().find(|(own, _)| *own == role)
            else {
                continue;
            };
            let mut fits = |cell: &str| match role {
                Role::Splat => {
                    matches!(lexicon.splat(cell), Meaning::Exact(_) | Meaning::Guessed(_))
                }
                _ => {
                    cell.contains(char::is_alphabetic)
                        && !matches!(
                            &*fold(cell),
                            "yes" | "no" | "y" | "n" | "x" | "true" | "false"
                        )
                }
            };
            best = best.max(Some((
                self.cells(place).filter(|(_, cell)| fits(cell)).count(),
                Reverse(rank),
                Reverse(place),
            )));
        }
        if let Some((_, Reverse(rank), Reverse(place))) = best {
            columns.entry(place).and_modify(|column| {
                (column.holds, column.guess) = (Holds::Role(role), Some(rank))
            });
        }
    }

    fn guess(
        &self,
        place: usize,
        column: &mut Column,
        splats: &IndexSet<String>,
        lexicon: &mut Lexicon,
        findings: &mut Findings,
    ) {
        let (heading, at) = (&column.heading, self.grid.at(self.header.line));
        let mut roles = lexicon.roles(heading);
        let is_taken = roles.iter().any(|(role, _)| matches!(role, Role::Name | Role::Splat));
        roles.retain(|(role, _)| !matches!(role, Role::Name | Role::Splat));
        let meanings: Vec<Meaning> =
            splats.iter().map(|splat| lexicon.meaning(splat, heading, false)).collect();
        let holds = match roles[..] {
            [(role, _)] => Holds::Role(role),
            [] if is_taken => return,
            [] if meanings
                .iter()
                .any(|meaning| !matches!(meaning, Meaning::Near(_) | Meaning::Unknown)) =>
            {
                Holds::Trait
            }
            [] => {
                let words = Role::ALL
                    .iter()
                    .map(|role| role.word())
                    .filter(|word| !self.header.cells.values().any(|other| same(other, word)));
                let is_short = lexicon.is_never_guessed(heading);
                let near = meanings.into_iter().find_map(|meaning| {
                    if let Meaning::Near(name) = meaning { Some(name) } else { None }
                });
                let is_rated =
                    self.cells(place).all(|(_, cell)| number(cell, &Holds::Trait).is_ok());
                if let Some(meant) = nearest(heading, words)
                    .map(String::from)
                    .or(near.filter(|_| is_rated))
                    .filter(|_| !is_short)
                {
                    findings.warn(heading, || {
                        format!(
                            "{at}: the column \"{heading}\" is ignored. Did you mean \"{meant}\"?"
                        )
                    });
                }
                return;
            }
            _ => {
                let either = list(roles.iter().map(|(role, _)| role), "or");
                return findings.warn(heading, || {
                    format!(
                        "{at}: the column \"{heading}\" is ignored, as it could be {either}. \
                         Write it out."
                    )
                });
            }
        };
        if !matches!(holds, Holds::Role(role) if is_list(role))
            && let Some((row, why)) =
                self.cells(place).find_map(|(row, cell)| Some((row, number(cell, &holds).err()?)))
        {
            let meant =
                if let Holds::Role(role) = holds { role.word() } else { "a trait's rating" };
            let at = self.grid.at(row.line);
            return findings.warn(heading, || {
                format!(
                    "{at}: {why}, so the column \"{heading}\" is ignored. If it is {meant}, \
                     correct that cell."
                )
            });
        }
        (column.holds, column.guess) =
            (holds, Some(roles.first().map_or(usize::MAX, |(_, rank)| *rank)));
    }

    /// An exact heading wins. Of several guesses whose cells disagree, the likeliest does.
    fn drop_doubles(&self, columns: &mut Columns, findings: &mut Findings) {
        for &role in Role::ALL.iter().filter(|&&role| !is_list(role) && role != Role::Dots) {
            let own: Vec<usize> = columns
                .iter()
                .filter(|(_, column)| column.holds == Holds::Role(role))
                .map(|(place, _)| *place)
                .collect();
            let has_exact = own.iter().any(|place| columns[place].guess.is_none());
            let disagrees = |row: &Row| {
                let numbers = own
                    .iter()
                    .filter_map(|&place| number(row.get(place)?, &Holds::Role(role)).ok());
                numbers.map(|(now, _)| now).collect::<IndexSet<_>>().len() > 1
            };
            let clash = self.rows.iter().find(|row| own.len() > 1 && !has_exact && disagrees(row));
            let Some(&best) = own.iter().min_by_key(|place| columns[place].guess) else { continue };
            if let Some(row) = clash {
                let (names, at) = (
                    list(own.iter().map(|place| format!("\"{}\"", columns[place].heading)), "and"),
                    self.grid.at(row.line),
                );
                findings.warn(role.word(), || {
                    format!(
                        "{at}: {names} could each be {role}, and they differ. Only \"{}\" is \
                         read; head the right one \"{role}\".",
                        columns[&best].heading
                    )
                });
            }
            for place in
                own.iter().filter(|&&place| place != best && (has_exact || clash.is_some()))
            {
                columns.entry(*place).and_modify(|column| {
                    column.holds =
                        if column.guess.is_some() { Holds::Nothing } else { column.holds.clone() }
                });
            }
        }
    }
}
