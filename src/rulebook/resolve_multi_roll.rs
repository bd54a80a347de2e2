//! Builds the mechanics of unweaving and extended rolls, and pays for any series of rolls.

use super::explanation::{Note, WorkingStep};
use super::refusal::Refusal;
use super::resolve::MechanicBuilder;
use super::traced_value::TracedValue;
use crate::dice::{BotchRule, Roll};
use crate::error::Result;
use crate::mechanic::paying::{PaidRoll, Payment, PaymentOptions};
use crate::mechanic::retry::Retries;
use crate::mechanic::unweave::{Unweave, UnweaveBotch};
use crate::mechanic::{Cost, TimeUnit, successes_to_stop};
use crate::question::{Flag, Input, InputError};

/// How far an attempt had got before the question was asked.
struct ProgressSoFar {
    successes: u16,
    rolls: u16,
}

impl MechanicBuilder<'_, '_, '_> {
    /// Lists up to `count` rolls, for as long as the points in hand pay for them, with the harder
    /// rolls that replace them after a retry.
    pub(super) fn pay_for_rolls(
        &mut self,
        options: &PaymentOptions,
        count: u16,
    ) -> (Vec<PaidRoll>, Retries) {
        let plan = &self.plan;
        let (asked_payment, asked_roll) = &self.asked;
        let points = self.cell.points;
        let set_aside = self.terms.sacrifice.into();
        let trace = &mut *self.cell.trace;

        let mut first_roll = None;
        let mut willpower_runs_out = false;
        let mut pays_less_than_asked = false;
        let paid_rolls = options.affordable_rolls(points, set_aside, count, |payment| {
            willpower_runs_out |= payment.has_willpower != plan.price.wants_willpower;
            pays_less_than_asked |= payment.spend != plan.price.spend || payment.short_of.is_some();
            plan.note_shortfall(payment, trace);
            let rolled = if payment.buys_same_roll_as(asked_payment) {
                *asked_roll
            } else {
                plan.roll(payment, trace)
            };
            first_roll.get_or_insert(rolled);
            rolled.roll
        });

        if let Some(rolled) = first_roll {
            self.terms.rolled = rolled;
        }
        if let Some(first) = paid_rolls.first()
            && let Some(resource) = options.payments[first.payment_index].short_of
        {
            self.terms.take_payment_of(first);
            self.terms.short_of = Some(resource);
        }
        // A character is offered each spend as a choice of its own, if they can pay for all of it.
        if let Some(first) = paid_rolls.first()
            && first.late_points < self.terms.late_spend.max_points
            && !self.cell.is_for_character
        {
            self.terms.take_payment_of(first);
        }
        let affordable = paid_rolls.len() as u16;
        self.terms.affordable_rolls = (affordable < count).then_some(affordable);

        if willpower_runs_out {
            trace.note(|| Note::WillpowerRunsOut);
        }
        let needs_explaining = willpower_runs_out
            || pays_less_than_asked
            || affordable < count
            || self.terms.later_cost.is_some();
        if needs_explaining {
            trace.explain(|| WorkingStep::PaidFor(paid_rolls.clone()));
        }
        let retries = self.retries(options, &paid_rolls);
        (paid_rolls, retries)
    }

    fn retries(&mut self, options: &PaymentOptions, paid_rolls: &[PaidRoll]) -> Retries {
        if paid_rolls.len() <= 1 {
            return Retries::default();
        }
        let trace = &mut *self.cell.trace;
        let Some((change, after)) = self.book.retry.rule(trace) else {
            return Retries::default();
        };
        let payments: Vec<Payment> = paid_rolls
            .iter()
            .map(|paid| options.payments[paid.payment_index])
            .collect();
        let max_retries = paid_rolls.len() - 1;
        let rolls = self.plan.retry_rolls(change, max_retries, &payments, trace);
        trace.explain(|| WorkingStep::Retries(change, after));
        if !self.helper_rolls.is_empty() {
            trace.note(|| Note::RetriesOnlyForLead);
        }
        Retries { after, rolls }
    }

    /// Reads what a botch does, which decides the answer only if some roll can botch.
    pub(super) fn read_botch_rule<T: Copy>(
        &mut self,
        setting: &TracedValue<T>,
        paid_rolls: &[PaidRoll],
    ) -> T {
        let can_botch = |roll: &Roll| roll.scoring.botch != BotchRule::Never;
        let any_can_botch = paid_rolls.iter().any(|paid| can_botch(&paid.roll))
            || self.helper_rolls.iter().any(can_botch);
        *setting.read_if(self.cell.trace, |_| any_can_botch)
    }

    fn progress_so_far(&mut self, needed: u16) -> Result<ProgressSoFar, InputError> {
        let done = self.cell.input(Input::Done).unwrap_or(0);
        let rolls = self.cell.input(Input::Rolled).unwrap_or(0);
        if done >= needed {
            return Err(InputError::AlreadyDone { done, needed });
        }
        if done > 0 {
            self.cell
                .trace
                .explain(|| WorkingStep::UnderWay { done, needed });
        }
        Ok(ProgressSoFar {
            successes: done,
            rolls,
        })
    }

    /// Builds an extended roll, which is an unweaving with no sacrifice and no time.
    pub(super) fn extended(&mut self) -> Result<Unweave> {
        let needed = self.cell.required_input(Input::Needed)?;
        let rolls_allowed = self.cell.required_input(Input::Rolls)?;
        let progress = self.progress_so_far(needed)?;
        let max_rolls = rolls_allowed - progress.rolls;
        let payments = PaymentOptions::series(&self.plan.price, false);
        let on_botch = &self.book.extended_botch;
        Ok(self.rolls_toward(needed, &progress, max_rolls, &payments, on_botch))
    }

    pub(super) fn unweave(&mut self) -> Result<Unweave> {
        let section = &self.book.unweave;
        let (spell_successes, unrolled) = self.successes_to_stop_spell();
        let willpower = self.cell.required_input(Input::Willpower)?;
        let level = self.cell.input_or(Input::Level, 1);
        let needed = spell_successes + section.extra_successes_for(level, self.cell.trace);
        self.cell.trace.explain(|| WorkingStep::ToUnweave {
            spell_successes,
            level,
            unrolled,
            needed,
        });
        let progress = self.progress_so_far(needed)?;

        let (length, unit) = section.time_per_roll(needed, self.cell.trace);
        self.terms.time_per_roll = Some((length, unit));
        let max_rolls = self.rolls_in_time(willpower - progress.rolls, (length, unit));
        self.terms.max_rolls = Some(max_rolls);
        self.cell.trace.explain(|| WorkingStep::Rolls {
            max: max_rolls,
            each: (length, unit),
        });

        let payments = self.unweaving_payments(progress.rolls);
        let is_slow = unit != TimeUnit::Turns;
        self.book
            .check_generation(self.terms.cost, is_slow, self.cell)?;
        self.terms.sacrifice = self.affordable_sacrifice()?;

        Ok(self.rolls_toward(needed, &progress, max_rolls, &payments, &section.on_botch))
    }

    /// Builds the rolls that add up to `needed`, with whatever sacrifice and time the terms have.
    fn rolls_toward(
        &mut self,
        needed: u16,
        progress: &ProgressSoFar,
        max_rolls: u16,
        payments: &PaymentOptions,
        on_botch: &TracedValue<UnweaveBotch>,
    ) -> Unweave {
        let (paid_rolls, retries) = self.pay_for_rolls(payments, max_rolls);
        Unweave {
            needed,
            starting_progress: progress.successes,
            max_rolls,
            on_botch: self.read_botch_rule(on_botch, &paid_rolls),
            paid_rolls,
            late_spend: payments.late_spend,
            retries,
            sacrifice: self.terms.sacrifice + self.resources_at_zero(),
            time_per_roll: self.terms.time_per_roll,
        }
    }

    /// Cuts the rolls that are left down to the whole rolls that fit in any time limit.
    fn rolls_in_time(&mut self, rolls_left: u16, time_per_roll: (u16, TimeUnit)) -> u16 {
        let Some(limit) = self.situation.time_limit else {
            return rolls_left;
        };
        let section = &self.book.unweave;
        let trace = &mut *self.cell.trace;
        let rolls = section.rolls_within(limit, time_per_roll, trace);
        rolls.min(rolls_left.into()) as u16
    }

    /// Lists the roll's resources at 0, which keeps their rows when no roll can be afforded.
    fn resources_at_zero(&self) -> Cost {
        self.terms.cost.times(0)
    }

    /// Gives the successes that stop the spell itself. For an unrolled power, it also gives the
    /// ratings that they were worked out from.
    fn successes_to_stop_spell(&mut self) -> (u16, Option<[u16; 2]>) {
        if let Some(strength) = self.cell.input(Input::Spell) {
            return (strength, None);
        }
        let [min_rating, rating] = self.unrolled_power();
        let successes = successes_to_stop(min_rating, rating);
        (successes, Some([min_rating, rating]))
    }

    /// Lists the ways to pay for each roll. Where the spend is paid only once, this also puts the
    /// cost of the rolls that follow into the terms.
    fn unweaving_payments(&mut self, rolls_made: u16) -> PaymentOptions {
        let mut options = self.plan.unweaving_payments(self.cell.trace);
        if !options.pays_once {
            return options;
        }
        let price = &self.plan.price;
        let cost_without_spend = price.payment(0, price.wants_willpower).cost;
        if rolls_made > 0 {
            self.cell.trace.note(|| Note::SpendAlreadyPaid);
            options.lasting_spend = Some(price.spend);
            self.terms.cost = cost_without_spend;
        } else {
            self.terms.later_cost = Some(cost_without_spend);
        }
        options
    }

    /// Works out the sacrifice, and refuses one that the budget doesn't cover.
    fn affordable_sacrifice(&mut self) -> Result<Cost, Refusal> {
        let cell = &mut *self.cell;
        let imbued = cell.input_or(Input::Imbued, 0);
        let sacrifice = self.plan.sacrifice(imbued, cell.trace);
        if imbued > 0 {
            cell.trace.explain(|| WorkingStep::Sacrifice(sacrifice));
        }

        let budget_resource = self.plan.budget_resource();
        cell.limit_to_budget(budget_resource);
        if let Some((resource, holds)) = cell.points.find_shortfall(sacrifice) {
            return Err(Refusal::Sacrifice {
                resource,
                needs: sacrifice.points(resource),
                holds,
            });
        }

        // The points in hand may be fewer than the budget, and then they are the real budget.
        let available = cell.points.available(budget_resource);
        let real_budget = available.map(|points| points as u16);
        if cell.inputs[Input::Budget] > real_budget {
            cell.trace
                .note(|| Note::Unused(Flag::Number(Input::Budget)));
        }
        cell.inputs[Input::Budget] = real_budget;
        Ok(sacrifice)
    }
}
