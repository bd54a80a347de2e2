//! The keys of each question that belong to no one action, and those of generation.

use super::access::describe_numbers_by_kind;
use super::actions::{SHARING_SEARCH_WORDS, describe_sharing};
use super::spec::KeyShape::{
    Action, ByGeneration, ByName, Each, Flag, List, Modifier, Table, Whole, Word,
};
use super::spec::{KeyDefault, KeyShape, KeySpec, plain_key, rule_key};
use crate::mechanic::strip::StripBotch;
use crate::mechanic::team::TeamStyle;
use crate::mechanic::team_roll::TeamBotch;
use crate::mechanic::unweave::UnweaveBotch;
use crate::mechanic::{Cancelling, CounterBotch, Resource, SuccessSharing, TimeUnit};
use crate::question::Item;
use crate::text::keyword_enum::{Word as _, words};
use crate::text::phrase::{format_count, format_list, format_ordinal, format_successes};

words! {
    /// What a counter's successes do to a power that is not rolled.
    pub enum UnrolledRule { LowersRating = "lowers-rating", AllOrNothing = "all-or-nothing" }
}

words! {
    /// Whether an unweaving pays its spend on every roll, or once for the whole attempt.
    pub enum SpendPer { Roll = "roll", Attempt = "attempt" }
}

const TO_STRIP: &str = "to an action that strips";
const TO_COUNTER: &str = "to an action that counters";
const TO_SUPPRESS: &str = "to an action that suppresses";
const TO_UNWEAVE: &str = "to an action that unweaves";

/// The keys of `[strip]`.
pub const STRIP: &[KeySpec] = &[
    rule_key(
        "successes",
        Word(SuccessSharing::words),
        "how several effects share a dispel's successes",
        |key| format!("a dispel {}", describe_sharing(key.get())),
    )
    .usual()
    .found_by(SHARING_SEARCH_WORDS)
    .with_default(KeyDefault::Word("each"))
    .matters_when("to an action that strips, and has no `successes` of its own"),
    rule_key(
        "area-strength",
        Whole(1, 100),
        "the strength of an area effect",
        |key| format!("an area effect falls to {}", format_successes(key.number())),
    )
    .usual()
    .matters_when(TO_STRIP),
    rule_key(
        "stored-strength",
        Whole(1, 100),
        "the strength of stored magic",
        |key| {
            format!(
                "stored magic is cast with {}",
                format_successes(key.number())
            )
        },
    )
    .usual()
    .found_by("wand, potion, scroll")
    .matters_when(TO_STRIP),
    rule_key(
        "fallback",
        Action,
        "the roll to dispel with a held action",
        |key| {
            key.map_text_or(
                |roll| format!("a held action becomes a dispel on a roll of {roll}"),
                "a held action cannot become a dispel",
            )
        },
    )
    .optional()
    .matters_when(TO_STRIP),
    rule_key(
        "fallback-needs",
        Whole(0, 100),
        "the number of successes that frees a held action",
        |key| {
            format!(
                "it takes {} on the Wits roll to free a held action",
                format_successes(key.number())
            )
        },
    )
    .matters_when("with `strip.fallback` or `counter.fallback`"),
    rule_key(
        "on-botch",
        Word(StripBotch::words),
        "what a botched dispel does",
        |key| {
            match key.get() {
                StripBotch::Nothing => "a botched dispel is only a failed one",
                StripBotch::End => "after a botched dispel, no further casts are made",
                StripBotch::Strengthen => {
                    "a botched dispel adds 1 to the strength of every effect still borne"
                }
            }
            .into()
        },
    )
    .usual()
    .found_by("fumble, backlash")
    .with_default(KeyDefault::Word("nothing"))
    .matters_when("to an action that strips, where a roll can botch: see `dice.botch`"),
];

