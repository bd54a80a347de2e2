//! Where a command sends what cannot wait until it has finished: rows of figures, and warnings.

use crate::error::Result;
use crate::render::RecordField;

/// Which parts of an answer a shell will use. The rest are not worked out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wants {
    /// The tidy rows, one for each cell and metric.
    pub rows: bool,
    /// Whether the shell keeps the rows in memory, which limits how many there may be.
    pub holds_rows: bool,
    /// The tables and charts.
    pub document: bool,
    /// The answer arranged for a glance, with the rest folded away.
    pub summary: bool,
    /// How the figures came about, even without `--explain`.
    pub reasons: bool,
    /// Warnings of a rulebook file's keys that have no effect. They take a while to find.
    pub file_warnings: bool,
    /// A report as one page that holds its screens and cards, and no other file.
    pub single_page: bool,
}

/// Something to tell the user that is no part of the answer.
#[derive(Clone, Debug)]
pub enum Notice {
    /// How some input was read.
    Note(String),
    /// Input that may not do what was meant.
    Warning(String),
}

/// A shell's receiver of rows and warnings.
///
/// Rows are handed over as they are worked out, so that a large sweep needs little memory. They
/// may be written on another thread, while the next are worked out.
pub trait Sink: Send {
    fn wants(&self) -> Wants;

    fn notify(&mut self, notice: Notice);

    /// Is called once the input is known to be good, and before any long work, so that a shell
    /// can refuse a place that it cannot write to. `name` is what the answer's files are called.
    fn open(&mut self, name: &'static str) -> Result<()>;

    fn start_rows(&mut self, columns: &[String]) -> Result<()>;

    /// Takes rows that all begin with the fields of `prefix`, and go on with one of `suffixes`.
    fn write_rows(&mut self, prefix: &[RecordField], suffixes: &[&[RecordField]]) -> Result<()>;
}

impl Notice {
    pub fn into_text(self) -> String {
        match self {
            Notice::Note(text) | Notice::Warning(text) => text,
        }
    }
}

/// Sends a sink rows that all begin with the fields of `prefix`.
pub fn send_rows<'f, R: AsRef<[RecordField<'f>]>>(
    sink: &mut dyn Sink,
    prefix: &[RecordField],
    suffixes: impl IntoIterator<Item = R>,
) -> Result<()> {
    let suffixes: Vec<R> = suffixes.into_iter().collect();
    let suffixes: Vec<&[RecordField]> = suffixes.iter().map(R::as_ref).collect();
    sink.write_rows(prefix, &suffixes)
}
