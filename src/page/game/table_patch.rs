//! Takes back a step of play by its differences alone, so that Undo reaches far back in a fight.

use json_patch::Patch;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::stored_work::{StoredGame, StoredWork, fingerprint};
use crate::error::{Diagnostic, Result};
use crate::page::party::StoredParty;

/// The changes that turn a game's party and scene back into what they were.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TablePatch {
    game_id: String,
    /// That of the party and scene which the changes are for.
    fingerprint: String,
    #[cfg_attr(test, ts(type = "unknown"))]
    changes: Patch,
}

impl TablePatch {
    pub fn back_to(before: &StoredGame, after: &StoredGame) -> TablePatch {
        let present = to_json(&after.table);
        TablePatch {
            game_id: after.id.clone(),
            changes: json_patch::diff(&present, &to_json(&before.table)),
            fingerprint: fingerprint_of(present),
        }
    }

    pub fn apply(&self, work: &mut StoredWork) -> Result<()> {
        let table = &mut work.require_game(&self.game_id)?.table;
        let mut json = to_json(table);
        let cannot_undo = || {
            Diagnostic::input(
                "The party has been replaced since that step, so it cannot be undone. Correct the scene by hand.",
            )
        };
        if fingerprint_of(json.clone()) != self.fingerprint {
            return Err(cannot_undo());
        }
        json_patch::patch(&mut json, &self.changes).map_err(|_| cannot_undo())?;
        *table = serde_json::from_str(&json.to_string()).map_err(|_| cannot_undo())?;
        Ok(())
    }
}

/// This goes through text, as does the way back, since the engine has the code for that anyway.
fn to_json(table: &StoredParty) -> Value {
    let text = serde_json::to_string(table).expect("a party can be written as JSON");
    serde_json::from_str(&text).expect("what was written can be read")
}

/// Undoing a later step may have put a sheet's columns in another order, which does not count.
fn fingerprint_of(mut json: Value) -> String {
    json.sort_all_objects();
    fingerprint(&json.to_string())
}
