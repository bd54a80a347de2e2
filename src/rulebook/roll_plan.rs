//! An action's planned roll, which gives the dice that are thrown for any payment.

use super::action::{Action, ActionRules};
use super::book::Rulebook;
use super::dice_keys::DiceKeys;
use super::dice_layers::{DiceLayers, RollTotals};
use super::explanation::{ChangeCause, ResolvedRoll};
use super::keys::SpendPer;
use super::modifier::WILLPOWER_POINT;
use super::refusal::Refusal;
use super::trace::Trace;
use crate::dice::Roll;
use crate::mechanic::paying::{Payment, PaymentOptions, Price};
use crate::mechanic::{Cost, Resource};
use crate::question::Kind;

/// The most successes that modifiers can add to one roll.
const MAX_ADDED_SUCCESSES: u16 = 100;

/// What one modifier, the roller's wounds or the helpers add to a roll.
#[derive(Clone, Debug)]
pub(super) struct RollTerm<'a> {
    /// The modifier's id. It is empty for wounds and helpers.
    pub id: &'a str,
    pub cause: ChangeCause,
    pub difficulty: i32,
    pub dice: i32,
    pub successes: u16,
    pub cost: Cost,
    /// The modifier's own rules for the dice, if it has any.
    pub dice_keys: Option<&'a DiceKeys>,
    /// Whether the modifier names any other that it cannot go with.
    pub can_exclude: bool,
}

impl<'a> RollTerm<'a> {
    /// Makes a term that adds nothing.
    pub fn empty(id: &'a str, cause: ChangeCause) -> RollTerm<'a> {
        RollTerm {
            id,
            cause,
            difficulty: 0,
            dice: 0,
            successes: 0,
            cost: Cost::default(),
            dice_keys: None,
            can_exclude: false,
        }
    }

    /// Makes a term that only changes the pool, for a cause that is not a modifier.
    pub fn extra_dice(dice: i32, cause: ChangeCause) -> RollTerm<'a> {
        RollTerm {
            dice,
            ..RollTerm::empty("", cause)
        }
    }
}

/// An action's roll, ready for any spend up to the one asked for.
#[derive(Clone, Debug)]
pub struct RollPlan<'a> {
    pub(super) book: &'a Rulebook,
    /// The action and its rules for the question. It is `None` for a roll of plain dice.
    pub action: Option<(&'a Action, &'a ActionRules)>,
    pub price: Price,
    /// The dice before any modifier.
    pub(super) pool: u16,
    pub(super) base_difficulty: i32,
    /// The change that the action itself and any retries make, apart from the terms.
    pub(super) difficulty_change: i32,
    pub(super) terms: Vec<RollTerm<'a>>,
}

