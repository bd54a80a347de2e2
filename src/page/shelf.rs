//! The rulebooks that a page has: those of its report, and then the built-in ones.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use crate::error::bad_input;
use crate::party::{Record, Roster};
use crate::question::{Ask, Mistake, Part, Typed};
use crate::rulebook::{Fault, Rulebook};
use crate::text::names::same;

pub struct Bookshelf {
    /// The report's own, which answer any question that they can.
    pub own: Vec<Rulebook>,
    pub games: Vec<Rulebook>,
    /// The last rulebook that was changed by `--set`, since the next question will want it again.
    changed: RefCell<Option<(String, Vec<String>, Rulebook)>>,
    /// Likewise the last party.
    party: RefCell<Option<(Reading, Rc<Roster>)>>,
}

/// The caption of a rulebook, and the records that are read under it.
type Reading = (String, Vec<Record>);

impl Bookshelf {
    pub fn new(own: Vec<Rulebook>) -> Bookshelf {
        let mut games: Vec<Rulebook> =
            own.iter().filter(|book| !book.actions.is_empty()).cloned().collect();
        if games.is_empty() {
            games.extend(Rulebook::games().cloned());
        }
        Bookshelf { own, games, changed: RefCell::default(), party: RefCell::default() }
    }

    pub fn all(&self) -> impl Iterator<Item = &Rulebook> + Clone {
        let others =
            Rulebook::built_in().filter(|book| self.own.iter().all(|own| own.name != book.name));
        self.own.iter().chain(others.map(|book| -> &Rulebook { book }).collect::<Vec<_>>())
    }

    /// Those whose GM screens are offered.
    pub fn screened(&self) -> impl Iterator<Item = &Rulebook> {
        let only_dice =
            self.own.iter().filter(|_| self.own.iter().all(|book| book.actions.is_empty()));
        only_dice.chain(&self.games)
    }

    pub fn named(&self, name: &str) -> Result<&Rulebook, Mistake> {
        let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
        let found = [name, &stem]
            .into_iter()
            .find_map(|name| self.all().find(|book| same(&book.name, name)));
        found.ok_or_else(|| Mistake::Unknown {
            part: Part::Rules,
            typed: name.into(),
            known: self.all().map(|book| book.name.clone()).collect(),
        })
    }

    /// The rulebook that the command line would choose, or else the report's own if only it has house rules.
    fn usual(&self, typed: &Typed) -> Result<&Rulebook, Mistake> {
        let Some(kind) = typed.kind else {
            let has = |parts: &[Part]| parts.iter().any(|&part| typed.get(part).is_some());
            let suits =
                |book: &&Rulebook| book.powers.is_empty() != has(&[Part::Against, Part::Caster]);
            return Ok(self.games.iter().find(suits).unwrap_or(&self.games[0]));
        };
        let ask = Ask::new(kind, typed.get(Part::Action));
        let built_in = Rulebook::default_for(&ask).map(|book| book.name);
        let answers = |book: &&Rulebook| book.would_answer(&ask);
        let own = self
            .own
            .iter()
            .find(|book| Ok(&book.name) == built_in.as_ref())
            .or_else(|| self.own.iter().find(answers));
        own.map_or_else(|| self.named(&built_in?), Ok)
    }

    /// The party that a question is put to, read with that rulebook's names first.
    pub fn party(&self, records: Vec<Record>, book: &Rulebook) -> Result<Rc<Roster>, Fault> {
        if records.is_empty() {
            bad_input!(
                "There is nobody in the party yet. Open a roster, paste its rows or add a character."
            );
        }
        match &mut *self.party.borrow_mut() {
            Some(((caption, last), roster)) if *caption == book.caption() && *last == records => {
                Ok(roster.clone())
            }
            slot => {
                let roster = Roster::from_records(
                    &records,
                    &[std::slice::from_ref(book), &self.games].concat(),
                )?;
                Ok(slot.insert(((book.caption(), records), roster.into())).1.clone())
            }
        }
    }

    /// The rulebook of a question, with its `--set` laid over it.
    pub fn book_for(&self, typed: &Typed) -> Result<Rulebook, Fault> {
        let book =
            typed.get(Part::Rules).map_or_else(|| self.usual(typed), |name| self.named(name))?;
        let settings: Vec<String> = typed.all(Part::Set).map(String::from).collect();
        match &mut *self.changed.borrow_mut() {
            _ if settings.is_empty() => Ok(book.clone()),
            Some((name, last, changed)) if *name == book.name && *last == settings => {
                Ok(changed.clone())
            }
            slot => Ok(slot
                .insert((book.name.clone(), settings.clone(), book.set(&settings)?))
                .2
                .clone()),
        }
    }
}
