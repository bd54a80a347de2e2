//! The kinds of points that a game has, for the fields that cost or spend them.

use crate::mechanic::Resource;
use crate::rulebook::{Rulebook, Trace};
use crate::text::phrase::capitalised;

/// Lists the resources that a rulebook defines, and then the built-in ones that its actions use.
pub fn list_game_resources(rulebook: &Rulebook) -> Vec<Resource> {
    let mut used = Vec::new();
    for action in rulebook.actions.iter() {
        used.extend(*action.spends.peek());
        for rules in &action.rules {
            used.extend(action.cost(rules, &mut Trace::disabled()).resources());
        }
    }
    let built_in = Resource::BUILT_IN.into_iter();
    let used_built_in = built_in.filter(|resource| used.contains(resource));
    rulebook.resources.own().chain(used_built_in).collect()
}

/// Lists the name and label of every resource, with those that the game uses first.
pub fn resource_choices(rulebook: &Rulebook) -> Vec<(String, String)> {
    let mut resources = list_game_resources(rulebook);
    for resource in Resource::BUILT_IN {
        if !resources.contains(&resource) {
            resources.push(resource);
        }
    }
    resources
        .into_iter()
        .map(|resource| (resource.word().into(), capitalised(&resource.to_string())))
        .collect()
}
