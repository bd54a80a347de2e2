//! The metrics that are wanted of an answer, which decide how much the engines work out.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::mechanic::Metric;

/// Either every metric, or only some.
#[derive(Clone, Debug, Default)]
pub enum WantedMetrics {
    #[default]
    All,
    Only(IndexSet<Metric, FxBuildHasher>),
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
        }
    }
}
