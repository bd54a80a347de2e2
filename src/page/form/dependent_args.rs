//! Follows an edit of one field through to the others, so that nothing left over decides the answer.

use super::offered::{FormContext, FormPurpose};
use super::opposed_spell::{STRENGTH_FIELD, is_strength};
use super::state::FormState;
use super::values::split_modifier;
use crate::command::RawArgs;
use crate::mechanic::strip::Target;
use crate::question::{Effect, Flag, Input, Kind};
use crate::rulebook::{ActionRules, Rulebook};
use crate::text::keyword_enum::Word;

/// The numbers that only some actions have a use for.
const ACTION_INPUTS: [Input; 7] = [
    Input::Spend,
    Input::Level,
    Input::Generation,
    Input::Awareness,
    Input::Willpower,
    Input::WillpowerPoints,
    Input::Budget,
];

/// The field that was just edited.
pub struct FieldEdit<'a> {
    pub name: &'a str,
    /// The text that it held before, if that is known.
    pub old_text: Option<&'a str>,
}

impl FormState {
    pub fn follow_edit(&mut self, edit: &FieldEdit, rulebook: &Rulebook) {
        if edit.name == STRENGTH_FIELD
            && let Some(input) = self.chosen_strength
        {
            self.switch_strength(input, rulebook);
            self.drop_unused_inputs(&[Input::Level], rulebook);
        }
        let edited = self
            .flags()
            .into_iter()
            .find(|flag| flag.name() == edit.name);
        match edited {
            Some(Flag::Against) => {
                self.args.remove(Flag::Caster);
                self.reset_for_new_power(edit.old_text, rulebook);
                self.limit_spend(rulebook);
            }
            Some(Flag::Caster) if self.args.has(Flag::Caster) => {
                self.args.remove(Flag::Against);
                self.reset_for_new_power(None, rulebook);
            }
            Some(Flag::Action) => self.fit_to_action(rulebook),
            Some(Flag::Effect) => self.fit_to_effects(),
            Some(Flag::Victim) => self.fit_to_victim(rulebook),
            Some(Flag::Number(Input::CasterPool))
                if self.asked_kind(rulebook) == Some(Kind::Strip) =>
            {
                self.fit_to_unknown_effect();
            }
            Some(Flag::Number(Input::Level)) => self.keep_rating_at_level(rulebook),
            Some(Flag::Number(input)) if is_strength(input) => self.keep_only_strength(input),
            _ => {}
        }
        self.mark_standing_threat();
    }

    /// A victim decides who counters for another.
    fn fit_to_victim(&mut self, rulebook: &Rulebook) {
        if self.args.has(Flag::Victim) {
            let for_another = rulebook.counter.for_another.peek().as_deref();
            let is_decided = |typed: &str| Some(split_modifier(rulebook, typed).0) == for_another;
            let RawArgs(args) = &mut self.args;
            args.retain(|(flag, text)| *flag != Flag::With || !is_decided(text));
        }
    }

    /// A caster's dice take the place of the effects to strip.
    fn fit_to_unknown_effect(&mut self) {
        if self.args.has(Input::CasterPool.into()) {
            self.args.remove(Flag::Effect);
            self.args.remove(Flag::Threshold);
        } else {
            self.clear_strength();
        }
    }

    fn keep_only_strength(&mut self, kept: Input) {
        if self.args.has(kept.into()) {
            let is_other =
                |flag| matches!(flag, Flag::Number(input) if is_strength(input) && input != kept);
            self.args.retain(|flag| !is_other(flag));
        }
    }

    /// Takes away what the new action has no use for, and asks for what it cannot do without.
    fn fit_to_action(&mut self, rulebook: &Rulebook) {
        let (Some(kind), Some(action)) = (self.kind(), self.action(rulebook)) else {
            return;
        };
        let rules = action.stated_rules_for(kind);
        let hinders_caster = rules.is_some_and(ActionRules::raises_caster_difficulty);
        if hinders_caster && !self.args.has(Input::CasterPool.into()) {
            self.switch_strength(Input::CasterPool, rulebook);
        }
        self.limit_spend(rulebook);

        let allowed = rulebook.modifiers_for(Some(action), kind);
        let is_forbidden = |typed: &str| !allowed.contains(&split_modifier(rulebook, typed).0);
        let RawArgs(args) = &mut self.args;
        args.retain(|(flag, text)| *flag != Flag::With || !is_forbidden(text));
        self.drop_unused_inputs(&ACTION_INPUTS, rulebook);
    }

    fn drop_unused_inputs(&mut self, inputs: &[Input], rulebook: &Rulebook) {
        let context = FormContext::new(self, rulebook, FormPurpose::Answer);
        let flags = inputs.iter().map(|&input| Flag::Number(input));
        let unused: Vec<Flag> = flags
            .filter(|&flag| !context.can_take_effect(flag))
            .collect();
        self.args.retain(|flag| !unused.contains(&flag));
    }

    /// Lowers a spend that is now over its limit.
    fn limit_spend(&mut self, rulebook: &Rulebook) {
        let flag = Input::Spend.into();
        let Some(spend) = self
            .args
            .get(flag)
            .and_then(|text| text.parse::<u16>().ok())
        else {
            return;
        };
        let max_spend = FormContext::new(self, rulebook, FormPurpose::Answer).max_spend();
        if max_spend == 0 {
            self.args.remove(flag);
        } else if spend > max_spend {
            self.args.set(flag, max_spend.to_string());
        }
    }

    /// Until the bearer is chosen, it is whoever a lone effect is worth removing from.
    fn fit_to_effects(&mut self) {
        let effects: Vec<&str> = self.args.all(Flag::Effect).collect();
        let is_lone_curse = match effects.as_slice() {
            [] => return self.args.remove(Flag::Target),
            [effect] => Effect::parse(effect).is_ok_and(|effect| effect.harmful),
            _ => false,
        };
        self.args.remove(Flag::Threshold);
        self.clear_strength();
        if is_lone_curse {
            self.args.set_default(Flag::Target, Target::Ally.word());
        }
    }

    /// A line says with `--standing` that the party faces an effect in place, unless it names one.
    fn mark_standing_threat(&mut self) {
        let Some(kind) = self.chosen_threat else {
            return;
        };
        let names_no_effect = kind == Kind::Strip && !self.args.has(Flag::Effect);
        self.args.remove(Flag::Standing);
        if kind == Kind::Unweave || names_no_effect {
            self.args.push(Flag::Standing, "");
        }
    }
}
