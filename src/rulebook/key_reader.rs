//! Reads the tables of a rulebook against the catalogue, and lists each key as it is read.

use std::cell::RefCell;
use std::sync::Arc;

use super::key_in_force::{Key, KeyTable};
use super::keys::{FromKeyValue, KeyDefault, KeyOwner, KeyShape, KeySpec, KeyValue, ROOT};
use super::traced_value::TracedValue;
use crate::error::Result;
use crate::mechanic::ResourceList;
use crate::toml_tree::{Node, Value};

/// Collects every key of the rulebook that is being read. All of its readers share one list.
pub type KeyList = RefCell<Vec<Arc<Key>>>;

/// Which table decides a key that both a table and its fallback state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyPrecedence {
    /// The table itself wins over its fallback.
    MostSpecific,
    /// The one that a later layer wrote wins. Within one layer, the table itself does.
    LatestLayer,
}

/// A table's entry in the catalogue, and its node if the rulebook has the table.
#[derive(Clone, Copy)]
struct TableContents<'a> {
    node: Option<&'a Node>,
    spec: &'static KeySpec,
}

impl<'a> TableContents<'a> {
    fn accepts(&self, name: &str) -> bool {
        self.spec.children().any(|child| child.name == name)
    }

    fn get(&self, name: &str) -> Option<&'a Node> {
        self.node?.get(name)
    }

    /// Rejects a key that the catalogue doesn't list for this table.
    fn check_key_names(&self) -> Result<()> {
        let Some(node) = self.node else {
            return Ok(());
        };
        let holds_keys = match self.spec.shape {
            KeyShape::Table(_) => true,
            KeyShape::Switch(_) => !matches!(node.value, Value::Boolean(true)),
            _ => false,
        };
        if holds_keys {
            node.check_keys(&self.spec.child_names())?;
        }
        Ok(())
    }
}

/// Reads the keys of one table, and perhaps of a more general one that it falls back on.
#[derive(Clone)]
pub struct KeyReader<'a> {
    key_list: &'a KeyList,
    /// The table, or else the nearest one around it that exists, for errors to point at.
    pub node: &'a Node,
    /// The table comes first, and then its fallback if it has one.
    contents: Vec<TableContents<'a>>,
    /// The path and the owner of each of those, which every key that is read shares.
    tables: Arc<[Arc<KeyTable>]>,
    precedence: KeyPrecedence,
    /// The resources that its keys may name.
    resources: ResourceList,
}

