//! Mistakes and refusals in words, with the fix for someone who types flags.

use crate::error::Error;
use crate::question::{Input, MOST_CELLS, MOST_EFFECTS, Mistake, Part};
use crate::text::names::unknown;
use crate::text::phrase::{grouped, list};

fn flag(part: Part) -> String {
    format!("--{}", part.name())
}

fn flags(inputs: &[Input], joiner: &str) -> String {
    list(inputs.iter().map(|&input| flag(Part::Number(input))), joiner)
}

fn mistake(mistake: &Mistake) -> String {
    match mistake {
        Mistake::Garbled(why) => why.clone(),
        Mistake::Unreadable(part, why) => format!("{}: {why}", flag(*part)),
        Mistake::Unknown { part: Part::Against, typed, known } => format!(
            "--against: {} To add a power, give it a [power.NAME] table with its `kind` and \
             `family` in a house-rules file, as `spellodds example house-rules` shows.",
            unknown("power", typed, known)
        ),
        Mistake::Unknown { part, typed, known } => {
            let what = if *part == Part::With { "modifier" } else { part.name() };
            format!("{}: {}", flag(*part), unknown(what, typed, known))
        }
        Mistake::Missing(part) => {
            let (why, example) = match part {
                Part::Against => ("the power and its level", "\"Dominate 3\""),
                Part::Number(Input::Pool) => ("the number of dice", "6"),
                Part::Number(Input::Willpower) => ("it caps the rolls", "5"),
                _ => (part.listing().help, "3"),
            };
            format!("{0} is needed: {why}, as in {0} {example}", flag(*part))
        }
        Mistake::Misplaced(part, kind) => format!("{} does not apply to {kind}", flag(*part)),
        Mistake::OutOfRange(part, range) => {
            format!("{} takes whole numbers from {} to {}", flag(*part), range.start(), range.end())
        }
        Mistake::TwoStrengths(inputs) => {
            format!("{} each say how strong the spell is. Keep one.", flags(inputs, "and"))
        }
        Mistake::Needs(part, other) => format!("{} needs {} as well", flag(*part), flag(*other)),
        Mistake::Clash(part, other) => {
            format!("{} cannot go with {}. Keep one.", flag(*part), flag(*other))
        }
        Mistake::NothingToUnweave => "say what is to be unwoven: --spell N for a rolled power's \
            successes, or --level and --rating for an unrolled one"
            .into(),
        Mistake::UnnamedPower => "--standing with --spell needs --against, the power to unweave. \
            For an effect to strip, give --effect NAME:STRENGTH in place of both."
            .into(),
        Mistake::TooManyCells(count, swept) => format!(
            "this sweep has {} cells, and the limit is {}. Narrow {}.",
            grouped(*count as u64),
            grouped(MOST_CELLS as u64),
            flags(swept, "or")
        ),
        Mistake::TooManyEffects(count) => {
            format!("--effect is given {count} times, and the limit is {MOST_EFFECTS}")
        }
        Mistake::NamedTwice(name) => {
            format!("--effect: \"{name}\" is named twice. Give each its own name.")
        }
        Mistake::RatingBelowLevel { rating, level } => format!(
            "--rating {rating} is below --level {level}: nobody can use a power above their rating"
        ),
        Mistake::GenerationTooLow { given, lowest } => {
            format!("--generation {given}: this rulebook's generations start at {lowest}")
        }
    }
}

impl From<Mistake> for Error {
    fn from(wrong: Mistake) -> Error {
        Error::Input(mistake(&wrong))
    }
}
