//! Taking into the party the characters of a file or of pasted text, as the GM has corrected them.

use base64::prelude::*;
use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};

use super::character_edits::is_foe_record;
use super::editor::PartyEditor;
use super::stored_party::StoredParty;
use crate::error::{Diagnostic, Result, bad_input};
use crate::party::{
    Character, ColumnUse, RatingChanges, RecordEditor, Roster, RosterCorrections, RosterReview,
    is_json,
};
use crate::rulebook::{ColumnRole, Rulebook};
use crate::text::file::decode_text;
use crate::text::keyword_enum::Word;
use crate::text::names::{normalize_name, same_name};
use crate::text::phrase::format_count;

const PASTED_NAME: &str = "What was pasted";

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "from", rename_all = "lowercase")]
pub enum ImportSource {
    /// A roster, or a party and scene that an earlier release saved.
    File {
        name: String,
        /// The file's contents, in base 64.
        bytes: String,
    },
    Paste {
        text: String,
    },
}

/// What the GM has said of a roster.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct ImportChoices {
    /// The key of the use that was chosen for a column, by its heading.
    pub columns: IndexMap<String, String>,
    /// The splat of anyone whose splat nothing shows. It may be empty.
    pub splat: String,
    /// Whether everyone in it is a foe.
    pub are_foes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ImportMode {
    /// Adds those who are new, and updates those whose names are there already.
    Merge,
    /// Replaces the party, the foes or both: whichever the roster has someone for.
    Replace,
}

/// What a source turned out to hold.
pub enum ImportContents {
    Roster(RosterReview),
    Saved(StoredParty),
}

impl ImportSource {
    pub fn name(&self) -> &str {
        match self {
            ImportSource::File { name, .. } => name,
            ImportSource::Paste { .. } => PASTED_NAME,
        }
    }

    fn bytes(&self) -> Result<Vec<u8>> {
        match self {
            ImportSource::File { name, bytes } => BASE64_STANDARD
                .decode(bytes)
                .map_err(|cause| Diagnostic::input(format!("{name}: {cause}"))),
            ImportSource::Paste { text } => Ok(text.clone().into_bytes()),
        }
    }
}

impl PartyEditor<'_> {
    pub fn import(
        &mut self,
        source: &ImportSource,
        choices: &ImportChoices,
        mode: ImportMode,
    ) -> Result<String> {
        let review = match self.read_source(source, choices)? {
            ImportContents::Roster(review) => review,
            ImportContents::Saved(saved) => {
                self.stored.party = saved.party;
                self.stored.scene = saved.scene;
                return Ok(format!("Opened {}.", source.name()));
            }
        };
        let gives_sides = gives_sides(&review);
        let characters = review.characters?;
        let count_before = self.stored.party.len();
        self.take_in(&characters, gives_sides, mode)?;

        if mode == ImportMode::Replace {
            return Ok(format!(
                "Replaced {} with {}.",
                name_lists(&characters),
                count(characters.len())
            ));
        }
        let added = self.stored.party.len() - count_before;
        Ok(match (added, characters.len() - added) {
            (_, 0) => format!("Added {}.", count(added)),
            (0, updated) => format!("Updated {}.", count(updated)),
            (_, updated) => format!("Added {} and updated {updated}.", count(added)),
        })
    }

    pub fn read_source(
        &self,
        source: &ImportSource,
        choices: &ImportChoices,
    ) -> Result<ImportContents> {
        let name = source.name();
        let bytes = source.bytes()?;
        if let Some(text) = saved_party_text(name, &bytes)? {
            let saved = StoredParty::read(name, &text, &self.world.games_or_defaults())?;
            return Ok(ImportContents::Saved(saved));
        }

        let books = self.world.rulebooks_for_sheets()?;
        let mut corrections = RosterCorrections::default();
        for (heading, key) in &choices.columns {
            if let Some(chosen) = ColumnUse::from_key(key, &books) {
                corrections.columns.insert(heading.clone(), chosen);
            }
        }
        for known in self.read_party()?.characters {
            corrections
                .known_splats
                .insert(normalize_name(&known.name), known.splat);
        }
        if !choices.splat.is_empty() {
            corrections.default_splat = Some(choices.splat.clone());
        }
        let mut review = Roster::review(name, &bytes, &books, &corrections);
        for character in review.characters.iter_mut().flatten() {
            character.is_foe |= choices.are_foes;
        }
        Ok(ImportContents::Roster(review))
    }

    /// Stores the characters of a roster. Unless it `gives_sides`, a foe who is in it stays a foe,
    /// since the party's sheets are shown to the players.
    pub fn take_in(
        &mut self,
        characters: &[Character],
        gives_sides: bool,
        mode: ImportMode,
    ) -> Result<()> {
        let books = self.world.rulebooks_for_sheets()?;
        let mut editor = RecordEditor::new(&books);
        let mut known_by_name = IndexMap::new();
        for (index, known) in Roster::from_records(&self.stored.party, &books)?
            .characters
            .into_iter()
            .enumerate()
        {
            known_by_name
                .entry(normalize_name(&known.name))
                .or_insert((index, known));
        }

        let mut taken_in = IndexSet::new();
        for character in characters {
            let Some((index, known)) = known_by_name.get(&normalize_name(&character.name)) else {
                taken_in.insert(self.stored.party.len());
                self.stored.party.push(character.to_stored_record(&books));
                continue;
            };
            taken_in.insert(*index);
            let is_foe = character.is_foe || (known.is_foe && !gives_sides);
            self.set_side(*index, is_foe)?;
            if mode == ImportMode::Replace {
                self.stored.scene.rename(&known.name, &character.name);
                self.stored.party[*index] = Character::to_stored_record(
                    &Character {
                        is_foe,
                        ..character.clone()
                    },
                    &books,
                );
                continue;
            }
            let ratings = updated_ratings(character, known, &books);
            if !ratings.is_empty() || character.splat != known.splat {
                editor.change(&mut self.stored.party[*index], &character.splat, &ratings)?;
            }
        }
        if mode == ImportMode::Replace {
            self.remove_replaced(characters, &taken_in);
        }
        Ok(())
    }

    /// Removes from each list that a roster has someone for all but those at the `kept` indexes.
    fn remove_replaced(&mut self, roster: &[Character], kept: &IndexSet<usize>) {
        let replaced_sides: IndexSet<bool> =
            roster.iter().map(|character| character.is_foe).collect();
        for (index, record) in std::mem::take(&mut self.stored.party)
            .into_iter()
            .enumerate()
        {
            if kept.contains(&index) || !replaced_sides.contains(&is_foe_record(&record)) {
                self.stored.party.push(record);
            }
        }
    }
}

