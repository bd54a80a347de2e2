//! Builds a [`RollPlan`] from a question's action, modifiers, difficulty and spend.

use super::action::{Action, ActionRules, needs_action};
use super::book::Rulebook;
use super::cell_context::CellContext;
use super::dice_keys::RollAdjustment;
use super::dice_layers::DiceLayers;
use super::explanation::{ChangeCause, Note};
use super::modifier::{Modifier, SPECIALTY, WILLPOWER_POINT};
use super::opposed_power::MatchedPowerRule;
use super::refusal::Refusal;
use super::roll_plan::{RollPlan, RollTerm};
use super::trace::Trace;
use crate::error::Result;
use crate::mechanic::SuccessSharing;
use crate::mechanic::paying::Price;
use crate::mechanic::team::TeamStyle;
use crate::question::{Input, InputError, Kind, ModifierUse, Situation};

impl Rulebook {
    /// Works out the roll of one cell. The situation must have been through
    /// [`Rulebook::resolve_names`] or [`Rulebook::expand`].
    pub(crate) fn plan_roll<'a>(
        &'a self,
        situation: &'a Situation,
        cell: &mut CellContext,
    ) -> Result<RollPlan<'a>> {
        let spend = cell.input_or(Input::Spend, 0);
        let action = self.choose_action(situation)?;
        let given_pool = cell.required_input(Input::Pool)?;
        let mut plan = RollPlan {
            book: self,
            action,
            price: Price {
                spend,
                ..Price::default()
            },
            pool: given_pool,
            base_difficulty: 0,
            difficulty_change: 0,
            terms: Vec::new(),
        };

        let mut power_rule = None;
        if let Some((action, rules)) = action {
            power_rule = self.match_power_rule(action, situation, cell.trace)?;
            plan.apply_action(action, rules, power_rule, cell);
            if situation.kind == Kind::Strip {
                self.check_strip_rule(action, rules, cell.trace)?;
            }
        }
        plan.add_terms(situation, cell.trace)?;
        plan.check_modifiers_agree(cell.trace)?;
        if spend > 0 {
            plan.price.late_successes = self.spend.late_successes(cell.trace);
        }

        let dice = plan.dice_layers(None);
        if given_pool == 0 && !dice.has_chance_die(cell.trace) {
            return Err(InputError::NoDice.into());
        }
        let rules = action.map(|(_, rules)| rules);
        let (base, level) = base_difficulty(&dice, rules, cell);
        plan.base_difficulty = base.into();
        plan.check_spend(situation, power_rule, cell.trace)?;

        if cell.trace.is_enabled() {
            let payment = plan.price.payment_from(cell.points);
            plan.note_shortfall(&payment, cell.trace);
            plan.note_unused_input(&payment, cell.trace);
            if cell.trace.wants_working() {
                plan.explain(&payment, given_pool, level, cell.trace);
            }
        }
        Ok(plan)
    }

    /// Refuses an action that wears effects down where a dispel removes only one, and that whole.
    fn check_strip_rule(
        &self,
        action: &Action,
        rules: &ActionRules,
        trace: &mut Trace,
    ) -> Result<(), Refusal> {
        if let Some(strip_rules) = rules.strip_rules()
            && *strip_rules.wears_down.read_if(trace, |_| false)
            && self.strip.sharing_for(strip_rules, false, trace) == SuccessSharing::One
        {
            self.strip.rule(strip_rules, trace);
            let action = action.label.clone();
            return Err(Refusal::WearsDownOnlyOne { action });
        }
        Ok(())
    }

    /// Finds the situation's action and its rules for the question. Plain dice have neither.
    fn choose_action(
        &self,
        situation: &Situation,
    ) -> Result<Option<(&Action, &ActionRules)>, Refusal> {
        let kind = situation.kind;
        if situation.action.is_none() && !needs_action(kind) {
            return Ok(None);
        }
        if self.actions.is_empty() {
            let book = self.name.clone();
            return Err(Refusal::OnlyDice { book, kind });
        }
        let Some(id) = &situation.action else {
            let book = self.name.clone();
            return Err(Refusal::NoCapableAction { book, kind });
        };
        let Some(action) = self.action(id) else {
            return Err(Refusal::NoSuchAction {
                book: self.name.clone(),
                action: id.clone(),
            });
        };
        match action.rules_for(kind) {
            Some(rules) => Ok(Some((action, rules))),
            None => Err(action.refusal(kind)),
        }
    }
}

