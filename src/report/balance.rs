//! The report's findings on balance, worked out exactly from the examples in `[report]`.

use std::collections::BTreeMap;
use std::path::Path;

use super::exhibit::*;
use crate::engine::Runner;
use crate::error::Result;
use crate::mechanic::Metric::{self, Botch, Mean, MeanOnSuccess, Success};
use crate::mechanic::unweave::OnBotch;
use crate::question::Input::{Level, Pool, Spell, Spend, Willpower};
use crate::question::{Ask, Kind, Question};
use crate::render::chart::Form;
use crate::render::{Slot, Table, number};
use crate::rulebook::{Contender, Rulebook, Trace};
use crate::stats::Estimate;
use crate::study::Cell;
use crate::study::parity::{Parity, Reference};
use crate::text::file::Importer;
use crate::text::phrase::{dice, list};
use crate::text::words::Word;
use crate::view;
use crate::view::grid::{rolled, slot, value_of};
use crate::view::words::{effects_in_words, title};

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
    exhibits.extend(botch_ruling(book, exact)?);
    exhibits.push(precision(book)?);
    Ok(exhibits)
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
    let (quoted, source) = (contenders.map(|who| who.quoted), before.title.clone());
    let plates = move |cells: &[Cell]| {
        let mut table = Table::new(
            "Which average was quoted?",
            &[&source],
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
                "Under the earlier rules ({source}), the quoted {figures} come nearest to the averages over successful rolls ({}). Over all rolls they are {}.",
                both(MeanOnSuccess),
                both(Mean),
            ),
            false => format!(
                "Under the earlier rules ({source}), the averages over all rolls are {}, and over successful rolls {}.",
                both(Mean),
                both(MeanOnSuccess)
            ),
        };
        vec![Plate::new("averages", table, sentence)]
    };
    Exhibit::new(book, "quoted", plates).recalling(before, contenders.map(rolling))
}

fn lead(
    book: &Rulebook,
    before: &Rulebook,
    [reference, rival]: [&Contender; 2],
    exact: &Runner,
) -> Result<Exhibit> {
    let to = Reference { action: reference.action.clone(), pool: reference.pool };
    let mut parity =
        Parity::find(book, &Question::new(Kind::Roll).action(&rival.action), &to, exact)?;
    let (pool, most, source) = (rival.pool, rival.pool.max(10), before.title.clone());
    let plates = move |cells: &[Cell]| {
        // Each rulebook has the reference's cell, and then the rival's for every pool.
        let (then, now) = cells.split_at(cells.len() / 2);
        let lead = |side: &[Cell]| {
            side[usize::from(pool)]
                .number(&Mean)
                .zip(side[0].number(&Mean))
                .map_or(0.0, |(rival, reference)| rival / reference)
        };
        let [was, is] = [then, now].map(|side| number::fixed(lead(side), 2));
        let moves = if was == is {
            format!("stays at {is}x")
        } else {
            format!("goes from {was}x to {is}x")
        };
        let sentence = format!(
            "{}, against {}: from the earlier rules ({source}) to these, with all their changes, the ratio of average successes {moves}.",
            with_dice(&now[usize::from(pool)]),
            with_dice(&now[0]),
        );
        let lines = then[1..].iter().zip(&now[1..]).flat_map(|(old, new)| {
            let columns = [
                ("Before".into(), old),
                ("Now".into(), new),
                (format!("{}, now", with_dice(&now[0])), &now[0]),
            ];
            columns.map(|(name, cell)| (vec![value_of(new, Pool)], name, slot(cell, &Mean)))
        });
        let table = Table::pivot("Average successes, before and now", &[Pool.label()], lines);
        parity.reference = now[0].clone();
        let level = parity.closest.first().map(|closest| {
            match (value_of(&closest.cell, Pool), closest.is_within) {
                (pool, true) => {
                    format!("With nothing spent, parity of the mean is at {pool} dice. ")
                }
                (_, false) => "With nothing spent, no pool draws level on the mean. ".into(),
            }
        });
        let matched =
            Table { title: "The pool that comes closest".into(), ..view::parity::table(&parity) };
        vec![
            Plate::new("means", table, sentence).drawn(
                Form::Lines,
                format!("{}, countering; failures count as 0", now[1].context.label),
                "",
            ),
            Plate::new(
                "parity",
                matched,
                level.unwrap_or_default()
                    + "In brackets is the figure as a multiple of the one to match.",
            ),
        ]
    };
    let questions = [rolling(reference), rolling(rival).input(Pool, 1..=most)];
    Exhibit::new(book, "lead", plates).recalling(before, questions.clone())?.asking(book, questions)
}

