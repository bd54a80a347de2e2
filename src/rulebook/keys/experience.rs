//! The keys of what experience buys, and of the threats and characters that it is judged on.

use super::spec::KeyShape::{Decimal, Flag, List, Table, Text, Whole};
use super::spec::{KeyDefault, KeySpec, NameKind, plain_key, rule_key};
use crate::text::phrase::format_count;

/// The table `[xp.KIND]`.
pub const XP_KIND: KeySpec = rule_key(
    "KIND",
    Table(&[&[
        rule_key(
            "new",
            Whole(0, 1000),
            "the xp for the first dot",
            |key| match key.get::<Option<u16>>() {
                Some(xp) => format!("the first dot in {} costs {xp} xp", key.subject),
                None => format!("the first dot in {} has no price", key.subject),
            },
        )
        .usual()
        .found_by("experience xp price cost buy")
        .optional(),
        rule_key(
            "per-dot",
            Whole(0, 1000),
            "the xp for a further dot, times the present rating",
            |key| match key.get::<Option<u16>>() {
                Some(xp) => format!(
                    "a further dot in {} costs {xp} xp times the present rating",
                    key.subject
                ),
                None => format!("a further dot in {} has no price", key.subject),
            },
        )
        .usual()
        .found_by("experience xp price cost raise")
        .optional(),
        rule_key("most", Whole(1, 10), "the highest rating", |key| {
            let dots = format_count(key.number(), "dot", "dots");
            format!("xp raises {} to at most {dots}", key.subject)
        })
        .with_default(KeyDefault::Whole(5)),
        rule_key("never-above", Text, "the trait that limits it", |key| {
            let limit = key.map_text_or(|name| name, "no other trait");
            format!("the xp spent on {} is limited by {limit}", key.subject)
        })
        .naming(NameKind::Trait)
        .optional(),
        rule_key("traits", List(&Text), "its traits", |key| {
            let names = key.names("and", "no named trait");
            format!("the price of {} is that of {names}", key.subject)
        })
        .optional(),
        rule_key("kinds", List(&Text), "its kinds of power", |key| {
            let names = key.names("or", "no").replace('-', " ");
            format!("the price of {} is that of {names} powers", key.subject)
        })
        .naming(NameKind::PowerKind)
        .optional()
        .matters_when("in a game that lists powers"),
    ]]),
    "a price in experience",
    |key| key.subject_then("has prices of its own", "has no prices"),
);

/// The table `[threat.NAME]`.
pub const THREAT: KeySpec = plain_key(
    "NAME",
    Table(&[&[
        plain_key("power", Text, "its power and level, if not its name"),
        plain_key("weight", Decimal, "how often it comes"),
        plain_key("successes", Whole(1, 100), "its successes"),
        plain_key("dice", Whole(1, 100), "its caster's dice"),
        plain_key("dots", Whole(1, 10), "its user's dots, if it is not rolled"),
        plain_key("standing", Flag, "whether it is already in place"),
        plain_key("imbued", Whole(0, 1000), "the points imbued in it"),
    ]]),
    "a threat",
);

/// The table `[typical.NAME]`.
pub const TYPICAL_CHARACTER: KeySpec = plain_key(
    "NAME",
    Table(&[&[
        plain_key("splat", Text, "their splat")
            .naming(NameKind::Splat)
            .with_default(KeyDefault::Required),
        plain_key("traits", List(&Text), "their numbers, points and powers"),
    ]]),
    "a typical character",
);
