//! What a heading means: one of the rulebook's words, perhaps cut short or with others around it.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::Lexicon;
use super::amount_words::{AmountKind, POINTS_WORDS, RATING_WORDS, is_qualifier};
use super::name_match::{contains_any, name_key, name_words};
use crate::rulebook::{ColumnRole, Rulebook};
use crate::text::keyword_enum::Word;
use crate::text::names::same_name;
use crate::text::phrase::excerpt;

/// The cache is bounded, since a stat block's labels come again and again but its prose doesn't.
const MAX_CACHED_HEADINGS: usize = 10_000;

/// Words that make a heading about something other than how many points there are, as in
/// "Blood per turn".
const RATE_WORDS: [&str; 8] = [
    "per", "turn", "round", "day", "regen", "cost", "potency", "bond",
];
/// Words that leave a list what it is, as in "Counterspells bought".
#[rustfmt::skip]
const OWNED_WORDS: [&str; 13] = [
    "bought", "purchased", "known", "learned", "learnt", "owned", "taken", "prepared", "list",
    "name", "other", "and", "ratings",
];
/// Words that make a list one of what the character lacks, as in "Wanted spells".
#[rustfmt::skip]
const UNOWNED_WORDS: [&str; 10] = [
    "wanted", "planned", "future", "next", "no", "not", "enemy", "opposed", "banned", "resisted",
];
/// Words that make "Path" a vampire's morality and no list of powers, as in "Humanity/Path".
const MORALITY_WORDS: [&str; 3] = ["humanity", "road", "morality"];

/// What a heading says of the cells under it.
#[derive(Clone, Debug)]
pub struct HeadingMeaning {
    pub role: ColumnRole,
    pub amount: AmountKind,
    /// Whether it is the role's own word: "vitae", and not "Blood".
    pub is_exact: bool,
    /// Whether it is only the opening letters of a word, as "Occ" is.
    pub is_abbreviated: bool,
    /// Whether it names a list with unknown words beside it, as "Clan Disciplines" does.
    pub has_unknown_words: bool,
    /// Whether only what stands before a cell's slash counts, as under "Quintessence/Paradox".
    pub stops_at_slash: bool,
    /// Whether it names several kinds of points, as "Blood/Mana" does.
    pub is_any_points: bool,
}

impl HeadingMeaning {
    fn new(role: ColumnRole, amount: AmountKind) -> HeadingMeaning {
        HeadingMeaning {
            role,
            amount,
            is_exact: false,
            is_abbreviated: false,
            has_unknown_words: false,
            stops_at_slash: false,
            is_any_points: false,
        }
    }
}

/// A role that a heading may have.
#[derive(Clone, Copy, Debug)]
pub struct RankedRole {
    pub role: ColumnRole,
    /// A likelier word for the role has a lower rank: "Character" comes before "Who".
    pub rank: usize,
}

/// A role's own word, or one that a rulebook lists for it.
#[derive(PartialEq, Eq, Hash)]
struct KnownHeading {
    key: String,
    role: ColumnRole,
    is_one_word: bool,
}

/// Every heading that the rulebooks know.
pub(super) struct KnownHeadings {
    /// The likeliest comes first, so that a heading's index is its rank.
    by_rank: Vec<KnownHeading>,
    /// The rank of each heading, by its key without any final "s".
    rank_by_singular: FxHashMap<String, usize>,
}

impl KnownHeadings {
    pub(super) fn new(books: &[&Rulebook]) -> KnownHeadings {
        let mut headings = IndexSet::new();
        let mut add = |text: &str, role: ColumnRole| {
            let words = name_words(text);
            headings.insert(KnownHeading {
                key: words.concat(),
                role,
                is_one_word: words.len() == 1,
            });
        };
        for role in ColumnRole::all_with(books.iter().map(|book| book.resources)) {
            add(role.word(), role);
        }
        for (text, role) in books.iter().flat_map(|book| &book.vocabulary.headings) {
            add(text, *role);
        }

        let mut rank_by_singular = FxHashMap::default();
        for (rank, heading) in headings.iter().enumerate() {
            let singular = heading.key.trim_end_matches('s');
            rank_by_singular.entry(singular.to_owned()).or_insert(rank);
        }
        KnownHeadings {
            by_rank: headings.into_iter().collect(),
            rank_by_singular,
        }
    }

    fn find(&self, text: &str) -> Option<RankedRole> {
        let key = name_key(&excerpt(text));
        let rank = *self.rank_by_singular.get(key.trim_end_matches('s'))?;
        Some(RankedRole {
            role: self.by_rank[rank].role,
            rank,
        })
    }
}

