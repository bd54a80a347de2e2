//! Coverage or buys under several rulebooks, as `compare` and `--vary` ask for them.

use indexmap::IndexMap;

use super::words::{
    MEANING_OF_POINTS, describe_list, describe_terms, exact_share, gain_cell, price_cell,
};
use crate::render::chart::{Chart, ChartKind};
use crate::render::{Document, Table, TableCell};
use crate::rulebook::{AnswerBasis, Rulebook};
use crate::study::coverage::CHANCE_TOLERANCE;
use crate::study::table_study::{TableMetric, TableStudy};
use crate::text::phrase::format_count;
use crate::view::footer::source_caption;

/// What tells one figure from another: the character's name and how many namesakes come before
/// them, the buy and the metric.
pub type FigureKey<'a> = (&'a str, usize, String, TableMetric);

/// Lines up the figures of several studies. One that a study lacks is `None` there.
pub fn align_figures<'a>(studies: &[&'a TableStudy]) -> IndexMap<FigureKey<'a>, Vec<Option<f64>>> {
    let mut aligned = IndexMap::<FigureKey, Vec<Option<f64>>>::new();
    for (column, study) in studies.iter().enumerate() {
        // House rules may change the typical characters, so an index does not identify one.
        let mut counts = IndexMap::<&str, usize>::new();
        let mut earlier_namesakes = Vec::new();
        for character in &study.context().characters {
            let count = counts.entry(&character.name).or_default();
            earlier_namesakes.push(*count);
            *count += 1;
        }
        for figure in study.figures() {
            let namesakes = figure.member.map_or(0, |index| earlier_namesakes[index]);
            let key = (
                study.name_of(figure.member),
                namesakes,
                figure.buy,
                figure.metric,
            );
            aligned
                .entry(key)
                .or_insert_with(|| vec![None; studies.len()])[column] = figure.value;
        }
    }
    aligned
}

fn column_heading(rulebook: &Rulebook, index: usize, is_comparison: bool) -> String {
    let varied = rulebook.varied.iter();
    let values: Vec<String> = varied
        .map(|(vary, index)| format!("{} {}", vary.name(), vary.values[*index]))
        .collect();
    if is_comparison && index == 0 {
        "Before".into()
    } else if values.is_empty() {
        "After".into()
    } else {
        values.join(", ")
    }
}

fn value_cell(metric: TableMetric, value: Option<f64>) -> TableCell {
    match metric {
        TableMetric::Coverage | TableMetric::GmCalls => value.map_or(TableCell::BLANK, |value| {
            TableCell::Figure(exact_share(value))
        }),
        TableMetric::Gain | TableMetric::GainPerXp => gain_cell(value),
        TableMetric::Xp => price_cell(value),
    }
}

fn are_all_equal(values: &[Option<f64>]) -> bool {
    values.iter().all(|&value| match (value, values[0]) {
        (Some(value), Some(first)) => (value - first).abs() < CHANCE_TOLERANCE,
        (value, first) => value == first,
    })
}

/// If it `is_comparison`, the first study is of the rules before.
pub fn side_by_side_document(
    studies: &[TableStudy],
    is_comparison: bool,
    metric: Option<TableMetric>,
    basis: &AnswerBasis,
) -> Document {
    let is_priced = |study: &TableStudy| study.context().rulebook.has_xp_prices();
    let metric = metric.unwrap_or(match studies[0] {
        TableStudy::Coverage(_) => TableMetric::Coverage,
        TableStudy::Buys(_) if studies.iter().all(is_priced) => TableMetric::GainPerXp,
        TableStudy::Buys(_) => TableMetric::Gain,
    });
    let is_about_buys = TableMetric::OF_BUYS.contains(&metric);
    let labels = &["Character", "Buy"][..1 + usize::from(is_about_buys)];
    let mut table = Table::new(metric.label(), labels, &[]);
    for (index, study) in studies.iter().enumerate() {
        table.columns.push(column_heading(
            study.context().rulebook,
            index,
            is_comparison,
        ));
    }

    let mut changed_count: u64 = 0;
    for ((name, _, buy, listed), values) in align_figures(&Vec::from_iter(studies)) {
        // Most buys stay as they were, so only those that move are listed.
        if listed != metric || (is_about_buys && are_all_equal(&values)) {
            continue;
        }
        changed_count += u64::from(!are_all_equal(&values));
        let mut row_labels = vec![name.to_owned(), buy];
        row_labels.truncate(labels.len());
        let cells = values.into_iter().map(|value| value_cell(metric, value));
        table.rows.push((row_labels, cells.collect()));
    }

    let context = studies[studies.len() - 1].context();
    let subject = format!("{}, against {}", metric.label(), describe_list(context));
    let mut document = Document::titled(match changed_count {
        0 => format!("{subject}: nothing changes."),
        count => format!(
            "{subject}: {}.",
            format_count(count, "figure changes", "figures change")
        ),
    });
    if !table.rows.is_empty() {
        let chart = Chart::new(
            ChartKind::GroupedBars,
            &table,
            &format!("{subject}."),
            &source_caption(basis),
        );
        document.add_chart(
            if is_about_buys { "buys" } else { "coverage" },
            chart.with_value_label(metric.label()),
        );
    }
    let shows_gains =
        matches!(metric, TableMetric::Gain | TableMetric::GainPerXp) && !table.rows.is_empty();
    document.add_table(table);
    if shows_gains {
        document.add_note(MEANING_OF_POINTS);
    }
    document.add_note(describe_terms(context));
    document
}
