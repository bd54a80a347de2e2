//! The *late spend*: points that are paid once a roll has been seen, if they finish its job.

use super::cost::Cost;
use super::resource::Resource;
use crate::dice::Outcome;

/// What may be bought after one roll. By default nothing may.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LateSpend {
    pub max_points: u16,
    /// It is 0 where points are spent before the roll.
    pub successes_per_point: u16,
    /// The resource that pays, unless the spend is of none.
    pub resource: Option<Resource>,
}

impl LateSpend {
    /// Whether anything can be bought.
    #[inline(always)]
    pub fn is_offered(&self) -> bool {
        self.max_points > 0
    }

    /// The same terms, with another limit on the points.
    #[must_use]
    pub fn up_to(self, max_points: u16) -> LateSpend {
        LateSpend { max_points, ..self }
    }

    /// Buys as few points as bring a roll to `needed` successes, and gives the outcome with them
    /// and their number. It buys none after a botch, or if the most would still be too few.
    #[inline]
    pub fn finish(&self, outcome: Outcome, needed: u16) -> (Outcome, u16) {
        if self.is_offered()
            && let Outcome::Net(rolled) = outcome
        {
            let points = needed
                .saturating_sub(rolled)
                .div_ceil(self.successes_per_point);
            if points <= self.max_points {
                return (
                    Outcome::Net(rolled + points * self.successes_per_point),
                    points,
                );
            }
        }
        (outcome, 0)
    }

    /// Gives what some points cost.
    pub fn cost(&self, points: u16) -> Cost {
        match self.resource {
            Some(resource) => Cost::of(resource, points.into()),
            None => Cost::default(),
        }
    }

    /// Takes the most that it can cost out of a roll's whole cost.
    pub fn left_out_of(&self, cost: Cost) -> Cost {
        let Some(resource) = self.resource else {
            return cost;
        };
        let points = cost.points(resource).saturating_sub(self.max_points.into());
        cost.with(resource, points)
    }

    /// Gives how much of one resource some points cost.
    #[inline]
    pub fn paid_in(&self, resource: Resource, points: u8) -> u32 {
        if points > 0 && self.resource == Some(resource) {
            points.into()
        } else {
            0
        }
    }
}
