//! Sample questions: a typical use of an action, and variations that bring in each of its other rules.
//!
//! They let a whole rulebook be tried out, to compare it with another or to find its unused keys.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use super::cell::{CellBuilder, PreparedCell};
use crate::mechanic::Strength;
use crate::question::{
    Effect, Helper, Input, Inputs, Item, Kind, ModifierUse, Situation, TimeLimit,
};
use crate::rulebook::{ActionRules, DiceKeys, Rulebook, SPECIALTY, Trace, WILLPOWER_POINT};
use crate::text::keyword_enum::Word;
use crate::text::names::same_name;

/// These difficulties are low and high enough to meet the rules' bounds.
const EXTREME_DIFFICULTIES: [u16; 2] = [2, 11];

/// This time holds so few turns that their length decides the rolls of an unweaving.
const FEW_TURNS: TimeLimit = TimeLimit::of_seconds(12);

/// A question of one cell, which lacks only its pool and spend.
#[derive(Clone)]
pub struct SampleQuestion {
    pub situation: Situation,
    pub inputs: Inputs,
}

impl SampleQuestion {
    /// Makes a typical question of an action, which suits all the rulebooks that it will be put to.
    pub fn typical(rulebooks: &[&Rulebook], kind: Kind, action_id: Option<&str>) -> SampleQuestion {
        let in_any_rulebook = |test: fn(&ActionRules) -> bool| {
            let mut rules = rulebooks
                .iter()
                .filter_map(|rulebook| rulebook.action(action_id?)?.rules_for(kind));
            rules.any(test)
        };
        let numbers: &[(Input, u16)] = match kind {
            Kind::Strip if in_any_rulebook(ActionRules::wears_effects_down) => &[(Input::Casts, 2)],
            Kind::Counter if in_any_rulebook(ActionRules::raises_caster_difficulty) => {
                &[(Input::CasterPool, 5)]
            }
            Kind::Counter => &[(Input::Spell, 3)],
            Kind::Unweave => &[(Input::Spell, 4), (Input::Level, 3), (Input::Willpower, 6)],
            Kind::Roll | Kind::Strip | Kind::Suppress => &[],
            Kind::Contest => &[(Input::RivalPool, 5)],
            Kind::Extended => &[(Input::Needed, 8), (Input::Rolls, 5)],
        };
        let mut inputs = Inputs::from_pairs(numbers);
        if in_any_rulebook(|rules| *rules.add_level.peek()) {
            inputs[Input::Level] = Some(3);
        }
        SampleQuestion {
            situation: Situation::new(kind, action_id),
            inputs,
        }
    }

    /// Prepares the cell at a pool. It spends the most that the rules allow if `spends_max` is set,
    /// and otherwise nothing.
    pub fn prepare(
        &self,
        rulebook: &Rulebook,
        pool: u16,
        spends_max: bool,
        trace: &mut Trace,
    ) -> PreparedCell {
        let builder = CellBuilder::from_canonical(rulebook, self.situation.clone());
        let inputs = self.inputs.with(Input::Pool, pool);
        let is_allowed = |&spend: &u16| {
            let cell = builder.prepare(inputs.with(Input::Spend, spend), &mut Trace::disabled());
            cell.resolved.is_ok()
        };
        let max_spend = if spends_max { builder.max_spend() } else { 0 };
        let spend = (1..=max_spend).rfind(is_allowed).unwrap_or(0);
        builder.prepare(inputs.with(Input::Spend, spend), trace)
    }

    /// Copies the question with one number set.
    fn with_input(&self, input: Input, value: u16) -> SampleQuestion {
        let mut sample = self.clone();
        // A spell's strength is given in only one way.
        if matches!(input, Input::Rating | Input::CasterPool) {
            sample.inputs[Input::Spell] = None;
            sample.inputs[Input::CasterPool] = None;
        }
        sample.inputs[input] = Some(value);
        sample
    }

