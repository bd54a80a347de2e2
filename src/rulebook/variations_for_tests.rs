//! House rules for tests: seeded changes to every key of the catalogue.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;
use std::sync::Arc;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rustc_hash::FxBuildHasher;

use super::book::Rulebook;
use super::key_in_force::Key;
use super::keys::{KeyShape, KeySpec, KeyValue, ROOT};

/// A built-in game with one key changed.
pub struct KeyVariation {
    pub base: &'static Rulebook,
    /// The key as the base has it.
    pub key: Arc<Key>,
    /// The change, as `KEY=VALUE`.
    pub setting: String,
    /// The base with that change.
    pub book: Rulebook,
}

/// A change that has yet to be tried. It may be invalid, or leave the value as it was.
struct CandidateVariation {
    /// A random number, by which the candidates are shuffled.
    order: u64,
    base: &'static Rulebook,
    key: &'static Arc<Key>,
    setting: String,
}

/// The label and the name of a key, which together tell it from others in the catalogue.
type CatalogueId = (&'static str, &'static str);

fn catalogue_id(spec: &KeySpec) -> CatalogueId {
    (spec.label, spec.name)
}

fn quoted(words: &[&str]) -> Vec<String> {
    words.iter().map(|word| format!("'{word}'")).collect()
}

/// Lists some values, as TOML, that a key of this shape and name could take in `book`.
pub fn sample_values(shape: &KeyShape, name: &str, book: &Rulebook) -> Vec<String> {
    let wrapped = |inner: &KeyShape, before: &str, after: &str| -> Vec<String> {
        let values = sample_values(inner, name, book).into_iter();
        values
            .map(|value| format!("{before}{value}{after}"))
            .collect()
    };
    match *shape {
        KeyShape::Whole(min, max) => {
            // A circle of 0 costs nothing, just as no circle does.
            let first = if name == "circle" { 1 } else { min.max(-2) };
            let last = max.min(min.max(0) + 7);
            (first..=last).map(|number| number.to_string()).collect()
        }
        KeyShape::WholeOrNever(min, max) => {
            let numbers = (min..=max).map(|number| number.to_string());
            numbers.chain(quoted(&["never"])).collect()
        }
        KeyShape::Flag => vec!["true".into(), "false".into()],
        KeyShape::Word(words) => quoted(&words()),
        KeyShape::Resource => quoted(&book.resources.words()),
        KeyShape::Cost => book
            .resources
            .iter()
            .map(|resource| format!("{{ {resource} = 2 }}"))
            .collect(),
        KeyShape::Action => sample_actions(book),
        KeyShape::Modifier => vec!["false".into()],
        KeyShape::Trait => quoted(&["Occult 4", "Time 5"]),
        KeyShape::Levels => quoted(&["1-5"]),
        KeyShape::Text => sample_texts(name, book),
        KeyShape::List(inner @ KeyShape::List(_)) | KeyShape::ByLevel(inner) => {
            sample_values(inner, name, book)
        }
        KeyShape::List(KeyShape::Modifier) => vec!["['harder']".into()],
        KeyShape::List(inner) => wrapped(inner, "[", "]"),
        KeyShape::ByName(inner @ KeyShape::Whole(..)) => wrapped(inner, "{ sphere = ", " }"),
        KeyShape::ByName(inner) => wrapped(inner, "{ Telekinesis = ", " }"),
        KeyShape::ByGeneration(inner) => wrapped(inner, "{ 9 = ", " }"),
        KeyShape::ByFace => vec!["{ 2 = -1 }".into(), "{ 9 = 2 }".into()],
        KeyShape::Decimal
        | KeyShape::Any
        | KeyShape::Table(_)
        | KeyShape::Switch(_)
        | KeyShape::Each(..) => Vec::new(),
    }
}

fn sample_actions(book: &Rulebook) -> Vec<String> {
    let actions = book.actions.iter();
    actions.map(|action| format!("'{}'", action.id)).collect()
}

