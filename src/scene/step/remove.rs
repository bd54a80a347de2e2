//! Rolls against standing effects: a dispel, a purge, or one roll of an unweaving.

use super::SceneStep;
use crate::dice::Outcome;
use crate::error::Result;
use crate::mechanic::TimeUnit;
use crate::mechanic::retry::RetryAfter;
use crate::mechanic::roll_by_roll::{UnweaveStatus, strength_after_botch};
use crate::mechanic::strip::StripBotch;
use crate::mechanic::unweave::{UnweaveState, advance};
use crate::question::Input;
use crate::scene::bearer::DispelAttempt;
use crate::scene::context::Participant;
use crate::scene::effect::SceneUnweaving;
use crate::scene::event::SceneEvent;
use crate::scene::offer::RollOffer;
use crate::text::names::same_name;

impl SceneStep<'_> {
    pub(super) fn dispel(
        &mut self,
        roller: Participant,
        offer: &RollOffer,
        outcome: Outcome,
        bearer: &str,
        effect: &str,
    ) -> Result<()> {
        let events_before = self.events.len();
        self.count_cast(offer, outcome, bearer)?;
        let reach = self.context.dispel_reach(offer.action, bearer, effect)?;
        let strengths_left = reach.strengths_after(outcome.successes());
        for (reached, left) in reach.effects.iter().zip(strengths_left) {
            if left < reached.strength {
                self.reduce_effect(&reached.bearer.name, &reached.effect.name, left)?;
            }
        }
        if outcome == Outcome::Botch {
            self.apply_dispel_botch(bearer)?;
        }
        if self.events.len() == events_before {
            self.events.push(SceneEvent::ChangesNothing);
        }
        self.pay_in_round(roller, offer.terms.cost)
    }

    /// Adds a cast to its caster's attempt on a bearer, or starts one.
    fn count_cast(&mut self, offer: &RollOffer, outcome: Outcome, bearer: &str) -> Result<()> {
        let choice = &offer.choice;
        let bearer = self.scene.bearer_mut(bearer)?;
        let earlier = bearer.dispel_by(&choice.who).cloned().unwrap_or_default();
        let has_failed = RetryAfter::Failure.counts(outcome);
        bearer
            .dispels
            .retain(|dispel| !same_name(&dispel.who, &choice.who));
        bearer.dispels.push(DispelAttempt {
            who: choice.who.clone(),
            action: choice.action.clone(),
            spend: choice.spend,
            setup: choice.setup.clone(),
            casts: earlier.casts.saturating_add(1),
            failed: earlier.failed.saturating_add(has_failed.into()),
            has_botched: earlier.has_botched || outcome == Outcome::Botch,
        });
        Ok(())
    }

    fn reduce_effect(&mut self, bearer: &str, effect: &str, left: u16) -> Result<()> {
        let bearer = self.scene.bearer_mut(bearer)?;
        let index = bearer.effect_index(effect)?;
        self.events.push(SceneEvent::ReducesEffect {
            bearer: bearer.name.clone(),
            effect: bearer.effects[index].name.clone(),
            left,
        });
        if left > 0 {
            bearer.effects[index].strength = left.to_string();
        } else {
            bearer.remove_effect(index);
        }
        Ok(())
    }

    fn apply_dispel_botch(&mut self, bearer: &str) -> Result<()> {
        let book = self.context.book;
        let bearer = self.scene.bearer_mut(bearer)?;
        match book.strip.on_botch.peek() {
            StripBotch::Nothing => {}
            StripBotch::End => {
                let bearer = bearer.name.clone();
                self.events.push(SceneEvent::EndsDispels { bearer });
            }
            StripBotch::Strengthen => {
                for effect in &mut bearer.effects {
                    let Some(strength) = effect.successes(book)? else {
                        continue;
                    };
                    let strength = strength_after_botch(strength).min(*Input::Spell.range().end());
                    effect.strength = strength.to_string();
                    let effect = effect.name.clone();
                    self.events
                        .push(SceneEvent::StrengthensEffect { effect, strength });
                }
            }
        }
        Ok(())
    }

    /// Adds a roll to an unweaving, which it may start or end.
    pub(super) fn unweave(
        &mut self,
        roller: Participant,
        offer: &RollOffer,
        outcome: Outcome,
        bearer: &str,
        effect_name: &str,
    ) -> Result<()> {
        let book = self.context.book;
        let inputs = offer.cell.inputs;
        let effect = self.context.scene.bearer(bearer)?.effect(effect_name)?;
        let needed = effect.successes_to_unweave(book)?;
        let before = UnweaveState {
            rolls: inputs[Input::Rolled].unwrap_or(0) as u8,
            progress: inputs[Input::Done].unwrap_or(0),
            ..UnweaveState::default()
        };
        let (outcome, mut cost) = offer.after_late_spend(outcome, needed - before.progress);
        let after = advance(before, outcome, needed, *book.unweave.on_botch.peek());
        if self.context.is_limited_by_round(offer) {
            self.count_towards_round(roller, cost)?;
        }
        if let Some((turns, TimeUnit::Turns)) = offer.terms.time_per_roll {
            self.scene.bearer_mut(roller.name)?.turn.busy_rounds = turns.saturating_sub(1);
        }

        match UnweaveStatus::of(after, needed, inputs[Input::Willpower].unwrap_or(0)) {
            UnweaveStatus::Succeeded => {
                cost = cost + offer.terms.sacrifice;
                self.reduce_effect(bearer, effect_name, 0)?;
            }
            UnweaveStatus::UnderWay { rolls_left } => {
                let unweaving = self.unweaving_after(offer, outcome, after);
                self.replace_unweaving(bearer, effect_name, roller.name, Some(unweaving))?;
                self.events.push(SceneEvent::AdvancesUnweaving {
                    done: after.progress,
                    needed,
                    rolls_left: offer.knows_willpower().then_some(rolls_left),
                });
            }
            status => {
                self.replace_unweaving(bearer, effect_name, roller.name, None)?;
                let is_botched = status == UnweaveStatus::Botched;
                self.events.push(SceneEvent::FailsUnweaving { is_botched });
            }
        }
        if offer.is_slow() {
            let (length, unit) = effect.time_to_unweave(after.rolls.into(), book)?;
            self.events.push(SceneEvent::TakesTime(length, unit));
        }
        self.pay(roller, cost);
        Ok(())
    }

    fn unweaving_after(
        &self,
        offer: &RollOffer,
        outcome: Outcome,
        state: UnweaveState,
    ) -> SceneUnweaving {
        let mut failed = None;
        if *self.context.book.retry.change.peek() > 0 {
            let earlier = offer.cell.inputs[Input::Failed].unwrap_or(0);
            failed = Some(earlier + u16::from(RetryAfter::Failure.counts(outcome)));
        }
        let choice = offer.choice.clone();
        SceneUnweaving {
            who: choice.who,
            action: choice.action,
            spend: choice.spend,
            setup: choice.setup,
            done: state.progress,
            rolled: state.rolls.into(),
            failed,
        }
    }

    /// Stores how someone's unweaving stands. With `None`, it has failed.
    fn replace_unweaving(
        &mut self,
        bearer: &str,
        effect: &str,
        who: &str,
        unweaving: Option<SceneUnweaving>,
    ) -> Result<()> {
        let bearer = self.scene.bearer_mut(bearer)?;
        let index = bearer.effect_index(effect)?;
        let effect = &mut bearer.effects[index];
        effect.abandon_unweaving(who);
        effect.failed_unweavers.retain(|name| !same_name(name, who));
        match unweaving {
            Some(unweaving) => effect.undoings.push(unweaving),
            None => effect.failed_unweavers.push(who.into()),
        }
        Ok(())
    }
}
