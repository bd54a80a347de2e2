//! The value of a key, once it has been checked.

use std::fmt;

use crate::error::Result;
use crate::mechanic::{Cost, Resource, ResourceList};
use crate::text::keyword_enum::Word;
use crate::text::names::describe_unknown;
use crate::text::numbers::{parse_range, parse_rating, split_rating};
use crate::text::phrase::excerpt;
use crate::toml_tree::{Node, Value};

/// A value that has been checked against its key's shape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KeyValue {
    /// The key is absent, or switched off.
    Nothing,
    Whole(i32),
    Flag(bool),
    Text(String),
    List(Vec<KeyValue>),
    Resource(Resource),
    Cost(Cost),
    /// The entries of a table of values, each with its key as it was written.
    Pairs(Vec<(String, KeyValue)>),
}

/// A type that a checked value can be read as.
pub trait FromKeyValue {
    fn from_value(value: &KeyValue) -> Self;
}

macro_rules! whole_numbers {
    ($($number:ty),*) => {$(
        impl FromKeyValue for $number {
            fn from_value(value: &KeyValue) -> $number {
                if let KeyValue::Whole(number) = value { *number as $number } else { 0 }
            }
        }
    )*};
}
whole_numbers!(u8, u16, u32, i32);

impl FromKeyValue for KeyValue {
    fn from_value(value: &KeyValue) -> KeyValue {
        value.clone()
    }
}

impl FromKeyValue for bool {
    fn from_value(value: &KeyValue) -> bool {
        *value == KeyValue::Flag(true)
    }
}

impl FromKeyValue for String {
    fn from_value(value: &KeyValue) -> String {
        match value {
            KeyValue::Text(text) => text.clone(),
            KeyValue::Resource(resource) => resource.to_string(),
            _ => String::new(),
        }
    }
}

impl FromKeyValue for Resource {
    fn from_value(value: &KeyValue) -> Resource {
        match value {
            KeyValue::Resource(resource) => *resource,
            _ => unreachable!("it was checked as it was read"),
        }
    }
}

impl FromKeyValue for Cost {
    fn from_value(value: &KeyValue) -> Cost {
        if let KeyValue::Cost(cost) = value {
            *cost
        } else {
            Cost::default()
        }
    }
}

impl FromKeyValue for Trait {
    fn from_value(value: &KeyValue) -> Trait {
        Trait::parse(&String::from_value(value)).expect("it was checked as it was read")
    }
}

impl<W: Word> FromKeyValue for W {
    fn from_value(value: &KeyValue) -> W {
        W::parse(&String::from_value(value), "value").expect("it was checked as it was read")
    }
}

impl<T: FromKeyValue> FromKeyValue for Option<T> {
    fn from_value(value: &KeyValue) -> Option<T> {
        match value {
            KeyValue::Nothing => None,
            _ => Some(T::from_value(value)),
        }
    }
}

impl<T: FromKeyValue> FromKeyValue for Vec<T> {
    fn from_value(value: &KeyValue) -> Vec<T> {
        if let KeyValue::List(items) = value {
            items.iter().map(T::from_value).collect()
        } else {
            Vec::new()
        }
    }
}

/// Values that each belong to some numbers: levels, or a generation.
impl<T: FromKeyValue> FromKeyValue for Vec<(Vec<u16>, T)> {
    fn from_value(value: &KeyValue) -> Self {
        let pair = |(key, entry): &(String, KeyValue)| (parse_numbers(key), T::from_value(entry));
        value.pairs().iter().map(pair).collect()
    }
}

/// Names that each have a number.
impl FromKeyValue for Vec<(String, i32)> {
    fn from_value(value: &KeyValue) -> Self {
        let pair = |(name, number): &(String, KeyValue)| (name.clone(), i32::from_value(number));
        value.pairs().iter().map(pair).collect()
    }
}

/// Names that each have some levels.
impl FromKeyValue for Vec<(String, Vec<u16>)> {
    fn from_value(value: &KeyValue) -> Self {
        let pair = |(name, levels): &(String, KeyValue)| {
            (name.clone(), parse_numbers(&String::from_value(levels)))
        };
        value.pairs().iter().map(pair).collect()
    }
}

/// Reads a number, or a range such as "1-4".
fn parse_numbers(text: &str) -> Vec<u16> {
    parse_range(text, &(1..=100)).expect("it was checked as it was read")
}

impl KeyValue {
    /// The entries of a table of values. Any other value has none.
    pub fn pairs(&self) -> &[(String, KeyValue)] {
        if let KeyValue::Pairs(pairs) = self {
            pairs
        } else {
            &[]
        }
    }
}

/// Reads a table such as `{ mana = 5 }`.
pub fn read_cost(node: &Node, resources: ResourceList) -> Result<Cost> {
    if !matches!(node.value, Value::Table(_)) {
        return Err(node.error("expected points of a resource, like { mana = 5 }"));
    }
    for entry in node.children()? {
        if resources.find(&entry.key).is_none() {
            return Err(entry.key_error(describe_unknown_resource(&entry.key, resources)));
        }
    }
    let mut cost = Cost::default();
    for resource in resources.iter() {
        if let Some(points) = node.get_enabled(resource.word()) {
            cost = cost + Cost::of(resource, points.integer(0..=1000)?);
        }
    }
    Ok(cost)
}

pub(super) fn describe_unknown_resource(name: &str, resources: ResourceList) -> String {
    describe_unknown("resource", name, resources.words())
        + " A resource of your own must first be added under `resource` in the rules."
}

/// The name of a trait and its dots, whether a character has it or a rule asks for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Trait {
    pub name: String,
    pub rating: Option<u16>,
}

impl Trait {
    /// Reads a name that may end in a rating, such as "Occult 4".
    pub fn parse(text: &str) -> Result<Trait, String> {
        let (name, dots) = split_rating(text);
        let rating = dots.map(|dots| parse_rating(dots, &(0..=10))).transpose();
        let rating =
            rating.map_err(|reason| format!("the rating of {}: {reason}", excerpt(name)))?;
        Ok(Trait {
            name: name.into(),
            rating,
        })
    }

    /// The rating. A name alone means one dot.
    pub fn dots(&self) -> u16 {
        self.rating.unwrap_or(1)
    }
}

impl fmt::Display for Trait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        if let Some(rating) = self.rating {
            write!(f, " {rating}")?;
        }
        Ok(())
    }
}
