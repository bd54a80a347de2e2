//! Puts a roll in a scene as the question that `options` would be asked, so that both agree.

use super::aim::RollAim;
use super::bearer::Bearer;
use super::choice::{RollChoice, RollSetup};
use super::context::{Participant, SceneContext};
use super::effect::SceneEffect;
use super::reach::touches_one_effect;
use super::spell::PendingSpell;
use crate::error::{Result, bad_input};
use crate::mechanic::strip::Target;
use crate::question::{Input, Kind, Question};
use crate::rulebook::{Action, ActionRules, OpposedMagic, Trace};
use crate::study::options::ResolvedThreat;

/// An action, with the question that it answers for some aim.
#[derive(Clone, Copy)]
pub struct AimedAction<'a> {
    pub action: &'a Action,
    pub kind: Kind,
}

impl AimedAction<'_> {
    pub fn chosen_by(self, who: &str, spend: u16, setup: &RollSetup) -> RollChoice {
        RollChoice {
            who: who.into(),
            action: self.action.id.clone(),
            unweaves: self.kind == Kind::Unweave,
            spend,
            setup: setup.clone(),
        }
    }

    pub fn is_chosen_in(self, choice: &RollChoice) -> bool {
        self.action.id == choice.action && (self.kind == Kind::Unweave) == choice.unweaves
    }
}

