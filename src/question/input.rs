//! The catalogue of the game numbers that questions take, and small collections of them.

use std::ops::{Index, IndexMut, RangeInclusive};

use crate::text::keyword_enum::{Word, words};

words! {
    /// A game number that a question can take, or sweep. Each is also a flag.
    #[non_exhaustive]
    pub enum Input {
        /// Dice rolled.
        Pool = "pool",
        /// The base difficulty, in place of the rulebook's.
        Difficulty = "difficulty",
        /// Points spent on each roll to lower its difficulty.
        Spend = "spend",
        /// The opposed power's level.
        Level = "level",
        /// A vampire's generation.
        Generation = "generation",
        /// The Willpower rating.
        Willpower = "willpower",
        /// The most casts to make.
        Casts = "casts",
        /// The Wits pool of someone who held the action.
        HeldWits = "held-wits",
        /// The successes with which the opposed spell was cast.
        Spell = "spell",
        /// The rating of an unrolled power's user.
        Rating = "rating",
        /// The opposing caster's pool.
        CasterPool = "caster-pool",
        /// The opposing caster's difficulty.
        CasterDifficulty = "caster-difficulty",
        /// The pool for noticing the spell.
        Awareness = "awareness",
        /// Points imbued in the effect, to be matched by a sacrifice.
        Imbued = "imbued",
        /// Points in hand for the whole attempt.
        Budget = "budget",
        /// The successes that an attempt under way already has.
        Done = "done",
        /// The rolls that an attempt under way has made.
        Rolled = "rolled",
        /// Willpower in hand, where that is less than the rating.
        WillpowerPoints = "willpower-points",
        /// How many of the dice are Hunger dice.
        Hunger = "hunger",
        /// The rival's pool in a contest.
        RivalPool = "rival-pool",
        /// The rival's difficulty.
        RivalDifficulty = "rival-difficulty",
        /// The successes that an extended roll must reach.
        Needed = "needed",
        /// The most rolls that it may take.
        Rolls = "rolls",
        /// The rolls of an attempt under way that scored nothing.
        Failed = "failed",
    }
}

/// An input's entry in the catalogue.
struct InputInfo {
    range: RangeInclusive<u16>,
    label: &'static str,
    help: &'static str,
}

impl Input {
    pub(crate) const DIFFICULTIES: [Input; 3] = [
        Input::Difficulty,
        Input::CasterDifficulty,
        Input::RivalDifficulty,
    ];

    fn info(self) -> InputInfo {
        let entry = |range, label, help| InputInfo { range, label, help };
        match self {
            Input::Pool => entry(1..=100, "Dice", "Dice rolled"),
            Input::Difficulty => entry(
                2..=15,
                "Difficulty",
                "Replaces the base difficulty; modifiers and the spend still apply. In v5 and exalted, the successes needed",
            ),
            Input::Spend => entry(
                0..=100,
                "Spend",
                "Points spent on each roll, which lower its difficulty unless the rules say otherwise [default: 0]",
            ),
            Input::Level => entry(
                1..=10,
                "Level",
                "The level of the opposed power [default: 1]",
            ),
            Input::Generation => entry(
                1..=20,
                "Generation",
                "A vampire's generation, which limits vitae per turn",
            ),
            Input::Willpower => entry(1..=20, "Willpower", "The Willpower rating"),
            Input::Casts => entry(1..=100, "Casts", "The most casts to make [default: 1]"),
            Input::HeldWits => entry(
                1..=100,
                "Wits",
                "The Wits of someone who held the action, rolled before each cast",
            ),
            Input::Spell => entry(
                1..=100,
                "Spell successes",
                "The successes with which the spell was cast",
            ),
            Input::Rating => entry(
                1..=10,
                "Rating",
                "For an unrolled power, its user's dots [default: the level]",
            ),
            Input::CasterPool => entry(
                1..=100,
                "Caster's dice",
                "The dice of a caster who has yet to roll, or whose successes are not known",
            ),
            Input::CasterDifficulty => entry(
                2..=15,
                "Caster's difficulty",
                "That caster's difficulty [default: the rulebook's, for the power if one is named]",
            ),
            Input::Awareness => entry(
                1..=100,
                "Awareness",
                "The pool for noticing the spell first",
            ),
            Input::Imbued => entry(
                0..=1000,
                "Imbued",
                "Points imbued in the effect, to be matched by a sacrifice [default: 0]",
            ),
            Input::Budget => entry(
                0..=1000,
                "Budget",
                "Points in hand now, of the action's own resource, for the whole attempt",
            ),
            Input::Done => entry(
                0..=200,
                "Successes so far",
                "The successes of an attempt under way [default: 0]",
            ),
            Input::Rolled => entry(
                0..=100,
                "Rolls made",
                "The rolls that it has made [default: 0]",
            ),
            Input::Hunger => entry(0..=100, "Hunger", "How many of the dice are Hunger dice"),
            Input::RivalPool => entry(1..=100, "Rival's dice", "The rival's dice"),
            Input::RivalDifficulty => entry(
                2..=15,
                "Rival's difficulty",
                "The rival's difficulty [default: the rulebook's]",
            ),
            Input::Needed => entry(1..=200, "Successes needed", "The successes to reach"),
            Input::Rolls => entry(1..=100, "Most rolls", "The most rolls that may be made"),
            Input::Failed => entry(
                0..=100,
                "Rolls failed",
                "Those that scored nothing, where that makes a retry harder [default: the fewest]",
            ),
            Input::WillpowerPoints => entry(
                0..=20,
                "Willpower in hand",
                "Willpower in hand [default: the rating]",
            ),
        }
    }

