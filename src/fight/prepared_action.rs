//! A rulebook action as one combatant uses it, with every key read and every roll worked out.

use std::sync::Arc;

use super::bearer_modifiers::{BearerModifiers, apply_mix};
use super::bit_set::{BitSet, indices_where};
use super::spell::{Casting, Spell, SpellKind};
use crate::dice::Roll;
use crate::error::Result;
use crate::mechanic::paying::PaymentOptions;
use crate::mechanic::retry::RetryAfter;
use crate::mechanic::strip::StripBotch;
use crate::mechanic::unweave::UnweaveBotch;
use crate::mechanic::{Cost, CounterRule, Points, StripRule, TimeUnit, TurnRate};
use crate::question::{Input, Inputs, Item, Kind, Situation};
use crate::rulebook::keys::StripReach;
use crate::rulebook::{
    Action, ActionRules, CellContext, QuestionRules, RollPlan, Rulebook, StripRules, Trace,
    TracedValue,
};

/// This is past the limit of any time band, so every greater need takes the same time.
const MAX_NEEDED: u16 = 1001;
/// An attempt can run up one retry in each round of the longest fight.
const MAX_RETRIES: usize = 100;

/// An action that is ready to use in a fight.
///
/// Where something comes as a pair, the first is for the action's user, and the second is for a
/// counter that it makes on another's behalf. Of `strip`, `counter`, `suppress` and `unweave`, only
/// the one for the tactic's question is filled in. They are not an enum, so that the hot loop need
/// not check again what the tactic's kind has already told it.
#[derive(Clone)]
pub struct PreparedAction {
    pub label: String,
    /// The ways to pay, less those that the user's generation does not allow.
    payment_options: [PaymentOptions; 2],
    /// Indexed by the user's mix of modifiers, and then by the opposed spell's level less one.
    rolls: Arc<[Vec<PreparedRolls>]>,
    pub retry_after: RetryAfter,
    pub strip: PreparedStrip,
    pub counter: PreparedCounter,
    pub suppress: PreparedSuppress,
    pub unweave: PreparedUnweave,
}

/// The rolls under one mix of modifiers and against one level. Each list has one for each payment.
struct PreparedRolls {
    /// The first roll of an attempt, for the user and for another.
    first: [Vec<Roll>; 2],
    /// The roll after one retry, after two and so on, for as long as that changes anything.
    after_retries: Vec<Vec<Roll>>,
}

/// The rules of an action that strips.
#[derive(Clone, Default)]
pub struct PreparedStrip {
    pub removable_spells: BitSet,
    pub rule: StripRule,
    /// Whether it reaches everyone in its target's place.
    pub reaches_place: bool,
    /// Whether its difficulty depends on the level of the opposed spell.
    pub follows_level: bool,
    pub on_botch: StripBotch,
}

/// The rules of an action that counters.
#[derive(Clone, Default)]
pub struct PreparedCounter {
    /// Whether it raises the caster's difficulty before the roll, and cancels no successes.
    pub hinders: bool,
    /// What a hindering counter pays for each step that it adds.
    pub cost_per_success: Points,
    /// Whether an Awareness roll comes first.
    pub must_notice: bool,
    /// Whether, when held, it can catch a spell that is cast before its user's turn.
    pub catches_earlier: bool,
    /// Whether it can be used without being held, for the user and for another.
    pub is_reactive: [bool; 2],
    /// What it does to each spell.
    pub rules: Vec<CounterRule>,
}

/// The rules of an action that suppresses items.
#[derive(Clone, Default)]
pub struct PreparedSuppress {
    pub rate: TurnRate,
    pub immune_items: Vec<Item>,
}

/// The rules of an action that unweaves.
#[derive(Clone, Default)]
pub struct PreparedUnweave {
    pub on_botch: UnweaveBotch,
    pub by_spell: Vec<UnweaveRequirements>,
    /// What [`PreparedUnweave::turns_per_roll`] gives, by the successes needed.
    turns_by_needed: Vec<Option<u16>>,
}

/// What it takes to unweave one spell, besides matching its successes.
#[derive(Clone, Copy)]
pub struct UnweaveRequirements {
    pub extra_successes: u16,
    /// What is paid on success.
    pub sacrifice: Points,
}

impl PreparedUnweave {
    /// Returns the turns that each roll takes, or `None` if a roll is too slow for a fight.
    pub fn turns_per_roll(&self, needed: u16) -> Option<u16> {
        self.turns_by_needed[usize::from(needed.min(MAX_NEEDED))]
    }
}

impl PreparedAction {
    /// Works out an action for one user. `situation` names the action and its modifiers as the
    /// rulebook does, and `inputs` holds the user's pool and the most that it spends.
    pub fn new(
        book: &Rulebook,
        situation: &Situation,
        inputs: Inputs,
        spells: &[Spell],
        bearer_modifiers: &BearerModifiers,
        trace: &mut Trace,
    ) -> Result<PreparedAction> {
        let builder = PreparedActionBuilder {
            book,
            situations: [
                situation.clone(),
                book.counter_for_another(situation, trace),
            ],
            inputs,
            spells,
        };
        builder.build(bearer_modifiers, trace)
    }

