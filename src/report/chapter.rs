//! One chapter of the report: what it will hold, and writing it once its cells are answered.

use super::example_fight::ExampleFight;
use super::exhibit::Exhibit;
use super::writer::{FileSink, ReportWriter};
use super::{balance, countering, dice_only, dispelling, experience, plain_rolls, unweaving};
use crate::engine::{Engine, Runner};
use crate::error::Result;
use crate::render::Document;
use crate::rulebook::{Rulebook, Trace};
use crate::study::rulebook_survey::RulebookSurvey;
use crate::study::{Cell, PreparedCell};
use crate::text::file::Importer;
use crate::text::keyword_enum::words;
use crate::view::action_table::action_table;
use crate::view::compare_rulebooks;
use crate::view::footer::source_caption;

words! {
    /// What a chapter is about. A rulebook has at most one chapter of each kind.
    pub enum ChapterKind {
        Dice = "dice",
        Magic = "magic",
        Balance = "balance",
        Experience = "experience",
        Changes = "changes",
    }
}

/// A part of the report that is about one rulebook. Neighbours with one title share a heading.
pub struct Chapter<'a> {
    pub kind: ChapterKind,
    pub title: String,
    pub book: &'a Rulebook,
    pub exhibits: Vec<Exhibit>,
    /// What comes after the exhibits.
    pub fight: Option<ExampleFight>,
    /// Whether it holds all that a report on its rulebook alone would.
    is_whole: bool,
}

/// A chapter whose cells have been answered.
pub struct WrittenChapter {
    pub kind: ChapterKind,
    pub title: String,
    /// The name of its rulebook. It is `None` if a report on that alone would say more.
    pub rules: Option<String>,
    /// Its text, tables and charts, without its heading.
    pub body: Document,
    /// The name and text of each CSV file that a page could not make again, and so must carry.
    pub carried_files: Vec<(String, String)>,
}