impl<'a> SceneContext<'a> {
    /// Lists the actions of the rulebook that could serve an aim, whoever has them.
    pub fn actions_for(&self, aim: &RollAim) -> Result<Vec<AimedAction<'a>>> {
        let book = self.book;
        let mut actions = Vec::new();
        let mut add = |kind: Kind, serves: &dyn Fn(&ActionRules) -> bool| {
            for action in book.actions.iter() {
                if action.stated_rules_for(kind).is_some_and(serves) {
                    actions.push(AimedAction { action, kind });
                }
            }
        };
        match aim {
            RollAim::Counter => add(Kind::Counter, &|rules| !rules.raises_caster_difficulty()),
            RollAim::Hinder { .. } => add(Kind::Counter, &ActionRules::raises_caster_difficulty),
            RollAim::Remove { bearer, effect } => {
                let effect = self.scene.bearer(bearer)?.effect(effect)?;
                add(Kind::Strip, &|_| effect.is_rolled());
                // Under rules that list powers, who may unweave depends on the power.
                let is_known = book.powers.is_empty() || matches!(effect.magic(book), Ok(Some(_)));
                add(Kind::Unweave, &|_| is_known);
            }
            RollAim::Suppress { .. } => add(Kind::Suppress, &|_| true),
            RollAim::FreeHold { .. } => {
                let ids = [book.strip.fallback.peek(), book.counter.fallback.peek()];
                for action in ids.into_iter().flatten().filter_map(|id| book.action(id)) {
                    let kind = Kind::Roll;
                    actions.push(AimedAction { action, kind });
                }
            }
        }
        Ok(actions)
    }

    /// Gives what one roller faces with one action.
    pub(super) fn threat_for(
        &self,
        aim: &RollAim,
        roller: Participant,
        aimed: AimedAction<'a>,
        setup: &RollSetup,
    ) -> Result<ResolvedThreat<'a>> {
        let book = self.book;
        let mut magic = None;
        let mut progress = Vec::new();
        let mut question = match aim {
            RollAim::Counter => {
                let pending = self.scene.pending_spell()?;
                magic = self.magic_at_present_strength(pending)?;
                self.spell_question(pending, roller, counter_question(pending))
            }
            RollAim::Hinder { spell } => {
                magic = spell.spell.effect.magic(book)?;
                self.spell_question(spell, roller, self.hinder_question(spell)?)
            }
            RollAim::Remove { bearer, effect } => {
                let bearer = self.scene.bearer(bearer)?;
                let effect = bearer.effect(effect)?;
                if aimed.kind == Kind::Unweave {
                    magic = effect.magic(book).unwrap_or_default();
                    progress = self.unweaving_progress(effect, roller)?;
                    effect.unweaving_question(book)?
                } else {
                    progress = dispel_progress(bearer, roller);
                    strip_question(bearer, effect, roller, aimed.action)?
                }
            }
            RollAim::Suppress { bearer, item } => {
                let item = self.scene.bearer(bearer)?.item(item)?;
                Question::new(Kind::Suppress).item(item.parsed_sort()?)
            }
            RollAim::FreeHold { .. } => {
                Question::new(Kind::Roll).thresholds([*book.strip.fallback_needs.peek()])
            }
        };
        question.situation.modifiers.extend(setup.modifier_uses());

        let mut threat = ResolvedThreat::new(book, &question, magic, &mut Trace::disabled())?;
        if threat.question.cell_count() > 1 {
            bad_input!("One roll takes each modifier a single number of times.");
        }
        threat.only_action = Some(&aimed.action.id);
        for (input, value) in progress {
            threat.question.axes.insert(input, vec![value]);
        }
        Ok(threat)
    }

    /// Gives a spell's power. One that scales, and has been countered in part, acts as a lesser one.
    fn magic_at_present_strength(
        &self,
        pending: &PendingSpell,
    ) -> Result<Option<OpposedMagic<'a>>> {
        pending.landing_effect(self.book)?.magic(self.book)
    }

    /// Adds to a question the modifiers that come with a spell, and with whom it is aimed at.
    fn spell_question(
        &self,
        pending: &PendingSpell,
        roller: Participant,
        mut question: Question,
    ) -> Question {
        question.situation.modifiers = pending.spell.modifier_uses(self.book);
        if !pending.is_aimed_at(roller.name)
            && let Some(for_another) = self.book.counter.for_another.peek()
        {
            question = question.with(for_another);
        }
        question
    }

    /// Without the caster's pool, only the hinderer's own roll can be asked about.
    fn hinder_question(&self, pending: &PendingSpell) -> Result<Question> {
        let question = Question::new(Kind::Counter);
        let Some(dice) = pending.spell.dice else {
            return Ok(question);
        };
        let hindrance = self.scene.bearer(&pending.caster)?.turn.hindrance;
        let roll = pending.spell.caster_roll(hindrance, self.book)?;
        Ok(question
            .input(Input::CasterPool, [dice])
            .input(Input::CasterDifficulty, [roll.difficulty().into()]))
    }

    /// Gives how much further the difficulty of a spell can be raised.
    pub(super) fn steps_left_to_hinder(&self, pending: &PendingSpell) -> Result<u16> {
        let max_steps = pending.spell.caster_rolls(self.book)?.len() as u16 - 1;
        let hindrance = self.scene.bearer(&pending.caster)?.turn.hindrance;
        Ok(max_steps.saturating_sub(hindrance))
    }

    fn unweaving_progress(
        &self,
        effect: &SceneEffect,
        roller: Participant,
    ) -> Result<Vec<(Input, u16)>> {
        let Some(unweaving) = effect.unweaving_by(roller.name) else {
            return Ok(Vec::new());
        };
        // The effect may have been weakened since, and it still takes a success to end it.
        let max_done = effect.successes_to_unweave(self.book)? - 1;
        let rolled = unweaving.rolled.min(*Input::Willpower.range().end() - 1);
        let mut progress = vec![
            (Input::Done, unweaving.done.min(max_done)),
            (Input::Rolled, rolled),
        ];
        if let Some(failed) = unweaving.failed {
            progress.push((Input::Failed, failed.min(rolled)));
        }
        Ok(progress)
    }
}

fn counter_question(pending: &PendingSpell) -> Question {
    let input = if pending.spell.effect.is_rolled() {
        Input::Spell
    } else {
        Input::Rating
    };
    Question::new(Kind::Counter).input(input, [pending.strength])
}

fn strip_question(
    bearer: &Bearer,
    aimed_at: &SceneEffect,
    roller: Participant,
    action: &Action,
) -> Result<Question> {
    let target = if roller.ally == bearer.ally {
        Target::Ally
    } else {
        Target::Enemy
    };
    let mut question = Question::new(Kind::Strip).target(target);
    for effect in &bearer.effects {
        let is_met = effect.name == aimed_at.name || !touches_one_effect(action);
        if is_met && let Some(effect) = effect.dispellable_effect()? {
            question = question.effect(effect);
        }
    }
    Ok(question)
}

/// Gives a caster's earlier casts at a bearer, which some rules make the next one harder for.
fn dispel_progress(bearer: &Bearer, roller: Participant) -> Vec<(Input, u16)> {
    let Some(dispel) = bearer.dispel_by(roller.name) else {
        return Vec::new();
    };
    let casts = dispel.casts.min(*Input::Rolled.range().end());
    vec![
        (Input::Rolled, casts),
        (Input::Failed, dispel.failed.min(casts)),
    ]
}
