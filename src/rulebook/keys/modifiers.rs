//! The keys of modifiers, and of what one action overrides of them.

use super::access::describe_numbers_by_kind;
use super::dice::{ADJUSTMENT, DICE_OVERRIDE};
use super::spec::KeyShape::{ByName, Flag, List, Table, Text, Whole, Word};
use super::spec::{KeyDefault, KeyShape, KeySpec, NameKind, YIELDS, plain_key, rule_key};
use crate::mechanic::Cost;
use crate::question::Kind;
use crate::text::keyword_enum::Word as _;
use crate::text::phrase::{format_count, format_successes};

const MODIFIER_COST: KeySpec = rule_key("cost", KeyShape::Cost, "the cost", |key| {
    format!(
        "{} costs {} more for {}",
        key.subject,
        key.get::<Cost>(),
        key.topic
    )
})
.optional();

/// The table `[action.NAME.with.MODIFIER]`.
pub const MODIFIER_OVERRIDE: KeySpec = plain_key(
    "MODIFIER",
    Table(&[
        ADJUSTMENT,
        &[
            MODIFIER_COST,
            rule_key(
                "needs",
                List(&KeyShape::Trait),
                "the traits needed",
                |key| {
                    format!(
                        "{} needs {} for {}",
                        key.subject,
                        key.names("and", "nothing more"),
                        key.topic
                    )
                },
            )
            .optional(),
            rule_key(
                "reactive",
                Flag,
                "whether it counters unannounced",
                |key| match key.get::<Option<bool>>() {
                    Some(_) => {
                        key.subject_then("can counter unannounced for ", "must be declared for ")
                            + key.topic
                    }
                    None => format!("{} keeps its timing for {}", key.subject, key.topic),
                },
            )
            .optional()
            .matters_when("to an action that counters"),
            rule_key(
                "granted-by",
                KeyShape::Trait,
                "the trait that grants it",
                |key| {
                    format!(
                        "{} has {} {}",
                        key.subject,
                        key.topic,
                        key.map_text_or(|name| format!("with {name}"), "only when asked")
                    )
                },
            )
            .optional(),
        ],
    ]),
    "its own take on a modifier",
);

const CASTER_DIFFICULTY_CHANGE: KeySpec = rule_key(
    "caster-difficulty-change",
    ByName(&Whole(-20, 20)),
    "the change in the caster's difficulty, by kind of power",
    |key| match describe_numbers_by_kind(key, |change| format!("{change:+}")) {
        Some(changes) => format!("{} changes the caster's difficulty by {changes}", key.topic),
        None => format!("{} leaves the caster's difficulty as it is", key.topic),
    },
)
.optional()
.matters_when("to a counter against a named power whose caster has yet to roll");

/// The table `[modifier.NAME]`.
pub const MODIFIER: KeySpec = rule_key(
    "NAME",
    Table(&[
        &[
            plain_key("label", Text, "its name in words, to follow \"for\"").usual(),
            YIELDS,
            DICE_OVERRIDE,
        ],
        ADJUSTMENT,
        &[
            MODIFIER_COST,
            rule_key(
                "most",
                Whole(1, 100),
                "the number of times that it can apply",
                |key| {
                    format!(
                        "the modifier for {} applies at most {}",
                        key.topic,
                        format_count(key.number(), "time", "times")
                    )
                },
            )
            .found_by("stacks")
            .with_default(KeyDefault::Whole(1)),
            rule_key(
                "extra-successes",
                Whole(0, 10),
                "the number of successes added",
                |key| match key.number() {
                    0 => format!("a roll gains no successes for {}", key.topic),
                    more => format!(
                        "a roll gains {} for {}, and cannot botch",
                        format_successes(more),
                        key.topic
                    ),
                },
            )
            .with_default(KeyDefault::Whole(0)),
            rule_key(
                "spares-awareness",
                List(&Text),
                "the actions that then need no Awareness",
                |key| {
                    format!(
                        "{} spares {} the Awareness roll",
                        key.topic,
                        key.names("and", "nobody")
                    )
                },
            )
            .naming(NameKind::Action)
            .optional()
            .matters_when("to an action that needs Awareness"),
            CASTER_DIFFICULTY_CHANGE,
            rule_key(
                "excludes",
                List(&KeyShape::Modifier),
                "the modifiers that it cannot go with",
                |key| match key.names("or", "") {
                    names if names.is_empty() => {
                        format!("the modifier for {} rules out no other", key.topic)
                    }
                    names => format!("the modifier for {} cannot go with {names}", key.topic),
                },
            )
            .optional(),
            rule_key(
                "actions",
                List(&Text),
                "the actions that it applies to",
                |key| {
                    format!(
                        "the modifier for {} applies to {}",
                        key.topic,
                        key.names("and", "every action")
                    )
                },
            )
            .usual()
            .naming(NameKind::Action)
            .optional(),
            rule_key(
                "questions",
                List(&Word(Kind::words)),
                "the questions that it applies to",
                |key| match key.names("or", "") {
                    kinds if kinds.is_empty() => {
                        format!("the modifier for {} is for every question", key.topic)
                    }
                    kinds => format!("the modifier for {} is for rolls to {kinds}", key.topic),
                },
            )
            .optional(),
        ],
    ]),
    "a modifier",
    |key| {
        format!(
            "there is {} modifier for {}",
            if key.get() { "a new" } else { "no longer a" },
            key.topic
        )
    },
);
