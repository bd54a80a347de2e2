//! One question under two rulebooks, on the same dice.

use indexmap::IndexSet;

use super::cell::{Cell, Posed, Subject};
use super::lots::{answer_lot, lots};
use super::sweep::Outlook;
use crate::engine::Runner;
use crate::error::Result;
use crate::mechanic::Metric;
use crate::question::Question;
use crate::rulebook::{Basis, Fault, Rulebook, Spread, Trace};
use crate::stats::Estimate;

/// A cell under the base rules and under the variant.
#[derive(Clone, Debug)]
pub struct Pair {
    pub sides: [Cell; 2],
    changes: Vec<(Metric, Estimate)>,
}

impl Pair {
    /// Every metric of either side.
    pub fn metrics(&self) -> IndexSet<&Metric> {
        self.sides.iter().flat_map(Cell::figures).map(|figure| &figure.metric).collect()
    }

    /// The variant less the base.
    pub fn change(&self, metric: &Metric) -> Option<Estimate> {
        if let Some((_, change)) = self.changes.iter().find(|(changed, _)| changed == metric) {
            return Some(*change);
        }
        // One side doesn't list the metric, so it is a certain 0 and all the doubt is the other's.
        let (old, new) = (self.sides[0].estimate(metric)?, self.sides[1].estimate(metric)?);
        let interval = new.interval.or(old.interval.map(|(low, high)| (-high, -low)));
        Some(Estimate { value: Some(new.value? - old.value?), interval, is_certain: false, ..new })
    }

    pub fn keep(&mut self, is_wanted: impl Fn(&Metric) -> bool) {
        self.sides.iter_mut().for_each(|side| side.keep(&is_wanted));
        super::cell::keep_only(&mut self.changes, |(metric, _)| is_wanted(metric));
    }
}

fn size(pair: &[Posed; 2]) -> usize {
    pair[0].size() + pair[1].size()
}

fn answer_pair_lot(runner: &Runner, lot: Vec<[Posed; 2]>) -> Result<Vec<Pair>> {
    fn both(pair: &[Posed; 2]) -> Option<[&dyn crate::mechanic::Mechanic; 2]> {
        Some([pair[0].mechanic()?, pair[1].mechanic()?])
    }
    let mut differences =
        runner.differences(&lot.iter().filter_map(both).collect::<Vec<_>>())?.into_iter();
    let (mut pairs, mut lone) = (Vec::new(), Vec::new());
    for pair in lot {
        match both(&pair).and_then(|_| differences.next()) {
            Some(difference) => {
                let mut odds = difference.sides.into_iter();
                let sides = pair.map(|posed| posed.answered(&mut odds));
                pairs.push(Some(Pair { sides, changes: difference.changes }));
            }
            None => {
                pairs.push(None);
                lone.extend(pair);
            }
        }
    }
    let mut lone = answer_lot(runner, lone)?.into_iter();
    let mut next_lone = || Some(Pair { sides: [lone.next()?, lone.next()?], changes: Vec::new() });
    Ok(pairs.into_iter().filter_map(|pair| pair.or_else(&mut next_lone)).collect())
}

/// Answers pairs of any cells, in order.
pub fn answer_pairs(runner: &Runner, posed: Vec<[Posed; 2]>) -> Result<Vec<Pair>> {
    runner.settings.check(2 * posed.len())?;
    runner.progress.start(posed.iter().map(size).sum::<usize>() as f64);
    let mut pairs = Vec::new();
    for lot in lots(posed, size) {
        pairs.extend(answer_pair_lot(runner, lot)?);
    }
    runner.progress.finish();
    Ok(pairs)
}

pub struct Comparison<'a> {
    /// Both sides of each action and count of a modifier.
    pub subjects: Vec<[Subject<'a>; 2]>,
    pub outlook: Outlook,
    pub pairs: Vec<Pair>,
    pub basis: Basis,
    pub spread: Spread,
}

impl<'a> Comparison<'a> {
    pub fn plan(
        books: [&'a Rulebook; 2],
        question: &Question,
        runner: &Runner,
        explains: bool,
    ) -> Result<Comparison<'a>, Fault> {
        let (given, mut question) = (question, question.clone());
        if question.ask.action.is_none() {
            // Both sides must ask about the same action, though their defaults may differ.
            let defaults: Vec<_> =
                books.iter().filter_map(|book| book.usual_action(question.ask.kind)).collect();
            let shared = defaults
                .iter()
                .find(|action| books.iter().all(|book| book.action(&action.id).is_some()));
            question.ask.action = shared.or(defaults.first()).map(|action| action.id.clone());
        }
        let (mut outlook, mut basis) = (Outlook::default(), Basis::new(&runner.settings));
        let mut traces = [Trace::new(explains), Trace::new(explains)];
        let spread = books[1].spread(&question, &books, &mut traces[1])?;
        runner.settings.check(2 * spread.count())?;
        let mut subjects = Vec::new();
        for ask in &spread.asks {
            let base = books[0].spell_out(ask, &books, &mut traces[0])?;
            subjects.push([Subject::spelt(books[0], base), Subject::spelt(books[1], ask.clone())]);
        }
        for (side, trace) in traces.iter_mut().enumerate() {
            spread
                .cells(&subjects)
                .for_each(|(pair, inputs)| outlook.add(pair[side].pose(inputs, trace)));
        }
        // What either side uses is not unused.
        let [base, variant] = &mut traces;
        variant.inputs.extend(base.inputs);
        base.modifiers.iter().for_each(|(id, &has_changed)| variant.modified(id, has_changed));
        variant.note_unused(given);
        basis.rests_on(books[0], base);
        basis.rests_on(books[1], variant);
        basis.checks_settings(books[1], variant);
        outlook.check()?;
        Ok(Comparison { subjects, outlook, pairs: Vec::new(), basis, spread })
    }

    /// `sift` sees each lot as it is answered, and may write it out or thin it. The rest is kept.
    pub fn run(
        &mut self,
        runner: &Runner,
        mut sift: impl FnMut(&mut Vec<Pair>) -> Result<()>,
    ) -> Result<()> {
        let mut trace = Trace::unkept();
        let pose = |(pair, inputs): (&[Subject; 2], _)| {
            pair.each_ref().map(|subject| subject.pose(inputs, &mut trace))
        };
        runner.progress.start(self.outlook.size as f64);
        for lot in lots(self.spread.cells(&self.subjects).map(pose), size) {
            let mut lot = answer_pair_lot(runner, lot)?;
            self.basis.count_cells(lot.iter().flat_map(|pair| &pair.sides));
            sift(&mut lot)?;
            self.pairs.append(&mut lot);
        }
        runner.progress.finish();
        Ok(())
    }
}
