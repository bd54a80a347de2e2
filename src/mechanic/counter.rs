//! Countering a spell as it is cast, or hindering its caster beforehand.

use super::cost::Cost;
use super::machine::{Check, Mechanic, Stage, State};
use super::metric::Metric;
use crate::dice::{Outcome, Roll};
use crate::text::words::words;

words! {
    pub enum Cancelling { OneForOne = "one-for-one", AllOrNothing = "all-or-nothing" }
}

impl Cancelling {
    /// What is left of a spell's strength or a user's rating, when the power works from `level`.
    pub fn left(self, strength: u16, level: u16, successes: u16) -> u16 {
        let counts =
            self == Cancelling::OneForOne || successes >= successes_to_stop(level, strength);
        if counts { strength.saturating_sub(successes) } else { strength }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Opposed {
    /// Cast with this many successes.
    Known(u16),
    Rolled(Roll),
    /// A power that works while its user's rating is at its level or above.
    Unrolled {
        level: u16,
        rating: u16,
    },
}

/// The successes that bring a rating below a power's level.
pub fn successes_to_stop(level: u16, rating: u16) -> u16 {
    rating - level + 1
}

/// Keeps the strength or rating left in [`State::spell`], and in [`State::successes`] whether the
/// counter took any off.
pub struct Counter {
    pub roll: Roll,
    pub cost: Cost,
    pub spell: Opposed,
    pub cancelling: Cancelling,
    pub awareness: Option<Check>,
}

impl Counter {
    fn meet(&self, spell: u16) -> State {
        let stage = match self.awareness {
            _ if spell == 0 => Stage::Done,
            Some(_) => Stage::Check,
            None => Stage::Action,
        };
        State { stage, spell, ..State::default() }
    }

    fn strongest(&self) -> u16 {
        match self.spell {
            Opposed::Known(strength) | Opposed::Unrolled { rating: strength, .. } => strength,
            Opposed::Rolled(caster) => caster.most(),
        }
    }

    fn works_from(&self) -> u16 {
        if let Opposed::Unrolled { level, .. } = self.spell { level } else { 1 }
    }

    fn verdict(&self, ending: State) -> Metric {
        match ending {
            State { stage: Stage::Missed, .. } => Metric::Unaware,
            State { rolls: 0, .. } => Metric::Fizzled,
            State { spell, .. } if spell < self.works_from() => Metric::Stopped,
            State { successes: 0, .. } => Metric::Untouched,
            _ => Metric::Weakened,
        }
    }
}

impl Mechanic for Counter {
    fn start(&self) -> State {
        match self.spell {
            Opposed::Rolled(_) => State { stage: Stage::Caster, ..State::default() },
            _ => self.meet(self.strongest()),
        }
    }

    fn most_rolls(&self) -> usize {
        3
    }

    fn roll(&self, state: State) -> Option<Roll> {
        match (state.stage, self.spell) {
            (Stage::Caster, Opposed::Rolled(caster)) => Some(caster),
            (Stage::Check, _) => self.awareness.map(|check| check.roll),
            (Stage::Action, _) => Some(self.roll),
            _ => None,
        }
    }

    fn after(&self, state: State, outcome: Outcome) -> State {
        match (state.stage, self.awareness) {
            (Stage::Caster, _) => self.meet(outcome.successes()),
            (Stage::Check, Some(check)) if check.passes(outcome) => {
                State { stage: Stage::Action, ..state }
            }
            (Stage::Check, _) => State { stage: Stage::Missed, ..state },
            _ => {
                let left =
                    self.cancelling.left(state.spell, self.works_from(), outcome.successes());
                State {
                    stage: Stage::Done,
                    rolls: 1,
                    botched: outcome == Outcome::Botch,
                    successes: (left < state.spell).into(),
                    spell: left,
                }
            }
        }
    }

    fn metrics(&self) -> Vec<Metric> {
        use Metric::*;
        let mut metrics =
            vec![Fizzled, Unaware, Stopped, Weakened, Untouched, Botch, StoppedIfCast];
        metrics.extend(remainder_metrics(self.strongest(), self.cost));
        metrics
    }

    fn measure(&self, metric: &Metric, ending: State) -> Option<u32> {
        let verdict = self.verdict(ending);
        Some(match *metric {
            Metric::Botch => ending.botched.into(),
            Metric::StoppedIfCast if verdict == Metric::Fizzled => return None,
            Metric::StoppedIfCast => (verdict == Metric::Stopped).into(),
            Metric::Remaining(left) => (ending.spell == left).into(),
            Metric::MeanRemaining => ending.spell.into(),
            Metric::MeanCost(resource) => self.cost.points(resource) * u32::from(ending.rolls),
            _ => (verdict == *metric).into(),
        })
    }

    fn size(&self) -> usize {
        let spells = if let Opposed::Rolled(caster) = self.spell { caster.most() + 1 } else { 1 };
        usize::from(spells) * (usize::from(self.roll.most().min(self.strongest())) + 2)
    }
}

fn remainder_metrics(strongest: u16, cost: Cost) -> impl Iterator<Item = Metric> {
    let costs = cost.resources().map(Metric::MeanCost);
    (0..=strongest).map(Metric::Remaining).chain([Metric::MeanRemaining]).chain(costs)
}

/// Raising the caster's difficulty before the spell is rolled, as anti-magick does.
/// Keeps the steps raised in [`State::successes`].
pub struct Hinder {
    pub roll: Roll,
    pub cost: Cost,
    pub cost_per_step: Cost,
    /// The caster's roll after each number of steps, from none to the most that count.
    pub caster: Vec<Roll>,
}

impl Mechanic for Hinder {
    fn most_rolls(&self) -> usize {
        2
    }

    fn roll(&self, state: State) -> Option<Roll> {
        match state.stage {
            Stage::Action => Some(self.roll),
            Stage::Caster => Some(self.caster[usize::from(state.successes)]),
            _ => None,
        }
    }

    fn after(&self, state: State, outcome: Outcome) -> State {
        if state.stage == Stage::Caster {
            return State { stage: Stage::Done, spell: outcome.successes(), ..state };
        }
        let successes = outcome.successes().min(self.caster.len() as u16 - 1);
        State { stage: Stage::Caster, botched: outcome == Outcome::Botch, successes, ..state }
    }

    fn metrics(&self) -> Vec<Metric> {
        let rest = remainder_metrics(self.caster[0].most(), self.cost + self.cost_per_step);
        [Metric::Fizzled, Metric::Botch].into_iter().chain(rest).collect()
    }

    fn measure(&self, metric: &Metric, ending: State) -> Option<u32> {
        Some(match *metric {
            Metric::Fizzled => (ending.spell == 0).into(),
            Metric::Botch => ending.botched.into(),
            Metric::Remaining(left) => (ending.spell == left).into(),
            Metric::MeanRemaining => ending.spell.into(),
            Metric::MeanCost(resource) => {
                (self.cost + self.cost_per_step.times(ending.successes.into())).points(resource)
            }
            _ => return None,
        })
    }

    fn size(&self) -> usize {
        (self.caster.len() + 1) * (usize::from(self.caster[0].most()) + 2)
    }
}
