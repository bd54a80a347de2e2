//! The modifiers that spells put on their bearer's rolls, such as a hex that wounds.
//!
//! A *mix* is the modifiers that some set of spells adds up to. Every roll of a fight is worked out
//! beforehand under every mix, so a combatant need only carry the index of its present one.

use indexmap::{IndexMap, IndexSet};

use super::bit_set::{BitSet, indices_where, members};
use crate::error::{Diagnostic, Result};
use crate::question::{Kind, ModifierUse, Situation};
use crate::rulebook::{Refusal, Rulebook, Trace, WILLPOWER_POINT};
use crate::toml_tree::Node;

/// This bounds the rolls that are worked out, and lets the index of a mix fit in a byte.
const MAX_MIXES: usize = 256;

/// Every mix of modifiers that a combatant could come to bear.
#[derive(Clone)]
pub struct BearerModifiers {
    /// The first mix is the empty one.
    pub mixes: Vec<Vec<ModifierUse>>,
    /// The spells that have any modifiers.
    pub modifying_spells: BitSet,
    /// `mix_after[mix][spell]` is the mix that results from adding the spell's modifiers.
    mix_after: Vec<Vec<u8>>,
}

impl Default for BearerModifiers {
    fn default() -> BearerModifiers {
        BearerModifiers {
            mixes: vec![Vec::new()],
            modifying_spells: 0,
            mix_after: Vec::new(),
        }
    }
}

impl BearerModifiers {
    /// Reads the `with` key of each spell, and lists the mixes that they can make.
    pub fn read(spells: &[&Node], book: &Rulebook, trace: &mut Trace) -> Result<BearerModifiers> {
        let mut by_spell = Vec::new();
        for spell in spells {
            by_spell.push(read_spell_modifiers(spell, book, trace)?);
        }

        let mut mixes = IndexSet::from([Vec::new()]);
        for (modifiers, spell) in by_spell.iter().zip(spells) {
            for mix in 0..mixes.len() {
                mixes.insert(stack_modifiers(&mixes[mix], modifiers, book, trace));
            }
            if mixes.len() > MAX_MIXES {
                return Err(spell.error(format_args!(
                    "the spells' modifiers can be mixed in over {MAX_MIXES} ways, which is the \
                     limit. Have some spells share a modifier"
                )));
            }
        }

        let mut mix_after = Vec::new();
        for mix in &mixes {
            let mut after_spell = Vec::new();
            for modifiers in &by_spell {
                let stacked = stack_modifiers(mix, modifiers, book, trace);
                // Spells are added in order and once each, so an unlisted mix is never reached.
                after_spell.push(mixes.get_index_of(&stacked).unwrap_or(0) as u8);
            }
            mix_after.push(after_spell);
        }

        Ok(BearerModifiers {
            mixes: mixes.into_iter().collect(),
            modifying_spells: indices_where(&by_spell, |modifiers| !modifiers.is_empty()),
            mix_after,
        })
    }

    /// Returns the index of the mix that the effects of these spells add up to.
    pub fn mix_for(&self, spells: BitSet) -> u8 {
        let mut mix = 0;
        for spell in members(spells & self.modifying_spells) {
            mix = self.mix_after[usize::from(mix)][spell];
        }
        mix
    }
}

/// Adds to a situation those modifiers of a mix that its action can take.
pub fn apply_mix(
    situation: &Situation,
    mix: &[ModifierUse],
    book: &Rulebook,
    trace: &mut Trace,
) -> Situation {
    let action = situation.action.as_ref().and_then(|id| book.action(id));
    let allowed: Vec<ModifierUse> = mix
        .iter()
        .filter(|modifier| book.allows_modifier(action, situation.kind, &modifier.id, trace))
        .cloned()
        .collect();
    let mut modified = situation.clone();
    if !allowed.is_empty() {
        let stacked = stack_modifiers(&situation.modifiers, &allowed, book, trace);
        modified.modifiers = without_opposites(&stacked, book, trace);
    }
    modified
}

/// Leaves out both of any two modifiers that cannot go together. Spells can bring both on one
/// bearer, and they then cancel out.
fn without_opposites(
    modifiers: &[ModifierUse],
    book: &Rulebook,
    trace: &mut Trace,
) -> Vec<ModifierUse> {
    let mut rules_out = |first: &ModifierUse, second: &ModifierUse| {
        let modifier = book.modifier(&first.id);
        modifier.is_some_and(|modifier| modifier.rules_out(&second.id, trace))
    };
    let mut kept = modifiers.to_vec();
    kept.retain(|one| {
        let mut others = modifiers.iter();
        !others.any(|other| rules_out(one, other) || rules_out(other, one))
    });
    kept
}

/// Returns the modifiers of a mix that apply to a roll which uses no action.
pub fn plain_roll_modifiers(
    mix: &[ModifierUse],
    book: &Rulebook,
    trace: &mut Trace,
) -> Vec<ModifierUse> {
    apply_mix(&Situation::new(Kind::Roll, None), mix, book, trace).modifiers
}

/// Reads and checks the modifiers of one spell, and gives them the rulebook's own names.
fn read_spell_modifiers(
    spell: &Node,
    book: &Rulebook,
    trace: &mut Trace,
) -> Result<Vec<ModifierUse>> {
    let key = spell.get("with").unwrap_or(spell);
    let as_written = Situation {
        modifiers: spell.list_of("with", |name| name.text().map(ModifierUse::once))?,
        ..Situation::new(Kind::Roll, None)
    };
    let modifiers = book
        .resolve_names(&as_written, &[], trace)
        .map_err(|error| Diagnostic::from(error).at(key))?
        .modifiers;

    for ModifierUse { id, .. } in &modifiers {
        let problem = if id == WILLPOWER_POINT {
            "is the roller's to spend".to_owned()
        } else if book.modifier_ids().all(|known| known != *id) {
            format!("is no modifier of {}", book.name)
        } else {
            continue;
        };
        return Err(key.error(format_args!(
            "{id} {problem}. Try one such as wounded=2, harder or automatic"
        )));
    }
    for modifier in &modifiers {
        let max_count = book.max_modifier_count(&modifier.id, trace);
        if modifier.count() > max_count {
            let refusal = Refusal::ModifierTooOften {
                modifier: modifier.id.clone(),
                max: max_count,
            };
            return Err(Diagnostic::from(refusal).at(key));
        }
    }
    Ok(modifiers)
}

/// Adds up two lists of modifiers, as far as each may apply. The result is sorted by name, so that
/// equal mixes compare as equal.
fn stack_modifiers(
    first: &[ModifierUse],
    second: &[ModifierUse],
    book: &Rulebook,
    trace: &mut Trace,
) -> Vec<ModifierUse> {
    let mut counts = IndexMap::<&str, u16>::new();
    for modifier in first.iter().chain(second) {
        *counts.entry(&modifier.id).or_default() += modifier.count();
    }
    counts.sort_keys();

    let mut stacked = Vec::new();
    for (id, count) in counts {
        let times = match count {
            0 => continue,
            1 => 1,
            _ => count.min(book.max_modifier_count(id, trace)),
        };
        stacked.push(ModifierUse {
            id: id.into(),
            times: Some(times),
        });
    }
    stacked
}
