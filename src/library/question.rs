//! Asking a question, from values or from a line of text.

use std::str::FromStr;

use super::calculator::Calculator;
use crate::engine::Settings;
use crate::error::Error;
use crate::question::{MetricName, Question, Threat};
use crate::rulebook::Rulebook;
use crate::study::Answer;

impl Question {
    /// Asks for only some metrics, such as `botch,at_least[3]`, as `--only` does. A sweep is then
    /// faster, and each figure is the same as it would be among all the others.
    ///
    /// ```
    /// use spellodds::{Question, Rulebook, Settings};
    ///
    /// let question = "roll --pool 6".parse::<Question>()?.only("botch")?;
    /// let answer = question.answer(&Rulebook::load("v20")?, &Settings::default())?;
    /// assert_eq!(answer.cells()[0].metrics(), ["botch"]);
    /// # Ok::<(), spellodds::Error>(())
    /// ```
    pub fn only(self, metrics: &str) -> Result<Question, Error> {
        Ok(self.with_only(MetricName::parse_list(metrics)?))
    }

    /// Answers every cell. Cells that the rules forbid are marked, unless all of them are.
    ///
    /// A [`Calculator`] is quicker for many questions.
    pub fn answer(&self, rules: &Rulebook, settings: &Settings) -> Result<Answer, Error> {
        Calculator::new(settings)?.answer(self, Some(rules))
    }
}

/// Reads what one would type after `spellodds`, such as `counter --pool 6 --spell 3`.
///
/// A line may come from anyone, so its `--rules` names a built-in rulebook and never a file.
impl FromStr for Question {
    type Err = Error;

    fn from_str(line: &str) -> Result<Question, Error> {
        Ok(Question::from_line(line)?)
    }
}

/// Reads a line such as `options --against "Dominate 3"`. The roster is given apart.
impl FromStr for Threat {
    type Err = Error;

    fn from_str(line: &str) -> Result<Threat, Error> {
        Ok(Threat::from_line(line)?)
    }
}