/// The keys of `[counter]`.
pub const COUNTER: &[KeySpec] = &[
    rule_key(
        "cancels",
        Word(Cancelling::words),
        "a counter against a rolled spell",
        |key| {
            match key.get() {
            Cancelling::OneForOne => "a counter cancels a rolled spell one success for one",
            Cancelling::AllOrNothing => {
                "a counter stops a rolled spell outright or does nothing to it"
            }
            Cancelling::MustExceed => {
                "a counter stops a rolled spell only by scoring more, and otherwise does nothing \
                 to it"
            }
        }
        .into()
        },
    )
    .usual()
    .found_by("ties, all or nothing")
    .matters_when(TO_COUNTER),
    rule_key(
        "on-botch",
        Word(CounterBotch::words),
        "what a botched counter does",
        |key| {
            match key.get() {
                CounterBotch::Nothing => "a botched counter is only a failed one",
                CounterBotch::Strengthen => "a botched counter adds a success to a rolled spell",
            }
            .into()
        },
    )
    .usual()
    .found_by("fumble, backlash, feeds the spell")
    .with_default(KeyDefault::Word("nothing"))
    .matters_when("to an action that counters, where a roll can botch: see `dice.botch`"),
    rule_key(
        "reflect-margin",
        Whole(1, 10),
        "the number of spare successes that reflects a spell",
        |key| match key.get::<Option<u16>>() {
            Some(margin) => format!(
                "a counter with {} to spare turns a hostile spell on its caster, at its first \
                 strength",
                format_successes(margin)
            ),
            None => "a counter never turns a spell on its caster".into(),
        },
    )
    .usual()
    .found_by("rebound, reflect, bounce, turn back, spell turning, mirror")
    .optional()
    .matters_when(TO_COUNTER),
    rule_key(
        "unrolled",
        Word(UnrolledRule::words),
        "a counter against an unrolled power",
        |key| {
            match key.get() {
                UnrolledRule::LowersRating => "each success lowers an unrolled power's rating by 1",
                UnrolledRule::AllOrNothing => {
                    "a counter stops an unrolled power outright or does nothing to it"
                }
            }
            .into()
        },
    )
    .matters_when(TO_COUNTER),
    rule_key(
        "caster-difficulty",
        Whole(2, 15),
        "a caster's difficulty",
        |key| match key.get::<Option<u16>>() {
            Some(number) => format!("a caster rolls at difficulty {number} unless given another"),
            None => "a caster rolls at the dice's base difficulty unless given another".into(),
        },
    )
    .optional()
    .usual()
    .matters_when(TO_COUNTER),
    rule_key(
        "caster-level-plus",
        ByName(&Whole(0, 15)),
        "a caster's difficulty above the power's level, by kind of power",
        |key| match describe_numbers_by_kind(key, |more| format!("the level + {more}")) {
            Some(difficulties) => format!("a caster's difficulty is {difficulties}"),
            None => "a caster's difficulty doesn't follow the power's level".into(),
        },
    )
    .optional()
    .matters_when("to a counter against a named power whose caster has yet to roll"),
    rule_key(
        "awareness-difficulty",
        Whole(2, 15),
        "the difficulty of Awareness",
        |key| match key.get::<Option<u16>>() {
            Some(number) => format!("Awareness is rolled at difficulty {number}"),
            None => "Awareness is rolled at the dice's base difficulty".into(),
        },
    )
    .optional()
    .matters_when(TO_COUNTER),
    rule_key(
        "awareness-needs",
        Whole(0, 100),
        "the number of successes that notices a spell",
        |key| {
            format!(
                "it takes {} on Awareness to notice a spell",
                format_successes(key.number())
            )
        },
    )
    .matters_when(TO_COUNTER),
    rule_key(
        "fallback",
        Action,
        "the roll to cast with a held action",
        |key| {
            key.map_text_or(
                |roll| format!("a held action becomes another spell on a roll of {roll}"),
                "a held action cannot become another spell",
            )
        },
    )
    .optional()
    .matters_when(TO_COUNTER),
    rule_key(
        "for-another",
        Modifier,
        "the modifier for a spell aimed at someone else",
        |key| {
            let modifier = key.map_text_or(|name| name, "no modifier");
            format!("in a fight, a counter for someone else takes {modifier}")
        },
    )
    .optional()
    .matters_when(TO_COUNTER),
];

/// The keys of `[suppress]`.
pub const SUPPRESS: &[KeySpec] = &[
    rule_key(
        "seconds-per-turn",
        Whole(1, 3600),
        "the number of seconds in a turn",
        |key| {
            format!(
                "a turn is {}",
                format_count(key.number(), "second", "seconds")
            )
        },
    )
    .matters_when(TO_SUPPRESS),
    rule_key(
        "immune",
        List(&Word(Item::words)),
        "the items that are immune",
        |key| format!("{} items are immune to suppression", key.names("and", "no")),
    )
    .optional()
    .matters_when(TO_SUPPRESS),
];

/// The table `[unweave.band.NAME]`.
const TIME_BAND: KeySpec = rule_key(
    "NAME",
    Table(&[&[
        rule_key(
            "up-to",
            Whole(1, 1000),
            "the most successes needed",
            |key| match key.get::<Option<u16>>() {
                Some(max) => format!("{} needs up to {}", key.subject, format_successes(max)),
                None => format!("{} is any that needs more than the others", key.subject),
            },
        )
        .optional()
        .matters_when("to an action that unweaves, and never in the last band"),
        rule_key(
            "roll-takes",
            Whole(1, 1000),
            "the length of a roll",
            |key| {
                format!(
                    "each roll of {} takes {} {}",
                    key.subject,
                    key.number(),
                    key.topic
                )
            },
        )
        .matters_when(TO_UNWEAVE),
        rule_key("unit", Word(TimeUnit::words), "the unit of time", |key| {
            format!(
                "the rolls of {} take {}",
                key.subject,
                key.get::<TimeUnit>()
            )
        })
        .matters_when(TO_UNWEAVE),
    ]]),
    "a time band",
    |key| key.subject_then("is a new time band", "is no longer a time band"),
);

