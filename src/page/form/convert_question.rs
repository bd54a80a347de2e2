//! Turning a question into a study or a chart of it, with numbers that give an answer at once.

use super::state::FormState;
use super::values::{FieldValue, FormValues};
use crate::command::{CommandName, RawArgs};
use crate::page::world::PageWorld;
use crate::question::{Flag, Input, Kind};
use crate::rulebook::{EVERY_ACTION, Rulebook, Trace};
use crate::study::parity::{PARITY_KINDS, Parity};
use crate::text::keyword_enum::Word;
use crate::text::numbers::parse_range;

/// How many values a chart starts with along its axis, and how many lines.
const AXIS_VALUES: u16 = 10;
const LINE_VALUES: u16 = 4;

/// Lists what else can be found out about a question: each study, or `None` for the plain odds,
/// with the words for it in a menu.
pub fn study_menu(
    state: &FormState,
    rulebook: &Rulebook,
) -> Vec<(Option<CommandName>, &'static str)> {
    let mut menu = vec![(None, "The plain odds")];
    if state.kind().is_some() {
        menu.push((
            Some(CommandName::Solve),
            "Solve: the number that meets a goal",
        ));
        if PARITY_KINDS.iter().any(|&kind| has_rivals(rulebook, kind)) {
            menu.push((
                Some(CommandName::Parity),
                "Parity: the dice that match another action",
            ));
        }
        menu.push((
            Some(CommandName::Sensitivity),
            "Sensitivity: what moves it most",
        ));
    }
    if state.is_for_party() && state.asked_kind(rulebook) != Some(Kind::Suppress) {
        menu.push((
            Some(CommandName::Solve),
            "Solve: how strong it must be to beat the party",
        ));
    }
    menu.push((
        Some(CommandName::Compare),
        "Compare: what other rules make of it",
    ));
    menu
}

/// Gives the links under an answer to its other studies, each as words and a line.
pub fn follow_ups(state: &FormState, world: &PageWorld) -> Vec<(String, String)> {
    if !state.asks() {
        return Vec::new();
    }
    let rulebook = state.nearest_rulebook(world);
    let rules_name = state.rules_name(world);
    let mut links = Vec::new();
    for (study, words) in study_menu(state, &rulebook) {
        // The party's own answer has room only for the study that a GM would want next.
        let is_for_designers =
            state.study.is_none() && state.is_for_party() && study == Some(CommandName::Compare);
        if study != state.study && !is_for_designers {
            let converted =
                convert_question(state, state.study.is_some(), study, &rulebook, &rules_name);
            links.push((words.into(), converted.to_line().to_string()));
        }
    }
    links
}

/// Turns a question into `study` of it. `rules_name` is how a line names `rulebook`.
///
/// If it `was_study`, it may lack the number which that study was to find.
pub fn convert_question(
    from: &FormState,
    was_study: bool,
    study: Option<CommandName>,
    rulebook: &Rulebook,
    rules_name: &str,
) -> FormState {
    let mut state = FormState {
        study,
        ..from.clone()
    };
    if was_study {
        fill_in_starting_values(&mut state);
    }
    match study {
        Some(CommandName::Solve) if state.is_for_party() => {
            prepare_party_solve(&mut state, rulebook)
        }
        Some(CommandName::Solve) => prepare_solve(&mut state),
        Some(CommandName::Sensitivity) => narrow_to_one_cell(&mut state.args, rulebook),
        Some(CommandName::Parity) => prepare_parity(&mut state, rulebook),
        Some(CommandName::Compare) => {
            state.args.set_default(Flag::Rules, rules_name);
            state
                .args
                .set_default(Flag::Base, base_to_compare(rulebook, rules_name));
        }
        _ => {}
    }
    let flags = state.flags();
    state.args.retain(|flag| flags.contains(&flag));
    state
}

