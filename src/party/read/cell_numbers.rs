//! Reading the numbers in one cell, however they are written: "6", "●●●○○", "9th" or "6 of 7".

use std::ops::RangeInclusive;

use super::blank_and_tick_cells::is_box;
use super::damaged_cell::DATE_ADVICE;
use crate::party::lexicon::{AmountKind, is_qualifier, name_words};
use crate::rulebook::ColumnRole;
use crate::text::numbers::{has_rating, parse_rating};
use crate::text::phrase::excerpt;

/// The most dots that a starting character has in anything.
pub const MAX_STARTING_DOTS: u16 = 5;
/// The highest rating that a list of traits may give. A higher one needs a column of its own.
pub const MAX_LISTED_RATING: u16 = 10;

const ROMAN_NUMERALS: [&str; 10] = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"];
#[rustfmt::skip]
const CARDINALS: [&str; 10] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
];
#[rustfmt::skip]
const ORDINALS: [&str; 16] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth",
];
const ORDINAL_ENDINGS: [&str; 4] = ["th", "st", "nd", "rd"];

/// One number in a cell.
#[derive(Clone, Copy)]
pub struct CellNumber {
    /// It is [`AmountKind::Unspecified`] unless the cell itself says which amount it is.
    pub amount: AmountKind,
    pub value: u16,
}

/// Returns the numbers that a column may hold. `None` is a column of some trait's ratings.
pub fn allowed_range(role: Option<ColumnRole>) -> RangeInclusive<u16> {
    match role {
        Some(ColumnRole::Willpower | ColumnRole::WillpowerPoints) => 0..=20,
        Some(ColumnRole::Generation) => 1..=20,
        Some(role) if role.is_points() => 0..=1000,
        Some(ColumnRole::Wounds | ColumnRole::GenerationBackground) => 0..=10,
        _ => 0..=100,
    }
}

/// Whether a cell is a number or a box, as those in a column of some trait's ratings are.
pub fn is_rating_cell(cell: &str) -> bool {
    is_box(cell) || parse_numbers(cell, None).is_ok()
}

/// Whether some text is a rating that a starting character could have, such as "3" or "●●●".
pub fn is_starting_rating(text: &str) -> bool {
    parse_rating(text, &(0..=MAX_STARTING_DOTS)).is_ok()
}

/// Reads the rating that a list gives a trait.
pub fn parse_listed_rating(text: &str) -> Result<u16, String> {
    parse_rating(text, &(0..=MAX_LISTED_RATING))
}

/// Reads a Roman numeral or a number's name, such as "III", "three" or "ninth".
pub fn parse_number_word(word: &str) -> Option<usize> {
    let word_lists: [&[&str]; 3] = [&ROMAN_NUMERALS, &CARDINALS, &ORDINALS];
    for list in word_lists {
        if let Some(index) = list.iter().position(|name| name.eq_ignore_ascii_case(word)) {
            return Some(index + 1);
        }
    }
    None
}

/// Reads the first number in a cell of some trait's ratings: the 3 of "3 (Clever)" or of "3/5".
pub fn parse_first_number(cell: &str) -> Result<u16, String> {
    Ok(parse_numbers(cell, None)?[0].value)
}

/// Reads a cell such as "6", "3 (Clever)", "6/7", "6 of 7" or "10 (4 left)".
///
/// It gives one number, or else the current amount and then the maximum. The error says why not.
pub fn parse_numbers(cell: &str, role: Option<ColumnRole>) -> Result<Vec<CellNumber>, String> {
    let allowed = allowed_range(role);
    let lowered = cell.to_lowercase();
    let mut text = lowered
        .trim_start_matches('\'')
        .trim_end_matches(['.', ',', ';']);
    if role == Some(ColumnRole::Wounds) {
        // Wounds are as often written as the dice that they take off: "-2".
        text = text.trim_start_matches(['-', '−', '–']);
    }
    if let Some(value) = parse_lone_number(text, &allowed) {
        return Ok(vec![CellNumber {
            amount: AmountKind::Unspecified,
            value,
        }]);
    }

    let (low, high) = allowed.into_inner();
    let problem = format!(
        "\"{}\" is not a whole number from {low} to {high}",
        excerpt(cell)
    );
    let text = text
        .replace(" out of ", "/")
        .replace(" of ", "/")
        .replace("/turn", " per turn");
    match parse_parts(&text, role).as_deref() {
        Some(&[only]) => Ok(vec![only]),
        Some(&[first, second]) => {
            let is_unlabelled =
                first.amount == AmountKind::Unspecified && second.amount == AmountKind::Unspecified;
            if !is_unlabelled || text.contains('/') {
                current_and_maximum(first, second, cell)
            } else if first.value == second.value {
                // "●●● (3)" says one thing twice.
                Ok(vec![first])
            } else {
                Err(problem)
            }
        }
        _ if looks_like_a_date(cell) => Err(format!("{problem}. {DATE_ADVICE}")),
        _ => Err(problem),
    }
}

