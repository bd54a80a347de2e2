//! The events of a fight, which `--log` tells and the property tests check.

use super::bit_set::BitSet;
use crate::dice::Outcome;
use crate::mechanic::Points;
use crate::rulebook::CheckPurpose;
use crate::text::keyword_enum::words;

words! {
    /// How the casting of a spell ends.
    pub enum SpellFate {
        /// The caster scored no successes.
        Fizzled = "fizzled",
        /// Counters took away all of its successes.
        Stopped = "stopped",
        /// Counters took away some of its successes.
        Weakened = "weakened",
        /// It keeps all of its successes.
        Lands = "lands",
    }
}

/// One thing that a combatant does, or that happens to it.
#[derive(Clone, Debug)]
pub struct FightEvent {
    /// The round, counted from 1.
    pub round: u16,
    /// The index of the combatant.
    pub actor: usize,
    pub kind: FightEventKind,
}

/// What happens in a [`FightEvent`]. Tactics, spells, bearers and items are given by index.
#[derive(Clone, Debug)]
pub enum FightEventKind {
    /// The actor uses the round's action on a tactic, against the combatants in `on`.
    Acts {
        tactic: usize,
        on: BitSet,
    },
    /// The actor puts a held action to use, against the combatants in `on`.
    ReleasesHeldAction {
        tactic: usize,
        on: BitSet,
    },
    /// The round is over, and no spell came for the actor's held counter.
    HeldForNothing,
    /// A spell takes away the action that the actor has or is holding.
    LosesAction,
    Pays {
        cost: Points,
        left: Points,
    },
    Rolls {
        /// The purpose of a Wits or Awareness roll. It is `None` for an action's own roll.
        purpose: Option<CheckPurpose>,
        faces: Vec<u8>,
        /// The new faces of dice that were thrown again, and any dice added after them.
        rerolls: Vec<u8>,
        difficulty: u8,
        outcome: Outcome,
    },
    /// The last two rolls were one roll made twice, and this outcome is kept.
    KeepsRoll {
        outcome: Outcome,
    },
    /// Points that were spent after the roll add successes to it.
    BuysSuccesses {
        successes: u16,
    },
    /// The actor's botched counter adds a success to the spell.
    StrengthensSpell {
        spell: usize,
    },
    /// The counter that stopped the actor's spell has turned it on them.
    SuffersOwnSpell {
        spell: usize,
        strength: u16,
    },
    /// The actor's spell has met all counters, and has `strength` left.
    ResolvesSpell {
        spell: usize,
        fate: SpellFate,
        strength: u16,
    },
    /// An effect is worn down to the strength `left`, or removed if that is 0.
    ReducesEffect {
        bearer: usize,
        spell: usize,
        left: u16,
    },
    /// A dispel removed only effects that the actor wanted to keep.
    Backfires,
    /// A botch adds to the strength of every effect on the bearer.
    StrengthensEffects {
        bearer: usize,
    },
    /// The actor spends a turn on an unweaving roll that takes several.
    ContinuesUnweavingRoll,
    /// An unweaving roll has brought the attempt to `progress` successes.
    Unweaves {
        progress: u16,
        needed: u16,
        has_failed: bool,
    },
    SuppressesItem {
        bearer: usize,
        item: usize,
        turns: u16,
    },
    /// The duration of an effect on the actor runs out.
    EffectExpires {
        spell: usize,
    },
}
