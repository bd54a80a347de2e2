//! Paying for a roll. Questions, options, cards and fights all pay here.
//!
//! The compulsory cost comes first, then a Willpower point if one is left, then as much of the
//! spend as there is.

use super::cost::{Cost, Resource};
use super::points::{Points, Purse};
use crate::dice::Roll;

/// What a roll costs, and what more can be put into it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Price {
    pub compulsory: Cost,
    pub spends: Option<Resource>,
    /// The most to spend on lowering the difficulty.
    pub spend: u16,
    pub wants_point: bool,
}

/// One way to make a roll.
#[derive(Clone, Copy, Debug)]
pub struct Way {
    pub spend: u16,
    pub has_point: bool,
    pub cost: Cost,
    pub points: Points,
}

impl Price {
    pub fn way(&self, spend: u16, has_point: bool) -> Way {
        let spent = self.spends.map(|resource| Cost::of(resource, spend.into()));
        let point = self.wants_point.then(|| Cost::of(Resource::Willpower, has_point.into()));
        let cost = self.compulsory + point.unwrap_or_default() + spent.unwrap_or_default();
        Way { spend, has_point, cost, points: cost.into() }
    }

    /// The roll with all that was asked for.
    pub fn in_full(&self) -> Way {
        self.way(self.spend, self.wants_point)
    }
}

/// The ways to make a roll, from the least wanted to the most.
#[derive(Clone, Debug)]
pub struct Tariff {
    pub ways: Vec<Way>,
    /// Whether the first roll's spend lowers the later ones too.
    pub pays_once: bool,
    /// That spend, for an attempt that has already paid it.
    pub lasting: Option<u16>,
}

impl Tariff {
    /// For a roll that is made with its Willpower point or not at all.
    pub fn single(price: &Price) -> Tariff {
        let ways = (0..=price.spend).map(|spend| price.way(spend, price.wants_point));
        Tariff { ways: ways.collect(), pays_once: false, lasting: None }
    }

    /// For the rolls of one attempt, which go on when the Willpower points run out.
    pub fn series(price: &Price, pays_once: bool) -> Tariff {
        let without =
            (0..=price.spend).filter(|_| price.wants_point).map(|spend| price.way(spend, false));
        Tariff {
            ways: without.chain(Tariff::single(price).ways).collect(),
            pays_once,
            lasting: None,
        }
    }

    /// The best way that leaves `aside` and then the reserve.
    #[inline(always)]
    pub fn best(&self, purse: Purse, aside: Points, reserve: u16) -> Option<usize> {
        self.ways.iter().rposition(|way| purse.covers((way.points + aside).keeping(reserve)))
    }

    /// The way that is paid for, and the way that is rolled. `lasting` is the attempt's memory.
    pub fn settle(&self, best: usize, lasting: &mut Option<u16>) -> [usize; 2] {
        let Way { spend, has_point, .. } = self.ways[best];
        let find = |spend| {
            self.ways.iter().rposition(|way| way.has_point == has_point && way.spend <= spend)
        };
        match lasting.filter(|_| self.pays_once) {
            Some(first) => [find(0).unwrap_or(best), find(first).unwrap_or(best)],
            None => {
                *lasting = Some(spend);
                [best, best]
            }
        }
    }

    /// Up to `count` rolls, for as long as the purse pays for them and leaves `aside`.
    pub fn steps(
        &self,
        mut purse: Purse,
        aside: Points,
        count: u16,
        mut roll: impl FnMut(&Way) -> Roll,
    ) -> Vec<Step> {
        let (mut steps, mut lasting, mut last) =
            (Vec::with_capacity(count.into()), self.lasting, None);
        while steps.len() < count.into()
            && let Some(best) = self.best(purse, aside, 0)
        {
            let [paid, rolled] = self.settle(best, &mut lasting);
            purse.pay(self.ways[paid].points);
            // Most rolls are the one before again.
            last = last.filter(|(way, _)| *way == rolled);
            let (_, roll) = *last.get_or_insert_with(|| (rolled, roll(&self.ways[rolled])));
            steps.push(Step { roll, way: rolled, cost: self.ways[paid].cost });
        }
        steps
    }
}

/// One roll of an attempt, with what is paid just before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub roll: Roll,
    /// The place in its tariff of the way that is rolled.
    pub way: usize,
    pub cost: Cost,
}

/// What the first `count` steps cost of a resource.
pub fn paid(steps: &[Step], count: u16, resource: Resource) -> u32 {
    steps[..count.into()].iter().map(|step| step.cost.points(resource)).sum()
}
