//! Turning a draft into a character, by reading its splat, side, numbers and traits.

use super::cell_numbers::MAX_STARTING_DOTS;
use super::column::ColumnContent;
use super::damaged_cell::describe_damage;
use super::draft::{CharacterDraft, DraftField};
use super::number_reader::NumberReader;
use super::read_log::ReadLog;
use super::side::is_foe;
use super::splat::find_splat;
use super::trait_list::{ListedTrait, parse_trait_list};
use super::trait_ratings::{TraitRatings, may_be_morality};
use super::trait_reader::TraitReader;
use crate::error::Result;
use crate::party::character::Character;
use crate::party::lexicon::Lexicon;
use crate::rulebook::ColumnRole;
use crate::rulebook::keys::Trait;
use crate::text::keyword_enum::Word;
use crate::text::names::MAX_NAME_CHARS;
use crate::text::phrase::excerpt;

/// The points that one splat has and another doesn't.
const SPLAT_POINTS: [ColumnRole; 3] = [
    ColumnRole::Mana,
    ColumnRole::Vitae,
    ColumnRole::Quintessence,
];

/// The order in which fields are read. Where two disagree, the earlier wins.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum FieldPrecedence {
    /// A column of its own under the rules' word for it, such as `wits` or "Auspex".
    ExactColumn,
    /// A list under the rules' word for it, such as `traits`.
    ExactList,
    Other,
}

/// Builds a character from each draft.
pub fn build_characters(
    drafts: &[CharacterDraft],
    lexicon: &mut Lexicon,
    log: &mut ReadLog,
) -> Result<Vec<Character>> {
    let mut characters = Vec::new();
    for draft in drafts {
        characters.push(build_character(draft, lexicon, log)?);
    }
    remark_if_awareness_is_small(&characters, log);
    Ok(characters)
}

fn build_character(
    draft: &CharacterDraft,
    lexicon: &mut Lexicon,
    log: &mut ReadLog,
) -> Result<Character> {
    check_cells(draft, lexicon, log)?;
    let splat = find_splat(draft, lexicon, log)?;
    let is_foe = is_foe(draft, log)?;
    let traits = read_traits(draft, &splat, lexicon, log)?;
    for owned in &traits {
        if owned.rating.is_none() && lexicon.rating_matters(&owned.name) {
            log.unrated_powers.insert(owned.name.clone());
        }
    }
    let name = without_formula_guard(&draft.name).to_owned();
    let character = Character {
        name,
        splat,
        is_foe,
        traits,
    };
    remark_on_other_splats_points(&character, lexicon, log);
    Ok(character)
}

/// Refuses a name that is too long, and any cell that matters and that a spreadsheet has damaged.
fn check_cells(draft: &CharacterDraft, lexicon: &Lexicon, log: &mut ReadLog) -> Result<()> {
    if draft.name.chars().count() > MAX_NAME_CHARS {
        let message = format!("the `name` must have 1 to {MAX_NAME_CHARS} characters. Shorten it.");
        return Err(draft.position.error(message));
    }
    if let Some(damage) = describe_damage(&draft.name) {
        log.refuse(draft.position, format!("the name {damage}."))?;
    }
    for field in &draft.fields {
        let heading = &field.column.heading;
        if let Some(damage) = describe_damage(&field.text)
            && (!field.column.is_ignored() || lexicon.implies_splat(heading))
        {
            log.refuse(
                field.position,
                format!("the cell for \"{heading}\" {damage}."),
            )?;
        }
    }
    Ok(())
}

/// Reads the character's numbers, and after them their other traits.
fn read_traits(
    draft: &CharacterDraft,
    splat: &str,
    lexicon: &mut Lexicon,
    log: &mut ReadLog,
) -> Result<Vec<Trait>> {
    let mut fields: Vec<&DraftField> = draft.fields.iter().collect();
    // What may be a morality comes last, when it is known whether there are other traits.
    fields.sort_by_key(|field| (precedence(field), may_be_morality(field)));

    let mut reader = TraitReader {
        lexicon,
        log,
        splat,
        has_list_of_powers: fields
            .iter()
            .any(|field| field.column.has_role(ColumnRole::Traits)),
        numbers: NumberReader::default(),
        traits: TraitRatings::default(),
    };
    for field in fields {
        match field.column.content {
            ColumnContent::Role(role) if role.is_list() => reader.read_list_field(field)?,
            ColumnContent::Role(role) if role.is_number() => {
                reader.read_number_field(role, field)?
            }
            ColumnContent::Role(_) => {}
            ColumnContent::SplatPoints => {
                if let Some(&role) = points_of_splat(splat, reader.lexicon).first() {
                    reader.read_number_field(role, field)?;
                }
            }
            ColumnContent::TraitRating | ColumnContent::PurchaseTick => {
                reader.read_rating_field(field)?
            }
            ColumnContent::Ignored => warn_of_ignored_powers(field, reader.lexicon, reader.log),
        }
    }
    let mut traits = reader.numbers.into_traits(reader.log);
    traits.extend(reader.traits.into_traits());
    Ok(traits)
}

