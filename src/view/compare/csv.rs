//! The CSV of a comparison: one row for each pair of cells and each metric.

use crate::error::Audience;
use crate::mechanic::Metric;
use crate::question::Input;
use crate::render::RecordField;
use crate::study::Cell;
use crate::study::compare::CellPair;
use crate::text::keyword_enum::Word;
use crate::view::csv_layout::{CsvLayout, column_names, interval_fields, trials_and_seed_fields};

/// The columns that follow those of the variant's cell, for where the base may differ from it.
const BASE_COLUMNS: [&str; 4] = [
    "base_rules",
    "base_spend",
    "base_effective_difficulty",
    "question",
];

/// The number of columns from `metric` to `note`, which end each row.
pub const FIGURE_COLUMN_COUNT: usize = 11;

const FIGURE_COLUMNS: [&str; FIGURE_COLUMN_COUNT] = [
    "metric",
    "of",
    "base",
    "variant",
    "difference",
    "ci_low",
    "ci_high",
    "trials",
    "seed",
    "exact",
    "note",
];

pub fn csv_columns(layout: &CsvLayout) -> Vec<String> {
    let mut columns = layout.cell_columns();
    columns.extend(column_names(&BASE_COLUMNS));
    columns.extend(column_names(&FIGURE_COLUMNS));
    columns
}

/// Gives a row for each metric, after a `not_allowed` row if either side is forbidden.
pub fn csv_rows<'a>(layout: &CsvLayout, pair: &'a CellPair) -> Vec<Vec<RecordField<'a>>> {
    let [base, variant] = &pair.sides;
    let mut cell_fields = layout.cell_fields(variant);
    cell_fields.extend([
        base.context.rulebook_name.as_str().into(),
        RecordField::whole(base.inputs[Input::Spend]),
        RecordField::whole(base.difficulty()),
        base.context.situation.kind.word().into(),
    ]);

    let note = describe_refusals(pair);
    let mut rows = Vec::new();
    if !note.is_empty() {
        let mut row = cell_fields.clone();
        row.extend(CsvLayout::not_allowed_fields::<FIGURE_COLUMN_COUNT>(
            note.clone(),
        ));
        rows.push(row);
    }
    for metric in pair.metrics() {
        let mut row = cell_fields.clone();
        row.extend(figure_fields(pair, metric, layout.seed, &note));
        rows.push(row);
    }
    rows
}

fn figure_fields<'a>(
    pair: &CellPair,
    metric: &'a Metric,
    seed: u64,
    note: &str,
) -> [RecordField<'a>; FIGURE_COLUMN_COUNT] {
    let [base, variant] = &pair.sides;
    let change = pair.change(metric);
    let [ci_low, ci_high] = interval_fields(change);
    let [trials, seed] = trials_and_seed_fields(variant.trials().or(base.trials()), seed);
    [
        metric.name().into(),
        RecordField::Text(metric.qualifier()),
        base.number(metric).into(),
        variant.number(metric).into(),
        change.and_then(|change| change.value).into(),
        ci_low,
        ci_high,
        trials,
        seed,
        exact_difference(pair, metric).into(),
        note.to_owned().into(),
    ]
}

fn describe_refusals(pair: &CellPair) -> String {
    let mut refusals = Vec::new();
    for (side_name, cell) in ["base", "variant"].into_iter().zip(&pair.sides) {
        if let Some(refusal) = cell.diagnostic() {
            refusals.push(format!(
                "{side_name}: {}",
                refusal.message(Audience::Terminal)
            ));
        }
    }
    refusals.join("; ")
}

fn exact_difference(pair: &CellPair, metric: &Metric) -> Option<f64> {
    let [base, variant] = &pair.sides;
    Some(exact_value(variant, metric)? - exact_value(base, metric)?)
}

/// Gives a metric's exact value. It is `None` if the cell lists the metric and was only simulated.
fn exact_value(cell: &Cell, metric: &Metric) -> Option<f64> {
    match cell.odds.as_ref().ok()?.figure(metric) {
        Some(figure) => figure.exact,
        // A metric of a series that this cell is too small to list still has a value, which is 0.
        None => cell.number(metric),
    }
}
