//! What a word on a roster means: a heading, a splat or a trait, in full or cut short.

mod amount_words;
mod headings;
mod name_match;
mod splats;
mod trait_names;
mod traits;

use std::cell::RefCell;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

pub use self::amount_words::{AmountKind, is_qualifier};
pub use self::headings::HeadingMeaning;
use self::headings::KnownHeadings;
pub use self::name_match::{NameMatch, contains_any, name_key, name_words};
use self::splats::SplatName;
use self::trait_names::TraitName;
use self::traits::TraitQuery;
use crate::rulebook::{Action, CASTING_POOL, ColumnRole, Power, Rulebook, Trace};
use crate::text::names::{normalize_name, same_name};

/// The fewest letters that may stand for a longer word, as "Dom" does for Dominate.
const MIN_ABBREVIATION_LEN: usize = 3;
/// After this many different names, no more misspellings are looked for. The search is slow, and a
/// sheet with more unknown names than this has other troubles.
const MAX_NEAR_MISS_SEARCHES: usize = 2000;

/// The names that some rulebooks know, and the ways to match what a roster says against them.
///
/// One is made for each roster that is read. It caches its answers, as a roster repeats its words.
pub struct Lexicon<'a> {
    books: Vec<&'a Rulebook>,
    headings: KnownHeadings,
    splat_names: Vec<SplatName<'a>>,
    /// The keys of the Attributes and Virtues, whose short forms are never taken for other traits.
    attribute_keys: Vec<String>,

    heading_cache: RefCell<FxHashMap<String, Option<HeadingMeaning>>>,
    splat_cache: FxHashMap<String, NameMatch>,
    trait_cache: FxHashMap<TraitQuery, NameMatch>,
    trait_names_by_splat: FxHashMap<String, Vec<TraitName>>,
    columns_used_by_splat: FxHashMap<String, Vec<&'static str>>,
}

impl<'a> Lexicon<'a> {
    /// Makes a lexicon of the names in `user_books`, and then of those in both built-in games.
    pub fn new(user_books: &'a [Rulebook]) -> Lexicon<'a> {
        let mut books: Vec<&Rulebook> = user_books.iter().collect();
        for game in Rulebook::games() {
            books.push(game);
        }
        let attributes = books.iter().flat_map(|book| &book.vocabulary.never_guessed);
        let attribute_keys: IndexSet<String> = attributes.map(|name| name_key(name)).collect();
        Lexicon {
            headings: KnownHeadings::new(&books),
            splat_names: splats::collect_splat_names(&books),
            attribute_keys: attribute_keys.into_iter().collect(),
            books,
            heading_cache: RefCell::default(),
            splat_cache: FxHashMap::default(),
            trait_cache: FxHashMap::default(),
            trait_names_by_splat: FxHashMap::default(),
            columns_used_by_splat: FxHashMap::default(),
        }
    }

    /// Whether the rules use a trait of this name, such as "Auspex" or "Dispel Magic".
    pub fn is_known_trait(&self, name: &str) -> bool {
        self.books.iter().any(|book| book.powers.knows_trait(name))
    }

    /// As [`Lexicon::is_known_trait`], but a power's other names count too, such as its Paths.
    pub fn is_trait_or_path(&self, name: &str) -> bool {
        self.is_known_trait(name) || self.find_power_by_any_name(name).is_some()
    }

    /// Gives a key that is the same for a trait's name and for each of its aliases.
    pub fn trait_key(&self, name: &str) -> String {
        let knowing_book = self.books.iter().find(|book| book.powers.knows_trait(name));
        match knowing_book {
            Some(book) => book.powers.canonical_key(name, &mut Trace::disabled()),
            None => normalize_name(name),
        }
    }

    pub fn is_power(&self, name: &str) -> bool {
        self.find_power(name).is_some()
    }

    pub fn find_power(&self, name: &str) -> Option<&'a Power> {
        let trace = &mut Trace::disabled();
        self.books
            .iter()
            .find_map(|book| book.powers.power(name, trace))
    }

