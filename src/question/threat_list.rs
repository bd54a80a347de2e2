//! A weighted list of what a party may meet, as it was written and apart from any rulebook.

use std::fmt::Display;

use super::flag::Flag;
use super::input::Input;
use super::input_error::InputError;
use crate::error::Diagnostic;
use crate::text::names::{MAX_NAME_CHARS, describe_unknown};
use crate::text::phrase::{excerpt, format_count, format_dice, format_list, format_successes};

pub const MAX_THREATS: usize = 1000;
pub const TOO_MANY_THREATS: &str = "the limit is 1,000 threats in a list. Remove the rarest ones.";

/// This keeps the sum of a list's weights finite.
const MAX_WEIGHT: f64 = 1e9;

/// How strong a listed threat is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ThreatStrength {
    /// Its name says so, as Majesty and Celerity 4 do.
    #[default]
    Implied,
    /// It was cast with this many successes.
    Successes(u16),
    /// Its caster rolls this many dice.
    Dice(u16),
    /// It is not rolled, and its user has this rating.
    Dots(u16),
}

impl ThreatStrength {
    /// Makes the strength that is given, or says why there is more than one.
    pub fn one_of(
        successes: Option<u16>,
        dice: Option<u16>,
        dots: Option<u16>,
    ) -> Result<ThreatStrength, String> {
        let candidates = [
            successes.map(ThreatStrength::Successes),
            dice.map(ThreatStrength::Dice),
            dots.map(ThreatStrength::Dots),
        ];
        let given: Vec<ThreatStrength> = candidates.into_iter().flatten().collect();
        if given.len() > 1 {
            let phrases = given.iter().filter_map(|strength| strength.phrase());
            return Err(format!(
                "{} each say how strong it is. Keep one.",
                format_list(phrases, "and")
            ));
        }
        Ok(given.first().copied().unwrap_or_default())
    }

    /// Gives the game number that a question takes it as, with its value.
    pub fn as_input(self) -> Option<(Input, u16)> {
        match self {
            ThreatStrength::Implied => None,
            ThreatStrength::Successes(successes) => Some((Input::Spell, successes)),
            ThreatStrength::Dice(dice) => Some((Input::CasterPool, dice)),
            ThreatStrength::Dots(dots) => Some((Input::Rating, dots)),
        }
    }

    /// Puts it into words, as in "2 successes".
    pub fn phrase(self) -> Option<String> {
        match self {
            ThreatStrength::Implied => None,
            ThreatStrength::Successes(successes) => Some(format_successes(successes)),
            ThreatStrength::Dice(dice) => Some(format_dice(dice)),
            ThreatStrength::Dots(dots) => Some(format_count(dots, "dot", "dots")),
        }
    }
}

/// One row of a [`ThreatList`].
#[derive(Clone, Debug, PartialEq)]
pub struct ListedThreat {
    /// The power and any level, as `--against` takes them. In a game that lists no powers, it is
    /// any name.
    pub power: String,
    /// How often it comes, in any unit.
    pub weight: f64,
    pub strength: ThreatStrength,
    /// Whether it is already in place, and so is unwoven or stripped instead of countered.
    pub is_standing: bool,
    /// The points imbued in it, if they are given.
    pub imbued: Option<u16>,
    /// Where it is written, as a message names that: `threats.csv, line 3`.
    pub place: String,
}

impl ListedThreat {
    /// Puts its strength and state after `name`, as in "Ward 3 (5 successes, in place)".
    pub fn label(&self, name: &str) -> String {
        let mut details: Vec<String> = self.strength.phrase().into_iter().collect();
        if self.is_standing {
            details.push("in place".into());
        }
        if let Some(points) = self.imbued.filter(|&points| points > 0 && self.is_standing) {
            details.push(format!("{points} imbued"));
        }
        if details.is_empty() {
            return name.into();
        }
        format!("{name} ({})", details.join(", "))
    }

    /// Checks its name and its weight, which no rulebook has a say in.
    pub fn check(&self) -> Result<(), String> {
        if !(1..=MAX_NAME_CHARS).contains(&self.power.chars().count()) {
            return Err(format!(
                "a threat needs a power, or a name, of 1 to {MAX_NAME_CHARS} characters."
            ));
        }
        if !(0.0..=MAX_WEIGHT).contains(&self.weight) {
            return Err(format!(
                "the weight is how often it comes, so it is from 0 to 1,000,000,000 and cannot be \
                 {}.",
                self.weight
            ));
        }
        Ok(())
    }

    /// Makes an error whose message begins with where the threat is written.
    pub fn error(&self, message: impl Display) -> Diagnostic {
        Diagnostic::input(format!("{}: {message}", self.place))
    }

    /// Words what a rulebook found wrong with it in the terms of a list, where the error of a
    /// question would name flags.
    pub fn error_of(&self, error: InputError) -> Diagnostic {
        let power = excerpt(&self.power);
        match error {
            InputError::Unknown {
                flag: Flag::Against,
                typed,
                known,
            } => self.error(describe_unknown("power", &typed, known)),
            InputError::BadValue(Flag::Against, reason) => self.error(format_args!("{reason}.")),
            InputError::Missing(Flag::Number(Input::Spell)) => self.error(format_args!(
                "how strong is {power}? Give its successes, its caster's dice or, if it is not \
                 rolled, its user's dots."
            )),
            InputError::RatingBelowLevel { rating, level } => self.error(format_args!(
                "{power} takes at least {level} dots, and its user has {rating}. Raise the dots, \
                 or lower the level."
            )),
            // A modifier is asked for on the line, and is no fault of the row.
            InputError::Unknown { .. }
            | InputError::BadValue(Flag::With, _)
            | InputError::Swept(_) => error.into(),
            _ => {
                let error = Diagnostic::from(error);
                Diagnostic::input_for(|audience| {
                    format!("{}: {}", self.place, error.message(audience))
                })
            }
        }
    }
}

/// Where a [`ThreatList`] came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThreatOrigin {
    /// The table wrote it.
    Table,
    /// It is a rulebook's own, which stands in where a table has none.
    Rulebook,
    /// It was made from the sheets of the foes.
    Foes,
}

/// The threats that a party may meet, each with how often it comes.
#[derive(Clone, Debug)]
pub struct ThreatList {
    pub(crate) threats: Vec<ListedThreat>,
    pub(crate) origin: ThreatOrigin,
    /// What was guessed or left out in making it, each as a sentence.
    pub(crate) notes: Vec<String>,
}

impl ThreatList {
    pub(crate) fn new(origin: ThreatOrigin) -> ThreatList {
        ThreatList {
            threats: Vec::new(),
            origin,
            notes: Vec::new(),
        }
    }
}
