//! Changing one key of a file, as a form does. Its layout and comments stay.

use super::fight_form::combatants;
use super::forms::{catalogue, rules_of};
use super::members::{is_leaf, spec_at, takes_names, written};
use super::original::Original;
use super::outline::Amendment;
use super::rules_form::overrides;
use super::starters::template;
use crate::error::{Error, Result, bad_input};
use crate::page::folder::{Paper, Sort, file_name, stem};
use crate::page::reply::Asker;
use crate::page::values::Filling;
use crate::question::path_of;
use crate::rulebook::Rulebook;
use crate::rulebook::keys::{Shape, Spec, Usual};
use crate::text::names::{LONGEST_NAME, same};
use crate::tree::{Draft, Node, Route, Step, Written, keys_of, onward, route};

pub struct Amender<'a> {
    pub paper: Paper,
    pub asker: &'a Asker<'a>,
    /// For a rulebook.
    original: Option<Original>,
}

pub fn stray() -> Error {
    Error::Input("That is no longer in the file.".into())
}

impl<'a> Amender<'a> {
    pub fn new(paper: &Paper, asker: &'a Asker<'a>) -> Amender<'a> {
        let original = (paper.sort == Sort::Rules).then(|| Original::of(paper, asker.shelf));
        Amender { paper: paper.clone(), asker, original }
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Draft) -> Result<()>) -> Result<()> {
        let mut draft = Draft::of(&self.paper.text)?;
        edit(&mut draft)?;
        self.paper.text = draft.into_text();
        Ok(())
    }

    fn spec(&self, at: &[Step]) -> Result<Spec> {
        spec_at(catalogue(self.paper.sort), at).ok_or_else(stray)
    }

    fn beneath(&self, at: &[Step]) -> Option<&Node> {
        let is_inherited = !matches!(keys_of(at)[..], ["name" | "title" | "description"]);
        self.original.as_ref()?.beneath.follow(at).filter(|node| !node.is_off() && is_inherited)
    }

    /// The file over all that it extends.
    fn whole(&self) -> Result<Node> {
        let own = self.paper.tree()?;
        Ok(self.original.as_ref().map_or(own.clone(), |original| original.under(&own)))
    }

    fn book(&self) -> Result<Rulebook> {
        Rulebook::from_text(self.paper.name.as_ref(), &self.paper.text, &|path| {
            self.asker.shelf.folder.import(path)
        })
    }

    /// The table that holds a key, if a file's table of that name would replace it whole.
    fn yielding(&self, at: &[Step]) -> Option<&Node> {
        self.beneath(at.get(..2).filter(|_| at.len() > 2)?).filter(|table| table.yields())
    }

    /// A file that replaces a table must repeat what is to stay.
    fn repeat_yielding(&mut self, at: &[Step]) -> Result<()> {
        let own = self.paper.tree()?;
        let Some(mut table) = self.yielding(at).filter(|_| own.follow(&at[..2]).is_none()).cloned()
        else {
            return Ok(());
        };
        table.remove("yields");
        self.edit(|draft| draft.set(&at[..2], table.written()))
    }

    pub fn write(&mut self, at: &[Step], value: Written) -> Result<()> {
        self.repeat_yielding(at)?;
        self.edit(|draft| draft.set(at, value))
    }

    /// Takes out what the file itself says, with any table that this leaves empty and meaningless.
    pub fn unsay(&mut self, at: &[Step]) -> Result<()> {
        if self.paper.tree()?.follow(at).is_none() {
            return Ok(());
        }
        self.edit(|draft| draft.remove(at))?;
        let (above, own) = (&at[..at.len() - 1], self.paper.tree()?);
        let Some((last, top)) = above.split_last() else { return Ok(()) };
        let is_empty = own
            .follow(above)
            .is_some_and(|table| table.children().is_ok_and(|mut keys| keys.next().is_none()));
        let spec = self.spec(above)?;
        let is_a_thing = matches!(last, Step::Place(_))
            || takes_names(self.spec(top)?.shape)
            || spec.says.is_some() && matches!(spec.shape, Shape::Table(_) | Shape::Switch(_));
        if is_empty && (!is_a_thing || self.beneath(above).is_some()) {
            self.unsay(above)
        } else {
            Ok(())
        }
    }

    /// What only repeats the original is no house rule, and is left out.
    fn tidy(&mut self, at: &[Step]) -> Result<()> {
        let (Some(original), own) = (&self.original, self.paper.tree()?) else { return Ok(()) };
        let [old, new] = [&original.beneath, &own].map(|tree| {
            tree.follow(at).map(|node| node.value.to_string().replace(['[', ']', '"'], ""))
        });
        let is_usual = || {
            self.spec(at).is_ok_and(|spec| {
                own.follow(at).is_some_and(|node| {
                    spec.says.is_some() && spec.read(node).ok() == Some(spec.unstated())
                })
            })
        };
        if at.len() < 2 || old != new && !(old.is_none() && !overrides(at) && is_usual()) {
            return Ok(());
        }
        let (Ok(stated), text) = (self.book(), self.paper.text.clone()) else { return Ok(()) };
        let spare = if self.yielding(at).is_some() { &at[..2] } else { at };
        let label =
            |tree: &Node| tree.follow(&onward(spare, "label")).map(|label| label.value.to_string());
        self.unsay(spare)?;
        if !self.book().is_ok_and(|bare| {
            bare.changes_to(&stated).is_empty() && label(&bare.tree) == label(&stated.tree)
        }) {
            self.paper.text = text;
        }
        Ok(())
    }

    fn set(&mut self, at: &[Step], value: &Filling) -> Result<()> {
        let (spec, above) = (self.spec(at)?, at.split_last().ok_or_else(stray)?.1);
        let can_be_off = !matches!((spec.usual, spec.shape), (Usual::Needed, _) | (_, Shape::Flag));
        // A name of the writer's own must not vanish while its value is retyped.
        let keeps_name =
            takes_names(self.spec(above)?.shape) && self.spec(above)?.name != "actions";
        match written(value, spec.shape) {
            Some(value) => self.write(at, value)?,
            None if can_be_off && (keeps_name || self.beneath(at).is_some()) => {
                self.write(at, false.into())?
            }
            None => self.unsay(at)?,
        }
        self.tidy(at)
    }

    /// The key for a new entry of a table, and its label if it has one.
    fn christen(&self, table: &[Step], name: &str) -> Result<(Route, Option<String>)> {
        let (name, has_label) =
            (name.trim(), matches!(keys_of(table)[..], ["action" | "modifier"]));
        if !(1..=LONGEST_NAME / 2).contains(&name.chars().count()) {
            bad_input!("Give it a name of 1 to {} characters.", LONGEST_NAME / 2);
        }
        let at = onward(
            table,
            if has_label { stem(&file_name(name)).to_owned() } else { name.into() }.as_str(),
        );
        if self.whole()?.follow(&at).is_some_and(|node| !node.is_off())
            || self.beneath(&at).is_some()
        {
            bad_input!("There is or was one called {name}. Choose another name.");
        }
        Ok((at, has_label.then(|| name.into())))
    }

    pub fn enter(&mut self, table: &[Step], name: &str, mut value: Written) -> Result<Route> {
        let (at, label) = self.christen(table, name)?;
        if let Some(keys) = value.as_inline_table_mut() {
            keys.retain(|key, _| !["yields", "also-called", "cannot"].contains(&key));
            keys.extend(label.map(|label| ("label", label)));
            keys.fmt();
        }
        self.write(&at, value).map(|()| at)
    }

    fn append(&mut self, list: &[Step], mut value: Written) -> Result<Route> {
        let tree = self.paper.tree()?;
        let is_taken = |name: &str| {
            combatants(&tree).iter().any(|(_, who)| {
                who.text_of("name").is_ok_and(|own| own.is_some_and(|own| same(&own, name)))
            })
        };
        if let Some(name) = value.as_inline_table_mut().and_then(|keys| keys.get_mut("name")) {
            let own = name.as_str().unwrap_or_default().to_owned();
            let others = (2..).map(|number| format!("{own} {number}"));
            *name = [own.clone()]
                .into_iter()
                .chain(others)
                .find(|name| !is_taken(name))
                .unwrap_or_default()
                .into();
        }
        let count = tree.follow(list).map_or(Ok(0), |list| list.items().map(<[Node]>::len))?;
        self.edit(|draft| draft.push(list, value)).map(|()| onward(list, Step::Place(count)))
    }

    /// What must come and go with an entry: each action's take on a modifier.
    fn linked(&self, at: &[Step]) -> Result<Vec<Route>> {
        let (tree, ["modifier", id]) = (self.whole()?, &keys_of(at)[..]) else {
            return Ok(vec![at.into()]);
        };
        let takes = tree
            .entries_of("action", usize::MAX)?
            .into_iter()
            .map(|action| route(&["action", &action.key, "with", id]));
        Ok(takes.filter(|take| tree.follow(take).is_some()).chain([at.into()]).collect())
    }

    /// Gives the place of anything that it adds.
    pub fn amend(&mut self, at: &[Step], amendment: &Amendment) -> Result<Option<Route>> {
        Draft::of(&self.paper.text)?;
        let (spec, (_, above)) = (self.spec(at)?, at.split_last().ok_or_else(stray)?);
        match amendment {
            Amendment::Set { value } => self.set(at, value)?,
            Amendment::Rename { name } => {
                let value = self.paper.tree()?.follow(at).ok_or_else(stray)?.written();
                let renamed = self.enter(above, name, value)?;
                return self.unsay(at).map(|()| Some(renamed));
            }
            Amendment::Swap { place } => self.edit(|draft| draft.swap(at, *place))?,
            Amendment::Remove => {
                for at in self.linked(at)? {
                    if self.beneath(&at).is_some() {
                        self.write(&at, false.into())
                    } else {
                        self.unsay(&at)
                    }?;
                }
            }
            Amendment::PutBack => {
                for at in self.linked(at)? {
                    let original =
                        self.original.as_ref().and_then(|original| original.book.tree.follow(&at));
                    match original.filter(|_| self.beneath(&at).is_none()).map(Node::written) {
                        Some(value) => self.write(&at, value),
                        None => self.unsay(&at),
                    }?;
                }
            }
            Amendment::Copy { name } => {
                // Written out whole, no key of it is overruled by a later layer.
                let flat = self
                    .original
                    .as_ref()
                    .and_then(|_| Node::parse("", &self.book().ok()?.to_toml()).ok());
                let value =
                    flat.map_or_else(|| self.whole(), Ok)?.follow(at).ok_or_else(stray)?.written();
                let is_listed = matches!(at.last(), Some(Step::Place(_)));
                return if is_listed {
                    self.append(above, value)
                } else {
                    self.enter(above, name, value)
                }
                .map(Some);
            }
            Amendment::Add { name } => {
                let book = self.original.as_ref().map_or_else(
                    || rules_of(&self.paper, self.asker.shelf),
                    |original| original.book.clone(),
                );
                let value = template(&keys_of(at), name, &book, &self.whole()?);
                return match spec.shape {
                    Shape::List(_) => self.append(at, value),
                    _ if !takes_names(spec.shape) => self.write(at, value).map(|()| at.into()),
                    _ if is_leaf(self.spec(&onward(at, ""))?.shape, None) => {
                        self.enter(at, name, false.into())
                    }
                    _ => self.enter(at, name, value),
                }
                .map(Some);
            }
        }
        Ok(None)
    }

    /// Takes up a `KEY=VALUE`, as `tune` gives them.
    pub fn apply(&mut self, setting: &str) -> Result<()> {
        let at = route(&path_of(setting));
        self.write(
            &at,
            Node::from_setting("Tune", setting)?.follow(&at).ok_or_else(stray)?.written(),
        )?;
        self.tidy(&at)
    }
}
