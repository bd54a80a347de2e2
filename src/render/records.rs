//! Rows for programs and spreadsheets, streamed as CSV or JSON.

use std::borrow::Cow;
use std::io::{self, Write};

use super::number::{push_plain, push_whole};

const BUFFER: usize = 1 << 16;

#[derive(Clone, Debug)]
pub enum Field<'a> {
    Text(Cow<'a, str>),
    Whole(u64),
    Number(f64),
    Empty,
}

impl<'a> From<&'a str> for Field<'a> {
    fn from(text: &'a str) -> Field<'a> {
        Field::Text(text.into())
    }
}

impl From<String> for Field<'_> {
    fn from(text: String) -> Self {
        Field::Text(text.into())
    }
}

impl From<Option<f64>> for Field<'_> {
    fn from(value: Option<f64>) -> Self {
        value.filter(|value| value.is_finite()).map_or(Field::Empty, Field::Number)
    }
}

impl Field<'_> {
    pub fn into_owned(self) -> Field<'static> {
        match self {
            Field::Empty => Field::Empty,
            Field::Text(text) => Field::Text(text.into_owned().into()),
            Field::Whole(number) => Field::Whole(number),
            Field::Number(number) => Field::Number(number),
        }
    }

    pub fn whole(value: Option<impl Into<u64>>) -> Self {
        value.map_or(Field::Empty, |value| Field::Whole(value.into()))
    }

    /// Appends the value and a comma.
    #[inline(always)]
    fn push_csv(&self, text: &mut Vec<u8>) {
        match self {
            Field::Text(words)
                if words.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') =>
            {
                text.extend_from_slice(words.as_bytes())
            }
            Field::Text(words) => push_words(words, text),
            Field::Whole(number) => push_whole(text, *number),
            Field::Number(number) => push_plain(text, *number),
            Field::Empty => {}
        }
        text.push(b',');
    }

    /// Appends a comma, the key and the value.
    fn push_json(&self, key: &str, text: &mut Vec<u8>) -> io::Result<()> {
        text.push(b',');
        text.extend_from_slice(key.as_bytes());
        match self {
            Field::Text(words) if !words.is_empty() => serde_json::to_writer(text, words)?,
            Field::Whole(number) => push_whole(text, *number),
            Field::Number(number) => push_plain(text, *number),
            _ => text.extend_from_slice(b"null"),
        }
        Ok(())
    }
}

/// Text that a spreadsheet will not run, even one that parts its cells at semicolons or tabs.
fn push_words(words: &str, text: &mut Vec<u8>) {
    let runs = |cell: &str| {
        cell.trim_start().starts_with(['=', '+', '-', '@'])
            && !cell.parse().is_ok_and(i16::is_negative)
    };
    let is_quoted =
        words.contains([',', '"', '\n', '\r']) || words.split([';', '\t']).skip(1).any(runs);
    let (quote, guard) = (if is_quoted { "\"" } else { "" }, if runs(words) { "'" } else { "" });
    let words: Cow<str> = if is_quoted { words.replace('"', "\"\"").into() } else { words.into() };
    [quote, guard, &words, quote]
        .into_iter()
        .for_each(|part| text.extend_from_slice(part.as_bytes()));
}

pub struct Records<'a> {
    pub columns: Vec<String>,
    pub rows: Box<dyn Iterator<Item = Vec<Field<'a>>> + 'a>,
}

