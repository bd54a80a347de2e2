//! Countering a spell as it is cast, or hindering its caster beforehand.

use super::cost::Cost;
use super::machine::{Check, Machine};
use super::metric::Metric;
use super::state::{Stage, state};
use crate::dice::{Outcome, Roll};
use crate::text::words::words;

words! {
    pub enum Cancelling { OneForOne = "one-for-one", AllOrNothing = "all-or-nothing", MustExceed = "must-exceed" }
}

impl Cancelling {
    /// What is left of a spell's strength or a user's rating, when the power works from `level`.
    pub fn left(self, strength: u16, level: u16, successes: u16) -> u16 {
        let counts = match self {
            Cancelling::OneForOne => true,
            Cancelling::AllOrNothing => successes >= successes_to_stop(level, strength),
            Cancelling::MustExceed => successes > strength,
        };
        if counts { strength.saturating_sub(successes) } else { strength }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

state! {
    pub struct Countering {
        stage: Stage,
        has_rolled: bool,
        botched: bool,
        is_weakened: bool,
        /// What is left of its strength, or of its user's rating.
        spell: u16,
    }
}

pub struct Counter {
    pub roll: Roll,
    pub cost: Cost,
    pub spell: Opposed,
    pub cancelling: Cancelling,
    pub awareness: Option<Check>,
}

impl Counter {
    fn meet(&self, spell: u16) -> Countering {
        let stage = match self.awareness {
            _ if spell == 0 => Stage::Done,
            Some(_) => Stage::Check,
            None => Stage::Action,
        };
        Countering { stage, spell, ..Countering::default() }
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

    fn verdict(&self, ending: Countering) -> Metric {
        match ending {
            Countering { stage: Stage::Missed, .. } => Metric::Unaware,
            Countering { has_rolled: false, .. } => Metric::Fizzled,
            Countering { spell, .. } if spell < self.works_from() => Metric::Stopped,
            Countering { is_weakened: false, .. } => Metric::Untouched,
            _ => Metric::Weakened,
        }
    }
}

impl Machine for Counter {
    type At = Countering;

    fn start(&self) -> Countering {
        match self.spell {
            Opposed::Rolled(_) => Countering { stage: Stage::Caster, ..Countering::default() },
            _ => self.meet(self.strongest()),
        }
    }

    fn most_rolls(&self) -> usize {
        3
    }

    fn roll(&self, state: Countering) -> Option<Roll> {
        match (state.stage, self.spell) {
            (Stage::Caster, Opposed::Rolled(caster)) => Some(caster),
            (Stage::Check, _) => self.awareness.map(|check| check.roll),
            (Stage::Action, _) => Some(self.roll),
            _ => None,
        }
    }

    fn after(&self, state: Countering, outcome: Outcome) -> Countering {
        match (state.stage, self.awareness) {
            (Stage::Caster, _) => self.meet(outcome.successes()),
            (Stage::Check, Some(check)) if check.passes(outcome) => {
                Countering { stage: Stage::Action, ..state }
            }
            (Stage::Check, _) => Countering { stage: Stage::Missed, ..state },
            _ => {
                let left =
                    self.cancelling.left(state.spell, self.works_from(), outcome.successes());
                Countering {
                    stage: Stage::Done,
                    has_rolled: true,
                    botched: outcome == Outcome::Botch,
                    is_weakened: left < state.spell,
                    spell: left,
                }
            }
        }
    }

    fn takes_help(&self, state: Countering) -> Option<u16> {
        (state.stage == Stage::Action)
            .then_some(state.spell + u16::from(self.cancelling == Cancelling::MustExceed))
    }

    fn metrics(&self) -> Vec<Metric> {
        use Metric::*;
        let mut metrics =
            vec![Fizzled, Unaware, Stopped, Weakened, Untouched, Botch, StoppedIfCast];
        metrics.extend(remainder_metrics(self.strongest(), self.cost).chain([BotchIfRolled]));
        metrics
    }

    fn measure(&self, metric: &Metric, ending: Countering) -> Option<u32> {
        let verdict = self.verdict(ending);
        Some(match *metric {
            Metric::Botch => ending.botched.into(),
            Metric::BotchIfRolled => ending.has_rolled.then_some(ending.botched)?.into(),
            Metric::StoppedIfCast if verdict == Metric::Fizzled => return None,
            Metric::StoppedIfCast => (verdict == Metric::Stopped).into(),
            Metric::Remaining(left) => (ending.spell == left).into(),
            Metric::MeanRemaining => ending.spell.into(),
            Metric::MeanCost(resource) => self.cost.points(resource) * u32::from(ending.has_rolled),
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

state! {
    pub struct Hindering {
        stage: Stage,
        botched: bool,
        /// By how much the caster's difficulty is raised.
        steps: u16,
        /// The successes of the spell.
        spell: u16,
    }
}

/// Raising the caster's difficulty before the spell is rolled, as anti-magick does.
pub struct Hinder {
    pub roll: Roll,
    pub cost: Cost,
    pub cost_per_step: Cost,
    /// The caster's roll after each number of steps, from none to the most that count.
    pub caster: Vec<Roll>,
}

impl Machine for Hinder {
    type At = Hindering;

    fn most_rolls(&self) -> usize {
        2
    }

    fn roll(&self, state: Hindering) -> Option<Roll> {
        match state.stage {
            Stage::Action => Some(self.roll),
            Stage::Caster => Some(self.caster[usize::from(state.steps)]),
            _ => None,
        }
    }

    fn after(&self, state: Hindering, outcome: Outcome) -> Hindering {
        if state.stage == Stage::Caster {
            return Hindering { stage: Stage::Done, spell: outcome.successes(), ..state };
        }
        let steps = outcome.successes().min(self.caster.len() as u16 - 1);
        Hindering { stage: Stage::Caster, botched: outcome == Outcome::Botch, steps, ..state }
    }

    fn metrics(&self) -> Vec<Metric> {
        let rest = remainder_metrics(self.caster[0].most(), self.cost + self.cost_per_step);
        [Metric::Fizzled, Metric::Botch].into_iter().chain(rest).collect()
    }

    fn measure(&self, metric: &Metric, ending: Hindering) -> Option<u32> {
        Some(match *metric {
            Metric::Fizzled => (ending.spell == 0).into(),
            Metric::Botch => ending.botched.into(),
            Metric::Remaining(left) => (ending.spell == left).into(),
            Metric::MeanRemaining => ending.spell.into(),
            Metric::MeanCost(resource) => {
                (self.cost + self.cost_per_step.times(ending.steps.into())).points(resource)
            }
            _ => return None,
        })
    }

    fn size(&self) -> usize {
        (self.caster.len() + 1) * (usize::from(self.caster[0].most()) + 2)
    }
}
