//! Who can answer a threat, with what odds, and who cannot and why.

use indexmap::IndexMap;

use super::footer::caption;
use super::grid::{rolled, slot, thrown};
use super::tidy::{Tidy, names};
use super::verdict::{in_full, reason, remark, timing};
use super::words::{brief, circumstances, deed, price, shared_inputs, tag};
use crate::mechanic::{Metric, Strength};
use crate::party::{Allowed, Reason};
use crate::question::{Input, Inputs, Kind};
use crate::render::chart::{Chart, Form};
use crate::render::{Document, Field, Records, Slot, Table, number};
use crate::stats::Estimate;
use crate::study::options::{Advice, Choice, Options, Peril};
use crate::study::{Cell, headline};
use crate::text::phrase::list;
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
        }) => Slot::Short(number::fixed(value, 1)),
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

fn label<'a>(choice: &Choice<'a>) -> &'a str {
    choice.action.map_or("", |action| &action.label)
}

/// What the party faces, as the `against` column names it.
pub fn peril_name(peril: &Peril) -> String {
    let ask = &peril.question.ask;
    match (peril.power, ask.kind) {
        (Some((power, level)), _) => format!("{} {level}", power.name),
        _ if !ask.effects.is_empty() => list(ask.effects.iter().map(|effect| &effect.name), "and"),
        (_, Kind::Strip | Kind::Unweave) => "a standing effect".into(),
        (_, Kind::Suppress) => format!("a {} item", ask.item),
        _ => "a spell".into(),
    }
}

/// The numbers that hold for every character.
fn peril_setting(options: &Options, peril: &Peril, advice: &[Advice]) -> String {
    let cells = advice
        .iter()
        .flat_map(|advice| &advice.choices)
        .flat_map(|choice| &choice.cells)
        .map(|&index| &options.cells[index]);
    let is_perils = |input: &&Input| {
        !matches!(input, Input::Spend | Input::Willpower | Input::Generation | Input::Budget)
    };
    let shared = shared_inputs(cells.clone().filter(|cell| !cell.context.ask.is_bare_roll));
    let inputs = Input::ALL
        .iter()
        .filter(is_perils)
        .fold(Inputs::default(), |inputs, &input| inputs.with(input, shared[input]));
    let level = inputs[Input::Level].filter(|_| peril.power.is_none());
    let uses_level =
        cells.filter_map(|cell| cell.terms).any(|terms| terms.used.contains(Input::Level));
    let ask = &peril.question.ask;
    let parts =
        [vec![deed(ask, "")], circumstances(ask, inputs.with(Input::Level, level), uses_level)];
    format!("{}, under {}", parts.concat().join(", "), options.title)
}

pub fn cost(cell: &Cell) -> String {
    cell.terms
        .as_ref()
        .map(price)
        .filter(|price| !price.is_empty())
        .unwrap_or(number::IMPOSSIBLE.into())
}

