//! A record of resolving a question: the keys and inputs that it read, its notes and its working.

use std::hash::Hasher;
use std::sync::Arc;

use hashbrown::HashTable;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHasher;

use super::explanation::{Note, WorkingStep};
use super::key_in_force::Key;
use crate::mechanic::strip::Target;
use crate::question::{Flag, InputSet, Item, ModifierUse, Question, Situation};
use crate::text::names::same_name;

/// These are lines enough to follow any one cell, and to see the pattern of a sweep.
const MAX_WORKING_STEPS: usize = 64;

/// A key that resolving has read.
#[derive(Clone, Debug)]
struct TracedKey {
    key: Arc<Key>,
    /// This is false for a bound that was never reached, or a condition that never applied.
    decides: bool,
}

/// Collects what an answer rests on, while its question is resolved.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// Whether notes are kept.
    is_enabled: bool,
    /// Whether keys are kept, which they can be even if notes are not.
    keeps_keys: bool,
    /// Each key that was read, in the order of their first reads.
    keys: Vec<TracedKey>,
    /// The index of each in `keys`, found by its address in memory. A sweep looks up some fifty for
    /// each cell, and unlike those of a map, these lookups are inlined.
    key_indexes: HashTable<usize>,
    /// The inputs that were read.
    pub inputs: InputSet,
    /// Each modifier that was applied, and whether it changed any roll or cost.
    pub modifiers: IndexMap<String, bool>,
    pub notes: IndexSet<Note>,
    /// The lines of `--explain`, without repeats. It is `None` unless they were asked for.
    pub working: Option<Vec<WorkingStep>>,
}

#[inline]
fn hash_of(key: &Arc<Key>) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write_usize(Arc::as_ptr(key).addr());
    hasher.finish()
}

impl Trace {
    /// Makes a trace that keeps keys and notes, and the working too if it `explains`.
    pub fn new(explains: bool) -> Trace {
        Trace {
            is_enabled: true,
            keeps_keys: true,
            working: explains.then(Vec::new),
            ..Trace::default()
        }
    }

    /// Makes a trace for work whose reads are reported elsewhere, or not at all.
    pub fn disabled() -> Trace {
        Trace::default()
    }

    /// Makes a trace for a search, which asks only what an answer could depend on.
    pub fn keys_only() -> Trace {
        Trace {
            keeps_keys: true,
            ..Trace::default()
        }
    }

    pub fn is_enabled(&self) -> bool {
        self.is_enabled
    }

    /// Records that a key was read, and whether it decided the answer this time.
    #[inline]
    pub(super) fn record(&mut self, key: &Arc<Key>, decides: bool) {
        if !self.keeps_keys {
            return;
        }
        match self.index_of(key) {
            Some(index) => self.keys[index].decides |= decides,
            None => self.add_key(TracedKey {
                key: key.clone(),
                decides,
            }),
        }
    }

    #[inline]
    fn index_of(&self, key: &Arc<Key>) -> Option<usize> {
        let is_same = |&index: &usize| Arc::ptr_eq(&self.keys[index].key, key);
        self.key_indexes.find(hash_of(key), is_same).copied()
    }

    #[cold]
    fn add_key(&mut self, traced: TracedKey) {
        let hash = hash_of(&traced.key);
        self.keys.push(traced);
        let rehash = |&index: &usize| hash_of(&self.keys[index].key);
        self.key_indexes
            .insert_unique(hash, self.keys.len() - 1, rehash);
    }

    /// Every key whose value could move the answer.
    pub fn keys_read(&self) -> impl Iterator<Item = &Arc<Key>> + Clone {
        self.keys.iter().map(|traced| &traced.key)
    }

    /// The keys that the answer rests on, which leaves out the bounds that it never reached.
    pub fn deciding_keys(&self) -> impl Iterator<Item = &Arc<Key>> + Clone {
        let deciding = self.keys.iter().filter(|traced| traced.decides);
        deciding.map(|traced| &traced.key)
    }

    /// Whether `key` is one of the [`Trace::deciding_keys`].
    pub fn rests_on(&self, key: &Arc<Key>) -> bool {
        self.index_of(key)
            .is_some_and(|index| self.keys[index].decides)
    }

