//! The question about a single roll: its successes, its botches and its criticals.

use super::metric::Metric;
use super::roller::Roller;
use super::state::{NextRoll, state};
use super::state_machine::StateMachine;
use crate::dice::{HungerFlags, Outcome, Roll};

state! {
    pub struct PlainRollState {
        stage: NextRoll,
        botched: bool,
        successes: u16,
        /// The number of 1s in a botch.
        ones: u8,
        hunger_flags_index: u8,
    }
}

/// A single roll, made for its own sake.
pub struct PlainRoll {
    pub roll: Roll,
    /// The numbers of successes whose chance of being reached is reported.
    pub thresholds: Vec<u16>,
    /// The most successes that it can come to, with any helpers.
    pub max_successes: u16,
    /// Whether botches are listed by their 1s.
    pub lists_ones: bool,
}

impl StateMachine for PlainRoll {
    type State = PlainRollState;

    fn max_rolls(&self) -> usize {
        1
    }

    fn roll(&self, state: PlainRollState) -> Option<Roll> {
        (state.stage == NextRoll::Action).then_some(self.roll)
    }

    fn roller(&self, state: PlainRollState) -> Roller {
        state.stage.into()
    }

    fn after(&self, _: PlainRollState, outcome: Outcome) -> PlainRollState {
        let botched = outcome == Outcome::Botch;
        PlainRollState {
            stage: NextRoll::Done,
            botched,
            successes: outcome.successes(),
            ..PlainRollState::default()
        }
    }

    fn after_rank(&self, state: PlainRollState, rank: usize) -> PlainRollState {
        let detailed = self.roll.ranking().outcome_at(rank);
        PlainRollState {
            ones: detailed.ones as u8,
            hunger_flags_index: detailed.hunger_flags.index() as u8,
            ..self.after(state, detailed.outcome)
        }
    }

    fn max_useful_successes(&self) -> u16 {
        self.max_successes
    }

    fn metrics(&self) -> Vec<Metric> {
        let mut metrics = vec![
            Metric::Botch,
            Metric::Fail,
            Metric::Mean,
            Metric::MeanOnSuccess,
        ];
        metrics.extend(self.thresholds.iter().copied().map(Metric::AtLeast));
        metrics.extend((0..=self.max_successes).map(Metric::Exactly));
        if self.lists_ones {
            metrics.extend((1..=self.roll.pool).map(Metric::BotchOnes));
        }
        if self.roll.scoring.tracks_hunger_flags {
            for metric_for in [
                Metric::Critical,
                Metric::MessyCritical,
                Metric::BestialFailure,
            ] {
                metrics.extend(self.thresholds.iter().copied().map(metric_for));
            }
        }
        metrics
    }

    fn measure(&self, metric: &Metric, ending: PlainRollState) -> Option<u32> {
        let successes = ending.successes;
        let flags = HungerFlags::from_index(ending.hunger_flags_index.into());
        match *metric {
            Metric::Botch => Some(ending.botched.into()),
            Metric::Fail => Some((successes == 0 && !ending.botched).into()),
            Metric::Mean => Some(successes.into()),
            Metric::MeanOnSuccess => (successes > 0).then_some(successes.into()),
            Metric::AtLeast(threshold) => Some((successes >= threshold).into()),
            Metric::Exactly(count) => Some((successes == count).into()),
            Metric::BotchOnes(count) => {
                Some((ending.botched && u16::from(ending.ones) == count).into())
            }
            Metric::Critical(needed) => {
                Some((successes >= needed && flags.has_pair_of_tens).into())
            }
            Metric::MessyCritical(needed) => {
                Some((successes >= needed && flags.has_hunger_ten).into())
            }
            Metric::BestialFailure(needed) => {
                Some((successes < needed && flags.has_hunger_one).into())
            }
            _ => None,
        }
    }

    fn size(&self) -> usize {
        self.roll.ranking().rank_count(self.roll.max_successes())
    }
}
