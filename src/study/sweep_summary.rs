//! What planning finds out about a sweep: its axes, its metrics and its size.

use indexmap::IndexSet;

use super::cell::PreparedCell;
use crate::error::{Diagnostic, Result};
use crate::mechanic::Metric;
use crate::question::{Axis, InputError, MAX_CELLS, MetricName};
use crate::rulebook::{ExpandedQuestion, RulebookVariants};

/// What is known of a sweep once its cells are prepared, before any is answered.
#[derive(Default)]
pub struct SweepSummary {
    /// Every metric of any cell.
    pub metrics: IndexSet<Metric>,
    /// The sum of the cells' sizes, which measures the work to come.
    pub size: usize,
    pub allowed_cells: usize,
    first_refusal: Option<Diagnostic>,
    /// The metrics of the last cell. The next most often has the same, and so adds none.
    last_metrics: Vec<Metric>,
}

impl SweepSummary {
    pub fn add(&mut self, cell: &PreparedCell) {
        self.size += cell.size();
        match &cell.resolved {
            Ok(resolved) => {
                self.allowed_cells += 1;
                let metrics = resolved.mechanic.metrics();
                if metrics != self.last_metrics {
                    self.metrics.extend(metrics.iter().cloned());
                    self.last_metrics = metrics;
                }
            }
            Err(refusal) => {
                if self.first_refusal.is_none() {
                    self.first_refusal = Some(refusal.clone());
                }
            }
        }
    }

    /// Whether some cell is allowed, and each of these names has matched a metric.
    pub fn has_metrics_for(&self, names: &[&MetricName]) -> bool {
        let is_known = |name: &&MetricName| self.metrics.iter().any(|metric| name.matches(metric));
        self.allowed_cells > 0 && names.iter().all(is_known)
    }

    /// Fails with the first refusal if no cell can be answered.
    pub fn check_any_allowed(&self) -> Result<()> {
        match &self.first_refusal {
            Some(refusal) if self.allowed_cells == 0 => Err(refusal.clone()),
            _ => Ok(()),
        }
    }
}

/// The axes that a question sweeps, over all the variants that `--vary` makes of a rulebook.
pub struct SweepExtent {
    pub swept: Vec<Axis>,
    variant_count: usize,
}

impl SweepExtent {
    pub fn new(variants: &RulebookVariants) -> SweepExtent {
        SweepExtent {
            swept: variants.axes(),
            variant_count: variants.count(),
        }
    }

    /// Adds the axes of the question under one variant. It gives the number of cells that there
    /// would be if every variant were like this one, and fails if that is too many.
    pub fn add(&mut self, expanded: &ExpandedQuestion) -> Result<usize, InputError> {
        for axis in &expanded.swept {
            if !self.swept.contains(axis) {
                self.swept.push(axis.clone());
            }
        }
        let cell_count = expanded.cell_count().saturating_mul(self.variant_count);
        if cell_count > MAX_CELLS {
            let flags = self.swept.iter().map(Axis::flag).collect();
            return Err(InputError::TooManyCells(cell_count, flags));
        }
        Ok(cell_count)
    }
}