    /// Copies the question with one more modifier, which is taken `times` times if that is given.
    pub(super) fn with_modifier(&self, id: &str, times: Option<u16>) -> SampleQuestion {
        let mut sample = self.clone();
        sample.situation.modifiers.push(ModifierUse {
            id: id.into(),
            times,
        });
        sample
    }

    fn with_situation(&self, change: impl FnOnce(&mut Situation)) -> SampleQuestion {
        let mut sample = self.clone();
        change(&mut sample.situation);
        sample
    }

    /// Lists this typical question, and then variations that meet the rules which it does not.
    pub fn with_variations(self, rulebooks: &[&Rulebook]) -> Vec<SampleQuestion> {
        let mut samples = vec![self.clone()];
        for id in self.modifiers_to_try(rulebooks) {
            samples.push(self.with_modifier(id, None));
        }
        if matches!(self.situation.kind, Kind::Roll | Kind::Counter) {
            let helper = Helper {
                action: None,
                pool: 4,
                spend: 0,
                sheet: None,
            };
            samples.push(self.with_situation(|situation| situation.helpers = vec![helper]));
        }
        // Dice keys that few rolls meet are tried only where some rulebook states them.
        if rulebooks
            .iter()
            .flat_map(|rulebook| rulebook.all_dice())
            .any(has_rarely_met_keys)
        {
            let extremes: Vec<SampleQuestion> = samples
                .iter()
                .filter(|sample| sample.differs_only_in_dice(rulebooks))
                .flat_map(|sample| sample.extreme_rolls(rulebooks))
                .collect();
            samples.extend(extremes);
        }
        if self.situation.action.is_none() {
            samples.extend(self.plain_dice_variations(rulebooks));
        } else {
            samples.extend(self.action_variations(rulebooks));
        }
        samples
    }

