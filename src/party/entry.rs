//! One row of a roster, read as a character.

use indexmap::IndexMap;

use super::character::Character;
use super::columns::{Column, Columns, Holds, is_blank, is_list, number};
use super::findings::Findings;
use super::lexicon::{Lexicon, Meaning};
use super::listing::{is_tick, listed};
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
const POINTS: [Role; 3] = [Role::Mana, Role::Vitae, Role::Quintessence];
const MOVE_IT: &str = "Move it to `traits`, or head that column \"Powers\"";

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
            row.cells.values().for_each(|text| {
                self.overlook("a row with no name", text, "Put it in its character's row")
            });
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
        // Our own CSV guards a name that a spreadsheet would run.
        self.character.name = name
            .strip_prefix('\'')
            .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
            .unwrap_or(name)
            .into();
        let meaning = self.lexicon.splat(splat);
        self.character.splat = self.settle("splat", splat, meaning).unwrap_or(splat.into());

        let mut cells = self.gather(row, columns)?;
        cells.sort_by_key(|place, _| (columns[place].guess.is_some(), columns[place].is_list()));
        let mut exact = 0;
        for (place, text) in cells {
            let (column, before) = (&columns[&place], self.character.traits.len());
            if column.is_list() {
                self.list(column, &text)?
            } else {
                self.single(column, &text)?
            }
            match column.guess {
                None => exact = self.character.traits.len(),
                Some(_) => self.defer(before, exact, column),
            }
        }
        self.work_out();
        self.doubt_points();
        Ok(Some(self.character))
    }

    /// The text to read under each column.
    fn gather(&mut self, row: &Row, columns: &Columns) -> Result<IndexMap<usize, String>, String> {
        let mut cells = IndexMap::<usize, String>::new();
        let last = columns.last_key_value();
        for (&place, text) in &row.cells {
            let column = columns.get(&place);
            let holds = |roles: &[Role]| {
                column.is_some_and(
                    |column| matches!(column.holds, Holds::Role(role) if roles.contains(&role)),
                )
            };
            let rated = place.checked_sub(1).and_then(|before| cells.get_mut(&before));
            let is_one = |names: &&mut String| {
                matches!(&listed(names, |name| self.lexicon.knows(name))[..], [(_, None)])
            };
            match (column, last) {
                _ if same(text, "none") && holds(&POINTS) => _ = cells.insert(place, "0".into()),
                _ if is_blank(text) => {}
                (Some(_), _) => match rated.filter(|_| holds(&[Role::Dots])).filter(is_one) {
                    Some(name) => *name += &format!(" {text}"),
                    None => _ = cells.insert(place, text.clone()),
                },
                // Traits typed last, without quotes, spill over into further cells.
                (None, Some((&end, column))) if place > end && column.is_list() => {
                    *cells.entry(end).or_default() += &format!(",{text}")
                }
                (None, Some((&end, _))) if place > end => {
                    return Err("this row has more cells than there are headings. \
                        Put a list of traits in double quotes."
                        .into());
                }
                (None, _) => self.overlook("the column with no heading", text, MOVE_IT),
            }
        }
        Ok(cells)
    }

    /// Drops those traits, of a guessed column's `from` there on, that the first `exact` already give.
    fn defer(&mut self, from: usize, exact: usize, column: &Column) {
        for guessed in self.character.traits.split_off(from) {
            match self.character.traits[..exact].iter().find(|own| same(&own.name, &guessed.name)) {
                None => self.character.traits.push(guessed),
                Some(own) if own.dots() == guessed.dots() => {}
                Some(own) => self.findings.warn(&guessed.name, || {
                    format!("{}: {guessed} under \"{}\" is ignored, as the row also has {own}. Keep one.", self.at, column.heading)
                }),
            }
        }
    }

    /// Points under another splat's heading leave the character's own unlimited.
    fn doubt_points(&mut self) {
        let (who, used) = (&self.character, self.lexicon.points_of(&self.character.splat));
        let is_given = |role: &Role| who.number(role.word()).is_some();
        let (own, others): (Vec<Role>, _) =
            POINTS.into_iter().partition(|role| used.contains(&role.word()));
        let pool = Some(Role::Pool).filter(|role| !used.contains(&role.word()));
        if let (Some(own), Some(other)) = (
            own.first().filter(|_| !own.iter().any(is_given)),
            others.into_iter().chain(pool).find(is_given),
        ) {
            self.findings.doubts.insert(format!(
                "A {}'s {other} is not taken as {own}, which is left unlimited.",
                excerpt(&who.splat)
            ));
        }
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
    fn overlook(&mut self, place: &str, text: &str, fix: &str) {
        let (name, dots) = split_rating(text.split([',', ';', '\n']).next().unwrap_or(text));
        if dots.is_some() && self.lexicon.power(name).is_some() {
            let at = &self.at;
            self.findings.warn(place, || {
                format!("{at}: \"{}\" is in {place}, which is ignored. {fix}.", excerpt(text))
            });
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
            Holds::Role(Role::Dots) => _ = self.findings.ignored_columns.insert(heading.clone()),
            Holds::Nothing => self.overlook(&format!("the column \"{heading}\""), text, MOVE_IT),
            Holds::Trait => {
                let (dots, meaning) =
                    (read()?.0, self.lexicon.meaning(&self.character.splat, heading, false));
                let meaning = if guess.is_none() && !matches!(meaning, Meaning::Guessed(_)) {
                    Meaning::Exact(heading.clone())
                } else {
                    meaning
                };
                if is_tick(text) && self.lexicon.is_rated(heading) {
                    self.findings.unrated.insert(heading.clone());
                }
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
                    if dots.is_none()
                        && !self.findings.unrated.contains(&name)
                        && self.lexicon.is_rated(&name)
                    {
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
