//! Builds the mechanic of the `strip` question: casts that remove standing effects.

use super::action::StripRules;
use super::explanation::{CheckPurpose, Note, WorkingStep};
use super::refusal::Refusal;
use super::resolve::MechanicBuilder;
use crate::dice::Roll;
use crate::error::Result;
use crate::mechanic::paying::PaymentOptions;
use crate::mechanic::strip::{StandingEffect, Strip, StripBotch};
use crate::mechanic::{Metric, PreliminaryRoll, Strength, StrengthTable, StripRule, TabledCasts};
use crate::question::{Input, InputError};

impl MechanicBuilder<'_, '_, '_> {
    pub(super) fn strip(&mut self, rules: &StripRules) -> Result<Strip> {
        let book = self.book;
        let situation = self.situation;
        let has_named_effects = !situation.effects.is_empty();
        let casts = self.cell.input_or(Input::Casts, 1);

        let resource = self.plan.budget_resource();
        if self.terms.cost.resources().any(|paid| paid == resource) {
            self.cell.limit_to_budget(resource);
        }
        let payments = PaymentOptions::series(&self.plan.price, false);
        let (paid_rolls, retries) = self.pay_for_rolls(&payments, casts);

        let botch_can_matter = casts > 1 || *rules.wears_down.peek();
        let on_botch = if botch_can_matter {
            self.read_botch_rule(&book.strip.on_botch, &paid_rolls)
        } else {
            StripBotch::Nothing
        };
        if let Some(affordable) = self.terms.affordable_rolls
            && !self.cell.is_for_character
        {
            self.cell.trace.note(|| Note::CastsPaidFor(affordable));
        }

        let wears_down = *rules
            .wears_down
            .read_if(self.cell.trace, |_| casts > 1 || has_named_effects);
        if wears_down
            && situation.effects.len() > 1
            && let Some((action, _)) = self.plan.action
        {
            self.cell
                .trace
                .note(|| Note::OneKindOfMagic(action.label.clone()));
        }

        let effects = if has_named_effects {
            self.named_effects(rules)
        } else {
            self.effects_of_each_strength()
        };
        self.explain_strengths(&effects, wears_down);

        // The tiers stand for effects that are each alone on their bearer.
        let removable = effects.iter().filter(|effect| effect.is_removable);
        let has_rivals = has_named_effects && removable.count() > 1;
        let rule = StripRule {
            sharing: book.strip.sharing_for(rules, has_rivals, self.cell.trace),
            wears_down,
        };
        let mut strip = Strip {
            paid_rolls,
            casts,
            cost: self.terms.cost,
            rule,
            table: None,
            on_botch,
            retries,
            wits_roll: self.wits_roll()?,
            effects,
            target: has_named_effects.then_some(situation.target),
        };
        if has_rivals && rule.shares_successes() {
            strip.table = Some(tabulate_strengths(&strip)?);
            self.terms.shares_successes = true;
            self.cell
                .trace
                .explain(|| WorkingStep::Sharing(rule.sharing));
        }
        Ok(strip)
    }

    /// Lists the effects that the question names, and notes those that the action cannot remove.
    fn named_effects(&mut self, rules: &StripRules) -> Vec<StandingEffect> {
        let trace = &mut *self.cell.trace;
        let named = &self.situation.effects;
        let removes = *rules.removes.read(trace);
        let mut effects = Vec::new();
        for (index, effect) in named.iter().enumerate() {
            effects.push(StandingEffect {
                metric: Metric::Stripped(index, effect.name.as_str().into()),
                strength: self.book.strip.successes_to_strip(effect.strength, trace),
                harmful: effect.harmful,
                is_removable: removes.covers(effect.harmful, effect.mental),
            });
        }

        let some_stay = effects.iter().any(|effect| !effect.is_removable);
        if some_stay && !self.cell.is_for_character {
            let staying = named
                .iter()
                .filter(|effect| !removes.covers(effect.harmful, effect.mental));
            trace.note(|| Note::EffectsStay {
                effects: staying.map(|effect| effect.name.clone()).collect(),
                removes,
            });
        }
        effects
    }

    /// Makes up one effect of each strength, for a question that names none.
    fn effects_of_each_strength(&mut self) -> Vec<StandingEffect> {
        let cast_tiers = self.thresholds(8).into_iter().map(Strength::Cast);
        let tiers = [Strength::Area, Strength::Stored]
            .into_iter()
            .chain(cast_tiers);
        let mut effects = Vec::new();
        for tier in tiers {
            effects.push(StandingEffect {
                metric: Metric::Tier(tier),
                strength: self.book.strip.successes_to_strip(tier, self.cell.trace),
                harmful: false,
                is_removable: true,
            });
        }
        effects
    }

    /// Adds the successes that each effect takes to the working, unless its name already says so.
    fn explain_strengths(&mut self, effects: &[StandingEffect], wears_down: bool) {
        for effect in effects {
            let is_named_by_strength = matches!(effect.metric, Metric::Tier(Strength::Cast(_)));
            if effect.is_removable && !is_named_by_strength {
                self.cell.trace.explain(|| WorkingStep::ToStrip {
                    effect: effect.metric.clone(),
                    strength: effect.strength,
                    wears_down,
                });
            }
        }
    }

    /// The roll that turns a held action into this dispel, if the cell gives the holder's Wits.
    fn wits_roll(&mut self) -> Result<Option<PreliminaryRoll>, Refusal> {
        let Some(wits) = self.cell.input(Input::HeldWits) else {
            return Ok(None);
        };
        let book = self.book;
        let trace = &mut *self.cell.trace;
        let Some(check) = book.fallback_check(&book.strip.fallback, wits, trace) else {
            return Err(Refusal::NoFallback {
                book: book.name.clone(),
            });
        };
        trace.explain(|| WorkingStep::Check(CheckPurpose::Wits, check));
        Ok(Some(check))
    }
}

fn tabulate_strengths(strip: &Strip) -> Result<StrengthTable, InputError> {
    let first_tries = strip.paid_rolls.iter().map(|paid| &paid.roll);
    let rolls = first_tries.chain(strip.retries.rolls.iter().flatten());
    let casts = TabledCasts {
        rule: strip.rule,
        botch_strengthens: strip.on_botch == StripBotch::Strengthen,
        count: strip.paid_rolls.len(),
        max_successes: rolls.map(Roll::max_successes).max().unwrap_or(0),
    };
    let effects = strip.effects.iter();
    let strengths = effects.map(|effect| effect.strength * u16::from(effect.is_removable));
    StrengthTable::new(strengths.collect(), &casts).ok_or(InputError::TooManyToShare)
}
