//! One person or thing in a scene: what they bear and carry, and what they have done this round.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::choice::RollSetup;
use super::effect::SceneEffect;
use super::is_default;
use super::names::{add_unique_name, not_in_scene};
use super::spell::SceneSpell;
use crate::error::{Diagnostic, Result, bad_input};
use crate::question::{Item, MAX_EFFECTS};
use crate::text::names::same_name;

/// The most rounds that can be typed, as a duration or as the number of the round.
pub const MAX_ROUNDS: u16 = 1000;
const MAX_ITEMS: usize = 20;
const MAX_REMEMBERED_SPELLS: usize = 8;

/// A person or thing in a scene.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Bearer {
    pub name: String,
    /// Whether it is on the party's side.
    pub ally: bool,
    /// Bearers in the same place are within reach of one dispel. An empty place is shared by none.
    pub place: String,
    pub effects: Vec<SceneEffect>,
    #[serde(skip_serializing_if = "is_default")]
    pub items: Vec<SceneItem>,
    #[serde(skip_serializing_if = "is_default")]
    pub turn: SceneTurn,
    /// The spells that they have cast, with the latest first, so that none is typed twice.
    #[serde(skip_serializing_if = "is_default")]
    pub spells: Vec<SceneSpell>,
    /// The attempts to dispel what they bear.
    #[serde(skip_serializing_if = "is_default")]
    pub dispels: Vec<DispelAttempt>,
}

/// A magic item, which no dispel removes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct SceneItem {
    pub name: String,
    /// Its sort, as `--item` takes it.
    pub sort: String,
    /// The rounds for which it is still suppressed, counting this one.
    pub inert_rounds: u16,
}

/// What someone has done in this round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct SceneTurn {
    pub status: TurnStatus,
    /// The points that they have paid of the resource that generation limits.
    pub spent: u16,
    /// The rounds after this one that their last roll still takes.
    pub busy_rounds: u16,
    /// How much harder the spell that they are about to cast has been made.
    pub hindrance: u16,
}

/// What has become of someone's action for the round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum TurnStatus {
    #[default]
    Ready,
    /// They have declared a counter, and wait for a spell.
    Holding,
    /// No spell came, and a Wits roll has let them dispel instead.
    FreedToDispel,
    /// No spell came, and a Wits roll has let them cast instead.
    FreedToCast,
    Acted,
}

/// One caster's run of dispels at one bearer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct DispelAttempt {
    pub who: String,
    /// The action, the spend and the setup are those of the last cast.
    pub action: String,
    pub spend: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub setup: RollSetup,
    pub casts: u16,
    /// The casts that scored nothing.
    pub failed: u16,
    pub has_botched: bool,
}

impl SceneItem {
    pub fn parsed_sort(&self) -> Result<Item> {
        Item::parse_sort_or_example(&self.sort).map_err(Diagnostic::input)
    }
}

impl Bearer {
    pub fn effect_index(&self, name: &str) -> Result<usize> {
        let mut effects = self.effects.iter();
        let found = effects.position(|effect| same_name(&effect.name, name));
        found.ok_or_else(|| not_in_scene(name))
    }

    pub fn effect(&self, name: &str) -> Result<&SceneEffect> {
        Ok(&self.effects[self.effect_index(name)?])
    }

    pub fn item_index(&self, name: &str) -> Result<usize> {
        let mut items = self.items.iter();
        let found = items.position(|item| same_name(&item.name, name));
        found.ok_or_else(|| not_in_scene(name))
    }

    pub fn item(&self, name: &str) -> Result<&SceneItem> {
        Ok(&self.items[self.item_index(name)?])
    }

    pub fn dispel_by(&self, who: &str) -> Option<&DispelAttempt> {
        let mut dispels = self.dispels.iter();
        dispels.find(|dispel| same_name(&dispel.who, who))
    }

    /// Tells whether one dispel reaches both.
    pub fn shares_place_with(&self, other: &Bearer) -> bool {
        !self.place.is_empty() && same_name(&self.place, &other.place)
    }

    /// Puts an effect on them, in the place of any of the same name. Dispels at them start afresh.
    pub fn receive(&mut self, effect: SceneEffect) {
        match self.effect_index(&effect.name) {
            Ok(index) => self.effects[index] = effect,
            Err(_) => self.effects.push(effect),
        }
        self.dispels.clear();
    }

    /// Takes an effect off them. With the last one go the attempts to dispel what they bore.
    pub fn remove_effect(&mut self, index: usize) -> SceneEffect {
        let effect = self.effects.remove(index);
        if self.effects.is_empty() {
            self.dispels.clear();
        }
        effect
    }

    pub(super) fn remember(&mut self, spell: &SceneSpell) {
        let name = &spell.effect.name;
        self.spells
            .retain(|known| !same_name(&known.effect.name, name));
        self.spells.insert(0, spell.clone());
        self.spells.truncate(MAX_REMEMBERED_SPELLS);
    }

    pub(super) fn check(&self) -> Result<()> {
        if self.effects.len() > MAX_EFFECTS {
            bad_input!("The limit is {MAX_EFFECTS} effects on one bearer. Remove one first.");
        }
        let mut effect_names = IndexSet::new();
        for effect in &self.effects {
            add_unique_name(&mut effect_names, "effect", &effect.name)?;
            effect.check()?;
        }
        if self.items.len() > MAX_ITEMS {
            bad_input!("The limit is {MAX_ITEMS} items on one bearer. Remove one first.");
        }
        let mut item_names = IndexSet::new();
        for item in &self.items {
            add_unique_name(&mut item_names, "item", &item.name)?;
            item.parsed_sort()?;
        }
        Ok(())
    }
}
