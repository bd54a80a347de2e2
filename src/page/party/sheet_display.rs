//! Each character's sheet at a glance: the pools, powers and points that matter under the game's rules.

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use super::point_steppers::{PointStepper, describe_points, steppers};
use super::trait_label::{column_label, trait_label};
use crate::party::{
    Character, CharacterSheet, SheetLayout, actions_of_splat, number_role_with, playable_splats,
};
use crate::question::Kind;
use crate::rulebook::{Action, ColumnRole, Rulebook, Trace};
use crate::text::keyword_enum::Word;
use crate::text::phrase::{excerpt, format_list};

/// The lists of the Sheets tab.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SheetsReply {
    sheets: Vec<SheetSummary>,
    /// Why sheets give no odds in this game. It is empty if they do.
    note: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SheetSummary {
    name: String,
    splat: String,
    is_foe: bool,
    /// Each pool, and each other number that matters, with its label.
    numbers: Vec<(String, u16)>,
    /// The powers, spells and purchases, as in "Forces 3".
    powers: Vec<String>,
    steppers: Vec<PointStepper>,
    /// The same points and wounds, in a few words.
    pub points: String,
    /// Why the character gets no odds. It is empty if nothing is amiss.
    note: String,
}

impl SheetsReply {
    pub fn new(book: &Rulebook, characters: &[Character]) -> SheetsReply {
        let note = if book.actions.is_empty() {
            "These rules are just the dice. Sheets are kept here, and no odds depend on them."
                .into()
        } else {
            String::new()
        };
        SheetsReply {
            sheets: summarise_sheets(book, characters),
            note,
        }
    }
}

pub fn summarise_sheets(book: &Rulebook, characters: &[Character]) -> Vec<SheetSummary> {
    let mut layouts = IndexMap::<&str, SheetLayout>::new();
    let mut summaries = Vec::new();
    for character in characters {
        let splat = character.splat_under(book);
        let layout = layouts
            .entry(splat)
            .or_insert_with(|| SheetLayout::new(book, splat));
        summaries.push(SheetSummary::new(book, character, layout));
    }
    summaries
}

impl SheetSummary {
    fn new(book: &Rulebook, character: &Character, layout: &SheetLayout) -> SheetSummary {
        let no_trace = &mut Trace::disabled();
        let sheet = CharacterSheet::new(book, character, no_trace);
        let mut numbers = IndexMap::new();
        let mut missing = IndexSet::new();
        for action in usable_actions(&sheet) {
            match sheet.dice_pool(action, false, no_trace) {
                Ok(0) => {}
                Ok(dice) => {
                    numbers.insert(pool_label(&sheet, action), dice);
                }
                Err(name) => {
                    missing.insert(trait_label(name));
                }
            }
        }

        let note = if character.is_foe {
            String::new()
        } else if let Some(name) = missing.first()
            && numbers.is_empty()
        {
            format!("{name} is not filled in, so there are no odds yet.")
        } else {
            describe_unknown_splat(book, character.splat_under(book))
        };
        // Where the rules have no use for a splat, its sheet is shown as it stands.
        if !character.is_playable_under(book) {
            for owned in &character.traits {
                if let Some(role) = number_role_with(&owned.name, book.resources) {
                    numbers.insert(column_label(role), owned.dots());
                }
            }
        }
        // A pool that is just one power's dots is shown among the powers.
        numbers.retain(|label, _| !layout.powers.contains_key(label));
        for role in [
            ColumnRole::Awareness,
            ColumnRole::Willpower,
            ColumnRole::Generation,
        ] {
            if layout.numbers.contains(role.word())
                && let Some(value) = character.number(role.word())
            {
                numbers.insert(trait_label(role.word()), value);
            }
        }
        SheetSummary {
            name: character.name.clone(),
            splat: character.splat.clone(),
            is_foe: character.is_foe,
            numbers: numbers.into_iter().collect(),
            powers: list_powers(book, character, layout),
            steppers: steppers(character, layout),
            points: describe_points(character, layout),
            note,
        }
    }
}

/// Lists the actions against magic for which the character has what is always needed.
fn usable_actions<'a>(sheet: &CharacterSheet<'a>) -> Vec<&'a Action> {
    let mut actions = actions_of_splat(sheet.book, sheet.character.splat_under(sheet.book));
    actions.retain(|action| {
        let mut needs = action.access.needs.peek().iter();
        works_against_magic(action)
            && needs.all(|needed| sheet.has_trait(needed, &mut Trace::disabled()))
    });
    actions
}

fn works_against_magic(action: &Action) -> bool {
    action.rules.iter().any(|rules| rules.kind != Kind::Roll)
}

/// Names a pool by its traits, as "Wits + Occult", where it is simply their sum.
fn pool_label(sheet: &CharacterSheet, action: &Action) -> String {
    if let Some(name) = action.access.pool_name() {
        return name;
    }
    if *action.access.dice_per_dot.peek() != 1 {
        return format!("{} dice", action.label);
    }
    let parts = action.access.casting_pool(&mut Trace::disabled());
    if parts.is_empty() || sheet.character.number(ColumnRole::Pool.word()).is_some() {
        return trait_label(ColumnRole::Pool.word());
    }
    parts.join(" + ")
}

/// Lists the traits that are not shown as numbers: those that the rules use, or all of them for a
/// splat that the rules don't know.
fn list_powers(book: &Rulebook, character: &Character, layout: &SheetLayout) -> Vec<String> {
    let no_trace = &mut Trace::disabled();
    let key_of = |name: &str| book.powers.canonical_key(name, &mut Trace::disabled());
    let mut powers = Vec::new();
    for owned in &character.traits {
        let key = key_of(&owned.name);
        let is_among = |names: &IndexSet<String>| names.iter().any(|name| key_of(name) == key);
        let is_number =
            number_role_with(&owned.name, book.resources).is_some() || is_among(&layout.numbers);
        let is_used = book.powers.knows_trait(&owned.name) || !character.is_playable_under(book);
        if is_number || !is_used || owned.dots() == 0 {
            continue;
        }
        let is_power = book.powers.power(&owned.name, no_trace).is_some();
        if !is_power && (is_among(&layout.spells) || is_among(&layout.purchases)) {
            powers.push(owned.name.clone());
        } else {
            powers.push(owned.to_string());
        }
    }
    powers
}

/// Says that a game with magic has nothing for a splat to do. It is empty if that is not so.
pub fn describe_unknown_splat(book: &Rulebook, splat: &str) -> String {
    let known = playable_splats(book);
    let has_action = actions_of_splat(book, splat)
        .into_iter()
        .any(works_against_magic);
    if known.is_empty() || has_action || book.has_actions_for_splat(splat) {
        return String::new();
    }
    format!(
        "{} has no rules for the splat \"{}\", so this character is kept but gets no odds. Its splats are {}.",
        book.title,
        excerpt(splat),
        format_list(known, "and")
    )
}
