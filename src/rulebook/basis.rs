//! What an answer rests on: rules, engine, assumptions and notes. It becomes the footer.

use indexmap::IndexSet;

use super::book::Rulebook;
use super::trace::Trace;
use crate::engine::{Odds, Settings};
use crate::stats::Agreement;

#[derive(Clone, Debug)]
pub struct Basis {
    pub settings: Settings,
    pub rules: IndexSet<String>,
    pub assumptions: IndexSet<String>,
    pub notes: IndexSet<String>,
    /// The lines of `--explain`.
    pub working: IndexSet<String>,
    pub agreement: Agreement,
    /// The fewest and most trials of any cell.
    pub trials: Option<(u64, u64)>,
}

impl Basis {
    pub fn new(settings: &Settings) -> Basis {
        Basis {
            settings: settings.clone(),
            rules: IndexSet::new(),
            assumptions: IndexSet::new(),
            notes: IndexSet::new(),
            working: IndexSet::new(),
            agreement: Agreement::default(),
            trials: None,
        }
    }

    /// Takes in what resolving under a rulebook found.
    pub fn rests_on(&mut self, book: &Rulebook, trace: &Trace) {
        self.rules.insert(book.caption());
        self.assumptions
            .extend(book.assumptions_for(trace).map(|assumption| assumption.text.clone()));
        self.notes.extend(trace.notes.iter().cloned());
        self.working.extend(trace.working.iter().flatten().cloned());
    }

    /// Takes in the figures of one cell, and the trials behind them.
    pub fn count(&mut self, odds: &Odds) {
        self.agreement.add(&odds.figures);
        if let Some(trials) = odds.trials {
            let (fewest, most) = self.trials.unwrap_or((trials, trials));
            self.trials = Some((fewest.min(trials), most.max(trials)));
        }
    }
}
