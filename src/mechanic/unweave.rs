//! Unweaving a standing effect: an extended roll towards the successes needed.

use super::cost::Cost;
use super::machine::Machine;
use super::metric::{Metric, TimeUnit};
use super::paying::{Step, paid};
use super::state::{Stage, state};
use crate::dice::{Outcome, Roll};
use crate::text::words::words;

words! {
    #[derive(Default)]
pub enum OnBotch { #[default] End = "end", Reset = "reset", Ignore = "ignore" }
}

state! {
    pub struct Weaving {
        stage: Stage,
        botched: bool,
        rolls: u16,
        progress: u16,
    }
}

/// An attempt after one more roll. It is done on reaching `needed`, or on a botch that ends it.
pub fn advance(state: Weaving, outcome: Outcome, needed: u16, on_botch: OnBotch) -> Weaving {
    let mut next = Weaving { rolls: state.rolls + 1, ..state };
    match (outcome, on_botch) {
        (Outcome::Botch, OnBotch::End) => (next.botched, next.progress) = (true, 0),
        (Outcome::Botch, OnBotch::Reset) => next.progress = 0,
        _ => next.progress = (state.progress + outcome.successes()).min(needed),
    }
    if next.botched || next.progress == needed {
        next.stage = Stage::Done;
    }
    next
}

#[derive(Clone, Debug)]
pub struct Unweave {
    pub needed: u16,
    /// The successes that it starts with.
    pub done: u16,
    /// The rolls that it has left.
    pub most_rolls: u16,
    /// The rolls that can be paid for: fewer than those if the budget runs out.
    pub steps: Vec<Step>,
    pub on_botch: OnBotch,
    /// Paid on success.
    pub sacrifice: Cost,
    pub time_per_roll: (u16, TimeUnit),
}

impl Unweave {
    fn has_succeeded(&self, state: Weaving) -> bool {
        state.progress >= self.needed
    }

    fn verdict(&self, ending: Weaving) -> Metric {
        match ending {
            _ if self.has_succeeded(ending) => Metric::Success,
            Weaving { botched: true, .. } => Metric::Botched,
            Weaving { rolls, .. } if rolls == self.most_rolls => Metric::OutOfRolls,
            _ => Metric::OutOfResources,
        }
    }
}

impl Machine for Unweave {
    type At = Weaving;

    fn start(&self) -> Weaving {
        Weaving { progress: self.done, ..Weaving::default() }
    }

    fn takes_help(&self, state: Weaving) -> Option<u16> {
        Some(self.needed - state.progress)
    }

    fn most_rolls(&self) -> usize {
        self.steps.len()
    }

    fn roll(&self, state: Weaving) -> Option<Roll> {
        let step = self.steps.get(usize::from(state.rolls))?;
        (state.stage == Stage::Action).then_some(step.roll)
    }

    fn after(&self, state: Weaving, outcome: Outcome) -> Weaving {
        advance(state, outcome, self.needed, self.on_botch)
    }

    fn metrics(&self) -> Vec<Metric> {
        use Metric::*;
        let mut metrics = vec![Needed, Success, Botched, OutOfRolls, OutOfResources];
        metrics.extend((1..=self.most_rolls).map(SuccessBy));
        metrics.extend([MeanRolls, MeanTime(self.time_per_roll.1)]);
        let all = self.steps.iter().fold(self.sacrifice, |all, step| all + step.cost);
        metrics.extend(all.resources().map(MeanCost));
        metrics
    }

    fn measure(&self, metric: &Metric, ending: Weaving) -> Option<u32> {
        let succeeded = self.has_succeeded(ending);
        Some(match *metric {
            Metric::Needed => self.needed.into(),
            Metric::SuccessBy(roll) => (succeeded && ending.rolls <= roll).into(),
            Metric::MeanRolls => ending.rolls.into(),
            Metric::MeanTime(_) => u32::from(ending.rolls) * u32::from(self.time_per_roll.0),
            Metric::MeanCost(resource) => {
                paid(&self.steps, ending.rolls, resource)
                    + u32::from(succeeded) * self.sacrifice.points(resource)
            }
            _ => (self.verdict(ending) == *metric).into(),
        })
    }

    fn size(&self) -> usize {
        let outcomes = self.steps.first().map_or(0, |step| step.roll.most().min(self.needed)) + 2;
        (1 + self.steps.len() * usize::from(self.needed)) * usize::from(outcomes)
    }
}
