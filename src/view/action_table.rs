//! The table of who rolls what: each action's pool, difficulties and cost, in a few words.

use indexmap::IndexMap;

use super::phrases::{describe_difficulty, describe_turn_rate};
use crate::mechanic::strip::Removes;
use crate::question::{Input, Inputs, Kind, Situation};
use crate::render::{Table, TableCell, number};
use crate::rulebook::{
    Action, ActionRules, CASTING_POOL, CellContext, CounterTiming, PowerRule, QuestionRules,
    Rulebook, Trace,
};
use crate::text::phrase::format_list;

const CASTING_POOL_LABEL: &str = "Casting pool";

/// Builds a table with a row for each action and a column for each question.
///
/// Actions that are only ever a plain roll are left out.
pub fn action_table(book: &Rulebook, trace: &mut Trace) -> Table {
    let kinds: Vec<Kind> = Kind::WITH_OWN_RULES
        .iter()
        .copied()
        .filter(|&kind| kind != Kind::Roll && book.actions_for(kind).next().is_some())
        .collect();
    let actions: Vec<&Action> = book
        .actions
        .iter()
        .filter(|action| action.rules.iter().any(|rules| rules.kind != Kind::Roll))
        .collect();
    let has_pool_column = actions
        .iter()
        .any(|action| describe_pool(action, trace).is_some());

    let mut table = Table::new("Who rolls what, at which difficulty", &["Action"], &[]);
    if has_pool_column {
        table.columns.push("Roll".into());
    }
    for &kind in &kinds {
        table.columns.push(book.question_label(kind));
    }
    table.columns.push("Cost".into());

    for action in actions {
        let mut texts = Vec::new();
        if has_pool_column {
            texts.push(describe_pool(action, trace).unwrap_or(CASTING_POOL_LABEL.into()));
        }
        for &kind in &kinds {
            texts.push(describe_action_on_question(book, action, kind, trace));
        }
        texts.push(describe_costs(book, action, trace));
        let row = texts.into_iter().map(TableCell::Prose).collect();
        table.rows.push((vec![action.label.clone()], row));
    }
    table
}

/// Gives the difficulty and what is special, as in "8, held", or a dash if it has no such use.
fn describe_action_on_question(
    book: &Rulebook,
    action: &Action,
    kind: Kind,
    trace: &mut Trace,
) -> String {
    let Some(rules) = action.stated_rules_for(kind) else {
        return number::IMPOSSIBLE.into();
    };
    let difficulty = describe_base_difficulty(book, action, rules, trace);
    if difficulty.is_empty() {
        return "not allowed".into();
    }
    let special_rule = describe_special_rule(action, rules, trace);
    if special_rule.is_empty() {
        difficulty
    } else {
        format!("{difficulty}, {special_rule}")
    }
}

/// Gives an action's difficulty on a question before modifiers and spend: "8", or "level + 3".
pub fn describe_base_difficulty(
    book: &Rulebook,
    action: &Action,
    rules: &ActionRules,
    trace: &mut Trace,
) -> String {
    let situation = Situation::new(rules.kind, Some(&action.id));
    let inputs = Inputs::from_pairs(&[(Input::Pool, 1), (Input::Willpower, 1)]);
    let Ok(plan) = book.plan_roll(&situation, &mut CellContext::new(inputs, trace)) else {
        return String::new();
    };
    let rolled = plan.roll(&plan.price.full_payment(), trace);
    let unbounded = rolled.unbounded_difficulty;

    if *rules.add_level.read(trace) {
        // The roll was planned at the default level, which is 1.
        let added = unbounded - 1;
        let sign = if added < 0 { '-' } else { '+' };
        format!("level {sign} {}", added.abs())
    } else if unbounded == i32::from(rolled.roll.difficulty()) {
        describe_difficulty(rolled)
    } else {
        // Both numbers matter, since a spend comes off the difficulty before it is bounded.
        format!("{unbounded}, rolled at {}", describe_difficulty(rolled))
    }
}

/// Says what sets this use of an action apart from other actions' use on the same question.
fn describe_special_rule(action: &Action, rules: &ActionRules, trace: &mut Trace) -> String {
    match &rules.question_rules {
        QuestionRules::Strip(strip_rules) => {
            let removed = match *strip_rules.removes.read(trace) {
                Removes::Everything => "any effect",
                Removes::Harmful => "only harmful",
                Removes::Helpful => "only helpful",
                Removes::Mental => "only mental",
                Removes::MentalAndHarmful => "only harmful mental",
            };
            if *strip_rules.wears_down.read(trace) {
                format!("{removed}, bit by bit")
            } else {
                removed.into()
            }
        }
        QuestionRules::Counter(_) => action.timing(&[], trace).map_or("", name_timing).into(),
        QuestionRules::Suppress(suppress_rules) => describe_turn_rate(suppress_rules.rate(trace)),
        QuestionRules::Roll | QuestionRules::Unweave => String::new(),
    }
}