/// Lists some values that mean something for the text key of this name.
fn sample_texts(name: &str, book: &Rulebook) -> Vec<String> {
    match name {
        "actions" => sample_actions(book),
        "power" => quoted(&["Forces"]),
        "spares-awareness" => quoted(&["sorcerer"]),
        "kind" | "kinds" => quoted(&["sphere", "discipline"]),
        "family" => quoted(&["mental", "fae"]),
        "splats" => quoted(&["Mage", "Divine"]),
        _ => quoted(&["Occult", "Arete"]),
    }
}

/// Adds to `ids` every key at or under `spec` that makes a rule.
fn collect_rule_keys(spec: &'static KeySpec, ids: &mut BTreeSet<CatalogueId>) {
    match spec.shape {
        KeyShape::Each(_, entry) => collect_rule_keys(entry, ids),
        KeyShape::Table(_) | KeyShape::Switch(_) => {
            for child in spec.children() {
                collect_rule_keys(child, ids);
            }
        }
        _ => {
            if spec.describe.is_some() {
                ids.insert(catalogue_id(spec));
            }
        }
    }
}

/// Lists every sample value at every path of every key of the games, in a random order.
///
/// A candidate's place depends only on the seed and on its own text, so a new key in the catalogue
/// leaves the variations on the other keys as they were.
fn shuffled_candidates(seed: u64) -> Vec<CandidateVariation> {
    let mut candidates = Vec::new();
    for base in Rulebook::games() {
        for key in base.keys.iter().filter(|key| !key.is_table()) {
            for path in key.paths() {
                for value in sample_values(&key.spec.shape, key.spec.name, base) {
                    let setting = with_needed_keys(format!("{}={value}", path.join(".")));
                    let hash = FxBuildHasher.hash_one((seed, &base.name, &setting));
                    candidates.push(CandidateVariation {
                        order: SplitMix64::seed_from_u64(hash).next_u64(),
                        base,
                        key,
                        setting,
                    });
                }
            }
        }
    }
    candidates.sort_by_key(|candidate| candidate.order);
    candidates
}

/// Adds to a setting any others without which the rulebook would refuse it.
fn with_needed_keys(setting: String) -> String {
    if setting == "spend.when='after'" {
        "spend={ when = 'after', lowers-by = 0, adds-successes = 1 }".into()
    } else {
        setting
    }
}

impl CandidateVariation {
    /// Makes the change, if it is valid and gives the key a new value.
    fn apply(self) -> Option<KeyVariation> {
        let book = self.base.with_overrides(&[&self.setting]).ok()?;
        let identity = self.key.identity();
        let has_new_value = book
            .keys
            .iter()
            .any(|key| key.identity() == identity && key.value != self.key.value);
        // An action may state what it had from the rulebook anyway.
        let path: Vec<&str> = identity.iter().map(String::as_str).collect();
        let was_inherited = self.key.value == KeyValue::Nothing
            && self.base.value_at(&path) == book.value_at(&path);
        if !has_new_value || was_inherited {
            return None;
        }
        Some(KeyVariation {
            base: self.base,
            key: self.key.clone(),
            setting: self.setting,
            book,
        })
    }
}

/// Makes up to `per_key` variations on every key of the catalogue. It panics if a key has none.
pub fn variations(per_key: usize, seed: u64) -> Vec<KeyVariation> {
    let mut untried = BTreeSet::new();
    collect_rule_keys(&ROOT, &mut untried);

    let mut variations = Vec::new();
    let mut counts = BTreeMap::new();
    for candidate in shuffled_candidates(seed) {
        let id = catalogue_id(candidate.key.spec);
        let count = counts.entry(id).or_insert(0);
        if *count < per_key
            && let Some(variation) = candidate.apply()
        {
            *count += 1;
            untried.remove(&id);
            variations.push(variation);
        }
    }
    assert!(untried.is_empty(), "no variation on {untried:?}");
    variations
}
