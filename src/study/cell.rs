//! A cell, which is one combination of a question's numbers: first prepared, and then answered.

use std::sync::{Arc, OnceLock};

use crate::engine::Odds;
use crate::error::{Diagnostic, Error, ErrorKind, Result};
use crate::mechanic::{Cost, Mechanic, Metric, Strength};
use crate::question::{Axis, InputError, Inputs, Situation, Vary};
use crate::rulebook::{
    AnswerBasis, AttemptTerms, CellContext, ResolvedCell, ResolvedRoll, Rulebook, Trace,
};
use crate::stats::{Estimate, Figure};

/// What the cells of one situation under one rulebook have in common.
#[derive(Debug)]
pub struct SweepContext {
    pub rulebook_name: String,
    pub rulebook_title: String,
    /// The `--set` overrides, joined by semicolons.
    pub overrides: String,
    pub situation: Situation,
    /// The action in words. It is empty for a plain roll.
    pub action_label: String,
    /// The game's name for the question, such as "Dispel".
    pub question_label: String,
    /// Each modifier of either side by its id, with what the game calls it.
    pub modifier_labels: Vec<(String, String)>,
    /// What players call the action's pool.
    pub pool_name: Option<String>,
    /// Each key of `--vary`, with the index of the value that it has here.
    pub varied: Vec<(Arc<Vary>, usize)>,
}

/// Prepares the cells of one situation under one rulebook, for any numbers.
pub struct CellBuilder<'a> {
    pub rulebook: &'a Rulebook,
    pub context: Arc<SweepContext>,
}

impl<'a> CellBuilder<'a> {
    /// Fails if the situation names an action or modifier that the rulebook does not know.
    pub fn new(
        rulebook: &'a Rulebook,
        situation: &Situation,
        trace: &mut Trace,
    ) -> Result<CellBuilder<'a>, InputError> {
        let canonical = rulebook.resolve_names(situation, &[], trace)?;
        Ok(CellBuilder::from_canonical(rulebook, canonical))
    }

    /// Makes a builder for a situation whose names are already spelt as the rulebook spells them.
    pub fn from_canonical(rulebook: &'a Rulebook, situation: Situation) -> CellBuilder<'a> {
        let action = situation.action.as_ref().and_then(|id| rulebook.action(id));
        let action_label = match action {
            Some(action) => action.label.clone(),
            None => situation.action.clone().unwrap_or_default(),
        };
        let modifiers = situation.modifiers.iter();
        let modifier_labels = modifiers
            .chain(&situation.opponent_modifiers)
            .map(|used| (used.id.clone(), rulebook.modifier_label(&used.id)))
            .collect();
        let context = SweepContext {
            rulebook_name: rulebook.name.clone(),
            rulebook_title: rulebook.title.clone(),
            overrides: rulebook.overrides.join("; "),
            action_label,
            question_label: rulebook.question_label(situation.kind),
            modifier_labels,
            pool_name: action.and_then(|action| action.access.pool_name()),
            varied: rulebook.varied.clone(),
            situation,
        };
        CellBuilder {
            rulebook,
            context: Arc::new(context),
        }
    }

    /// Gives the highest spend that is worth asking about. It leaves no trace.
    pub fn max_spend(&self) -> u16 {
        self.rulebook
            .max_spend_in(&self.context.situation, 0, &mut Trace::disabled())
    }

    pub fn prepare(&self, inputs: Inputs, trace: &mut Trace) -> PreparedCell {
        self.prepare_in_context(CellContext::new(inputs, trace))
    }

    /// Prepares a cell with more than its numbers given, such as a character's points in hand.
    pub fn prepare_in_context(&self, mut case: CellContext) -> PreparedCell {
        let resolved = self.rulebook.resolve(&self.context.situation, &mut case);
        PreparedCell {
            context: self.context.clone(),
            inputs: case.inputs,
            resolved,
        }
    }
}

/// A cell that has its mechanic, or the rule that forbids it, but no figures yet.
pub struct PreparedCell {
    context: Arc<SweepContext>,
    pub inputs: Inputs,
    pub resolved: Result<ResolvedCell>,
}

impl PreparedCell {
    /// Gives the mechanic, unless the rules forbid the cell.
    pub fn mechanic(&self) -> Option<&dyn Mechanic> {
        Some(self.resolved.as_ref().ok()?.mechanic.as_ref())
    }