    /// Finds a power by any of its names: "Path of Blood" finds Thaumaturgy.
    pub fn find_power_by_any_name(&self, name: &str) -> Option<&'a Power> {
        let trace = &mut Trace::disabled();
        self.books
            .iter()
            .find_map(|book| book.powers.find_by_any_name(name, trace))
    }

    /// Whether a name is that of a kind of magic that is learnt in Paths, such as Thaumaturgy.
    pub fn is_blood_magic(&self, name: &str) -> bool {
        self.find_power_by_any_name(name)
            .is_some_and(|power| same_name(power.kind.peek(), "blood-magic"))
    }

    /// Whether a name is that of a family of powers, as "Mental" and "Mental Disciplines" are.
    pub fn is_family(&self, name: &str) -> bool {
        let key = name_key(name);
        let mut families = self.books.iter().flat_map(|book| book.powers.families());
        families.any(|(family_name, family)| {
            // The purchase against a family is named "Counterspell Mental Disciplines".
            let purchase_words = name_words(family.purchase.peek());
            let after_first_word = purchase_words.get(1..);
            name_key(family_name) == key
                || after_first_word.is_some_and(|rest| rest.concat() == key)
        })
    }

    /// Whether the dots in a trait count, as a Discipline's do. A spell is only had or not.
    pub fn rating_matters(&self, name: &str) -> bool {
        if self.is_power(name) {
            return true;
        }
        self.books.iter().any(|book| {
            let key = book.powers.canonical_key(name, &mut Trace::disabled());
            book.actions.iter().any(|action| uses_rating(action, &key))
        })
    }

    /// Lists the columns for the points of the rulebooks' own resources.
    pub fn own_points(&self) -> Vec<ColumnRole> {
        let own = self.books.iter().flat_map(|book| book.resources.own());
        own.map(ColumnRole::OwnPoints).collect()
    }

    /// Returns the columns of points that a splat's own actions spend, and `pool` if they roll it.
    pub fn columns_used_by(&mut self, splat: &str) -> &[&'static str] {
        let entry = self.columns_used_by_splat.entry(splat.into());
        entry.or_insert_with(|| find_columns_used(&self.books, splat))
    }

    /// Whether a word is an Attribute or a Virtue, or the start of one: "Dex" or "Cour".
    pub fn begins_an_attribute(&self, typed: &str) -> bool {
        let key = name_key(typed);
        self.attribute_keys
            .iter()
            .any(|attribute| attribute.starts_with(&key))
    }

    /// Whether a word is an Attribute or a Virtue in full.
    pub fn is_attribute(&self, typed: &str) -> bool {
        self.attribute_keys.contains(&name_key(typed))
    }

    /// Whether the key `short` may stand for the key `full`, as "occ" does for "occult".
    fn is_abbreviation(&self, short: &str, full: &str) -> bool {
        if !full.starts_with(short) || short.chars().count() < MIN_ABBREVIATION_LEN {
            return false;
        }
        // "Man" is Manipulation, and never Mana.
        let mut attributes = self.attribute_keys.iter();
        !attributes.any(|attribute| attribute.starts_with(short) && attribute != full)
    }
}

/// Whether an action asks for some dots in a trait, or rolls them.
fn uses_rating(action: &Action, trait_key: &str) -> bool {
    let mut needs = action.access.needs.peek().iter();
    let pool = action.access.pool(&mut Trace::disabled());
    needs.any(|needed| needed.rating.is_some() && same_name(&needed.name, trait_key))
        || pool.iter().any(|part| same_name(part, trait_key))
}

fn find_columns_used(books: &[&Rulebook], splat: &str) -> Vec<&'static str> {
    let trace = &mut Trace::disabled();
    let mut columns = IndexSet::new();
    for action in books.iter().flat_map(|book| book.actions.iter()) {
        let mut action_splats = action.access.splats.peek().iter();
        if !action_splats.any(|action_splat| splats::may_count_as(books, splat, action_splat)) {
            continue;
        }

        let mut costs = Vec::new();
        for rules in action.rules.iter() {
            costs.push(action.cost(rules, trace));
            if let Some(counter_rules) = rules.counter_rules()
                && let Some(cost) = counter_rules.hindering_cost(trace)
            {
                costs.push(cost);
            }
        }
        for resource in costs.iter().flat_map(|cost| cost.resources()) {
            columns.insert(resource.word());
        }
        if let Some(resource) = action.spends.peek() {
            columns.insert(resource.word());
        }
        if action.access.pool(trace).contains(&CASTING_POOL) {
            columns.insert(CASTING_POOL);
        }
    }
    columns.into_iter().collect()
}
