//! Answering a question for the page: a sentence, the odds, and the reasons folded away.

use maud::{Markup, html};
use serde::Serialize;

use super::form::rolls_dice;
use crate::engine::{Effort, Engine, MOST_TRIALS, Runner, Settings};
use crate::party::Roster;
use crate::question::{Mistake, Part, Pick, Question, Typed, Voice};
use crate::render::{Block, Document};
use crate::rulebook::{Basis, Fault, Note, Rulebook};
use crate::study::Sweep;
use crate::study::options::Options;
use crate::study::review::idle_keys;
use crate::text::names::title;
use crate::text::numbers::{count, decimal};
use crate::text::words::Word;
use crate::view;
use crate::view::advice::chance_in_words;
use crate::view::answer::{ladders, telling, usual};
use crate::view::changes::idle_in_words;
use crate::view::footer::{agreement, caption, notes, reasoning};
use crate::view::options::{odds_tables, peril_name};
use crate::view::tidy::Tidy;
use crate::view::words::heading_of;

/// A page with more rows than this would be slow to draw. The CSV has them all.
const MOST_ROWS: usize = 200;
const MOST_COLUMNS: usize = 100;

#[derive(Debug, Default, Serialize)]
pub struct Reply {
    /// The answer in one sentence, as plain text.
    pub lead: String,
    /// With users' words escaped.
    pub html: String,
    /// Whether the dice were rolled.
    pub rolled: bool,
}

pub struct Asker<'a> {
    pub typed: &'a Typed,
    pub book: &'a Rulebook,
    pub runner: Runner,
}

