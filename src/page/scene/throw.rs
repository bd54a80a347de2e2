//! Throws the dice of a roll in the scene, for the GM to use or not.

use serde::{Deserialize, Serialize};

use super::spell_form::{SpellDraft, spell_before_roll};
use crate::dice::ThrownRoll;
use crate::engine::throw_rolls;
use crate::error::{Result, bad_input};
use crate::rulebook::Trace;
use crate::scene::{RollAim, RollChoice, RollResult, SceneContext};
use crate::view::throw::show_one_roll;

/// Whose dice are thrown.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum SceneDice {
    Roll { aim: RollAim, choice: RollChoice },
    Caster { draft: SpellDraft },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SceneThrow {
    /// The faces and their scores.
    html: String,
    result: RollResult,
    successes: u16,
    /// The label of the button that enters the result.
    label: String,
}

impl SceneThrow {
    pub fn new(context: &SceneContext, dice: &SceneDice, seed: u32) -> Result<SceneThrow> {
        match dice {
            SceneDice::Roll { aim, choice } => {
                SceneThrow::of_roll(context, aim, choice, seed.into())
            }
            SceneDice::Caster { draft } => {
                let pending = spell_before_roll(context, draft)?;
                if pending.spell.dice.is_none() {
                    bad_input!("Give the caster's dice first.");
                }
                let hindrance = context.scene.bearer(&pending.caster)?.turn.hindrance;
                let roll = pending.spell.caster_roll(hindrance, context.book)?;
                let thrown = throw_rolls(&[roll], seed.into()).remove(0);
                Ok(SceneThrow::scored(String::new(), &thrown))
            }
        }
    }

    /// The roll to notice a spell comes first, where the sheet gives a pool for it.
    fn of_roll(
        context: &SceneContext,
        aim: &RollAim,
        choice: &RollChoice,
        seed: u64,
    ) -> Result<SceneThrow> {
        let offer = context.offer_for(aim, choice)?;
        if !offer.knows_dice() {
            bad_input!("Give {}'s dice first.", choice.who);
        }
        let roll = offer.terms.rolled.roll;
        let awareness = context
            .sheet_of(&choice.who)
            .and_then(|sheet| sheet.number("awareness"));
        let (Some(pool), Some(_)) = (awareness, offer.noticing) else {
            return Ok(SceneThrow::scored(
                String::new(),
                &throw_rolls(&[roll], seed)[0],
            ));
        };

        let check = context.book.awareness_check(pool, &mut Trace::disabled());
        let thrown = throw_rolls(&[check.roll, roll], seed);
        let html = show_one_roll("To notice it", &thrown[0])
            .to_html()
            .into_string();
        if check.passes(thrown[0].result.outcome) {
            return Ok(SceneThrow::scored(html, &thrown[1]));
        }
        Ok(SceneThrow {
            html,
            result: RollResult::Unnoticed,
            successes: 0,
            label: "Use it: missed".into(),
        })
    }

    fn scored(earlier_html: String, thrown: &ThrownRoll) -> SceneThrow {
        let result = RollResult::from(thrown.result.outcome);
        let successes = thrown.result.outcome.successes();
        SceneThrow {
            html: earlier_html + &show_one_roll("", thrown).to_html().into_string(),
            result,
            successes,
            label: match result {
                RollResult::Botch => "Use the botch".into(),
                _ => format!("Use {successes}"),
            },
        }
    }
}
