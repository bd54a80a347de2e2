//! The layout of a tally: the counts kept over many fights, in one flat list of whole numbers.
//!
//! In order, a tally holds the number of fights, the counts for each spell, the counts for each
//! combatant, the draws, wins and scores, and the uptimes. An uptime counts the fights in which one
//! effect stood on one bearer, or one item worked, at the end of one round.

use super::bit_set::BitSet;
use super::encounter::{Encounter, MAX_ITEMS};
use super::event::SpellFate;
use crate::mechanic::{RESOURCE_SLOTS, Resource};
use crate::text::keyword_enum::{Word, words};

words! {
    /// Something that is counted for each combatant.
    pub enum CombatantCount {
        Botches = "botches",
        Counters = "counters",
        /// Rolls to strip, unweave or suppress.
        Dispels = "dispels",
        /// Dispels that removed only effects which it wanted to keep.
        Backfires = "backfires",
        /// Effects that it removed and wanted to keep.
        Collateral = "collateral",
        HeldForNothing = "held_for_nothing",
        /// Rounds in which it took no action.
        Idle = "idle",
    }
}

/// A spell has a count of its casts, one for each fate, and one of its reflections.
const COUNTS_PER_SPELL: usize = 2 + SpellFate::ALL.len();
/// A combatant has each [`CombatantCount`], and two counts for each resource.
const COUNTS_PER_COMBATANT: usize =
    (CombatantCount::ALL.len() + 2 * RESOURCE_SLOTS).next_power_of_two();

/// Gives the index of each count in a tally. Only the uptimes' indices depend on the encounter.
#[derive(Clone, Copy)]
pub struct TallyLayout {
    /// One more than the rounds that are played, for effects that end with the last.
    rounds: usize,
    spell_count: usize,
    /// Each bearer has a slot for each spell, and then one for each item.
    slots_per_bearer: usize,
    /// The number of uptimes in the tally.
    pub uptime_count: usize,
}

impl TallyLayout {
    pub const FIGHTS: usize = 0;
    const FIRST_SPELL: usize = 1;
    const FIRST_COMBATANT: usize = Self::FIRST_SPELL + BitSet::BITS as usize * COUNTS_PER_SPELL;
    pub const DRAWS: usize = Self::FIRST_COMBATANT + BitSet::BITS as usize * COUNTS_PER_COMBATANT;
    const FIRST_WINS: usize = Self::DRAWS + 1;
    const FIRST_SCORE: usize = Self::FIRST_WINS + 2;
    pub const FIRST_UPTIME: usize = Self::FIRST_SCORE + 2;

    pub fn new(encounter: &Encounter) -> TallyLayout {
        let rounds = encounter.rounds + 1;
        let spell_count = encounter.spells.len();
        let item_counts = encounter
            .combatants
            .iter()
            .map(|combatant| combatant.items.len());
        let slots_per_bearer = spell_count + item_counts.max().unwrap_or(MAX_ITEMS);
        TallyLayout {
            rounds,
            spell_count,
            slots_per_bearer,
            uptime_count: encounter.combatants.len() * slots_per_bearer * rounds,
        }
    }

    pub const fn wins(side: usize) -> usize {
        Self::FIRST_WINS + side
    }

    pub const fn score(side: usize) -> usize {
        Self::FIRST_SCORE + side
    }

    pub fn casts(spell: usize) -> usize {
        Self::FIRST_SPELL + spell * COUNTS_PER_SPELL
    }

    pub fn fate(spell: usize, fate: SpellFate) -> usize {
        Self::casts(spell) + 1 + fate as usize
    }

    /// Returns the index of the stopped casts of a spell that were also turned on their caster.
    pub fn reflections(spell: usize) -> usize {
        Self::casts(spell) + 1 + SpellFate::ALL.len()
    }

    pub fn count(combatant: usize, count: CombatantCount) -> usize {
        Self::FIRST_COMBATANT + combatant * COUNTS_PER_COMBATANT + count as usize
    }

    /// Returns the index of the points of a resource that a combatant has spent.
    pub fn spent(combatant: usize, resource: Resource) -> usize {
        let first_count = Self::FIRST_COMBATANT + combatant * COUNTS_PER_COMBATANT;
        first_count + CombatantCount::ALL.len() + resource.slot()
    }

    /// Returns the index of the fights that left a combatant too little of a resource to use.
    pub fn ran_dry(combatant: usize, resource: Resource) -> usize {
        Self::spent(combatant, resource) + RESOURCE_SLOTS
    }

    /// Returns the index of an effect's uptime, counted from [`TallyLayout::FIRST_UPTIME`].
    pub fn uptime(&self, bearer: usize, spell: usize, round: u16) -> usize {
        (bearer * self.slots_per_bearer + spell) * self.rounds + usize::from(round - 1)
    }

    /// Returns the index of an item's uptime, counted from [`TallyLayout::FIRST_UPTIME`].
    pub fn item_uptime(&self, bearer: usize, item: usize, round: u16) -> usize {
        self.uptime(bearer, self.spell_count + item, round)
    }

    /// Turns each round's change in an uptime into that round's total.
    pub fn accumulate_uptimes(&self, uptimes: &mut [u64]) {
        for by_round in uptimes.chunks_mut(self.rounds) {
            for round in 1..by_round.len() {
                // A change can be negative, and is then stored wrapped around.
                by_round[round] = by_round[round].wrapping_add(by_round[round - 1]);
            }
        }
    }
}