impl Lexicon<'_> {
    /// Returns the role of a heading that the rules list in full, in the singular or the plural.
    pub fn listed_role(&self, heading: &str) -> Option<ColumnRole> {
        Some(self.headings.find(heading)?.role)
    }

    /// Returns every role that a heading may have, whether it is in full or cut short.
    pub fn possible_roles(&self, heading: &str) -> Vec<RankedRole> {
        if let Some(listed) = self.headings.find(heading) {
            return vec![listed];
        }
        let key = name_key(&excerpt(heading));
        let known_headings = &self.headings.by_rank;
        let mut roles = IndexMap::new();
        for (index, known) in known_headings.iter().enumerate() {
            if known.is_one_word && self.is_abbreviation(&key, &known.key) {
                // An abbreviation ranks below every heading that is written in full.
                let rank = known_headings.len() + index;
                roles.entry(known.role).or_insert(RankedRole {
                    role: known.role,
                    rank,
                });
            }
        }
        roles.into_values().collect()
    }

    /// Returns the role of a heading, in full or cut short, if it can have only one.
    pub fn only_role(&self, heading: &str) -> Option<ColumnRole> {
        match self.possible_roles(heading).as_slice() {
            [only] => Some(only.role),
            _ => None,
        }
    }

    /// Works out what a heading means, where it can mean only one thing.
    pub fn parse_heading(&self, text: &str) -> Option<HeadingMeaning> {
        if let Some(cached) = self.heading_cache.borrow().get(text) {
            return cached.clone();
        }
        let meaning = self.parse_heading_uncached(&excerpt(text));
        let mut cache = self.heading_cache.borrow_mut();
        if cache.len() < MAX_CACHED_HEADINGS {
            cache.insert(text.into(), meaning.clone());
        }
        meaning
    }

    /// Returns the role alone of [`Lexicon::parse_heading`].
    pub fn heading_role(&self, text: &str) -> Option<ColumnRole> {
        Some(self.parse_heading(text)?.role)
    }

    /// Finds the trait in a heading such as "Forces", "Forces dots" or "Forces (1-5)".
    pub fn trait_in_heading(&self, text: &str) -> Option<String> {
        let without_rating_word = match text.rsplit_once(' ') {
            Some((rest, last)) if RATING_WORDS.contains(&name_key(last).as_str()) => rest,
            _ => text,
        };
        let before_brackets = text.split('(').next().unwrap_or(text).trim();
        let candidates = [text, without_rating_word, before_brackets];
        let name = candidates
            .into_iter()
            .find(|name| self.is_trait_or_path(name))?;
        Some(name.into())
    }

    /// Finds the points that an unknown heading names, as "Mana after the fight" does. A rate such
    /// as "Mana per day" is plainly not how many there are, and gives `None`.
    pub fn points_in_heading(&self, text: &str) -> Option<ColumnRole> {
        let words = name_words(text);
        if contains_any(&words, &RATE_WORDS) {
            return None;
        }
        let mut roles = words.iter().filter_map(|word| self.listed_role(word));
        roles.find(|&role| role.is_points() || role == ColumnRole::Willpower)
    }

    fn parse_heading_uncached(&self, text: &str) -> Option<HeadingMeaning> {
        if let Some(role) = self.listed_role(text) {
            let mut meaning = HeadingMeaning::new(role, AmountKind::from_words(&name_words(text)));
            meaning.is_exact = same_name(role.word(), text);
            return Some(meaning);
        }
        if self.is_trait_or_path(text) {
            return None;
        }
        if let Some(role) = self.only_role(text) {
            let mut meaning = HeadingMeaning::new(role, AmountKind::Unspecified);
            meaning.is_abbreviated = true;
            return Some(meaning);
        }
        self.parse_number_heading(text)
            .or_else(|| self.parse_slashed_heading(text))
            .or_else(|| self.parse_list_heading(text))
    }

    /// Reads a number's name with qualifiers: "Mana left", "Blood pts", "WP (max)" or "Wits (1-5)".
    fn parse_number_heading(&self, text: &str) -> Option<HeadingMeaning> {
        let words = name_words(text);
        let mut subject = String::new();
        for word in &words {
            let is_end_of_scale = text.contains('(') && word.parse::<u16>().is_ok();
            if !is_qualifier(word) && !is_end_of_scale {
                subject += word;
            }
        }
        let role = match self.only_role(&subject) {
            Some(role) if role.is_number() => role,
            _ => self.role_before_specialty(text)?,
        };
        let amount = AmountKind::from_words(&words);
        Some(HeadingMeaning::new(
            qualified_role(role, amount, &words),
            amount,
        ))
    }

    /// Reads a heading with a specialty in brackets: "Occult (Wards)".
    fn role_before_specialty(&self, text: &str) -> Option<ColumnRole> {
        let (before_brackets, _) = text.split_once('(')?;
        self.listed_role(before_brackets).filter(|role| {
            matches!(
                role,
                ColumnRole::Wits | ColumnRole::Occult | ColumnRole::Perception | ColumnRole::Arete
            )
        })
    }

    fn parse_points_heading(&self, text: &str) -> Option<HeadingMeaning> {
        self.parse_number_heading(text)
            .filter(|meaning| meaning.role.is_points())
    }

    /// Reads some points and what follows a slash: "Blood/Mana", "Quintessence/Paradox" or
    /// "Blood Pool/Max per Turn".
    fn parse_slashed_heading(&self, text: &str) -> Option<HeadingMeaning> {
        let (first, rest) = text.split_once('/')?;
        let mut meaning = self.parse_points_heading(first)?;
        if rest
            .split('/')
            .all(|part| self.parse_points_heading(part).is_some())
        {
            meaning.is_any_points = true;
            meaning.amount = AmountKind::from_words(&name_words(text));
            return Some(meaning);
        }
        // "Blood/Turn" is a rate alone, where "Blood Pool/Turn" is the pool and then a rate.
        let is_rate = matches!(name_key(rest).as_str(), "turn" | "round" | "day" | "night");
        if is_rate && meaning.amount != AmountKind::Pool {
            return None;
        }
        meaning.stops_at_slash = true;
        Some(meaning)
    }

    /// Reads a list's name with other words: "Counterspells bought", "Discipline 2",
    /// "Disciplines / Spheres" or "Thaumaturgical Paths".
    fn parse_list_heading(&self, text: &str) -> Option<HeadingMeaning> {
        let mut words = name_words(text);
        if contains_any(&words, &UNOWNED_WORDS) {
            return None;
        }
        words.retain(|word| !OWNED_WORDS.contains(&word.as_str()));
        if let Some(role) = self.list_or_dots_role(&words.concat()) {
            return Some(HeadingMeaning::new(role, AmountKind::Unspecified));
        }
        if contains_any(&words, &MORALITY_WORDS) {
            return None;
        }
        if let Some(role) = self.role_of_joined_lists(text) {
            return Some(HeadingMeaning::new(role, AmountKind::Unspecified));
        }
        let role = self.role_of_list_among_words(&words)?;
        let mut meaning = HeadingMeaning::new(role, AmountKind::Unspecified);
        meaning.has_unknown_words = true;
        Some(meaning)
    }

    /// Reads the key of a list or of its ratings, which may be numbered: "discipline2" or "dots2".
    fn list_or_dots_role(&self, key: &str) -> Option<ColumnRole> {
        let unnumbered = key.trim_end_matches(|c: char| c.is_ascii_digit());
        self.listed_role(unnumbered)
            .filter(|&role| role.is_list() || role == ColumnRole::Dots)
    }

    /// Reads several lists in one heading: "Disciplines / Spheres" or "Spells and Counterspells".
    /// Of their roles, the one that [`ColumnRole`] declares first wins.
    fn role_of_joined_lists(&self, text: &str) -> Option<ColumnRole> {
        let text = text.replace(" and ", "/").replace(" or ", "/");
        let parts = text.split(['/', '&', ',', '+', '(']);
        let roles = parts.filter_map(|part| self.list_or_dots_role(&name_key(part)));
        roles.filter(|role| role.is_list()).min()
    }

    /// Reads a list's name at the end of unknown words, as in "Clan Disciplines". Only purchases
    /// may be named first: "Counterspell families" is a list, but "Magic items" is not of powers.
    fn role_of_list_among_words(&self, words: &[String]) -> Option<ColumnRole> {
        if self.list_or_dots_role(words.first()?) == Some(ColumnRole::Purchases) {
            return Some(ColumnRole::Purchases);
        }
        self.list_or_dots_role(words.last()?)
            .filter(|role| role.is_list())
    }
}

/// Corrects a role whose qualifiers make it another number: "Willpower left" is the points,
/// "Generation dots" is the Background, and "Awareness rating" is the Ability.
fn qualified_role(role: ColumnRole, amount: AmountKind, words: &[String]) -> ColumnRole {
    let counts_points = match amount {
        AmountKind::Current | AmountKind::Pool => true,
        AmountKind::Maximum => false,
        AmountKind::Unspecified | AmountKind::Spent => contains_any(words, &POINTS_WORDS),
    };
    match role {
        ColumnRole::Willpower if counts_points => ColumnRole::WillpowerPoints,
        ColumnRole::Generation if contains_any(words, &["dots"]) => {
            ColumnRole::GenerationBackground
        }
        ColumnRole::Awareness if contains_any(words, &RATING_WORDS) => ColumnRole::AwarenessAbility,
        _ => role,
    }
}
