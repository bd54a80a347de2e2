//! The exhibit on which of the example effects one dispel removes together.

use std::collections::BTreeMap;

use crate::dice::{Outcome, Roll};
use crate::error::Result;
use crate::mechanic::strip::Removes;
use crate::mechanic::{Metric, StripRule};
use crate::question::{Input, Kind, Question, Situation};
use crate::render::chart::ChartKind;
use crate::render::{Table, TableCell};
use crate::report::example_questions::{TYPICAL_POOL, with_example_effects};
use crate::report::exhibit::{Exhibit, ExhibitTable};
use crate::rulebook::{ActionRules, Rulebook, Trace};
use crate::stats::Estimate;
use crate::study::Cell;
use crate::text::phrase::{format_dice, format_list};
use crate::view::phrases::{describe_cells, describe_effects};

/// Some of the situation's effects, by their indices, and a chance that they are removed.
struct RemovedEffects {
    indices: Vec<usize>,
    chance: f64,
}

/// The example effects, and the rules by which the usual dispel meets them.
struct ExampleStack {
    rule: StripRule,
    removes: Removes,
    /// The successes that it takes to strip each effect.
    successes_needed: Vec<u16>,
}

impl ExampleStack {
    /// Effects that share the successes don't fall in order of strength, so their own chances don't
    /// tell which go together. This tries each outcome of the roll instead.
    fn endings_of_shared_successes(
        &self,
        roll: &Roll,
        situation: &Situation,
    ) -> Vec<RemovedEffects> {
        let mut before = self.successes_needed.clone();
        for (strength, effect) in before.iter_mut().zip(&situation.effects) {
            *strength *= u16::from(self.removes.covers(effect.harmful, effect.mental));
        }
        let mut endings: Vec<RemovedEffects> = Vec::new();
        for (rank, chance) in roll.distribution().into_iter().enumerate() {
            let mut after = before.clone();
            self.rule
                .apply(Outcome::from_rank(rank).successes(), &mut after);
            let is_removed = |&index: &usize| before[index] > 0 && after[index] == 0;
            let indices: Vec<usize> = (0..before.len()).filter(is_removed).collect();
            match endings.iter_mut().find(|ending| ending.indices == indices) {
                Some(ending) => ending.chance += chance,
                None => endings.push(RemovedEffects { indices, chance }),
            }
        }
        endings
    }
}

/// Gives `None` where nobody strips effects, or the rulebook has no example effects.
pub fn exhibit(book: &Rulebook) -> Result<Option<Exhibit>> {
    let effects = &book.report_examples.effects;
    let action = book.peek_default_action(Kind::Strip);
    let Some(action) = action.filter(|_| !effects.is_empty()) else {
        return Ok(None);
    };
    let successes_needed: Vec<u16> = effects
        .iter()
        .map(|effect| {
            book.strip
                .successes_to_strip(effect.strength, &mut Trace::disabled())
        })
        .collect();
    let rules = action.stated_rules_for(Kind::Strip);
    let Some(rules) = rules.and_then(ActionRules::strip_rules) else {
        return Ok(None);
    };
    let stack = ExampleStack {
        rule: book.strip.rule(rules, &mut Trace::disabled()),
        removes: *rules.removes.peek(),
        successes_needed,
    };
    let question = Question::new(Kind::Strip).input(Input::Pool, [TYPICAL_POOL]);
    let question = with_example_effects(question, book);
    let make_tables = move |cells: &[Cell]| vec![endings_table(cells, &stack)];
    let exhibit = Exhibit::new(book, "precision", make_tables).with_questions(book, &[question])?;
    Ok(Some(exhibit))
}

fn endings_table(cells: &[Cell], stack: &ExampleStack) -> ExhibitTable {
    let cell = &cells[0];
    let situation = &cell.context.situation;
    let endings = match cell.terms {
        Some(terms) if terms.shares_successes => {
            stack.endings_of_shared_successes(&terms.rolled.roll, situation)
        }
        _ => list_endings(group_by_successes_needed(cell, &stack.successes_needed)),
    };

    let entries = endings.iter().map(|ending| {
        let labels = vec![describe_ending(ending, situation)];
        (labels, "Chance".into(), chance_cell(ending))
    });
    let table = Table::pivot("What one dispel removes", &["It removes"], entries);

    let likeliest = endings
        .iter()
        .max_by(|a, b| a.chance.total_cmp(&b.chance))
        .expect("removing nothing is always an ending");
    let sentence = format!(
        "Against an enemy with {}, {} with {} most often ({}) removes {}.",
        describe_effects(&situation.effects),
        cell.context.action_label,
        format_dice(TYPICAL_POOL),
        chance_cell(likeliest).text(),
        describe_ending(likeliest, situation),
    );
    let subtitle = describe_cells(cells.iter());
    ExhibitTable::new("endings", table, sentence).with_chart(ChartKind::Bars, subtitle)
}

/// Groups the effects that can be removed by the successes that they need, weakest first. Each
/// group has the chance that it is removed, with or without stronger ones.
fn group_by_successes_needed(cell: &Cell, successes_needed: &[u16]) -> Vec<RemovedEffects> {
    let mut groups = BTreeMap::new();
    for figure in cell.figures() {
        if let Metric::Stripped(index, _) = figure.metric
            && let Some(chance) = figure.estimate.value
            && chance >= f64::MIN_POSITIVE
        {
            let new_group = RemovedEffects {
                indices: Vec::new(),
                chance,
            };
            let group = groups.entry(successes_needed[index]).or_insert(new_group);
            group.indices.push(index);
        }
    }
    groups.into_values().collect()
}

/// Gives each set of effects that a dispel can remove, with the chance that it removes just those.
///
/// An effect goes with all weaker ones, so each ending's chance is the gap between two groups'.
fn list_endings(groups: Vec<RemovedEffects>) -> Vec<RemovedEffects> {
    let mut endings = Vec::new();
    let mut removed = Vec::new();
    let mut chance_of_at_least_removed = 1.0;
    for group in groups {
        endings.push(RemovedEffects {
            indices: removed.clone(),
            chance: chance_of_at_least_removed - group.chance,
        });
        removed.extend(group.indices);
        chance_of_at_least_removed = group.chance;
    }
    endings.push(RemovedEffects {
        indices: removed,
        chance: chance_of_at_least_removed,
    });
    endings
}

fn describe_ending(ending: &RemovedEffects, situation: &Situation) -> String {
    if ending.indices.is_empty() {
        return "nothing".into();
    }
    let effects = || {
        ending
            .indices
            .iter()
            .map(|&index| &situation.effects[index])
    };
    let names = format_list(effects().map(|effect| &effect.name), "and");
    let backfires = situation
        .target
        .backfires(effects().map(|effect| effect.harmful));
    if backfires {
        format!("only the hostile {names}")
    } else {
        names
    }
}

fn chance_cell(ending: &RemovedEffects) -> TableCell {
    TableCell::Figure(Estimate::chance(ending.chance))
}
