//! Extended rolls, which add up successes until they have enough. Unweaving is one.

use super::cost::Cost;
use super::late_spend::LateSpend;
use super::metric::{Metric, TimeUnit};
use super::paying::{PaidRoll, total_paid};
use super::retry::Retries;
use super::roller::Roller;
use super::state::{NextRoll, state};
use super::state_machine::{StateMachine, TransitionKey};
use crate::dice::{Outcome, Roll};
use crate::text::keyword_enum::words;

words! {
    /// What a botch does to an extended roll.
    #[derive(Default)]
    pub enum UnweaveBotch {
        /// The attempt fails.
        #[default]
        End = "end",
        /// The successes so far are lost, and the attempt goes on.
        Reset = "reset",
        /// It is only a roll with no successes.
        Ignore = "ignore",
    }
}

state! {
    pub struct UnweaveState {
        stage: NextRoll,
        /// Whether a botch has ended the attempt.
        botched: bool,
        /// The rolls that have been made.
        rolls: u8 [7],
        retries: u8 [7],
        /// The points that were spent after the last roll, to finish.
        late_points: u8 [7],
        /// The successes so far, up to those that are needed.
        progress: u16 [12],
    }
}

/// Gives the state after one more roll. The attempt is done on reaching `needed`, or on a botch
/// that ends it.
#[inline]
pub fn advance(
    state: UnweaveState,
    outcome: Outcome,
    needed: u16,
    on_botch: UnweaveBotch,
) -> UnweaveState {
    let mut next = UnweaveState {
        rolls: state.rolls + 1,
        ..state
    };
    match (outcome, on_botch) {
        (Outcome::Botch, UnweaveBotch::End) => {
            next.botched = true;
            next.progress = 0;
        }
        (Outcome::Botch, UnweaveBotch::Reset) => next.progress = 0,
        _ => next.progress = (state.progress + outcome.successes()).min(needed),
    }
    if next.botched || next.progress == needed {
        next.stage = NextRoll::Done;
    }
    next
}

/// An unweaving, or any other extended roll.
#[derive(Clone, Debug)]
pub struct Unweave {
    /// The successes that it must reach.
    pub needed: u16,
    /// The successes that it starts with.
    pub starting_progress: u16,
    /// The rolls that it has left.
    pub max_rolls: u16,
    /// The rolls that can be paid for, which are fewer than `max_rolls` if the budget runs out.
    pub paid_rolls: Vec<PaidRoll>,
    pub late_spend: LateSpend,
    pub retries: Retries,
    pub on_botch: UnweaveBotch,
    /// The cost that is paid on success.
    pub sacrifice: Cost,
    /// It is `None` for a plain extended roll, which takes no stated time.
    pub time_per_roll: Option<(u16, TimeUnit)>,
}

impl Unweave {
    fn has_succeeded(&self, state: UnweaveState) -> bool {
        state.progress >= self.needed
    }

    /// Gives the state after a roll, and after any points that then finish the attempt.
    #[inline(never)]
    fn advance_with_late_spend(&self, state: UnweaveState, rolled: Outcome) -> UnweaveState {
        let affordable = self.paid_rolls[usize::from(state.rolls)].late_points;
        let late_spend = self.late_spend.up_to(affordable);
        let (outcome, points) = late_spend.finish(rolled, self.needed - state.progress);
        UnweaveState {
            late_points: points as u8,
            ..advance(state, outcome, self.needed, self.on_botch)
        }
    }
}

impl StateMachine for Unweave {
    type State = UnweaveState;

    fn start(&self) -> UnweaveState {
        UnweaveState {
            progress: self.starting_progress,
            ..UnweaveState::default()
        }
    }

    fn max_useful_successes(&self) -> u16 {
        self.needed
    }

    fn max_useful_rank(&self, state: UnweaveState) -> usize {
        Outcome::Net(self.needed - state.progress).rank()
    }

    fn max_rolls(&self) -> usize {
        self.paid_rolls.len()
    }

    fn roll(&self, state: UnweaveState) -> Option<Roll> {
        let index = usize::from(state.rolls);
        if state.stage != NextRoll::Action || index >= self.paid_rolls.len() {
            return None;
        }
        Some(self.retries.roll(&self.paid_rolls, index, state.retries))
    }

