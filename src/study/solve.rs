//! Finding the least pool, spend or Willpower, or the highest difficulty, that meets a goal.

use std::borrow::Cow;

use indexmap::IndexMap;

use super::batches::answer_all;
use super::cell::{Cell, CellBuilder, PreparedCell};
use super::goal::goal_error;
pub use super::goal::{Goal, ROUNDING_TOLERANCE};
use super::sweep::{Answer, Sweep};
use super::wanted_metrics::WantedMetrics;
use crate::engine::Runner;
use crate::error::Result;
use crate::mechanic::Metric;
use crate::question::{Axis, Flag, Input, InputError, Question};
use crate::rulebook::{AnswerBasis, MAX_VARIANTS, Note, Rulebook, RulebookVariants, Trace};

/// The numbers that can be solved for.
pub const SOLVABLE_INPUTS: [Input; 5] = [
    Input::Pool,
    Input::Difficulty,
    Input::Spend,
    Input::Willpower,
    Input::Spell,
];

/// The value of one number that meets a goal, for each combination of a question's other numbers.
pub struct Solution {
    /// The number that was solved for.
    pub unknown: Input,
    /// Whether the highest value that meets the goal is wanted, and not the least.
    pub is_highest: bool,
    pub goal: Goal,
    pub metric: Metric,
    /// The cell found for each combination of the other numbers, or else the best there is.
    pub answer: Answer,
    /// Whether each cell of `answer` meets the goal.
    pub is_met: Vec<bool>,
    /// Every cell that was tried, with only the goal's metric.
    pub scan: Answer,
}

impl Solution {
    /// Tries every value of `unknown`, or only those that the question gives for it.
    pub fn find(
        rulebook: &Rulebook,
        question: &Question,
        unknown: Input,
        goal: &Goal,
        runner: &Runner,
        explains: bool,
    ) -> Result<Solution> {
        if unknown == Input::Difficulty && rulebook.difficulty_means_successes() {
            let message = "under these rules, a difficulty is the number of successes needed. Ask \
                           for the plain odds, which give the chance of each";
            return Err(InputError::BadValue(Flag::For, message.into()).into());
        }
        // The goal's figure may be the threshold that a difficulty stands for.
        let question = rulebook.interpret_difficulty(question.clone(), &mut Trace::disabled())?;
        let (goal, metric_name) = goal.for_question(&question)?;
        let question = question.with_threshold_for(&metric_name);
        let is_narrowed = question.axes.contains_key(&unknown);
        let variants = RulebookVariants::new(rulebook, &question.vary, MAX_VARIANTS)?;
        let values = values_to_try(&variants, &question, unknown)?;

        let mut sweep = Sweep::plan(
            rulebook,
            &question.clone().input(unknown, values),
            runner,
            false,
        )?;
        let metric = metric_name
            .select_one(&sweep.summary.metrics)
            .map_err(goal_error)?;
        goal.check_against(&metric, &metric_name)?;
        sweep.wanted = WantedMetrics::only([metric.clone()]);
        let scan = sweep.run(runner, |_| Ok(()))?;

        let solver = Solver {
            unknown,
            goal: &goal,
            metric: &metric,
        };
        let mut other_axes = scan.swept.clone();
        other_axes.retain(|axis| *axis != unknown.into());
        let mut trace = Trace::new(explains);
        let cited_rulebook = variants.note_values(&mut trace)?;
        let groups = group_cells(&scan.cells, &other_axes);
        let (found, is_met) =
            solver.solve_groups(groups, &variants, &cited_rulebook, &mut trace)?;
        if is_narrowed {
            trace.note(|| Note::Narrowed(unknown));
        }

        let cells = answer_all(runner, found)?;
        let mut basis = AnswerBasis::new(&runner.settings);
        let scan_notes = scan
            .basis
            .notes
            .iter()
            .filter(|note| is_about_the_flags(note));
        basis.notes.extend(scan_notes.cloned());
        basis.add_trace(&cited_rulebook, &trace);
        basis.count_cells(&cells);
        let answer = Answer {
            swept: other_axes,
            cells,
            context: scan.context.clone(),
            metrics: scan.metrics.clone(),
            only: None,
            basis,
        };
        let is_highest = solver.wants_highest();
        Ok(Solution {
            unknown,
            is_highest,
            goal,
            metric,
            answer,
            is_met,
            scan,
        })
    }
}

/// Lists the values of the unknown to try, in rising order.
fn values_to_try(
    variants: &RulebookVariants,
    question: &Question,
    unknown: Input,
) -> Result<Vec<u16>> {
    if let Some(given) = question.axes.get(&unknown) {
        let mut values = given.clone();
        values.sort_unstable();
        return Ok(values);
    }
    let mut values: Vec<u16> = unknown.range().collect();
    if unknown == Input::Spend {
        let mut max_spend = 0;
        for variant in variants.iter() {
            let variant = variant?;
            for situation in variant
                .expand(question, &[], &mut Trace::disabled())?
                .situations
            {
                let builder = CellBuilder::from_canonical(&variant, situation);
                max_spend = max_spend.max(builder.max_spend());
            }
        }
        values.retain(|&spend| spend <= max_spend);
    }
    Ok(values)
}

