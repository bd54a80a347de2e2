//! Chooses the rules that a GM screen recalls in words, and words those that only it has.

use indexmap::{IndexMap, IndexSet};

use crate::question::Kind;
use crate::report::example_questions::can_spend;
use crate::report::reminders::dice::{describe_own_dice, dice_reminders, several_roll_reminders};
use crate::report::reminders::magic::{
    caster_reminder, describe_awareness_roll, explain_timing, sharing_reminder, stopping_reminders,
    stripping_reminder, suppressing_reminder,
};
use crate::report::reminders::modifiers::modifier_reminders;
use crate::report::reminders::unweaving::unweaving_reminders;
use crate::report::sheet::{Reminder, format_short_list, join_sentences, read_sentence, verb_for};
use crate::rulebook::keys::StripReach;
use crate::rulebook::{Action, ActionRules, CounterTiming, Rulebook, Trace, TracedValue};
use crate::text::names::same_name;
use crate::text::phrase::{capitalised, format_count, format_ordinal, format_successes};
use crate::view::action_table::{describe_base_difficulty, name_timing};

/// Gives every rule that a screen recalls, with those that matter most first.
pub fn screen_reminders(book: &Rulebook, trace: &mut Trace) -> Vec<Reminder> {
    let mut reminders = dice_reminders(book, trace);
    reminders.extend(spending_reminder(book, trace));
    reminders.extend(generation_reminder(book, trace));
    reminders.extend(countering_reminders(book, trace));
    if book.actions_for(Kind::Strip).next().is_some() {
        reminders.push(stripping_reminder(book, trace));
        reminders.extend(sharing_reminder(book, trace));
        reminders.extend(special_stripping_reminders(book, trace));
    }
    if book.actions_for(Kind::Suppress).next().is_some() {
        reminders.push(suppressing_reminder(book, trace));
    }
    if book.actions_for(Kind::Unweave).next().is_some() {
        reminders.extend(unweaving_reminders(book, trace));
    }
    reminders.extend(own_dice_reminders(book));
    reminders.extend(modifier_reminders(book, trace));
    reminders.extend(short_cast_reminder(book, trace));
    reminders.extend(several_roll_reminders(book, trace));
    reminders.extend(plain_roll_reminders(book, trace));
    reminders.extend(special_term_reminders(book, trace));
    reminders.extend(caveat_reminders(book, trace));
    reminders
}

/// Gives the labels of the actions, under what `describe` says of each.
fn labels_by_description(
    book: &Rulebook,
    mut describe: impl FnMut(&Action) -> Option<String>,
) -> IndexMap<String, Vec<&str>> {
    let mut labels = IndexMap::<String, Vec<&str>>::new();
    for action in book.actions.iter() {
        if let Some(description) = describe(action) {
            labels.entry(description).or_default().push(&action.label);
        }
    }
    labels
}

fn own_dice_reminders(book: &Rulebook) -> Vec<Reminder> {
    let mut reminders = Vec::new();
    for (rule, labels) in labels_by_description(book, |action| describe_own_dice(book, action)) {
        let name = format!("Dice for {}", format_short_list(labels, "and"));
        reminders.push(Reminder::new(name, rule));
    }
    reminders
}

/// Names the actions that reach beyond one target, and those that wear effects down.
fn special_stripping_reminders(book: &Rulebook, trace: &mut Trace) -> Vec<Reminder> {
    let mut reaching = Vec::new();
    let mut wears_down = false;
    for action in book.actions.iter() {
        for rules in action.rules.iter().filter_map(ActionRules::strip_rules) {
            if *rules.reaches.read(trace) == StripReach::Place {
                reaching.push(&action.label);
            }
            wears_down |= *rules.wears_down.read(trace);
        }
    }
    let mut reminders = Vec::new();
    if !reaching.is_empty() {
        let rule = format!(
            "Anyone in the same place is caught by {}.",
            format_short_list(reaching, "and")
        );
        reminders.push(Reminder::new("Bystanders", rule));
    }
    if wears_down {
        let rule = "Successes that fall short still weaken the effect.";
        reminders.push(Reminder::new("Bit by bit", rule));
    }
    reminders
}

