//! One character of a roster.

use indexmap::IndexMap;

use crate::mechanic::{PointBudget, Resource, ResourceList};
use crate::question::Input;
use crate::rulebook::keys::Trait;
use crate::rulebook::{ColumnRole, Power, Rulebook, Trace};
use crate::text::keyword_enum::Word;
use crate::text::names::same_name;

/// A member of the party or a foe, as the roster describes them. It is tied to no rulebook.
#[derive(Clone, Debug, Default)]
pub struct Character {
    pub name: String,
    /// The kind of creature or caster, such as Vampire or Sorcerer.
    pub splat: String,
    /// A foe is never advised as one of the party, and is in nothing that is made for players.
    pub is_foe: bool,
    /// The numbers that were filled in, each under its column's word, and then the other traits.
    pub traits: Vec<Trait>,
}

impl Character {
    /// Returns the number in a column such as `wits` or `mana`, if the roster gives it.
    pub fn number(&self, column: &str) -> Option<u16> {
        let found = self.traits.iter().find(|owned| owned.name == column)?;
        found.rating
    }

    /// Returns the points in hand. Those of a resource that the roster doesn't give are unknown.
    pub fn points_in_hand(&self, book: &Rulebook) -> PointBudget {
        self.points_among(book.resources)
    }

    /// As [`Character::points_in_hand`], for any list of resources.
    pub fn points_among(&self, resources: ResourceList) -> PointBudget {
        let mut budget = PointBudget::default();
        for resource in resources.iter() {
            budget = budget.limited_to(resource, self.number(resource.word()));
        }
        let willpower_points = self.number(ColumnRole::WillpowerPoints.word());
        budget.limited_to(Resource::Willpower, willpower_points)
    }

    /// Returns the powers that the character has, each with its best rating.
    pub fn powers<'a>(&self, book: &'a Rulebook, trace: &mut Trace) -> Vec<(&'a Power, u16)> {
        let max_level = *Input::Level.range().end();
        let mut powers = IndexMap::<&str, (&Power, u16)>::new();
        for owned in self.traits.iter().filter(|owned| owned.dots() > 0) {
            let Some(power) = book.powers.power(&owned.name, trace) else {
                continue;
            };
            let (_, best_rating) = powers.entry(&power.name).or_insert((power, 0));
            *best_rating = owned.dots().clamp(*best_rating, max_level);
        }
        powers.into_values().collect()
    }

    /// Returns the splat whose actions the character has under these rules.
    ///
    /// That is their own, unless the rules give it no actions and count it as another splat.
    pub fn splat_under<'a>(&'a self, book: &'a Rulebook) -> &'a str {
        if book.has_actions_for_splat(&self.splat) {
            return &self.splat;
        }
        for splat in &book.vocabulary.splats {
            let is_included = splat
                .includes
                .iter()
                .any(|name| same_name(name, &self.splat));
            if is_included && !splat.unless_has.iter().any(|name| self.has_dots_in(name)) {
                return &splat.name;
            }
        }
        &self.splat
    }

    /// Whether these rules have any action for the character's splat.
    pub fn is_playable_under(&self, book: &Rulebook) -> bool {
        book.has_actions_for_splat(self.splat_under(book))
    }

    fn has_dots_in(&self, name: &str) -> bool {
        self.traits
            .iter()
            .any(|owned| same_name(&owned.name, name) && owned.dots() > 0)
    }
}
