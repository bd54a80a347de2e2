//! The record that the page keeps of a character, with all that the rules in force can use.

use super::character::Character;
use super::character_record::CharacterRecord;
use super::sheet_layout::SheetLayout;
use crate::rulebook::{ColumnRole, Rulebook};
use crate::text::keyword_enum::Word;

impl Character {
    /// Gives the character's Perception if some action rolls it, alone or in the pool of
    /// Awareness, where xp could raise it. Otherwise no rule reads it, and it is not stored.
    pub(crate) fn rolled_perception(&self, books: &[Rulebook]) -> Option<u16> {
        let column = ColumnRole::Perception.word();
        let perception = self.number(column)?;
        let is_rolled = |book: &Rulebook| {
            let numbers = SheetLayout::new(book, self.splat_under(book)).numbers;
            numbers.contains(column) || numbers.contains(ColumnRole::Awareness.word())
        };
        books.iter().any(is_rolled).then_some(perception)
    }

    pub(crate) fn to_stored_record(&self, books: &[Rulebook]) -> CharacterRecord {
        // A rulebook's own points get a column each, as mana does, and stay out of the list.
        let mut rest = self.clone();
        let mut own_points = Vec::new();
        for resource in books.iter().flat_map(|book| book.resources.own()) {
            if let Some(points) = self.number(resource.word()) {
                own_points.push((resource.word().to_owned(), points.to_string()));
                rest.traits.retain(|owned| owned.name != resource.word());
            }
        }
        let mut record = rest.to_record();
        record.extend(own_points);
        if let Some(perception) = self.rolled_perception(books) {
            record.insert(ColumnRole::Perception.word().into(), perception.to_string());
        }
        record
    }
}
