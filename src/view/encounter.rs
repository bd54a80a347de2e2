//! A fight's figures, and two rulebooks on the same fights.

use super::compare::side_names;
use super::footer::caption;
use super::tidy::{effort, interval, names};
use crate::fight::{Encounter, Fate, Outcomes, Reading, Topic, Tracked};
use crate::render::chart::{Chart, Form};
use crate::render::{Document, Field, Records, Slot, Table};
use crate::stats::Estimate;
use crate::text::phrase::{capitalised, counted, list};
use crate::text::words::Word;

const LARGEST_SHOWN: usize = 15;
/// A change that is real but too small to feel at the table.
const SLIGHT: f64 = 0.005;

const TOPICS: [(Topic, &str, &[&str]); 3] = [
    (Topic::Spell, "Spells: casts in a fight, and what becomes of a cast", &["Spell"]),
    (Topic::Combatant, "Combatants: averages in a fight, and the chance of running dry", &[""]),
    (Topic::Uptime, "Chance that each effect or item is up at the end of each round", &["Effect"]),
];

fn subject(reading: &Reading) -> String {
    match (&reading.spell, &reading.combatant) {
        (Some(spell), Some(bearer)) => format!("{spell} on {bearer}"),
        (spell, combatant) => spell.iter().chain(combatant).cloned().collect(),
    }
}

fn figure_name(reading: &Reading) -> String {
    match reading.tracked {
        Tracked::Casts => "Casts".into(),
        Tracked::Fate(Fate::Fizzled) => "Fizzles".into(),
        Tracked::Fate(Fate::Lands) => "Lands whole".into(),
        Tracked::Fate(fate) => capitalised(fate.word()),
        Tracked::Count(count) => capitalised(&count.word().replace('_', " ")),
        Tracked::Spent(resource) => format!("Spends {resource}"),
        Tracked::RunsDry(resource) => format!("Runs out of {resource}"),
        Tracked::Uptime(round) => format!("Round {round}"),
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
        let slots = outcomes
            .readings
            .iter()
            .filter(|reading| reading.tracked.topic() == topic)
            .map(|reading| {
                // What never happened is shown as a dash, to keep the eye on what did.
                let estimate = outcomes.estimate(reading);
                let estimate =
                    Estimate { value: estimate.value.filter(|&value| value > 0.0), ..estimate };
                match topic {
                    Topic::Spell => {
                        (vec![subject(reading)], figure_name(reading), Slot::Figure(estimate))
                    }
                    Topic::Combatant => {
                        (vec![figure_name(reading)], subject(reading), Slot::Figure(estimate))
                    }
                    Topic::Uptime => {
                        (vec![subject(reading)], reading.tracked.columns().1, Slot::Rough(estimate))
                    }
                }
            });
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
    let mut document = Document::titled(format!(
        "{}: {} of {rounds}",
        encounter.title,
        counted(outcomes.trials, "fight", "fights")
    ));
    document.text(line_up(encounter) + ".");
    let [spells, combatants, uptime] = tables(outcomes);
    document.table(spells);
    document.table(combatants);
    document.chart("encounter", uptime_chart(encounter, outcomes, &uptime));
    document.table(uptime);
    document.note(KEY);
    document.note("Figures show the digits that their 95% intervals support; --format csv gives the intervals.");
    document
}

fn start<'a>(encounter: &'a Encounter, reading: &'a Reading) -> Vec<Field<'a>> {
    let (metric, of) = reading.tracked.columns();
    let [combatant, spell] =
        [&reading.combatant, &reading.spell].map(|name| name.as_deref().unwrap_or_default().into());
    vec![
        (*encounter.book.name).into(),
        encounter.book.settings.join("; ").into(),
        combatant,
        spell,
        metric.into(),
        of.into(),
    ]
}

fn columns(values: &[&str]) -> Vec<String> {
    names(
        &[
            &["rules", "set", "combatant", "spell", "metric", "of"],
            values,
            &["ci_low", "ci_high", "trials", "seed"],
        ]
        .concat(),
    )
}

fn end(outcomes: &Outcomes, estimate: Estimate) -> Vec<Field<'static>> {
    let effort = effort(Some(outcomes.trials), outcomes.basis.settings.seed);
    [estimate.value.into()].into_iter().chain(interval(Some(estimate))).chain(effort).collect()
}