    /// Gives the values that are valid under any dice.
    pub(crate) fn range(self) -> RangeInclusive<u16> {
        self.info().range
    }

    /// Gives the range with what only some dice allow: a pool of 0, or a difficulty of 1 where
    /// it counts successes.
    pub(crate) fn widest_range(self) -> RangeInclusive<u16> {
        match self {
            Input::Pool | Input::CasterPool | Input::RivalPool => 0..=*self.range().end(),
            Input::Difficulty => 1..=*self.range().end(),
            _ => self.range(),
        }
    }

    pub(crate) fn label(self) -> &'static str {
        self.info().label
    }

    /// Gives the number that the first tap on its empty field leads to, where it has no default.
    pub(crate) fn typical_value(self) -> u16 {
        match self {
            Input::Generation => 13,
            Input::Needed => 10,
            Input::Pool | Input::CasterPool | Input::RivalPool => 6,
            Input::Difficulty | Input::CasterDifficulty | Input::RivalDifficulty => 6,
            Input::Willpower | Input::Awareness | Input::Budget | Input::Rolls => 5,
            Input::HeldWits => 3,
            _ => 1,
        }
    }

    /// Lists the words besides its label and its help by which a search finds its field.
    pub(crate) fn search_words(self) -> &'static str {
        match self {
            Input::Difficulty | Input::CasterDifficulty | Input::RivalDifficulty => {
                "target number TN"
            }
            Input::Spend | Input::Budget => "pay cost budget points left",
            Input::Generation => "blood per turn limit",
            Input::HeldWits => "held action waiting",
            Input::Awareness => "notice perception sense",
            Input::Done | Input::Rolled | Input::Failed => "progress already continue",
            Input::WillpowerPoints => "WP temporary left",
            _ => "",
        }
    }

    pub(crate) fn help(self) -> &'static str {
        self.info().help
    }
}

/// The numbers of one cell. An input that was not given is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Inputs([Option<u16>; Input::ALL.len()]);

impl Inputs {
    pub fn from_pairs(values: &[(Input, u16)]) -> Inputs {
        let mut inputs = Inputs::default();
        for &(input, value) in values {
            inputs[input] = Some(value);
        }
        inputs
    }

    pub fn with(mut self, input: Input, value: impl Into<Option<u16>>) -> Inputs {
        self[input] = value.into();
        self
    }

    /// Gives the input's number, after setting it to `default` if it had none.
    pub fn get_or_insert(&mut self, input: Input, default: u16) -> u16 {
        *self[input].get_or_insert(default)
    }
}

impl Index<Input> for Inputs {
    type Output = Option<u16>;

    fn index(&self, input: Input) -> &Option<u16> {
        &self.0[input as usize]
    }
}

impl IndexMut<Input> for Inputs {
    fn index_mut(&mut self, input: Input) -> &mut Option<u16> {
        &mut self.0[input as usize]
    }
}

/// A set of inputs, with one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InputSet(u32);

impl InputSet {
    pub fn insert(&mut self, input: Input) {
        self.0 |= InputSet::bit(input);
    }

    pub fn extend(&mut self, other: InputSet) {
        self.0 |= other.0;
    }

    pub fn contains(self, input: Input) -> bool {
        self.0 & InputSet::bit(input) != 0
    }

    fn bit(input: Input) -> u32 {
        1 << (input as u32)
    }
}
