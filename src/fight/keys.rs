//! The catalogue of an encounter file's keys: each one's type, range, default and label.
//!
//! The reader checks files against it, and the page draws its form for a fight from it.

use super::encounter::MAX_ROUNDS;
use super::spell::{MAX_DURATION, SpellKind};
use crate::mechanic::MAX_POINTS_HELD;
use crate::question::{Item, Kind, MAX_EFFECTS};
use crate::rulebook::keys::{KeyDefault, KeyShape, KeySpec, plain_key};
use crate::text::keyword_enum::{Word, words};

words! {
    /// The values of `order`: whether turns follow the file, or are shuffled in each round.
    pub enum TurnOrder { File = "file", Shuffled = "shuffled" }
}

words! {
    /// The values of a spell's `targets`.
    pub enum SpellTargets { Single = "single", Multi = "multi" }
}

words! {
    /// The values of a tactic's `do`.
    pub enum TacticVerb {
        Cast = "cast",
        Strip = "strip",
        Cleanse = "cleanse",
        Hold = "hold",
        React = "react",
        Unweave = "unweave",
        Suppress = "suppress",
    }
}

impl TacticVerb {
    /// Returns the words for it in the page's form.
    pub fn label(self) -> &'static str {
        match self {
            TacticVerb::Cast => "Cast a spell",
            TacticVerb::Strip => "Strip an enemy",
            TacticVerb::Cleanse => "Cleanse an ally",
            TacticVerb::Hold => "Hold an action, to counter",
            TacticVerb::React => "Counter unannounced",
            TacticVerb::Unweave => "Unweave an effect",
            TacticVerb::Suppress => "Suppress an enemy's item",
        }
    }

    /// Returns the question that the tactic's action must be able to answer. A cast has no action.
    pub fn question_kind(self) -> Option<Kind> {
        match self {
            TacticVerb::Cast => None,
            TacticVerb::Strip | TacticVerb::Cleanse => Some(Kind::Strip),
            TacticVerb::Hold | TacticVerb::React => Some(Kind::Counter),
            TacticVerb::Unweave => Some(Kind::Unweave),
            TacticVerb::Suppress => Some(Kind::Suppress),
        }
    }

    /// Lists the keys that a tactic with this verb may have.
    pub fn allowed_keys(self) -> &'static [&'static str] {
        match self {
            TacticVerb::Cast => &["do", "spell", "reserve", "on"],
            _ => &["do", "spell", "reserve", "action", "spend", "with", "least"],
        }
    }
}

/// The shape of a combatant's points of any resource but Willpower.
pub const POINTS_IN_HAND: KeyShape = KeyShape::Whole(0, MAX_POINTS_HELD as i32);

/// The keys of a `[spell.NAME]` table.
pub const SPELL_SPEC: KeySpec = plain_key(
    "NAME",
    KeyShape::Table(&[&[
        plain_key("kind", KeyShape::Word(SpellKind::words), "kind")
            .with_default(KeyDefault::Required),
        plain_key("targets", KeyShape::Word(SpellTargets::words), "targets")
            .with_default(KeyDefault::Word("single")),
        plain_key("pool", KeyShape::Whole(1, 100), "caster's dice"),
        plain_key("difficulty", KeyShape::Whole(2, 15), "caster's difficulty"),
        plain_key("rating", KeyShape::Whole(1, 10), "rating, if not rolled"),
        plain_key("level", KeyShape::Whole(1, 10), "level").with_default(KeyDefault::Whole(1)),
        plain_key(
            "duration",
            KeyShape::Whole(1, MAX_DURATION as i32),
            "rounds that it lasts",
        ),
        plain_key("imbued", KeyShape::Whole(0, 1000), "points imbued")
            .with_default(KeyDefault::Whole(0)),
        plain_key("worth", KeyShape::Decimal, "what it scores").with_default(KeyDefault::Whole(1)),
        plain_key("stored", KeyShape::Flag, "whether it is stored magic")
            .with_default(KeyDefault::Flag(false)),
        plain_key("mental", KeyShape::Flag, "whether it is mental")
            .with_default(KeyDefault::Flag(false)),
        plain_key(
            "loses-action",
            KeyShape::Flag,
            "whether its bearer loses each action",
        )
        .with_default(KeyDefault::Flag(false)),
        plain_key(
            "with",
            KeyShape::List(&KeyShape::Modifier),
            "modifiers on its bearer's rolls, as in wounded=2",
        ),
        plain_key("item", KeyShape::Text, "the item that casts it"),
        plain_key("cost", KeyShape::Cost, "cost"),
    ]]),
    "a spell",
);

