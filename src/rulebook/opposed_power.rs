//! What the opposed power decides: whether an action may be used against it, by which rule, and
//! the difficulty of its caster.

use super::action::Action;
use super::action_access::PowerRule;
use super::book::Rulebook;
use super::key_in_force::Key;
use super::powers::Power;
use super::refusal::{Prohibition, Refusal};
use super::trace::Trace;
use super::traced_value::TracedValue;
use crate::question::{Kind, ModifierUse, Situation};
use crate::text::names::same_name;

/// A power that an action is used against, with the action's rule for that kind of power.
#[derive(Clone, Copy, Debug)]
pub struct MatchedPowerRule<'a> {
    pub power: &'a Power,
    pub rule: &'a PowerRule,
}

/// Looks up the kind of `power` in a table of numbers by kind of power.
fn number_for_kind_of(
    power: &Power,
    table: &TracedValue<Vec<(String, i32)>>,
    trace: &mut Trace,
) -> Option<i32> {
    let power_kind = power.kind.read(trace);
    let mut entries = table.peek().iter();
    let entry = entries.find(|(kind, _)| same_name(kind, power_kind));
    table.read_if(trace, |_| entry.is_some());
    entry.map(|(_, number)| *number)
}

/// Finds the action's last rule that lists the kind of `power`.
fn last_rule_for<'a>(
    action: &'a Action,
    power: &Power,
    trace: &mut Trace,
) -> Option<&'a PowerRule> {
    let power_kind = power.kind.read(trace);
    for rule in action.access.power_rules.iter().rev() {
        let mut kinds = rule.kinds.peek().iter();
        let lists_kind = kinds.any(|kind| same_name(kind, power_kind));
        rule.kinds.read_if(trace, |_| lists_kind);
        if lists_kind {
            return Some(rule);
        }
    }
    None
}

impl Rulebook {
    /// Finds the action's last rule about the power's kind, and fails if that forbids the attempt.
    pub(crate) fn rule_against<'a>(
        &self,
        action: &'a Action,
        kind: Kind,
        power: &Power,
        trace: &mut Trace,
    ) -> Result<Option<&'a PowerRule>, Prohibition> {
        let Some(rule) = last_rule_for(action, power, trace) else {
            return Ok(None);
        };
        if let Some(text) = rule.never.read(trace) {
            let is_current = self.is_never_text_current(&rule.never.key);
            return Err(Prohibition::Never {
                action: action.label.clone(),
                power: power.name.clone(),
                words: is_current.then(|| text.clone()),
            });
        }
        let is_forbidden_unweaving = match kind {
            Kind::Unweave => !rule.can_unweave.read(trace),
            Kind::Roll
            | Kind::Strip
            | Kind::Counter
            | Kind::Suppress
            | Kind::Contest
            | Kind::Extended => false,
        };
        if is_forbidden_unweaving {
            return Err(Prohibition::NoUnweaving {
                action: action.label.clone(),
                power: power.name.clone(),
            });
        }
        Ok(Some(rule))
    }

    /// Whether the text of a `never` key can still be trusted. It may speak of any action's rules
    /// against powers, so none of those may have changed since it was written.
    fn is_never_text_current(&self, never: &Key) -> bool {
        let text_layer = never.stated_layer().unwrap_or(0);
        if text_layer == self.tree.layer {
            return true;
        }
        let has_changed = |action: &str| {
            let path = ["action", action, "against"];
            self.tree.has_changed(&path, text_layer)
        };
        !self.all_entry_names("action").into_iter().any(has_changed)
    }

    /// Finds the rule that binds a question which names its power, if any does.
    ///
    /// Opposing any one of several joined powers is enough, so the cheapest is taken.
    pub(super) fn match_power_rule<'a>(
        &'a self,
        action: &'a Action,
        situation: &Situation,
        trace: &mut Trace,
    ) -> Result<Option<MatchedPowerRule<'a>>, Refusal> {
        let names = match situation.met_power {
            Some(index) => &situation.powers[index..=index],
            None => &situation.powers[..],
        };
        // An entry is `None` for a power that is allowed because no rule speaks of it.
        let mut allowed: Vec<Option<MatchedPowerRule>> = Vec::new();
        let mut first_prohibition = None;
        for name in names {
            let Some(power) = self.powers.power(name, trace) else {
                continue;
            };
            match self.rule_against(action, situation.kind, power, trace) {
                Ok(rule) => allowed.push(rule.map(|rule| MatchedPowerRule { power, rule })),
                Err(prohibition) => {
                    first_prohibition.get_or_insert(prohibition);
                }
            }
        }
        let extra_cost = |matched: &Option<MatchedPowerRule>| match matched {
            Some(matched) => matched.rule.cost.peek().total(),
            None => 0,
        };
        if let Some(cheapest) = allowed.into_iter().min_by_key(extra_cost) {
            return Ok(cheapest);
        }
        match first_prohibition {
            Some(prohibition) => Err(Refusal::Prohibited(prohibition)),
            None => Ok(None),
        }
    }

    /// Moves a modifier such as `vulgar` from the caster to the counter. Users give it for the
    /// caster, whose difficulty it changes, but the rulebook defines it as a rule of the counter.
    pub(crate) fn take_caster_modifiers(&self, situation: &mut Situation) {
        let opponent_is_caster = match situation.kind {
            Kind::Counter | Kind::Unweave => true,
            Kind::Roll | Kind::Strip | Kind::Suppress | Kind::Contest | Kind::Extended => false,
        };
        if !opponent_is_caster {
            return;
        }
        let changes_caster_difficulty = |modifier_use: &mut ModifierUse| {
            self.modifier(&modifier_use.id)
                .is_some_and(|modifier| !modifier.caster_difficulty_change.peek().is_empty())
        };
        let moved = situation
            .opponent_modifiers
            .extract_if(.., changes_caster_difficulty);
        situation.modifiers.extend(moved);
    }

    /// The difficulty of a caster who has yet to roll, where the question doesn't give it. For
    /// several joined powers, it is that of the hardest.
    pub(crate) fn caster_difficulty(
        &self,
        situation: &Situation,
        level: u16,
        trace: &mut Trace,
    ) -> u16 {
        let mut hardest = None;
        for name in &situation.powers {
            if let Some(power) = self.powers.power(name, trace) {
                let difficulty = self.difficulty_to_cast(power, level, &situation.modifiers, trace);
                hardest = hardest.max(Some(difficulty));
            }
        }
        match hardest {
            Some(difficulty) => difficulty.clamp(1, 100) as u16,
            None => self.difficulty_or_base(&self.counter.caster_difficulty, trace),
        }
    }

    fn difficulty_to_cast(
        &self,
        power: &Power,
        level: u16,
        modifiers: &[ModifierUse],
        trace: &mut Trace,
    ) -> i32 {
        let above_level = number_for_kind_of(power, &self.counter.caster_level_plus, trace);
        let mut difficulty = match above_level {
            Some(above_level) => i32::from(level) + above_level,
            None => i32::from(self.difficulty_or_base(&self.counter.caster_difficulty, trace)),
        };
        for modifier_use in modifiers {
            let Some(modifier) = self.modifier(&modifier_use.id) else {
                continue;
            };
            let changes = &modifier.caster_difficulty_change;
            if let Some(change) = number_for_kind_of(power, changes, trace) {
                difficulty += change * i32::from(modifier_use.count());
                trace.record_modifier(&modifier.id, true);
            }
        }
        difficulty
    }
}
