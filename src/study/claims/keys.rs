//! The keys of a claims file, with their names in words.

use crate::rulebook::keys::Shape::*;
use crate::rulebook::keys::{Spec, Usual, plain};
use crate::text::words::{Word as _, words};

words! {
    pub enum Per { Point = "point" }
}

pub const CLAIM: Spec = plain(
    "",
    Table(&[&[
        plain("says", Text, "the claim in your own words"),
        plain("question", Text, "the question").or(Usual::Needed),
        plain("metric", Text, "the figure").or(Usual::Needed),
        plain("combatant", Text, "whose figure"),
        plain("spell", Text, "which spell's figure"),
        plain("order", List(&Text), "in this order, highest figure first"),
        plain("each", List(&Text), "for each of these"),
        plain("relative-to", Text, "as a multiple of this question's figure"),
        plain("at-least", Decimal, "at least"),
        plain("at-most", Decimal, "at most"),
        plain("about", Decimal, "or else about"),
        plain("within", Decimal, "give or take"),
        plain("per", Word(Per::words), "for each"),
        plain("spend", Whole(0, 100), "the most that anyone spends"),
    ]]),
    "a claim",
);

pub const CLAIMS: Spec = plain(
    "",
    Table(&[&[
        plain("format", Whole(1, 1), "the version of the file's format"),
        plain("rules", Text, "rules"),
        plain("roster", Text, "the party's file"),
        plain("claim", List(&CLAIM.shape), "claims"),
    ]]),
    "a file of claims",
);