/// Gives the base difficulty, and the power's level if that is part of it.
fn base_difficulty(
    dice: &DiceLayers,
    rules: Option<&ActionRules>,
    cell: &mut CellContext,
) -> (u16, Option<u16>) {
    if let Some(given) = cell.input(Input::Difficulty) {
        return (given, None);
    }
    let mut base = match rules.and_then(|rules| *rules.difficulty.read(cell.trace)) {
        Some(of_action) => of_action,
        None => *dice.setting(|keys| &keys.difficulty).read(cell.trace),
    };
    let mut added_level = None;
    if let Some(rules) = rules
        && *rules.add_level.read(cell.trace)
    {
        let level = cell.input_or(Input::Level, 1);
        base += level;
        added_level = Some(level);
    }
    cell.inputs.get_or_insert(Input::Difficulty, base);
    (base, added_level)
}

impl<'a> RollPlan<'a> {
    /// Takes in the action's own change in difficulty, its price and the cap on its pool.
    fn apply_action(
        &mut self,
        action: &Action,
        rules: &ActionRules,
        power_rule: Option<MatchedPowerRule>,
        cell: &mut CellContext,
    ) {
        self.difficulty_change = *rules.difficulty_change.read(cell.trace);
        let mut cost = action.cost(rules, cell.trace);
        if action.can_be_cast_short(rules, cell.trace) {
            self.price.short_cast_resource = cost.main_resource();
        }
        if let Some(matched) = power_rule {
            cost = cost + *matched.rule.cost.read(cell.trace);
        }
        self.price.compulsory = cost;
        self.price.spend_resource = *action.spends.read(cell.trace);

        if action.pool_cap.read(cell.trace).is_some() {
            match cell.input(Input::Willpower) {
                Some(cap) => self.pool = self.pool.min(cap),
                None => cell.trace.note(|| Note::Uncapped(action.label.clone())),
            }
        }
    }

    /// Adds a term for the wounds, for helpers who count as dice, and for each modifier.
    fn add_terms(&mut self, situation: &'a Situation, trace: &mut Trace) -> Result<(), Refusal> {
        if situation.wounds > 0 {
            let dice = -i32::from(situation.wounds);
            self.terms
                .push(RollTerm::extra_dice(dice, ChangeCause::Wounds));
        }
        if !situation.helpers.is_empty()
            && *self.book.teamwork.style.read(trace) == TeamStyle::OneDie
        {
            let dice = situation.helpers.len() as i32;
            self.terms
                .push(RollTerm::extra_dice(dice, ChangeCause::Helpers));
        }
        for modifier_use in &situation.modifiers {
            if modifier_use.count() == 0 {
                continue;
            }
            let term = self.term_for(modifier_use, situation.kind, trace)?;
            self.price.compulsory = self.price.compulsory + term.cost;
            self.price.wants_willpower |= term.id == WILLPOWER_POINT;
            self.terms.push(term);
        }
        Ok(())
    }

    /// Refuses two modifiers of which one rules out the other.
    fn check_modifiers_agree(&self, trace: &mut Trace) -> Result<(), Refusal> {
        let excluding = self.terms.iter().filter(|term| term.can_exclude);
        for modifier in excluding.filter_map(|term| self.book.modifier(term.id)) {
            let mut others = self.terms.iter();
            if let Some(other) = others.find(|other| modifier.rules_out(other.id, trace)) {
                let ids = [modifier.id.clone(), other.id.into()];
                return Err(Refusal::ExclusiveModifiers(ids));
            }
        }
        Ok(())
    }

