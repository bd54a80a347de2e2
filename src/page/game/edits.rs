//! Every change that can be made to a user's work. One that fails changes nothing.

use serde::{Deserialize, Serialize};

use super::bring_back::bring_back;
use super::file_changes::{check_games_keep_their_rules, edit_files};
use super::first_run::{list_tours, sample_for};
use super::history::{EditStamp, RemovedItem, UndoStep, WorkComparison, changed_games};
use super::import::{
    AddedFiles, ClashChoice, SavedFile, add_saved_game, game_from_party, list_clashes,
};
use super::rules_choice::{rules_title, warn_of_unplayable};
use super::stored_work::{DEFAULT_GAME_NAME, StoredGame, StoredWork};
use super::table_patch::TablePatch;
use crate::command::World;
use crate::error::{Audience, Result, bad_input};
use crate::page::party::StoredParty;
use crate::page::scene::{SceneEdit, edit_scene};
use crate::page::workbench::{DesignEdit, WorkbenchReply};
use crate::page::world::PageWorld;
use crate::text::phrase::{capitalised, format_count, sanitize_line};

const MAX_GAME_NAME_CHARS: usize = 60;

/// One change to the work. Those that name no game are to the open one.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "change", rename_all = "kebab-case")]
pub enum WorkEdit {
    /// Starts a game and opens it. One with no name is given one.
    NewGame {
        name: Option<String>,
        rules: String,
    },
    /// Starts the game of one of the first run's tours.
    Tour {
        index: usize,
    },
    RenameGame {
        name: String,
    },
    RemoveGame,
    ChooseRules {
        rules: String,
    },
    /// Fills an empty game with the sample party, foes and scene of its rules.
    LoadSample,
    EditScene {
        edit: SceneEdit,
    },
    /// Takes the result of an edit of the party, which `message` describes.
    SetTable {
        table: StoredParty,
        message: String,
    },
    EditFiles {
        edit: DesignEdit,
    },
    /// Takes in a file that the page saved. With no `on_clash`, it stops at any clash and lists them.
    OpenFile {
        name: String,
        text: String,
        on_clash: Option<ClashChoice>,
    },
    BringBack {
        item: RemovedItem,
    },
    Undo {
        step: UndoStep,
    },
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EditWorkRequest {
    work: StoredWork,
    open_game: Option<String>,
    edit: WorkEdit,
    stamp: EditStamp,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EditedWork {
    work: StoredWork,
    open_game: Option<String>,
    /// What the edit did. It is empty if that needs no comment.
    message: String,
    warnings: Vec<String>,
    /// What takes the edit back. An edit that changed nothing has none.
    step: Option<UndoStep>,
    removals: Vec<RemovedItem>,
    /// What the Design view shows, after an edit of its files.
    design: Option<WorkbenchReply>,
    /// The names of the games that a file would replace.
    clashes: Vec<String>,
}

impl EditWorkRequest {
    pub fn handle(self, world: &mut PageWorld) -> Result<EditedWork> {
        let before = &self.work;
        let is_replacement = matches!(self.edit, WorkEdit::OpenFile { .. });
        let is_ready_made = matches!(
            self.edit,
            WorkEdit::NewGame { .. } | WorkEdit::Tour { .. } | WorkEdit::LoadSample
        );
        let is_from_history = matches!(
            self.edit,
            WorkEdit::Undo { .. } | WorkEdit::BringBack { .. }
        );
        let is_scene_edit = matches!(self.edit, WorkEdit::EditScene { .. });
        world.state.files = before.workbench.files.clone();
        let mut editor = WorkEditor {
            result: EditedWork {
                work: before.clone(),
                open_game: self.open_game.clone(),
                ..EditedWork::default()
            },
            new_id: &self.stamp.id,
            world,
        };
        editor.result.message = editor.apply(self.edit)?;
        let mut result = editor.result;
        if result.work == *before {
            return Ok(result);
        }
        check_games_keep_their_rules(before, &result.work)?;
        // The history was stored unchecked, and the work may since have grown to a limit.
        if is_from_history && let Err(fault) = result.work.check() {
            bad_input!(
                "That cannot be brought back. {}",
                capitalised(&fault.message(Audience::Page))
            );
        }

        let is_own_work = !is_ready_made && !is_replacement;
        result.work.needs_saving =
            (before.needs_saving || is_own_work) && result.work.has_content();
        let comparison = WorkComparison {
            before,
            after: &result.work,
            stamp: &self.stamp,
            is_replacement,
        };
        result.removals = comparison.removed_items();
        let is_workbench_changed = before.workbench != result.work.workbench;
        let mut step = UndoStep {
            edit_id: self.stamp.id.clone(),
            message: result.message.clone(),
            open_before: self.open_game,
            open_after: result.open_game.clone(),
            games: changed_games(before, &result.work),
            workbench: is_workbench_changed.then(|| before.workbench.clone()),
            table_patch: None,
        };
        if is_scene_edit
            && let Some((id, Some(old_game))) = step.games.pop()
            && let Some(game) = result.work.game(&id)
        {
            step.table_patch = Some(TablePatch::back_to(&old_game, game));
        }
        result.step = Some(step);
        Ok(result)
    }
}

/// The work in the middle of an edit.
struct WorkEditor<'a> {
    result: EditedWork,
    /// The id for a game that the edit starts.
    new_id: &'a str,
    world: &'a mut PageWorld,
}

impl WorkEditor<'_> {
    /// Makes the edit, and gives the message for the user. So do the methods that it returns from.
    fn apply(&mut self, edit: WorkEdit) -> Result<String> {
        match edit {
            WorkEdit::NewGame { name, rules } => self.new_game(name.as_deref(), &rules),
            WorkEdit::Tour { index } => self.start_tour(index),
            WorkEdit::RenameGame { name } => self.rename_game(&name),
            WorkEdit::RemoveGame => self.remove_game(),
            WorkEdit::ChooseRules { rules } => self.choose_rules(rules),
            WorkEdit::LoadSample => self.load_sample(),
            WorkEdit::EditScene { edit } => self.edit_scene(edit),
            WorkEdit::SetTable { mut table, message } => {
                // A party's old file may name rules, which must not become the game's unasked.
                table.rules = None;
                self.open_game()?.table = table;
                Ok(message)
            }
            WorkEdit::EditFiles { edit } => self.edit_files(edit),
            WorkEdit::OpenFile {
                name,
                text,
                on_clash,
            } => self.open_file(&name, &text, on_clash),
            WorkEdit::BringBack { item } => self.bring_back(item),
            WorkEdit::Undo { step } => self.undo(step),
        }
    }

