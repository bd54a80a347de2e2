//! What a claim asks of a figure.

use crate::error::Result;
use crate::tree::Node;

pub const KEYS: [&str; 4] = ["about", "within", "at-least", "at-most"];

const ONE_OR_THE_OTHER: &str =
    "give either `about` (with `within`, if you like), or `at-least`, `at-most` or both";
const ALIKE: &str = "`about` is a percentage, so write this as one too, like \"1%\"";

/// The values that make a claim true.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Bounds {
    /// `usual` stands in where the claim states none.
    pub fn read(claim: &Node, usual: Option<Bounds>) -> Result<Bounds> {
        if let Some(usual) = usual.filter(|_| KEYS.iter().all(|key| claim.get(key).is_none())) {
            return Ok(usual);
        }
        let number = |key: &str| claim.optional(key, Node::number);
        let bounds = match (claim.get("about"), number("at-least")?, number("at-most")?) {
            (Some(about), None, None) => {
                let is_percent = |key: &Node| key.as_written().contains('%');
                if let Some(within) =
                    claim.get("within").filter(|within| is_percent(about) && !is_percent(within))
                {
                    return Err(within.error(ALIKE));
                }
                let within =
                    number("within")?.unwrap_or_else(|| half_the_last_digit(about.as_written()));
                Bounds { low: Some(about.number()? - within), high: Some(about.number()? + within) }
            }
            (None, low, high) if low.or(high).is_some() && claim.get("within").is_none() => {
                Bounds { low, high }
            }
            _ => return Err(claim.error(ONE_OR_THE_OTHER)),
        };
        match bounds {
            Bounds { low: Some(low), high: Some(high) } if low > high => {
                Err(claim
                    .error("no value can meet this claim: its lower bound is above its upper one"))
            }
            _ => Ok(bounds),
        }
    }

    /// How far outside a value is; negative inside.
    pub fn miss(&self, value: Option<f64>) -> f64 {
        let Some(value) = value else { return f64::INFINITY };
        (self.low.unwrap_or(f64::MIN) - value).max(value - self.high.unwrap_or(f64::MAX))
    }
}

/// "About 1.6" allows whatever rounds to 1.6, and "about 9%" whatever rounds to 9%.
fn half_the_last_digit(written: &str) -> f64 {
    let written = written.trim().to_lowercase();
    let percent = if written.ends_with('%') { 2 } else { 0 };
    let plain = written.trim_end_matches('%').trim();
    let (digits, exponent) = plain.split_once('e').unwrap_or((plain, "0"));
    let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len().min(100) as i32);
    0.5 * 10f64.powi(i32::from(exponent.parse::<i8>().unwrap_or(0)) - decimals - percent)
}
