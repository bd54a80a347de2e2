//! The figures that a question reports, with their CSV names and their words.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::resource::Resource;
use crate::text::keyword_enum::{Word, words};
use crate::text::names::same_name;
use crate::text::phrase::{format_count, format_successes};

words! {
    /// The unit of the time that a roll takes.
    pub enum TimeUnit {
        Turns = "turns",
        Minutes = "minutes",
        Hours = "hours",
    }
}

impl TimeUnit {
    /// Writes a length of time, as in "1 turn" or "5 minutes".
    pub fn format_duration(self, count: u16) -> String {
        let singular = match self {
            TimeUnit::Turns => "turn",
            TimeUnit::Minutes => "minute",
            TimeUnit::Hours => "hour",
        };
        format_count(count, singular, self.word())
    }
}

/// How hard a standing effect is to strip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Strength {
    /// It was cast with this many successes.
    Cast(u16),
    /// It is stored magic, whose strength the rulebook sets.
    Stored,
    /// It covers an area, and the rulebook sets its strength.
    Area,
}

impl Strength {
    /// Stands for a strength that a caster's roll decides. No effect is cast with 0 successes.
    pub const UNKNOWN: Strength = Strength::Cast(0);
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Strength::UNKNOWN => f.write_str("unknown"),
            Strength::Cast(successes) => write!(f, "{successes}"),
            Strength::Stored => f.write_str("stored"),
            Strength::Area => f.write_str("area"),
        }
    }
}

/// A chance or an average that a question reports. [`Metric::label`] puts each into words.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Metric {
    Botch,
    Fail,
    Mean,
    MeanOnSuccess,
    AtLeast(u16),
    Exactly(u16),
    /// The chance of stripping one effect, which is given by its index and its name.
    Stripped(usize, Arc<str>),
    /// The chance of stripping any effect of this strength that the action can remove.
    Tier(Strength),
    /// The chance of removing something, but only effects that were meant to stay.
    Backfire,
    Clean,
    Collateral,
    /// The average strength left of one effect, which is given by its index and its name.
    MeanStrengthLeft(usize, Arc<str>),
    BotchIfRolled,
    MeanCasts,
    MeanCost(Resource),
    /// The average points spent after a roll. No question lists it, and only a throw asks for it.
    MeanLatePoints,
    Fizzled,
    Unaware,
    Stopped,
    /// The chance that a spell is stopped and also turned on its caster.
    Reflected,
    Weakened,
    Untouched,
    StoppedIfCast,
    /// The chance that a countered spell has exactly this strength left.
    Remaining(u16),
    MeanRemaining,
    MeanTurns,
    MeanSeconds,
    TurnsAtLeast(u16),
    Needed,
    /// The chance that an unweaving succeeds.
    Success,
    /// The chance that a botch ends an extended roll.
    Botched,
    OutOfRolls,
    OutOfResources,
    SuccessBy(u16),
    MeanRolls,
    MeanTime(TimeUnit),
    /// The average time in seconds, where the unit of a roll depends on an unknown strength.
    MeanClockTime,
    /// The chance of a botch with exactly this many 1s.
    BotchOnes(u16),
    Critical(u16),
    MessyCritical(u16),
    BestialFailure(u16),
    Win,
    Tie,
    Lose,
    Margin(i32),
    MeanMargin,
    /// The chance that a plain extended roll succeeds.
    Reached,
    ReachedBy(u16),
}

/// This is added to a margin when it is stored, since states and measures are never negative.
pub const MARGIN_OFFSET: u16 = 1 << 15;

impl Metric {
    /// Gives the measure that stands for a value of 0.
    pub fn measure_offset(&self) -> i64 {
        if matches!(self, Self::MeanMargin) {
            MARGIN_OFFSET.into()
        } else {
            0
        }
    }