    fn open_game(&mut self) -> Result<&mut StoredGame> {
        let id = self.result.open_game.as_deref().unwrap_or_default();
        self.result.work.require_game(id)
    }

    fn add_and_open(&mut self, game: StoredGame) {
        self.result.open_game = Some(self.result.work.add_game(game).id.clone());
    }

    /// Tidies a name that was typed for a game, and refuses one that cannot be used.
    fn checked_name(&self, typed: &str) -> Result<String> {
        let name = sanitize_line(typed).trim().to_owned();
        if !(1..=MAX_GAME_NAME_CHARS).contains(&name.chars().count()) {
            bad_input!("Give the game a name of 1 to {MAX_GAME_NAME_CHARS} letters.");
        }
        if self.result.work.has_game_named(&name) {
            bad_input!("Another game is called {name}. Choose another name.");
        }
        Ok(name)
    }

    fn new_game(&mut self, typed_name: Option<&str>, rules: &str) -> Result<String> {
        let name = match typed_name {
            Some(typed) => self.checked_name(typed)?,
            None => DEFAULT_GAME_NAME.into(),
        };
        self.add_and_open(StoredGame::new(self.new_id, &name, rules));
        Ok(String::new())
    }

    fn start_tour(&mut self, index: usize) -> Result<String> {
        let Some(tour) = list_tours().into_iter().nth(index) else {
            bad_input!("There is no such sample.")
        };
        let mut workbench = StoredWork::default().workbench;
        for file in &tour.files.0 {
            workbench.open.insert(file.kind, file.name.clone());
        }
        workbench.files = tour.files;
        let added = AddedFiles::add_workbench(workbench, &mut self.result.work)?;
        self.world.state.files = self.result.work.workbench.files.clone();
        let rules = added.new_name(&tour.rules);
        self.add_and_open(StoredGame::new(self.new_id, &tour.game_name, &rules));
        if tour.has_sample {
            self.load_sample()?;
        }
        Ok(tour.message)
    }

    fn rename_game(&mut self, typed: &str) -> Result<String> {
        // The game's own name is no obstacle to the new one.
        self.open_game()?.name.clear();
        let name = self.checked_name(typed)?;
        self.open_game()?.name = name.clone();
        Ok(format!("This game is now called {name}."))
    }

    fn remove_game(&mut self) -> Result<String> {
        let StoredGame { id, name, .. } = self.open_game()?.clone();
        let games = &mut self.result.work.games;
        games.retain(|game| game.id != id);
        self.result.open_game = games.last().map(|game| game.id.clone());
        Ok(format!("Removed the game {name}."))
    }

