//! Laying one tree over another, and looking back beneath.

use std::sync::Arc;

use super::node::{Node, Value};
use crate::text::names::fold;

impl Node {
    /// Lays `upper` over this tree: tables merge, and anything else replaces.
    pub fn overlay(&mut self, mut upper: Node) {
        self.layer += 1;
        upper.stamp(self.layer);
        self.merge(upper);
    }

    fn stamp(&mut self, layer: usize) {
        (self.layer, self.earlier) = (layer, None);
        if let Value::Table(table) = &mut self.value {
            table.values_mut().for_each(|node| node.stamp(layer));
        }
    }

    /// Whether a later table of this name replaces it whole. Names added since the first release do,
    /// as a user's file may already have its own meaning for them.
    pub fn yields(&self) -> bool {
        matches!(self.get("yields"), Some(Node { value: Value::Flag(true), .. }))
    }

    fn merge(&mut self, mut upper: Node) {
        let yields = self.yields();
        if let (Value::Table(lower), Value::Table(entries), false) =
            (&mut self.value, &mut upper.value, yields)
        {
            for (key, node) in std::mem::take(entries) {
                match lower.get_mut(&key) {
                    Some(existing) => existing.merge(node),
                    None => drop(lower.insert(key, node)),
                }
            }
        } else {
            if !yields {
                (upper.key, upper.path) = (self.key.clone(), self.path.clone());
            }
            let replaced = std::mem::replace(self, upper);
            self.earlier = Some(Arc::new(replaced));
        }
    }

    pub fn remove(&mut self, key: &str) -> Option<Node> {
        match &mut self.value {
            Value::Table(table) => table.shift_remove(&fold(key)),
            _ => None,
        }
    }

    pub fn remove_at(&mut self, path: &[&str]) -> Option<Node> {
        match (path, &mut self.value) {
            ([key], _) => self.remove(key),
            ([key, rest @ ..], Value::Table(table)) => table.get_mut(&fold(key))?.remove_at(rest),
            _ => None,
        }
    }

    /// The node as it stood once `layer` was laid, though a table may have later keys in it.
    fn as_of(&self, layer: usize) -> Option<&Node> {
        if self.layer <= layer { Some(self) } else { self.earlier.as_ref()?.as_of(layer) }
    }

    /// What stood at a path below this table once `layer` was laid.
    pub fn then(
        &self,
        path: impl IntoIterator<Item = impl AsRef<str>>,
        layer: usize,
    ) -> Option<&Node> {
        path.into_iter().try_fold(self, |table, key| table.get(key.as_ref())?.as_of(layer))
    }

    /// Whether the value at a path is not what it was once `layer` was laid.
    pub fn has_changed(&self, path: &[&str], layer: usize) -> bool {
        differ(self.then(path, layer), self.then(path, usize::MAX), layer)
    }

    /// Whether any value that this one replaced had the key.
    pub fn earlier_had(&self, key: &str) -> bool {
        self.earlier.as_ref().is_some_and(|old| old.get(key).is_some() || old.earlier_had(key))
    }

    /// The last layer that set this value, or any within it.
    pub fn latest(&self) -> usize {
        match &self.value {
            Value::Table(table) => table.values().map(Node::latest).fold(self.layer, usize::max),
            _ => self.layer,
        }
    }
}

fn differ(old: Option<&Node>, new: Option<&Node>, layer: usize) -> bool {
    let (Some(old), Some(new)) = (old, new) else { return old.or(new).is_some() };
    match (&old.value, &new.value) {
        _ if std::ptr::eq(old, new) && new.latest() <= layer => false,
        (Value::Table(before), Value::Table(now)) => {
            let was = |key: &String| before.get(key).and_then(|node| node.as_of(layer));
            before.keys().chain(now.keys()).any(|key| differ(was(key), now.get(key), layer))
        }
        (old, new) => new.to_string().replace('"', "") != old.to_string().replace('"', ""),
    }
}
