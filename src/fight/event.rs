//! What happens in a fight, as `--log` tells it and the property tests check it.

use super::set::Set;
use crate::dice::Outcome;
use crate::mechanic::Points;
use crate::rulebook::Purpose;
use crate::text::words::words;

words! {
    pub enum Fate { Fizzled = "fizzled", Stopped = "stopped", Weakened = "weakened", Lands = "lands" }
}

#[derive(Clone, Debug)]
pub enum Happening {
    /// Uses the round's action on the tactic with this index.
    Acts {
        tactic: usize,
        on: Set,
    },
    /// The held action is put to use.
    Releases {
        tactic: usize,
        on: Set,
    },
    HeldForNothing,
    /// A spell takes the action that it has, or holds.
    LosesAction,
    Pays {
        cost: Points,
        left: Points,
    },
    Rolls {
        purpose: Option<Purpose>,
        faces: Vec<u8>,
        /// The new faces of dice that were thrown again, and any dice added after them.
        rerolls: Vec<u8>,
        difficulty: u8,
        outcome: Outcome,
    },
    Ends {
        spell: usize,
        fate: Fate,
        strength: u16,
    },
    /// An effect is worn down to `left`, or removed at 0.
    Reduces {
        bearer: usize,
        spell: usize,
        left: u16,
    },
    Backfires,
    /// A botch adds to every effect on the bearer.
    Strengthens {
        bearer: usize,
    },
    /// A turn of an unweaving whose rolls take several.
    WorksOn,
    Unweaves {
        progress: u16,
        needed: u16,
        has_failed: bool,
    },
    Suppresses {
        bearer: usize,
        item: usize,
        turns: u16,
    },
    Expires {
        spell: usize,
    },
}

#[derive(Clone, Debug)]
pub struct Event {
    pub round: u16,
    pub actor: usize,
    pub what: Happening,
}
