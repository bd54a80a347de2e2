//! What a dispel is aimed at: standing effects and magic items.

use std::fmt;
use std::str::FromStr;

use super::input::Input;
use crate::error::{Error, Result};
use crate::mechanic::Strength;
use crate::mechanic::strip::Target;
use crate::text::keyword_enum::{Word, words};
use crate::text::names::{MAX_NAME_CHARS, nearest_name, normalize_name};
use crate::text::numbers::parse_whole;
use crate::text::phrase::excerpt;

pub const MAX_EFFECTS: usize = 50;

/// These words may follow an effect's name.
const EFFECT_WORDS: [&str; 7] = [
    "harmful", "mental", "stored", "area", "potion", "scroll", "wand",
];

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

impl Item {
    /// Parses a sort of item, such as `charged`, or a thing of that sort, such as `wand`.
    pub(crate) fn parse_sort_or_example(text: &str) -> Result<Item, String> {
        match normalize_name(text).as_str() {
            "wand" => Ok(Item::Charged),
            "potion" | "scroll" => Ok(Item::SingleUse),
            "sword" | "ring" | "armor" | "armour" => Ok(Item::Permanent),
            _ => Word::parse(text, "item"),
        }
    }
}

/// A standing effect, parsed from `NAME:STRENGTH[:harmful][:mental]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Effect {
    pub(crate) name: String,
    pub(crate) strength: Strength,
    pub(crate) harmful: bool,
    pub(crate) mental: bool,
}

impl FromStr for Effect {
    type Err = Error;

    fn from_str(text: &str) -> Result<Effect, Error> {
        Effect::parse(text).map_err(Error::Input)
    }
}

/// Why some text is no effect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EffectError {
    /// The effect with this name is given no strength.
    NoStrength(String),
    /// Its name or its strength is wrong, for this reason.
    Malformed(String),
}

/// Words the error for someone who types effects, and shows how to write one.
impl fmt::Display for EffectError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            EffectError::NoStrength(name) => {
                write!(f, "how many successes was \"{name}\" cast with?")?;
            }
            EffectError::Malformed(reason) => write!(f, "{reason}.")?,
        }
        f.write_str(
            " After its name put a number, stored or area, and then harmful or mental if it is, \
             as in \"Stone Skin:6\" or Hex:area:harmful",
        )
    }
}

impl Effect {
    /// Makes the one effect of a question that names none. It is unwanted on this bearer.
    pub(crate) fn unnamed(strength: Strength, bearer: Target) -> Effect {
        Effect {
            name: "spell".into(),
            strength,
            harmful: bearer == Target::Ally,
            mental: false,
        }
    }

    /// Parses an effect. An error ends by showing how to write one.
    pub(crate) fn parse(text: &str) -> Result<Effect, String> {
        Effect::parse_parts(text).map_err(|error| error.to_string())
    }

    /// Does as [`Effect::parse`], and leaves the wording of an error to the shell.
    ///
    /// It reads from the right, so that a name may hold colons.
    pub(crate) fn parse_parts(text: &str) -> Result<Effect, EffectError> {
        let mut unread = text;
        let mut harmful = false;
        let mut mental = false;
        let strength = loop {
            let Some((before, part)) = unread.rsplit_once(':') else {
                return Err(EffectError::NoStrength(excerpt(unread.trim())));
            };
            unread = before;
            match normalize_name(part).as_str() {
                "" => return Err(EffectError::NoStrength(excerpt(unread.trim()))),
                "harmful" => harmful = true,
                "mental" => mental = true,
                "stored" | "potion" | "scroll" | "wand" => break Strength::Stored,
                "area" => break Strength::Area,
                _ => break Strength::Cast(parse_successes(part).map_err(EffectError::Malformed)?),
            }
        };
        let name = unread.trim().to_owned();
        if name.is_empty() || name.chars().count() > MAX_NAME_CHARS {
            return Err(EffectError::Malformed(format!(
                "an effect needs a name of 1 to {MAX_NAME_CHARS} characters"
            )));
        }
        Ok(Effect {
            name,
            strength,
            harmful,
            mental,
        })
    }
}

/// Parses the successes that an effect was cast with. Other text may be a mistyped word.
fn parse_successes(text: &str) -> Result<u16, String> {
    parse_whole(text, &Input::Spell.range()).map_err(|reason| {
        match nearest_name(text, EFFECT_WORDS) {
            Some(word) => format!("unknown word \"{}\": did you mean {word}", excerpt(text)),
            None => reason,
        }
    })
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let harmful = if self.harmful { ":harmful" } else { "" };
        let mental = if self.mental { ":mental" } else { "" };
        write!(f, "{}:{}{harmful}{mental}", self.name, self.strength)
    }
}
