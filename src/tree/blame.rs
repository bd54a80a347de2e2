//! Where in a file an error points, for an editor that shows it in place.
//!
//! The public error holds only words, so the place travels beside it.

use std::cell::RefCell;
use std::ops::Range;

use crate::error::Error;

#[derive(Clone, Debug)]
pub struct Blame {
    pub file: String,
    pub line: usize,
    /// In bytes.
    pub span: Range<usize>,
    /// The cause and the fix, without the place.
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
