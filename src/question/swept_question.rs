//! A question with the values that it sweeps.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use indexmap::IndexSet;

use super::effect::{Effect, Item, MAX_EFFECTS};
use super::flag::Flag;
use super::input::{Input, Inputs};
use super::input_error::InputError;
use super::kind::{Kind, MissingStrength};
use super::metric_name::MetricName;
use super::rules_choice::RulesChoice;
use super::situation::{Helper, MAX_HELPERS, ModifierUse, Situation};
use super::time_limit::TimeLimit;
use super::vary::Vary;
use crate::error::Result;
use crate::mechanic::strip::Target;
use crate::mechanic::{Metric, Strength};
use crate::text::keyword_enum::Word;
use crate::text::names::normalize_name;
use crate::text::numbers::parse_range;

pub const MAX_CELLS: usize = 200_000;
const THRESHOLDS: RangeInclusive<u16> = 1..=100;
const MAX_THRESHOLD_COUNT: usize = 100;

/// One of the questions. Every combination of its numbers is a cell of the answer.
#[derive(Clone, Debug)]
pub struct Question {
    pub(crate) situation: Situation,
    /// The values of each input that was given.
    pub(crate) axes: BTreeMap<Input, Vec<u16>>,
    /// The opposed power by name, until a rulebook has turned it into numbers.
    pub(crate) against: Option<String>,
    /// The rulebook and the overrides that its line names.
    pub(crate) rules: RulesChoice,
    pub(crate) vary: Vec<Vary>,
    /// The thresholds that a picked metric needs, on a question that was given none.
    pub(crate) picked_thresholds: Vec<u16>,
    /// The metrics of `--only`. With none, it asks for all.
    pub(crate) only: Vec<MetricName>,
}

impl Question {
    /// A question with the rulebook's default action. It needs at least [`Input::Pool`].
    pub fn new(kind: Kind) -> Question {
        Question {
            situation: Situation::new(kind, None),
            axes: BTreeMap::new(),
            against: None,
            rules: RulesChoice::default(),
            vary: Vec::new(),
            picked_thresholds: Vec::new(),
            only: Vec::new(),
        }
    }

    /// Gives a number one value, or several to sweep.
    #[must_use]
    pub fn input(mut self, input: Input, values: impl IntoIterator<Item = u16>) -> Question {
        self.axes
            .insert(input, values.into_iter().take(MAX_CELLS + 1).collect());
        self
    }

    /// Chooses the action, or several, as `--action` does.
    #[must_use]
    pub fn action(mut self, action: &str) -> Question {
        self.situation.action = Some(action.into());
        self
    }

    /// Adds a modifier, as `--with` does: `specialty`, `wounded=2` or `wounded=0..2`.
    #[must_use]
    pub fn with(mut self, modifier: &str) -> Question {
        self.situation.modifiers.push(ModifierUse::once(modifier));
        self
    }

    /// Adds someone who rolls too. With no action, they use the lead's.
    #[must_use]
    pub fn helper(mut self, action: Option<&str>, pool: u16, spend: u16) -> Question {
        self.situation.helpers.push(Helper {
            action: action.map(String::from),
            pool,
            spend,
            sheet: None,
        });
        self
    }

    /// Adds an effect to strip.
    #[must_use]
    pub fn effect(mut self, effect: Effect) -> Question {
        self.situation.effects.push(effect);
        self
    }

    /// Says whose effects are being stripped.
    #[must_use]
    pub fn target(mut self, target: Target) -> Question {
        self.situation.target = target;
        self
    }

    /// Says what sort of item is being suppressed.
    #[must_use]
    pub fn item(mut self, item: Item) -> Question {
        self.situation.item = item;
        self
    }

    /// Allows an unweaving only the rolls that fit in this time, as `--within` does.
    #[must_use]
    pub fn within(mut self, limit: TimeLimit) -> Question {
        self.situation.time_limit = Some(limit);
        self
    }

    /// Picks the `at_least` figures, or the numbered tiers of a strip with no effects.
    #[must_use]
    pub fn thresholds(mut self, thresholds: impl IntoIterator<Item = u16>) -> Question {
        self.situation.thresholds = thresholds.into_iter().take(MAX_CELLS + 1).collect();
        self
    }