    /// Gives the terms of the attempt, unless the rules forbid the cell.
    pub fn terms(&self) -> Option<AttemptTerms> {
        Some(self.resolved.as_ref().ok()?.terms)
    }

    /// Estimates the work of answering the cell, in moves of its graph.
    pub fn size(&self) -> usize {
        self.mechanic().map_or(0, Mechanic::size)
    }

    /// Makes the answered cell. It takes the next of `odds` only if the rules allow this cell.
    pub fn into_cell(self, odds: &mut impl Iterator<Item = Odds>) -> Cell {
        let terms = self.terms();
        let odds = match self.resolved {
            Ok(_) => Ok(odds.next().expect("one answer for each mechanic")),
            Err(refusal) => Err(refusal),
        };
        Cell {
            context: self.context,
            inputs: self.inputs,
            terms,
            odds,
            public_error: OnceLock::new(),
        }
    }
}

/// Keeps the wanted items, and moves them to new memory. Shrinking in place would leave holes that
/// later cells never fill.
pub fn retain_and_reallocate<T>(items: &mut Vec<T>, is_wanted: impl Fn(&T) -> bool) {
    items.retain(is_wanted);
    let mut kept = Vec::with_capacity(items.len());
    kept.append(items);
    *items = kept;
}

/// One combination of a question's numbers, with its figures or the rule that forbids it.
#[derive(Clone, Debug)]
pub struct Cell {
    pub(crate) context: Arc<SweepContext>,
    pub(crate) inputs: Inputs,
    /// What is rolled and paid. It is `None` if the rules forbid the cell.
    pub(crate) terms: Option<AttemptTerms>,
    pub(crate) odds: Result<Odds>,
    /// The refusal as a public error, kept here so that the library can return a reference to it.
    pub(crate) public_error: OnceLock<Error>,
}

impl Cell {
    /// Makes the same cell under a rulebook that does not let it be asked.
    pub(crate) fn forbidden_under(&self, rulebook: &Rulebook, reason: String) -> Cell {
        let builder = CellBuilder::from_canonical(rulebook, self.context.situation.clone());
        Cell {
            context: builder.context,
            inputs: self.inputs,
            terms: None,
            odds: Err(Diagnostic::new(ErrorKind::Forbidden, reason)),
            public_error: OnceLock::new(),
        }
    }

    /// Gives the cell's value on an axis as text, which is empty if it has none.
    pub(crate) fn axis_value(&self, axis: &Axis) -> String {
        match axis {
            Axis::Action => self.context.action_label.clone(),
            Axis::Rule(key_index, _) => match self.context.varied.get(*key_index) {
                Some((vary, value_index)) => vary.values[*value_index].clone(),
                None => String::new(),
            },
            _ => match axis.number(&self.context.situation, self.inputs) {
                Some(number) => number.to_string(),
                None => String::new(),
            },
        }
    }

    pub(crate) fn rolled(&self) -> Option<ResolvedRoll> {
        Some(self.terms?.rolled)
    }

    pub(crate) fn difficulty(&self) -> Option<u8> {
        Some(self.rolled()?.roll.difficulty())
    }

    /// Gives what one roll of the action costs.
    pub(crate) fn cost(&self) -> Cost {
        self.terms.map(|terms| terms.cost).unwrap_or_default()
    }

    /// Gives the points that must be in hand to make the attempt. A forbidden cell needs none.
    pub(crate) fn min_points_needed(&self) -> Cost {
        self.terms
            .map(|terms| terms.min_points_needed())
            .unwrap_or_default()
    }

    /// Gives the points that the attempt takes on average, of all resources together.
    pub(crate) fn mean_points_spent(&self) -> f64 {
        let mean_costs = self
            .figures()
            .iter()
            .filter(|figure| matches!(figure.metric, Metric::MeanCost(_)))
            .filter_map(|figure| figure.estimate.value);
        match mean_costs.reduce(|sum, cost| sum + cost) {
            Some(sum) => sum,
            None => self.min_points_needed().total().into(),
        }
    }

    /// Gives the reason why the cell has no figures, if it has none.
    pub(crate) fn diagnostic(&self) -> Option<&Diagnostic> {
        self.odds.as_ref().err()
    }

    /// How many trials were simulated.
    pub fn trials(&self) -> Option<u64> {
        self.odds.as_ref().ok()?.trials
    }

    /// Replaces each simulated estimate with the exact value, where both engines ran.
    pub(crate) fn prefer_exact_figures(&mut self) {
        for figure in self.figures_mut() {
            if figure.exact.is_some() {
                figure.estimate = figure.exact_estimate();
            }
        }
    }

