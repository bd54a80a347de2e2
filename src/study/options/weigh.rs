//! Answering every character's choices, and putting the best first.

use super::adviser::Adviser;
use super::choice::{Advice, Choice};
use super::peril::Peril;
use crate::engine::Runner;
use crate::error::{Result, bad_input};
use crate::mechanic::strip::Target;
use crate::mechanic::{Metric, Points};
use crate::party::{Allowed, Character, Roster, Sheet};
use crate::question::{Axis, Input, Kind, MOST_CELLS, Part, Threat};
use crate::rulebook::{Basis, Case, Fault, Rulebook, Trace, Working};
use crate::study::cell::{Cell, Subject, headline};
use crate::study::counsel::{Counsel, aim, counsel, midway};
use crate::study::lots::answer_all;

pub struct Options<'a> {
    pub book: &'a Rulebook,
    /// The character whose powers the perils are.
    pub caster: Option<&'a Character>,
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
        let mut options = Options::weigh(book, &roster.facing(threat)?, perils, runner, trace)?;
        options.caster = threat
            .caster
            .as_ref()
            .map(|name| roster.named(name, Part::Caster))
            .transpose()?
            .map(|found| found[0]);
        options.basis.rests_on(book, &options.trace);
        options.lead_with_the_best(book);
        // Where nobody can roll, nothing is used, and to say so would not help.
        if !options.cells.is_empty() {
            options.trace.note_unused(&threat.question);
            options.basis.notes.extend(options.trace.notes.iter().cloned());
        }
        options.basis.checks_settings(book, &options.trace);
        Ok(options)
    }

    /// What to advise against one peril: of those who plainly may, and against a middling strength.
    pub fn counsel(
        &self,
        peril: &Peril,
        advice: &[Advice<'a>],
    ) -> Option<Counsel<'_, &'a Character>> {
        self.counsel_by(peril, advice, None)
    }

    /// As [`Options::counsel`], by a figure that is already chosen.
    pub fn counsel_by(
        &self,
        peril: &Peril,
        advice: &[Advice<'a>],
        metric: Option<&Metric>,
    ) -> Option<Counsel<'_, &'a Character>> {
        let mut choices = Vec::new();
        for Advice { character, choices: own } in advice {
            let able = own.iter().filter(|choice| choice.verdict.allowed() == Allowed::Yes);
            let cells = able.flat_map(|choice| &choice.cells).map(|&index| &self.cells[index]);
            let cells = cells
                .filter(|cell| cell.context.ask.is_bare_roll == peril.question.ask.is_bare_roll);
            choices.extend(cells.map(|cell| (*character, cell)));
        }
        // Someone who can pay for fewer casts is still a choice.
        let strengths: Vec<Axis> = peril
            .question
            .swept()
            .into_iter()
            .filter(|&input| input != Input::Casts)
            .map(Axis::Number)
            .collect();
        let choices = midway(choices, &strengths);
        counsel(&choices, metric.cloned().or_else(|| aim(choices.iter().map(|(_, cell)| *cell)))?)
    }

    /// Whether another of the character's actions does all that this one does, for no more.
    pub fn is_outdone(&self, choice: &Choice, others: &[Choice]) -> bool {
        let cells = |choice: &Choice| {
            choice.cells.iter().map(|&index| &self.cells[index]).collect::<Vec<_>>()
        };
        let outlay =
            |cell: &Cell| Points::from(cell.terms.map(|terms| terms.outlay()).unwrap_or_default());
        let is_same_case = |a: &Cell, b: &Cell| {
            let strengths = [
                Input::Spell,
                Input::Rating,
                Input::CasterPool,
                Input::CasterDifficulty,
                Input::Casts,
                Input::Imbued,
            ];
            a.context.ask.is_bare_roll == b.context.ask.is_bare_roll
                && strengths.iter().all(|&input| a.inputs[input] == b.inputs[input])
        };
        let matches = |rival: &Cell, own: &Cell| {
            is_same_case(rival, own)
                && outlay(own).covers(outlay(rival))
                && merit(rival) >= merit(own) - 1e-9
        };
        let removes =
            |choice: &Choice| Some(*choice.action?.own_use(Kind::Strip)?.strips()?.removes.peek());
        let is_alike = |rival: &&Choice| {
            let is_tiers = cells(choice).iter().any(|cell| {
                cell.context.ask.kind == Kind::Strip && cell.context.ask.effects.is_empty()
            });
            rival.verdict.allowed() <= choice.verdict.allowed()
                && rival.timing == choice.timing
                && (!is_tiers || removes(rival) == removes(choice))
        };
        let outdoes = |rival: &Choice| {
            cells(choice).iter().all(|own| cells(rival).iter().any(|rival| matches(rival, own)))
        };
        !choice.cells.is_empty() && others.iter().filter(is_alike).any(outdoes)
    }

    /// Leaves for `--explain` the rulings that the advised odds don't rest on, and shows their working.
    fn lead_with_the_best(&mut self, book: &Rulebook) {
        let (mut main, mut worked) = (Trace::new(false), Trace::new(self.basis.explains));
        for (peril, advice) in &self.perils {
            let Some(Counsel { best: (who, cell), .. }) = self.counsel(peril, advice) else {
                return;
            };
            let subject = Subject { book, context: cell.context.clone() };
            subject.pose(cell.inputs.with(Input::Generation, None), &mut main);
            worked.explain(|| Working::Whose(who.name.clone(), cell.context.label.clone()));
            subject.pose_case(Case {
                purse: who.purse(),
                is_characters: true,
                ..Case::new(cell.inputs, &mut worked)
            });
        }
        self.basis.lead_with(book, &main);
        self.basis.cites(book).working = worked.working.unwrap_or_default();
    }

    /// Its basis names no rulings yet, as a trace may be passed on from one weighing to the next.
    pub fn weigh(
        book: &'a Rulebook,
        characters: &[&'a Character],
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

        basis.count_cells(&cells);

        let merits: Vec<i64> =
            cells.iter().map(|cell| (merit(cell) * 1e9).round() as i64).collect();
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
        Ok(Options { book, caster: None, perils, cells, basis, trace })
    }
}

/// How well a cell does its job, for ranking.
pub fn merit(cell: &Cell) -> f64 {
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
            // A spell that fizzles is as good as stopped, which is how anti-magick is weighed.
            .or(cell
                .number(&Metric::Fizzled)
                .map(|fizzled| fizzled + cell.number(&Metric::Stopped).unwrap_or(0.0)))
            .or_else(|| cell.number(&headline(cell)?))
    };
    // To cleanse an ally is to leave them the rest, so that comes first.
    let clean = cell.number(&Metric::Clean).filter(|_| ask.target == Target::Ally).unwrap_or(0.0);
    stripped
        .reduce(|a, b| a + b)
        .map(|net| (1e7 * clean).round() * 100.0 + net + ask.effects.len() as f64)
        .or_else(main)
        .unwrap_or(0.0)
}
