//! What lets a user go back: the steps that Undo takes, and the things that were removed or replaced.

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};

use super::stored_work::{StoredGame, StoredWork, character_name, record_key};
use super::table_patch::TablePatch;
use crate::error::Result;
use crate::mechanic::Resource;
use crate::page::design_file::DesignFile;
use crate::page::design_folder::DesignFolder;
use crate::page::stored_json::read_stored;
use crate::page::workbench::Workbench;
use crate::party::{CharacterRecord, ThreatRecord, points_column};
use crate::rulebook::ColumnRole;
use crate::scene::{Bearer, Scene};
use crate::text::keyword_enum::Word;
use crate::text::names::same_name;
use crate::text::phrase::format_count;

const FORMAT: u64 = 1;

/// It is stored apart from the work, so that it can be cut short when storage is scarce.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StoredHistory {
    format: u64,
    /// The oldest is first, here and in `removals`.
    pub steps: Vec<UndoStep>,
    pub removals: Vec<RemovedItem>,
}

impl StoredHistory {
    /// Reads what was stored. A history that cannot be read is begun again, as no work is in it.
    pub fn read_or_empty(text: Option<&str>) -> StoredHistory {
        let stored = text.and_then(|text| read_stored("It", text, "a history", FORMAT).ok());
        stored.unwrap_or(StoredHistory {
            format: FORMAT,
            steps: Vec::new(),
            removals: Vec::new(),
        })
    }
}

/// The parts of the work that one edit changed, as they were before it.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct UndoStep {
    pub edit_id: String,
    /// The message that described the edit.
    pub message: String,
    /// The id of the game that was open before the edit.
    pub open_before: Option<String>,
    /// The id of the game that was open after it, in which it can be undone.
    pub open_after: Option<String>,
    /// Each game by its id. One that the edit added is `None`.
    pub games: Vec<(String, Option<StoredGame>)>,
    pub workbench: Option<Workbench>,
    /// What takes back a change to a scene. Its game is then not among `games`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub table_patch: Option<TablePatch>,
}

impl UndoStep {
    /// Puts its parts back in the work.
    pub fn restore(self, work: &mut StoredWork) -> Result<()> {
        if let Some(patch) = &self.table_patch {
            patch.apply(work)?;
        }
        let mut returning = Vec::new();
        for (id, old_game) in self.games {
            let position = work.games.iter().position(|game| game.id == id);
            match (position, old_game) {
                (Some(index), Some(game)) => work.games[index] = game,
                (Some(index), None) => drop(work.games.remove(index)),
                (None, Some(game)) => returning.push(game),
                (None, None) => {}
            }
        }
        // They come last, so that a game which took the name of one has gone.
        for game in returning {
            work.add_game(game);
        }
        if let Some(workbench) = self.workbench {
            work.workbench = workbench;
        }
        Ok(())
    }
}

/// Lists each game that differs between two states of the work, as it was in the first.
pub fn changed_games(before: &StoredWork, after: &StoredWork) -> Vec<(String, Option<StoredGame>)> {
    let every_game = before.games.iter().chain(&after.games);
    let ids: IndexSet<&String> = every_game.map(|game| &game.id).collect();
    ids.into_iter()
        .filter(|id| before.game(id) != after.game(id))
        .map(|id| (id.clone(), before.game(id).cloned()))
        .collect()
}

/// Something that was removed or replaced, and can be brought back.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RemovedItem {
    pub edit_id: String,
    /// When it went, in milliseconds since 1970.
    pub time: u64,
    pub label: String,
    /// The id of the game that it was in. A file or a whole game has none.
    pub game_id: Option<String>,
    pub content: RemovedContent,
}

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum RemovedContent {
    Character {
        record: CharacterRecord,
        /// Whether another sheet of the same name took its place.
        was_replaced: bool,
    },
    /// A whole party with its foes, when several went at once.
    Party {
        records: Vec<CharacterRecord>,
    },
    Bearer {
        bearer: Bearer,
    },
    Scene {
        scene: Scene,
    },
    Threats {
        records: Vec<ThreatRecord>,
    },
    File {
        /// The file, and then those that it needs.
        files: DesignFolder,
        /// The id and the present rules of each game that played by it.
        players: Vec<(String, String)>,
    },
    Game {
        game: Box<StoredGame>,
        /// The files of its rules.
        files: DesignFolder,
    },
}

