//! An answer arranged for a glance: its opening, what matters most, and the rest folded away.

use super::answer::{bar_blocks, possible_metrics};
use super::compare_rulebooks::one_line_summary;
use super::options::{
    best_chance_bars, document, odds_tables, reasons_table, solution_opening, threat_name,
};
use crate::mechanic::Metric;
use crate::render::{Block, Document, Headline};
use crate::study::Cell;
use crate::study::options::{PartyOptions, PartySolution};
use crate::study::rulebook_survey::RulebookSurvey;

/// A page with more rows than this in one table would be slow to draw. The CSV has them all.
pub const MAX_SHOWN_ROWS: usize = 200;

#[derive(Default)]
pub struct FoldedAnswer {
    /// The title, or the answer in a sentence. It may be empty if there is a headline.
    pub lead: String,
    pub headline: Option<Headline>,
    /// What is shown under the opening.
    pub main: Document,
    /// Further figures, for whoever unfolds them.
    pub more: Document,
    /// Why each character can or cannot, for whoever asks why.
    pub reasons: Document,
}

impl FoldedAnswer {
    /// Opens with a document's heading and headline, and shows all the rest.
    pub fn of_document(document: &Document) -> FoldedAnswer {
        let mut summary = FoldedAnswer::default();
        let mut rest = document.0.as_slice();
        if let [Block::Heading(_, heading), after @ ..] = rest {
            summary.lead.clone_from(heading);
            rest = after;
        }
        if let [Block::Headline(headline), after @ ..] = rest {
            summary.headline = Some(headline.clone());
            rest = after;
        }
        summary.main = Document(rest.to_vec());
        summary
    }

    /// Summarises the `document` of a single cell. Every figure is folded away, with its digits.
    pub fn of_cell(document: &Document, cell: &Cell) -> FoldedAnswer {
        let mut summary = FoldedAnswer::of_document(document);
        summary.remove_charts();
        let figures = cell.figures().iter();
        let metrics: Vec<Metric> = figures.map(|figure| figure.metric.clone()).collect();
        summary.more = Document(bar_blocks(cell, &possible_metrics(cell, &metrics)));
        summary
    }

    /// Summarises the `document` of `options`.
    pub fn of_options(document: &Document, options: &PartyOptions) -> FoldedAnswer {
        let mut summary = FoldedAnswer::of_document(document);
        summary.remove_charts();
        if options.caster.is_none()
            && let [(threat, characters)] = options.threats.as_slice()
        {
            let mut bars = best_chance_bars(options, threat, characters);
            bars.truncate(MAX_SHOWN_ROWS);
            if !bars.is_empty() {
                // Bars take the table's place, after the line that says what is faced.
                summary
                    .main
                    .0
                    .retain(|block| !matches!(block, Block::Table(_)));
                summary.main.0.insert(1, Block::Ladder(bars));
            }
        }

        for (threat, characters) in &options.threats {
            if options.threats.len() > 1 {
                summary.more.add_text(threat_name(threat));
                summary.reasons.add_text(threat_name(threat));
            }
            for table in odds_tables(options, threat, characters, &[], None) {
                summary.more.add_table(table);
            }
            summary.reasons.add_table(reasons_table(characters));
        }
        summary
    }

    /// Opens with the strength that was found, and then summarises the party's options against it.
    pub fn of_party_solution(solution: &PartySolution) -> FoldedAnswer {
        let options = &solution.options;
        let party = FoldedAnswer::of_options(&document(options, false), options);
        let mut whole = solution_opening(solution);
        whole.0.extend(party.opening().0);
        whole.0.extend(party.main.0);
        FoldedAnswer {
            more: party.more,
            reasons: party.reasons,
            ..FoldedAnswer::of_document(&whole)
        }
    }

    /// Summarises the `document` of all that differs between two rulebooks. Its tables are folded away.
    pub fn of_survey(document: &Document, survey: &RulebookSurvey) -> FoldedAnswer {
        let mut summary = FoldedAnswer::of_document(document);
        summary.lead = one_line_summary(survey);
        let is_section = |block: &Block| matches!(block, Block::Heading(2, _));
        if let Some(first_section) = summary.main.0.iter().position(is_section) {
            summary.more = Document(summary.main.0.split_off(first_section));
        }
        summary
    }

    /// Gives what the answer opens with.
    pub fn opening(&self) -> Document {
        let mut opening = Document::default();
        if !self.lead.is_empty() {
            opening.add_text(&self.lead);
        }
        if let Some(headline) = &self.headline {
            opening.add_headline(headline.clone());
        }
        opening
    }

    /// Leads with the user's own heading, and puts it on each chart. The old lead comes under it.
    pub fn retitle(&mut self, title: &str) {
        let mut whole = Document::default();
        if !self.lead.is_empty() {
            whole.add_heading(1, &self.lead);
        }
        whole.0.append(&mut self.main.0);
        whole.retitle(title);
        let retitled = FoldedAnswer::of_document(&whole);
        self.lead = retitled.lead;
        self.main = retitled.main;
    }

    fn remove_charts(&mut self) {
        self.main
            .0
            .retain(|block| !matches!(block, Block::Chart(..)));
    }
}
