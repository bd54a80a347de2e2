//! An extended roll towards the successes needed, of which unweaving is one.

use super::cost::Cost;
use super::machine::{Course, Machine};
use super::metric::{Metric, TimeUnit};
use super::paying::{Step, paid};
use super::retry::Retries;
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
        rolls: u8,
        retries: u8,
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
    pub retries: Retries,
    pub on_botch: OnBotch,
    /// Paid on success.
    pub sacrifice: Cost,
    /// `None` for a plain extended roll, which takes no stated time.
    pub time_per_roll: Option<(u16, TimeUnit)>,
}

impl Unweave {
    fn has_succeeded(&self, state: Weaving) -> bool {
        state.progress >= self.needed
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
        let step = usize::from(state.rolls);
        (state.stage == Stage::Action && step < self.steps.len())
            .then(|| self.retries.roll(&self.steps, step, state.retries))
    }

    fn after(&self, state: Weaving, outcome: Outcome) -> Weaving {
        let next = advance(state, outcome, self.needed, self.on_botch);
        Weaving {
            retries: if next.stage == Stage::Done {
                0
            } else {
                self.retries.after(state.retries, outcome)
            },
            ..next
        }
    }

    fn course(&self) -> Option<Course> {
        let (first, later) = self.steps.split_first()?;
        let is_steady =
            self.retries.rolls.is_empty() && later.iter().all(|step| step.roll == first.roll);
        is_steady.then_some((first.roll, [self.needed, self.done, self.on_botch as u16]))
    }

    fn metrics(&self) -> Vec<Metric> {
        use Metric::*;
        let mut metrics = match self.time_per_roll {
            Some((_, unit)) => {
                let by_roll = (1..=self.most_rolls).map(SuccessBy);
                [Needed, Success, Botched, OutOfRolls, OutOfResources]
                    .into_iter()
                    .chain(by_roll)
                    .chain([MeanRolls, MeanTime(unit)])
                    .collect()
            }
            None => {
                let runs_out =
                    (self.steps.len() < self.most_rolls.into()).then_some(OutOfResources);
                let by_roll = (1..=self.most_rolls).map(ReachedBy);
                Vec::from_iter(
                    [Reached, Botched, OutOfRolls]
                        .into_iter()
                        .chain(runs_out)
                        .chain(by_roll)
                        .chain([MeanRolls]),
                )
            }
        };
        let all = self.steps.iter().fold(self.sacrifice, |all, step| all + step.cost);
        metrics.extend(all.resources().map(MeanCost));
        metrics
    }

    #[inline(always)]
    fn measure(&self, metric: &Metric, ending: Weaving) -> Option<u32> {
        let succeeded = self.has_succeeded(ending);
        let fell_short = !succeeded && !ending.botched;
        let had_every_roll = u16::from(ending.rolls) == self.most_rolls;
        Some(match *metric {
            Metric::Needed => self.needed.into(),
            Metric::Success | Metric::Reached => succeeded.into(),
            Metric::Botched => (!succeeded && ending.botched).into(),
            Metric::OutOfRolls => (fell_short && had_every_roll).into(),
            Metric::OutOfResources => (fell_short && !had_every_roll).into(),
            Metric::SuccessBy(roll) | Metric::ReachedBy(roll) => {
                (succeeded && u16::from(ending.rolls) <= roll).into()
            }
            Metric::MeanRolls => ending.rolls.into(),
            Metric::MeanTime(_) => u32::from(ending.rolls) * u32::from(self.time_per_roll?.0),
            Metric::MeanCost(resource) => {
                paid(&self.steps, ending.rolls.into(), resource)
                    + u32::from(succeeded) * self.sacrifice.points(resource)
            }
            _ => 0,
        })
    }

    fn size(&self) -> usize {
        let outcomes = self.steps.first().map_or(0, |step| step.roll.most().min(self.needed)) + 2;
        (1 + self.steps.len() * usize::from(self.needed) * self.retries.breadth())
            * usize::from(outcomes)
    }
}
