//! A roster: finding its headings in a file, and its characters by name.

use indexmap::IndexSet;

use super::character::Character;
use super::columns::{Section, is_header};
use super::entry::{RowReader, doubt_awareness};
use super::findings::Findings;
use super::lexicon::{Lexicon, Meaning};
use super::rows::{Grid, MOST_CHARACTERS, MOST_ROWS, Row, TOO_MANY};
use super::{delimited, workbook};
use crate::error::{Error, Result, bad_input};
use crate::question::{Mistake, Part, Threat};
use crate::rulebook::{Role, Rulebook};
use crate::text::file::{checked, decode};
use crate::text::names::{fold, same};
use crate::text::phrase::{excerpt, list};

/// A party of characters.
#[derive(Clone, Debug)]
pub struct Roster {
    pub(crate) characters: Vec<Character>,
    pub(crate) note: Option<String>,
    pub(crate) warnings: Vec<String>,
}

/// The grid as it is, or turned on its side if that is how it has its headings.
fn with_headings(grid: Grid, lexicon: &Lexicon) -> Option<Grid> {
    let has_headings = |grid: &Grid| grid.rows.iter().any(|row| is_header(row, lexicon));
    if has_headings(&grid) {
        return Some(grid);
    }
    // A column's worth of headings is never long.
    (grid.rows.len() < 200).then(|| grid.transposed()).filter(has_headings)
}

fn no_headings(file: &str) -> Error {
    Error::Input(format!(
        "{file}: no row holds the column headings `name` and `splat`, or others such as Character \
         and Type. Add that row; `spellodds example roster` prints a starter."
    ))
}

impl Roster {
    /// Reads text or a workbook. The names of `books` are known, and those of both games.
    pub(crate) fn open(file: &str, bytes: &[u8], books: &[Rulebook]) -> Result<Roster> {
        if !workbook::is_workbook(bytes) {
            return Roster::read(file, &decode(file, bytes)?, books);
        }
        let (lexicon, mut findings) = (Lexicon::new(books), Findings::default());
        let sheets = workbook::read(file, bytes)?
            .into_iter()
            .filter_map(|(name, grid)| Some((name, with_headings(grid, &lexicon)?)));
        let mut sheets: Vec<(String, Grid)> = sheets.collect();
        // A blank form has headings too.
        sheets
            .sort_by_key(|(_, grid)| grid.rows.last().is_some_and(|row| is_header(row, &lexicon)));
        let Some(((name, grid), others)) = sheets.split_first() else {
            return Err(no_headings(file));
        };
        if !others.is_empty() {
            let others = list(
                others.iter().take(12).map(|(name, _)| format!("\"{}\"", excerpt(name))),
                "and",
            );
            findings.warn("", || {
                format!(
                    "{file}: only the sheet \"{name}\" is read, though there are headings on \
                     {others} too. Move the one that you want to the front."
                )
            });
        }
        Roster::from_grid(grid, lexicon, findings)
    }

    pub(crate) fn read(file: &str, text: &str, books: &[Rulebook]) -> Result<Roster> {
        let (text, mut lexicon) =
            (checked(file, text)?.replace("\r\n", "\n").replace('\r', "\n"), Lexicon::new(books));
        let found = delimited::SEPARATORS.into_iter().find_map(|separator| {
            let (grid, open) = delimited::read(file, &text, separator);
            Some((with_headings(grid, &lexicon)?, open, separator))
        });
        let (grid, open, separator) = found.ok_or_else(|| no_headings(file))?;
        // A cell that holds a later character's row has lost its end, even if some other quote closes it.
        let place = grid.rows.iter().find(|row| is_header(row, &lexicon)).and_then(|header| {
            header
                .cells
                .iter()
                .find(|(_, heading)| matches!(lexicon.roles(heading)[..], [(Role::Splat, _)]))
                .map(|(place, _)| *place)
        });
        let mut is_a_row = |line: &str| {
            let splat = place
                .and_then(|place| line.split(char::from(separator)).nth(place))
                .filter(|_| line.matches(char::from(separator)).count() > 1);
            splat.is_some_and(|splat| {
                matches!(lexicon.splat(splat.trim()), Meaning::Exact(_) | Meaning::Guessed(_))
            })
        };
        let swallows = grid
            .rows
            .iter()
            .find(|row| row.cells.values().any(|cell| cell.lines().skip(1).any(&mut is_a_row)));
        if let Some(line) = open.or(swallows.map(|row| row.line)) {
            bad_input!(
                "{file}, line {line}: a double quote (\") is opened and never closed. Close it."
            );
        }
        Roster::from_grid(&grid, lexicon, Findings::default())
    }

