//! Unweaving a standing effect: an extended roll towards the successes needed.

use super::cost::Cost;
use super::machine::{Mechanic, Stage, State};
use super::metric::{Metric, TimeUnit};
use crate::dice::{Outcome, Roll};
use crate::text::words::words;

words! {
    pub enum OnBotch { End = "end", Reset = "reset", Ignore = "ignore" }
}

/// An attempt after one more roll. It is done on reaching `needed`, or on a botch that ends it.
pub fn advance(state: State, outcome: Outcome, needed: u16, on_botch: OnBotch) -> State {
    let mut next = State { rolls: state.rolls + 1, ..state };
    match (outcome, on_botch) {
        (Outcome::Botch, OnBotch::End) => (next.botched, next.successes) = (true, 0),
        (Outcome::Botch, OnBotch::Reset) => next.successes = 0,
        _ => next.successes = (state.successes + outcome.successes()).min(needed),
    }
    if next.botched || next.successes == needed {
        next.stage = Stage::Done;
    }
    next
}

/// One roll of the attempt, with what is paid just before it.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub roll: Roll,
    pub cost: Cost,
}

/// Keeps the progress in [`State::successes`].
#[derive(Clone, Debug)]
pub struct Unweave {
    pub needed: u16,
    pub willpower: u8,
    /// The rolls that can be paid for: fewer than `willpower` if the budget runs out.
    pub steps: Vec<Step>,
    pub on_botch: OnBotch,
    /// Paid on success.
    pub sacrifice: Cost,
    pub time_per_roll: (u16, TimeUnit),
}

impl Unweave {
    fn has_succeeded(&self, state: State) -> bool {
        state.successes >= self.needed
    }

    fn verdict(&self, ending: State) -> Metric {
        match ending {
            _ if self.has_succeeded(ending) => Metric::Success,
            State { botched: true, .. } => Metric::Botched,
            State { rolls, .. } if rolls == self.willpower => Metric::OutOfRolls,
            _ => Metric::OutOfResources,
        }
    }
}

impl Mechanic for Unweave {
    fn most_rolls(&self) -> usize {
        self.steps.len()
    }

    fn roll(&self, state: State) -> Option<Roll> {
        let step = self.steps.get(usize::from(state.rolls))?;
        (state.stage == Stage::Action).then_some(step.roll)
    }

    fn after(&self, state: State, outcome: Outcome) -> State {
        advance(state, outcome, self.needed, self.on_botch)
    }

    fn metrics(&self) -> Vec<Metric> {
        use Metric::*;
        let mut metrics = vec![Needed, Success, Botched, OutOfRolls, OutOfResources];
        metrics.extend((1..=self.willpower.into()).map(SuccessBy));
        metrics.extend([MeanRolls, MeanTime(self.time_per_roll.1)]);
        let all = self.steps.iter().fold(self.sacrifice, |all, step| all + step.cost);
        metrics.extend(all.resources().map(MeanCost));
        metrics
    }

    fn measure(&self, metric: &Metric, ending: State) -> Option<u32> {
        let succeeded = self.has_succeeded(ending);
        Some(match *metric {
            Metric::Needed => self.needed.into(),
            Metric::SuccessBy(roll) => (succeeded && u16::from(ending.rolls) <= roll).into(),
            Metric::MeanRolls => ending.rolls.into(),
            Metric::MeanTime(_) => u32::from(ending.rolls) * u32::from(self.time_per_roll.0),
            Metric::MeanCost(resource) => {
                let made = &self.steps[..ending.rolls.into()];
                let paid: u32 = made.iter().map(|step| step.cost.points(resource)).sum();
                paid + u32::from(succeeded) * self.sacrifice.points(resource)
            }
            _ => (self.verdict(ending) == *metric).into(),
        })
    }

    fn size(&self) -> usize {
        let outcomes = self.steps.first().map_or(0, |step| step.roll.most().min(self.needed)) + 2;
        (1 + self.steps.len() * usize::from(self.needed)) * usize::from(outcomes)
    }
}
