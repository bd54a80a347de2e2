//! The tables and chart of a comparison.

use super::changes::{
    SIDE_NAMES, base_variant_and_change, change_axis_label, change_table_cell, changes_time_unit,
    describe_before_and_after,
};
use crate::mechanic::Metric;
use crate::question::Axis;
use crate::render::chart::{Chart, ChartKind, MAX_LINES};
use crate::render::{Document, Table, TableCell};
use crate::study::compare::{CellPair, Comparison};
use crate::view::answer::{default_metrics, informative_metrics, main_metric};
use crate::view::footer::source_caption;
use crate::view::grid::{GridAxes, add_refusal_notes, difficulty_table_cell, metric_table_cell};
use crate::view::phrases::{alias_pool_headings, describe_cells};

/// Lists the metrics that a comparison shows when the user has picked none.
pub fn default_compared_metrics(comparison: &Comparison) -> Vec<Metric> {
    // Each metric takes a whole table as soon as anything is swept, so an axis counts twice.
    let swept_axes = 2 * comparison.swept.len();
    default_metrics(
        &comparison.situation,
        &comparison.summary.metrics,
        swept_axes,
    )
}

/// Shows a comparison. `picked` holds the metrics that `--metric` chose.
pub fn document(comparison: &Comparison, picked: Option<&[Metric]>) -> Document {
    let pairs = &comparison.pairs;
    let cells = pairs.iter().flat_map(|pair| &pair.sides);
    let mut metrics = match picked {
        Some(picked) => picked.to_vec(),
        None => informative_metrics(&default_compared_metrics(comparison), cells.clone()),
    };
    metrics.dedup_by(|a, b| is_time_in_two_units(pairs, a) && is_time_in_two_units(pairs, b));
    let charted_metric = main_metric(cells.clone(), &metrics, picked.is_some());

    let [base_title, variant_title] = &comparison.titles;
    let mut document = Document::titled(format!("From {base_title} to {variant_title}"));
    // The cells are reversed so that the variant's action is the one that is named.
    let subtitle = describe_cells(cells.clone().rev());
    document.add_text(&subtitle);

    let caption = source_caption(&comparison.basis);
    let chart = if let [pair] = pairs.as_slice() {
        document.add_table(single_pair_table(pair, &metrics));
        let changes = single_pair_changes(pair, &metrics, &charted_metric);
        Chart::new(ChartKind::Bars, &changes, &subtitle, &caption)
            .with_value_label(change_axis_label(charted_metric.is_chance()))
    } else {
        for metric in &metrics {
            document.add_table(sweep_table(comparison, metric));
        }
        let (chart_kind, table) = sweep_chart_table(comparison, &charted_metric);
        Chart::new(chart_kind, &table, &subtitle, &caption)
    };
    document.add_chart("compare", chart);

    alias_pool_headings(&mut document, cells.clone());
    add_refusal_notes(&mut document, cells, comparison.basis.audience);
    document
}

/// Tells whether a metric is an average time that the two sides always count in different units.
/// The two units' metrics are then shown as one.
fn is_time_in_two_units(pairs: &[CellPair], metric: &Metric) -> bool {
    matches!(metric, Metric::MeanTime(_)) && pairs.iter().all(changes_time_unit)
}

fn metric_label(pairs: &[CellPair], metric: &Metric) -> String {
    if is_time_in_two_units(pairs, metric) {
        "Average time taken".into()
    } else {
        metric.label()
    }
}

/// Gives each metric a row, for a comparison that sweeps nothing.
fn single_pair_table(pair: &CellPair, metrics: &[Metric]) -> Table {
    let [base, variant] = &pair.sides;
    let mut table = Table::new("", &[""], &[SIDE_NAMES[0], SIDE_NAMES[1], "Change"]);
    let difficulties = vec![
        difficulty_table_cell(base),
        difficulty_table_cell(variant),
        TableCell::BLANK,
    ];
    table
        .rows
        .push((vec!["Difficulty rolled".into()], difficulties));
    for metric in metrics {
        let label = metric_label(std::slice::from_ref(pair), metric);
        table
            .rows
            .push((vec![label], base_variant_and_change(pair, metric)));
    }
    table
}

/// Lists the changes that can share a chart's scale with `charted_metric`.
fn single_pair_changes(pair: &CellPair, metrics: &[Metric], charted_metric: &Metric) -> Table {
    let mut entries = Vec::new();
    for metric in metrics {
        if metric.is_chance() == charted_metric.is_chance() {
            entries.push((
                vec![metric.label()],
                String::new(),
                change_table_cell(pair, metric),
            ));
        }
    }
    Table::pivot("What changes", &[""], entries)
}

/// Shows one metric, with a row for each pair of cells.
fn sweep_table(comparison: &Comparison, metric: &Metric) -> Table {
    let axes = GridAxes::all_down(&comparison.swept);
    let title = metric_label(&comparison.pairs, metric);
    let columns = ["Difficulty rolled", SIDE_NAMES[0], SIDE_NAMES[1], "Change"];
    let mut table = Table::new(title, &axes.label_headings(), &columns);
    for pair in &comparison.pairs {
        let [_, variant] = &pair.sides;
        let difficulty = describe_before_and_after(pair, |cell| difficulty_table_cell(cell).text());
        let mut row = vec![TableCell::Short(difficulty)];
        row.extend(base_variant_and_change(pair, metric));
        table.rows.push((axes.row_labels(variant), row));
    }
    table
}

/// Chooses what to chart for a sweep: both sides for each choice where they are few enough, and
/// otherwise a heatmap of the changes.
fn sweep_chart_table(comparison: &Comparison, metric: &Metric) -> (ChartKind, Table) {
    let pairs = &comparison.pairs;
    let variant_cells = pairs.iter().map(|pair| &pair.sides[1]);
    let axes = GridAxes::choose(variant_cells, &comparison.swept);
    if axes.down.len() == 1 && axes.across.iter().all(Axis::is_choice) {
        let table = both_sides_table(pairs, &axes, metric);
        if table.columns.len() <= MAX_LINES {
            return (axes.chart_kind(&table), table);
        }
    }
    let title = format!("{}: the change from before to after", metric.label());
    let changes = pairs
        .iter()
        .map(|pair| (&pair.sides[1], change_table_cell(pair, metric)));
    (ChartKind::Heatmap, axes.table(title, changes))
}

/// Builds a grid that has each column twice: once for the base and once for the variant.
fn both_sides_table(pairs: &[CellPair], axes: &GridAxes, metric: &Metric) -> Table {
    let [base_name, variant_name] = SIDE_NAMES;
    // The base is the same whichever rule is varied, so it needs no column for each value.
    let mut base_axes = axes.clone();
    base_axes
        .across
        .retain(|axis| !matches!(axis, Axis::Rule(..)));

    let mut entries = Vec::new();
    for pair in pairs {
        let [base, variant] = &pair.sides;
        let labels = axes.row_labels(variant);
        let base_column = with_side_name(&base_axes.column_heading(variant), base_name);
        let variant_column = with_side_name(&axes.column_heading(variant), variant_name);
        entries.push((labels.clone(), base_column, metric_table_cell(base, metric)));
        entries.push((labels, variant_column, metric_table_cell(variant, metric)));
    }
    Table::pivot(metric.label(), &axes.label_headings(), entries)
}

fn with_side_name(heading: &str, side_name: &str) -> String {
    if heading.is_empty() {
        side_name.into()
    } else {
        format!("{heading} ({side_name})")
    }
}
