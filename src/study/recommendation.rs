//! Recommending, among some choices, the one with the best chance and a cheaper one that comes near.

use std::cmp::Reverse;

use indexmap::IndexSet;

use super::cell::{Cell, headline_metric};
use crate::mechanic::{Metric, Strength};
use crate::question::{Axis, Input};
use crate::stats::Estimate;

/// A cheaper choice is worth naming if its chance is no further than this below the best.
const NEAR_BEST_MARGIN: f64 = 0.05;

/// The choices to recommend. Each is a cell with a tag of type `T`, such as whose choice it is.
pub struct Recommendation<'a, T> {
    /// The metric by which the choices were compared.
    pub metric: Metric,
    pub best: (T, &'a Cell),
    /// The cheapest choice that comes near the best. It is `None` if the best is as cheap.
    pub cheaper: Option<(T, &'a Cell)>,
}

/// What a choice costs, for ordering.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Expense {
    /// Points of every resource count alike.
    points: u32,
    /// This tells apart the spends of a plain roll, which are of no resource.
    spend: Option<u16>,
}

impl Expense {
    fn of(cell: &Cell) -> Expense {
        Expense {
            points: cell.min_points_needed().total(),
            spend: cell.inputs[Input::Spend],
        }
    }
}

/// Rounds a figure to billionths, so that figures which are equal in truth compare as equal.
pub fn to_billionths(figure: f64) -> i64 {
    (figure * 1e9).round() as i64
}

/// Picks the chance that best says which of some choices does the job. It gives `None` if there are
/// no choices, or no effect that anybody wants gone.
pub fn deciding_metric<'a>(mut cells: impl Iterator<Item = &'a Cell> + Clone) -> Option<Metric> {
    let first_cell = cells.clone().next()?;
    if first_cell.context.situation.wants_nothing_gone() {
        return None;
    }
    // With one effect, a clean strip is that effect's own figure.
    let has_several_effects = first_cell.context.situation.effects.len() > 1;
    let can_be_clean = |cell: &Cell| cell.number(&Metric::Clean) > Some(0.0);
    if has_several_effects && cells.clone().any(can_be_clean) {
        return Some(Metric::Clean);
    }
    if cells
        .clone()
        .any(|cell| cell.estimate(&Metric::Stopped).is_some())
    {
        return Some(Metric::Stopped);
    }
    // Whoever asks about certain strengths has no interest in the usual one.
    if let Some(&strength) = first_cell.context.situation.thresholds.first() {
        let tier = Metric::Tier(Strength::Cast(strength));
        if first_cell.estimate(&tier).is_some() {
            return Some(tier);
        }
    }
    cells.find_map(headline_metric)
}

/// Tells whether [`deciding_metric`] can pick a metric for a counter or an unweaving, which are all
/// that a team can do.
pub fn can_decide_for_team(metric: &Metric) -> bool {
    matches!(
        metric,
        Metric::Stopped | Metric::Success | Metric::AtLeast(_)
    )
}

/// Picks the chance that the answer of one cell leads with. Where nobody wants any effect gone,
/// that is the chance of removing one all the same.
pub fn leading_metric(cell: &Cell) -> Option<Metric> {
    if cell.odds.is_ok() && cell.context.situation.wants_nothing_gone() {
        return Some(Metric::Collateral);
    }
    deciding_metric(std::iter::once(cell))
}

/// Of the effects that should stay, names the one that is likeliest to go, and gives that chance.
/// It gives `None` if none of them can go.
pub fn likeliest_loss(cell: &Cell) -> Option<(&str, Estimate)> {
    let situation = &cell.context.situation;
    let mut likeliest: Option<(&str, Estimate)> = None;
    for figure in cell.figures() {
        let chance_to_beat = likeliest.map_or(Some(0.0), |(_, estimate)| estimate.value);
        if let Metric::Stripped(index, name) = &figure.metric
            && !situation
                .target
                .wants_gone(situation.effects[*index].harmful)
            && figure.estimate.value > chance_to_beat
        {
            likeliest = Some((name, figure.estimate));
        }
    }
    likeliest
}

/// Picks the best choice by `metric`. Of those with equal chances, the best is one that need not be
/// declared, then the cheapest, and then the first.
pub fn recommend<'a, T: Clone>(
    choices: &[(T, &'a Cell)],
    metric: Metric,
    must_be_declared: impl Fn(&Cell) -> bool,
) -> Option<Recommendation<'a, T>> {
    let with_chances = choices.iter().filter_map(|choice| {
        let (_, cell) = choice;
        Some((to_billionths(cell.number(&metric)?), choice))
    });
    let (best_chance, best) = with_chances.clone().min_by_key(|(chance, (_, cell))| {
        (Reverse(*chance), must_be_declared(cell), Expense::of(cell))
    })?;
    // A choice that can never work is not near one that can.
    let is_near = |chance: i64| {
        best_chance - chance <= to_billionths(NEAR_BEST_MARGIN) && (chance > 0 || best_chance == 0)
    };
    let (_, cheapest) = with_chances
        .filter(|(chance, _)| is_near(*chance))
        .min_by_key(|(chance, (_, cell))| (Expense::of(cell), Reverse(*chance)))?;
    let cheaper = if Expense::of(cheapest.1) < Expense::of(best.1) {
        Some(cheapest.clone())
    } else {
        None
    };
    Some(Recommendation {
        best: best.clone(),
        cheaper,
        metric,
    })
}

/// Keeps the choices at the middle value of each axis, for advice that must speak of one case.
pub fn keep_middle_case<'a, T: Clone>(
    mut choices: Vec<(T, &'a Cell)>,
    axes: &[Axis],
) -> Vec<(T, &'a Cell)> {
    for axis in axes {
        let values: IndexSet<String> = choices
            .iter()
            .map(|(_, cell)| cell.axis_value(axis))
            .collect();
        if values.is_empty() {
            break;
        }
        let middle = &values[(values.len() - 1) / 2];
        choices.retain(|(_, cell)| cell.axis_value(axis) == *middle);
    }
    choices
}
