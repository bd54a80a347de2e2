//! The form in which a character is edited, which asks only for what their splat has.

use std::ops::RangeInclusive;

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use super::sheet_display::describe_unknown_splat;
use super::trait_label::trait_label_with;
use crate::error::Result;
use crate::mechanic::ResourceList;
use crate::page::form::field::{FormField, Widget};
use crate::party::{
    BASE_GENERATION, Character, CharacterRecord, CharacterSheet, MAX_LISTED_RATING, RecordEditor,
    Roster, SheetLayout, actions_of_splat, allowed_range, number_role, number_role_with,
    playable_splats,
};
use crate::rulebook::keys::Trait;
use crate::rulebook::{ColumnRole, Rulebook, Trace};
use crate::text::keyword_enum::Word;
use crate::text::names::same_name;
use crate::text::phrase::{capitalised, format_list};

/// The form for one character as one splat.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SheetForm {
    /// The splats to choose among. Any other may be typed.
    splats: Vec<String>,
    sections: Vec<SheetSection>,
    lists: Vec<SheetPickList>,
    /// What the character now has, by the name of a field or of a list's option.
    values: IndexMap<String, String>,
    /// Sentences on what the form leaves out.
    notes: Vec<String>,
}

/// Some numbers, each with a stepper.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SheetSection {
    title: &'static str,
    hint: String,
    fields: Vec<FormField>,
}

/// A list from which traits are picked.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SheetPickList {
    title: &'static str,
    add_label: &'static str,
    /// The most dots. It is `None` if the traits are only had or not.
    max_dots: Option<u16>,
    /// The names to pick from, under headings that may be empty.
    groups: Vec<(String, Vec<String>)>,
}

impl SheetForm {
    /// `record` is `None` for a new character, and `splat` is empty until one is chosen.
    pub fn new(
        book: &Rulebook,
        record: Option<&CharacterRecord>,
        splat: &str,
    ) -> Result<SheetForm> {
        let mut form = SheetForm {
            splats: playable_splats(book).into_iter().cloned().collect(),
            sections: Vec::new(),
            lists: Vec::new(),
            values: IndexMap::new(),
            notes: Vec::new(),
        };
        if splat.trim().is_empty() {
            return Ok(form);
        }
        let books = std::slice::from_ref(book);
        let mut record = record.cloned().unwrap_or_default();
        record
            .entry(ColumnRole::Name.word().into())
            .or_insert("Someone".into());
        let stored_splat = record
            .entry(ColumnRole::Splat.word().into())
            .or_insert(splat.into())
            .clone();
        let mut editor = RecordEditor::new(books);
        if stored_splat != splat {
            editor.change(&mut record, splat.trim(), &IndexMap::new())?;
        }
        let character = &Roster::from_records(std::slice::from_ref(&record), books)?.characters[0];

        let splat = character.splat_under(book);
        let layout = layout_with_own_powers(book, character);
        form.add_sections(book, splat, &layout);
        form.add_lists(&layout);
        let sheet = CharacterSheet::new(book, character, &mut Trace::disabled());
        for name in layout.names().chain([ColumnRole::Wounds.word()]) {
            if let Some(dots) = sheet.dots(name, &mut Trace::disabled()) {
                form.values.insert(name.into(), dots.to_string());
            }
        }

        form.notes.push(describe_unknown_splat(book, splat));
        let mut unshown = unshown_traits(book, character, &layout);
        unshown.extend(editor.unread_parts(&record, &character.splat));
        if !unshown.is_empty() {
            form.notes.push(format!(
                "Also on this sheet, and kept: {}.",
                unshown.join(", ")
            ));
        }
        form.notes.retain(|note| !note.is_empty());
        Ok(form)
    }

    fn add_sections(&mut self, book: &Rulebook, splat: &str, layout: &SheetLayout) {
        if !layout.numbers.is_empty() {
            self.sections.push(SheetSection {
                title: "Traits",
                hint: describe_casting_pool(book, splat),
                fields: layout
                    .numbers
                    .iter()
                    .map(|name| number_field(name, book.resources))
                    .collect(),
            });
        }
        if !layout.points.is_empty() {
            let mut fields: Vec<FormField> = layout
                .points
                .iter()
                .map(|name| number_field(name, book.resources))
                .collect();
            fields.push(number_field(ColumnRole::Wounds.word(), book.resources).with_default(0));
            self.sections.push(SheetSection {
                title: "Points in hand",
                hint: "Leave points empty if you don't keep count of them.".into(),
                fields,
            });
        }
    }

