//! Answering every character's choices, and putting the best first.

use super::adviser::Adviser;
use super::choice::{Advice, Choice};
use super::peril::Peril;
use crate::engine::Runner;
use crate::error::{Result, bad_input};
use crate::mechanic::Metric;
use crate::party::{Character, Roster, Sheet};
use crate::question::{MOST_CELLS, Threat};
use crate::rulebook::{Basis, Fault, Rulebook, Trace};
use crate::study::cell::{Cell, headline};
use crate::study::lots::answer_all;

pub struct Options<'a> {
    /// The rulebook's.
    pub title: &'a str,
    /// Each peril with the advice for every character, best placed first.
    pub perils: Vec<(Peril<'a>, Vec<Advice<'a>>)>,
    pub cells: Vec<Cell>,
    pub basis: Basis,
    pub trace: Trace,
}

impl<'a> Options<'a> {
    pub fn against(
        book: &'a Rulebook,
        roster: &'a Roster,
        threat: &Threat,
        runner: &Runner,
        explains: bool,
    ) -> Result<Options<'a>, Fault> {
        let mut trace = Trace::new(explains);
        let perils = Peril::each(book, roster, threat, &mut trace)?;
        let cells =
            perils.iter().fold(0usize, |cells, peril| cells.saturating_add(peril.question.count()));
        if cells.saturating_mul(roster.characters.len()) > MOST_CELLS {
            bad_input!(
                "characters times powers times strengths is over the limit of 200,000. Ask about fewer."
            );
        }
        let mut options = Options::weigh(book, &roster.characters, perils, runner, trace)?;
        // Where nobody can roll, nothing is used, and to say so would not help.
        if !options.cells.is_empty() {
            options.trace.note_unused(&threat.question);
            options.basis.notes.extend(options.trace.notes.iter().cloned());
        }
        options.basis.checks_settings(book, &options.trace);
        Ok(options)
    }

    pub fn weigh(
        book: &'a Rulebook,
        characters: &'a [Character],
        perils: Vec<Peril<'a>>,
        runner: &Runner,
        mut trace: Trace,
    ) -> Result<Options<'a>> {
        let sheets: Vec<Sheet> =
            characters.iter().map(|character| Sheet::new(book, character, &mut trace)).collect();
        let mut adviser = Adviser::new(book, trace);
        let mut advised = |peril: Peril<'a>| {
            let advice = |sheet: &Sheet<'a>| Advice {
                character: sheet.character,
                choices: adviser.advise(sheet, &peril),
            };
            let advice: Vec<Advice> = sheets.iter().map(advice).collect();
            (peril, advice)
        };
        let mut perils: Vec<_> = perils.into_iter().map(&mut advised).collect();
        let (trace, cells) =
            (adviser.trace, answer_all(runner, adviser.posed.into_values().collect())?);
        let mut basis = Basis::new(&runner.settings);
        basis.rests_on(book, &trace);
        basis.count_cells(&cells);

        let merits: Vec<i64> = cells.iter().map(|cell| (merit(cell) * 1e9) as i64).collect();
        for (peril, advice) in &mut perils {
            let rank = |choice: &Choice| {
                let best = choice.cells.iter().map(|&index| merits[index]).max().unwrap_or(-1);
                let first = choice.cells.first().map(|&index| &cells[index]);
                let is_as_asked = first.is_none_or(|cell| {
                    cell.context.ask.is_bare_roll == peril.question.ask.is_bare_roll
                });
                (
                    choice.action.is_none(),
                    choice.verdict.allowed(),
                    !is_as_asked,
                    -best,
                    first.map(|cell| cell.cost().total()),
                )
            };
            advice.iter_mut().for_each(|advice| advice.choices.sort_by_cached_key(rank));
            advice.sort_by_cached_key(|advice| advice.choices.first().map(rank));
        }
        Ok(Options { title: &book.title, perils, cells, basis, trace })
    }
}

/// How well a cell does its job, for ranking.
fn merit(cell: &Cell) -> f64 {
    let ask = &cell.context.ask;
    let stripped = cell.figures().iter().filter_map(|figure| match figure.metric {
        Metric::Stripped(index, _) => {
            let is_wanted = ask.target.wants_gone(ask.effects.get(index)?.harmful);
            Some(figure.estimate.value? * if is_wanted { 1.0 } else { -0.5 })
        }
        _ => None,
    });
    let main = || {
        cell.number(&Metric::MeanTurns)
            .or(cell.number(&Metric::Mean))
            .or_else(|| cell.number(&headline(cell)?))
    };
    stripped
        .reduce(|a, b| a + b)
        .map(|net| net + ask.effects.len() as f64)
        .or_else(main)
        .unwrap_or(0.0)
}
