//! One fight's figures.

use super::verdict::{scoring, verdict_in_words, verdict_table};
use crate::fight::{Encounter, Fate, Outcomes, Reading, Topic, Tracked};
use crate::render::chart::{Chart, Form};
use crate::render::{Document, Field, Records, Slot, Table};
use crate::stats::Estimate;
use crate::text::phrase::{capitalised, counted, list};
use crate::text::words::Word;
use crate::view::footer::caption;
use crate::view::tidy::{effort, interval, names};

const TOPICS: [(Topic, &str, &[&str]); 3] = [
    (Topic::Spell, "Spells: casts in a fight, and what becomes of a cast", &["Spell"]),
    (Topic::Combatant, "Combatants: averages in a fight, and the chance of running dry", &[""]),
    (Topic::Uptime, "Chance that each effect or item is up at the end of each round", &["Effect"]),
];

pub fn subject(reading: &Reading) -> String {
    match (&reading.spell, &reading.combatant) {
        (Some(spell), Some(bearer)) => format!("{spell} on {bearer}"),
        (None, None) => reading.of.clone(),
        (spell, combatant) => spell.iter().chain(combatant).cloned().collect(),
    }
}

pub fn figure_name(reading: &Reading) -> String {
    match reading.tracked {
        Tracked::Casts => "Casts".into(),
        Tracked::Fate(Fate::Fizzled) => "Fizzles".into(),
        Tracked::Fate(Fate::Lands) => "Lands whole".into(),
        Tracked::Fate(fate) => capitalised(fate.word()),
        Tracked::Count(count) => capitalised(&count.word().replace('_', " ")),
        Tracked::Spent(resource) => format!("Spends {resource}"),
        Tracked::RunsDry(resource) => format!("Runs out of {resource}"),
        Tracked::Uptime(round) => format!("Round {round}"),
        Tracked::Score(_) => "Average score".into(),
        Tracked::Wins(_) => "Wins".into(),
        Tracked::Draw => "Draws".into(),
    }
}

/// "Wardens (Abjurer and Priest) against Cult (Acolyte)".
pub fn line_up(encounter: &Encounter) -> String {
    let side = |(side, name): (usize, &Option<String>)| {
        let members = encounter.combatants.iter().filter(|combatant| combatant.side == side);
        let members = list(members.map(|combatant| &combatant.name), "and");
        name.as_ref().map_or(members.clone(), |name| format!("{name} ({members})"))
    };
    encounter.sides.iter().enumerate().map(side).collect::<Vec<_>>().join(" against ")
}

/// The tables of spells, of combatants and of uptime.
pub fn tables(outcomes: &Outcomes) -> [Table; 3] {
    TOPICS.map(|(topic, title, down)| {
        let slots =
            outcomes.readings.iter().filter(|reading| reading.tracked.topic() == topic).map(
                |reading| {
                    // What never happened is shown as a dash, to keep the eye on what did.
                    let estimate = outcomes.estimate(reading);
                    let estimate =
                        Estimate { value: estimate.value.filter(|&value| value > 0.0), ..estimate };
                    match topic {
                        Topic::Spell => {
                            (vec![subject(reading)], figure_name(reading), Slot::Figure(estimate))
                        }
                        Topic::Combatant | Topic::Verdict => {
                            (vec![figure_name(reading)], subject(reading), Slot::Figure(estimate))
                        }
                        Topic::Uptime => {
                            (vec![subject(reading)], reading.of.clone(), Slot::Rough(estimate))
                        }
                    }
                },
            );
        Table::pivot(title, down, slots)
    })
}

pub fn uptime_chart(encounter: &Encounter, outcomes: &Outcomes, uptime: &Table) -> Chart {
    // Every round of a long fight won't fit, so take rounds at even steps.
    let step = uptime.columns.len().div_ceil(20).max(1);
    let rows = uptime
        .rows
        .iter()
        .map(|(labels, slots)| (labels.clone(), slots.iter().step_by(step).cloned().collect()));
    let columns = uptime.columns.iter().step_by(step).cloned().collect();
    let table = Table {
        columns,
        rows: rows.collect(),
        ..Table::new("Uptime of each effect", &["Effect"], &[])
    };
    let subtitle = format!(
        "{}: the chance that it is up at the end of the round. A dash is what never happened.",
        encounter.title
    );
    Chart::new(Form::Heatmap, &table, &subtitle, &caption(&outcomes.basis)).across("Round")
}

pub const KEY: &str = "Collateral is effects removed that the dispeller's side wanted kept. Idle is rounds with no \
    action used. Running out is ending with too little for any tactic. A dash is what never happened.";

pub fn document(encounter: &Encounter, outcomes: &Outcomes) -> Document {
    let rounds = counted(encounter.rounds as u64, "round", "rounds");
    let (verdict, fights) = (outcomes.verdict(), counted(outcomes.trials, "fight", "fights"));
    let mut document = Document::titled(verdict_in_words(encounter, &verdict));
    document.text(format!("{}: {fights} of {rounds}. {}.", encounter.title, line_up(encounter)));
    document.table(verdict_table(encounter, &verdict));
    let [spells, combatants, uptime] = tables(outcomes);
    document.table(spells);
    document.table(combatants);
    document.chart("encounter", uptime_chart(encounter, outcomes, &uptime));
    document.table(uptime);
    document.note(scoring(encounter));
    document.note(KEY);
    document.note(
        "Figures show the digits that their 95% intervals support; the CSV gives the intervals.",
    );
    document
}

pub fn start<'a>(encounter: &'a Encounter, reading: &'a Reading) -> Vec<Field<'a>> {
    let [combatant, spell] =
        [&reading.combatant, &reading.spell].map(|name| name.as_deref().unwrap_or_default().into());
    vec![
        (*encounter.book.name).into(),
        [&encounter.book.settings[..], &encounter.settings].concat().join("; ").into(),
        combatant,
        spell,
        reading.metric.into(),
        (*reading.of).into(),
    ]
}

pub fn columns(values: &[&str]) -> Vec<String> {
    names(
        &[
            &["rules", "set", "combatant", "spell", "metric", "of"],
            values,
            &["ci_low", "ci_high", "trials", "seed"],
        ]
        .concat(),
    )
}

pub fn end(outcomes: &Outcomes, estimate: Estimate) -> Vec<Field<'static>> {
    let effort = effort(Some(outcomes.trials), outcomes.basis.settings.seed);
    [estimate.value.into()].into_iter().chain(interval(Some(estimate))).chain(effort).collect()
}

pub fn rows<'a>(
    encounter: &'a Encounter,
    outcomes: &'a Outcomes,
) -> impl Iterator<Item = Vec<Field<'a>>> + Clone {
    outcomes.readings.iter().map(|reading| {
        [start(encounter, reading), end(outcomes, outcomes.estimate(reading))].concat()
    })
}

pub fn records<'a>(encounter: &'a Encounter, outcomes: &'a Outcomes) -> Records<'a> {
    Records { columns: columns(&["value"]), rows: Box::new(rows(encounter, outcomes)) }
}
