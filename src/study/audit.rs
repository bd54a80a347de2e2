//! Checking claims and balance targets against the odds.

use super::claims::{Claim, Claims, Found, Gauge, Reading, Source, Verdict};
use crate::engine::Runner;
use crate::mechanic::Metric;
use crate::rulebook::{Basis, Fault, Rulebook, Trace};

pub struct Checked {
    pub claim: Claim,
    pub verdict: Verdict,
    /// The cell that the verdict is from, and the one that it is a multiple of, each by its side.
    pub at: Vec<(usize, Reading)>,
    /// Other readings under which a failed claim would hold. `None` if there are none to try.
    pub would_hold: Option<Vec<Rereading>>,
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
    pub fn run(Claims { all, mut basis, .. }: Claims, runner: &Runner) -> Result<Audit, Fault> {
        let editions: Vec<&Rulebook> =
            Rulebook::built_in().filter(|book| book.actions.is_empty()).collect();
        let (mut findings, quiet) = (Vec::new(), runner.quiet());
        runner.progress.start(all.len() as f64);
        for claim in all {
            let mut readings = measure(&claim, |gauge| {
                gauge.measure(&gauge.book, &quiet, &mut Trace::unkept(), &mut basis)
            })?;
            let verdict = judge(&claim, &readings);
            let mut at = Vec::new();
            if let Some((side, under, place)) = verdict.at {
                for side in [side].into_iter().chain(under) {
                    let count = readings[side].len();
                    at.push((side, readings[side].swap_remove(place % count)));
                }
            }
            // A varied key would be laid over the rulebook's own dice, and not the edition's.
            let is_plain = claim.gauges().all(|gauge| matches!(&gauge.source, Source::Question(question, _) if question.vary.is_empty()));
            let would_hold = (is_plain && !verdict.holds())
                .then(|| other_readings(&claim, &editions, &quiet))
                .transpose()?;
            findings.push(Checked { claim, verdict, at, would_hold });
            runner.progress.advance(1.0);
        }
        runner.progress.finish();
        Ok(Audit { findings, basis })
    }

    pub fn holds(&self) -> bool {
        self.findings.iter().all(|finding| finding.verdict.holds())
    }
}

/// The cells of each side.
fn measure(
    claim: &Claim,
    mut each: impl FnMut(&Gauge) -> Result<Vec<Reading>, Fault>,
) -> Result<Vec<Vec<Reading>>, Fault> {
    let mut sides = Vec::new();
    for side in &claim.sides {
        let gauges = side.gauges.iter().map(&mut each).collect::<Result<Vec<_>, _>>()?;
        sides.push(gauges.into_iter().flatten().collect());
    }
    Ok(sides)
}

fn judge(claim: &Claim, readings: &[Vec<Reading>]) -> Verdict {
    let found =
        |side: &Vec<Reading>| side.iter().map(|reading| reading.found).collect::<Vec<Found>>();
    claim.judge(&readings.iter().map(found).collect::<Vec<_>>())
}

/// Tries the other average and each edition's dice, alone and together.
fn other_readings(
    claim: &Claim,
    editions: &[&Rulebook],
    runner: &Runner,
) -> Result<Vec<Rereading>, Fault> {
    let other_average = match claim.sides[0].gauges[0].source {
        Source::Question(_, Metric::Mean) => Some(Metric::MeanOnSuccess),
        Source::Question(_, Metric::MeanOnSuccess) => Some(Metric::Mean),
        _ => None,
    };
    let (mut found, mut unused) = (Vec::new(), Basis::new(&runner.settings));
    for metric in [None].into_iter().chain(other_average.map(Some)) {
        let editions = [None].into_iter().chain(editions.iter().map(Some));
        for edition in editions.filter(|edition| edition.is_some() || metric.is_some()) {
            let readings = measure(claim, |gauge| {
                let mut gauge = gauge.clone();
                if let (Source::Question(_, own), Some(metric)) = (&mut gauge.source, &metric) {
                    *own = metric.clone();
                }
                let book = edition.map(|edition| gauge.book.with_dice_of(edition));
                gauge.measure(
                    book.as_ref().unwrap_or(&gauge.book),
                    runner,
                    &mut Trace::unkept(),
                    &mut unused,
                )
            })?;
            if judge(claim, &readings).holds() {
                found.push(Rereading {
                    metric: metric.clone(),
                    edition: edition.map(|edition| edition.name.clone()),
                });
                if edition.is_none() {
                    break;
                }
            }
        }
    }
    Ok(found)
}
