//! What the Fights view offers to do with a fight: the fights to compare it with, and the numbers
//! to vary.

use super::base_rulebook::rulebook_named_by;
use super::fight_tree::list_combatants;
use crate::command::open_fight;
use crate::page::design_file::{DesignFile, DesignFileKind, TunableKey};
use crate::page::design_folder::DesignFolder;
use crate::page::world::PageWorld;
use crate::rulebook::Rulebook;
use crate::toml_tree::Node;

/// The keys of a spell that can be varied, besides its worth.
const SPELL_NUMBERS: [&str; 3] = ["pool", "difficulty", "duration"];
/// The keys of a combatant that hold a number, and are not points in hand.
const COMBATANT_RATINGS: [&str; 3] = ["wits", "awareness", "generation"];
const WORTHS_TO_TRY: &str = "0, 1, 2, 3, 5, 8";
/// A number is first tried at up to this much below and above its value.
const REACH: u16 = 2;

/// Tells whether a rulebook is of a fight's game. Any may be, while the fight cannot be read.
pub fn suits_fight(rulebook: &Rulebook, fight: &DesignFile, world: &PageWorld) -> bool {
    match open_fight(world, fight.name.as_ref()) {
        Ok(file) => file.suits(rulebook),
        Err(_) => true,
    }
}

/// Lists the name and the title of each other fight of the same game.
pub fn comparable_fights(
    fight: &DesignFile,
    folder: &DesignFolder,
    world: &PageWorld,
) -> Vec<(String, String)> {
    let rulebook = rulebook_named_by(fight, world);
    let mut choices = Vec::new();
    for other in folder.of_kind(DesignFileKind::Fight) {
        if other.name != fight.name && suits_fight(&rulebook, other, world) {
            choices.push((other.name.clone(), other.title()));
        }
    }
    choices
}

/// Lists the numbers of a fight that can be varied, each with some values to start from.
pub fn variable_numbers(fight: &DesignFile, world: &PageWorld) -> Vec<TunableKey> {
    let Ok(tree) = fight.parse_tree() else {
        return Vec::new();
    };
    let rulebook = rulebook_named_by(fight, world);
    let mut numbers = Vec::new();
    for spell in tree.entries_of("spell", usize::MAX).unwrap_or_default() {
        let name = &spell.key;
        // A dot would be read as the end of the name.
        if name.contains('.') {
            continue;
        }
        numbers.push(TunableKey {
            key: format!("spell.{name}.worth"),
            label: format!("{name}'s worth"),
            values: WORTHS_TO_TRY.into(),
        });
        for node in SPELL_NUMBERS.iter().filter_map(|key| spell.get(key)) {
            numbers.extend(around_value(
                node,
                &format!("spell.{name}"),
                name,
                &node.key,
            ));
        }
    }
    for combatant in list_combatants(&tree) {
        let Some(name) = combatant.name() else {
            continue;
        };
        let actions = combatant.node.entries_of("actions", usize::MAX);
        for node in actions.unwrap_or_default() {
            if let Some(action) = rulebook.action(&node.key) {
                let noun = format!("dice for {}", action.label);
                numbers.extend(around_value(node, &name, &name, &noun));
            }
        }
        for node in combatant.node.entries().unwrap_or_default() {
            if !COMBATANT_RATINGS.contains(&node.key.as_str()) {
                numbers.extend(around_value(node, &name, &name, &node.key));
            }
        }
    }
    numbers.push(TunableKey {
        key: "rounds".into(),
        label: "The number of rounds".into(),
        values: "2, 4, 6, 8, 10".into(),
    });
    numbers.retain(|number| !number.key.contains('='));
    numbers
}

/// Offers the values near a whole number. `table` is the start of its key, as `--vary` names it.
fn around_value(node: &Node, table: &str, owner: &str, noun: &str) -> Option<TunableKey> {
    let value: u16 = node.integer(0..=u16::MAX - REACH).ok()?;
    let least = if node.key == "difficulty" { 2 } else { 1 };
    Some(TunableKey {
        key: format!("{table}.{}", node.key),
        label: format!("{owner}'s {noun}"),
        values: format!(
            "{}..{}",
            value.saturating_sub(REACH).max(least),
            value + REACH
        ),
    })
}
