//! A question with the values that it sweeps.

use std::collections::BTreeMap;

use super::ask::{Ask, Effect, Input, Inputs, Item, Kind, MOST_EFFECTS};
use super::pick::Pick;
use crate::error::{Result, bad_input};
use crate::mechanic::strip::Target;
use crate::text::names::fold;
use crate::text::phrase::{grouped, list};

pub const MOST_CELLS: usize = 200_000;

/// One of the five questions. Every combination of its numbers is a cell of the answer.
#[derive(Clone, Debug)]
pub struct Question {
    pub(crate) ask: Ask,
    pub(crate) axes: BTreeMap<Input, Vec<u16>>,
}

impl Question {
    /// A question with the rulebook's default action. It needs at least [`Input::Pool`].
    pub fn new(kind: Kind) -> Question {
        Question { ask: Ask::new(kind, None), axes: BTreeMap::new() }
    }

    /// Gives a number one value, or several to sweep.
    #[must_use]
    pub fn input(mut self, input: Input, values: impl IntoIterator<Item = u16>) -> Question {
        self.axes.insert(input, values.into_iter().take(MOST_CELLS + 1).collect());
        self
    }

    /// Chooses the action, as `--action` does.
    #[must_use]
    pub fn action(mut self, action: &str) -> Question {
        self.ask.action = Some(action.into());
        self
    }

    /// Adds a modifier, as `--with` does.
    #[must_use]
    pub fn with(mut self, modifier: &str) -> Question {
        self.ask.with.push(modifier.into());
        self
    }

    /// Adds an effect to strip.
    #[must_use]
    pub fn effect(mut self, effect: Effect) -> Question {
        self.ask.effects.push(effect);
        self
    }

    /// Says whose effects are being stripped.
    #[must_use]
    pub fn target(mut self, target: Target) -> Question {
        self.ask.target = target;
        self
    }

    /// Says what sort of item is being suppressed.
    #[must_use]
    pub fn item(mut self, item: Item) -> Question {
        self.ask.item = item;
        self
    }

    /// Picks the `at_least` figures, or the numbered tiers of a strip with no effects.
    #[must_use]
    pub fn thresholds(mut self, thresholds: impl IntoIterator<Item = u16>) -> Question {
        self.ask.thresholds = thresholds.into_iter().take(MOST_CELLS + 1).collect();
        self
    }

    /// Makes sure that a threshold which `pick` names is among those reported.
    pub(crate) fn reporting(mut self, pick: &Pick) -> Question {
        let usual = match (self.ask.kind, &*pick.name) {
            (Kind::Roll | Kind::Suppress, "at_least") => 5,
            (Kind::Strip, "stripped") if self.ask.effects.is_empty() => 8,
            _ => return self,
        };
        let wanted = pick.of.as_ref().and_then(|of| of.parse().ok());
        let thresholds = &mut self.ask.thresholds;
        if let Some(wanted) = wanted.filter(|wanted| Input::Spell.range().contains(wanted)) {
            if thresholds.is_empty() && wanted > usual {
                thresholds.extend(1..=usual);
            }
            if !thresholds.is_empty() && !thresholds.contains(&wanted) {
                thresholds.push(wanted);
            }
        }
        self
    }

    /// Checks all that doesn't depend on a rulebook, and fills in the counter's default spells.
    pub(crate) fn checked(&self) -> Result<Question> {
        let kind = self.ask.kind;
        for (&input, values) in &self.axes {
            let range = input.range();
            if !kind.inputs().contains(&input) {
                bad_input!("--{input} does not apply to {kind}");
            }
            if values.is_empty() || values.iter().any(|value| !range.contains(value)) {
                bad_input!(
                    "--{input} takes whole numbers from {} to {}",
                    range.start(),
                    range.end()
                );
            }
        }
        let thresholds = &self.ask.thresholds;
        if thresholds.len() > 100
            || thresholds.iter().any(|count| !Input::Spell.range().contains(count))
        {
            bad_input!("--threshold takes whole numbers from 1 to 100");
        }
        self.check_effects()?;

        let has = |input: Input| self.axes.contains_key(&input);
        let strengths: Vec<Input> = [Input::Spell, Input::CasterPool, Input::Rating]
            .into_iter()
            .filter(|&input| has(input))
            .collect();
        if strengths.len() > 1 {
            let flags = list(strengths.iter().map(|input| format!("--{input}")), "and");
            bad_input!("{flags} each say how strong the spell is. Keep one.");
        }
        if has(Input::CasterDifficulty) && !has(Input::CasterPool) {
            bad_input!("--caster-difficulty needs --caster-pool, the dice that the caster rolls");
        }
        let question = match kind {
            _ if has(Input::Level) || !strengths.is_empty() => self.clone(),
            Kind::Counter => self.clone().input(Input::Spell, 1..=5),
            Kind::Unweave => bad_input!(
                "say what is to be unwoven: --spell N for a rolled power's successes, or --level \
                 and --rating for an unrolled one"
            ),
            _ => self.clone(),
        };
        if question.count() > MOST_CELLS {
            let flags = list(question.swept().iter().map(|input| format!("--{input}")), "or");
            bad_input!(
                "this sweep has {} cells, and the limit is {}. Narrow {flags}.",
                grouped(question.count() as u64),
                grouped(MOST_CELLS as u64)
            );
        }
        Ok(question)
    }

    fn check_effects(&self) -> Result<()> {
        let effects = &self.ask.effects;
        if effects.len() > MOST_EFFECTS {
            bad_input!(
                "--effect is given {} times, and the limit is {MOST_EFFECTS}",
                effects.len()
            );
        }
        if !effects.is_empty() && !self.ask.thresholds.is_empty() {
            bad_input!("--threshold picks the tiers to show when there is no --effect. Keep one.");
        }
        let mut seen = std::collections::BTreeSet::new();
        match effects.iter().find(|effect| !seen.insert(fold(&effect.name))) {
            Some(twin) => {
                bad_input!("--effect: \"{}\" is named twice. Give each its own name.", twin.name)
            }
            None => Ok(()),
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.axes.values().fold(1, |count, values| count.saturating_mul(values.len()))
    }

    /// The inputs that take more than one value.
    pub(crate) fn swept(&self) -> Vec<Input> {
        self.axes.iter().filter(|(_, values)| values.len() > 1).map(|(input, _)| *input).collect()
    }

    /// Every combination, with the last input changing fastest.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Inputs> {
        (0..self.count()).map(|mut index| {
            self.axes.iter().rev().fold(Inputs::default(), |inputs, (&input, values)| {
                let value = values[index % values.len()];
                index /= values.len();
                inputs.with(input, value)
            })
        })
    }
}
