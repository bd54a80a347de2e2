//! Phrases for what a roll is up against and what goes into it.

use super::headings::input_heading;
use crate::mechanic::Strength;
use crate::question::{Effect, Helper, Input, Inputs, ModifierUse, Situation};
use crate::text::phrase::{format_count, format_dice, format_list, format_successes};

/// The inputs that describe the other side, and so share one phrase.
const OPPOSING_INPUTS: [Input; 7] = [
    Input::Level,
    Input::Spell,
    Input::Rating,
    Input::CasterPool,
    Input::CasterDifficulty,
    Input::RivalPool,
    Input::RivalDifficulty,
];

/// Names the opposed power briefly, as in "Dominate 3" or "Majesty", if the question names one.
pub fn name_opposed_power(situation: &Situation, level: Option<u16>) -> Option<String> {
    situation
        .named_use
        .clone()
        .or_else(|| name_powers(situation, level))
}

fn name_powers(situation: &Situation, level: Option<u16>) -> Option<String> {
    match (situation.powers.as_slice(), level) {
        ([], _) => None,
        ([power], Some(level)) => Some(format!("{power} {level}")),
        (powers, _) => Some(format_list(powers, "and")),
    }
}

/// Says what is opposed, as in "Dominate 3, cast with 2 successes". It may be empty.
///
/// Level 1 is the default, so an unnamed power of that level is mentioned only with
/// `mentions_default_level`.
pub fn describe_opposition(
    situation: &Situation,
    inputs: Inputs,
    mentions_default_level: bool,
) -> String {
    let level = inputs[Input::Level];
    let power = match (name_powers(situation, level), &situation.named_use, level) {
        (Some(powers), Some(named_use), _) => Some(format!("{named_use} ({powers})")),
        (Some(powers), None, _) => Some(powers),
        (None, _, Some(level)) if level > 1 || mentions_default_level => {
            Some(format!("a level {level} power"))
        }
        (None, ..) => None,
    };
    let strength = describe_strength(situation, inputs);
    match power {
        Some(power) if strength.is_empty() => power,
        Some(power) => format!("{power}, {strength}"),
        None => match (inputs[Input::Spell], inputs[Input::Rating]) {
            (Some(successes), _) => format!("a {successes}-success spell"),
            (None, Some(_)) => format!("a power, {strength}"),
            (None, None) => describe_opponent(inputs),
        },
    }
}

/// Says how strong a power is, in words that follow its name. They may be empty.
pub fn describe_strength(situation: &Situation, inputs: Inputs) -> String {
    if let Some(successes) = inputs[Input::Spell] {
        return format!("cast with {}", format_successes(successes));
    }
    if let Some(rating) = inputs[Input::Rating] {
        let dots = format_count(rating, "dot", "dots");
        return if inputs[Input::Level] != Some(rating) {
            format!("used with {dots} and not rolled")
        } else if situation.scales {
            "which is not rolled and works while any dots are left".into()
        } else {
            "which is not rolled".into()
        };
    }
    let opponent = describe_opponent(inputs);
    if opponent.is_empty() {
        opponent
    } else {
        format!("from {opponent}")
    }
}

/// Gives, for example, "a caster with 5 dice at difficulty 6". It is empty if nobody else rolls.
fn describe_opponent(inputs: Inputs) -> String {
    let opponents = [
        ("a caster", Input::CasterPool, Input::CasterDifficulty),
        ("a rival", Input::RivalPool, Input::RivalDifficulty),
    ];
    for (opponent, pool, difficulty) in opponents {
        let mut details = String::new();
        if let Some(pool) = inputs[pool] {
            details += &format!(" with {}", format_dice(pool));
        }
        if let Some(difficulty) = inputs[difficulty] {
            details += &format!(" at difficulty {difficulty}");
        }
        if !details.is_empty() {
            return format!("{opponent}{details}");
        }
    }
    String::new()
}