/// Names the timing of a counter in a word or two.
pub fn name_timing(timing: CounterTiming) -> &'static str {
    match timing {
        CounterTiming::BeforeTheCaster => "cast first",
        CounterTiming::Unannounced => "reactive",
        CounterTiming::DeclaredEarly => "declared",
        CounterTiming::Held => "held",
    }
}

/// Gives, for example, "Wits + Occult". A plain casting pool gives `None`.
pub fn describe_pool(action: &Action, trace: &mut Trace) -> Option<String> {
    let pool_traits = action.access.pool(trace);
    let dice_per_dot = *action.access.dice_per_dot.read(trace);
    let is_capped = action.pool_cap.read(trace).is_some();
    let casting_traits = action.access.casting_pool(trace);
    let traits = if casting_traits.is_empty() {
        pool_traits
    } else {
        casting_traits
    };

    let is_casting_pool = traits == [CASTING_POOL];
    if is_casting_pool && dice_per_dot <= 1 && !is_capped {
        return None;
    }
    let mut text = if is_casting_pool {
        CASTING_POOL_LABEL.into()
    } else {
        traits.join(" + ")
    };
    if dice_per_dot > 1 {
        text += &format!(", {dice_per_dot} dice a dot");
    }
    if is_capped {
        text += ", at most Willpower";
    }
    Some(text)
}

/// Lists all of an action's costs. A cost that applies to only some questions names them.
fn describe_costs(book: &Rulebook, action: &Action, trace: &mut Trace) -> String {
    let mut kinds_by_cost = IndexMap::<String, Vec<Kind>>::new();
    for rules in &action.rules {
        for cost in costs_on_question(book, action, rules, trace) {
            kinds_by_cost.entry(cost).or_default().push(rules.kind);
        }
    }

    let mut parts = Vec::new();
    for (cost, kinds) in kinds_by_cost {
        if kinds.len() == action.rules.len() {
            parts.push(cost);
        } else {
            let verbs = kinds
                .iter()
                .map(|&kind| book.question_label(kind).to_lowercase());
            parts.push(format!("{cost} to {}", format_list(verbs, "or")));
        }
    }
    for power_rule in &action.access.power_rules {
        if let Some(cost) = describe_cost_against_powers(power_rule, trace) {
            parts.push(cost);
        }
    }
    if parts.is_empty() {
        return "free".into();
    }
    parts.join("; ")
}

/// Gives a phrase for each thing that an action must or may pay on one question.
fn costs_on_question(
    book: &Rulebook,
    action: &Action,
    rules: &ActionRules,
    trace: &mut Trace,
) -> Vec<String> {
    let cost = action.cost(rules, trace);
    let max_spend = book.max_spend(Some(action), rules.kind, u16::MAX, trace);
    let per_success = rules
        .counter_rules()
        .and_then(|counter_rules| counter_rules.hindering_cost(trace))
        .unwrap_or_default();
    let resource = match *action.spends.read(trace) {
        Some(resource) => resource.to_string(),
        None if max_spend == 1 => "point".into(),
        None => "points".into(),
    };

    let mut phrases = Vec::new();
    if cost.total() > 0 {
        phrases.push(cost.to_string());
    }
    if per_success.total() > 0 {
        phrases.push(format!("{per_success} a success"));
    }
    if max_spend > 0 {
        phrases.push(format!("may spend up to {max_spend} {resource}"));
    }
    phrases
}

/// Gives, for example, "against blood magic, 1 vitae more and no spending". It gives `None` where
/// the powers make no difference to the cost.
fn describe_cost_against_powers(power_rule: &PowerRule, trace: &mut Trace) -> Option<String> {
    if power_rule.never.peek().is_some() {
        return None;
    }
    let mut parts = Vec::new();
    let cost = power_rule.cost.read(trace);
    if cost.total() > 0 {
        parts.push(format!("{cost} more"));
    }
    match power_rule.max_spend.read(trace) {
        None => {}
        Some(0) => parts.push("no spending".into()),
        Some(max_spend) => parts.push(format!("may spend up to {max_spend}")),
    }
    if parts.is_empty() {
        return None;
    }
    let powers = power_rule.describe_kinds();
    Some(format!("against {powers}, {}", format_list(parts, "and")))
}
