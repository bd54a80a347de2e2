//! Where in a file an error points, for an editor that shows it in place.
//!
//! The public error holds only words, so the place travels beside it.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;

use crate::error::Error;

#[derive(Clone, Debug)]
pub struct Blame {
    pub file: String,
    pub line: usize,
    /// In bytes.
    pub span: Range<usize>,
    /// The key that it is about, if the words don't say.
    pub key: String,
    /// The cause and the fix.
    pub words: String,
}

thread_local! {
    static LAST: RefCell<Option<(String, Blame)>> = const { RefCell::new(None) };
}

impl Blame {
    pub(super) fn laid_with(self, error: &Error) {
        LAST.set(Some((error.to_string(), self)));
    }

    /// `None` unless this is the last error that was made of a file on this thread.
    pub fn of(error: &Error) -> Option<Blame> {
        LAST.take().filter(|(own, _)| *own == error.to_string()).map(|(_, blame)| blame)
    }
}

impl fmt::Display for Blame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = if self.key.is_empty() { String::new() } else { format!(" ({})", self.key) };
        write!(f, "In {}, line {}{key}: {}", self.file, self.line, self.words)
    }
}