    /// Gives the text of the `metric` column in CSV.
    #[inline]
    pub fn name(&self) -> &'static str {
        match self {
            Self::Botch => "botch",
            Self::Fail => "fail",
            Self::Mean => "mean",
            Self::MeanOnSuccess => "mean_on_success",
            Self::AtLeast(_) | Self::TurnsAtLeast(_) => "at_least",
            Self::Exactly(_) => "exactly",
            Self::Stripped(..) | Self::Tier(_) => "stripped",
            Self::Backfire => "backfire",
            Self::Clean => "clean",
            Self::Collateral => "collateral",
            Self::MeanStrengthLeft(..) => "mean_remaining",
            Self::BotchIfRolled => "botch_if_rolled",
            Self::MeanCasts => "mean_casts",
            Self::MeanCost(_) => "mean_cost",
            Self::MeanLatePoints => "mean_late_points",
            Self::Fizzled => "fizzled",
            Self::Unaware => "unaware",
            Self::Stopped => "stopped",
            Self::Reflected => "reflected",
            Self::Weakened => "weakened",
            Self::Untouched => "untouched",
            Self::StoppedIfCast => "stopped_if_cast",
            Self::Remaining(_) => "remaining",
            Self::MeanRemaining => "mean_remaining",
            Self::MeanTurns => "mean_turns",
            Self::MeanSeconds => "mean_seconds",
            Self::Needed => "needed",
            Self::Success | Self::Reached => "success",
            Self::Botched => "botched",
            Self::OutOfRolls => "out_of_rolls",
            Self::OutOfResources => "out_of_resources",
            Self::SuccessBy(_) | Self::ReachedBy(_) => "success_by",
            Self::MeanRolls => "mean_rolls",
            Self::MeanTime(_) | Self::MeanClockTime => "mean_time",
            Self::BotchOnes(_) => "botch_ones",
            Self::Critical(_) => "critical",
            Self::MessyCritical(_) => "messy_critical",
            Self::BestialFailure(_) => "bestial_failure",
            Self::Win => "win",
            Self::Tie => "tie",
            Self::Lose => "lose",
            Self::Margin(_) => "margin",
            Self::MeanMargin => "mean_margin",
        }
    }

    /// Gives the text of the `of` column in CSV, such as the 3 of `at_least[3]`.
    #[inline]
    pub fn qualifier(&self) -> Cow<'_, str> {
        match self {
            Self::AtLeast(n)
            | Self::Exactly(n)
            | Self::Remaining(n)
            | Self::TurnsAtLeast(n)
            | Self::SuccessBy(n)
            | Self::BotchOnes(n)
            | Self::Critical(n)
            | Self::MessyCritical(n)
            | Self::BestialFailure(n)
            | Self::ReachedBy(n) => format_small_number(*n),
            Self::Margin(margin) => margin.to_string().into(),
            Self::Stripped(_, name) | Self::MeanStrengthLeft(_, name) => Cow::Borrowed(name),
            Self::Tier(strength) => strength.to_string().into(),
            Self::MeanCost(resource) => resource.word().into(),
            Self::MeanTime(unit) => unit.word().into(),
            Self::MeanClockTime => "seconds".into(),
            _ => "".into(),
        }
    }

    /// Whether some text that a user typed is its qualifier. A name's hyphens don't matter, but a
    /// margin's sign does.
    pub fn has_qualifier(&self, text: &str) -> bool {
        match self {
            Self::Margin(margin) => text.trim().parse() == Ok(*margin),
            _ => same_name(text, &self.qualifier()),
        }
    }

    /// Whether whoever acts would like less of it.
    pub fn is_lower_better(&self) -> bool {
        let is_expense = matches!(
            self,
            Self::MeanCost(_)
                | Self::MeanCasts
                | Self::MeanRolls
                | Self::MeanTime(_)
                | Self::MeanClockTime
                | Self::Needed
        );
        let is_botch = matches!(
            self,
            Self::Botch | Self::Botched | Self::BotchIfRolled | Self::BotchOnes(_)
        );
        let is_failure = matches!(
            self,
            Self::Fail
                | Self::Unaware
                | Self::Untouched
                | Self::Lose
                | Self::Margin(..0)
                | Self::OutOfRolls
                | Self::OutOfResources
        );
        let is_mishap = matches!(
            self,
            Self::Backfire | Self::Collateral | Self::MessyCritical(_) | Self::BestialFailure(_)
        );
        let is_strength_left = matches!(self, Self::MeanRemaining | Self::MeanStrengthLeft(..));
        is_expense || is_botch || is_failure || is_mishap || is_strength_left
    }

    /// Whether it is one of a family that has a figure for every possible number, such as `exactly`.
    pub fn is_part_of_distribution(&self) -> bool {
        matches!(
            self,
            Self::Exactly(_) | Self::Remaining(_) | Self::Margin(_) | Self::BotchOnes(_)
        )
    }

    /// Spells the metric as `--metric` and `--goal` do: `botch`, `at_least[3]`.
    pub fn key(&self) -> String {
        let qualifier = self.qualifier();
        if qualifier.is_empty() {
            self.name().into()
        } else {
            format!("{}[{qualifier}]", self.name())
        }
    }

    /// Whether this is a probability rather than an average or a count.
    pub fn is_chance(&self) -> bool {
        match self {
            Self::Mean
            | Self::MeanOnSuccess
            | Self::MeanCasts
            | Self::MeanCost(_)
            | Self::MeanLatePoints
            | Self::MeanRemaining
            | Self::MeanTurns
            | Self::MeanSeconds
            | Self::MeanRolls
            | Self::MeanTime(_)
            | Self::MeanClockTime
            | Self::Needed
            | Self::MeanStrengthLeft(..)
            | Self::MeanMargin => false,
            Self::Botch
            | Self::Fail
            | Self::AtLeast(_)
            | Self::Exactly(_)
            | Self::Stripped(..)
            | Self::Tier(_)
            | Self::Backfire
            | Self::Clean
            | Self::Collateral
            | Self::BotchIfRolled
            | Self::Fizzled
            | Self::Unaware
            | Self::Stopped
            | Self::Reflected
            | Self::Weakened
            | Self::Untouched
            | Self::StoppedIfCast
            | Self::Remaining(_)
            | Self::TurnsAtLeast(_)
            | Self::Success
            | Self::Botched
            | Self::OutOfRolls
            | Self::OutOfResources
            | Self::SuccessBy(_)
            | Self::BotchOnes(_)
            | Self::Critical(_)
            | Self::MessyCritical(_)
            | Self::BestialFailure(_)
            | Self::Win
            | Self::Tie
            | Self::Lose
            | Self::Margin(_)
            | Self::Reached
            | Self::ReachedBy(_) => true,
        }
    }

    /// Describes the metric for the heading of a row or a column.
    pub fn label(&self) -> String {
        match self {
            Self::Botch => "Botch".into(),
            Self::Fail => "Fail without a botch".into(),
            Self::Mean => "Average successes, all rolls".into(),
            Self::MeanOnSuccess => "Average successes, when there are any".into(),
            Self::AtLeast(n) => format!("At least {}", format_successes(*n)),
            Self::Exactly(n) => format!("Exactly {}", format_successes(*n)),
            Self::Tier(Strength::Cast(n)) => format!("Removes a {n}-success spell"),
            Self::Tier(Strength::Area) => "Removes an area effect".into(),
            Self::Tier(Strength::Stored) => "Removes stored magic".into(),
            Self::Stripped(_, name) if &**name == "spell" => "Removes the spell".into(),
            Self::Stripped(_, name) => format!("Removes {name}"),
            Self::Backfire => "Removes only what should stay".into(),
            Self::Clean => "Removes all it should, and no more".into(),
            Self::Collateral => "Removes something that should stay".into(),
            Self::MeanStrengthLeft(_, name) => format!("Average strength left of {name}"),
            Self::BotchIfRolled => "Botch, if the counter is rolled".into(),
            Self::MeanCasts => "Average casts made".into(),
            Self::MeanCost(resource) => format!("Average {resource} spent"),
            Self::MeanLatePoints => "Average points spent after the roll".into(),
            Self::Fizzled => "Spell fizzles".into(),
            Self::Unaware => "Spell not noticed".into(),
            Self::Stopped => "Spell stopped".into(),
            Self::Reflected => "Stopped and reflected".into(),
            Self::Weakened => "Spell weakened".into(),
            Self::Untouched => "Spell untouched".into(),
            Self::StoppedIfCast => "Stopped, if it doesn't fizzle".into(),
            Self::Remaining(n) => format!("Strength {n} left"),
            Self::MeanRemaining => "Average strength left".into(),
            Self::MeanTurns => "Average turns suppressed".into(),
            Self::MeanSeconds => "Average seconds suppressed".into(),
            Self::TurnsAtLeast(n) => format!("At least {}", format_count(*n, "turn", "turns")),
            Self::Needed => "Successes needed".into(),
            Self::Success => "Unwoven".into(),
            Self::Botched => "Ends in a botch".into(),
            Self::OutOfRolls => "Runs out of rolls".into(),
            Self::OutOfResources => "Runs out of resources".into(),
            Self::SuccessBy(n) => format!("Unwoven by roll {n}"),
            Self::MeanRolls => "Average rolls".into(),
            Self::MeanTime(unit) => format!("Average {unit} taken"),
            Self::MeanClockTime => "Average seconds taken".into(),
            Self::BotchOnes(1) => "Botch with a single 1".into(),
            Self::BotchOnes(n) => format!("Botch with {n} 1s"),
            Self::Critical(n) => format!("Critical, needing {n}"),
            Self::MessyCritical(n) => format!("Messy critical, needing {n}"),
            Self::BestialFailure(n) => format!("Bestial failure, needing {n}"),
            Self::Win => "Win".into(),
            Self::Tie => "Tie".into(),
            Self::Lose => "Lose".into(),
            Self::Margin(0) => "Margin of 0".into(),
            Self::Margin(margin @ 1..) => format!("Win by {margin}"),
            Self::Margin(margin) => format!("Lose by {}", margin.abs()),
            Self::MeanMargin => "Average margin".into(),
            Self::Reached => "Target reached".into(),
            Self::ReachedBy(n) => format!("Reached by roll {n}"),
        }
    }
}

/// Writes a number, without allocating if it has one digit. A sweep writes these by the hundred
/// thousand.
#[inline]
fn format_small_number(number: u16) -> Cow<'static, str> {
    let index = usize::from(number);
    match "0123456789".get(index..=index) {
        Some(digit) => Cow::Borrowed(digit),
        None => Cow::Owned(number.to_string()),
    }
}
