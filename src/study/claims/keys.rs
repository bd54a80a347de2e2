//! The keys of a claims file, with their names in words.

use crate::rulebook::keys::{KeyDefault, KeyShape, KeySpec, plain_key};
use crate::text::keyword_enum::{Word as _, words};

words! {
    /// What a claim's figure may be divided by.
    pub enum PerUnit { Point = "point" }
}

/// The keys of one `[[claim]]`.
pub const CLAIM: KeySpec = plain_key(
    "",
    KeyShape::Table(&[&[
        plain_key("says", KeyShape::Text, "the claim in your own words"),
        plain_key("question", KeyShape::Text, "the question").with_default(KeyDefault::Required),
        plain_key("metric", KeyShape::Text, "the figure").with_default(KeyDefault::Required),
        plain_key("combatant", KeyShape::Text, "whose figure"),
        plain_key("spell", KeyShape::Text, "which spell's figure"),
        plain_key("buy", KeyShape::Text, "which buy's figure"),
        plain_key(
            "order",
            KeyShape::List(&KeyShape::Text),
            "in this order, highest figure first",
        ),
        plain_key("each", KeyShape::List(&KeyShape::Text), "for each of these"),
        plain_key(
            "relative-to",
            KeyShape::Text,
            "as a multiple of this question's figure",
        ),
        plain_key("at-least", KeyShape::Decimal, "at least"),
        plain_key("at-most", KeyShape::Decimal, "at most"),
        plain_key("about", KeyShape::Decimal, "or else about"),
        plain_key("within", KeyShape::Decimal, "give or take"),
        plain_key("per", KeyShape::Word(PerUnit::words), "for each"),
        plain_key(
            "spend",
            KeyShape::Whole(0, 100),
            "the most that anyone spends",
        ),
    ]]),
    "a claim",
);

/// The keys at the top of the file.
pub const CLAIMS: KeySpec = plain_key(
    "",
    KeyShape::Table(&[&[
        plain_key(
            "format",
            KeyShape::Whole(1, 1),
            "the version of the file's format",
        ),
        plain_key("rules", KeyShape::Text, "rules"),
        plain_key("roster", KeyShape::Text, "the party's file"),
        plain_key("threats", KeyShape::Text, "the file of threats"),
        plain_key("claim", KeyShape::List(&CLAIM.shape), "claims"),
    ]]),
    "a file of claims",
);
