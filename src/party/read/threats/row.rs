//! Reading one row of a list of threats.

use super::columns::{ThreatColumn, ThreatHeader};
use crate::error::{Diagnostic, Result};
use crate::party::read::blank_and_tick_cells::{is_blank, parse_tick};
use crate::party::read::cell_numbers::{parse_number_word, parse_numbers};
use crate::party::read::damaged_cell::describe_damage;
use crate::party::read::grid::{RosterGrid, RosterRow};
use crate::party::read::markup::strip_inline_markup;
use crate::question::{Input, ListedThreat, ThreatStrength};
use crate::text::numbers::{parse_decimal, parse_rating, split_rating};
use crate::text::phrase::{excerpt, sanitize_line};

/// What stands under the powers in a row that only adds up the others.
const TOTALS: [&str; 4] = ["total", "totals", "sum", "grand total"];

/// One row under its headings.
pub struct ThreatRow<'a> {
    pub grid: &'a RosterGrid,
    pub header: &'a ThreatHeader,
    pub row: &'a RosterRow,
    /// What messages call the row, if not its place in the grid.
    pub place: Option<&'a str>,
}

impl ThreatRow<'_> {
    /// Gives the text of a cell, unless it says nothing.
    fn cell(&self, column: ThreatColumn) -> Option<&str> {
        let text = self.row.get(*self.header.columns.get(&column)?)?;
        if is_blank(text) { None } else { Some(text) }
    }

    fn place_of(&self, column: ThreatColumn) -> String {
        let index = self.header.columns.get(&column).copied().unwrap_or(0);
        match self.place {
            Some(place) => place.into(),
            None => self.grid.position(self.row.index, index).to_string(),
        }
    }

    fn cell_error(&self, column: ThreatColumn, problem: &str) -> Diagnostic {
        let place = self.place_of(column);
        Diagnostic::input(format!("{place}: under \"{column}\", {problem}."))
    }

    /// Whether the row is no threat: it is empty, a comment or a total.
    pub fn is_filler(&self) -> bool {
        let Some(power) = self.cell(ThreatColumn::Power) else {
            // A spreadsheet's unused rows may still hold unticked boxes, and zeros.
            let says_nothing = |text: &str| text == "0" || parse_tick(text) == Some(false);
            let mut columns = self.header.columns.keys();
            return columns.all(|&column| self.cell(column).is_none_or(says_nothing));
        };
        let is_comment = power.starts_with('#') && describe_damage(power).is_none();
        let name = power.trim_end_matches(':').to_lowercase();
        is_comment || TOTALS.contains(&name.as_str())
    }

    /// Tells whether its weight is written as a percentage.
    pub fn has_percent_weight(&self) -> bool {
        self.cell(ThreatColumn::Weight)
            .is_some_and(|text| text.ends_with('%'))
    }

    /// Tells whether its weight is a dash or the like, which may have been meant as "never".
    pub fn has_vague_weight(&self) -> bool {
        let index = self.header.columns.get(&ThreatColumn::Weight);
        let text = index.and_then(|&index| self.row.get(index));
        text.is_some_and(|text| !text.is_empty() && is_blank(text))
    }

    /// Whether it has a cell that no heading stands over.
    pub fn has_unheaded_cell(&self) -> bool {
        let mut cells = self.row.cells.iter();
        cells.any(|(index, text)| !self.header.headings.contains_key(index) && !is_blank(text))
    }

    pub fn read(&self) -> Result<ListedThreat> {
        for &column in self.header.columns.keys() {
            if let Some(damage) = self.cell(column).and_then(describe_damage) {
                return Err(self.cell_error(column, &format!("the cell {damage}")));
            }
        }
        let place = self.place_of(ThreatColumn::Power);
        let error = |message: String| Diagnostic::input(format!("{place}: {message}"));
        let power = self.power()?;
        let weight = self.weight()?;
        let strength = ThreatStrength::one_of(
            self.number(ThreatColumn::Successes, Input::Spell)?,
            self.number(ThreatColumn::Dice, Input::CasterPool)?,
            self.number(ThreatColumn::Dots, Input::Rating)?,
        );
        let threat = ListedThreat {
            power,
            weight,
            strength: strength.map_err(error)?,
            is_standing: self.is_standing()?,
            imbued: self.number(ThreatColumn::Imbued, Input::Imbued)?,
            place: place.clone(),
        };
        threat.check().map_err(error)?;
        Ok(threat)
    }

    /// Reads the power, with its level after it whichever column gives that.
    fn power(&self) -> Result<String> {
        let text = self.cell(ThreatColumn::Power).unwrap_or_default();
        let power = with_level_in_digits(&sanitize_line(&strip_inline_markup(text)));
        // A cell may hold nothing but markup.
        if is_blank(&power) {
            let problem = "the cell is empty. Name the power, or remove the row";
            return Err(self.cell_error(ThreatColumn::Power, problem));
        }
        let Some(level) = self.number(ThreatColumn::Level, Input::Level)? else {
            return Ok(power);
        };
        let (_, Some(own_level)) = split_rating(&power) else {
            return Ok(format!("{power} {level}"));
        };
        if parse_rating(own_level, &Input::Level.range()) != Ok(level) {
            let problem = format!("{level} disagrees with \"{}\". Keep one", excerpt(&power));
            return Err(self.cell_error(ThreatColumn::Level, &problem));
        }
        Ok(power)
    }

    /// Reads a whole number in the range of `input`. Where that starts at 1, a 0 is an empty cell.
    fn number(&self, column: ThreatColumn, input: Input) -> Result<Option<u16>> {
        let Some(text) = self.cell(column) else {
            return Ok(None);
        };
        let range = input.range();
        let value = match parse_numbers(text, None).as_deref() {
            Ok([only]) => Some(only.value),
            _ => parse_rating(text, &range).ok(),
        };
        match value {
            Some(value) if range.contains(&value) => Ok(Some(value)),
            Some(0) => Ok(None),
            _ => {
                let (low, high) = range.into_inner();
                let text = excerpt(text);
                let problem = format!("\"{text}\" is not a whole number from {low} to {high}");
                Err(self.cell_error(column, &problem))
            }
        }
    }

    fn weight(&self) -> Result<f64> {
        let Some(text) = self.cell(ThreatColumn::Weight) else {
            return Ok(1.0);
        };
        parse_weight(text).map_err(|problem| self.cell_error(ThreatColumn::Weight, &problem))
    }

    fn is_standing(&self) -> Result<bool> {
        let Some(text) = self.cell(ThreatColumn::Standing) else {
            return Ok(false);
        };
        if let Some(is_ticked) = parse_tick(text) {
            return Ok(is_ticked);
        }
        if let Ok(number) = parse_rating(text, &(0..=1)) {
            return Ok(number == 1);
        }
        if let Some((ThreatColumn::Standing, _)) = ThreatColumn::of_heading(text) {
            return Ok(true);
        }
        let problem = format!("\"{}\" is neither yes nor no", excerpt(text));
        Err(self.cell_error(ThreatColumn::Standing, &problem))
    }
}