    fn roller(&self, state: UnweaveState) -> Roller {
        state.stage.into()
    }

    fn progress(&self, state: UnweaveState) -> Option<u16> {
        Some(state.progress)
    }

    #[inline(always)]
    fn after(&self, state: UnweaveState, outcome: Outcome) -> UnweaveState {
        let mut next = if self.late_spend.is_offered() {
            self.advance_with_late_spend(state, outcome)
        } else {
            advance(state, outcome, self.needed, self.on_botch)
        };
        // An ending forgets its retries, so that there are fewer states.
        next.retries = if next.stage == NextRoll::Done {
            0
        } else {
            self.retries.count_after(state.retries, outcome)
        };
        next
    }

    fn transition_key(&self) -> Option<TransitionKey> {
        let (first, later) = self.paid_rolls.split_first()?;
        let repeats_one_roll =
            self.retries.rolls.is_empty() && later.iter().all(|paid| paid.roll == first.roll);
        if !repeats_one_roll || self.late_spend.is_offered() {
            return None;
        }
        Some(TransitionKey {
            roll: first.roll,
            parameters: [self.needed, self.starting_progress, self.on_botch as u16],
        })
    }

    fn metrics(&self) -> Vec<Metric> {
        // There is room for every metric, since a sweep asks for the list in each cell.
        let mut metrics = Vec::with_capacity(usize::from(self.max_rolls) + 11);
        let roll_numbers = 1..=self.max_rolls;
        if let Some((_, unit)) = self.time_per_roll {
            metrics.extend([
                Metric::Needed,
                Metric::Success,
                Metric::Botched,
                Metric::OutOfRolls,
                Metric::OutOfResources,
            ]);
            metrics.extend(roll_numbers.map(Metric::SuccessBy));
            metrics.extend([Metric::MeanRolls, Metric::MeanTime(unit)]);
        } else {
            metrics.extend([Metric::Reached, Metric::Botched, Metric::OutOfRolls]);
            if self.paid_rolls.len() < self.max_rolls.into() {
                metrics.push(Metric::OutOfResources);
            }
            metrics.extend(roll_numbers.map(Metric::ReachedBy));
            metrics.push(Metric::MeanRolls);
        }
        let mut total_cost = self.sacrifice;
        for paid in &self.paid_rolls {
            total_cost = total_cost + paid.cost;
        }
        metrics.extend(total_cost.resources().map(Metric::MeanCost));
        metrics
    }

    #[inline(always)]
    fn measure(&self, metric: &Metric, ending: UnweaveState) -> Option<u32> {
        let succeeded = self.has_succeeded(ending);
        // Successes and botches come in no order, so `&` spares a branch that `&&` would mispredict.
        let fell_short = !succeeded & !ending.botched;
        let had_every_roll = u16::from(ending.rolls) == self.max_rolls;
        Some(match *metric {
            Metric::Needed => self.needed.into(),
            Metric::Success | Metric::Reached => succeeded.into(),
            Metric::Botched => (!succeeded & ending.botched).into(),
            Metric::OutOfRolls => (fell_short & had_every_roll).into(),
            Metric::OutOfResources => (fell_short & !had_every_roll).into(),
            Metric::SuccessBy(roll) | Metric::ReachedBy(roll) => {
                (succeeded & (u16::from(ending.rolls) <= roll)).into()
            }
            Metric::MeanLatePoints => ending.late_points.into(),
            Metric::MeanRolls => ending.rolls.into(),
            Metric::MeanTime(_) => {
                let (time, _) = self.time_per_roll?;
                u32::from(ending.rolls) * u32::from(time)
            }
            Metric::MeanCost(resource) => {
                total_paid(&self.paid_rolls, ending.rolls.into(), resource)
                    + u32::from(succeeded) * self.sacrifice.points(resource)
                    + self.late_spend.paid_in(resource, ending.late_points)
            }
            _ => 0,
        })
    }

    fn size(&self) -> usize {
        let max_successes = self
            .paid_rolls
            .first()
            .map_or(0, |paid| paid.roll.max_successes());
        let outcomes = usize::from(max_successes.min(self.needed)) + 2;
        let states_per_roll = usize::from(self.needed) * self.retries.distinct_counts();
        (1 + self.paid_rolls.len() * states_per_roll) * outcomes
    }
}
