//! Countering a spell as it is cast, or hindering its caster beforehand.

use super::cost::Cost;
use super::counter_rule::CounterRule;
use super::late_spend::LateSpend;
use super::metric::Metric;
use super::preliminary_roll::PreliminaryRoll;
use super::roller::Roller;
use super::state::{NextRoll, state};
use super::state_machine::StateMachine;
use crate::dice::{Outcome, Roll};

/// The spell or power that is being countered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpposingSpell {
    /// It was cast with this many successes.
    Known(u16),
    /// Its caster is yet to make this roll.
    Rolled(Roll),
    /// A power that works while its user's rating is at its level or above.
    Unrolled { level: u16, rating: u16 },
}

state! {
    pub struct CounterState {
        stage: NextRoll,
        /// Whether the counter was rolled.
        has_rolled: bool,
        botched: bool,
        is_weakened: bool,
        is_reflected: bool,
        /// The points that were spent after the roll.
        late_points: u8,
        /// What is left of the spell's strength, or of its user's rating.
        strength: u16,
    }
}

/// One roll against a spell as it is cast.
pub struct Counter {
    pub roll: Roll,
    /// What is paid before the roll.
    pub cost: Cost,
    pub late_spend: LateSpend,
    pub spell: OpposingSpell,
    pub rule: CounterRule,
    /// The roll to notice the spell, if one is needed.
    pub awareness: Option<PreliminaryRoll>,
}

impl Counter {
    /// Gives the state once the strength of the spell is known.
    fn facing_spell(&self, strength: u16) -> CounterState {
        let stage = if strength == 0 {
            NextRoll::Done
        } else if self.awareness.is_some() {
            NextRoll::Preliminary
        } else {
            NextRoll::Action
        };
        CounterState {
            stage,
            strength,
            ..CounterState::default()
        }
    }

    fn max_strength(&self) -> u16 {
        match self.spell {
            OpposingSpell::Known(strength)
            | OpposingSpell::Unrolled {
                rating: strength, ..
            } => strength,
            OpposingSpell::Rolled(caster) => caster.max_successes(),
        }
    }

    /// Gives the lowest strength at which the spell still works.
    fn min_working_strength(&self) -> u16 {
        if let OpposingSpell::Unrolled { level, .. } = self.spell {
            level
        } else {
            1
        }
    }

    /// Gives the ending of a counter that was rolled against a spell of this strength.
    #[inline]
    fn after_counter(&self, strength: u16, rolled: Outcome) -> CounterState {
        let level = self.min_working_strength();
        let needed = self.rule.needed(strength, level);
        let (outcome, late_points) = self.late_spend.finish(rolled, needed);
        let result = self.rule.apply(strength, level, outcome);
        CounterState {
            stage: NextRoll::Done,
            has_rolled: true,
            botched: outcome == Outcome::Botch,
            is_weakened: result.strength_left < strength,
            is_reflected: result.is_reflected,
            late_points: late_points as u8,
            strength: result.strength_left,
        }
    }

    /// Gives the one metric, of five, that tells what became of the spell.
    fn result(&self, ending: CounterState) -> Metric {
        if ending.stage == NextRoll::Missed {
            Metric::Unaware
        } else if !ending.has_rolled {
            Metric::Fizzled
        } else if ending.strength < self.min_working_strength() {
            Metric::Stopped
        } else if ending.is_weakened {
            Metric::Weakened
        } else {
            Metric::Untouched
        }
    }
}

impl StateMachine for Counter {
    type State = CounterState;

    fn start(&self) -> CounterState {
        match self.spell {
            OpposingSpell::Rolled(_) => CounterState {
                stage: NextRoll::Opponent,
                ..CounterState::default()
            },
            _ => self.facing_spell(self.max_strength()),
        }
    }

    fn max_rolls(&self) -> usize {
        3
    }

    fn roll(&self, state: CounterState) -> Option<Roll> {
        match (state.stage, self.spell) {
            (NextRoll::Opponent, OpposingSpell::Rolled(caster)) => Some(caster),
            (NextRoll::Preliminary, _) => self.awareness.map(|check| check.roll),
            (NextRoll::Action, _) => Some(self.roll),
            _ => None,
        }
    }

    fn roller(&self, state: CounterState) -> Roller {
        state.stage.into()
    }

    fn after(&self, state: CounterState, outcome: Outcome) -> CounterState {
        match (state.stage, self.awareness) {
            (NextRoll::Opponent, _) => self.facing_spell(outcome.successes()),
            (NextRoll::Preliminary, Some(awareness)) if awareness.passes(outcome) => CounterState {
                stage: NextRoll::Action,
                ..state
            },
            (NextRoll::Preliminary, _) => CounterState {
                stage: NextRoll::Missed,
                ..state
            },
            _ => self.after_counter(state.strength, outcome),
        }
    }

