//! The party and scene, in the format in which the page stores and exports them.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::page::stored_json::{damaged, read_stored};
use crate::party::{CharacterRecord, Roster, ThreatRecord, tabulate_for_export};
use crate::render::{RecordField, Records};
use crate::rulebook::Rulebook;
use crate::scene::Scene;
use crate::text::file::checked_text;

/// Every earlier format must keep opening: see `tests/data`.
const FORMAT: u64 = 1;

/// The party and the scene, as the browser stores them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StoredParty {
    /// The version of this format.
    format: u64,
    #[serde(default)]
    pub party: Vec<CharacterRecord>,
    #[serde(default)]
    pub scene: Scene,
    /// The game's own list of threats. It may tell of foes, so no page for players holds it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<ThreatRecord>>", optional))]
    pub threats: Vec<ThreatRecord>,
    /// The rulebook that was chosen for the table, if one was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
}

impl StoredParty {
    /// Starts with an empty scene and no choice of rules.
    pub fn new(party: Vec<CharacterRecord>) -> StoredParty {
        StoredParty {
            format: FORMAT,
            party,
            scene: Scene::default(),
            threats: Vec::new(),
            rules: None,
        }
    }

    /// Reads what was stored or exported. Names that these rules don't know are kept, since another
    /// page's rules may know them.
    pub fn read(name: &str, text: &str, games: &[Rulebook]) -> Result<StoredParty> {
        let text = checked_text(name, text)?;
        let stored: StoredParty = read_stored(name, text, "a party and scene", FORMAT)?;
        stored.check(games).map_err(|fault| damaged(name, &fault))?;
        Ok(stored)
    }

    /// Checks all that must hold for it to open once it is stored.
    pub fn check(&self, games: &[Rulebook]) -> Result<()> {
        Roster::from_records(&self.party, games)?;
        self.scene.check()
    }

    /// Writes the party as a roster that the command line reads.
    pub fn roster_csv(&self) -> Vec<u8> {
        let (columns, rows) = tabulate_for_export(&self.party);
        let rows = rows
            .into_iter()
            .map(|cells| cells.into_iter().map(RecordField::from).collect());
        let records = Records {
            columns,
            rows: Box::new(rows),
        };
        records.into_spreadsheet_csv()
    }
}
