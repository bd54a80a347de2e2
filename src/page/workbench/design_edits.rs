//! Every edit that can be made to the designer's files. One that fails changes nothing.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::file_editor::FileEditor;
use super::first_chart::{chart_of_line, first_chart_question};
use super::key_edits::KeyEdit;
use super::new_action::NewAction;
use super::new_files::{NewFileOptions, create_file};
use super::new_game::NewGameRules;
use super::recipes::RecipeChoice;
use super::stored_workbench::Workbench;
use super::tunable_keys::rulebook_to_tune;
use super::uploaded_files::read_upload;
use crate::error::{Result, bad_input};
use crate::page::design_file::{DesignFileKind, TunableKey, file_name_from_title, file_stem};
use crate::page::design_folder::DesignFolder;
use crate::page::world::PageWorld;
use crate::rulebook::Rulebook;
use crate::text::phrase::format_list;
use crate::toml_tree::{TomlPath, path_from_keys};

const MAX_PINNED_QUESTIONS: usize = 20;

/// An edit to the designer's files. Each `file` is the name of the file to edit.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "change", rename_all = "kebab-case")]
pub enum DesignEdit {
    /// Changes nothing, and so only shows the files.
    None,
    /// Adds files from the user's disk.
    Open {
        /// The name of each file, and its bytes in base 64.
        files: Vec<(String, String)>,
        /// The kind to assume for a file that does not parse.
        kind: DesignFileKind,
    },
    /// Adds the files that came in a link.
    Adopt {
        files: DesignFolder,
        /// The link's command line, whose question is pinned to its rulebook.
        #[cfg_attr(test, ts(optional))]
        line: Option<String>,
    },
    /// Makes a new file from the starting point that `from` names.
    Start {
        kind: DesignFileKind,
        from: String,
        name: String,
        /// An edit of the new file, so that one step both starts it and changes it.
        #[cfg_attr(test, ts(optional))]
        first_edit: Option<Box<DesignEdit>>,
    },
    /// Makes the rulebook of a game of the designer's own.
    StartGame {
        game: NewGameRules,
    },
    /// Applies a recipe to a rulebook, or takes it out.
    Recipe {
        file: String,
        recipe: RecipeChoice,
    },
    AddAction {
        file: String,
        action: NewAction,
    },
    /// Makes a file the open one of its kind.
    Choose {
        file: String,
    },
    Copy {
        file: String,
        name: String,
    },
    Rename {
        file: String,
        name: String,
    },
    Delete {
        file: String,
    },
    /// Replaces the whole text of a file.
    Type {
        file: String,
        text: String,
    },
    /// Edits the key at `path`, as a form does.
    EditKey {
        file: String,
        path: TomlPath,
        key_edit: KeyEdit,
    },
    /// Replaces a pinned question. With no `line` it removes one, and with no `index` it adds one.
    Pin {
        file: String,
        index: Option<usize>,
        line: Option<String>,
    },
    /// Sets the keys by which a file of claims is tuned.
    TunableKeys {
        file: String,
        keys: Vec<TunableKey>,
    },
    /// Writes a result of tuning a file of claims into their rulebook.
    Tune {
        file: String,
        /// Each is `KEY=VALUE`, as `--set` takes it.
        settings: Vec<String>,
    },
    /// Replaces the tactics of the combatant whose name is `combatant`.
    Tactics {
        file: String,
        combatant: String,
        /// Each is an inline TOML table.
        tactics: Vec<String>,
    },
}

/// The files after an edit, and what to tell the user of it.
pub struct DesignEditResult {
    pub workbench: Workbench,
    /// It is empty if the edit needs no comment.
    pub message: String,
    pub warnings: Vec<String>,
    /// The path of what the edit added to a file.
    pub added_path: Option<TomlPath>,
}

