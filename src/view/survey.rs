//! Everything that differs between two rulebooks: rules in words, then their effect on the odds.

use super::compare::{before_and_after, change, columns, rows, side_names, three_slots};
use super::footer::caption;
use super::grid::{rolled, slot, value_of};
use super::tidy::Tidy;
use crate::question::{Input, Kind};
use crate::render::chart::{Chart, Form};
use crate::render::{Document, Records, Slot, Table, number};
use crate::study::compare::Pair;
use crate::study::survey::{Finding, Survey};
use crate::text::phrase::dice;
use crate::text::words::Word;

const LARGEST_SHOWN: usize = 5;

pub fn records(survey: &Survey) -> Records<'_> {
    let tidy = Tidy::new(Kind::ALL, survey.basis.settings.seed);
    let pairs = survey.findings.iter().flat_map(|finding| &finding.pairs);
    Records {
        columns: columns(&tidy),
        rows: Box::new(pairs.flat_map(move |pair| rows(&tidy, pair))),
    }
}

/// `level` is that of its headings.
pub fn body(survey: &Survey, level: usize) -> Document {
    let mut document = Document::default();
    if survey.changes.is_empty() {
        document.text("The two rulebooks have the same rules.");
        return document;
    }
    document.list(
        "Rules that changed:",
        survey.changes.iter().map(|change| format!("{}.", change.words)),
    );
    document.list("Now possible:", survey.now_possible.iter().map(|deed| format!("{deed}.")));
    document
        .list("No longer possible:", survey.now_impossible.iter().map(|deed| format!("{deed}.")));
    if survey.findings.is_empty() {
        document.text(
            "No typical roll has different odds. To look at a particular case, add a question.",
        );
        return document;
    }

    let spend = |pair: &Pair| before_and_after(pair, |side| value_of(side, Input::Spend));
    // A change in an average can't be ranked with a change in a chance.
    let has_chances = survey.findings.iter().any(|finding| finding.metric.is_chance());
    let mut ranked: Vec<(&Finding, &Pair, f64)> = survey
        .findings
        .iter()
        .filter(|finding| finding.metric.is_chance() == has_chances)
        .flat_map(|finding| {
            let sign = if finding.metric.is_unwelcome() { -1.0 } else { 1.0 };
            let gain = move |pair: &Pair| Some(sign * pair.change(&finding.metric)?.value?);
            finding.pairs.iter().filter_map(move |pair| Some((finding, pair, gain(pair)?)))
        })
        .filter(|(.., change)| change.abs() > 1e-10)
        .collect();
    ranked.sort_by_key(|(.., change)| (-change * 1e10) as i64);
    let (rises, falls) = ranked.split_at(ranked.partition_point(|(.., change)| *change > 0.0));
    let largest: Vec<_> = rises
        .iter()
        .take(LARGEST_SHOWN)
        .chain(&falls[falls.len().saturating_sub(LARGEST_SHOWN)..])
        .collect();
    let case = |pair: &Pair| {
        format!("{}, spend {}", dice(pair.sides[1].inputs[Input::Pool].unwrap_or(0)), spend(pair))
    };
    let told = |&&(finding, pair, _): &&(&Finding, &Pair, f64)| {
        let [old, new] = pair.sides.each_ref().map(|side| slot(side, &finding.metric).text());
        let moved =
            pair.change(&finding.metric).map(|change| number::change(&change)).unwrap_or_default();
        format!(
            "{moved}: {} ({}). {}: {old} to {new}.",
            finding.title,
            case(pair),
            finding.metric.label()
        )
    };
    document.list("Largest gains:", largest.iter().filter(|(.., change)| *change > 0.0).map(told));
    document.list(
        "Largest losses:",
        largest.iter().rev().filter(|(.., change)| *change < 0.0).map(told),
    );
    let bars = largest.iter().map(|(finding, pair, _)| {
        let who = Some(&*pair.sides[1].context.label)
            .filter(|label| !label.is_empty())
            .unwrap_or("Plain dice");
        (
            vec![format!("{who}: {}, {}", pair.sides[1].context.ask.kind, case(pair))],
            vec![change(pair, &finding.metric)],
        )
    });
    let bars =
        Table { rows: bars.collect(), ..Table::new("The largest gains and losses", &[""], &[""]) };
    let subtitle = format!("From {} to {}", survey.names[0], survey.names[1]);
    document.chart(
        "compare",
        Chart::new(Form::Bars, &bars, &subtitle, &caption(&survey.basis))
            .measuring("Change in the action's main figure"),
    );

    let [base, variant] = side_names(survey.names.clone());
    for finding in &survey.findings {
        document.heading(level, &finding.title);
        let mut table = Table::new(
            finding.metric.label(),
            &["Dice", "Spend"],
            &["Difficulty rolled", &base, &variant, "Change"],
        );
        table.rows.extend(finding.pairs.iter().map(|pair| {
            let difficulty = Slot::Short(before_and_after(pair, |side| rolled(side).text()));
            (
                vec![value_of(&pair.sides[1], Input::Pool), spend(pair)],
                [vec![difficulty], three_slots(pair, &finding.metric)].concat(),
            )
        }));
        document.table(table);
    }
    document
}

pub fn document(survey: &Survey) -> Document {
    let mut document = Document::titled(format!("From {} to {}", survey.names[0], survey.names[1]));
    document.0.extend(body(survey, 2).0);
    document
}
