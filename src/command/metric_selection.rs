//! Deciding which metrics a question's answer shows, and so which the engines must work out.

use indexmap::IndexSet;

use super::chart_flags::ChartFlags;
use super::sink::Wants;
use crate::error::{Diagnostic, Result};
use crate::mechanic::Metric;
use crate::question::{Flag, Question};
use crate::study::WantedMetrics;

/// What `--metric` and `--only` come to, once the question's metrics are known.
pub struct MetricSelection {
    /// The metrics for tables and charts, if either flag chose them.
    pub picked: Option<Vec<Metric>>,
    /// The only metrics that may be written, if there is such a list.
    pub only: Option<IndexSet<Metric>>,
}

impl MetricSelection {
    pub fn new(
        question: &Question,
        chart: &ChartFlags,
        known: &IndexSet<Metric>,
    ) -> Result<MetricSelection> {
        let mut picked = chart.picked_metrics(known)?;
        let only = question.only_metrics(known)?;
        if let Some(only) = &only {
            let picked = picked.get_or_insert_with(|| only.iter().cloned().collect());
            picked.retain(|metric| only.contains(metric));
            if picked.is_empty() {
                return Err(left_out_error());
            }
        }
        Ok(MetricSelection { picked, only })
    }

    /// Counts the metrics that a cell's rows hold.
    pub fn count_in_rows(&self, known: &IndexSet<Metric>) -> usize {
        self.only.as_ref().unwrap_or(known).len()
    }
}

/// Gives the metrics to work out for a shell. `in_document` holds those that its tables, charts and
/// sentences would read.
pub fn metrics_to_work_out(
    question: &Question,
    wants: Wants,
    in_document: &WantedMetrics,
) -> WantedMetrics {
    if !wants.rows {
        in_document.clone()
    } else if question.only.is_empty() {
        WantedMetrics::All
    } else {
        WantedMetrics::Named(question.only.clone())
    }
}

fn left_out_error() -> Diagnostic {
    let error = Diagnostic::input_for(|audience| {
        let only = audience.name(Flag::Only);
        format!("{only} leaves that figure out. Add it there, or choose another")
    });
    error.at(Flag::Metric)
}
