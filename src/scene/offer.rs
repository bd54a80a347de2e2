//! One roll that someone could make in a scene, with its odds and what the rules have against it.

use std::cmp::Reverse;

use super::aim::RollAim;
use super::choice::RollChoice;
use super::context::{Participant, SceneContext};
use super::objection::{ActionUse, Objection};
use super::question::AimedAction;
use super::reach::strip_rules_of;
use crate::dice::Outcome;
use crate::error::{Diagnostic, Result};
use crate::mechanic::retry::RetryAfter;
use crate::mechanic::{Cost, Metric, TimeUnit};
use crate::party::{Allowed, EligibilityReason, EligibilityVerdict};
use crate::question::{Input, Kind};
use crate::rulebook::{Action, AttemptTerms, CounterTiming, Rulebook, Trace};
use crate::stats::Estimate;
use crate::study::Cell;
use crate::study::recommendation::to_billionths;
use crate::text::names::same_name;

/// A roll that could be made for an aim.
#[derive(Clone)]
pub struct RollOffer<'a> {
    pub choice: RollChoice,
    pub action: &'a Action,
    /// The odds of the roll itself, once any spell has been noticed.
    pub cell: Cell,
    pub terms: AttemptTerms,
    /// The figure that says whether the aim is reached.
    pub metric: Metric,
    pub basis: OfferBasis,
    /// If the spell must first be noticed, this has the words for when that is so, and the chance
    /// of noticing if the sheet gives a pool for it.
    pub noticing: Option<(&'a str, Option<f64>)>,
    /// Every other effect that a dispel may remove.
    pub other_losses: Vec<PossibleLoss<'a>>,
    pub objections: Vec<Objection>,
    /// How much good it does its roller's side, for comparing offers for one aim.
    worth: f64,
}

/// An effect that a dispel may remove.
#[derive(Clone)]
pub struct PossibleLoss<'a> {
    pub bearer: &'a str,
    pub effect: &'a str,
    pub chance: f64,
    /// Whether the roller's side would be glad to see it go.
    pub is_welcome: bool,
}

/// What the odds of an offer rest on.
#[derive(Clone, Default)]
pub struct OfferBasis {
    /// What the roller's sheet says of the action, if they have a sheet with that action.
    pub verdict: Option<EligibilityVerdict>,
    /// Whether a counter with the action against this power takes no action in the round.
    pub is_free_counter: bool,
    /// Whether it spends points that the sheet does not give.
    pub spends_unknown_points: bool,
    /// Whether the pool is for the GM to give, since no sheet does.
    pub asks_dice: bool,
    pub asks_willpower: bool,
}

/// The place of an offer in the advice. The least is the best, and earlier fields count first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct OfferRank {
    is_forbidden_by_sheet: bool,
    objections: usize,
    has_no_odds: bool,
    is_gm_call: bool,
    spends_unknown_points: bool,
    is_hopeless: bool,
    worth: Reverse<i64>,
    cost: u32,
}

impl RollOffer<'_> {
    pub fn kind(&self) -> Kind {
        self.cell.context.situation.kind
    }

    pub fn knows_dice(&self) -> bool {
        !self.basis.asks_dice || self.choice.setup.dice.is_some()
    }

    pub fn knows_willpower(&self) -> bool {
        !self.basis.asks_willpower || self.choice.setup.willpower.is_some()
    }

    /// Gives the chance of reaching the aim, with noticing counted in. There is none while a number
    /// that it needs is unknown.
    pub fn chance(&self) -> Option<Estimate> {
        if !self.knows_dice() || !self.knows_willpower() {
            return None;
        }
        match self.noticing {
            Some((_, Some(chance))) => self.cell.after_noticing(chance).estimate(&self.metric),
            _ => self.cell.estimate(&self.metric),
        }
    }

    pub fn is_allowed_by_sheet(&self) -> bool {
        !self.objections.iter().any(Objection::is_about_sheet)
    }

    /// Tells whether its action is a spell that is learnt, which players know by its name.
    pub fn is_named_spell(&self) -> bool {
        !self.action.access.needs.peek().is_empty()
    }

    pub fn is_gm_call(&self) -> bool {
        let verdict = self.basis.verdict.as_ref();
        verdict.is_some_and(|verdict| verdict.allowed() == Allowed::GmCall)
    }

    /// Tells whether each roll takes minutes or hours.
    pub fn is_slow(&self) -> bool {
        let time = self.terms.time_per_roll;
        time.is_some_and(|(_, unit)| unit != TimeUnit::Turns)
    }

    /// Tells whether it takes its roller's action for the round.
    pub fn uses_action(&self) -> bool {
        let is_free_counter = self.basis.is_free_counter && self.kind() == Kind::Counter;
        !self.is_slow() && !is_free_counter
    }

    /// Gives the outcome once any points are spent that bring it to `needed`, and all that is paid.
    pub(super) fn after_late_spend(&self, rolled: Outcome, needed: u16) -> (Outcome, Cost) {
        let late_spend = self.terms.late_spend;
        let (outcome, points) = late_spend.finish(rolled, needed);
        (
            outcome,
            self.terms.cost_before_roll() + late_spend.cost(points),
        )
    }

    pub fn is_harder_for_retries(&self, book: &Rulebook) -> bool {
        let counted = match book.retry.rule(&mut Trace::disabled()) {
            None => return false,
            Some((_, RetryAfter::Roll)) => Input::Rolled,
            Some((_, RetryAfter::Failure)) => Input::Failed,
        };
        self.cell.inputs[counted] > Some(0)
    }

    pub fn rank(&self) -> OfferRank {
        let chance = self.chance().and_then(|chance| chance.value);
        OfferRank {
            is_forbidden_by_sheet: !self.is_allowed_by_sheet(),
            objections: self.objections.len(),
            has_no_odds: chance.is_none(),
            is_gm_call: self.is_gm_call(),
            spends_unknown_points: self.basis.spends_unknown_points,
            is_hopeless: chance == Some(0.0),
            worth: Reverse(to_billionths(self.worth)),
            cost: self.terms.min_points_needed().total(),
        }
    }
}

