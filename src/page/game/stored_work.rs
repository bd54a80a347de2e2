//! All of a user's games and files, in the format in which the page stores and saves them.

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};

use crate::error::{Diagnostic, Result, bad_input};
use crate::page::party::StoredParty;
use crate::page::stored_json::{damaged, read_stored};
use crate::page::workbench::Workbench;
use crate::party::CharacterRecord;
use crate::text::names::{normalize_name, same_name};
use crate::text::phrase::excerpt;

/// Format 1 is a party or a workbench alone. Every format must keep opening: see `tests/data`.
const FORMAT: u64 = 2;

/// What a game is called until its user names it.
pub const DEFAULT_GAME_NAME: &str = "My game";

/// Everything that a user has made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StoredWork {
    format: u64,
    pub games: Vec<StoredGame>,
    /// The designer's files, which all the games share.
    pub workbench: Workbench,
    /// Whether there is work that no saved file holds.
    #[serde(default)]
    pub needs_saving: bool,
    /// The fingerprint of each stored text of format 1 that has been taken in already.
    #[serde(default)]
    pub migrated: Vec<String>,
}

/// What one table plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StoredGame {
    /// It never changes, so a page that is published again is known as the same table's.
    pub id: String,
    pub name: String,
    /// The name of a built-in rulebook, or of one of the designer's files.
    pub rules: String,
    /// The party, the foes and the scene.
    pub table: StoredParty,
    #[serde(default)]
    pub source: Option<GameSource>,
}

/// The published page that a game came from, as it was when it was last opened.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameSource {
    pub page_id: String,
    /// When the page was published, in milliseconds since 1970, if it says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub published_at: Option<u64>,
    pub party: Vec<CharacterRecord>,
    pub rules_fingerprint: String,
    /// The names of the files that were added to hold the page's house rules.
    pub rules_files: Vec<String>,
}

impl Default for StoredWork {
    fn default() -> StoredWork {
        StoredWork {
            format: FORMAT,
            games: Vec::new(),
            workbench: Workbench::default(),
            needs_saving: false,
            migrated: Vec::new(),
        }
    }
}

impl StoredWork {
    /// Reads what was stored or saved. Errors call the text `name`.
    pub fn read(name: &str, text: &str) -> Result<StoredWork> {
        let work: StoredWork = read_stored(name, text, "a set of games", FORMAT)?;
        work.check().map_err(|fault| damaged(name, &fault))?;
        Ok(work)
    }

    /// Checks all that must hold for the work to open once it is stored.
    pub fn check(&self) -> Result<()> {
        self.workbench.files.check()?;
        let mut ids = IndexSet::new();
        for game in &self.games {
            if !ids.insert(&game.id) {
                bad_input!("The game {} is there twice.", excerpt(&game.name));
            }
            game.table.check(&[])?;
        }
        Ok(())
    }

    pub fn game(&self, id: &str) -> Option<&StoredGame> {
        self.games.iter().find(|game| game.id == id)
    }

    pub fn require_game(&mut self, id: &str) -> Result<&mut StoredGame> {
        let found = self.games.iter_mut().find(|game| game.id == id);
        found.ok_or_else(|| Diagnostic::input("That game is no longer there."))
    }

    pub fn has_game_named(&self, name: &str) -> bool {
        self.games.iter().any(|game| same_name(&game.name, name))
    }

    /// Adds a game, with a number after its name or its id if another has that. Gives the game.
    pub fn add_game(&mut self, mut game: StoredGame) -> &StoredGame {
        let wanted_name = game.name.clone();
        let mut number = 1;
        while self.has_game_named(&game.name) {
            number += 1;
            game.name = format!("{wanted_name} {number}");
        }
        while self.game(&game.id).is_some() {
            game.id.push('+');
        }
        self.games.push(game);
        &self.games[self.games.len() - 1]
    }

    /// Tells whether there is any character, scene or file, which would be missed if it were lost.
    pub fn has_content(&self) -> bool {
        !self.workbench.files.0.is_empty() || self.games.iter().any(|game| !game.is_empty())
    }
}

impl StoredGame {
    /// Starts a game with nobody in it.
    pub fn new(id: &str, name: &str, rules: &str) -> StoredGame {
        StoredGame {
            id: id.into(),
            name: name.into(),
            rules: rules.into(),
            table: StoredParty::new(Vec::new()),
            source: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.table.party.is_empty()
            && self.table.threats.is_empty()
            && self.table.scene.bearers.is_empty()
    }
}

pub fn character_name(record: &CharacterRecord) -> &str {
    record.get("name").map_or("", String::as_str)
}

/// Lists a record's cells in a fixed order, so that records can be matched whatever the order of
/// their columns.
pub fn record_key(record: &CharacterRecord) -> Vec<(&String, &String)> {
    let mut cells: Vec<_> = record.iter().collect();
    cells.sort();
    cells
}

/// The place in a party of the first character of each name.
pub struct PlacesByName(IndexMap<String, usize>);

impl PlacesByName {
    pub fn new(party: &[CharacterRecord]) -> PlacesByName {
        let mut places = IndexMap::new();
        for (index, record) in party.iter().enumerate() {
            let name = normalize_name(character_name(record));
            places.entry(name).or_insert(index);
        }
        PlacesByName(places)
    }

    /// Finds the place of the character who has this record's name.
    pub fn of_namesake(&self, record: &CharacterRecord) -> Option<usize> {
        self.0.get(&normalize_name(character_name(record))).copied()
    }
}

/// Gives a short text that changes whenever `text` does.
///
/// It is the FNV-1a hash, since it is stored and so must be the same in every release.
pub fn fingerprint(text: &str) -> String {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for byte in text.bytes() {
        hash ^= u64::from(byte);
        hash = hash.wrapping_mul(0x0100_0000_01b3);
    }
    format!("{hash:016x}")
}
