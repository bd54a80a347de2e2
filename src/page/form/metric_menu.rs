//! The figures that a question has, for the menu that chooses one.

use crate::command::RawArgs;
use crate::engine::Runner;
use crate::mechanic::Metric;
use crate::question::{Input, Kind, Question, Threat};
use crate::rulebook::Rulebook;
use crate::study::Sweep;

/// Lists each figure by its name and in words. It is empty while the question has a mistake.
///
/// With no `kind`, the question is put to the party.
pub fn metric_menu(
    kind: Option<Kind>,
    args: &RawArgs,
    rulebook: &Rulebook,
    exact: &Runner,
) -> Vec<(String, String)> {
    let metrics = match kind {
        Some(kind) => question_metrics(kind, args, rulebook, exact),
        None => party_metrics(args),
    };
    let mut menu = Vec::new();
    for metric in metrics.unwrap_or_default() {
        // A figure for every possible number would swamp a menu.
        if !metric.is_part_of_distribution() {
            menu.push((metric.key(), metric.label()));
        }
    }
    menu
}

fn party_metrics(args: &RawArgs) -> Option<Vec<Metric>> {
    let threat = Threat::from_args(args).ok()?;
    Some(match threat.question.situation.kind {
        Kind::Strip => vec![Metric::Clean, Metric::Botch],
        Kind::Unweave => vec![Metric::Success, Metric::Botched],
        Kind::Suppress => vec![Metric::MeanTurns, Metric::Botch],
        Kind::Counter | Kind::Roll | Kind::Contest | Kind::Extended => {
            vec![Metric::Stopped, Metric::Mean, Metric::Botch]
        }
    })
}

fn question_metrics(
    kind: Kind,
    args: &RawArgs,
    rulebook: &Rulebook,
    exact: &Runner,
) -> Option<Vec<Metric>> {
    let mut question = Question::from_args(kind, args).ok()?;
    // One cell of each action shows the metrics, however large the sweep.
    question.vary.clear();
    for values in question.axes.values_mut() {
        values.drain(..values.len() - 1);
    }
    let has_strength = question.has(Input::Level)
        || !question.given_strength_inputs().is_empty()
        || question.against.is_some();
    for &(input, value) in kind.info().starting_values {
        if input != Input::Spell || !has_strength {
            question.axes.entry(input).or_insert(vec![value]);
        }
    }
    let sweep = Sweep::plan(rulebook, &question, exact, false).ok()?;
    Some(sweep.summary.metrics.into_iter().collect())
}