/// A roll that has been worked out, but not yet set against how the fight stands.
pub(super) struct OfferDraft<'a> {
    pub choice: RollChoice,
    pub aimed: AimedAction<'a>,
    pub cell: Cell,
    pub basis: OfferBasis,
    pub noticing: Option<(&'a str, Option<f64>)>,
    pub objections: Vec<Objection>,
}

impl<'a> SceneContext<'a> {
    pub(super) fn finish_offer(
        &self,
        aim: &RollAim,
        roller: Participant,
        draft: OfferDraft<'a>,
    ) -> Result<RollOffer<'a>> {
        let cell = draft.cell;
        let Some(terms) = cell.terms else {
            let refusal = cell.diagnostic().cloned();
            return Err(refusal.unwrap_or_else(|| Diagnostic::input("This cannot be rolled.")));
        };
        let mut offer = RollOffer {
            choice: draft.choice,
            action: draft.aimed.action,
            metric: metric_for(aim, &cell),
            cell,
            terms,
            basis: draft.basis,
            noticing: draft.noticing,
            other_losses: Vec::new(),
            objections: draft.objections,
            worth: 0.0,
        };
        self.add_objections(aim, roller, &mut offer)?;
        self.weigh(aim, roller, &mut offer)?;
        Ok(offer)
    }

    fn add_objections(
        &self,
        aim: &RollAim,
        roller: Participant,
        offer: &mut RollOffer,
    ) -> Result<()> {
        let mut found = Vec::new();
        let is_refused = offer.objections.iter().any(Objection::is_refusal);
        if offer.objections.is_empty() {
            found.extend(self.objection_to_sort_of_effect(aim, offer)?);
        }
        // A refusal has already said what cannot be paid.
        if !is_refused {
            found.extend(self.objection_to_paying(roller, offer.terms.min_points_needed()));
            if self.is_limited_by_round(offer) {
                found.extend(self.objection_to_spending_this_round(roller, offer.terms.cost));
            }
        }
        let unweaves = offer.choice.unweaves;
        if let Some(objection) = self.objection_to_trying_again(aim, roller.name, unweaves)? {
            found.push(objection);
        } else if offer.uses_action() {
            found.extend(action_use(offer).objection(roller.turn.status));
        }
        offer.objections.extend(found);
        Ok(())
    }

    /// Tells whether what a roll pays counts towards the limit that generation puts on a round.
    pub(super) fn is_limited_by_round(&self, offer: &RollOffer) -> bool {
        let rules = self.book.generation.as_ref();
        rules.is_some_and(|rules| !offer.is_slow() || *rules.binds_slow_rolls.peek())
    }

    /// `options` lets an action in if it removes any of the effects, and here it must be the one.
    fn objection_to_sort_of_effect(
        &self,
        aim: &RollAim,
        offer: &RollOffer,
    ) -> Result<Option<Objection>> {
        if let RollAim::Remove { bearer, effect } = aim
            && offer.kind() == Kind::Strip
            && let Some(rules) = strip_rules_of(offer.action)
        {
            let effect = self.scene.bearer(bearer)?.effect(effect)?;
            let removes = *rules.removes.peek();
            if !removes.covers(effect.harmful, effect.mental) {
                let reason = EligibilityReason::RemovesOnly(removes);
                return Ok(Some(Objection::ineligible(reason)));
            }
        }
        Ok(None)
    }

    /// A dispel is worth each unwanted effect that it may remove from anyone, less each wanted one.
    fn weigh(&self, aim: &RollAim, roller: Participant, offer: &mut RollOffer<'a>) -> Result<()> {
        if let RollAim::Remove { bearer, effect } = aim
            && offer.kind() == Kind::Strip
        {
            let reach = self.dispel_reach(offer.action, bearer, effect)?;
            let chances = reach.chances_of_loss(&offer.terms.rolled.roll.distribution());
            for (reached, chance) in reach.effects.into_iter().zip(chances) {
                let loss = PossibleLoss {
                    bearer: &reached.bearer.name,
                    effect: &reached.effect.name,
                    chance,
                    is_welcome: reached.effect.harmful == (reached.bearer.ally == roller.ally),
                };
                offer.worth += if loss.is_welcome { chance } else { -chance };
                let is_aim = same_name(loss.bearer, bearer) && same_name(loss.effect, effect);
                if !is_aim && chance > 0.0 {
                    offer.other_losses.push(loss);
                }
            }
            return Ok(());
        }
        let chance = offer.chance().and_then(|chance| chance.value);
        offer.worth = offer
            .cell
            .number(&Metric::MeanTurns)
            .or(chance)
            .unwrap_or(0.0);
        Ok(())
    }

    /// Gives the successes that reach an aim, if that is one number.
    pub fn needed_successes(&self, aim: &RollAim, offer: &RollOffer) -> Result<Option<u16>> {
        Ok(match aim {
            RollAim::Counter => offer.terms.successes_to_stop,
            RollAim::Remove { .. } if offer.choice.unweaves => {
                Some(self.useful_successes(aim, offer)?)
            }
            RollAim::Remove { bearer, effect } => {
                let reach = self.dispel_reach(offer.action, bearer, effect)?;
                reach.successes_to_remove(self.scene.bearer(bearer)?.effect(effect)?)
            }
            RollAim::FreeHold { .. } => Some(*self.book.strip.fallback_needs.peek()),
            RollAim::Hinder { .. } | RollAim::Suppress { .. } => None,
        })
    }

    /// Gives the successes beyond which a roll changes nothing more.
    pub fn useful_successes(&self, aim: &RollAim, offer: &RollOffer) -> Result<u16> {
        let max_successes = offer.terms.rolled.roll.max_successes();
        Ok(match aim {
            RollAim::Counter => {
                let margin = self.book.counter.reflect_margin.peek().unwrap_or(0);
                offer.terms.successes_to_stop.unwrap_or(1) + margin
            }
            RollAim::Hinder { spell } => self.steps_left_to_hinder(spell)?.max(1),
            RollAim::Remove { bearer, effect } if offer.choice.unweaves => {
                let effect = self.scene.bearer(bearer)?.effect(effect)?;
                let done = offer.cell.inputs[Input::Done].unwrap_or(0);
                effect.successes_to_unweave(self.book)? - done
            }
            RollAim::Remove { bearer, effect } => {
                let reach = self.dispel_reach(offer.action, bearer, effect)?;
                reach.useful_successes(max_successes)
            }
            RollAim::Suppress { .. } => max_successes,
            RollAim::FreeHold { .. } => *self.book.strip.fallback_needs.peek(),
        })
    }
}

