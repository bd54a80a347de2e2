//! The keys that say who may use an action, and against which powers.

use indexmap::IndexMap;

use super::spec::KeyShape::{ByLevel, Each, Flag, List, Table, Text, Whole, Word};
use super::spec::{
    EVERY_LEVEL, KeyDefault, KeyShape, KeySpec, NameKind, SentenceParts, plain_key, rule_key,
};
use super::value::FromKeyValue;
use crate::mechanic::Cost;
use crate::text::keyword_enum::{Word as _, words};
use crate::text::phrase::{format_count, format_dice, format_list};

words! {
    /// What a character must have that depends on the power opposed.
    pub enum RequiredMatch {
        PurchaseOrNumina = "purchase-or-numina",
        ListedSpheres = "listed-spheres",
        SamePower = "same-power",
        FamilySphere = "family-sphere",
    }
}

/// Makes the sentence of a rule against some powers, as in "against a sphere, Mage needs …".
fn against(key: &SentenceParts, rest: impl std::fmt::Display) -> String {
    format!("against {}, {} {rest}", key.topic, key.subject)
}

/// Words a table of numbers by kind of power, as in "+1 for any sphere power". It gives `None` if
/// the table is empty.
pub fn describe_numbers_by_kind(
    key: &SentenceParts,
    in_words: impl Fn(i32) -> String,
) -> Option<String> {
    let mut kinds_by_number = IndexMap::<i32, Vec<String>>::new();
    for (kind, number) in key.value.pairs() {
        kinds_by_number
            .entry(i32::from_value(number))
            .or_default()
            .push(kind.replace('-', " "));
    }
    let mut parts = Vec::new();
    for (number, kinds) in kinds_by_number {
        parts.push(format!(
            "{} for any {} power",
            in_words(number),
            format_list(kinds, "or")
        ));
    }
    if parts.is_empty() {
        return None;
    }
    Some(format_list(parts, "and"))
}

/// The sentence for `guards`: whom the action can guard with how many dots.
fn describe_guards(key: &SentenceParts) -> String {
    let mut parts = Vec::new();
    for (dots, whom) in key.value.pairs() {
        let whom = String::from_value(whom);
        match dots.as_str() {
            EVERY_LEVEL => parts.push(whom),
            _ => {
                let dots = dots.replace("-10", " or more").replace(['-', '–'], " to ");
                parts.push(format!("{whom} with {dots} dots"));
            }
        }
    }
    if parts.is_empty() {
        return against(key, "needs no more dots to guard another");
    }
    against(
        key,
        format!("guards only its user, or {}", format_list(parts, "or")),
    )
}

