//! Reading the tables of a rulebook by the catalogue, and listing each key as it is read.

use std::cell::RefCell;
use std::sync::Arc;

use super::key::{Key, Place};
use super::keys::{Datum, FromDatum, Owner, ROOT, Shape, Spec, Usual};
use super::setting::Setting;
use crate::error::Result;
use crate::tree::{Node, Value};

/// Every key of the rulebook being read.
pub type Ledger = RefCell<Vec<Arc<Key>>>;

/// Which table decides a key that several state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Precedence {
    Particular,
    /// The later rulebook, and within one the more particular table.
    Later,
}

/// One table of the tree, and perhaps a more general one that it falls back on.
#[derive(Clone)]
pub struct Scope<'a> {
    ledger: &'a Ledger,
    /// The nearest table that is there, for errors to point at.
    pub node: &'a Node,
    tables: Vec<(Option<&'a Node>, &'static Spec)>,
    places: Arc<[Arc<Place>]>,
    precedence: Precedence,
}

impl<'a> Scope<'a> {
    pub fn root(ledger: &'a Ledger, tree: &'a Node) -> Result<Scope<'a>> {
        let place = Arc::new(Place { path: Vec::new(), owner: Owner::default() });
        let (tables, precedence) = (vec![(Some(tree), &ROOT)], Precedence::Particular);
        Scope { ledger, node: tree, tables, places: [place].into(), precedence }.checked()
    }

    fn checked(self) -> Result<Scope<'a>> {
        match self.tables[0] {
            (Some(Node { value: Value::Flag(true), .. }), Spec { shape: Shape::Switch(_), .. }) => {
            }
            (Some(table), spec @ Spec { shape: Shape::Table(_) | Shape::Switch(_), .. }) => {
                table.only(&spec.names())?;
            }
            _ => {}
        }
        Ok(self)
    }

    fn spec(&self, name: &str) -> &'static Spec {
        let found = self.tables[0].1.inner().find(|spec| spec.name == name);
        found.expect("the catalogue lists every key that is read")
    }

    fn child(&self, name: &str, node: Option<&'a Node>, spec: &'static Spec) -> Result<Scope<'a>> {
        let Place { path, owner } = &*self.places[0];
        let path = path.iter().cloned().chain([name.to_owned()]).collect();
        let places = [Arc::new(Place { path, owner: owner.clone() })].into();
        let (ledger, tables, precedence) =
            (self.ledger, vec![(node, spec)], Precedence::Particular);
        Scope { ledger, node: node.unwrap_or(self.node), tables, places, precedence }.checked()
    }

    pub fn is_there(&self) -> bool {
        self.tables[0].0.is_some()
    }

    /// The name of the table.
    pub fn name(&self) -> &str {
        self.places[0].path.last().map_or("", |name| name)
    }

    pub fn owner(&self) -> &Owner {
        &self.places[0].owner
    }

    /// A table within this one. If it is not there, its keys are all unstated.
    pub fn table(&self, name: &str) -> Result<Scope<'a>> {
        let spec = self.spec(name);
        let node = match (self.tables[0].0, spec.usual) {
            (Some(table), Usual::Needed) => Some(table.need(name)?),
            (table, _) => table.and_then(|table| table.present(name)),
        };
        self.child(name, node, spec)
    }

    /// The named entries of a table within this one.
    pub fn each(&self, name: &str) -> Result<Vec<Scope<'a>>> {
        let (Shape::Each(most, spec), Some(table)) = (self.spec(name).shape, self.tables[0].0)
        else {
            return Ok(Vec::new());
        };
        let holder = self.table(name)?;
        let entries = table.entries_of(name, most)?.into_iter();
        entries.map(|entry| holder.child(&entry.key, Some(entry), spec)).collect()
    }

    /// Gives the table's keys the words for their sentences.
    #[must_use]
    pub fn of(mut self, owner: Owner) -> Scope<'a> {
        self.places = [Arc::new(Place { path: self.places[0].path.clone(), owner })].into();
        self
    }

    /// Has keys that this table lacks fall back on `general`.
    #[must_use]
    pub fn over(mut self, general: &Scope<'a>, precedence: Precedence) -> Scope<'a> {
        self.tables.push(general.tables[0]);
        self.places = [self.places[0].clone(), general.places[0].clone()].into();
        Scope { precedence, ..self }
    }

    /// Lists the table's being there as a rule of its own, so that its coming or going is told.
    #[must_use]
    pub fn listed(self) -> Scope<'a> {
        if let (Some(node), spec) = self.tables[0] {
            let (name, places) = ("".into(), [self.places[0].clone()].into());
            self.list(Key {
                spec,
                name,
                value: Datum::Flag(true),
                places,
                stated: Some((0, node.layer)),
            });
        }
        self
    }

    fn list(&self, key: Key) -> Arc<Key> {
        let key = Arc::new(key);
        self.ledger.borrow_mut().push(key.clone());
        key
    }

    /// The value of a key that makes no rule.
    pub fn words<T: FromDatum>(&self, name: &str) -> Result<T> {
        Ok(T::from_datum(&self.key(self.spec(name), None)?.value))
    }

    pub fn get<T: FromDatum>(&self, name: &str) -> Result<Setting<T>> {
        self.get_as(self.spec(name))
    }

    pub fn get_as<T: FromDatum>(&self, spec: &'static Spec) -> Result<Setting<T>> {
        Ok(Setting::new(self.list(self.key(spec, None)?)))
    }

    /// As [`Scope::get`], leaving it to the general table if `yields` says so of the particular one.
    pub fn get_unless<T: FromDatum>(
        &self,
        name: &str,
        yields: impl Fn(&Node, &T) -> bool,
    ) -> Result<Setting<T>> {
        let own = self.key(self.spec(name), None)?;
        let stated = self.tables[0].0.and_then(|table| table.get(name));
        let key = match stated.filter(|node| yields(node, &T::from_datum(&own.value))) {
            Some(_) => self.key(self.spec(name), Some(1))?,
            None => own,
        };
        Ok(Setting::new(self.list(key)))
    }

    /// An entry that is a value, and not a table.
    pub fn itself<T: FromDatum>(&self) -> Result<Setting<T>> {
        let (spec, (name, path)) =
            (self.tables[0].1, self.places[0].path.split_last().expect("an entry has a name"));
        let places = [Arc::new(Place { path: path.to_vec(), owner: self.owner().clone() })].into();
        let (value, stated) = (spec.read(self.node)?, Some((0, self.node.layer)));
        Ok(Setting::new(self.list(Key { spec, name: name.clone().into(), value, places, stated })))
    }

    fn key(&self, spec: &'static Spec, only: Option<usize>) -> Result<Key> {
        let has_key = |(_, table): &&(_, &Spec)| table.inner().any(|key| key.name == spec.name);
        let tables = &self.tables[..self.tables.iter().take_while(has_key).count()];
        let stated =
            tables.iter().enumerate().filter(|(place, _)| only.is_none_or(|only| only == *place));
        let stated =
            stated.filter_map(|(place, (table, _))| Some((place, (*table)?.get(spec.name)?)));
        let decides = stated.reduce(|particular, general| {
            let is_later =
                self.precedence == Precedence::Later && general.1.layer > particular.1.layer;
            if is_later { general } else { particular }
        });
        let value = match (decides, spec.usual) {
            (Some((_, node)), _) => spec.read(node)?,
            (None, Usual::Needed) => spec.read(self.node.need(spec.name)?)?,
            (None, _) => spec.unstated(),
        };
        let places = if tables.len() == self.places.len() {
            self.places.clone()
        } else {
            self.places[..tables.len()].into()
        };
        let stated = decides.map(|(place, node)| (place, node.latest()));
        Ok(Key { spec, name: spec.name.into(), value, places, stated })
    }
}

impl Owner {
    /// For a table that is its own subject.
    pub fn named(name: &str) -> Owner {
        Owner { place: name.into(), who: name.into(), ..Owner::default() }
    }
}
