//! Sentences for what differs between two rulebooks, and for keys that have no effect.

use indexmap::{IndexMap, IndexSet};

use super::grid::metric_table_cell;
use super::phrases::{
    describe_activity, describe_circumstances, describe_opposition, name_effect_group,
};
use crate::question::{Input, Inputs, Situation};
use crate::render::Document;
use crate::rulebook::keys::KeyValue;
use crate::rulebook::{Key, RuleChange};
use crate::study::Cell;
use crate::study::ability_changes::Ability;
use crate::study::rank_reversals::RankReversal;
use crate::study::rulebook_survey::RulebookSurvey;
use crate::study::sample_questions::SampleQuestion;
use crate::study::unused_keys::{UnusedKey, UnusedReason};
use crate::text::names::same_name;
use crate::text::phrase::{capitalised, format_count, format_dice, format_list};

/// Stands where an action's label would, for a roll that uses no action.
pub const PLAIN_DICE_LABEL: &str = "Plain dice";
/// A list of more actions than this names the first few, and counts the rest.
const MAX_LISTED_ACTIONS: usize = 4;

/// Puts one change to a rulebook in a full sentence.
pub fn describe_rule_change(change: &RuleChange) -> String {
    let text = match change {
        RuleChange::Altered { old, new } => describe_altered_key(old, new),
        RuleChange::Added(keys) => {
            // The first key is the one that was added, and any others lie within it.
            let mut text = keys[0].sentence();
            let within: IndexSet<String> = keys[1..].iter().map(|key| key.sentence()).collect();
            if !within.is_empty() {
                let within: Vec<String> = within.into_iter().collect();
                text += &format!(": {}", within.join("; "));
            }
            text
        }
        RuleChange::Removed(keys) => describe_removed_key(&keys[0]),
    };
    capitalised(&text) + "."
}

fn describe_altered_key(old: &Key, new: &Key) -> String {
    if let KeyValue::Whole(from) = &old.value
        && let KeyValue::Whole(to) = &new.value
        && old.spec.label == new.spec.label
    {
        let owner = &new.owner().heading;
        format!("{owner}: {} goes from {from} to {to}", new.spec.label)
    } else {
        new.sentence()
    }
}

/// States the rule that holds once the key is gone.
fn describe_removed_key(key: &Key) -> String {
    let value = if key.is_table() {
        KeyValue::Flag(false)
    } else {
        key.spec.default_value()
    };
    key.spec.sentence(key.owner(), &value).unwrap_or_default()
}

fn describe_ability(ability: &Ability) -> String {
    match *ability {
        Ability::Answer(kind) => kind.info().verb_phrase.into(),
        Ability::Spend(kind, max_spend) => {
            let points = format_count(max_spend, "point", "points");
            format!("spend {points} to {kind}")
        }
        Ability::Strip { harmful, mental } => {
            let sort = if harmful { "harmful" } else { "helpful" };
            match mental {
                None => format!("remove {sort} effects"),
                Some(true) => format!("remove {sort} mental effects"),
                Some(false) => format!("remove {sort} effects that aren't mental"),
            }
        }
        Ability::CounterUnannounced => "counter unannounced".into(),
    }
}

/// Joins the labels of actions, as in "Mage, Sorcerer, Vampire and 3 others".
pub fn join_action_labels(labels: &[&str]) -> String {
    if labels.len() <= MAX_LISTED_ACTIONS {
        return format_list(labels, "and");
    }
    let (named, others) = labels.split_at(MAX_LISTED_ACTIONS - 1);
    format!("{} and {} others", named.join(", "), others.len())
}

/// Lists what the variant allows and the base did not.
pub fn describe_newly_possible(survey: &RulebookSurvey) -> Vec<String> {
    let mut lines = describe_ability_changes(survey, true);
    lines.extend(describe_permission_changes(survey, true));
    lines
}

