//! Finding what moves one figure: each number by one step, each modifier, and each other ruling.

pub mod what_if;

use std::sync::Arc;

use indexmap::IndexSet;

use super::cell::{Cell, CellBuilder, PreparedCell, headline_metric};
use super::compare::{CellPair, answer_pairs};
use super::sweep::Sweep;
use crate::engine::Runner;
use crate::error::{Diagnostic, Result};
use crate::mechanic::Metric;
use crate::question::{Flag, Input, InputError, Inputs, MetricName, ModifierUse, Question};
use crate::rulebook::{AnswerBasis, Key, Rulebook, Trace, paths_overlap};
use crate::stats::Estimate;

/// The numbers that are tried one step up and one step down.
const STEPPED_INPUTS: [Input; 4] = [
    Input::Pool,
    Input::Difficulty,
    Input::Spend,
    Input::Willpower,
];

/// One thing done differently.
pub enum Tweak {
    /// A number is moved by 1.
    Step { input: Input, is_up: bool },
    /// A modifier is added or taken away.
    Modifier { id: String, is_added: bool },
    /// A ruling is made in another way.
    Ruling {
        /// The other ruling, as `--set` writes it.
        setting: String,
        /// The key as that setting leaves it.
        rule: Option<Arc<Key>>,
        /// Whether the ruling is worth showing even if the figure does not move.
        bears: bool,
    },
}

/// A tweak, with the cell that it gives and how far it moves the figure.
pub struct TweakResult {
    pub tweak: Tweak,
    pub cell: Cell,
    pub change: Estimate,
}

/// How one figure of one cell responds to each tweak.
pub struct Sensitivity {
    pub metric: Metric,
    /// The cell as it was asked.
    pub base: Cell,
    /// The largest change comes first.
    pub results: Vec<TweakResult>,
    /// The tweaks that give no figure. Each has the rule that forbids it, or `None` if the figure
    /// is then undefined.
    pub left_out: Vec<(Tweak, Option<Diagnostic>)>,
    pub basis: AnswerBasis,
}

impl Sensitivity {
    /// Follows the named metric, or else the question's main one. The question must have one cell.
    pub fn measure(
        rulebook: &Rulebook,
        question: &Question,
        metric_name: Option<&MetricName>,
        runner: &Runner,
        explains: bool,
    ) -> Result<Sensitivity> {
        let mut question = question.clone();
        if let Some(name) = metric_name {
            question = question.with_threshold_for(name);
        }
        if !question.vary.is_empty() {
            let message = "sensitivity tries the rules' other values itself, so leave this out";
            return Err(InputError::BadValue(Flag::Vary, message.into()).into());
        }
        let sweep = Sweep::plan(rulebook, &question, runner, explains)?;
        let expanded = rulebook.expand(&question, &[], &mut Trace::disabled())?;
        let question = expanded.require_single_cell()?.question;
        let named_metric = match metric_name {
            Some(name) => Some(
                name.select_one(&sweep.summary.metrics)
                    .map_err(MetricName::error)?,
            ),
            None => None,
        };
        let mut answer = sweep.run(runner, |_| Ok(()))?;
        let base = answer.cells.remove(0);
        let Some(metric) = named_metric.or_else(|| headline_metric(&base)) else {
            return Err(MetricName::error("say which figure to follow".into()).into());
        };

        let builder = CellBuilder {
            rulebook,
            context: answer.context,
        };
        let mut tweaks = TweakList::new(builder, question.cells().next().unwrap_or_default());
        tweaks.add_steps(base.inputs);
        tweaks.add_modifiers();
        tweaks.add_rulings();

        let mut sensitivity = Sensitivity {
            metric,
            base,
            results: Vec::new(),
            left_out: tweaks.left_out,
            basis: answer.basis,
        };
        let pairs = answer_pairs(runner, tweaks.pairs, &|metric| {
            *metric == sensitivity.metric
        })?;
        for (tweak, pair) in tweaks.tweaks.into_iter().zip(pairs) {
            sensitivity.add_result(tweak, pair);
        }
        sensitivity
            .results
            .sort_by(|a, b| b.rounded_size().total_cmp(&a.rounded_size()));
        Ok(sensitivity)
    }

    fn add_result(&mut self, tweak: Tweak, pair: CellPair) {
        let change = pair
            .change(&self.metric)
            .filter(|change| change.value.is_some());
        let [_, cell] = pair.sides;
        self.basis.count_cells([&cell]);
        let Some(change) = change else {
            self.left_out.push((tweak, cell.diagnostic().cloned()));
            return;
        };
        let is_minor_ruling = matches!(tweak, Tweak::Ruling { bears: false, .. });
        if !is_minor_ruling || change.value != Some(0.0) {
            self.results.push(TweakResult {
                tweak,
                cell,
                change,
            });
        }
    }
}

impl TweakResult {
    /// Gives the size of the change, rounded so that changes which are equal in truth keep their order.
    fn rounded_size(&self) -> f64 {
        (self.change.value.unwrap_or(0.0).abs() * 1e12).round()
    }
}

