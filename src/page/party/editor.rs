//! What every edit of the party and the scene works on.

use super::stored_party::StoredParty;
use crate::error::{Diagnostic, Result};
use crate::page::world::PageWorld;
use crate::party::Roster;
use crate::rulebook::Rulebook;

/// Applies edits to a copy of what the browser stores. After an error the copy must be dropped.
pub struct PartyEditor<'a> {
    pub stored: StoredParty,
    pub world: &'a PageWorld,
}

impl PartyEditor<'_> {
    pub fn read_party(&self) -> Result<Roster> {
        Roster::from_records(&self.stored.party, &self.world.games_or_defaults())
    }
}

/// Gives the rules by which sheets and forms are shown, even while the game's own have a mistake.
pub fn game_rules(world: &PageWorld) -> Rulebook {
    world.games_or_defaults().swap_remove(0)
}

pub fn no_longer_there() -> Diagnostic {
    Diagnostic::input("That is no longer there.")
}

pub fn item_at<T>(items: &mut [T], index: usize) -> Result<&mut T> {
    items.get_mut(index).ok_or_else(no_longer_there)
}
