//! What an answer rests on: its rules, engine, assumptions and notes. This becomes its footer.

use indexmap::{IndexMap, IndexSet};

use super::assumption::Assumption;
use super::book::Rulebook;
use super::explanation::{Note, WorkingStep};
use super::key_in_force::paths_overlap;
use super::trace::Trace;
use crate::engine::{Odds, Settings};
use crate::error::Audience;
use crate::question::{Flag, key_path};
use crate::stats::{EngineAgreement, Estimate};

/// The rules of one rulebook that an answer rests on, each as a sentence.
#[derive(Clone, Debug, Default)]
pub struct CitedRules {
    pub house_rules: IndexSet<String>,
    pub assumptions: IndexSet<String>,
    /// Assumptions about bounds that the answer never reached, for `--explain`.
    pub unreached: IndexSet<String>,
    /// Assumptions that are left for the explanation: the ordinary rules of the dice, and those
    /// whose other readings would not move the figure that the answer leads with.
    pub minor: IndexSet<String>,
    /// For each sentence of `assumptions`, the name of the assumption that it tells.
    sources: IndexMap<String, String>,
    pub working: Vec<WorkingStep>,
}

impl CitedRules {
    /// Cites an assumption, if the trace read any key that it is about.
    fn add_assumption(&mut self, assumption: &Assumption, book: &Rulebook, trace: &Trace) {
        let keys_read = || trace.keys_read().filter(|key| assumption.is_about(key));
        if keys_read().next().is_none() {
            return;
        }
        // Whoever wrote an assumption of their own wants to see it wherever it could count.
        let decides =
            book.is_user_layer(assumption.layer) || keys_read().any(|key| trace.rests_on(key));
        let sentences = if decides {
            &mut self.assumptions
        } else if trace.working.is_some() {
            &mut self.unreached
        } else {
            return;
        };

        if let Some(text) = &assumption.text {
            sentences.insert(text.clone());
            self.sources.insert(text.clone(), assumption.name.clone());
            return;
        }
        // With no text that is still true, the sentences of its keys stand in.
        for key in keys_read() {
            if key.stated.is_some() && !book.is_varied(key) && (!decides || trace.rests_on(key)) {
                sentences.insert(key.sentence());
                self.sources.insert(key.sentence(), assumption.name.clone());
            }
        }
    }
}

/// All that the footer of an answer says about how its figures were made.
#[derive(Clone, Debug)]
pub struct AnswerBasis {
    pub settings: Settings,
    /// What is cited of each rulebook, by its caption.
    pub rules: IndexMap<String, CitedRules>,
    pub notes: IndexSet<Note>,
    pub agreement: EngineAgreement,
    /// The fewest and the most trials of any cell.
    pub trials: Option<(u64, u64)>,
    /// Whether the figures shown are the exact ones, which the trials only checked.
    pub shows_exact: bool,
    /// Whether the working and every assumption are to be shown.
    pub explains: bool,
    /// Whether each ruling that is not minor is known to move the figure that the answer leads with.
    pub are_rulings_weighed: bool,
    /// What that figure would be with a point of Willpower on each roll, if that was worked out.
    pub chance_with_willpower: Option<Estimate>,
    pub audience: Audience,
}

impl AnswerBasis {
    pub fn new(settings: &Settings) -> AnswerBasis {
        AnswerBasis {
            settings: settings.clone(),
            rules: IndexMap::new(),
            notes: IndexSet::new(),
            agreement: EngineAgreement::default(),
            trials: None,
            shows_exact: false,
            explains: false,
            are_rulings_weighed: false,
            chance_with_willpower: None,
            audience: settings.audience,
        }
    }

    /// Makes sure that the footer names a rulebook, and gives what is cited of it so far.
    pub fn cite(&mut self, book: &Rulebook) -> &mut CitedRules {
        self.rules.entry(book.caption()).or_default()
    }

    /// Adds the notes, house rules, assumptions and working that resolving under `book` found.
    pub fn add_trace(&mut self, book: &Rulebook, trace: &Trace) {
        self.notes.extend(trace.notes.iter().cloned());
        self.explains |= trace.working.is_some();

        let cited = self.cite(book);
        for key in trace.deciding_keys() {
            if book.is_house_rule(key) && !book.is_varied(key) {
                cited.house_rules.insert(key.sentence());
            }
        }
        for assumption in &book.assumptions {
            cited.add_assumption(assumption, book, trace);
        }
        cited
            .assumptions
            .retain(|sentence| !cited.house_rules.contains(sentence));
        if let Some(working) = &trace.working {
            cited.working.extend_from_slice(working);
        }
    }

