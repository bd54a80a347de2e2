//! Saying in the game's words what a cell is about.

use crate::mechanic::Metric;
use crate::question::{Input, Kind};
use crate::study::Cell;
use crate::text::phrase::list;
use crate::text::phrase::{capitalised, counted, dice, successes};

/// A heading for a column or a line: "diff 8".
pub fn tag(input: Input, value: u16) -> String {
    match input {
        Input::Pool => dice(value),
        Input::Difficulty => format!("diff {value}"),
        Input::Spell => format!("spell {value}"),
        Input::CasterPool => format!("caster {}", dice(value)),
        Input::CasterDifficulty => format!("caster diff {value}"),
        Input::Casts => counted(value, "cast", "casts"),
        Input::Willpower | Input::HeldWits | Input::Awareness => {
            format!("{} {value}", input.label())
        }
        _ => format!("{input} {value}"),
    }
}

/// A metric as a column heading.
pub fn brief(metric: &Metric) -> String {
    match metric {
        Metric::AtLeast(count) => format!("{count} or more"),
        Metric::TurnsAtLeast(count) => format!("{count}+ turns"),
        Metric::Stripped(_, name) => name.to_string(),
        Metric::Tier(strength) => strength.to_string(),
        Metric::SuccessBy(roll) => format!("By roll {roll}"),
        Metric::Mean => "Average, all rolls".into(),
        Metric::MeanOnSuccess => "Average, successful rolls".into(),
        Metric::Fail => "Fail".into(),
        Metric::Fizzled => "Fizzles".into(),
        Metric::Unaware => "Not noticed".into(),
        Metric::Stopped => "Stopped".into(),
        Metric::Weakened => "Weakened".into(),
        Metric::Untouched => "Untouched".into(),
        other => other.label(),
    }
}

/// What is being done: "Dispel Magic: strip".
pub fn deed(cell: &Cell) -> String {
    let ask = &cell.context.ask;
    let deed = match ask.kind {
        Kind::Roll => "roll".into(),
        Kind::Strip if ask.effects.is_empty() => "stripping effects".into(),
        Kind::Strip => format!("stripping an {}", ask.target),
        Kind::Counter => "countering".into(),
        Kind::Suppress => format!("suppressing a {} item", ask.item),
        Kind::Unweave => "unweaving".into(),
    };
    match &*cell.context.label {
        "" => capitalised(&deed),
        label => format!("{label}, {deed}"),
    }
}

/// The numbers that all of `cells` share, as a phrase: "6 dice at difficulty 8, against 3 successes".
pub fn setting<'a>(cells: impl Iterator<Item = &'a Cell> + Clone) -> String {
    let allowed = cells.filter(|cell| cell.odds.is_ok());
    let Some(first) = allowed.clone().next() else { return String::new() };
    let shared = |input: Input| {
        first.inputs[input]
            .filter(|_| allowed.clone().all(|cell| cell.inputs[input] == first.inputs[input]))
    };
    let rolled = first
        .difficulty
        .filter(|_| allowed.clone().all(|cell| cell.difficulty == first.difficulty));
    let mut parts = vec![match (shared(Input::Pool), rolled, shared(Input::Difficulty)) {
        (Some(pool), Some(rolled), _) => format!("{} at difficulty {rolled}", dice(pool)),
        (None, Some(rolled), _) => format!("difficulty {rolled}"),
        (Some(pool), None, Some(base)) => format!("{}, base difficulty {base}", dice(pool)),
        (None, None, Some(base)) => format!("base difficulty {base}"),
        (pool, None, None) => pool.map(dice).unwrap_or_default(),
    }];
    let is_unrolled = first.inputs[Input::Rating].is_some();
    for input in first.context.ask.kind.inputs() {
        parts.extend(shared(input).and_then(|value| match input {
            Input::Pool | Input::Difficulty => None,
            Input::Spend | Input::Imbued if value == 0 => None,
            Input::Casts | Input::Level if value == 1 && !is_unrolled => None,
            Input::Spend => Some(format!("spending {value}")),
            Input::Casts => Some(format!("up to {value} casts")),
            Input::Level => Some(format!("a level {value} power")),
            Input::Rating => Some(format!("unrolled, at rating {value}")),
            Input::Spell => Some(format!("against {}", successes(value))),
            Input::CasterPool => Some(format!("against a caster with {}", dice(value))),
            Input::CasterDifficulty => Some(format!("casting at difficulty {value}")),
            Input::HeldWits => Some(format!("held, with Wits {value}")),
            _ => Some(tag(input, value)),
        }));
    }
    let with = &first.context.ask.with;
    parts.extend((!with.is_empty()).then(|| format!("with {}", list(with, "and"))));
    parts.retain(|part| !part.is_empty());
    parts.join(", ")
}

/// The deed and the setting on one line.
pub fn title<'a>(mut cells: impl Iterator<Item = &'a Cell> + Clone) -> String {
    match (setting(cells.clone()), cells.next().map(deed).unwrap_or_default()) {
        (setting, deed) if setting.is_empty() => deed,
        (setting, deed) => format!("{deed}: {setting}"),
    }
}
