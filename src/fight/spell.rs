//! The spells of a fight, and the effects that they leave on their bearers.

use std::sync::Arc;

use super::bit_set::BitSet;
use crate::dice::Roll;
use crate::mechanic::{Cost, Points};
use crate::text::keyword_enum::words;

/// Scores are kept as whole thousandths of a point, so that equal scores compare as equal.
pub const SCORE_UNITS_PER_POINT: i64 = 1000;

/// The most rounds that a spell can last, which outlasts any fight.
pub const MAX_DURATION: u16 = 1000;

words! {
    pub enum SpellKind {
        /// It lasts, and scores for its bearer's side in each round.
        Buff = "buff",
        /// It lasts, and scores for its bearer's enemies in each round.
        Hex = "hex",
        /// It scores once for each success that it lands with, and leaves no effect.
        Instant = "instant",
    }
}

impl SpellKind {
    /// Whether it does harm to whomever it lands on, so that a counter may turn it on its caster.
    pub fn is_hostile(self) -> bool {
        self != SpellKind::Buff
    }
}

/// How a spell gets its strength when it is cast.
#[derive(Clone)]
pub enum Casting {
    /// It cannot be cast, and is only ever borne from the start of the fight.
    Never,
    /// It always has this strength, as stored magic and unrolled powers do.
    Fixed(u16),
    /// The caster rolls. The rolls are indexed by the caster's mix of modifiers, and then by the
    /// steps by which enemies have raised the difficulty.
    Rolled(Arc<[Vec<Roll>]>),
}

/// A `[spell.NAME]` of the file, or an effect that someone bears at the start.
#[derive(Clone)]
pub struct Spell {
    pub name: String,
    pub kind: SpellKind,
    /// The successes that a dispel needs against a multi-target spell. It is `None` for a spell
    /// with a single target.
    pub area_strength: Option<u16>,
    pub is_mental: bool,
    /// Whether it has a rating in place of a roll.
    pub is_unrolled: bool,
    pub casting: Casting,
    pub cost: Cost,
    /// The same cost, in the form that is quick to pay.
    pub cost_points: Points,
    pub level: u16,
    /// The points put into it, which decide what an unweaver must sacrifice.
    pub imbued: u16,
    /// The rounds that it lasts.
    pub duration: u16,
    /// The name of the item that casts it.
    pub item: Option<String>,
    /// What it scores, in score units, if the file says.
    pub worth: Option<i64>,
    /// Whether its bearer loses their action.
    pub stuns: bool,
}

impl Spell {
    /// Returns what it scores, in score units. That is one point unless the file says otherwise.
    pub fn worth_or_default(&self) -> i64 {
        self.worth.unwrap_or(SCORE_UNITS_PER_POINT)
    }

    /// Makes the effect that it leaves when it lands with these successes.
    #[inline(always)]
    pub fn effect(&self, successes: u16, last_round: u16) -> BorneEffect {
        BorneEffect {
            successes,
            strength: self.area_strength.unwrap_or(successes),
            last_round,
            failed_unweavers: 0,
        }
    }
}

/// The effect of one spell on one bearer.
#[derive(Clone, Copy, Default)]
pub struct BorneEffect {
    /// The successes that an unweaving must overcome.
    pub successes: u16,
    /// The successes that a dispel must reach, which are fewer for a multi-target spell.
    pub strength: u16,
    /// The round at whose end it expires.
    pub last_round: u16,
    /// The combatants who have tried to unweave it and failed. They do not try again.
    pub failed_unweavers: BitSet,
}
