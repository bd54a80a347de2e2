//! What a recipe would do to a game: one figure of one everyday question, before and after.

use serde::Serialize;

use super::recipe::Recipe;
use crate::command::CommandLine;
use crate::engine::Runner;
use crate::error::{Diagnostic, Result};
use crate::mechanic::Metric;
use crate::question::{Flag, Input, MetricName, Question};
use crate::render::number::{IMPOSSIBLE, format_fixed};
use crate::rulebook::{Action, Rulebook};
use crate::stats::Estimate;
use crate::study::{Cell, Sweep};
use crate::view::headline::{headline_figure, whole_percent};
use crate::view::phrases::{describe_cells, describe_effects};

/// A figure that moves by less than this would read the same before and after.
const MIN_SHOWN_CHANGE: f64 = 0.001;

/// One figure under the rules without a recipe, and with it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RecipeEffect {
    /// What is measured, as in "Spell stopped".
    pub label: String,
    pub before: String,
    pub after: String,
    /// Who rolls what, and against what.
    pub case: String,
    /// The question, as it is asked under the rules with the recipe.
    pub line: String,
}

/// A recipe, with a game's rules without it and with it.
pub struct RecipeTrial<'a> {
    pub recipe: &'a Recipe,
    pub before: &'a Rulebook,
    pub after: &'a Rulebook,
    pub only_for: Option<&'a Action>,
    pub runner: &'a Runner,
}

impl RecipeTrial<'_> {
    /// Gives the effect on the first of the recipe's questions that it moves. It fails if the
    /// recipe would forbid a question that is allowed now.
    pub fn effect(&self) -> Result<Option<RecipeEffect>> {
        for question in &self.recipe.questions {
            let mut line = CommandLine::parse(question)?;
            if let Some(action) = self.only_for {
                line.args.push(Flag::Action, &action.id);
            }
            if !self.is_asked_in_game(&line) {
                continue;
            }
            let before = self.answer(&line, self.before);
            if let Some(modifier) = &self.recipe.modifier {
                line.args.push(Flag::With, modifier);
            }
            let after = match self.answer(&line, self.after) {
                Ok(after) => after,
                Err(refusal) if before.is_ok() => return Err(refusal),
                Err(_) => continue,
            };
            if let Some(effect) = self.compare(before.ok().as_ref(), &after, &line) {
                return Ok(Some(effect));
            }
        }
        Ok(None)
    }

    /// Plain dice can always spend, but in a game with actions it is those that do, if any.
    fn is_asked_in_game(&self, line: &CommandLine) -> bool {
        let Some(kind) = line.command.question_kind() else {
            return false;
        };
        let has_action = self.only_for.is_some() || self.after.peek_default_action(kind).is_some();
        has_action || self.after.actions.is_empty() || !line.args.has(Input::Spend.into())
    }

    fn answer(&self, line: &CommandLine, rulebook: &Rulebook) -> Result<Cell> {
        let question = Question::from_command_line(line)?;
        let sweep = Sweep::plan(rulebook, &question, self.runner, false)?;
        let mut answer = sweep.run(self.runner, |_| Ok(()))?;
        let cell = answer.cells.pop();
        cell.ok_or_else(|| Diagnostic::input("that question has no answer"))
    }

    /// `before` is `None` if only the recipe makes the question possible.
    fn compare(
        &self,
        before: Option<&Cell>,
        after: &Cell,
        line: &CommandLine,
    ) -> Option<RecipeEffect> {
        let metric = self.shown_metric(before, after)?;
        // A figure that only one side has, such as that of rebounds, is nil on the other.
        let nil = Estimate {
            value: Some(0.0),
            interval: None,
            is_chance: metric.is_chance(),
            is_certain: true,
        };
        let estimate_in = |cell: &Cell| cell.estimate(&metric).unwrap_or(nil);
        let new = estimate_in(after);
        let [before_text, after_text] = match before.map(estimate_in) {
            Some(old) => format_pair(old, new)?,
            None => [IMPOSSIBLE.into(), whole_percent(new)],
        };
        let described = match before {
            Some(before) if self.recipe.modifier.is_none() => before,
            _ => after,
        };
        Some(RecipeEffect {
            label: metric.label(),
            before: before_text,
            after: after_text,
            case: describe_case(described),
            line: line.to_string(),
        })
    }

    fn shown_metric(&self, before: Option<&Cell>, after: &Cell) -> Option<Metric> {
        let Some(name) = &self.recipe.metric else {
            return Some(headline_figure(after)?.metric);
        };
        let name: MetricName = name.parse().ok()?;
        let cells = before.into_iter().chain([after]);
        let mut metrics = cells.flat_map(Cell::figures).map(|figure| &figure.metric);
        metrics.find(|metric| name.matches(metric)).cloned()
    }
}

fn describe_case(cell: &Cell) -> String {
    let case = describe_cells(std::iter::once(cell));
    let effects = &cell.context.situation.effects;
    if effects.is_empty() {
        return case;
    }
    format!("{case}, against {}", describe_effects(effects))
}

/// Formats two figures with the digits that tell them apart. It gives `None` if they are level.
fn format_pair(old: Estimate, new: Estimate) -> Option<[String; 2]> {
    let values = [old.value?, new.value?];
    if (values[0] - values[1]).abs() < MIN_SHOWN_CHANGE {
        return None;
    }
    if !new.is_chance {
        let are_whole = values
            .iter()
            .all(|value| (value - value.round()).abs() < 1e-9);
        let places = if are_whole { 0 } else { 2 };
        let texts = values.map(|value| format_fixed(value, places));
        return (texts[0] != texts[1]).then_some(texts);
    }
    let texts = [whole_percent(old), whole_percent(new)];
    if texts[0] == texts[1] {
        return Some(values.map(|value| format_fixed(100.0 * value, 1) + "%"));
    }
    Some(texts)
}
