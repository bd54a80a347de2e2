//! A single roll, for its own sake.

use super::machine::Machine;
use super::metric::Metric;
use super::state::{Stage, state};
use crate::dice::{Outcome, Roll};

state! {
    pub struct Scored {
        stage: Stage,
        botched: bool,
        successes: u16,
    }
}

pub struct PlainRoll {
    pub roll: Roll,
    pub thresholds: Vec<u16>,
    /// The most successes that it can come to, with any helpers.
    pub most: u16,
}

impl Machine for PlainRoll {
    type At = Scored;

    fn most_rolls(&self) -> usize {
        1
    }

    fn roll(&self, state: Scored) -> Option<Roll> {
        (state.stage == Stage::Action).then_some(self.roll)
    }

    fn after(&self, _: Scored, outcome: Outcome) -> Scored {
        let botched = outcome == Outcome::Botch;
        Scored { stage: Stage::Done, botched, successes: outcome.successes() }
    }

    fn takes_help(&self, _: Scored) -> Option<u16> {
        Some(self.most)
    }

    fn metrics(&self) -> Vec<Metric> {
        let mut metrics = vec![Metric::Botch, Metric::Fail, Metric::Mean, Metric::MeanOnSuccess];
        metrics.extend(self.thresholds.iter().copied().map(Metric::AtLeast));
        metrics.extend((0..=self.most).map(Metric::Exactly));
        metrics
    }

    fn measure(&self, metric: &Metric, ending: Scored) -> Option<u32> {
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
