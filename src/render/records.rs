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

    fn as_csv<'t>(&self, text: &'t mut Vec<u8>) -> &'t [u8] {
        text.clear();
        match self {
            Field::Text(words) => {
                // A leading apostrophe stops a spreadsheet from running the text.
                let is_formula = words.trim_start().starts_with(['=', '+', '-', '@'])
                    && !words.parse().is_ok_and(i16::is_negative);
                text.extend(is_formula.then_some(b'\''));
                text.extend_from_slice(words.as_bytes());
            }
            Field::Whole(number) => push_whole(text, *number),
            Field::Number(number) => push_plain(text, *number),
            Field::Empty => {}
        }
        text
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordFormat {
    Csv,
    Json,
}

enum Sink<W: Write> {
    Csv(Box<csv::Writer<W>>, csv::ByteRecord),
    Json { out: io::BufWriter<W>, keys: Vec<String>, is_first: bool },
}

pub struct RecordWriter<W: Write> {
    sink: Sink<W>,
    scratch: Vec<u8>,
}

impl<W: Write> RecordWriter<W> {
    pub fn new(format: RecordFormat, columns: &[String], out: W) -> io::Result<RecordWriter<W>> {
        let sink = match format {
            RecordFormat::Csv => {
                let csv = csv::WriterBuilder::new().buffer_capacity(BUFFER).from_writer(out);
                Sink::Csv(csv.into(), csv::ByteRecord::new())
            }
            RecordFormat::Json => {
                let keys = columns
                    .iter()
                    .map(|key| format!("{}:", serde_json::Value::from(&**key)))
                    .collect();
                Sink::Json { out: io::BufWriter::with_capacity(BUFFER, out), keys, is_first: true }
            }
        };
        let mut writer = RecordWriter { sink, scratch: Vec::new() };
        let headings: Vec<Field> = columns.iter().map(|column| Field::from(&**column)).collect();
        match &mut writer.sink {
            Sink::Csv(..) => writer.write_all(&[], [headings])?,
            Sink::Json { out, .. } => out.write_all(b"[")?,
        }
        Ok(writer)
    }

    /// Writes rows that all begin with `start`, which is put into words only once.
    pub fn write_all<'a, R: AsRef<[Field<'a>]>>(
        &mut self,
        start: &[Field],
        rests: impl IntoIterator<Item = R>,
    ) -> io::Result<()> {
        let text = &mut self.scratch;
        match &mut self.sink {
            Sink::Csv(csv, record) => {
                record.clear();
                start.iter().for_each(|field| record.push_field(field.as_csv(text)));
                for rest in rests {
                    record.truncate(start.len());
                    rest.as_ref().iter().for_each(|field| record.push_field(field.as_csv(text)));
                    csv.write_byte_record(record).map_err(cause)?;
                }
            }
            Sink::Json { out, keys, is_first } => {
                text.clear();
                keys.iter().zip(start).try_for_each(|(key, field)| field.push_json(key, text))?;
                let shared = text.len();
                for rest in rests {
                    text.truncate(shared);
                    let mut members = keys[start.len()..].iter().zip(rest.as_ref());
                    members.try_for_each(|(key, field)| field.push_json(key, text))?;
                    out.write_all(if std::mem::take(is_first) { b"\n{" } else { b",\n{" })?;
                    out.write_all(&text[1..])?;
                    out.write_all(b"}")?;
                }
            }
        }
        Ok(())
    }

    pub fn finish(self) -> io::Result<W> {
        match self.sink {
            Sink::Csv(csv, _) => csv.into_inner().map_err(|failure| failure.into_error()),
            Sink::Json { mut out, .. } => {
                out.write_all(b"\n]\n")?;
                out.into_inner().map_err(|failure| failure.into_error())
            }
        }
    }
}

/// The error underneath, so that a closed pipe is still known as one.
fn cause(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        other => io::Error::other(format!("{other:?}")),
    }
}