    pub(super) fn from_grid(
        grid: &Grid,
        mut lexicon: Lexicon,
        mut findings: Findings,
    ) -> Result<Roster> {
        let located = |row: &Row, why: &str| Error::Input(format!("{}: {why}", grid.at(row.line)));
        if let Some(row) = grid.rows.get(MOST_ROWS) {
            return Err(located(row, TOO_MANY));
        }
        let headers: Vec<usize> =
            (0..grid.rows.len()).filter(|&index| is_header(&grid.rows[index], &lexicon)).collect();
        let mut characters = Vec::new();
        for (number, &start) in headers.iter().enumerate() {
            let (header, rows) = (
                &grid.rows[start],
                &grid.rows[start + 1..headers.get(number + 1).copied().unwrap_or(grid.rows.len())],
            );
            let columns = Section { grid, header, rows }
                .columns(&mut lexicon, &mut findings)
                .map_err(|why| located(header, &why))?;
            for row in rows {
                let character =
                    Character { name: String::new(), splat: String::new(), traits: Vec::new() };
                let reader = RowReader {
                    lexicon: &mut lexicon,
                    findings: &mut findings,
                    at: grid.at(row.line),
                    character,
                };
                characters.extend(reader.read(row, &columns).map_err(|why| located(row, &why))?);
                if characters.len() > MOST_CHARACTERS {
                    return Err(located(row, TOO_MANY));
                }
            }
        }
        if characters.is_empty() {
            bad_input!(
                "{}: there are headings but no characters. Add a row for each, with its splat.",
                grid.source
            );
        }
        doubt_awareness(&characters, &mut findings);
        let (note, warnings) = findings.told(&grid.source);
        Ok(Roster { characters, note, warnings })
    }

    /// Everyone of this name, or else of the one name that begins so.
    pub(crate) fn named(&self, typed: &str, part: Part) -> Result<Vec<&Character>, Mistake> {
        let those = |is_meant: &dyn Fn(&str) -> bool| {
            self.characters.iter().filter(|who| is_meant(&who.name)).collect::<Vec<_>>()
        };
        let found = Some(those(&|name| same(name, typed))).filter(|found| !found.is_empty());
        let found = found.unwrap_or_else(|| {
            those(&|name| typed.len() > 2 && fold(name).starts_with(&fold(typed)))
        });
        let names: IndexSet<String> = found.iter().map(|who| fold(&who.name)).collect();
        match (names.len(), part) {
            (0, _) => Err(Mistake::Unknown {
                part,
                typed: typed.into(),
                known: self.characters.iter().map(|who| who.name.clone()).collect(),
            }),
            (1, Part::Who) => Ok(found),
            _ if found.len() == 1 => Ok(found),
            _ => {
                let either = list(found.iter().take(12).map(|who| &who.name), "or");
                Err(Mistake::Unreadable(
                    part,
                    format!(
                        "\"{}\" could be {either}. Give a name that only one has",
                        excerpt(typed)
                    ),
                ))
            }
        }
    }

    /// Those who are asked about, in the roster's order. A caster doesn't face their own powers.
    pub(crate) fn facing(&self, threat: &Threat) -> Result<Vec<&Character>, Mistake> {
        let addresses = |names: &[String], part| -> Result<IndexSet<*const Character>, Mistake> {
            let found =
                names.iter().map(|name| self.named(name, part)).collect::<Result<Vec<_>, _>>()?;
            Ok(found.into_iter().flatten().map(std::ptr::from_ref).collect())
        };
        let (asked, caster) = (
            addresses(&threat.who, Part::Who)?,
            addresses(threat.caster.as_slice(), Part::Caster)?,
        );
        let is_asked = |who: &&Character| {
            if asked.is_empty() {
                !caster.contains(&std::ptr::from_ref(*who))
            } else {
                asked.contains(&std::ptr::from_ref(*who))
            }
        };
        Ok(self.characters.iter().filter(is_asked).collect())
    }
}