/// Gives a phrase for each input, then for the modifiers and helpers. The roller's dice and
/// difficulty are left out, and so is all that [`describe_opposition`] says.
///
/// `label_modifier` gives the game's name for a modifier, from its id.
pub fn describe_circumstances(
    situation: &Situation,
    inputs: Inputs,
    label_modifier: impl Fn(&str) -> String,
) -> Vec<String> {
    let mut phrases = Vec::new();
    for input in situation.kind.inputs() {
        let Some(value) = inputs[input] else {
            continue;
        };
        let is_left_out = match input {
            Input::Pool | Input::Difficulty => true,
            Input::Spend | Input::Imbued => value == 0,
            Input::Casts => value == 1,
            _ => OPPOSING_INPUTS.contains(&input),
        };
        if !is_left_out {
            phrases.push(describe_input(input, value));
        }
    }

    if let Some(limit) = situation.time_limit {
        phrases.push(format!("within {limit}"));
    }
    let helpers = format_list(situation.helpers.iter().map(describe_helper), "and");
    if !helpers.is_empty() {
        phrases.push(format!("helped by {helpers}"));
    }
    if let Some(modifiers) = describe_modifiers(&situation.modifiers, &label_modifier) {
        phrases.push(format!("with {modifiers}"));
    }
    if let Some(modifiers) = describe_modifiers(&situation.opponent_modifiers, &label_modifier) {
        let (modifier_flag, _) = situation.kind.opponent_flags();
        let opponent = modifier_flag.opponent_name();
        phrases.push(format!("the {opponent} with {modifiers}"));
    }
    phrases
}

/// Lists the modifiers that apply, if any do. Their labels are written for buttons, and need not
/// fit a sentence, so they are quoted.
fn describe_modifiers(
    modifiers: &[ModifierUse],
    label_modifier: impl Fn(&str) -> String,
) -> Option<String> {
    let mut names = Vec::new();
    for modifier in modifiers {
        let label = label_modifier(&modifier.id);
        match modifier.count() {
            0 => {}
            1 => names.push(format!("“{label}”")),
            count => names.push(format!("“{label}” ×{count}")),
        }
    }
    if names.is_empty() {
        None
    } else {
        Some(format_list(names, "and"))
    }
}

fn describe_input(input: Input, value: u16) -> String {
    match input {
        Input::Spend => format!("spending {value}"),
        Input::Casts => format!("up to {value} casts"),
        Input::Imbued => format!("{} imbued", format_count(value, "point", "points")),
        Input::Budget => format!("{} in hand", format_count(value, "point", "points")),
        Input::Rolls => format!("within {}", format_count(value, "roll", "rolls")),
        Input::HeldWits => format!("held, with Wits {value}"),
        _ => input_heading(input, value),
    }
}

/// Gives "4 dice", or at most "mage with 4 dice spending 2".
fn describe_helper(helper: &Helper) -> String {
    let mut text = String::new();
    if let Some(action) = &helper.action {
        text += &format!("{} with ", action.replace('-', " "));
    }
    text += &format_dice(helper.pool);
    if helper.spend > 0 {
        text += &format!(" spending {}", helper.spend);
    }
    text
}

/// Gives, for example, "Haste (3) and Slow (2, harmful)".
pub fn describe_effects(effects: &[Effect]) -> String {
    format_list(effects.iter().map(describe_effect), "and")
}

fn describe_effect(effect: &Effect) -> String {
    if effect.name == "spell" {
        let sort = if effect.harmful {
            "harmful spell"
        } else {
            "spell"
        };
        match effect.strength {
            Strength::UNKNOWN => return format!("a {sort} of unknown strength"),
            Strength::Cast(successes) => {
                return format!("a {sort} of {}", format_successes(successes));
            }
            Strength::Stored | Strength::Area => {}
        }
    }
    let harmful = if effect.harmful { ", harmful" } else { "" };
    format!("{} ({}{harmful})", effect.name, effect.strength)
}
