//! Input errors in words, with the fix for someone who types flags or fills in a form.

use indexmap::IndexSet;

use super::refusal::COUNTS_SUCCESSES;
use super::unfinished::UnfinishedInput;
use crate::error::{Audience, Cause, ErrorKind};
use crate::question::{EffectError, Flag, Input, InputError, Kind, MAX_CELLS, MAX_EFFECTS};
use crate::text::names::describe_unknown;
use crate::text::phrase::{format_count, format_list, format_thousands};

fn describe_input_error(error: &InputError, audience: Audience) -> String {
    let name = |flag: Flag| audience.name(flag);
    let spell = audience.name(Input::Spell);
    let level = audience.name(Input::Level);
    let rating = audience.name(Input::Rating);
    let against = name(Flag::Against);
    let effect = name(Flag::Effect);
    match error {
        InputError::BadValue(flag, reason) => format!("{}: {reason}", name(*flag)),
        InputError::BadEffect(EffectError::Malformed(reason)) if audience == Audience::Page => {
            format!("{effect}: {reason}")
        }
        InputError::BadEffect(error) => format!("{effect}: {error}"),
        InputError::BadHelper(reason) => format!("{}: {reason}", name(Flag::Helper)),
        InputError::Unknown {
            flag: Flag::Against,
            typed,
            known,
        } => format!(
            "{against}: {} To add a power, give it a [power.NAME] table with its `kind` and \
             `family` in a house-rules file, as `spellodds example house-rules` shows.",
            describe_unknown("power", typed, known)
        ),
        InputError::Unknown { flag, typed, known } => {
            let what = match flag {
                Flag::With | Flag::CasterWith | Flag::RivalWith => "modifier",
                Flag::Helper => "action",
                Flag::Who | Flag::Caster | Flag::Victim => "character",
                Flag::Rules => "rulebook",
                Flag::For => "number",
                _ => flag.name(),
            };
            format!("{}: {}", name(*flag), describe_unknown(what, typed, known))
        }
        InputError::Missing(flag) => {
            let (reason, example) = match flag {
                Flag::Against => ("the power and its level", "\"Dominate 3\""),
                Flag::Number(Input::Pool) => ("the number of dice", "6"),
                Flag::Number(Input::Willpower) => ("it caps the rolls", "5"),
                Flag::Roster => ("the party", "party.csv"),
                Flag::For => ("what is unknown", "pool"),
                Flag::Goal => ("what must hold", "75%"),
                Flag::To => ("an action and its dice", "mage:3"),
                Flag::File | Flag::Base | Flag::Rules | Flag::Action | Flag::Starter => {
                    return format!("{} is needed. Choose one", name(*flag));
                }
                _ => (flag.info().help, "3"),
            };
            let name = name(*flag);
            format!("{name} is needed: {reason}, as in {name} {example}")
        }
        InputError::Misplaced(flag, kind) => format!("{} does not apply to {kind}", name(*flag)),
        InputError::OutOfRange(flag, range) => {
            format!(
                "{} takes whole numbers from {} to {}",
                name(*flag),
                range.start(),
                range.end()
            )
        }
        InputError::TwoStrengths(inputs) => format!(
            "{} each say how strong the spell is. Keep one.",
            format_list(inputs.iter().map(|&input| audience.name(input)), "and")
        ),
        InputError::Needs(flag, other) => format!("{} needs {} as well", name(*flag), name(*other)),
        InputError::Clash(flag, other) => {
            format!("{} cannot go with {}. Keep one.", name(*flag), name(*other))
        }
        InputError::DifficultyAndThreshold => format!(
            "under {COUNTS_SUCCESSES}, so {} and {} say the same thing. Keep one.",
            audience.name(Input::Difficulty),
            name(Flag::Threshold)
        ),
        InputError::NoThreshold { input, kind } => {
            let instead = match kind {
                Kind::Extended => format!("Give the total in {}", audience.name(Input::Needed)),
                _ => "Leave it out".into(),
            };
            let rule = audience.choose("The rule `dice.difficulty`", "A house rule under Design");
            format!(
                "{}: under {COUNTS_SUCCESSES}, and this question has no threshold for it to set. \
                 {instead}. {rule} changes the number on which a die hits.",
                audience.name(*input)
            )
        }
        InputError::DifficultyDiffers(input) => format!(
            "{} is the successes needed under one of these rulebooks, and a die's target under \
             the other. Leave it out, and give the successes needed in {}.",
            audience.name(*input),
            name(Flag::Threshold)
        ),
        InputError::NothingToUnweave => format!(
            "say what is to be unwoven: {spell} for a rolled power, {level} and {rating} for an \
             unrolled one, or its name in {against}"
        ),
        InputError::UnnamedPower => format!(
            "{} with {spell} needs {against}, the power to unweave. For an effect to dispel, give \
             {effect} in place of both.",
            name(Flag::Standing)
        ),
        InputError::TooManyCells(count, swept) => format!(
            "this sweep has {} cells, and the limit is {}. Narrow {}.",
            format_thousands(*count as u64),
            format_thousands(MAX_CELLS as u64),
            format_list(
                swept
                    .iter()
                    .map(|&flag| name(flag))
                    .collect::<IndexSet<_>>(),
                "or"
            )
        ),
        InputError::Swept(flag) => {
            format!(
                "{} takes a single value here, and no list or range",
                name(*flag)
            )
        }
        InputError::TooManyToShare => "there are too many ways for these effects to share the \
                                       successes. Use fewer effects or casts"
            .into(),
        InputError::TooLarge => {
            "there are too many ways for this to go. Use fewer dice, rolls, casts, effects or helpers".into()
        }
        InputError::NoDice if audience == Audience::Page => {
            "these rules have no chance die, so it takes at least 1 die to roll".into()
        }
        InputError::NoDice => {
            "a pool is a whole number from 1 to 100 under these rules. Only dice \
                            with a chance die (`dice.below-one-die`) roll a pool of 0"
                .into()
        }
        InputError::Exceeds([(flag, some), (whole, all)]) => {
            format!(
                "{} {some} is more than {} {all}. Lower the one, or raise the other",
                audience.name(*flag),
                audience.name(*whole)
            )
        }
        InputError::AlreadyDone { done, needed } => {
            format!(
                "{} {done}: only {} needed, so it is already unwoven",
                audience.name(Input::Done),
                format_count(*needed, "success is", "successes are")
            )
        }
        InputError::TooManyEffects(count) => {
            format!("{effect} is given {count} times, and the limit is {MAX_EFFECTS}")
        }
        InputError::NamedTwice(twin) => {
            format!("{effect}: \"{twin}\" is named twice. Give each its own name.")
        }
        InputError::RatingBelowLevel {
            rating: dots,
            level: least,
        } => {
            format!(
                "{rating} {dots} is below {level} {least}: nobody can use a power above their \
                 rating"
            )
        }
        InputError::GenerationTooLow { given, lowest } => {
            format!(
                "{} {given}: this rulebook's generations start at {lowest}",
                audience.name(Input::Generation)
            )
        }
    }
}

impl Cause for InputError {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Input
    }

    fn describe(&self, audience: Audience) -> String {
        match UnfinishedInput::of(self) {
            Some(unfinished) if audience == Audience::Page => unfinished.question,
            _ => describe_input_error(self, audience),
        }
    }
}
