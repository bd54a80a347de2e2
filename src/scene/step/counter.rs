//! Rolls against a spell: hindering its caster beforehand, and countering it as it is cast.

use super::SceneStep;
use crate::dice::Outcome;
use crate::error::Result;
use crate::question::Input;
use crate::rulebook::Trace;
use crate::scene::aim::RollAim;
use crate::scene::choice::RollSetup;
use crate::scene::context::{Participant, SceneContext};
use crate::scene::event::SceneEvent;
use crate::scene::objection::Objection;
use crate::scene::offer::RollOffer;
use crate::scene::spell::PendingSpell;

impl SceneStep<'_> {
    pub(super) fn counter(
        &mut self,
        roller: Participant,
        offer: &RollOffer,
        outcome: Outcome,
    ) -> Result<()> {
        let book = self.context.book;
        let mut pending = self.scene.pending_spell()?.clone();
        let effect = &pending.spell.effect;
        let is_rolled = effect.is_rolled();
        let lowest = effect.min_working_strength(book)?;
        let rule = book.counter.rule(!is_rolled, &mut Trace::disabled());

        let needed = rule.needed(pending.strength, lowest);
        let (outcome, cost) = offer.after_late_spend(outcome, needed);
        let result = rule.apply(pending.strength, lowest, outcome);
        let can_be_reflected = effect.harmful || pending.spell.is_instant;
        if result.is_reflected && can_be_reflected {
            self.events.push(SceneEvent::ReflectsSpell);
            pending.strength = pending.first_strength;
            pending.targets = vec![pending.caster.clone()];
            self.scene.pending = Some(Box::new(pending));
            self.pay_in_round(roller, cost)?;
            return self.land();
        }
        if result.is_stopped {
            self.events.push(SceneEvent::StopsSpell);
            self.scene.pending = None;
            return self.pay_in_round(roller, cost);
        }

        let after = result.strength_left.min(*Input::Spell.range().end());
        self.events.push(SceneEvent::LeavesSpell {
            before: pending.strength,
            after,
            is_rolled,
        });
        pending.strength = after;
        self.scene.pending = Some(Box::new(pending));
        self.pay_in_round(roller, cost)?;
        self.end_try_at_counter(roller.name)
    }

    /// Notes that someone has had their try. The spell lands if that leaves nobody who might have one.
    pub(super) fn end_try_at_counter(&mut self, who: &str) -> Result<()> {
        if let Some(pending) = &mut self.scene.pending {
            pending.counterers.push(who.into());
        }
        let context = SceneContext {
            scene: &self.scene,
            ..self.context
        };
        if !might_anyone_counter(context)? {
            self.land()?;
        }
        Ok(())
    }

    /// Each success raises the caster's difficulty by 1, as far as it can be paid for.
    pub(super) fn hinder(
        &mut self,
        roller: Participant,
        offer: &RollOffer,
        outcome: Outcome,
        pending: &PendingSpell,
    ) -> Result<()> {
        let book = self.context.book;
        let terms = &offer.terms;
        let mut steps = outcome
            .successes()
            .min(self.context.steps_left_to_hinder(pending)?);
        if let Some(character) = roller.character
            && offer.objections.is_empty()
        {
            let mut points = character.points_in_hand(book);
            points.pay(terms.cost.into());
            steps = points.times_affordable(terms.per_success.into(), 0, steps.into()) as u16;
        }

        let turn = &mut self.scene.bearer_mut(&pending.caster)?.turn;
        turn.hindrance += steps;
        self.events.push(match steps {
            0 => SceneEvent::ChangesNothing,
            _ => SceneEvent::Hinders {
                caster: pending.caster.clone(),
                difficulty: pending
                    .spell
                    .caster_roll(turn.hindrance, book)?
                    .difficulty(),
            },
        });
        self.pay_in_round(roller, terms.cost + terms.per_success.times(steps.into()))
    }
}

/// Counts those who have acted or did not hold, since the GM may yet allow it, and those with no sheet.
fn might_anyone_counter(context: SceneContext) -> Result<bool> {
    let aim = &RollAim::Counter;
    let actions = context.actions_for(aim)?;
    for other in context.interested_in(aim)? {
        if let Some(Objection::HasTriedToCounter) =
            context.objection_to_trying_again(aim, other.name, false)?
        {
            continue;
        }
        if other.character.is_none() {
            return Ok(true);
        }
        let by_sheet = context.sheet_offers(aim, other, &actions, &RollSetup::default())?;
        if by_sheet.allows_any_action() {
            return Ok(true);
        }
    }
    Ok(false)
}
