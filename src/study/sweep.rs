//! Answering every cell of a question, a batch at a time.

use std::borrow::Borrow;
use std::sync::Arc;

use indexmap::IndexSet;

use super::batches::{answer_batch, batches};
use super::cell::{Cell, CellBuilder, PreparedCell, SweepContext};
use super::wanted_metrics::WantedMetrics;
use crate::engine::Runner;
use crate::error::{Diagnostic, Result};
use crate::mechanic::Metric;
use crate::question::{Axis, InputError, Inputs, MAX_CELLS, Question, Situation};
use crate::rulebook::{
    AnswerBasis, ExpandedQuestion, MAX_VARIANTS, Rulebook, RulebookVariants, Trace,
};

/// The most figures that are held for tables and charts, at some 500 bytes each.
pub const MAX_FIGURES_HELD: usize = 2_400_000;

/// A sweep within this and [`MAX_MOVES_KEPT`] keeps the cells that its plan prepared. A larger one
/// prepares them again as it runs.
const MAX_CELLS_KEPT: usize = 16_384;
const MAX_MOVES_KEPT: usize = 20_000_000;

/// The answer to a [`Question`].
#[derive(Clone, Debug)]
pub struct Answer {
    /// The context of the first cell.
    pub(crate) context: Arc<SweepContext>,
    /// The axes on which the cells differ.
    pub(crate) swept: Vec<Axis>,
    /// Every metric of any cell, whether or not it was worked out.
    pub(crate) metrics: IndexSet<Metric>,
    pub(crate) cells: Vec<Cell>,
    pub(crate) basis: AnswerBasis,
}

impl Answer {
    /// The cells, in the order of the CSV rows: the last input changes fastest.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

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

    /// Fails with the first refusal if no cell can be answered.
    pub fn check_any_allowed(&self) -> Result<()> {
        match &self.first_refusal {
            Some(refusal) if self.allowed_cells == 0 => Err(refusal.clone()),
            _ => Ok(()),
        }
    }
}

/// Lazily calls `prepare` for each cell of a question under one rulebook. The iterator may own the
/// rulebook, which need not outlive the cells.
pub fn prepare_cells(
    rulebook: impl Borrow<Rulebook>,
    expanded: ExpandedQuestion,
    mut prepare: impl FnMut(&CellBuilder, Inputs) -> PreparedCell,
) -> impl Iterator<Item = PreparedCell> {
    let mut contexts = Vec::new();
    for situation in &expanded.situations {
        contexts.push(CellBuilder::from_canonical(rulebook.borrow(), situation.clone()).context);
    }
    let cells_per_situation = expanded.question.cell_count();
    (0..expanded.cell_count()).map(move |index| {
        let builder = CellBuilder {
            rulebook: rulebook.borrow(),
            context: contexts[index / cells_per_situation].clone(),
        };
        prepare(
            &builder,
            expanded.question.cell(index % cells_per_situation),
        )
    })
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

/// A question that has passed every check, and is ready to run.
pub struct Sweep<'a> {
    pub variants: RulebookVariants<'a>,
    question: Question,
    /// What is asked, with its names spelt as the rulebook spells them.
    pub situation: Situation,
    /// The cells, unless there are too many to keep.
    prepared: Option<Vec<PreparedCell>>,
    pub swept: Vec<Axis>,
    pub cell_count: usize,
    pub summary: SweepSummary,
    /// The metrics to work out. They are all of them, unless they are narrowed before it runs.
    pub wanted: WantedMetrics,
    pub basis: AnswerBasis,
}

