//! The figure that an answer would lead with after one more tap on its form.

use serde::Serialize;

use super::single_case::SingleCase;
use crate::command::{CommandLine, CommandName, Output, Wants};
use crate::engine::Engine;
use crate::page::form::{FormHandler, FormPurpose, FormSource};
use crate::page::run_line::PageAnswer;
use crate::page::world::PageWorld;
use crate::question::Flag;
use crate::text::keyword_enum::Word;
use crate::view::headline::headline_figure;

/// A larger party takes so long to advise that a preview could keep the next answer waiting.
const MAX_PREVIEWED_PARTY: usize = 24;

/// With one of these flags, the dice are rolled many times or under many rules.
const SLOW_FLAGS: [Flag; 4] = [Flag::Trials, Flag::Precision, Flag::Seed, Flag::Vary];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preview {
    /// The figure as the headline would show it.
    text: String,
    /// There is none if the rules forbid the choice.
    value: Option<f64>,
    change: OddsChange,
}

/// How a preview compares with the answer that is shown.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum OddsChange {
    Better,
    Worse,
    Same,
}

struct LeadingFigure {
    text: String,
    value: f64,
    is_higher_better: bool,
}

impl Preview {
    /// Follows the edit just as the form would. It gives `None` if that leads to no one figure.
    pub fn of(edit: FormSource, current: &CommandLine, world: &PageWorld) -> Option<Preview> {
        let purpose = FormPurpose::Answer;
        let line = FormHandler { world, purpose }.line_to_answer(edit).ok()??;
        let Some(figure) = LeadingFigure::of(&line, world) else {
            let is_forbidden = SingleCase::of(&line, world)?.is_forbidden(world);
            return is_forbidden.then(|| Preview {
                text: "can’t".into(),
                value: None,
                change: OddsChange::Worse,
            });
        };
        let change = match LeadingFigure::of(current, world) {
            Some(now) if now.text != figure.text => figure.change_from(&now),
            _ => OddsChange::Same,
        };
        Some(Preview {
            text: figure.text,
            value: Some(figure.value),
            change,
        })
    }
}

impl LeadingFigure {
    fn of(line: &CommandLine, world: &PageWorld) -> Option<LeadingFigure> {
        let engine = line.args.get(Flag::Engine);
        let is_simulated = engine.is_some_and(|word| word != Engine::Exact.word());
        if is_simulated || SLOW_FLAGS.iter().any(|&flag| line.args.has(flag)) {
            return None;
        }
        // With this flag an answer has no headline.
        if line.args.has(Flag::Only) {
            return None;
        }
        if line.command == CommandName::Options {
            let is_quick = world.state.party.len() <= MAX_PREVIEWED_PARTY;
            return is_quick.then(|| LeadingFigure::of_whole_answer(line, world))?;
        }
        let case = SingleCase::of(line, world)?;
        let answer = case.own_answer(world)?;
        let figure = headline_figure(answer.cells.first()?)?;
        let usual = LeadingFigure {
            text: figure.text,
            value: figure.value,
            is_higher_better: figure.is_higher_better,
        };
        // A figure that was picked may take the place of the usual one.
        if line.args.has(Flag::Metric) {
            return LeadingFigure::of_whole_answer(line, world);
        }
        Some(usual)
    }

    /// Reads the figure from the headline itself, which takes all the work of an answer.
    fn of_whole_answer(line: &CommandLine, world: &PageWorld) -> Option<LeadingFigure> {
        let wants = Wants {
            document: true,
            summary: true,
            ..Wants::default()
        };
        let Output::Figures(figures) = PageAnswer::run(line, world, wants).ok()?.output else {
            return None;
        };
        let (text, tag) = figures.summary?.headline?.figure?;
        Some(LeadingFigure {
            text,
            value: tag.value?,
            is_higher_better: true,
        })
    }

    fn change_from(&self, before: &LeadingFigure) -> OddsChange {
        if (self.value > before.value) == self.is_higher_better {
            OddsChange::Better
        } else {
            OddsChange::Worse
        }
    }
}