    /// Asks for just the metrics with these names, in addition to any that it already names.
    pub(crate) fn with_only(mut self, names: Vec<MetricName>) -> Question {
        for name in names {
            self = self.with_threshold_for(&name);
            self.only.push(name);
        }
        self
    }

    /// Gives the `known` metrics that `--only` names, in the order in which it names them. It gives
    /// `None` if all are asked for.
    pub(crate) fn only_metrics(
        &self,
        known: &IndexSet<Metric>,
    ) -> Result<Option<IndexSet<Metric>>> {
        if self.only.is_empty() {
            return Ok(None);
        }
        let mut metrics = IndexSet::new();
        for name in &self.only {
            let selected = name.select(known);
            metrics.extend(selected.map_err(|reason| InputError::BadValue(Flag::Only, reason))?);
        }
        Ok(Some(metrics))
    }

    /// Makes sure that a threshold which `metric` names, as `at_least[7]` does, is reported.
    pub(crate) fn with_threshold_for(mut self, metric: &MetricName) -> Question {
        let kind = self.situation.kind;
        let Some(info) = &kind.info().thresholds else {
            return self;
        };
        // A strip of named effects has a figure for each effect, and none for thresholds.
        let strips_named_effects = self.strips_given_effects();
        if strips_named_effects || !info.metrics.contains(&metric.name.as_str()) {
            return self;
        }
        if let Some(qualifier) = &metric.qualifier
            && let Ok(threshold) = qualifier.parse()
            && THRESHOLDS.contains(&threshold)
        {
            self.pick_threshold(threshold, info.default_max);
        }
        self
    }

    /// Tells whether it strips effects that it names, or one that it gives by its caster's dice.
    pub(crate) fn strips_given_effects(&self) -> bool {
        self.situation.kind == Kind::Strip
            && (!self.situation.effects.is_empty() || self.has(Input::CasterPool))
    }

    /// Adds a threshold to those given, or else to the default ones, from 1 to `default_max`.
    fn pick_threshold(&mut self, threshold: u16, default_max: u16) {
        if !self.is_threshold_given() {
            self.picked_thresholds.push(threshold);
        }
        let thresholds = &mut self.situation.thresholds;
        if thresholds.is_empty() {
            if threshold <= default_max {
                return;
            }
            thresholds.extend(1..=default_max);
        }
        if !thresholds.contains(&threshold) {
            thresholds.push(threshold);
        }
    }

    /// Tells whether the user gave thresholds, as opposed to a metric that needs one.
    fn is_threshold_given(&self) -> bool {
        !self.situation.thresholds.is_empty() && self.picked_thresholds.is_empty()
    }

    /// Turns the difficulties into thresholds, for dice whose difficulty is the successes needed.
    pub(crate) fn with_difficulty_as_threshold(mut self) -> Result<Question, InputError> {
        if self.is_threshold_given() {
            return Err(InputError::DifficultyAndThreshold);
        }
        self.situation.thresholds = self.axes.remove(&Input::Difficulty).unwrap_or_default();
        for &picked in &self.picked_thresholds {
            if !self.situation.thresholds.contains(&picked) {
                self.situation.thresholds.push(picked);
            }
        }
        Ok(self)
    }

    /// Applies one flag, with its value as it was typed.
    pub(crate) fn apply_flag(&mut self, flag: Flag, text: &str) -> Result<(), InputError> {
        let bad_value = |reason: String| InputError::BadValue(flag, reason);
        let situation = &mut self.situation;
        match flag {
            Flag::Action => situation.action = Some(text.into()),
            Flag::With => situation.modifiers.push(ModifierUse::once(text)),
            Flag::CasterWith | Flag::RivalWith => {
                situation.opponent_modifiers.push(ModifierUse::once(text));
            }
            Flag::Helper => {
                let helper = Helper::parse(text).map_err(InputError::BadHelper)?;
                situation.helpers.push(helper);
            }
            Flag::Against => {
                if self.against.is_some() {
                    let reason = "one question faces one power. `options` takes several";
                    return Err(bad_value(reason.into()));
                }
                self.against = Some(text.into());
            }
            Flag::Effect => {
                let effect = Effect::parse_parts(text).map_err(InputError::BadEffect)?;
                situation.effects.push(effect);
            }
            Flag::Target => situation.target = Word::parse(text, "target").map_err(bad_value)?,
            Flag::Item => situation.item = Item::parse_sort_or_example(text).map_err(bad_value)?,
            Flag::Within => situation.time_limit = Some(TimeLimit::parse(text).map_err(bad_value)?),
            Flag::Threshold => {
                situation.thresholds = parse_range(text, &THRESHOLDS).map_err(bad_value)?
            }
            Flag::Number(input) => {
                let values = parse_input_values(input, text).map_err(bad_value)?;
                self.axes.insert(input, values);
            }
            Flag::Vary => Vary::parse_and_push(&mut self.vary, text).map_err(bad_value)?,
            _ => return Err(InputError::Misplaced(flag, situation.kind)),
        }
        Ok(())
    }

