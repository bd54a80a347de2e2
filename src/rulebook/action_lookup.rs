//! Finds a rulebook's actions and modifiers, and says which modifiers an action may take.

use super::action::{Action, needs_action};
use super::book::Rulebook;
use super::modifier::{Modifier, SPECIALTY, WILLPOWER_POINT, matches_any_pattern};
use super::trace::Trace;
use crate::question::{Kind, ModifierUse, Situation};
use crate::text::names::same_name;

impl Rulebook {
    /// Finds an action by its exact id, or else by its id or its label in any spelling.
    pub(crate) fn action(&self, name: &str) -> Option<&Action> {
        let actions = || self.actions.iter();
        actions()
            .find(|action| action.id == name)
            .or_else(|| actions().find(|action| same_name(&action.id, name)))
            .or_else(|| actions().find(|action| same_name(&action.label, name)))
    }

    /// The actions that have rules of their own for a question.
    pub(crate) fn actions_for(&self, kind: Kind) -> impl Iterator<Item = &Action> + Clone {
        self.actions
            .iter()
            .filter(move |action| action.stated_rules_for(kind).is_some())
    }

    pub(crate) fn has_actions_for_splat(&self, splat: &str) -> bool {
        self.actions
            .iter()
            .flat_map(|action| action.access.splats.peek())
            .any(|listed| same_name(listed, splat))
    }

    /// The action that the rulebook names for a question, or else the first that can answer it.
    /// A question of plain dice has none unless the rulebook names one.
    pub(crate) fn default_action(&self, kind: Kind, trace: &mut Trace) -> Option<&Action> {
        if let Some(id) = self.default_actions[kind.rules_kind() as usize].read(trace)
            && let Some(action) = self.action(id)
            && action.rules_for(kind).is_some()
        {
            return Some(action);
        }
        if needs_action(kind) {
            self.actions_for(kind).next()
        } else {
            None
        }
    }

    /// As [`Rulebook::default_action`], but leaves no trace, for choosing what to ask.
    pub(crate) fn peek_default_action(&self, kind: Kind) -> Option<&Action> {
        self.default_action(kind, &mut Trace::disabled())
    }

    /// The same rules, except that a question which names no action is of plain dice.
    pub(crate) fn without_default_action(&self, kind: Kind) -> Rulebook {
        let index = kind as usize;
        let mut book = self.clone();
        book.default_actions[index] = Rulebook::plain_dice().default_actions[index].clone();
        book
    }

    /// Finds a modifier by its exact id, or else by its id in any spelling.
    pub(crate) fn modifier(&self, id: &str) -> Option<&Modifier> {
        let modifiers = || self.modifiers.iter();
        modifiers()
            .find(|modifier| modifier.id == id)
            .or_else(|| modifiers().find(|modifier| same_name(&modifier.id, id)))
    }

    /// The most times that a modifier can apply to one roll.
    pub(crate) fn max_modifier_count(&self, id: &str, trace: &mut Trace) -> u16 {
        match self.modifier(id) {
            Some(modifier) => *modifier.max_count.read(trace),
            None => 1,
        }
    }

    /// The id of every modifier, including the two that belong to the dice.
    pub(crate) fn modifier_ids(&self) -> impl Iterator<Item = &str> {
        self.modifiers
            .iter()
            .map(|modifier| modifier.id.as_str())
            .chain([SPECIALTY, WILLPOWER_POINT])
    }

    /// Whether an action may take the modifier `id` on a question.
    pub(crate) fn allows_modifier(
        &self,
        action: Option<&Action>,
        kind: Kind,
        id: &str,
        trace: &mut Trace,
    ) -> bool {
        let Some(modifier) = self.modifier(id) else {
            return id == SPECIALTY || id == WILLPOWER_POINT;
        };
        let rules_kind = match action.and_then(|action| action.rules_for(kind)) {
            Some(rules) => rules.kind,
            None => kind.rules_kind(),
        };
        // A plain roll of an action counts only as the question whose rules it borrows.
        let asked_kind = if kind == Kind::Roll { rules_kind } else { kind };
        let action_id = action.map(|action| action.id.as_str());
        modifier.applies_to(action_id, [asked_kind, rules_kind], trace)
    }

    /// The modifiers that an action may take on a question, for choosing what to ask.
    pub(crate) fn modifiers_for(&self, action: Option<&Action>, kind: Kind) -> Vec<&str> {
        self.modifier_ids()
            .filter(|id| self.allows_modifier(action, kind, id, &mut Trace::disabled()))
            .filter(|id| !self.modifier_would_move_target(id))
            .collect()
    }

    /// As [`Rulebook::modifiers_for`], without those that any roll of any game might have. The two
    /// that belong to the dice stay.
    pub(crate) fn game_modifiers_for(&self, action: Option<&Action>, kind: Kind) -> Vec<&str> {
        let is_generic = |id: &str| self.modifier(id).is_some_and(|found| found.is_generic);
        let mut ids = self.modifiers_for(action, kind);
        ids.retain(|id| !is_generic(id));
        ids
    }

    /// The modifiers that describe a spell, as `vulgar` does, and not the roll that is made against it.
    pub(crate) fn modifiers_of_spells(&self) -> impl Iterator<Item = &Modifier> {
        self.modifiers.iter().filter(|modifier| {
            !modifier.spares_awareness.peek().is_empty()
                || !modifier.caster_difficulty_change.peek().is_empty()
        })
    }

    /// The rulebook's words for when a counterer with these modifiers must first notice the spell.
    pub(crate) fn awareness_condition<'a>(
        &self,
        action: &'a Action,
        modifier_ids: &[String],
        trace: &mut Trace,
    ) -> Option<&'a str> {
        let condition = action.counter_rules()?.awareness_condition(trace)?;
        if self.spares_awareness(action, modifier_ids, trace) {
            return None;
        }
        Some(condition)
    }

    /// Whether any of these modifiers lets the action counter without an Awareness roll.
    pub(crate) fn spares_awareness(
        &self,
        action: &Action,
        modifier_ids: &[String],
        trace: &mut Trace,
    ) -> bool {
        for modifier in modifier_ids.iter().filter_map(|id| self.modifier(id)) {
            if matches_any_pattern(modifier.spares_awareness.read(trace), &action.id) {
                trace.record_modifier(&modifier.id, true);
                return true;
            }
        }
        false
    }

    /// The same counter, for a spell that is aimed at someone else. Other questions are unchanged.
    pub(crate) fn counter_for_another(&self, original: &Situation, trace: &mut Trace) -> Situation {
        let mut situation = original.clone();
        let action = original.action.as_ref().and_then(|id| self.action(id));
        if original.kind == Kind::Counter
            && let Some(id) = self.counter.for_another.read(trace)
            && let Some(modifier) = self.modifier(id)
            && self.allows_modifier(action, original.kind, &modifier.id, trace)
            && original.modifiers.iter().all(|used| used.id != modifier.id)
        {
            situation.modifiers.push(ModifierUse::once(&modifier.id));
        }
        situation
    }
}