    /// Returns the ways in which the user can pay, when acting for itself.
    #[inline(always)]
    pub fn payment_options(&self) -> &PaymentOptions {
        &self.payment_options[0]
    }

    /// Returns the ways to pay for a counter, which may cost more on another's behalf.
    #[inline(always)]
    pub fn counter_payment_options(&self, for_another: bool) -> &PaymentOptions {
        &self.payment_options[usize::from(for_another)]
    }

    /// Returns the cost of one of [`PreparedAction::payment_options`].
    #[inline(always)]
    pub fn cost(&self, payment: usize) -> Points {
        self.payment_options().payments[payment].points
    }

    /// Returns the cost of the cheapest payment. If the generation allows none, nothing is enough.
    pub fn min_cost(&self) -> Points {
        match self.payment_options().payments.first() {
            Some(cheapest) => cheapest.points,
            None => Points::UNAFFORDABLE,
        }
    }

    /// Lists every cost that it might pay at one time.
    pub fn possible_costs(&self) -> Vec<Points> {
        let payments = self
            .payment_options
            .iter()
            .flat_map(|options| &options.payments);
        let mut costs: Vec<Points> = payments.map(|payment| payment.points).collect();
        costs.push(self.counter.cost_per_success);
        costs
    }

    /// Returns the first roll of an attempt against a spell of this level.
    pub fn first_roll(&self, mix: u8, level: u16, for_another: bool, payment: usize) -> &Roll {
        let rolls = &self.rolls[usize::from(mix)][usize::from(level - 1)];
        &rolls.first[usize::from(for_another)][payment]
    }

    /// Returns the roll of an attempt that has run up this many retries, which may be none.
    #[inline(always)]
    pub fn roll_after_retries(&self, mix: u8, level: u16, payment: usize, retries: u8) -> &Roll {
        let rolls = &self.rolls[usize::from(mix)][usize::from(level - 1)];
        let by_payment = match usize::from(retries).min(rolls.after_retries.len()) {
            0 => &rolls.first[0],
            retries => &rolls.after_retries[retries - 1],
        };
        &by_payment[payment]
    }
}

/// All that a [`PreparedAction`] is worked out from.
struct PreparedActionBuilder<'a> {
    book: &'a Rulebook,
    /// The use of the action for its user, and for another.
    situations: [Situation; 2],
    inputs: Inputs,
    spells: &'a [Spell],
}

