//! The catalogue of questions: one entry of facts for each [`Kind`].

use super::flag::Flag;
use super::input::Input;
use crate::text::keyword_enum::{Word, words};

words! {
    /// The kinds of question that can be asked.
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

/// The facts about one kind of question.
pub struct KindInfo {
    /// The one-line summary in the help.
    pub about: &'static str,
    /// Its name in a menu.
    pub menu_label: &'static str,
    /// The words that follow "can", as in "can strip standing effects".
    pub verb_phrase: &'static str,
    /// The name of the activity, as in "countering".
    pub gerund: &'static str,
    /// The heading above its chances.
    pub heading: &'static str,
    /// The fields that a form shows without a tap, in order, wherever they can take effect.
    pub main_fields: &'static [Flag],
    /// The numbers that may run across the table of nearby odds, the most telling first.
    pub nearby_inputs: &'static [Input],
    /// What a new form is filled in with, so that it has an answer.
    pub starting_values: &'static [(Input, u16)],
    /// The flags that it takes besides numbers, beyond those that every question takes.
    flags: &'static [Flag],
    /// The numbers that it takes beyond [`COMMON_INPUTS`], and that always have a CSV column.
    inputs: &'static [Input],
    /// The numbers that have a CSV column only when they are given.
    optional_inputs: &'static [Input],
    /// Whether an action can have a table of rules for it. If not, it goes by those of `roll`.
    has_own_rules: bool,
    /// The flags of the other side's roll. A question with no other side has [`CASTER`].
    opponent: OpponentFlags,
    /// This is `None` if none of its metrics depends on `--threshold`.
    pub(super) thresholds: Option<ThresholdInfo>,
    pub(super) missing_strength: MissingStrength,
    /// Each example is a wish in game words, and the line that asks it.
    pub examples: &'static [(&'static str, &'static str)],
}

/// The flags that describe the roll of the other side.
struct OpponentFlags {
    modifiers: Flag,
    pool: Input,
}

/// How a question uses `--threshold`.
pub(super) struct ThresholdInfo {
    /// The names of the metrics that have one figure for each threshold.
    pub metrics: &'static [&'static str],
    /// When no threshold is given, at least those from 1 to this are reported.
    pub default_max: u16,
}

/// What a question does when nothing says how strong the opposed spell is.
pub(super) enum MissingStrength {
    /// It needs no strength.
    Allowed,
    /// It is answered for spells of 1 to 5 successes.
    SweepSpells,
    /// It has no answer.
    Refused,
}

const CASTER: OpponentFlags = OpponentFlags {
    modifiers: Flag::CasterWith,
    pool: Input::CasterPool,
};

const RIVAL: OpponentFlags = OpponentFlags {
    modifiers: Flag::RivalWith,
    pool: Input::RivalPool,
};

/// Every question takes these numbers, and has CSV columns for them.
const COMMON_INPUTS: [Input; 6] = [
    Input::Pool,
    Input::Difficulty,
    Input::Spend,
    Input::Level,
    Input::Generation,
    Input::Willpower,
];

const ROLL: KindInfo = KindInfo {
    about: "One roll: botches, successes and both averages",
    menu_label: "Roll",
    verb_phrase: "be rolled",
    gerund: "rolling",
    heading: "Chance of each number of successes",
    main_fields: &[
        Flag::Number(Input::Pool),
        Flag::Number(Input::Difficulty),
        Flag::Threshold,
        Flag::Number(Input::Hunger),
    ],
    nearby_inputs: &[Input::Difficulty],
    starting_values: &[(Input::Pool, 6)],
    flags: &[Flag::Threshold, Flag::Helper],
    inputs: &[],
    optional_inputs: &[Input::Hunger],
    has_own_rules: true,
    opponent: CASTER,
    thresholds: Some(ThresholdInfo {
        metrics: &["at_least", "critical", "messy_critical", "bestial_failure"],
        default_max: 5,
    }),
    missing_strength: MissingStrength::Allowed,
    examples: &[
        ("Six dice at difficulty 8", "roll 6 8"),
        (
            "V5 with Hunger 2, needing 4",
            "roll --rules v5 --pool 6 --hunger 2 --threshold 4",
        ),
        (
            "What does each point of mana buy?",
            "roll --pool 6 --difficulty 8 --spend 0..3",
        ),
        (
            "Chart the botch rate",
            "roll --pool 1..10 --difficulty 4..9 --metric botch --chart botch.svg",
        ),
    ],
};

