//! Answering one question under two rulebooks, on the same dice.
//!
//! Wherever two of anything come as an array, the base rules' comes first and the variant's second.

use indexmap::IndexSet;

use super::batches::{answer_batch, batches};
use super::cell::{Cell, CellBuilder, PreparedCell, retain_and_reallocate};
use super::sweep_summary::{SweepExtent, SweepSummary};
use super::wanted_metrics::WantedMetrics;
use crate::engine::{MetricFilter, Runner};
use crate::error::Result;
use crate::mechanic::{Mechanic, Metric};
use crate::question::{Axis, InputError, Kind, Question, Situation};
use crate::rulebook::{
    AnswerBasis, ExpandedQuestion, MAX_VARIANTS, Rulebook, RulebookVariants, Trace,
};
use crate::stats::Estimate;

/// A cell under the base rules and under the variant.
#[derive(Clone, Debug)]
pub struct CellPair {
    pub sides: [Cell; 2],
    /// The variant's figure less the base's, for each metric that both list.
    changes: Vec<(Metric, Estimate)>,
}

impl CellPair {
    /// Pairs two cells that were answered on different dice. Their margins of error are added,
    /// which errs on the side of caution.
    pub fn from_independent(sides: [Cell; 2]) -> CellPair {
        let [base, variant] = &sides;
        let mut changes = Vec::new();
        for figure in base.figures() {
            if let Some(new) = variant.estimate(&figure.metric)
                && let Some(change) = independent_change(figure.estimate, new)
            {
                changes.push((figure.metric.clone(), change));
            }
        }
        CellPair { sides, changes }
    }

    /// Lists every metric of either side.
    pub fn metrics(&self) -> IndexSet<&Metric> {
        let figures = self.sides.iter().flat_map(Cell::figures);
        figures.map(|figure| &figure.metric).collect()
    }

    /// Gives the variant's figure less the base's.
    pub fn change(&self, metric: &Metric) -> Option<Estimate> {
        if let Some((_, change)) = self.changes.iter().find(|(changed, _)| changed == metric) {
            return Some(*change);
        }
        // One side does not list the metric, so it is a certain 0, and all the doubt is the other's.
        let old = self.sides[0].estimate(metric)?;
        let new = self.sides[1].estimate(metric)?;
        let negated_old_interval = old.interval.map(|(low, high)| (-high, -low));
        Some(Estimate {
            value: Some(new.value? - old.value?),
            interval: new.interval.or(negated_old_interval),
            is_certain: false,
            ..new
        })
    }

    /// Drops the figures that will not be shown, so that a large comparison stays small.
    pub fn retain_figures(&mut self, is_wanted: impl Fn(&Metric) -> bool) {
        for side in &mut self.sides {
            side.retain_figures(&is_wanted);
        }
        retain_and_reallocate(&mut self.changes, |(metric, _)| is_wanted(metric));
    }
}

fn independent_change(old: Estimate, new: Estimate) -> Option<Estimate> {
    let change = new.value? - old.value?;
    let margin = old.margin() + new.margin();
    Some(Estimate {
        value: Some(change),
        interval: old.interval.map(|_| (change - margin, change + margin)),
        is_certain: false,
        ..old
    })
}

fn pair_size([base, variant]: &[PreparedCell; 2]) -> usize {
    base.size() + variant.size()
}

/// Gives the mechanics of both sides, if the rules allow both.
fn both_mechanics([base, variant]: &[PreparedCell; 2]) -> Option<[&dyn Mechanic; 2]> {
    Some([base.mechanic()?, variant.mechanic()?])
}

