//! Uses of a rulebook that are aimed at one changed key, for keys that the battery does not reach.
//!
//! A *witness* is a use whose figures, verdicts or events differ between the built-in rulebook and
//! the variation. None of them reads a trace, or prints the sentence that states a house rule,
//! since that would differ whether or not the rule did anything.

use std::path::Path;

use super::fixed_questions::{
    QuestionBattery, describe_cell, describe_options, example_fight, sample_questions,
};
use crate::fight::EncounterFile;
use crate::party::Roster;
use crate::question::{Input, Kind, ModifierUse, Question, Threat};
use crate::rulebook::variations_for_tests::KeyVariation;
use crate::rulebook::{Rulebook, Trace};
use crate::study::answer_exactly;
use crate::study::options::PartyOptions;
use crate::study::sample_questions::SampleQuestion;
use crate::view::eligibility::describe_choice;

/// Puts a rulebook to a use that is chosen for a variation, and describes what comes of it.
type Witness = fn(&KeyVariation, &Rulebook) -> String;

const WITNESSES: &[(&str, Witness)] = &[
    ("the words of refusals", words_of_refusals),
    (
        "the options against a named power",
        options_against_named_powers,
    ),
    (
        "the options with pools from traits",
        options_with_pools_from_traits,
    ),
    (
        "the options against high levels",
        options_against_high_levels,
    ),
    ("the crowded fight", crowded_fight),
    ("a fight with one action", fights_with_one_action),
    ("the prices in experience", prices_in_experience),
    ("a question at the extremes", questions_at_the_extremes),
];

/// Returns the name of the first use that a variation changes.
pub fn find_witness(variation: &KeyVariation) -> Option<&'static str> {
    for &(name, witness) in WITNESSES {
        if witness(variation, variation.base) != witness(variation, &variation.book) {
            return Some(name);
        }
    }
    None
}

/// Returns the dotted key that a variation sets.
pub fn dotted_key(variation: &KeyVariation) -> &str {
    variation.setting.split('=').next().unwrap()
}

/// Lists the texts in single quotes in the value that a variation sets.
pub fn quoted_values(variation: &KeyVariation) -> Vec<&str> {
    variation.setting.split('\'').skip(1).step_by(2).collect()
}

/// Gives the prices and limits of every trait that an action or a built-in price names.
fn prices_in_experience(variation: &KeyVariation, book: &Rulebook) -> String {
    let base = variation.base;
    let priced = base.xp.kinds.iter().flat_map(|kind| kind.traits.peek());
    let no_trace = &mut Trace::disabled();
    let mut text = String::new();
    for name in base.powers.trait_names().chain(priced.map(String::as_str)) {
        if variation.setting.starts_with("xp.")
            && let Some(kind) = book.xp_kind_of(name, no_trace)
        {
            let prices = [0, 1].map(|rating| kind.price_after(rating, no_trace));
            let limits = (kind.most.peek(), kind.never_above.peek());
            text += &format!("{name} {} {prices:?} {limits:?}\n", kind.name);
        }
    }
    text
}

/// Gives every verdict in full, for the key that holds the words of a refusal. The battery leaves
/// those words out, because other keys change them too.
fn words_of_refusals(variation: &KeyVariation, book: &Rulebook) -> String {
    let mut text = String::new();
    if variation.key.spec.name != "never" {
        return text;
    }
    let battery = QuestionBattery::for_game(variation.base);
    for threat in &battery.threats {
        let options =
            PartyOptions::against(book, &battery.roster, threat, &battery.runner, false).unwrap();
        for (_, by_character) in &options.threats {
            for choice in by_character.iter().flat_map(|advice| &advice.choices) {
                text += &describe_choice(choice);
            }
        }
    }
    text
}

/// Takes each name in the key and in its value for a power, which reaches aliases and named uses.
fn options_against_named_powers(variation: &KeyVariation, book: &Rulebook) -> String {
    let roster = &QuestionBattery::for_game(variation.base).roster;
    let mut text = String::new();
    for name in dotted_key(variation)
        .split('.')
        .chain(quoted_values(variation))
    {
        for power in [name.to_owned(), format!("{name} 2")] {
            let threat = Threat::new(Question::new(Kind::Counter)).against(&power);
            text += &options_for(roster, &threat, variation, book);
            let threat = Threat::new(Question::new(Kind::Unweave).input(Input::Spell, [2]));
            text += &options_for(roster, &threat.against(&power), variation, book);
        }
    }
    text
}

/// Asks about every power at a level that few of the roster's traits reach.
fn options_against_high_levels(variation: &KeyVariation, book: &Rulebook) -> String {
    if !dotted_key(variation).contains(".against.") {
        return String::new();
    }
    let mut threat = Threat::new(Question::new(Kind::Counter));
    for power in variation.base.powers.all() {
        threat = threat.against(&format!("{} 5", power.name));
    }
    let roster = &QuestionBattery::for_game(variation.base).roster;
    options_for(roster, &threat, variation, book)
}

