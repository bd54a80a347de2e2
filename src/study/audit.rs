//! Checking a file of claims and balance targets against the odds.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use super::cell::Cell;
use super::solve::ROUNDING;
use super::sweep::Sweep;
use crate::engine::Runner;
use crate::error::{Error, Result};
use crate::mechanic::Metric;
use crate::question::{MOST_CELLS, Pick, Question};
use crate::rulebook::{Basis, Rulebook};
use crate::stats::Estimate;
use crate::text::file::{Importer, folder_of};
use crate::tree::Node;

/// The values that make a claim true.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Bounds {
    fn read(claim: &Node) -> Result<Bounds> {
        let number = |key: &str| claim.optional(key, Node::number);
        let bounds = match (claim.get("about"), number("at-least")?, number("at-most")?) {
            (Some(about), None, None) => {
                let is_percent = |key: &Node| key.as_written().contains('%');
                if let Some(within) = claim.get("within").filter(|within| is_percent(about) && !is_percent(within)) {
                    return Err(within.error("`about` is a percentage, so write this as one too, like \"1%\""));
                }
                let within = number("within")?.unwrap_or_else(|| half_the_last_digit(about.as_written()));
                Bounds { low: Some(about.number()? - within), high: Some(about.number()? + within) }
            }
            (None, low, high) if low.or(high).is_some() && claim.get("within").is_none() => Bounds { low, high },
            _ => return Err(claim.error("give either `about` (with `within`, if you like), or `at-least`, `at-most` or both")),
        };
        match bounds {
            Bounds { low: Some(low), high: Some(high) } if low > high => {
                Err(claim
                    .error("no value can meet this claim: its lower bound is above its upper one"))
            }
            _ => Ok(bounds),
        }
    }

    /// How far outside a value is; negative inside.
    fn miss(&self, value: Option<f64>) -> f64 {
        let Some(value) = value else { return f64::INFINITY };
        (self.low.unwrap_or(f64::MIN) - value).max(value - self.high.unwrap_or(f64::MAX))
    }
}

/// "About 1.6" allows whatever rounds to 1.6, and "about 9%" whatever rounds to 9%.
fn half_the_last_digit(written: &str) -> f64 {
    let written = written.trim().to_lowercase();
    let percent = if written.ends_with('%') { 2 } else { 0 };
    let plain = written.trim_end_matches('%').trim();
    let (digits, exponent) = plain.split_once('e').unwrap_or((plain, "0"));
    let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len().min(100) as i32);
    0.5 * 10f64.powi(i32::from(exponent.parse::<i8>().unwrap_or(0)) - decimals - percent)
}

#[derive(Clone)]
struct Side {
    book: Rc<Rulebook>,
    question: Question,
    metric: Metric,
}

pub struct Claim {
    pub says: String,
    pub bounds: Bounds,
    /// The question, and the one that it is a multiple of.
    sides: Vec<Side>,
}

pub struct Checked {
    pub claim: Claim,
    pub metric: Metric,
    pub rules: String,
    pub is_ratio: bool,
    /// From the cell that comes nearest to breaking the claim, or breaks it most.
    pub value: Estimate,
    pub holds: bool,
    /// The rule that forbids one of its cells, which fails the claim.
    pub refusal: Option<Error>,
    /// Other readings under which a failed claim would hold.
    pub would_hold: Vec<String>,
}

pub struct Audit {
    pub findings: Vec<Checked>,
    pub basis: Basis,
}

/// Reads claims. `rules` replaces the file's own rulebook.
pub struct ClaimReader<'a> {
    pub rules: Option<&'a str>,
    pub set: &'a [String],
    pub import: Importer<'a>,
}