impl PreparedActionBuilder<'_> {
    fn build(
        &self,
        bearer_modifiers: &BearerModifiers,
        trace: &mut Trace,
    ) -> Result<PreparedAction> {
        let [for_self, for_another] = &self.situations;
        let plan = self
            .book
            .plan_roll(for_self, &mut CellContext::new(self.inputs, trace))?;
        let Some((action, rules)) = plan.action else {
            unreachable!("a tactic names its action")
        };
        let payment_options = [
            self.payment_options(for_self, trace)?,
            self.payment_options(for_another, trace)?,
        ];
        let can_retry = for_self.kind == Kind::Strip || for_self.kind == Kind::Unweave;
        let retry_rule = if can_retry {
            self.book.retry.rule(trace)
        } else {
            None
        };
        let retry_change = retry_rule.map(|(change, _)| change);

        let mut rolls = Vec::new();
        for mix in &bearer_modifiers.mixes {
            let situations = [
                apply_mix(for_self, mix, self.book, trace),
                apply_mix(for_another, mix, self.book, trace),
            ];
            rolls.push(self.rolls_by_level(&situations, &payment_options, retry_change, trace)?);
        }

        let mut prepared = PreparedAction {
            label: action.label.clone(),
            payment_options,
            rolls: rolls.into(),
            retry_after: retry_rule.map(|(_, after)| after).unwrap_or_default(),
            strip: PreparedStrip::default(),
            counter: PreparedCounter::default(),
            suppress: PreparedSuppress::default(),
            unweave: PreparedUnweave::default(),
        };
        match &rules.question_rules {
            QuestionRules::Strip(strip) => prepared.strip = self.strip(rules, strip, trace),
            QuestionRules::Counter(counter) => {
                let hindering_cost = counter.hindering_cost(trace);
                prepared.counter =
                    self.counter(action, hindering_cost, &counter.catches_earlier, trace);
            }
            QuestionRules::Suppress(suppress) => {
                prepared.suppress = PreparedSuppress {
                    immune_items: self.book.suppress.immune.read(trace).clone(),
                    rate: suppress.rate(trace),
                };
            }
            QuestionRules::Unweave => prepared.unweave = self.unweave(&plan, trace),
            QuestionRules::Roll => {}
        }
        Ok(prepared)
    }

    fn payment_options(&self, situation: &Situation, trace: &mut Trace) -> Result<PaymentOptions> {
        let mut context = CellContext::new(self.inputs, trace);
        let plan = self.book.plan_roll(situation, &mut context)?;
        let mut options = if situation.kind == Kind::Unweave {
            plan.unweaving_payments(context.trace)
        } else {
            PaymentOptions::single(&plan.price)
        };
        options.payments.retain(|payment| {
            self.book
                .check_generation(payment.cost, false, &mut context)
                .is_ok()
        });
        Ok(options)
    }

    /// Works out the rolls against each level from 1 to the highest of any spell.
    fn rolls_by_level(
        &self,
        situations: &[Situation; 2],
        options: &[PaymentOptions; 2],
        retry_change: Option<i32>,
        trace: &mut Trace,
    ) -> Result<Vec<PreparedRolls>> {
        let highest_level = self
            .spells
            .iter()
            .map(|spell| spell.level)
            .max()
            .unwrap_or(1);
        let mut by_level = Vec::new();
        for level in 1..=highest_level {
            // The answer does not rest on keys that are read for a level which no spell has.
            let is_in_fight = level == 1 || self.spells.iter().any(|spell| spell.level == level);
            let trace = if is_in_fight {
                &mut *trace
            } else {
                &mut Trace::disabled()
            };
            let inputs = self.inputs.with(Input::Level, level);

            let first = [
                self.first_rolls(&situations[0], inputs, &options[0], trace)?,
                self.first_rolls(&situations[1], inputs, &options[1], trace)?,
            ];
            let mut after_retries = Vec::new();
            if let Some(change) = retry_change {
                let plan = self
                    .book
                    .plan_roll(&situations[0], &mut CellContext::new(inputs, trace))?;
                after_retries = plan.retry_rolls(change, MAX_RETRIES, &options[0].payments, trace);
            }
            by_level.push(PreparedRolls {
                first,
                after_retries,
            });
        }
        Ok(by_level)
    }

    /// Works out the first roll for each payment.
    fn first_rolls(
        &self,
        situation: &Situation,
        inputs: Inputs,
        options: &PaymentOptions,
        trace: &mut Trace,
    ) -> Result<Vec<Roll>> {
        let plan = self
            .book
            .plan_roll(situation, &mut CellContext::new(inputs, trace))?;
        let rolls = options
            .payments
            .iter()
            .map(|payment| plan.roll(payment, trace).roll);
        Ok(rolls.collect())
    }

    fn strip(&self, rules: &ActionRules, strip: &StripRules, trace: &mut Trace) -> PreparedStrip {
        let removes = *strip.removes.read(trace);
        PreparedStrip {
            removable_spells: indices_where(self.spells, |spell| {
                removes.covers(spell.kind == SpellKind::Hex, spell.is_mental)
            }),
            rule: self.book.strip.rule(strip, trace),
            reaches_place: *strip.reaches.read(trace) == StripReach::Place,
            follows_level: *rules.add_level.read(trace),
            on_botch: *self.book.strip.on_botch.read(trace),
        }
    }

    fn counter(
        &self,
        action: &Action,
        hindering_cost: Option<Cost>,
        catches_earlier: &TracedValue<bool>,
        trace: &mut Trace,
    ) -> PreparedCounter {
        let hinders = hindering_cost.is_some();
        let mut rules = Vec::new();
        for spell in self.spells {
            if hinders || matches!(spell.casting, Casting::Never) {
                // This is never used, so no key is read for it.
                rules.push(CounterRule::default());
                continue;
            }
            let mut rule = self.book.counter.rule(spell.is_unrolled, trace);
            if !spell.kind.is_hostile() {
                rule.reflect_margin = None;
            }
            rules.push(rule);
        }
        let [for_self, for_another] = self
            .situations
            .each_ref()
            .map(Situation::active_modifier_ids);
        PreparedCounter {
            rules,
            hinders,
            cost_per_success: hindering_cost.unwrap_or_default().into(),
            must_notice: self
                .book
                .awareness_condition(action, &for_self, trace)
                .is_some(),
            catches_earlier: *catches_earlier.read(trace),
            is_reactive: [
                action.is_reactive(&for_self, trace),
                action.is_reactive(&for_another, trace),
            ],
        }
    }

    fn unweave(&self, plan: &RollPlan, trace: &mut Trace) -> PreparedUnweave {
        let rules = &self.book.unweave;
        let mut by_spell = Vec::new();
        for spell in self.spells {
            by_spell.push(UnweaveRequirements {
                extra_successes: rules.extra_successes_for(spell.level, trace),
                sacrifice: plan.sacrifice(spell.imbued, trace).into(),
            });
        }
        let on_botch = *rules.on_botch.read(trace);
        let turns_by_needed =
            (0..=MAX_NEEDED).map(|needed| match rules.time_per_roll(needed, trace) {
                (turns, TimeUnit::Turns) => Some(turns),
                _ => None,
            });
        PreparedUnweave {
            on_botch,
            by_spell,
            turns_by_needed: turns_by_needed.collect(),
        }
    }
}