/// Lists what the base allowed and the variant does not.
pub fn describe_no_longer_possible(survey: &RulebookSurvey) -> Vec<String> {
    let mut lines = describe_ability_changes(survey, false);
    lines.extend(describe_permission_changes(survey, false));
    lines
}

/// Says what actions gain, or else what they lose. Those that change alike share a sentence.
fn describe_ability_changes(survey: &RulebookSurvey, are_gains: bool) -> Vec<String> {
    let mut labels_by_change = IndexMap::<String, Vec<&str>>::new();
    for changes in &survey.ability_changes {
        let (abilities, verb, conjunction) = if are_gains {
            (&changes.gained, "can now", "and")
        } else {
            (&changes.lost, "can no longer", "or")
        };
        if !abilities.is_empty() {
            let abilities = format_list(abilities.iter().map(describe_ability), conjunction);
            let labels = labels_by_change.entry(format!("{verb} {abilities}"));
            labels.or_default().push(&changes.action_label);
        }
    }
    let describe = |(change, labels): (String, Vec<&str>)| {
        format!("{} {change}.", join_action_labels(&labels))
    };
    labels_by_change.into_iter().map(describe).collect()
}

/// Lists the situations that are now allowed, or else now refused. Each is told once, for all the
/// actions that it is true of, with the reason that the first of them is given.
fn describe_permission_changes(survey: &RulebookSurvey, are_allowed: bool) -> Vec<String> {
    let mut by_situation = IndexMap::new();
    for change in &survey.permission_changes {
        if change.refusal.is_none() == are_allowed
            && !uses_one_sided_modifier(survey, &change.sample)
        {
            let label = change.action_label.as_deref();
            let situation = describe_sample(label.map(|_| ""), &change.sample);
            let (_, labels) = by_situation
                .entry(situation)
                .or_insert((change, Vec::new()));
            labels.extend(label);
        }
    }

    let mut lines = Vec::new();
    for (change, labels) in by_situation.into_values() {
        let actions = change
            .action_label
            .as_ref()
            .map(|_| join_action_labels(&labels));
        let question = describe_sample(actions.as_deref(), &change.sample);
        lines.push(match &change.refusal {
            None => format!("{question}. This is now allowed."),
            Some(refusal) => {
                // Any later sentence tells the designer how to mend it, which is no news to others.
                let message = refusal.message(survey.basis.audience);
                let reason = message.split(". ").next().unwrap_or_default();
                format!("{question}. This is no longer allowed: {reason}.")
            }
        });
    }
    lines
}

/// Tells whether a sample has a modifier that was added or taken away, which the list of changed
/// rules has already said.
fn uses_one_sided_modifier(survey: &RulebookSurvey, sample: &SampleQuestion) -> bool {
    survey
        .changes
        .iter()
        .any(|change| match change.key().path()[..] {
            ["modifier", id] => {
                let mut modifiers = sample.situation.modifiers.iter();
                modifiers.any(|modifier| same_name(&modifier.id, id))
            }
            _ => false,
        })
}

/// Gives, for example, "Mage, countering: against a level 3 power, cast with 3 successes". A
/// modifier goes by its id, which both of the compared rulebooks know.
pub fn describe_sample(action_label: Option<&str>, sample: &SampleQuestion) -> String {
    let activity = match action_label {
        Some(label) => describe_activity(&sample.situation, label),
        None => PLAIN_DICE_LABEL.into(),
    };
    let details = describe_sample_details(sample, &str::to_owned);
    if details.is_empty() {
        activity
    } else {
        format!("{activity}: {}", details.join(", "))
    }
}

