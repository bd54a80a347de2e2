//! Two fights on the same dice, side by side: one file under two rulebooks, or two files.

use std::collections::BTreeSet;

use super::csv::{csv_columns, estimate_fields, metric_fields};
use super::results::{figure_name, metric_subject};
use super::verdict::describe_scoring;
use crate::fight::{Encounter, FightMetric, FightMetricKind, FightResults, FightTopic};
use crate::render::chart::{Chart, ChartKind};
use crate::render::{Document, Records, Table, TableCell, number};
use crate::stats::Estimate;
use crate::text::phrase::format_list;
use crate::view::compare::{SIDE_NAMES, change_axis_label};
use crate::view::footer::source_caption;

const MAX_BARS: usize = 15;
/// A change up to this size may be real, but is too small to feel at the table.
const SLIGHT_CHANGE: f64 = 0.005;

/// The tables, in order, each with its title.
const TOPICS: [(FightTopic, &str); 4] = [
    (FightTopic::Verdict, "The verdict"),
    (FightTopic::Spell, "Spells"),
    (FightTopic::Combatant, "Combatants"),
    (FightTopic::Uptime, "Uptime, in the round that changes most"),
];

/// One metric, with its estimate in each of the fights that have it.
struct MatchedFigure<'a> {
    /// The metric as the second fight has it, or else as the first does.
    metric: &'a FightMetric,
    before: Option<Estimate>,
    after: Option<Estimate>,
    /// This has no value unless both fights have the metric.
    change: Estimate,
}

impl MatchedFigure<'_> {
    fn topic(&self) -> FightTopic {
        self.metric.kind.topic()
    }

    fn is_in_both(&self) -> bool {
        self.before.is_some() && self.after.is_some()
    }

    fn is_of_wins(&self) -> bool {
        matches!(self.metric.kind, FightMetricKind::Wins(_))
    }

    fn change_size(&self) -> f64 {
        self.change.value.unwrap_or(0.0).abs()
    }

    /// Tells whether the change is beyond its margin of error, and more than slight.
    fn is_noticeable(&self) -> bool {
        self.change_size() > self.change.margin().max(SLIGHT_CHANGE)
    }
}

fn match_figures([first, second]: &[FightResults; 2]) -> Vec<MatchedFigure<'_>> {
    let mut figures = Vec::new();
    for [in_first, in_second] in first.pair_metrics_with(second) {
        let Some(metric) = in_second.or(in_first) else {
            continue;
        };
        let change = match (in_first, in_second) {
            (Some(before), Some(after)) => first.change_to(second, [before, after]),
            _ => Estimate::default(),
        };
        figures.push(MatchedFigure {
            metric,
            before: in_first.map(|metric| first.estimate(metric)),
            after: in_second.map(|metric| second.estimate(metric)),
            change,
        });
    }
    figures
}

/// Compares two fights. `subtitle` says what they are, and `chart_name` names the chart's file.
pub fn document(
    encounters: &[Encounter; 2],
    results: &[FightResults; 2],
    [subtitle, chart_name]: [&str; 2],
) -> Document {
    let figures = match_figures(results);
    let has_unmatched = !figures.iter().all(MatchedFigure::is_in_both);
    let mut document = Document::titled(headline(&figures));
    document.add_text(subtitle);

    let largest_first = indexes_worth_showing(&figures);
    let mut in_order = largest_first.clone();
    in_order.sort_unstable();
    for (topic, title) in TOPICS {
        let shown = in_order.iter().map(|&index| &figures[index]);
        let on_topic = shown.filter(|figure| figure.topic() == topic);
        document.add_table(figures_table(title, on_topic));
    }
    if !figures.iter().any(MatchedFigure::is_noticeable) {
        let in_both = if has_unmatched {
            " that both fights have"
        } else {
            ""
        };
        document.add_text(format!("No figure{in_both} changes by enough to notice."));
    }

    let bars = chance_changes_table(largest_first.iter().map(|&index| &figures[index]));
    let chart = Chart::new(
        ChartKind::Bars,
        &bars,
        subtitle,
        &source_caption(&results[1].basis),
    );
    document.add_chart(chart_name, chart.with_value_label(change_axis_label(true)));

    add_scoring_notes(&mut document, encounters);
    let unmatched = if has_unmatched {
        ", as are spells and combatants that only one fight has"
    } else {
        ""
    };
    document.add_note(format!(
        "Other changes under half a point, or within their 95% margin, are left out{unmatched}; \
         the CSV gives every figure."
    ));
    document
}

