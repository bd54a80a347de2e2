//! Puts together the headline of one cell, with hints of what would change the picture.

use super::endings::endings;
use super::figure::{HeadlineFigure, whole_percent};
use super::goal::describe_goal;
use super::instructions::describe_instructions;
use crate::mechanic::Metric;
use crate::question::{Input, Kind};
use crate::render::{Headline, number};
use crate::rulebook::AnswerBasis;
use crate::stats::Estimate;
use crate::study::Cell;
use crate::study::recommendation::likeliest_loss;
use crate::view::grid::figure_tag;
use crate::view::phrases::format_mean_time;

/// A simulated chance with a wider margin than this may be out by a whole percent.
const MAX_UNSPOKEN_MARGIN: f64 = 0.005;

/// Builds the headline for a cell's chance of `metric`, unless the cell has no such figure.
pub fn cell_headline(cell: &Cell, metric: &Metric) -> Option<Headline> {
    let figure = HeadlineFigure::of(cell, metric)?;
    let hints = [
        describe_margin(cell, metric),
        describe_fizzling(cell, metric),
        describe_loss(cell, metric),
        describe_time_at_any_strength(cell),
        describe_default_imbuing(cell),
    ];
    Some(Headline {
        who: String::new(),
        figure: Some((figure.text, figure_tag(metric, Some(figure.value)))),
        goal: describe_goal(cell, metric),
        instructions: describe_instructions(cell),
        endings: endings(cell, metric),
        hints: hints.into_iter().flatten().collect(),
    })
}

/// Says what Willpower would make of the headline's figure, if the basis knows and it would show.
pub fn add_willpower_hint(headline: &mut Headline, cell: &Cell, basis: &AnswerBasis) {
    add_willpower_chance(headline, cell, basis.chance_with_willpower, None);
}

/// Does as [`add_willpower_hint`] with a given chance. `spender` is `None` for the reader.
pub fn add_willpower_chance(
    headline: &mut Headline,
    cell: &Cell,
    chance: Option<Estimate>,
    spender: Option<&str>,
) {
    let Some(chance) = chance else {
        return;
    };
    let chance = whole_percent(chance);
    if headline.figure.as_ref().map(|(figure, _)| figure) == Some(&chance) {
        return;
    }
    let has_several_rolls = matches!(cell.context.situation.kind, Kind::Unweave | Kind::Extended)
        || cell.inputs[Input::Casts] > Some(1);
    let spends = spender.map_or("you spend".into(), |name| format!("{name} spends"));
    let hint = if has_several_rolls {
        format!("{chance} if {spends} Willpower on each roll.")
    } else {
        format!("{chance} if {spends} Willpower.")
    };
    headline.hints.insert(0, hint);
}

fn describe_margin(cell: &Cell, metric: &Metric) -> Option<String> {
    let estimate = cell.estimate(metric)?;
    if estimate.is_certain || estimate.margin() <= MAX_UNSPOKEN_MARGIN {
        return None;
    }
    let margin = number::format_margin(&estimate);
    Some(format!("So few rolls leave a margin of {margin}."))
}

/// A spell that fizzles needs no stopping, which makes the chance to stop it look low.
fn describe_fizzling(cell: &Cell, metric: &Metric) -> Option<String> {
    if *metric != Metric::Stopped || cell.number(&Metric::Fizzled)? == 0.0 {
        return None;
    }
    let chance = HeadlineFigure::of(cell, &Metric::StoppedIfCast)?.text;
    Some(format!("{chance} to stop it if it doesn't fizzle first."))
}

/// Warns that a cast aimed at one effect may remove another, which should stay.
fn describe_loss(cell: &Cell, metric: &Metric) -> Option<String> {
    if !matches!(metric, Metric::Stripped(..)) {
        return None;
    }
    let (name, chance) = likeliest_loss(cell)?;
    Some(format!(
        "{} that it removes {name}, which you want to keep.",
        whole_percent(chance)
    ))
}

fn describe_time_at_any_strength(cell: &Cell) -> Option<String> {
    cell.inputs[Input::CasterPool]?;
    describe_mean_time(cell)
}

/// Says how long an unweaving goes on for, whether or not it succeeds.
pub fn describe_mean_time(cell: &Cell) -> Option<String> {
    let has_rolls = cell.number(&Metric::MeanRolls)? > 0.0;
    let time = format_mean_time(cell)?;
    has_rolls.then(|| format!("On average the attempt takes {time}."))
}

fn describe_default_imbuing(cell: &Cell) -> Option<String> {
    if cell.inputs[Input::Imbued] == Some(0) {
        Some("Assumes that nothing is imbued in it.".into())
    } else {
        None
    }
}
