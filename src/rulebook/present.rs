//! The value in force at a dotted key, and how far another value is from it.

use super::book::Rulebook;
use super::key::{Key, overlap};
use super::keys::Datum;
use super::layered::Layered;
use super::trace::Trace;
use crate::mechanic::Resource;
use crate::text::names::same;
use crate::text::words::Word;

impl Rulebook {
    /// The key that is stated at `path`, or whose value holds what is.
    pub(crate) fn key_at(&self, path: &[&str]) -> Option<&Key> {
        let is_there = |key: &&Key| {
            let own = || key.paths().next().unwrap_or_default();
            !key.is_table() && key.meets(path) && own().len() <= path.len() && overlap(&own(), path)
        };
        self.keys.iter().map(|key| &**key).find(is_there)
    }

    /// Whether a new value at `path` leaves every table as it is, so that only its readers can tell.
    pub(crate) fn is_plain_key(&self, path: &[&str]) -> bool {
        self.key_at(path).and_then(|key| key.paths().next()).is_some_and(|own| {
            let table = self.tree.then(&own[..own.len() - 1], usize::MAX);
            let entry = self.tree.then(own.iter().take(2), usize::MAX);
            // Whether there is such an entry at all is read by nobody.
            let is_named = matches!(own[0], "alias" | "power" | "use" | "family");
            !is_named
                && table.is_some_and(|table| table.children().is_ok())
                && entry.is_none_or(|entry| {
                    !entry.yields() || self.tree.then(path, usize::MAX).is_some()
                })
        })
    }

    /// What holds at `path`, whether it is stated there or left to a more general rule.
    pub(crate) fn value_at(&self, path: &[&str]) -> Option<Datum> {
        let key = self.key_at(path)?;
        let within = &path[key.paths().next()?.len()..];
        let action = path.get(1).filter(|_| same(path[0], "action")).and_then(|id| self.action(id));
        Some(match (&key.value, within, action.zip(key.owner().kind)) {
            (Datum::Nothing, [], Some((action, _))) if key.name == "difficulty" => {
                let dice = Layered::new(self, action.dice.as_ref(), false, Vec::new());
                Datum::Whole((*dice.pick(|keys| &keys.difficulty).peek()).into())
            }
            (Datum::Nothing, [], Some((action, kind))) if key.name == "max-spend" => {
                Datum::Whole(self.most_spend(Some(action), kind, 0, &mut Trace::unkept()).into())
            }
            (value, [], _) => value.clone(),
            (value, [name, ..], _) => part_of(value, name),
        })
    }

    /// The steps from these rules to `changed`, which differs only at `path`. A change of word is one.
    pub(crate) fn steps_to(&self, changed: &Rulebook, path: &[&str]) -> u32 {
        let values = changed.key_at(path).zip(changed.value_at(path)).and_then(|(key, new)| {
            let within = &path[key.paths().next()?.len()..];
            Some((key.paths().find_map(|place| self.value_at(&[&place, within].concat()))?, new))
        });
        match values {
            Some((Datum::Whole(old), Datum::Whole(new))) => old.abs_diff(new),
            _ => u32::from(!self.changes_to(changed).is_empty()),
        }
    }
}

/// One entry of a cost or of a table of values.
fn part_of(value: &Datum, name: &str) -> Datum {
    match (value, Resource::parse(name, "resource")) {
        (Datum::Cost(cost), Ok(resource)) => Datum::Whole(cost.points(resource) as i32),
        (Datum::Nothing, Ok(_)) => Datum::Whole(0),
        (Datum::Pairs(pairs), _) => pairs
            .iter()
            .find(|(key, _)| same(key, name))
            .map_or(Datum::Nothing, |(_, value)| value.clone()),
        _ => Datum::Nothing,
    }
}
