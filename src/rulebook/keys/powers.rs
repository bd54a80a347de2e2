//! The keys of powers, their families, their named uses, and aliases.

use super::spec::KeyShape::{ByLevel, ByName, Flag, Levels, List, Table, Text, Whole};
use super::spec::{
    EVERY_LEVEL, KeyDefault, KeyShape, KeySpec, NameKind, SentenceParts, YIELDS, rule_key,
};
use super::value::FromKeyValue;
use crate::text::phrase::{format_count, format_list};

/// The table `[family.NAME]`.
pub const FAMILY: KeySpec = rule_key(
    "NAME",
    Table(&[&[
        YIELDS,
        rule_key("purchase", Text, "the purchase that counters it", |key| {
            format!("{} is countered by {}", key.subject, key.get::<String>())
        }),
        rule_key("xp", Whole(0, 1000), "the price in xp", |key| {
            format!(
                "the purchase against {} costs {} xp",
                key.subject,
                key.number()
            )
        }),
        rule_key("spheres", List(&Text), "its Spheres", |key| {
            format!(
                "the Spheres of {} are {}",
                key.subject,
                key.names("and", "none")
            )
        })
        .naming(NameKind::Power)
        .optional()
        .matters_when("to a rule with match = \"family-sphere\""),
    ]]),
    "a family of powers",
    |key| key.subject_then("is new", "is taken away"),
);

/// Words some levels, as in " at level 1 to 4". It gives nothing for every level.
fn at_levels(levels: &str) -> String {
    if levels == EVERY_LEVEL {
        String::new()
    } else {
        format!(" at level {}", levels.replace(['-', '–'], " to "))
    }
}

/// The sentence for a power's `spheres`.
fn describe_spheres(key: &SentenceParts) -> String {
    let mut choices = Vec::new();
    for (levels, spheres) in key.value.pairs() {
        let spheres = Vec::<String>::from_value(spheres).join(" + ");
        choices.push(spheres + &at_levels(levels));
    }
    let choices = format_list(choices, "or");
    if choices.is_empty() {
        return format!("no Spheres are listed against {}", key.subject);
    }
    format!("the Spheres that counter {} are {choices}", key.subject)
}

/// The sentence for a power's `numina`.
fn describe_numina(key: &SentenceParts) -> String {
    let mut choices = Vec::new();
    for (name, levels) in key.value.pairs() {
        let levels = String::from_value(levels);
        choices.push(format!("{name}{}", at_levels(&levels)));
    }
    let choices = format_list(choices, "or");
    if choices.is_empty() {
        return format!("no other Numina counters {}", key.subject);
    }
    format!("{} can be countered by {choices}", key.subject)
}

/// The table `[power.NAME]`.
pub const POWER: KeySpec = rule_key(
    "NAME",
    Table(&[&[
        rule_key("kind", Text, "its kind", |key| {
            format!(
                "{} counts as {}",
                key.subject,
                key.get::<String>().replace('-', " ")
            )
        })
        .usual()
        .naming(NameKind::PowerKind),
        YIELDS,
        rule_key(
            "also-called",
            List(&Text),
            "the names that count as it",
            |key| {
                format!(
                    "{} counts as {}",
                    key.names("or", "nothing else"),
                    key.subject
                )
            },
        )
        .optional(),
        rule_key("scales", Flag, "whether it scales with its rating", |key| {
            key.subject_then(
                "is not rolled, and works at any rating above 0",
                "does not scale with its rating",
            )
        })
        .with_default(KeyDefault::Flag(false)),
        rule_key(
            "caveat",
            Text,
            "why countering it is the GM's call",
            |key| {
                format!(
                    "countering {} {}",
                    key.subject,
                    key.map_text_or(
                        |reason| format!("is the GM's call ({reason})"),
                        "needs no call from the GM"
                    )
                )
            },
        )
        .optional(),
        rule_key("family", Text, "its family", |key| {
            format!(
                "{} is of {} family",
                key.subject,
                key.map_text_or(|family| format!("the {family}"), "no")
            )
        })
        .usual()
        .naming(NameKind::Family)
        .optional(),
        rule_key(
            "spheres",
            ByLevel(&List(&KeyShape::Trait)),
            "the Spheres that counter it",
            describe_spheres,
        )
        .optional()
        .matters_when("to a rule with match = \"listed-spheres\" against its kind"),
        rule_key(
            "numina",
            ByName(&Levels),
            "the other Numina that counter it",
            describe_numina,
        )
        .optional()
        .matters_when("to a rule with match = \"purchase-or-numina\" against its kind"),
    ]]),
    "a power",
    |key| key.subject_then("is a new power", "is taken away"),
);

/// The table `[use.NAME]`.
pub const NAMED_USE: KeySpec = rule_key(
    "NAME",
    Table(&[&[
        rule_key("power", Text, "the power that it is a use of", |key| {
            format!("{} is a use of {}", key.subject, key.get::<String>())
        })
        .naming(NameKind::Power),
        rule_key("level", Whole(1, 10), "its level", |key| {
            match key.get::<Option<u16>>() {
                Some(level) => format!("{} is level {level}", key.subject),
                None => format!("{} may be of any level", key.subject),
            }
        })
        .optional(),
        rule_key("rolled", Flag, "whether it is rolled", |key| {
            key.subject_then("is rolled", "is not rolled")
        })
        .with_default(KeyDefault::Flag(true)),
        rule_key(
            "imbued",
            Whole(0, 1000),
            "the number of points imbued in it",
            |key| {
                format!(
                    "{} has {} imbued in it",
                    key.subject,
                    format_count(key.number(), "point", "points")
                )
            },
        )
        .with_default(KeyDefault::Whole(0)),
    ]]),
    "one use of a power",
    |key| {
        key.subject_then(
            "is a new name for one use of a power",
            "no longer names a use of a power",
        )
    },
);

/// One entry of `[alias]`.
pub const ALIAS: KeySpec = rule_key("NAME", Text, "the name that it stands for", |key| {
    format!(
        "\"{}\" stands for {}",
        key.subject,
        key.map_text_or(|name| name, "nothing else")
    )
})
.optional()
.matters_when("when it stands for a power or trait that the rulebook knows");
