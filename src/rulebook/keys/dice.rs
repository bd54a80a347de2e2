//! The keys of the dice, and of whatever adjusts a roll.

use super::spec::Shape::*;
use super::spec::{Spec, Usual, plain, rule};
use crate::dice::{AboveMax, BotchRule, WillpowerRule};
use crate::text::phrase::{counted, dice, successes};
use crate::text::words::Word;

/// The keys that a specialty may change too.
const FACES: &[Spec] = &[
    rule("one-cancels", Whole(0, 3), "the number of successes that a 1 cancels", |said| match said
        .number()
    {
        0 => "a 1 cancels nothing".into(),
        1 => "each 1 cancels a success".into(),
        count => format!("each 1 cancels {count} successes"),
    }),
    rule("ten-counts", Whole(1, 3), "the number of successes that a 10 is worth", |said| {
        format!("a 10 is worth {}", successes(said.number()))
    }),
    rule("again", WholeOrNever(8, 10), "the lowest face that adds a die", |said| {
        match said.get::<Option<u8>>() {
            None => "no face adds a die".into(),
            Some(10) => "each 10 adds a die (10-again)".into(),
            Some(face) => format!("each hit of {face} or more adds a die ({face}-again)"),
        }
    }),
    rule("rerolled-ones-cancel", Flag, "whether 1s on added dice cancel", |said| {
        format!("1s on added dice cancel {}", if said.get() { "too" } else { "nothing" })
    })
    .matters("with `again`, and with `one-cancels` above 0"),
    rule("botch", Word(BotchRule::words), "what a botch is", |said| {
        match said.get() {
            BotchRule::NoHits => "a 1 with no hit is a botch",
            BotchRule::NetNegative => "a roll botches if its 1s cancel more than it scores",
            BotchRule::Never => "no roll botches",
        }
        .into()
    }),
    rule("min-difficulty", Whole(2, 10), "the lowest difficulty", |said| {
        format!("difficulty goes no lower than {}", said.number())
    }),
    rule("max-difficulty", Whole(2, 10), "the highest difficulty", |said| {
        format!("difficulty goes no higher than {}", said.number())
    }),
    rule("above-max", Word(AboveMax::words), "a difficulty above the highest", |said| {
        match said.get() {
            AboveMax::Clamp => "a difficulty above the maximum is rolled at the maximum",
            AboveMax::Threshold => "each point of difficulty above the maximum takes off a success",
        }
        .into()
    }),
    rule("willpower", Word(WillpowerRule::words), "what a Willpower point buys", |said| {
        let gain = match said.get() {
            WillpowerRule::Success => "one success that nothing cancels",
            WillpowerRule::Cancellable => "one success that can be cancelled",
            WillpowerRule::ThreeDice => "three dice",
        };
        format!("a Willpower point adds {gain}, and rules out a botch")
    }),
];

/// What a modifier, a specialty or one action's take on a modifier does to the roll.
pub const ADJUSTS: &[Spec] = &[
    rule("difficulty-change", Whole(-20, 20), "the change in difficulty", |said| {
        match said.get::<i32>() {
            0 => format!("{} has no change in difficulty for {}", said.who, said.what),
            change => format!("{} has {change:+} difficulty for {}", said.who, said.what),
        }
    })
    .or(Usual::Whole(0)),
    rule("extra-dice", Whole(-20, 20), "the change in dice", |said| match said.get::<i32>() {
        0 => format!("{} has no more dice for {}", said.who, said.what),
        more @ 1.. => format!("{} gains {} for {}", said.who, dice(more.unsigned_abs()), said.what),
        fewer => format!("{} loses {} for {}", said.who, dice(fewer.unsigned_abs()), said.what),
    })
    .or(Usual::Whole(0)),
];

pub const DICE: &[&[Spec]] = &[
    &[
        rule("difficulty", Whole(2, 15), "the base difficulty", |said| {
            format!("the base difficulty is {}", said.number())
        }),
        rule("extra-successes-cancel", Flag, "whether 1s cancel added successes", |said| {
            format!(
                "successes from a modifier {} be cancelled",
                if said.get() { "can" } else { "cannot" }
            )
        })
        .matters("with a modifier that has `extra-successes`"),
    ],
    FACES,
    &[plain("specialty", Table(&[FACES, ADJUSTS]), "what a specialty changes")],
];

pub const SPEND: &[Spec] = &[
    rule("max", Whole(0, 100), "the most points on a roll", |said| match said.number() {
        0 => "nothing can be spent on a roll's difficulty".into(),
        most => format!("at most {} can be spent on a roll", counted(most, "point", "points")),
    }),
    rule("lowers-by", Whole(0, 10), "what each point takes off the difficulty", |said| match said
        .number()
    {
        0 => "points spent leave the difficulty as it is".into(),
        step => format!("each point spent lowers the difficulty by {step}"),
    })
    .matters("where something can be spent: see `spend.max`"),
];