/// Gives the rulebook's doubt about each action whose every use is the GM's call.
fn caveat_reminders(book: &Rulebook, trace: &mut Trace) -> Vec<Reminder> {
    let mut reminders = Vec::new();
    let caveat = |action: &Action| action.access.caveat.read(trace).clone();
    for (caveat, labels) in labels_by_description(book, caveat) {
        let name = format_short_list(labels, "and");
        reminders.push(Reminder::new(name, join_sentences([caveat])));
    }
    reminders
}

fn spending_reminder(book: &Rulebook, trace: &mut Trace) -> Option<Reminder> {
    let allows_spending = if book.actions.is_empty() {
        book.shows_spending() && book.max_spend(None, Kind::Extended, 0, &mut Trace::disabled()) > 0
    } else {
        book.actions.iter().any(|action| {
            let mut kinds = action.rules.iter().map(|rules| rules.kind);
            kinds.any(|kind| can_spend(book, action, kind))
        })
    };
    if !allows_spending {
        return None;
    }
    let mut rules = vec![if book.spend.comes_after_roll() {
        read_sentence(&book.spend.when, trace)
    } else {
        read_sentence(&book.spend.lowers_by, trace)
    }];
    for bonus in [&book.spend.adds_dice, &book.spend.adds_successes] {
        if *bonus.peek() > 0 {
            rules.push(bonus.key.sentence());
        }
    }
    if book.actions.is_empty() {
        rules.push(read_sentence(&book.spend.max, trace));
    }
    Some(Reminder::new("Spending", join_sentences(rules)))
}

/// Gives the points that can be spent in a turn, from the highest-numbered generation down.
fn generation_reminder(book: &Rulebook, trace: &mut Trace) -> Option<Reminder> {
    const NO_BREAK_SPACE: char = '\u{a0}';
    let generation = book.generation.as_ref()?;
    let mut limits = generation.per_turn.read(trace).clone();
    limits.sort();
    let mut phrases = Vec::new();
    let mut next_generation = None;
    for (generations, points) in limits.iter().rev() {
        let first = format_ordinal(generations[0]);
        let range = match next_generation {
            None => format!("{first} generation and up"),
            Some(next) if next == generations[0] + 1 => first,
            Some(next) => format!("{first} to {}", format_ordinal(next - 1)),
        };
        phrases.push(format!("{points}{NO_BREAK_SPACE}at{NO_BREAK_SPACE}{range}"));
        next_generation = Some(generations[0]);
    }
    let mut rules = vec![phrases.join(", ")];
    let has_unweaving = book.actions_for(Kind::Unweave).next().is_some();
    if has_unweaving && !*generation.binds_slow_rolls.read(trace) {
        rules.push("no limit if a roll takes minutes or hours".into());
    }
    let resource = capitalised(&generation.resource.read(trace).to_string());
    Some(Reminder::new(
        format!("{resource} a turn"),
        join_sentences(rules),
    ))
}

fn countering_reminders(book: &Rulebook, trace: &mut Trace) -> Vec<Reminder> {
    let timings: IndexSet<CounterTiming> = book
        .actions
        .iter()
        .filter_map(|action| action.timing(&[], trace))
        .collect();
    let mut reminders = Vec::new();
    for &timing in &timings {
        let name = capitalised(name_timing(timing));
        reminders.push(Reminder::new(
            name,
            join_sentences([explain_timing(timing)]),
        ));
    }
    reminders.extend(awareness_reminder(book, trace));
    let meets_spells = |timing: &CounterTiming| *timing != CounterTiming::BeforeTheCaster;
    if timings.iter().any(meets_spells) {
        reminders.extend(stopping_reminders(book, trace));
    }
    if !timings.is_empty() {
        reminders.extend(caster_reminder(book, trace));
    }
    reminders
}

/// Says who must notice a spell before countering it, and when.
fn awareness_reminder(book: &Rulebook, trace: &mut Trace) -> Option<Reminder> {
    let labels_by_condition = labels_by_description(book, |action| {
        let condition = book.awareness_condition(action, &[], trace)?;
        Some(condition.to_owned())
    });
    if labels_by_condition.is_empty() {
        return None;
    }
    let mut rules = vec![format!("it takes {}", describe_awareness_roll(book, trace))];
    for (condition, labels) in labels_by_condition {
        let labels = format_short_list(labels, "and");
        rules.push(format!("{labels} must roll {condition}"));
    }
    Some(Reminder::new("Noticing the spell", join_sentences(rules)))
}