impl<'a> Asker<'a> {
    pub fn new(typed: &'a Typed, book: &'a Rulebook, usual: &Runner) -> Result<Asker<'a>, Fault> {
        fn read<T>(
            typed: &Typed,
            name: &'static str,
            parse: impl Fn(&str) -> Result<T, String>,
        ) -> Result<Option<T>, Mistake> {
            typed
                .get(Part::Shell(name))
                .map(parse)
                .transpose()
                .map_err(|why| Mistake::Unreadable(Part::Shell(name), why))
        }
        read(typed, "title", title)?;
        let engine = read(typed, "engine", |text| Engine::parse(text, "engine"))?;
        let effort = match (
            read(typed, "trials", |text| count(text, MOST_TRIALS))?,
            read(typed, "precision", decimal)?,
        ) {
            (Some(_), Some(_)) => {
                return Err(Mistake::Clash(Part::Shell("trials"), Part::Shell("precision")).into());
            }
            (trials, precision) => trials.map(Effort::Trials).or(precision.map(Effort::Precision)),
        };
        let seed = read(typed, "seed", |text| {
            text.parse().map_err(|_| format!("give a whole number from 0 to {}", u64::MAX))
        })?;
        let settings = Settings {
            engine: engine.unwrap_or(if rolls_dice(typed) {
                Engine::Simulate
            } else {
                Engine::Exact
            }),
            effort: effort.unwrap_or(usual.settings.effort),
            seed: seed.unwrap_or(usual.settings.seed),
            ..usual.settings.clone()
        };
        Ok(Asker { typed, book, runner: usual.with(settings)? })
    }

    /// The question, and the figure that it picks.
    fn question(&self) -> Result<(Question, Option<Pick>), Fault> {
        let pick: Option<Pick> =
            self.typed.get(Part::Shell("metric")).map(str::parse).transpose()?;
        Ok((pick.iter().fold(self.typed.question()?, Question::reporting), pick))
    }

    pub fn answer(&self) -> Result<Reply, Fault> {
        let (question, pick) = self.question()?;
        let mut sweep = Sweep::plan(self.book, &question, &self.runner, true)?;
        sweep.basis.voice = Voice::Form;
        let picked = pick.map(|pick| pick.among(&sweep.outlook.metrics, "Metric")).transpose()?;
        let (swept, known) = (sweep.swept.len(), sweep.outlook.metrics.clone());
        let shown = picked.clone().unwrap_or_else(|| usual(&question.ask, &known, swept));
        let answer = sweep.run(&self.runner, |lot| {
            lot.iter_mut()
                .filter(|_| swept > 0)
                .for_each(|cell| cell.keep(|metric| shown.contains(metric)));
            Ok(())
        })?;
        let (mut document, mut rest) =
            (view::answer::document(&answer, picked.as_deref()), Document::default());
        if let [cell] = &answer.cells[..] {
            document.0.retain(|block| !matches!(block, Block::Chart(..)));
            document.0.splice(
                ..1,
                chance_in_words(cell)
                    .map(|lead| Block::Heading(1, lead))
                    .into_iter()
                    .chain([Block::Text(heading_of(answer.cells.iter()))]),
            );
            let told = picked.unwrap_or_else(|| telling(&shown, answer.cells.iter()));
            rest.0 = ladders(
                cell,
                &known.into_iter().filter(|metric| !told.contains(metric)).collect::<Vec<_>>(),
            );
        }
        Ok(self.reply(document, &rest, &Document::default(), answer.basis))
    }

    pub fn options(&self, party: &Roster) -> Result<Reply, Fault> {
        let options =
            Options::against(self.book, party, &self.typed.threat()?, &self.runner, true)?;
        let (mut document, mut rest, mut why) =
            (view::options::document(&options, false), Document::default(), Document::default());
        document.0.retain(|block| !matches!(block, Block::Chart(..)));
        match (&options.perils[..], options.caster) {
            // The table of powers comes before the advice on each.
            (_, Some(caster)) => {
                document.0.reverse();
                document.0.insert(0, Block::Heading(1, view::options::hardest(&options, caster)));
            }
            ([(peril, advice)], _) => {
                let mut bars = view::options::ranking(&options, peril, advice);
                bars.truncate(MOST_ROWS);
                if !bars.is_empty() {
                    document.0.retain(|block| !matches!(block, Block::Table(_)));
                    document.0.insert(2, Block::Ladder(bars));
                }
            }
            _ => {}
        }
        for (peril, advice) in &options.perils {
            let name = (options.perils.len() > 1).then(|| Block::Text(peril_name(peril)));
            rest.0.extend(name.clone());
            odds_tables(&options, peril, advice, &[], None)
                .into_iter()
                .for_each(|table| rest.table(table));
            why.0.extend(name);
            why.table(view::options::why(advice));
        }
        Ok(self.reply(document, &rest, &why, Basis { voice: Voice::Form, ..options.basis.clone() }))
    }

    /// Every figure, as `--format csv` prints it.
    pub fn csv(&self) -> Result<Vec<u8>, Fault> {
        let (question, _) = self.question()?;
        let answer = question.answer_with(self.book, &self.runner)?;
        Ok(Tidy::asking(&question, self.runner.settings.seed).records(&answer.cells).into_csv())
    }

    pub fn options_csv(&self, party: &Roster) -> Result<Vec<u8>, Fault> {
        let options =
            Options::against(self.book, party, &self.typed.threat()?, &self.runner, false)?;
        Ok(view::options::records(&options).into_csv())
    }

    fn reply(
        &self,
        mut document: Document,
        rest: &Document,
        why: &Document,
        mut basis: Basis,
    ) -> Reply {
        self.typed.get(Part::Shell("title")).inspect(|title| document.retitle(title));
        let lead = match document.0.first().cloned() {
            Some(Block::Heading(_, lead)) => {
                document.0.remove(0);
                lead
            }

            _ => String::new(),
        };
        let rolled = basis.settings.engine != Engine::Exact;
        let idle = |name: &&str| {
            ["threads", "format", "roster"].contains(name)
                || !rolled && ["trials", "precision", "seed"].contains(name)
        };
        let shell =
            self.typed.parts.iter().filter_map(|(part, _)| {
                if let Part::Shell(name) = part { Some(*name) } else { None }
            });
        basis.notes.extend(shell.filter(idle).map(|name| Note::Unused(Part::Shell(name))));
        notes(&basis)
            .into_iter()
            .chain(
                idle_keys(self.book)
                    .iter()
                    .filter(|_| self.typed.get(Part::Set).is_some())
                    .map(idle_in_words),
            )
            .for_each(|note| document.note(note));
        document.note(
            [Some(caption(&basis)), agreement(&basis)]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(" "),
        );
        let mut why = why.clone();
        why.0.extend(reasoning(&basis).0);
        let is_open = self.typed.get(Part::Shell("explain")).is_some();
        let html = html! {
            (fitted(&document))
            details open[is_open] { summary { "Why" } (fitted(&why)) }
            @if !rest.0.is_empty() { details { summary { "More figures" } (fitted(rest)) } }
        };
        Reply { lead, html: html.into_string(), rolled }
    }
}

/// A document within the page, which has headings of its own and only so much room.
pub fn fitted(document: &Document) -> Markup {
    let mut fitted = Document::default();
    for block in &document.0 {
        match block {
            Block::Heading(_, text) => fitted.heading(3, text),
            Block::Table(table)
                if table.rows.len() > MOST_ROWS || table.columns.len() > MOST_COLUMNS =>
            {
                fitted.table(table.cut(MOST_ROWS, MOST_COLUMNS));
                fitted.note("Only the first rows and columns are shown. The CSV has them all.");
            }
            other => fitted.0.push(other.clone()),
        }
    }
    crate::render::html::blocks(&fitted)
}
