//! A spell as it is cast in a scene.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::effect::SceneEffect;
use super::is_default;
use crate::dice::Roll;
use crate::error::Result;
use crate::mechanic::{Cost, Strength};
use crate::question::{Input, Kind, ModifierUse, Situation};
use crate::rulebook::{Rulebook, Trace};
use crate::text::names::same_name;

/// All that is the same each time that someone casts a spell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct SceneSpell {
    /// What it leaves on each target, if nobody weakens it.
    pub effect: SceneEffect,
    /// Whether it is over at once, and so leaves nothing.
    pub is_instant: bool,
    /// The ids of the modifiers that describe it, such as `vulgar`.
    #[serde(skip_serializing_if = "is_default")]
    pub modifiers: Vec<String>,
    /// The points that its caster pays, by the word for each resource.
    #[serde(skip_serializing_if = "is_default")]
    pub cost: IndexMap<String, u16>,
    /// The caster's pool, if it was given.
    #[serde(skip_serializing_if = "is_default")]
    pub dice: Option<u16>,
}

/// A spell on its way to its targets.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct PendingSpell {
    pub caster: String,
    pub targets: Vec<String>,
    pub spell: SceneSpell,
    /// The successes that it was cast with or, if it is not rolled, its user's dots.
    pub first_strength: u16,
    /// What the counters so far have left of that.
    pub strength: u16,
    /// The names of those who have had their try at countering it.
    pub counterers: Vec<String>,
}

impl SceneSpell {
    pub fn cost_under(&self, book: &Rulebook) -> Cost {
        let mut cost = Cost::default();
        for resource in book.resources.iter() {
            if let Some(&points) = self.cost.get(resource.word()) {
                cost = cost.with(resource, points.into());
            }
        }
        cost
    }

    /// Lists its modifiers, less any that the rules no longer have.
    pub(super) fn modifier_uses(&self, book: &Rulebook) -> Vec<ModifierUse> {
        let ids = self.modifiers.iter();
        let known = ids.filter(|id| book.modifier(id).is_some());
        known.map(ModifierUse::once).collect()
    }

    /// Lists the caster's roll, and then one more for each step that hindering can add.
    pub fn caster_rolls(&self, book: &Rulebook) -> Result<Vec<Roll>> {
        let trace = &mut Trace::disabled();
        let mut situation = Situation::new(Kind::Counter, None);
        situation.modifiers = self.modifier_uses(book);
        if let Some(magic) = self.effect.magic(book)? {
            let powers = magic.powers.iter();
            situation.powers = powers.map(|power| power.name.clone()).collect();
        }
        let difficulty = book.caster_difficulty(&situation, self.effect.level(book)?, trace);
        let pool = self.dice.unwrap_or(1).min(*Input::CasterPool.range().end());
        book.caster_rolls([pool, difficulty], &[], true, trace)
    }

    /// Gives the caster's roll, once it has been made `hindrance` steps harder.
    pub fn caster_roll(&self, hindrance: u16, book: &Rulebook) -> Result<Roll> {
        let rolls = self.caster_rolls(book)?;
        Ok(rolls[usize::from(hindrance).min(rolls.len() - 1)])
    }
}

impl PendingSpell {
    pub fn is_aimed_at(&self, name: &str) -> bool {
        self.targets.iter().any(|target| same_name(target, name))
    }

    /// Gives the effect that it leaves at its present strength.
    pub(super) fn landing_effect(&self, book: &Rulebook) -> Result<SceneEffect> {
        let mut effect = self.spell.effect.clone();
        let is_area = effect.strength == Strength::Area.to_string();
        if is_area || self.strength == self.first_strength {
            return Ok(effect);
        }
        if effect.is_rolled() {
            effect.strength = self.strength.to_string();
        } else if let Some(magic) = effect.magic(book)?
            && effect.scales(book)?
        {
            let lesser_power = format!("{} {}", magic.powers[0].name, self.strength);
            if effect.name == effect.power {
                effect.name = lesser_power.clone();
            }
            effect.power = lesser_power;
            effect.rating.clear();
        } else {
            effect.rating = self.strength.to_string();
        }
        Ok(effect)
    }
}
