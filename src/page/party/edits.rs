//! Every change that can be made to the party. One that fails changes nothing.

use serde::{Deserialize, Serialize};

use super::character_edits::{SheetChanges, name_of};
use super::editor::{PartyEditor, item_at};
use super::import::{ImportChoices, ImportMode, ImportSource};
use super::point_steppers::value_after_step;
use super::stored_party::StoredParty;
use crate::error::Result;
use crate::page::prepare::ThreatEdit;
use crate::party::set_points;

/// One change to the party. An `index` is a position in it, and `None` adds to its end.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "change", rename_all = "kebab-case")]
pub enum PartyEdit {
    /// Changes nothing, so that the reply shows what is stored.
    None,
    /// Takes in a roster, or a saved party and scene.
    Import {
        source: ImportSource,
        choices: ImportChoices,
        mode: ImportMode,
    },
    SaveCharacter {
        index: Option<usize>,
        sheet: SheetChanges,
    },
    RemoveCharacter {
        index: usize,
    },
    Threats {
        edit: ThreatEdit,
    },
    /// Raises or lowers a character's wounds or points in hand.
    Step {
        index: usize,
        column: String,
        by: i32,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PartyEditReply {
    /// What the browser is to store.
    pub stored: StoredParty,
    /// The message that says what the edit did. It may be empty.
    pub message: String,
}

impl PartyEditor<'_> {
    /// Makes the change, and gives a message that says what was done.
    pub fn apply(&mut self, edit: PartyEdit) -> Result<String> {
        let message = match edit {
            PartyEdit::None => String::new(),
            PartyEdit::Import {
                source,
                choices,
                mode,
            } => self.import(&source, &choices, mode)?,
            PartyEdit::SaveCharacter { index, sheet } => self.save_character(index, &sheet)?,
            PartyEdit::Threats { edit } => {
                edit.apply(&mut self.stored.threats, &self.stored.party, self.world)?
            }
            PartyEdit::RemoveCharacter { index } => {
                item_at(&mut self.stored.party, index)?;
                let record = self.stored.party.remove(index);
                format!("Removed {}.", name_of(&record))
            }
            PartyEdit::Step { index, column, by } => {
                self.step_points(index, &column, by)?;
                String::new()
            }
        };
        self.stored.scene.check()?;
        Ok(message)
    }

    fn step_points(&mut self, index: usize, column: &str, step: i32) -> Result<()> {
        let mut party = self.read_party()?;
        let books = self.world.games_or_defaults();
        let record = item_at(&mut self.stored.party, index)?;
        let character = item_at(&mut party.characters, index)?;
        if let Some(points) = value_after_step(&books, character, column, step) {
            set_points(record, character, column, points);
        }
        Ok(())
    }
}