impl<'a> RollPlan<'a> {
    /// The same roll, with its difficulty raised.
    #[must_use]
    pub(super) fn harder_by(&self, change: i32) -> RollPlan<'a> {
        let mut plan = self.clone();
        plan.difficulty_change += change;
        plan
    }

    /// The same roll, with dice from helpers.
    #[must_use]
    pub(super) fn with_extra_dice(&self, dice: i32) -> RollPlan<'a> {
        let mut plan = self.clone();
        plan.terms
            .push(RollTerm::extra_dice(dice, ChangeCause::Helpers));
        plan
    }

    /// The roll that is made for this payment.
    pub fn roll(&self, payment: &Payment, trace: &mut Trace) -> ResolvedRoll {
        self.roll_without(None, payment, trace)
    }

    /// The roll as it would be without the modifier whose id is `left_out`.
    pub(super) fn roll_without(
        &self,
        left_out: Option<&str>,
        payment: &Payment,
        trace: &mut Trace,
    ) -> ResolvedRoll {
        let totals = self.totals(left_out, payment, trace);
        self.dice_layers(left_out).roll(totals, trace)
    }

    fn terms_without(&self, left_out: Option<&str>) -> impl Iterator<Item = &RollTerm<'a>> {
        self.terms
            .iter()
            .filter(move |term| Some(term.id) != left_out)
    }

    /// The rules of the dice, without those of the modifier whose id is `left_out`.
    pub(super) fn dice_layers(&self, left_out: Option<&str>) -> DiceLayers<'a> {
        let action_keys = self.action.and_then(|(action, _)| action.dice.as_ref());
        let has_specialty = self
            .terms_without(left_out)
            .any(|term| term.cause == ChangeCause::Specialty);
        let modifier_keys = self
            .terms_without(left_out)
            .filter_map(|term| term.dice_keys)
            .collect();
        DiceLayers::new(self.book, action_keys, has_specialty, modifier_keys)
    }

    /// Sums every change to the roll, but for that of the modifier whose id is `left_out`.
    pub(super) fn totals(
        &self,
        left_out: Option<&str>,
        payment: &Payment,
        trace: &mut Trace,
    ) -> RollTotals {
        let mut totals = RollTotals {
            pool: self.pool.into(),
            base_difficulty: self.base_difficulty,
            difficulty_change: self.difficulty_change,
            has_willpower_point: payment.has_willpower && left_out != Some(WILLPOWER_POINT),
            added_successes: 0,
        };
        for term in self.terms_without(left_out) {
            totals.pool += term.dice;
            totals.difficulty_change += term.difficulty;
            totals.added_successes =
                (totals.added_successes + term.successes).min(MAX_ADDED_SUCCESSES);
        }
        if payment.short_of.is_some()
            && let Some((action, _)) = self.action
        {
            totals.difficulty_change += action.when_short.read(trace).unwrap_or(0);
        }
        if payment.spend > 0 && self.price.late_successes == 0 {
            let section = &self.book.spend;
            totals.difficulty_change -= i32::from(payment.spend) * section.lowers_by.read(trace);
            totals.pool += i32::from(payment.spend * section.adds_dice.read(trace));
            totals.added_successes += payment.spend * section.adds_successes.read(trace);
        }
        totals
    }

    /// The highest difficulty that the roll can be raised to.
    pub fn max_difficulty(&self, trace: &mut Trace) -> u8 {
        let dice = self.dice_layers(None);
        let max_difficulty = *dice.setting(|keys| &keys.max_difficulty).read(trace);
        match dice.setting(|keys| &keys.max_change).read(trace) {
            Some(max_change) => {
                (self.base_difficulty + max_change).min(max_difficulty.into()) as u8
            }
            None => max_difficulty,
        }
    }

    /// Lists the roll for each of `payments` after one retry, after two, and so on, for as long as
    /// another retry changes any of them. Each retry adds `change` to the difficulty.
    pub fn retry_rolls(
        &self,
        change: i32,
        max_retries: usize,
        payments: &[Payment],
        trace: &mut Trace,
    ) -> Vec<Vec<Roll>> {
        let mut rolls_after = |retries: usize| -> Vec<Roll> {
            let plan = self.harder_by(change * retries as i32);
            let rolls = payments.iter().map(|payment| plan.roll(payment, trace));
            rolls.map(|rolled| rolled.roll).collect()
        };
        let hardest = rolls_after(max_retries);
        let mut by_retries = Vec::new();
        if rolls_after(0) == hardest {
            return by_retries;
        }
        while by_retries.last() != Some(&hardest) {
            by_retries.push(rolls_after(by_retries.len() + 1));
        }
        by_retries
    }

    /// Refuses an action whose successes are not added to anyone else's.
    pub(super) fn check_helpers_allowed(
        &self,
        kind: Kind,
        trace: &mut Trace,
    ) -> Result<(), Refusal> {
        let Some((action, rules)) = self.action else {
            return Ok(());
        };
        let is_allowed = match kind {
            Kind::Strip | Kind::Suppress => false,
            Kind::Roll | Kind::Counter | Kind::Unweave | Kind::Contest | Kind::Extended => rules
                .counter_rules()
                .is_none_or(|counter| counter.hindering_cost(trace).is_none()),
        };
        if is_allowed {
            return Ok(());
        }
        Err(Refusal::NoHelpers {
            action: action.label.clone(),
            kind,
        })
    }

    /// The resource in which a budget is counted and a sacrifice is paid.
    pub(super) fn budget_resource(&self) -> Resource {
        if let Some(resource) = self.price.spend_resource {
            return resource;
        }
        match self.price.compulsory.main_resource() {
            None | Some(Resource::Willpower) => Resource::Mana,
            Some(resource) => resource,
        }
    }

    /// What it costs on top to unweave an effect that has `imbued` points in it.
    pub fn sacrifice(&self, imbued: u16, trace: &mut Trace) -> Cost {
        let mut points = 0;
        if imbued > 0 {
            points = u32::from(imbued) * self.book.unweave.sacrifice_per_point.read(trace);
        }
        Cost::of(self.budget_resource(), points)
    }

    /// The ways to pay for the rolls of an unweaving.
    pub fn unweaving_payments(&self, trace: &mut Trace) -> PaymentOptions {
        // A late spend is paid only with the last roll, and so has nothing to last for.
        let pays_once = self.price.spend > 0
            && self.price.late_successes == 0
            && *self.book.unweave.spend_per.read(trace) == SpendPer::Attempt;
        PaymentOptions::series(&self.price, pays_once)
    }
}
