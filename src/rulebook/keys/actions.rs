//! The keys of actions.

use super::access::ACCESS;
use super::dice::DICE_OVERRIDE;
use super::modifiers::MODIFIER_OVERRIDE;
use super::spec::KeyShape::{Each, Flag, Switch, Table, Text, Whole, Word};
use super::spec::{KeyDefault, KeyShape, KeySpec, plain_key, rule_key};
use crate::mechanic::strip::Removes;
use crate::mechanic::{Cost, SuccessSharing};
use crate::text::keyword_enum::{Word as _, words};
use crate::text::phrase::{format_count, format_successes};

words! {
    /// Whose effects one cast strips: one subject's, or those of everyone in a place.
    pub enum StripReach { Subject = "subject", Place = "place" }
}

words! {
    /// The trait that an action's pool cannot exceed.
    pub enum PoolCap { Willpower = "willpower" }
}

const DIFFICULTY: KeySpec = rule_key("difficulty", Whole(2, 15), "difficulty", |key| match key
    .get::<Option<u16>>()
{
    Some(base) => format!("{} has difficulty {base}{}", key.subject, key.to_question()),
    None => format!(
        "{} has the dice's base difficulty{}",
        key.subject,
        key.to_question()
    ),
})
.usual()
.found_by("target number, TN, DC, easier, harder")
.optional();

/// The key `difficulty` as it is read when `add-level` is true.
pub const DIFFICULTY_OVER_LEVEL: KeySpec = rule_key(
    "difficulty",
    Whole(0, 15),
    "the difficulty above the power's level",
    |key| {
        let base = key
            .get::<Option<u16>>()
            .map_or("the base".into(), |base| base.to_string());
        format!(
            "{} has a difficulty of the power's level + {base}{}",
            key.subject,
            key.to_question()
        )
    },
)
.optional();

/// Keys that an action may give once for all its questions, or under each.
const SHARED: &[KeySpec] = &[
    DIFFICULTY,
    rule_key(
        "difficulty-change",
        Whole(-20, 20),
        "the change in difficulty",
        |key| match key.get::<i32>() {
            0 => format!(
                "{} has no change in difficulty{}",
                key.subject,
                key.to_question()
            ),
            change => format!(
                "{} has {change:+} difficulty{}",
                key.subject,
                key.to_question()
            ),
        },
    )
    .with_default(KeyDefault::Whole(0)),
    rule_key(
        "add-level",
        Flag,
        "whether the power's level is added",
        |key| {
            key.subject_then(
                "adds the power's level to its difficulty",
                "takes no account of the power's level in its difficulty",
            ) + &key.to_question()
        },
    )
    .with_default(KeyDefault::Flag(false)),
    rule_key(
        "max-spend",
        Whole(0, 100),
        "the most that it may spend",
        |key| match key.get::<Option<u16>>() {
            None => format!(
                "{} has no limit of its own on the spend{}",
                key.subject,
                key.to_question()
            ),
            Some(0) => format!("{} cannot spend{}", key.subject, key.to_question()),
            Some(max) => format!(
                "{} may spend up to {}{}",
                key.subject,
                format_count(max, "point", "points"),
                key.to_question()
            ),
        },
    )
    .found_by("limit or cap on mana, vitae or blood")
    .optional(),
    rule_key("cost", KeyShape::Cost, "the cost of a roll", |key| {
        format!(
            "{} costs {} a roll{}",
            key.subject,
            key.get::<Cost>(),
            key.to_question()
        )
    })
    .usual()
    .found_by("price, cheaper, free")
    .optional(),
];

const CIRCLE: KeySpec = rule_key("circle", Whole(0, 100), "its circle", |key| {
    match key.get::<Option<u16>>() {
        Some(circle) => {
            format!(
                "{} is of circle {circle}, and so costs {circle} quintessence",
                key.subject
            )
        }
        None => format!("{} has no circle", key.subject),
    }
})
.found_by("cost, price, cheaper, spell level")
.optional()
.matters_when("to an action with no `cost` of its own");

const WHEN_SHORT: KeySpec = rule_key(
    "when-short",
    Whole(-20, 20),
    "the change in difficulty with too few points",
    |key| match key.get::<Option<i32>>() {
        Some(change) => format!(
            "with too few points, {} takes all that are left and has {change:+} difficulty",
            key.subject
        ),
        None => format!("with too few points, {} cannot be used", key.subject),
    },
)
.optional()
.matters_when("to an action that costs 2 points or more, and has not both a `circle` and a `cost`");

pub(super) const SHARING_SEARCH_WORDS: &str = "shared out, split, used up, divided, one at a time";

/// Says what a dispel does with its successes, in words that follow its name.
pub fn describe_sharing(sharing: SuccessSharing) -> &'static str {
    match sharing {
        SuccessSharing::Each => "sets all of its successes against each effect",
        SuccessSharing::WeakestFirst => "uses up its successes, on the weakest effect first",
        SuccessSharing::StrongestFirst => "uses up its successes, on the strongest effect first",
        SuccessSharing::One => "removes only the strongest effect that its roll equals or beats",
    }
}