    fn add_lists(&mut self, layout: &SheetLayout) {
        let mut by_kind = IndexMap::<String, Vec<String>>::new();
        for (name, kind) in &layout.powers {
            let heading = capitalised(&kind.replace('-', " "));
            by_kind.entry(heading).or_default().push(name.clone());
        }
        for names in by_kind.values_mut() {
            names.sort();
        }
        let ungrouped =
            |names: &IndexSet<String>| vec![(String::new(), names.iter().cloned().collect())];
        self.lists = vec![
            SheetPickList {
                title: "Powers",
                add_label: "Add a power",
                max_dots: Some(MAX_LISTED_RATING),
                groups: by_kind.into_iter().collect(),
            },
            SheetPickList {
                title: "Spells and talents",
                add_label: "Add a spell or talent",
                max_dots: None,
                groups: ungrouped(&layout.spells),
            },
            SheetPickList {
                title: "Bought with experience",
                add_label: "Add a purchase",
                max_dots: None,
                groups: ungrouped(&layout.purchases),
            },
        ];
        self.lists
            .retain(|list| list.groups.iter().any(|(_, names)| !names.is_empty()));
    }
}

/// Gives the splat's layout, with a place for all else of the character's that may change an
/// answer: a power of another kind, or a trait that keeps them from counting as another splat.
fn layout_with_own_powers(book: &Rulebook, character: &Character) -> SheetLayout {
    let no_trace = &mut Trace::disabled();
    let mut layout = SheetLayout::new(book, character.splat_under(book));
    for owned in &character.traits {
        if let Some(power) = book.powers.power(&owned.name, no_trace) {
            layout
                .powers
                .insert(power.name.clone(), power.kind.peek().clone());
        }
    }
    if character
        .rolled_perception(std::slice::from_ref(book))
        .is_some()
    {
        layout.numbers.insert(ColumnRole::Perception.word().into());
    }
    let sheet = CharacterSheet::new(book, character, no_trace);
    for definition in &book.vocabulary.splats {
        let is_included = definition
            .includes
            .iter()
            .any(|name| same_name(name, &character.splat));
        for name in &definition.unless_has {
            if is_included && sheet.dots(name, no_trace).is_some() {
                let column = number_role(name).map(ColumnRole::word);
                layout.numbers.insert(column.unwrap_or(name).into());
            }
        }
    }
    layout
}

/// Lists, as "Wits 3", the character's traits for which the form has no place.
fn unshown_traits(book: &Rulebook, character: &Character, layout: &SheetLayout) -> Vec<String> {
    let key_of = |name: &str| book.powers.canonical_key(name, &mut Trace::disabled());
    let mut shown: IndexSet<String> = layout.names().map(key_of).collect();
    if !layout.points.is_empty() {
        shown.insert(key_of(ColumnRole::Wounds.word()));
    }
    let mut unshown = Vec::new();
    for owned in &character.traits {
        if !shown.contains(&key_of(&owned.name)) {
            let name = trait_label_with(&owned.name, book.resources);
            unshown.push(Trait { name, ..*owned }.to_string());
        }
    }
    unshown
}

/// Says which traits stand in for a casting pool that is left empty, if any do.
fn describe_casting_pool(book: &Rulebook, splat: &str) -> String {
    let mut pools = IndexSet::new();
    for action in actions_of_splat(book, splat) {
        let parts = action.access.casting_pool(&mut Trace::disabled());
        if !parts.is_empty() {
            pools.insert(parts.join(" + "));
        }
    }
    if pools.is_empty() {
        return String::new();
    }
    let pools = format_list(pools, "and");
    format!("Leave the casting pool empty to roll {pools}.")
}

/// Gives the numbers that a trait or a column may hold.
pub fn rating_range(name: &str, resources: ResourceList) -> RangeInclusive<u16> {
    allowed_range(number_role_with(name, resources))
}

fn number_field(name: &str, resources: ResourceList) -> FormField {
    let range = rating_range(name, resources);
    // A generation is counted downward, from the highest that a character starts at.
    let start = match number_role(name) {
        Some(ColumnRole::Generation) => BASE_GENERATION,
        _ => 1,
    };
    let mut widget = Widget::number(range);
    if let Widget::Number { start: first, .. } = &mut widget {
        *first = start.into();
    }
    FormField::new(name, trait_label_with(name, resources), widget)
}