    fn choose_rules(&mut self, rules: String) -> Result<String> {
        self.open_game()?.rules = rules;
        let game = self.open_game()?.clone();
        let warning = warn_of_unplayable(&game.table, &game.rules, self.world);
        self.result.warnings.extend(warning);
        let title = rules_title(&game.rules, self.world);
        Ok(format!("{} now plays {title}.", game.name))
    }

    fn load_sample(&mut self) -> Result<String> {
        let rules = self.open_game()?.rules.clone();
        let Some(sample) = sample_for(&self.world.rulebook(&rules)?) else {
            bad_input!("These rules have no sample party. Add your own characters.")
        };
        let game = self.open_game()?;
        if !game.is_empty() {
            bad_input!(
                "This game has a party or a scene already. Start a new game for the sample."
            );
        }
        game.table = sample;
        Ok("Added a sample party, with foes and a scene.".into())
    }

    fn edit_scene(&mut self, edit: SceneEdit) -> Result<String> {
        let id = self.result.open_game.as_deref().unwrap_or_default();
        let game = self.result.work.require_game(id)?;
        self.world.state.chosen_rules = Some(game.rules.clone());
        let (table, message) = edit_scene(&game.table, edit, self.world)?;
        game.table = table;
        Ok(message)
    }

    fn edit_files(&mut self, edit: DesignEdit) -> Result<String> {
        self.world.state.party = self.open_game()?.table.party.clone();
        let open_game = self.result.open_game.as_deref().unwrap_or_default();
        let reply = edit_files(edit, open_game, &mut self.result.work, self.world)?;
        let message = reply.message.clone();
        self.result.warnings = reply.warnings.clone();
        self.result.design = Some(reply);
        Ok(message)
    }

    fn open_file(&mut self, name: &str, text: &str, choice: Option<ClashChoice>) -> Result<String> {
        let work = &mut self.result.work;
        match SavedFile::read(name, text)? {
            SavedFile::Everything(saved) => self.open_everything(name, saved, choice),
            SavedFile::DesignFiles(workbench) => {
                AddedFiles::add_workbench(workbench, work)?;
                if work.games.is_empty() {
                    self.add_game_from_party(StoredParty::new(Vec::new()));
                }
                Ok(format!("The files of {name} are under Design."))
            }
            SavedFile::PartyAndScene(table) => {
                self.add_game_from_party(table);
                Ok(format!("Opened {name} as a new game."))
            }
        }
    }

    fn add_game_from_party(&mut self, table: StoredParty) {
        self.world.state.files = self.result.work.workbench.files.clone();
        let chosen_rules = table.rules.clone();
        let mut game = StoredGame::new(self.new_id, DEFAULT_GAME_NAME, "");
        game.table = table;
        let game = game_from_party(game, &[], &self.result.work, self.world);
        if let Some(missing) = chosen_rules.filter(|name| *name != game.rules) {
            let title = rules_title(&game.rules, self.world);
            self.result.warnings.push(format!(
                "It was played by {missing}, which is not here, so it plays {title}."
            ));
        }
        let warning = warn_of_unplayable(&game.table, &game.rules, self.world);
        self.result.warnings.extend(warning);
        self.add_and_open(game);
    }

    fn open_everything(
        &mut self,
        name: &str,
        saved: StoredWork,
        choice: Option<ClashChoice>,
    ) -> Result<String> {
        let work = &mut self.result.work;
        if choice.is_none() {
            self.result.clashes = list_clashes(&saved, work)?;
            if !self.result.clashes.is_empty() {
                return Ok(String::new());
            }
        }
        let games = format_count(saved.games.len() as u64, "game", "games");
        let files = format_count(saved.workbench.files.0.len() as u64, "file", "files");
        let added = AddedFiles::add_workbench(saved.workbench, work)?;
        let choice = choice.unwrap_or(ClashChoice::KeepBoth);
        let mut ids = Vec::new();
        for game in saved.games {
            ids.push(add_saved_game(added.follow(game), choice, work));
        }
        let open_game = &mut self.result.open_game;
        if !ids.is_empty() && !open_game.as_ref().is_some_and(|id| ids.contains(id)) {
            *open_game = ids.into_iter().next();
        }
        Ok(format!("Opened {name}, which holds {games} and {files}."))
    }

    fn bring_back(&mut self, item: RemovedItem) -> Result<String> {
        let result = &mut self.result;
        let mut sentences = vec![format!("{} is back.", item.label)];
        sentences.extend(bring_back(item, &mut result.work, &mut result.open_game)?);
        Ok(sentences.join(" "))
    }

    fn undo(&mut self, step: UndoStep) -> Result<String> {
        let message = match step.message.as_str() {
            "" => "Undone.".into(),
            done => format!("Undone: {done}"),
        };
        self.result.open_game = step.open_before.clone();
        step.restore(&mut self.result.work)?;
        Ok(message)
    }
}
