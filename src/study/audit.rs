//! Checking claims and balance targets against the odds.

use std::rc::Rc;

use super::claims::{Bounds, Claim, Side};
use super::solve::ROUNDING;
use super::sweep::Sweep;
use crate::engine::Runner;
use crate::error::Result;
use crate::mechanic::Metric;
use crate::question::{Input, Inputs};
use crate::rulebook::{Basis, Fault, Note, Rulebook};
use crate::stats::Estimate;

pub struct Checked {
    pub claim: Claim,
    pub metric: Metric,
    pub rules: String,
    pub is_ratio: bool,
    /// From the cell that comes nearest to breaking the claim, or breaks it most.
    pub value: Estimate,
    pub holds: bool,
    /// The rule that forbids one of its cells, which fails the claim.
    pub refusal: Option<Fault>,
    /// The swept numbers of the cell that the value or the refusal is from.
    pub cell: Vec<(Input, u16)>,
    /// Other readings under which a failed claim would hold.
    pub would_hold: Vec<Rereading>,
}

/// Another average, another edition's dice, or both.
pub struct Rereading {
    pub metric: Option<Metric>,
    pub edition: Option<String>,
}

pub struct Audit {
    pub findings: Vec<Checked>,
    pub basis: Basis,
}

impl Audit {
    pub fn run(claims: Vec<Claim>, runner: &Runner) -> Result<Audit, Fault> {
        let mut basis = Basis::new(&runner.settings);
        let editions: Vec<&Rulebook> =
            Rulebook::built_in().filter(|book| book.actions.is_empty()).collect();
        let mut findings = Vec::new();
        for claim in claims {
            let Worst { value, refusal, inputs } =
                worst(&claim.sides, claim.bounds, runner, &mut basis)?;
            let holds = claim.bounds.miss(value.value) <= ROUNDING;
            let would_hold =
                if holds { Vec::new() } else { other_readings(&claim, &editions, runner)? };
            let Side { book, metric, question } = &claim.sides[0];
            let cell = question
                .swept()
                .into_iter()
                .filter_map(|input| Some((input, inputs[input]?)))
                .collect();
            let (metric, rules, is_ratio) =
                (metric.clone(), book.name.clone(), claim.sides.len() > 1);
            findings.push(Checked {
                claim,
                metric,
                rules,
                is_ratio,
                value,
                holds,
                refusal,
                cell,
                would_hold,
            });
        }

        Ok(Audit { findings, basis })
    }
}

/// The cell that comes nearest to breaking a claim, or breaks it most.
#[derive(Default)]
struct Worst {
    value: Estimate,
    refusal: Option<Fault>,
    inputs: Inputs,
}

fn worst(
    sides: &[Side],
    bounds: Bounds,
    runner: &Runner,
    basis: &mut Basis,
) -> Result<Worst, Fault> {
    let (mut columns, mut refused) = (Vec::new(), None);
    for Side { book, question, metric } in sides {
        let mut column = Vec::new();
        let answer = Sweep::plan(book, question, runner, false)?.run(runner, |lot| {
            basis.count_cells(&*lot);
            refused = refused
                .take()
                .or_else(|| lot.iter().find_map(|cell| Some((cell.fault()?.clone(), cell.inputs))));
            column.extend(lot.drain(..).map(|cell| (cell.estimate(metric), cell.inputs)));
            Ok(())
        })?;
        let is_on_input = |note: &&Note| matches!(note, Note::Unused(_) | Note::IdleModifier(_));
        basis.notes.extend(answer.basis.notes.iter().filter(is_on_input).cloned());
        basis.absorb(answer.basis);
        columns.push(column);
    }
    if let Some((refusal, inputs)) = refused {
        return Ok(Worst { refusal: Some(refusal), inputs, ..Worst::default() });
    }
    let cells = columns[0].iter().enumerate().filter_map(|(index, &(own, inputs))| {
        let value = match columns.get(1) {
            None => own?,
            Some(others) => ratio(own?, others[index % others.len()].0?),
        };
        Some(Worst { value, refusal: None, inputs })
    });
    Ok(cells
        .max_by(|a, b| bounds.miss(a.value.value).total_cmp(&bounds.miss(b.value.value)))
        .unwrap_or_default())
}

fn ratio(over: Estimate, under: Estimate) -> Estimate {
    let value =
        over.value.zip(under.value.filter(|&under| under > 0.0)).map(|(over, under)| over / under);
    // The widest that the two intervals allow, which errs on the side of caution.
    let ends = over.interval.zip(under.interval.filter(|(low, _)| *low > 0.0));
    let interval = ends.map(|(over, under)| (over.0 / under.1, over.1 / under.0));
    Estimate { value, interval, is_chance: false, is_certain: false }
}

/// Tries the other average and each edition's dice, alone and together.
fn other_readings(
    claim: &Claim,
    editions: &[&Rulebook],
    runner: &Runner,
) -> Result<Vec<Rereading>, Fault> {
    let own = &claim.sides[0].metric;
    let other_average = match own {
        Metric::Mean => Some(Metric::MeanOnSuccess),
        Metric::MeanOnSuccess => Some(Metric::Mean),
        _ => None,
    };
    let mut readings = Vec::new();
    for metric in [own].into_iter().chain(&other_average) {
        for edition in [None].into_iter().chain(editions.iter().map(Some)) {
            let reread = |side: &Side| Side {
                book: edition
                    .map_or(side.book.clone(), |edition| Rc::new(side.book.with_dice_of(edition))),
                question: side.question.clone(),
                metric: if metric == own { side.metric.clone() } else { metric.clone() },
            };
            let sides: Vec<Side> = claim.sides.iter().map(reread).collect();
            let Worst { value, .. } =
                worst(&sides, claim.bounds, runner, &mut Basis::new(&runner.settings))?;
            if claim.bounds.miss(value.value) <= ROUNDING {
                readings.push(Rereading {
                    metric: (metric != own).then(|| metric.clone()),
                    edition: edition.map(|edition| edition.name.clone()),
                });
                if edition.is_none() {
                    break;
                }
            }
        }
    }
    Ok(readings)
}
