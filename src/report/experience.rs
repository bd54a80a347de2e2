//! The chapter on whether a game's buys are fairly priced.

use super::writer::file_slug;
use crate::engine::Runner;
use crate::error::Audience;
use crate::render::{Block, Document};
use crate::rulebook::Rulebook;
use crate::study::coverage::{CoverageSetting, CoverageTerms, ThreatSource};
use crate::study::experience::{BuyRequest, XpAdvice};
use crate::text::phrase::format_count;
use crate::view::footer::small_print;
use crate::view::threats::prices_document;

/// Tells whether a rulebook has prices, and characters and threats to judge them on.
pub fn has_chapter(book: &Rulebook) -> bool {
    let stand_ins = &book.stand_ins;
    book.has_xp_prices()
        && !stand_ins.characters.is_empty()
        && !stand_ins.threats.threats.is_empty()
}

pub fn chapter_body(book: &Rulebook, runner: &Runner) -> Document {
    let setting = CoverageSetting {
        roster: None,
        who: Vec::new(),
        threats: ThreatSource::Rulebook,
        terms: CoverageTerms::default(),
    };
    let mut body = Document::default();
    let runner = runner.without_progress();
    let advice = match XpAdvice::evaluate(book, &setting, &BuyRequest::default(), &runner, 1) {
        Ok(advice) => advice,
        Err(error) => {
            let reason = error.message(Audience::Page);
            body.add_note(format!(
                "The prices cannot be judged under these rules: {reason}"
            ));
            return body;
        }
    };
    let context = &advice.context;
    let basis = context.basis(&runner);
    body.add_heading(3, format!("Are the buys of {} fairly priced?", book.title));
    body.add_text(format!(
        "A character's coverage is how often they stop or remove a threat, alone. This is what one \
         more dot or one purchase adds to it, for {} against {}. It counts nothing else that a \
         trait is good for.",
        format_count(
            context.characters.len() as u64,
            "typical character",
            "typical characters"
        ),
        format_count(
            context.threats.len() as u64,
            "usual threat",
            "usual threats"
        ),
    ));
    for mut block in prices_document(&advice, &basis).0 {
        if let Block::Chart(name, chart) = &mut block {
            *name = format!("{}-{name}", file_slug(book));
            // The page has no room for each of the report's charts twice.
            chart.has_broad_drawing = false;
        }
        body.0.push(block);
    }
    body.add_note(small_print(&basis));
    body
}