/// Rewrites "Mind III" as "Mind 3", and evens out the spaces.
fn with_level_in_digits(power: &str) -> String {
    let mut words: Vec<String> = power.split_whitespace().map(String::from).collect();
    if let [_, .., last] = words.as_mut_slice()
        && last.chars().all(|c| matches!(c, 'I' | 'V' | 'X'))
        && let Some(level) = parse_number_word(last)
    {
        *last = level.to_string();
    }
    words.join(" ")
}

/// Reads "3", "0.5", "0,5", "25%", "1/3", "3x" or "●●●".
fn parse_weight(text: &str) -> Result<f64, String> {
    let mut number = text
        .trim_start_matches('\'')
        .trim_matches(['x', '×'])
        .to_owned();
    number.retain(|c| !c.is_whitespace());
    if let Some((whole, fraction)) = number.split_once(',')
        && fraction.len() == 3
        && whole != "0"
        && parse_decimal(fraction).is_ok()
    {
        return Err(format!(
            "\"{}\" could be {whole}{fraction} or {whole}.{fraction}. Write it as one of those",
            excerpt(text)
        ));
    }
    let number = number.replace(',', ".");
    let value = match number.split_once('/') {
        Some((above, below)) => {
            parse_decimal(above).and_then(|above| Ok(above / parse_decimal(below)?))
        }
        None => parse_decimal(&number).or_else(|_| parse_rating(text, &(0..=100)).map(f64::from)),
    };
    match value {
        Ok(value) if value.is_finite() && value >= 0.0 => Ok(value),
        _ => Err(format!(
            "\"{}\" is not a number of 0 or more, such as 3, 0.5 or 25%",
            excerpt(text)
        )),
    }
}
