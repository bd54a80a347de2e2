//! Getting an answer to where it was asked for: standard output, a chart, and a folder of files.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Cursor, Seek, Stdout};
use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::disk_world::InputFiles;
use super::staged_files::{StagedFiles, name_taken_error, png_with_warning};
use super::{console, paths, tuned_file};
use crate::command::{
    Command, FiguresOutput, Format, Invocation, Notice, OutputFlags, Sink, Wants,
};
use crate::error::{ErrorKind, Result};
use crate::render::{Block, Document, RecordField, RecordFormat, RecordWriter, html};
use crate::text::phrase::format_count;
use crate::view::footer::footer_document;

/// The most characters of a table's title that go into its file's name.
const MAX_TITLE_IN_NAME: usize = 60;

/// The terminal's sink for every command but `report`.
pub struct AnswerWriter<'a> {
    options: &'a OutputFlags,
    format: Format,
    /// Whether `--out` writes the tables as one page, in place of a CSV file for each.
    writes_page: bool,
    inputs: &'a InputFiles,
    /// What the files in the folder are called.
    name: &'static str,
    staged: StagedFiles,
    printed_rows: Option<RecordWriter<Stdout>>,
    saved_rows: Option<(PathBuf, RecordWriter<File>)>,
}

impl Sink for AnswerWriter<'_> {
    fn wants(&self) -> Wants {
        let prints_rows = self.format.record_format().is_some();
        Wants {
            rows: prints_rows || self.options.folder.is_some(),
            document: !prints_rows || self.writes_files(),
            file_warnings: true,
            ..Wants::default()
        }
    }

    fn notify(&mut self, notice: Notice) {
        console::notify(notice);
    }

    /// Checks every place that is to be written to.
    fn open(&mut self, name: &'static str) -> Result<()> {
        self.name = name;
        if let Some(folder) = &self.options.folder {
            self.staged
                .use_folder(folder, name, &format!("{name}.csv"))?;
        }
        if let Some(chart) = &self.options.chart {
            self.staged.check_writable(chart)?;
        }
        if self.options.title.is_some() && !self.wants().document {
            console::warn(&format!(
                "--title has no effect: {} has no heading. Add --chart or --out for one.",
                self.format
            ));
        }
        if self.writes_page
            && let Some(page) = self.path_in_folder("html")
        {
            self.staged.check_writable(&page)?;
        }
        if let Some(path) = &self.options.save {
            self.reserve_tuned_file(path)?;
        }
        Ok(())
    }

    fn start_rows(&mut self, columns: &[String]) -> Result<()> {
        if let Some(path) = self.path_in_folder("csv") {
            let first_heading = columns.first().map_or("", String::as_str);
            let file = self
                .staged
                .check_writable_starting_with(&path, first_heading)?;
            let writer = RecordWriter::new(RecordFormat::Csv, columns, file)
                .map_err(|cause| paths::write_error(&path, cause))?;
            self.saved_rows = Some((path, writer));
        }
        if let Some(format) = self.format.record_format() {
            let writer = RecordWriter::new(format, columns, io::stdout());
            self.printed_rows = Some(writer.map_err(console::write_error)?);
        }
        Ok(())
    }

    fn write_rows(&mut self, prefix: &[RecordField], suffixes: &[&[RecordField]]) -> Result<()> {
        if let Some((path, writer)) = &mut self.saved_rows {
            writer
                .write_rows(prefix, suffixes.iter())
                .map_err(|cause| paths::write_error(path, cause))?;
        }
        let Some(writer) = &mut self.printed_rows else {
            return Ok(());
        };
        let Err(cause) = writer.write_rows(prefix, suffixes.iter()) else {
            return Ok(());
        };
        let error = console::write_error(cause);
        if error.kind() == ErrorKind::Closed {
            self.printed_rows = None;
            // The reader has seen enough, but the files are still owed.
            if self.writes_files() {
                return Ok(());
            }
        }
        Err(error)
    }
}

