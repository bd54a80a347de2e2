//! Answering every cell of a question, a lot at a time.

use std::sync::Arc;

use indexmap::IndexSet;

use super::cell::{Cell, Context, Posed, Subject};
use super::lots::{answer_lot, lots};
use crate::engine::Runner;
use crate::error::Result;
use crate::mechanic::Metric;
use crate::question::{Axis, Question};
use crate::rulebook::{Basis, Fault, Rulebook, Spread, Trace};

/// The answer to a [`Question`].
#[derive(Clone, Debug)]
pub struct Answer {
    pub(crate) context: Arc<Context>,
    pub(crate) swept: Vec<Axis>,
    /// Every metric of any cell.
    pub(crate) metrics: IndexSet<Metric>,
    pub(crate) cells: Vec<Cell>,
    pub(crate) basis: Basis,
}

impl Answer {
    /// The cells, in the order of the CSV rows: the last input changes fastest.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

/// What posing every cell found, before any is answered.
#[derive(Default)]
pub struct Outlook {
    pub metrics: IndexSet<Metric>,
    pub size: usize,
    pub allowed: usize,
    refusal: Option<Fault>,
}

impl Outlook {
    pub fn add(&mut self, posed: Posed) {
        self.size += posed.size();
        match posed.resolved {
            Ok(resolved) => {
                self.allowed += 1;
                self.metrics.extend(resolved.mechanic.metrics());
            }
            Err(refusal) => drop(self.refusal.get_or_insert(refusal)),
        }
    }

    /// Fails with the first refusal if no cell can be answered.
    pub fn check(&self) -> Result<(), Fault> {
        self.refusal.clone().filter(|_| self.allowed == 0).map_or(Ok(()), Err)
    }
}

/// A question that has passed every check, and is ready to run.
pub struct Sweep<'a> {
    subjects: Vec<Subject<'a>>,
    pub spread: Spread,
    pub outlook: Outlook,
    pub basis: Basis,
}

impl<'a> Sweep<'a> {
    pub fn plan(
        book: &'a Rulebook,
        question: &Question,
        runner: &Runner,
        explains: bool,
    ) -> Result<Sweep<'a>, Fault> {
        let (mut outlook, mut trace) = (Outlook::default(), Trace::new(explains));
        let spread = book.spread(question, &[], &mut trace)?;
        runner.settings.check(spread.count())?;
        let subjects: Vec<Subject> =
            spread.asks.iter().map(|ask| Subject::spelt(book, ask.clone())).collect();
        spread
            .cells(&subjects)
            .for_each(|(subject, inputs)| outlook.add(subject.pose(inputs, &mut trace)));
        outlook.check()?;
        let mut basis = Basis::new(&runner.settings);
        trace.note_unused(question);
        basis.rests_on(book, &trace);
        basis.checks_settings(book, &trace);
        Ok(Sweep { subjects, spread, outlook, basis })
    }

    /// `sift` sees each lot as it is answered, and may write it out or thin it. The rest is kept.
    pub fn run(
        mut self,
        runner: &Runner,
        mut sift: impl FnMut(&mut Vec<Cell>) -> Result<()> + Send,
    ) -> Result<Answer> {
        let (mut cells, mut trace) = (Vec::new(), Trace::unkept());
        let posed = self
            .spread
            .cells(&self.subjects)
            .map(|(subject, inputs)| subject.pose(inputs, &mut trace));
        runner.progress.start(self.outlook.size as f64);
        let (mut lots, mut answered) = (lots(posed, Posed::size), Vec::new());
        // Writing a lot takes as long as answering the next exactly, so the two go side by side.
        loop {
            let next = || lots.next().map(|lot| answer_lot(runner, lot));
            let (sifted, next) = runner.crew.join(|| sift(&mut answered), next);
            sifted?;
            cells.append(&mut answered);
            let Some(next) = next else { break };
            answered = next?;
            self.basis.count_cells(&answered);
        }
        runner.progress.finish();
        let (context, swept) = (self.subjects[0].context.clone(), self.spread.swept.clone());
        Ok(Answer { context, swept, metrics: self.outlook.metrics, cells, basis: self.basis })
    }
}

impl Question {
    pub(crate) fn answer_with(&self, rules: &Rulebook, runner: &Runner) -> Result<Answer, Fault> {
        Ok(Sweep::plan(rules, self, runner, false)?.run(runner, |_| Ok(()))?)
    }
}
