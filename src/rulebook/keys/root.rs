//! The top-level keys of a rulebook, and the tables that make no rules.

use super::actions::ACTION;
use super::dice::{DICE, EXTENDED, RETRY, SPEND};
use super::experience::{THREAT, TYPICAL_CHARACTER, XP_KIND};
use super::modifiers::MODIFIER;
use super::powers::{ALIAS, FAMILY, NAMED_USE, POWER};
use super::questions::{COUNTER, GENERATION, STRIP, SUPPRESS, TEAMWORK, UNWEAVE};
use super::spec::KeyShape::{Action, Any, ByName, Decimal, Each, Flag, List, Table, Text, Whole};
use super::spec::{KeyDefault, KeyShape, KeySpec, NameKind, YIELDS, plain_key, rule_key};
use crate::mechanic::MAX_OWN_RESOURCES;
use crate::question::MAX_THREATS;

/// The key of `[default-action]` for one question.
const fn default_action(name: &'static str) -> KeySpec {
    rule_key(name, Action, "the action when none is named", |key| {
        format!(
            "the usual action{} is {}",
            key.to_question(),
            key.map_text_or(|action| action, "the first that can")
        )
    })
    .optional()
}

/// The table `[assumption.NAME]`.
const ASSUMPTION: KeySpec = plain_key(
    "NAME",
    Table(&[&[
        plain_key("key", List(&Text), "the keys that it is shown with")
            .with_default(KeyDefault::Required),
        plain_key("also", List(&Text), "other keys that its text speaks of"),
        YIELDS,
        plain_key(
            "always",
            Flag,
            "whether its text holds whatever their values",
        ),
        plain_key("text", Text, "its words"),
        plain_key("options", List(&Any), "the other readings of its first key"),
    ]]),
    "a ruling",
);

/// One side of the report's balance comparison.
const BALANCE_EXAMPLE: KeyShape = Table(&[&[
    plain_key("action", Action, "the action").with_default(KeyDefault::Required),
    plain_key("pool", Whole(1, 100), "its dice").with_default(KeyDefault::Required),
    plain_key("quoted", Decimal, "the average that is quoted for it"),
]]);

/// The keys of `[report]`.
const REPORT: &[KeySpec] = &[
    plain_key("effects", List(&Text), "the example's effects"),
    plain_key("baseline", Text, "the rulebook to compare with"),
    plain_key("reference", BALANCE_EXAMPLE, "who is measured against"),
    plain_key("rival", BALANCE_EXAMPLE, "who is measured"),
    plain_key("fight", Text, "the example fight"),
    plain_key(
        "fixed-difficulty",
        Flag,
        "whether the game never varies the difficulty",
    ),
    plain_key("hunger", Flag, "whether the game has Hunger dice"),
];

/// The table `[splat.NAME]`.
const SPLAT: KeySpec = plain_key(
    "NAME",
    Table(&[&[
        plain_key("also-called", List(&Text), "its other names"),
        plain_key("has", List(&Text), "the kinds of power that it can have")
            .naming(NameKind::PowerKind),
        plain_key(
            "implied-by",
            List(&Text),
            "what only a sheet of this splat has",
        ),
        plain_key(
            "includes",
            List(&Text),
            "the other splats that count as it in this game",
        )
        .naming(NameKind::Splat),
        plain_key(
            "unless-has",
            List(&Text),
            "the traits that keep those from counting as it",
        )
        .naming(NameKind::Trait),
    ]]),
    "a splat",
);

/// The table `[resource.NAME]`.
const RESOURCE: KeySpec = plain_key(
    "NAME",
    Table(&[&[
        plain_key("label", Text, "its name in words").usual(),
        plain_key("also-called", List(&Text), "its other headings on a roster").usual(),
    ]]),
    "a kind of points",
);

/// The keys of `[roster]`.
const ROSTER: &[KeySpec] = &[
    plain_key(
        "heading",
        ByName(&List(&Text)),
        "the other headings of each column",
    ),
    plain_key(
        "never-guessed",
        List(&Text),
        "words whose short forms stand for nothing else",
    ),
];

/// The keys of `[wording.question]`.
const QUESTION_NAMES: &[KeySpec] = &[
    plain_key("roll", Text, "its name for one roll"),
    plain_key("strip", Text, "its name for removing standing effects"),
    plain_key("counter", Text, "its name for stopping a spell"),
    plain_key("suppress", Text, "its name for silencing an item"),
    plain_key(
        "unweave",
        Text,
        "its name for undoing an effect over several rolls",
    ),
    plain_key("contest", Text, "its name for a roll against a rival's"),
    plain_key("extended", Text, "its name for adding up several rolls"),
];