/// The keys that only `[action.NAME.strip]` has.
const STRIP_RULES: &[KeySpec] = &[
    rule_key("removes", Word(Removes::words), "what it removes", |key| {
        format!(
            "{} removes {}",
            key.subject,
            key.get::<Removes>().describe()
        )
    })
    .usual()
    .with_default(KeyDefault::Word("everything")),
    rule_key("wears-down", Flag, "whether it wears effects down", |key| {
        key.subject_then(
            "wears effects down, cast by cast",
            "removes an effect outright or leaves it whole",
        )
    })
    .usual()
    .found_by("wearing down, erode, weaken, chip away, partial")
    .with_default(KeyDefault::Flag(false)),
    rule_key(
        "successes",
        Word(SuccessSharing::words),
        "how several effects share its successes",
        |key| match key.get() {
            Some(sharing) => format!("{} {}", key.subject, describe_sharing(sharing)),
            None => format!(
                "{} shares out its successes as any dispel does",
                key.subject
            ),
        },
    )
    .found_by(SHARING_SEARCH_WORDS)
    .optional(),
    rule_key(
        "reaches",
        Word(StripReach::words),
        "whom it reaches",
        |key| match key.get() {
            StripReach::Subject => format!("{} reaches one subject", key.subject),
            StripReach::Place => format!("{} reaches everyone in the same place", key.subject),
        },
    )
    .found_by("area, range, radius")
    .with_default(KeyDefault::Word("subject")),
];

/// The keys that only `[action.NAME.counter]` has.
const COUNTER_RULES: &[KeySpec] = &[
    rule_key("reactive", Flag, "whether it counters unannounced", |key| {
        key.subject_then("can counter unannounced", "must be declared to counter")
    })
    .usual()
    .found_by("reaction, reflexive, abort, interrupt, hold")
    .with_default(KeyDefault::Flag(false)),
    rule_key(
        "catches-earlier",
        Flag,
        "whether it catches an earlier spell",
        |key| {
            key.subject_then(
                "can, once declared, catch a spell earlier in the round",
                "catches only spells that come after its turn",
            )
        },
    )
    .with_default(KeyDefault::Flag(false)),
    rule_key(
        "awareness",
        Text,
        "when the spell must first be noticed",
        |key| {
            format!(
                "{} needs {}",
                key.subject,
                key.map_text_or(|when| format!("Awareness {when}"), "no Awareness roll")
            )
        },
    )
    .optional()
    .matters_when("without `raises-difficulty`, which acts before there is a spell to notice"),
    rule_key(
        "raises-difficulty",
        Flag,
        "whether it raises the caster's difficulty",
        |key| {
            key.subject_then(
                "raises the caster's difficulty by 1 for each success",
                "takes its successes off the spell",
            )
        },
    )
    .with_default(KeyDefault::Flag(false)),
    rule_key(
        "cost-per-success",
        KeyShape::Cost,
        "the cost of each success",
        |key| {
            format!(
                "{} costs {} for each success used",
                key.subject,
                key.get::<Cost>()
            )
        },
    )
    .optional()
    .matters_when("with `raises-difficulty`"),
];

/// The keys that only `[action.NAME.suppress]` has.
const SUPPRESS_RULES: &[KeySpec] = &[
    rule_key(
        "turns",
        Whole(1, 20),
        "the number of turns suppressed at each step",
        |key| {
            format!(
                "{} suppresses an item for {} at a step",
                key.subject,
                format_count(key.number(), "turn", "turns")
            )
        },
    )
    .usual()
    .found_by("duration")
    .with_default(KeyDefault::Whole(1)),
    rule_key(
        "per-successes",
        Whole(1, 100),
        "the number of successes for each step",
        |key| {
            format!(
                "{} needs {} for each step of suppression, rounded up",
                key.subject,
                format_successes(key.number())
            )
        },
    )
    .usual()
    .with_default(KeyDefault::Whole(1)),
];

/// An action's table for one question. The action can answer the question if the table exists.
const fn question_table(
    name: &'static str,
    label: &'static str,
    keys: &'static [&'static [KeySpec]],
) -> KeySpec {
    rule_key(name, Switch(keys), label, |key| {
        key.subject_then("can", "cannot")
            + " "
            + key.kind.map_or("", |kind| kind.info().verb_phrase)
    })
    .optional()
}

/// A key of `[action.NAME.cannot]`, which says why the action cannot answer one question.
const fn refusal_text(name: &'static str) -> KeySpec {
    plain_key(name, Text, "the words of its refusal")
}

/// The table `[action.NAME]`.
pub const ACTION: KeySpec = rule_key(
    "NAME",
    Table(&[
        &[
            plain_key("label", Text, "its name in words").usual(),
            rule_key("spends", KeyShape::Resource, "what it spends", |key| {
                format!(
                    "{} spends {} on its rolls",
                    key.subject,
                    key.map_text_or(|resource| resource, "no resource")
                )
            })
            .found_by("resource")
            .optional(),
            rule_key(
                "pool-cap",
                Word(PoolCap::words),
                "what caps its pool",
                |key| {
                    format!(
                        "{} {}",
                        key.subject,
                        key.map_text_or(
                            |_| "rolls no more dice than Willpower".into(),
                            "has no cap on its pool"
                        )
                    )
                },
            )
            .optional(),
            CIRCLE,
            WHEN_SHORT,
            DICE_OVERRIDE,
            plain_key(
                "with",
                Each(100, &MODIFIER_OVERRIDE),
                "its own takes on modifiers",
            ),
            plain_key(
                "cannot",
                Table(&[&[
                    refusal_text("roll"),
                    refusal_text("strip"),
                    refusal_text("counter"),
                    refusal_text("suppress"),
                    refusal_text("unweave"),
                ]]),
                "the words of its refusals",
            ),
        ],
        SHARED,
        &[
            question_table("roll", "a plain roll", &[SHARED]),
            question_table("strip", "dispelling", &[SHARED, STRIP_RULES]),
            question_table("counter", "countering", &[SHARED, COUNTER_RULES]),
            question_table("suppress", "suppressing items", &[SHARED, SUPPRESS_RULES]),
            question_table("unweave", "unweaving", &[SHARED]),
        ],
        ACCESS,
    ]),
    "an action",
    |key| key.subject_then("is a new action", "is taken away"),
);
