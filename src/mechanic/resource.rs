//! The kinds of points that can be spent: the four that are built in, and a designer's own.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Mutex, PoisonError};

use crate::text::names::same_name;

/// The most resources of its own that a rulebook can have.
pub const MAX_OWN_RESOURCES: usize = 4;
/// Every resource of one rulebook has a *slot* below this, where its amount is kept.
pub const RESOURCE_SLOTS: usize = Resource::BUILT_IN.len() + MAX_OWN_RESOURCES;

/// Something that is spent in points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Resource {
    Mana,
    Vitae,
    Quintessence,
    Willpower,
    /// One that a rulebook defines under `[resource]`.
    Own(OwnResource),
}

impl Resource {
    /// The resources that every rulebook has.
    pub const BUILT_IN: [Resource; 4] = [
        Resource::Mana,
        Resource::Vitae,
        Resource::Quintessence,
        Resource::Willpower,
    ];

    /// Gives its name in files and in CSV. `Display` gives its name in sentences.
    pub fn word(self) -> &'static str {
        match self {
            Resource::Mana => "mana",
            Resource::Vitae => "vitae",
            Resource::Quintessence => "quintessence",
            Resource::Willpower => "willpower",
            Resource::Own(own) => &own.names().word,
        }
    }

    /// Gives its place among the resources of its rulebook.
    #[inline(always)]
    pub fn slot(self) -> usize {
        match self {
            Resource::Mana => 0,
            Resource::Vitae => 1,
            Resource::Quintessence => 2,
            Resource::Willpower => 3,
            Resource::Own(own) => Resource::BUILT_IN.len() + usize::from(own.index),
        }
    }
}

impl fmt::Display for Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Resource::Own(own) => f.write_str(&own.names().label),
            _ => f.write_str(self.word()),
        }
    }
}

/// What a rulebook calls a resource of its own.
#[derive(Debug, PartialEq, Eq)]
pub struct ResourceNames {
    /// Its key, in lower case.
    pub word: String,
    pub label: String,
}

/// A resource of a rulebook's own. Those of two rulebooks are equal if they have the same word.
#[derive(Clone, Copy, Debug)]
pub struct OwnResource {
    list: ResourceList,
    index: u8,
}

impl OwnResource {
    /// Gives all the resources of the rulebook that defines it.
    pub fn list(self) -> ResourceList {
        self.list
    }

    fn names(self) -> &'static ResourceNames {
        &self.list.own_names()[usize::from(self.index)]
    }
}

impl PartialEq for OwnResource {
    fn eq(&self, other: &OwnResource) -> bool {
        self.names().word == other.names().word
    }
}

impl Eq for OwnResource {}

impl Ord for OwnResource {
    fn cmp(&self, other: &OwnResource) -> Ordering {
        self.names().word.cmp(&other.names().word)
    }
}

impl PartialOrd for OwnResource {
    fn partial_cmp(&self, other: &OwnResource) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for OwnResource {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.names().word.hash(state);
    }
}

/// All the resources of one rulebook. By default these are only the built-in ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct ResourceList(Option<&'static Vec<ResourceNames>>);

impl ResourceList {
    /// Makes a list with up to [`MAX_OWN_RESOURCES`] resources of a rulebook's own.
    ///
    /// The names are interned, which means that each distinct list is stored once and never freed.
    /// That lets resources and costs be copied as plain values.
    pub fn with_own(names: Vec<ResourceNames>) -> ResourceList {
        static INTERNED: Mutex<Vec<&Vec<ResourceNames>>> = Mutex::new(Vec::new());

        assert!(names.len() <= MAX_OWN_RESOURCES);
        if names.is_empty() {
            return ResourceList::default();
        }
        let mut interned = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&known) = interned.iter().find(|known| ***known == names) {
            return ResourceList(Some(known));
        }
        let stored = &*Box::leak(Box::new(names));
        interned.push(stored);
        ResourceList(Some(stored))
    }

    fn own_names(self) -> &'static [ResourceNames] {
        self.0.map_or(&[], Vec::as_slice)
    }

    /// Whether the rulebook has any resource of its own.
    #[inline]
    pub fn has_own(self) -> bool {
        self.0.is_some()
    }

    /// Lists the rulebook's own resources.
    pub fn own(self) -> impl Iterator<Item = Resource> + Clone {
        let indexes = 0..self.own_names().len() as u8;
        indexes.map(move |index| Resource::Own(OwnResource { list: self, index }))
    }

    /// Lists every resource, in the order of their slots.
    pub fn iter(self) -> impl Iterator<Item = Resource> + Clone {
        Resource::BUILT_IN.into_iter().chain(self.own())
    }

    pub fn words(self) -> Vec<&'static str> {
        self.iter().map(Resource::word).collect()
    }

    /// Finds a resource by its word, whatever the case or hyphens.
    pub fn find(self, name: &str) -> Option<Resource> {
        self.iter()
            .find(|resource| same_name(resource.word(), name))
    }
}