/// Asks the options of casters whose pools are added up from their traits. The battery's have
/// their pools stated.
fn options_with_pools_from_traits(variation: &KeyVariation, book: &Rulebook) -> String {
    let battery = QuestionBattery::for_game(variation.base);
    let names = variation.base.powers.trait_names();
    // The two traits that a variation may put in a pool differ from all the rest.
    let dots = |name: &str| match name {
        "Occult" => 2,
        "Arete" => 4,
        _ => 5,
    };
    let traits: Vec<String> = names.map(|name| format!("{name} {}", dots(name))).collect();
    let mut csv = "name,splat,traits\n".to_owned();
    for splat in ["Arcane", "Divine", "Mage", "Vampire", "Sorcerer"] {
        csv += &format!("{splat} caster,{splat},\"{}\"\n", traits.join(", "));
    }
    let mut roster = Roster::read_text("casters", &csv, &[]).unwrap();
    roster
        .characters
        .retain(|character| character.is_playable_under(variation.base));
    let answers = battery
        .threats
        .iter()
        .map(|threat| options_for(&roster, threat, variation, book));
    answers.collect()
}

fn options_for(
    roster: &Roster,
    threat: &Threat,
    variation: &KeyVariation,
    book: &Rulebook,
) -> String {
    let runner = &QuestionBattery::for_game(variation.base).runner;
    match PartyOptions::against(book, roster, threat, runner, false) {
        Ok(options) => describe_options(&options),
        Err(_) => "no answer".into(),
    }
}

/// Plays the example fight with everyone in one place, where a dispel's reach matters. Everyone
/// also has Wits and takes their tactics in reverse, so that held actions have others to fall back on.
fn crowded_fight(variation: &KeyVariation, book: &Rulebook) -> String {
    let is_tactic = |line: &str| line.trim_start().starts_with("{ do =");
    let mut lines: Vec<&str> = example_fight(variation.base).lines().collect();
    lines.retain(|line| !line.starts_with("place =") && !line.starts_with("wits ="));
    for tactics in lines.chunk_by_mut(|first, second| is_tactic(first) && is_tactic(second)) {
        tactics.reverse();
    }
    let text = lines.join("\n").replace(
        "[[side.combatant]]",
        "[[side.combatant]]\nplace = 'here'\nwits = 4",
    );

    log_fights(&text, book)
}

/// Plays the action that the key belongs to, or else the usual counter, under each tactic. Its user
/// acts after an enemy who soon runs out of hexes to cast, and who stands beside another.
fn fights_with_one_action(variation: &KeyVariation, book: &Rulebook) -> String {
    let usual = variation.base.peek_default_action(Kind::Counter).unwrap();
    let action = match dotted_key(variation).split('.').collect::<Vec<_>>()[..] {
        ["action", id, ..] => id,
        _ => &usual.id,
    };
    let fight_for = |verb| {
        format!(
            "rounds = 5
            order = 'file'
            spell.Hex = {{ kind = 'hex', pool = 6 }}
            spell.Bolt = {{ kind = 'instant', pool = 4 }}
            [[side]]
            combatant = [
                {{ name = 'Foe', place = 'there', effects = ['Ward:1'], tactics = [{{ do = 'cast', spell = 'Hex' }}] }},
                {{ name = 'Bystander', place = 'there', effects = ['Ward:1'] }},
            ]
            [[side]]
            [[side.combatant]]
            name = 'Ally'
            [[side.combatant]]
            name = 'User'
            wits = 3
            actions.{action} = 5
            tactics = [{{ do = '{verb}', action = '{action}' }}, {{ do = 'cast', spell = 'Bolt' }}]"
        )
    };
    ["hold", "react", "strip"]
        .map(|verb| log_fights(&fight_for(verb), book))
        .concat()
}

fn log_fights(text: &str, book: &Rulebook) -> String {
    let file = EncounterFile::parse(Path::new("witness.toml"), text).unwrap();
    match file.set_up(book) {
        Ok(encounter) => (0..8)
            .map(|trial| format!("{:?}", encounter.log_trial(1, trial)))
            .collect(),
        Err(_) => "no fight".into(),
    }
}

/// Asks the situations for which either rulebook has rules, with a single die and with the most
/// that can be spent. For a key of a modifier, it also asks each of them with that modifier twice,
/// ten times, and with any that it excludes.
fn questions_at_the_extremes(variation: &KeyVariation, book: &Rulebook) -> String {
    let mut questions = sample_questions(&[variation.base, &variation.book]);
    if let ["modifier", id, ..] = dotted_key(variation).split('.').collect::<Vec<_>>()[..] {
        for mut question in questions.clone() {
            question.situation.modifiers = vec![ModifierUse {
                id: id.into(),
                times: Some(2),
            }];
            questions.push(question.clone());
            question.situation.modifiers[0].times = Some(10);
            questions.push(question.clone());
            if variation.key.spec.name == "excludes" {
                let ids = [id, quoted_values(variation)[0]];
                question.situation.modifiers = ids.map(ModifierUse::once).into();
                questions.push(question);
            }
        }
    }

    let mut prepared = Vec::new();
    let mut trace = Trace::disabled();
    for question in questions {
        let Ok(situation) = book.resolve_names(&question.situation, &[], &mut trace) else {
            continue;
        };
        let question = SampleQuestion {
            situation,
            ..question
        };
        prepared.push(question.prepare(book, 1, false, &mut trace));
        prepared.push(question.prepare(book, 5, true, &mut trace));
    }
    let runner = &QuestionBattery::for_game(variation.base).runner;
    answer_exactly(runner, prepared)
        .iter()
        .map(describe_cell)
        .collect()
}
