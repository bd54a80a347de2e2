//! The short form that asks how strong a standing effect must be to hold against the party.

use serde::Serialize;

use super::field::{FormField, ON, Widget};
use super::opposed_spell::{STARTING_STRENGTH, parse_power, unfinished_power};
use super::time_limit::USUAL_TIME_LIMITS;
use super::values::{FormValues, text_of};
use crate::command::{CommandLine, CommandName};
use crate::question::{Flag, Input, Kind};
use crate::rulebook::Rulebook;
use crate::text::keyword_enum::Word;
use crate::text::phrase::excerpt;

/// How often the effect may be asked to hold, in percent.
const HOLD_PERCENTS: [u16; 6] = [50, 70, 80, 90, 95, 99];
const USUAL_HOLD_PERCENT: u16 = 70;
const ALONE: &str = "alone";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HoldingForm {
    /// The heading, such as "How strong must a Ward 3 be?"
    question: String,
    /// Menus that read as one sentence, each after its label.
    menus: Vec<FormField>,
    /// The field that names the effect, in a game that lists powers.
    power: Option<FormField>,
    /// What is asked in place of an answer, while the power's name is unfinished.
    prompt: Option<String>,
    /// The line whose answer is shown.
    line: String,
}

impl HoldingForm {
    /// Gives `None` for a game in which nobody can remove a standing effect.
    pub fn new(values: &FormValues, rulebook: &Rulebook) -> Option<HoldingForm> {
        let questions = rulebook.magic_questions();
        let has_unweaving = questions.contains(&Kind::Unweave);
        if !has_unweaving && !questions.contains(&Kind::Strip) {
            return None;
        }
        let value_of = |flag: Flag| text_of(values, flag.name()).unwrap_or_default().trim();
        let mut percents = HOLD_PERCENTS.into_iter();
        let chosen = percents.find(|percent| percent.to_string() == value_of(Flag::Goal));
        let chance_to_fall = 100 - chosen.unwrap_or(USUAL_HOLD_PERCENT);

        let mut line = CommandLine::new(CommandName::Solve);
        line.nested = Some(CommandName::Options);
        line.args.push(Flag::For, Input::Spell.word());
        line.args.push(Flag::Goal, format!("<={chance_to_fall}%"));
        line.args.push(Flag::Standing, "");
        let mut form = HoldingForm {
            question: "How strong must a spell be?".into(),
            menus: vec![percent_menu()],
            power: None,
            prompt: None,
            line: String::new(),
        };
        if has_unweaving {
            form.menus.extend([time_menu(), teamwork_menu()]);
            if !value_of(Flag::Within).is_empty() {
                line.args.push(Flag::Within, value_of(Flag::Within));
            }
            if value_of(Flag::Together) != ALONE {
                line.args.push(Flag::Together, "");
            }
        }
        if let Some(example) = example_effect(rulebook) {
            let power = match value_of(Flag::Against) {
                "" => &example,
                typed => typed,
            };
            line.args.push(Flag::Against, power);
            form.add_power(power, &example, rulebook);
        }
        form.line = line.to_string();
        Some(form)
    }

    fn add_power(&mut self, power: &str, example: &str, rulebook: &Rulebook) {
        let names = Widget::power_names([rulebook]);
        let mut field = FormField::new(Flag::Against.name(), "Power and level", names);
        field.placeholder = Some(example.into());
        field.completions = Some(Vec::new());
        if let Some(unfinished) = unfinished_power(power, rulebook) {
            field.completions = Some(unfinished.suggestions);
            self.prompt = Some(unfinished.question);
        } else if let Some(magic) = parse_power(power, rulebook) {
            // A use such as a ward is a thing, and a power is not.
            let is_thing = magic
                .named_use
                .is_some_and(|named| named.level.peek().is_none());
            let article = match power.to_lowercase().chars().next() {
                _ if !is_thing => "",
                Some('a' | 'e' | 'i' | 'o' | 'u') => "an ",
                _ => "a ",
            };
            self.question = format!("How strong must {article}{} be?", excerpt(power));
        }
        self.power = Some(field);
    }
}

/// Picks the effect that the form opens with: a named use that comes in levels, or else any power.
fn example_effect(rulebook: &Rulebook) -> Option<String> {
    let mut uses = rulebook.powers.named_uses();
    match uses.find(|named| named.level.peek().is_none() && *named.is_rolled.peek()) {
        Some(named) => Some(format!("{} {STARTING_STRENGTH}", named.name)),
        None => rulebook.example_power(),
    }
}

fn percent_menu() -> FormField {
    let choices = HOLD_PERCENTS.map(|percent| (percent, format!("{percent}% of the time")));
    FormField::new(Flag::Goal.name(), "To hold", Widget::choice(choices))
        .with_default(USUAL_HOLD_PERCENT)
}

fn time_menu() -> FormField {
    let mut choices = vec![("", "no time limit".to_owned())];
    choices.extend(USUAL_TIME_LIMITS.map(|limit| (limit, format!("{limit} to break it"))));
    FormField::new(Flag::Within.name(), "with", Widget::choice(choices))
}

fn teamwork_menu() -> FormField {
    let choices = [(ON, "the party together"), (ALONE, "their best alone")];
    FormField::new(Flag::Together.name(), "against", Widget::choice(choices)).with_default(ON)
}