/// Makes one edit. `world` must hold the files as they are before it.
pub fn apply_design_edit(
    workbench: Workbench,
    edit: DesignEdit,
    world: &PageWorld,
) -> Result<DesignEditResult> {
    let mut editor = WorkbenchEditor {
        workbench,
        world,
        warnings: Vec::new(),
        added_path: None,
    };
    let message = editor.apply(edit)?;
    editor.workbench.files.check()?;
    Ok(DesignEditResult {
        workbench: editor.workbench,
        message,
        warnings: editor.warnings,
        added_path: editor.added_path,
    })
}

/// A workbench in the middle of an edit.
struct WorkbenchEditor<'a> {
    workbench: Workbench,
    world: &'a PageWorld,
    warnings: Vec<String>,
    added_path: Option<TomlPath>,
}

impl WorkbenchEditor<'_> {
    /// Makes the edit, and gives the message for the user. So do the methods that it returns from.
    fn apply(&mut self, edit: DesignEdit) -> Result<String> {
        match edit {
            DesignEdit::None => {}
            DesignEdit::Open { files, kind } => return self.open_uploads(&files, kind),
            DesignEdit::Adopt { files, line } => return self.adopt_files(files, line.as_deref()),
            DesignEdit::Start {
                kind,
                from,
                name,
                first_edit,
            } => {
                let started = self.start_file(kind, &from, &name)?;
                let edited = self.apply(first_edit.map_or(DesignEdit::None, |edit| *edit))?;
                return Ok(format!("{edited} {started}").trim_start().into());
            }
            DesignEdit::StartGame { game } => return self.start_game(&game),
            DesignEdit::Recipe { file, recipe } => {
                return self.edit_file(&file, |editor| recipe.apply(editor));
            }
            DesignEdit::AddAction { file, action } => {
                self.added_path = Some(self.edit_file(&file, |editor| editor.add_action(&action))?);
                return Ok(format!("Added {}.", action.name.trim()));
            }
            DesignEdit::Choose { file } => self.mark_open(&file)?,
            DesignEdit::Copy { file, name } => return self.copy_file(&file, &name),
            DesignEdit::Rename { file, name } => return self.rename_file(&file, &name),
            DesignEdit::Delete { file } => return Ok(self.delete_file(&file)),
            DesignEdit::Type { file, text } => {
                let without_byte_order_mark = text.trim_start_matches('\u{feff}');
                self.workbench.files.require_mut(&file)?.text = without_byte_order_mark.into();
            }
            DesignEdit::EditKey {
                file,
                path,
                key_edit,
            } => {
                self.added_path =
                    self.edit_file(&file, |editor| editor.apply_key_edit(&path, &key_edit))?;
                if matches!(key_edit, KeyEdit::Remove) {
                    return Ok("Removed. Undo brings it back as you had it.".into());
                }
            }
            DesignEdit::Pin { file, index, line } => {
                self.set_pinned_question(&file, index, line)?
            }
            DesignEdit::TunableKeys { file, keys } => {
                self.workbench.files.require_mut(&file)?.tunable_keys = keys;
            }
            DesignEdit::Tune { file, settings } => return self.apply_tuning(&file, &settings),
            DesignEdit::Tactics {
                file,
                combatant,
                tactics,
            } => {
                self.edit_file(&file, |editor| editor.replace_tactics(&combatant, &tactics))?;
                return Ok(format!("{combatant} has the new tactics."));
            }
        }
        Ok(String::new())
    }

    fn open_uploads(
        &mut self,
        uploads: &[(String, String)],
        default_kind: DesignFileKind,
    ) -> Result<String> {
        let mut files = Vec::new();
        for (name, base64_bytes) in uploads {
            files.extend(read_upload(name, base64_bytes, default_kind)?);
        }
        let names = self.add_files(DesignFolder(files))?;
        Ok(format!("Opened {names}."))
    }

    /// A link carries no pinned charts, so its rulebook gets that of its question, or a first one.
    fn adopt_files(&mut self, mut files: DesignFolder, line: Option<&str>) -> Result<String> {
        let rules_name = files.of_kind(DesignFileKind::Rules).next();
        if let Some(name) = rules_name.map(|file| file.name.clone()) {
            let text = &files.require(&name)?.text;
            let rulebook = Rulebook::from_text(name.as_ref(), text, &|path| files.import(path));
            let first_chart = rulebook.ok().as_ref().map(first_chart_question);
            let chart = line.and_then(chart_of_line).or(first_chart);
            files.require_mut(&name)?.pinned_questions.extend(chart);
        }
        let names = self.add_files(files)?;
        Ok(format!("Kept a copy: {names}."))
    }

    fn start_game(&mut self, game: &NewGameRules) -> Result<String> {
        let message = self.start_file(DesignFileKind::Rules, &game.dice, &game.title)?;
        self.edit_file(&file_name_from_title(&game.title), |editor| {
            editor.furnish_game(game)?;
            editor.file.pinned_questions = vec![first_chart_question(&editor.parse_rulebook()?)];
            Ok(())
        })?;
        Ok(message)
    }

    fn start_file(
        &mut self,
        kind: DesignFileKind,
        starting_point: &str,
        title: &str,
    ) -> Result<String> {
        self.unused_file_name(title)?;
        let open_rules = self.workbench.open_file(DesignFileKind::Rules);
        let options = NewFileOptions {
            kind,
            starting_point,
            title,
            open_rules_name: open_rules.map(|file| file.name.as_str()),
        };
        let files = create_file(&options, self.world, &mut self.warnings)?;
        let names = self.add_files(files)?;
        Ok(format!("Started {names}."))
    }

    fn copy_file(&mut self, name: &str, title: &str) -> Result<String> {
        let copy_name = self.unused_file_name(title)?;
        let mut copy = self.workbench.files.require(name)?.clone();
        copy.name = copy_name;
        let copy_name = self.add_files(DesignFolder(vec![copy]))?;
        self.retitle(&copy_name, title)?;
        Ok(format!("Copied {name} to {copy_name}."))
    }

    fn rename_file(&mut self, old_name: &str, title: &str) -> Result<String> {
        let keeps_name = !title.trim().is_empty() && file_name_from_title(title) == old_name;
        let new_name = if keeps_name {
            old_name.into()
        } else {
            self.unused_file_name(title)?
        };
        self.workbench.files.require_mut(old_name)?.name = new_name.clone();
        let renames = IndexMap::from([(old_name.to_lowercase(), new_name.clone())]);
        for file in &mut self.workbench.files.0 {
            file.update_references(&renames)?;
        }
        self.mark_open(&new_name)?;
        self.retitle(&new_name, title)?;
        if keeps_name {
            return Ok(format!("Its title is now {}.", title.trim()));
        }
        Ok(format!("{old_name} is now {new_name}."))
    }

    /// Replaces what a file calls itself, where it does.
    fn retitle(&mut self, name: &str, title: &str) -> Result<()> {
        let title = file_stem(title.trim());
        for (key, text) in [("title", title), ("name", file_stem(name))] {
            let file = self.workbench.files.require(name)?;
            if file.top_level_text(key).is_some() {
                self.set_top_level_text(name, key, text)?;
            }
        }
        Ok(())
    }

    fn delete_file(&mut self, name: &str) -> String {
        let folder = &mut self.workbench.files;
        let mut dependents = Vec::new();
        for file in &folder.0 {
            let needed = folder.with_dependencies([file.name.as_str()]);
            // The first is the file itself.
            if needed.iter().skip(1).any(|needed| needed.name == name) {
                dependents.push(&file.name);
            }
        }
        if !dependents.is_empty() {
            let dependents = format_list(dependents, "and");
            self.warnings.push(format!(
                "It is named in {dependents}. Choose other rules there, or undo this."
            ));
        }
        folder.0.retain(|file| file.name != name);
        self.workbench.open.retain(|_, open_name| open_name != name);
        format!("Removed {name}.")
    }

    fn set_pinned_question(
        &mut self,
        name: &str,
        index: Option<usize>,
        line: Option<String>,
    ) -> Result<()> {
        let pinned = &mut self.workbench.files.require_mut(name)?.pinned_questions;
        let existing_index = index.filter(|&index| index < pinned.len());
        match (existing_index, line) {
            (Some(index), Some(line)) => pinned[index] = line,
            (Some(index), None) => {
                pinned.remove(index);
            }
            (None, Some(line)) => pinned.push(line),
            (None, None) => {}
        }
        if pinned.len() > MAX_PINNED_QUESTIONS {
            bad_input!("The limit is {MAX_PINNED_QUESTIONS} pinned charts. Unpin one first.");
        }
        Ok(())
    }

    fn apply_tuning(&mut self, claims_name: &str, settings: &[String]) -> Result<String> {
        let folder = &self.workbench.files;
        let named_rules = folder.require(claims_name)?.top_level_text("rules");
        let rules_name = match named_rules.and_then(|name| folder.get(&name)) {
            Some(rules_file) => rules_file.name.clone(),
            None => self.start_rules_for_claims(claims_name)?,
        };
        self.edit_file(&rules_name, |editor| editor.apply_settings(settings))?;
        self.mark_open(&rules_name)?;
        Ok(format!("Applied to {rules_name}."))
    }

    /// Gives claims about a built-in rulebook a file that extends it, since a built-in one cannot be
    /// changed. Returns the name of that file.
    fn start_rules_for_claims(&mut self, claims_name: &str) -> Result<String> {
        let base = rulebook_to_tune(self.world, claims_name)?;
        let options = NewFileOptions {
            kind: DesignFileKind::Rules,
            starting_point: &base.name,
            title: "Tuned rules",
            open_rules_name: None,
        };
        let files = create_file(&options, self.world, &mut self.warnings)?;
        let rules_name = self.add_files(files)?;
        self.set_top_level_text(claims_name, "rules", &rules_name)?;
        Ok(rules_name)
    }

    /// Adds files, opens the first of each kind, and gives their names as a list in words.
    fn add_files(&mut self, files: DesignFolder) -> Result<String> {
        let wanted_names: Vec<String> = files.0.iter().map(|file| file.name.clone()).collect();
        let names = self.workbench.files.merge(files)?;
        for (wanted, name) in wanted_names.iter().zip(&names) {
            if wanted.to_lowercase() != name.to_lowercase() {
                self.warnings.push(format!(
                    "Your own {wanted} is as it was. The new one is {name}."
                ));
            }
        }
        for name in names.iter().rev() {
            self.mark_open(name)?;
        }
        Ok(format_list(names, "and"))
    }

    fn mark_open(&mut self, name: &str) -> Result<()> {
        let file = self.workbench.files.require(name)?;
        self.workbench.open.insert(file.kind, file.name.clone());
        Ok(())
    }

    /// Gives the file name for a title, and fails if a file has that name already.
    fn unused_file_name(&self, title: &str) -> Result<String> {
        if title.trim().is_empty() {
            bad_input!("Give it a name.");
        }
        let name = file_name_from_title(title);
        if self.workbench.files.get(&name).is_some() {
            bad_input!("There is a {name} already. Choose another name.");
        }
        Ok(name)
    }

    fn set_top_level_text(&mut self, name: &str, key: &str, text: &str) -> Result<()> {
        self.edit_file(name, |editor| {
            editor.write(&path_from_keys(&[key]), text.into())
        })
    }

    fn edit_file<T>(
        &mut self,
        name: &str,
        edit: impl FnOnce(&mut FileEditor) -> Result<T>,
    ) -> Result<T> {
        let file = self.workbench.files.require_mut(name)?;
        let mut editor = FileEditor::new(file, self.world);
        let result = edit(&mut editor)?;
        *file = editor.file;
        Ok(result)
    }
}
