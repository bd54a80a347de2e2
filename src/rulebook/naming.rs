//! Finding the rulebook, action and modifiers that a question means.

use indexmap::IndexSet;

use super::book::Rulebook;
use super::trace::Trace;
use super::working::Note;
use crate::question::{Ask, Kind, Mistake, Part, Threat};
use crate::text::names::same;

impl Rulebook {
    /// The built-in rulebook for a question that names none.
    pub(crate) fn default_for(ask: &Ask) -> Result<Rulebook, Mistake> {
        let found = Rulebook::built_in().find(|book| match &ask.action {
            Some(action) => book.action(action).is_some(),
            None => ask.kind == Kind::Roll || book.usual_action(ask.kind).is_some(),
        });
        found.cloned().ok_or_else(|| {
            let known = Rulebook::built_in().flat_map(|book| book.actions.iter());
            let known: IndexSet<String> = known.map(|action| action.id.clone()).collect();
            let typed = ask.action.clone().unwrap_or_default();
            Mistake::Unknown { part: Part::Action, typed, known: known.into_iter().collect() }
        })
    }

    /// For a question that named no rulebook and no action: another game that could answer it.
    pub(crate) fn other_game(&self, ask: &Ask) -> Option<Note> {
        let answers =
            |game: &&Rulebook| game.name != self.name && game.usual_action(ask.kind).is_some();
        let is_open = ask.action.is_none() && ask.kind != Kind::Roll;
        Some(Note::OtherGame(is_open.then(|| Rulebook::games().find(answers))??.name.clone()))
    }

    /// The game for a threat that names no rulebook. Naming a power means the one that lists powers.
    pub(crate) fn default_against(threat: &Threat) -> Rulebook {
        let suits = |book: &&Rulebook| book.powers.is_empty() == threat.against.is_empty();
        Rulebook::games().find(suits).expect("one game lists powers, and one none").clone()
    }

    /// The same counter, for a spell that is aimed at someone else.
    pub(crate) fn for_another(&self, ask: &Ask, trace: &mut Trace) -> Ask {
        let (mut other, action) = (ask.clone(), ask.action.as_ref().and_then(|id| self.action(id)));
        if ask.kind == Kind::Counter
            && let Some(modifier) =
                self.counter.for_another.read(trace).as_ref().and_then(|id| self.modifier(id))
            && self.takes(action, ask.kind, &modifier.id, trace)
            && !ask.with.contains(&modifier.id)
        {
            other.with.push(modifier.id.clone());
        }
        other
    }

    /// Puts a question's names into the rulebook's spelling, and fills in the default action.
    ///
    /// A name that only some other rulebook knows is left as it is, to be refused as out of place.
    pub(crate) fn spell_out(
        &self,
        ask: &Ask,
        others: &[&Rulebook],
        trace: &mut Trace,
    ) -> Result<Ask, Mistake> {
        let elsewhere = |knows: &dyn Fn(&Rulebook) -> bool| {
            others.iter().any(|book| knows(book)) || Rulebook::built_in().any(knows)
        };
        let mut spelt = Ask { with: Vec::new(), ..ask.clone() };
        spelt.action = match &ask.action {
            None => self.default_action(ask.kind, trace).map(|action| action.id.clone()),
            Some(typed) => match self.action(typed) {
                Some(action) => Some(action.id.clone()),
                None if elsewhere(&|book| book.action(typed).is_some()) => Some(typed.clone()),
                None => {
                    let known = self.actions.iter().map(|action| action.id.clone()).collect();
                    return Err(Mistake::Unknown {
                        part: Part::Action,
                        typed: typed.clone(),
                        known,
                    });
                }
            },
        };
        for typed in &ask.with {
            let id = match self.modifier_ids().find(|id| same(id, typed)) {
                Some(id) => id,
                None if elsewhere(&|book| book.modifier(typed).is_some()) => typed,
                None => {
                    let known = self.modifier_ids().map(String::from).collect();
                    return Err(Mistake::Unknown { part: Part::With, typed: typed.clone(), known });
                }
            };
            if !spelt.with.iter().any(|known| known == id) {
                spelt.with.push(id.into());
            }
        }
        Ok(spelt)
    }
}
