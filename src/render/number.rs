//! Formats numbers: in full for programs, and rounded for people.

use std::io::Write;

use crate::stats::Estimate;

/// What is printed for a chance that is exactly 0, or a figure that has no value.
pub const IMPOSSIBLE: &str = "–";

/// The three ASCII digits of each number below a thousand, with leading zeros.
static THREE_DIGITS: [[u8; 3]; 1000] = {
    let mut table = [[0; 3]; 1000];
    let mut number = 0;
    while number < 1000 {
        table[number] = [
            b'0' + (number / 100) as u8,
            b'0' + (number / 10 % 10) as u8,
            b'0' + (number % 10) as u8,
        ];
        number += 1;
    }
    table
};

/// Appends a plain decimal to twelve places, with no exponent and no trailing zeros.
///
/// Writing a large CSV file spends much of its time here, so this does not use `format!`.
pub fn push_plain(out: &mut Vec<u8>, value: f64) {
    const SCALE: u64 = 1_000_000_000_000;
    let magnitude = value.abs();
    let fraction = magnitude - magnitude as i64 as f64;
    // Rounding may take the fraction up to `SCALE`, which carries into the whole part.
    // Casts between floats and signed integers are quicker than those with unsigned ones.
    let scaled_fraction = (fraction * SCALE as f64 + 0.5) as i64 as u64;
    let whole = magnitude as u64 + scaled_fraction / SCALE;
    let decimals = scaled_fraction % SCALE;

    let rounds_to_zero = whole == 0 && decimals == 0;
    if value < 0.0 && !rounds_to_zero {
        out.push(b'-');
    }
    push_whole(out, whole);
    if decimals > 0 {
        // The text is the point and then twelve digits.
        let mut text = [b'.'; 13];
        let mut rest = decimals;
        for start in [10, 7, 4, 1] {
            [text[start], text[start + 1], text[start + 2]] = THREE_DIGITS[(rest % 1000) as usize];
            rest /= 1000;
        }
        // A copy of fixed length is quicker than a shorter one, so the zeros are cut off after it.
        let mut length = text.len();
        while text[length - 1] == b'0' {
            length -= 1;
        }
        let end = out.len() + length;
        out.extend_from_slice(&text);
        out.truncate(end);
    }
}

/// Appends a whole number. Most are below 100, so those have a quick path.
#[inline]
pub fn push_whole(out: &mut Vec<u8>, value: u64) {
    match value {
        0..10 => out.push(b'0' + value as u8),
        10..100 => out.extend_from_slice(&THREE_DIGITS[value as usize][1..]),
        _ => write!(out, "{value}").expect("writing to memory cannot fail"),
    }
}

/// Gives the text that [`push_plain`] appends.
pub fn format_plain(value: f64) -> String {
    let mut text = Vec::new();
    push_plain(&mut text, value);
    String::from_utf8_lossy(&text).into()
}

/// Rounds to `places` decimals, with halves going up.
///
/// One value may be reached by two sums that differ in their last bits, so those are dropped first.
pub fn rounded(value: f64, places: usize) -> f64 {
    let scale = 10f64.powi(places as i32);
    let without_last_bits = (value * scale * 1e7).round() / 1e7;
    without_last_bits.round() / scale
}

/// Formats a number with `places` decimals.
///
/// Every figure for people is rounded here, so that one value never prints two ways.
pub fn format_fixed(value: f64, places: usize) -> String {
    format!("{:.places$}", rounded(value, places))
}

/// Gives the decimals that an interval of ± `margin` supports, up to `max_places`.
///
/// A decimal is supported if it can be out by no more than 3.
fn supported_places(margin: f64, max_places: usize) -> usize {
    const MAX_MARGIN_BY_PLACES: [f64; 4] = [3.0, 0.3, 0.03, 0.003];
    (0..=max_places)
        .rfind(|&places| margin <= MAX_MARGIN_BY_PLACES[places])
        .unwrap_or(0)
}

/// Formats a figure with no more digits than its interval supports.
pub fn format_figure(estimate: &Estimate) -> String {
    format_figure_to(estimate, 1)
}

/// As [`format_figure`], but with one more digit for anything except a simulated chance. A ladder
/// has room for that digit.
pub fn format_figure_finely(estimate: &Estimate) -> String {
    let is_simulated_chance = estimate.is_chance && estimate.interval.is_some();
    let max_places = if is_simulated_chance { 1 } else { 2 };
    format_figure_to(estimate, max_places)
}

