//! A single roll, for its own sake.

use super::machine::{Mechanic, Stage, State};
use super::metric::Metric;
use crate::dice::{Outcome, Roll};

pub struct PlainRoll {
    pub roll: Roll,
    pub thresholds: Vec<u16>,
}

impl Mechanic for PlainRoll {
    fn most_rolls(&self) -> usize {
        1
    }

    fn roll(&self, state: State) -> Option<Roll> {
        (state.stage == Stage::Action).then_some(self.roll)
    }

    fn after(&self, state: State, outcome: Outcome) -> State {
        let botched = outcome == Outcome::Botch;
        State { stage: Stage::Done, botched, successes: outcome.successes(), ..state }
    }

    fn metrics(&self) -> Vec<Metric> {
        let mut metrics = vec![Metric::Botch, Metric::Fail, Metric::Mean, Metric::MeanOnSuccess];
        metrics.extend(self.thresholds.iter().copied().map(Metric::AtLeast));
        metrics.extend((0..=self.roll.most()).map(Metric::Exactly));
        metrics
    }

    fn measure(&self, metric: &Metric, ending: State) -> Option<u32> {
        let successes = ending.successes;
        match *metric {
            Metric::Botch => Some(ending.botched.into()),
            Metric::Fail => Some((successes == 0 && !ending.botched).into()),
            Metric::Mean => Some(successes.into()),
            Metric::MeanOnSuccess => (successes > 0).then_some(successes.into()),
            Metric::AtLeast(threshold) => Some((successes >= threshold).into()),
            Metric::Exactly(count) => Some((successes == count).into()),
            _ => None,
        }
    }

    fn size(&self) -> usize {
        usize::from(self.roll.most()) + 2
    }
}
