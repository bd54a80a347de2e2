//! Finding the traits that could change what a character's action does against a power.

use crate::party::{CharacterSheet, EligibilityReason, MissingRequirement};
use crate::question::{Kind, ModifierUse};
use crate::rulebook::keys::Trait;
use crate::rulebook::{Action, CASTING_POOL, Power, Trace, alternative_traits};
use crate::text::names::same_name;

/// A trait that an action reads.
#[derive(PartialEq, Eq, Hash)]
pub enum TraitNeed {
    /// It is part of the pool, so every dot counts.
    Rolled(String),
    /// It opens the action, or a modifier, at this rating, or just by being had.
    Required(String, Option<u16>),
}

/// Lists what an action rolls, and what the character lacks for it against a power at a level.
///
/// What they have already needs no buying, and an action that no trait can open gives nothing.
pub fn needs_of_action(
    sheet: &CharacterSheet,
    action: &Action,
    kind: Kind,
    against: Option<(&Power, u16)>,
    asked: &[ModifierUse],
    trace: &mut Trace,
) -> Vec<TraitNeed> {
    let mut required = Vec::new();
    let mut rolled = Vec::new();
    match sheet
        .check_eligibility(action, kind, against, &[], trace)
        .reason
    {
        EligibilityReason::Prohibited(_) | EligibilityReason::Refused(_) => return Vec::new(),
        EligibilityReason::NotLearnt(traits) => required = traits,
        EligibilityReason::Lacks(missing) => {
            required.extend(missing.into_iter().flat_map(traits_that_meet));
        }
        _ => {}
    }

    for overrides in &action.modifier_overrides {
        let granted_by = overrides.granted_by.read_if(trace, |_| false);
        let is_asked = asked
            .iter()
            .any(|used| same_name(&used.id, &overrides.modifier));
        if is_asked || granted_by.is_some() {
            required.extend(granted_by.clone());
            required.extend_from_slice(overrides.needs.read_if(trace, |_| false));
        }
    }
    // Whom an action can guard may change with any dot of the trait that is matched to the level.
    if let Some((power, _)) = against
        && let Ok(Some(rule)) = sheet.book.rule_against(action, kind, power, trace)
    {
        rolled.extend(rule.needs_at_level.read(trace).as_deref());
    }

    let mut parts = action.access.pool(trace);
    if parts == [CASTING_POOL] && sheet.character.number(CASTING_POOL).is_none() {
        parts = action.access.casting_pool(trace);
    }
    for part in parts {
        rolled.extend(alternative_traits(part));
    }

    let rolled = rolled
        .into_iter()
        .map(|name| TraitNeed::Rolled(name.into()));
    rolled
        .chain(
            required
                .into_iter()
                .map(|needed| TraitNeed::Required(needed.name, needed.rating)),
        )
        .collect()
}

fn traits_that_meet(requirement: MissingRequirement) -> Vec<Trait> {
    let names = match requirement {
        MissingRequirement::Trait(needed) => return vec![needed],
        MissingRequirement::DotInAny(names) => names,
        MissingRequirement::Purchase(purchase, numina) => {
            let purchase = purchase.map(|(name, _)| name);
            purchase.into_iter().chain(numina).collect()
        }
    };
    let with_one_dot = |name| Trait { name, rating: None };
    names.into_iter().map(with_one_dot).collect()
}