    fn modifiers_to_try<'a>(&self, rulebooks: &[&'a Rulebook]) -> IndexSet<&'a str> {
        let kind = self.situation.kind;
        let mut ids = IndexSet::new();
        for rulebook in rulebooks {
            ids.extend(match &self.situation.action {
                Some(id) => rulebook.game_modifiers_for(rulebook.action(id), kind),
                None => rulebook.modifiers_for(None, kind),
            });
        }
        ids
    }

    /// Tells whether the question has no helper, and no modifier but those with dice rules of their own.
    fn differs_only_in_dice(&self, rulebooks: &[&Rulebook]) -> bool {
        let has_own_dice = |id: &str| {
            let mut modifiers = rulebooks
                .iter()
                .filter_map(|rulebook| rulebook.modifier(id));
            id == SPECIALTY || modifiers.any(|modifier| modifier.dice.is_some())
        };
        let situation = &self.situation;
        situation.helpers.is_empty()
            && situation
                .modifiers
                .iter()
                .all(|modifier| has_own_dice(&modifier.id))
    }

    /// Pushes the pool and the difficulty as far as they will go, each way.
    fn extreme_rolls(&self, rulebooks: &[&Rulebook]) -> Vec<SampleQuestion> {
        let mut samples = Vec::new();
        for modifier in rulebooks
            .iter()
            .flat_map(|rulebook| rulebook.modifiers.iter())
        {
            if modifier.is_generic {
                samples.push(self.with_modifier(&modifier.id, Some(*modifier.max_count.peek())));
            }
        }
        samples.push(self.with_modifier(WILLPOWER_POINT, None));
        samples.extend(self.extreme_difficulties());
        samples
    }

    fn extreme_difficulties(&self) -> [SampleQuestion; 2] {
        EXTREME_DIFFICULTIES.map(|difficulty| self.with_input(Input::Difficulty, difficulty))
    }

    /// Varies a roll with no action. Each generic modifier does the same to any action, so plain
    /// dice stand for them all.
    fn plain_dice_variations(&self, rulebooks: &[&Rulebook]) -> Vec<SampleQuestion> {
        let mut samples = Vec::new();
        for modifier in rulebooks
            .iter()
            .flat_map(|rulebook| rulebook.modifiers.iter())
        {
            samples.push(self.with_modifier(&modifier.id, Some(2)));
        }
        let with_specialty = self.with_modifier(SPECIALTY, None);
        samples.push(with_specialty.with_modifier(WILLPOWER_POINT, None));
        samples.extend(self.extreme_difficulties());
        samples.extend(with_specialty.extreme_difficulties());
        samples
    }

    fn action_variations(&self, rulebooks: &[&Rulebook]) -> Vec<SampleQuestion> {
        let generations = generations_with_own_limits(rulebooks);
        let mut numbers = vec![(Input::Level, 1), (Input::Willpower, 4)];
        numbers.extend(
            generations
                .iter()
                .map(|&generation| (Input::Generation, generation)),
        );
        let mut samples = Vec::new();
        for (input, value) in numbers {
            if self.inputs[input] != Some(value) {
                samples.push(self.with_input(input, value));
            }
        }
        samples.extend(match self.situation.kind {
            Kind::Roll | Kind::Contest | Kind::Extended => Vec::new(),
            Kind::Strip => self.strip_variations(rulebooks),
            Kind::Counter => self.counter_variations(rulebooks),
            Kind::Suppress => self.suppress_variations(),
            Kind::Unweave => self.unweave_variations(rulebooks, generations.last().copied()),
        });
        samples
    }

    fn strip_variations(&self, rulebooks: &[&Rulebook]) -> Vec<SampleQuestion> {
        let can_be_cast_short = rulebooks
            .iter()
            .filter_map(|rulebook| rulebook.action(self.situation.action.as_ref()?))
            .any(|action| action.when_short.peek().is_some());
        let mut samples = Vec::new();
        if can_be_cast_short {
            samples.push(self.with_input(Input::Budget, 1));
        }
        samples.push(self.with_input(Input::Casts, 3));
        samples.push(self.with_input(Input::HeldWits, 3));
        samples.push(self.with_situation(|situation| situation.effects = sample_effects()));
        samples
    }

    fn counter_variations(&self, rulebooks: &[&Rulebook]) -> Vec<SampleQuestion> {
        let mut samples = self.against_powers_with_own_terms(rulebooks);
        samples.extend(self.against_casters_with_own_difficulty(rulebooks));
        for input in [Input::Awareness, Input::Rating, Input::CasterPool] {
            samples.push(self.with_input(input, 5));
        }
        for modifier in rulebooks
            .iter()
            .flat_map(|rulebook| rulebook.modifiers.iter())
        {
            if !modifier.spares_awareness.peek().is_empty() {
                samples.push(
                    self.with_modifier(&modifier.id, None)
                        .with_input(Input::Awareness, 5),
                );
            }
        }
        samples
    }

    /// Tries each sort of item but the first, which the typical question has.
    fn suppress_variations(&self) -> Vec<SampleQuestion> {
        let with_item = |&item: &Item| self.with_situation(|situation| situation.item = item);
        Item::ALL[1..].iter().map(with_item).collect()
    }

    fn unweave_variations(
        &self,
        rulebooks: &[&Rulebook],
        weakest_generation: Option<u16>,
    ) -> Vec<SampleQuestion> {
        let mut samples = self.against_powers_with_own_terms(rulebooks);
        samples.push(self.with_input(Input::Imbued, 2));
        samples.push(self.with_input(Input::Level, 10));
        samples.push(self.with_situation(|situation| situation.time_limit = Some(FEW_TURNS)));
        for strength in strengths_at_band_limits(rulebooks) {
            let sample = self
                .with_input(Input::Level, 1)
                .with_input(Input::Spell, strength);
            samples.push(sample.clone());
            if let Some(generation) = weakest_generation {
                samples.push(sample.with_input(Input::Generation, generation));
            }
        }
        samples
    }

    fn against_power(&self, name: &str) -> SampleQuestion {
        let mut sample = self.with_input(Input::Level, 2);
        sample.situation.powers = vec![name.into()];
        sample
    }

    /// Tries one power of each kind against which the action has terms of its own.
    fn against_powers_with_own_terms(&self, rulebooks: &[&Rulebook]) -> Vec<SampleQuestion> {
        let mut powers = IndexSet::new();
        for rulebook in rulebooks {
            let Some(action) = self
                .situation
                .action
                .as_ref()
                .and_then(|id| rulebook.action(id))
            else {
                continue;
            };
            for rule in &action.access.power_rules {
                if rule.has_own_terms() {
                    let kinds = rule.kinds.peek().iter();
                    powers.extend(kinds.filter_map(|kind| first_power_of_kind(rulebook, kind)));
                }
            }
        }
        powers
            .into_iter()
            .map(|power| self.against_power(power))
            .collect()
    }

    /// Tries one power of each kind that changes its caster's difficulty, alone or with a modifier.
    fn against_casters_with_own_difficulty(&self, rulebooks: &[&Rulebook]) -> Vec<SampleQuestion> {
        let mut powers_and_modifiers = IndexSet::new();
        for rulebook in rulebooks {
            for (kind, _) in rulebook.counter.caster_level_plus.peek() {
                if let Some(power) = first_power_of_kind(rulebook, kind) {
                    powers_and_modifiers.insert((power, None));
                }
            }
            for modifier in rulebook.modifiers.iter() {
                for (kind, _) in modifier.caster_difficulty_change.peek() {
                    if let Some(power) = first_power_of_kind(rulebook, kind) {
                        powers_and_modifiers.insert((power, Some(&modifier.id)));
                    }
                }
            }
        }
        let mut samples = Vec::new();
        for (power, modifier_id) in powers_and_modifiers {
            let sample = self.against_power(power).with_input(Input::CasterPool, 5);
            samples.push(match modifier_id {
                Some(id) => sample.with_modifier(id, None),
                None => sample,
            });
        }
        samples
    }
}

