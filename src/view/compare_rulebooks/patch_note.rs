//! A change of rules as a short post: what changed, what that does, one table and one chart.

use indexmap::IndexMap;

use super::document::describe_lack_of_effects;
use super::effect_words::{effects_chart, effects_table};
use super::effects::{EffectDirection, OddsEffect, distinct_effects, main_effects};
use super::finding_tables::describe_time_unit_changes;
use crate::render::chart::Chart;
use crate::render::{Block, Document, Table, chat, html, markdown, mediawiki};
use crate::rulebook::{AnswerBasis, CitedRules, RuleChange};
use crate::study::rulebook_survey::RulebookSurvey;
use crate::text::phrase::{capitalised, format_count};
use crate::view::footer::{footer_document, source_caption};
use crate::view::rule_changes::{
    describe_newly_possible, describe_no_longer_possible, describe_rule_change,
};

/// A note has fewer words than this in every format, even if each sign of its markup counts as one.
const WORD_LIMIT: usize = 300;
/// A note of this size still fits in one chat message.
const MAX_CHAT_BYTES: usize = 1800;

const MAX_RULES: usize = 10;
/// Of rules that move none of the typical rolls, this many are spelt out for each owner.
const MAX_LESSER_RULES: usize = 2;
const MAX_EFFECTS: usize = 5;
const MAX_OTHER_NEWS: usize = 4;
const MAX_TABLE_ROWS: usize = 12;
const MAX_TABLE_COLUMNS: usize = 6;
/// A new action or modifier whose rules take more words than this is only named.
const MAX_WORDS_FOR_NEW_ENTRY: usize = 30;
/// The most characters of the rules' title that go into the name of the chart's file.
const MAX_TITLE_IN_FILE_NAME: usize = 40;

/// A patch note, with the little small print that it has room for.
pub struct PatchNote {
    pub document: Document,
    pub basis: AnswerBasis,
}

/// All that a note could say, from which the most that fits is taken.
struct NoteMaterial<'a> {
    survey: &'a RulebookSurvey,
    rules: Vec<String>,
    effects: Vec<OddsEffect<'a>>,
    /// What can or cannot now be done, and other changes that have no figure.
    other_news: Vec<String>,
    /// The first table and chart of the question that was compared, if there is one.
    question_table: Option<&'a Table>,
    question_chart: Option<&'a Chart>,
    caption: String,
}

/// How many items of each part a note shows.
#[derive(Clone, Copy)]
struct NoteLengths {
    rules: usize,
    effects: usize,
    other_news: usize,
    table_rows: usize,
}

impl PatchNote {
    /// Writes the note of a survey. With `question`, the answer of one comparison, the table and
    /// the chart are taken from that. Room is left for the user's own `title`.
    pub fn new(
        survey: &RulebookSurvey,
        question: Option<&Document>,
        full_basis: &AnswerBasis,
        title: &str,
    ) -> PatchNote {
        let basis = brief_basis(full_basis, &survey.titles);
        let mut other_news = describe_newly_possible(survey);
        other_news.extend(describe_no_longer_possible(survey));
        other_news.extend(describe_time_unit_changes(survey));
        let material = NoteMaterial {
            survey,
            rules: describe_rules(survey),
            effects: distinct_effects(survey),
            other_news,
            question_table: question.and_then(|answer| answer.tables().next()),
            question_chart: question.and_then(|answer| Some(answer.charts().next()?.1)),
            caption: source_caption(&basis),
        };

        let mut surroundings = footer_document(&basis);
        surroundings.add_heading(1, title);
        let mut lengths = material.greatest_lengths();
        loop {
            let document = material.document(lengths);
            if fits(&document, &surroundings) || !lengths.shorten() {
                return PatchNote { document, basis };
            }
        }
    }
}

impl NoteLengths {
    /// Takes an item from the part that can best spare one. It is false if nothing is left to take.
    fn shorten(&mut self) -> bool {
        let parts = [
            // Players cannot follow a rule that they were not told of, so the rules give way last.
            (&mut self.rules, 1),
            (&mut self.effects, 4),
            (&mut self.table_rows, 2),
            (&mut self.other_news, 10),
        ];
        // The higher a part's weight, the sooner it gives way. Each keeps its first item longest.
        let longest = parts
            .into_iter()
            .max_by_key(|(count, weight)| count.saturating_sub(1) * weight + (**count).min(1));
        match longest {
            Some((count, _)) if *count > 0 => {
                *count -= 1;
                true
            }
            _ => false,
        }
    }
}

