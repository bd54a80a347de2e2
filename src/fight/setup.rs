//! An encounter with every roll and cost worked out, so that play only looks things up.

use super::set::Set;
use super::spell::{Borne, Spell};
use super::tactic::Tactic;
use crate::mechanic::{Check, Points};
use crate::question::Item;
use crate::rulebook::{Rulebook, Trace};

pub const MOST_COMBATANTS: usize = 20;
pub const MOST_ROUNDS: usize = 100;
pub const MOST_ITEMS: usize = 10;
pub const MOST_TACTICS: usize = 20;

pub struct Combatant {
    pub name: String,
    pub side: usize,
    pub allies: Set,
    pub enemies: Set,
    /// Everyone in the same place, itself included.
    pub together: Set,
    pub points: Points,
    /// The least of each resource with which it can still pay for something.
    pub cheapest: Points,
    pub effects: Vec<(usize, Borne)>,
    pub items: Vec<(String, Item)>,
    pub awareness: Option<Check>,
    /// The Wits rolls that turn a held action into a dispel, and into another spell.
    pub fallbacks: [Option<Check>; 2],
    pub tactics: Vec<Tactic>,
    /// The tactics that it may take on its own turn.
    pub on_turn: Set,
    /// The tactics that answer a spell unannounced: one on itself, and one on another.
    pub reactions: [Set; 2],
}

pub struct Encounter {
    pub title: String,
    /// The name of each side, if it has one.
    pub sides: Vec<Option<String>>,
    pub book: Rulebook,
    pub trace: Trace,
    pub rounds: usize,
    pub is_shuffled: bool,
    pub spells: Vec<Spell>,
    pub hexes: Set,
    pub combatants: Vec<Combatant>,
}
