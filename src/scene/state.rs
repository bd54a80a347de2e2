//! The whole of a scene, as it is stored.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::bearer::Bearer;
use super::is_default;
use super::names::{add_unique_name, not_in_scene};
use super::spell::PendingSpell;
use crate::error::{Diagnostic, Result, bad_input};
use crate::text::names::same_name;

pub(super) const MAX_BEARERS: usize = 100;
const MAX_LOG_LINES: usize = 500;
/// Old lines go many at a time, since each shift of the log makes a large step of Undo.
const LOG_LINES_DROPPED: usize = 100;

/// Everyone and everything in a fight, and how the fight stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Scene {
    pub bearers: Vec<Bearer>,
    /// The rounds that are over.
    #[serde(skip_serializing_if = "is_default")]
    pub past_rounds: u16,
    /// The spell that is being cast, and may still be countered.
    #[serde(skip_serializing_if = "is_default")]
    pub pending: Option<Box<PendingSpell>>,
    /// What has happened, with the oldest line first.
    #[serde(skip_serializing_if = "is_default")]
    pub log: Vec<String>,
}

impl Scene {
    pub fn round(&self) -> u16 {
        self.past_rounds.saturating_add(1)
    }

    pub fn find(&self, name: &str) -> Option<&Bearer> {
        let mut bearers = self.bearers.iter();
        bearers.find(|bearer| same_name(&bearer.name, name))
    }

    pub fn bearer(&self, name: &str) -> Result<&Bearer> {
        self.find(name).ok_or_else(|| not_in_scene(name))
    }

    pub fn bearer_mut(&mut self, name: &str) -> Result<&mut Bearer> {
        let mut bearers = self.bearers.iter_mut();
        let found = bearers.find(|bearer| same_name(&bearer.name, name));
        found.ok_or_else(|| not_in_scene(name))
    }

    pub fn pending_spell(&self) -> Result<&PendingSpell> {
        let pending = self.pending.as_deref();
        pending.ok_or_else(|| Diagnostic::input("No spell is being cast."))
    }

    /// Brings someone into the scene, unless they are in it already.
    pub fn join(&mut self, name: &str, ally: bool) {
        if self.find(name).is_none() {
            self.bearers.push(Bearer {
                name: name.into(),
                ally,
                ..Bearer::default()
            });
        }
    }

    /// Takes someone out of the scene, with all that they had under way.
    pub fn remove(&mut self, name: &str) -> Result<()> {
        self.bearer(name)?;
        self.bearers.retain(|bearer| !same_name(&bearer.name, name));
        for bearer in &mut self.bearers {
            bearer
                .dispels
                .retain(|dispel| !same_name(&dispel.who, name));
            for effect in &mut bearer.effects {
                effect.abandon_unweaving(name);
            }
        }
        if let Some(pending) = &mut self.pending {
            pending.targets.retain(|target| !same_name(target, name));
            if pending.targets.is_empty() || same_name(&pending.caster, name) {
                self.pending = None;
            }
        }
        Ok(())
    }

    /// Follows a change of name, wherever the scene has it.
    pub fn rename(&mut self, old_name: &str, new_name: &str) {
        let mut names = Vec::new();
        for bearer in &mut self.bearers {
            names.push(&mut bearer.name);
            names.extend(bearer.dispels.iter_mut().map(|dispel| &mut dispel.who));
            for effect in &mut bearer.effects {
                names.extend(effect.undoings.iter_mut().map(|undoing| &mut undoing.who));
                names.extend(&mut effect.failed_unweavers);
            }
        }
        if let Some(pending) = &mut self.pending {
            names.push(&mut pending.caster);
            names.extend(&mut pending.targets);
            names.extend(&mut pending.counterers);
        }
        for name in names {
            if same_name(name, old_name) {
                *name = new_name.into();
            }
        }
    }

    pub fn add_to_log(&mut self, line: String) {
        if self.log.len() >= MAX_LOG_LINES {
            self.log.drain(..LOG_LINES_DROPPED);
        }
        self.log.push(line);
    }

    pub fn check_size(&self) -> Result<()> {
        if self.bearers.len() > MAX_BEARERS {
            bad_input!(
                "The limit is {MAX_BEARERS} in a scene. Remove someone first, or add fewer."
            );
        }
        Ok(())
    }

    /// Checks the limits, the names and the strengths, which needs no rulebook.
    pub fn check(&self) -> Result<()> {
        self.check_size()?;
        let mut names = IndexSet::new();
        for bearer in &self.bearers {
            add_unique_name(&mut names, "combatant", &bearer.name)?;
            bearer.check()?;
        }
        Ok(())
    }
}
