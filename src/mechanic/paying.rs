//! Paying for a roll. Questions, options, cards and fights all pay here.
//!
//! The compulsory cost comes first, then a Willpower point if one is left, then as much of the
//! *spend* as there is: the optional points that lower the difficulty. Some actions can also be
//! *cast short*, which means paying less than the compulsory cost because that is all there is.
//!
//! Under some rules the spend is a [`LateSpend`]. A payment then holds the most that may be paid.

use super::cost::Cost;
use super::late_spend::LateSpend;
use super::points::{PointBudget, Points};
use super::resource::Resource;
use crate::dice::Roll;

/// What a roll costs, and what more can be put into it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Price {
    pub compulsory: Cost,
    /// The resource that is spent to lower the difficulty.
    pub spend_resource: Option<Resource>,
    /// The most to spend on lowering the difficulty.
    pub spend: u16,
    /// The successes that each point of the spend buys after the roll. It is 0 if the spend is
    /// paid before the roll.
    pub late_successes: u16,
    /// Whether a point of Willpower is to be spent on the roll.
    pub wants_willpower: bool,
    /// The resource of which too little will do, so long as there is some.
    pub short_cast_resource: Option<Resource>,
}

/// One way to pay for a roll.
#[derive(Clone, Copy, Debug)]
pub struct Payment {
    /// The points that go on lowering the difficulty.
    pub spend: u16,
    pub has_willpower: bool,
    /// All that is paid, including the spend and the Willpower point.
    pub cost: Cost,
    /// The same cost, packed so that it is quick to check.
    pub points: Points,
    /// The resource of which it pays less than the compulsory cost, if it is cast short.
    pub short_of: Option<Resource>,
}

impl Payment {
    /// Whether two payments of one price lead to the same roll.
    #[inline]
    pub fn buys_same_roll_as(&self, other: &Payment) -> bool {
        self.spend == other.spend
            && self.has_willpower == other.has_willpower
            && self.short_of == other.short_of
    }
}

impl Price {
    /// Gives what may be bought after the roll.
    pub fn late_spend(&self) -> LateSpend {
        if self.late_successes == 0 {
            return LateSpend::default();
        }
        LateSpend {
            max_points: self.spend,
            successes_per_point: self.late_successes,
            resource: self.spend_resource,
        }
    }

    /// Gives the payment of the whole compulsory cost, with this spend.
    pub fn payment(&self, spend: u16, has_willpower: bool) -> Payment {
        let mut cost = self.compulsory;
        if self.wants_willpower {
            cost = cost + Cost::of(Resource::Willpower, has_willpower.into());
        }
        if let Some(resource) = self.spend_resource {
            cost = cost + Cost::of(resource, spend.into());
        }
        Payment {
            spend,
            has_willpower,
            cost,
            points: cost.into(),
            short_of: None,
        }
    }

    /// Gives the payment of all that was asked for.
    pub fn full_payment(&self) -> Payment {
        self.payment(self.spend, self.wants_willpower)
    }

    /// Gives the payment of all that was asked for, cast short if that is all that `budget` allows.
    pub fn payment_from(&self, budget: PointBudget) -> Payment {
        if let Some(resource) = self.short_cast_resource
            && let Some(available) = budget.available(resource)
        {
            for payment in self.short_payments(self.wants_willpower) {
                if payment.spend == self.spend && payment.cost.points(resource) == available {
                    return payment;
                }
            }
        }
        self.full_payment()
    }

    /// Lists the payments that are cast short, the smallest first.
    fn short_payments(&self, has_willpower: bool) -> Vec<Payment> {
        let Some(resource) = self.short_cast_resource else {
            return Vec::new();
        };
        // Nothing is left to spend of a resource that has run short.
        let max_spend = if self.spend_resource == Some(resource) {
            0
        } else {
            self.spend
        };
        let mut payments = Vec::new();
        for points in 1..self.compulsory.points(resource) {
            let reduced = Price {
                compulsory: self.compulsory.with(resource, points),
                ..*self
            };
            for spend in 0..=max_spend {
                payments.push(Payment {
                    short_of: Some(resource),
                    ..reduced.payment(spend, has_willpower)
                });
            }
        }
        payments
    }

    /// Lists every payment with a Willpower point or every one without, the least wanted first.
    fn all_payments(&self, has_willpower: bool) -> Vec<Payment> {
        let mut payments = self.short_payments(has_willpower);
        payments.extend((0..=self.spend).map(|spend| self.payment(spend, has_willpower)));
        payments
    }
}

/// All the ways to pay for a roll.
#[derive(Clone, Debug)]
pub struct PaymentOptions {
    /// They are ordered from the least wanted to the most.
    pub payments: Vec<Payment>,
    /// Whether the first roll's spend lowers the difficulty of the later ones too.
    pub pays_once: bool,
    /// That spend, for an attempt that has already paid it.
    pub lasting_spend: Option<u16>,
    /// What may be bought after a roll, with the largest of the payments.
    pub late_spend: LateSpend,
}