/// Tells one edit from every other. The script makes it, as the engine has no clock and no chance.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EditStamp {
    /// A random text, which is also the id of any game that the edit starts.
    pub id: String,
    /// Milliseconds since 1970.
    pub time: u64,
}

/// Finds what is gone by comparing two states of the work, so that no kind of edit can be forgotten.
pub struct WorkComparison<'a> {
    pub before: &'a StoredWork,
    pub after: &'a StoredWork,
    pub stamp: &'a EditStamp,
    /// Whether a game or a file that has changed was put in the place of the old one, and not edited.
    pub is_replacement: bool,
}

impl WorkComparison<'_> {
    pub fn removed_items(&self) -> Vec<RemovedItem> {
        let mut items = self.removed_files();
        for old in &self.before.games {
            match self.after.game(&old.id) {
                Some(new) if new == old => {}
                Some(new) if !self.is_replacement => {
                    items.extend(self.removed_characters(old, new));
                    items.extend(self.removed_bearers(old, new));
                    items.extend(self.removed_threats(old, new));
                }
                _ => items.push(self.removed_game(old)),
            }
        }
        items
    }

    fn item(&self, label: String, game_id: Option<&str>, content: RemovedContent) -> RemovedItem {
        RemovedItem {
            edit_id: self.stamp.id.clone(),
            time: self.stamp.time,
            label,
            game_id: game_id.map(String::from),
            content,
        }
    }

    fn files_needed_by(&self, name: &str) -> DesignFolder {
        let needed = self.before.workbench.files.with_dependencies([name]);
        DesignFolder(needed.into_iter().cloned().collect())
    }

    fn removed_game(&self, game: &StoredGame) -> RemovedItem {
        let content = RemovedContent::Game {
            game: Box::new(game.clone()),
            files: self.files_needed_by(&game.rules),
        };
        self.item(format!("The game {}", game.name), None, content)
    }

    fn removed_files(&self) -> Vec<RemovedItem> {
        let old_files = &self.before.workbench.files;
        let new_files = &self.after.workbench.files;
        let mut items = Vec::new();
        let is_newcomer = |file: &DesignFile| old_files.get(&file.name).is_none();
        for (index, file) in old_files.0.iter().enumerate() {
            let is_kept = match new_files.get(&file.name) {
                Some(new) => !self.is_replacement || new.text == file.text,
                None if self.is_replacement => new_files
                    .0
                    .iter()
                    .any(|new| is_newcomer(new) && new.text == file.text),
                // A file that was only renamed keeps its place in the list.
                None => new_files.0.get(index).is_some_and(is_newcomer),
            };
            if !is_kept {
                let content = RemovedContent::File {
                    files: self.files_needed_by(&file.name),
                    players: self.former_players_of(&file.name),
                };
                items.push(self.item(format!("The file {}", file.name), None, content));
            }
        }
        items
    }

    fn former_players_of(&self, file_name: &str) -> Vec<(String, String)> {
        let mut players = Vec::new();
        for old in &self.before.games {
            if old.rules == file_name
                && let Some(new) = self.after.game(&old.id)
                && new.rules != file_name
            {
                players.push((new.id.clone(), new.rules.clone()));
            }
        }
        players
    }

    fn removed_characters(&self, old: &StoredGame, new: &StoredGame) -> Option<RemovedItem> {
        let old_party = &old.table.party;
        if *old_party == new.table.party {
            return None;
        }
        let old_sheets = sheets_without_points(old_party);
        let new_sheets = sheets_without_points(&new.table.party);
        let newcomers = missing_indices(&new_sheets, &old_sheets);
        let successors = || newcomers.iter().map(|&index| &new_sheets[index]);
        let (label, content) = match missing_indices(&old_sheets, &new_sheets)[..] {
            [] => return None,
            [index] if successors().any(|new| is_small_edit(&old_sheets[index], new)) => {
                return None;
            }
            [index] => {
                let record = old_party[index].clone();
                let name = character_name(&record);
                let was_replaced = successors().any(|new| same_name(character_name(new), name));
                let label = format!("{name}'s sheet");
                (
                    label,
                    RemovedContent::Character {
                        record,
                        was_replaced,
                    },
                )
            }
            _ => {
                let count = format_count(old_party.len() as u64, "character", "characters");
                let records = old_party.clone();
                (
                    format!("A party of {count}"),
                    RemovedContent::Party { records },
                )
            }
        };
        Some(self.item(label, Some(&old.id), content))
    }

    /// Keeps the whole list as it was, unless one threat was only changed, which Undo is enough for.
    fn removed_threats(&self, old: &StoredGame, new: &StoredGame) -> Option<RemovedItem> {
        let records = &old.table.threats;
        if *records == new.table.threats {
            return None;
        }
        let missing_count = missing_indices(records, &new.table.threats).len();
        if missing_count == 0
            || (missing_count == 1 && records.len() > 1 && records.len() == new.table.threats.len())
        {
            return None;
        }
        let count = format_count(records.len() as u64, "threat", "threats");
        let records = records.clone();
        let content = RemovedContent::Threats { records };
        Some(self.item(format!("A list of {count}"), Some(&old.id), content))
    }

    fn removed_bearers(&self, old: &StoredGame, new: &StoredGame) -> Option<RemovedItem> {
        let old_bearers = &old.table.scene.bearers;
        let new_bearers = &new.table.scene.bearers;
        let mut missing: Vec<&Bearer> = old_bearers.iter().collect();
        // One who is still there by name, or is there under a new name, was only changed.
        missing.retain(|bearer| {
            !new_bearers.iter().any(|new| {
                let is_newcomer = old_bearers.iter().all(|old| old.name != new.name);
                new.name == bearer.name || (is_newcomer && new.effects == bearer.effects)
            })
        });
        let (label, content) = match missing.as_slice() {
            [] => return None,
            [bearer] => {
                let bearer = (*bearer).clone();
                let label = format!("{}, in the scene", bearer.name);
                (label, RemovedContent::Bearer { bearer })
            }
            _ => {
                let scene = old.table.scene.clone();
                let label = format!("A scene of {}", old_bearers.len());
                (label, RemovedContent::Scene { scene })
            }
        };
        Some(self.item(label, Some(&old.id), content))
    }
}

