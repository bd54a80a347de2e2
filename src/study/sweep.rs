//! Answering every cell of a question, a batch at a time.

use std::borrow::Borrow;
use std::sync::{Arc, Mutex, PoisonError};

use indexmap::IndexSet;

use super::batches::{answer_batch, batches};
use super::cell::{Cell, CellBuilder, PreparedCell, SweepContext};
use super::sweep_summary::{SweepExtent, SweepSummary};
use super::wanted_metrics::WantedMetrics;
use crate::engine::Runner;
use crate::error::Result;
use crate::mechanic::Metric;
use crate::question::{Axis, Inputs, MetricName, Question, Situation};
use crate::rulebook::{
    AnswerBasis, ExpandedQuestion, MAX_VARIANTS, Rulebook, RulebookVariants, Trace,
};

/// The most figures that are held for tables and charts, at some 500 bytes each.
pub const MAX_FIGURES_HELD: usize = 2_400_000;

/// A sweep within this and [`MAX_MOVES_KEPT`] keeps the cells that its plan prepared. A larger one
/// prepares them again as it runs.
const MAX_CELLS_KEPT: usize = 16_384;
const MAX_MOVES_KEPT: usize = 20_000_000;

/// A sweep of no more cells than this is quickly prepared whole, so its plan never stops early.
const MAX_CELLS_ALWAYS_PLANNED: usize = 1024;
/// The size of a sweep whose plan stopped early is judged by this many of its cells.
const SAMPLED_CELLS: usize = 64;

/// The answer to a [`Question`].
#[derive(Clone, Debug)]
pub struct Answer {
    /// The context of the first cell.
    pub(crate) context: Arc<SweepContext>,
    /// The axes on which the cells differ.
    pub(crate) swept: Vec<Axis>,
    /// Every metric of any cell, whether or not it was worked out.
    pub(crate) metrics: IndexSet<Metric>,
    /// The metrics that the library was asked for, if it was not asked for all.
    pub(crate) only: Option<Vec<Metric>>,
    pub(crate) cells: Vec<Cell>,
    pub(crate) basis: AnswerBasis,
}

impl Answer {
    /// The cells, in the order of the CSV rows: the last input changes fastest.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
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

/// How many of a sweep's cells its plan prepares.
#[derive(Clone, Copy)]
enum PlanExtent<'n> {
    EveryCell,
    /// It may stop once some cell is allowed, and each of these names has matched a metric.
    UntilFound(&'n [&'n MetricName]),
}