fn answer_pair_batch(
    runner: &Runner,
    batch: Vec<[PreparedCell; 2]>,
    is_wanted: MetricFilter,
) -> Result<Vec<CellPair>> {
    let mechanics: Vec<_> = batch.iter().filter_map(both_mechanics).collect();
    let mut differences = runner.differences(&mechanics, is_wanted)?.into_iter();

    // A pair with a forbidden side has no difference. It leaves a gap, which is filled below.
    let mut pairs_with_gaps = Vec::new();
    let mut unpaired = Vec::new();
    for prepared in batch {
        if both_mechanics(&prepared).is_some() {
            let difference = differences
                .next()
                .expect("one difference for each allowed pair");
            let mut odds = difference.sides.into_iter();
            pairs_with_gaps.push(Some(CellPair {
                sides: prepared.map(|side| side.into_cell(&mut odds)),
                changes: difference.changes,
            }));
        } else {
            pairs_with_gaps.push(None);
            unpaired.extend(prepared);
        }
    }

    let mut unpaired = answer_batch(runner, unpaired, is_wanted)?.into_iter();
    let mut next_unpaired = || unpaired.next().expect("two cells for each gap");
    let mut pairs = Vec::with_capacity(pairs_with_gaps.len());
    for pair in pairs_with_gaps {
        pairs.push(pair.unwrap_or_else(|| CellPair {
            sides: [next_unpaired(), next_unpaired()],
            changes: Vec::new(),
        }));
    }
    Ok(pairs)
}

/// Answers pairs of any cells, in order, and reports progress.
pub fn answer_pairs(
    runner: &Runner,
    prepared: Vec<[PreparedCell; 2]>,
    is_wanted: MetricFilter,
) -> Result<Vec<CellPair>> {
    runner.settings.check_effort(2 * prepared.len())?;
    let total_size: usize = prepared.iter().map(pair_size).sum();
    runner.progress.start(total_size as f64);
    let mut pairs = Vec::new();
    for batch in batches(prepared, pair_size) {
        pairs.extend(answer_pair_batch(runner, batch, is_wanted)?);
    }
    runner.progress.finish();
    Ok(pairs)
}

/// Names two rulebooks by their titles, or by their captions if the titles are the same.
pub fn distinct_titles(rulebooks: [&Rulebook; 2]) -> [String; 2] {
    let titles = rulebooks.map(title_for_readers);
    let captions = rulebooks.map(Rulebook::caption);
    if titles[0] == titles[1] && captions[0] != captions[1] {
        captions
    } else {
        titles
    }
}

/// House rules with no title are named after their game, since a file's name tells a reader nothing.
fn title_for_readers(rulebook: &Rulebook) -> String {
    match rulebook.built_in_parent() {
        Some(game) if rulebook.tree.get("title").is_none() => {
            format!("{} (house rules)", game.title)
        }
        _ => rulebook.title.clone(),
    }
}

/// One question under two rulebooks. It is planned first, and has its pairs once it has been run.
pub struct Comparison<'a> {
    base: &'a Rulebook,
    /// What `--vary` makes of the second rulebook.
    variants: RulebookVariants<'a>,
    question: Question,
    /// What is asked, with its names spelt as the variant spells them.
    pub situation: Situation,
    pub titles: [String; 2],
    pub swept: Vec<Axis>,
    pub summary: SweepSummary,
    /// The metrics to work out. They are all of them, unless they are narrowed before it runs.
    pub wanted: WantedMetrics,
    pub pairs: Vec<CellPair>,
    pub basis: AnswerBasis,
}

