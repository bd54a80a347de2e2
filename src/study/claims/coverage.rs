//! The cells and figures that a claim's question has, or would have if the rules allowed it.

use std::str::FromStr;

use indexmap::IndexSet;

use crate::mechanic::{Metric, Strength, TimeUnit};
use crate::question::{Axis, Kind, MetricName, Question, Situation, Vary};
use crate::rulebook::{Rulebook, Trace};
use crate::text::keyword_enum::Word;

/// What the reader of claims must know of a question before it is answered.
pub struct QuestionCoverage {
    pub metrics: IndexSet<Metric>,
    /// The number of cells.
    pub cell_count: usize,
    pub swept: Vec<Axis>,
}

impl QuestionCoverage {
    /// Covers a question that the rules forbid. A claim about one fails, but is still read, since
    /// `tune` may make it hold.
    pub fn of_forbidden(
        rulebook: &Rulebook,
        question: &Question,
        metric_name: &MetricName,
    ) -> QuestionCoverage {
        let (cells, swept) = match rulebook.expand(question, &[], &mut Trace::disabled()) {
            Ok(expanded) => (expanded.cell_count(), expanded.swept),
            Err(_) => (question.cell_count(), Vec::new()),
        };
        QuestionCoverage {
            metrics: possible_metrics(rulebook, &question.situation, metric_name),
            cell_count: cells.saturating_mul(Vary::count_combinations(&question.vary)),
            swept,
        }
    }
}

/// Lists the metrics that a question could have if it were allowed.
///
/// A claim's metric is usually found among those of its answer, and a forbidden question has none.
/// Of each numbered series, this lists the member whose number `metric_name` gives.
pub fn possible_metrics(
    rulebook: &Rulebook,
    situation: &Situation,
    metric_name: &MetricName,
) -> IndexSet<Metric> {
    let kind = if situation.is_bare_roll {
        Kind::Roll
    } else {
        situation.kind
    };
    let mut metrics = IndexSet::new();
    match kind {
        Kind::Roll => {
            metrics.extend([
                Metric::Botch,
                Metric::Fail,
                Metric::Mean,
                Metric::MeanOnSuccess,
            ]);
            metrics.extend(series(metric_name, Metric::AtLeast));
            metrics.extend(series(metric_name, Metric::Exactly));
            metrics.extend(series(metric_name, Metric::BotchOnes));
            metrics.extend(series(metric_name, Metric::Critical));
            metrics.extend(series(metric_name, Metric::MessyCritical));
            metrics.extend(series(metric_name, Metric::BestialFailure));
        }
        Kind::Contest => {
            metrics.extend([Metric::Win, Metric::Tie, Metric::Lose]);
            metrics.extend([Metric::MeanMargin, Metric::Botch]);
            metrics.extend(series(metric_name, Metric::Margin));
        }
        Kind::Extended => {
            metrics.insert(Metric::Reached);
            metrics.extend(REPEATED_ROLL_METRICS);
            metrics.extend(series(metric_name, Metric::ReachedBy));
        }
        Kind::Strip => metrics.extend(strip_metrics(situation, metric_name)),
        Kind::Counter => {
            metrics.extend([Metric::Fizzled, Metric::Unaware, Metric::Stopped]);
            metrics.extend([Metric::Weakened, Metric::Untouched, Metric::StoppedIfCast]);
            metrics.extend([Metric::Botch, Metric::BotchIfRolled, Metric::MeanRemaining]);
            metrics.insert(Metric::Reflected);
            metrics.extend(series(metric_name, Metric::Remaining));
        }
        Kind::Suppress => {
            metrics.extend([Metric::MeanTurns, Metric::MeanSeconds, Metric::Botch]);
            metrics.extend(series(metric_name, Metric::TurnsAtLeast));
        }
        Kind::Unweave => {
            metrics.extend([Metric::Needed, Metric::Success]);
            metrics.extend(REPEATED_ROLL_METRICS);
            metrics.extend(series(metric_name, Metric::SuccessBy));
            metrics.extend(TimeUnit::ALL.iter().copied().map(Metric::MeanTime));
        }
    }
    // A plain roll costs nothing.
    if kind != Kind::Roll {
        metrics.extend(rulebook.resources.iter().map(Metric::MeanCost));
    }
    metrics
}

/// The metrics of any attempt that goes on for several rolls.
const REPEATED_ROLL_METRICS: [Metric; 4] = [
    Metric::Botched,
    Metric::OutOfRolls,
    Metric::OutOfResources,
    Metric::MeanRolls,
];

fn strip_metrics(situation: &Situation, metric_name: &MetricName) -> Vec<Metric> {
    let mut metrics = vec![Metric::Botch, Metric::MeanCasts];
    if situation.effects.is_empty() {
        metrics.extend([Strength::Stored, Strength::Area].map(Metric::Tier));
        metrics.extend(series(metric_name, |successes| {
            Metric::Tier(Strength::Cast(successes))
        }));
        return metrics;
    }
    metrics.extend([Metric::Backfire, Metric::Clean, Metric::Collateral]);
    for (index, effect) in situation.effects.iter().enumerate() {
        metrics.push(Metric::Stripped(index, effect.name.as_str().into()));
        metrics.push(Metric::MeanStrengthLeft(index, effect.name.as_str().into()));
    }
    metrics
}

/// Gives the member of a numbered series that the name asks for. If the name has no number, it gives
/// two members, so that the user is asked which is meant.
fn series<N: FromStr + From<u8>>(metric_name: &MetricName, member: fn(N) -> Metric) -> Vec<Metric> {
    match metric_name.qualifier.as_deref().unwrap_or_default().parse() {
        Ok(number) => vec![member(number)],
        Err(_) => vec![member(N::from(1)), member(N::from(2))],
    }
}
