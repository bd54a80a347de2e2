//! An effect in a scene, and the unweavings of it. Numbers that a user types are kept as text.

use serde::{Deserialize, Serialize};

use super::choice::RollSetup;
use super::is_default;
use crate::error::{Diagnostic, Result, bad_input};
use crate::mechanic::{TimeUnit, successes_to_stop};
use crate::question::{Effect, Input, InputError, Kind, Question};
use crate::rulebook::{OpposedMagic, Rulebook, Trace};
use crate::text::names::same_name;
use crate::text::numbers::parse_whole;
use crate::text::phrase::excerpt;

/// An effect on a bearer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct SceneEffect {
    pub name: String,
    /// Its strength as `--effect` takes it. This is empty for a power that was not rolled.
    pub strength: String,
    pub harmful: bool,
    pub mental: bool,
    /// The power that made it, as `--against` takes it. Without one it cannot be unwoven.
    pub power: String,
    /// The dots that its user has in that power, if it was not rolled.
    pub rating: String,
    /// The points that were put into it.
    pub imbued: String,
    /// The attempts to unweave it that are under way.
    pub undoings: Vec<SceneUnweaving>,
    /// The rounds that it still lasts, counting this one. With `None` it lasts until it is ended.
    #[serde(skip_serializing_if = "is_default")]
    pub rounds: Option<u16>,
    /// The names of those who have botched unweaving it, or run out of rolls.
    #[serde(skip_serializing_if = "is_default")]
    pub failed_unweavers: Vec<String>,
}

/// An unweaving under way in a scene.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SceneUnweaving {
    /// The name of the character who is unweaving.
    pub who: String,
    /// The action, the spend and the setup are those of the last roll.
    pub action: String,
    pub spend: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub setup: RollSetup,
    /// The successes so far.
    pub done: u16,
    /// The rolls so far.
    pub rolled: u16,
    /// The rolls that scored nothing. They are counted only under rules that make retries harder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failed: Option<u16>,
}

impl SceneEffect {
    pub fn is_rolled(&self) -> bool {
        !self.strength.is_empty()
    }

    /// Returns the effect as a dispel meets it. A power that was not rolled has no strength to
    /// meet, and gives `None`.
    pub fn dispellable_effect(&self) -> Result<Option<Effect>> {
        if !self.is_rolled() {
            return Ok(None);
        }
        // The parser wants a name first, and after another colon it would accept further words.
        match Effect::parse(&format!("it:{}", self.strength)) {
            Ok(parsed) if !self.strength.contains(':') => Ok(Some(Effect {
                name: self.name.clone(),
                harmful: self.harmful,
                mental: self.mental,
                ..parsed
            })),
            _ => Err(Diagnostic::input(format!(
                "\"{}\" is no strength. Give 1 to 100 successes, stored or area.",
                excerpt(&self.strength)
            ))),
        }
    }

    /// Returns its strength as a number of successes, or `None` for a power that was not rolled.
    pub fn successes(&self, book: &Rulebook) -> Result<Option<u16>> {
        let Some(effect) = self.dispellable_effect()? else {
            return Ok(None);
        };
        Ok(Some(book.strip.successes_to_strip(
            effect.strength,
            &mut Trace::disabled(),
        )))
    }

    /// Looks up its power, if it names one. It is an error if the rulebook lacks that power.
    pub fn magic<'a>(&self, book: &'a Rulebook) -> Result<Option<OpposedMagic<'a>>> {
        if self.power.is_empty() {
            return Ok(None);
        }
        let magic = book.powers.parse_magic(&self.power, &mut Trace::disabled());
        Ok(Some(magic?))
    }

    pub fn level(&self, book: &Rulebook) -> Result<u16> {
        let level = self.magic(book)?.and_then(|magic| magic.level());
        Ok(level.unwrap_or(1))
    }

    /// Gives its user's dots. Whoever used a power has at least as many as its level.
    pub fn user_rating(&self, book: &Rulebook) -> Result<u16> {
        if self.rating.is_empty() {
            return self.level(book);
        }
        parse_input(Input::Rating, &self.rating)
    }

    /// Tells whether it is a power that works at any rating above 0, as Celerity does.
    pub fn scales(&self, book: &Rulebook) -> Result<bool> {
        let Some(magic) = self.magic(book)? else {
            return Ok(false);
        };
        let has_own_rating = self.user_rating(book)? > self.level(book)?;
        Ok(*magic.powers[0].scales.peek() && !self.is_rolled() && !has_own_rating)
    }

    /// Gives the least strength, or the lowest rating, at which it still works.
    pub fn min_working_strength(&self, book: &Rulebook) -> Result<u16> {
        if self.is_rolled() || self.scales(book)? {
            return Ok(1);
        }
        self.level(book)
    }

    /// Asks for its unweaving from the start. The question does not name the power.
    pub fn unweaving_question(&self, book: &Rulebook) -> Result<Question> {
        let mut question = Question::new(Kind::Unweave);
        question = match self.successes(book)? {
            Some(successes) => question.input(Input::Spell, [successes]),
            None => question.input(Input::Rating, [self.user_rating(book)?]),
        };
        if !self.imbued.is_empty() {
            question = question.input(Input::Imbued, [parse_input(Input::Imbued, &self.imbued)?]);
        }
        Ok(question)
    }

    /// Gives the successes that unweave it.
    pub fn successes_to_unweave(&self, book: &Rulebook) -> Result<u16> {
        let own = match self.successes(book)? {
            Some(successes) => successes,
            None => {
                let lowest = self.min_working_strength(book)?;
                successes_to_stop(lowest, self.user_rating(book)?.max(lowest))
            }
        };
        let level = self.level(book)?;
        Ok(own
            + book
                .unweave
                .extra_successes_for(level, &mut Trace::disabled()))
    }

    /// Gives the time that some rolls of unweaving it take.
    pub fn time_to_unweave(&self, rolls: u16, book: &Rulebook) -> Result<(u16, TimeUnit)> {
        let needed = self.successes_to_unweave(book)?;
        let (length, unit) = book.unweave.time_per_roll(needed, &mut Trace::disabled());
        Ok((length.saturating_mul(rolls), unit))
    }

    pub fn unweaving_by(&self, who: &str) -> Option<&SceneUnweaving> {
        let mut unweavings = self.undoings.iter();
        unweavings.find(|unweaving| same_name(&unweaving.who, who))
    }

    pub fn abandon_unweaving(&mut self, who: &str) {
        self.undoings
            .retain(|unweaving| !same_name(&unweaving.who, who));
    }

    pub(super) fn check(&self) -> Result<()> {
        if self.dispellable_effect()?.is_none() && self.power.is_empty() {
            bad_input!(
                "Give \"{}\" its strength or, if it was not rolled, its power.",
                excerpt(&self.name)
            );
        }
        Ok(())
    }
}

fn parse_input(input: Input, text: &str) -> Result<u16> {
    let value = parse_whole(text, &input.range());
    Ok(value.map_err(|message| InputError::BadValue(input.into(), message))?)
}
