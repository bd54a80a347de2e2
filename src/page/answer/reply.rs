//! Turns a line's output into HTML, or into text to copy or save.

use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use super::single_case::SingleCase;
use crate::command::{CommandLine, FiguresOutput, Output, Suggestion, TuningResult};
use crate::engine::Engine;
use crate::error::{Diagnostic, Result};
use crate::page::form::{FormState, follow_ups};
use crate::page::run_line::PageAnswer;
use crate::page::workbench::DesignEdit;
use crate::page::world::PageWorld;
use crate::question::Flag;
use crate::render::{Block, Document, markdown, mediawiki};
use crate::rulebook::AnswerBasis;
use crate::view;
use crate::view::chat::chat_text;
use crate::view::folded_answer::{FoldedAnswer, MAX_SHOWN_ROWS};
use crate::view::footer::{
    deciding_ruling_lines, describe_engine_agreement, note_lines, reasoning_document, small_print,
    source_caption,
};

const MAX_SHOWN_COLUMNS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ExportFormat {
    Csv,
    Markdown,
    Mediawiki,
    Svg,
}

/// An answer as the script shows it.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reply {
    /// What the answer opens with, as HTML.
    lead: String,
    /// Whether that is a headline, and not only a title over tables.
    has_headline: bool,
    /// The rest of it, with users' words escaped.
    html: String,
    /// How it came about, as HTML. It is empty if there is nothing to tell.
    why: String,
    /// The answer as a message. It comes now, since a browser may refuse a copy made after the tap.
    chat: String,
    /// Whether it is about one case, whose dice can be thrown.
    is_one_case: bool,
    /// Whether the dice were rolled.
    rolled: bool,
    /// The names of the tables that can be copied.
    tables: Vec<String>,
    /// The titles of the charts that can be saved.
    charts: Vec<String>,
    /// The name of each chart's file without its extension, as copied markup links it.
    chart_files: Vec<String>,
    offers: Vec<EditOffer>,
    /// Each is the label of a link, and the line that it leads to.
    follow_ups: Vec<(String, String)>,
}

/// A change to the designer's files that one tap makes.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct EditOffer {
    label: String,
    edit: DesignEdit,
}

impl PageAnswer {
    /// Gives the answer as it is published, and its basis if it has figures.
    fn document(&self) -> (Option<&Document>, Option<&AnswerBasis>) {
        match &self.output {
            Output::Figures(figures) => (Some(&figures.document), Some(&figures.basis)),
            Output::Report(report) => (Some(&report.body), Some(&report.basis)),
            Output::Listing(document) => (Some(document), None),
            Output::Text(_) => (None, None),
        }
    }

    pub fn reply(&self, line: &CommandLine, world: &PageWorld) -> Reply {
        let mut reply = match &self.output {
            Output::Figures(figures) => self.reply_with_figures(figures, line, world),
            Output::Report(report) => {
                let mut body = report.body.clone();
                // The files that these name exist only in a report's folder.
                body.0.retain(|block| !matches!(block, Block::Links(_)));
                body.add_note(source_caption(&report.basis));
                Reply {
                    lead: html! { p { "The report" } }.into_string(),
                    html: render_in_page(&body).into_string(),
                    ..Reply::default()
                }
            }
            Output::Listing(document) => {
                let summary = FoldedAnswer::of_document(document);
                Reply {
                    lead: render_in_page(&summary.opening()).into_string(),
                    html: render_in_page(&summary.main).into_string(),
                    ..Reply::default()
                }
            }
            Output::Text(text) => Reply {
                html: html! { pre tabindex="0" { (text) } }.into_string(),
                ..Reply::default()
            },
        };
        if let (Some(document), _) = self.document() {
            reply.tables = tables_of(document).zip(1..).map(table_name).collect();
            for (name, chart) in document.charts() {
                reply.charts.push(chart.title.clone());
                reply.chart_files.push(name.into());
            }
        }
        reply
    }

    fn reply_with_figures(
        &self,
        figures: &FiguresOutput,
        line: &CommandLine,
        world: &PageWorld,
    ) -> Reply {
        let basis = &figures.basis;
        let summary = figures
            .summary
            .as_ref()
            .expect("a reply asks for a summary");
        let mut main = summary.main.clone();
        let rulings = deciding_ruling_lines(basis);
        for note in note_lines(basis)
            .iter()
            .chain(&rulings)
            .chain(&self.warnings)
        {
            main.add_note(note);
        }
        let mut reasons = summary.reasons.clone();
        reasons.0.extend(reasoning_document(basis).0);

        let is_rolled = basis.settings.engine != Engine::Exact;
        let source = match describe_engine_agreement(basis) {
            Some(agreement) => format!("{} {agreement}", source_caption(basis)),
            None => source_caption(basis),
        };
        // The page names the game's rules, so exact odds for play need no small print in view.
        if summary.headline.is_some() && !is_rolled {
            reasons.add_note(source);
        } else {
            main.add_note(source);
        }

        let html = html! {
            (render_in_page(&main))
            @if !summary.more.0.is_empty() {
                details { summary { "More figures" } (render_in_page(&summary.more)) }
            }
        };
        let mut reply = Reply {
            lead: render_in_page(&summary.opening()).into_string(),
            has_headline: summary.headline.is_some(),
            html: html.into_string(),
            why: render_in_page(&reasons).into_string(),
            chat: chat_text(&figures.document, basis),
            is_one_case: SingleCase::of(line, world).is_some(),
            rolled: is_rolled,
            follow_ups: follow_ups(&FormState::from_line(line, world), world),
            ..Reply::default()
        };
        let file = line.args.get(Flag::File).unwrap_or_default();
        for suggestion in &figures.suggestions {
            reply.add_suggestion(suggestion, file);
        }
        if let Some(tuning) = &figures.tuning {
            reply.offers = tuning_offers(tuning, file);
        }
        reply
    }

