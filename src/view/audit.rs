//! The answer of `audit`: the verdict on each claim, and what is wrong with those that fail.

use super::csv_layout::{column_names, interval_fields};
use super::phrases::axis_heading;
use crate::error::Audience;
use crate::render::{Document, RecordField, Records, Table, TableCell, number};
use crate::study::audit::{Audit, ClaimResult, Reinterpretation};
use crate::study::claims::{Claim, ClaimBounds, ClaimSide, ClaimVerdict, MeasuredCell};
use crate::study::solve::ROUNDING_TOLERANCE;
use crate::text::phrase::{format_count, format_list};

const CSV_COLUMNS: [&str; 11] = [
    "claim", "verdict", "rules", "metric", "of", "value", "ci_low", "ci_high", "at_least",
    "at_most", "note",
];

pub fn document(audit: &Audit) -> Document {
    let mut table = Table::new("", &["", "Claim"], &["Found", "Wanted"]);
    let mut failures = Vec::new();
    let mut close_calls = Vec::new();
    for result in &audit.results {
        let ClaimResult { claim, verdict, .. } = result;
        let status = if verdict.holds() { "ok" } else { "FAIL" };
        let labels = vec![status.into(), claim.text.clone()];
        let found = TableCell::Short(format_found_value(claim, verdict));
        let wanted = TableCell::Short(describe_bounds(claim));
        table.rows.push((labels, vec![found, wanted]));

        let comment = comment_on_result(result, audit.basis.audience);
        let line = format!("\"{}\". {comment}", claim.text)
            .trim_end()
            .to_owned();
        if !verdict.holds() {
            failures.push(line);
        } else if !comment.is_empty() {
            close_calls.push(line);
        }
    }

    let claims = format_count(audit.results.len() as u64, "claim", "claims");
    let title = if failures.is_empty() {
        format!("Every claim holds ({claims}).")
    } else {
        format!("{} of {claims} failed.", failures.len())
    };
    let mut document = Document::titled(title);
    document.add_table(table);
    document.add_list("Failed:", failures);
    document.add_list("Too close to call:", close_calls);
    document
}

pub fn records(audit: &Audit) -> Records<'_> {
    Records {
        columns: column_names(&CSV_COLUMNS),
        rows: Box::new(audit.results.iter().map(csv_row)),
    }
}

fn csv_row(result: &ClaimResult) -> Vec<RecordField<'_>> {
    let ClaimResult { claim, verdict, .. } = result;
    let status = if verdict.holds() { "pass" } else { "fail" };
    let side = &claim.sides[0];
    let (metric, qualifier) = &side.metric_columns;
    let [ci_low, ci_high] = interval_fields(Some(verdict.value));
    vec![
        claim.text.as_str().into(),
        status.into(),
        side.measurements[0].rulebook.name.as_str().into(),
        metric.as_str().into(),
        qualifier.as_str().into(),
        verdict.value.value.into(),
        ci_low,
        ci_high,
        claim.bounds.low.into(),
        claim.bounds.high.into(),
        comment_on_result(result, Audience::Terminal).into(),
    ]
}

/// Tells whether a claim's figure is a chance, and not an average or a ratio.
fn is_about_a_chance(claim: &Claim) -> bool {
    !claim.is_ratio() && claim.sides[0].is_chance
}

fn is_per_point(claim: &Claim) -> bool {
    claim
        .measurements()
        .any(|measurement| measurement.is_per_point)
}

/// Formats a bound, or a distance from one, in the claim's own unit.
///
/// A ratio ends in "x", and a chance is multiplied by 100 and ends in `percent_suffix`.
fn format_in_claim_unit(
    claim: &Claim,
    value: f64,
    format_number: impl Fn(f64) -> String,
    percent_suffix: &str,
) -> String {
    if claim.is_ratio() {
        format_number(value) + "x"
    } else if is_about_a_chance(claim) {
        format_number(100.0 * value) + percent_suffix
    } else {
        format_number(value)
    }
}

/// Says what a claim wants, as in "at least 60%".
pub fn describe_bounds(claim: &Claim) -> String {
    let format_bound = |bound: f64| format_in_claim_unit(claim, bound, number::format_plain, "%");
    let ClaimBounds { low, high } = claim.bounds;
    let mut text = match (low, high) {
        // "About 0%" has a lower bound that is below any chance.
        (Some(low), Some(high)) if is_about_a_chance(claim) && low < 0.0 => {
            format!("at most {}", format_bound(high))
        }
        (Some(low), Some(high)) => format!("{} to {}", format_bound(low), format_bound(high)),
        (Some(low), None) => format!("at least {}", format_bound(low)),
        (None, high) => format!("at most {}", high.map(format_bound).unwrap_or_default()),
    };
    if !claim.is_ratio() && is_per_point(claim) {
        text += " a point";
    }
    text
}

/// Gives the figure that was found for a claim.
pub fn format_found_value(claim: &Claim, verdict: &ClaimVerdict) -> String {
    let mut text = number::format_figure_to(&verdict.value, 2);
    if claim.is_ratio() && verdict.value.value.is_some() {
        text += "x";
    }
    text
}