/// Whether a roster has a column that tells the party from the foes.
pub fn gives_sides(review: &RosterReview) -> bool {
    let mut uses = review.columns.iter().map(|column| &column.read_as);
    uses.any(|read_as| matches!(read_as, ColumnUse::Role(ColumnRole::Side | ColumnRole::Foe)))
}

/// Names the lists that some characters would replace.
pub fn name_lists(characters: &[Character]) -> &'static str {
    let foe_count = characters
        .iter()
        .filter(|character| character.is_foe)
        .count();
    if foe_count == 0 {
        "the party"
    } else if foe_count == characters.len() {
        "the foes"
    } else {
        "the party and foes"
    }
}

pub fn count(characters: usize) -> String {
    format_count(characters as u64, "character", "characters")
}

/// Gives the ratings in which an update differs from the character as `known`.
fn updated_ratings(update: &Character, known: &Character, books: &[Rulebook]) -> RatingChanges {
    let mut ratings = RatingChanges::new();
    for owned in &update.traits {
        let old = known
            .traits
            .iter()
            .find(|old| same_name(&old.name, &owned.name));
        // A power that is named with no rating keeps the dots that it had.
        let is_unchanged = old.is_some_and(|old| match owned.rating {
            Some(dots) => dots == old.dots(),
            None => old.dots() > 0,
        });
        if !is_unchanged {
            ratings.insert(owned.name.clone(), Some(owned.dots()));
        }
    }
    // These have been worked into the generation and the Awareness pool.
    ratings.shift_remove(ColumnRole::GenerationBackground.word());
    ratings.shift_remove(ColumnRole::AwarenessAbility.word());
    if update.rolled_perception(books).is_none() {
        ratings.shift_remove(ColumnRole::Perception.word());
    }
    ratings
}

/// Gives the text of a file, if it is a party and scene that the page saved. Any other is a roster.
fn saved_party_text(name: &str, bytes: &[u8]) -> Result<Option<String>> {
    let text = match decode_text(name, bytes) {
        Ok(text) if is_json(&text) => text,
        _ => return Ok(None),
    };
    let Ok(json) = serde_json::from_str::<serde_json::Value>(&text) else {
        // If it is ours and damaged, reading it says where.
        let looks_like_ours = text.contains("\"format\"");
        return Ok(looks_like_ours.then_some(text));
    };
    if !json["format"].is_u64() {
        return Ok(None);
    }
    if json["games"].is_array() {
        bad_input!("{name} holds whole games. Open it from the game menu, at the top of the page.");
    }
    if json["files"].is_array() {
        bad_input!("{name} holds rulebooks, claims and fights. Open it under Design.");
    }
    let has_party_or_scene = json["party"].is_array() || json["scene"].is_object();
    Ok(has_party_or_scene.then_some(text))
}
