//! The traits through which both engines see a question: its states, its rolls and its metrics.
//!
//! An *attempt* is one run of a state machine, from its start to an *ending*: a state that asks for
//! no roll, or the one in which the rolls run out.

use super::metric::Metric;
use super::roller::Roller;
use super::state::{Packed, PackedState};
use super::team_roll::TeamRoll;
use crate::dice::{Outcome, Roll};

/// All that decides the transitions of an attempt that repeats one roll, apart from how many rolls
/// it may make.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TransitionKey {
    pub roll: Roll,
    /// The mechanic's other numbers, such as the successes that it needs.
    pub parameters: [u16; 3],
}

/// A question as a state machine over the outcomes of rolls. Each mechanic implements this trait,
/// and so gets [`Mechanic`].
pub trait StateMachine: Send + Sync {
    type State: Packed + Default;

    fn start(&self) -> Self::State {
        Self::State::default()
    }

    /// Gives the number of rolls after which an attempt ends, whatever its state.
    fn max_rolls(&self) -> usize;

    /// Gives the roll that a state asks for, or `None` at an ending.
    fn roll(&self, state: Self::State) -> Option<Roll>;

    /// Gives the team's roll that is made in place of that roll, if helpers join it.
    fn team_roll(&self, _: Self::State) -> Option<TeamRoll> {
        None
    }

    /// Says who makes the roll that a state asks for.
    fn roller(&self, state: Self::State) -> Roller;

    /// Gives the successes so far, if the attempt adds them up over several rolls.
    fn progress(&self, _: Self::State) -> Option<u16> {
        None
    }

    /// Gives the state that follows when the roll has this outcome.
    fn after(&self, state: Self::State, outcome: Outcome) -> Self::State;

    /// Gives the state that follows when the roll has this rank. A mechanic overrides it if it asks
    /// about the details of an outcome.
    #[inline(always)]
    fn after_rank(&self, state: Self::State, rank: usize) -> Self::State {
        self.after(state, Outcome::from_rank(rank))
    }

    /// Gives the most successes that can matter on any of the lead's own rolls.
    fn max_useful_successes(&self) -> u16 {
        u16::MAX
    }

    /// Gives a rank from which all better outcomes of a state's roll lead to the same state, so that
    /// they need not be tried.
    fn max_useful_rank(&self, _: Self::State) -> usize {
        usize::MAX
    }

    /// Machines with equal keys differ only in their number of rolls, so the exact engine answers
    /// them all in one walk.
    fn transition_key(&self) -> Option<TransitionKey> {
        None
    }

    /// Lists the metrics that it reports, in the order in which they are shown.
    fn metrics(&self) -> Vec<Metric>;

    /// Gives a metric's value at an ending, plus [`Metric::measure_offset`]. The value of a chance
    /// is 0 or 1. It gives `None` if the metric leaves the ending out.
    fn measure(&self, metric: &Metric, ending: Self::State) -> Option<u32>;

    /// Estimates how many transitions there are, for sharing out memory and judging time.
    fn size(&self) -> usize;
}

/// The state that some neighbouring ranks lead to. They begin where the previous successor's end.
pub struct Successor {
    pub state: PackedState,
    /// One past the highest of those ranks.
    pub end_rank: u32,
}

/// The weighted sums of a metric's values, over the endings that it does not leave out.
pub struct MetricSums {
    pub weight: f64,
    pub sum: f64,
    pub sum_of_squares: f64,
    pub min: i64,
    pub max: i64,
}

