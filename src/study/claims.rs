//! Reading a file of claims and balance targets.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use super::sweep::Sweep;
use crate::engine::Runner;
use crate::error::{Error, Result};
use crate::mechanic::Metric;
use crate::question::{MOST_CELLS, Pick, Question};
use crate::rulebook::{Fault, Rulebook, Trace};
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
    pub fn miss(&self, value: Option<f64>) -> f64 {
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
pub struct Side {
    pub book: Rc<Rulebook>,
    pub question: Question,
    pub metric: Metric,
    pub cells: usize,
}

pub struct Claim {
    pub says: String,
    pub bounds: Bounds,
    /// The question, and the one that it is a multiple of.
    pub sides: Vec<Side>,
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

    /// A claim's own `--rules` comes first, then the file's rulebook, then the question's usual one.
    fn rulebook_for(
        &self,
        question: &Question,
        main: Option<&Rc<Rulebook>>,
        folder: &Path,
        opened: &mut BTreeMap<String, Rc<Rulebook>>,
    ) -> Result<Rc<Rulebook>, Fault> {
        let book = match (&question.rules, main) {
            (None, Some(main)) => main.clone(),
            (None, None) => Rulebook::default_for(&question.ask)?.set(self.set)?.into(),
            (Some(name), _) if opened.contains_key(name) => opened[name].clone(),
            (Some(name), _) => {
                opened.entry(name.clone()).or_insert(self.open(name, folder)?.into()).clone()
            }
        };
        Ok(if question.set.is_empty() { book } else { book.set(&question.set)?.into() })
    }

    pub fn read(&self, path: &Path, text: &str, runner: &Runner) -> Result<Vec<Claim>, Fault> {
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
        let mut side = |key: &Node, metric: &Node| -> Result<Side, Fault> {
            let question =
                Question::from_line(&key.text()?).map_err(|why| Fault::from(why).at(key))?;
            let book = self
                .rulebook_for(&question, main.as_ref(), folder, &mut books)
                .map_err(|why| why.at(key))?;
            let pick: Pick = metric.text()?.parse().map_err(|why| metric.error(why))?;
            let question = question.reporting(&pick);
            let count = book
                .spread(&question, &[], &mut Trace::unkept())
                .map_err(|why| Fault::from(why).at(key))?
                .count();
            cells += count;
            if cells > MOST_CELLS {
                return Err(key
                    .error("the claims cover more than the limit of 200,000 cells. Narrow them")
                    .into());
            }
            runner.settings.check(cells)?;
            let known = Sweep::plan(&book, &question, runner, false)
                .map_err(|why| why.at(key))?
                .outlook
                .metrics;
            let metric =
                pick.one_among(&known, "check the name").map_err(|why| metric.error(why))?;
            Ok(Side { book, question, metric, cells: count })
        };
        let mut claims = Vec::new();
        for claim in root.list_of("claim", Ok)? {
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
                if ![1, sides[0].cells].contains(&sides[1].cells) {
                    return Err(other
                        .error("this must have one cell, or as many as `question`")
                        .into());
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
                return Err(key
                    .error("this metric is a chance: write it from 0 to 1, or like \"75%\"")
                    .into());
            }
            let says = claim.text_of("says")?.unwrap_or(format!(
                "{}: {}",
                question.text()?,
                metric.text()?
            ));
            claims.push(Claim { says, bounds, sides });
        }
        if claims.is_empty() {
            return Err(root.error(
                "there is no [[claim]] in this file. `spellodds example claims` prints a starter",
).into());
        }
        Ok(claims)
    }
}
