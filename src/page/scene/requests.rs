//! The requests of the Scene view. Its edits go with those of the rest of the work.

use serde::{Deserialize, Serialize};

use super::form::{SceneForm, SceneValues};
use super::glance::SceneGlance;
use super::roll_sheet::{RollPick, RollSheet};
use super::spell_form::{SpellDraft, SpellSheet};
use super::subject::SceneSubject;
use super::throw::{SceneDice, SceneThrow};
use crate::error::Result;
use crate::page::party::game_rules;
use crate::page::world::PageWorld;
use crate::render::chat;
use crate::scene::{RollAim, Scene, SceneContext};

/// A request about a scene, whose sheets are those of the request's party.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "op", rename_all = "kebab-case")]
pub enum SceneRequest {
    SceneGlance {
        scene: Scene,
    },
    SceneForm {
        scene: Scene,
        subject: SceneSubject,
        changes: SceneValues,
    },
    SpellSheet {
        scene: Scene,
        draft: SpellDraft,
    },
    RollSheet {
        scene: Scene,
        aim: RollAim,
        pick: RollPick,
    },
    SceneThrow {
        scene: Scene,
        dice: SceneDice,
        seed: u32,
    },
    /// Writes the log as messages that a chat will take.
    SceneChat {
        scene: Scene,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "op", content = "done", rename_all = "kebab-case")]
pub enum SceneResponse {
    SceneGlance(SceneGlance),
    SceneForm(SceneForm),
    SpellSheet(Box<SpellSheet>),
    RollSheet(Box<RollSheet>),
    SceneThrow(SceneThrow),
    SceneChat(Vec<String>),
}

impl SceneRequest {
    pub fn handle(self, world: &PageWorld) -> Result<SceneResponse> {
        // No odds are given under rules that have a mistake, but the scene is still shown.
        let book = match self {
            SceneRequest::RollSheet { .. } | SceneRequest::SceneThrow { .. } => {
                world.game_rulebook()?
            }
            _ => game_rules(world),
        };
        let roster = world.roster_of(&world.state.party)?;
        let context = SceneContext {
            scene: self.scene(),
            roster: &roster,
            book: &book,
            exact_runner: &world.exact,
        };
        Ok(match &self {
            SceneRequest::SceneGlance { .. } => {
                SceneResponse::SceneGlance(SceneGlance::new(&context))
            }
            SceneRequest::SceneForm {
                subject, changes, ..
            } => SceneResponse::SceneForm(subject.form(&context, changes)?),
            SceneRequest::SpellSheet { draft, .. } => {
                SceneResponse::SpellSheet(Box::new(SpellSheet::new(&context, draft)?))
            }
            SceneRequest::RollSheet { aim, pick, .. } => {
                SceneResponse::RollSheet(Box::new(RollSheet::new(&context, aim, pick)?))
            }
            SceneRequest::SceneThrow { dice, seed, .. } => {
                SceneResponse::SceneThrow(SceneThrow::new(&context, dice, *seed)?)
            }
            SceneRequest::SceneChat { scene } => {
                SceneResponse::SceneChat(chat::split_into_messages(&scene.log))
            }
        })
    }

    fn scene(&self) -> &Scene {
        match self {
            SceneRequest::SceneGlance { scene }
            | SceneRequest::SceneForm { scene, .. }
            | SceneRequest::SpellSheet { scene, .. }
            | SceneRequest::RollSheet { scene, .. }
            | SceneRequest::SceneThrow { scene, .. }
            | SceneRequest::SceneChat { scene } => scene,
        }
    }
}