/// The keys of `[wording]`.
const WORDING: &[KeySpec] = &[
    plain_key("characters", Text, "whom the game is about"),
    plain_key("action", Text, "the label of the menu of actions"),
    plain_key(
        "question",
        Table(&[QUESTION_NAMES]),
        "what each question is called",
    ),
    plain_key(
        "modifier",
        ByName(&Text),
        "the words on each modifier's button",
    ),
    plain_key(
        "search",
        ByName(&List(&Text)),
        "other words that find each modifier",
    ),
    plain_key(
        "rarely-used",
        List(&Text),
        "the modifiers that are kept under \"More\"",
    )
    .naming(NameKind::Modifier),
    plain_key(
        "example-power",
        Text,
        "the power that forms give as an example",
    ),
];

/// The whole catalogue, as the table that a rulebook file is. A form lists its keys in this order.
pub const ROOT: KeySpec = plain_key(
    "",
    Table(&[&[
        plain_key("format", Whole(1, 1), "the version of the file's format"),
        plain_key("extends", Text, "the rulebook that it changes"),
        plain_key("name", Text, "its name in the `rules` column"),
        plain_key("title", Text, "its title"),
        plain_key("description", Text, "what it is"),
        plain_key("dice", Table(DICE), "the dice")
            .usual()
            .with_default(KeyDefault::Required),
        plain_key("action", Each(MAX_ACTIONS, &ACTION), "actions").usual(),
        plain_key("spend", Table(&[SPEND]), "spending points")
            .usual()
            .found_by("mana, vitae, blood, quintessence")
            .with_default(KeyDefault::Required),
        plain_key(
            "default-action",
            Table(&[&[
                default_action("roll"),
                default_action("strip"),
                default_action("counter"),
                default_action("suppress"),
                default_action("unweave"),
            ]]),
            "the usual actions",
        ),
        plain_key("strip", Table(&[STRIP]), "dispelling")
            .usual()
            .with_default(KeyDefault::Required),
        plain_key("counter", Table(&[COUNTER]), "countering")
            .usual()
            .found_by("counterspell, countermagic")
            .with_default(KeyDefault::Required),
        plain_key("suppress", Table(&[SUPPRESS]), "suppressing items")
            .usual()
            .with_default(KeyDefault::Required),
        plain_key("unweave", Table(&[UNWEAVE]), "unweaving")
            .usual()
            .with_default(KeyDefault::Required),
        plain_key("extended", Table(&[EXTENDED]), "extended rolls")
            .with_default(KeyDefault::Required),
        plain_key("retry", Table(&[RETRY]), "retries").found_by("try again"),
        plain_key("teamwork", Table(&[TEAMWORK]), "teamwork")
            .found_by("assist, aid, cooperate")
            .with_default(KeyDefault::Required),
        rule_key("generation", Table(&[GENERATION]), "generation", |key| {
            key.subject_then("limits spending", "limits nothing")
        })
        .optional(),
        plain_key(
            "resource",
            Each(MAX_OWN_RESOURCES, &RESOURCE),
            "kinds of points of your own",
        )
        .usual()
        .found_by("resource, essence, glamour, gnosis, motes, fuel"),
        plain_key("modifier", Each(MAX_MODIFIERS, &MODIFIER), "modifiers").usual(),
        plain_key("family", Each(200, &FAMILY), "families of powers"),
        plain_key("power", Each(2000, &POWER), "powers"),
        plain_key(
            "use",
            Each(2000, &NAMED_USE),
            "uses of powers that have names of their own",
        ),
        plain_key("xp", Each(100, &XP_KIND), "prices in experience"),
        plain_key("splat", Each(200, &SPLAT), "splats"),
        plain_key("roster", Table(&[ROSTER]), "headings on character sheets"),
        plain_key("wording", Table(&[WORDING]), "the game's own words"),
        plain_key(
            "alias",
            Each(2000, &ALIAS),
            "other names of powers and traits",
        ),
        plain_key("threat", Each(MAX_THREATS, &THREAT), "the usual threats"),
        plain_key(
            "typical",
            Each(100, &TYPICAL_CHARACTER),
            "typical characters",
        ),
        plain_key("report", Table(&[REPORT]), "the report's examples"),
        plain_key("assumption", Each(1000, &ASSUMPTION), "rulings"),
    ]]),
    "a rulebook",
);

pub const MAX_ACTIONS: usize = 200;
pub const MAX_MODIFIERS: usize = 100;
