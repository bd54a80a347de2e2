//! Chooses the report's chapters and their order, and writes all of its files.

use super::chapter::{Chapter, WrittenChapter, join_chapters};
use super::pages::{
    self, ODDS_PAGE_FILE, OddsPage, PageScripts, PrintablePage, README_FILE, ReportPackaging,
};
use super::writer::{FileSink, file_slug};
use super::{cards, screen};
use crate::engine::{Engine, Runner};
use crate::error::Result;
use crate::party::{Character, CharacterRecord, Roster};
use crate::render::Document;
use crate::rulebook::{AnswerBasis, PackedRulebook, Rulebook};
use crate::study::{Cell, answer_all};
use crate::text::file::Importer;

impl Rulebook {
    /// Gives the dice and the games of a report on this rulebook alone. Only a rulebook that has
    /// actions is a game.
    pub(crate) fn into_dice_and_games(self) -> (Rulebook, Vec<Rulebook>) {
        if self.actions.is_empty() {
            (self, Vec::new())
        } else {
            (self.clone(), vec![self])
        }
    }
}

/// A report whose every cell has been prepared and checked, and none yet answered.
pub struct Report<'a> {
    /// The rulebooks that each have a chapter on their magic.
    games: &'a [Rulebook],
    /// The rulebook of the chapter on plain rolls.
    dice: &'a Rulebook,
    /// The party without its foes, as the report is for the players.
    roster: Option<Roster>,
    pub(super) runner: &'a Runner,
    pub(super) chapters: Vec<Chapter<'a>>,
}

impl<'a> Report<'a> {
    /// Chooses the chapters, and checks that they are not too much work. Nothing is written yet.
    pub fn plan(
        dice: &'a Rulebook,
        games: &'a [Rulebook],
        roster: Option<&Roster>,
        runner: &'a Runner,
        import: Importer,
    ) -> Result<Report<'a>> {
        let roster = roster.map(Roster::for_players).transpose()?;
        let exact = runner.with_engine(Engine::Exact, runner.settings.effort);

        let mut chapters = vec![Chapter::on_dice(dice, !games.is_empty())?];
        for book in games {
            chapters.push(Chapter::on_magic(book)?);
        }
        for book in games {
            chapters.push(Chapter::on_balance(book, &exact, import)?);
        }
        chapters.extend(games.iter().map(Chapter::on_experience));
        for book in games_or_dice(games, dice) {
            chapters.extend(Chapter::on_house_rules(book));
        }
        chapters.retain(|chapter| !chapter.is_empty());

        let exhibits = chapters.iter().flat_map(|chapter| &chapter.exhibits);
        let cell_count = exhibits.map(|exhibit| exhibit.prepared_cells.len()).sum();
        runner.settings.check_effort(cell_count)?;
        Ok(Report {
            games,
            dice,
            roster,
            runner,
            chapters,
        })
    }

    /// Answers every cell and hands every file to `sink`. Gives the figures' basis, and the text.
    pub fn write(
        self,
        packaging: ReportPackaging,
        scripts: &PageScripts,
        sink: FileSink,
    ) -> Result<(AnswerBasis, Document)> {
        let (basis, body) = self.write_pages(scripts, sink)?;
        if packaging == ReportPackaging::Folder {
            for (name, chart) in body.charts() {
                sink(&format!("{name}.svg"), chart.svg().as_bytes())?;
            }
            for (name, bytes) in scripts.hosting_files {
                sink(name, bytes)?;
            }
        }
        Ok((basis, body))
    }

    /// Writes the CSV files, the printable pages, the odds page and the README.
    fn write_pages(
        mut self,
        scripts: &PageScripts,
        sink: FileSink,
    ) -> Result<(AnswerBasis, Document)> {
        let (basis, chapters) = self.write_chapters(sink)?;

        let printable_pages = self.printable_pages()?;
        for page in &printable_pages {
            sink(&page.file, page.html.as_bytes())?;
        }
        let odds_page = OddsPage {
            chapters: &chapters,
            basis: &basis,
            rulebooks: self.packed_rulebooks(),
            party: self.party_records(),
            printable_pages: &printable_pages,
        };
        sink(ODDS_PAGE_FILE, odds_page.render(scripts).as_bytes())?;
        let body = join_chapters(&chapters);
        let readme = pages::render_readme(&printable_pages, &body, &basis);
        sink(README_FILE, readme.as_bytes())?;
        Ok((basis, body))
    }

    /// Answers every exhibit and writes the chapters, which uses them up. Gives the figures' basis too.
    fn write_chapters(&mut self, sink: FileSink) -> Result<(AnswerBasis, Vec<WrittenChapter>)> {
        let mut chapters = std::mem::take(&mut self.chapters);

        // All exhibits are answered in one run, so that they share their dice and the wait is
        // judged as a whole.
        let prepared_cells = chapters
            .iter_mut()
            .flat_map(Chapter::take_prepared_cells)
            .collect();
        let cells = answer_all(self.runner, prepared_cells)?;
        let basis = self.basis_of(&cells);

        let mut cells = cells.into_iter();
        let mut written = Vec::new();
        for chapter in chapters {
            written.push(chapter.write(&mut cells, self.runner, sink)?);
        }
        Ok((basis, written))
    }

    fn basis_of(&self, cells: &[Cell]) -> AnswerBasis {
        let mut basis = AnswerBasis::new(&self.runner.settings);
        basis.count_cells(cells);
        basis.shows_exact = self.runner.settings.engine == Engine::Both;
        basis.cite(self.dice);
        for book in self.games {
            basis.cite(book);
        }
        basis
    }

    /// Makes the GM screens and, if there is a roster, the cards.
    fn printable_pages(&self) -> Result<Vec<PrintablePage>> {
        let exact = self
            .runner
            .with_engine(Engine::Exact, self.runner.settings.effort);
        let mut pages = Vec::new();
        for book in games_or_dice(self.games, self.dice) {
            pages.push(PrintablePage {
                title: format!("GM screen: {}", book.title),
                file: format!("screen-{}.html", file_slug(book)),
                html: screen::render_screen(book, &exact)?,
            });
        }
        if let Some(roster) = &self.roster {
            pages.push(PrintablePage {
                title: "Character cards".into(),
                file: "cards.html".into(),
                html: cards::render_cards(self.games, roster, &exact)?,
            });
        }
        Ok(pages)
    }

    /// Packs the games, and then the dice unless they are one of the games.
    fn packed_rulebooks(&self) -> Vec<PackedRulebook> {
        let mut packed: Vec<PackedRulebook> = self.games.iter().map(Rulebook::pack).collect();
        if self.games.iter().all(|book| book.name != self.dice.name) {
            packed.push(self.dice.pack());
        }
        packed
    }

    fn party_records(&self) -> Vec<CharacterRecord> {
        let Some(roster) = &self.roster else {
            return Vec::new();
        };
        let to_record = |character: &Character| character.to_stored_record(self.games);
        roster.characters.iter().map(to_record).collect()
    }
}

/// Gives the rulebooks that a report is about: its games or, if it has none, its dice.
fn games_or_dice<'a>(games: &'a [Rulebook], dice: &'a Rulebook) -> &'a [Rulebook] {
    if games.is_empty() {
        std::slice::from_ref(dice)
    } else {
        games
    }
}
