//! What a GM chooses for one roll, and what the dice then show.

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::dice::Outcome;
use crate::question::ModifierUse;

/// Who rolls, and how.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RollChoice {
    pub who: String,
    pub action: String,
    /// Whether the action unweaves an effect, where it might also dispel it.
    pub unweaves: bool,
    pub spend: u16,
    pub setup: RollSetup,
}

/// What the GM adds to a roll, beyond what the roller's sheet gives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct RollSetup {
    /// The id of each modifier, and how many times it applies.
    #[serde(skip_serializing_if = "is_default")]
    pub modifiers: Vec<(String, u16)>,
    /// The pool of someone whose sheet does not give it.
    #[serde(skip_serializing_if = "is_default")]
    pub dice: Option<u16>,
    /// The Willpower of an unweaver whose sheet does not give it.
    #[serde(skip_serializing_if = "is_default")]
    pub willpower: Option<u16>,
}

impl RollSetup {
    pub fn modifier_count(&self, id: &str) -> u16 {
        let found = self.modifiers.iter().find(|(other, _)| other == id);
        found.map_or(0, |(_, count)| *count)
    }

    pub fn set_modifier_count(&mut self, id: &str, count: u16) {
        self.modifiers.retain(|(other, _)| other != id);
        if count > 0 {
            self.modifiers.push((id.into(), count));
        }
    }

    pub(super) fn modifier_uses(&self) -> Vec<ModifierUse> {
        let mut uses = Vec::new();
        for (id, count) in &self.modifiers {
            uses.push(match count {
                1 => ModifierUse::once(id),
                _ => ModifierUse::once(format!("{id}={count}")),
            });
        }
        uses
    }
}

/// What came of a roll at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum RollResult {
    /// The counterer did not notice the spell, and so never rolled.
    Unnoticed,
    Botch,
    Successes(u16),
    /// So many successes or more, where more would change nothing.
    AtLeast(u16),
}

impl RollResult {
    pub fn outcome(self) -> Option<Outcome> {
        match self {
            RollResult::Unnoticed => None,
            RollResult::Botch => Some(Outcome::Botch),
            RollResult::Successes(count) | RollResult::AtLeast(count) => Some(Outcome::Net(count)),
        }
    }
}

impl From<Outcome> for RollResult {
    fn from(outcome: Outcome) -> RollResult {
        match outcome {
            Outcome::Botch => RollResult::Botch,
            Outcome::Net(count) => RollResult::Successes(count),
        }
    }
}
