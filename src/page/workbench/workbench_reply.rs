//! What the page's script is told of the designer's files after each edit.

use indexmap::IndexMap;
use serde::Serialize;

use super::base_rulebook::{BaseRulebook, nearest_rulebook};
use super::design_edits::DesignEditResult;
use super::fight_choices::{comparable_fights, variable_numbers};
use super::fight_tree::list_combatants;
use super::stored_workbench::Workbench;
use crate::command::{CommandLine, CommandName};
use crate::page::design_file::{DesignFile, DesignFileKind, TunableKey, base_name};
use crate::page::design_folder::DesignFolder;
use crate::page::world::PageWorld;
use crate::question::{Flag, Kind, Situation};
use crate::rulebook::Rulebook;
use crate::text::keyword_enum::Word;
use crate::toml_tree::TomlPath;

/// The designer's files after an edit, with all that the Design view shows of them.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WorkbenchReply {
    /// A sentence that tells what the edit did, or nothing.
    pub message: String,
    pub warnings: Vec<String>,
    /// The path of what the edit added to a file, so that the form can open it.
    added: Option<TomlPath>,
    /// What the browser is to store.
    pub stored: Workbench,
    open: OpenDesignFiles,
    /// What each file depends on, by the file's name.
    dependencies: IndexMap<String, FileDependencies>,
}

/// The file of each kind that is being worked on, if there is any file of that kind.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpenDesignFiles {
    rules: Option<OpenDesignFile>,
    claims: Option<OpenDesignFile>,
    fight: Option<OpenDesignFile>,
}

/// A file that is being worked on, with the command lines whose answers are shown beside it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpenDesignFile {
    name: String,
    /// The name of the rulebook that the file is, or that it names.
    rules: Option<String>,
    /// The name of the rulebook that those rules change, if they are one of the designer's files.
    base: Option<String>,
    /// The line that compares the rulebook with its base, audits the claims, or plays the fight.
    line: String,
    /// For each pinned question, the line that compares its answers under the base and the file.
    pins: Vec<String>,
    /// The command and the label of each question that its rules have, with the likeliest first.
    questions: Vec<(&'static str, String)>,
    /// The line that tunes the claims by their chosen keys.
    tune: String,
    /// The names of a fight's combatants who have tactics.
    combatants: Vec<String>,
    /// The name and the title of each other fight that a fight can be compared with.
    comparable_fights: Vec<(String, String)>,
    /// The numbers of a fight that a comparison can vary.
    variable_numbers: Vec<TunableKey>,
}

/// What else must be at hand to use a file.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FileDependencies {
    /// The names of the files that it is made of, its own first.
    needs: Vec<String>,
    /// The name of the roster file that a file of claims refers to.
    roster: Option<String>,
}

impl WorkbenchReply {
    /// `world` must hold the files as they are after the edit.
    pub fn new(result: DesignEditResult, world: &PageWorld) -> WorkbenchReply {
        let workbench = result.workbench;
        let describe_open = |kind| {
            let file = workbench.open_file(kind)?;
            Some(OpenDesignFile::new(file, &workbench.files, world))
        };
        let open = OpenDesignFiles {
            rules: describe_open(DesignFileKind::Rules),
            claims: describe_open(DesignFileKind::Claims),
            fight: describe_open(DesignFileKind::Fight),
        };
        let mut dependencies = IndexMap::new();
        for file in &workbench.files.0 {
            dependencies.insert(
                file.name.clone(),
                FileDependencies::new(file, &workbench.files),
            );
        }
        WorkbenchReply {
            message: result.message,
            warnings: result.warnings,
            added: result.added_path,
            stored: workbench,
            open,
            dependencies,
        }
    }
}

