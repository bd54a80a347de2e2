//! Two rolls against each other.

use super::cost::Cost;
use super::machine::Machine;
use super::metric::{EVEN, Metric};
use super::state::{Stage, state};
use crate::dice::{Outcome, Roll};

state! {
    pub struct Contesting {
        stage: Stage,
        botched: bool,
        /// Our successes less theirs so far, above [`EVEN`].
        margin: u16,
    }
}

pub struct Contest {
    pub roll: Roll,
    pub cost: Cost,
    pub rival: Roll,
}

impl Machine for Contest {
    type At = Contesting;

    fn most_rolls(&self) -> usize {
        2
    }

    fn roll(&self, state: Contesting) -> Option<Roll> {
        match state.stage {
            Stage::Action => Some(self.roll),
            Stage::Caster => Some(self.rival),
            _ => None,
        }
    }

    fn after(&self, state: Contesting, outcome: Outcome) -> Contesting {
        match state.stage {
            Stage::Action => Contesting {
                stage: Stage::Caster,
                botched: outcome == Outcome::Botch,
                margin: EVEN + outcome.successes(),
            },
            _ => Contesting {
                stage: Stage::Done,
                margin: state.margin - outcome.successes(),
                ..state
            },
        }
    }

    fn metrics(&self) -> Vec<Metric> {
        let margins = (-i32::from(self.rival.most())..=self.roll.most().into()).map(Metric::Margin);
        let first = [Metric::Win, Metric::Tie, Metric::Lose].into_iter().chain(margins);
        first
            .chain([Metric::MeanMargin, Metric::Botch])
            .chain(self.cost.resources().map(Metric::MeanCost))
            .collect()
    }

    fn measure(&self, metric: &Metric, ending: Contesting) -> Option<u32> {
        let margin = i32::from(ending.margin) - i32::from(EVEN);
        Some(match *metric {
            Metric::Win => (margin > 0).into(),
            Metric::Tie => (margin == 0).into(),
            Metric::Lose => (margin < 0).into(),
            Metric::Margin(by) => (margin == by).into(),
            Metric::MeanMargin => ending.margin.into(),
            Metric::Botch => ending.botched.into(),
            Metric::MeanCost(resource) => self.cost.points(resource),
            _ => return None,
        })
    }

    fn size(&self) -> usize {
        (usize::from(self.roll.most()) + 3) * (usize::from(self.rival.most()) + 2)
    }
}