fn odds_table(options: &Options, peril: &Peril, advice: &[Advice], is_bare: bool) -> Table {
    let (kind, swept) =
        if is_bare { (Kind::Roll, Vec::new()) } else { (peril.kind(), peril.question.swept()) };
    let mut slots = Vec::new();
    for (place, advice) in advice.iter().enumerate() {
        for choice in &advice.choices {
            for cell in choice
                .cells
                .iter()
                .map(|&index| &options.cells[index])
                .filter(|cell| cell.context.ask.is_bare_roll == is_bare)
            {
                // The place keeps apart two characters of one name.
                let row = vec![
                    advice.character.name.clone(),
                    label(choice).into(),
                    cost(cell),
                    place.to_string(),
                ];
                let strength: Vec<String> = swept
                    .iter()
                    .filter_map(|&input| Some(tag(input, cell.inputs[input]?)))
                    .collect();
                slots.push((row.clone(), "Dice".into(), thrown(cell)));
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
    let mut table = Table::pivot(
        title,
        &["Character", "Action", if kind == Kind::Unweave { "Cost a roll" } else { "Cost" }],
        slots,
    );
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

fn bar_label(advice: &Advice, cell: &Cell, metric: &Metric, peril: &Peril) -> String {
    let price = cell.terms.as_ref().map(price).filter(|price| !price.is_empty());
    let strength = peril
        .question
        .swept()
        .into_iter()
        .filter_map(|input| Some(tag(input, cell.inputs[input]?)));
    let parts = [cell.context.label.clone()].into_iter().chain(price).chain(strength);
    format!(
        "{} ({}): {}",
        advice.character.name,
        parts.collect::<Vec<_>>().join(", "),
        metric.label()
    )
}

pub fn document(options: &Options) -> Document {
    let mut document = Document::default();
    for (number, (peril, advice)) in options.perils.iter().enumerate() {
        let verb = if peril.kind() == Kind::Counter { "counter" } else { peril.kind().word() };
        let who = |allowed: Allowed| {
            let those = advice.iter().filter(|advice| {
                advice
                    .choices
                    .first()
                    .is_some_and(|best| best.action.is_some() && best.verdict.allowed() == allowed)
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
        document.heading(1, format!("{able} can {verb} {}.{doubtful}", peril_name(peril)));
        let setting = peril_setting(options, peril, advice);
        document.text(format!("{setting}."));
        [false, true]
            .into_iter()
            .for_each(|is_bare| document.table(odds_table(options, peril, advice, is_bare)));
        let mut reasons = Table::new("Why", &["Character", "Can?"], &["Reason"]);
        let mut bars =
            Table::new(format!("Best chance to {verb} {}", peril_name(peril)), &[""], &[""]);
        for advice in advice {
            let mut grouped = IndexMap::<(Allowed, String), Vec<&str>>::new();
            // Spells that someone simply hasn't learnt would bury the answer, so they share a row.
            let is_unlearnt = |choice: &&Choice| matches!(&choice.verdict.reason, Reason::NotLearnt(needs) if matches!(&needs[..], [only] if only.to_string() == label(choice)));
            let (unlearnt, others): (Vec<_>, Vec<_>) = advice.choices.iter().partition(is_unlearnt);
            for choice in others {
                grouped
                    .entry((choice.verdict.allowed(), in_full(choice)))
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
                let is_plain = grouped.len() == 1 || actions[..] == [""];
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
                    vec![bar_label(advice, cell, &metric, peril)],
                    vec![slot(cell, &metric)],
                ));
            }
        }
        document.table(reasons);
        let subtitle =
            &format!("{setting}. Each character's best action, at the most that they can spend");
        document.chart(
            format!("options-{}", number + 1),
            Chart::new(Form::Bars, &bars, subtitle, &caption(&options.basis)),
        );
    }
    document
}

pub fn records<'a>(options: &'a Options) -> Records<'a> {
    let kinds: Vec<Kind> = options.perils.iter().map(|(peril, _)| peril.kind()).collect();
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
    let choices = options.perils.iter().flat_map(|(peril, advice)| {
        advice.iter().flat_map(move |advice| {
            advice.choices.iter().map(move |choice| (peril, advice, choice))
        })
    });
    let rows = choices.flat_map(move |(peril, advice, choice)| {
        let (when, notices) = choice.awareness.unzip();
        let mut start: Vec<Field> = vec![(*advice.character.name).into(), peril_name(peril).into()];
        start.extend([
            choice.action.map_or("", |action| &action.id).into(),
            choice.verdict.allowed().word().into(),
            reason(&choice.verdict).into(),
            choice.timing.map_or("", timing).into(),
            when.unwrap_or_default().into(),
            notices.flatten().into(),
        ]);
        let mut rows = Vec::new();
        for cell in choice.cells.iter().map(|&index| &options.cells[index]) {
            for mut fields in tidy.rows(cell) {
                fields.remove(action_at);
                rows.push([start.clone(), vec![cell.cost().to_string().into()], fields].concat());
            }
        }
        if rows.is_empty() {
            rows.push([start, vec![Field::Empty; width - own + 1]].concat());
        }
        for note in rows.iter_mut().filter_map(|row| row.last_mut()) {
            *note = choice.remark.map(remark).unwrap_or_default().into();
        }
        rows
    });
    Records { columns, rows: Box::new(rows) }
}
