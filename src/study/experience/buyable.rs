//! The traits that one character could raise, with their ratings, limits and prices.

use indexmap::IndexMap;

use super::needs::TraitNeed;
use crate::party::{Character, CharacterSheet, number_role};
use crate::rulebook::keys::Trait;
use crate::rulebook::{CASTING_POOL, ColumnRole, PowerFamily, Rulebook, Trace, XpKind};
use crate::text::keyword_enum::Word;
use crate::text::names::same_name;
use crate::text::phrase::capitalised;

/// Where a trait's price comes from.
#[derive(Clone, Copy)]
enum TraitPricing<'a> {
    Purchase(&'a PowerFamily),
    Dots(&'a XpKind),
    Unpriced,
}

/// One trait that an action of a character's reads.
pub struct BuyableTrait<'a> {
    pub name: String,
    /// The character's rating. It is `None` if their sheet lacks the trait.
    own_rating: Option<u16>,
    pricing: TraitPricing<'a>,
    /// Whether every dot may count. Otherwise only the `required_ratings` do.
    counts_every_dot: bool,
    required_ratings: Vec<u16>,
    /// Whether it has dots, where a spell or a purchase is only had or not.
    has_dots: bool,
    /// The index of the trait that it can never be raised above.
    pub ceiling: Option<usize>,
}

impl BuyableTrait<'_> {
    pub fn rating(&self) -> u16 {
        self.own_rating.unwrap_or(0)
    }

    /// Gives the highest rating that can be bought, whatever its ceiling.
    pub fn limit(&self, trace: &mut Trace) -> u16 {
        let highest_required = self.required_ratings.iter().copied().max();
        // A number that is only rolled, and that the sheet lacks, is unknown and not 0.
        if self.own_rating.is_none() && highest_required.is_none() {
            return 0;
        }
        match self.pricing {
            TraitPricing::Purchase(_) => 1,
            TraitPricing::Dots(kind) => *kind.most.read(trace),
            TraitPricing::Unpriced if self.counts_every_dot => self.rating() + 1,
            TraitPricing::Unpriced => highest_required.unwrap_or(0),
        }
    }

    /// Tells whether reaching a rating could do more than stopping one dot short of it.
    pub fn may_count(&self, rating: u16) -> bool {
        self.counts_every_dot || self.required_ratings.contains(&rating)
    }

    /// Gives the price of the dot after `rating`, if the rules have one.
    pub fn price_after(&self, rating: u16, trace: &mut Trace) -> Option<u32> {
        match self.pricing {
            TraitPricing::Purchase(family) => Some((*family.xp.read(trace)).into()),
            TraitPricing::Dots(kind) => kind.price_after(rating, trace),
            TraitPricing::Unpriced => None,
        }
    }

    /// Names the buy that brings it to a rating, as in "Occult 4".
    pub fn name_at(&self, rating: u16) -> String {
        if self.has_dots {
            format!("{} {rating}", self.name)
        } else {
            self.name.clone()
        }
    }

    /// Names the kind of trait that it is priced as.
    pub fn kind_name(&self) -> &str {
        match self.pricing {
            TraitPricing::Purchase(_) => "purchase",
            TraitPricing::Dots(kind) => &kind.name,
            TraitPricing::Unpriced => "other",
        }
    }
}

/// All the traits that a character's actions read. Each is known by its index.
pub struct BuyableTraits<'a> {
    rulebook: &'a Rulebook,
    pub character: Character,
    /// The key is the rulebook's canonical key for the trait.
    pub traits: IndexMap<String, BuyableTrait<'a>>,
}

