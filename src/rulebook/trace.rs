//! What resolving a question found worth telling: the keys it read, notes, and `--explain`.

use std::collections::BTreeSet;

use indexmap::IndexSet;

/// Lines enough to follow any one cell, and the pattern of a sweep.
const MOST_WORKING: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Trace {
    keys: BTreeSet<String>,
    pub notes: IndexSet<String>,
    /// The working, line by line and without repeats. It is kept only when asked for.
    pub working: Option<IndexSet<String>>,
}

impl Trace {
    pub fn new(explains: bool) -> Trace {
        Trace { working: explains.then(IndexSet::new), ..Trace::default() }
    }

    /// Records that the answer depends on a rulebook key, or on all of a table.
    pub fn touch(&mut self, key: &str) {
        if !self.keys.contains(key) {
            self.keys.insert(key.into());
        }
    }

    /// Whether the answer depends on `key`, on something within it, or on a table that holds it.
    pub fn touches(&self, key: &str) -> bool {
        let holds = |outer: &str, inner: &str| {
            inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        self.keys.iter().any(|touched| holds(touched, key) || holds(key, touched))
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.insert(note.into());
    }

    pub fn explain(&mut self, line: impl FnOnce() -> String) {
        if let Some(working) = self.working.as_mut().filter(|lines| lines.len() < MOST_WORKING) {
            working.insert(line());
        }
    }
}
