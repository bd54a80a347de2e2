//! Reading the spells of a fight, and the effects that are borne at its start.

use super::numbers::{allowed_range, default_number, number_or_default, optional_number};
use super::unused_keys::note_unused_keys;
use crate::error::Result;
use crate::fight::bearer_modifiers::{BearerModifiers, plain_roll_modifiers};
use crate::fight::keys::{SPELL_SPEC, SpellTargets};
use crate::fight::spell::{
    BorneEffect, Casting, MAX_DURATION, SCORE_UNITS_PER_POINT, Spell, SpellKind,
};
use crate::mechanic::successes_to_stop;
use crate::mechanic::{Cost, Points, Strength};
use crate::question::{Effect, MAX_EFFECTS};
use crate::rulebook::keys::read_cost;
use crate::rulebook::{Rulebook, Trace};
use crate::text::names::same_name;
use crate::toml_tree::Node;

const MAX_WORTH: f64 = 1000.0;

/// The keys that mean nothing for a spell which leaves no effect.
const LASTING_SPELL_KEYS: [&str; 5] = ["duration", "imbued", "mental", "with", "loses-action"];

/// Reads one `[spell.NAME]` table.
pub fn read_spell(
    node: &Node,
    book: &Rulebook,
    bearer_modifiers: &BearerModifiers,
    trace: &mut Trace,
) -> Result<Spell> {
    node.check_keys(&SPELL_SPEC.child_names())?;
    let name = &node.key;
    let level = number_or_default(node, &SPELL_SPEC, "level")?;
    let casting = read_casting(node, level, book, bearer_modifiers, trace)?;
    let kind = node.require("kind")?.word()?;
    let targets = node.optional("targets", Node::word)?;
    let cost = match node.get_enabled("cost") {
        Some(cost) => read_cost(cost, book.resources)?,
        None => Cost::default(),
    };

    if !matches!(casting, Casting::Rolled(_)) {
        note_unused_keys(node, name, &["difficulty"], trace);
    }
    if kind == SpellKind::Instant {
        note_unused_keys(node, name, &LASTING_SPELL_KEYS, trace);
    }

    let area_strength = match targets {
        Some(SpellTargets::Multi) => Some(book.strip.successes_to_strip(Strength::Area, trace)),
        Some(SpellTargets::Single) | None => None,
    };
    Ok(Spell {
        name: name.clone(),
        kind,
        area_strength,
        is_mental: node.boolean_or_false("mental")?,
        is_unrolled: node.get("rating").is_some(),
        casting,
        cost,
        cost_points: cost.into(),
        level,
        imbued: number_or_default(node, &SPELL_SPEC, "imbued")?,
        duration: optional_number(node, &SPELL_SPEC, "duration")?.unwrap_or(MAX_DURATION),
        item: node.optional_text("item")?,
        worth: node.optional("worth", read_worth)?,
        stuns: node.boolean_or_false("loses-action")?,
    })
}

/// Reads the keys that say how strong a spell is.
fn read_casting(
    node: &Node,
    level: u16,
    book: &Rulebook,
    bearer_modifiers: &BearerModifiers,
    trace: &mut Trace,
) -> Result<Casting> {
    let difficulty = optional_number(node, &SPELL_SPEC, "difficulty")?;
    // Nobody can use a power with fewer dots than its level.
    let max_rating = *allowed_range(&SPELL_SPEC, "rating").end();
    let rating = node.optional("rating", |rating| rating.integer(level..=max_rating))?;
    let pool = optional_number(node, &SPELL_SPEC, "pool")?;
    let is_stored = node.boolean_or_false("stored")?;

    match (pool, rating, is_stored) {
        (None, None, false) => Ok(Casting::Never),
        (Some(pool), None, false) => {
            let difficulty = difficulty
                .unwrap_or_else(|| book.difficulty_or_base(&book.counter.caster_difficulty, trace));
            let mut rolls_by_mix = Vec::new();
            for mix in &bearer_modifiers.mixes {
                let modifiers = plain_roll_modifiers(mix, book, trace);
                rolls_by_mix.push(book.caster_rolls(
                    [pool, difficulty],
                    &modifiers,
                    true,
                    trace,
                )?);
            }
            Ok(Casting::Rolled(rolls_by_mix.into()))
        }
        (None, Some(rating), false) => Ok(Casting::Fixed(successes_to_stop(level, rating))),
        (None, None, true) => {
            let strength = book.strip.successes_to_strip(Strength::Stored, trace);
            Ok(Casting::Fixed(strength))
        }
        _ => Err(node.error(
            "keep just one of `pool`, `rating` and `stored`: each says how strong the spell is",
        )),
    }
}

