//! What a form still has to ask of its user.

use serde::Serialize;

use super::convert_question::is_swept;
use super::field::{FormField, QuickControl, Widget};
use super::offered::FormContext;
use super::opposed_spell::unfinished_power;
use super::time_limit::time_limit_completions;
use crate::mechanic::strip::Target;
use crate::question::{Effect, Flag, Input, Kind, TimeLimit};
use crate::text::keyword_enum::Word;
use crate::text::phrase::{excerpt, format_list};
use crate::view::phrases::name_effect;

/// A calm question to the user, about something that is unfinished or looks like a slip.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FormPrompt {
    message: String,
    /// Whether the line would answer another question than the form shows, or none.
    pub blocks_answer: bool,
    /// The likeliest replies, as a field of the form with a button for each.
    replies: Option<FormField>,
}

impl FormPrompt {
    fn instead_of_answer(message: impl Into<String>) -> FormPrompt {
        FormPrompt {
            message: message.into(),
            blocks_answer: true,
            replies: None,
        }
    }

    fn beside_answer(message: impl Into<String>) -> FormPrompt {
        FormPrompt {
            message: message.into(),
            blocks_answer: false,
            replies: None,
        }
    }
}

impl FormContext<'_> {
    pub fn prompt(&self) -> Option<FormPrompt> {
        if let Some(prompt) = self.time_prompt() {
            return Some(prompt);
        }
        if self.state.study.is_some() {
            return self.power_prompt();
        }
        match self.kind? {
            Kind::Counter | Kind::Unweave => self.power_prompt().or_else(|| self.strength_prompt()),
            Kind::Strip => self.effects_prompt(),
            Kind::Roll | Kind::Suppress | Kind::Contest | Kind::Extended => None,
        }
    }

    fn time_prompt(&self) -> Option<FormPrompt> {
        let typed = self.state.args.get(Flag::Within)?;
        let completions = time_limit_completions(typed);
        if completions.is_empty() || TimeLimit::parse(typed).is_ok() {
            return None;
        }
        let question = format!("Do you mean {}?", format_list(completions, "or"));
        Some(FormPrompt::instead_of_answer(question))
    }

    fn power_prompt(&self) -> Option<FormPrompt> {
        let rulebook = self.rulebook;
        let typed = self.state.args.get(Flag::Against)?;
        if rulebook.powers.is_empty() {
            return None;
        }
        let unfinished = unfinished_power(typed, rulebook)?;
        Some(FormPrompt::instead_of_answer(unfinished.question))
    }

    fn strength_prompt(&self) -> Option<FormPrompt> {
        let state = self.state;
        let input = state.strength_input(self.rulebook);
        if state.args.has(input.into()) || state.args.has(Flag::Caster) {
            return None;
        }
        match input {
            Input::CasterPool => Some(FormPrompt::instead_of_answer(
                "How many dice does the caster roll?",
            )),
            Input::Rating if state.takes_no_roll(self.rulebook) => None,
            Input::Rating => Some(FormPrompt::instead_of_answer(
                "How many dots does its user have? Give them as the rating.",
            )),
            _ if self.is_sweep() => None,
            _ => {
                let replies = FormField::new(input.word(), "Its successes", Widget::number(1..=5));
                Some(FormPrompt {
                    replies: Some(replies.with_control(QuickControl::Tiles)),
                    ..FormPrompt::beside_answer(
                        "How many successes was it cast with? If it takes no roll, tap “No roll”.",
                    )
                })
            }
        }
    }

    /// Tells whether several values are given for anything, so that tables are what is wanted.
    fn is_sweep(&self) -> bool {
        let state = self.state;
        let has_several = |(flag, text): (Flag, &str)| match flag {
            Flag::Number(_) | Flag::With | Flag::Action => is_swept(text) || text.contains(".."),
            Flag::Against => state.args.all(flag).count() > 1,
            _ => flag == Flag::Vary,
        };
        state.args.iter().any(has_several)
    }

    fn effects_prompt(&self) -> Option<FormPrompt> {
        let args = &self.state.args;
        if !args.has(Flag::Effect) {
            // In a game with unweaving, the party's line would be taken as that question.
            let is_ambiguous = self.state.is_for_party()
                && self.rulebook.magic_questions().contains(&Kind::Unweave);
            return is_ambiguous.then(|| {
                FormPrompt::instead_of_answer("What is to be removed? Add a buff or a curse.")
            });
        }
        let typed_target = args.get(Flag::Target).unwrap_or(Target::Enemy.word());
        let target = Target::parse(typed_target, "target").ok()?;
        let effects: Vec<Effect> = args.all(Flag::Effect).flat_map(Effect::parse).collect();
        if effects
            .iter()
            .any(|effect| target.wants_gone(effect.harmful))
        {
            return None;
        }
        let name = excerpt(name_effect(&effects.first()?.name));
        Some(FormPrompt::beside_answer(match target {
            Target::Ally => {
                format!("Is {name} a curse? It is marked as a buff, which an ally would keep.")
            }
            Target::Enemy => {
                format!("Is {name} on an ally? A curse on an enemy is best left there.")
            }
        }))
    }
}