    pub(crate) fn has(&self, input: Input) -> bool {
        self.axes.contains_key(&input)
    }

    /// Lists the given inputs that say how strong the opposed spell is.
    pub(crate) fn given_strength_inputs(&self) -> Vec<Input> {
        [Input::Spell, Input::CasterPool, Input::Rating]
            .into_iter()
            .filter(|&input| self.has(input))
            .collect()
    }

    /// Checks all that doesn't depend on a rulebook, and fills in the counter's default spells.
    pub(crate) fn check_and_fill_defaults(&self) -> Result<Question, InputError> {
        self.check_inputs()?;
        self.check_helpers()?;
        self.check_thresholds()?;
        self.check_effects()?;
        self.check_opponent()?;
        self.check_time_limit()?;
        let question = self.clone().with_unknown_strength()?;
        let question = question.with_default_strength()?;
        let cell_count = question.cell_count();
        if cell_count > MAX_CELLS {
            let swept_flags = question
                .swept_inputs()
                .into_iter()
                .map(Flag::Number)
                .collect();
            return Err(InputError::TooManyCells(cell_count, swept_flags));
        }
        Ok(question)
    }

    fn check_inputs(&self) -> Result<(), InputError> {
        let kind = self.situation.kind;
        let accepted_inputs = kind.inputs();
        for (&input, values) in &self.axes {
            let flag = Flag::Number(input);
            if !accepted_inputs.contains(&input) {
                return Err(InputError::Misplaced(flag, kind));
            }
            let widest_range = input.widest_range();
            if values.is_empty() || values.iter().any(|value| !widest_range.contains(value)) {
                return Err(InputError::OutOfRange(flag, input.range()));
            }
        }
        Ok(())
    }

    fn check_helpers(&self) -> Result<(), InputError> {
        let helpers = &self.situation.helpers;
        let are_in_range = helpers.iter().all(|helper| {
            Input::Pool.range().contains(&helper.pool)
                && Input::Spend.range().contains(&helper.spend)
        });
        if helpers.len() > MAX_HELPERS || !are_in_range {
            let reason = format!("the limit is {MAX_HELPERS} helpers, of 1 to 100 dice each");
            return Err(InputError::BadValue(Flag::Helper, reason));
        }
        Ok(())
    }

    fn check_thresholds(&self) -> Result<(), InputError> {
        let thresholds = &self.situation.thresholds;
        let are_in_range = thresholds
            .iter()
            .all(|threshold| THRESHOLDS.contains(threshold));
        if thresholds.len() > MAX_THRESHOLD_COUNT || !are_in_range {
            return Err(InputError::OutOfRange(Flag::Threshold, THRESHOLDS));
        }
        Ok(())
    }

    fn check_effects(&self) -> Result<(), InputError> {
        let effects = &self.situation.effects;
        if effects.len() > MAX_EFFECTS {
            return Err(InputError::TooManyEffects(effects.len()));
        }
        if !effects.is_empty() && !self.situation.thresholds.is_empty() {
            return Err(InputError::Clash(Flag::Threshold, Flag::Effect));
        }
        let mut seen_names = BTreeSet::new();
        for effect in effects {
            let is_new = seen_names.insert(normalize_name(&effect.name));
            if !is_new {
                return Err(InputError::NamedTwice(effect.name.clone()));
            }
        }
        Ok(())
    }

