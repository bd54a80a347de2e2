//! Changing some numbers and traits of a stored character, and keeping all else as it was written.

use indexmap::IndexMap;

use super::character::Character;
use super::character_record::{CharacterRecord, role_of_heading};
use super::lexicon::Lexicon;
use super::read::{ListedTrait, MAX_LISTED_RATING, parse_trait_list};
use super::roster::Roster;
use crate::error::Result;
use crate::rulebook::{ColumnRole, Rulebook};
use crate::text::keyword_enum::Word;

/// New ratings by name, where a column such as `wits` goes by its word. `None` takes one away.
pub type RatingChanges = IndexMap<String, Option<u16>>;

/// Edits records under some rulebooks.
pub struct RecordEditor<'a> {
    books: &'a [Rulebook],
    lexicon: Lexicon<'a>,
}

impl<'a> RecordEditor<'a> {
    pub fn new(books: &'a [Rulebook]) -> RecordEditor<'a> {
        RecordEditor {
            books,
            lexicon: Lexicon::new(books),
        }
    }

    /// Gives a record a splat and some ratings. Notes, and whatever the rules don't know, stay.
    pub fn change(
        &mut self,
        record: &mut CharacterRecord,
        splat: &str,
        changes: &RatingChanges,
    ) -> Result<()> {
        let before = self.read(record)?;
        let mut wanted = self.ratings_of(&before);
        let mut changed = Vec::new();
        for (name, &rating) in changes {
            let key = self.lexicon.trait_key(name);
            let old = wanted.get(&key).map(|(_, dots)| *dots);
            match rating {
                Some(dots) => wanted.insert(key.clone(), (name.clone(), dots)),
                None => wanted.shift_remove(&key),
            };
            if old != rating {
                changed.push(key);
            }
        }
        if !changed.is_empty() {
            self.take_out(record, &before.splat, &changed, &wanted);
        }
        if before.splat != splat {
            record.insert(ColumnRole::Splat.word().into(), splat.into());
        }

        // What went out with a changed trait, or reads otherwise for the new splat, is written anew.
        let remaining = self.ratings_of(&self.read(record)?);
        for (key, (name, dots)) in &wanted {
            if remaining.get(key).is_none_or(|(_, left)| left != dots) {
                self.write(record, name, *dots);
            }
        }
        Ok(())
    }

    /// Lists what a record holds that no rule reads, such as a note or another game's trait.
    pub fn unread_parts(&mut self, record: &CharacterRecord, splat: &str) -> Vec<String> {
        let mut parts = Vec::new();
        for (heading, cell) in record {
            if self.is_list(heading) {
                for item in self.items_under(heading, cell, splat) {
                    if self.key_of(&item.name, splat).is_none() {
                        parts.push(write_item(&item));
                    }
                }
            } else if self.lexicon.heading_role(heading).is_none()
                && self.key_of(heading, splat).is_none()
            {
                parts.push(format!("{heading}: {cell}"));
            }
        }
        parts
    }

    fn read(&self, record: &CharacterRecord) -> Result<Character> {
        let roster = Roster::from_records(std::slice::from_ref(record), self.books)?;
        Ok(roster.characters.into_iter().next().unwrap_or_default())
    }

    /// Gives the name and the dots of each trait, by its key.
    fn ratings_of(&self, character: &Character) -> IndexMap<String, (String, u16)> {
        let mut ratings = IndexMap::<String, (String, u16)>::new();
        for owned in &character.traits {
            let entry = ratings.entry(self.lexicon.trait_key(&owned.name));
            let (_, dots) = entry.or_insert((owned.name.clone(), 0));
            *dots = owned.dots().max(*dots);
        }
        ratings
    }

    /// Takes out each cell, and each item of a list, that gives one of the `changed` traits. An item
    /// that is only rated anew keeps its place and its remarks.
    fn take_out(
        &mut self,
        record: &mut CharacterRecord,
        splat: &str,
        changed: &[String],
        wanted: &IndexMap<String, (String, u16)>,
    ) {
        // One cell such as "6/7" gives both the Willpower and its points.
        let willpower_keys = [ColumnRole::Willpower, ColumnRole::WillpowerPoints]
            .map(|role| self.lexicon.trait_key(role.word()));
        let mut outdated = changed.to_vec();
        if willpower_keys.iter().any(|key| changed.contains(key)) {
            outdated.extend(willpower_keys);
        }

        for (heading, cell) in std::mem::take(record) {
            if self.is_list(&heading) {
                let items = self.items_under(&heading, &cell, splat);
                let kept = self.keep_items(items.clone(), splat, &outdated, wanted);
                if kept == items {
                    record.insert(heading, cell);
                } else if !kept.is_empty() {
                    record.insert(heading, write_items(&kept));
                }
            } else if self
                .key_of(&heading, splat)
                .is_none_or(|key| !outdated.contains(&key))
            {
                record.insert(heading, cell);
            }
        }
    }

    fn items_under(&mut self, heading: &str, cell: &str, splat: &str) -> Vec<ListedTrait> {
        let is_purchases = self.lexicon.heading_role(heading) == Some(ColumnRole::Purchases);
        self.ungroup(parse_trait_list(cell, &self.lexicon), splat, is_purchases)
    }

    /// Makes each item stand by itself: "Counterspells: Mental" becomes the purchase's full name.
    fn ungroup(
        &mut self,
        items: Vec<ListedTrait>,
        splat: &str,
        mut is_purchases: bool,
    ) -> Vec<ListedTrait> {
        let mut ungrouped = Vec::new();
        for mut item in items {
            let is_known = self.lexicon.is_known_trait(&item.name);
            let may_be_purchase = is_purchases && !(is_known && item.rating.is_some());
            if may_be_purchase
                && let Some(name) = self
                    .lexicon
                    .match_purchase(splat, &item.name)
                    .accepted_name()
            {
                item.name = name.into();
            } else if let Some(role) = self.lexicon.listed_role(&item.name)
                && role.is_list()
                && !is_known
            {
                is_purchases = role == ColumnRole::Purchases;
                ungrouped.extend(self.ungroup(item.bracketed, splat, is_purchases));
                continue;
            }
            ungrouped.push(item);
        }
        ungrouped
    }

    fn keep_items(
        &mut self,
        items: Vec<ListedTrait>,
        splat: &str,
        outdated: &[String],
        wanted: &IndexMap<String, (String, u16)>,
    ) -> Vec<ListedTrait> {
        let mut kept = Vec::new();
        for mut item in items {
            let key = self.key_of(&item.name, splat);
            let is_outdated = key.as_ref().is_some_and(|key| outdated.contains(key));
            let outer_name = item.name.clone();
            item.bracketed.retain(|inner| {
                // "Purification 4 (favored)" gives "Favored Purification".
                let joined = self
                    .lexicon
                    .trait_key(&format!("{} {outer_name}", inner.name));
                let inner_key = self.key_of(&inner.name, splat).unwrap_or(joined);
                !outdated.contains(&inner_key)
            });
            if !is_outdated {
                kept.push(item);
            } else if let Some((name, dots)) = key.and_then(|key| wanted.get(&key))
                && !self.has_own_column(name)
                && *dots <= MAX_LISTED_RATING
            {
                item.rating = Some(dots.to_string());
                kept.push(item);
            }
        }
        kept
    }

    /// Gives the key of the number or the trait that a heading or an item is about.
    fn key_of(&mut self, typed: &str, splat: &str) -> Option<String> {
        let name = match self.lexicon.heading_role(typed) {
            Some(ColumnRole::GenerationBackground) => ColumnRole::Generation.word().into(),
            Some(ColumnRole::AwarenessAbility) => ColumnRole::Awareness.word().into(),
            Some(role) if role.is_number() => role.word().into(),
            Some(_) if !self.lexicon.is_known_trait(typed) => return None,
            _ => self
                .lexicon
                .match_trait(splat, typed)
                .accepted_name()?
                .to_owned(),
        };
        Some(self.lexicon.trait_key(&name))
    }

    fn is_list(&self, heading: &str) -> bool {
        self.lexicon
            .heading_role(heading)
            .is_some_and(ColumnRole::is_list)
    }

    /// Whether a number is stored in a column, as `wits` and points are, and not in the list.
    fn has_own_column(&self, name: &str) -> bool {
        let mut own = self.books.iter().flat_map(|book| book.resources.own());
        role_of_heading(name).is_some() || own.any(|resource| resource.word() == name)
    }

    fn write(&self, record: &mut CharacterRecord, name: &str, dots: u16) {
        if self.has_own_column(name) || dots > MAX_LISTED_RATING {
            record.insert(name.into(), dots.to_string());
            return;
        }
        let list = record.entry(ColumnRole::Traits.word().into()).or_default();
        if !list.is_empty() {
            list.push_str(", ");
        }
        list.push_str(name);
        if dots != 1 || self.lexicon.rating_matters(name) {
            list.push_str(&format!(" {dots}"));
        }
    }
}

fn write_items(items: &[ListedTrait]) -> String {
    let texts: Vec<String> = items.iter().map(write_item).collect();
    texts.join(", ")
}

fn write_item(item: &ListedTrait) -> String {
    let mut text = item.name.clone();
    if let Some(rating) = &item.rating {
        text += &format!(" {rating}");
    }
    if !item.bracketed.is_empty() {
        text += &format!(" ({})", write_items(&item.bracketed));
    }
    text
}