const STRIP: KindInfo = KindInfo {
    about: "Dispel standing effects from an enemy or an ally",
    menu_label: "Strip",
    verb_phrase: "strip standing effects",
    gerund: "removing effects",
    heading: "Chance to remove each effect",
    main_fields: &[
        Flag::Action,
        Flag::Number(Input::Pool),
        Flag::Effect,
        Flag::Target,
        Flag::Number(Input::Casts),
        Flag::Number(Input::Spend),
    ],
    nearby_inputs: &[Input::Casts],
    starting_values: &[(Input::Pool, 6)],
    flags: &[
        Flag::Effect,
        Flag::Target,
        Flag::Threshold,
        Flag::Helper,
        Flag::CasterWith,
    ],
    inputs: &[Input::Casts, Input::HeldWits],
    optional_inputs: &[Input::Budget, Input::CasterPool, Input::CasterDifficulty],
    has_own_rules: true,
    opponent: CASTER,
    thresholds: Some(ThresholdInfo {
        metrics: &["stripped"],
        default_max: 8,
    }),
    missing_strength: MissingStrength::Allowed,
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
            "All that we know of the spell is that its caster rolls six dice",
            "strip --pool 7 --caster-pool 6",
        ),
        (
            "Wear an effect down over three casts",
            "strip --action purge --pool 6 --casts 1..3 --effect Invisibility:5",
        ),
    ],
};

const COUNTER: KindInfo = KindInfo {
    about: "Counter a spell as it is cast",
    menu_label: "Counter",
    verb_phrase: "counter a spell as it is cast",
    gerund: "countering",
    heading: "What becomes of the spell",
    main_fields: &[
        Flag::Action,
        Flag::Number(Input::Pool),
        Flag::Against,
        Flag::Number(Input::Spell),
        Flag::Number(Input::CasterPool),
        Flag::Number(Input::Rating),
        Flag::Number(Input::Level),
        Flag::Number(Input::CasterDifficulty),
        Flag::Number(Input::Spend),
    ],
    nearby_inputs: &[Input::Spell, Input::CasterPool, Input::Spend],
    starting_values: &[(Input::Pool, 6), (Input::Spell, 3)],
    flags: &[Flag::Against, Flag::Helper, Flag::CasterWith],
    inputs: &[
        Input::Spell,
        Input::Rating,
        Input::CasterPool,
        Input::CasterDifficulty,
        Input::Awareness,
    ],
    optional_inputs: &[],
    has_own_rules: true,
    opponent: CASTER,
    thresholds: None,
    missing_strength: MissingStrength::SweepSpells,
    examples: &[
        (
            "A sorcerer against a 4-success spell, with and without mana",
            "counter --pool 6 --spell 4 --spend 0..3",
        ),
        (
            "A mage against a caster who has yet to roll",
            "counter --action mage --pool 3 --caster-pool 5",
        ),
        (
            "Against a vampire's Celerity 4",
            "counter --pool 6 --against \"Celerity 4\"",
        ),
        (
            "What if a mage with Arete 3 joins in?",
            "counter --pool 6 --spell 3 --helper mage:3",
        ),
    ],
};

const SUPPRESS: KindInfo = KindInfo {
    about: "Make a magic item inert for some turns",
    menu_label: "Suppress",
    verb_phrase: "suppress a magic item",
    gerund: "suppressing",
    heading: "How long the item is inert",
    main_fields: &[
        Flag::Action,
        Flag::Number(Input::Pool),
        Flag::Item,
        Flag::Threshold,
        Flag::Number(Input::Spend),
    ],
    nearby_inputs: &[Input::Spend],
    starting_values: &[(Input::Pool, 6)],
    flags: &[Flag::Item, Flag::Threshold, Flag::Helper],
    inputs: &[],
    optional_inputs: &[],
    has_own_rules: true,
    opponent: CASTER,
    thresholds: Some(ThresholdInfo {
        metrics: &["at_least"],
        default_max: 5,
    }),
    missing_strength: MissingStrength::Allowed,
    examples: &[
        (
            "How long does Dispel Magic silence a sword?",
            "suppress --pool 6",
        ),
        (
            "Greater Dispel on a wand",
            "suppress --action greater-dispel --pool 4..10 --item wand",
        ),
    ],
};

const UNWEAVE: KindInfo = KindInfo {
    about: "Undo a standing effect over several rolls",
    menu_label: "Unweave",
    verb_phrase: "unweave a standing effect",
    gerund: "unweaving",
    heading: "How the unweaving ends",
    main_fields: &[
        Flag::Action,
        Flag::Number(Input::Pool),
        Flag::Against,
        Flag::Number(Input::Spell),
        Flag::Number(Input::CasterPool),
        Flag::Number(Input::Rating),
        Flag::Number(Input::Level),
        Flag::Number(Input::CasterDifficulty),
        Flag::Number(Input::Imbued),
        Flag::Number(Input::Willpower),
        Flag::Within,
        Flag::Number(Input::Spend),
    ],
    nearby_inputs: &[Input::Spell, Input::CasterPool, Input::Spend],
    starting_values: &[(Input::Pool, 6), (Input::Willpower, 5), (Input::Spell, 3)],
    flags: &[Flag::Against, Flag::Helper, Flag::CasterWith, Flag::Within],
    inputs: &[Input::Spell, Input::Rating, Input::Imbued, Input::Budget],
    optional_inputs: &[
        Input::Done,
        Input::Rolled,
        Input::Failed,
        Input::CasterPool,
        Input::CasterDifficulty,
    ],
    has_own_rules: true,
    opponent: CASTER,
    thresholds: None,
    missing_strength: MissingStrength::Refused,
    examples: &[
        (
            "Unweave Majesty",
            "unweave --pool 6 --willpower 5 --against Majesty",
        ),
        (
            "Two rolls in, she has two successes. Should she go on?",
            "unweave --pool 7 --willpower 6 --spell 5 --done 2 --rolled 2",
        ),
        (
            "A ward from a caster with five dice, and half an hour to break it",
            "unweave --pool 7 --willpower 6 --against \"Ward 3\" --caster-pool 5 --within \"30 minutes\"",
        ),
        (
            "A 5-success spell, with only 6 mana in hand",
            "unweave --pool 6 --willpower 6 --spell 5 --spend 0..3 --budget 6",
        ),
    ],
};

