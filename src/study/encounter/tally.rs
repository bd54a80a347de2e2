//! The counts kept over many fights, in one flat list of whole numbers.

use super::Fate;
use super::setup::{Encounter, MOST_ITEMS};
use crate::mechanic::Resource;
use crate::text::words::{Word, words};

words! {
    /// What is counted for each combatant.
    pub enum Count {
        Botches = "botches",
        Counters = "counters",
        Dispels = "dispels",
        Backfires = "backfires",
        Collateral = "collateral",
        HeldForNothing = "held_for_nothing",
        Idle = "idle",
    }
}

const PER_SPELL: usize = 1 + Fate::ALL.len();
const PER_COMBATANT: usize = Count::ALL.len() + 2 * 4;

/// Where each count lies.
#[derive(Clone, Copy)]
pub struct Layout {
    /// One more than are played, for what ends with the last.
    rounds: usize,
    spells: usize,
    /// Spells and then items.
    slots: usize,
    combatants_at: usize,
    uptime_at: usize,
    pub len: usize,
}

impl Layout {
    pub const FIGHTS: usize = 0;

    pub fn of(encounter: &Encounter) -> Layout {
        let (rounds, spells, combatants) =
            (encounter.rounds + 1, encounter.spells.len(), encounter.combatants.len());
        let items = encounter.combatants.iter().map(|combatant| combatant.items.len()).max();
        let slots = spells + items.unwrap_or(MOST_ITEMS);
        let combatants_at = 1 + spells * PER_SPELL;
        let uptime_at = combatants_at + combatants * PER_COMBATANT;
        Layout {
            rounds,
            spells,
            slots,
            combatants_at,
            uptime_at,
            len: uptime_at + combatants * slots * rounds,
        }
    }

    pub fn casts(&self, spell: usize) -> usize {
        1 + spell * PER_SPELL
    }

    pub fn fate(&self, spell: usize, fate: Fate) -> usize {
        self.casts(spell) + 1 + fate as usize
    }

    pub fn count(&self, combatant: usize, count: Count) -> usize {
        self.combatants_at + combatant * PER_COMBATANT + count as usize
    }

    pub fn spent(&self, combatant: usize, resource: Resource) -> usize {
        self.combatants_at + combatant * PER_COMBATANT + Count::ALL.len() + resource as usize
    }

    pub fn dry(&self, combatant: usize, resource: Resource) -> usize {
        self.spent(combatant, resource) + 4
    }

    pub fn uptime(&self, bearer: usize, spell: usize, round: u16) -> usize {
        self.uptime_at + (bearer * self.slots + spell) * self.rounds + usize::from(round - 1)
    }

    /// Turns each round's change in an uptime into its total.
    pub fn add_up_uptimes(&self, tally: &mut [u64]) {
        for rounds in tally[self.uptime_at..].chunks_mut(self.rounds) {
            for round in 1..rounds.len() {
                rounds[round] = rounds[round].wrapping_add(rounds[round - 1]);
            }
        }
    }

    pub fn item_uptime(&self, bearer: usize, item: usize, round: u16) -> usize {
        self.uptime(bearer, self.spells + item, round)
    }
}
