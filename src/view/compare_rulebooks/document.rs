//! Puts together a comparison of rulebooks: the rules in words, then their effect on the odds.

use super::effect_words::effects_chart;
use super::effects::{EffectDirection, distinct_effects, main_effects};
use super::finding_tables::{add_finding_tables, describe_time_unit_changes};
use crate::question::Kind;
use crate::render::{Document, Records};
use crate::study::rulebook_survey::RulebookSurvey;
use crate::text::phrase::format_count;
use crate::view::compare::{csv_columns, csv_rows};
use crate::view::csv_layout::CsvLayout;
use crate::view::footer::source_caption;
use crate::view::rule_changes::{
    add_rank_reversals, describe_newly_possible, describe_no_longer_possible, describe_rule_change,
};

/// The lists of gains and losses have this many effects between them.
const MAX_EFFECTS: usize = 8;

fn title(survey: &RulebookSurvey) -> String {
    let [before, after] = &survey.titles;
    format!("From {before} to {after}")
}

pub fn document(survey: &RulebookSurvey) -> Document {
    let mut document = Document::titled(title(survey));
    document.0.extend(document_without_title(survey, 2).0);
    document
}

/// Builds the comparison without its title, so that it can be part of a longer document.
pub fn document_without_title(survey: &RulebookSurvey, heading_level: usize) -> Document {
    let mut document = Document::default();
    if survey.changes.is_empty() {
        document.add_text("The two rulebooks have the same rules.");
        return document;
    }
    document.add_list(
        "Rules that changed:",
        survey.changes.iter().map(describe_rule_change),
    );
    document.add_list("Now possible:", describe_newly_possible(survey));
    document.add_list("No longer possible:", describe_no_longer_possible(survey));
    add_rank_reversals(&mut document, &survey.reversals);
    if survey.findings.is_empty() {
        document.add_text(format!(
            "{} To see a particular case, or who in a party may do what, compare that question.",
            describe_lack_of_effects(survey)
        ));
        return document;
    }

    let all_effects = distinct_effects(survey);
    let effects = main_effects(&all_effects, MAX_EFFECTS);
    for (introduction, direction) in [
        ("Largest gains:", EffectDirection::Gain),
        ("Largest losses:", EffectDirection::Loss),
        ("The odds of what is new:", EffectDirection::New),
    ] {
        let listed = effects
            .iter()
            .filter(|effect| effect.direction == direction);
        document.add_list(introduction, listed.map(|effect| effect.describe()));
    }
    let unit_changes = describe_time_unit_changes(survey);
    if effects.is_empty() && unit_changes.is_empty() {
        document.add_text(describe_lack_of_effects(survey));
    }
    document.add_list("Timed in another unit:", unit_changes);
    if let Some(chart) = effects_chart(&effects, &title(survey), &source_caption(&survey.basis)) {
        document.add_chart("compare", chart);
    }
    add_finding_tables(&mut document, survey, heading_level);
    document
}

/// Says why a survey has no gain or loss to tell of.
pub fn describe_lack_of_effects(survey: &RulebookSurvey) -> &'static str {
    if survey.findings.is_empty() {
        "None of the typical rolls that were tried has different odds."
    } else {
        "None of the typical rolls that were tried gains or loses enough to notice."
    }
}

/// Gives the largest effect on the odds in a sentence, with its figures.
pub fn describe_main_effect(survey: &RulebookSurvey) -> Option<String> {
    Some(distinct_effects(survey).first()?.describe_for_a_glance())
}

/// Says how many rules differ, and gives their largest effect.
pub fn one_line_summary(survey: &RulebookSurvey) -> String {
    let [before, _] = &survey.titles;
    if survey.changes.is_empty() {
        return format!("No rule differs from {before}.");
    }
    let rules_differ = format_count(survey.changes.len() as u64, "rule differs", "rules differ");
    match describe_main_effect(survey) {
        Some(effect) => format!("{rules_differ} from {before}. {effect}"),
        None => format!("{rules_differ} from {before}."),
    }
}

pub fn records(survey: &RulebookSurvey) -> Records<'_> {
    let mut layout = CsvLayout::new(Kind::WITH_OWN_RULES, survey.basis.settings.seed);
    for finding in &survey.findings {
        let sample = &finding.sample;
        layout = layout.with_columns_for(&sample.situation, |input| sample.inputs[input].is_some());
    }
    let pairs = survey.findings.iter().flat_map(|finding| &finding.pairs);
    Records {
        columns: csv_columns(&layout),
        rows: Box::new(pairs.flat_map(move |pair| csv_rows(&layout, pair))),
    }
}
