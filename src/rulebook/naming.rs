//! Finding the rulebook that a question means.

use indexmap::IndexSet;

use super::book::Rulebook;
use super::spread::EVERY_ACTION;
use super::trace::Trace;
use super::working::Note;
use crate::question::{Ask, Kind, Mistake, Part, Threat, With};
use crate::text::names::same;

impl Rulebook {
    /// Whether it has the question's action, or its first, or else any action for it.
    pub(crate) fn would_answer(&self, ask: &Ask) -> bool {
        match &ask.action {
            Some(typed) if !same(typed, EVERY_ACTION) => {
                [typed, typed.split(',').next().unwrap_or(typed)]
                    .iter()
                    .any(|name| self.action(name).is_some())
            }
            Some(_) => self.actions.iter().any(|action| action.use_for(ask.kind).is_some()),
            None => ask.kind.table() == Kind::Roll || self.usual_action(ask.kind).is_some(),
        }
    }

    /// The built-in rulebook for a question that names none.
    pub(crate) fn default_for(ask: &Ask) -> Result<Rulebook, Mistake> {
        let found = [Rulebook::plain_dice()]
            .into_iter()
            .chain(Rulebook::with_actions())
            .find(|book| book.would_answer(ask));
        found.cloned().ok_or_else(|| {
            let known = Rulebook::built_in().flat_map(|book| book.actions.iter());
            let known: IndexSet<String> = known.map(|action| action.id.clone()).collect();
            let typed = ask
                .action
                .iter()
                .flat_map(|typed| typed.split(','))
                .next()
                .unwrap_or_default()
                .into();
            Mistake::Unknown { part: Part::Action, typed, known: known.into_iter().collect() }
        })
    }

    /// For a question that named no rulebook and no action: another game that could answer it.
    pub(crate) fn other_game(&self, ask: &Ask) -> Option<Note> {
        let answers =
            |game: &&Rulebook| game.name != self.name && game.usual_action(ask.kind).is_some();
        let is_open = ask.action.as_ref().is_none_or(|typed| same(typed, EVERY_ACTION))
            && ask.kind.table() != Kind::Roll;
        Some(Note::OtherGame(is_open.then(|| Rulebook::games().find(answers))??.name.clone()))
    }

    /// The game for a threat that names no rulebook. Naming a power means the one that lists powers.
    pub(crate) fn default_against(threat: &Threat) -> Rulebook {
        let suits = |book: &&Rulebook| {
            book.powers.is_empty() == (threat.against.is_empty() && threat.caster.is_none())
        };
        Rulebook::games().find(suits).expect("one game lists powers, and one none").clone()
    }

    /// The same counter, for a spell that is aimed at someone else.
    pub(crate) fn for_another(&self, ask: &Ask, trace: &mut Trace) -> Ask {
        let (mut other, action) = (ask.clone(), ask.action.as_ref().and_then(|id| self.action(id)));
        if ask.kind == Kind::Counter
            && let Some(modifier) =
                self.counter.for_another.read(trace).as_ref().and_then(|id| self.modifier(id))
            && self.takes(action, ask.kind, &modifier.id, trace)
            && ask.with.iter().all(|with| with.id != modifier.id)
        {
            other.with.push(With::once(&modifier.id));
        }
        other
    }
}