impl OpenDesignFile {
    fn new(file: &DesignFile, folder: &DesignFolder, world: &PageWorld) -> OpenDesignFile {
        let mut rules_name = match file.kind {
            DesignFileKind::Rules => Some(file.name.clone()),
            DesignFileKind::Claims | DesignFileKind::Fight => file.top_level_text("rules"),
        };
        let mut base_name = None;
        let mut base_rulebook = None;
        if let Some(rules_file) = rules_name.as_ref().and_then(|name| folder.get(name)) {
            rules_name = Some(rules_file.name.clone());
            let base = BaseRulebook::of(rules_file, world);
            base_name = Some(base.name);
            base_rulebook = Some(base.rulebook);
        }

        let mut comparison = CommandLine::new(CommandName::Compare);
        comparison
            .args
            .push(Flag::Base, base_name.as_deref().unwrap_or_default());
        comparison.args.push(Flag::Rules, &file.name);
        let pins = file
            .pinned_questions
            .iter()
            .map(|question| compare_question(&comparison, question, base_rulebook.as_ref()))
            .collect();

        let mut tune = line_about_file(CommandName::Tune, file);
        for tunable in &file.tunable_keys {
            tune.args
                .push(Flag::Vary, format!("{}={}", tunable.key, tunable.values));
        }

        let line = match file.kind {
            DesignFileKind::Rules => comparison,
            DesignFileKind::Claims => line_about_file(CommandName::Audit, file),
            DesignFileKind::Fight => line_about_file(CommandName::Encounter, file),
        };
        let mut open_file = OpenDesignFile {
            name: file.name.clone(),
            rules: rules_name,
            base: base_name,
            line: line.to_string(),
            pins,
            questions: list_questions(file, world),
            tune: tune.to_string(),
            combatants: combatants_with_tactics(file),
            comparable_fights: Vec::new(),
            variable_numbers: Vec::new(),
        };
        if file.kind == DesignFileKind::Fight {
            open_file.comparable_fights = comparable_fights(file, folder, world);
            open_file.variable_numbers = variable_numbers(file, world);
        }
        open_file
    }
}

impl FileDependencies {
    fn new(file: &DesignFile, folder: &DesignFolder) -> FileDependencies {
        let needed = folder.with_dependencies([file.name.as_str()]);
        let roster_path = match file.kind {
            DesignFileKind::Claims => file.top_level_text("roster"),
            DesignFileKind::Rules | DesignFileKind::Fight => None,
        };
        FileDependencies {
            needs: needed.iter().map(|file| file.name.clone()).collect(),
            roster: roster_path.map(|path| base_name(&path).to_owned()),
        }
    }
}

fn list_questions(file: &DesignFile, world: &PageWorld) -> Vec<(&'static str, String)> {
    let rulebook = nearest_rulebook(file, world);
    let mut kinds = rulebook.magic_questions();
    let needs_no_action =
        |kind: &&Kind| Rulebook::plain_dice().can_answer(&Situation::new(**kind, None));
    kinds.extend(Kind::ALL.iter().filter(needs_no_action));
    kinds
        .into_iter()
        .map(|kind| (kind.word(), rulebook.question_label(kind)))
        .collect()
}

fn line_about_file(command: CommandName, file: &DesignFile) -> CommandLine {
    let mut line = CommandLine::new(command);
    line.args.push(Flag::File, &file.name);
    line
}

/// Nests a question in a `compare` line. A question that does not parse is given back as it is.
fn compare_question(comparison: &CommandLine, question: &str, base: Option<&Rulebook>) -> String {
    let Ok(mut parsed) = CommandLine::parse(question) else {
        return question.to_owned();
    };
    parsed
        .args
        .retain(|flag| ![Flag::Base, Flag::Rules].contains(&flag));
    // A new game's dice have no magic, so there is nothing to compare its odds with.
    if let Some(kind) = parsed.command.question_kind()
        && base.is_some_and(|base| !base.can_answer(&Situation::new(kind, None)))
    {
        let rules = comparison.args.get(Flag::Rules).unwrap_or_default();
        parsed.args.push(Flag::Rules, rules);
        return parsed.to_string();
    }
    let mut line = comparison.clone();
    line.nested = Some(parsed.subject());
    line.args.0.extend(parsed.args.0);
    line.to_string()
}

fn combatants_with_tactics(file: &DesignFile) -> Vec<String> {
    let Ok(tree) = file.parse_tree() else {
        return Vec::new();
    };
    list_combatants(&tree)
        .iter()
        .filter(|combatant| combatant.node.get("tactics").is_some())
        .filter_map(|combatant| combatant.name())
        .collect()
}