/// Gives a phrase for each part of a sample but its action, pool and spend.
pub fn describe_sample_details(
    sample: &SampleQuestion,
    label_modifier: &dyn Fn(&str) -> String,
) -> Vec<String> {
    let situation = &sample.situation;
    let mut details = Vec::new();
    if let Some(base) = sample.inputs[Input::Difficulty] {
        details.push(format!("base difficulty {base}"));
    }
    for are_harmful in [false, true] {
        let effects = situation.effects.iter();
        let alike = effects.filter(|effect| effect.harmful == are_harmful);
        let strengths: Vec<_> = alike.map(|effect| effect.strength).collect();
        if !strengths.is_empty() {
            let group = name_effect_group(are_harmful, strengths.len());
            details.push(format!(
                "{group} at strength {}",
                format_list(strengths, "and")
            ));
        }
    }
    details.extend(describe_case(
        situation,
        sample.inputs,
        true,
        label_modifier,
    ));
    details
}

/// Gives phrases for what is opposed and what goes into the roll.
fn describe_case(
    situation: &Situation,
    inputs: Inputs,
    mentions_default_level: bool,
    label_modifier: &dyn Fn(&str) -> String,
) -> Vec<String> {
    let mut phrases = Vec::new();
    let opposition = describe_opposition(situation, inputs, mentions_default_level);
    if !opposition.is_empty() {
        phrases.push(format!("against {opposition}"));
    }
    phrases.extend(describe_circumstances(situation, inputs, label_modifier));
    phrases
}

/// Adds a list of the actions that others have overtaken, with one sentence for each.
pub fn add_rank_reversals(document: &mut Document, reversals: &[RankReversal]) {
    let mut by_overtaken_action = IndexMap::<_, Vec<&RankReversal>>::new();
    for reversal in reversals {
        let [_, behind] = &reversal.cells;
        let situation = &behind.context.situation;
        let key = (situation.kind, &situation.action, reversal.was_tied);
        by_overtaken_action.entry(key).or_default().push(reversal);
    }
    let sentences = by_overtaken_action
        .values()
        .map(|group| describe_overtaken_action(group));
    document.add_list("Actions that change places:", sentences);
}

/// All the reversals have the same action behind, on the same question.
fn describe_overtaken_action(reversals: &[&RankReversal]) -> String {
    let first = reversals[0];
    let [_, behind_cell] = &first.cells;
    let name_with_figure = |cell: &Cell| {
        let figure = metric_table_cell(cell, &first.metric).text_for_sentence();
        format!("{} ({figure})", cell.context.action_label)
    };
    let behind = name_with_figure(behind_cell);
    let ahead_cells = reversals.iter().map(|reversal| &reversal.cells[0]);
    let ahead = format_list(ahead_cells.map(name_with_figure), "and");

    let all_cells = reversals.iter().flat_map(|reversal| &reversal.cells);
    let level = all_cells.filter_map(|cell| cell.inputs[Input::Level]).max();
    let inputs = behind_cell.inputs.with(Input::Level, level);
    let situation = &behind_cell.context.situation;
    let mut details = vec![format_dice(inputs[Input::Pool].unwrap_or(0))];
    details.extend(describe_case(situation, inputs, false, &str::to_owned));

    let activity = situation.kind.info().gerund;
    let old_rank = if first.was_tied { "level" } else { "ahead" };
    format!(
        "At {activity}, {behind} is now behind {ahead}. It used to be {old_rank}. \
         The figure is \"{}\", with {}.",
        first.metric.label(),
        details.join(", "),
    )
}

/// Says that a key of a rulebook has no effect, and why.
pub fn describe_unused_key(key: &UnusedKey) -> String {
    let reason = match &key.reason {
        UnusedReason::Overruled(overruling_key) => format!("`{overruling_key}` overrules it"),
        UnusedReason::Unread("") => "no question under these rules reads it".into(),
        UnusedReason::Unread(condition) => format!("it matters only {condition}"),
        UnusedReason::NeverRefused => "the action can do this, so it is never refused".into(),
        UnusedReason::UnableAction => "that action is gone, or cannot answer this question".into(),
        UnusedReason::NeverShown => "no answer reads the keys that it is about".into(),
        UnusedReason::NoExample => "these rules lack what that example needs".into(),
    };
    format!("`{}` has no effect: {reason}.", key.path)
}
