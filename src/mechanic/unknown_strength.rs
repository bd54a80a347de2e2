//! An attempt on a standing effect whose strength is known only by its caster's dice.

use std::sync::{Mutex, MutexGuard, PoisonError};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::metric::Metric;
use super::roller::Roller;
use super::state::PackedState;
use super::state_machine::{Mechanic, TransitionKey};
use super::team_roll::TeamRoll;
use crate::dice::Roll;

/// The state in which the caster is yet to roll.
const UNCAST: PackedState = PackedState(u64::MAX);
/// The ending in which the caster scored nothing. Every metric leaves it out.
const FIZZLED: PackedState = PackedState(u64::MAX - 1);

/// The attempt that is made if the effect turns out to have one strength.
pub struct AttemptAtStrength {
    pub mechanic: Box<dyn Mechanic>,
    /// It is 0 for an attempt that takes no stated time.
    pub seconds_per_roll: u32,
}

/// The index of an attempt, and a state of that attempt.
type NumberedStates = IndexSet<(usize, PackedState), FxBuildHasher>;

/// The caster's roll, followed by the attempt on the strength that it gave.
pub struct UnknownStrength {
    caster: Roll,
    /// The first is against a strength of 1.
    attempts: Vec<AttemptAtStrength>,
    /// An attempt's state may fill a whole word, which leaves no room for the strength. So the
    /// pairs are numbered as they are met, and this mechanic's state is the number.
    states: Mutex<NumberedStates>,
}

impl UnknownStrength {
    /// There must be an attempt for each number of successes from 1 to the caster's most.
    pub fn new(caster: Roll, attempts: Vec<AttemptAtStrength>) -> UnknownStrength {
        UnknownStrength {
            caster,
            attempts,
            states: Mutex::default(),
        }
    }

    fn states(&self) -> MutexGuard<'_, NumberedStates> {
        self.states.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn join(&self, attempt_index: usize, state: PackedState) -> PackedState {
        let (number, _) = self.states().insert_full((attempt_index, state));
        PackedState(number as u64)
    }

    /// Undoes [`UnknownStrength::join`]. It gives `None` while there is no effect.
    fn split(&self, state: PackedState) -> Option<(usize, PackedState)> {
        let number = usize::try_from(state.0).ok()?;
        self.states().get_index(number).copied()
    }

    fn mechanics(&self) -> impl Iterator<Item = &dyn Mechanic> {
        self.attempts.iter().map(|attempt| &*attempt.mechanic)
    }
}

impl Mechanic for UnknownStrength {
    fn start(&self) -> PackedState {
        UNCAST
    }

    fn max_rolls(&self) -> usize {
        1 + self.mechanics().map(Mechanic::max_rolls).max().unwrap_or(0)
    }

    fn roll(&self, state: PackedState) -> Option<Roll> {
        if state == UNCAST {
            return Some(self.caster);
        }
        let (index, state) = self.split(state)?;
        self.attempts[index].mechanic.roll(state)
    }

    fn team_roll(&self, state: PackedState) -> Option<TeamRoll> {
        let (index, state) = self.split(state)?;
        self.attempts[index].mechanic.team_roll(state)
    }

    fn roller(&self, state: PackedState) -> Roller {
        match self.split(state) {
            Some((index, state)) => self.attempts[index].mechanic.roller(state),
            None => Roller::Opponent,
        }
    }

    fn progress(&self, state: PackedState) -> Option<u16> {
        let (index, state) = self.split(state)?;
        self.attempts[index].mechanic.progress(state)
    }

    fn after(&self, state: PackedState, rank: usize) -> PackedState {
        if let Some((index, state)) = self.split(state) {
            return self.join(index, self.attempts[index].mechanic.after(state, rank));
        }
        let successes = self.caster.ranking().outcome_at(rank).outcome.successes();
        // Exploding dice that are really thrown can pass the most successes that are told apart.
        let strength = usize::from(successes).min(self.attempts.len());
        match strength.checked_sub(1) {
            Some(index) => self.join(index, self.attempts[index].mechanic.start()),
            None => FIZZLED,
        }
    }

    fn max_useful_rank(&self, state: PackedState) -> usize {
        match self.split(state) {
            Some((index, state)) => self.attempts[index].mechanic.max_useful_rank(state),
            None => usize::MAX,
        }
    }

    fn transition_key(&self) -> Option<TransitionKey> {
        None
    }

    fn metrics(&self) -> Vec<Metric> {
        // The attempt with the most rolls has every metric that the others have.
        let lists = self.mechanics().map(Mechanic::metrics);
        let mut metrics = lists.max_by_key(Vec::len).unwrap_or_default();
        for metric in &mut metrics {
            if matches!(metric, Metric::MeanTime(_)) {
                *metric = Metric::MeanClockTime;
            }
        }
        metrics
    }

    fn measure(&self, metric: &Metric, ending: PackedState) -> Option<i64> {
        let (index, ending) = self.split(ending)?;
        let attempt = &self.attempts[index];
        if *metric == Metric::MeanClockTime {
            let rolls = attempt.mechanic.measure(&Metric::MeanRolls, ending)?;
            return Some(rolls * i64::from(attempt.seconds_per_roll));
        }
        attempt.mechanic.measure(metric, ending)
    }

    fn size(&self) -> usize {
        let sizes = self.mechanics().map(Mechanic::size);
        sizes.fold(self.attempts.len(), usize::saturating_add)
    }
}
