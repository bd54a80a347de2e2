//! The catalogue of questions.

use super::input::Input;
use super::input::Input::*;
use super::part::Part;
use crate::text::words::{Word, words};

words! {
    /// The questions.
    #[non_exhaustive]
    pub enum Kind {
        /// One roll of the dice.
        Roll = "roll",
        /// Removing standing effects from their bearer.
        Strip = "strip",
        /// Countering a spell as it is cast.
        Counter = "counter",
        /// Making a magic item inert.
        Suppress = "suppress",
        /// Undoing a standing effect over several rolls.
        Unweave = "unweave",
        /// One roll against a rival's.
        Contest = "contest",
        /// Adding up successes towards a target, over several rolls.
        Extended = "extended",
    }
}

pub struct Entry {
    pub about: &'static str,
    /// Its name in a menu.
    pub menu: &'static str,
    /// What it is to do this, to follow "can".
    pub deed: &'static str,
    pub doing: &'static str,
    /// The heading of its chances.
    pub shows: &'static str,
    /// What it takes beyond what every question does.
    parts: &'static [Part],
    inputs: &'static [Input],
    /// Those that have a CSV column only when they are given.
    rarer: &'static [Input],
    /// The parts that a form shows at first.
    pub usual: &'static [Part],
    /// What a form is filled in with at first, so that it has an answer.
    pub opening: &'static [(Input, u16)],
    /// Each a wish in game words, and the line that asks it.
    pub examples: &'static [(&'static str, &'static str)],
}

const ROLL: Entry = Entry {
    about: "One roll: botches, successes and both averages",
    menu: "Roll",
    deed: "be rolled",
    doing: "rolling",
    shows: "Chance of each number of successes",
    usual: &[Part::Number(Pool), Part::Number(Difficulty), Part::Number(Spend)],
    opening: &[(Pool, 6)],
    parts: &[Part::Threshold, Part::Helper],
    inputs: &[],
    rarer: &[Hunger],
    examples: &[
        ("Six dice at difficulty 8", "roll 6 8"),
        ("V5 with Hunger 2, needing 4", "roll --rules v5 --pool 6 --hunger 2 --threshold 4"),
        ("What does each point of mana buy?", "roll --pool 6 --difficulty 8 --spend 0..3"),
        (
            "Chart the botch rate",
            "roll --pool 1..10 --difficulty 4..9 --metric botch --chart botch.svg",
        ),
    ],
};

const STRIP: Entry = Entry {
    about: "Dispel standing effects from an enemy or an ally",
    menu: "Strip",
    deed: "strip standing effects",
    doing: "stripping",
    shows: "Chance to strip each effect",
    usual: &[Part::Action, Part::Number(Pool), Part::Number(Casts), Part::Target, Part::Effect],
    opening: &[(Pool, 6)],
    parts: &[Part::Effect, Part::Target, Part::Threshold, Part::Helper],
    inputs: &[Casts, HeldWits],
    rarer: &[Budget],
    examples: &[
        ("What can six dice strip?", "strip --pool 6"),
        (
            "Will it take his Stone Skin, or only our Hex?",
            "strip --pool 6 --effect \"Stone Skin:6\" --effect Hex:area:harmful",
        ),
        (
            "Which spell frees an ally of a charm, and leaves her Haste?",
            "strip --action all --pool 6 --target ally --effect Charm:3:harmful:mental --effect Haste:2",
        ),
        (
            "Wear an effect down over three casts",
            "strip --action purge --pool 6 --casts 1..3 --effect Invisibility:5",
        ),
    ],
};

const COUNTER: Entry = Entry {
    about: "Counter a spell as it is cast",
    menu: "Counter",
    deed: "counter a spell as it is cast",
    doing: "countering",
    shows: "What becomes of the spell",
    usual: &[
        Part::Action,
        Part::Number(Pool),
        Part::Number(Spend),
        Part::Number(Spell),
        Part::Against,
    ],
    opening: &[(Pool, 6), (Spell, 3)],
    parts: &[Part::Against, Part::Helper, Part::CasterWith],
    inputs: &[Spell, Rating, CasterPool, CasterDifficulty, Awareness],
    rarer: &[],
    examples: &[
        (
            "A sorcerer against a 4-success spell, with and without mana",
            "counter --pool 6 --spell 4 --spend 0..3",
        ),
        (
            "A mage against a caster who has yet to roll",
            "counter --action mage --pool 3 --caster-pool 5",
        ),
        ("Against a vampire's Celerity 4", "counter --pool 6 --against \"Celerity 4\""),
        ("What if a mage with Arete 3 joins in?", "counter --pool 6 --spell 3 --helper mage:3"),
    ],
};

const SUPPRESS: Entry = Entry {
    about: "Make a magic item inert for some turns",
    menu: "Suppress",
    deed: "suppress a magic item",
    doing: "suppressing",
    shows: "How long the item is inert",
    usual: &[Part::Action, Part::Number(Pool), Part::Item],
    opening: &[(Pool, 6)],
    parts: &[Part::Item, Part::Threshold, Part::Helper],
    inputs: &[],
    rarer: &[],
    examples: &[
        ("How long does Dispel Magic silence a sword?", "suppress --pool 6"),
        ("Greater Dispel on a wand", "suppress --action greater-dispel --pool 4..10 --item wand"),
    ],
};

