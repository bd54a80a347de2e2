//! Explains a planned roll: notes on input that changes nothing, and the working for `--explain`.

use super::explanation::{ChangeCause, Note, WorkingStep};
use super::roll_plan::RollPlan;
use super::trace::Trace;
use crate::mechanic::paying::Payment;

/// The same payment with nothing spent, to show by comparison what the spend buys.
fn without_spend(payment: &Payment) -> Payment {
    Payment {
        spend: 0,
        ..*payment
    }
}

impl RollPlan<'_> {
    /// Notes a roll that is made with too little of its cost.
    pub(super) fn note_shortfall(&self, payment: &Payment, trace: &mut Trace) {
        if let Some(resource) = payment.short_of
            && let Some((action, _)) = self.action
        {
            trace.note(|| Note::CastShort {
                action: action.label.clone(),
                resource,
                change: action.when_short.peek().unwrap_or(0),
            });
        }
    }

    /// Records which modifiers change anything, and notes a spend that buys or costs nothing.
    pub(super) fn note_unused_input(&self, payment: &Payment, trace: &mut Trace) {
        if self.terms.is_empty() && payment.spend == 0 {
            return;
        }
        let no_trace = &mut Trace::disabled();
        let rolled = self.roll(payment, no_trace);
        for term in &self.terms {
            let sets_base_difficulty = term.dice_keys.is_some_and(|keys| {
                let key = &keys.difficulty.key;
                key.overrides_general_table() && trace.rests_on(key)
            });
            let without_term = self.roll_without(Some(term.id), payment, no_trace);
            let changes_roll = sets_base_difficulty || without_term.roll != rolled.roll;
            trace.record_modifier(term.id, changes_roll || term.cost.total() > 0);
        }
        if payment.spend == 0 {
            return;
        }

        let is_bounded = rolled.excess_change != 0 || rolled.is_chance_die;
        let is_lost_to_bound = is_bounded
            && self.price.late_successes == 0
            && self.roll(&without_spend(payment), no_trace).roll == rolled.roll;
        if !self.book.spend.buys_anything() || is_lost_to_bound {
            trace.note(|| Note::SpendBuysNothing);
        }
        if let Some((action, _)) = self.action
            && self.price.spend_resource.is_none()
        {
            trace.note(|| Note::SpendIsFree(action.label.clone()));
        }
    }

    /// Adds to the working how the pool, the difficulty and the cost come about.
    ///
    /// `given_pool` is the pool as it was asked, and `level` is the part of the base difficulty
    /// that is the power's level.
    pub(super) fn explain(
        &self,
        payment: &Payment,
        given_pool: u16,
        level: Option<u16>,
        trace: &mut Trace,
    ) {
        let no_trace = &mut Trace::disabled();
        let rolled = self.roll(payment, no_trace);
        let spent = self.totals(None, payment, no_trace);
        let unspent = self.totals(None, &without_spend(payment), no_trace);

        let changes = self.pool_changes(payment, given_pool, spent.pool - unspent.pool);
        if rolled.is_chance_die {
            trace.explain(|| WorkingStep::Pool {
                given: given_pool,
                changes,
                rolled: 0,
            });
            return;
        }
        if !changes.is_empty() {
            trace.explain(|| WorkingStep::Pool {
                given: given_pool,
                changes,
                rolled: rolled.roll.pool,
            });
        }

        let change_from_spend = spent.difficulty_change - unspent.difficulty_change;
        trace.explain(|| WorkingStep::Difficulty {
            base: self.base_difficulty as u16,
            level,
            changes: self.difficulty_changes(payment, change_from_spend),
            rolled,
        });

        if spent.added_successes > 0 {
            let dice = self.dice_layers(None);
            let can_be_cancelled = *dice.setting(|keys| &keys.extra_successes_cancel).peek();
            trace.explain(|| WorkingStep::AddedSuccesses(spent.added_successes, can_be_cancelled));
        }
        let late_spend = self.price.late_spend();
        if late_spend.is_offered() {
            let paid_first = Payment {
                cost: late_spend.left_out_of(payment.cost),
                ..without_spend(payment)
            };
            self.explain_cost(&paid_first, trace);
            trace.explain(|| WorkingStep::LateSpend(late_spend));
        } else {
            self.explain_cost(payment, trace);
        }
    }

    /// Lists all that adds dice to the pool or takes them away.
    fn pool_changes(
        &self,
        payment: &Payment,
        given_pool: u16,
        dice_from_spend: i32,
    ) -> Vec<(i32, ChangeCause)> {
        let change_from_cap = i32::from(self.pool) - i32::from(given_pool);
        let mut changes = vec![(change_from_cap, ChangeCause::WillpowerCap)];
        for term in &self.terms {
            changes.push((term.dice, term.cause.clone()));
        }
        let spend = ChangeCause::Spend(self.price.spend_resource);
        changes.push((dice_from_spend, spend));
        if payment.has_willpower {
            let dice = self.dice_layers(None);
            let extra_dice = dice.setting(|keys| &keys.willpower).peek().extra_dice();
            changes.push((extra_dice.into(), ChangeCause::WillpowerPoint));
        }
        changes.retain(|(dice, _)| *dice != 0);
        changes
    }

    /// Lists all that raises or lowers the difficulty.
    fn difficulty_changes(
        &self,
        payment: &Payment,
        change_from_spend: i32,
    ) -> Vec<(i32, ChangeCause)> {
        let mut changes = Vec::new();
        if let Some((action, _)) = self.action {
            let cause = ChangeCause::Named(action.label.clone());
            changes.push((self.difficulty_change, cause));
            if let Some(resource) = payment.short_of {
                let change = action.when_short.peek().unwrap_or(0);
                changes.push((change, ChangeCause::TooLittle(resource)));
            }
        }
        for term in &self.terms {
            changes.push((term.difficulty, term.cause.clone()));
        }
        let spend = ChangeCause::Spend(self.price.spend_resource);
        changes.push((change_from_spend, spend));
        changes.retain(|(change, _)| *change != 0);
        changes
    }

    fn explain_cost(&self, payment: &Payment, trace: &mut Trace) {
        let is_free = payment.cost.resources().next().is_none();
        if is_free {
            return;
        }
        let mut compulsory = self.price.compulsory;
        if let Some(resource) = payment.short_of {
            compulsory = compulsory.with(resource, payment.cost.points(resource));
        }
        trace.explain(|| WorkingStep::Cost {
            compulsory,
            has_willpower: payment.has_willpower,
            spend: payment.spend,
            spend_resource: self.price.spend_resource,
            total: payment.cost,
        });
    }
}
