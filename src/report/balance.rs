//! The report's findings on balance, worked out exactly from the examples in `[report]`.

use std::collections::BTreeMap;
use std::path::Path;

use super::dispelling::described;
use super::exhibit::*;
use crate::engine::Runner;
use crate::error::Result;
use crate::mechanic::Metric::{self, Botch, Mean, MeanOnSuccess, Success};
use crate::mechanic::unweave::OnBotch;
use crate::question::Input::{Level, Pool, Spell, Spend, Willpower};
use crate::question::{Kind, Question};
use crate::render::chart::Form;
use crate::render::{Slot, Table, number};
use crate::rulebook::{Contender, Rulebook};
use crate::stats::Estimate;
use crate::study::Cell;
use crate::study::parity::{Parity, Reference};
use crate::text::file::Importer;
use crate::text::phrase::{dice, list};
use crate::text::words::Word;
use crate::view;
use crate::view::grid::{rolled, slot, value_of};
use crate::view::words::title;

pub fn exhibits(book: &Rulebook, exact: &Runner, import: Importer) -> Result<Vec<Exhibit>> {
    let mut exhibits = Vec::new();
    let showcase = &book.showcase;
    if let (Some(key), Some(reference), Some(rival)) =
        (&showcase.baseline, &showcase.reference, &showcase.rival)
    {
        let before = Rulebook::named_by(key, Path::new(""), import)?;
        let can_counter = |book: &Rulebook, who: &Contender| {
            book.action(&who.action).is_some_and(|action| action.use_for(Kind::Counter).is_some())
        };
        // House rules may have taken one of the two away.
        if [&before, book]
            .iter()
            .all(|book| can_counter(book, reference) && can_counter(book, rival))
        {
            exhibits.push(quoted_averages(book, &before, [reference, rival])?);
            exhibits.push(lead(book, &before, [reference, rival], exact)?);
            exhibits.push(ways_back(book, &before, rival)?);
        }
    }
    exhibits.push(botch_ruling(book)?);
    exhibits.push(precision(book)?);
    Ok(exhibits.into_iter().map(Exhibit::exact).collect())
}

fn rolling(who: &Contender) -> Question {
    Question::new(Kind::Roll).action(&who.action).input(Pool, [who.pool])
}

fn with_dice(cell: &Cell) -> String {
    format!("{}, {}", cell.context.label, dice(cell.inputs[Pool].unwrap_or(0)))
}

fn quoted_averages(
    book: &Rulebook,
    before: &Rulebook,
    contenders: [&Contender; 2],
) -> Result<Exhibit> {
    let quoted = contenders.map(|who| who.quoted);
    let plates = move |cells: &[Cell]| {
        let mut table = Table::new(
            "Which average was quoted?",
            &["Before the fix"],
            &["Quoted", "Successful rolls only", "All rolls", "Botch"],
        );
        table.rows.extend(cells.iter().zip(quoted).map(|(cell, quoted)| {
            let quoted = Slot::Short(quoted.map(number::plain).unwrap_or_default());
            (
                vec![with_dice(cell)],
                vec![quoted, slot(cell, &MeanOnSuccess), slot(cell, &Mean), slot(cell, &Botch)],
            )
        }));
        let gap = |metric: Metric| -> f64 {
            cells
                .iter()
                .zip(quoted)
                .filter_map(|(cell, quoted)| Some((cell.number(&metric)? - quoted?).abs()))
                .sum()
        };
        let both =
            |metric: Metric| list(cells.iter().map(|cell| slot(cell, &metric).text()), "and");
        let figures = list(quoted.into_iter().flatten().map(number::plain), "and");
        let sentence = match gap(MeanOnSuccess) < gap(Mean) {
            true => format!(
                "The quoted {figures} are averages over successful rolls ({}). Over all rolls they are {}.",
                both(MeanOnSuccess),
                both(Mean),
            ),
            false => format!(
                "Over all rolls the averages are {}, and over successful rolls {}.",
                both(Mean),
                both(MeanOnSuccess)
            ),
        };
        vec![Plate::new("averages", table, sentence)]
    };
    Exhibit::new(book, "quoted", plates).asking(before, contenders.map(rolling))
}