impl ClaimReader<'_> {
    fn open(&self, name: &str, folder: &Path) -> Result<Rulebook> {
        Rulebook::open(name, folder, self.import)?.map_err(Error::Input)
    }

    pub fn read(&self, path: &Path, text: &str, runner: &Runner) -> Result<Vec<Claim>> {
        let root = Node::parse(&path.display().to_string(), text)?;
        root.only(&["format", "rules", "claim"])?;
        let folder = folder_of(path);
        let main = match (self.rules, root.get("rules")) {
            (Some(name), _) => Some(self.open(name, Path::new(""))?),
            (None, key) => {
                key.map(|key| Rulebook::named_by(key, folder, self.import)).transpose()?
            }
        };
        let main = main.map(|book| book.set(self.set).map(Rc::new)).transpose()?;
        let (mut books, mut cells) = (BTreeMap::new(), 0);
        let mut side = |key: &Node, metric: &Node| -> Result<Side> {
            let located = |why: Error| match why {
                Error::Forbidden(rule) => Error::Forbidden(key.error(rule).to_string()),
                other => key.error(other),
            };
            let question = Question::from_line(&key.text()?).map_err(|why| located(why.into()))?;
            let Question { rules, set, .. } = question.clone();
            let book = match (&rules, &main) {
                (None, Some(main)) => main.clone(),
                (None, None) => Rc::new(
                    Rulebook::default_for(&question.ask)
                        .and_then(|book| book.set(self.set))
                        .map_err(located)?,
                ),
                (Some(name), _) if books.contains_key(name) => Rc::clone(&books[name]),
                (Some(name), _) => {
                    let book = self.open(name, folder).map_err(located)?;
                    books.entry(name.clone()).or_insert(Rc::new(book)).clone()
                }
            };
            let book =
                if set.is_empty() { book } else { Rc::new(book.set(&set).map_err(located)?) };
            let pick: Pick = metric.text()?.parse().map_err(|why| metric.error(why))?;
            let question =
                question.reporting(&pick).checked().map_err(|why| located(why.into()))?;
            cells += question.count();
            if cells > MOST_CELLS {
                return Err(
                    key.error("the claims cover more than the limit of 200,000 cells. Narrow them")
                );
            }
            runner.settings.check(cells)?;
            let known =
                Sweep::plan(&book, &question, runner, false).map_err(located)?.outlook.metrics;
            let metric =
                pick.one_among(&known, "check the name").map_err(|why| metric.error(why))?;
            Ok(Side { book, question, metric })
        };
        let claims = root.list_of("claim", |claim| {
            claim.only(&[
                "says",
                "question",
                "metric",
                "relative-to",
                "about",
                "within",
                "at-least",
                "at-most",
            ])?;
            let (question, metric) = (claim.need("question")?, claim.need("metric")?);
            let mut sides = vec![side(question, metric)?];
            if let Some(other) = claim.get("relative-to") {
                sides.push(side(other, metric)?);
                if ![1, sides[0].question.count()].contains(&sides[1].question.count()) {
                    return Err(other.error("this must have one cell, or as many as `question`"));
                }
            }
            let bounds = Bounds::read(claim)?;
            let exceeds_one = |key: &&Node| key.number().is_ok_and(|number| number > 1.0);
            let mut stated = ["about", "within", "at-least", "at-most"]
                .into_iter()
                .filter_map(|key| claim.get(key));
            if let Some(key) =
                stated.find(exceeds_one).filter(|_| sides.len() == 1 && sides[0].metric.is_chance())
            {
                return Err(
                    key.error("this metric is a chance: write it from 0 to 1, or like \"75%\"")
                );
            }
            let says = claim.text_of("says")?.unwrap_or(format!(
                "{}: {}",
                question.text()?,
                metric.text()?
            ));
            Ok(Claim { says, bounds, sides })
        })?;
        if claims.is_empty() {
            return Err(root.error(
                "there is no [[claim]] in this file. `spellodds example claims` prints a starter",
            ));
        }
        Ok(claims)
    }
}

impl Audit {
    pub fn run(claims: Vec<Claim>, runner: &Runner) -> Result<Audit> {
        let mut basis = Basis::new(&runner.settings);
        let editions: Vec<Rulebook> =
            Rulebook::built_in().filter(|book| book.actions.is_empty()).collect();
        let mut findings = Vec::new();
        for claim in claims {
            let (value, refusal) = worst(&claim.sides, claim.bounds, runner, &mut basis)?;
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
                would_hold,
            });
        }
        basis.notes.clear();
        Ok(Audit { findings, basis })
    }
}

fn worst(
    sides: &[Side],
    bounds: Bounds,
    runner: &Runner,
    basis: &mut Basis,
) -> Result<(Estimate, Option<Error>)> {
    let (mut columns, mut refusal) = (Vec::new(), None);
    for Side { book, question, metric } in sides {
        let mut column = Vec::new();
        let answer = Sweep::plan(book, question, runner, false)?.run(runner, |lot| {
            basis.count_cells(&*lot);
            refusal = refusal.take().or_else(|| lot.iter().find_map(Cell::refusal).cloned());
            column.extend(lot.drain(..).map(|cell| cell.estimate(metric)));
            Ok(())
        })?;
        basis.rules.extend(answer.basis.rules);
        basis.assumptions.extend(answer.basis.assumptions);
        columns.push(column);
    }
    if refusal.is_some() {
        return Ok((Estimate::default(), refusal));
    }
    let values =
        columns[0].iter().enumerate().filter_map(|(index, &estimate)| match columns.get(1) {
            None => estimate,
            Some(others) => Some(ratio(estimate?, others[index % others.len()]?)),
        });
    let worst = values.max_by(|a, b| bounds.miss(a.value).total_cmp(&bounds.miss(b.value)));
    Ok((worst.unwrap_or_default(), None))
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
fn other_readings(claim: &Claim, editions: &[Rulebook], runner: &Runner) -> Result<Vec<String>> {
    let own = &claim.sides[0].metric;
    let other_average = match own {
        Metric::Mean => Some(Metric::MeanOnSuccess),
        Metric::MeanOnSuccess => Some(Metric::Mean),
        _ => None,
    };
    let mut readings = Vec::new();
    for metric in [own].into_iter().chain(&other_average) {
        let average = (metric != own)
            .then(|| format!("as {} ({})", metric.name(), metric.label().to_lowercase()));
        for edition in [None].into_iter().chain(editions.iter().map(Some)) {
            let reread = |side: &Side| Side {
                book: edition
                    .map_or(side.book.clone(), |edition| Rc::new(side.book.with_dice_of(edition))),
                question: side.question.clone(),
                metric: if metric == own { side.metric.clone() } else { metric.clone() },
            };
            let sides: Vec<Side> = claim.sides.iter().map(reread).collect();
            let (value, _) =
                worst(&sides, claim.bounds, runner, &mut Basis::new(&runner.settings))?;
            if claim.bounds.miss(value.value) <= ROUNDING {
                let dice = edition.map(|edition| format!("with {} dice", edition.name));
                readings.push(average.iter().chain(&dice).cloned().collect::<Vec<_>>().join(" "));
                if edition.is_none() {
                    break;
                }
            }
        }
    }
    Ok(readings)
}