impl PaymentOptions {
    /// Lists the payments for a roll that is made with its Willpower point or not at all.
    pub fn single(price: &Price) -> PaymentOptions {
        PaymentOptions {
            payments: price.all_payments(price.wants_willpower),
            pays_once: false,
            lasting_spend: None,
            late_spend: price.late_spend(),
        }
    }

    /// Lists the payments for the rolls of one attempt, which go on when Willpower runs out.
    pub fn series(price: &Price, pays_once: bool) -> PaymentOptions {
        let mut payments = price.all_payments(false);
        if price.wants_willpower {
            payments.extend(price.all_payments(true));
        }
        PaymentOptions {
            payments,
            pays_once,
            lasting_spend: None,
            late_spend: price.late_spend(),
        }
    }

    /// Finds the index of the best payment that leaves `set_aside`, and on top of that a `reserve`
    /// of each resource that is drawn on.
    #[inline(always)]
    pub fn best_affordable(
        &self,
        budget: PointBudget,
        set_aside: Points,
        reserve: u16,
    ) -> Option<usize> {
        self.payments.iter().rposition(|payment| {
            let needed = payment.points + set_aside;
            // A short cast is allowed only if it takes every point that is left.
            let uses_up = |resource| !budget.covers(needed + Points::of(resource, 1));
            budget.covers(needed.plus_reserve(reserve)) && payment.short_of.is_none_or(uses_up)
        })
    }

    /// Gives the index of what is paid before the roll, for someone who can afford the payment at
    /// `best`.
    #[inline(always)]
    pub fn paid_before_roll(&self, best: usize) -> usize {
        if self.late_spend.is_offered() {
            self.with_spend_up_to(best, 0)
        } else {
            best
        }
    }

    /// Gives the most points that the payment at `best` allows after the roll.
    #[inline(always)]
    pub fn late_points(&self, best: usize) -> u16 {
        self.late_spend.max_points.min(self.payments[best].spend)
    }

    /// Gives the index of the payment that is made, and that of the payment whose roll is made.
    ///
    /// Both are `best`, unless an earlier roll's spend still lowers the difficulty, or the spend
    /// comes after the roll. The caller keeps `lasting_spend` from one roll of an attempt to the next.
    pub fn paid_and_rolled(&self, best: usize, lasting_spend: &mut Option<u16>) -> [usize; 2] {
        match *lasting_spend {
            Some(spend) if self.pays_once => [
                self.with_spend_up_to(best, 0),
                self.with_spend_up_to(best, spend),
            ],
            _ => {
                *lasting_spend = Some(self.payments[best].spend);
                [self.paid_before_roll(best), best]
            }
        }
    }

    /// Finds the payment that is like the one at `index`, but has the largest spend up to
    /// `max_spend`. If there is none, it gives `index`.
    #[inline]
    fn with_spend_up_to(&self, index: usize, max_spend: u16) -> usize {
        let model = &self.payments[index];
        let found = self.payments.iter().rposition(|payment| {
            let pays_the_same =
                |resource| payment.cost.points(resource) == model.cost.points(resource);
            payment.has_willpower == model.has_willpower
                && payment.short_of == model.short_of
                && model.short_of.is_none_or(pays_the_same)
                && payment.spend <= max_spend
        });
        found.unwrap_or(index)
    }

    /// Lists up to `max_rolls` rolls, for as long as the budget pays for them and leaves
    /// `set_aside`.
    pub fn affordable_rolls(
        &self,
        mut budget: PointBudget,
        set_aside: Points,
        max_rolls: u16,
        mut roll_for: impl FnMut(&Payment) -> Roll,
    ) -> Vec<PaidRoll> {
        let mut rolls: Vec<PaidRoll> = Vec::with_capacity(max_rolls.into());
        let mut lasting_spend = self.lasting_spend;
        while rolls.len() < max_rolls.into()
            && let Some(best) = self.best_affordable(budget, set_aside, 0)
        {
            let [paid, rolled] = self.paid_and_rolled(best, &mut lasting_spend);
            budget.pay(self.payments[paid].points);
            let roll = match rolls.last() {
                // Most rolls are the same as the one before, and need not be worked out again.
                Some(previous) if previous.payment_index == rolled => previous.roll,
                _ => roll_for(&self.payments[rolled]),
            };
            rolls.push(PaidRoll {
                roll,
                payment_index: rolled,
                cost: self.payments[paid].cost,
                late_points: self.late_points(best),
            });
        }
        rolls
    }
}

/// One roll of an attempt, with what is paid just before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PaidRoll {
    pub roll: Roll,
    /// The index in [`PaymentOptions::payments`] of the payment whose roll this is.
    pub payment_index: usize,
    pub cost: Cost,
    /// The most points that can still be spent once the roll has been seen.
    pub late_points: u16,
}

/// Sums what the first `count` rolls cost of a resource.
pub fn total_paid(rolls: &[PaidRoll], count: u16, resource: Resource) -> u32 {
    rolls[..count.into()]
        .iter()
        .map(|roll| roll.cost.points(resource))
        .sum()
}
