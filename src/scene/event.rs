//! The things that happen in a step of play. The views put them into words.

use super::choice::RollResult;
use crate::mechanic::{Cost, TimeUnit};
use crate::question::Kind;

/// One thing that happened. People, effects and items are given by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SceneEvent {
    Casts {
        caster: String,
        spell: String,
        targets: Vec<String>,
        /// It is `None` for a power that is not rolled.
        successes: Option<u16>,
    },
    Fizzles,
    /// `subject` is the spell, effect or item that the roll is aimed at.
    Rolls {
        who: String,
        kind: Kind,
        action_label: String,
        subject: String,
        result: RollResult,
    },
    Pays {
        who: String,
        cost: Cost,
    },
    StopsSpell,
    /// A counter has left the spell with this strength, or its user with this rating.
    LeavesSpell {
        before: u16,
        after: u16,
        is_rolled: bool,
    },
    ReflectsSpell,
    Lands {
        spell: String,
        targets: Vec<String>,
    },
    /// The caster is to roll at this difficulty.
    Hinders {
        caster: String,
        difficulty: u8,
    },
    /// An effect is left with this strength, or is removed if that is 0.
    ReducesEffect {
        bearer: String,
        effect: String,
        left: u16,
    },
    StrengthensEffect {
        effect: String,
        strength: u16,
    },
    /// A botch has ended the roller's dispels at this bearer.
    EndsDispels {
        bearer: String,
    },
    AdvancesUnweaving {
        done: u16,
        needed: u16,
        /// It is `None` if the unweaver's Willpower is not known.
        rolls_left: Option<u16>,
    },
    /// An unweaving is over, by a botch or for want of rolls.
    FailsUnweaving {
        is_botched: bool,
    },
    /// A slow unweaving has taken this long in all.
    TakesTime(u16, TimeUnit),
    Suppresses {
        item: String,
        rounds: u16,
    },
    /// A Wits roll has freed a held action for a dispel, or else for a spell.
    FreesHold {
        to_dispel: bool,
    },
    LosesHold,
    ChangesNothing,
    StartsRound(u16),
    Expires {
        bearer: String,
        effect: String,
    },
    ItemWorksAgain {
        bearer: String,
        item: String,
    },
}