/// Finds the verdict's figures and those that change noticeably, with the largest change first.
fn indexes_worth_showing(figures: &[MatchedFigure]) -> Vec<usize> {
    let mut by_size: Vec<usize> = (0..figures.len()).collect();
    by_size.sort_by(|&a, &b| {
        figures[b]
            .change_size()
            .total_cmp(&figures[a].change_size())
    });

    let mut shown = Vec::new();
    let mut effects_shown = BTreeSet::new();
    for index in by_size {
        let figure = &figures[index];
        if figure.topic() != FightTopic::Verdict && !figure.is_noticeable() {
            continue;
        }
        // Of an effect's rounds, the one that moves most stands for the rest.
        if figure.topic() == FightTopic::Uptime {
            let is_first_of_its_effect = effects_shown.insert(metric_subject(figure.metric));
            if !is_first_of_its_effect {
                continue;
            }
        }
        shown.push(index);
    }
    shown
}

fn figures_table<'a>(title: &str, figures: impl Iterator<Item = &'a MatchedFigure<'a>>) -> Table {
    let [first_name, second_name] = SIDE_NAMES;
    let mut table = Table::new(title, &["", "Figure"], &[first_name, second_name, "Change"]);
    for figure in figures {
        // A blank label would be read as that of the row above.
        let subject = match figure.metric.kind {
            FightMetricKind::Draw => "Both sides".into(),
            _ => metric_subject(figure.metric),
        };
        let labels = vec![subject, figure_name(figure.metric)];
        let row = vec![
            figure.before.map_or(TableCell::BLANK, TableCell::Figure),
            figure.after.map_or(TableCell::BLANK, TableCell::Figure),
            TableCell::Change(figure.change),
        ];
        table.rows.push((labels, row));
    }
    table
}

/// Gives the changes in the first few of these figures that are chances, for a bar chart.
fn chance_changes_table<'a>(figures: impl Iterator<Item = &'a MatchedFigure<'a>>) -> Table {
    let mut table = Table::new("The chances that change most", &[""], &[""]);
    for figure in figures
        .filter(|figure| figure.change.is_chance)
        .take(MAX_BARS)
    {
        let mut labels = vec![
            metric_subject(figure.metric),
            figure_name(figure.metric).to_lowercase(),
        ];
        labels.retain(|label| !label.is_empty());
        table
            .rows
            .push((labels, vec![TableCell::Change(figure.change)]));
    }
    table
}

/// Explains the scoring once if the fights share it, and otherwise for each.
fn add_scoring_notes(document: &mut Document, encounters: &[Encounter; 2]) {
    let first_scoring = describe_scoring(&encounters[0]);
    let second_scoring = describe_scoring(&encounters[1]);
    if first_scoring == second_scoring {
        document.add_note(first_scoring);
    } else {
        document.add_note(format!("Before: {first_scoring}"));
        document.add_note(format!("After: {second_scoring}"));
    }
}

/// Says which fight is better for the first side that is in both.
fn headline(figures: &[MatchedFigure]) -> String {
    for figure in figures.iter().filter(|figure| figure.is_of_wins()) {
        if let Some(before) = &figure.before
            && let Some(after) = &figure.after
        {
            let first_wins = format!("{} before", number::format_figure(before));
            let second_wins = format!("{} after", number::format_figure(after));
            return compare_wins(figure, &first_wins, &second_wins);
        }
    }
    describe_separate_wins(figures)
}

/// Gives one side's wins in both fights, and whether the difference is more than luck.
fn compare_wins(figure: &MatchedFigure, first_wins: &str, second_wins: &str) -> String {
    let side = &figure.metric.qualifier;
    let wins = format!("{side} won {first_wins} and {second_wins}");
    if figure.change_size() <= figure.change.margin() {
        format!("No clear difference: {wins}.")
    } else {
        format!("{wins} ({}).", number::format_change(&figure.change))
    }
}

/// Says who wins each fight, where they have no side in common.
fn describe_separate_wins(figures: &[MatchedFigure]) -> String {
    let mut first_wins = Vec::new();
    let mut second_wins = Vec::new();
    for figure in figures.iter().filter(|figure| figure.is_of_wins()) {
        let side = &figure.metric.qualifier;
        if let Some(wins) = &figure.before {
            first_wins.push(format!("{side} won {}", number::format_figure(wins)));
        }
        if let Some(wins) = &figure.after {
            second_wins.push(format!("{side} won {}", number::format_figure(wins)));
        }
    }
    format!(
        "The two fights have no side in common. Before, {}. After, {}.",
        format_list(first_wins, "and"),
        format_list(second_wins, "and"),
    )
}

pub fn columns() -> Vec<String> {
    csv_columns(&["base", "variant", "difference"])
}

pub fn records<'a>(encounters: &'a [Encounter; 2], results: &'a [FightResults; 2]) -> Records<'a> {
    let rows = match_figures(results).into_iter().map(move |figure| {
        let encounter = if figure.after.is_some() {
            &encounters[1]
        } else {
            &encounters[0]
        };
        let mut row = metric_fields(encounter, figure.metric);
        row.push(figure.before.and_then(|estimate| estimate.value).into());
        row.push(figure.after.and_then(|estimate| estimate.value).into());
        row.extend(estimate_fields(&results[1], figure.change));
        row
    });
    Records {
        columns: columns(),
        rows: Box::new(rows),
    }
}
