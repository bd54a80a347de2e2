//! Who can answer a threat, with what odds, and who cannot and why.

use indexmap::IndexMap;

use super::footer::caption;
use super::grid::{rolled, slot, value_of};
use super::tidy::{Tidy, names};
use super::words::{brief, tag};
use crate::mechanic::{Metric, Strength};
use crate::party::eligibility::Allowed;
use crate::question::{Input, Kind};
use crate::render::chart::{Chart, Form};
use crate::render::{Document, Field, Records, Slot, Table, number};
use crate::stats::Estimate;
use crate::study::options::{Advice, Choice, Options, Peril};
use crate::study::{Cell, headline};
use crate::text::phrase::{capitalised, list};
use crate::text::words::Word;

/// The figures that a GM wants of a cell.
pub fn wanted(cell: &Cell, is_one_of_many: bool) -> Vec<Metric> {
    use Metric::*;
    if is_one_of_many {
        return headline(cell).into_iter().collect();
    }
    let is_wanted = |metric: &Metric| match metric {
        Stripped(..) | Tier(Strength::Cast(1..=5)) => true,
        TurnsAtLeast(turns) => *turns <= 3,
        Fizzled => cell.inputs[Input::CasterPool].is_some(),
        _ => matches!(
            metric,
            AtLeast(_)
                | Botch
                | Backfire
                | Stopped
                | Weakened
                | MeanTurns
                | Needed
                | Success
                | Botched
                | MeanTime(_)
        ),
    };
    let mut metrics: Vec<Metric> =
        cell.figures().iter().map(|figure| figure.metric.clone()).filter(is_wanted).collect();
    metrics.sort_by_key(|metric| *metric == Botch);
    metrics
}

/// Whole percentages are enough at the table.
pub fn rough(cell: &Cell, metric: &Metric) -> Slot {
    match slot(cell, metric) {
        Slot::Figure(Estimate {
            value: Some(value), is_chance: false, is_certain: false, ..
        }) => Slot::Short(format!("{value:.1}")),
        Slot::Figure(estimate) => Slot::Rough(estimate),
        other => other,
    }
}

pub fn heading(metric: &Metric) -> String {
    match metric {
        Metric::AtLeast(count) => format!("{count}+"),
        other => brief(other),
    }
}

fn awareness(choice: &Choice) -> Option<String> {
    let (when, notices) = choice.awareness?;
    let chance = notices.map(|value| {
        number::figure_to(
            &Estimate { value: Some(value), is_chance: true, ..Estimate::default() },
            0,
        )
    });
    Some(format!(
        "needs Awareness {when}{}",
        chance.map(|chance| format!(" (notices {chance})")).unwrap_or_default()
    ))
}

fn in_words(choice: &Choice) -> String {
    let parts = [
        Some(choice.verdict.reason.clone()),
        choice.timing.map(str::to_owned),
        awareness(choice),
        choice.remark.clone(),
    ];
    parts.into_iter().flatten().map(|part| capitalised(&part) + ".").collect::<Vec<_>>().join(" ")
}

fn label<'a>(choice: &Choice<'a>) -> &'a str {
    choice.action.map_or("", |action| &action.label)
}

fn odds_table(options: &Options, threat: &Peril, advice: &[Advice], kind: Kind) -> Table {
    let swept = if kind == threat.kind() { threat.swept() } else { Vec::new() };
    let mut slots = Vec::new();
    for (place, advice) in advice.iter().enumerate() {
        for choice in &advice.choices {
            for cell in choice
                .cells
                .iter()
                .map(|&index| &options.cells[index])
                .filter(|cell| cell.context.ask.kind == kind)
            {
                let cost = if cell.cost.total() == 0 && cell.inputs[Input::Spend] == Some(0) {
                    "–".into()
                } else {
                    cell.cost.to_string()
                };
                // The place keeps apart two characters of one name.
                let row = vec![
                    advice.character.name.clone(),
                    label(choice).into(),
                    cost,
                    place.to_string(),
                ];
                let strength: Vec<String> = swept
                    .iter()
                    .filter_map(|&input| Some(tag(input, cell.inputs[input]?)))
                    .collect();
                slots.push((row.clone(), "Dice".into(), Slot::Short(value_of(cell, Input::Pool))));
                slots.push((row.clone(), "Diff".into(), rolled(cell)));
                for metric in wanted(cell, !swept.is_empty()) {
                    let column =
                        if swept.is_empty() { heading(&metric) } else { strength.join(", ") };
                    slots.push((row.clone(), column, rough(cell, &metric)));
                }
            }
        }
    }
    let title = match (kind, swept.is_empty()) {
        (Kind::Roll, _) => "Chance of each number of successes",
        (Kind::Strip, _) => "Chance to strip each effect",
        (Kind::Counter, false) => "Chance to stop it, by its strength",
        (Kind::Unweave, false) => "Chance to unweave it, by its strength",
        _ => "Odds",
    };
    let mut table = Table::pivot(title, &["Character", "Action", "Cost"], slots);
    let mut previous = Vec::new();
    for (labels, slots) in &mut table.rows {
        // A spend may be within the generation's limit only where the rolls are slow.
        slots
            .iter_mut()
            .filter(|slot| !swept.is_empty() && **slot == Slot::BLANK)
            .for_each(|slot| *slot = Slot::Refused);
        let owner = vec![labels.pop().unwrap_or_default(), labels[1].clone()];
        let repeats = owner.iter().zip(&previous).take_while(|(now, before)| now == before).count();
        labels[..repeats].fill(String::new());
        previous = owner;
    }
    table
}

