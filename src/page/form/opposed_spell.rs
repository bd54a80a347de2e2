//! The part of a form that describes the opposed spell: its power, and how its strength is known.

use super::field::{FormField, QuickControl, Widget};
use super::state::FormState;
use crate::command::RawArgs;
use crate::question::{Flag, Input, InputError, Kind, Question};
use crate::rulebook::{OpposedMagic, Rulebook, Trace};
use crate::text::keyword_enum::Word;
use crate::view::errors::{UnfinishedInput, unfinished_input};

/// The name of the field that chooses among [`STRENGTHS`].
pub const STRENGTH_FIELD: &str = "spell-strength";

/// Each number that can say how strong a spell is, with the label of that choice.
const STRENGTHS: [(Input, &str); 3] = [
    (Input::Spell, "Scored"),
    (Input::CasterPool, "To roll"),
    (Input::Rating, "No roll"),
];

pub fn is_strength(input: Input) -> bool {
    STRENGTHS.iter().any(|&(strength, _)| strength == input)
}

/// Makes the field that asks whether the spell is scored, is yet to be rolled, or takes no roll.
pub fn strength_field(kind: Kind) -> FormField {
    let taken = kind.inputs();
    let choices = STRENGTHS
        .into_iter()
        .filter(|(input, _)| taken.contains(input))
        .map(|(input, label)| match (kind, input) {
            // The caster of a standing effect has rolled, and the party did not see how well.
            (Kind::Unweave, Input::CasterPool) => (input.word(), "Unknown"),
            _ => (input.word(), label),
        });
    FormField::new(STRENGTH_FIELD, "The spell", Widget::choice(choices))
        .with_control(QuickControl::Segments)
}

pub fn parse_power<'a>(text: &str, rulebook: &'a Rulebook) -> Option<OpposedMagic<'a>> {
    rulebook
        .powers
        .parse_magic(text, &mut Trace::disabled())
        .ok()
}

/// Tells whether a power works without a roll, so that its user's rating is its strength.
fn is_unrolled(magic: &OpposedMagic) -> bool {
    let question = magic.apply_to(&Question::new(Kind::Counter), &mut Trace::disabled());
    question.has(Input::Rating)
}

