//! What a question consists of: its kind, its action, its effects and its numbers.

use std::fmt;
use std::ops::{Index, IndexMut, RangeInclusive};
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::mechanic::Strength;
use crate::mechanic::strip::Target;
use crate::text::names::{LONGEST_NAME, fold, nearest};
use crate::text::numbers::whole;
use crate::text::phrase::excerpt;
use crate::text::words::{Word, words};

pub const MOST_EFFECTS: usize = 50;

words! {
    /// The five questions.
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
    }
}

impl Kind {
    /// The numbers that the question takes, in the order of its CSV columns.
    pub(crate) fn inputs(self) -> Vec<Input> {
        use Input::*;
        let own: &[Input] = match self {
            Kind::Roll | Kind::Suppress => &[],
            Kind::Strip => &[Casts, HeldWits],
            Kind::Counter => &[Spell, Rating, CasterPool, CasterDifficulty, Awareness],
            Kind::Unweave => &[Spell, Rating, Imbued, Budget],
        };
        [&[Pool, Difficulty, Spend, Level, Generation, Willpower], own].concat()
    }

    /// What it is to do this, to follow "cannot".
    pub(crate) fn deed(self) -> &'static str {
        match self {
            Kind::Roll => "be rolled",
            Kind::Strip => "strip standing effects",
            Kind::Counter => "counter a spell as it is cast",
            Kind::Suppress => "suppress a magic item",
            Kind::Unweave => "unweave a standing effect",
        }
    }
}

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
    }
}

impl Input {
    pub(crate) fn range(self) -> RangeInclusive<u16> {
        use Input::*;
        match self {
            Pool | Casts | HeldWits | Spell | CasterPool | Awareness => 1..=100,
            Difficulty | CasterDifficulty => 2..=15,
            Spend => 0..=100,
            Level | Rating => 1..=10,
            Generation | Willpower => 1..=20,
            Imbued | Budget => 0..=1000,
        }
    }

    pub(crate) fn label(self) -> &'static str {
        match self {
            Input::Pool => "Dice",
            Input::Difficulty => "Difficulty",
            Input::Spend => "Spend",
            Input::Level => "Level",
            Input::Generation => "Generation",
            Input::Willpower => "Willpower",
            Input::Casts => "Casts",
            Input::HeldWits => "Wits",
            Input::Spell => "Spell successes",
            Input::Rating => "Rating",
            Input::CasterPool => "Caster's dice",
            Input::CasterDifficulty => "Caster's difficulty",
            Input::Awareness => "Awareness",
            Input::Imbued => "Imbued",
            Input::Budget => "Budget",
        }
    }
}

/// The numbers of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Inputs([Option<u16>; Input::ALL.len()]);

impl Inputs {
    pub fn of(values: &[(Input, u16)]) -> Inputs {
        values.iter().fold(Inputs::default(), |inputs, &(input, value)| inputs.with(input, value))
    }

    pub fn with(mut self, input: Input, value: impl Into<Option<u16>>) -> Inputs {
        self[input] = value.into();
        self
    }

    /// The number given, or else `default`, which is then recorded as the cell's.
    pub fn or(&mut self, input: Input, default: u16) -> u16 {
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

words! {
    /// What sort of magic item is to be suppressed.
    #[non_exhaustive]
    pub enum Item {
        /// A sword, a ring, a suit of armour.
        Permanent = "permanent",
        /// A wand.
        Charged = "charged",
        /// A scroll or a potion.
        SingleUse = "single-use",
    }
}

/// A standing effect, parsed from `NAME:STRENGTH[:harmful][:mental]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effect {
    pub(crate) name: String,
    pub(crate) strength: Strength,
    pub(crate) harmful: bool,
    pub(crate) mental: bool,
}

impl FromStr for Effect {
    type Err = Error;

    fn from_str(text: &str) -> Result<Effect> {
        let wrong = |why: String| {
            Error::Input(format!(
                "{why}. Write NAME:STRENGTH[:harmful][:mental], where STRENGTH is a number, \
                 stored or area, as in \"Stone Skin:6\" or Hex:area:harmful"
            ))
        };
        // Read from the right, so that a name may hold colons.
        let mut parts: Vec<&str> = text.split(':').collect();
        let (mut harmful, mut mental) = (false, false);
        let strength = loop {
            let Some(part) = parts.pop().filter(|_| !parts.is_empty()) else {
                return Err(wrong(format!("\"{}\" has no strength", excerpt(text))));
            };
            match &*fold(part) {
                "harmful" => harmful = true,
                "mental" => mental = true,
                "stored" => break Strength::Stored,
                "area" => break Strength::Area,
                _ => {
                    let hint = nearest(part, ["harmful", "mental", "stored", "area"]).map(|word| {
                        format!("unknown word \"{}\": did you mean {word}", excerpt(part))
                    });
                    let successes = whole(part, &Input::Spell.range());
                    break Strength::Cast(successes.map_err(|why| wrong(hint.unwrap_or(why)))?);
                }
            }
        };
        let name = parts.join(":").trim().to_owned();
        if name.is_empty() || name.chars().count() > LONGEST_NAME {
            return Err(wrong(format!("an effect needs a name of 1 to {LONGEST_NAME} characters")));
        }
        Ok(Effect { name, strength, harmful, mental })
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let harmful = if self.harmful { ":harmful" } else { "" };
        let mental = if self.mental { ":mental" } else { "" };
        write!(f, "{}:{}{harmful}{mental}", self.name, self.strength)
    }
}

/// All of a question that is the same for every cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ask {
    pub kind: Kind,
    pub action: Option<String>,
    pub with: Vec<String>,
    pub effects: Vec<Effect>,
    pub target: Target,
    pub item: Item,
    /// Empty for the question's own default.
    pub thresholds: Vec<u16>,
}

impl Ask {
    pub fn new(kind: Kind, action: Option<&str>) -> Ask {
        Ask {
            kind,
            action: action.map(str::to_owned),
            with: Vec::new(),
            effects: Vec::new(),
            target: Target::Enemy,
            item: Item::Permanent,
            thresholds: Vec::new(),
        }
    }
}
