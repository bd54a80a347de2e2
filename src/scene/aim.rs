//! The things that a roll in a scene can be for.

use serde::{Deserialize, Serialize};

use super::spell::PendingSpell;

/// What a roll is for. It goes by names, since the scene may change while the page shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "to", rename_all = "kebab-case")]
pub enum RollAim {
    /// To counter the spell that is being cast.
    Counter,
    /// To raise the difficulty of a spell that has yet to be rolled.
    Hinder {
        spell: Box<PendingSpell>,
    },
    /// To dispel, purge or unweave an effect.
    Remove {
        bearer: String,
        effect: String,
    },
    Suppress {
        bearer: String,
        item: String,
    },
    /// To put a held action to another use, when no spell has come.
    FreeHold {
        holder: String,
    },
}