fn precedence(field: &DraftField) -> FieldPrecedence {
    if !field.column.is_exact {
        FieldPrecedence::Other
    } else if field.column.is_list() {
        FieldPrecedence::ExactList
    } else {
        FieldPrecedence::ExactColumn
    }
}

/// Takes off the apostrophe that our own CSV puts before a name such as "=Ash", which a spreadsheet
/// would run as a formula.
fn without_formula_guard(name: &str) -> &str {
    match name.strip_prefix('\'') {
        Some(rest) if rest.starts_with(['=', '+', '-', '@']) => rest,
        _ => name,
    }
}

/// Warns if an ignored field holds a rated power or a spell, as when a list has spilt into "Notes".
fn warn_of_ignored_powers(field: &DraftField, lexicon: &Lexicon, log: &mut ReadLog) {
    let text = excerpt(&field.text);
    let would_count = |item: &ListedTrait| {
        lexicon.is_known_trait(&item.name)
            && (item.rating.is_some() || !lexicon.rating_matters(&item.name))
    };
    if !parse_trait_list(&text, lexicon).iter().any(would_count) {
        return;
    }
    let heading = match field.column.heading.as_str() {
        "" => "no heading".to_owned(),
        heading => format!("\"{heading}\""),
    };
    log.warn(&heading, || {
        format!(
            "{}: \"{text}\" is under {heading}, which is ignored. If the character has it, put it \
             under \"Powers\".",
            field.position
        )
    });
}

fn points_of_splat(splat: &str, lexicon: &mut Lexicon) -> Vec<ColumnRole> {
    let own_points = lexicon.own_points();
    let used_columns = lexicon.columns_used_by(splat);
    own_points
        .into_iter()
        .chain(SPLAT_POINTS)
        .filter(|role| used_columns.contains(&role.word()))
        .collect()
}

/// Points under another splat's heading, such as a vampire's under "Mana" or "Pool", leave the
/// character's own unknown. This says so.
fn remark_on_other_splats_points(character: &Character, lexicon: &mut Lexicon, log: &mut ReadLog) {
    let is_given = |role: ColumnRole| character.number(role.word()).is_some();
    let splat_points = points_of_splat(&character.splat, lexicon);
    let Some(wanted) = splat_points.first() else {
        return;
    };
    if splat_points.iter().any(|&role| is_given(role)) {
        return;
    }
    let own_points = lexicon.own_points();
    let used_columns = lexicon.columns_used_by(&character.splat);
    let mut candidates = SPLAT_POINTS
        .into_iter()
        .chain(own_points)
        .chain([ColumnRole::Pool]);
    if let Some(given) =
        candidates.find(|&role| is_given(role) && !used_columns.contains(&role.word()))
    {
        let splat = excerpt(&character.splat);
        log.remark(format!(
            "For {splat} characters, {given} is not taken as {wanted}, which is unknown."
        ));
    }
}

/// Notes that Awareness is read as the whole pool, if every value is low enough that the column may
/// have meant the Ability alone.
fn remark_if_awareness_is_small(characters: &[Character], log: &mut ReadLog) {
    let mut highest = None;
    for character in characters {
        if character.number(ColumnRole::Perception.word()).is_none() {
            highest = highest.max(character.number(ColumnRole::Awareness.word()));
        }
    }
    if highest.is_some_and(|awareness| awareness <= MAX_STARTING_DOTS) {
        log.remark(
            "Awareness is taken as the whole pool; if it is only the Ability, head the column \
             \"Awareness Ability\" and give Perception too.",
        );
    }
}
