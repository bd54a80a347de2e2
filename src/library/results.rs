//! What any command gives a program: its figures as values, its words, and its files.

use std::sync::Arc;

use super::writeup::Writeup;
use crate::command::{Format, Notice, Output, OutputFlags, Sink, Status, Wants};
use crate::error::Result;
use crate::render::terminal::DEFAULT_WIDTH;
use crate::render::{RecordField, RecordWriter};

/// The answer to a line that [`Calculator::run`](crate::Calculator::run) was given.
#[derive(Clone, Debug)]
pub struct Results {
    is_met: bool,
    columns: Arc<[String]>,
    rows: Vec<ResultRow>,
    text: String,
    writeup: Option<Writeup>,
    files: Vec<(String, Vec<u8>)>,
    warnings: Vec<String>,
}

/// One row of what `--format csv` prints.
#[derive(Clone, Debug)]
pub struct ResultRow {
    columns: Arc<[String]>,
    fields: Vec<RecordField<'static>>,
}

impl Results {
    /// Is false where the command line would exit with 1: a claim failed, a goal is out of reach,
    /// or the two engines of a report disagree.
    pub fn is_met(&self) -> bool {
        self.is_met
    }

    /// The names of the columns of [`Results::rows`].
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// The figures, with the rows and columns of `--format csv`. `rules`, `example` and `report`
    /// have none.
    pub fn rows(&self) -> &[ResultRow] {
        &self.rows
    }

    /// What the command line would print, in the line's `--format`. A report is Markdown by default.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The answer as Markdown or a chart, with its explanation and assumptions, if it has figures.
    pub fn writeup(&self) -> Option<&Writeup> {
        self.writeup.as_ref()
    }

    /// The files of `report`, or the chart that a patch note links. Each is a name and its bytes.
    pub fn files(&self) -> &[(String, Vec<u8>)] {
        &self.files
    }

    /// What was guessed in the input, and input that changed nothing.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub(super) fn new(output: Output, collected: RowCollector, options: &OutputFlags) -> Results {
        let mut results = Results {
            is_met: output.status() == Status::Answered,
            columns: collected.columns,
            rows: collected.rows,
            text: String::new(),
            writeup: None,
            files: Vec::new(),
            warnings: collected.warnings,
        };
        match output {
            Output::Figures(mut figures) => {
                results.writeup = Some(Writeup::new(figures.document.clone(), &figures.basis));
                figures.basis.explains = options.explain;
                let format = options.format.unwrap_or(Format::Table);
                let mut chart_extension = None;
                if options.is_patch_note && format.links_charts() {
                    chart_extension = Some("svg");
                    for (name, chart) in figures.document.charts() {
                        results
                            .files
                            .push((format!("{name}.svg"), chart.svg().into()));
                    }
                }
                results.text = match results.rows_as_text(format) {
                    Some(rows) => rows,
                    None => format.render_answer(
                        &figures.document,
                        &figures.basis,
                        DEFAULT_WIDTH,
                        chart_extension,
                    ),
                };
            }
            Output::Listing(document) => {
                results.text = Format::Table.render(&document, DEFAULT_WIDTH)
            }
            Output::Text(text) => results.text = text,
            Output::Report(report) => {
                results.text = report.to_pasteable(options.format.unwrap_or(Format::Markdown));
                results.files = report.files;
            }
        }
        results
    }

    /// Writes the rows as CSV or JSON, if that is the format.
    fn rows_as_text(&self, format: Format) -> Option<String> {
        let write = |format| {
            let mut writer = RecordWriter::new(format, &self.columns, Vec::new())?;
            writer.write_rows(&[], self.rows.iter().map(|row| &row.fields))?;
            writer.finish()
        };
        let bytes = write(format.record_format()?).expect("writing to memory cannot fail");
        Some(String::from_utf8_lossy(&bytes).into())
    }

    pub(super) fn into_files(self) -> Vec<(String, Vec<u8>)> {
        self.files
    }

    pub(super) fn into_writeup(self) -> Writeup {
        self.writeup.expect("a command of figures has a writeup")
    }
}

impl ResultRow {
    /// The number in a column, such as `value` or `pool`. It is `None` if the field is empty or text.
    pub fn number(&self, column: &str) -> Option<f64> {
        match self.field(column)? {
            RecordField::Whole(number) => Some(*number as f64),
            RecordField::Number(number) => Some(*number),
            RecordField::Text(_) | RecordField::Empty => None,
        }
    }

    /// The text in a column, such as `metric` or `action`. It is `None` if the field is empty or a number.
    pub fn text(&self, column: &str) -> Option<&str> {
        match self.field(column)? {
            RecordField::Text(text) if !text.is_empty() => Some(text),
            _ => None,
        }
    }

    fn field(&self, column: &str) -> Option<&RecordField<'static>> {
        let index = self.columns.iter().position(|name| name == column)?;
        self.fields.get(index)
    }
}

/// The library's sink, which keeps everything in memory.
#[derive(Default)]
pub struct RowCollector {
    columns: Arc<[String]>,
    rows: Vec<ResultRow>,
    pub warnings: Vec<String>,
}

impl Sink for RowCollector {
    fn wants(&self) -> Wants {
        Wants {
            rows: true,
            holds_rows: true,
            document: true,
            reasons: true,
            file_warnings: true,
            ..Wants::default()
        }
    }

    fn notify(&mut self, notice: Notice) {
        self.warnings.push(notice.into_text());
    }

    fn open(&mut self, _: &'static str) -> Result<()> {
        Ok(())
    }

    fn start_rows(&mut self, columns: &[String]) -> Result<()> {
        self.columns = columns.into();
        Ok(())
    }

    fn write_rows(&mut self, prefix: &[RecordField], suffixes: &[&[RecordField]]) -> Result<()> {
        for suffix in suffixes {
            let fields = prefix
                .iter()
                .chain(*suffix)
                .map(|field| field.clone().into_owned());
            self.rows.push(ResultRow {
                columns: self.columns.clone(),
                fields: fields.collect(),
            });
        }
        Ok(())
    }
}
