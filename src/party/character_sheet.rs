//! A character's numbers and traits, looked up by one rulebook's names for them.

use rustc_hash::FxHashMap;

use super::character::Character;
use crate::question::{Kind, ModifierUse};
use crate::rulebook::keys::Trait;
use crate::rulebook::{Action, CASTING_POOL, Rulebook, Trace, alternative_traits};
use crate::text::names::{normalize_name, same_name};

/// One character under one rulebook, which says what actions and pools their traits give them.
pub struct CharacterSheet<'a> {
    pub book: &'a Rulebook,
    pub character: &'a Character,
    /// The best rating of each trait, by the rulebook's canonical key for it.
    dots_by_key: FxHashMap<String, u16>,
}

impl<'a> CharacterSheet<'a> {
    pub fn new(
        book: &'a Rulebook,
        character: &'a Character,
        trace: &mut Trace,
    ) -> CharacterSheet<'a> {
        let mut dots_by_key = FxHashMap::<String, u16>::default();
        for owned in &character.traits {
            let mut raise = |key: String| {
                let best = dots_by_key.entry(key).or_default();
                *best = owned.dots().max(*best);
            };
            let kind_key = power_kind_key(book, &owned.name, trace);
            raise(book.powers.canonical_key(&owned.name, trace));
            if let Some(kind_key) = kind_key {
                raise(kind_key);
            }
        }
        CharacterSheet {
            book,
            character,
            dots_by_key,
        }
    }

    /// Returns the character's rating in a trait, or `None` where the sheet doesn't say.
    pub fn dots(&self, name: &str, trace: &mut Trace) -> Option<u16> {
        let key = self.book.powers.canonical_key(name, trace);
        self.dots_by_key.get(&key).copied()
    }

    /// Whether the character has a trait at the needed rating or higher.
    pub fn has_trait(&self, needed: &Trait, trace: &mut Trace) -> bool {
        self.dots(&needed.name, trace).unwrap_or(0) >= needed.dots()
    }

    /// Returns the actions of the character's splat, and those open to anyone that answer this
    /// kind of question.
    pub fn candidate_actions(&self, kind: Kind, trace: &mut Trace) -> Vec<&'a Action> {
        let splat = self.character.splat_under(self.book);
        let mut candidates = Vec::new();
        for action in self.book.actions.iter() {
            // An action that is only a plain roll is no way to meet magic, whoever has it.
            let is_plain_roll = action.rules.iter().all(|rules| rules.kind == Kind::Roll);
            if is_plain_roll && action.rules_for(kind).is_none() {
                continue;
            }
            let admits_character = |splats: &Vec<String>| {
                if splats.is_empty() {
                    action.rules_for(kind).is_some()
                } else {
                    splats.iter().any(|name| same_name(name, splat))
                }
            };
            // The key bears on the answer only if it lets the character in.
            let splats = action.access.splats.read_if(trace, admits_character);
            if admits_character(splats) {
                candidates.push(action);
            }
        }
        candidates
    }

    /// Returns those of `asked` that the action can take, and any that a trait grants unasked.
    pub fn applicable_modifiers(
        &self,
        action: &Action,
        kind: Kind,
        asked: &[ModifierUse],
        trace: &mut Trace,
    ) -> Vec<ModifierUse> {
        let mut modifiers = Vec::new();
        for id in self.book.modifier_ids() {
            let granted_by = match action.modifier_override(id) {
                Some(overrides) => overrides.granted_by.read(trace).as_ref(),
                None => None,
            };
            let modifier = if let Some(modifier) = asked.iter().find(|modifier| modifier.id == id) {
                modifier.clone()
            } else if granted_by.is_some_and(|needed| self.has_trait(needed, trace)) {
                ModifierUse::once(id)
            } else {
                continue;
            };
            if self.book.allows_modifier(Some(action), kind, id, trace) {
                modifiers.push(modifier);
            }
        }
        modifiers
    }

    /// Returns the character's pool for an action, or the name of the number that the sheet lacks.
    pub fn dice_pool(
        &self,
        action: &'a Action,
        is_halved: bool,
        trace: &mut Trace,
    ) -> Result<u16, &'a str> {
        let parts = action.access.pool(trace);
        let dots = match self.sum_dots(&parts, trace) {
            Ok(dots) => dots,
            Err(CASTING_POOL) => self
                .casting_pool_from_traits(action, trace)
                .ok_or(CASTING_POOL)?,
            Err(missing) => return Err(missing),
        };
        Ok(action.access.dice_for_dots(dots, is_halved, trace))
    }

    /// Works out the casting pool of a character whose roster has no `pool` column for it.
    fn casting_pool_from_traits(&self, action: &'a Action, trace: &mut Trace) -> Option<u32> {
        let parts = action.access.casting_pool(trace);
        if parts.is_empty() {
            return None;
        }
        self.sum_dots(&parts, trace).ok()
    }

    /// Adds up the dots in the parts of a pool, or returns the first part that the sheet lacks.
    ///
    /// A part that offers a choice of traits counts as the best of them.
    fn sum_dots(&self, parts: &[&'a str], trace: &mut Trace) -> Result<u32, &'a str> {
        let mut sum = 0;
        for &part in parts {
            let names = alternative_traits(part).chain([part]);
            let best = names.filter_map(|name| self.dots(name, trace)).max();
            sum += u32::from(best.ok_or(part)?);
        }
        Ok(sum)
    }
}

/// Returns the key under which a power also counts as its kind: to have any one kind of blood
/// magic, say, is to have "Blood Magic". A kind that is itself the name of a power has no such key.
fn power_kind_key(book: &Rulebook, name: &str, trace: &mut Trace) -> Option<String> {
    let power = book.powers.power(name, trace)?;
    let key = normalize_name(power.kind.read_if(trace, |_| false));
    if book.powers.power(&key, trace).is_some() {
        return None;
    }
    Some(key)
}
