//! The requests of the Party view.

use serde::{Deserialize, Serialize};

use super::editor::{PartyEditor, game_rules};
use super::edits::{PartyEdit, PartyEditReply};
use super::import::{ImportChoices, ImportSource};
use super::import_preview::ImportPreview;
use super::sheet_display::SheetsReply;
use super::sheet_form::SheetForm;
use super::stored_party::StoredParty;
use crate::error::Result;
use crate::page::prepare::PrepareReply;
use crate::page::world::PageWorld;
use crate::party::{CharacterRecord, Roster};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "op", rename_all = "kebab-case")]
pub enum PartyRequest {
    /// Changes the party.
    EditParty {
        stored: StoredParty,
        edit: PartyEdit,
    },
    /// Sums up the sheet of each character in the request's party.
    Sheets,
    /// Gives the form for a character, or for a new one, as one of this splat.
    SheetForm {
        record: Option<CharacterRecord>,
        splat: String,
    },
    /// Reads a roster and says what taking it in would do. It changes nothing.
    PreviewImport {
        stored: StoredParty,
        source: ImportSource,
        choices: ImportChoices,
    },
    /// Lists the threats, and gives the lines that the cards of the Prepare tab ask.
    Prepare,
    /// Gives the party as a CSV file.
    Roster,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "op", content = "done", rename_all = "kebab-case")]
pub enum PartyResponse {
    EditParty(PartyEditReply),
    Sheets(SheetsReply),
    SheetForm(SheetForm),
    PreviewImport(ImportPreview),
    Prepare(PrepareReply),
    Roster(String),
}

impl PartyRequest {
    pub fn handle(self, world: &mut PageWorld) -> Result<PartyResponse> {
        let response =
            match self {
                PartyRequest::EditParty { stored, edit } => {
                    PartyResponse::EditParty(edit_party(stored, edit, world)?)
                }
                PartyRequest::Sheets => {
                    let party = read_party(world)?;
                    PartyResponse::Sheets(SheetsReply::new(&game_rules(world), &party.characters))
                }
                PartyRequest::SheetForm { record, splat } => PartyResponse::SheetForm(
                    SheetForm::new(&game_rules(world), record.as_ref(), &splat)?,
                ),
                PartyRequest::PreviewImport {
                    stored,
                    source,
                    choices,
                } => {
                    let editor = PartyEditor { stored, world };
                    PartyResponse::PreviewImport(ImportPreview::new(
                        editor,
                        &game_rules(world),
                        &source,
                        &choices,
                    )?)
                }
                PartyRequest::Prepare => PartyResponse::Prepare(PrepareReply::new(world)?),
                PartyRequest::Roster => {
                    let csv = StoredParty::new(world.state.party.clone()).roster_csv();
                    PartyResponse::Roster(String::from_utf8_lossy(&csv).into())
                }
            };
        Ok(response)
    }
}

fn read_party(world: &PageWorld) -> Result<Roster> {
    Roster::from_records(&world.state.party, &world.games_or_defaults())
}

fn edit_party(stored: StoredParty, edit: PartyEdit, world: &PageWorld) -> Result<PartyEditReply> {
    let mut editor = PartyEditor { stored, world };
    let message = editor.apply(edit)?;
    // What is stored must open again.
    editor.read_party()?;
    Ok(PartyEditReply {
        stored: editor.stored,
        message,
    })
}
