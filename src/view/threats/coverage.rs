//! The answer of `options --threats`: the coverage, who stops what, and the gaps.

use super::words::{describe_list, describe_terms, exact_share, rough_percent, tag, threat_label};
use crate::party::{Allowed, EligibilityReason};
use crate::render::chart::{Chart, ChartKind};
use crate::render::{Block, Document, Ending, EndingTone, Headline, LadderBar, Table, TableCell};
use crate::rulebook::AnswerBasis;
use crate::study::coverage::{CHANCE_TOLERANCE, PartyCoverage, ThreatFigure};
use crate::study::table_study::TableMetric;
use crate::text::phrase::format_count;
use crate::view::eligibility::{describe_eligibility, describe_eligibility_mid_sentence};
use crate::view::folded_answer::{FoldedAnswer, MAX_SHOWN_ROWS};
use crate::view::footer::source_caption;

/// The most gaps that are named one by one.
const MAX_GAPS_NAMED: usize = 10;

pub fn coverage_document(coverage: &PartyCoverage, basis: &AnswerBasis) -> Document {
    let mut document = Document::default();
    document.add_headline(headline(coverage));
    add_gaps(coverage, &mut document);
    if coverage.figures.len() > 1 {
        document.add_table(members_table(coverage));
    }
    add_who_stops_what(coverage, basis, &mut document);
    if basis.explains {
        document.add_table(reasons_table(coverage));
    }
    document
}

/// Arranges the answer for a glance, with a bar for each character.
pub fn coverage_summary(coverage: &PartyCoverage, basis: &AnswerBasis) -> FoldedAnswer {
    let mut summary = FoldedAnswer {
        headline: Some(headline(coverage)),
        ..FoldedAnswer::default()
    };
    if coverage.figures.len() > 1 {
        let members = members_best_first(coverage)
            .into_iter()
            .take(MAX_SHOWN_ROWS);
        let bars = members.map(|index| member_bar(coverage, index));
        summary.main.0.push(Block::Ladder(bars.collect()));
    }
    add_gaps(coverage, &mut summary.main);
    add_who_stops_what(coverage, basis, &mut summary.main);
    summary.reasons.add_table(reasons_table(coverage));
    summary
}

fn headline(coverage: &PartyCoverage) -> Headline {
    let context = &coverage.context;
    let shares = coverage.shares(None);
    let mut headline = Headline {
        figure: Some((
            rough_percent(shares.coverage),
            tag(TableMetric::Coverage, "", shares.coverage),
        )),
        goal: format!("coverage of {}", describe_list(context)),
        hints: vec![describe_terms(context)],
        ..Headline::default()
    };
    if let [character] = context.characters.as_slice() {
        headline.who.clone_from(&character.name);
        headline
            .instructions
            .add("That is how often they stop or remove one.");
    } else {
        headline.who = "The party".into();
        headline.instructions.add(
            "That is how often one is stopped or removed, if the best placed character meets it.",
        );
    }

    let failed = 1.0 - shares.coverage - shares.gm_calls - shares.unanswered;
    let endings = [
        ("Stopped", shares.coverage, EndingTone::Success),
        ("GM's call", shares.gm_calls, EndingTone::Partial),
        ("Gets through", failed, EndingTone::Failure),
        ("No way to try", shares.unanswered, EndingTone::Botch),
    ];
    for (label, share, tone) in endings {
        if share > CHANCE_TOLERANCE {
            headline.endings.push(Ending {
                label: label.into(),
                share,
                figure: rough_percent(share),
                tag: None,
                tone,
            });
        }
    }
    headline
}

fn members_best_first(coverage: &PartyCoverage) -> Vec<usize> {
    let count = coverage.figures.len();
    let shares: Vec<f64> = (0..count)
        .map(|index| coverage.shares(Some(index)).coverage)
        .collect();
    let mut members: Vec<usize> = (0..count).collect();
    members.sort_by(|&a, &b| shares[b].total_cmp(&shares[a]));
    members
}

fn member_bar(coverage: &PartyCoverage, index: usize) -> LadderBar {
    let name = &coverage.context.characters[index].name;
    let shares = coverage.shares(Some(index));
    let mut remark = String::new();
    if shares.gm_calls > 0.0 {
        remark = format!("and {} is the GM's call", rough_percent(shares.gm_calls));
    }
    LadderBar {
        label: name.clone(),
        figure: rough_percent(shares.coverage),
        share: Some(shares.coverage),
        accuracy: remark,
        tag: tag(TableMetric::Coverage, name, shares.coverage),
        is_risk: false,
    }
}

fn members_table(coverage: &PartyCoverage) -> Table {
    let mut table = Table::new(
        "Each alone",
        &["Character"],
        &["Coverage", "GM's calls", "No way to try"],
    );
    for index in members_best_first(coverage) {
        let shares = coverage.shares(Some(index));
        let cells = [shares.coverage, shares.gm_calls, shares.unanswered]
            .map(|share| TableCell::Rough(exact_share(share)));
        let name = coverage.context.characters[index].name.clone();
        table.rows.push((vec![name], cells.into()));
    }
    table
}