/// The keys of one entry in a combatant's `tactics`.
pub const TACTIC_SPEC: KeySpec = plain_key(
    "",
    KeyShape::Table(&[&[
        plain_key("do", KeyShape::Word(TacticVerb::words), "what to do")
            .with_default(KeyDefault::Required),
        plain_key("action", KeyShape::Action, "the action"),
        plain_key(
            "spell",
            KeyShape::List(&KeyShape::Text),
            "the spell to cast, or the only ones to answer",
        ),
        plain_key(
            "on",
            KeyShape::List(&KeyShape::Text),
            "on whom: names, self, ally or enemy",
        ),
        plain_key("with", KeyShape::List(&KeyShape::Modifier), "modifiers"),
        plain_key("spend", KeyShape::Whole(0, 100), "the most to spend")
            .with_default(KeyDefault::Whole(0)),
        plain_key("least", KeyShape::Whole(1, 100), "the weakest to answer")
            .with_default(KeyDefault::Whole(1)),
        plain_key("reserve", KeyShape::Whole(0, 1000), "points to keep")
            .with_default(KeyDefault::Whole(0)),
    ]]),
    "a tactic",
);

/// The keys of a `[[side.combatant]]` table. It also has one for each of the rulebook's own resources.
pub const COMBATANT_SPEC: KeySpec = plain_key(
    "",
    KeyShape::Table(&[&[
        plain_key("name", KeyShape::Text, "name").with_default(KeyDefault::Required),
        plain_key("mana", POINTS_IN_HAND, "mana"),
        plain_key("vitae", POINTS_IN_HAND, "vitae"),
        plain_key("quintessence", POINTS_IN_HAND, "quintessence"),
        plain_key("willpower", KeyShape::Whole(0, 20), "Willpower"),
        plain_key("wits", KeyShape::Whole(1, 100), "Wits, for a held action"),
        plain_key("awareness", KeyShape::Whole(1, 100), "Awareness pool"),
        plain_key("generation", KeyShape::Whole(1, 20), "generation"),
        plain_key(
            "place",
            KeyShape::Text,
            "place: a dispel reaches all who share it",
        ),
        plain_key(
            "effects",
            KeyShape::List(&KeyShape::Text),
            "effects borne at the start, as in Shield:4",
        ),
        plain_key(
            "actions",
            KeyShape::ByName(&KeyShape::Whole(1, 100)),
            "dice for each action",
        ),
        plain_key(
            "items",
            KeyShape::ByName(&KeyShape::Word(Item::words)),
            "items",
        ),
        plain_key(
            "tactics",
            KeyShape::List(&TACTIC_SPEC.shape),
            "tactics, in order",
        ),
    ]]),
    "a combatant",
);

/// The keys of a `[[side]]` table.
pub const SIDE_SPEC: KeySpec = plain_key(
    "",
    KeyShape::Table(&[&[
        plain_key("name", KeyShape::Text, "name"),
        plain_key(
            "combatant",
            KeyShape::List(&COMBATANT_SPEC.shape),
            "combatants",
        ),
    ]]),
    "a side",
);

/// The keys at the top of the file.
pub const FIGHT_SPEC: KeySpec = plain_key(
    "",
    KeyShape::Table(&[&[
        plain_key(
            "format",
            KeyShape::Whole(1, 1),
            "the version of the file's format",
        ),
        plain_key("title", KeyShape::Text, "title"),
        plain_key("rules", KeyShape::Text, "rules").with_default(KeyDefault::Required),
        plain_key("rounds", KeyShape::Whole(1, MAX_ROUNDS as i32), "rounds")
            .with_default(KeyDefault::Required),
        plain_key("order", KeyShape::Word(TurnOrder::words), "order of turns")
            .with_default(KeyDefault::Word("file")),
        plain_key("spell", KeyShape::Each(MAX_EFFECTS, &SPELL_SPEC), "spells"),
        plain_key("side", KeyShape::List(&SIDE_SPEC.shape), "sides"),
    ]]),
    "a fight",
);
