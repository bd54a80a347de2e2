//! All of a question but its numbers.

use super::effect::{Effect, Item};
use super::kind::Kind;
use crate::mechanic::strip::Target;

/// All of a question that is the same for every cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ask {
    pub kind: Kind,
    pub action: Option<String>,
    pub with: Vec<String>,
    pub effects: Vec<Effect>,
    pub target: Target,
    pub item: Item,
    /// Empty for the question's own default.
    pub thresholds: Vec<u16>,
    /// Asks only how the action's roll for this question falls, whatever it is up against.
    pub is_bare_roll: bool,
}

impl Ask {
    pub fn new(kind: Kind, action: Option<&str>) -> Ask {
        Ask {
            kind,
            action: action.map(str::to_owned),
            with: Vec::new(),
            effects: Vec::new(),
            target: Target::Enemy,
            item: Item::Permanent,
            thresholds: Vec::new(),
            is_bare_roll: false,
        }
    }
}