/// Names the actions that can be cast for less than their cost, and what that does to the roll.
fn short_cast_reminder(book: &Rulebook, trace: &mut Trace) -> Option<Reminder> {
    let labels_by_change = labels_by_description(book, |action| {
        let mut uses = action.rules.iter();
        let can_be_short = uses.any(|rules| action.can_be_cast_short(rules, trace));
        can_be_short.then(|| format!("{:+}", action.when_short.read(trace).unwrap_or(0)))
    });
    let mut rules = Vec::new();
    for (change, labels) in labels_by_change {
        let labels = format_short_list(labels, "or");
        rules.push(format!(
            "with some but too few, pay them all and cast {labels} at {change} difficulty"
        ));
    }
    (!rules.is_empty()).then(|| Reminder::new("Short of points", join_sentences(rules)))
}

/// Recalls the limits that an action has against only some kinds of power.
fn special_term_reminders(book: &Rulebook, trace: &mut Trace) -> Vec<Reminder> {
    let mut reminders = Vec::new();
    for action in book.actions.iter() {
        for rule in &action.access.power_rules {
            if rule.never.peek().is_some() {
                continue;
            }
            let mut limits = Vec::new();
            if rule.needs_at_level.peek().is_some() {
                limits.push("you need as many dots as the power's level".to_owned());
            }
            match rule.half_dice_unless.read(trace) {
                Some(names) if names.is_empty() => limits.push("roll half your dice".into()),
                Some(names) => {
                    let names = format_short_list(names, "or");
                    limits.push(format!("roll half your dice, except against {names}"));
                }
                None => {}
            }
            if rule.needs_at_level.peek().is_some() {
                limits.extend(describe_guarding(rule.guards.read(trace)));
            }
            if action.stated_rules_for(Kind::Counter).is_some() && *rule.is_free.read(trace) {
                limits.push("it takes no action".into());
            }
            if action.stated_rules_for(Kind::Unweave).is_some() && !*rule.can_unweave.read(trace) {
                limits.push(format!("you cannot {} it", verb_for(book, Kind::Unweave)));
            }
            if !limits.is_empty() {
                let name = format!("{} against {}", action.label, rule.describe_kinds());
                reminders.push(Reminder::new(name, join_sentences(limits)));
            }
        }
    }
    reminders
}

/// Says from how many dots a counter can protect whom.
fn describe_guarding(bands: &[(Vec<u16>, String)]) -> Option<String> {
    let mut starts: Vec<(u16, &String)> = Vec::new();
    for (dots, whom) in bands {
        starts.extend(dots.iter().min().map(|&fewest| (fewest, whom)));
    }
    starts.sort();
    let phrases = starts
        .iter()
        .map(|(dots, whom)| format!("{whom} with {}", format_count(*dots, "dot", "dots")));
    let phrases = format_short_list(phrases, "or");
    (!phrases.is_empty()).then(|| format!("you can protect {phrases}"))
}

/// Gives the difficulty of each action that is a plain roll, and says which free a held action.
fn plain_roll_reminders(book: &Rulebook, trace: &mut Trace) -> Vec<Reminder> {
    let mut reminders = Vec::new();
    for action in book.actions.iter() {
        let Some(rules) = action.stated_rules_for(Kind::Roll) else {
            continue;
        };
        let difficulty = describe_base_difficulty(book, action, rules, trace);
        let is_fallback = names_action(&book.strip.fallback, action)
            || names_action(&book.counter.fallback, action);
        let rule = if is_fallback {
            let needed = format_successes(*book.strip.fallback_needs.read(trace));
            format!(
                "If you held a counter and nobody cast, score {needed} at difficulty {difficulty}."
            )
        } else {
            format!("Roll at difficulty {difficulty}.")
        };
        reminders.push(Reminder::new(&action.label, rule));
    }
    reminders
}

fn names_action(setting: &TracedValue<Option<String>>, action: &Action) -> bool {
    setting
        .peek()
        .as_ref()
        .is_some_and(|id| same_name(id, &action.id))
}
