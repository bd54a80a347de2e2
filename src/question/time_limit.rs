//! The time that there is for an unweaving, as people write it.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;
use crate::text::phrase::{excerpt, format_count};

const MINUTE: u32 = 60;
const HOUR: u32 = 60 * MINUTE;
const DAY: u32 = 24 * HOUR;
const MAX_SECONDS: u32 = 365 * DAY;
const MAX_TURNS: u32 = 100_000;

const HOW_TO_WRITE: &str = "Give one length of time, such as 3 turns, 30 minutes or 2 hours";

/// Each unit of the clock, from the longest, with its seconds and its names in the singular.
const CLOCK_UNITS: [(u32, &[&str]); 4] = [
    (DAY, &["day", "d"]),
    (HOUR, &["hour", "hr", "h"]),
    (MINUTE, &["minute", "min", "m"]),
    (1, &["second", "sec", "s"]),
];
const TURN_NAMES: &[&str] = &["turn", "round", "t"];

/// The time that there is for an unweaving, parsed from text such as `3 turns` or `30 minutes`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TimeLimit {
    /// The rulebook says how long a turn is. Either this or `seconds` is 0.
    turns: u32,
    seconds: u32,
}

impl FromStr for TimeLimit {
    type Err = Error;

    fn from_str(text: &str) -> Result<TimeLimit, Error> {
        TimeLimit::parse(text).map_err(Error::Input)
    }
}

impl TimeLimit {
    pub(crate) const fn of_seconds(seconds: u32) -> TimeLimit {
        TimeLimit { turns: 0, seconds }
    }

    /// Parses amounts with their units, as in "90 min", "1.5 hours" or "1 hour 30 minutes".
    pub(crate) fn parse(text: &str) -> Result<TimeLimit, String> {
        let not_a_time = || format!("\"{}\" is not a time. {HOW_TO_WRITE}", excerpt(text));
        let spaced = separate_amounts_from_units(text);
        let words: Vec<&str> = spaced.split_whitespace().filter(|&w| w != "and").collect();
        let mut turns = 0.0;
        let mut seconds = 0.0;
        for pair in words.chunks(2) {
            let amount = parse_amount(pair[0]).ok_or_else(not_a_time)?;
            let Some(unit) = pair.get(1) else {
                return Err(format!(
                    "\"{}\" lacks a unit. {HOW_TO_WRITE}",
                    excerpt(text)
                ));
            };
            if is_one_of(unit, TURN_NAMES) {
                turns += amount;
                continue;
            }
            let mut units = CLOCK_UNITS.iter();
            let found = units.find(|(_, names)| is_one_of(unit, names));
            let (unit_seconds, _) = found.ok_or_else(not_a_time)?;
            seconds += amount * f64::from(*unit_seconds);
        }

        if turns.fract() != 0.0 || (turns > 0.0 && seconds > 0.0) {
            return Err("give whole turns or a time by the clock, and not a mix".into());
        }
        let limit = TimeLimit {
            turns: turns as u32,
            seconds: seconds.round() as u32,
        };
        if limit == TimeLimit::default() || limit.turns > MAX_TURNS || limit.seconds > MAX_SECONDS {
            return Err("give from 1 to 100,000 turns, or from 1 second to 365 days".into());
        }
        Ok(limit)
    }

    pub(crate) fn is_in_turns(self) -> bool {
        self.turns > 0
    }

    pub(crate) fn seconds(self, seconds_per_turn: u32) -> u32 {
        self.seconds + self.turns * seconds_per_turn
    }
}

/// Puts the text in lower case, with a space wherever a number meets a word, as in "1h30m".
fn separate_amounts_from_units(text: &str) -> String {
    let mut spaced = String::new();
    let mut was_letter = false;
    for character in text.to_lowercase().replace("half an", "0.5").chars() {
        if character.is_alphabetic() != was_letter {
            spaced.push(' ');
        }
        was_letter = character.is_alphabetic();
        spaced.push(character);
    }
    spaced
}

fn parse_amount(word: &str) -> Option<f64> {
    if ["a", "an", "one"].contains(&word) {
        return Some(1.0);
    }
    if !word.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
        return None;
    }
    word.parse().ok()
}

/// Tells whether a word is one of these names, or its plural. "ms" is not the plural of "m".
fn is_one_of(word: &str, names: &[&str]) -> bool {
    let singular = word.strip_suffix('s').filter(|stem| stem.len() > 1);
    names.contains(&singular.unwrap_or(word))
}

/// Writes it in the longest unit that it is a whole number of.
impl fmt::Display for TimeLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut count = self.turns;
        let mut unit = TURN_NAMES[0];
        if !self.is_in_turns() {
            let mut units = CLOCK_UNITS.into_iter();
            let whole = units.find(|(seconds, _)| self.seconds.is_multiple_of(*seconds));
            let (unit_seconds, names) = whole.expect("any time is a whole number of seconds");
            count = self.seconds / unit_seconds;
            unit = names[0];
        }
        f.write_str(&format_count(count, unit, &format!("{unit}s")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_read_as_people_write_it() {
        for (typed, shown) in [
            ("3 turns", "3 turns"),
            ("1 Round", "1 turn"),
            ("90 min", "90 minutes"),
            ("1.5 hours", "90 minutes"),
            ("1h30m", "90 minutes"),
            ("1 hour and 30 minutes", "90 minutes"),
            ("half an hour", "30 minutes"),
            ("an hour", "1 hour"),
            ("120s", "2 minutes"),
            ("48 hrs", "2 days"),
        ] {
            assert_eq!(TimeLimit::parse(typed).unwrap().to_string(), shown);
        }
    }

    #[test]
    fn what_is_not_one_time_is_refused() {
        let refused = "|30|soon|0 turns|-3 turns|1.5 turns|1..3 turns|3 turns, 1 hour|\
                       3 turns 1 hour|5 ms|400 days|99999999999 turns|inf hours";
        for typed in refused.split('|') {
            assert!(TimeLimit::parse(typed).is_err(), "{typed}");
        }
    }
}
