//! The rulebook that one of the designer's files builds on.

use crate::command::{World, open_unchanged_rulebook};
use crate::page::design_file::{DesignFile, DesignFileKind};
use crate::page::world::PageWorld;
use crate::rulebook::Rulebook;
use crate::toml_tree::Node;

/// The keys at the top of a rulebook that a file which extends it does not inherit.
pub const UNINHERITED_KEYS: [&str; 3] = ["name", "title", "description"];

/// The rulebook against which a designer's rulebook is compared.
pub struct BaseRulebook {
    /// Its name, as a command line would write it.
    pub name: String,
    pub rulebook: Rulebook,
    /// What holds wherever the designer's file is silent.
    pub inherited: Node,
}

impl BaseRulebook {
    /// Gives what the file extends. A file that stands alone gets the built-in rulebook most like it.
    pub fn of(file: &DesignFile, world: &PageWorld) -> BaseRulebook {
        if let Some(name) = file.top_level_text("extends")
            && let Ok(rulebook) = open_unchanged_rulebook(world, &name)
        {
            return BaseRulebook {
                name,
                inherited: Node::clone(&rulebook.tree),
                rulebook,
            };
        }
        let rulebook = most_similar_game(file).unwrap_or(Rulebook::plain_dice());
        BaseRulebook {
            name: rulebook.name.clone(),
            rulebook: rulebook.clone(),
            inherited: Rulebook::default_tree(),
        }
    }

    /// Lays a file's own tree over what it inherits.
    pub fn merge_with(&self, file_tree: &Node) -> Node {
        let mut merged = self.inherited.clone();
        for key in UNINHERITED_KEYS {
            merged.remove(key);
        }
        merged.overlay(file_tree.clone());
        merged
    }
}

/// Gives the name of the rulebook that a file changes.
pub fn base_rules_name(file: &DesignFile, world: &PageWorld) -> String {
    let name = BaseRulebook::of(file, world).name;
    match world.state.files.get(&name) {
        Some(base_file) => base_file.name.clone(),
        None => name,
    }
}

/// Finds the built-in game that shares the most actions with a file, if any shares one.
fn most_similar_game(file: &DesignFile) -> Option<&'static Rulebook> {
    let tree = file.parse_tree().ok()?;
    let file_actions = tree.get("action")?;
    let shared_action_count = |game: &Rulebook| {
        game.actions
            .iter()
            .filter(|action| file_actions.get(&action.id).is_some())
            .count()
    };
    Rulebook::games()
        .filter(|game| shared_action_count(game) > 0)
        .max_by_key(|game| shared_action_count(game))
}

/// Gives the rulebook that a file is or names. While that has a mistake, its base stands in.
pub fn nearest_rulebook(file: &DesignFile, world: &PageWorld) -> Rulebook {
    match file.kind {
        DesignFileKind::Rules => world
            .rulebook(&file.name)
            .unwrap_or_else(|_| BaseRulebook::of(file, world).rulebook),
        DesignFileKind::Claims | DesignFileKind::Fight => rulebook_named_by(file, world),
    }
}

/// Gives the rulebook that a file of claims or a fight names.
///
/// While that rulebook has a mistake, its base stands in, so that forms can still offer choices.
pub fn rulebook_named_by(file: &DesignFile, world: &PageWorld) -> Rulebook {
    let name = file.top_level_text("rules").unwrap_or_default();
    if let Ok(rulebook) = open_unchanged_rulebook(world, &name) {
        return rulebook;
    }
    if let Some(rules_file) = world.state.files.get(&name) {
        return BaseRulebook::of(rules_file, world).rulebook;
    }
    let mut games = world.games_or_defaults();
    games.pop().expect("there is always a game")
}