    /// Works out what one modifier adds to the roll, or why the roll cannot take it.
    fn term_for(
        &self,
        modifier_use: &'a ModifierUse,
        kind: Kind,
        trace: &mut Trace,
    ) -> Result<RollTerm<'a>, Refusal> {
        let book = self.book;
        let id = modifier_use.id.as_str();
        let count = modifier_use.count();
        if count > 1 {
            let max_count = book.max_modifier_count(id, trace);
            if count > max_count {
                return Err(Refusal::ModifierTooOften {
                    modifier: id.into(),
                    max: max_count,
                });
            }
        }
        if id == WILLPOWER_POINT {
            return Ok(RollTerm::empty(id, ChangeCause::WillpowerPoint));
        }
        if id == SPECIALTY {
            let mut term = RollTerm::empty(id, ChangeCause::Specialty);
            self.adjust(&mut term, &book.dice.specialty_adjustment, count, trace)?;
            return Ok(term);
        }

        let modifier = self.find_allowed_modifier(id, kind, trace)?;
        let action_override = self
            .action
            .and_then(|(action, _)| action.modifier_override(&modifier.id));
        let (adjustment, cost) = match action_override {
            Some(action_override) => (&action_override.adjustment, &action_override.cost),
            None => (&modifier.adjustment, &modifier.cost),
        };
        let mut term = RollTerm::empty(id, ChangeCause::Named(modifier.label.clone()));
        term.cost = cost.read(trace).times(count.into());
        self.adjust(&mut term, adjustment, count, trace)?;
        term.successes = modifier.successes.read(trace) * count;
        term.dice_keys = modifier.dice.as_ref();
        let excluded = modifier.excludes.read_if(trace, |ids| !ids.is_empty());
        term.can_exclude = !excluded.is_empty();
        Ok(term)
    }

    fn find_allowed_modifier(
        &self,
        id: &str,
        kind: Kind,
        trace: &mut Trace,
    ) -> Result<&'a Modifier, Refusal> {
        let Some(modifier) = self.book.modifier(id) else {
            return Err(Refusal::NoSuchModifier {
                book: self.book.name.clone(),
                modifier: id.into(),
            });
        };
        let action = self.action.map(|(action, _)| action);
        if !self.book.allows_modifier(action, kind, id, trace) {
            return Err(Refusal::ModifierNotAllowed {
                modifier: id.into(),
                actions: modifier.actions.peek().clone(),
                questions: modifier.questions.peek().clone(),
            });
        }
        Ok(modifier)
    }

    /// Gives `term` the difficulty and the dice of `adjustment`, `count` times over.
    fn adjust(
        &self,
        term: &mut RollTerm,
        adjustment: &RollAdjustment,
        count: u16,
        trace: &mut Trace,
    ) -> Result<(), Refusal> {
        term.difficulty = adjustment.difficulty.read(trace) * i32::from(count);
        term.dice = adjustment.dice.read(trace) * i32::from(count);
        if term.difficulty != 0 {
            self.book.trace_meaning_of_difficulty(trace);
            if self.book.modifier_would_move_target(term.id) {
                return Err(Refusal::FixedTarget {
                    modifier: Some(term.id.into()),
                });
            }
        }
        Ok(())
    }

    /// Refuses a spend that is above its limit, or that could buy nothing under these rules.
    fn check_spend(
        &self,
        situation: &Situation,
        power_rule: Option<MatchedPowerRule>,
        trace: &mut Trace,
    ) -> Result<(), Refusal> {
        let spend = self.price.spend;
        if spend > 0 {
            self.book.trace_meaning_of_difficulty(trace);
            if self.book.spend_would_move_target() {
                return Err(Refusal::FixedTarget { modifier: None });
            }
            let action = self.action.map(|(action, _)| action);
            if self
                .book
                .has_nothing_to_finish(action, situation.kind, spend, trace)
            {
                return Err(Refusal::NothingToFinish);
            }
        }
        let max_spend = self.book.max_spend_in(situation, spend, trace);
        if spend <= max_spend {
            return Ok(());
        }
        let limiting_rule = power_rule.filter(|matched| matched.rule.max_spend.peek().is_some());
        Err(Refusal::Overspend {
            action: self.action.map(|(action, _)| action.label.clone()),
            max: max_spend,
            resource: self.price.spend_resource,
            against: limiting_rule.map(|matched| matched.power.name.clone()),
        })
    }
}
