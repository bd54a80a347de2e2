//! A claim and its lines in the game's words, for someone who has seen no flag.

use crate::command::line::CommandLine;
use crate::command::name::CommandName;
use crate::question::{Flag, Input};
use crate::rulebook::{EVERY_ACTION, Rulebook};
use crate::study::claims::{ClaimBounds, ClaimSide, MeasurementSource};
use crate::text::phrase::capitalised;
use crate::toml_tree::Node;
use crate::view::encounter::figure_name;

/// Describes a line, as in "Countering with 6 dice, against 2 successes, for Mage".
pub fn describe_line(text: &str, rulebook: &Rulebook) -> String {
    capitalised(&line_in_words(text, rulebook))
}

fn line_in_words(text: &str, rulebook: &Rulebook) -> String {
    let Ok(line) = CommandLine::parse(text) else {
        return text.into();
    };
    let mut words = match line.command {
        CommandName::Question(kind) => kind.info().gerund.to_owned(),
        CommandName::Encounter => {
            let file = line.args.get(Flag::File).unwrap_or_default();
            return format!("playing the fight {file}");
        }
        CommandName::Xp => "spending experience".into(),
        _ => "the party acts".into(),
    };
    if let Some(pool) = line.args.get(Input::Pool.into()) {
        words += &format!(" with {}", describe_dice(pool));
    }
    for (flag, value) in line.args.iter() {
        let numbers = describe_numbers(value);
        let phrase = match flag {
            // The figure names its threshold.
            Flag::Number(Input::Pool) | Flag::Action | Flag::Threshold => continue,
            Flag::Number(Input::Spell) => format!("against a {numbers}-success spell"),
            Flag::Number(Input::Spend) => format!("spending {numbers}"),
            Flag::Number(Input::Difficulty) => format!("at difficulty {numbers}"),
            Flag::Number(Input::CasterPool) => {
                format!("against a caster's {}", describe_dice(value))
            }
            Flag::Threats => "against a list of threats".into(),
            Flag::Buy => format!("on {value}"),
            Flag::Xp => format!("with {value} xp"),
            Flag::Against => format!("against {value}"),
            Flag::Effect => format!("on {}", value.split(':').next().unwrap_or(value)),
            Flag::With => format!("with {}", rulebook.modifier_label(value).replace('=', " ")),
            _ => format!("{} {numbers}", flag.label().to_lowercase()),
        };
        words += &format!(", {}", phrase.trim_end());
    }
    if let Some(actions) = line.args.get(Flag::Action) {
        words += &format!(", for {}", describe_actions(actions, rulebook));
    }
    words
}

fn describe_numbers(text: &str) -> String {
    let spaced: Vec<&str> = text.split(',').map(str::trim).collect();
    spaced.join(" or ").replace("..", " to ")
}

fn describe_dice(pool: &str) -> String {
    match pool.trim() {
        "1" => "1 die".into(),
        pools => format!("{} dice", describe_numbers(pools)),
    }
}

fn describe_actions(names: &str, rulebook: &Rulebook) -> String {
    let label_of = |name: &str| match rulebook.action(name.trim()) {
        Some(action) => action.label.clone(),
        None if name == EVERY_ACTION => "every action".into(),
        None => name.trim().into(),
    };
    let labels: Vec<String> = names.split(',').map(label_of).collect();
    labels.join(" and ")
}

/// Describes a claim that `says` nothing by its figure, its question and whom it is about.
pub fn describe_claim(claim: &Node, first_side: &ClaimSide, bounds: &ClaimBounds) -> String {
    let measurement = &first_side.measurements[0];
    let rulebook = &measurement.rulebook;
    let line_of = |key: &str| {
        let line = claim.optional_text(key).ok()??;
        Some(line_in_words(&line, rulebook))
    };
    let question = line_of("question").unwrap_or_default();
    let mut words = format!("{}, when {question}", describe_figure(first_side));
    if let Some(other) = line_of("relative-to") {
        words += &format!(", compared with {other}");
    }

    let names_actions = matches!(measurement.source, MeasurementSource::Question(..));
    let entries_of = |key: &str| {
        let mut entries = claim.list_of(key, Node::text).unwrap_or_default();
        if names_actions {
            for entry in &mut entries {
                *entry = describe_entry(entry, rulebook);
            }
        }
        entries
    };
    let order = entries_of("order");
    let each = entries_of("each");
    if !order.is_empty() {
        let relation = match bounds.low {
            Some(low) if low > 1.0 => " ahead of ",
            Some(low) if low < 1.0 => " measured against ",
            _ => " level with or ahead of ",
        };
        words += &format!(": {}", order.join(relation));
    } else if !each.is_empty() {
        words += &format!(": {}", each.join("; "));
    }
    words
}

fn describe_figure(side: &ClaimSide) -> String {
    match &side.measurements[0].source {
        MeasurementSource::Question(_, metric) | MeasurementSource::Party { metric, .. } => {
            metric.label()
        }
        MeasurementSource::Fight(fight, index) => {
            let metric = &fight.encounter.metrics()[*index];
            let mut parts = vec![figure_name(metric)];
            parts.extend(metric.combatant.clone());
            parts.extend(metric.spell.clone());
            if parts.len() == 1 && !metric.qualifier.is_empty() {
                parts.push(metric.qualifier.clone());
            }
            parts.join(": ")
        }
        _ => {
            let (name, qualifier) = &side.metric_columns;
            capitalised(format!("{} {qualifier}", name.replace('_', " ")).trim_end())
        }
    }
}

/// Describes an `ACTION:POOL:SPEND` of `order` or `each`.
fn describe_entry(entry: &str, rulebook: &Rulebook) -> String {
    let mut parts = entry.splitn(3, ':');
    let mut words = describe_actions(parts.next().unwrap_or_default(), rulebook);
    if let Some(pool) = parts.next() {
        words += &format!(" with {}", describe_dice(pool));
    }
    if let Some(spend) = parts.next() {
        words += &format!(", spending {}", describe_numbers(spend));
    }
    words
}