impl<'a> Chapter<'a> {
    /// Makes a chapter of those exhibits in which the rules allow something.
    fn new(
        kind: ChapterKind,
        title: &str,
        book: &'a Rulebook,
        mut exhibits: Vec<Exhibit>,
    ) -> Chapter<'a> {
        exhibits.retain(Exhibit::has_answers);
        Chapter {
            kind,
            title: title.into(),
            book,
            exhibits,
            fight: None,
            is_whole: true,
        }
    }

    /// Makes the chapter on plain rolls. A report that has no games says more about the dice.
    pub fn on_dice(dice: &'a Rulebook, has_games: bool) -> Result<Chapter<'a>> {
        let mut exhibits = vec![plain_rolls::exhibit(dice)?];
        if !has_games {
            exhibits.extend(dice_only::exhibits(dice)?);
        }
        let mut chapter = Chapter::new(ChapterKind::Dice, "The dice", dice, exhibits);
        chapter.is_whole = !has_games || !dice.actions.is_empty();
        Ok(chapter)
    }

    pub fn on_magic(book: &'a Rulebook) -> Result<Chapter<'a>> {
        let mut exhibits = dispelling::exhibits(book)?;
        exhibits.extend(countering::exhibits(book)?);
        exhibits.extend(unweaving::exhibits(book)?);
        let mut chapter = Chapter::new(ChapterKind::Magic, &book.title, book, exhibits);
        chapter.fight = ExampleFight::for_rulebook(book)?;
        Ok(chapter)
    }

    pub fn on_balance(book: &'a Rulebook, exact: &Runner, import: Importer) -> Result<Chapter<'a>> {
        let exhibits = balance::exhibits(book, exact, import)?;
        Ok(Chapter::new(
            ChapterKind::Balance,
            "Balance",
            book,
            exhibits,
        ))
    }

    pub fn on_experience(book: &'a Rulebook) -> Chapter<'a> {
        Chapter::new(ChapterKind::Experience, "Experience", book, Vec::new())
    }

    /// Makes the chapter on what a user's rulebook changes of the built-in one that it extends.
    pub fn on_house_rules(book: &'a Rulebook) -> Option<Chapter<'a>> {
        let title = format!("Changes from {}", book.built_in_parent()?.title);
        Some(Chapter::new(ChapterKind::Changes, &title, book, Vec::new()))
    }

    pub fn is_empty(&self) -> bool {
        match self.kind {
            ChapterKind::Dice | ChapterKind::Balance => self.exhibits.is_empty(),
            ChapterKind::Magic => {
                self.exhibits.is_empty()
                    && action_table(self.book, &mut Trace::disabled())
                        .rows
                        .is_empty()
            }
            ChapterKind::Experience => !experience::has_chapter(self.book),
            ChapterKind::Changes => false,
        }
    }

    /// Gives the cells of its exhibits, in the order in which [`Chapter::write`] takes their answers.
    pub fn take_prepared_cells(&mut self) -> Vec<PreparedCell> {
        self.exhibits
            .iter_mut()
            .flat_map(Exhibit::take_prepared_cells)
            .collect()
    }

    /// Writes the chapter, taking as many answered cells as it had, and hands its files to `sink`.
    pub fn write(
        self,
        cells: &mut impl Iterator<Item = Cell>,
        runner: &Runner,
        sink: FileSink,
    ) -> Result<WrittenChapter> {
        let carries_files = self.kind == ChapterKind::Balance && loses_baseline_in_page(self.book);
        let mut carried_files = Vec::new();
        let mut carry_and_pass_on = |name: &str, bytes: &[u8]| {
            if carries_files {
                carried_files.push((name.into(), String::from_utf8_lossy(bytes).into()));
            }
            sink(name, bytes)
        };
        let mut writer = ReportWriter::new(&mut carry_and_pass_on);
        writer.body = self.opening(runner)?;
        for exhibit in self.exhibits {
            exhibit.write(cells, &runner.settings, &mut writer)?;
        }
        if let Some(fight) = self.fight {
            fight.write(runner, &mut writer)?;
        }
        let body = writer.body;
        Ok(WrittenChapter {
            kind: self.kind,
            title: self.title,
            rules: self.is_whole.then(|| self.book.name.clone()),
            body,
            carried_files,
        })
    }

    /// Gives what comes before the exhibits.
    fn opening(&self, runner: &Runner) -> Result<Document> {
        const HEADING_LEVEL: usize = 3;
        let mut opening = Document::default();
        if self.kind == ChapterKind::Magic {
            let mut table = action_table(self.book, &mut Trace::disabled());
            if !table.rows.is_empty() {
                opening.add_heading(HEADING_LEVEL, std::mem::take(&mut table.title));
                opening.add_table(table);
            }
        } else if self.kind == ChapterKind::Experience {
            opening = experience::chapter_body(self.book, runner);
        } else if self.kind == ChapterKind::Changes
            && let Some(parent) = self.book.built_in_parent()
        {
            let exact = runner.with_engine(Engine::Exact, runner.settings.effort);
            let survey = RulebookSurvey::run([parent, self.book], &exact)?;
            opening = compare_rulebooks::document_without_title(&survey, HEADING_LEVEL);
            opening.add_note(source_caption(&survey.basis));
        }
        Ok(opening)
    }
}

/// Whether the rulebook names a baseline of its own. That may be a file, so a page's copy lacks it.
fn loses_baseline_in_page(book: &Rulebook) -> bool {
    let baseline = |book: &Rulebook| book.report_examples.baseline.as_ref()?.text().ok();
    if !book.has_house_rules() {
        return false;
    }
    match book.pack().unpack() {
        Ok(page_copy) => baseline(&page_copy) != baseline(book),
        Err(_) => true,
    }
}

/// Joins chapters into one document, under their headings.
pub fn join_chapters(chapters: &[WrittenChapter]) -> Document {
    let mut document = Document::default();
    for run in chapters.chunk_by(WrittenChapter::shares_heading_with) {
        document.add_heading(2, &run[0].title);
        for chapter in run {
            document.0.extend(chapter.body.0.iter().cloned());
        }
    }
    document
}

impl WrittenChapter {
    pub fn shares_heading_with(&self, next: &WrittenChapter) -> bool {
        self.kind == next.kind && self.title == next.title
    }
}