impl<'a> AnswerWriter<'a> {
    pub fn new(invocation: &'a Invocation, inputs: &'a InputFiles) -> AnswerWriter<'a> {
        AnswerWriter {
            options: &invocation.output,
            format: invocation.output.format.unwrap_or(Format::Table),
            writes_page: matches!(invocation.command, Command::Compare(_)),
            inputs,
            name: "",
            staged: StagedFiles::new(inputs),
            printed_rows: None,
            saved_rows: None,
        }
    }

    fn writes_files(&self) -> bool {
        !self.options.file_flags().is_empty()
    }

    fn path_in_folder(&self, extension: &str) -> Option<PathBuf> {
        let folder = self.options.folder.as_ref()?;
        Some(folder.join(format!("{}.{extension}", self.name)))
    }

    fn reserve_tuned_file(&self, path: &Path) -> Result<()> {
        tuned_file::check_replaceable(path, self.inputs)?;
        if let Some(rows) = self.path_in_folder("csv")
            && paths::collide(path, &rows)
        {
            return Err(name_taken_error("--save", path, &rows));
        }
        self.staged.check_writable(path)?;
        Ok(())
    }

    /// Writes the files and prints the answer. A closed pipe is no failure here, so that an audit
    /// keeps its exit code.
    pub fn finish(mut self, figures: FiguresOutput) -> Result<()> {
        let footer = footer_document(&figures.basis);
        let mut messages = self.stage_answer(&figures, &footer)?;
        if let (Some(path), Some(tuning)) = (&self.options.save, &figures.tuning) {
            messages.push(tuned_file::stage(
                path,
                tuning,
                self.inputs,
                &mut self.staged,
            )?);
        }
        self.staged.put_in_place()?;

        let printed = match (self.printed_rows, self.format.record_format()) {
            (Some(writer), _) => finish_rows(writer, &footer),
            (None, Some(_)) => Ok(()),
            (None, None) => console::print(&answer_text(&figures, self.format, self.options)),
        };
        for message in messages {
            console::eprint_line(&message);
        }
        match printed {
            Err(error) if error.kind() == ErrorKind::Closed => Ok(()),
            result => result,
        }
    }

    /// Stages the files of `--out` and `--chart`, and gives what to say once they are in place.
    fn stage_answer(&mut self, figures: &FiguresOutput, footer: &Document) -> Result<Vec<String>> {
        let document = &figures.document;
        let mut messages = Vec::new();
        if let Some((path, writer)) = self.saved_rows.take() {
            let file = rewound(writer).map_err(|cause| paths::write_error(&path, cause))?;
            self.staged.add(path, file);
        }
        let chart = self.chart_file(document);
        if let Some(folder) = &self.options.folder {
            let mut files = self.folder_files(document, footer);
            if self.options.is_patch_note {
                let text = answer_text(figures, self.format, self.options);
                files.push((patch_note_file_name(self.format).into(), text.into()));
            }
            let count = format_count(files.len() as u64 + 1, "file", "files");
            for (name, bytes) in files {
                let path = folder.join(name);
                // `--chart` may name the very picture that `--out` would write there anyway.
                let is_the_chart = chart.as_ref().is_some_and(|(chart_path, chart_bytes)| {
                    *chart_bytes == bytes && paths::real_path(chart_path) == paths::real_path(&path)
                });
                if !is_the_chart {
                    self.staged.add(path, Cursor::new(bytes));
                }
            }
            messages.push(format!("Wrote {count} into {}", folder.display()));
        }
        if let Some((path, bytes)) = chart {
            messages.push(format!("Wrote {}", path.display()));
            self.staged.add_chosen("--chart", path, bytes);
        } else if let Some(path) = &self.options.chart {
            messages.push(format!(
                "There is nothing to draw, so {} was not written.",
                path.display()
            ));
        } else if self.options.is_patch_note
            && self.options.folder.is_none()
            && self.format.links_charts()
            && document.charts().next().is_some()
        {
            messages.push("The note links a chart. Add --out FOLDER to write its picture.".into());
        }
        Ok(messages)
    }

    /// Gives the file that `--chart` asks for, unless there is nothing to draw.
    fn chart_file(&self, document: &Document) -> Option<(PathBuf, Vec<u8>)> {
        let path = self.options.chart.clone()?;
        let (_, chart) = document.charts().next()?;
        let bytes = if self.options.is_chart_png() {
            png_with_warning(chart)
        } else {
            chart.svg().into()
        };
        Some((path, bytes))
    }

    /// Gives the name and bytes of each file of `--out` but the tidy rows.
    fn folder_files(&self, document: &Document, footer: &Document) -> Vec<(String, Vec<u8>)> {
        let name = self.name;
        let mut files = Vec::new();
        for (chart_name, chart) in document.charts() {
            files.push((format!("{chart_name}.svg"), chart.svg().into()));
            // Few wikis and no chats show an SVG.
            if self.options.is_patch_note {
                files.push((format!("{chart_name}.png"), png_with_warning(chart)));
            }
        }
        if self.writes_page {
            let mut page = document.clone();
            page.0.extend(footer.0.iter().cloned());
            let link = ("Every figure as CSV".into(), format!("{name}.csv"));
            page.0.push(Block::Links(vec![link]));
            let html = html::render_page(name, html::STYLE, html::render_blocks(&page));
            files.push((format!("{name}.html"), html.into()));
            return files;
        }
        let mut used_stems = IndexSet::new();
        for table in document.tables() {
            // A title may hold a user's words, of which only plain letters and digits reach the name.
            let slug: String = html::anchor(&table.title)
                .chars()
                .take(MAX_TITLE_IN_NAME)
                .collect();
            let mut stem = format!("{name}-{}", if slug.is_empty() { "table" } else { &slug });
            if !used_stems.insert(stem.clone()) {
                stem += &format!("--{}", files.len());
            }
            files.push((
                format!("{stem}.csv"),
                table.records().into_spreadsheet_csv(),
            ));
        }
        files
    }
}

