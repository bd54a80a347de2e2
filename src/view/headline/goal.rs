//! The words that follow a headline's figure, such as "to stop the spell".

use crate::mechanic::{Metric, Strength};
use crate::question::{Effect, Input, Situation};
use crate::study::Cell;
use crate::study::recommendation::likeliest_loss;
use crate::text::phrase::{format_count, format_list, format_successes};
use crate::view::phrases::{name_effect, name_effect_group, name_opposed_power};

/// More effects than this are spoken of together, and not by name.
const MAX_EFFECTS_NAMED: usize = 2;

/// Says what `metric` is the chance of.
pub fn describe_goal(cell: &Cell, metric: &Metric) -> String {
    let verb = cell.context.question_label.to_lowercase();
    match metric {
        Metric::Stopped => format!("to stop {}", name_opposed(cell)),
        Metric::Fizzled => format!("that {} fizzles", name_opposed(cell)),
        Metric::Success => format!("to {verb} {}", name_opposed(cell)),
        Metric::AtLeast(count) => format!("to get at least {}", format_successes(*count)),
        Metric::Reached => {
            let needed = cell.inputs[Input::Needed].unwrap_or(0);
            format!("to reach {}", format_successes(needed))
        }
        Metric::Win => "to win".into(),
        Metric::TurnsAtLeast(1) => format!("to {verb} the item"),
        Metric::TurnsAtLeast(turns) => {
            let turns = format_count(*turns, "turn", "turns");
            format!("to {verb} the item for at least {turns}")
        }
        Metric::Stripped(_, name) => format!("to {verb} {}", name_effect(name)),
        Metric::Tier(Strength::Cast(successes)) => {
            format!("to {verb} a {successes}-success spell")
        }
        Metric::Tier(Strength::Area) => format!("to {verb} an area effect"),
        Metric::Tier(Strength::Stored) => format!("to {verb} stored magic"),
        Metric::Clean => describe_clean_goal(&cell.context.situation, &verb),
        Metric::Collateral => match likeliest_loss(cell) {
            Some((name, _)) => format!("to {verb} {name}, which you want to keep"),
            None => format!("to {verb} anything that you want to keep"),
        },
        Metric::Botch | Metric::Botched => "to botch".into(),
        _ => format!("for “{}”", metric.label()),
    }
}

fn name_opposed(cell: &Cell) -> String {
    let level = cell.inputs[Input::Level];
    if let Some(name) = name_opposed_power(&cell.context.situation, level) {
        return name;
    }
    if cell.inputs[Input::Rating].is_some() {
        "the power".into()
    } else {
        "the spell".into()
    }
}

/// Gives, for example, "to dispel Hex and spare Haste".
fn describe_clean_goal(situation: &Situation, verb: &str) -> String {
    let (unwanted, wanted): (Vec<&Effect>, Vec<&Effect>) = situation
        .effects
        .iter()
        .partition(|effect| situation.target.wants_gone(effect.harmful));
    if !wanted.is_empty() {
        let unwanted = name_effects(&unwanted);
        return format!("to {verb} {unwanted} and spare {}", name_effects(&wanted));
    }
    if unwanted.len() > MAX_EFFECTS_NAMED {
        format!("to {verb} all {} effects", unwanted.len())
    } else {
        format!("to {verb} {}", name_effects(&unwanted))
    }
}

/// Names some effects that are all harmful or all helpful.
fn name_effects(effects: &[&Effect]) -> String {
    if effects.len() > MAX_EFFECTS_NAMED {
        name_effect_group(effects[0].harmful, effects.len()).into()
    } else {
        format_list(
            effects.iter().map(|effect| name_effect(&effect.name)),
            "and",
        )
    }
}
