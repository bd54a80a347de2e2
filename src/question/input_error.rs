//! What can be wrong with a question, whatever the rules. Each shell words the fix.

use std::ops::RangeInclusive;

use super::effect::EffectError;
use super::flag::Flag;
use super::input::Input;
use super::kind::Kind;

/// A mistake in what was asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputError {
    /// The text is no value for this flag, for the reason given.
    BadValue(Flag, String),
    /// The text is no effect.
    BadEffect(EffectError),
    /// The text is no helper, for the reason given.
    BadHelper(String),
    /// The flag names something that is not among the `known` names.
    Unknown {
        flag: Flag,
        typed: String,
        known: Vec<String>,
    },
    /// The flag is needed, and was not given.
    Missing(Flag),
    /// This kind of question does not take the flag.
    Misplaced(Flag, Kind),
    /// The flag's value lies outside this range.
    OutOfRange(Flag, RangeInclusive<u16>),
    /// Each of these inputs says how strong the spell is, and only one may.
    TwoStrengths(Vec<Input>),
    /// The first flag makes no sense without the second.
    Needs(Flag, Flag),
    /// The two flags make no sense together.
    Clash(Flag, Flag),
    /// A difficulty is the successes needed under these dice, and a threshold is given too.
    DifficultyAndThreshold,
    /// A difficulty is the successes needed under these dice, and this question has no threshold
    /// for this difficulty to become.
    NoThreshold { input: Input, kind: Kind },
    /// A difficulty means one thing under one of the compared rulebooks, and another under the other.
    DifficultyDiffers(Input),
    /// Nothing says how strong the effect to unweave is.
    NothingToUnweave,
    /// The pool is 0, under dice that have no chance die.
    NoDice,
    /// A spell's successes are given for a standing effect, but not its power.
    UnnamedPower,
    /// The sweep has this many cells, and these flags make it so large.
    TooManyCells(usize, Vec<Flag>),
    /// This command takes one value of the flag, and no list or range.
    Swept(Flag),
    /// An attempt with so many rolls, helpers or retries has too many ways to go.
    TooLarge,
    /// The effects can share a dispel's successes in too many ways to follow.
    TooManyToShare,
    /// The first number is more than the second, of which it is a part.
    Exceeds([(Input, u16); 2]),
    /// An attempt under way already has the successes that it needs.
    AlreadyDone { done: u16, needed: u16 },
    /// This many effects were given, which is over the limit.
    TooManyEffects(usize),
    /// This name was given twice.
    NamedTwice(String),
    /// The rating of a power's user is below the level of the power.
    RatingBelowLevel { rating: u16, level: u16 },
    /// The rulebook knows no generation so low.
    GenerationTooLow { given: u16, lowest: u16 },
}