/// Orders two numbers. The current one is written first, as in "4/10", unless their words say
/// otherwise, as in "10 (4 left)".
fn current_and_maximum(
    first: CellNumber,
    second: CellNumber,
    cell: &str,
) -> Result<Vec<CellNumber>, String> {
    let mut current = first.value;
    let mut maximum = second.value;
    if first.amount == AmountKind::Maximum || second.amount == AmountKind::Current {
        std::mem::swap(&mut current, &mut maximum);
    }
    if current > maximum {
        return Err(format!(
            "\"{}\" has more in hand than it is out of",
            excerpt(cell)
        ));
    }
    Ok(vec![
        CellNumber {
            amount: AmountKind::Current,
            value: current,
        },
        CellNumber {
            amount: AmountKind::Maximum,
            value: maximum,
        },
    ])
}

/// Reads one number and nothing else: "3", "3.0", "●●●○○", "***", "III" or "9th".
fn parse_lone_number(text: &str, allowed: &RangeInclusive<u16>) -> Option<u16> {
    let text = text.trim();
    let rating = if let Some(number) = parse_number_word(text) {
        number.to_string()
    } else if let Some(digits) = ORDINAL_ENDINGS
        .iter()
        .find_map(|ending| text.strip_suffix(ending))
    {
        digits.into()
    } else if !text.is_empty() && text.chars().all(|c| c == '*') {
        text.len().to_string()
    } else {
        // "3*" has a footnote.
        text.trim_end_matches(['*', '†']).into()
    };
    parse_rating(&rating, allowed).ok()
}

/// Reads each number in a cell that has several parts. Returns `None` if any part cannot be read.
fn parse_parts(text: &str, role: Option<ColumnRole>) -> Option<Vec<CellNumber>> {
    let has_brackets = text.contains(['(', '[']);
    let mut numbers: Vec<CellNumber> = Vec::new();
    for part in text
        .split(['(', ')', '[', ']', '/', ',', ';'])
        .map(str::trim)
    {
        if part.is_empty() {
            continue;
        }
        let amount = AmountKind::from_words(&name_words(part));
        let is_only_words = has_brackets && !has_rating(part);
        let is_rate = part.contains("turn");

        // In "14 (max)", the words say which amount the number before them is.
        if let [only] = numbers.as_mut_slice()
            && only.amount == AmountKind::Unspecified
            && is_only_words
            && !is_rate
            && amount == AmountKind::Maximum
        {
            only.amount = AmountKind::Maximum;
        }
        // What follows the number in "3 (Clever)", "14 (2 per turn)" or "9th (4 dots)" is a remark.
        let is_remark = is_only_words || is_rate || role == Some(ColumnRole::Generation);
        if is_remark && !numbers.is_empty() {
            continue;
        }

        let words: Vec<&str> = part
            .split_whitespace()
            .filter(|word| !is_unit(word))
            .collect();
        let value = parse_lone_number(&words.join(" "), &allowed_range(role))?;
        let amount = match amount {
            AmountKind::Spent => return None,
            AmountKind::Pool => AmountKind::Unspecified,
            _ => amount,
        };
        numbers.push(CellNumber { amount, value });
    }
    Some(numbers)
}

/// Whether a word only says what a number counts, as in "max: 10", "6 dice" or "9th gen.".
fn is_unit(word: &str) -> bool {
    let word = word.trim_end_matches([':', '.']);
    is_qualifier(word) || matches!(word, "gen" | "generation" | "dice" | "die")
}

/// Whether a cell could be what a spreadsheet made of "6/7": "6/7/2024" or "07-Jun".
fn looks_like_a_date(cell: &str) -> bool {
    let has_inner_dash = cell.trim_start_matches('-').contains('-');
    cell.matches('/').count() > 1 || (has_rating(cell) && has_inner_dash)
}
