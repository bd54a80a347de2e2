//! An encounter with every roll and cost worked out, so that play only looks things up.

use super::points::Points;
use super::tactic::Tactic;
use crate::dice::Roll;
use crate::mechanic::Check;
use crate::rulebook::{Item, Rulebook, Trace};
use crate::text::words::words;

pub const MOST_COMBATANTS: usize = 20;
pub const MOST_ROUNDS: usize = 100;
pub const MOST_ITEMS: usize = 10;
pub const MOST_TACTICS: usize = 20;

/// Combatants, spells or items: one bit for each.
pub type Set = u64;

/// Something for every possible member of a set, so that a lookup needs no check of its bounds.
pub type ByMember<T> = [T; Set::BITS as usize];

pub fn members(mut set: Set) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let member = std::num::NonZero::new(set)?.trailing_zeros() as usize;
        set &= set - 1;
        Some(member)
    })
}

pub fn set_of(members: impl IntoIterator<Item = usize>) -> Set {
    members.into_iter().fold(0, |set, member| set | 1 << member)
}

words! {
    pub enum SpellKind { Buff = "buff", Hex = "hex", Instant = "instant" }
}

pub enum Casting {
    /// It only ever stands at the start.
    Never,
    /// Stored magic and unrolled powers.
    Fixed(u16),
    /// The roll at each step by which it can be hindered.
    Rolled(Vec<Roll>),
}

pub struct Spell {
    pub name: String,
    pub kind: SpellKind,
    pub is_multi: bool,
    pub is_mental: bool,
    pub is_unrolled: bool,
    pub casting: Casting,
    pub cost: Points,
    pub level: u16,
    pub imbued: u32,
    pub duration: u16,
    /// The item that casts it.
    pub item: Option<String>,
}

/// An effect on a bearer.
#[derive(Clone, Copy, Default)]
pub struct Borne {
    /// What unweaving must overcome.
    pub successes: u16,
    /// What a dispel must reach, which is less for a multi-target spell.
    pub strength: u16,
    pub last_round: u16,
    /// Those who have tried to unweave it and failed.
    pub resisted: Set,
}

pub struct Combatant {
    pub name: String,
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
    pub book: Rulebook,
    pub trace: Trace,
    pub rounds: usize,
    pub is_shuffled: bool,
    pub spells: Vec<Spell>,
    pub hexes: Set,
    pub combatants: Vec<Combatant>,
}
