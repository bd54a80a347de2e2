//! A mechanic with all that the simulator needs in order to answer it.

use super::exact::ExactEngine;
use super::graph::StateGraph;
use super::kernel::BATCH_TRIALS;
use crate::mechanic::{Mechanic, Metric};
use crate::stats::interval::trials_for_precision;
use crate::stats::{Endings, Figure, Moments};

/// A mechanic that is ready to be simulated.
pub struct PreparedMechanic<'a> {
    pub mechanic: &'a dyn Mechanic,
    /// The metrics that are to be worked out.
    pub metrics: Vec<Metric>,
    /// It tells apart only the endings on which those metrics differ.
    pub graph: StateGraph,
    /// No simulated value comes from these. They tell the impossible from the merely unseen.
    pub exact_endings: Endings,
}

impl<'a> PreparedMechanic<'a> {
    pub fn new(
        mechanic: &'a dyn Mechanic,
        is_needed: impl Fn(&Metric) -> bool,
        exact: &ExactEngine,
    ) -> PreparedMechanic<'a> {
        let mut graph = StateGraph::of(mechanic);
        let exact_endings = exact.endings(&graph);
        let mut metrics = mechanic.metrics();
        let listed = metrics.len();
        metrics.retain(is_needed);
        if metrics.len() < listed {
            graph.merge_alike_endings(mechanic, &metrics);
        }
        PreparedMechanic {
            mechanic,
            metrics,
            graph,
            exact_endings,
        }
    }

    pub fn exact_moments(&self, metric: &Metric) -> Option<Moments> {
        Moments::of(self.mechanic, metric, &self.exact_endings)
    }

    /// Estimates how many trials its least precise chance will need.
    pub fn expected_trials(&self, precision: f64) -> f64 {
        let mut trials = BATCH_TRIALS as f64;
        for metric in &self.metrics {
            if metric.is_chance()
                && let Some(exact) = self.exact_moments(metric)
            {
                trials = trials.max(trials_for_precision(exact.mean, precision) / exact.weight);
            }
        }
        trials
    }

    /// Whether any chance has too wide an interval, or has no value yet although it can have one.
    pub fn needs_more_trials(&self, figures: &[Figure], precision: f64) -> bool {
        let mut chances = figures.iter().filter(|figure| figure.estimate.is_chance);
        chances.any(|figure| match figure.estimate.value {
            Some(_) => figure.estimate.margin() > precision,
            None => self.exact_moments(&figure.metric).is_some(),
        })
    }
}