/// Tells whether a table of dice keys states any that an ordinary roll would not meet.
fn has_rarely_met_keys(dice: &DiceKeys) -> bool {
    let overrides_general_table = dice
        .keys()
        .iter()
        .any(|key| key.overrides_general_table() && !key.overlaps(&["dice", SPECIALTY]));
    dice.below_one_die.key.stated.is_some()
        || dice.max_change.peek().is_some()
        || overrides_general_table
}

/// Lists the first generation of each range that has its own limit on the points spent in a turn.
fn generations_with_own_limits(rulebooks: &[&Rulebook]) -> BTreeSet<u16> {
    let sections = rulebooks.iter().flat_map(|rulebook| &rulebook.generation);
    let limits = sections.flat_map(|section| section.per_turn.peek());
    limits.map(|(generations, _)| generations[0]).collect()
}

fn first_power_of_kind<'a>(rulebook: &'a Rulebook, kind: &str) -> Option<&'a str> {
    let mut powers = rulebook.powers.all();
    let power = powers.find(|power| same_name(power.kind.peek(), kind))?;
    Some(&power.name)
}

/// Makes one effect of each sort that an action may or may not remove.
fn sample_effects() -> Vec<Effect> {
    let effect = |name: &str, harmful, mental| Effect {
        name: name.into(),
        strength: Strength::Cast(3),
        harmful,
        mental,
    };
    vec![
        effect("a buff", false, false),
        effect("a mental buff", false, true),
        effect("a hex", true, false),
        effect("a mental hex", true, true),
    ]
}

/// Lists the strengths of level 1 spells whose unweaving lies just either side of a time band's limit.
fn strengths_at_band_limits(rulebooks: &[&Rulebook]) -> BTreeSet<u16> {
    let mut strengths = BTreeSet::new();
    for rulebook in rulebooks {
        let extra_successes = rulebook
            .unweave
            .extra_successes_for(1, &mut Trace::disabled());
        for limit in rulebook
            .unweave
            .bands
            .iter()
            .filter_map(|band| *band.up_to.peek())
        {
            strengths.insert(limit.saturating_sub(extra_successes));
            strengths.insert((limit + 1).saturating_sub(extra_successes));
        }
    }
    strengths.retain(|strength| Input::Spell.range().contains(strength));
    strengths
}