    fn max_useful_successes(&self) -> u16 {
        let level = self.min_working_strength();
        self.rule.max_useful_successes(self.max_strength(), level)
    }

    fn metrics(&self) -> Vec<Metric> {
        let mut metrics = vec![
            Metric::Fizzled,
            Metric::Unaware,
            Metric::Stopped,
            Metric::Weakened,
            Metric::Untouched,
            Metric::Botch,
            Metric::StoppedIfCast,
        ];
        let max_left = self.max_strength() + self.rule.gain_from_botch();
        metrics.extend(remaining_and_cost_metrics(max_left, self.cost));
        metrics.push(Metric::BotchIfRolled);
        if self.rule.reflect_margin.is_some() {
            metrics.push(Metric::Reflected);
        }
        metrics
    }

    fn measure(&self, metric: &Metric, ending: CounterState) -> Option<u32> {
        let result = self.result(ending);
        Some(match *metric {
            Metric::Botch => ending.botched.into(),
            Metric::BotchIfRolled if !ending.has_rolled => return None,
            Metric::BotchIfRolled => ending.botched.into(),
            Metric::StoppedIfCast if result == Metric::Fizzled => return None,
            Metric::StoppedIfCast => (result == Metric::Stopped).into(),
            Metric::Remaining(left) => (ending.strength == left).into(),
            Metric::MeanRemaining => ending.strength.into(),
            Metric::MeanLatePoints => ending.late_points.into(),
            Metric::Reflected => ending.is_reflected.into(),
            Metric::MeanCost(resource) => {
                self.cost.points(resource) * u32::from(ending.has_rolled)
                    + self.late_spend.paid_in(resource, ending.late_points)
            }
            _ => (result == *metric).into(),
        })
    }

    fn size(&self) -> usize {
        let strengths = if let OpposingSpell::Rolled(caster) = self.spell {
            caster.max_successes() + 1
        } else {
            1
        };
        let useful_successes = self.roll.max_successes().min(self.max_strength());
        usize::from(strengths) * (usize::from(useful_successes) + 2)
    }
}

fn remaining_and_cost_metrics(max_strength: u16, cost: Cost) -> impl Iterator<Item = Metric> {
    let costs = cost.resources().map(Metric::MeanCost);
    (0..=max_strength)
        .map(Metric::Remaining)
        .chain([Metric::MeanRemaining])
        .chain(costs)
}

state! {
    pub struct HinderState {
        stage: NextRoll,
        botched: bool,
        /// By how much the caster's difficulty is raised.
        penalty: u16,
        /// The successes of the spell.
        strength: u16,
    }
}

/// A roll that raises the caster's difficulty before the spell is rolled, as anti-magick does.
pub struct Hinder {
    pub roll: Roll,
    pub cost: Cost,
    /// The further cost of each step by which the difficulty is raised.
    pub cost_per_step: Cost,
    /// The caster's roll after each number of steps, from none to the most that count.
    pub caster_rolls: Vec<Roll>,
}

impl StateMachine for Hinder {
    type State = HinderState;

    fn max_rolls(&self) -> usize {
        2
    }

    fn roll(&self, state: HinderState) -> Option<Roll> {
        match state.stage {
            NextRoll::Action => Some(self.roll),
            NextRoll::Opponent => Some(self.caster_rolls[usize::from(state.penalty)]),
            _ => None,
        }
    }

    fn roller(&self, state: HinderState) -> Roller {
        state.stage.into()
    }

    fn after(&self, state: HinderState, outcome: Outcome) -> HinderState {
        if state.stage == NextRoll::Opponent {
            return HinderState {
                stage: NextRoll::Done,
                strength: outcome.successes(),
                ..state
            };
        }
        let penalty = outcome.successes().min(self.caster_rolls.len() as u16 - 1);
        HinderState {
            stage: NextRoll::Opponent,
            botched: outcome == Outcome::Botch,
            penalty,
            ..state
        }
    }

    fn metrics(&self) -> Vec<Metric> {
        let max_strength = self.caster_rolls[0].max_successes();
        let mut metrics = vec![Metric::Fizzled, Metric::Botch];
        metrics.extend(remaining_and_cost_metrics(
            max_strength,
            self.cost + self.cost_per_step,
        ));
        metrics
    }

    fn measure(&self, metric: &Metric, ending: HinderState) -> Option<u32> {
        Some(match *metric {
            Metric::Fizzled => (ending.strength == 0).into(),
            Metric::Botch => ending.botched.into(),
            Metric::Remaining(left) => (ending.strength == left).into(),
            Metric::MeanRemaining => ending.strength.into(),
            Metric::MeanCost(resource) => {
                let cost = self.cost + self.cost_per_step.times(ending.penalty.into());
                cost.points(resource)
            }
            _ => return None,
        })
    }

    fn size(&self) -> usize {
        (self.caster_rolls.len() + 1) * (usize::from(self.caster_rolls[0].max_successes()) + 2)
    }
}