/// Reads a number of points, and returns it in score units.
fn read_worth(node: &Node) -> Result<i64> {
    let points = node.number()?;
    let units = points * SCORE_UNITS_PER_POINT as f64;
    let is_whole_units = (units - units.round()).abs() < 1e-6;
    if !(0.0..=MAX_WORTH).contains(&points) || !is_whole_units {
        return Err(node.error(format_args!(
            "expected a number from 0 to {MAX_WORTH}, with at most three decimals"
        )));
    }
    Ok(units.round() as i64)
}

/// Reads a combatant's `effects`, and gives each with the index of its spell.
///
/// An effect that is named after a spell is that spell's. For any other, a spell that lasts the
/// whole fight is added to `spells`.
pub fn read_starting_effects(
    combatant: &Node,
    book: &Rulebook,
    spells: &mut Vec<Spell>,
    trace: &mut Trace,
) -> Result<Vec<(usize, BorneEffect)>> {
    let mut effects = Vec::new();
    for node in combatant.list_of("effects", Ok)? {
        let effect = Effect::parse(&node.text()?).map_err(|error| node.error(error))?;
        let index = find_or_add_spell(node, &effect, spells)?;
        let spell = &spells[index];
        if !can_leave(spell, &effect) {
            return Err(node.error(format_args!(
                "this doesn't match the {} of that name. Rename one, or make them agree",
                spell.kind
            )));
        }
        if effects.iter().any(|(earlier, _)| *earlier == index) {
            return Err(node.error("this effect is named twice. Keep one"));
        }
        let successes = book.strip.successes_to_strip(effect.strength, trace);
        effects.push((index, spell.effect(successes, spell.duration)));
    }
    Ok(effects)
}

/// Whether a spell agrees with all that the file says of a starting effect.
fn can_leave(spell: &Spell, effect: &Effect) -> bool {
    spell.kind != SpellKind::Instant
        && (spell.kind == SpellKind::Hex || !effect.harmful)
        && (spell.is_mental || !effect.mental)
}

/// Returns the index of the spell with an effect's name, after adding one if there is none.
fn find_or_add_spell(node: &Node, effect: &Effect, spells: &mut Vec<Spell>) -> Result<usize> {
    if let Some(index) = spells
        .iter()
        .position(|spell| same_name(&spell.name, &effect.name))
    {
        return Ok(index);
    }
    if spells.len() == MAX_EFFECTS {
        return Err(node.error(format_args!(
            "the limit is {MAX_EFFECTS} different spells and effects"
        )));
    }
    spells.push(Spell {
        name: effect.name.clone(),
        kind: if effect.harmful {
            SpellKind::Hex
        } else {
            SpellKind::Buff
        },
        area_strength: None,
        is_mental: effect.mental,
        is_unrolled: false,
        casting: Casting::Never,
        cost: Cost::default(),
        cost_points: Points::default(),
        level: default_number(&SPELL_SPEC, "level"),
        imbued: default_number(&SPELL_SPEC, "imbued"),
        duration: MAX_DURATION,
        item: None,
        worth: None,
        stuns: false,
    });
    Ok(spells.len() - 1)
}
