//! The flags that say how an answer is shown and where it is written, checked.

use std::path::{Path, PathBuf};

use super::raw_args::RawArgs;
use crate::error::Result;
use crate::question::{Flag, InputError};
use crate::render::{Document, RecordFormat, chat, markdown, mediawiki, terminal};
use crate::rulebook::AnswerBasis;
use crate::text::keyword_enum::{Word, words};
use crate::text::names::parse_title;
use crate::view::chat::chat_text;
use crate::view::footer::footer_document;

words! {
    /// How an answer is printed.
    pub enum Format {
        Table = "table",
        Csv = "csv",
        Json = "json",
        Markdown = "markdown",
        Mediawiki = "mediawiki",
        Chat = "chat",
    }
}

impl Format {
    /// Gives the way that rows are written, for a format that prints rows and no document.
    pub fn record_format(self) -> Option<RecordFormat> {
        match self {
            Format::Csv => Some(RecordFormat::Csv),
            Format::Json => Some(RecordFormat::Json),
            Format::Table | Format::Markdown | Format::Mediawiki | Format::Chat => None,
        }
    }

    /// Renders a document. Beside CSV or JSON, it is plain text of this width, as for a table.
    pub fn render(self, document: &Document, width: usize) -> String {
        self.render_linked(document, width, None)
    }

    /// Tells whether the format is markup that can show a chart from a file.
    pub fn links_charts(self) -> bool {
        matches!(self, Format::Markdown | Format::Mediawiki)
    }

    fn render_linked(
        self,
        document: &Document,
        width: usize,
        chart_extension: Option<&str>,
    ) -> String {
        match self {
            Format::Markdown => markdown::render(document, chart_extension),
            Format::Mediawiki => mediawiki::render(document, chart_extension),
            Format::Table | Format::Csv | Format::Json => terminal::render(document, width),
            Format::Chat => chat::render(document),
        }
    }

    /// Renders the document of an answer, with as much small print as suits the format. Markup
    /// links each chart, if it is given the extension of the charts' files.
    pub fn render_answer(
        self,
        document: &Document,
        basis: &AnswerBasis,
        width: usize,
        chart_extension: Option<&str>,
    ) -> String {
        if self == Format::Chat {
            return chat_text(document, basis);
        }
        // Each is rendered apart, which spares a copy of a sweep's tables.
        let answer = self.render_linked(document, width, chart_extension);
        let small_print = self.render(&footer_document(basis), width);
        format!("{answer}\n{small_print}")
    }
}

/// What a line says of its output.
#[derive(Clone, Debug, Default)]
pub struct OutputFlags {
    pub format: Option<Format>,
    pub title: Option<String>,
    pub explain: bool,
    /// The folder of `--out`.
    pub folder: Option<PathBuf>,
    pub chart: Option<PathBuf>,
    /// The house-rules file of `tune --save`.
    pub save: Option<PathBuf>,
    pub png: bool,
    pub is_patch_note: bool,
}

impl OutputFlags {
    pub fn parse(args: &RawArgs) -> Result<OutputFlags> {
        let chart = args.path(Flag::Chart)?;
        if let Some(path) = &chart
            && !has_extension(path, "svg")
            && !has_extension(path, "png")
        {
            let reason = format!("the name {} must end in .svg or .png", path.display());
            return Err(InputError::BadValue(Flag::Chart, reason).into());
        }
        Ok(OutputFlags {
            format: args.parse(Flag::Format, |text| Format::parse(text, "format"))?,
            title: args.parse(Flag::Title, parse_title)?,
            explain: args.has(Flag::Explain),
            folder: args.path(Flag::Out)?,
            chart,
            save: args.path(Flag::Save)?,
            png: args.has(Flag::Png),
            is_patch_note: args.has(Flag::PatchNote),
        })
    }

    /// Lists the flags given that ask for files to be written.
    pub fn file_flags(&self) -> Vec<Flag> {
        let flags = [
            (Flag::Out, self.folder.is_some()),
            (Flag::Chart, self.chart.is_some()),
            (Flag::Save, self.save.is_some()),
            (Flag::Png, self.png),
        ];
        flags
            .into_iter()
            .filter(|(_, is_given)| *is_given)
            .map(|(flag, _)| flag)
            .collect()
    }

    #[cfg(feature = "cli")]
    pub fn is_chart_png(&self) -> bool {
        self.chart
            .as_ref()
            .is_some_and(|path| has_extension(path, "png"))
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