impl Records<'_> {
    pub fn into_csv(self) -> Vec<u8> {
        let write = || {
            let mut writer = RecordWriter::new(RecordFormat::Csv, &self.columns, Vec::new())?;
            writer.write_all(&[], self.rows)?;
            writer.finish()
        };
        write().expect("writing to memory cannot fail")
    }

    /// For opening in Excel, which reads UTF-8 only after a byte-order mark.
    pub fn into_spreadsheet(self) -> Vec<u8> {
        let csv = self.into_csv();
        if csv.is_ascii() { csv } else { ["\u{feff}".as_bytes(), &csv].concat() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordFormat {
    Csv,
    Json,
}

enum Syntax {
    Csv,
    Json { keys: Vec<String>, is_first: bool },
}

impl Syntax {
    /// Appends the fields of the columns from `first` on.
    fn push(&mut self, fields: &[Field], first: usize, text: &mut Vec<u8>) -> io::Result<()> {
        match self {
            Syntax::Csv => {
                // An exact figure stands twice in its row, and is put into digits once.
                let mut last = (f64::NAN, 0..0);
                for field in fields {
                    let from = text.len();
                    match *field {
                        Field::Number(number) if number == last.0 => {
                            text.extend_from_within(last.1.clone())
                        }
                        Field::Number(number) => {
                            field.push_csv(text);
                            last = (number, from..text.len());
                        }
                        _ => field.push_csv(text),
                    }
                }
            }
            Syntax::Json { keys, .. } => {
                for (key, field) in keys[first..].iter().zip(fields) {
                    field.push_json(key, text)?;
                }
            }
        }
        Ok(())
    }

    /// Appends a row of fields that are already in words, and then `rest`, from the column `first` on.
    fn push_row(
        &mut self,
        start: &[u8],
        rest: &[Field],
        first: usize,
        text: &mut Vec<u8>,
    ) -> io::Result<()> {
        if let Syntax::Json { is_first, .. } = self {
            text.extend_from_slice(if std::mem::take(is_first) { b"\n" } else { b",\n" });
        }
        let opening = text.len();
        text.extend_from_slice(start);
        self.push(rest, first, text)?;
        // The spare comma makes way for what opens or ends the row.
        match (self, &mut text[opening..]) {
            (Syntax::Csv, [.., comma]) => *comma = b'\n',
            (Syntax::Json { .. }, [comma, ..]) => {
                *comma = b'{';
                text.push(b'}');
            }
            _ => {}
        }
        Ok(())
    }
}

pub struct RecordWriter<W: Write> {
    out: W,
    syntax: Syntax,
    /// What is yet to be written.
    buffer: Vec<u8>,
    start: Vec<u8>,
}

impl<W: Write> RecordWriter<W> {
    pub fn new(format: RecordFormat, columns: &[String], out: W) -> io::Result<RecordWriter<W>> {
        let key = |column: &String| format!("{}:", serde_json::Value::from(&**column));
        let syntax = match format {
            RecordFormat::Csv => Syntax::Csv,
            RecordFormat::Json => {
                Syntax::Json { keys: columns.iter().map(key).collect(), is_first: true }
            }
        };

        let mut writer = RecordWriter { out, syntax, buffer: Vec::new(), start: Vec::new() };
        let headings: Vec<Field> = columns.iter().map(|column| Field::from(&**column)).collect();
        match format {
            RecordFormat::Csv => writer.write_all(&[], [headings])?,
            RecordFormat::Json => writer.buffer.push(b'['),
        }
        Ok(writer)
    }

    /// Writes rows that all begin with `start`, which is put into words only once.
    pub fn write_all<'a, R: AsRef<[Field<'a>]>>(
        &mut self,
        start: &[Field],
        rests: impl IntoIterator<Item = R>,
    ) -> io::Result<()> {
        self.start.clear();
        self.syntax.push(start, 0, &mut self.start)?;
        for rest in rests {
            self.syntax.push_row(&self.start, rest.as_ref(), start.len(), &mut self.buffer)?;
            if self.buffer.len() >= BUFFER {
                self.out.write_all(self.buffer.drain(..).as_slice())?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<W> {
        if let Syntax::Json { .. } = self.syntax {
            self.buffer.extend_from_slice(b"\n]\n");
        }
        self.out.write_all(&self.buffer)?;
        self.out.flush().map(|()| self.out)
    }
}
