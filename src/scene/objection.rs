//! What the rules have against a step of play. The GM can overrule each of these.

use super::aim::RollAim;
use super::bearer::TurnStatus;
use super::context::{Participant, SceneContext};
use super::spell::PendingSpell;
use crate::error::Result;
use crate::mechanic::strip::StripBotch;
use crate::mechanic::{Cost, Resource};
use crate::party::{EligibilityReason, EligibilityVerdict};
use crate::rulebook::{Trace, check_affordable};
use crate::text::names::same_name;

/// Why someone may not do something.
#[derive(Clone, Debug)]
pub enum Objection {
    /// Their sheet, or the rulebook, does not allow the action here.
    Ineligible(EligibilityVerdict),
    /// The action with this label belongs to another splat.
    NotTheirAction(String),
    HasActed,
    /// They hold their action for a counter.
    IsHolding,
    /// Their Wits roll freed their action for something else.
    FreedForAnotherUse,
    /// The counter must be declared beforehand.
    NotHolding,
    HasTriedToCounter,
    /// A botch has ended their dispels at this bearer.
    BotchEndedDispels,
    HasFailedToUnweave,
    /// The payment would pass what their generation allows in a round.
    OverRoundLimit {
        resource: Resource,
        spent: u16,
        limit: u32,
    },
    /// The dice cannot give the result that was entered.
    ImpossibleResult,
    /// They hold an action that has not had its Wits roll.
    HoldIsUnused,
}

/// What someone's action for the round is to be used for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ActionUse {
    /// A counter that need not be declared.
    Reaction,
    HeldCounter,
    Dispel,
    Cast,
    Other,
}

impl ActionUse {
    pub fn objection(self, status: TurnStatus) -> Option<Objection> {
        let is_counter = matches!(self, ActionUse::Reaction | ActionUse::HeldCounter);
        match status {
            TurnStatus::Acted => Some(Objection::HasActed),
            TurnStatus::Ready if self == ActionUse::HeldCounter => Some(Objection::NotHolding),
            TurnStatus::Ready => None,
            TurnStatus::Holding if is_counter => None,
            TurnStatus::Holding => Some(Objection::IsHolding),
            TurnStatus::FreedToDispel if self == ActionUse::Dispel => None,
            TurnStatus::FreedToCast if self == ActionUse::Cast => None,
            TurnStatus::FreedToDispel | TurnStatus::FreedToCast => {
                Some(Objection::FreedForAnotherUse)
            }
        }
    }
}

impl Objection {
    pub(super) fn ineligible(reason: EligibilityReason) -> Objection {
        Objection::Ineligible(reason.into())
    }

    /// Tells whether the rulebook refuses the roll itself, as it does one that cannot be paid for.
    pub(super) fn is_refusal(&self) -> bool {
        let Objection::Ineligible(verdict) = self else {
            return false;
        };
        matches!(verdict.reason, EligibilityReason::Refused(_))
    }

    /// Tells whether it comes of who they are, and not of how the fight stands.
    pub(super) fn is_about_sheet(&self) -> bool {
        matches!(
            self,
            Objection::Ineligible(_) | Objection::NotTheirAction(_)
        )
    }
}

impl SceneContext<'_> {
    /// Lists what the rules have against casting a spell.
    pub fn objections_to_casting(&self, pending: &PendingSpell) -> Result<Vec<Objection>> {
        let caster = self.participant(&pending.caster)?;
        let cost = pending.spell.cost_under(self.book);
        let mut objections = Vec::new();
        if !pending.spell.effect.scales(self.book)? {
            objections.extend(ActionUse::Cast.objection(caster.turn.status));
        }
        objections.extend(self.objections_to_cost(caster, cost));
        Ok(objections)
    }

    pub(super) fn objections_to_cost(&self, payer: Participant, cost: Cost) -> Vec<Objection> {
        let mut objections = Vec::new();
        objections.extend(self.objection_to_paying(payer, cost));
        objections.extend(self.objection_to_spending_this_round(payer, cost));
        objections
    }

    /// Lists those who hold an action, under rules that give an unused hold a Wits roll.
    pub fn holders_owed_a_roll(&self) -> Vec<&str> {
        let book = self.book;
        if book.strip.fallback.peek().is_none() && book.counter.fallback.peek().is_none() {
            return Vec::new();
        }
        let bearers = self.scene.bearers.iter();
        let holders = bearers.filter(|bearer| bearer.turn.status == TurnStatus::Holding);
        holders.map(|holder| holder.name.as_str()).collect()
    }

    pub(super) fn objection_to_paying(&self, payer: Participant, cost: Cost) -> Option<Objection> {
        let in_hand = payer.character?.points_in_hand(self.book);
        let refusal = check_affordable(in_hand, cost).err()?;
        let reason = EligibilityReason::Refused(refusal.into());
        Some(Objection::ineligible(reason))
    }

    pub(super) fn objection_to_spending_this_round(
        &self,
        payer: Participant,
        cost: Cost,
    ) -> Option<Objection> {
        let (resource, limit) = self.round_limit(payer)?;
        let points = cost.points(resource);
        let spent = payer.turn.spent;
        if points == 0 || points + u32::from(spent) <= limit {
            return None;
        }
        Some(Objection::OverRoundLimit {
            resource,
            spent,
            limit,
        })
    }

    /// Gives the resource that someone's generation limits, and how much of it a round allows.
    pub fn round_limit(&self, payer: Participant) -> Option<(Resource, u32)> {
        let rules = self.book.generation.as_ref()?;
        let generation = payer.character?.number("generation")?;
        let limit = rules.limit(generation, true, &mut Trace::disabled()).ok()?;
        Some((*rules.resource.peek(), limit))
    }

    /// Finds an earlier roll of theirs for the same aim that rules out another.
    pub(super) fn objection_to_trying_again(
        &self,
        aim: &RollAim,
        who: &str,
        unweaves: bool,
    ) -> Result<Option<Objection>> {
        let is_among = |names: &[String]| names.iter().any(|name| same_name(name, who));
        Ok(match aim {
            RollAim::Counter => {
                let pending = self.scene.pending_spell()?;
                is_among(&pending.counterers).then_some(Objection::HasTriedToCounter)
            }
            RollAim::Remove { bearer, effect } if unweaves => {
                let effect = self.scene.bearer(bearer)?.effect(effect)?;
                is_among(&effect.failed_unweavers).then_some(Objection::HasFailedToUnweave)
            }
            RollAim::Remove { bearer, .. } => {
                let dispel = self.scene.bearer(bearer)?.dispel_by(who);
                let has_botched = dispel.is_some_and(|dispel| dispel.has_botched);
                let botches_end = *self.book.strip.on_botch.peek() == StripBotch::End;
                (has_botched && botches_end).then_some(Objection::BotchEndedDispels)
            }
            RollAim::Hinder { .. } | RollAim::Suppress { .. } | RollAim::FreeHold { .. } => None,
        })
    }
}
