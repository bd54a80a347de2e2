//! A scene with its rules and sheets, and who in it can roll for what.

use super::aim::RollAim;
use super::bearer::SceneTurn;
use super::choice::RollChoice;
use super::names::not_in_scene;
use super::state::Scene;
use crate::engine::Runner;
use crate::error::Result;
use crate::party::{Character, Roster};
use crate::rulebook::Rulebook;
use crate::text::names::same_name;

/// A scene with all that its odds depend on.
#[derive(Clone, Copy)]
pub struct SceneContext<'a> {
    pub scene: &'a Scene,
    /// The sheets of the party and the foes.
    pub roster: &'a Roster,
    pub book: &'a Rulebook,
    pub exact_runner: &'a Runner,
}

/// Someone who may roll.
#[derive(Clone, Copy)]
pub struct Participant<'a> {
    pub name: &'a str,
    pub ally: bool,
    pub turn: SceneTurn,
    /// Their sheet, if they have one.
    pub character: Option<&'a Character>,
}

impl<'a> SceneContext<'a> {
    pub fn sheet_of(&self, name: &str) -> Option<&'a Character> {
        let mut characters = self.roster.characters.iter();
        characters.find(|character| same_name(&character.name, name))
    }

    /// Lists everyone in the scene. While none of the party's characters is in it, all of them are
    /// listed too, so that a scene of foes alone has its odds.
    pub fn participants(&self) -> Vec<Participant<'a>> {
        let mut participants = Vec::new();
        for bearer in &self.scene.bearers {
            participants.push(Participant {
                name: &bearer.name,
                ally: bearer.ally,
                turn: bearer.turn,
                character: self.sheet_of(&bearer.name),
            });
        }
        let has_party = participants
            .iter()
            .any(|participant| participant.ally && participant.character.is_some());
        if has_party {
            return participants;
        }
        for character in &self.roster.characters {
            if !character.is_foe && self.scene.find(&character.name).is_none() {
                participants.push(Participant {
                    name: &character.name,
                    ally: true,
                    turn: SceneTurn::default(),
                    character: Some(character),
                });
            }
        }
        participants
    }

    pub fn participant(&self, name: &str) -> Result<Participant<'a>> {
        let mut participants = self.participants().into_iter();
        let found = participants.find(|participant| same_name(participant.name, name));
        found.ok_or_else(|| not_in_scene(name))
    }

    /// Lists those who would want to roll for an aim, and so are advised on it.
    pub fn interested_in(&self, aim: &RollAim) -> Result<Vec<Participant<'a>>> {
        let scene = self.scene;
        let is_for_party = match aim {
            RollAim::Counter => !scene.bearer(&scene.pending_spell()?.caster)?.ally,
            RollAim::Hinder { spell } => !scene.bearer(&spell.caster)?.ally,
            RollAim::Remove { bearer, effect } => {
                let bearer = scene.bearer(bearer)?;
                bearer.ally == bearer.effect(effect)?.harmful
            }
            RollAim::Suppress { bearer, .. } => !scene.bearer(bearer)?.ally,
            RollAim::FreeHold { holder } => return Ok(vec![self.participant(holder)?]),
        };
        let mut participants = self.participants();
        participants.retain(|participant| participant.ally == is_for_party);
        Ok(participants)
    }

    /// Gives what someone chose for their last roll for an aim, if they are still at it.
    pub fn choice_under_way(&self, aim: &RollAim, who: &str) -> Option<RollChoice> {
        let RollAim::Remove { bearer, effect } = aim else {
            return None;
        };
        let bearer = self.scene.find(bearer)?;
        if let Some(unweaving) = bearer.effect(effect).ok()?.unweaving_by(who) {
            return Some(RollChoice {
                who: who.into(),
                action: unweaving.action.clone(),
                unweaves: true,
                spend: unweaving.spend,
                setup: unweaving.setup.clone(),
            });
        }
        let dispel = bearer.dispel_by(who)?;
        Some(RollChoice {
            who: who.into(),
            action: dispel.action.clone(),
            unweaves: false,
            spend: dispel.spend,
            setup: dispel.setup.clone(),
        })
    }
}