    /// `item_index` is the index of one table or chart. With none, a wiki gets the whole answer.
    pub fn export(&self, format: ExportFormat, item_index: Option<usize>) -> Result<String> {
        if let Output::Text(text) = &self.output {
            return Ok(text.clone());
        }
        let missing = || Diagnostic::input("This answer has no such table or chart.");
        let (document, basis) = self.document();
        let document = document.ok_or_else(missing)?;
        let render = match format {
            ExportFormat::Csv => return Ok(String::from_utf8_lossy(&self.csv).into()),
            ExportFormat::Svg => {
                let (_, chart) = document
                    .charts()
                    .nth(item_index.unwrap_or(0))
                    .ok_or_else(missing)?;
                return Ok(chart.svg());
            }
            ExportFormat::Markdown => markdown::render,
            ExportFormat::Mediawiki => mediawiki::render,
        };
        let mut exported = match item_index {
            Some(index) => {
                let (position, _) = tables_of(document).nth(index).ok_or_else(missing)?;
                document.table_with_charts(position)
            }
            None => document.clone(),
        };
        if let Some(basis) = basis {
            exported.add_note(small_print(basis));
        }
        // These name files that exist only in a report's folder.
        exported.0.retain(|block| !matches!(block, Block::Links(_)));
        Ok(render(&exported, Some("png")))
    }
}

impl Reply {
    /// `file` is the fight that the line is about, if it is about one.
    fn add_suggestion(&mut self, suggestion: &Suggestion, file: &str) {
        match suggestion {
            Suggestion::Tactics {
                combatant,
                description,
                tactics,
            } => self.offers.push(EditOffer {
                label: format!("{combatant}: {description}."),
                edit: DesignEdit::Tactics {
                    file: file.into(),
                    combatant: combatant.clone(),
                    tactics: tactics.clone(),
                },
            }),
            Suggestion::CharacterRoll { character, line } => {
                self.follow_ups
                    .push((format!("Study {character}'s roll"), line.to_string()));
            }
        }
    }
}

/// Offers each candidate that meets more of the claims in `file` than the rules do now.
fn tuning_offers(tuning: &TuningResult, file: &str) -> Vec<EditOffer> {
    let search = &tuning.search;
    let held_now = search
        .base_verdicts
        .iter()
        .filter(|verdict| verdict.holds())
        .count();
    let mut offers = Vec::new();
    for candidate in &search.best {
        let held = candidate.claims_held();
        if !candidate.settings.is_empty() && held > held_now && search.meets_fight_claims(candidate)
        {
            let changes = view::tune::describe_candidate(candidate);
            offers.push(EditOffer {
                label: format!("Meets {held} of {}. {changes}", search.claims.len()),
                edit: DesignEdit::Tune {
                    file: file.into(),
                    settings: candidate.settings.clone(),
                },
            });
        }
    }
    offers
}

/// Gives each table, after its position among the document's blocks.
fn tables_of(document: &Document) -> impl Iterator<Item = (usize, &Block)> {
    document
        .0
        .iter()
        .enumerate()
        .filter(|(_, block)| matches!(block, Block::Table(_) | Block::Ladder(_)))
}

fn table_name(((_, block), number): ((usize, &Block), u32)) -> String {
    match block {
        Block::Table(table) if !table.title.is_empty() => {
            format!("Table {number}: {}", table.title)
        }
        _ => format!("Table {number}"),
    }
}

/// Renders a document within the page, which has headings of its own and only so much room.
pub fn render_in_page(document: &Document) -> Markup {
    let mut fitted = Document::default();
    for block in &document.0 {
        match block {
            Block::Heading(_, text) => fitted.add_heading(3, text),
            Block::Chart(_, chart) if chart.is_blank() => {}
            Block::Table(table)
                if table.rows.len() > MAX_SHOWN_ROWS || table.columns.len() > MAX_SHOWN_COLUMNS =>
            {
                fitted.add_table(table.truncated(MAX_SHOWN_ROWS, MAX_SHOWN_COLUMNS));
                fitted.add_note("Only the first rows and columns are shown. The CSV has them all.");
            }
            other => fitted.0.push(other.clone()),
        }
    }
    crate::render::html::render_blocks(&fitted)
}
