//! The verdict on each claim.

use super::fault::fault_in_words;
use super::tidy::{interval, names};
use super::words::tag_along;
use crate::render::{Document, Field, Records, Slot, Table, number};
use crate::study::audit::{Audit, Checked, Rereading};
use crate::study::claims::Bounds;
use crate::text::phrase::{counted, list};

fn wanted(finding: &Checked) -> String {
    let shown = |bound: f64| match (finding.is_ratio, finding.metric.is_chance()) {
        (true, _) => number::plain(bound) + "x",
        (_, true) => number::plain(100.0 * bound) + "%",
        _ => number::plain(bound),
    };
    match finding.claim.bounds {
        Bounds { low: Some(low), high: Some(high) } => format!("{} to {}", shown(low), shown(high)),
        Bounds { low: Some(low), .. } => format!("at least {}", shown(low)),
        Bounds { high, .. } => format!("at most {}", high.map(shown).unwrap_or_default()),
    }
}

fn advice(finding: &Checked) -> String {
    let cell = list(
        finding
            .cell
            .iter()
            .flat_map(|(cell, swept)| swept.iter().map(|axis| tag_along(cell, axis))),
        "and",
    );
    let at = if cell.is_empty() { cell } else { format!(" at {cell}") };
    if let Some(rule) = &finding.refusal {
        return format!("The rules forbid its question{at}: {}.", fault_in_words(rule));
    }
    let reading = |Rereading { metric, edition }: &Rereading| {
        let metric = metric
            .iter()
            .map(|metric| format!("as {} ({})", metric.name(), metric.label().to_lowercase()));
        metric
            .chain(edition.iter().map(|edition| format!("with {edition} dice")))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let worst = if at.is_empty() { at } else { format!("It is furthest out{at}. ") };
    match &finding.would_hold[..] {
        _ if finding.holds => String::new(),
        [] => worst + "No other average or edition of the dice makes it true.",
        readings => {
            format!("{worst}It would be true {}.", list(readings.iter().map(reading), "or"))
        }
    }
}

pub fn document(audit: &Audit) -> Document {
    let failed: Vec<&Checked> = audit.findings.iter().filter(|finding| !finding.holds).collect();
    let claims = counted(audit.findings.len() as u64, "claim", "claims");
    let mut document = Document::titled(match failed.len() {
        0 => format!("Every claim holds ({claims})."),
        failures => format!("{failures} of {claims} failed."),
    });
    let mut table = Table::new("", &["", "Claim"], &["Found", "Wanted"]);
    table.rows.extend(audit.findings.iter().map(|finding| {
        let found = number::figure_to(&finding.value, 2)
            + if finding.is_ratio && finding.value.value.is_some() { "x" } else { "" };
        let verdict = if finding.holds { "ok" } else { "FAIL" };
        (
            vec![verdict.into(), finding.claim.says.clone()],
            vec![Slot::Short(found), Slot::Short(wanted(finding))],
        )
    }));
    document.table(table);
    document.list(
        "Failed:",
        failed.iter().map(|finding| format!("\"{}\". {}", finding.claim.says, advice(finding))),
    );
    document
}

pub fn records(audit: &Audit) -> Records<'_> {
    let rows = audit.findings.iter().map(|finding| {
        let verdict = if finding.holds { "pass" } else { "fail" };
        let mut row: Vec<Field> =
            vec![(*finding.claim.says).into(), verdict.into(), (*finding.rules).into()];
        row.extend([
            finding.metric.name().into(),
            Field::Text(finding.metric.of()),
            finding.value.value.into(),
        ]);
        row.extend(interval(Some(finding.value)));
        row.extend([
            finding.claim.bounds.low.into(),
            finding.claim.bounds.high.into(),
            advice(finding).into(),
        ]);
        row
    });
    let columns = [
        "claim", "verdict", "rules", "metric", "of", "value", "ci_low", "ci_high", "at_least",
        "at_most", "note",
    ];
    Records { columns: names(&columns), rows: Box::new(rows) }
}
