//! The answer to a question: bars for one cell, and tables for a sweep.

mod bars;
mod chart;
mod document;
mod metrics;

pub use bars::bar_blocks;
pub use chart::answer_chart;
pub use document::{FigureDetail, document};
pub use metrics::{default_metrics, informative_metrics, main_metric, possible_metrics};
