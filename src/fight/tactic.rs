//! A combatant's tactics: what each does, and when.

use super::set::Set;
use super::spell::Spell;
use super::tool::Tool;
use crate::mechanic::Points;
use crate::mechanic::strip::Target;

// A tag of its own is quicker to switch on than one hidden in a tool's spare bits.
#[repr(u8)]
#[derive(Clone)]
pub enum Deed {
    Cast { spell: usize, on: Set, item: Option<usize> },
    Strip(Tool, Target),
    Hold(Tool),
    React(Tool),
    Unweave(Tool),
    Suppress(Tool),
}

impl Deed {
    /// All that it might pay at one time.
    pub fn costs(&self, spells: &[Spell]) -> Vec<Points> {
        match self {
            Deed::Cast { spell, .. } => vec![spells[*spell].points],
            Deed::Strip(tool, _)
            | Deed::Hold(tool)
            | Deed::React(tool)
            | Deed::Unweave(tool)
            | Deed::Suppress(tool) => {
                let ways = tool.tariffs.iter().flat_map(|tariff| &tariff.ways);
                ways.map(|way| way.points).chain([tool.counters.cost_per_success]).collect()
            }
        }
    }

    pub fn least_cost(&self, spells: &[Spell]) -> Points {
        // With no attempt that the generation allows, nothing is enough.
        let cheapest = |tool: &Tool| {
            tool.tariffs[0].ways.first().map_or(Points::each(|_| u32::MAX), |way| way.points)
        };
        match self {
            Deed::Cast { spell, .. } => spells[*spell].points,
            Deed::Hold(tool) | Deed::React(tool) => cheapest(tool) + tool.counters.cost_per_success,
            Deed::Strip(tool, _) | Deed::Unweave(tool) | Deed::Suppress(tool) => cheapest(tool),
        }
    }
}

#[derive(Clone)]
pub struct Tactic {
    pub deed: Deed,
    /// Points to keep of whatever it pays with.
    pub reserve: u16,
    /// The least in hand with which it can be taken on its own turn.
    pub needs: Points,
    /// The weakest spell or effect worth answering.
    pub least: u16,
    /// The spells that it answers.
    pub only: Set,
    /// The dispel that a held action becomes when no other tactic applies.
    pub is_last_resort: bool,
}

impl Tactic {
    pub fn tool(&self) -> Option<&Tool> {
        match &self.deed {
            Deed::Cast { .. } => None,
            Deed::Strip(tool, _)
            | Deed::Hold(tool)
            | Deed::React(tool)
            | Deed::Unweave(tool)
            | Deed::Suppress(tool) => Some(tool),
        }
    }
}