fn fill_in_starting_values(state: &mut FormState) {
    let Some(kind) = state.kind() else {
        return;
    };
    let other_strengths = [
        Input::Rating.into(),
        Input::CasterPool.into(),
        Input::Level.into(),
        Flag::Against,
    ];
    let has_strength = other_strengths.iter().any(|&flag| state.args.has(flag));
    for &(input, value) in kind.info().starting_values {
        if input != Input::Spell || !has_strength {
            state.args.set_default(input.into(), value.to_string());
        }
    }
}

fn prepare_solve(state: &mut FormState) {
    state.args.set_default(Flag::For, Input::Pool.word());
    state.args.set_default(Flag::Goal, "75%");
    if state.kind() == Some(Kind::Strip) && !state.args.has(Input::CasterPool.into()) {
        state.args.remove(Flag::Threshold);
        state.args.set_default(Flag::Effect, "spell:3");
    }
    if let Ok(unknown) = Input::parse(state.args.get(Flag::For).unwrap_or_default(), "") {
        state.args.remove(unknown.into());
        if unknown == Input::Spell {
            state.clear_strength();
        }
    }
}

/// Takes away all that says how strong the spell is, since that is what is to be found.
fn prepare_party_solve(state: &mut FormState, rulebook: &Rulebook) {
    narrow_to_one_cell(&mut state.args, rulebook);
    state.clear_strength();
    state.args.set(Flag::For, Input::Spell.word());
    if !state.args.has(Flag::Goal) {
        state.args.set(Flag::GoalBound, "<=");
        state.args.set(Flag::Goal, "30%");
    }
    if state.args.has(Flag::Effect) {
        state.args.remove(Flag::Effect);
        state.args.set(Flag::Standing, "");
    }
    if state.args.has(Flag::Caster) {
        state.args.remove(Flag::Caster);
        let example = rulebook.example_power().unwrap_or_default();
        state.args.set_default(Flag::Against, example);
    }
    // Of several powers, only the last is kept.
    if let Some(power) = state.args.get(Flag::Against).map(String::from) {
        state.args.set(Flag::Against, power);
    }
}

/// Chooses the rules to compare with: those that the rulebook changes, or its report's baseline.
fn base_to_compare(rulebook: &Rulebook, rules_name: &str) -> String {
    if let Some(base) = rulebook.origin.base
        && (base != rules_name || !rulebook.overrides.is_empty())
    {
        return base.into();
    }
    if let Some(key) = &rulebook.report_examples.baseline
        && let Ok(baseline) = key.text()
        && Rulebook::find_built_in(&baseline).is_some()
    {
        return baseline;
    }
    rules_name.into()
}

fn has_rivals(rulebook: &Rulebook, kind: Kind) -> bool {
    PARITY_KINDS.contains(&kind) && rulebook.actions_for(kind).count() > 1
}

/// Gives the question's dice to another action, for the question's own action to match.
fn prepare_parity(state: &mut FormState, rulebook: &Rulebook) {
    narrow_to_one_cell(&mut state.args, rulebook);
    let mut kinds = state.kind().into_iter().chain(PARITY_KINDS);
    let kind = kinds
        .find(|&kind| has_rivals(rulebook, kind))
        .unwrap_or(Kind::Counter);

    let named = state
        .args
        .get(Flag::Action)
        .and_then(|id| rulebook.action(id));
    let named = named.filter(|action| action.rules_for(kind).is_some());
    let Some(action) = named.or(rulebook.peek_default_action(kind)) else {
        return;
    };
    // The actions that the report sets side by side make the most natural rivals.
    let able = rulebook.actions_for(kind);
    let examples = rulebook.report_examples.reference.iter();
    let in_report =
        examples.filter_map(|example| able.clone().find(|other| other.id == example.action));
    let mut rivals = in_report.chain(able.clone());
    let rival = rivals.find(|other| other.id != action.id).unwrap_or(action);

    if state.kind() != Some(kind) {
        let kind = Parity::default_kind(rulebook, [&action.id, &rival.id]);
        state.subject = Some(CommandName::Question(kind));
    }
    state.args.set(Flag::Action, &action.id);
    state.args.set(Flag::To, &rival.id);
    state.args.remove(Flag::ToPool);
    if let Some(pool) = state.args.get(Input::Pool.into()).map(String::from) {
        state.args.push(Flag::ToPool, pool);
    }
    state.args.remove(Input::Pool.into());
    state.args.remove(Input::Spend.into());
}

