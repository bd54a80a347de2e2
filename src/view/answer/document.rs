//! Puts together the document that answers a question: heading, tables, chart and notes.

use super::bars::{bar_blocks, rounded_bar_blocks};
use super::chart::answer_chart;
use super::metrics::{default_metrics, informative_metrics, metrics_beyond_headline};
use crate::mechanic::Metric;
use crate::question::Axis;
use crate::render::{Document, Table, TableCell};
use crate::study::{Answer, Cell};
use crate::view::grid::{
    GridAxes, add_refusal_notes, difficulty_table_cell, metric_table_cell, needs_difficulty_shown,
};
use crate::view::headline::{add_willpower_hint, cell_headline, headline_figure, sweep_headline};
use crate::view::phrases::{
    alias_pool_headings, axis_heading, describe_cells_and_rules, describe_setting, metric_heading,
    strip_heading_aliases,
};

/// Up to this many values of a single axis go across, with the metrics down the side.
const MAX_VALUES_ACROSS: usize = 6;
/// With more metrics than this, a table of actions leaves out the lesser ones.
const MAX_METRICS_BESIDE_ACTIONS: usize = 5;

const DIFFICULTY_HEADING: &str = "Difficulty rolled";

/// How much an answer shows besides its tables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FigureDetail {
    /// Under a single cell's headline, only what adds to it, in whole percents.
    ForPlay,
    /// Under a single cell's headline, every figure, with its digits and its margin.
    Full,
    /// As `Full`, but with no headline, since that would tell of figures that were not asked for.
    NoHeadline,
}

/// Shows an answer. `picked` holds the metrics that `--metric` chose.
pub fn document(answer: &Answer, picked: Option<&[Metric]>, detail: FigureDetail) -> Document {
    let cells = &answer.cells;
    let situation = &answer.context.situation;
    let metrics = match picked {
        Some(picked) => picked.to_vec(),
        None => {
            let defaults = default_metrics(situation, &answer.metrics, answer.swept.len());
            informative_metrics(&defaults, cells.iter())
        }
    };

    let mut document = match answer.swept.as_slice() {
        [] => single_cell_document(answer, &metrics, detail),
        _ => sweep_document(answer, &metrics, picked, detail),
    };
    let chart = answer_chart(answer, &metrics, picked.is_some());
    document.add_chart(situation.kind.to_string(), chart);
    document.apply_aliases(&strip_heading_aliases(situation), true);
    alias_pool_headings(&mut document, cells.iter());
    add_refusal_notes(&mut document, cells.iter(), answer.basis.audience);
    document
}

fn single_cell_document(answer: &Answer, metrics: &[Metric], detail: FigureDetail) -> Document {
    let cell = &answer.cells[0];
    let headline = match detail {
        FigureDetail::NoHeadline => None,
        _ => headline_figure(cell).and_then(|figure| cell_headline(cell, &figure.metric)),
    };
    let Some(mut headline) = headline else {
        let mut document = Document::titled(describe_cells_and_rules(answer.cells.iter()));
        document.0.extend(bar_blocks(cell, metrics));
        return document;
    };
    add_willpower_hint(&mut headline, cell, &answer.basis);
    let bars = match detail {
        FigureDetail::Full | FigureDetail::NoHeadline => bar_blocks(cell, metrics),
        FigureDetail::ForPlay => {
            rounded_bar_blocks(cell, &metrics_beyond_headline(cell, metrics, &headline))
        }
    };
    let mut document = Document::default();
    document.add_headline(headline);
    document.add_text(describe_setting(cell));
    document.0.extend(bars);
    document
}

fn sweep_document(
    answer: &Answer,
    metrics: &[Metric],
    picked: Option<&[Metric]>,
    detail: FigureDetail,
) -> Document {
    let mut document = Document::default();
    let description = describe_cells_and_rules(answer.cells.iter());
    if detail != FigureDetail::NoHeadline
        && let Some(headline) = sweep_headline(answer, picked)
    {
        document.add_headline(headline);
        document.add_text(description);
    } else {
        document.add_heading(1, description);
    }
    match answer.swept.as_slice() {
        [axis] => document.add_table(one_axis_table(&answer.cells, axis, metrics)),
        _ => add_grids(&mut document, answer, metrics),
    }
    document
}

/// Adds a grid for each metric, for a sweep of two or more axes.
fn add_grids(document: &mut Document, answer: &Answer, metrics: &[Metric]) {
    let cells = &answer.cells;
    let axes = GridAxes::choose(cells.iter(), &answer.swept);
    if needs_difficulty_shown(cells.iter(), &answer.swept) {
        document.add_table(axes.difficulty_table(cells));
    }
    for metric in metrics {
        document.add_table(axes.metric_table(cells, metric));
    }
}

/// Puts every metric in one table, for a sweep of a single axis.
fn one_axis_table(cells: &[Cell], axis: &Axis, metrics: &[Metric]) -> Table {
    let mut metrics = metrics.to_vec();
    if *axis == Axis::Action && metrics.len() > MAX_METRICS_BESIDE_ACTIONS {
        // The actions' labels leave room only for the metrics that tell them apart.
        metrics.retain(|metric| !is_lesser_metric(metric));
    }
    let shows_difficulty = needs_difficulty_shown(cells.iter(), std::slice::from_ref(axis));
    if cells.len() <= MAX_VALUES_ACROSS && *axis != Axis::Action {
        table_with_cells_across(cells, axis, &metrics, shows_difficulty)
    } else {
        table_with_cells_down(cells, axis, &metrics, shows_difficulty)
    }
}

fn is_lesser_metric(metric: &Metric) -> bool {
    matches!(
        metric,
        Metric::Backfire
            | Metric::MeanCasts
            | Metric::MeanStrengthLeft(..)
            | Metric::MeanSeconds
            | Metric::Fail
    )
}

fn table_with_cells_across(
    cells: &[Cell],
    axis: &Axis,
    metrics: &[Metric],
    shows_difficulty: bool,
) -> Table {
    let mut entries = Vec::new();
    for cell in cells {
        for (label, figure) in labelled_figures(cell, metrics, shows_difficulty, Metric::label) {
            entries.push((vec![label], axis_heading(cell, axis), figure));
        }
    }
    Table::pivot("", &[""], entries)
}

fn table_with_cells_down(
    cells: &[Cell],
    axis: &Axis,
    metrics: &[Metric],
    shows_difficulty: bool,
) -> Table {
    let mut entries = Vec::new();
    for cell in cells {
        for (heading, figure) in labelled_figures(cell, metrics, shows_difficulty, metric_heading) {
            entries.push((vec![cell.axis_value(axis)], heading, figure));
        }
    }
    let title = match metrics.first() {
        Some(Metric::AtLeast(_)) => "Chance of each number of successes",
        Some(Metric::Stripped(..) | Metric::Tier(_)) => "Chance to remove each effect",
        _ => "",
    };
    Table::pivot(title, &[axis.label()], entries)
}

/// Lists what a table shows of one cell, each with its name. `name_metric` names the metrics.
fn labelled_figures(
    cell: &Cell,
    metrics: &[Metric],
    shows_difficulty: bool,
    name_metric: fn(&Metric) -> String,
) -> Vec<(String, TableCell)> {
    let mut figures = Vec::new();
    if shows_difficulty {
        figures.push((DIFFICULTY_HEADING.into(), difficulty_table_cell(cell)));
    }
    for metric in metrics {
        figures.push((name_metric(metric), metric_table_cell(cell, metric)));
    }
    figures
}