pub fn records<'a>(encounter: &'a Encounter, outcomes: &'a Outcomes) -> Records<'a> {
    let rows = outcomes.readings.iter().map(|reading| {
        [start(encounter, reading), end(outcomes, outcomes.estimate(reading))].concat()
    });
    Records { columns: columns(&["value"]), rows: Box::new(rows) }
}

pub fn comparison(encounters: &[Encounter; 2], [base, variant]: &[Outcomes; 2]) -> Document {
    let captions = encounters.each_ref().map(|encounter| encounter.book.caption());
    let subtitle = format!("{}: from {} to {}", encounters[1].title, captions[0], captions[1]);
    let mut document = Document::titled(&subtitle);
    let [old, new] = side_names(captions);
    let mut moved: Vec<(usize, Estimate)> = (0..base.readings.len())
        .map(|index| (index, base.change_to(variant, index)))
        .filter(|(_, change)| {
            change.value.is_some_and(|value| value.abs() > change.margin().max(SLIGHT))
        })
        .collect();
    let size = |change: &Estimate| change.value.unwrap_or(0.0).abs();
    moved.sort_by(|a, b| size(&b.1).total_cmp(&size(&a.1)));
    // Of an effect's rounds, the one that moves most speaks for the rest.
    let mut seen = std::collections::BTreeSet::new();
    moved.retain(|&(index, _)| {
        base.readings[index].tracked.topic() != Topic::Uptime
            || seen.insert(subject(&base.readings[index]))
    });
    if moved.is_empty() {
        document.text("No figure changes by enough to notice.");
    }
    for (topic, title) in [
        (Topic::Spell, "Spells"),
        (Topic::Combatant, "Combatants"),
        (Topic::Uptime, "Uptime, in the round that changes most"),
    ] {
        let mut table = Table::new(title, &["", "Figure"], &[&old, &new, "Change"]);
        let mut rows: Vec<_> = moved
            .iter()
            .filter(|(index, _)| base.readings[*index].tracked.topic() == topic)
            .collect();
        rows.sort_by_key(|(index, _)| *index);
        table.rows.extend(rows.into_iter().map(|&(index, change)| {
            let [old, new] =
                [base, variant].map(|side| Slot::Figure(side.estimate(&side.readings[index])));
            (
                vec![subject(&base.readings[index]), figure_name(&base.readings[index])],
                vec![old, new, Slot::Change(change)],
            )
        }));
        document.table(table);
    }
    let bars = moved.iter().filter(|(_, change)| change.is_chance).take(LARGEST_SHOWN).map(
        |&(index, change)| {
            (
                vec![
                    subject(&base.readings[index]),
                    figure_name(&base.readings[index]).to_lowercase(),
                ],
                vec![Slot::Change(change)],
            )
        },
    );
    let bars =
        Table { rows: bars.collect(), ..Table::new("The chances that change most", &[""], &[""]) };
    document.chart(
        "compare",
        Chart::new(Form::Bars, &bars, &subtitle, &caption(&variant.basis))
            .measuring("Change, in percentage points"),
    );
    document.note(
        "Changes under half a point, or within their 95% margin, are left out; --format csv gives every figure.",
    );
    document
}

pub fn comparison_records<'a>(
    encounters: &'a [Encounter; 2],
    [base, variant]: &'a [Outcomes; 2],
) -> Records<'a> {
    let rows = variant.readings.iter().enumerate().map(move |(index, reading)| {
        let sides = [base, variant].map(|side| side.estimate(&side.readings[index]).value.into());
        [
            start(&encounters[1], reading),
            sides.to_vec(),
            end(variant, base.change_to(variant, index)),
        ]
        .concat()
    });
    Records { columns: columns(&["base", "variant", "difference"]), rows: Box::new(rows) }
}
