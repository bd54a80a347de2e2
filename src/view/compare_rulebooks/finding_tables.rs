//! The table for each action and sample question whose odds differ between two rulebooks.

use indexmap::IndexMap;

use crate::mechanic::Metric;
use crate::question::Input;
use crate::render::{Document, Table, TableCell};
use crate::study::Cell;
use crate::study::compare::CellPair;
use crate::study::rulebook_survey::{RulebookSurvey, SurveyFinding};
use crate::text::phrase::format_list;
use crate::view::compare::{SIDE_NAMES, base_variant_and_change, describe_before_and_after};
use crate::view::grid::{
    difficulty_table_cell, format_input, mean_time_figure, metric_table_cell, time_table_cell,
};
use crate::view::rule_changes::{describe_sample, join_action_labels};

/// All that a reader sees of a finding, except for the action's label.
#[derive(PartialEq, Eq, Hash)]
struct FindingAppearance {
    question: String,
    has_action: bool,
    title: String,
    headings: Vec<String>,
    rows: Vec<Vec<String>>,
}

/// A table, and all the findings that it shows equally well.
struct SharedFindingTable<'a> {
    table: Table,
    findings: Vec<&'a SurveyFinding>,
}

/// Adds a heading and a table for each finding. Actions that roll alike share one.
pub fn add_finding_tables(document: &mut Document, survey: &RulebookSurvey, heading_level: usize) {
    let mut shared_tables = IndexMap::new();
    for finding in &survey.findings {
        let table = finding_table(finding);
        let appearance = FindingAppearance {
            question: describe_sample(Some(""), &finding.sample),
            has_action: finding.action_label.is_some(),
            title: table.title.clone(),
            headings: table.headings().cloned().collect(),
            rows: table.row_texts().collect(),
        };
        let shared = shared_tables
            .entry(appearance)
            .or_insert(SharedFindingTable {
                table,
                findings: Vec::new(),
            });
        shared.findings.push(finding);
    }

    for SharedFindingTable { table, findings } in shared_tables.into_values() {
        let sample = &findings[0].sample;
        let labels: Vec<&String> = findings
            .iter()
            .filter_map(|finding| finding.action_label.as_ref())
            .collect();
        let heading = if labels.is_empty() {
            describe_sample(None, sample)
        } else {
            describe_sample(Some(&format_list(labels, "and")), sample)
        };
        document.add_heading(heading_level, heading);
        document.add_table(table);
    }
}

/// Gives a row to each pool and spend that was tried.
fn finding_table(finding: &SurveyFinding) -> Table {
    let main_metric = &finding.metrics[0];

    let mut entries = Vec::new();
    for (index, pair) in finding.pairs.iter().enumerate() {
        let mut labels = Vec::new();
        if let Some((_, dots)) = &finding.dots {
            labels.push(dots[index].to_string());
        }
        let [_, variant] = &pair.sides;
        let columns = if finding.is_new() {
            labels.push(format_input(variant, Input::Pool));
            labels.push(format_input(variant, Input::Spend));
            vec![
                ("Difficulty".into(), difficulty_table_cell(variant)),
                (
                    SIDE_NAMES[1].into(),
                    metric_table_cell(variant, main_metric),
                ),
            ]
        } else {
            labels.push(describe_input_change(pair, Input::Pool));
            labels.push(describe_input_change(pair, Input::Spend));
            before_and_after_columns(pair, &finding.metrics)
        };
        for (column, table_cell) in columns {
            entries.push((labels.clone(), column, table_cell));
        }
    }

    let mut label_headings = Vec::new();
    if let Some((traits, _)) = &finding.dots {
        label_headings.push(format_list(traits, "and"));
    }
    label_headings.push("Dice".into());
    label_headings.push("Spend".into());
    Table::pivot(label_without_unit(main_metric), &label_headings, entries)
}

/// Gives the headings and contents of one row. The first metric gets three columns, and the
/// difficulty and each other metric get one.
fn before_and_after_columns(pair: &CellPair, metrics: &[Metric]) -> Vec<(String, TableCell)> {
    let difficulty = describe_before_and_after(pair, |cell| difficulty_table_cell(cell).text());
    let mut columns = vec![("Difficulty".into(), TableCell::Short(difficulty))];

    let headings = [SIDE_NAMES[0], SIDE_NAMES[1], "Change"].map(String::from);
    columns.extend(
        headings
            .into_iter()
            .zip(base_variant_and_change(pair, &metrics[0])),
    );

    for metric in &metrics[1..] {
        let figures = describe_before_and_after(pair, |cell| format_figure_with_unit(cell, metric));
        columns.push((label_without_unit(metric), TableCell::Short(figures)));
    }
    columns
}

/// Labels a metric. A time's unit is left out, since it may differ between the sides.
fn label_without_unit(metric: &Metric) -> String {
    match metric {
        Metric::MeanTime(_) => "Average time taken".into(),
        _ => metric.label(),
    }
}

fn format_figure_with_unit(cell: &Cell, metric: &Metric) -> String {
    match metric {
        Metric::MeanTime(_) => time_table_cell(cell).text(),
        _ => metric_table_cell(cell, metric).text(),
    }
}

/// Gives an input's value on both sides, as in "6 → 8".
fn describe_input_change(pair: &CellPair, input: Input) -> String {
    describe_before_and_after(pair, |cell| format_input(cell, input))
}

/// Describes each change from turns to minutes, say, which has no difference to be ranked by.
/// Of the actions whose unit changes alike, the first gives the figures.
pub fn describe_time_unit_changes(survey: &RulebookSurvey) -> Vec<String> {
    let mut by_units = IndexMap::new();
    for finding in &survey.findings {
        let Some(pair) = finding
            .pairs
            .iter()
            .find(|pair| has_different_time_units(pair))
        else {
            continue;
        };
        let units = pair
            .sides
            .each_ref()
            .map(|cell| Some(&mean_time_figure(cell)?.metric));
        let (_, _, labels) = by_units.entry(units).or_insert((finding, pair, Vec::new()));
        if let Some(label) = finding.action_label.as_deref()
            && !labels.contains(&label)
        {
            labels.push(label);
        }
    }

    let mut sentences = Vec::new();
    for (finding, pair, labels) in by_units.into_values() {
        let question = describe_sample(finding.action_label.as_deref(), &finding.sample);
        let pool = describe_input_change(pair, Input::Pool);
        let [before, after] = pair
            .sides
            .each_ref()
            .map(|cell| time_table_cell(cell).text());
        let mut sentence =
            format!("{question} ({pool} dice): it takes {before} before and {after} after.");
        if labels.len() > 1 {
            let others = join_action_labels(&labels[1..]);
            sentence += &format!(" The unit changes in the same way for {others}.");
        }
        sentences.push(sentence);
    }
    sentences
}

fn has_different_time_units(pair: &CellPair) -> bool {
    let [base, variant] = &pair.sides;
    match (mean_time_figure(base), mean_time_figure(variant)) {
        (Some(before), Some(after)) => before.metric != after.metric,
        _ => false,
    }
}
