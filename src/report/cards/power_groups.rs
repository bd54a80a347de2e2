//! The powers that one character's action works against, grouped by how it does.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use indexmap::IndexMap;

use crate::party::{Allowed, CharacterSheet, EligibilityReason};
use crate::question::Kind;
use crate::report::reminders::magic::name_power_kind;
use crate::rulebook::{Action, Power, Rulebook, Trace};
use crate::text::phrase::format_list;

/// The levels of a power that a card tells of.
pub const POWER_LEVELS: RangeInclusive<u16> = 1..=5;

/// A list says "any Sphere" only for a kind that has more powers than this.
const FEW_POWERS: usize = 7;
/// It may then name this many exceptions.
const MAX_EXCEPTIONS: usize = 2;
/// Of any other powers, it names this many and counts the rest.
const MAX_NAMES: usize = 60;

/// What some powers change about an action's roll. The default is that they change nothing.
///
/// The order of the fields is that in which a panel's tables are sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PowerTerms {
    /// The powers' kinds in words, if the action has a cost or a limit of its own against them.
    pub special_kinds: Option<String>,
    pub has_half_dice: bool,
}

/// How an action fares against a power that it may be used on.
///
/// The order of the fields is that in which a panel's groups of powers are sorted.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct PowerVerdict {
    pub allowed: Allowed,
    /// Why it is the GM's call, if it is.
    doubt: Option<String>,
    has_half_dice: bool,
    is_free: bool,
    /// See [`PowerTerms::special_kinds`].
    special_kinds: Option<String>,
}

/// A power, and those of its levels that belong to a group.
pub struct PowerLevels<'a> {
    pub power: &'a Power,
    pub levels: Vec<u16>,
}

/// Powers against which an action gets the same verdict.
pub struct PowerGroup<'a> {
    pub verdict: PowerVerdict,
    pub powers: Vec<PowerLevels<'a>>,
}

/// Groups every level of every power that the character may use an action against.
pub fn group_powers<'a>(
    sheet: &CharacterSheet<'a>,
    action: &Action,
    kind: Kind,
    trace: &mut Trace,
) -> Vec<PowerGroup<'a>> {
    let mut groups = BTreeMap::<PowerVerdict, Vec<PowerLevels>>::new();
    for power in sheet.book.powers.all() {
        for level in POWER_LEVELS {
            let Some(verdict) = judge_power(sheet, action, kind, power, level, trace) else {
                continue;
            };
            let members = groups.entry(verdict).or_default();
            match members.last_mut() {
                Some(last) if last.power.name == power.name => last.levels.push(level),
                _ => members.push(PowerLevels {
                    power,
                    levels: vec![level],
                }),
            }
        }
    }
    groups
        .into_iter()
        .map(|(verdict, powers)| PowerGroup { verdict, powers })
        .collect()
}

/// Gives `None` if the rules forbid the action against this power, or the character hasn't learnt
/// it.
fn judge_power(
    sheet: &CharacterSheet,
    action: &Action,
    kind: Kind,
    power: &Power,
    level: u16,
    trace: &mut Trace,
) -> Option<PowerVerdict> {
    let eligibility = sheet.check_eligibility(action, kind, Some((power, level)), &[], trace);
    let allowed = eligibility.allowed();
    if allowed == Allowed::No || eligibility.is_unlearnt {
        return None;
    }
    let doubt = match &eligibility.reason {
        _ if allowed == Allowed::Yes => None,
        EligibilityReason::Caveat(caveat) => Some(caveat.clone()),
        _ => Some("the rules don't say".into()),
    };
    let special_kinds = match sheet.book.rule_against(action, kind, power, trace) {
        Ok(Some(rule)) if rule.has_own_terms() => Some(rule.describe_kinds()),
        _ => None,
    };
    Some(PowerVerdict {
        allowed,
        doubt,
        has_half_dice: eligibility.has_half_dice,
        is_free: eligibility.is_free,
        special_kinds,
    })
}

impl PowerGroup<'_> {
    pub fn terms(&self) -> PowerTerms {
        PowerTerms {
            special_kinds: self.verdict.special_kinds.clone(),
            has_half_dice: self.verdict.has_half_dice,
        }
    }

    /// Names the powers, with anything that sets them apart: "any Sphere; Dominate up to level 4".
    pub fn describe(&self, book: &Rulebook) -> String {
        let mut powers_by_levels = IndexMap::<&[u16], Vec<&Power>>::new();
        for member in &self.powers {
            let powers = powers_by_levels.entry(&member.levels).or_default();
            powers.push(member.power);
        }
        powers_by_levels.sort_by_cached_key(|levels, _| std::cmp::Reverse(levels.len()));

        let mut remarks = Vec::new();
        if self.verdict.has_half_dice {
            remarks.push("with half dice");
        }
        if self.verdict.is_free {
            remarks.push("takes no action");
        }
        remarks.extend(self.verdict.doubt.as_deref());
        let mut parts = Vec::new();
        for (levels, powers) in powers_by_levels {
            let mut part = name_powers(book, &powers);
            if let Some(levels) = describe_levels(levels) {
                let comma = if powers.len() > 1 { "," } else { "" };
                part += &format!("{comma} {levels}");
            }
            if !remarks.is_empty() {
                part += &format!(" ({})", remarks.join("; "));
            }
            parts.push(part);
        }
        parts.join("; ")
    }
}

/// Gives "up to level 4" or the like, or `None` for every level that a card tells of.
fn describe_levels(levels: &[u16]) -> Option<String> {
    if levels.len() == POWER_LEVELS.len() {
        return None;
    }
    let is_from_first = POWER_LEVELS
        .zip(levels)
        .all(|(level, &listed)| level == listed);
    Some(match levels {
        [.., last] if is_from_first && *last > 1 => format!("up to level {last}"),
        _ => format!("at level {}", format_list(levels, "or")),
    })
}

/// Lists some powers. Where they are all or nearly all of a kind, it names the kind.
fn name_powers(book: &Rulebook, powers: &[&Power]) -> String {
    let mut powers_by_kind = IndexMap::<&String, Vec<&str>>::new();
    for power in powers {
        let names = powers_by_kind.entry(power.kind.peek()).or_default();
        names.push(&power.name);
    }
    let mut whole_kinds = Vec::new();
    let mut single_names = Vec::new();
    for (kind, names) in powers_by_kind {
        let others: Vec<&String> = book
            .powers
            .all()
            .filter(|power| power.kind.peek() == kind && !names.contains(&power.name.as_str()))
            .map(|power| &power.name)
            .collect();
        let any = format!("any {}", name_power_kind(kind));
        if names.len() + others.len() <= FEW_POWERS || others.len() > MAX_EXCEPTIONS {
            single_names.extend(names.into_iter().map(String::from));
        } else if others.is_empty() {
            whole_kinds.push(any);
        } else {
            whole_kinds.push(format!("{any} but {}", format_list(others, "or")));
        }
    }
    if single_names.len() > MAX_NAMES {
        let unnamed = single_names.split_off(MAX_NAMES - 1);
        single_names.push(format!("{} more", unnamed.len()));
    }
    format_list(whole_kinds.into_iter().chain(single_names), "and")
}
