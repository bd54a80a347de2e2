//! Chooses the metrics that an answer shows when the user has picked none.

use indexmap::IndexSet;

use crate::mechanic::{Metric, Strength};
use crate::question::{Kind, Situation};
use crate::render::Headline;
use crate::study::recommendation::likeliest_loss;
use crate::study::{Cell, headline_metric};

/// The groups in which metrics are listed, in their order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum MetricGroup {
    SuccessesNeeded,
    /// The chance of what was asked about.
    Goal,
    OtherChance,
    Botch,
    ChanceByRoll,
    Average,
}

impl MetricGroup {
    fn of(metric: &Metric) -> MetricGroup {
        match metric {
            Metric::Needed => MetricGroup::SuccessesNeeded,
            Metric::AtLeast(_)
            | Metric::Stripped(..)
            | Metric::Tier(_)
            | Metric::TurnsAtLeast(_)
            | Metric::Stopped
            | Metric::Reflected
            | Metric::Weakened
            | Metric::Untouched
            | Metric::Success
            | Metric::Reached
            | Metric::Win => MetricGroup::Goal,
            Metric::Clean | Metric::Collateral => MetricGroup::OtherChance,
            Metric::Botch | Metric::BotchIfRolled => MetricGroup::Botch,
            Metric::SuccessBy(_) | Metric::ReachedBy(_) => MetricGroup::ChanceByRoll,
            _ if metric.is_chance() => MetricGroup::OtherChance,
            _ => MetricGroup::Average,
        }
    }
}

/// Lists those of the `known` metrics that are worth showing, in the order in which to show them.
///
/// With two or more swept axes, each metric takes a whole grid, so fewer are kept.
pub fn default_metrics(
    situation: &Situation,
    known: &IndexSet<Metric>,
    swept_axes: usize,
) -> Vec<Metric> {
    let mut metrics: Vec<Metric> = known
        .iter()
        .filter(|metric| is_shown_by_default(metric, situation, known, swept_axes))
        .cloned()
        .collect();
    metrics.sort_by_key(MetricGroup::of);
    metrics
}

fn is_shown_by_default(
    metric: &Metric,
    situation: &Situation,
    known: &IndexSet<Metric>,
    swept_axes: usize,
) -> bool {
    let has_thresholds = !situation.thresholds.is_empty();
    let takes_a_grid = swept_axes >= 2;
    match metric {
        _ if metric.is_part_of_distribution() => false,
        Metric::Critical(count) | Metric::MessyCritical(count) | Metric::BestialFailure(count) => {
            has_thresholds || *count == 3
        }
        Metric::TurnsAtLeast(turns) => has_thresholds || (*turns <= 8 && !takes_a_grid),
        Metric::SuccessBy(_) | Metric::ReachedBy(_) => swept_axes == 0,
        _ if takes_a_grid => is_worth_a_grid(metric, situation, known),
        _ => true,
    }
}

fn is_worth_a_grid(metric: &Metric, situation: &Situation, known: &IndexSet<Metric>) -> bool {
    let has_thresholds = !situation.thresholds.is_empty();
    match metric {
        Metric::AtLeast(count) => has_thresholds || matches!(count, 1 | 3),
        Metric::Tier(strength) => has_thresholds || matches!(strength, Strength::Cast(1 | 3 | 5)),
        Metric::Fizzled => !known.contains(&Metric::Stopped),
        Metric::Botch => situation.kind != Kind::Strip,
        Metric::Clean
        | Metric::Stripped(..)
        | Metric::Mean
        | Metric::MeanOnSuccess
        | Metric::Backfire
        | Metric::Stopped
        | Metric::MeanTurns
        | Metric::Success
        | Metric::Reached
        | Metric::Win
        | Metric::MeanRolls => true,
        _ => false,
    }
}

/// Leaves out the metrics that say nothing of these cells, such as the chance that a spell of
/// known strength fizzles.
pub fn informative_metrics<'a>(
    metrics: &[Metric],
    cells: impl Iterator<Item = &'a Cell> + Clone,
) -> Vec<Metric> {
    metrics
        .iter()
        .filter(|metric| !says_nothing(metric, cells.clone()))
        .cloned()
        .collect()
}

