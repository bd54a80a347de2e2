//! The chart that a rulebook is given when it comes without one.

use super::entry_templates::MainQuestion;
use crate::command::{CommandLine, CommandName, quote_word};
use crate::question::{Flag, Input};
use crate::rulebook::{ActionRules, EVERY_ACTION, Rulebook};

/// A first chart has a line for each action, if there are no more than this.
const MAX_CHARTED_ACTIONS: usize = 6;
const MAX_CHARTED_POOL: u16 = 10;

/// Gives the question of a rulebook's first chart, which every action in it can answer.
pub fn first_chart_question(rulebook: &Rulebook) -> String {
    let MainQuestion { kind, line, metric } = MainQuestion::of(rulebook);
    let mut ids = Vec::new();
    for action in rulebook.actions_for(kind) {
        // Such an action comes before the caster rolls, so it has no odds against a known spell.
        let rules = action.rules_for(kind);
        if !rules.is_some_and(ActionRules::raises_caster_difficulty) {
            ids.push(action.id.as_str());
        }
    }
    let mut question =
        format!("{line} --pool 1..{MAX_CHARTED_POOL} --axis pool --metric '{metric}'");
    if (2..=MAX_CHARTED_ACTIONS).contains(&ids.len()) {
        let mut actions = ids.join(",");
        if ids.len() == rulebook.actions_for(kind).count() {
            actions = EVERY_ACTION.into();
        }
        question += &format!(" --action {} --lines action", quote_word(&actions));
    }
    question
}

/// Makes a chart of the question in a link's line, if it has one.
pub fn chart_of_line(text: &str) -> Option<String> {
    let line = CommandLine::parse(text).ok()?;
    if line.nested.is_some() && line.command != CommandName::Compare {
        return None;
    }
    line.subject().question_kind()?;
    let mut chart = CommandLine::new(line.subject());
    chart.args = line.args;
    chart
        .args
        .retain(|flag| ![Flag::Base, Flag::Rules, Flag::Throw].contains(&flag));
    // A chart needs more than one case, and one answer is shown beside its neighbours by dice.
    let is_list = |(_, value): (Flag, &str)| value.contains("..") || value.contains(',');
    if !chart.args.has(Flag::Axis) && !chart.args.iter().any(is_list) {
        let pool = chart.args.get(Input::Pool.into());
        let pool: u16 = pool.and_then(|pool| pool.parse().ok()).unwrap_or(0);
        chart.args.set(
            Input::Pool.into(),
            format!("1..{}", pool.max(MAX_CHARTED_POOL)),
        );
        chart.args.push(Flag::Axis, "pool");
    }
    Some(chart.to_string())
}