    pub(crate) fn figures(&self) -> &[Figure] {
        self.odds.as_ref().map_or(&[], |odds| &odds.figures)
    }

    fn figures_mut(&mut self) -> &mut [Figure] {
        match &mut self.odds {
            Ok(odds) => &mut odds.figures,
            Err(_) => &mut [],
        }
    }

    /// Gives a metric's estimate. A member of a series that this cell is too small to list, such as
    /// exactly 9 successes on 3 dice, is a certain 0.
    pub(crate) fn estimate(&self, metric: &Metric) -> Option<Estimate> {
        if let Some(figure) = self.odds.as_ref().ok()?.figure(metric) {
            return Some(figure.estimate);
        }
        match metric {
            Metric::Exactly(_)
            | Metric::Margin(_)
            | Metric::BotchOnes(_)
            | Metric::Remaining(_)
            | Metric::TurnsAtLeast(_)
            | Metric::Reflected
            | Metric::MeanCost(_) => Some(certain_zero(metric)),
            _ => None,
        }
    }

    /// Gives the value of a metric's estimate.
    pub(crate) fn number(&self, metric: &Metric) -> Option<f64> {
        self.estimate(metric)?.value
    }

    /// Gives the figures by which a counter is judged, for someone who must first notice the spell.
    pub(crate) fn after_noticing(&self, notice_chance: f64) -> Cell {
        let needs_noticing = |metric: &Metric| {
            matches!(
                metric,
                Metric::Stopped
                    | Metric::Reflected
                    | Metric::StoppedIfCast
                    | Metric::AtLeast(_)
                    | Metric::Mean
            )
        };
        let scale = |value: f64| value * notice_chance;
        let mut cell = self.clone();
        cell.retain_figures(|metric| needs_noticing(metric) || *metric == Metric::Fizzled);
        for figure in cell.figures_mut() {
            if !needs_noticing(&figure.metric) {
                continue;
            }
            let estimate = &mut figure.estimate;
            estimate.is_certain &= estimate.value == Some(0.0) || notice_chance == 1.0;
            estimate.value = estimate.value.map(scale);
            estimate.interval = estimate
                .interval
                .map(|(low, high)| (scale(low), scale(high)));
            figure.exact = figure.exact.map(scale);
        }
        cell
    }

    /// Drops the figures that will not be shown, so that a large sweep stays small.
    pub(crate) fn retain_figures(&mut self, is_wanted: impl Fn(&Metric) -> bool) {
        if let Ok(odds) = &mut self.odds {
            retain_and_reallocate(&mut odds.figures, |figure| is_wanted(&figure.metric));
        }
    }
}

/// Gives the estimate of a metric that is 0 for certain.
pub fn certain_zero(metric: &Metric) -> Estimate {
    Estimate {
        value: Some(0.0),
        interval: None,
        is_chance: metric.is_chance(),
        is_certain: true,
    }
}

/// Picks the one metric of a cell that best says whether the action did its job.
pub fn headline_metric(cell: &Cell) -> Option<Metric> {
    let metrics = cell.figures().iter().map(|figure| &figure.metric);
    headline_metric_among(metrics, &cell.context.situation)
}

/// Does as [`headline_metric`] with a list of a question's metrics.
pub fn headline_metric_among<'a>(
    mut metrics: impl Iterator<Item = &'a Metric> + Clone,
    situation: &Situation,
) -> Option<Metric> {
    let first_unwanted_effect = situation
        .effects
        .iter()
        .position(|effect| situation.target.wants_gone(effect.harmful))
        .unwrap_or(0);
    let is_headline = |metric: &&Metric| match metric {
        Metric::Tier(tier) => *tier == Strength::Cast(3),
        Metric::Stripped(index, _) => *index == first_unwanted_effect,
        Metric::AtLeast(_)
        | Metric::Stopped
        | Metric::TurnsAtLeast(_)
        | Metric::Success
        | Metric::Reached
        | Metric::Win => true,
        _ => false,
    };
    let headline = metrics.clone().find(is_headline);
    headline.or_else(|| metrics.next()).cloned()
}

impl AnswerBasis {
    /// Records the trials behind these cells, and how well the engines agree on them.
    pub fn count_cells<'a>(&mut self, cells: impl IntoIterator<Item = &'a Cell>) {
        for cell in cells {
            if let Ok(odds) = &cell.odds {
                self.add_odds(odds);
            }
        }
    }
}