/// Collects the tweaks to one cell, and prepares their cells.
struct TweakList<'a> {
    builder: CellBuilder<'a>,
    /// The cell's numbers as they were asked, without the rulebook's defaults.
    inputs: Inputs,
    tweaks: Vec<Tweak>,
    /// For each of `tweaks`, the cell as it was asked and the tweaked cell.
    pairs: Vec<[PreparedCell; 2]>,
    /// The rulings that make no rulebook.
    left_out: Vec<(Tweak, Option<Diagnostic>)>,
}

impl<'a> TweakList<'a> {
    fn new(builder: CellBuilder<'a>, inputs: Inputs) -> TweakList<'a> {
        TweakList {
            builder,
            inputs,
            tweaks: Vec::new(),
            pairs: Vec::new(),
            left_out: Vec::new(),
        }
    }

    fn add(&mut self, tweak: Tweak, tweaked: PreparedCell) {
        let as_asked = self.builder.prepare(self.inputs, &mut Trace::disabled());
        self.tweaks.push(tweak);
        self.pairs.push([as_asked, tweaked]);
    }

    /// Moves each number up and down. `filled_inputs` has the rulebook's defaults filled in.
    fn add_steps(&mut self, filled_inputs: Inputs) {
        for input in STEPPED_INPUTS {
            let Some(present) = filled_inputs[input] else {
                continue;
            };
            // Under such dice the cell's difficulty is the number on which a die hits, which is fixed.
            if input == Input::Difficulty && self.builder.rulebook.difficulty_means_successes() {
                continue;
            }
            for (is_up, value) in [
                (true, present.checked_add(1)),
                (false, present.checked_sub(1)),
            ] {
                // A difficulty past the flag's range still has a meaning once spend and modifiers apply.
                if let Some(value) = value
                    && (input == Input::Difficulty || input.range().contains(&value))
                {
                    let inputs = self.inputs.with(input, value);
                    let cell = self.builder.prepare(inputs, &mut Trace::disabled());
                    self.add(Tweak::Step { input, is_up }, cell);
                }
            }
        }
    }

    /// Adds or takes away each of the game's modifiers, and each that was asked for.
    fn add_modifiers(&mut self) {
        let rulebook = self.builder.rulebook;
        let context = self.builder.context.clone();
        let situation = &context.situation;
        let action = situation.action.as_ref().and_then(|id| rulebook.action(id));
        let mut ids = IndexSet::new();
        ids.extend(rulebook.game_modifiers_for(action, situation.kind));
        ids.extend(
            situation
                .modifiers
                .iter()
                .map(|modifier| modifier.id.as_str()),
        );

        let active_ids = situation.active_modifier_ids();
        for id in ids {
            let is_added = !active_ids.iter().any(|active| active == id);
            let mut toggled = situation.clone();
            toggled.modifiers.retain(|modifier| modifier.id != id);
            if is_added {
                toggled.modifiers.push(ModifierUse::once(id));
            }
            let builder = CellBuilder::from_canonical(rulebook, toggled);
            let cell = builder.prepare(self.inputs, &mut Trace::disabled());
            self.add(
                Tweak::Modifier {
                    id: id.into(),
                    is_added,
                },
                cell,
            );
        }
    }

    /// Tries each alternative to each ruling whose key the cell reads.
    fn add_rulings(&mut self) {
        let rulebook = self.builder.rulebook;
        let mut trace = Trace::new(false);
        self.builder.prepare(self.inputs, &mut trace);
        for ruling in &rulebook.assumptions {
            let path = &ruling.keys[0];
            if !trace.keys_read().any(|key| key.overlaps(path)) {
                continue;
            }
            let is_users = ruling.layer > rulebook.origin.last_built_in_layer;
            let bears = is_users || trace.deciding_keys().any(|key| key.overlaps(path));
            for alternative in &ruling.alternatives {
                self.add_ruling(path, alternative, bears);
            }
        }
    }

    /// Tries the key at `path` with a value that is written as TOML.
    fn add_ruling(&mut self, path: &[String], value: &str, bears: bool) {
        let dotted_key = path.join(".");
        let setting = format!("{dotted_key}={}", value.trim_matches('"'));
        match self
            .builder
            .rulebook
            .with_overrides(&[format!("{dotted_key}={value}")])
        {
            Ok(changed) => {
                let mut keys = changed.keys.iter();
                let rule = keys
                    .find(|key| !key.is_table() && paths_overlap(&key.path(), path))
                    .cloned();
                let situation = self.builder.context.situation.clone();
                let builder = CellBuilder::from_canonical(&changed, situation);
                let cell = builder.prepare(self.inputs, &mut Trace::disabled());
                self.add(
                    Tweak::Ruling {
                        setting,
                        rule,
                        bears,
                    },
                    cell,
                );
            }
            Err(diagnostic) => {
                let tweak = Tweak::Ruling {
                    setting,
                    rule: None,
                    bears,
                };
                self.left_out.push((tweak, Some(diagnostic)));
            }
        }
    }
}