/// The rival's spends, and the actions of its splat whose difficulty follows the opposed level.
fn ways_back(book: &Rulebook, before: &Rulebook, rival: &Contender) -> Result<Exhibit> {
    let mut questions = Vec::new();
    if let Some(own) = book.action(&rival.action) {
        questions.push(rolling(rival).input(Spend, spends(book, Some(own), Kind::Counter)));
        let kindred = book.actions_for(Kind::Counter).filter(|action| {
            let by_level = action.use_for(Kind::Counter).is_some_and(|rule| *rule.add_level.peek());
            by_level
                && action.id != own.id
                && action.access.splats.peek() == own.access.splats.peek()
        });
        questions
            .extend(kindred.map(|action| rolling(rival).action(&action.id).input(Level, 1..=5)));
    }
    let source = before.title.clone();
    let plates = move |cells: &[Cell]| {
        let (old, ways) = (&cells[0], &cells[1..]);
        let way = |cell: &Cell| match (cell.inputs[Level], cell.cost().total()) {
            (Some(level), _) => format!("{} against level {level}", cell.context.label),
            (None, 0) => cell.context.label.clone(),
            (None, _) => format!("{} spending {}", cell.context.label, cell.cost()),
        };
        let is_as_before = |cell: &&Cell| {
            cell.rolled()
                .is_some_and(|rolled| Some(rolled.roll) == old.rolled().map(|old| old.roll))
        };
        let mut table = Table::new(
            "Ways back to the old odds",
            &[""],
            &["Difficulty", "Average, all rolls", "Botch", "As before?"],
        );
        let named = [(source, old)].into_iter().chain(ways.iter().map(|cell| (way(cell), cell)));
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
            some => format!("With {pool}, the old odds hold exactly for {some}."),
        };
        vec![Plate::new("ways", table, sentence)]
    };
    Exhibit::new(book, "old-odds", plates)
        .recalling(before, [rolling(rival)])?
        .asking(book, questions)
}

/// `None` where nobody unweaves, or no unweaving can botch.
fn botch_ruling(book: &Rulebook, exact: &Runner) -> Result<Option<Exhibit>> {
    let question = Question::new(Kind::Unweave)
        .input(Pool, [TYPICAL_POOL])
        .input(Willpower, [10])
        .input(Spell, [5]);
    let Some(usual) = book.usual_action(Kind::Unweave) else { return Ok(None) };
    let roll =
        Question { ask: Ask { is_bare_roll: true, ..question.ask.clone() }, ..question.clone() }
            .answer_with(book, exact);
    if !roll.is_ok_and(|roll| roll.cells[0].number(&Botch) > Some(0.0)) {
        return Ok(None);
    }
    let (in_force, who) = (*book.unweave.on_botch.peek(), usual.label.clone());
    let plates = move |cells: &[Cell]| {
        let slots = cells.iter().zip(OnBotch::ALL).map(|(cell, &ruling)| {
            let meaning = match ruling {
                OnBotch::End => "If a botch ends it",
                OnBotch::Reset => "If a botch loses the progress",
                OnBotch::Ignore => "If a botch is only a failed roll",
            };
            (
                vec![format!("{meaning}{}", if ruling == in_force { " (in force)" } else { "" })],
                "Unwoven".into(),
                slot(cell, &Success),
            )
        });
        let table = Table::pivot("What a botch does to an unweaving", &["Ruling"], slots);
        let sentence = format!(
            "{who} with {} and Willpower 10 unweaves a level 1 spell of 5 successes {} of the time, depending on what a botch does.",
            dice(TYPICAL_POOL),
            list(cells.iter().map(|cell| slot(cell, &Success).spoken()), "or")
        );
        vec![Plate::new("success", table, sentence).drawn(Form::Bars, title(cells.iter()), "")]
    };
    let suppose = |exhibit: Exhibit, ruling: &OnBotch| {
        exhibit.supposing(book, "unweave.on-botch", ruling.word(), &question)
    };
    OnBotch::ALL.iter().try_fold(Exhibit::new(book, "botch-ruling", plates), suppose).map(Some)
}

/// Which effects one dispel takes together.
fn precision(book: &Rulebook) -> Result<Exhibit> {
    let needs: Vec<u16> = book
        .showcase
        .effects
        .iter()
        .map(|effect| book.strip.needs(effect.strength, &mut Trace::unkept()))
        .collect();
    let plates = move |cells: &[Cell]| {
        let (cell, effects) = (&cells[0], &cells[0].context.ask.effects);
        let mut steps = BTreeMap::<u16, (f64, Vec<usize>)>::new();
        for figure in cell.figures() {
            if let (Metric::Stripped(index, _), Some(chance @ f64::MIN_POSITIVE..)) =
                (&figure.metric, figure.estimate.value)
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
        let chance = |value: f64| Slot::Figure(Estimate::chance(value));
        let slots =
            endings.iter().map(|(gone, share)| (vec![told(gone)], "Chance".into(), chance(*share)));
        let table = Table::pivot("What one dispel removes", &["It removes"], slots);
        let (likeliest, share) =
            endings.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or(&endings[0]);
        let sentence = format!(
            "Against an enemy with {}, {} with {} most often ({}) removes {}.",
            effects_in_words(effects),
            cell.context.label,
            dice(TYPICAL_POOL),
            chance(*share).text(),
            told(likeliest),
        );
        vec![Plate::new("endings", table, sentence).drawn(Form::Bars, title(cells.iter()), "")]
    };
    let effects = book.showcase.effects.iter().cloned();
    let question =
        effects.fold(Question::new(Kind::Strip).input(Pool, [TYPICAL_POOL]), Question::effect);
    Exhibit::new(book, "precision", plates).asking(
        book,
        book.usual_action(Kind::Strip)
            .filter(|_| !book.showcase.effects.is_empty())
            .map(|_| question),
    )
}