/// Any [`StateMachine`] with its states packed, so that it can be a trait object.
///
/// The methods mean what they do there, except that `after` takes a rank and `measure` has no
/// offset.
pub trait Mechanic: Send + Sync {
    fn start(&self) -> PackedState;
    fn max_rolls(&self) -> usize;
    fn roll(&self, state: PackedState) -> Option<Roll>;
    fn team_roll(&self, state: PackedState) -> Option<TeamRoll>;
    fn roller(&self, state: PackedState) -> Roller;
    fn progress(&self, state: PackedState) -> Option<u16>;
    fn after(&self, state: PackedState, rank: usize) -> PackedState;
    fn max_useful_rank(&self, state: PackedState) -> usize;
    fn transition_key(&self) -> Option<TransitionKey>;
    fn metrics(&self) -> Vec<Metric>;
    fn measure(&self, metric: &Metric, ending: PackedState) -> Option<i64>;
    fn size(&self) -> usize;

    /// Fills `successors` with the states that the ranks below `rank_count` lead to. It is a method
    /// of the trait so that each mechanic's `after` is compiled into the loop.
    fn write_successors(
        &self,
        state: PackedState,
        rank_count: usize,
        successors: &mut Vec<Successor>,
    ) {
        successors.clear();
        let tried_ranks = self.max_useful_rank(state).min(rank_count - 1) + 1;
        for rank in 0..tried_ranks {
            let next = Successor {
                state: self.after(state, rank),
                end_rank: rank as u32 + 1,
            };
            match successors.last_mut() {
                Some(last) if last.state == next.state => *last = next,
                _ => successors.push(next),
            }
        }
        // The last takes the ranks that were not tried.
        if let Some(last) = successors.last_mut() {
            last.end_rank = rank_count as u32;
        }
    }

    /// Sums a metric over weighted endings. It is a method of the trait so that each mechanic's
    /// `measure` is compiled into the loop.
    fn sums(&self, metric: &Metric, endings: &[(PackedState, f64)]) -> MetricSums {
        let mut sums = MetricSums {
            weight: 0.0,
            sum: 0.0,
            sum_of_squares: 0.0,
            min: i64::MAX,
            max: i64::MIN,
        };
        for &(ending, weight) in endings {
            let Some(value) = self.measure(metric, ending) else {
                continue;
            };
            sums.min = sums.min.min(value);
            sums.max = sums.max.max(value);
            let value = value as f64;
            sums.weight += weight;
            sums.sum += weight * value;
            sums.sum_of_squares += weight * value * value;
        }
        sums
    }
}

impl<M: StateMachine> Mechanic for M {
    fn start(&self) -> PackedState {
        PackedState(StateMachine::start(self).pack())
    }

    fn max_rolls(&self) -> usize {
        StateMachine::max_rolls(self)
    }

    fn roll(&self, state: PackedState) -> Option<Roll> {
        StateMachine::roll(self, M::State::unpack(state.0))
    }

    fn team_roll(&self, state: PackedState) -> Option<TeamRoll> {
        StateMachine::team_roll(self, M::State::unpack(state.0))
    }

    fn roller(&self, state: PackedState) -> Roller {
        StateMachine::roller(self, M::State::unpack(state.0))
    }

    fn progress(&self, state: PackedState) -> Option<u16> {
        StateMachine::progress(self, M::State::unpack(state.0))
    }

    #[inline(always)]
    fn after(&self, state: PackedState, rank: usize) -> PackedState {
        let next = self.after_rank(M::State::unpack(state.0), rank);
        PackedState(next.pack())
    }

    fn max_useful_rank(&self, state: PackedState) -> usize {
        StateMachine::max_useful_rank(self, M::State::unpack(state.0))
    }

    fn transition_key(&self) -> Option<TransitionKey> {
        StateMachine::transition_key(self)
    }

    fn metrics(&self) -> Vec<Metric> {
        StateMachine::metrics(self)
    }

    #[inline(always)]
    fn measure(&self, metric: &Metric, ending: PackedState) -> Option<i64> {
        let value = StateMachine::measure(self, metric, M::State::unpack(ending.0))?;
        Some(i64::from(value) - metric.measure_offset())
    }

    fn size(&self) -> usize {
        StateMachine::size(self)
    }
}