/// Renders an answer, with links to the charts that are written beside it.
fn answer_text(figures: &FiguresOutput, format: Format, options: &OutputFlags) -> String {
    let width = console::width();
    if format.links_charts()
        && options.folder.is_none()
        && let Some(path) = &options.chart
    {
        // Only the file's name is linked, since its folder is on this machine alone.
        let mut document = figures.document.clone();
        document.keep_first_chart_as(&path.file_stem().unwrap_or_default().to_string_lossy());
        let extension = path.extension().and_then(OsStr::to_str);
        return format.render_answer(&document, &figures.basis, width, extension);
    }
    let extension = if options.is_patch_note {
        Some("png")
    } else {
        options.folder.is_some().then_some("svg")
    };
    format.render_answer(&figures.document, &figures.basis, width, extension)
}

fn patch_note_file_name(format: Format) -> &'static str {
    match format {
        Format::Markdown => "patch-note.md",
        Format::Mediawiki => "patch-note.wiki",
        Format::Table | Format::Csv | Format::Json | Format::Chat => "patch-note.txt",
    }
}

/// Ends the rows on standard output. The small print goes to standard error, to keep them clean.
fn finish_rows(writer: RecordWriter<Stdout>, footer: &Document) -> Result<()> {
    writer.finish().map_err(console::write_error)?;
    console::eprint_line(Format::Table.render(footer, console::width()).trim_end());
    Ok(())
}

/// Ends the rows in a file, and gives the file ready to be read from its start.
fn rewound(writer: RecordWriter<File>) -> io::Result<File> {
    let mut file = writer.finish()?;
    file.rewind()?;
    Ok(file)
}
