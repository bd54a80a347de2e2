//! Turns one of the designer's files into a form, with its first mistake in place.

use serde::Serialize;

use super::base_rulebook::{BaseRulebook, nearest_rulebook};
use super::claims_form::ClaimsForm;
use super::fight_choices::suits_fight;
use super::fight_form::FightForm;
use super::key_specs::root_spec;
use super::outline_builder::{FormCustomizer, OutlineBuilder};
use super::outline_search::prune_to_view;
use super::outline_types::{OutlineGroup, OutlineView};
use super::resource_lists::list_game_resources;
use super::rules_form::{KeysByPath, RulesForm};
use crate::command::claims::ClaimsFile;
use crate::command::{World, open_fight};
use crate::error::{Audience, Diagnostic, Location, Result};
use crate::page::design_file::{DesignFile, DesignFileKind};
use crate::page::form::field::Widget;
use crate::page::world::PageWorld;
use crate::question::RulesChoice;
use crate::rulebook::Rulebook;
use crate::text::phrase::capitalised;
use crate::toml_tree::{Node, TomlPath};

/// One of the designer's files as a form.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FileOutline {
    /// There is none while the text cannot be parsed at all.
    root: Option<OutlineGroup>,
    mistake: Option<FileMistake>,
}

/// The first mistake that stops a file from being used.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FileMistake {
    /// The message.
    message: String,
    /// The number of its line, if it is in this file and not in one that this file names.
    line: Option<usize>,
    /// Its start and end in the text, in UTF-16 units, if it is in this file.
    span: Option<(usize, usize)>,
    /// The path of the key that it is in.
    #[serde(skip)]
    path: Option<TomlPath>,
}

impl FileMistake {
    fn new(error: &Diagnostic, file: &DesignFile, tree: Option<&Node>) -> FileMistake {
        match error.clone().split_location() {
            (Some(Location::File(location)), bare_error) if location.file == file.name => {
                let start = utf16_offset(&file.text, location.span.start);
                let end = utf16_offset(&file.text, location.span.end);
                FileMistake {
                    message: capitalised(&bare_error.message(Audience::Page)),
                    line: Some(location.line),
                    span: Some((start, end)),
                    path: tree.and_then(|tree| tree.path_to_span(&location.span)),
                }
            }
            _ => FileMistake {
                message: capitalised(&error.message(Audience::Page)),
                line: None,
                span: None,
                path: None,
            },
        }
    }
}

fn utf16_offset(text: &str, byte_offset: usize) -> usize {
    text.get(..byte_offset)
        .map_or(0, |before| before.encode_utf16().count())
}

pub fn outline_file(file: &DesignFile, view: &OutlineView, world: &PageWorld) -> FileOutline {
    let tree = file.parse_tree().ok();
    let error = check_file(file, world).err();
    let mistake = error.map(|error| FileMistake::new(&error, file, tree.as_ref()));
    let rulebook = nearest_rulebook(file, world);
    let source = OutlineSource {
        file,
        rulebook: &rulebook,
        is_sound: mistake.is_none(),
    };
    let mut root = tree.and_then(|tree| build_root(&source, &tree, view, world));
    if let Some(root) = &mut root {
        if let Some(mistake) = &mistake
            && let Some(path) = &mistake.path
        {
            root.attach_problem(path, &mistake.message);
        }
        prune_to_view(root, view);
        root.fill_pickers(&rulebook);
        for entry in &mut root.entries {
            if entry.field.name == "rules" {
                entry.field.widget = rulebook_menu(file, world);
            }
        }
    }
    FileOutline { root, mistake }
}

/// Reads a file as a command would.
fn check_file(file: &DesignFile, world: &PageWorld) -> Result<()> {
    match file.kind {
        DesignFileKind::Rules => world.rulebook(&file.name).map(drop),
        DesignFileKind::Claims => {
            let claims = ClaimsFile::open(world, file.name.as_ref())?;
            claims.read(&RulesChoice::default(), world, &world.exact)?;
            Ok(())
        }
        DesignFileKind::Fight => {
            let fight = open_fight(world, file.name.as_ref())?;
            let rulebook = RulesChoice::default().for_fight(world, &fight)?;
            fight.set_up(&rulebook)?;
            Ok(())
        }
    }
}

/// A file, with the rules whose names its form offers.
struct OutlineSource<'a> {
    file: &'a DesignFile,
    /// The rulebook that it is or that it names, or else the nearest that has no mistake.
    rulebook: &'a Rulebook,
    is_sound: bool,
}

fn build_root(
    source: &OutlineSource,
    file_tree: &Node,
    view: &OutlineView,
    world: &PageWorld,
) -> Option<OutlineGroup> {
    let OutlineSource { file, rulebook, .. } = *source;
    let build = |customizer: &dyn FormCustomizer, tree: &Node| {
        OutlineBuilder { customizer, view }.build(root_spec(file.kind), tree)
    };
    match file.kind {
        DesignFileKind::Rules => {
            let base = BaseRulebook::of(file, world);
            let merged_tree = base.merge_with(file_tree);
            let form = RulesForm {
                file_name: &file.name,
                folder: &world.state.files,
                file_tree,
                merged_tree: &merged_tree,
                base: &base,
                rulebook,
                game_resources: list_game_resources(rulebook),
                current_keys: source.is_sound.then(|| KeysByPath::new(rulebook)),
                base_keys: KeysByPath::new(&base.rulebook),
            };
            build(&form, &merged_tree)
        }
        DesignFileKind::Claims => {
            let form = ClaimsForm {
                rulebook,
                tree: file_tree,
                world,
            };
            build(&form, file_tree)
        }
        DesignFileKind::Fight => {
            let form = FightForm {
                rulebook,
                tree: file_tree,
            };
            build(&form, file_tree)
        }
    }
}

/// Makes the menu of the rulebooks that claims or a fight may name. A fight keeps to its own game.
fn rulebook_menu(naming_file: &DesignFile, world: &PageWorld) -> Widget {
    let is_offered = |rulebook: &Rulebook| {
        naming_file.kind != DesignFileKind::Fight || suits_fight(rulebook, naming_file, world)
    };
    let mut choices = Vec::new();
    for file in world.state.files.of_kind(DesignFileKind::Rules) {
        let rulebook = world.rulebook(&file.name).ok();
        if rulebook.is_none_or(|rulebook| is_offered(&rulebook)) {
            choices.push((file.name.clone(), file.title()));
        }
    }
    for rulebook in Rulebook::all_built_in().filter(|rulebook| is_offered(rulebook)) {
        choices.push((rulebook.name.clone(), rulebook.title.clone()));
    }
    Widget::choice(choices)
}
