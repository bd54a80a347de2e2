//! What a dot of each kind of trait costs in experience, from the rulebook's `[xp]` table.

use std::sync::Arc;

use super::key_in_force::Key;
use super::key_reader::{KeyList, KeyReader};
use super::keys::KeyOwner;
use super::trace::Trace;
use super::traced_value::TracedValue;
use crate::error::Result;
use crate::text::names::same_name;
use crate::toml_tree::Node;

/// The prices of one kind of trait, as in `[xp.ability]`.
#[derive(Clone, Debug)]
pub struct XpKind {
    pub name: String,
    new: TracedValue<Option<u16>>,
    per_dot: TracedValue<Option<u16>>,
    pub most: TracedValue<u16>,
    /// The trait whose rating this kind can never be raised above.
    pub never_above: TracedValue<Option<String>>,
    pub traits: TracedValue<Vec<String>>,
    pub kinds_of_power: TracedValue<Vec<String>>,
}

impl XpKind {
    fn read(reader: KeyReader) -> Result<XpKind> {
        let name = reader.name().to_owned();
        let reader = reader.with_owner(KeyOwner {
            heading: format!("Experience, {name}"),
            ..KeyOwner::named(&format!("any {name}"))
        });
        reader.list_existence();
        Ok(XpKind {
            name,
            new: reader.setting("new")?,
            per_dot: reader.setting("per-dot")?,
            most: reader.setting("most")?,
            never_above: reader.setting("never-above")?,
            traits: reader.setting("traits")?,
            kinds_of_power: reader.setting("kinds")?,
        })
    }

    pub(super) fn has_price(&self) -> bool {
        self.new.peek().is_some() || self.per_dot.peek().is_some()
    }

    /// Gives the price of the dot after `rating`, if the rules have one.
    pub fn price_after(&self, rating: u16, trace: &mut Trace) -> Option<u32> {
        if rating == 0 {
            return self.new.read(trace).map(u32::from);
        }
        let per_dot = (*self.per_dot.read(trace))?;
        Some(u32::from(per_dot) * u32::from(rating))
    }
}

/// All of a rulebook's `[xp]` table.
#[derive(Clone, Debug)]
pub struct XpPrices {
    pub kinds: Vec<XpKind>,
    /// Its keys, for any rulebook that shares the table to list as its own.
    pub keys: Vec<Arc<Key>>,
}

impl XpPrices {
    pub(super) fn read(tree: &Node) -> Result<XpPrices> {
        let key_list = KeyList::default();
        let mut kinds = Vec::new();
        for reader in KeyReader::root(&key_list, tree)?.entries("xp")? {
            kinds.push(XpKind::read(reader)?);
        }
        Ok(XpPrices {
            kinds,
            keys: key_list.take(),
        })
    }

    /// Finds the kind whose `list` has a name. Where several do, the latest layer wins, so that a
    /// house rule can price a trait anew.
    pub(super) fn kind_listing(
        &self,
        name: &str,
        list: fn(&XpKind) -> &TracedValue<Vec<String>>,
        trace: &mut Trace,
    ) -> Option<&XpKind> {
        let has_name = |names: &Vec<String>| names.iter().any(|listed| same_name(listed, name));
        let layer_of = |kind: &XpKind| list(kind).key.stated.map(|(_, layer)| layer);
        let mut found: Option<&XpKind> = None;
        for kind in &self.kinds {
            if has_name(list(kind).read_if(trace, has_name))
                && found.is_none_or(|earlier| layer_of(kind) > layer_of(earlier))
            {
                found = Some(kind);
            }
        }
        found
    }
}