/// Says how far the figure is from the nearest bound: "0.4 pts to spare", or "out by 0.12x".
pub fn describe_margin(claim: &Claim, verdict: &ClaimVerdict) -> String {
    if verdict.value.value.is_none() {
        let text = if verdict.holds() {
            "holds"
        } else {
            "has no figure"
        };
        return text.into();
    }
    if verdict.miss.abs() <= ROUNDING_TOLERANCE {
        return "just holds".into();
    }
    let decimals = if is_about_a_chance(claim) { 2 } else { 3 };
    let gap = format_in_claim_unit(
        claim,
        verdict.miss.abs(),
        |gap| format_gap(gap, decimals),
        " pts",
    );
    if verdict.holds() {
        format!("{gap} to spare")
    } else {
        format!("out by {gap}")
    }
}

/// Rounds a gap. One that would round to zero becomes, for example, "under 0.01".
fn format_gap(gap: f64, decimals: u8) -> String {
    let smallest = number::format_fixed(0.1f64.powi(decimals.into()), decimals.into());
    let digits = number::format_fixed(gap, decimals.into());
    // Below 1 both texts start with "0.", so they compare as their numbers do.
    if gap < 1.0 && digits < smallest {
        format!("under {smallest}")
    } else {
        digits
    }
}

/// Says why a claim fails or is in doubt. The text is empty for one that plainly holds.
fn comment_on_result(result: &ClaimResult, audience: Audience) -> String {
    let ClaimResult { claim, verdict, .. } = result;
    let location = describe_deciding_cells(result);
    if let Some((_, measured)) = result.deciding_cells.first()
        && let Some(refusal) = measured.refusal()
    {
        let reason = refusal.message(audience);
        return format!("The rules forbid its question{location}: {reason}.");
    }
    if verdict.location.is_none() && is_per_point(claim) {
        return "Nothing is spent, so there is no figure for each point.".into();
    }

    let mut sentences = Vec::new();
    if !verdict.holds() {
        if !location.is_empty() {
            sentences.push(format!("It is furthest out{location}."));
        }
        if let Some(reinterpretations) = &result.would_hold {
            sentences.push(describe_when_it_would_hold(reinterpretations));
        }
    }
    if interval_crosses_bound(claim, verdict) {
        sentences.push(
            "Its 95% interval reaches the other side of the bound: more trials would settle it."
                .into(),
        );
    }
    sentences.join(" ")
}

/// Tells whether either end of the figure's interval would get the opposite verdict.
fn interval_crosses_bound(claim: &Claim, verdict: &ClaimVerdict) -> bool {
    let Some((low, high)) = verdict.value.interval else {
        return false;
    };
    let holds_at = |value: f64| claim.bounds.miss(Some(value)) <= ROUNDING_TOLERANCE;
    holds_at(low) != verdict.holds() || holds_at(high) != verdict.holds()
}

fn describe_when_it_would_hold(reinterpretations: &[Reinterpretation]) -> String {
    if reinterpretations.is_empty() {
        return "No other average or edition of the dice makes it true.".into();
    }
    let ways = format_list(
        reinterpretations.iter().map(describe_reinterpretation),
        "or",
    );
    format!("It would be true {ways}.")
}

fn describe_reinterpretation(reinterpretation: &Reinterpretation) -> String {
    let mut parts = Vec::new();
    if let Some(metric) = &reinterpretation.metric {
        parts.push(format!(
            "as {} ({})",
            metric.name(),
            metric.label().to_lowercase()
        ));
    }
    if let Some(edition) = &reinterpretation.edition {
        parts.push(format!("with {edition} dice"));
    }
    parts.join(" ")
}

/// Says where the verdict was reached, with a space in front: " at 5 dice", or
/// " for Mage at 3 dice, against Sorcerer at 5 dice".
fn describe_deciding_cells(result: &ClaimResult) -> String {
    let mut text = String::new();
    let Some((first_side_index, _)) = result.deciding_cells.first() else {
        return text;
    };
    for (side_index, measured) in &result.deciding_cells {
        let side = &result.claim.sides[*side_index];
        let is_first_side = side_index == first_side_index;
        let name = measured.subject.as_ref().or(measured.character.as_ref());
        match name.or(side.name.as_ref()) {
            Some(name) if is_first_side => text += &format!(" for {name}"),
            Some(name) => text += &format!(", against {name}"),
            None if is_first_side => {}
            None => continue,
        }
        text += &describe_swept_values(side, measured);
        if measured.character.is_some() && measured.cell.is_none() {
            text += ", who has no way to do it";
        }
    }
    text
}

/// Gives, for example, " at 5 dice and diff 8". The text is empty if the side sweeps nothing.
fn describe_swept_values(side: &ClaimSide, measured: &MeasuredCell) -> String {
    let Some(cell) = &measured.cell else {
        return String::new();
    };
    let values = format_list(
        side.swept.iter().map(|axis| axis_heading(cell, axis)),
        "and",
    );
    if values.is_empty() {
        String::new()
    } else {
        format!(" at {values}")
    }
}
