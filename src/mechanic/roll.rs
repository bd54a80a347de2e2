//! A single roll, for its own sake.

use super::machine::Machine;
use super::metric::Metric;
use super::state::{Stage, state};
use crate::dice::{Omens, Outcome, Roll};

state! {
    pub struct Scored {
        stage: Stage,
        botched: bool,
        successes: u16,
        /// Those of a botch.
        ones: u8,
        sort: u8,
    }
}

pub struct PlainRoll {
    pub roll: Roll,
    pub thresholds: Vec<u16>,
    /// The most successes that it can come to, with any helpers.
    pub most: u16,
    /// Whether botches are listed by their 1s.
    pub lists_ones: bool,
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
        Scored { stage: Stage::Done, botched, successes: outcome.successes(), ..Scored::default() }
    }

    fn after_rank(&self, state: Scored, rank: usize) -> Scored {
        let fall = self.roll.ranking().fall(rank);
        Scored {
            ones: fall.ones as u8,
            sort: fall.omens.sort() as u8,
            ..self.after(state, fall.outcome)
        }
    }

    fn takes_help(&self, _: Scored) -> Option<u16> {
        Some(self.most)
    }

    fn metrics(&self) -> Vec<Metric> {
        let mut metrics = vec![Metric::Botch, Metric::Fail, Metric::Mean, Metric::MeanOnSuccess];
        metrics.extend(self.thresholds.iter().copied().map(Metric::AtLeast));
        metrics.extend((0..=self.most).map(Metric::Exactly));
        metrics.extend((1..=self.roll.pool).filter(|_| self.lists_ones).map(Metric::BotchOnes));
        for family in [Metric::Critical, Metric::MessyCritical, Metric::BestialFailure] {
            metrics.extend(
                self.thresholds.iter().copied().filter(|_| self.roll.scoring.has_omens).map(family),
            );
        }
        metrics
    }

    fn measure(&self, metric: &Metric, ending: Scored) -> Option<u32> {
        let (successes, omens) = (ending.successes, Omens::of_sort(ending.sort.into()));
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
            Metric::Critical(needs) => Some((successes >= needs && omens.has_pair).into()),
            Metric::MessyCritical(needs) => Some((successes >= needs && omens.hungry_ten).into()),
            Metric::BestialFailure(needs) => Some((successes < needs && omens.hungry_one).into()),
            _ => None,
        }
    }

    fn size(&self) -> usize {
        self.roll.ranking().up_to(self.roll.most())
    }
}
