//! Points of each resource packed in one number, since a fight checks at every turn what can be paid.

use std::ops::{Add, Sub};

use super::cost::Cost;
use super::resource::{Resource, ResourceList};

/// The most points of one resource that anyone can hold.
pub const MAX_POINTS_HELD: u32 = 10_000;

/// Each resource has a field of this many bits.
const FIELD_BITS: u32 = 16;
/// The lowest bit of each field.
const LOW_BITS: u128 = 0x0001_0001_0001_0001_0001_0001_0001_0001;
/// The highest bit of each field, which no amount reaches. Setting it before a subtraction keeps
/// the fields from borrowing from each other, and it stays set where the field had enough.
const HIGH_BITS: u128 = LOW_BITS << (FIELD_BITS - 1);

/// Gives the position of a resource's field.
#[inline(always)]
fn field_shift(resource: Resource) -> u32 {
    FIELD_BITS * resource.slot() as u32
}

/// An amount of each resource.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Points(u128);

impl Points {
    /// More of every resource than anyone can hold.
    pub const UNAFFORDABLE: Points = Points(LOW_BITS * (MAX_POINTS_HELD as u128 + 1));

    /// Makes an amount of one resource. All amounts beyond what can be held are equally
    /// unaffordable, so they are capped to leave room for sums.
    pub fn of(resource: Resource, amount: u32) -> Points {
        Points::in_slot(resource.slot(), amount)
    }

    #[inline(always)]
    fn in_slot(slot: usize, amount: u32) -> Points {
        let capped = amount.min(MAX_POINTS_HELD + 1);
        Points(u128::from(capped) << (FIELD_BITS * slot as u32))
    }

    pub fn from_fn(resources: ResourceList, amount: impl Fn(Resource) -> u32) -> Points {
        let mut total = Points::default();
        for resource in resources.iter() {
            total = total + Points::of(resource, amount(resource));
        }
        total
    }

    pub fn get(self, resource: Resource) -> u32 {
        u32::from((self.0 >> field_shift(resource)) as u16)
    }

    /// Gives what must be held to pay this cost and leave `reserve` of each resource that it draws
    /// on.
    pub fn plus_reserve(self, reserve: u16) -> Points {
        // This is 1 in each field that holds any points, and 0 in the rest.
        let drawn_on = (((self.0 | HIGH_BITS) - LOW_BITS) & HIGH_BITS) >> (FIELD_BITS - 1);
        Points(self.0 + drawn_on * u128::from(reserve))
    }

    /// Whether there are at least the `needed` points of every resource.
    pub fn covers(self, needed: Points) -> bool {
        ((self.0 | HIGH_BITS) - needed.0) & HIGH_BITS == HIGH_BITS
    }
}

/// The points that someone has to spend. There is always enough of a resource that it does not
/// limit, and by default it limits none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PointBudget {
    pub held: Points,
    /// All the bits are set in the field of each resource that is limited.
    limited_mask: u128,
}

impl PointBudget {
    /// Makes a budget that limits every resource.
    pub fn new(held: Points) -> PointBudget {
        PointBudget {
            held,
            limited_mask: u128::MAX,
        }
    }

    /// Gives the same budget with no more than `amount` of a resource, if an amount is given.
    #[must_use]
    pub fn limited_to(self, resource: Resource, amount: Option<u16>) -> PointBudget {
        let Some(amount) = amount.map(u32::from) else {
            return self;
        };
        let mask = 0xffff << field_shift(resource);
        let limit = self
            .available(resource)
            .map_or(amount, |held| held.min(amount));
        PointBudget {
            held: Points(self.held.0 & !mask) + Points::of(resource, limit),
            limited_mask: self.limited_mask | mask,
        }
    }

    /// Gives the points that are left of a resource, or `None` if it is not limited.
    pub fn available(self, resource: Resource) -> Option<u32> {
        let is_limited = Points(self.limited_mask).get(resource) > 0;
        is_limited.then_some(self.held.get(resource))
    }

    #[inline]
    pub fn covers(self, needed: Points) -> bool {
        self.held.covers(Points(needed.0 & self.limited_mask))
    }

    /// Finds the first resource of which there is too little, and gives how much there is.
    pub fn find_shortfall(self, cost: Cost) -> Option<(Resource, u32)> {
        for resource in cost.resources() {
            if let Some(held) = self.available(resource)
                && held < cost.points(resource)
            {
                return Some((resource, held));
            }
        }
        None
    }

    /// Takes away a cost, which the budget must cover.
    #[inline]
    pub fn pay(&mut self, cost: Points) {
        self.held = self.held - Points(cost.0 & self.limited_mask);
    }

    /// Counts how many times, up to `max`, it can pay a cost and still keep a reserve.
    pub fn times_affordable(mut self, cost: Points, reserve: u16, max: usize) -> usize {
        let needed = cost.plus_reserve(reserve);
        let mut times = 0;
        while times < max && self.covers(needed) {
            self.pay(cost);
            times += 1;
        }
        times
    }
}

impl From<Cost> for Points {
    fn from(cost: Cost) -> Points {
        let mut total = Points::default();
        for (slot, amount) in cost.by_slot().into_iter().enumerate() {
            total = total + Points::in_slot(slot, amount);
        }
        total
    }
}

impl Add for Points {
    type Output = Points;

    fn add(self, other: Points) -> Points {
        Points(self.0 + other.0)
    }
}

impl Sub for Points {
    type Output = Points;

    fn sub(self, cost: Points) -> Points {
        Points(self.0 - cost.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mechanic::ResourceNames;

    #[test]
    fn a_reserve_is_kept_only_of_what_is_paid_with() {
        let names = ["a", "b", "c", "d"].map(|word| ResourceNames {
            word: word.into(),
            label: word.into(),
        });
        let resources = ResourceList::with_own(names.into());
        for resource in resources.iter() {
            let in_hand = Points::of(resource, 5);
            let covers = |amount, reserve| {
                in_hand.covers(Points::of(resource, amount).plus_reserve(reserve))
            };
            assert!(covers(3, 2) && covers(5, 0) && covers(0, 1000));
            assert!(
                !covers(3, 3)
                    && !covers(6, 0)
                    && !in_hand.covers(Points::from_fn(resources, |_| 1))
            );
        }
        let max_held = Points::from_fn(resources, |_| MAX_POINTS_HELD);
        let huge = Points::from_fn(resources, |_| u32::MAX);
        assert!(max_held.covers(max_held) && !max_held.covers((huge + huge).plus_reserve(1000)));
    }
}