/// Groups the cells that differ only in the unknown. Each group keeps the order of the scan.
fn group_cells<'a>(cells: &'a [Cell], other_axes: &[Axis]) -> Vec<Vec<&'a Cell>> {
    let mut groups = IndexMap::<_, Vec<&Cell>>::new();
    for cell in cells {
        // Two actions may share a label, which is all that their axis shows.
        let action = &cell.context.situation.action;
        let values: Vec<String> = other_axes
            .iter()
            .map(|axis| cell.axis_value(axis))
            .collect();
        groups.entry((action, values)).or_default().push(cell);
    }
    groups.into_values().collect()
}

/// Tells whether a note is about what the user typed, and so is true of whichever cells are found.
fn is_about_the_flags(note: &Note) -> bool {
    matches!(
        note,
        Note::Unused(_)
            | Note::UnusedModifier(_)
            | Note::UnusedOverride(..)
            | Note::TakenAsHelpful(_)
            | Note::NoLevel(_)
            | Note::NamedTooOften(..)
    )
}

/// Picks the cell that meets a goal from each group of scanned cells.
struct Solver<'a> {
    unknown: Input,
    goal: &'a Goal,
    metric: &'a Metric,
}

impl Solver<'_> {
    fn wants_highest(&self) -> bool {
        // A goal in favour of whoever attacks a spell asks how strong the spell may be. A goal
        // against them asks how strong it must be.
        let favours_attacker = self.goal.is_floor != self.metric.is_lower_better();
        self.unknown == Input::Difficulty || (self.unknown == Input::Spell && favours_attacker)
    }

    /// Prepares each group's chosen cell again, so that it can have all its figures and leave a
    /// trace. It also tells whether each meets the goal.
    fn solve_groups(
        &self,
        groups: Vec<Vec<&Cell>>,
        variants: &RulebookVariants,
        any_variant: &Rulebook,
        trace: &mut Trace,
    ) -> Result<(Vec<PreparedCell>, Vec<bool>)> {
        let mut found = Vec::new();
        let mut is_met = Vec::new();
        // Reading a rulebook is slow, so each is kept until a group needs another.
        let mut rulebook = Cow::Borrowed(any_variant);
        for mut cells in groups {
            let context = cells[0].context.clone();
            if rulebook.varied != context.varied {
                let value_indices: Vec<usize> =
                    context.varied.iter().map(|(_, index)| *index).collect();
                rulebook = variants.at(&value_indices)?;
            }
            let builder = CellBuilder {
                rulebook: &rulebook,
                context,
            };
            if self.unknown == Input::Difficulty {
                drop_difficulties_past_the_maximum(&mut cells, &builder);
            }
            if self.wants_highest() {
                cells.reverse();
            }
            let meeting = self.first_meeting_goal(&cells);
            let cell = meeting.unwrap_or_else(|| self.nearest_to_goal(&cells));
            found.push(builder.prepare(cell.inputs, trace));
            is_met.push(meeting.is_some());
        }
        Ok((found, is_met))
    }

    /// Looks at every cell in turn, since more dice do not always help.
    fn first_meeting_goal<'c>(&self, cells: &[&'c Cell]) -> Option<&'c Cell> {
        cells.iter().copied().find(|cell| {
            cell.estimate(self.metric)
                .is_some_and(|estimate| self.goal.is_met_by_estimate(estimate))
        })
    }

    /// Gives the first of the cells that come nearest, or the very first if none has the figure.
    fn nearest_to_goal<'c>(&self, cells: &[&'c Cell]) -> &'c Cell {
        let mut nearest = cells[0];
        let mut best_margin = None;
        for &cell in cells {
            let Some(value) = cell.number(self.metric) else {
                continue;
            };
            let margin = self.goal.margin(value);
            if best_margin.is_none_or(|best| margin > best + ROUNDING_TOLERANCE) {
                nearest = cell;
                best_margin = Some(margin);
            }
        }
        nearest
    }
}

/// Past the rules' maximum difficulty the roll stays the same, so a higher number would only mislead.
fn drop_difficulties_past_the_maximum(cells: &mut Vec<&Cell>, builder: &CellBuilder) {
    let roll_of = |cell: &Cell| {
        let prepared = builder.prepare(cell.inputs, &mut Trace::disabled());
        prepared.terms().map(|terms| terms.rolled.roll)
    };
    while let [.., lower, highest] = cells[..]
        && roll_of(lower) == roll_of(highest)
    {
        cells.pop();
    }
}