/// Lists the places of the records that `others` lacks. Of two equal records, each needs its own match.
fn missing_indices(records: &[CharacterRecord], others: &[CharacterRecord]) -> Vec<usize> {
    let mut unmatched_counts = IndexMap::<_, usize>::new();
    for other in others {
        *unmatched_counts.entry(record_key(other)).or_default() += 1;
    }
    let mut missing = Vec::new();
    for (index, record) in records.iter().enumerate() {
        match unmatched_counts.get_mut(&record_key(record)) {
            Some(count @ 1..) => *count -= 1,
            _ => missing.push(index),
        }
    }
    missing
}

/// Copies sheets without their points in hand and their wounds, which change all through play.
fn sheets_without_points(party: &[CharacterRecord]) -> Vec<CharacterRecord> {
    let mut sheets = party.to_vec();
    for sheet in &mut sheets {
        sheet.shift_remove(ColumnRole::Wounds.word());
        for resource in Resource::BUILT_IN {
            sheet.shift_remove(points_column(resource));
        }
    }
    sheets
}

/// Tells whether a sheet lives on with at most one entry changed, which Undo is enough for.
fn is_small_edit(old: &CharacterRecord, new: &CharacterRecord) -> bool {
    let changed = old
        .iter()
        .filter(|(column, cell)| new.get(*column) != Some(cell));
    changed.count() <= 1
}
