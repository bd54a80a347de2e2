//! What an action costs, in each resource.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Add;

use super::resource::{RESOURCE_SLOTS, Resource, ResourceList};
use crate::text::phrase::format_list;

/// The points of each resource that something costs. A resource that the action could use is listed
/// even at 0 points. Only costs of one rulebook can be added together.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    by_slot: [u32; RESOURCE_SLOTS],
    /// It has a bit for the slot of each resource that is listed.
    listed_slots: u8,
    /// The resources that the slots stand for.
    list: ResourceList,
}

impl Cost {
    #[inline]
    pub fn of(resource: Resource, points: u32) -> Cost {
        Cost::default().with(resource, points)
    }

    /// Gives the same cost with this many points of one resource.
    #[must_use]
    #[inline]
    pub fn with(mut self, resource: Resource, points: u32) -> Cost {
        if let Resource::Own(own) = resource {
            self.list = own.list();
        }
        self.by_slot[resource.slot()] = points;
        self.listed_slots |= 1 << resource.slot();
        self
    }

    #[inline]
    pub fn points(&self, resource: Resource) -> u32 {
        match resource {
            Resource::Own(_) => self.points_of_own(resource),
            _ => self.by_slot[resource.slot()],
        }
    }

    /// This goes by name, since another rulebook may keep the same resource in another slot.
    #[cold]
    fn points_of_own(&self, resource: Resource) -> u32 {
        let same = self.list.own().find(|&own| own == resource);
        same.map_or(0, |own| self.by_slot[own.slot()])
    }

    pub(super) fn by_slot(&self) -> [u32; RESOURCE_SLOTS] {
        self.by_slot
    }

    /// Lists the resources that it draws on, including any at 0 points.
    pub fn resources(self) -> impl Iterator<Item = Resource> {
        let listed_slots = self.listed_slots;
        self.list
            .iter()
            .filter(move |resource| (listed_slots >> resource.slot()) & 1 == 1)
    }

    /// Gives the resource that it is mainly paid in, which is Willpower only if there is no other.
    pub fn main_resource(self) -> Option<Resource> {
        self.resources()
            .min_by_key(|&resource| resource == Resource::Willpower)
    }

    pub fn times(self, count: u32) -> Cost {
        Cost {
            by_slot: self.by_slot.map(|points| points * count),
            ..self
        }
    }

    /// Sums the points of all the resources.
    pub fn total(&self) -> u32 {
        self.by_slot.iter().sum()
    }
}

impl Add for Cost {
    type Output = Cost;

    #[inline]
    fn add(mut self, other: Cost) -> Cost {
        for (total, more) in self.by_slot.iter_mut().zip(other.by_slot) {
            *total += more;
        }
        self.listed_slots |= other.listed_slots;
        if other.list.has_own() {
            self.list = other.list;
        }
        self
    }
}

impl PartialEq for Cost {
    fn eq(&self, other: &Cost) -> bool {
        let is_in_other = |resource| {
            other.resources().any(|listed| listed == resource)
                && other.points(resource) == self.points(resource)
        };
        self.listed_slots.count_ones() == other.listed_slots.count_ones()
            && self.resources().all(is_in_other)
    }
}

impl Eq for Cost {}

impl Hash for Cost {
    /// Equal costs may differ in their slots, but never in their total.
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.total().hash(state);
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.total() == 0 {
            return f.write_str("nothing");
        }
        let amounts = self
            .resources()
            .filter(|&resource| self.points(resource) > 0)
            .map(|resource| format!("{} {resource}", self.points(resource)));
        f.write_str(&format_list(amounts, "and"))
    }
}
