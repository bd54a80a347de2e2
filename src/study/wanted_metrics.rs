//! The metrics that are wanted of an answer, which decide how much the engines work out.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::mechanic::Metric;
use crate::question::MetricName;

/// Either every metric, or only some.
#[derive(Clone, Debug, Default)]
pub enum WantedMetrics {
    #[default]
    All,
    Only(IndexSet<Metric, FxBuildHasher>),
    /// Those that any of these names match.
    Named(Vec<MetricName>),
}

impl WantedMetrics {
    pub fn only(metrics: impl IntoIterator<Item = Metric>) -> WantedMetrics {
        WantedMetrics::Only(metrics.into_iter().collect())
    }

    #[inline]
    pub fn contains(&self, metric: &Metric) -> bool {
        match self {
            WantedMetrics::All => true,
            WantedMetrics::Only(metrics) => metrics.contains(metric),
            WantedMetrics::Named(names) => names.iter().any(|name| name.matches(metric)),
        }
    }
}