/// The table `[action.NAME.against.RULE]`.
const POWER_RULE: KeySpec = rule_key(
    "RULE",
    Table(&[&[
        rule_key("kinds", List(&Text), "the kinds of power", |key| {
            format!("{} has a rule against {}", key.subject, key.topic)
        })
        .usual()
        .naming(NameKind::PowerKind),
        rule_key("never", Text, "why it is never possible", |key| {
            against(
                key,
                key.map_text_or(|_| "can never be used".into(), "is not ruled out"),
            )
        })
        .optional(),
        rule_key("caveat", Text, "why it is the GM's call", |key| {
            against(
                key,
                key.map_text_or(
                    |reason| format!("is the GM's call ({reason})"),
                    "needs no call from the GM",
                ),
            )
        })
        .optional(),
        rule_key(
            "needs",
            List(&KeyShape::Trait),
            "the traits needed",
            |key| {
                against(
                    key,
                    format!("needs {}", key.names("and", "no particular trait")),
                )
            },
        )
        .optional(),
        rule_key(
            "needs-at-level",
            Text,
            "the trait that must reach the power's level",
            |key| {
                against(
                    key,
                    format!(
                        "needs {} at the power's level",
                        key.map_text_or(|name| name, "no trait")
                    ),
                )
            },
        )
        .naming(NameKind::Trait)
        .optional(),
        rule_key(
            "match",
            Word(RequiredMatch::words),
            "what must match the power",
            |key| {
                let needed = match key.get() {
                    None => "nothing that depends on the power",
                    Some(RequiredMatch::PurchaseOrNumina) => {
                        "the purchase for the power's family, or a relevant Numina"
                    }
                    Some(RequiredMatch::ListedSpheres) => "the Spheres listed for the power",
                    Some(RequiredMatch::SamePower) => "a dot in that same power",
                    Some(RequiredMatch::FamilySphere) => "a dot in a Sphere of the power's family",
                };
                against(key, format!("needs {needed}"))
            },
        )
        .optional(),
        rule_key(
            "half-dice-unless",
            List(&Text),
            "the powers met with its whole pool",
            |key| match key.get::<Option<Vec<String>>>() {
                None => against(key, "rolls its whole pool"),
                Some(full) if full.is_empty() => against(key, "rolls half its dice"),
                Some(full) => against(
                    key,
                    format!(
                        "rolls half its dice unless it is {}",
                        format_list(full, "or")
                    ),
                ),
            },
        )
        .naming(NameKind::Power)
        .optional(),
        rule_key(
            "cost",
            KeyShape::Cost,
            "the further cost of a roll against them",
            |key| against(key, format!("costs {} more a roll", key.get::<Cost>())),
        )
        .optional(),
        rule_key(
            "max-spend",
            Whole(0, 100),
            "the most that it may spend against them",
            |key| {
                let limit = match key.get::<Option<u16>>() {
                    None => "may spend as usual".into(),
                    Some(0) => "cannot spend".into(),
                    Some(max) => {
                        format!("may spend up to {}", format_count(max, "point", "points"))
                    }
                };
                against(key, limit)
            },
        )
        .optional(),
        rule_key(
            "guards",
            ByLevel(&Text),
            "whom else it can guard, by its dots",
            describe_guards,
        )
        .optional()
        .matters_when("with `needs-at-level` and `counter.for-another`"),
        rule_key(
            "free",
            Flag,
            "whether countering them takes no action",
            |key| {
                let cost = if key.get() {
                    "without using an action"
                } else {
                    "by using an action"
                };
                against(key, format!("counters {cost}"))
            },
        )
        .found_by("free action, reflexive")
        .with_default(KeyDefault::Flag(false))
        .matters_when("to an action that counters"),
        rule_key("unweave", Flag, "whether it can unweave them", |key| {
            against(
                key,
                if key.get() {
                    "is not barred from unweaving"
                } else {
                    "cannot unweave"
                },
            )
        })
        .with_default(KeyDefault::Flag(true))
        .matters_when("to an action that unweaves"),
    ]]),
    "its rule against some kinds of power",
    |key| {
        against(
            key,
            if key.get() {
                "has a new rule"
            } else {
                "loses a rule"
            },
        )
    },
);

/// The keys of an action that say who has it, and with what pool.
pub const ACCESS: &[KeySpec] = &[
    rule_key("splats", List(&Text), "who has it", |key| {
        let splats = key.names("or", "kind of");
        format!("{} is open to any {splats} character", key.subject)
    })
    .usual()
    .naming(NameKind::Splat)
    .found_by("class")
    .optional(),
    rule_key(
        "needs",
        List(&KeyShape::Trait),
        "the traits that it takes",
        |key| format!("{} needs {}", key.subject, key.names("and", "no trait")),
    )
    .found_by("requires, prerequisite")
    .optional(),
    rule_key("caveat", Text, "why each use is the GM's call", |key| {
        format!(
            "{} {}",
            key.subject,
            key.map_text_or(
                |reason| format!("is the GM's call ({reason})"),
                "needs no call from the GM"
            )
        )
    })
    .optional(),
    rule_key(
        "pool",
        List(&Text),
        "the traits that it rolls",
        |key| match &key.get::<Vec<String>>()[..] {
            [] => format!("{} rolls the casting pool", key.subject),
            traits => format!("{} rolls {}", key.subject, traits.join(" + ")),
        },
    )
    .usual()
    .naming(NameKind::Trait)
    .found_by("dice pool, attribute, ability, skill")
    .optional(),
    rule_key(
        "casting-pool",
        List(&Text),
        "the traits that make its casting pool",
        |key| match &key.get::<Vec<String>>()[..] {
            [] => format!(
                "the casting pool of {} is only what a roster gives",
                key.subject
            ),
            traits => format!(
                "the casting pool of {} is {}",
                key.subject,
                traits.join(" + ")
            ),
        },
    )
    .naming(NameKind::Trait)
    .found_by("dice pool, attribute, ability, skill")
    .optional()
    .matters_when("to an action with no `pool` of its own"),
    rule_key(
        "dice-per-dot",
        Whole(1, 10),
        "the number of dice for each dot",
        |key| {
            format!(
                "{} rolls {} for each dot",
                key.subject,
                format_dice(key.number())
            )
        },
    )
    .with_default(KeyDefault::Whole(1)),
    plain_key("against", Each(100, &POWER_RULE), "what it works against"),
];
