//! One row of a roster, read as a character.

use indexmap::IndexMap;

use super::character::Character;
use super::columns::{Column, Columns, Holds, is_blank, is_list, number};
use super::findings::Findings;
use super::lexicon::{Lexicon, Meaning};
use super::listing::listed;
use super::rows::Row;
use crate::rulebook::Role;
use crate::rulebook::keys::Trait;
use crate::text::names::{LONGEST_NAME, same};
use crate::text::numbers::{rating, split_rating};
use crate::text::phrase::{excerpt, list, ordinal};
use crate::text::words::Word;

/// The generation of a vampire with no dots in the Background.
const THINNEST: u16 = 13;
/// The most dots that a starting character has in anything.
const MOST_DOTS: u16 = 5;

pub struct RowReader<'r, 'a> {
    pub lexicon: &'r mut Lexicon<'a>,
    pub findings: &'r mut Findings,
    /// Where the row is, for a message.
    pub at: String,
    pub character: Character,
}

impl RowReader<'_, '_> {
    /// `None` for a row that is only a title or a remark.
    pub fn read(mut self, row: &Row, columns: &Columns) -> Result<Option<Character>, String> {
        let cell = |role: Role| {
            row.cells.iter().find(|(place, _)| {
                columns.get(place).is_some_and(|column| column.holds == Holds::Role(role))
            })
        };
        let [name, splat] =
            [Role::Name, Role::Splat].map(|role| cell(role).map_or("", |(_, text)| text));
        if splat.is_empty() && row.cells.len() == 1 {
            let text = row.cells.values().next().map(|text| excerpt(text)).unwrap_or_default();
            self.findings.doubts.insert(format!("Skipped \"{text}\", which is alone in its row."));
            return Ok(None);
        }
        for (column, text) in [("name", name), ("splat", splat)] {
            if text.is_empty() || text.chars().count() > LONGEST_NAME {
                return Err(format!(
                    "the `{column}` must have 1 to {LONGEST_NAME} characters. Fill it in, or delete the row."
                ));
            }
        }
        self.character.name = name.into();
        let meaning = self.lexicon.splat(splat);
        self.character.splat = self.settle("splat", splat, meaning).unwrap_or(splat.into());

        let mut lists = IndexMap::<usize, String>::new();
        let last = columns
            .last_key_value()
            .filter(|(_, last)| matches!(last.holds, Holds::Role(role) if is_list(role)));
        for (place, text) in row.cells.iter().filter(|(_, text)| !is_blank(text)) {
            // Traits typed last, without quotes, spill over into further cells.
            match (columns.get_key_value(place).or(last.filter(|(last, _)| place > last)), columns.keys().next_back()) {
(Some((place, Column { holds: Holds::Role(role), .. })), _) if is_list(*role) => *lists.entry(*place).or_default() += &format!("{text},"),
(Some((_, column)), _) => self.single(column, text)?,
(None, Some(last)) if place > last => return Err("this row has more cells than there are headings. Put a list of traits in double quotes.".into()),
(None, _) => self.overlook("with no heading", text),
}
        }
        for (place, text) in lists {
            self.list(&columns[&place], &text)?;
        }
        self.work_out();
        Ok(Some(self.character))
    }

    fn give(&mut self, name: &str, rating: Option<u16>) {
        self.character.traits.push(Trait { name: name.into(), rating });
    }

    /// The name that was meant, or `None` with a word on why not.
    fn settle(&mut self, what: &str, typed: &str, meaning: Meaning) -> Option<String> {
        let (at, short) = (&self.at, excerpt(typed));
        match meaning {
            Meaning::Exact(name) => return Some(name),
            Meaning::Guessed(name) => {
                self.findings.guess(typed, &name);
                return Some(name);
            }
            Meaning::Ambiguous(names) => self.findings.warn(typed, || {
                format!(
                    "{at}: \"{short}\" is ignored, as it could be {}. Write it out.",
                    list(names.iter().take(12), "or")
                )
            }),
            Meaning::Near(name) => self.findings.warn(typed, || {
                format!("{at}: unknown {what} \"{short}\". Did you mean \"{name}\"?")
            }),
            Meaning::Unknown => _ = self.findings.ignored.insert(short),
        }
        None
    }

    /// Warns if a cell that is not read holds a rated power, as when a list has spilt into it.
    fn overlook(&mut self, column: &str, text: &str) {
        let (name, dots) = split_rating(text.split([',', ';', '\n']).next().unwrap_or(text));
        if dots.is_some() && self.lexicon.power(name).is_some() {
            let at = &self.at;
            self.findings.warn(column, || format!("{at}: \"{}\" is in the column {column}, which is ignored. Move it to `traits`, or head that column \"Powers\".", excerpt(text)));
        }
    }

    fn single(
        &mut self,
        Column { heading, holds, guess }: &Column,
        text: &str,
    ) -> Result<(), String> {
        let read = || {
            number(text, holds).map_err(|why| {
                format!("in the column `{heading}`, {why}. Correct it or leave it empty.")
            })
        };
        match *holds {
            Holds::Role(Role::Name | Role::Splat) => {}
            Holds::Nothing => self.overlook(&format!("\"{heading}\""), text),
            Holds::Trait => {
                let (dots, meaning) =
                    (read()?.0, self.lexicon.meaning(&self.character.splat, heading, false));
                let meaning = if guess.is_none() && !matches!(meaning, Meaning::Guessed(_)) {
                    Meaning::Exact(heading.clone())
                } else {
                    meaning
                };
                // A 0 under another splat's power is no more than an empty cell.
                let is_empty =
                    dots == 0 && !matches!(meaning, Meaning::Exact(_) | Meaning::Guessed(_));
                (!is_empty)
                    .then(|| self.settle("trait", heading, meaning))
                    .flatten()
                    .inspect(|name| self.give(name, Some(dots)));
            }
            Holds::Role(role) => match (role, read()?) {
                (Role::Willpower, (now, Some(most))) => {
                    self.give(role.word(), Some(most));
                    self.give(Role::WillpowerPoints.word(), Some(now));
                }
                (_, (now, _)) => {
                    if role == Role::Generation
                        && now <= MOST_DOTS
                        && !text.contains(char::is_alphabetic)
                    {
                        self.findings.doubts.insert(format!(
"Generation {now} is taken as the {}; if it is dots in the Background, head the column \"Generation Background\".", ordinal(now)));
                    }
                    self.give(role.word(), Some(now));
                }
            },
        }
        Ok(())
    }

