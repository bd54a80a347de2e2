//! What a new action, power, claim, spell or other entry of a file starts as.

use super::fight_tree::spell_names;
use crate::question::Kind;
use crate::rulebook::Rulebook;
use crate::toml_tree::{EditValue, Node, Value};

/// The question that a rulebook is most about, which new claims and charts start with.
pub struct MainQuestion {
    pub kind: Kind,
    /// Its command line, without a pool.
    pub line: &'static str,
    pub metric: &'static str,
}

impl MainQuestion {
    pub fn of(rulebook: &Rulebook) -> MainQuestion {
        if rulebook.peek_default_action(Kind::Strip).is_some() {
            MainQuestion {
                kind: Kind::Strip,
                line: "strip --threshold 3",
                metric: "stripped[3]",
            }
        } else if rulebook.peek_default_action(Kind::Counter).is_some() {
            MainQuestion {
                kind: Kind::Counter,
                line: "counter --spell 2",
                metric: "stopped",
            }
        } else {
            MainQuestion {
                kind: Kind::Roll,
                line: "roll",
                metric: "at_least[3]",
            }
        }
    }
}

/// Formats text as a TOML string.
pub fn toml_string(text: &str) -> String {
    Value::Text(text.into()).to_string()
}

/// Makes a new entry for the table or list at `path`. `tree` is the whole file, and `rulebook` its rules.
pub fn new_entry_value(path: &[&str], name: &str, rulebook: &Rulebook, tree: &Node) -> EditValue {
    let keys = match path {
        ["action"] => "counter = {}".into(),
        ["action", _, "against"] => format!("kinds = [{}]", example_power_kind(tree)),
        ["power"] => format!("kind = {}", example_power_kind(tree)),
        ["family"] => {
            let purchase = toml_string(&format!("Counterspell {name}"));
            format!("purchase = {purchase}, xp = 3")
        }
        ["unweave", "band"] => "up-to = 1, roll-takes = 1, unit = \"turns\"".into(),
        ["generation"] => {
            "resource = \"vitae\", binds-slow-rolls = false, per-turn = { 4 = 10, 10 = 1 }".into()
        }
        ["claim"] if name == "order" => order_claim_keys(rulebook),
        ["claim"] => {
            let MainQuestion { line, metric, .. } = MainQuestion::of(rulebook);
            format!("question = \"{line} --pool 6\", metric = \"{metric}\", at-least = \"50%\"")
        }
        ["spell"] => "kind = \"hex\", pool = 6".into(),
        ["side"] => "combatant = [{ name = \"Newcomer\" }]".into(),
        [.., "combatant"] => "name = \"Newcomer\"".into(),
        [.., "tactics"] => match spell_names(tree).first() {
            Some(spell) => format!("do = \"cast\", spell = {}", toml_string(spell)),
            None => "do = \"cast\"".into(),
        },
        _ => String::new(),
    };
    format!("{{ {keys} }}")
        .parse()
        .expect("the templates are sound")
}

/// Gives the kind of the file's first power, as a TOML string.
fn example_power_kind(tree: &Node) -> String {
    let powers = tree.entries_of("power", usize::MAX).unwrap_or_default();
    match powers.first().map(|power| power.optional_text("kind")) {
        Some(Ok(Some(kind))) => toml_string(&kind),
        _ => toml_string("spell"),
    }
}

/// Gives the keys of a claim that one of the rulebook's actions is ahead of another, and not just level.
fn order_claim_keys(rulebook: &Rulebook) -> String {
    let MainQuestion { kind, line, metric } = MainQuestion::of(rulebook);
    let rows: Vec<String> = rulebook
        .actions_for(kind)
        .take(2)
        .map(|action| toml_string(&format!("{}:5", action.id)))
        .collect();
    let rows = rows.join(", ");
    format!("question = \"{line}\", metric = \"{metric}\", order = [{rows}], at-least = 1.01")
}
