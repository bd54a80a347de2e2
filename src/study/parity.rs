//! Finding the pool with which one action comes closest to another's odds.

use std::str::FromStr;

use super::cell::{Cell, CellBuilder};
use super::sample_questions::SampleQuestion;
use super::sweep::Sweep;
use super::wanted_metrics::WantedMetrics;
use crate::engine::Runner;
use crate::error::{Diagnostic, Result, bad_input};
use crate::mechanic::{Metric, Strength};
use crate::question::{Flag, Input, Inputs, Kind, Question, Situation};
use crate::rulebook::{AnswerBasis, CellContext, Note, Rulebook, Trace};
use crate::text::numbers::parse_whole;
use crate::text::phrase::excerpt;

/// The questions at which one action can be matched to another, the likeliest first.
pub const PARITY_KINDS: [Kind; 3] = [Kind::Counter, Kind::Strip, Kind::Unweave];

/// The action and pool whose odds are to be matched. It is written `ACTION:POOL`.
#[derive(Clone, Debug)]
pub struct ParityReference {
    pub action: String,
    pub pool: u16,
}

impl FromStr for ParityReference {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<ParityReference> {
        let Some((action, pool)) = text.rsplit_once(':') else {
            bad_input!(
                "\"{}\" has no pool. Write ACTION:POOL, as in mage:3",
                excerpt(text)
            )
        };
        let pool = parse_whole(pool, &Input::Pool.range()).map_err(Diagnostic::input)?;
        Ok(ParityReference {
            action: action.trim().into(),
            pool,
        })
    }
}

/// The cell that comes closest to the reference in one metric, at one spend.
pub struct ClosestPool {
    pub metric: Metric,
    pub cell: Cell,
    /// This cell's figure divided by the reference's.
    pub ratio: Option<f64>,
    /// Whether some pool that was tried is no better than the reference, and some no worse.
    pub is_within_range: bool,
}

/// The pools with which an action matches a reference.
pub struct Parity {
    pub reference: Cell,
    /// There is one for each metric that is matched, at each spend in turn.
    pub closest: Vec<ClosestPool>,
    pub basis: AnswerBasis,
}

impl Parity {
    /// These flags each belong to one kind of question, and so tell which kind is meant.
    pub const KIND_BY_FLAG: [(Flag, Kind); 4] = [
        (Flag::Number(Input::Spell), Kind::Unweave),
        (Flag::Number(Input::Casts), Kind::Strip),
        (Flag::Effect, Kind::Strip),
        (Flag::Target, Kind::Strip),
    ];

    /// Picks the first kind of question that both actions can answer.
    pub fn default_kind(rulebook: &Rulebook, action_ids: [&str; 2]) -> Kind {
        let can_answer = |id: &str, kind: Kind| {
            rulebook
                .action(id)
                .is_some_and(|action| action.rules_for(kind).is_some())
        };
        PARITY_KINDS
            .into_iter()
            .find(|&kind| action_ids.iter().all(|id| can_answer(id, kind)))
            .unwrap_or(Kind::Counter)
    }

    /// Matches the action of `question` to the reference. The question may narrow the pools and
    /// spends to try. A counter is matched by its roll, whatever the spell, and so is asked as a roll.
    pub fn find(
        rulebook: &Rulebook,
        question: &Question,
        reference: &ParityReference,
        runner: &Runner,
    ) -> Result<Parity> {
        let kind = question.situation.kind;
        let action = question.situation.action.as_deref();
        let max_spend = builder_if_able(rulebook, kind, action)?.max_spend();
        builder_if_able(rulebook, kind, Some(&reference.action))?;

        let mut question = with_typical_inputs(question.clone());
        let reference_question = reference_question(&question, reference);
        let axes = &mut question.axes;
        axes.entry(Input::Pool)
            .or_insert_with(|| Input::Pool.range().collect());
        let spends = axes
            .entry(Input::Spend)
            .or_insert_with(|| (0..=max_spend).collect());
        let spends = spends.clone();

        let mut reference_answer = reference_question.answer_with(rulebook, runner)?;
        let reference = reference_answer.cells.remove(0);
        let metrics = metrics_to_match(&reference);
        let mut sweep = Sweep::plan(rulebook, &question, runner, false)?;
        sweep.wanted = WantedMetrics::only(metrics.iter().cloned());
        let scan = sweep.run(runner, |_| Ok(()))?;
        let mut closest = Vec::new();
        for spend in spends {
            let has_spend = |cell: &&Cell| cell.inputs[Input::Spend] == Some(spend);
            let cells: Vec<&Cell> = scan.cells.iter().filter(has_spend).collect();
            let found = metrics
                .iter()
                .filter_map(|metric| find_closest(&cells, &reference, metric));
            closest.extend(found);
        }
        let basis = merge_bases(scan.basis, reference_answer.basis);
        Ok(Parity {
            reference,
            closest,
            basis,
        })
    }
}