impl<'a> Sweep<'a> {
    /// Prepares every cell, so that any error comes before any output. If `explains` is set, the
    /// basis keeps the working.
    pub fn plan(
        rulebook: &'a Rulebook,
        question: &Question,
        runner: &Runner,
        explains: bool,
    ) -> Result<Sweep<'a>> {
        let variants = RulebookVariants::new(rulebook, &question.vary, MAX_VARIANTS)?;
        let mut trace = Trace::new(explains);
        let mut summary = SweepSummary::default();
        let mut extent = SweepExtent::new(&variants);
        let mut situation = question.situation.clone();
        let mut cell_count = 0;
        let mut prepared = Some(Vec::new());
        for variant in variants.iter() {
            let variant = variant?;
            let expanded = variant.expand(question, &[], &mut trace)?;
            runner.settings.check_effort(extent.add(&expanded)?)?;
            cell_count += expanded.cell_count();
            situation.clone_from(&expanded.question.situation);
            let cells = prepare_cells(variant, expanded, |builder, inputs| {
                builder.prepare(inputs, &mut trace)
            });
            for cell in cells {
                summary.add(&cell);
                if cell_count > MAX_CELLS_KEPT || summary.size > MAX_MOVES_KEPT {
                    prepared = None;
                } else if let Some(prepared) = &mut prepared {
                    prepared.push(cell);
                }
            }
        }
        summary.check_any_allowed()?;

        let cited_rulebook = variants.note_values(&mut trace)?;
        trace.note_unused(question);
        let mut basis = AnswerBasis::new(&runner.settings);
        basis.add_trace(&cited_rulebook, &trace);
        basis.note_unused_overrides(&cited_rulebook, &trace);
        Ok(Sweep {
            variants,
            question: question.clone(),
            situation,
            prepared,
            swept: extent.swept,
            cell_count,
            summary,
            wanted: WantedMetrics::All,
            basis,
        })
    }

    /// Answers the cells. `on_batch` sees each batch as it is answered, and may write it out or
    /// thin it. Whatever it leaves in the batch is kept in the answer.
    pub fn run(
        mut self,
        runner: &Runner,
        mut on_batch: impl FnMut(&mut Vec<Cell>) -> Result<()> + Send,
    ) -> Result<Answer> {
        let prepared: Box<dyn Iterator<Item = PreparedCell> + Send> = match self.prepared.take() {
            Some(kept) => Box::new(kept.into_iter()),
            None => Box::new(prepare_again(&self.variants, &self.question)),
        };
        let mut batches = batches(prepared, PreparedCell::size);
        let is_wanted = |metric: &Metric| self.wanted.contains(metric);
        let mut answered = Vec::new();
        let mut cells = Vec::new();
        let mut first_context = None;
        runner.progress.start(self.summary.size as f64);
        // Writing a batch takes as long as answering the next exactly, so the two go side by side.
        loop {
            let answer_next = || {
                batches
                    .next()
                    .map(|batch| answer_batch(runner, batch, &is_wanted))
            };
            let (written, next) = runner.workers.join(|| on_batch(&mut answered), answer_next);
            written?;
            cells.append(&mut answered);
            let Some(next) = next else { break };
            answered = next?;
            first_context.get_or_insert_with(|| answered[0].context.clone());
            self.basis.count_cells(&answered);
        }
        runner.progress.finish();
        Ok(Answer {
            context: first_context.expect("a question has a cell"),
            swept: self.swept,
            metrics: self.summary.metrics,
            cells,
            basis: self.basis,
        })
    }
}

/// Lazily prepares the cells of a planned sweep a second time. Errors are skipped, since the plan
/// has already seen each of these steps succeed.
fn prepare_again(
    variants: &RulebookVariants,
    question: &Question,
) -> impl Iterator<Item = PreparedCell> {
    let cells_by_variant = variants.iter().filter_map(|variant| {
        let variant = variant.ok()?;
        let mut trace = Trace::disabled();
        let expanded = variant.expand(question, &[], &mut Trace::disabled()).ok()?;
        Some(prepare_cells(variant, expanded, move |builder, inputs| {
            builder.prepare(inputs, &mut trace)
        }))
    });
    cells_by_variant.flatten()
}

impl Question {
    /// Plans and runs the question, and keeps every cell.
    pub(crate) fn answer_with(&self, rulebook: &Rulebook, runner: &Runner) -> Result<Answer> {
        Sweep::plan(rulebook, self, runner, false)?.run(runner, |_| Ok(()))
    }
}
