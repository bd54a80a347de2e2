//! A new action, made from the answers to four questions: who, what it rolls, how hard, and its cost.

use serde::{Deserialize, Serialize};
use toml_edit::InlineTable;

use super::file_editor::FileEditor;
use super::name_lists::NamePicker;
use super::resource_lists::resource_choices;
use crate::error::{Diagnostic, Result, bad_input};
use crate::page::form::field::{FormField, Widget};
use crate::question::{Input, Kind};
use crate::rulebook::Rulebook;
use crate::rulebook::keys::NameKind;
use crate::text::keyword_enum::Word;
use crate::text::numbers::parse_whole;
use crate::toml_tree::{EditValue, TomlPath, path_from_keys};

const MAX_COST: u16 = 100;

/// The questions that make an action, with all that can be picked in answer.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewActionForm {
    /// Each is a question that an action can answer, and its label. The game's own come first.
    uses: Vec<(String, String)>,
    splats: NamePicker,
    pool: NamePicker,
    difficulty: FormField,
    cost: FormField,
    resource: FormField,
    /// The answers that the form opens with.
    initial: NewAction,
}

/// The answers to those questions. The numbers are as they were typed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewAction {
    pub name: String,
    pub uses: Vec<String>,
    pub splats: Vec<String>,
    pub pool: Vec<String>,
    /// If this is empty, the action has the dice's base difficulty.
    pub difficulty: String,
    pub cost: String,
    pub resource: String,
    /// Whether further points of the resource can be spent on its rolls.
    pub can_spend: bool,
}

impl NewActionForm {
    pub fn new(rulebook: &Rulebook) -> NewActionForm {
        let mut kinds = rulebook.magic_questions();
        for kind in [Kind::Counter, Kind::Strip, Kind::Unweave, Kind::Suppress] {
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
        let uses = kinds
            .iter()
            .map(|&kind| (kind.word().into(), rulebook.question_label(kind)));

        let difficulty_label = if rulebook.difficulty_means_successes() {
            "The number that a die must reach"
        } else {
            "Difficulty"
        };
        let difficulty = Widget::number(Input::Difficulty.range());
        let resources = resource_choices(rulebook);
        NewActionForm {
            uses: uses.collect(),
            splats: NamePicker::of_names(NameKind::Splat, rulebook),
            pool: NamePicker::of_names(NameKind::Trait, rulebook),
            difficulty: FormField::new("difficulty", difficulty_label, difficulty)
                .with_default(rulebook.dice.plain.difficulty.peek()),
            cost: FormField::new("cost", "Points a roll", Widget::number(0..=MAX_COST))
                .with_default(0),
            initial: NewAction {
                uses: vec![kinds[0].word().into()],
                resource: resources[0].0.clone(),
                ..NewAction::default()
            },
            resource: FormField::new("resource", "Paid in", Widget::choice(resources)),
        }
    }
}

impl NewAction {
    /// Writes the action's table, but for its label.
    fn to_table(&self) -> Result<InlineTable> {
        if self.uses.is_empty() {
            bad_input!("Choose at least one thing that it can do.");
        }
        if self.pool.is_empty() {
            bad_input!("Choose the traits that it rolls.");
        }
        let mut table = InlineTable::new();
        if !self.splats.is_empty() {
            table.insert("splats", self.splats.iter().collect());
        }
        table.insert("pool", self.pool.iter().collect());
        if !self.difficulty.trim().is_empty() {
            let difficulty = parse_whole(&self.difficulty, &Input::Difficulty.range())
                .map_err(|reason| Diagnostic::input(format!("How hard it is: {reason}")))?;
            table.insert("difficulty", i64::from(difficulty).into());
        }
        if self.can_spend {
            table.insert("spends", self.resource.as_str().into());
        }
        if !self.cost.trim().is_empty() {
            let points = parse_whole(&self.cost, &(0..=MAX_COST))
                .map_err(|reason| Diagnostic::input(format!("What it costs: {reason}")))?;
            if points > 0 {
                let mut cost = InlineTable::new();
                cost.insert(&self.resource, i64::from(points).into());
                table.insert("cost", cost.into());
            }
        }
        for question in &self.uses {
            table.insert(question, EditValue::InlineTable(InlineTable::new()));
        }
        Ok(table)
    }
}

impl FileEditor<'_> {
    /// Adds an action to a rulebook, and returns its path. It fails if that would make a mistake.
    pub fn add_action(&mut self, action: &NewAction) -> Result<TomlPath> {
        let was_sound = self.parse_rulebook().is_ok();
        let table = action.to_table()?.into();
        let path = self.insert_named_entry(&path_from_keys(&["action"]), &action.name, table)?;
        if was_sound {
            self.parse_rulebook()?;
        }
        Ok(path)
    }
}