const CONTEST: KindInfo = KindInfo {
    about: "One roll against a rival's",
    menu_label: "Contest",
    verb_phrase: "be rolled against a rival",
    gerund: "in a contest",
    heading: "How the contest ends",
    main_fields: &[
        Flag::Number(Input::Pool),
        Flag::Number(Input::Difficulty),
        Flag::Number(Input::RivalPool),
        Flag::Number(Input::RivalDifficulty),
    ],
    nearby_inputs: &[Input::RivalPool],
    starting_values: &[(Input::Pool, 6), (Input::RivalPool, 5)],
    flags: &[Flag::RivalWith],
    inputs: &[Input::RivalPool, Input::RivalDifficulty],
    optional_inputs: &[],
    has_own_rules: false,
    opponent: RIVAL,
    thresholds: None,
    missing_strength: MissingStrength::Allowed,
    examples: &[
        (
            "Six dice at difficulty 5 against five",
            "contest --pool 6 --difficulty 5 --rival-pool 5",
        ),
        (
            "What if the rival is wounded?",
            "contest --pool 6 --rival-pool 7 --rival-with wounded=0..3",
        ),
    ],
};

const EXTENDED: KindInfo = KindInfo {
    about: "Add up successes towards a target, over several rolls",
    menu_label: "Extended",
    verb_phrase: "make an extended roll",
    gerund: "making an extended roll",
    heading: "How the extended roll ends",
    main_fields: &[
        Flag::Number(Input::Pool),
        Flag::Number(Input::Difficulty),
        Flag::Number(Input::Needed),
        Flag::Number(Input::Rolls),
    ],
    nearby_inputs: &[Input::Rolls],
    starting_values: &[(Input::Pool, 6), (Input::Needed, 10), (Input::Rolls, 5)],
    flags: &[Flag::Helper],
    inputs: &[Input::Needed, Input::Rolls],
    optional_inputs: &[Input::Done, Input::Rolled, Input::Failed],
    has_own_rules: false,
    opponent: CASTER,
    thresholds: None,
    missing_strength: MissingStrength::Allowed,
    examples: &[
        (
            "Fifteen successes in seven rolls",
            "extended --pool 7 --needed 15 --rolls 7",
        ),
        (
            "What if each failure makes it harder?",
            "extended --pool 3 --needed 5 --rolls 6 --set retry.difficulty-change=1",
        ),
    ],
};

impl Kind {
    /// The kinds that an action can have a table of rules for.
    pub(crate) const WITH_OWN_RULES: &[Kind] = kinds_with_own_rules();

    pub(crate) const fn info(self) -> &'static KindInfo {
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

    /// Gives the kind whose rules this one goes by. Like `roll`, a question of dice alone needs no
    /// action.
    pub(crate) fn rules_kind(self) -> Kind {
        if self.info().has_own_rules {
            self
        } else {
            Kind::Roll
        }
    }

    /// Gives the flag that holds the modifiers of the other side's roll, and the input of its pool.
    pub(crate) fn opponent_flags(self) -> (Flag, Input) {
        let opponent = &self.info().opponent;
        (opponent.modifiers, opponent.pool)
    }

    /// Lists all the numbers that the question takes.
    pub(crate) fn inputs(self) -> Vec<Input> {
        let mut inputs = self.columns();
        inputs.extend(self.info().optional_inputs);
        inputs.push(Input::WillpowerPoints);
        inputs
    }

    /// Lists the numbers that its CSV always has columns for, in order.
    pub(crate) fn columns(self) -> Vec<Input> {
        [&COMMON_INPUTS, self.info().inputs].concat()
    }

    /// Lists all the flags that the question takes, except those that choose the rules.
    pub(crate) fn flags(self) -> Vec<Flag> {
        let mut flags = vec![Flag::Action, Flag::With];
        flags.extend(self.info().flags);
        flags.extend(self.inputs().into_iter().map(Flag::Number));
        flags.push(Flag::Vary);
        flags
    }
}

/// Finds the kinds that have rules of their own, at compile time.
///
/// They must be declared first, because a rulebook indexes its default actions by `kind as usize`.
const fn kinds_with_own_rules() -> &'static [Kind] {
    let mut count = 0;
    let mut index = 0;
    while index < Kind::ALL.len() {
        if Kind::ALL[index].info().has_own_rules {
            assert!(
                index == count,
                "declare the kinds that have their own rules before the others"
            );
            count += 1;
        }
        index += 1;
    }
    Kind::ALL.split_at(count).0
}