/// A question that has passed every check, and is ready to run.
pub struct Sweep<'a> {
    pub variants: RulebookVariants<'a>,
    question: Question,
    /// What is asked, with its names spelt as the rulebook spells them.
    pub situation: Situation,
    /// The cells, unless there are too many to keep or the plan stopped early.
    prepared: Option<Vec<PreparedCell>>,
    /// The trace of a plan that stopped early. It is completed, and cited, as the sweep runs.
    unfinished_trace: Option<Trace>,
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
        Sweep::plan_until(rulebook, question, runner, explains, PlanExtent::EveryCell)
    }

    /// Plans a sweep whose cells will be written as they come, and not kept.
    ///
    /// That can fail only if no cell is allowed, or none has a metric for one of `names`. So a large
    /// sweep's plan stops once both are ruled out, and each cell is then prepared only as it runs.
    /// Until then, the summary and the basis are incomplete.
    pub fn plan_for_streaming(
        rulebook: &'a Rulebook,
        question: &Question,
        runner: &Runner,
        explains: bool,
        names: &[&MetricName],
    ) -> Result<Sweep<'a>> {
        // The variants of `--vary` are slow to read, and would have to be read twice.
        let plan_extent = if question.vary.is_empty() {
            PlanExtent::UntilFound(names)
        } else {
            PlanExtent::EveryCell
        };
        Sweep::plan_until(rulebook, question, runner, explains, plan_extent)
    }

    fn plan_until(
        rulebook: &'a Rulebook,
        question: &Question,
        runner: &Runner,
        explains: bool,
        plan_extent: PlanExtent,
    ) -> Result<Sweep<'a>> {
        let variants = RulebookVariants::new(rulebook, &question.vary, MAX_VARIANTS)?;
        let mut trace = Trace::new(explains);
        let mut summary = SweepSummary::default();
        let mut extent = SweepExtent::new(&variants);
        let mut situation = question.situation.clone();
        let mut cell_count = 0;
        let mut prepared = Some(Vec::new());
        let mut has_stopped_early = false;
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
                if let PlanExtent::UntilFound(names) = plan_extent
                    && cell_count > MAX_CELLS_ALWAYS_PLANNED
                    && summary.has_metrics_for(names)
                {
                    has_stopped_early = true;
                    break;
                }
            }
        }
        summary.check_any_allowed()?;

        let mut sweep = Sweep {
            variants,
            question: question.clone(),
            situation,
            prepared,
            unfinished_trace: None,
            swept: extent.swept,
            cell_count,
            summary,
            wanted: WantedMetrics::All,
            basis: AnswerBasis::new(&runner.settings),
        };
        if has_stopped_early {
            sweep.prepared = None;
            sweep.unfinished_trace = Some(trace);
            sweep.summary.size = estimate_size(rulebook, question)?;
        } else {
            sweep.cite(trace)?;
        }
        Ok(sweep)
    }

    /// Puts in the basis what the trace of every cell has found.
    fn cite(&mut self, mut trace: Trace) -> Result<()> {
        let cited_rulebook = self.variants.note_values(&mut trace)?;
        trace.note_unused(&self.question);
        self.basis.add_trace(&cited_rulebook, &trace);
        self.basis.note_unused_overrides(&cited_rulebook, &trace);
        Ok(())
    }

    /// Answers the cells. `on_batch` sees each batch as it is answered, and may write it out or
    /// thin it. Whatever it leaves in the batch is kept in the answer.
    pub fn run(
        mut self,
        runner: &Runner,
        mut on_batch: impl FnMut(&mut Vec<Cell>) -> Result<()> + Send,
    ) -> Result<Answer> {
        let must_cite = self.unfinished_trace.is_some();
        let trace = Mutex::new(self.unfinished_trace.take().unwrap_or_else(Trace::disabled));
        let prepared: Box<dyn Iterator<Item = PreparedCell> + Send> = match self.prepared.take() {
            Some(kept) => Box::new(kept.into_iter()),
            None => Box::new(prepare_as_they_run(&self.variants, &self.question, &trace)),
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
        drop(batches);
        runner.progress.finish();
        if must_cite {
            self.cite(trace.into_inner().unwrap_or_else(PoisonError::into_inner))?;
        }
        Ok(Answer {
            context: first_context.expect("a question has a cell"),
            swept: self.swept,
            metrics: self.summary.metrics,
            only: None,
            cells,
            basis: self.basis,
        })
    }
}

/// Lazily prepares the cells of a planned sweep. Errors are skipped, since the plan has already
/// seen each of these steps succeed.
fn prepare_as_they_run(
    variants: &RulebookVariants,
    question: &Question,
    trace: &Mutex<Trace>,
) -> impl Iterator<Item = PreparedCell> {
    let cells_by_variant = variants.iter().filter_map(move |variant| {
        let variant = variant.ok()?;
        let expanded = variant.expand(question, &[], &mut Trace::disabled()).ok()?;
        Some(prepare_cells(variant, expanded, move |builder, inputs| {
            builder.prepare(
                inputs,
                &mut trace.lock().unwrap_or_else(PoisonError::into_inner),
            )
        }))
    });
    cells_by_variant.flatten()
}

/// Estimates the sum of the sizes of a question's cells, from a few of them.
fn estimate_size(rulebook: &Rulebook, question: &Question) -> Result<usize> {
    // A step of the golden ratio cannot fall in with any axis, as an even one could.
    const STEP: f64 = 0.618_033_988_75;
    let trace = &mut Trace::disabled();
    let expanded = rulebook.expand(question, &[], trace)?;
    let cells_per_situation = expanded.question.cell_count();
    let mut sampled_size: usize = 0;
    for number in 1..=SAMPLED_CELLS {
        let index = ((number as f64 * STEP).fract() * expanded.cell_count() as f64) as usize;
        let situation = expanded.situations[index / cells_per_situation].clone();
        let builder = CellBuilder::from_canonical(rulebook, situation);
        let inputs = expanded.question.cell(index % cells_per_situation);
        sampled_size = sampled_size.saturating_add(builder.prepare(inputs, trace).size());
    }
    Ok(sampled_size
        .div_ceil(SAMPLED_CELLS)
        .saturating_mul(expanded.cell_count()))
}

impl Question {
    /// Plans and runs the question, and keeps every cell.
    pub(crate) fn answer_with(&self, rulebook: &Rulebook, runner: &Runner) -> Result<Answer> {
        Sweep::plan(rulebook, self, runner, false)?.run(runner, |_| Ok(()))
    }
}
