//! The tables and chart for the results of one encounter.

use super::verdict::{describe_fight_verdict, describe_scoring, verdict_table};
use crate::fight::{Encounter, FightMetric, FightMetricKind, FightResults, FightTopic, SpellFate};
use crate::render::chart::{Chart, ChartKind};
use crate::render::{Document, Table, TableCell};
use crate::stats::Estimate;
use crate::text::keyword_enum::Word;
use crate::text::phrase::{capitalised, format_count, format_list};
use crate::view::footer::source_caption;

/// The uptime chart has room for this many rounds.
const MAX_ROUNDS_CHARTED: usize = 20;

/// The note that explains the words in the tables of [`result_tables`].
pub const TABLE_LEGEND: &str = "Collateral is effects removed that the dispeller's side wanted \
    kept. Idle is rounds with no action used. Running out is ending with too little for any \
    tactic. A dash is what never happened.";

pub fn document(encounter: &Encounter, results: &FightResults) -> Document {
    let verdict = results.verdict();
    let mut document = Document::titled(describe_fight_verdict(encounter, &verdict));
    let fights = format_count(results.trials, "fight", "fights");
    let rounds = format_count(encounter.rounds as u64, "round", "rounds");
    let sides = describe_sides(encounter);
    document.add_text(format!(
        "{}: {fights} of {rounds}. {sides}.",
        encounter.title
    ));

    let [spells, combatants, uptime] = result_tables(results);
    document.add_table(verdict_table(encounter, &verdict));
    document.add_table(spells);
    document.add_table(combatants);
    document.add_chart("encounter", uptime_chart(encounter, results, &uptime));
    document.add_table(uptime);

    document.add_note(describe_scoring(encounter));
    document.add_note(TABLE_LEGEND);
    document.add_note(
        "Figures show the digits that their 95% intervals support; the CSV gives the intervals.",
    );
    document
}

/// Gives, for example, "Wardens (Abjurer and Priest) against Cult (Acolyte)".
pub fn describe_sides(encounter: &Encounter) -> String {
    let mut sides = Vec::new();
    for (side, side_name) in encounter.side_names.iter().enumerate() {
        let members = encounter
            .combatants
            .iter()
            .filter(|combatant| combatant.side == side);
        let names = format_list(members.map(|combatant| &combatant.name), "and");
        sides.push(match side_name {
            Some(side_name) => format!("{side_name} ({names})"),
            None => names,
        });
    }
    sides.join(" against ")
}

/// Names whom or what a metric is about: a spell, a combatant, a spell on its bearer, or a side.
pub fn metric_subject(metric: &FightMetric) -> String {
    match (&metric.spell, &metric.combatant) {
        (Some(spell), Some(bearer)) => format!("{spell} on {bearer}"),
        (Some(spell), None) => spell.clone(),
        (None, Some(combatant)) => combatant.clone(),
        (None, None) => metric.qualifier.clone(),
    }
}

/// Names what a metric measures, without its subject.
pub fn figure_name(metric: &FightMetric) -> String {
    match metric.kind {
        FightMetricKind::Casts => "Casts".into(),
        FightMetricKind::Fate(SpellFate::Fizzled) => "Fizzles".into(),
        FightMetricKind::Fate(SpellFate::Lands) => "Lands whole".into(),
        FightMetricKind::Fate(fate) => capitalised(fate.word()),
        FightMetricKind::Reflected => "Reflected".into(),
        FightMetricKind::Count(count) => capitalised(&count.word().replace('_', " ")),
        FightMetricKind::Spent(resource) => format!("Spends {resource}"),
        FightMetricKind::RunsDry(resource) => format!("Runs out of {resource}"),
        FightMetricKind::Uptime(round) => format!("Round {round}"),
        FightMetricKind::Score(_) => "Average score".into(),
        FightMetricKind::Wins(_) => "Wins".into(),
        FightMetricKind::Draw => "Draws".into(),
    }
}

/// Builds the tables of spells, of combatants and of uptime, in that order.
pub fn result_tables(results: &FightResults) -> [Table; 3] {
    let mut spell_entries = Vec::new();
    let mut combatant_entries = Vec::new();
    let mut uptime_entries = Vec::new();
    for metric in &results.metrics {
        let estimate = with_zero_as_dash(results.estimate(metric));
        let subject = metric_subject(metric);
        match metric.kind.topic() {
            FightTopic::Spell => {
                spell_entries.push((
                    vec![subject],
                    figure_name(metric),
                    TableCell::Figure(estimate),
                ));
            }
            FightTopic::Combatant => {
                let labels = vec![figure_name(metric)];
                combatant_entries.push((labels, subject, TableCell::Figure(estimate)));
            }
            FightTopic::Uptime => {
                let round = metric.qualifier.clone();
                uptime_entries.push((vec![subject], round, TableCell::Rough(estimate)));
            }
            FightTopic::Verdict => {}
        }
    }
    let spells_title = "Spells: casts in a fight, and what becomes of a cast";
    let combatants_title = "Combatants: averages in a fight, and the chance of running dry";
    let uptime_title = "Chance that each effect or item is up at the end of each round";
    [
        Table::pivot(spells_title, &["Spell"], spell_entries),
        Table::pivot(combatants_title, &[""], combatant_entries),
        Table::pivot(uptime_title, &["Effect"], uptime_entries),
    ]
}

/// Drops a value of zero, so that what never happened is a dash and the eye goes to what did.
fn with_zero_as_dash(estimate: Estimate) -> Estimate {
    Estimate {
        value: estimate.value.filter(|&value| value > 0.0),
        ..estimate
    }
}

/// Draws the uptime table of [`result_tables`] as a heatmap.
pub fn uptime_chart(encounter: &Encounter, results: &FightResults, uptime: &Table) -> Chart {
    // Every round of a long fight won't fit, so take rounds at even steps.
    let step = uptime.columns.len().div_ceil(MAX_ROUNDS_CHARTED).max(1);
    let mut table = Table::new("Uptime of each effect", &["Effect"], &[]);
    table.columns = uptime.columns.iter().step_by(step).cloned().collect();
    for (labels, row) in &uptime.rows {
        let charted_rounds = row.iter().step_by(step).cloned().collect();
        table.rows.push((labels.clone(), charted_rounds));
    }
    let subtitle = format!(
        "{}: the chance that it is up at the end of the round. A dash is what never happened.",
        encounter.title
    );
    let caption = source_caption(&results.basis);
    Chart::new(ChartKind::Heatmap, &table, &subtitle, &caption).with_columns_label("Round")
}