fn action_use(offer: &RollOffer) -> ActionUse {
    let situation = &offer.cell.context.situation;
    match situation.kind {
        Kind::Counter => {
            let modifier_ids = situation.active_modifier_ids();
            match offer.action.timing(&modifier_ids, &mut Trace::disabled()) {
                Some(CounterTiming::Held | CounterTiming::DeclaredEarly) => ActionUse::HeldCounter,
                _ => ActionUse::Reaction,
            }
        }
        // The only plain roll in a scene is the one that frees a held counter.
        Kind::Roll => ActionUse::HeldCounter,
        Kind::Strip => ActionUse::Dispel,
        // Suppressing an item is done by casting a spell at it.
        Kind::Suppress => ActionUse::Cast,
        Kind::Unweave | Kind::Contest | Kind::Extended => ActionUse::Other,
    }
}

fn metric_for(aim: &RollAim, cell: &Cell) -> Metric {
    let situation = &cell.context.situation;
    match aim {
        RollAim::Counter => Metric::Stopped,
        RollAim::Hinder { .. } if situation.is_bare_roll => Metric::AtLeast(1),
        RollAim::Hinder { .. } => Metric::Fizzled,
        RollAim::Remove { effect, .. } => {
            let mut effects = situation.effects.iter().enumerate();
            match effects.find(|(_, listed)| same_name(&listed.name, effect)) {
                Some((index, listed)) => Metric::Stripped(index, listed.name.as_str().into()),
                None => Metric::Success,
            }
        }
        RollAim::Suppress { .. } => Metric::TurnsAtLeast(1),
        RollAim::FreeHold { .. } => Metric::AtLeast(situation.thresholds[0]),
    }
}
