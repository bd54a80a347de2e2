//! The roster of a rulebook's typical characters.

use super::character_record::CharacterRecord;
use super::roster::Roster;
use super::sheet_layout::number_role;
use crate::error::{Diagnostic, Result, bad_input};
use crate::rulebook::{ColumnRole, Rulebook};
use crate::text::keyword_enum::Word;
use crate::text::numbers::split_rating;

impl Roster {
    /// Reads the rulebook's `[typical]` table, whose traits are written as on any roster.
    pub(crate) fn typical_of(book: &Rulebook) -> Result<Roster> {
        let is_column =
            |name: &str| number_role(name).is_some() || book.resources.find(name).is_some();
        let mut records = Vec::new();
        for character in &book.stand_ins.characters {
            let mut record = CharacterRecord::new();
            record.insert(ColumnRole::Name.word().into(), character.name.clone());
            record.insert(ColumnRole::Splat.word().into(), character.splat.clone());
            let mut listed = Vec::new();
            for text in &character.traits {
                // Points are read only from a column of their own.
                match split_rating(text) {
                    (name, Some(rating)) if is_column(name) => {
                        record.insert(name.to_lowercase(), rating.into());
                    }
                    _ => listed.push(text.as_str()),
                }
            }
            record.insert(ColumnRole::Traits.word().into(), listed.join(", "));
            records.push(record);
        }
        if records.is_empty() {
            bad_input!(
                "{} has no typical characters. Give it a party of your own, or choose a game that has some.",
                book.title
            );
        }
        Roster::from_records(&records, std::slice::from_ref(book)).map_err(|error| {
            Diagnostic::input_for(|audience| {
                let reason = error.message(audience);
                format!("the typical characters of {}: {reason}", book.title)
            })
        })
    }
}
