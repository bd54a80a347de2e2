//! The pool with which one action comes closest to another's odds.

use std::str::FromStr;

use super::cell::{Cell, Subject};
use crate::engine::Runner;
use crate::error::{Error, Result, bad_input};
use crate::mechanic::Metric;
use crate::question::{Ask, Input, Inputs, Kind, Question};
use crate::rulebook::{Basis, Rulebook, Trace};
use crate::text::numbers::whole;
use crate::text::phrase::excerpt;

pub const METRICS: [Metric; 5] =
    [Metric::Mean, Metric::Botch, Metric::AtLeast(1), Metric::AtLeast(2), Metric::AtLeast(3)];

/// `ACTION:POOL`.
#[derive(Clone, Debug)]
pub struct Reference {
    pub action: String,
    pub pool: u16,
}

impl FromStr for Reference {
    type Err = Error;

    fn from_str(text: &str) -> Result<Reference> {
        let Some((action, pool)) = text.rsplit_once(':') else {
            bad_input!("\"{}\" has no pool. Write ACTION:POOL, as in mage:3", excerpt(text))
        };
        let pool = whole(pool, &Input::Pool.range()).map_err(Error::Input)?;
        Ok(Reference { action: action.trim().into(), pool })
    }
}

pub struct Closest {
    pub metric: Metric,
    pub cell: Cell,
    /// This cell's figure over the reference's.
    pub ratio: Option<f64>,
}

pub struct Parity {
    pub reference: Cell,
    /// For each spend, one for each of [`METRICS`].
    pub closest: Vec<Closest>,
    pub basis: Basis,
}

impl Parity {
    /// `question` is a roll of the action, which may narrow the pools and spends to try.
    pub fn find(
        book: &Rulebook,
        question: &Question,
        to: &Reference,
        runner: &Runner,
    ) -> Result<Parity> {
        let mut most_spend = Vec::new();
        for action in [question.ask.action.as_deref(), Some(&to.action)] {
            let subject = Subject::new(book, &Ask::new(Kind::Counter, action))?;
            let mut inputs = Inputs::of(&[(Input::Pool, 1)]);
            most_spend.push(
                book.plan(&subject.context.ask, &mut inputs, &mut Trace::default())?.most_spend(),
            );
        }
        let mut question = question.clone().thresholds(1..=3);
        question.axes.entry(Input::Pool).or_insert_with(|| Input::Pool.range().collect());
        let spends = question
            .axes
            .entry(Input::Spend)
            .or_insert_with(|| (0..=most_spend[0]).collect())
            .clone();
        let mut reference =
            Question::new(Kind::Roll).action(&to.action).input(Input::Pool, [to.pool]);
        reference
            .axes
            .extend(question.axes.get(&Input::Level).map(|level| (Input::Level, level.clone())));

        let mut reference = reference.thresholds(1..=3).answer_with(book, runner)?;
        let mut scan = question.answer_with(book, runner)?;
        scan.basis.assumptions.append(&mut reference.basis.assumptions);
        let reference = reference.cells.remove(0);
        let mut closest = Vec::new();
        for (spend, metric) in
            spends.into_iter().flat_map(|spend| METRICS.map(|metric| (spend, metric)))
        {
            let Some(target) = reference.number(&metric) else { continue };
            let cells = scan.cells.iter().filter(|cell| cell.inputs[Input::Spend] == Some(spend));
            let gap = |cell: &Cell| {
                cell.number(&metric).map_or(f64::INFINITY, |value| (value - target).abs())
            };
            if let Some(cell) = cells.min_by(|a, b| gap(a).total_cmp(&gap(b))) {
                let ratio =
                    cell.number(&metric).filter(|_| target > 0.0).map(|value| value / target);
                closest.push(Closest { metric, cell: cell.clone(), ratio });
            }
        }
        Ok(Parity { reference, closest, basis: scan.basis })
    }
}
