//! Rows for programs and spreadsheets, streamed as CSV or JSON.
//!
//! A large sweep spends much of its time here, so writing a row allocates nothing.

use std::borrow::Cow;
use std::io::{self, Write};

use super::number::{push_plain, push_whole};

/// The bytes that a [`RecordWriter`] gathers before it writes them out.
const BUFFER_SIZE: usize = 1 << 16;

/// For each byte, whether it is an ASCII letter, a digit, an underscore or a hyphen.
static IS_PLAIN: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0_u8;
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-';
        byte += 1;
    }
    table
};

/// One value in a row.
#[derive(Clone, Debug)]
pub enum RecordField<'a> {
    Text(Cow<'a, str>),
    Whole(u64),
    Number(f64),
    /// No value, which is an empty cell in CSV and `null` in JSON.
    Empty,
}

impl<'a> From<&'a str> for RecordField<'a> {
    fn from(text: &'a str) -> RecordField<'a> {
        RecordField::Text(text.into())
    }
}

impl From<String> for RecordField<'_> {
    fn from(text: String) -> Self {
        RecordField::Text(text.into())
    }
}

impl From<Option<f64>> for RecordField<'_> {
    fn from(value: Option<f64>) -> Self {
        match value {
            Some(number) if number.is_finite() => RecordField::Number(number),
            _ => RecordField::Empty,
        }
    }
}

impl RecordField<'_> {
    pub fn into_owned(self) -> RecordField<'static> {
        match self {
            RecordField::Empty => RecordField::Empty,
            RecordField::Text(text) => RecordField::Text(text.into_owned().into()),
            RecordField::Whole(number) => RecordField::Whole(number),
            RecordField::Number(number) => RecordField::Number(number),
        }
    }

    /// Makes a whole number, or an empty field of `None`.
    pub fn whole(value: Option<impl Into<u64>>) -> Self {
        match value {
            Some(number) => RecordField::Whole(number.into()),
            None => RecordField::Empty,
        }
    }

    /// Appends the value and a comma.
    #[inline(always)]
    fn push_csv(&self, out: &mut Vec<u8>) {
        match self {
            RecordField::Text(text) if is_plain_word(text) => {
                out.extend_from_slice(text.as_bytes());
            }
            RecordField::Text(text) => push_escaped_csv(out, text),
            RecordField::Whole(number) => push_whole(out, *number),
            RecordField::Number(number) => push_plain(out, *number),
            RecordField::Empty => {}
        }
        out.push(b',');
    }

    /// Appends a comma, the key and the value. The key has its quotes and colon already.
    fn push_json(&self, key: &str, out: &mut Vec<u8>) -> io::Result<()> {
        out.push(b',');
        out.extend_from_slice(key.as_bytes());
        match self {
            RecordField::Text(text) if !text.is_empty() => serde_json::to_writer(out, text)?,
            RecordField::Whole(number) => push_whole(out, *number),
            RecordField::Number(number) => push_plain(out, *number),
            RecordField::Text(_) | RecordField::Empty => out.extend_from_slice(b"null"),
        }
        Ok(())
    }
}

/// A quick test that most text passes, and after which it needs no escaping in CSV.
#[inline(always)]
fn is_plain_word(text: &str) -> bool {
    // Only at the start of a cell can a hyphen make it a formula.
    !text.starts_with('-') && text.bytes().all(|byte| IS_PLAIN[usize::from(byte)])
}

/// Whether a spreadsheet would run this cell as a formula. A small negative number is harmless.
fn looks_like_formula(cell: &str) -> bool {
    cell.trim_start().starts_with(['=', '+', '-', '@']) && !cell.parse().is_ok_and(i16::is_negative)
}

/// Appends text so that no spreadsheet will run it, even one that splits cells at semicolons or
/// tabs.
fn push_escaped_csv(out: &mut Vec<u8>, text: &str) {
    let needs_quotes = text.contains([',', '"', '\n', '\r'])
        || text.split([';', '\t']).skip(1).any(looks_like_formula);
    if needs_quotes {
        out.push(b'"');
    }
    if looks_like_formula(text) {
        // A spreadsheet takes a cell that starts with an apostrophe as text.
        out.push(b'\'');
    }
    if needs_quotes {
        out.extend_from_slice(text.replace('"', "\"\"").as_bytes());
        out.push(b'"');
    } else {
        out.extend_from_slice(text.as_bytes());
    }
}

/// The names of some columns, and rows that are made only as they are written.
pub struct Records<'a> {
    pub columns: Vec<String>,
    pub rows: Box<dyn Iterator<Item = Vec<RecordField<'a>>> + 'a>,
}

impl Records<'_> {
    pub fn into_csv(self) -> Vec<u8> {
        self.write_csv(Vec::new())
            .expect("writing to memory cannot fail")
    }

    /// Gives CSV to be opened in Excel, which reads UTF-8 only after a byte-order mark.
    pub fn into_spreadsheet_csv(self) -> Vec<u8> {
        const BYTE_ORDER_MARK: &str = "\u{feff}";
        let csv = self.into_csv();
        if csv.is_ascii() {
            csv
        } else {
            [BYTE_ORDER_MARK.as_bytes(), &csv].concat()
        }
    }

    fn write_csv<W: Write>(self, out: W) -> io::Result<W> {
        let mut writer = RecordWriter::new(RecordFormat::Csv, &self.columns, out)?;
        writer.write_rows(&[], self.rows)?;
        writer.finish()
    }
}