impl FormState {
    /// Gives the power that it names, if the rules know it.
    pub fn power<'a>(&self, rulebook: &'a Rulebook) -> Option<OpposedMagic<'a>> {
        parse_power(self.args.get(Flag::Against)?, rulebook)
    }

    /// Gives the number that says how strong the spell is, whether or not it is filled in.
    pub fn strength_input(&self, rulebook: &Rulebook) -> Input {
        if let Some(given) = given_strength(&self.args) {
            return given;
        }
        if self.takes_no_roll(rulebook) {
            return Input::Rating;
        }
        self.chosen_strength.unwrap_or(Input::Spell)
    }

    /// Tells whether its line is about a power that takes no roll, even with no rating given.
    pub fn takes_no_roll(&self, rulebook: &Rulebook) -> bool {
        let Some(magic) = self.power(rulebook) else {
            let names_nothing = !self.args.has(Flag::Against) && !self.is_for_party();
            return names_nothing && self.args.has(Input::Level.into());
        };
        let mut question = Question::new(Kind::Counter);
        if self.args.has(Input::Level.into()) {
            question = question.input(Input::Level, [1]);
        }
        let question = magic.apply_to(&question, &mut Trace::disabled());
        question.has(Input::Rating)
    }

    /// Gives the level in the power's name, or else the one that is typed beside it.
    fn power_level(&self, rulebook: &Rulebook) -> Option<u16> {
        let in_name = self.power(rulebook).and_then(|magic| magic.level());
        in_name.or_else(|| self.args.get(Input::Level.into())?.parse().ok())
    }

    /// Takes away every strength, with all that is said of the caster's roll.
    pub fn clear_strength(&mut self) {
        for (input, _) in STRENGTHS {
            self.args.remove(input.into());
        }
        self.args.remove(Input::CasterDifficulty.into());
        self.args.remove(Flag::CasterWith);
    }

    /// Gives the spell's strength by another number, which starts at a likely value.
    pub fn switch_strength(&mut self, input: Input, rulebook: &Rulebook) {
        self.clear_strength();
        self.chosen_strength = Some(input);
        if input == Input::CasterPool {
            // An attempt under way needs a known strength.
            for progress in [Input::Done, Input::Rolled, Input::Failed] {
                self.args.remove(progress.into());
            }
        }
        let value = match input {
            Input::Rating => self.power_level(rulebook).unwrap_or(STARTING_STRENGTH),
            Input::Spell => STARTING_STRENGTH,
            _ => input.typical_value(),
        };
        self.args.push(input.into(), value.to_string());
    }

    /// Raises a rating that the power's level has passed, since nobody uses a power above their dots.
    pub fn keep_rating_at_level(&mut self, rulebook: &Rulebook) {
        let rating = self.args.get(Input::Rating.into());
        if let Some(rating) = rating.and_then(|text| text.parse::<u16>().ok())
            && let Some(level) = self.power_level(rulebook)
            && rating < level
        {
            self.args.set(Input::Rating.into(), level.to_string());
        }
    }

    /// Resets what belonged to the last power. `old_text` is what the power's field held before.
    pub fn reset_for_new_power(&mut self, old_text: Option<&str>, rulebook: &Rulebook) {
        for input in POWER_INPUTS {
            self.args.remove(input.into());
        }
        let magic = self.power(rulebook);
        let keeps_strength = old_text.is_some_and(|old| self.is_still_being_named(old, rulebook))
            && !magic.as_ref().is_some_and(is_unrolled);
        if keeps_strength {
            if self.args.has(Input::Rating.into()) {
                let level = self.power_level(rulebook).unwrap_or(1);
                self.args.set(Input::Rating.into(), level.to_string());
            }
            return;
        }
        self.clear_strength();
        self.chosen_strength = None;
        if !self.args.has(Flag::Against) && self.kind().is_some() {
            self.switch_strength(Input::Spell, rulebook);
        }
    }

    /// Tells whether the strength in the form was given for the very power that is being typed.
    fn is_still_being_named(&self, old_text: &str, rulebook: &Rulebook) -> bool {
        if old_text.trim().is_empty() {
            // The successes that a form opens with are only an example.
            let spell = self.args.get(Input::Spell.into());
            return spell != Some(&STARTING_STRENGTH.to_string());
        }
        let Some(old) = parse_power(old_text, rulebook) else {
            return true;
        };
        let new_text = self.args.get(Flag::Against).unwrap_or_default();
        let adds_level = old.level().is_none() && new_text.starts_with(old_text.trim());
        adds_level || new_text == old_text.trim()
    }
}

/// The successes or the rating that a spell has until the user says otherwise.
pub const STARTING_STRENGTH: u16 = 3;

/// The numbers, besides its strength, that are true only of one power.
const POWER_INPUTS: [Input; 5] = [
    Input::Level,
    Input::Imbued,
    Input::Done,
    Input::Rolled,
    Input::Failed,
];

fn given_strength(args: &RawArgs) -> Option<Input> {
    let mut inputs = STRENGTHS.into_iter().map(|(input, _)| input);
    inputs.find(|&input| args.has(input.into()))
}

/// Gives what to ask about a power's unfinished name, with the whole texts that it may be meant as.
/// It gives `None` for a finished name, and for a mistake that is not in the name, such as a level of 33.
pub fn unfinished_power(text: &str, rulebook: &Rulebook) -> Option<UnfinishedInput> {
    let error = rulebook
        .powers
        .parse_magic(text, &mut Trace::disabled())
        .err()?;
    let InputError::Unknown { typed, .. } = &error else {
        return None;
    };
    // The level, and any powers that are joined to it, stay as they were typed.
    let (before, after) = text.rsplit_once(typed.as_str()).unwrap_or_default();
    let mut unfinished = unfinished_input(&error.clone().into())?;
    for name in &mut unfinished.suggestions {
        *name = format!("{before}{name}{after}");
    }
    Some(unfinished)
}

/// Makes the field in which the power is named.
pub fn power_field(state: &FormState, rulebook: &Rulebook) -> FormField {
    let mut field = FormField::new(
        Flag::Against.name(),
        "Power and level",
        Widget::power_names([rulebook]),
    );
    // What each character can do depends on the power, so the party's question needs one.
    let invitation = if state.is_for_party() {
        "Such as"
    } else {
        "Any, or name one such as"
    };
    let example = rulebook.example_power();
    field.placeholder = example.map(|example| format!("{invitation} {example}"));
    let text = state.args.get(Flag::Against);
    let unfinished = text.and_then(|text| unfinished_power(text, rulebook));
    field.completions = Some(unfinished.map_or_else(Vec::new, |found| found.suggestions));
    field
}
