//! Casting a spell, correcting it while it may still be countered, and letting it land.

use super::SceneStep;
use crate::error::{Result, bad_input};
use crate::mechanic::Cost;
use crate::scene::bearer::TurnStatus;
use crate::scene::event::SceneEvent;
use crate::scene::spell::{PendingSpell, SceneSpell};

impl SceneStep<'_> {
    /// Casts a spell, which then waits for counters. With a strength of 0 it fizzles.
    pub fn cast(&mut self, pending: PendingSpell) -> Result<()> {
        self.require_no_pending_spell()?;
        self.check_targets(&pending)?;
        let book = self.context.book;
        let caster = self.context.participant(&pending.caster)?;
        self.object(caster.name, self.context.objections_to_casting(&pending)?);

        let bearer = self.scene.bearer_mut(caster.name)?;
        // A power that scales is always there to be drawn on, and takes no action.
        if !pending.spell.effect.scales(book)? {
            bearer.turn.status = TurnStatus::Acted;
        }
        bearer.turn.hindrance = 0;
        bearer.remember(&pending.spell);
        self.announce(&pending);
        let cost = pending.spell.cost_under(book);
        if pending.strength == 0 {
            self.events.push(SceneEvent::Fizzles);
        } else {
            self.scene.pending = Some(Box::new(pending));
        }
        self.pay_in_round(caster, cost)
    }

    /// Puts another spell in the place of the one being cast. What counters have done to its strength
    /// stays done, and any rise in its cost is paid.
    pub fn correct_spell(&mut self, mut corrected: PendingSpell) -> Result<()> {
        self.check_targets(&corrected)?;
        let old = self.context.scene.pending_spell()?;
        corrected.counterers = old.counterers.clone();
        self.announce(&corrected);
        let extra_cost = self.rise_in_cost(&old.spell, &corrected.spell)?;
        let caster = self.context.participant(&old.caster)?;
        self.object(
            caster.name,
            self.context.objections_to_cost(caster, extra_cost),
        );
        corrected.strength = (corrected.strength + old.strength).saturating_sub(old.first_strength);
        let lowest = corrected
            .spell
            .effect
            .min_working_strength(self.context.book)?;
        if corrected.strength < lowest {
            self.events.push(SceneEvent::StopsSpell);
            self.scene.pending = None;
        } else {
            self.scene
                .bearer_mut(&old.caster)?
                .remember(&corrected.spell);
            self.scene.pending = Some(Box::new(corrected));
        }
        self.pay_in_round(caster, extra_cost)
    }

    fn rise_in_cost(&self, old: &SceneSpell, new: &SceneSpell) -> Result<Cost> {
        let book = self.context.book;
        let paid = old.cost_under(book);
        let mut rise = new.cost_under(book);
        for resource in paid.resources() {
            let Some(more) = rise.points(resource).checked_sub(paid.points(resource)) else {
                bad_input!(
                    "{paid} has been paid for it. To pay less, undo the spell and cast it again."
                );
            };
            rise = rise.with(resource, more);
        }
        Ok(rise)
    }

    /// Lets what is left of the spell reach each of its targets.
    pub fn land(&mut self) -> Result<()> {
        let pending = self.scene.pending_spell()?.clone();
        self.scene.pending = None;
        let effect = pending.landing_effect(self.context.book)?;
        if !pending.spell.is_instant {
            for target in &pending.targets {
                self.scene.bearer_mut(target)?.receive(effect.clone());
            }
        }
        self.events.push(SceneEvent::Lands {
            spell: effect.name,
            targets: pending.targets,
        });
        Ok(())
    }

    pub(super) fn require_no_pending_spell(&self) -> Result<()> {
        if let Some(pending) = &self.scene.pending {
            let spell = &pending.spell.effect.name;
            bad_input!("{spell} is still being cast. Counter it or let it land first.");
        }
        Ok(())
    }

    fn check_targets(&self, pending: &PendingSpell) -> Result<()> {
        if pending.targets.is_empty() {
            bad_input!("Choose whom it is aimed at.");
        }
        for target in &pending.targets {
            // Landing must not fail later, when a counter has been rolled.
            let mut bearer = self.scene.bearer(target)?.clone();
            if !pending.spell.is_instant && pending.strength > 0 {
                bearer.receive(pending.spell.effect.clone());
                bearer.check()?;
            }
        }
        Ok(())
    }

    fn announce(&mut self, pending: &PendingSpell) {
        let effect = &pending.spell.effect;
        self.events.push(SceneEvent::Casts {
            caster: pending.caster.clone(),
            spell: effect.name.clone(),
            targets: pending.targets.clone(),
            successes: effect.is_rolled().then_some(pending.strength),
        });
    }
}
