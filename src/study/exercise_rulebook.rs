//! Putting a rulebook to every sort of use, to see which of its keys are read.

use super::sample_questions::SampleQuestion;
use crate::fight::{BearerModifiers, PreparedAction};
use crate::party::{Character, CharacterSheet};
use crate::question::{Input, Kind, Question};
use crate::rulebook::keys::Trait;
use crate::rulebook::{Action, Rulebook, Trace};

/// The pool at which every question is asked.
const POOL: u16 = 6;

/// Puts the rulebook to one use after another, until `is_done` accepts the trace or there are no more.
pub fn trace_every_use(rulebook: &Rulebook, is_done: impl Fn(&Trace) -> bool) -> Trace {
    let mut trace = Trace::new(false);
    if is_done(&trace) {
        return trace;
    }
    trace_question(rulebook, None, Kind::Roll, &mut trace);
    trace_question(rulebook, None, Kind::Extended, &mut trace);
    for action in rulebook.actions.iter() {
        if is_done(&trace) {
            return trace;
        }
        for rules in &action.rules {
            trace_question(rulebook, Some(action), rules.kind, &mut trace);
        }
    }
    trace_power_names(rulebook, &mut trace);
    rulebook.trace_xp_prices(&mut trace);
    for character in [Character::default(), character_with_every_trait(rulebook)] {
        let sheet = CharacterSheet::new(rulebook, &character, &mut trace);
        for action in rulebook.actions.iter() {
            if is_done(&trace) {
                return trace;
            }
            trace_eligibility(&sheet, action, &mut trace);
        }
    }
    trace
}

/// Asks one kind of question of an action in every way, both by itself and as a fight would.
fn trace_question(rulebook: &Rulebook, action: Option<&Action>, kind: Kind, trace: &mut Trace) {
    rulebook.default_action(kind, trace);
    let typical =
        SampleQuestion::typical(&[rulebook], kind, action.map(|action| action.id.as_str()));
    for modifier in rulebook.modifiers.iter() {
        if rulebook.allows_modifier(action, kind, &modifier.id, trace) {
            let max_count = *modifier.max_count.read(trace);
            let sample = typical.with_modifier(&modifier.id, Some(max_count));
            sample.prepare(rulebook, POOL, false, trace);
        }
    }
    let typical_inputs = typical.inputs;
    let is_used_in_fights = kind.rules_kind() != Kind::Roll;
    for sample in typical.with_variations(&[rulebook]) {
        for spends_max in [false, true] {
            sample.prepare(rulebook, POOL, spends_max, trace);
        }
        if is_used_in_fights && sample.inputs == typical_inputs {
            let inputs = sample.inputs.with(Input::Pool, POOL);
            let no_modifiers = BearerModifiers::default();
            // Only the trace is wanted, so a refusal does no harm.
            _ = PreparedAction::new(
                rulebook,
                &sample.situation,
                inputs,
                &[],
                &no_modifiers,
                trace,
            );
        }
    }
    if kind == Kind::Counter {
        rulebook.fallback_check(&rulebook.counter.fallback, 3, trace);
    }
}

/// Names each power in every way that the rulebook allows.
fn trace_power_names(rulebook: &Rulebook, trace: &mut Trace) {
    let powers = &rulebook.powers;
    for alias in powers.aliases() {
        if powers.is_trait(alias.peek()) {
            alias.read(trace);
        }
    }
    let mut names: Vec<&String> = powers.all().map(|power| &power.name).collect();
    names.extend(powers.all().flat_map(|power| power.also_called.peek()));
    names.extend(powers.named_uses().map(|named_use| &named_use.name));

    let unweaving = Question::new(Kind::Unweave).input(Input::Level, [1]);
    for name in names {
        let Ok(magic) = powers.parse_magic(name, trace) else {
            continue;
        };
        for power in &magic.powers {
            power.also_called.read(trace);
        }
        magic.apply_to(&unweaving, trace);
        if let Some(named_use) = magic.named_use {
            named_use.is_rolled.read(trace);
        }
    }
}

fn character_with_every_trait(rulebook: &Rulebook) -> Character {
    let at_highest_rating = |name: &str| Trait {
        name: name.into(),
        rating: Some(10),
    };
    Character {
        traits: rulebook
            .powers
            .trait_names()
            .map(at_highest_rating)
            .collect(),
        ..Character::default()
    }
}

/// Asks whether a character may use an action, against each power and with each modifier.
fn trace_eligibility(sheet: &CharacterSheet, action: &Action, trace: &mut Trace) {
    let rulebook = sheet.book;
    let access = &action.access;
    for kind in action.rules.iter().map(|rules| rules.kind) {
        if kind == Kind::Roll {
            continue;
        }
        access.splats.read(trace);
        for rule in &access.power_rules {
            rule.kinds.read(trace);
        }
        access.dice_for_dots(1, false, trace);
        access.casting_pool(trace);

        let modifier_ids = rulebook.modifiers_for(Some(action), kind);
        let modifier_ids: Vec<String> = modifier_ids.into_iter().map(String::from).collect();
        for id in &modifier_ids {
            if let Some(modifier_override) = action.modifier_override(id) {
                modifier_override.granted_by.read(trace);
            }
        }
        sheet.check_eligibility(action, kind, None, &modifier_ids, trace);
        if !access.power_rules.is_empty() {
            for power in rulebook.powers.all() {
                sheet.check_eligibility(action, kind, Some((power, 1)), &modifier_ids, trace);
            }
        }
    }
}
