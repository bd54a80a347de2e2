//! Names and describes the threat that the party faces.

use crate::question::{Input, Kind};
use crate::rulebook::OpposedMagic;
use crate::study::Cell;
use crate::study::options::{CharacterChoices, PartyOptions, ResolvedThreat};
use crate::text::phrase::{capitalised, format_list};
use crate::view::phrases::{
    describe_activity, describe_circumstances, describe_effects, describe_strength,
    shared_inputs_as_rolled,
};

/// The inputs that belong to whoever acts, and say nothing of the threat.
const CHARACTER_INPUTS: [Input; 4] = [
    Input::Spend,
    Input::Willpower,
    Input::Generation,
    Input::Budget,
];

/// Names a threat briefly, as the CSV's `against` column does.
pub fn threat_name(threat: &ResolvedThreat) -> String {
    if let Some(magic) = &threat.magic {
        return match magic.named_use {
            Some(named_use) if named_use.level.peek().is_some() => named_use.name.clone(),
            Some(named_use) => format!("{} {}", named_use.name, threat.level()),
            None => describe_powers(magic, threat.level()),
        };
    }
    let situation = &threat.question.situation;
    if !situation.effects.is_empty() {
        return format_list(situation.effects.iter().map(|effect| &effect.name), "and");
    }
    match situation.kind {
        Kind::Strip | Kind::Unweave => "a standing effect".into(),
        Kind::Suppress => format!("a {} item", situation.item),
        Kind::Roll | Kind::Counter | Kind::Contest | Kind::Extended => "a spell".into(),
    }
}

/// Lists each power with its level, or with `default_level` where it has none of its own.
fn describe_powers(magic: &OpposedMagic, default_level: u16) -> String {
    let mut powers = Vec::new();
    for (power, level) in magic.powers.iter().zip(&magic.levels) {
        powers.push(format!("{} {}", power.name, level.unwrap_or(default_level)));
    }
    powers.join(", ")
}

/// Goes through the cells of every choice of every character, against one threat.
pub fn party_cells<'a>(
    options: &'a PartyOptions,
    party: &'a [CharacterChoices],
) -> impl Iterator<Item = &'a Cell> + Clone {
    let choices = party.iter().flat_map(|member| &member.choices);
    choices
        .flat_map(|choice| &choice.cells)
        .map(|&index| &options.cells[index])
}

/// Gives, for example, "Countering Dominate 3, against 2 successes, under Modern Nights".
pub fn describe_threat_and_rules(
    options: &PartyOptions,
    threat: &ResolvedThreat,
    party: &[CharacterChoices],
) -> String {
    let description = describe_threat(options, threat, party);
    format!("{description}, under {}", options.rulebook.title)
}

/// Gives, for example, "Countering Dominate 3, against 2 successes".
pub fn describe_threat(
    options: &PartyOptions,
    threat: &ResolvedThreat,
    party: &[CharacterChoices],
) -> String {
    let mut phrases = vec![describe_task(threat)];
    phrases.extend(threat_circumstances(options, threat, party));
    phrases.join(", ")
}

/// Says what is to be done, and to which power or effects.
fn describe_task(threat: &ResolvedThreat) -> String {
    let situation = &threat.question.situation;
    if let Some(magic) = &threat.magic {
        let activity = capitalised(situation.kind.info().gerund);
        let mut text = format!("{activity} {}", threat_name(threat));
        if magic.named_use.is_some() {
            text += &format!(", taken as {}", describe_powers(magic, threat.level()));
        }
        return text;
    }
    if situation.effects.is_empty() {
        return match situation.kind {
            Kind::Counter => "Countering a spell".into(),
            _ => describe_activity(situation, ""),
        };
    }
    let effects = describe_effects(&situation.effects);
    format!("On an {} who has {effects}", situation.target)
}

/// Gives the phrases that hold for the whole party, less what [`describe_task`] has said.
fn threat_circumstances(
    options: &PartyOptions,
    threat: &ResolvedThreat,
    party: &[CharacterChoices],
) -> Vec<String> {
    let cells = party_cells(options, party).filter(|cell| !cell.context.situation.is_bare_roll);
    let mut inputs = shared_inputs_as_rolled(cells);
    for input in CHARACTER_INPUTS {
        inputs = inputs.with(input, None);
    }
    inputs = inputs.with(Input::Level, threat.level());

    let situation = &threat.question.situation;
    let mut phrases = Vec::new();
    if threat.magic.is_none() && threat.level() > 1 {
        phrases.push(format!("at level {}", threat.level()));
    }
    phrases.push(describe_strength(situation, inputs));
    phrases.extend(describe_circumstances(situation, inputs, |id| {
        options.rulebook.modifier_label(id)
    }));
    if let Some(victim) = threat.victim {
        phrases.push(format!("aimed at {}", victim.name));
    }
    if threat.is_together {
        phrases.push("working together".into());
    }
    phrases.retain(|phrase| !phrase.is_empty());
    phrases
}