    fn list(&mut self, column: &Column, text: &str) -> Result<(), String> {
        let (role, mut follows_purchase) = (column.holds.clone(), false);
        for (typed, dots) in listed(text, |name| self.lexicon.knows(name)) {
            let own_column = self
                .lexicon
                .listed_role(&typed)
                .map(|(role, _)| role)
                .filter(|_| !self.lexicon.knows(&typed));
            let (splat, lexicon) = (&self.character.splat, &mut *self.lexicon);
            let meaning = match (own_column, &role) {
                // "Disciplines: Auspex 2", "Counterspells (Mental, Pattern)".
                (Some(inner), _) if is_list(inner) => {
                    follows_purchase = inner == Role::Purchases;
                    continue;
                }
                (Some(Role::Generation), Holds::Role(Role::Backgrounds)) => {
                    Meaning::Guessed(Role::GenerationBackground.word().into())
                }
                (Some(Role::Awareness), Holds::Role(Role::Backgrounds)) => {
                    Meaning::Guessed(Role::AwarenessAbility.word().into())
                }
                (Some(Role::Perception), _) => Meaning::Exact(Role::Perception.word().into()),
                (Some(inner), _) if dots.is_some() => {
                    let (at, other) = (
                        &self.at,
                        if inner == Role::Generation {
                            ", or under \"Backgrounds\" if it is the Background"
                        } else {
                            ""
                        },
                    );
                    self.findings.warn(&typed, || format!("{at}: \"{typed}\" is ignored among the traits. Put it in a column \"{inner}\"{other}."));
                    continue;
                }
                (_, Holds::Role(Role::Backgrounds)) if !lexicon.knows(&typed) => Meaning::Unknown,
                (_, Holds::Role(Role::Purchases)) => match lexicon.meaning(splat, &typed, true) {
                    // Under this heading a family's name is no guess.
                    Meaning::Guessed(name) if name.split(' ').any(|word| same(word, &typed)) => {
                        Meaning::Exact(name)
                    }
                    other => other,
                },
                _ => match lexicon.meaning(splat, &typed, false) {
                    Meaning::Exact(name) if !follows_purchase || dots.is_some() => {
                        Meaning::Exact(name)
                    }
                    first if follows_purchase && dots.is_none() => {
                        match lexicon.meaning(splat, &typed, true) {
                            guess @ Meaning::Guessed(_) => guess,
                            _ => first,
                        }
                    }
                    other => other,
                },
            };
            let Some(name) = self.settle("trait", &typed, meaning) else { continue };
            match dots.map(|dots| rating(&dots, &(0..=10))).transpose() {
                Ok(dots) => {
                    if dots.is_none() && self.lexicon.power(&name).is_some() {
                        self.findings.unrated.insert(name.clone());
                    }
                    self.give(&name, dots);
                }
                Err(why) if column.guess.is_none() && same(&name, &typed) => {
                    return Err(format!("the rating of {}: {why}", excerpt(&typed)));
                }
                Err(why) => {
                    let at = &self.at;
                    self.findings.warn(&typed, || {
                        format!("{at}: {typed} is ignored, as {why}. Correct its rating.")
                    });
                }
            }
        }
        Ok(())
    }

    /// Turns the Generation Background into a generation, and the Awareness Ability into a pool.
    fn work_out(&mut self) {
        let number = |role: Role| self.character.number(role.word());
        let [generation, background] = [Role::Generation, Role::GenerationBackground].map(number);
        let [pool, ability, perception] =
            [Role::Awareness, Role::AwarenessAbility, Role::Perception].map(number);
        if let (None, Some(dots)) = (generation, background) {
            self.give(Role::Generation.word(), Some(THINNEST - dots));
        }
        let doubt = match (pool, ability, perception) {
            (None, Some(ability), Some(perception)) => {
                return self.give(Role::Awareness.word(), Some((ability + perception).min(100)));
            }
            (None, Some(_), None) => {
                "The Awareness Ability gives no pool without Perception, so add that."
            }
            (Some(_), None, Some(_)) => AWARENESS_DOUBT,
            _ => return,
        };
        self.findings.doubts.insert(doubt.into());
    }
}

const AWARENESS_DOUBT: &str = "Awareness is taken as the whole pool; if it is only the Ability, head the column \"Awareness Ability\" and give Perception too.";

/// Says so if nobody's Awareness is more than an Ability alone could be.
pub fn doubt_awareness(characters: &[Character], findings: &mut Findings) {
    let given = characters
        .iter()
        .filter(|character| character.number(Role::AwarenessAbility.word()).is_none());
    if given
        .filter_map(|character| character.number(Role::Awareness.word()))
        .max()
        .is_some_and(|most| most <= MOST_DOTS)
    {
        findings.doubts.insert(AWARENESS_DOUBT.into());
    }
}
