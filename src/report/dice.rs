//! The report's plain rolls: botches, averages, thresholds and what mana buys.

use super::exhibit::*;
use crate::error::Result;
use crate::mechanic::Metric::{self, AtLeast, Botch, Mean, MeanOnSuccess};
use crate::question::Input::{Difficulty, Pool, Spend};
use crate::question::{Kind, Question};
use crate::render::chart::Form;
use crate::render::{Table, number};
use crate::rulebook::Rulebook;
use crate::stats::Estimate;
use crate::study::Cell;
use crate::text::phrase::{dice, list};
use crate::view::grid::{Axes, slot, value_of};

/// The difficulty at which spending is shown: a counterspell's.
const HARD: u16 = 8;
const USUAL: u16 = 6;

pub fn exhibit(book: &Rulebook) -> Result<Exhibit> {
    let question =
        Question::new(Kind::Roll).input(Pool, POOLS).input(Difficulty, 3..=10).input(Spend, 0..=3);
    let plates = |cells: &[Cell]| {
        let [all_rolls, successful_rolls] = averages(cells);
        vec![botches(cells), all_rolls, successful_rolls, thresholds(cells), spending(cells)]
    };
    Exhibit::new(book, "roll", plates).asking(book, [question.thresholds(1..=10)])
}

/// A figure by pool and difficulty. The CSV has every spend as well.
fn plate(
    name: &'static str,
    title: &str,
    cells: &[Cell],
    metric: &Metric,
    sentence: String,
) -> Plate {
    let every_spend = Axes { down: vec![Spend, Pool], across: vec![Difficulty] };
    let mut ordered: Vec<&Cell> = cells.iter().collect();
    ordered.sort_by_key(|cell| cell.inputs[Spend]);
    let whole =
        every_spend.table(title, ordered.into_iter().map(|cell| (cell, slot(cell, metric))));
    let table = grid(title, having(cells, &[(Spend, 0)]), [Pool, Difficulty], metric);
    Plate { whole: Some(whole), ..Plate::new(name, table, sentence) }
}

fn botches(cells: &[Cell]) -> Plate {
    let typical = told(cells, &[(Pool, TYPICAL_POOL), (Difficulty, USUAL), (Spend, 0)], &Botch);
    let worst =
        extremes(having(cells, &[(Difficulty, 9), (Spend, 0)]), &Botch).map(|[_, worst]| worst);
    let peak = worst.filter(|cell| cell.inputs[Pool] > Some(1)).map(|cell| {
        let (pool, rate) = (value_of(cell, Pool), slot(cell, &Botch).text());
        format!(" More dice don't always help: at difficulty 9 the rate peaks at {pool} dice, with {rate}.")
    });
    let sentence = format!(
        "The botch rate of {} at difficulty {USUAL} is {typical}.{}",
        dice(TYPICAL_POOL),
        peak.unwrap_or_default()
    );
    plate("botch", "Botch rate", cells, &Botch, sentence).drawn(
        Form::Heatmap,
        "By dice and difficulty, with nothing spent",
        "",
    )
}

fn averages(cells: &[Cell]) -> [Plate; 2] {
    let [all, successful] = [Mean, MeanOnSuccess].map(|metric| {
        let cell = having(cells, &[(Pool, 3), (Difficulty, 7), (Spend, 0)]).next();
        number::figure_to(&cell.and_then(|cell| cell.estimate(&metric)).unwrap_or_default(), 2)
    });
    let counted = format!(
        "With failures and botches counted as 0, 3 dice at difficulty 7 average {all} successes."
    );
    let left_out = format!(
        "Leaving out the rolls that fail, the same 3 dice average {successful}. Check which average a rule quotes."
    );
    [
        plate("mean", "Average successes over all rolls", cells, &Mean, counted).drawn(
            Form::Lines,
            "Failures and botches count as 0",
            "",
        ),
        plate(
            "mean-on-success",
            "Average successes of the rolls that succeed",
            cells,
            &MeanOnSuccess,
            left_out,
        )
        .drawn(Form::Heatmap, "Failures and botches are left out", ""),
    ]
}

fn thresholds(cells: &[Cell]) -> Plate {
    let title = "Chance of each number of successes";
    let columns: Vec<(String, Metric)> =
        (1..=10).map(|count| (format!("{count}+"), AtLeast(count))).collect();
    let at = |count| {
        told(cells, &[(Pool, TYPICAL_POOL), (Difficulty, USUAL), (Spend, 0)], &AtLeast(count))
    };
    let sentence = format!(
        "At difficulty {USUAL}, {} reach 1 success {} of the time, 3 successes {} and 5 successes {}.",
        dice(TYPICAL_POOL),
        at(1),
        at(3),
        at(5),
    );
    let axes = &Axes { down: vec![Pool, Difficulty, Spend], across: Vec::new() };
    let slots = cells.iter().flat_map(|cell| {
        columns.iter().map(move |(name, metric)| (axes.row(cell), name.clone(), slot(cell, metric)))
    });
    let table = by_metric(title, having(cells, &[(Difficulty, USUAL), (Spend, 0)]), Pool, &columns);
    Plate {
        whole: Some(Table::pivot(title, &axes.headings(), slots)),
        ..Plate::new("thresholds", table, sentence)
    }
    .drawn(Form::Heatmap, format!("At difficulty {USUAL}"), "Successes")
}

fn spending(cells: &[Cell]) -> Plate {
    let metric = AtLeast(3);
    let typical = having(cells, &[(Pool, TYPICAL_POOL), (Difficulty, HARD)]);
    let chances: Vec<Estimate> = typical.filter_map(|cell| cell.estimate(&metric)).collect();
    let chances: Vec<String> = chances.iter().map(number::figure).collect();
    let mut sentence = format!(
        "With {} at difficulty {HARD}, the chance of 3 successes is {}",
        dice(TYPICAL_POOL),
        chances[0]
    );
    if chances.len() > 1 {
        sentence +=
            &format!(", and each point spent takes it on to {}", list(&chances[1..], "and"));
    }
    let table = grid(
        "What each point of mana buys",
        having(cells, &[(Difficulty, HARD)]),
        [Pool, Spend],
        &metric,
    );
    Plate::new("mana", table, sentence + ".").drawn(
        Form::Lines,
        format!("The chance of at least 3 successes, from difficulty {HARD}"),
        "",
    )
}