const UNWEAVE: Entry = Entry {
    about: "Undo a standing effect over several rolls",
    menu: "Unweave",
    deed: "unweave a standing effect",
    doing: "unweaving",
    shows: "How the unweaving ends",
    usual: &[
        Part::Action,
        Part::Number(Pool),
        Part::Number(Willpower),
        Part::Number(Spend),
        Part::Number(Spell),
        Part::Against,
    ],
    opening: &[(Pool, 6), (Willpower, 5), (Spell, 3)],
    parts: &[Part::Against, Part::Helper],
    inputs: &[Spell, Rating, Imbued, Budget],
    rarer: &[Done, Rolled, Failed],
    examples: &[
        ("Unweave Majesty", "unweave --pool 6 --willpower 5 --against Majesty"),
        (
            "Two rolls in, she has two successes. Should she go on?",
            "unweave --pool 7 --willpower 6 --spell 5 --done 2 --rolled 2",
        ),
        (
            "A 5-success spell, with only 6 mana in hand",
            "unweave --pool 6 --willpower 6 --spell 5 --spend 0..3 --budget 6",
        ),
    ],
};

const CONTEST: Entry = Entry {
    about: "One roll against a rival's",
    menu: "Contest",
    deed: "be rolled against a rival",
    doing: "in a contest",
    shows: "How the contest ends",
    usual: &[
        Part::Number(Pool),
        Part::Number(Difficulty),
        Part::Number(RivalPool),
        Part::Number(RivalDifficulty),
    ],
    opening: &[(Pool, 6), (RivalPool, 5)],
    parts: &[Part::RivalWith],
    inputs: &[RivalPool, RivalDifficulty],
    rarer: &[],
    examples: &[
        ("Six dice at difficulty 5 against five", "contest --pool 6 --difficulty 5 --rival-pool 5"),
        (
            "What if the rival is wounded?",
            "contest --pool 6 --rival-pool 7 --rival-with wounded=0..3",
        ),
    ],
};

const EXTENDED: Entry = Entry {
    about: "Add up successes towards a target, over several rolls",
    menu: "Extended",
    deed: "make an extended roll",
    doing: "making an extended roll",
    shows: "How the extended roll ends",
    usual: &[
        Part::Number(Pool),
        Part::Number(Difficulty),
        Part::Number(Needed),
        Part::Number(Rolls),
    ],
    opening: &[(Pool, 6), (Needed, 10), (Rolls, 5)],
    parts: &[Part::Helper],
    inputs: &[Needed, Rolls],
    rarer: &[Done, Rolled, Failed],
    examples: &[
        ("Fifteen successes in seven rolls", "extended --pool 7 --needed 15 --rolls 7"),
        (
            "What if each failure makes it harder?",
            "extended --pool 3 --needed 5 --rolls 6 --set retry.difficulty-change=1",
        ),
    ],
};

impl Kind {
    /// Those that an action can have a table of rules for.
    pub(crate) const TABLED: &[Kind] = Kind::ALL.split_at(Kind::Contest as usize).0;

    /// The question whose rules it goes by. Those of dice alone need no action, as `roll` doesn't.
    pub(crate) fn table(self) -> Kind {
        if Kind::TABLED.contains(&self) { self } else { Kind::Roll }
    }

    /// The part that holds the modifiers of the other side's roll, and the input that is its pool.
    pub(crate) fn other_side(self) -> (Part, Input) {
        if self == Kind::Contest {
            (Part::RivalWith, RivalPool)
        } else {
            (Part::CasterWith, CasterPool)
        }
    }

    pub(crate) fn entry(self) -> &'static Entry {
        match self {
            Kind::Roll => &ROLL,
            Kind::Strip => &STRIP,
            Kind::Counter => &COUNTER,
            Kind::Suppress => &SUPPRESS,
            Kind::Unweave => &UNWEAVE,
            Kind::Contest => &CONTEST,
            Kind::Extended => &EXTENDED,
        }
    }

    /// All the numbers that the question takes.
    pub(crate) fn inputs(self) -> Vec<Input> {
        [&self.columns(), self.entry().rarer, &[WillpowerPoints]].concat()
    }

    /// The numbers that its CSV always has columns for, in order.
    pub(crate) fn columns(self) -> Vec<Input> {
        [&[Pool, Difficulty, Spend, Level, Generation, Willpower], self.entry().inputs].concat()
    }

    /// The parts that may be typed with no flag, in order: `roll 6 8`.
    pub(crate) fn bare_parts(self) -> &'static [Part] {
        if self == Kind::Roll { &[Part::Number(Pool), Part::Number(Difficulty)] } else { &[] }
    }

    /// All that the question takes, but for the choice of rules.
    pub(crate) fn parts(self) -> Vec<Part> {
        let numbers: Vec<Part> = self.inputs().into_iter().map(Part::Number).collect();
        [&[Part::Action, Part::With], self.entry().parts, &numbers, &[Part::Vary]].concat()
    }
}
