//! Reading a roster of characters from CSV, as spreadsheets and people save it.

use csv::{ReaderBuilder, StringRecord, Trim};
use indexmap::IndexMap;

use super::character::Character;
use crate::error::{Error, Result, bad_input};
use crate::rulebook::Rulebook;
use crate::rulebook::keys::Trait;
use crate::text::file;
use crate::text::names::{LONGEST_NAME, fold, nearest, same};
use crate::text::numbers::{rating, split_rating};
use crate::text::phrase::excerpt;

const MOST_ROWS: usize = 10_000;
const MOST_WARNINGS: usize = 20;
/// The most commas that a known name may hold.
const MOST_COMMAS: usize = 4;

/// The columns of numbers, with the least and most that each may hold.
const NUMBERS: [(&str, u16, u16); 10] = [
    ("wits", 0, 100),
    ("occult", 0, 100),
    ("awareness", 0, 100),
    ("willpower", 0, 20),
    ("generation", 1, 20),
    ("arete", 0, 100),
    ("pool", 0, 100),
    ("mana", 0, 1000),
    ("vitae", 0, 1000),
    ("quintessence", 0, 1000),
];

/// A party of characters.
#[derive(Clone, Debug)]
pub struct Roster {
    pub(crate) characters: Vec<Character>,
    pub(crate) warnings: Vec<String>,
}

enum Column {
    Name,
    Splat,
    Traits,
    Number(&'static str, u16, u16),
    /// A column named after a trait of the rulebook's, such as an Attribute that a house rule rolls.
    Trait(String),
    Other,
}

struct Reader<'a> {
    file: String,
    books: &'a [&'a Rulebook],
    columns: Vec<Column>,
    /// Keyed by the name complained of, so that each is told once.
    warnings: IndexMap<String, String>,
}

impl Roster {
    /// The names of `books` are known, and those of both games.
    pub(crate) fn read(file: &str, text: &str, books: &[Rulebook]) -> Result<Roster> {
        let books: &Vec<&Rulebook> =
            &books.iter().chain(Rulebook::games().map(|game| -> &Rulebook { game })).collect();
        // Without blank lines to skip, the CSV reader's line numbers are the spreadsheet's rows.
        let text = file::checked(file, text)?.replace("\r\n", "\n").replace('\r', "\n");
        let rows = |separator: u8| {
            let mut reader = ReaderBuilder::new();
            reader.has_headers(false).flexible(true).trim(Trim::All).delimiter(separator);
            reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok)
        };
        let is_header = |row: &StringRecord| {
            ["name", "splat"].iter().all(|name| row.iter().any(|field| same(field, name)))
        };
        let Some(separator) =
            b",;\t|".iter().copied().find(|&separator| rows(separator).any(|row| is_header(&row)))
        else {
            bad_input!(
                "{file}: no row holds the column headings `name` and `splat`. Add that row; \
                 `spellodds example roster` prints a starter."
            )
        };
        let mut reader =
            Reader { file: file.into(), books, columns: Vec::new(), warnings: IndexMap::new() };
        let mut characters = Vec::new();
        for row in rows(separator) {
            let line = row.position().map_or(0, |start| {
                let blank =
                    text[start.byte() as usize..].bytes().take_while(|&byte| byte == b'\n').count();
                start.line() + blank as u64
            });
            let located = |why: String| Error::Input(format!("{file}, line {line}: {why}"));
            if is_header(&row) {
                reader.read_header(&row).map_err(located)?;
            } else if !reader.columns.is_empty() && row.iter().any(|field| !field.is_empty()) {
                // A cell that runs over a line and holds a whole row's separators has lost its end.
                let swallows = |field: &str| {
                    field.lines().skip(1).any(|line| {
                        line.matches(char::from(separator)).count() + 1 >= reader.columns.len()
                    })
                };
                if row.iter().any(swallows) {
                    return Err(located(
                        "a double quote (\") is opened and never closed. Close it.".into(),
                    ));
                }
                if characters.len() == MOST_ROWS {
                    return Err(located(
                        "the limit is 10,000 characters in a roster. Split the file.".into(),
                    ));
                }
                characters.push(reader.read_row(&row, line).map_err(located)?);
            }
        }
        if characters.is_empty() {
            bad_input!("{file}: there are headings but no characters. Add a row for each.");
        }
        let untold = reader.warnings.len().saturating_sub(MOST_WARNINGS);
        let mut warnings: Vec<String> = reader.warnings.into_values().take(MOST_WARNINGS).collect();
        warnings.extend((untold > 0).then(|| format!("{file}: and {untold} more unknown names")));
        Ok(Roster { characters, warnings })
    }
}

