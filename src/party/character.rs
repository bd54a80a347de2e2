//! One character of a roster.

use crate::mechanic::{Purse, Resource};
use crate::rulebook::Rulebook;
use crate::rulebook::keys::Trait;
use crate::text::names::same;
use crate::text::words::Word;

#[derive(Clone, Debug)]
pub struct Character {
    pub name: String,
    pub splat: String,
    /// The columns of numbers that were filled in, then the traits.
    pub traits: Vec<Trait>,
}

impl Character {
    pub fn number(&self, column: &str) -> Option<u16> {
        self.traits.iter().find(|owned| owned.name == column)?.rating
    }

    /// Of a resource that the roster doesn't give, there is taken to be enough.
    pub fn purse(&self) -> Purse {
        let holding = |purse: Purse, &resource: &Resource| {
            purse.at_most(resource, self.number(resource.word()))
        };
        Resource::ALL.iter().fold(Purse::default(), holding)
    }

    pub fn plays(&self, book: &Rulebook) -> bool {
        book.actions
            .iter()
            .flat_map(|action| action.access.splats.peek())
            .any(|splat| same(splat, &self.splat))
    }
}
