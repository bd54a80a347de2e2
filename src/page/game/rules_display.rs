//! What the header and the views show of the open game's rules.

use serde::Serialize;

use super::first_run::sample_for;
use super::rules_choice::{built_in_game_names, rules_title};
use crate::page::design_file::DesignFileKind;
use crate::page::form::field::{FormField, Widget};
use crate::page::world::PageWorld;
use crate::question::Flag;
use crate::rulebook::Rulebook;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableRules {
    title: String,
    /// The name of the built-in rulebook that they are, or that they change.
    base: Option<&'static str>,
    /// Whether the rules cannot be used until a mistake in them is put right.
    has_mistake: bool,
    /// Whether there is a sample party and scene for them.
    has_sample: bool,
    /// The menu that chooses a game's rules. Its default is the rulebook in force.
    menu: FormField,
    /// The name and title of each rulebook whose GM screen is offered.
    screens: Vec<(String, String)>,
    /// Whether the rules have actions, without which nobody can be asked to stop anything.
    has_actions: bool,
}

impl TableRules {
    pub fn of(world: &PageWorld) -> TableRules {
        let name = world.party_rules_name();
        let title = rules_title(&name, world);
        let rulebook = world.game_rulebook();
        let menu = FormField::new(
            Flag::Rules.name(),
            Flag::Rules.label(),
            Widget::choice(list_rules(world)),
        );
        let nearest = world.games_or_defaults();
        TableRules {
            base: nearest[0].origin.base,
            has_mistake: rulebook.is_err(),
            has_sample: rulebook.is_ok_and(|rulebook| sample_for(&rulebook).is_some()),
            screens: vec![(name.clone(), title.clone())],
            title,
            menu: menu.with_default(name),
            has_actions: nearest.iter().any(|book| !book.actions.is_empty()),
        }
    }
}

/// Lists the name and title of all that a game can play: games, house rules, and then the rest.
fn list_rules(world: &PageWorld) -> Vec<(String, String)> {
    let game_names = built_in_game_names();
    let mut choices = Vec::new();
    for name in &game_names {
        choices.push((name.clone(), rules_title(name, world)));
    }
    for file in world.state.files.of_kind(DesignFileKind::Rules) {
        choices.push((file.name.clone(), file.title()));
    }
    for rulebook in Rulebook::all_built_in() {
        if !game_names.contains(&rulebook.name) {
            choices.push((rulebook.name.clone(), rulebook.title.clone()));
        }
    }
    choices
}