impl Reader<'_> {
    fn knows(&self, name: &str) -> bool {
        self.books.iter().any(|book| book.powers.knows_trait(name))
    }

    fn read_header(&mut self, row: &StringRecord) -> Result<(), String> {
        self.columns.clear();
        let mut seen = std::collections::BTreeSet::new();
        let width = row.len() - row.iter().rev().take_while(|heading| heading.is_empty()).count();
        for heading in row.iter().take(width) {
            let key = fold(heading);
            let column = match (&*key, NUMBERS.iter().find(|(name, ..)| *name == key)) {
                ("name", _) => Column::Name,
                ("splat", _) => Column::Splat,
                ("traits", _) => Column::Traits,
                (_, Some(&(name, least, most))) => Column::Number(name, least, most),
                _ if self.knows(heading) => Column::Trait(heading.into()),
                _ => Column::Other,
            };
            if matches!(column, Column::Other) {
                let known = NUMBERS.iter().map(|(name, ..)| *name).chain(["traits"]);
                if let Some(meant) = nearest(heading, known)
                    .filter(|meant| !row.iter().any(|other| same(other, meant)))
                {
                    let warning = format!(
                        "{}: the column \"{}\" is ignored. Did you mean \"{meant}\"?",
                        self.file,
                        excerpt(heading)
                    );
                    self.warnings.insert(key, warning);
                }
            } else if !seen.insert(key) {
                return Err(format!("there are two columns named \"{heading}\". Keep one."));
            }
            self.columns.push(column);
        }
        Ok(())
    }

    fn read_row(&mut self, row: &StringRecord, line: u64) -> Result<Character, String> {
        let mut character =
            Character { name: String::new(), splat: String::new(), traits: Vec::new() };
        let (mut listed, mut numbers) = (Vec::new(), Vec::new());
        for (index, field) in row.iter().enumerate().filter(|(_, field)| !field.is_empty()) {
            let is_blank = matches!(&*fold(field), "" | "—" | "n/a" | "none");
            let mut number = |name: &str, least: u16, most: u16| {
                let plain = field.to_lowercase();
                let plain = ["th", "st", "nd", "rd"]
                    .iter()
                    .find_map(|end| plain.strip_suffix(end))
                    .unwrap_or(&plain);
                let dots = rating(plain, &(least..=most)).map_err(|why| {
                    format!("in the column `{name}`, {why}. Correct it or leave it empty.")
                });
                dots.map(|dots| numbers.push(Trait { name: name.into(), rating: Some(dots) }))
            };
            match (self.columns.get(index), self.columns.last()) {
                (Some(Column::Name), _) => character.name = field.into(),
                (Some(Column::Splat), _) => character.splat = field.into(),
                _ if is_blank => {}
                (Some(&Column::Number(name, least, most)), _) => number(name, least, most)?,
                (Some(Column::Trait(name)), _) => number(name, 0, 100)?,
                // Traits typed last, without quotes, spill over into further cells.
                (Some(Column::Traits), _) | (None, Some(Column::Traits)) => listed.push(field),
                (Some(Column::Other), _) => {}
                (None, _) => return Err("this row has more cells than there are headings. Put a list of traits in double quotes.".into()),
            }
        }
        for (column, text) in [("name", &character.name), ("splat", &character.splat)] {
            if text.is_empty() || text.chars().count() > LONGEST_NAME {
                return Err(format!(
                    "the `{column}` must have 1 to {LONGEST_NAME} characters. Fill it in, or delete the row."
                ));
            }
        }
        let books = self.books;
        let splats = || {
            books
                .iter()
                .flat_map(|book| book.actions.iter())
                .flat_map(|action| action.access.splats.peek())
        };
        match splats().find(|splat| same(splat, &character.splat)) {
            Some(splat) => character.splat = splat.clone(),
            None => self.warn(line, "splat", &character.splat, splats().map(String::as_str)),
        }
        character.traits = numbers;
        character.traits.extend(self.read_traits(&listed.join(","), line)?);
        Ok(character)
    }

    fn read_traits(&mut self, text: &str, line: u64) -> Result<Vec<Trait>, String> {
        let text = text.replace(['"', '“', '”'], "");
        let pieces: Vec<&str> = text
            .split([',', ';', '\n', '\t'])
            .map(str::trim)
            .filter(|piece| !piece.is_empty())
            .collect();
        let (mut traits, mut rest) = (Vec::new(), &pieces[..]);
        while !rest.is_empty() {
            let is_known = |&count: &usize| self.knows(split_rating(&rest[..count].join(", ")).0);
            let count = (1..=rest.len().min(MOST_COMMAS + 1)).rfind(is_known);
            let (piece, after) = rest.split_at(count.unwrap_or(1));
            rest = after;
            if count.is_some() {
                traits.push(Trait::parse(&piece.join(", "))?);
            } else {
                let known = self.books.iter().flat_map(|book| book.powers.trait_names());
                self.warn(line, "trait", split_rating(piece[0]).0, known);
            }
        }
        Ok(traits)
    }

    fn warn<'n>(
        &mut self,
        line: u64,
        what: &str,
        name: &str,
        known: impl Iterator<Item = &'n str>,
    ) {
        let is_told = self.warnings.len() < MOST_WARNINGS;
        self.warnings.entry(fold(name)).or_insert_with(|| {
            let meant = is_told.then(|| nearest(name, known)).flatten();
            let hint = meant.map(|meant| format!(" Did you mean \"{meant}\"?")).unwrap_or_default();
            format!("{}, line {line}: unknown {what} \"{}\".{hint}", self.file, excerpt(name))
        });
    }
}