fn says_nothing<'a>(metric: &Metric, cells: impl Iterator<Item = &'a Cell> + Clone) -> bool {
    let is_always = |metric: &Metric, value: f64| {
        let mut estimates = cells.clone().filter_map(|cell| cell.estimate(metric));
        estimates.all(|estimate| estimate.is_certain && estimate.value == Some(value))
    };
    match metric {
        Metric::Fizzled
        | Metric::Unaware
        | Metric::OutOfResources
        | Metric::Botch
        | Metric::Botched
        | Metric::Weakened
        | Metric::OutOfRolls
        | Metric::MeanCost(_)
        | Metric::Backfire
        | Metric::Collateral
        | Metric::TurnsAtLeast(2..) => is_always(metric, 0.0),
        Metric::StoppedIfCast => is_always(&Metric::Fizzled, 0.0),
        Metric::BotchIfRolled => {
            let is_always_rolled =
                is_always(&Metric::Fizzled, 0.0) && is_always(&Metric::Unaware, 0.0);
            is_always_rolled || is_always(&Metric::Botch, 0.0)
        }
        // With one effect, a clean strip is that effect's own figure.
        Metric::Clean => is_always(metric, 0.0) || cells.clone().all(has_only_one_unwanted_effect),
        Metric::MeanCasts => is_always(metric, 1.0),
        _ => false,
    }
}

/// Leaves out the chances of what cannot happen in this cell.
pub fn possible_metrics(cell: &Cell, metrics: &[Metric]) -> Vec<Metric> {
    let mut possible = metrics.to_vec();
    possible.retain(|metric| !is_impossible(cell, metric));
    possible
}

/// That a named effect cannot be removed is worth saying, so it does not count.
fn is_impossible(cell: &Cell, metric: &Metric) -> bool {
    let is_named_effect = matches!(metric, Metric::Stripped(..));
    let is_certain_zero = cell
        .estimate(metric)
        .is_some_and(|estimate| estimate.is_certain && estimate.value == Some(0.0));
    metric.is_chance() && is_certain_zero && !is_named_effect
}

/// Keeps the metrics that tell a player something which the headline has not.
pub fn metrics_beyond_headline(
    cell: &Cell,
    metrics: &[Metric],
    headline: &Headline,
) -> Vec<Metric> {
    let mut tags: Vec<_> = headline.figure.iter().map(|(_, tag)| tag).collect();
    tags.extend(
        headline
            .endings
            .iter()
            .filter_map(|ending| ending.tag.as_ref()),
    );

    let mut kept = possible_metrics(cell, metrics);
    kept.retain(|metric| {
        let is_in_headline = tags
            .iter()
            .any(|tag| tag.metric == metric.name() && tag.of == metric.qualifier());
        !is_in_headline && !is_told_otherwise(cell, metric)
    });
    kept
}

/// Tells whether the headline's words, or another row, say what this metric would.
fn is_told_otherwise(cell: &Cell, metric: &Metric) -> bool {
    let equals = |other: Metric| cell.number(&other) == cell.number(metric);
    match metric {
        Metric::Needed
        | Metric::Fail
        | Metric::Untouched
        | Metric::StoppedIfCast
        | Metric::BotchIfRolled
        | Metric::MeanRemaining
        | Metric::MeanTurns
        | Metric::MeanSeconds
        | Metric::MeanClockTime
        | Metric::Clean
        | Metric::Collateral
        | Metric::Backfire => true,
        Metric::MeanCost(_) | Metric::MeanRolls | Metric::MeanCasts => cell
            .estimate(metric)
            .is_some_and(|estimate| estimate.is_certain),
        Metric::Stripped(_, name) => likeliest_loss(cell).is_some_and(|(lost, _)| lost == &**name),
        Metric::MeanTime(_) => equals(Metric::MeanRolls),
        Metric::MeanOnSuccess => equals(Metric::Mean),
        Metric::SuccessBy(_) => equals(Metric::Success),
        Metric::ReachedBy(_) => equals(Metric::Reached),
        // Where a success buys several turns, the longest of them speaks for the others.
        Metric::TurnsAtLeast(turns) => equals(Metric::TurnsAtLeast(turns.saturating_add(1))),
        _ => false,
    }
}

fn has_only_one_unwanted_effect(cell: &Cell) -> bool {
    let situation = &cell.context.situation;
    match situation.effects.as_slice() {
        [effect] => situation.target.wants_gone(effect.harmful),
        _ => false,
    }
}

/// Chooses the metric for a chart that can show only one.
///
/// It is the first of those `shown` if the user picked them, and otherwise the cells' headline
/// metric where that is among them.
pub fn main_metric<'a>(
    mut cells: impl Iterator<Item = &'a Cell>,
    shown: &[Metric],
    is_picked: bool,
) -> Metric {
    if !is_picked
        && let Some(headline) = cells.find_map(headline_metric)
        && shown.contains(&headline)
    {
        return headline;
    }
    shown.first().cloned().unwrap_or(Metric::Botch)
}