impl<'a> KeyReader<'a> {
    /// Opens the top level of a rulebook.
    pub fn root(key_list: &'a KeyList, tree: &'a Node) -> Result<KeyReader<'a>> {
        let contents = TableContents {
            node: Some(tree),
            spec: &ROOT,
        };
        contents.check_key_names()?;
        Ok(KeyReader {
            key_list,
            node: tree,
            contents: vec![contents],
            tables: single_table(Vec::new(), KeyOwner::default()),
            precedence: KeyPrecedence::MostSpecific,
            resources: ResourceList::default(),
        })
    }

    fn child(&self, name: &str, contents: TableContents<'a>) -> Result<KeyReader<'a>> {
        contents.check_key_names()?;
        let parent_path = self.tables[0].path.iter().cloned();
        let path = parent_path.chain([name.to_owned()]).collect();
        Ok(KeyReader {
            key_list: self.key_list,
            node: contents.node.unwrap_or(self.node),
            contents: vec![contents],
            tables: single_table(path, self.owner().clone()),
            precedence: KeyPrecedence::MostSpecific,
            resources: self.resources,
        })
    }

    fn spec_of(&self, name: &str) -> &'static KeySpec {
        let mut specs = self.contents[0].spec.children();
        let spec = specs.find(|spec| spec.name == name);
        spec.expect("the catalogue lists every key that is read")
    }

    /// Whether the rulebook has this table.
    pub fn exists(&self) -> bool {
        self.contents[0].node.is_some()
    }

    /// The last part of the table's path.
    pub fn name(&self) -> &str {
        self.tables[0].path.last().map_or("", String::as_str)
    }

    pub fn owner(&self) -> &KeyOwner {
        &self.tables[0].owner
    }

    /// Opens a table within this one. If it doesn't exist, its keys are all unstated.
    pub fn table(&self, name: &str) -> Result<KeyReader<'a>> {
        let spec = self.spec_of(name);
        let node = match (self.contents[0].node, spec.default) {
            (Some(parent), KeyDefault::Required) => Some(parent.require(name)?),
            (Some(parent), _) => parent.get_enabled(name),
            (None, _) => None,
        };
        self.child(name, TableContents { node, spec })
    }

    /// Opens each named entry of a table within this one, such as each action under `[action]`.
    pub fn entries(&self, name: &str) -> Result<Vec<KeyReader<'a>>> {
        let KeyShape::Each(max_entries, spec) = self.spec_of(name).shape else {
            return Ok(Vec::new());
        };
        let Some(parent) = self.contents[0].node else {
            return Ok(Vec::new());
        };
        let table = self.table(name)?;
        let mut readers = Vec::new();
        for entry in parent.entries_of(name, max_entries)? {
            let node = Some(entry);
            readers.push(table.child(&entry.key, TableContents { node, spec })?);
        }
        Ok(readers)
    }

    /// Gives the table's keys the words for their sentences.
    #[must_use]
    pub fn with_owner(mut self, owner: KeyOwner) -> KeyReader<'a> {
        self.tables = single_table(self.tables[0].path.clone(), owner);
        self
    }

    /// Lets the keys of this table, and of those within it, name the rulebook's own resources.
    #[must_use]
    pub fn with_resources(mut self, resources: ResourceList) -> KeyReader<'a> {
        self.resources = resources;
        self
    }

    /// Makes keys that this table lacks fall back on `general`.
    #[must_use]
    pub fn with_fallback(
        mut self,
        general: &KeyReader<'a>,
        precedence: KeyPrecedence,
    ) -> KeyReader<'a> {
        self.contents.push(general.contents[0]);
        self.tables = [self.tables[0].clone(), general.tables[0].clone()].into();
        self.precedence = precedence;
        self
    }

    /// Lists the table's existence as a rule of its own, so that a comparison of two rulebooks
    /// reports that the table was added or taken away.
    pub fn list_existence(&self) {
        let TableContents { node, spec } = self.contents[0];
        if let Some(node) = node {
            self.list(Key {
                spec,
                name: "".into(),
                value: KeyValue::Flag(true),
                tables: [self.tables[0].clone()].into(),
                stated: Some((0, node.layer)),
            });
        }
    }

    fn list(&self, key: Key) -> Arc<Key> {
        let key = Arc::new(key);
        self.key_list.borrow_mut().push(key.clone());
        key
    }

    /// Reads a key without listing it, as befits a label or anything else that makes no rule.
    pub fn value<T: FromKeyValue>(&self, name: &str) -> Result<T> {
        let key = self.read_key(self.spec_of(name), 0)?;
        Ok(T::from_value(&key.value))
    }

    /// Reads the table's `label`, which is its name unless it states one.
    pub fn label(&self) -> Result<String> {
        let label: Option<String> = self.value("label")?;
        Ok(label.unwrap_or_else(|| self.name().into()))
    }

    /// Reads a key that makes a rule, and lists it.
    pub fn setting<T: FromKeyValue>(&self, name: &str) -> Result<TracedValue<T>> {
        self.setting_with_spec(self.spec_of(name))
    }

    /// As [`KeyReader::setting`], with `spec` in place of the catalogue's entry of that name.
    pub fn setting_with_spec<T: FromKeyValue>(
        &self,
        spec: &'static KeySpec,
    ) -> Result<TracedValue<T>> {
        let key = self.read_key(spec, 0)?;
        Ok(TracedValue::new(self.list(key)))
    }

    /// As [`KeyReader::setting`], but leaves the key to the fallback if `is_ignored` holds for the
    /// node and the value that this table states.
    pub fn setting_unless<T: FromKeyValue>(
        &self,
        name: &str,
        is_ignored: impl Fn(&Node, &T) -> bool,
    ) -> Result<TracedValue<T>> {
        let spec = self.spec_of(name);
        let mut key = self.read_key(spec, 0)?;
        if let Some(node) = self.contents[0].get(name)
            && is_ignored(node, &T::from_value(&key.value))
        {
            key = self.read_key(spec, 1)?;
        }
        Ok(TracedValue::new(self.list(key)))
    }

    /// Reads an entry that is itself a value and not a table, as an alias is.
    pub fn into_setting<T: FromKeyValue>(self) -> Result<TracedValue<T>> {
        let spec = self.contents[0].spec;
        let path = &self.tables[0].path;
        let (name, parent_path) = path.split_last().expect("an entry has a name");
        let key = Key {
            spec,
            name: name.clone().into(),
            value: spec.read(self.node, self.resources)?,
            tables: single_table(parent_path.to_vec(), self.owner().clone()),
            stated: Some((0, self.node.layer)),
        };
        Ok(TracedValue::new(self.list(key)))
    }

    /// Reads a key from the table that decides it, passing over the first `skipped` tables.
    fn read_key(&self, spec: &'static KeySpec, skipped: usize) -> Result<Key> {
        // The fallback counts only for those keys that the catalogue lets it have.
        let table_count = self
            .contents
            .iter()
            .take_while(|table| table.accepts(spec.name))
            .count();

        let mut deciding: Option<(usize, &Node)> = None;
        for index in skipped..table_count {
            let Some(node) = self.contents[index].get(spec.name) else {
                continue;
            };
            let wins = deciding.is_none_or(|(_, more_specific)| {
                self.precedence == KeyPrecedence::LatestLayer && node.layer > more_specific.layer
            });
            if wins {
                deciding = Some((index, node));
            }
        }

        let value = match (deciding, spec.default) {
            (Some((_, node)), _) => spec.read(node, self.resources)?,
            (None, KeyDefault::Required) => {
                spec.read(self.node.require(spec.name)?, self.resources)?
            }
            (None, _) => spec.default_value(),
        };
        let tables = if table_count == self.tables.len() {
            self.tables.clone()
        } else {
            self.tables[..table_count].into()
        };
        Ok(Key {
            spec,
            name: spec.name.into(),
            value,
            tables,
            stated: deciding.map(|(index, node)| (index, node.latest_layer())),
        })
    }
}

/// The tables of a key that has no fallback.
fn single_table(path: Vec<String>, owner: KeyOwner) -> Arc<[Arc<KeyTable>]> {
    [Arc::new(KeyTable { path, owner })].into()
}
