//! One metric's value, as either engine or both found it.

use super::interval;
use super::moments::{Moments, mean_interval, p_value_bound};
use crate::mechanic::Metric;

/// A number with what is known of its accuracy.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    /// It is `None` where the metric is undefined.
    pub value: Option<f64>,
    /// The 95% interval of a simulated value.
    pub interval: Option<(f64, f64)>,
    /// Whether the value is a probability, and not an average.
    pub is_chance: bool,
    /// Whether every possible ending gives this value, so that 0 means never and 1 always.
    pub is_certain: bool,
}

impl Estimate {
    /// Makes the estimate of an exact chance that may lie anywhere from 0 to 1.
    pub fn chance(value: f64) -> Estimate {
        Estimate {
            value: Some(value),
            is_chance: true,
            ..Estimate::default()
        }
    }

    /// Gives how far the interval reaches from the value, which is 0 for an exact value.
    pub fn margin(&self) -> f64 {
        match (self.value, self.interval) {
            (Some(value), Some((low, high))) => (value - low).max(high - value),
            _ => 0.0,
        }
    }
}

/// The value of one metric.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub metric: Metric,
    pub estimate: Estimate,
    /// The exact value, where it was asked for.
    pub exact: Option<f64>,
    /// When both engines ran, this bounds the chance that luck alone puts them this far apart.
    pub p_value: Option<f64>,
}

impl Figure {
    /// Makes a figure from the exact engine.
    pub fn exact(metric: Metric, exact: Option<Moments>) -> Figure {
        let value = exact.map(|moments| moments.mean);
        let is_certain = exact.is_some_and(|moments| moments.min == moments.max);
        let estimate = Estimate {
            value,
            interval: None,
            is_chance: metric.is_chance(),
            is_certain,
        };
        Figure {
            metric,
            estimate,
            exact: value,
            p_value: None,
        }
    }

    /// Makes the figure of a chance that is 0 for certain.
    pub fn impossible(metric: Metric) -> Figure {
        Figure {
            metric,
            estimate: Estimate {
                is_certain: true,
                ..Estimate::chance(0.0)
            },
            exact: Some(0.0),
            p_value: None,
        }
    }

    /// Makes a figure whose value comes from `sample` alone. `exact` only tells which values are
    /// possible, and checks the sample.
    pub fn simulated(metric: Metric, sample: Option<Moments>, exact: Option<Moments>) -> Figure {
        let mut figure = Figure::exact(metric, exact);
        let Some(sample) = sample else {
            figure.estimate.value = None;
            return figure;
        };
        let interval = if figure.estimate.is_chance {
            interval::wilson(sample.mean, sample.weight)
        } else {
            let possible = exact.unwrap_or(sample);
            mean_interval(&sample, possible.min, possible.max)
        };
        figure.estimate.value = Some(sample.mean);
        figure.estimate.interval = Some(interval);
        figure.p_value = Some(exact.map_or(0.0, |exact| p_value_bound(&sample, &exact)));
        figure
    }

    /// Gives the exact value, to show beside a simulated one.
    pub fn exact_estimate(&self) -> Estimate {
        Estimate {
            value: self.exact,
            interval: None,
            ..self.estimate
        }
    }
}