/// The formats in which records can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordFormat {
    Csv,
    /// An array that has an object for each row.
    Json,
}

/// Turns fields into the bytes of one format.
enum RecordEncoder {
    Csv,
    Json {
        /// Each column's name, in quotes and with a colon.
        keys: Vec<String>,
        has_rows: bool,
    },
}

impl RecordEncoder {
    fn new(format: RecordFormat, columns: &[String]) -> RecordEncoder {
        let key = |column: &String| format!("{}:", serde_json::Value::from(column.as_str()));
        match format {
            RecordFormat::Csv => RecordEncoder::Csv,
            RecordFormat::Json => RecordEncoder::Json {
                keys: columns.iter().map(key).collect(),
                has_rows: false,
            },
        }
    }

    /// Appends the fields of the columns from `first_column` on.
    ///
    /// Every field brings a comma: after it in CSV, and before it in JSON.
    fn push_fields(
        &self,
        fields: &[RecordField],
        first_column: usize,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        match self {
            RecordEncoder::Csv => push_csv_fields(fields, out),
            RecordEncoder::Json { keys, .. } => {
                for (key, field) in keys[first_column..].iter().zip(fields) {
                    field.push_json(key, out)?;
                }
            }
        }
        Ok(())
    }

    /// Appends a whole row: `prefix`, which [`Self::push_fields`] has encoded already, and then the
    /// fields of the columns from `first_column` on.
    fn push_row(
        &mut self,
        prefix: &[u8],
        fields: &[RecordField],
        first_column: usize,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        if let RecordEncoder::Json { has_rows, .. } = self {
            if *has_rows {
                out.push(b',');
            }
            out.push(b'\n');
            *has_rows = true;
        }
        let row_start = out.len();
        out.extend_from_slice(prefix);
        self.push_fields(fields, first_column, out)?;
        // The row has one comma too many, which is overwritten by what ends or opens the row.
        match (self, &mut out[row_start..]) {
            (RecordEncoder::Csv, [.., last_comma]) => *last_comma = b'\n',
            (RecordEncoder::Json { .. }, [first_comma, ..]) => {
                *first_comma = b'{';
                out.push(b'}');
            }
            (_, []) => {}
        }
        Ok(())
    }
}

/// An exact figure stands twice in its row, so a repeated number is copied and not formatted again.
#[inline(always)]
fn push_csv_fields(fields: &[RecordField], out: &mut Vec<u8>) {
    // NaN is equal to no number, so the first is always formatted.
    let mut last_number = f64::NAN;
    let mut last_digits = 0..0;
    for field in fields {
        match *field {
            RecordField::Number(number) if number == last_number => {
                out.extend_from_within(last_digits.clone());
            }
            RecordField::Number(number) => {
                let start = out.len();
                field.push_csv(out);
                last_number = number;
                last_digits = start..out.len();
            }
            _ => field.push_csv(out),
        }
    }
}

/// Streams rows to `W`. The output is complete only after [`RecordWriter::finish`].
pub struct RecordWriter<W: Write> {
    out: W,
    encoder: RecordEncoder,
    /// What is yet to be written to `out`.
    buffer: Vec<u8>,
    /// The encoded fields that begin each of the current rows. It is kept to reuse its memory.
    prefix: Vec<u8>,
}

impl<W: Write> RecordWriter<W> {
    /// Starts the output, with the row of headings in CSV or the opening bracket in JSON.
    pub fn new(format: RecordFormat, columns: &[String], out: W) -> io::Result<RecordWriter<W>> {
        let mut writer = RecordWriter {
            out,
            encoder: RecordEncoder::new(format, columns),
            buffer: Vec::new(),
            prefix: Vec::new(),
        };
        match format {
            RecordFormat::Csv => {
                let headings: Vec<RecordField> = columns
                    .iter()
                    .map(|column| column.as_str().into())
                    .collect();
                writer.write_rows(&[], [headings])?;
            }
            RecordFormat::Json => writer.buffer.push(b'['),
        }
        Ok(writer)
    }

    /// Writes a row for each of `row_ends`. They all begin with `shared_start`, which is encoded
    /// only once.
    pub fn write_rows<'a, R: AsRef<[RecordField<'a>]>>(
        &mut self,
        shared_start: &[RecordField],
        row_ends: impl IntoIterator<Item = R>,
    ) -> io::Result<()> {
        self.prefix.clear();
        self.encoder
            .push_fields(shared_start, 0, &mut self.prefix)?;
        let first_column = shared_start.len();
        for row_end in row_ends {
            self.encoder.push_row(
                &self.prefix,
                row_end.as_ref(),
                first_column,
                &mut self.buffer,
            )?;
            if self.buffer.len() >= BUFFER_SIZE {
                let written = self.out.write_all(&self.buffer);
                self.buffer.clear();
                written?;
            }
        }
        Ok(())
    }

    /// Ends the output, flushes it, and gives back what it was written to.
    pub fn finish(mut self) -> io::Result<W> {
        if let RecordEncoder::Json { .. } = self.encoder {
            self.buffer.extend_from_slice(b"\n]\n");
        }
        self.out.write_all(&self.buffer)?;
        self.out.flush()?;
        Ok(self.out)
    }
}
