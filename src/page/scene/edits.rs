//! Every change that can be made to the scene. One that fails changes nothing.

use serde::Deserialize;

use super::form::SceneValues;
use super::spell_form::SpellDraft;
use super::subject::SceneSubject;
use crate::error::{Diagnostic, ErrorKind, Result};
use crate::page::party::{PartyEditor, StoredParty, game_rules};
use crate::page::world::PageWorld;
use crate::scene::{RollAim, RollChoice, RollResult, Scene, SceneContext, SceneStep, TurnStatus};
use crate::text::phrase::format_list;
use crate::view::scene::{describe_events, warn_of_objections};

/// One change to the scene.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "change", rename_all = "kebab-case")]
pub enum SceneEdit {
    /// Makes a step of play. It is refused if the rules object, unless the GM `overrules` them.
    Play {
        step: PlayStep,
        overrules: bool,
    },
    /// Adds the characters with these names, each on their own side.
    AddCharacters {
        names: Vec<String>,
    },
    Save {
        subject: SceneSubject,
        changes: SceneValues,
    },
    Remove {
        subject: SceneSubject,
    },
    SetStatus {
        who: String,
        status: TurnStatus,
    },
    /// Abandons an unweaving that is under way.
    GiveUp {
        who: String,
        bearer: String,
        effect: String,
    },
    /// Drops the spell that is being cast. What was paid for it stays paid.
    CallOffSpell,
    Clear,
}

/// A change that the rules have a say in.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum PlayStep {
    Cast {
        draft: SpellDraft,
    },
    /// Changes the spell that is being cast.
    CorrectSpell {
        draft: SpellDraft,
    },
    Roll {
        aim: RollAim,
        choice: RollChoice,
        result: RollResult,
    },
    Land,
    NextRound,
}

/// Gives the party and the scene after an edit, and a message that says what it did.
pub fn edit_scene(
    stored: &StoredParty,
    edit: SceneEdit,
    world: &PageWorld,
) -> Result<(StoredParty, String)> {
    // No step is played under rules that have a mistake, but the scene can still be tidied.
    let book = match edit {
        SceneEdit::Play { .. } => world.game_rulebook()?,
        _ => game_rules(world),
    };
    let roster = world.roster_of(&stored.party)?;
    let context = SceneContext {
        scene: &stored.scene,
        roster: &roster,
        book: &book,
        exact_runner: &world.exact,
    };
    let mut editor = PartyEditor {
        stored: stored.clone(),
        world,
    };
    let is_clearing = matches!(edit, SceneEdit::Clear);
    let line = apply(edit, &mut editor, context)?;
    // What is stored must open again.
    editor.stored.scene.check()?;
    world.roster_of(&editor.stored.party)?;
    if is_clearing {
        return Ok((editor.stored, "Cleared the scene.".into()));
    }
    if line.is_empty() {
        return Ok((editor.stored, "A correction.".into()));
    }
    editor.stored.scene.add_to_log(line.clone());
    Ok((editor.stored, line))
}

/// Makes the change, and gives its line for the log, which may be empty.
fn apply(edit: SceneEdit, editor: &mut PartyEditor, context: SceneContext) -> Result<String> {
    let scene = &mut editor.stored.scene;
    match edit {
        SceneEdit::Play { step, overrules } => play(step, overrules, &mut editor.stored, context),
        SceneEdit::AddCharacters { names } => {
            let mut joined = Vec::new();
            for name in names {
                if scene.find(&name).is_none()
                    && let Some(character) = context.sheet_of(&name)
                {
                    scene.join(&character.name, !character.is_foe);
                    scene.check_size()?;
                    joined.push(name);
                }
            }
            Ok(match joined.as_slice() {
                [] => String::new(),
                [name] => format!("{name} joins the scene."),
                _ => format!("{} join the scene.", format_list(joined, "and")),
            })
        }
        SceneEdit::Save { subject, changes } => subject.save(editor, &context, &changes),
        SceneEdit::Remove { subject } => subject.remove(scene),
        SceneEdit::SetStatus { who, status } => {
            let turn = &mut scene.bearer_mut(&who)?.turn;
            let starts_holding = status == TurnStatus::Holding && turn.status != status;
            turn.status = status;
            turn.busy_rounds = 0;
            if starts_holding {
                return Ok(format!("{who} holds a counter."));
            }
            Ok(String::new())
        }
        SceneEdit::GiveUp {
            who,
            bearer,
            effect,
        } => {
            let bearer = scene.bearer_mut(&bearer)?;
            let index = bearer.effect_index(&effect)?;
            bearer.effects[index].abandon_unweaving(&who);
            Ok(format!("{who} gives up on {effect}."))
        }
        SceneEdit::CallOffSpell => {
            let line = format!(
                "{} is called off.",
                scene.pending_spell()?.spell.effect.name
            );
            scene.pending = None;
            Ok(line)
        }
        SceneEdit::Clear => {
            *scene = Scene::default();
            Ok(String::new())
        }
    }
}

fn play(
    step: PlayStep,
    overrules: bool,
    stored: &mut StoredParty,
    context: SceneContext,
) -> Result<String> {
    let mut played = SceneStep::new(context, &stored.party);
    let is_correction = matches!(step, PlayStep::CorrectSpell { .. });
    match step {
        PlayStep::Cast { draft } => played.cast(draft.to_pending(&context)?)?,
        PlayStep::CorrectSpell { draft } => played.correct_spell(draft.to_pending(&context)?)?,
        PlayStep::Roll {
            aim,
            choice,
            result,
        } => played.roll(&aim, &choice, result)?,
        PlayStep::Land => played.land()?,
        PlayStep::NextRound => played.next_round()?,
    }
    if !played.objections.is_empty() && !overrules {
        let warning = warn_of_objections(&played.objections);
        return Err(Diagnostic::new(ErrorKind::Forbidden, warning));
    }
    stored.scene = played.scene;
    stored.party = played.records;
    let line = describe_events(&played.events);
    if is_correction {
        return Ok(format!("Correction: {line}"));
    }
    Ok(line)
}