impl<'a> BuyableTraits<'a> {
    pub fn new(rulebook: &'a Rulebook, character: &Character) -> BuyableTraits<'a> {
        BuyableTraits {
            rulebook,
            character: character.clone(),
            traits: IndexMap::new(),
        }
    }

    /// Lists each trait's present rating.
    pub fn ratings(&self) -> Vec<u16> {
        self.traits.values().map(BuyableTrait::rating).collect()
    }

    /// Takes in a need, and gives the index of its trait. `sheet` is the character's own.
    pub fn add(&mut self, need: &TraitNeed, sheet: &CharacterSheet, trace: &mut Trace) -> usize {
        let (TraitNeed::Rolled(name) | TraitNeed::Required(name, _)) = need;
        let name = self.name_to_buy(name, trace);
        let key = self.rulebook.powers.canonical_key(&name, trace);
        let index = match self.traits.get_index_of(&key) {
            Some(index) => index,
            None => self.insert(key, &name, sheet, trace),
        };
        let buyable = &mut self.traits[index];
        match need {
            TraitNeed::Rolled(_) => {
                buyable.counts_every_dot = true;
                buyable.has_dots = true;
            }
            TraitNeed::Required(_, rating) => {
                let dots = rating.unwrap_or(1);
                if !buyable.required_ratings.contains(&dots) {
                    buyable.required_ratings.push(dots);
                }
                buyable.has_dots |= rating.is_some();
            }
        }
        index
    }

    /// To need a kind of power, such as blood magic, is to need any one of that kind. The best that
    /// the character has is the cheapest to raise, and any other would do the same.
    fn name_to_buy(&self, name: &str, trace: &mut Trace) -> String {
        let powers = &self.rulebook.powers;
        if let Some(power) = powers.power(name, trace) {
            return power.name.clone();
        }
        let Some(first) = powers
            .all()
            .find(|power| same_name(power.kind.peek(), name))
        else {
            return name.into();
        };
        let mut owned = self.character.powers(self.rulebook, trace);
        owned.retain(|(power, _)| same_name(power.kind.peek(), name));
        if let Some((power, _)) = owned.into_iter().max_by_key(|&(_, rating)| rating) {
            return power.name.clone();
        }
        match powers.named_use(name, trace) {
            Some(named_use) => named_use.power.peek().clone(),
            None => first.name.clone(),
        }
    }

    fn insert(
        &mut self,
        key: String,
        name: &str,
        sheet: &CharacterSheet,
        trace: &mut Trace,
    ) -> usize {
        let rulebook = self.rulebook;
        let mut families = rulebook.powers.families().map(|(_, family)| family);
        let pricing = match families.find(|family| same_name(family.purchase.peek(), name)) {
            Some(family) => TraitPricing::Purchase(family),
            None => rulebook
                .xp_kind_of(name, trace)
                .map_or(TraitPricing::Unpriced, TraitPricing::Dots),
        };
        let own_rating = match number_role(name) {
            Some(ColumnRole::Awareness) => self.awareness_ability(),
            _ => sheet.dots(name, trace),
        };
        let buyable = BuyableTrait {
            name: if name == CASTING_POOL {
                "Casting pool".into()
            } else {
                capitalised(name)
            },
            own_rating,
            pricing,
            counts_every_dot: false,
            required_ratings: Vec::new(),
            has_dots: matches!(pricing, TraitPricing::Dots(_))
                || rulebook.powers.power(name, trace).is_some(),
            ceiling: None,
        };
        let (index, _) = self.traits.insert_full(key, buyable);
        if let TraitPricing::Dots(kind) = pricing
            && let Some(ceiling) = kind.never_above.read(trace)
        {
            let ceiling = self.add(&TraitNeed::Rolled(ceiling.clone()), sheet, trace);
            self.traits[index].ceiling = Some(ceiling);
        }
        index
    }

    /// Gives the dots in Awareness, if the sheet tells them from those in Perception.
    pub fn awareness_ability(&self) -> Option<u16> {
        let pool = self.character.number(ColumnRole::Awareness.word())?;
        pool.checked_sub(self.character.number(ColumnRole::Perception.word())?)
    }

    /// Tells whether a trait may have its entry of `ratings`, beside that of its ceiling.
    pub fn is_within_ceiling(&self, index: usize, ratings: &[u16]) -> bool {
        let buyable = &self.traits[index];
        let is_raised = ratings[index] > buyable.rating();
        !is_raised
            || buyable
                .ceiling
                .is_none_or(|ceiling| ratings[index] <= ratings[ceiling])
    }

    /// Gives the character with the traits at these indices raised to their entries of `ratings`.
    pub fn raised(&self, indices: &[usize], ratings: &[u16]) -> Character {
        let mut character = self.character.clone();
        for &index in indices {
            let (key, buyable) = self
                .traits
                .get_index(index)
                .expect("the index is a trait's");
            let dots = ratings[index] - buyable.rating();
            if dots == 0 {
                continue;
            }
            let role = number_role(key);
            if !self.add_dots(&mut character, key, dots) {
                character.traits.push(Trait {
                    name: role
                        .map_or(buyable.name.as_str(), |role| role.word())
                        .into(),
                    rating: Some(dots),
                });
            }
            // A dot of Willpower comes with its point, and one of Perception with a die to notice.
            let follower = match role {
                Some(ColumnRole::Willpower) => ColumnRole::WillpowerPoints,
                Some(ColumnRole::Perception) => ColumnRole::Awareness,
                _ => continue,
            };
            self.add_dots(&mut character, follower.word(), dots);
        }
        character
    }

    /// Adds dots to a trait under each name that the sheet has it by. Returns whether it has any.
    fn add_dots(&self, character: &mut Character, name: &str, dots: u16) -> bool {
        let key_of = |name: &str| {
            self.rulebook
                .powers
                .canonical_key(name, &mut Trace::disabled())
        };
        let key = key_of(name);
        let mut is_found = false;
        for owned in &mut character.traits {
            if key_of(&owned.name) == key {
                owned.rating = Some(owned.dots() + dots);
                is_found = true;
            }
        }
        is_found
    }
}