    /// Checks that the flags which describe the other side make sense together.
    fn check_opponent(&self) -> Result<(), InputError> {
        let strengths = self.given_strength_inputs();
        if strengths.len() > 1 {
            return Err(InputError::TwoStrengths(strengths));
        }
        if self.has(Input::CasterDifficulty) && !self.has(Input::CasterPool) {
            return Err(InputError::Needs(
                Flag::Number(Input::CasterDifficulty),
                Flag::Number(Input::CasterPool),
            ));
        }
        let (modifiers_flag, pool) = self.situation.kind.opponent_flags();
        if !self.situation.opponent_modifiers.is_empty() && !self.has(pool) {
            return Err(InputError::Needs(modifiers_flag, Flag::Number(pool)));
        }
        Ok(())
    }

    fn check_time_limit(&self) -> Result<(), InputError> {
        if self.situation.time_limit.is_none() || self.situation.kind == Kind::Unweave {
            return Ok(());
        }
        let reason = "only an unweaving of an effect that is already in place takes a stated \
                      time for each roll. Leave it out";
        Err(InputError::BadValue(Flag::Within, reason.into()))
    }

    /// Checks a standing effect that is given by its caster's dice, and gives a strip that effect.
    fn with_unknown_strength(mut self) -> Result<Question, InputError> {
        if !self.has(Input::CasterPool) {
            return Ok(self);
        }
        let caster_pool = Flag::Number(Input::CasterPool);
        for input in [Input::Done, Input::Rolled, Input::Failed] {
            if self.has(input) {
                let reason = "an attempt under way needs a known strength, since its rolls so far \
                              have ruled some out. Give the spell's successes instead";
                return Err(InputError::BadValue(caster_pool, reason.into()));
            }
        }
        let situation = &mut self.situation;
        if situation.kind == Kind::Strip {
            let effects = vec![Effect::unnamed(Strength::UNKNOWN, situation.target)];
            if !situation.effects.is_empty() && situation.effects != effects {
                return Err(InputError::Clash(caster_pool, Flag::Effect));
            }
            if !situation.thresholds.is_empty() {
                return Err(InputError::Clash(caster_pool, Flag::Threshold));
            }
            situation.effects = effects;
        }
        Ok(self)
    }

    /// Does what the catalogue says, if nothing tells how strong the opposed spell is.
    fn with_default_strength(self) -> Result<Question, InputError> {
        let has_strength = self.has(Input::Level) || !self.given_strength_inputs().is_empty();
        if has_strength || self.situation.is_bare_roll {
            return Ok(self);
        }
        match self.situation.kind.info().missing_strength {
            MissingStrength::Allowed => Ok(self),
            MissingStrength::SweepSpells => Ok(self.input(Input::Spell, 1..=5)),
            MissingStrength::Refused => Err(InputError::NothingToUnweave),
        }
    }

    /// Counts the combinations of its numbers, up to `usize::MAX`.
    pub(crate) fn cell_count(&self) -> usize {
        let mut count: usize = 1;
        for values in self.axes.values() {
            count = count.saturating_mul(values.len());
        }
        count
    }

    /// Lists the inputs that take more than one value.
    pub(crate) fn swept_inputs(&self) -> Vec<Input> {
        self.axes
            .iter()
            .filter(|(_, values)| values.len() > 1)
            .map(|(input, _)| *input)
            .collect()
    }

    /// Gives every combination of its numbers, with the last input changing fastest.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Inputs> {
        (0..self.cell_count()).map(|index| self.cell(index))
    }

    /// Gives the combination at this index of [`Question::cells`].
    pub(crate) fn cell(&self, index: usize) -> Inputs {
        let mut inputs = Inputs::default();
        let mut remaining = index;
        for (&input, values) in self.axes.iter().rev() {
            inputs[input] = Some(values[remaining % values.len()]);
            remaining /= values.len();
        }
        inputs
    }
}

/// Accepts values that only some dice allow, but names the ordinary range in an error.
fn parse_input_values(input: Input, text: &str) -> Result<Vec<u16>, String> {
    match parse_range(text, &input.range()) {
        Ok(values) => Ok(values),
        Err(reason) => parse_range(text, &input.widest_range()).map_err(|_| reason),
    }
}