fn add_gaps(coverage: &PartyCoverage, document: &mut Document) {
    let threats = &coverage.context.threats;
    let gaps = coverage.gaps();
    if gaps.is_empty() {
        let chance_at = |index: usize| coverage.figure(None, index).chance;
        let met = (0..threats.len()).filter(|&index| threats[index].share > 0.0);
        if let Some(weakest) = met.min_by(|&a, &b| chance_at(a).total_cmp(&chance_at(b))) {
            document.add_text(format!(
                "There is no gap. The weakest point is {}, at {}.",
                threat_label(&threats[weakest]),
                rough_percent(chance_at(weakest))
            ));
        }
        return;
    }
    let mut lines = Vec::new();
    for &index in gaps.iter().take(MAX_GAPS_NAMED) {
        let threat = &threats[index];
        let share = rough_percent(threat.share);
        lines.push(format!(
            "{}, {share} of the list. {}",
            threat_label(threat),
            explain_gap(coverage, index)
        ));
    }
    if gaps.len() > MAX_GAPS_NAMED {
        let more = (gaps.len() - MAX_GAPS_NAMED) as u64;
        lines.push(format!(
            "And {}.",
            format_count(more, "more threat", "more threats")
        ));
    }
    document.add_list("The gaps, which nobody has a chance against:", lines);
}

/// Gives the reason of the character who comes nearest to meeting a threat.
fn explain_gap(coverage: &PartyCoverage, threat_index: usize) -> String {
    let distance =
        |figure: &ThreatFigure| match figure.verdict.as_ref().map(|verdict| &verdict.reason) {
            Some(EligibilityReason::MeetsRequirements(_)) => 0,
            Some(EligibilityReason::NoRulesFor { .. }) | None => 4,
            Some(_) if figure.allowed() == Allowed::GmCall => 1,
            Some(EligibilityReason::Lacks(_) | EligibilityReason::NotLearnt(_)) => 2,
            Some(_) => 3,
        };
    let members = coverage.context.characters.iter().zip(&coverage.figures);
    let figures = members.map(|(character, figures)| (&character.name, &figures[threat_index]));
    let Some((name, figure)) = figures.min_by_key(|(_, figure)| distance(figure)) else {
        return String::new();
    };
    match (&figure.verdict, figure.allowed(), &figure.missing_number) {
        (None, ..) => "Nobody has an action for it.".into(),
        (_, Allowed::Yes, Some(number)) => {
            format!("{name} may try, but the roster doesn't give their {number}.")
        }
        (_, Allowed::Yes, None) => format!("{name} may try, but no roll of theirs can do it."),
        (Some(verdict), Allowed::GmCall, _) => {
            format!(
                "For {name} it is the GM's call: {}.",
                describe_eligibility_mid_sentence(verdict)
            )
        }
        (Some(verdict), ..) => format!("{name}: {}.", describe_eligibility_mid_sentence(verdict)),
    }
}

fn figure_cell(figure: &ThreatFigure) -> TableCell {
    if figure.allowed() == Allowed::GmCall {
        TableCell::Short("GM".into())
    } else {
        TableCell::Rough(exact_share(figure.chance))
    }
}

fn add_who_stops_what(coverage: &PartyCoverage, basis: &AnswerBasis, document: &mut Document) {
    let context = &coverage.context;
    let mut table = Table::new("Who stops what", &["Threat"], &[]);
    let mut members: Vec<Option<usize>> = (0..context.characters.len()).map(Some).collect();
    table.columns.extend(
        context
            .characters
            .iter()
            .map(|character| character.name.clone()),
    );
    if members.len() > 1 {
        members.insert(0, None);
        table.columns.insert(0, "Party".into());
    }
    for (index, threat) in context.threats.iter().enumerate() {
        let cells = members
            .iter()
            .map(|&member| figure_cell(coverage.figure(member, index)));
        table
            .rows
            .push((vec![threat_label(threat)], cells.collect()));
    }
    let subtitle =
        "The chance to stop each threat as it is cast, or to remove one that is in place.";
    let chart = Chart::new(ChartKind::Heatmap, &table, subtitle, &source_caption(basis));
    document.add_chart("who-stops-what", chart);

    table.columns.insert(0, "How often".into());
    for ((_, cells), threat) in table.rows.iter_mut().zip(&context.threats) {
        cells.insert(0, TableCell::Rough(exact_share(threat.share)));
    }
    document.add_table(table);
}

/// Says for each threat and character what they would use, or why they cannot.
fn reasons_table(coverage: &PartyCoverage) -> Table {
    let context = &coverage.context;
    let mut table = Table::new("", &["Threat", "Character"], &["Chance", "Why"]);
    for (index, threat) in context.threats.iter().enumerate() {
        let label = threat_label(threat);
        for (character, figures) in context.characters.iter().zip(&coverage.figures) {
            let figure = &figures[index];
            let mut why = figure
                .verdict
                .as_ref()
                .map(describe_eligibility)
                .unwrap_or_default();
            if let Some(action) = figure.action
                && figure.chance > 0.0
            {
                why += &format!(". Uses {}", action.label);
                if figure.spend > 0 {
                    why += &format!(", and spends {}", figure.spend);
                }
            }
            let labels = vec![label.clone(), character.name.clone()];
            table
                .rows
                .push((labels, vec![figure_cell(figure), TableCell::Prose(why)]));
        }
    }
    table
}