    /// Marks as minor the built-in assumptions that `leading_trace` doesn't rest on. That is the
    /// trace of the figure which the answer leads with.
    pub fn demote_minor_assumptions(&mut self, book: &Rulebook, leading_trace: &Trace) {
        let mut leading_basis = AnswerBasis::new(&self.settings);
        leading_basis.add_trace(book, leading_trace);
        let leading = &leading_basis.cite(book).assumptions;

        let cited = self.cite(book);
        let (major, minor) = cited
            .assumptions
            .drain(..)
            .partition(|sentence| leading.contains(sentence) || may_be_users(sentence, book));
        cited.assumptions = major;
        cited.minor = minor;
    }

    /// Marks as minor each cited assumption that `is_minor`. Those that the user wrote stay.
    pub fn demote_assumptions(&mut self, book: &Rulebook, is_minor: impl Fn(&Assumption) -> bool) {
        let Some(cited) = self.rules.get_mut(&book.caption()) else {
            return;
        };
        for assumption in &book.assumptions {
            let tells_it =
                |sentence: &String| cited.sources.get(sentence) == Some(&assumption.name);
            let is_cited = cited.assumptions.iter().any(tells_it);
            if is_cited && !book.is_user_layer(assumption.layer) && is_minor(assumption) {
                let (minor, major): (IndexSet<_>, _) =
                    cited.assumptions.drain(..).partition(tells_it);
                cited.assumptions = major;
                cited.minor.extend(minor);
            }
        }
    }

    /// Notes each key of `--set` or `--vary` that the trace doesn't rest on.
    pub fn note_unused_overrides(&mut self, book: &Rulebook, trace: &Trace) {
        for (index, setting) in book.overrides.iter().enumerate() {
            let path = key_path(setting);
            let makes_a_rule = book
                .keys
                .iter()
                .any(|key| !key.is_table() && key.overlaps(&path));
            let mut deciding_keys = trace.deciding_keys();
            if !makes_a_rule || deciding_keys.any(|key| paths_overlap(&key.path(), &path)) {
                continue;
            }
            let flag = if index < book.fixed_overrides().len() {
                Flag::Set
            } else {
                Flag::Vary
            };
            self.notes
                .insert(Note::UnusedOverride(flag, path.join(".")));
        }
    }

    /// Takes back the note that an override changes nothing, if another figure of the answer rests
    /// on it. `trace` is that figure's.
    pub fn withdraw_unused_overrides(&mut self, trace: &Trace) {
        self.notes.retain(|note| {
            let Note::UnusedOverride(_, dotted_key) = note else {
                return true;
            };
            let path = key_path(dotted_key);
            !trace
                .deciding_keys()
                .any(|key| paths_overlap(&key.path(), &path))
        });
    }

    /// Adds the house rules and assumptions of another part of the same answer.
    pub fn merge_citations(&mut self, part: AnswerBasis) {
        for (caption, more) in part.rules {
            let cited = self.rules.entry(caption).or_default();
            cited.house_rules.extend(more.house_rules);
            cited.assumptions.extend(more.assumptions);
        }
    }

    /// Adds the figures of one cell, and the trials behind them.
    pub fn add_odds(&mut self, odds: &Odds) {
        self.agreement.add(&odds.figures);
        if let Some(trials) = odds.trials {
            self.add_trials(trials);
        }
    }

    /// Widens the range of trials to take in those of one more cell.
    pub fn add_trials(&mut self, trials: u64) {
        let (min, max) = self.trials.unwrap_or((trials, trials));
        self.trials = Some((min.min(trials), max.max(trials)));
    }
}

/// Whether a cited sentence may come from an assumption that the user wrote. Any sentence may, if
/// one of those has no text, since the sentences of its keys stand in.
fn may_be_users(sentence: &str, book: &Rulebook) -> bool {
    book.assumptions.iter().any(|assumption| {
        book.is_user_layer(assumption.layer)
            && assumption.text.as_ref().is_none_or(|text| text == sentence)
    })
}
