//! Adding and changing characters, and keeping the scene in step with their names and sides.

use indexmap::IndexMap;
use serde::Deserialize;

use super::editor::{PartyEditor, item_at};
use super::sheet_form::rating_range;
use super::trait_label::trait_label_with;
use crate::error::{Diagnostic, Result, bad_input};
use crate::party::{CharacterRecord, FOE_SIDE, RatingChanges, RecordEditor};
use crate::rulebook::{ColumnRole, Rulebook};
use crate::text::keyword_enum::Word;
use crate::text::names::{MAX_NAME_CHARS, same_name};
use crate::text::numbers::parse_rating;
use crate::text::phrase::{excerpt, sanitize_line};

/// What the form for a character gives.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SheetChanges {
    name: String,
    splat: String,
    is_foe: bool,
    /// The text of each number or trait that was touched. An empty one is taken away.
    ratings: IndexMap<String, String>,
}

impl PartyEditor<'_> {
    /// An `index` of `None` adds a character.
    pub fn save_character(
        &mut self,
        index: Option<usize>,
        changes: &SheetChanges,
    ) -> Result<String> {
        let name = checked_text("name", &changes.name)?;
        let splat = checked_text("splat", &changes.splat)?;
        let ratings = parse_ratings(&changes.ratings, &self.world.games_or_defaults())?;
        let message = match index {
            Some(_) => format!("Changed {name}."),
            None => format!("Added {name}."),
        };
        let index = index.unwrap_or_else(|| {
            let record = [
                (ColumnRole::Name.word().into(), String::new()),
                (ColumnRole::Splat.word().into(), splat.clone()),
            ];
            self.stored.party.push(record.into());
            self.stored.party.len() - 1
        });
        self.rename_character(index, &name)?;
        self.set_side(index, changes.is_foe)?;

        let books = self.world.games_or_defaults();
        let record = item_at(&mut self.stored.party, index)?;
        RecordEditor::new(&books).change(record, &splat, &ratings)?;
        Ok(message)
    }

    /// Renames a character, in the scene and in their unweavings too.
    pub fn rename_character(&mut self, index: usize, name: &str) -> Result<()> {
        let old_name = name_of(item_at(&mut self.stored.party, index)?).to_owned();
        if old_name == name {
            return Ok(());
        }
        let is_anothers = |name: &str| {
            let mut records = self.stored.party.iter().enumerate();
            records.any(|(other, record)| other != index && same_name(name_of(record), name))
        };
        if is_anothers(name) {
            bad_input!(
                "Another character is called \"{}\". Give each their own name.",
                excerpt(name)
            );
        }
        // Earlier releases let two share a name, and then the scene's one is left to the other.
        let has_twin = is_anothers(&old_name);
        self.stored.party[index].insert(ColumnRole::Name.word().into(), name.into());
        if !has_twin {
            self.stored.scene.rename(&old_name, name);
        }
        Ok(())
    }

    /// Puts a character among the foes or in the party, in the scene too.
    pub fn set_side(&mut self, index: usize, is_foe: bool) -> Result<()> {
        let record = item_at(&mut self.stored.party, index)?;
        if is_foe_record(record) == is_foe {
            return Ok(());
        }
        if is_foe {
            record.insert(ColumnRole::Side.word().into(), FOE_SIDE.into());
        } else {
            record.shift_remove(ColumnRole::Side.word());
        }
        let name = name_of(record);
        for bearer in &mut self.stored.scene.bearers {
            if same_name(&bearer.name, name) {
                bearer.ally = !is_foe;
            }
        }
        Ok(())
    }

    pub fn find_character(&self, name: &str) -> Option<usize> {
        let mut records = self.stored.party.iter();
        records.position(|record| same_name(name_of(record), name))
    }
}

pub fn name_of(record: &CharacterRecord) -> &str {
    record
        .get(ColumnRole::Name.word())
        .map_or("", |name| name.trim())
}

pub fn is_foe_record(record: &CharacterRecord) -> bool {
    record
        .get(ColumnRole::Side.word())
        .is_some_and(|side| side == FOE_SIDE)
}

/// Checks a name or a splat, and gives it without the spaces around it.
fn checked_text(noun: &str, text: &str) -> Result<String> {
    let text = sanitize_line(text.trim());
    if text.is_empty() {
        bad_input!("Give the character a {noun}.");
    }
    if text.chars().count() > MAX_NAME_CHARS {
        bad_input!("A {noun} can have {MAX_NAME_CHARS} letters at most. Shorten it.");
    }
    Ok(text)
}

fn parse_ratings(texts: &IndexMap<String, String>, books: &[Rulebook]) -> Result<RatingChanges> {
    let mut ratings = RatingChanges::new();
    for (name, text) in texts {
        let mut rating = None;
        if !text.trim().is_empty() {
            let mut lists = books.iter().map(|book| book.resources);
            let resources = lists
                .find(|list| list.find(name).is_some())
                .unwrap_or_default();
            let parsed =
                parse_rating(text.trim(), &rating_range(name, resources)).map_err(|problem| {
                    let label = trait_label_with(name, resources);
                    Diagnostic::input(format!("{label}: {problem}. Correct it or leave it empty."))
                })?;
            rating = Some(parsed);
        }
        ratings.insert(name.clone(), rating);
    }
    Ok(ratings)
}
