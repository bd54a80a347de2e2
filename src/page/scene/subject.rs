//! The things in a scene that have a form, and how each is saved or removed.

use serde::Deserialize;

use super::effect_form::{CAST, EffectForm, STRENGTH};
use super::form::{SceneForm, SceneValues};
use super::small_forms::{bearer_form, item_form, read_item, read_round, round_form, save_bearer};
use crate::error::{Result, bad_input};
use crate::page::party::PartyEditor;
use crate::scene::{Scene, SceneContext};

/// What a form is about. With no `name`, it is about a new one.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum SceneSubject {
    Bearer {
        name: Option<String>,
    },
    Effect {
        bearer: String,
        name: Option<String>,
    },
    Item {
        bearer: String,
        name: Option<String>,
    },
    Round,
}

impl SceneSubject {
    pub fn form(&self, context: &SceneContext, changes: &SceneValues) -> Result<SceneForm> {
        let scene = context.scene;
        Ok(match self {
            SceneSubject::Bearer { name } => {
                let bearer = name.as_ref().map(|name| scene.bearer(name)).transpose()?;
                bearer_form(context, bearer, changes)
            }
            SceneSubject::Effect { bearer, name } => {
                let bearer = scene.bearer(bearer)?;
                let effect = name.as_ref().map(|name| bearer.effect(name)).transpose()?;
                EffectForm::for_effect(context.book, bearer, effect, changes).form
            }
            SceneSubject::Item { bearer, name } => {
                let bearer = scene.bearer(bearer)?;
                let item = name.as_ref().map(|name| bearer.item(name)).transpose()?;
                item_form(bearer, item, changes)
            }
            SceneSubject::Round => round_form(scene, changes),
        })
    }

    /// Stores what the form holds. It gives the line for the log, of which a correction has none.
    pub fn save(
        &self,
        editor: &mut PartyEditor,
        context: &SceneContext,
        changes: &SceneValues,
    ) -> Result<String> {
        let form = self.form(context, changes)?;
        let scene = &mut editor.stored.scene;
        match self {
            SceneSubject::Bearer { name } => {
                let old = name.as_ref().and_then(|name| context.scene.find(name));
                save_bearer(editor, context, old, &form)
            }
            SceneSubject::Effect { bearer, name } => {
                save_effect(scene, context, bearer, name.as_deref(), changes)
            }
            SceneSubject::Item { bearer, name } => {
                let bearer = scene.bearer_mut(bearer)?;
                let item = read_item(&form)?;
                if let Some(name) = name {
                    let index = bearer.item_index(name)?;
                    bearer.items[index] = item;
                    return Ok(String::new());
                }
                let line = format!("{} has {}.", bearer.name, item.name);
                bearer.items.push(item);
                Ok(line)
            }
            SceneSubject::Round => {
                scene.past_rounds = read_round(&form)? - 1;
                Ok(String::new())
            }
        }
    }

    /// Takes it out of the scene, and gives the line for the log.
    pub fn remove(&self, scene: &mut Scene) -> Result<String> {
        match self {
            SceneSubject::Bearer { name: Some(name) } => {
                scene.remove(name)?;
                Ok(format!("{name} leaves the scene."))
            }
            SceneSubject::Effect {
                bearer,
                name: Some(name),
            } => {
                let holder = scene.bearer_mut(bearer)?;
                holder.remove_effect(holder.effect_index(name)?);
                Ok(format!("{name} on {bearer} ends."))
            }
            SceneSubject::Item {
                bearer,
                name: Some(name),
            } => {
                let holder = scene.bearer_mut(bearer)?;
                holder.items.remove(holder.item_index(name)?);
                Ok(format!("{bearer} no longer has {name}."))
            }
            _ => bad_input!("There is nothing to remove."),
        }
    }
}

fn save_effect(
    scene: &mut Scene,
    context: &SceneContext,
    bearer_name: &str,
    name: Option<&str>,
    changes: &SceneValues,
) -> Result<String> {
    let bearer = scene.bearer_mut(bearer_name)?;
    let index = name.map(|name| bearer.effect_index(name)).transpose()?;
    let stored = index.map(|index| &bearer.effects[index]);
    let asking = EffectForm::for_effect(context.book, bearer, stored, changes);
    // The power is read first, so that its mistakes are told in the order of the fields.
    let mut effect = asking.to_effect(stored, 1)?;
    if asking.origin == CAST {
        effect.strength = asking.form.number(STRENGTH)?.to_string();
    }
    if let Some(index) = index {
        bearer.effects[index] = effect;
        return Ok(String::new());
    }
    let line = format!("{} is on {}.", effect.name, bearer.name);
    bearer.effects.push(effect);
    bearer.dispels.clear();
    Ok(line)
}