/// The keys of `[unweave]`.
pub const UNWEAVE: &[KeySpec] = &[
    rule_key(
        "on-botch",
        Word(UnweaveBotch::words),
        "what a botch does",
        |key| {
            match key.get() {
                UnweaveBotch::End => "a botch ends the unweaving",
                UnweaveBotch::Reset => "a botch loses an unweaving's progress, and the rolls go on",
                UnweaveBotch::Ignore => "a botch in an unweaving is only a failed roll",
            }
            .into()
        },
    )
    .usual()
    .found_by("fumble")
    .matters_when("to an action that unweaves, where a roll can botch: see `dice.botch`"),
    rule_key(
        "spend-per",
        Word(SpendPer::words),
        "how often the spend is paid",
        |key| {
            match key.get() {
                SpendPer::Roll => "an unweaving's spend is paid again on every roll",
                SpendPer::Attempt => "an unweaving's spend is paid once, and lowers every roll",
            }
            .into()
        },
    )
    .usual()
    .matters_when("to an action that can spend on unweaving"),
    rule_key(
        "levels-per-success",
        Whole(0, 100),
        "the number of levels for each further success",
        |key| match key.number() {
            0 => "a power's level adds nothing to the successes that unweave it".into(),
            1 => "unweaving needs 1 more success for each level of the power".into(),
            levels => {
                format!("unweaving needs 1 more success for every {levels} levels of the power")
            }
        },
    )
    .usual()
    .matters_when(TO_UNWEAVE),
    rule_key(
        "sacrifice-per-point",
        Whole(0, 100),
        "the sacrifice for each point imbued",
        |key| match key.number() {
            0 => "unweaving takes no sacrifice".into(),
            points => format!(
                "the sacrifice is {} for each point imbued, paid on success",
                format_count(points, "point", "points")
            ),
        },
    )
    .matters_when(TO_UNWEAVE),
    rule_key(
        "seconds-per-turn",
        Whole(1, 3600),
        "the number of seconds in a turn",
        |key| {
            let seconds = format_count(key.number(), "second", "seconds");
            format!("a turn of unweaving is {seconds}")
        },
    )
    .matters_when(TO_UNWEAVE),
    plain_key("band", Each(20, &TIME_BAND), "the time that a roll takes"),
];

/// The keys of `[teamwork]`.
pub const TEAMWORK: &[KeySpec] = &[
    rule_key("style", Word(TeamStyle::words), "how helpers help", |key| {
        match key.get() {
            TeamStyle::AddSuccesses => "each helper rolls too, and their successes add",
            TeamStyle::SuccessesBecomeDice => {
                "each helper rolls first, and their successes are extra dice for the lead"
            }
            TeamStyle::OneDie => "each helper is one extra die for the lead",
        }
        .into()
    })
    .with_default(KeyDefault::Word("add-successes")),
    rule_key(
        "on-botch",
        Word(TeamBotch::words),
        "what a botch does to a team",
        |key| {
            match key.get() {
                TeamBotch::Nothing => "a team botches only if its lead does and its total is 0",
                TeamBotch::Spoils => "anyone's botch is the whole team's",
            }
            .into()
        },
    )
    .matters_when("where helpers roll: see `teamwork.style`"),
];

const TO_LIMITED_RESOURCE: &str = "to an action that costs or spends `generation.resource`";

/// The keys of `[generation]`.
pub const GENERATION: &[KeySpec] = &[
    rule_key(
        "resource",
        KeyShape::Resource,
        "what generation limits",
        |key| {
            format!(
                "generation limits the {} spent in a turn",
                key.get::<Resource>()
            )
        },
    ),
    rule_key(
        "binds-slow-rolls",
        Flag,
        "whether it limits slow rolls",
        |key| {
            key.subject_then(
                "limits even rolls that take minutes or hours",
                "doesn't limit rolls that take minutes or hours",
            )
        },
    )
    .with_default(KeyDefault::Flag(false))
    .matters_when("to an action that spends `generation.resource` on rolls of minutes or hours"),
    rule_key(
        "per-turn",
        ByGeneration(&Whole(0, 1000)),
        "the points in a turn",
        |key| {
            let mut limits: Vec<(Vec<u16>, u32)> = key.get();
            limits.sort();
            let limits = limits
                .iter()
                .rev()
                .map(|(from, points)| format!("{points} for the {}", format_ordinal(from[0])));
            format!(
                "by generation, the most {} in a turn is {}",
                key.topic,
                format_list(limits, "and")
            )
        },
    )
    .matters_when(TO_LIMITED_RESOURCE),
];