/// Keeps one action, one set of rules, and the middle value of each number.
fn narrow_to_one_cell(args: &mut RawArgs, rulebook: &Rulebook) {
    args.remove(Flag::Vary);
    if args
        .get(Flag::Action)
        .is_some_and(|id| rulebook.action(id).is_none())
    {
        args.remove(Flag::Action);
    }
    for (flag, text) in &mut args.0 {
        if matches!(flag, Flag::Number(_))
            && let Some(middle) = middle_value(text)
        {
            *text = middle;
        }
    }
}

fn parse_values(text: &str) -> Option<Vec<u16>> {
    parse_range(text, &(0..=1000)).ok()
}

/// Gives the middle of a list or range of numbers.
fn middle_value(text: &str) -> Option<String> {
    let values = parse_values(text)?;
    Some(values[values.len() / 2].to_string())
}

/// Tells whether a field's text gives several values.
pub fn is_swept(text: &str) -> bool {
    text == EVERY_ACTION
        || text.contains(',')
        || parse_values(text).is_some_and(|values| values.len() > 1)
}

/// Tells whether a field holds a game number, or how often a modifier applies.
fn is_number_field(name: &str) -> bool {
    Input::parse(name, "").is_ok() || name.contains(':')
}

/// Sweeps the fields that a chart is to run along and have lines for, and no others.
pub fn sweep_chart_axes(values: &mut FormValues, state: &FormState, rulebook: &Rulebook) {
    let along = state.args.get(Flag::Axis);
    let lines = state.args.get(Flag::Lines);
    values.retain(|name, value| {
        let FieldValue::Text(text) = value else {
            return true;
        };
        let is_chosen = [along, lines].contains(&Some(name.as_str()));
        if is_chosen || !is_swept(text) {
            return true;
        }
        if is_number_field(name) {
            *text = middle_value(text).unwrap_or_default();
        }
        name != Flag::Action.name()
    });

    for (name, count) in [(along, AXIS_VALUES), (lines, LINE_VALUES)] {
        let Some(name) = name else {
            continue;
        };
        let is_already_swept =
            matches!(values.get(name), Some(FieldValue::Text(text)) if is_swept(text));
        if !is_already_swept && let Some(text) = starting_sweep(name, count, state, rulebook) {
            values.insert(name.into(), FieldValue::Text(text));
        }
    }
}

/// Gives about `count` values of a field that make a useful chart.
fn starting_sweep(
    field: &str,
    count: u16,
    state: &FormState,
    rulebook: &Rulebook,
) -> Option<String> {
    let span = |min: u16, max: u16| format!("{min}..{}", max.min(min + count - 1));
    let is_for_lines = count == LINE_VALUES;
    Some(match Input::parse(field, "") {
        Ok(Input::Pool) if is_for_lines => "3,5,7,9".into(),
        Ok(Input::Difficulty) => span(if is_for_lines { 6 } else { 3 }, 10),
        Ok(Input::Generation) => span(7, 13),
        Ok(Input::Spend) => {
            let kind = state.kind().unwrap_or(Kind::Roll);
            span(
                0,
                rulebook.max_spend(state.action(rulebook), kind, 0, &mut Trace::disabled()),
            )
        }
        Ok(input) => span(*input.range().start(), *input.range().end()),
        Err(_) if field == Flag::Action.name() => EVERY_ACTION.into(),
        Err(_) if is_number_field(field) => span(0, 3),
        Err(_) => return None,
    })
}
