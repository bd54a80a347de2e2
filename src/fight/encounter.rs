//! An encounter with every roll and cost worked out, so that playing it only looks things up.

use std::sync::Arc;

use super::bearer_modifiers::BearerModifiers;
use super::bit_set::{BitSet, indices_where};
use super::spell::{BorneEffect, Spell};
use super::tactic::{Tactic, TacticKind};
use crate::engine::Settings;
use crate::mechanic::{Points, PreliminaryRoll, Resource};
use crate::question::Item;
use crate::rulebook::{AnswerBasis, Rulebook, Trace};
use crate::text::names::same_name;

pub const MAX_COMBATANTS: usize = 20;
pub const MAX_ROUNDS: usize = 100;
/// The most items that one combatant can carry.
pub const MAX_ITEMS: usize = 10;
/// The most tactics, and the most actions, that one combatant can list.
pub const MAX_TACTICS: usize = 20;

/// A fight that is ready to be played under one rulebook.
#[derive(Clone)]
pub struct Encounter {
    pub title: String,
    /// The name of each of the two sides, if the file gives one.
    pub side_names: Vec<Option<String>>,
    pub book: Rulebook,
    /// The keys that were read, and the notes that were made, while setting it up.
    pub trace: Trace,
    pub rounds: usize,
    /// Whether each round has a random order of turns, and not the order of the file.
    pub is_shuffled: bool,
    pub spells: Vec<Spell>,
    /// The spells that are hexes.
    pub hexes: BitSet,
    pub bearer_modifiers: BearerModifiers,
    /// The changes that `--vary` made to the file, each as `KEY=VALUE`.
    pub settings: Vec<String>,
    /// Everyone on both sides, in the order of the file.
    pub combatants: Vec<Combatant>,
}

impl Encounter {
    /// Returns a name for side 0 or 1 that tells it from the other side.
    pub fn side_name(&self, side: usize) -> String {
        let number = side + 1;
        match (&self.side_names[side], &self.side_names[1 - side]) {
            (Some(name), Some(rival)) if same_name(name, rival) => format!("{name} {number}"),
            (Some(name), _) => name.clone(),
            (None, _) => format!("Side {number}"),
        }
    }

    /// Collects the rules, rulings and notes that its figures rest on.
    pub fn basis(&self, settings: &Settings) -> AnswerBasis {
        let mut basis = AnswerBasis::new(settings);
        basis.add_trace(&self.book, &self.trace);
        basis.note_unused_overrides(&self.book, &self.trace);
        basis
    }
}

/// All that stays the same about a combatant throughout a fight.
#[derive(Clone)]
pub struct Combatant {
    pub name: String,
    /// Its side, which is 0 or 1.
    pub side: usize,
    /// Everyone on its side, itself included.
    pub allies: BitSet,
    pub enemies: BitSet,
    /// Everyone in the same place, itself included.
    pub same_place: BitSet,
    /// The points that the file gives it.
    pub stated_points: Points,
    /// The stated points, with the most that anyone can hold of each resource that is not stated.
    pub starting_points: Points,
    /// The resources of which it is given any points. Only their spending is counted.
    pub counted_resources: Vec<Resource>,
    /// The least of each resource with which it can still pay for something.
    pub cheapest_costs: Points,
    /// The effects that it bears at the start, each with the index of its spell.
    pub starting_effects: Vec<(usize, BorneEffect)>,
    /// The name and sort of each item that it carries.
    pub items: Vec<(String, Item)>,
    /// The roll to notice a spell in time to counter it.
    pub awareness_rolls: RollsByMix,
    pub wits_rolls: WitsRolls,
    pub tactics: Vec<Tactic>,
    /// The tactics that it may take on its own turn.
    pub turn_tactics: BitSet,
    /// The tactics that counter a spell unannounced: first a spell on itself, then one on another.
    pub reactions: [BitSet; 2],
}

/// A Wits or Awareness roll under each mix of modifiers. It is empty if there is no such roll.
pub type RollsByMix = Arc<[PreliminaryRoll]>;

/// The Wits rolls that free a held action for another use, when no spell came to be countered.
#[derive(Clone, Default)]
pub struct WitsRolls {
    /// The roll to use the action that was held as a dispel.
    pub for_same_action: RollsByMix,
    /// The roll to use another spell or action.
    pub for_other_action: RollsByMix,
}

impl Combatant {
    /// Replaces its tactics. They keep their order, except that last resorts go to the end.
    pub fn set_tactics(&mut self, mut tactics: Vec<Tactic>) {
        tactics.sort_by_key(|tactic| tactic.is_last_resort);
        self.turn_tactics = indices_where(&tactics, |tactic| {
            !tactic.is_last_resort && !matches!(tactic.kind, TacticKind::React(_))
        });
        self.reactions = [reactions(&tactics, false), reactions(&tactics, true)];
        self.tactics = tactics;
    }
}

/// Finds the tactics that can counter unannounced, for their owner or for another.
fn reactions(tactics: &[Tactic], for_another: bool) -> BitSet {
    indices_where(tactics, |tactic| match &tactic.kind {
        TacticKind::React(action) => action.counter.is_reactive[usize::from(for_another)],
        _ => false,
    })
}