impl NoteMaterial<'_> {
    fn greatest_lengths(&self) -> NoteLengths {
        let table_rows = self.question_table.map_or(0, |table| table.rows.len());
        NoteLengths {
            rules: self.rules.len().min(MAX_RULES),
            effects: self.effects.len().min(MAX_EFFECTS),
            other_news: self.other_news.len().min(MAX_OTHER_NEWS),
            table_rows: table_rows.min(MAX_TABLE_ROWS),
        }
    }

    fn document(&self, lengths: NoteLengths) -> Document {
        let [before, after] = &self.survey.titles;
        let mut document = Document::titled(format!("Patch note: {after}"));
        if self.rules.is_empty() {
            document.add_text(format!("No rule differs from {before}."));
            return document;
        }
        let rules = first_items(&self.rules, lengths.rules, ["more change", "more changes"]);
        document.add_list(&format!("What changes from {before}:"), rules);

        let effects = main_effects(&self.effects, lengths.effects);
        // What is new is among the other news, and its odds are in the table.
        let mut news = Vec::new();
        for effect in &effects {
            if effect.direction != EffectDirection::New {
                news.push(effect.describe_briefly());
            }
        }
        news.extend(first_items(
            &self.other_news,
            lengths.other_news,
            ["more effect", "more effects"],
        ));
        document.add_list("What that means at the table:", news);
        if self.effects.is_empty() && self.other_news.is_empty() {
            document.add_text(describe_lack_of_effects(self.survey));
        }

        let chart = if let Some(table) = self.question_table {
            self.add_question_table(&mut document, table, lengths.table_rows);
            self.question_chart.cloned()
        } else {
            document.add_table(effects_table(&effects));
            effects_chart(&effects, &format!("From {before} to {after}"), "")
        };
        if let Some(mut chart) = chart {
            chart.caption.clone_from(&self.caption);
            document.add_chart(chart_file_stem(after), chart);
        }
        document
    }

    fn add_question_table(&self, document: &mut Document, table: &Table, row_count: usize) {
        if let Some(chart) = self.question_chart {
            document.add_text(&chart.subtitle);
        }
        document.add_table(table.truncated(row_count, MAX_TABLE_COLUMNS));
        if row_count < table.rows.len() || MAX_TABLE_COLUMNS < table.columns.len() {
            document.add_text("Only the start of the table fits here.");
        }
    }
}

/// Keeps the engine, the trials and the seed, and names the rules by their titles.
fn brief_basis(full_basis: &AnswerBasis, titles: &[String; 2]) -> AnswerBasis {
    let mut basis = full_basis.clone();
    basis.notes.clear();
    basis.explains = false;
    basis.rules.clear();
    for title in titles {
        basis.rules.insert(title.clone(), CitedRules::default());
    }
    basis
}

/// Gives a sentence for each rule that moves the odds, and for each thing that is added or taken
/// away. Other rules come last, and are only counted if one owner has several.
///
/// New names come first, since the other sentences use them.
fn describe_rules(survey: &RulebookSurvey) -> Vec<String> {
    let mut sentences = Vec::new();
    for [old, new] in &survey.renames {
        sentences.push(format!("{} is now called {new}.", capitalised(old)));
    }
    let mut lesser_by_owner = IndexMap::<&str, Vec<&RuleChange>>::new();
    for (index, change) in survey.changes.iter().enumerate() {
        let mut findings = survey.findings.iter();
        if change.key().is_table() || findings.any(|finding| finding.causes.contains(&index)) {
            sentences.push(describe_rule_briefly(change));
        } else {
            let owner = &change.key().owner().heading;
            lesser_by_owner.entry(owner).or_default().push(change);
        }
    }
    for (owner, changes) in lesser_by_owner {
        if changes.len() > MAX_LESSER_RULES && !owner.is_empty() {
            let count = changes.len();
            sentences.push(format!(
                "{}: {count} rules are new or changed.",
                capitalised(owner)
            ));
        } else {
            sentences.extend(changes.into_iter().map(describe_rule_briefly));
        }
    }
    sentences
}

fn describe_rule_briefly(change: &RuleChange) -> String {
    let sentence = describe_rule_change(change);
    match change {
        RuleChange::Added(keys) if count_words(&sentence) > MAX_WORDS_FOR_NEW_ENTRY => {
            capitalised(&keys[0].sentence()) + "."
        }
        _ => sentence,
    }
}

/// Gives the first `count` items, and then says how many are left out.
fn first_items(items: &[String], count: usize, [singular, plural]: [&str; 2]) -> Vec<String> {
    let mut shown = items[..count].to_vec();
    if count < items.len() {
        let left_out = format_count((items.len() - count) as u64, singular, plural);
        shown.push(format!("And {left_out}."));
    }
    shown
}

/// Names the chart after the rules, since all of a wiki's pictures share one set of names.
fn chart_file_stem(title: &str) -> String {
    let start: String = title.chars().take(MAX_TITLE_IN_FILE_NAME).collect();
    html::anchor(&format!("patch note {start}"))
}

/// Tells whether a note, with the title and small print that go around it, is short in every format.
fn fits(note: &Document, surroundings: &Document) -> bool {
    let blocks: Vec<Block> = note.0.iter().chain(&surroundings.0).cloned().collect();
    let whole = Document(blocks);
    let message = chat::render(&whole);
    message.len() <= MAX_CHAT_BYTES
        && count_words(&message) < WORD_LIMIT
        && count_words(&mediawiki::render(&whole, Some("png"))) < WORD_LIMIT
        && count_words(&markdown::render(&whole, Some("png"))) < WORD_LIMIT
}

fn count_words(text: &str) -> usize {
    text.split_whitespace().count()
}
