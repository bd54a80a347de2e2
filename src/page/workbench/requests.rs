//! The requests of the Design view.

use serde::{Deserialize, Serialize};

use super::base_rulebook::nearest_rulebook;
use super::design_edits::{DesignEdit, apply_design_edit};
use super::file_outline::{FileOutline, outline_file};
use super::new_action::NewActionForm;
use super::new_files::list_starting_points;
use super::new_game::list_dice;
use super::outline_types::OutlineView;
use super::recipes::{GalleryView, RecipeGallery};
use super::stored_workbench::Workbench;
use super::tunable_keys::{TunableKeySuggestion, rulebook_to_tune, suggest_tunable_keys};
use super::tunable_values::{TunableValue, list_tunable_values};
use super::workbench_reply::WorkbenchReply;
use crate::command::open_unchanged_rulebook;
use crate::error::Result;
use crate::page::design_file::{DesignFileKind, TunableKey, file_name_from_title};
use crate::page::world::PageWorld;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "op", rename_all = "kebab-case")]
pub enum DesignRequest {
    /// Changes the designer's files.
    EditDesign { stored: Workbench, edit: DesignEdit },
    /// Shows house rules for `from` as they would be if they were started, and stores nothing.
    DraftRules { stored: Workbench, from: String },
    /// Lists the recipes that suit a rulebook, each with what it would do.
    Recipes { file: String, view: GalleryView },
    /// Gives the questions that make a new action of a rulebook.
    ActionForm { file: String },
    /// Lists the dice that a new game can have.
    GameDice,
    /// Lists what a new file can start from.
    StartingPoints { kind: DesignFileKind },
    /// Gives one of the designer's files as a form.
    Outline { file: String, view: OutlineView },
    /// Lists the keys that tuning a file of claims might move.
    TunableKeys { file: String, search: String },
    /// Lists the values that can be ticked for one of those keys.
    TunableValues { file: String, tunable: TunableKey },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "op", content = "done", rename_all = "kebab-case")]
pub enum DesignResponse {
    EditDesign(Box<WorkbenchReply>),
    DraftRules(Box<DraftRules>),
    Recipes(RecipeGallery),
    ActionForm(Box<NewActionForm>),
    /// Each is the name of a rulebook, and its title.
    GameDice(Vec<(String, String)>),
    /// Each is the name of a starting point, and its label.
    StartingPoints(Vec<(String, String)>),
    Outline(Box<FileOutline>),
    TunableKeys(Vec<TunableKeySuggestion>),
    TunableValues(Vec<TunableValue>),
}

/// House rules that change nothing yet. Their first edit is what starts their file.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DraftRules {
    /// The title to start them with.
    title: String,
    /// The designer's files as they would then be.
    state: WorkbenchReply,
}

impl DraftRules {
    fn new(stored: Workbench, from: String, world: &mut PageWorld) -> Result<DraftRules> {
        let mut title = format!("Our {}", open_unchanged_rulebook(world, &from)?.title);
        let mut number = 1;
        while stored.files.get(&file_name_from_title(&title)).is_some() {
            number += 1;
            title = format!("Our rules {number}");
        }
        let start = DesignEdit::Start {
            kind: DesignFileKind::Rules,
            from,
            name: title.clone(),
            first_edit: None,
        };
        let state = edit_design(stored, start, world)?;
        Ok(DraftRules { title, state })
    }
}

impl DesignRequest {
    pub fn handle(self, world: &mut PageWorld) -> Result<DesignResponse> {
        let response = match self {
            DesignRequest::EditDesign { stored, edit } => {
                DesignResponse::EditDesign(Box::new(edit_design(stored, edit, world)?))
            }
            DesignRequest::DraftRules { stored, from } => {
                DesignResponse::DraftRules(Box::new(DraftRules::new(stored, from, world)?))
            }
            DesignRequest::Recipes { file, view } => {
                let file = world.state.files.require(&file)?;
                DesignResponse::Recipes(RecipeGallery::new(file, &view, world)?)
            }
            DesignRequest::ActionForm { file } => {
                let rulebook = nearest_rulebook(world.state.files.require(&file)?, world);
                DesignResponse::ActionForm(Box::new(NewActionForm::new(&rulebook)))
            }
            DesignRequest::GameDice => DesignResponse::GameDice(list_dice()),
            DesignRequest::TunableValues { file, tunable } => {
                let rulebook = rulebook_to_tune(world, &file)?;
                DesignResponse::TunableValues(list_tunable_values(&rulebook, &tunable))
            }
            DesignRequest::StartingPoints { kind } => {
                DesignResponse::StartingPoints(list_starting_points(kind, world))
            }
            DesignRequest::Outline { file, view } => {
                let file = world.state.files.require(&file)?;
                DesignResponse::Outline(Box::new(outline_file(file, &view, world)))
            }
            DesignRequest::TunableKeys { file, search } => {
                DesignResponse::TunableKeys(suggest_tunable_keys(world, &file, &search)?)
            }
        };
        Ok(response)
    }
}

/// Makes one edit, and leaves `world` holding the files as they are after it.
pub fn edit_design(
    stored: Workbench,
    edit: DesignEdit,
    world: &mut PageWorld,
) -> Result<WorkbenchReply> {
    world.state.files = stored.files.clone();
    let result = apply_design_edit(stored, edit, world)?;
    world.state.files = result.workbench.files.clone();
    Ok(WorkbenchReply::new(result, world))
}
