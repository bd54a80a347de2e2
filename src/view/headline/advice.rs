//! The headline for the best of several choices, with a cheaper one that comes near it.

use super::build::cell_headline;
use super::figure::HeadlineFigure;
use crate::mechanic::Metric;
use crate::question::{Axis, Input};
use crate::render::Headline;
use crate::study::recommendation::{Recommendation, deciding_metric, keep_middle_case, recommend};
use crate::study::{Answer, Cell};
use crate::text::phrase::format_successes;
use crate::view::phrases::{axis_heading, describe_payment};

/// Builds the headline of a recommendation.
///
/// `case` says which of several cases it is about, and may be empty. `name_choice` says who or what
/// makes a choice, and may give an empty name.
pub fn advice_headline<T>(
    recommendation: &Recommendation<T>,
    case: &str,
    name_choice: impl Fn(&T, &Cell) -> String,
) -> Option<Headline> {
    let metric = &recommendation.metric;
    let (best_owner, best_cell) = &recommendation.best;
    let mut headline = cell_headline(best_cell, metric)?;
    if !case.is_empty() {
        headline.goal += &format!(" ({case})");
    }
    let best_chance = best_cell.estimate(metric)?;
    if best_chance.is_certain && best_chance.value == Some(0.0) {
        // With no roll to make, the instructions are the reason.
        let has_no_rolls = best_cell
            .terms
            .is_some_and(|terms| terms.max_rolls == Some(0));
        if !has_no_rolls {
            headline.instructions.runs.clear();
        }
        return Some(Headline {
            goal: format!("There is no chance {}", headline.goal),
            instructions: headline.instructions,
            ..Headline::default()
        });
    }

    headline.who = name_choice(best_owner, best_cell);
    if let Some((owner, cell)) = &recommendation.cheaper {
        let chance = HeadlineFigure::of(cell, metric)?.text;
        let name = name_choice(owner, cell);
        let only_spends_less = name == headline.who
            && cell.context.situation.action == best_cell.context.situation.action;
        let sentence = match cell.inputs[Input::Spend].unwrap_or(0) {
            _ if !only_spends_less => format!("{name} has {chance} {}.", describe_payment(cell)),
            0 if cell.cost().total() > 0 => format!("Spending nothing extra gives {chance}."),
            0 => format!("Spending nothing gives {chance}."),
            spend if cell.cost().total() <= spend.into() => {
                format!("Spending {spend} gives {chance}.")
            }
            _ => format!("It is {chance} {}.", describe_payment(cell)),
        };
        headline.instructions.start_sentence(sentence);
    }
    Some(headline)
}

/// Names the value that a cell has on each of some axes, as in "cast with 3 successes".
pub fn describe_case(cell: &Cell, axes: &[Axis]) -> String {
    let mut phrases = Vec::new();
    for axis in axes {
        phrases.push(match (axis, cell.inputs[Input::Spell]) {
            (Axis::Number(Input::Spell), Some(successes)) => {
                format!("cast with {}", format_successes(successes))
            }
            _ => axis_heading(cell, axis),
        });
    }
    phrases.join(", ")
}

fn is_chosen_by_player(axis: &Axis) -> bool {
    matches!(axis, Axis::Action | Axis::Number(Input::Spend))
}

/// Tells whether an answer that sweeps these axes may lead with a headline.
pub fn can_have_headline(swept: &[Axis]) -> bool {
    swept.is_empty() || swept.iter().any(is_chosen_by_player)
}

/// Recommends one of the actions or spends that an answer sweeps.
///
/// It gives `None` where there is no such choice, or no chance by which to judge one.
pub fn sweep_headline(answer: &Answer, picked: Option<&[Metric]>) -> Option<Headline> {
    if !answer.swept.iter().any(is_chosen_by_player) {
        return None;
    }
    let mut case_axes = answer.swept.clone();
    case_axes.retain(|axis| !is_chosen_by_player(axis));

    let allowed = answer.cells.iter().filter(|cell| cell.odds.is_ok());
    let choices = keep_middle_case(allowed.map(|cell| ((), cell)).collect(), &case_axes);
    let metric = match picked {
        Some([metric, ..]) if metric.is_chance() && !metric.is_lower_better() => metric.clone(),
        Some(_) => return None,
        None => deciding_metric(choices.iter().map(|(_, cell)| *cell))?,
    };
    let recommendation = recommend(&choices, metric, |_| false)?;

    let (_, best_cell) = recommendation.best;
    let name_choice = |_: &(), cell: &Cell| {
        if answer.swept.contains(&Axis::Action) {
            cell.context.action_label.clone()
        } else {
            String::new()
        }
    };
    let case = describe_case(best_cell, &case_axes);
    advice_headline(&recommendation, &case, name_choice)
}