/// Gives a builder for the action's cells, or the rule by which it cannot answer the question.
fn builder_if_able<'a>(
    rulebook: &'a Rulebook,
    kind: Kind,
    action: Option<&str>,
) -> Result<CellBuilder<'a>> {
    let kind = if kind == Kind::Roll {
        Kind::Counter
    } else {
        kind
    };
    let trace = &mut Trace::disabled();
    let builder = CellBuilder::new(rulebook, &Situation::new(kind, action), trace)?;
    let mut one_die = CellContext::new(Inputs::from_pairs(&[(Input::Pool, 1)]), trace);
    rulebook.plan_roll(&builder.context.situation, &mut one_die)?;
    Ok(builder)
}

/// Adds what the question needs for its odds to be matched.
fn with_typical_inputs(mut question: Question) -> Question {
    match question.situation.kind {
        Kind::Roll => question = question.thresholds(1..=3),
        Kind::Unweave => {
            let typical = SampleQuestion::typical(&[], Kind::Unweave, None).inputs;
            for input in [Input::Spell, Input::Level, Input::Willpower] {
                if let Some(value) = typical[input] {
                    question.axes.entry(input).or_insert_with(|| vec![value]);
                }
            }
        }
        Kind::Strip | Kind::Counter | Kind::Suppress | Kind::Contest | Kind::Extended => {}
    }
    question
}

/// Puts the same question to the reference's action and pool.
fn reference_question(question: &Question, reference: &ParityReference) -> Question {
    // The spend and generation belong to the action that is being matched. So does the Willpower,
    // unless it caps both sides' rolls.
    let shares_willpower = question.situation.kind == Kind::Unweave;
    let mut question = question
        .clone()
        .action(&reference.action)
        .input(Input::Pool, [reference.pool]);
    question.axes.retain(|&input, _| match input {
        Input::Spend | Input::Generation => false,
        Input::Willpower => shares_willpower,
        _ => true,
    });
    question
}

/// Lists the reference's metrics that are matched, in the order in which they are shown.
fn metrics_to_match(reference: &Cell) -> Vec<Metric> {
    let kind = reference.context.situation.kind;
    let mut metrics: Vec<Metric> = reference
        .figures()
        .iter()
        .map(|figure| figure.metric.clone())
        .filter(|metric| is_matched(metric, kind))
        .collect();
    metrics.sort_by_key(|metric| match metric {
        Metric::Mean => 0,
        Metric::Botch if kind == Kind::Roll => 1,
        _ => 2,
    });
    metrics
}

fn is_matched(metric: &Metric, kind: Kind) -> bool {
    match kind {
        Kind::Strip => matches!(
            metric,
            Metric::Tier(Strength::Cast(1 | 3 | 5))
                | Metric::Stripped(..)
                | Metric::Clean
                | Metric::Botch
        ),
        Kind::Unweave => matches!(
            metric,
            Metric::Success | Metric::Botched | Metric::MeanRolls
        ),
        Kind::Roll | Kind::Counter | Kind::Suppress | Kind::Contest | Kind::Extended => {
            matches!(metric, Metric::Mean | Metric::Botch | Metric::AtLeast(_))
        }
    }
}

/// Finds the first of the cells whose figure is closest to the reference's.
fn find_closest(cells: &[&Cell], reference: &Cell, metric: &Metric) -> Option<ClosestPool> {
    let target = reference.number(metric)?;
    let gap = |cell: &Cell| match cell.number(metric) {
        Some(value) if value > 0.0 || target == 0.0 => (value - target).abs(),
        // A pool that can never do it comes nowhere near one that can.
        _ => f64::INFINITY,
    };
    let closest = *cells.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
    let ratio = match closest.number(metric) {
        Some(value) if target > 0.0 => Some(value / target),
        _ => None,
    };
    let values: Vec<f64> = cells
        .iter()
        .filter_map(|cell| cell.number(metric))
        .collect();
    let is_within_range =
        values.iter().any(|&value| value <= target) && values.iter().any(|&value| value >= target);
    Some(ClosestPool {
        metric: metric.clone(),
        cell: closest.clone(),
        ratio,
        is_within_range,
    })
}

fn merge_bases(mut scan: AnswerBasis, reference: AnswerBasis) -> AnswerBasis {
    // What only the reference uses is not unused.
    scan.notes.retain(|note| match note {
        Note::Unused(Flag::Number(Input::Level)) | Note::UnusedOverride(..) => {
            reference.notes.contains(note)
        }
        _ => true,
    });
    scan.merge_citations(reference);
    scan
}