/// As [`format_figure`], with a percentage to at most `max_places` decimals.
///
/// A simulated average gets one more than that, and an exact average gets three.
pub fn format_figure_to(estimate: &Estimate, max_places: usize) -> String {
    match estimate.value {
        None => IMPOSSIBLE.into(),
        Some(chance) if estimate.is_chance => format_percentage(chance, estimate, max_places),
        Some(average) => format_average(average, estimate, max_places),
    }
}

fn format_average(average: f64, estimate: &Estimate, max_places: usize) -> String {
    let places = if estimate.is_certain {
        0
    } else if estimate.interval.is_some() {
        supported_places(estimate.margin(), max_places + 1)
    } else {
        supported_places(estimate.margin(), 3)
    };
    format_fixed(average, places)
}

/// A chance that only rounds to 0% or 100% is printed so that it cannot be taken for a certain one.
fn format_percentage(chance: f64, estimate: &Estimate, max_places: usize) -> String {
    let percent = 100.0 * chance;
    if estimate.is_certain && percent == 0.0 {
        return IMPOSSIBLE.into();
    }
    if estimate.is_certain && percent == 100.0 {
        return "100%".into();
    }
    let places = supported_places(100.0 * estimate.margin(), max_places);
    match places {
        0 if percent <= 0.5 => "<1%".into(),
        0 if percent >= 100.0 - 0.5 => ">99%".into(),
        1.. if percent <= 0.05 => "<0.1%".into(),
        1.. if percent >= 100.0 - 0.05 => ">99.9%".into(),
        _ => format_fixed(percent, places) + "%",
    }
}

/// Formats a difference with its sign. That of two chances is in percentage points.
pub fn format_change(estimate: &Estimate) -> String {
    let Some(value) = estimate.value else {
        return IMPOSSIBLE.into();
    };
    if value.abs() < 1e-12 {
        return "0".into();
    }
    let scale = if estimate.is_chance { 100.0 } else { 1.0 };
    let max_places = if estimate.is_chance { 1 } else { 3 };
    let unit = if estimate.is_chance { " pts" } else { "" };

    let places = supported_places(scale * estimate.margin(), max_places);
    let digits = format!("{:+.places$}", rounded(scale * value, places));
    let rounds_to_zero = !digits.contains(|digit| matches!(digit, '1'..='9'));
    if rounds_to_zero {
        "≈0".into()
    } else {
        digits + unit
    }
}

/// Formats a figure's margin, as in "± 0.06%". An exact or certain figure gives an empty string.
pub fn format_margin(estimate: &Estimate) -> String {
    const MAX_PLACES: i32 = 8;
    let (margin, unit) = if estimate.is_chance {
        (100.0 * estimate.margin(), "%")
    } else {
        (estimate.margin(), "")
    };
    if margin == 0.0 || estimate.is_certain {
        return String::new();
    }
    // One significant digit is shown, rounded up so as never to claim too much.
    let places = (0..MAX_PLACES)
        .find(|&places| margin * 10f64.powi(places) > 0.9)
        .unwrap_or(MAX_PLACES);
    let scale = 10f64.powi(places);
    let rounded_up = (margin * scale).ceil() / scale;
    format!("± {:.*}{unit}", places as usize, rounded_up)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_numbers_have_no_exponent_and_no_negative_zero() {
        let cases = [
            (1e-7, "0.0000001"),
            (0.091, "0.091"),
            (-1e-15, "0"),
            (-2.5, "-2.5"),
            (0.9999999999999, "1"),
            (43.0, "43"),
        ];
        for (value, text) in cases {
            assert_eq!(format_plain(value), text);
        }
    }

    fn format_chance(value: f64, margin: f64, is_certain: bool) -> String {
        format_figure(&Estimate {
            value: Some(value),
            interval: Some((value - margin, value + margin)),
            is_chance: true,
            is_certain,
        })
    }

    #[test]
    fn figures_tell_the_impossible_from_the_rare_and_show_only_sound_digits() {
        assert_eq!(format_chance(0.0, 0.0, true), "–");
        assert_eq!(format_chance(0.0, 1e-6, false), "<0.1%");
        assert_eq!(format_chance(1.0, 0.0, true), "100%");
        assert_eq!(format_chance(0.9999, 1e-6, false), ">99.9%");
        assert_eq!(format_chance(0.4567, 5e-4, false), "45.7%");
        assert_eq!(format_chance(0.4567, 0.03, false), "46%");
    }
}