fn lead(
    book: &Rulebook,
    before: &Rulebook,
    [reference, rival]: [&Contender; 2],
    exact: &Runner,
) -> Result<Exhibit> {
    let to = Reference { action: reference.action.clone(), pool: reference.pool };
    let parity = Parity::find(book, &Question::new(Kind::Roll).action(&rival.action), &to, exact)?;
    let (pool, most) = (rival.pool, rival.pool.max(10));
    let plates = move |cells: &[Cell]| {
        // Each rulebook has the reference's cell, and then the rival's for every pool.
        let (then, now) = cells.split_at(cells.len() / 2);
        let lead = |side: &[Cell]| {
            side[usize::from(pool)]
                .number(&Mean)
                .zip(side[0].number(&Mean))
                .map_or(0.0, |(rival, reference)| rival / reference)
        };
        let sentence = format!(
            "{}, against {}: going from difficulty {} to {} takes the lead in average successes from {:.2}x to {:.2}x.",
            with_dice(&now[usize::from(pool)]),
            with_dice(&now[0]),
            rolled(&then[1]).text(),
            rolled(&now[1]).text(),
            lead(then),
            lead(now),
        );
        let lines = then[1..].iter().zip(&now[1..]).flat_map(|(old, new)| {
            let columns =
                [("Before".into(), old), ("Now".into(), new), (with_dice(&now[0]), &now[0])];
            columns.map(|(name, cell)| (vec![value_of(new, Pool)], name, slot(cell, &Mean)))
        });
        let table = Table::pivot("Average successes, before and now", &[Pool.label()], lines);
        let level =
            parity.closest.first().map(|closest| value_of(&closest.cell, Pool)).unwrap_or_default();
        let matched =
            Table { title: "The pool that draws level".into(), ..view::parity::table(&parity) };
        vec![
            Plate::new("means", table, sentence).drawn(
                Form::Lines,
                format!("{}, countering; failures count as 0", now[1].context.label),
                "",
            ),
            Plate::new(
                "parity",
                matched,
                format!(
                    "With nothing spent, parity of the mean is at {level} dice. In brackets is the figure as a multiple of the one to match."
                ),
            ),
        ]
    };
    let questions = [rolling(reference), rolling(rival).input(Pool, 1..=most)];
    Exhibit::new(book, "lead", plates).asking(before, questions.clone())?.asking(book, questions)
}

/// The rival's spends, and the actions of its splat whose difficulty follows the opposed level.
fn ways_back(book: &Rulebook, before: &Rulebook, rival: &Contender) -> Result<Exhibit> {
    let mut questions = Vec::new();
    if let Some(own) = book.action(&rival.action) {
        questions.push(rolling(rival).input(Spend, spends(own, Kind::Counter)));
        let kindred = book.actions_for(Kind::Counter).filter(|action| {
            let by_level = action.use_for(Kind::Counter).is_some_and(|rule| rule.add_level);
            by_level && action.id != own.id && action.access.splats == own.access.splats
        });
        questions
            .extend(kindred.map(|action| rolling(rival).action(&action.id).input(Level, 1..=5)));
    }
    let plates = |cells: &[Cell]| {
        let (old, ways) = (&cells[0], &cells[1..]);
        let way = |cell: &Cell| match (cell.inputs[Level], cell.cost.total()) {
            (Some(level), _) => format!("{} against level {level}", cell.context.label),
            (None, 0) => cell.context.label.clone(),
            (None, _) => format!("{} spending {}", cell.context.label, cell.cost),
        };
        let is_as_before = |cell: &&Cell| cell.figures() == old.figures();
        let mut table = Table::new(
            "Ways back to the old odds",
            &[""],
            &["Difficulty", "Average, all rolls", "Botch", "As before?"],
        );
        let named = [("Before the fix".into(), old)]
            .into_iter()
            .chain(ways.iter().map(|cell| (way(cell), cell)));
        table.rows.extend(named.enumerate().map(|(index, (name, cell))| {
            let verdict =
                Slot::Prose(if index > 0 && is_as_before(&cell) { "exactly" } else { "" }.into());
            (vec![name], vec![rolled(cell), slot(cell, &Mean), slot(cell, &Botch), verdict])
        }));
        let pool = dice(old.inputs[Pool].unwrap_or(0));
        let sentence = match list(ways.iter().filter(is_as_before).map(way), "and") {
            none if none.is_empty() => {
                format!("With {pool}, none of these gives exactly the old odds.")
            }
            some => format!("With {pool}, the old odds are restored exactly for {some}."),
        };
        vec![Plate::new("ways", table, sentence)]
    };
    Exhibit::new(book, "old-odds", plates).asking(before, [rolling(rival)])?.asking(book, questions)
}