pub fn document(options: &Options) -> Document {
    let mut document = Document::default();
    for (number, (threat, advice)) in options.threats.iter().enumerate() {
        let verb = if threat.kind() == Kind::Counter { "counter" } else { threat.kind().word() };
        let who = |allowed: Allowed| {
            let those = advice.iter().filter(|advice| {
                advice
                    .choices
                    .first()
                    .is_some_and(|best| best.action.is_some() && best.verdict.allowed == allowed)
            });
            those.map(|advice| &advice.character.name).collect::<Vec<_>>()
        };
        let (able, doubtful) = (who(Allowed::Yes), who(Allowed::GmCall));
        let able = if able.is_empty() { "Nobody".into() } else { list(able, "and") };
        let doubtful = if doubtful.is_empty() {
            String::new()
        } else {
            format!(" GM's call: {}.", list(doubtful, "and"))
        };
        document.heading(1, format!("{able} can {verb} {}.{doubtful}", threat.title));
        document.table(odds_table(options, threat, advice, threat.kind()));
        if threat.kind() != Kind::Roll {
            document.table(odds_table(options, threat, advice, Kind::Roll));
        }

        let mut reasons = Table::new("Why", &["Character", "Can?"], &["Reason"]);
        let mut bars = Table::new(format!("Best chance to {verb} {}", threat.title), &[""], &[""]);
        for advice in advice {
            let mut grouped = IndexMap::<(Allowed, String), Vec<&str>>::new();
            // Spells that someone simply hasn't learnt would bury the answer, so they share a row.
            let is_unlearnt =
                |choice: &&Choice| choice.verdict.reason == format!("Needs {}", label(choice));
            let (unlearnt, others): (Vec<_>, Vec<_>) = advice.choices.iter().partition(is_unlearnt);
            for choice in others {
                grouped
                    .entry((choice.verdict.allowed, in_words(choice)))
                    .or_default()
                    .push(label(choice));
            }
            if !unlearnt.is_empty() {
                let spells = list(unlearnt.into_iter().map(label), "or");
                grouped.insert((Allowed::No, format!("Has not learnt {spells}.")), vec![""]);
            }
            for (index, ((allowed, reason), actions)) in grouped.iter().enumerate() {
                let name = if index == 0 { advice.character.name.clone() } else { String::new() };
                let answer = if *allowed == Allowed::GmCall { "GM's call" } else { allowed.word() };
                let is_plain =
                    grouped.len() == 1 || matches!(actions[..], [only] if reason.contains(only));
                let actions =
                    if is_plain { String::new() } else { format!("{}: ", actions.join(", ")) };
                reasons.rows.push((vec![name, answer.into()], vec![Slot::Prose(actions + reason)]));
            }
            let best = advice
                .choices
                .first()
                .and_then(|choice| Some(&options.cells[*choice.cells.last()?]));
            if let Some((cell, metric)) = best.and_then(|cell| Some((cell, headline(cell)?))) {
                bars.rows.push((
                    vec![format!("{}: {}", advice.character.name, metric.label())],
                    vec![slot(cell, &metric)],
                ));
            }
        }
        document.table(reasons);
        let subtitle = "Each character's best action, at the most that they can spend";
        document.chart(
            format!("options-{}", number + 1),
            Chart::new(Form::Bars, &bars, subtitle, &caption(&options.basis)),
        );
    }
    document
}

pub fn records<'a>(options: &'a Options) -> Records<'a> {
    let kinds: Vec<Kind> = options.threats.iter().map(|(threat, _)| threat.kind()).collect();
    let tidy = Tidy::new(&kinds, options.basis.settings.seed);
    let mut columns = names(&[
        "character",
        "against",
        "action",
        "allowed",
        "reason",
        "timing",
        "needs_awareness",
        "notices",
        "cost",
    ]);
    let (own, action_at) = (columns.len(), 2);
    columns.extend(tidy.columns().into_iter().filter(|column| column != "action"));
    let width = columns.len();
    let choices = options.threats.iter().flat_map(|(threat, advice)| {
        advice.iter().flat_map(move |advice| {
            advice.choices.iter().map(move |choice| (threat, advice, choice))
        })
    });
    let rows = choices.flat_map(move |(threat, advice, choice)| {
        let (when, notices) = choice.awareness.unzip();
        let mut start: Vec<Field> = vec![(*advice.character.name).into(), (*threat.title).into()];
        start.extend(
            [
                choice.action.map_or("", |action| &action.id),
                choice.verdict.allowed.word(),
                &choice.verdict.reason,
            ]
            .map(Field::from),
        );
        start.extend([
            choice.timing.unwrap_or_default().into(),
            when.unwrap_or_default().into(),
            notices.flatten().into(),
        ]);
        let mut rows = Vec::new();
        for cell in choice.cells.iter().map(|&index| &options.cells[index]) {
            for mut fields in tidy.rows(cell) {
                fields.remove(action_at);
                rows.push([start.clone(), vec![cell.cost.to_string().into()], fields].concat());
            }
        }
        if rows.is_empty() {
            rows.push([start, vec![Field::Empty; width - own + 1]].concat());
        }
        for note in rows.iter_mut().filter_map(|row| row.last_mut()) {
            *note = choice.remark.as_deref().unwrap_or_default().into();
        }
        rows
    });
    Records { columns, rows: Box::new(rows) }
}
