//! Words for the figures of a strip, which depend on which effects should go and which should stay.

use indexmap::IndexMap;

use super::headings::metric_heading;
use crate::mechanic::Metric;
use crate::mechanic::strip::Target;
use crate::question::Situation;

/// Names an effect in a sentence. One that a question left unnamed is "the spell".
pub fn name_effect(name: &str) -> &str {
    if name == "spell" { "the spell" } else { name }
}

/// Speaks of `count` harmful or helpful effects together, as in "the buffs".
pub fn name_effect_group(are_harmful: bool, count: usize) -> &'static str {
    match (are_harmful, count) {
        (true, 1) => "the curse",
        (true, _) => "the curses",
        (false, 1) => "the buff",
        (false, _) => "the buffs",
    }
}

/// Gives a metric's label, in words that fit the question and the effects that it names.
pub fn metric_label(metric: &Metric, situation: &Situation) -> String {
    let are_curses_unwanted = situation.target == Target::Ally;
    let wanted_count = count_wanted(situation);
    let unwanted_count = situation.effects.len() - wanted_count;
    let unwanted = name_effect_group(are_curses_unwanted, unwanted_count);
    let wanted = name_effect_group(!are_curses_unwanted, wanted_count);
    match metric {
        Metric::Clean if wanted_count == 0 => "Removes them all".into(),
        Metric::Clean if unwanted_count == 0 => format!("Spares {wanted}"),
        Metric::Clean => format!("Removes {unwanted} and spares {wanted}"),
        Metric::Collateral if are_curses_unwanted => "Removes a buff".into(),
        Metric::Collateral => "Lifts a curse".into(),
        Metric::Backfire if are_curses_unwanted => "Removes a buff and no curse".into(),
        Metric::Backfire => "Lifts a curse and no buff".into(),
        Metric::Critical(_) if situation.thresholds.len() == 1 => "Critical".into(),
        _ => metric.label(),
    }
}

/// Maps the terse headings of a strip's columns to those that people see.
pub fn strip_heading_aliases(situation: &Situation) -> IndexMap<String, String> {
    let mut aliases = IndexMap::new();
    if situation.effects.is_empty() {
        return aliases;
    }
    let clean = if count_wanted(situation) == 0 {
        "All of them"
    } else if situation.target == Target::Ally {
        "Just the curses"
    } else {
        "Just the buffs"
    };
    aliases.insert(metric_heading(&Metric::Clean), clean.into());
    for metric in [Metric::Collateral, Metric::Backfire] {
        aliases.insert(metric_heading(&metric), metric_label(&metric, situation));
    }
    aliases
}

/// Counts the effects that should stay.
fn count_wanted(situation: &Situation) -> usize {
    let effects = situation.effects.iter();
    effects
        .filter(|effect| !situation.target.wants_gone(effect.harmful))
        .count()
}