fn botch_ruling(book: &Rulebook) -> Result<Exhibit> {
    let plates = |cells: &[Cell]| {
        let meanings =
            ["A botch ends it", "A botch loses the progress", "A botch is only a failed roll"];
        let slots = cells
            .iter()
            .zip(meanings)
            .map(|(cell, meaning)| (vec![meaning.into()], "Unwoven".into(), slot(cell, &Success)));
        let table = Table::pivot("What a botch does to an unweaving", &["Ruling"], slots);
        let sentence = format!(
            "Unweaving 5 successes with {} and Willpower 10 succeeds {} of the time, depending on a botch ruling that the page never makes.",
            dice(TYPICAL_POOL),
            list(cells.iter().map(|cell| slot(cell, &Success).text()), "or"),
        );
        vec![Plate::new("success", table, sentence).drawn(Form::Bars, title(cells.iter()), "")]
    };
    let question = Question::new(Kind::Unweave)
        .input(Pool, [TYPICAL_POOL])
        .input(Willpower, [10])
        .input(Spell, [5]);
    let mut exhibit = Exhibit::new(book, "botch-ruling", plates);
    for ruling in OnBotch::ALL {
        let ruled = book.set(&[format!("unweave.on-botch={ruling}")])?;
        exhibit = exhibit.asking(&ruled, [question.clone()])?;
    }
    Ok(exhibit.resting_on(book))
}

/// Which effects one dispel takes together.
fn precision(book: &Rulebook) -> Result<Exhibit> {
    let needs: Vec<u16> =
        book.showcase.effects.iter().map(|effect| book.strip.needs(effect.strength)).collect();
    let plates = move |cells: &[Cell]| {
        let (cell, effects) = (&cells[0], &cells[0].context.ask.effects);
        let mut steps = BTreeMap::<u16, (f64, Vec<usize>)>::new();
        for figure in cell.figures() {
            if let (Metric::Stripped(index, _), Some(chance @ f64::MIN_POSITIVE..)) =
                (&figure.metric, figure.exact)
            {
                steps.entry(needs[*index]).or_insert((chance, Vec::new())).1.push(*index);
            }
        }
        // An effect goes with all weaker ones, so each ending is the gap between two chances.
        let (mut endings, mut gone, mut reached) = (Vec::new(), Vec::<usize>::new(), 1.0);
        for (chance, indices) in steps.into_values().chain([(0.0, Vec::new())]) {
            endings.push((gone.clone(), reached - chance));
            gone.extend(indices);
            reached = chance;
        }
        let told =
            |gone: &[usize]| match list(gone.iter().map(|&index| &effects[index].name), "and") {
                _ if gone.is_empty() => "nothing".into(),
                names
                    if cell
                        .context
                        .ask
                        .target
                        .backfires(gone.iter().map(|&index| effects[index].harmful)) =>
                {
                    format!("only the hostile {names}")
                }
                names => names,
            };
        let chance = |value: f64| {
            Slot::Figure(Estimate { value: Some(value), is_chance: true, ..Estimate::default() })
        };
        let slots =
            endings.iter().map(|(gone, share)| (vec![told(gone)], "Chance".into(), chance(*share)));
        let table = Table::pivot("What one dispel removes", &["It removes"], slots);
        let (likeliest, share) =
            endings.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or(&endings[0]);
        let sentence = format!(
            "Against an enemy with {}, a dispel of {} most often ({}) removes {}.",
            described(effects),
            dice(TYPICAL_POOL),
            chance(*share).text(),
            told(likeliest),
        );
        vec![Plate::new("endings", table, sentence).drawn(Form::Bars, title(cells.iter()), "")]
    };
    let effects = book.showcase.effects.iter().cloned();
    let question =
        effects.fold(Question::new(Kind::Strip).input(Pool, [TYPICAL_POOL]), Question::effect);
    Exhibit::new(book, "precision", plates)
        .asking(book, (!book.showcase.effects.is_empty()).then_some(question))
}