impl<'a> Comparison<'a> {
    /// Prepares every cell, so that any error comes before any output. If `explains` is set, the
    /// basis keeps the working.
    pub fn plan(
        rulebooks: [&'a Rulebook; 2],
        given_question: &Question,
        runner: &Runner,
        explains: bool,
    ) -> Result<Comparison<'a>> {
        let [base, second] = rulebooks;
        let mut question = given_question.clone();
        if question.situation.action.is_none() {
            question.situation.action = shared_default_action(rulebooks, question.situation.kind);
        }
        let variants = RulebookVariants::new(second, &question.vary, MAX_VARIANTS)?;
        let mut traces = [Trace::new(explains), Trace::new(explains)];
        let mut summary = SweepSummary::default();
        let mut extent = SweepExtent::new(&variants);
        let mut situation = question.situation.clone();
        for variant in variants.iter() {
            let variant = variant?;
            let (expanded, builders) = expand_for_both([base, &variant], &question, &mut traces)?;
            runner.settings.check_effort(2 * extent.add(&expanded)?)?;
            situation.clone_from(&expanded.question.situation);
            for (side, trace) in traces.iter_mut().enumerate() {
                for (pair, inputs) in expanded.cells(&builders) {
                    summary.add(&pair[side].prepare(inputs, trace));
                }
            }
        }

        let [base_trace, variant_trace] = &mut traces;
        let cited_variant = variants.note_values(variant_trace)?;
        // What either side uses is not unused.
        variant_trace.inputs.extend(base_trace.inputs);
        for (id, &has_changed) in &base_trace.modifiers {
            variant_trace.record_modifier(id, has_changed);
        }
        variant_trace.note_unused(given_question);
        let mut basis = AnswerBasis::new(&runner.settings);
        basis.add_trace(base, base_trace);
        basis.add_trace(&cited_variant, variant_trace);
        basis.note_unused_overrides(&cited_variant, variant_trace);
        summary.check_any_allowed()?;
        Ok(Comparison {
            base,
            titles: distinct_titles([base, &cited_variant]),
            variants,
            question,
            situation,
            swept: extent.swept,
            summary,
            wanted: WantedMetrics::All,
            pairs: Vec::new(),
            basis,
        })
    }

    /// Answers the pairs. `on_batch` sees each batch as it is answered, and may write it out or thin
    /// it. Whatever it leaves in the batch is kept.
    pub fn run(
        &mut self,
        runner: &Runner,
        mut on_batch: impl FnMut(&mut Vec<CellPair>) -> Result<()>,
    ) -> Result<()> {
        let mut traces = [Trace::disabled(), Trace::disabled()];
        let is_wanted = |metric: &Metric| self.wanted.contains(metric);
        runner.progress.start(self.summary.size as f64);
        for variant in self.variants.iter() {
            let variant = variant?;
            let (expanded, builders) =
                expand_for_both([self.base, &variant], &self.question, &mut traces)?;
            let trace = &mut traces[0];
            let prepared = expanded.cells(&builders).map(|([base, variant], inputs)| {
                [base.prepare(inputs, trace), variant.prepare(inputs, trace)]
            });
            for batch in batches(prepared, pair_size) {
                let mut pairs = answer_pair_batch(runner, batch, &is_wanted)?;
                self.basis
                    .count_cells(pairs.iter().flat_map(|pair| &pair.sides));
                on_batch(&mut pairs)?;
                self.pairs.append(&mut pairs);
            }
        }
        runner.progress.finish();
        Ok(())
    }
}

/// Picks the id of one action for both sides to ask about, though their defaults may differ.
fn shared_default_action(rulebooks: [&Rulebook; 2], kind: Kind) -> Option<String> {
    let defaults: Vec<&String> = rulebooks
        .iter()
        .filter_map(|rulebook| Some(&rulebook.peek_default_action(kind)?.id))
        .collect();
    let is_in_both = |id: &str| {
        rulebooks
            .iter()
            .all(|rulebook| rulebook.action(id).is_some())
    };
    let shared = defaults.iter().find(|id| is_in_both(id));
    shared.or(defaults.first()).map(|&id| id.clone())
}

/// Expands the question as the variant does, and gives both sides' builders for each situation.
fn expand_for_both<'a>(
    rulebooks: [&'a Rulebook; 2],
    question: &Question,
    [base_trace, variant_trace]: &mut [Trace; 2],
) -> Result<(ExpandedQuestion, Vec<[CellBuilder<'a>; 2]>), InputError> {
    let [base, variant] = rulebooks;
    let expanded = variant.expand(question, &rulebooks, variant_trace)?;
    let mut builders = Vec::new();
    for situation in &expanded.situations {
        let base_situation = base.resolve_names(situation, &rulebooks, base_trace)?;
        builders.push([
            CellBuilder::from_canonical(base, base_situation),
            CellBuilder::from_canonical(variant, situation.clone()),
        ]);
    }
    Ok((expanded, builders))
}