    /// Drops the keys at `path`, for an answer that tries every value there and so rests on none.
    pub fn forget(&mut self, path: &[&str]) {
        self.key_indexes.clear();
        for traced in std::mem::take(&mut self.keys) {
            if !traced.key.overlaps(path) {
                self.add_key(traced);
            }
        }
    }

    /// Records that a modifier was applied, and whether it changed a roll or a cost this time.
    pub fn record_modifier(&mut self, id: &str, has_effect: bool) {
        if let Some(had_effect) = self.modifiers.get_mut(id) {
            *had_effect |= has_effect;
        } else {
            self.modifiers.insert(id.into(), has_effect);
        }
    }

    /// Notes all that a question was given and that no cell depended on.
    pub fn note_unused(&mut self, question: &Question) {
        for &input in question.axes.keys() {
            if !self.inputs.contains(input) {
                self.notes.insert(Note::Unused(Flag::Number(input)));
            }
        }
        let situation = &question.situation;
        self.note_unused_flags(question);
        let modifiers = [
            situation.modifiers.as_slice(),
            situation.opponent_modifiers.as_slice(),
        ];
        self.note_unused_modifiers(&modifiers.concat());
        self.note_unlikely_target(situation);
    }

    /// Notes each flag, other than a number, that was given to a question which has no use for it.
    fn note_unused_flags(&mut self, question: &Question) {
        let situation = &question.situation;
        let takes = |flag: Flag| situation.kind.flags().contains(&flag);
        let has_effects = !situation.effects.is_empty();
        if has_effects && !takes(Flag::Effect) {
            self.notes.insert(Note::Unused(Flag::Effect));
        }
        if situation.target != Target::Enemy && !question.strips_given_effects() {
            self.notes.insert(Note::Unused(Flag::Target));
        }
        if situation.item != Item::Permanent && !takes(Flag::Item) {
            self.notes.insert(Note::Unused(Flag::Item));
        }
        if !situation.thresholds.is_empty() && !takes(Flag::Threshold) {
            self.notes.insert(Note::Unused(Flag::Threshold));
        }
    }

    /// Notes a question that strips helpful effects from an ally, or only harmful ones from an
    /// enemy, since the asker may have forgotten to say which is which.
    fn note_unlikely_target(&mut self, situation: &Situation) {
        let helpful: Vec<String> = situation
            .effects
            .iter()
            .filter(|effect| !effect.harmful)
            .map(|effect| effect.name.clone())
            .collect();
        if situation.target == Target::Ally
            && situation.kind.flags().contains(&Flag::Effect)
            && !helpful.is_empty()
        {
            self.notes.insert(Note::TakenAsHelpful(helpful));
        } else if situation.wants_nothing_gone() {
            self.notes.insert(Note::OnlyHarmsAnEnemy);
        }
    }

    /// Notes each of the modifiers that were `asked` for which changed no roll and no cost.
    pub fn note_unused_modifiers(&mut self, asked: &[ModifierUse]) {
        for (id, &has_effect) in &self.modifiers {
            if !has_effect && asked.iter().any(|typed| names_modifier(&typed.id, id)) {
                self.notes.insert(Note::UnusedModifier(id.clone()));
            }
        }
    }

    /// Adds a note. It is made only if the trace keeps notes.
    pub fn note(&mut self, make_note: impl FnOnce() -> Note) {
        if self.is_enabled {
            self.notes.insert(make_note());
        }
    }

    /// Whether the working was asked for, and has room for another step.
    pub(super) fn wants_working(&self) -> bool {
        self.working
            .as_ref()
            .is_some_and(|steps| steps.len() < MAX_WORKING_STEPS)
    }

    /// Adds a step to the working. It is made only if the trace wants it.
    pub fn explain(&mut self, make_step: impl FnOnce() -> WorkingStep) {
        if let Some(steps) = &mut self.working
            && steps.len() < MAX_WORKING_STEPS
        {
            let step = make_step();
            if !steps.contains(&step) {
                steps.push(step);
            }
        }
    }
}

/// Whether `typed` is the modifier `id`, with or without a count as in `wounded=2`.
fn names_modifier(typed: &str, id: &str) -> bool {
    same_name(typed, id)
        || typed
            .rsplit_once('=')
            .is_some_and(|(name, _)| same_name(name, id))
}
