//! The way from the top of a file to one of its values.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::node::{Node, Value};
use crate::text::names::same;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Step {
    /// In a list, from 0.
    Place(usize),
    Key(String),
}

pub type Route = Vec<Step>;

impl Step {
    /// Empty for a place.
    pub fn key(&self) -> &str {
        if let Step::Key(key) = self { key } else { "" }
    }
}

impl From<&str> for Step {
    fn from(key: &str) -> Step {
        Step::Key(key.into())
    }
}

impl PartialEq for Step {
    fn eq(&self, other: &Step) -> bool {
        match (self, other) {
            (Step::Place(own), Step::Place(other)) => own == other,
            (Step::Key(own), Step::Key(other)) => same(own, other),
            _ => false,
        }
    }
}

pub fn route(keys: &[&str]) -> Route {
    keys.iter().map(|&key| key.into()).collect()
}

pub fn onward(route: &[Step], step: impl Into<Step>) -> Route {
    route.iter().cloned().chain([step.into()]).collect()
}

pub fn keys_of(route: &[Step]) -> Vec<&str> {
    route.iter().map(Step::key).collect()
}

impl Node {
    pub fn follow(&self, route: &[Step]) -> Option<&Node> {
        route.iter().try_fold(self, |node, step| match step {
            Step::Key(key) => node.get(key),
            Step::Place(place) => node.items().ok()?.get(*place),
        })
    }

    /// The way to the innermost key or value that was written at just this span.
    pub fn route_to(&self, span: &Range<usize>) -> Option<Route> {
        let within = |step: Step, node: &Node| Some([vec![step], node.route_to(span)?].concat());
        let inner = match &self.value {
            Value::Table(table) => table.values().find_map(|node| within((*node.key).into(), node)),
            Value::List(items) => {
                items.iter().enumerate().find_map(|(place, node)| within(Step::Place(place), node))
            }
            _ => None,
        };
        inner.or_else(|| self.is_at(span).then(Vec::new))
    }
}
