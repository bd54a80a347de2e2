//! The pool with which one action comes closest to another's odds.

use std::str::FromStr;

use super::cell::{Cell, Subject};
use crate::engine::Runner;
use crate::error::{Error, Result, bad_input};
use crate::mechanic::Metric;
use crate::question::{Ask, Input, Inputs, Kind, Part, Question};
use crate::rulebook::{Basis, Case, Fault, Note, Rulebook, Trace};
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
    /// Whether some pool tried is no better than the reference, and some no worse.
    pub is_within: bool,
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
    ) -> Result<Parity, Fault> {
        let counterer = |action: Option<&str>| -> Result<Subject, Fault> {
            let unkept = &mut Trace::unkept();
            let subject = Subject::new(book, &Ask::new(Kind::Counter, action), unkept)?;
            book.plan(
                &subject.context.ask,
                &mut Case::new(Inputs::of(&[(Input::Pool, 1)]), unkept),
            )?;
            Ok(subject)
        };
        let most_spend = counterer(question.ask.action.as_deref())?.most_spend();
        counterer(Some(&to.action))?;
        let mut question = question.clone().thresholds(1..=3);
        question.axes.entry(Input::Pool).or_insert_with(|| Input::Pool.range().collect());
        let spends =
            question.axes.entry(Input::Spend).or_insert_with(|| (0..=most_spend).collect()).clone();
        let mut reference =
            Question::new(Kind::Roll).action(&to.action).input(Input::Pool, [to.pool]);
        reference
            .axes
            .extend(question.axes.get(&Input::Level).map(|level| (Input::Level, level.clone())));

        let mut reference = reference.thresholds(1..=3).answer_with(book, runner)?;
        let mut scan = question.answer_with(book, runner)?;
        // What only the reference uses is not unused.
        let is_idle_in_both = |note: &Note| match note {
            Note::Unused(Part::Number(Input::Level)) | Note::IdleSetting(_) => {
                reference.basis.notes.contains(note)
            }
            _ => true,
        };
        scan.basis.notes.retain(is_idle_in_both);
        scan.basis.absorb(reference.basis);
        let reference = reference.cells.remove(0);
        let mut closest = Vec::new();
        for (spend, metric) in
            spends.into_iter().flat_map(|spend| METRICS.map(|metric| (spend, metric)))
        {
            let Some(target) = reference.number(&metric) else { continue };
            let cells = scan.cells.iter().filter(|cell| cell.inputs[Input::Spend] == Some(spend));
            // A pool that can never do it comes nowhere near one that can.
            let gap = |cell: &Cell| {
                let value = cell.number(&metric).filter(|&value| value > 0.0 || target == 0.0);
                value.map_or(f64::INFINITY, |value| (value - target).abs())
            };
            let values = || cells.clone().filter_map(|cell| cell.number(&metric));
            let is_within =
                values().any(|value| value <= target) && values().any(|value| value >= target);
            if let Some(cell) = cells.clone().min_by(|a, b| gap(a).total_cmp(&gap(b))) {
                let ratio =
                    cell.number(&metric).filter(|_| target > 0.0).map(|value| value / target);
                closest.push(Closest { metric, cell: cell.clone(), ratio, is_within });
            }
        }
        Ok(Parity { reference, closest, basis: scan.basis })
    }
}
