//! Checking claims and balance targets against the odds.

use std::rc::Rc;

use super::cell::Cell;
use super::claims::{Bounds, Claim, Side};
use super::solve::ROUNDING;
use super::sweep::Sweep;
use crate::engine::Runner;
use crate::error::Result;
use crate::mechanic::Metric;
use crate::question::Axis;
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
    /// The cell that the value or the refusal is from, and what sets it apart from the rest.
    pub cell: Option<(Cell, Vec<Axis>)>,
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
            let Worst { value, refusal, cell } =
                worst(&claim.sides, claim.bounds, runner, &mut basis)?;
            let holds = claim.bounds.miss(value.value) <= ROUNDING;
            let would_hold =
                if holds { Vec::new() } else { other_readings(&claim, &editions, runner)? };
            let Side { book, metric, .. } = &claim.sides[0];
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
    cell: Option<(Cell, Vec<Axis>)>,
}

fn worst(
    sides: &[Side],
    bounds: Bounds,
    runner: &Runner,
    basis: &mut Basis,
) -> Result<Worst, Fault> {
    let (mut columns, mut refused) = (Vec::new(), None);
    for Side { book, question, metric, .. } in sides {
        let answer = Sweep::plan(book, question, runner, false)?.run(runner, |lot| {
            basis.count_cells(&*lot);
            lot.iter_mut().for_each(|cell| cell.keep(|kept| kept == metric));
            Ok(())
        })?;
        let place = |cell: &Cell| Some((cell.clone(), answer.swept.clone()));
        refused = refused.or_else(|| {
            answer.cells.iter().find_map(|cell| {
                Some(Worst {
                    refusal: Some(cell.fault()?.clone()),
                    cell: place(cell),
                    ..Worst::default()
                })
            })
        });
        let is_on_input = |note: &&Note| matches!(note, Note::Unused(_) | Note::IdleModifier(_));
        basis.notes.extend(answer.basis.notes.iter().filter(is_on_input).cloned());
        basis.absorb(answer.basis);
        columns.push((answer.cells, answer.swept, metric));
    }
    let (cells, swept, metric) = &columns[0];
    let values = cells.iter().enumerate().filter_map(|(index, cell)| {
        match (cell.estimate(metric)?, columns.get(1)) {
            (own, None) => Some((own, cell)),
            (own, Some((others, _, metric))) => {
                Some((ratio(own, others[index % others.len()].estimate(metric)?), cell))
            }
        }
    });
    let found = values.max_by(|a, b| bounds.miss(a.0.value).total_cmp(&bounds.miss(b.0.value)));
    let found = found.map(|(value, cell)| Worst {
        value,
        refusal: None,
        cell: Some((cell.clone(), swept.clone())),
    });
    Ok(refused.or(found).unwrap_or_default())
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
                cells: side.cells,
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
