//! Saying in the game's words what a cell is about.

use crate::mechanic::{Metric, TurnRate};
use crate::question::{Ask, Input, Inputs, Kind};
use crate::rulebook::{Rolled, Terms};
use crate::study::Cell;
use crate::text::phrase::{capitalised, counted, dice, list, successes};
use crate::text::words::Word;

/// A heading for a column or a line: "diff 8".
pub fn tag(input: Input, value: u16) -> String {
    match input {
        Input::Pool => dice(value),
        Input::Difficulty => format!("diff {value}"),
        Input::Spell => successes(value),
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

/// What is being done: "Dispel Magic, stripping an enemy".
pub fn deed(ask: &Ask, label: &str) -> String {
    let deed = match ask.kind {
        Kind::Roll => "roll".into(),
        Kind::Strip if ask.effects.is_empty() => "stripping effects".into(),
        Kind::Strip => format!("stripping an {}", ask.target),
        Kind::Suppress => format!("suppressing a {} item", ask.item),
        kind => kind.entry().doing.into(),
    };
    if label.is_empty() { capitalised(&deed) } else { format!("{label}, {deed}") }
}

pub fn rate_in_words(rate: TurnRate) -> String {
    format!("{} per {}", counted(rate.turns, "turn", "turns"), successes(rate.per_successes))
}

/// "8", or "9 (-2 successes)" for a difficulty that is past the maximum and tells all the same.
pub fn difficulty_in_words(rolled: Rolled) -> String {
    match (rolled.roll.difficulty(), rolled.lost) {
        (at, 0) => at.to_string(),
        (at, lost) => format!("{at} (-{})", successes(lost)),
    }
}

/// What an attempt costs, or nothing if it is free.
pub fn price(terms: &Terms) -> String {
    let Terms { cost, later, per_success, sacrifice, .. } = *terms;
    let first = match later {
        None => cost.to_string(),
        Some(later) if later.total() == 0 => format!("{cost} once"),
        Some(later) => format!("{cost}, then {later} a roll"),
    };
    let parts = [
        (cost, first),
        (per_success, format!("{per_success} a success")),
        (sacrifice, format!("{sacrifice} on success")),
    ];
    let paid = parts.into_iter().filter(|(cost, _)| cost.total() > 0);
    paid.map(|(_, words)| words).collect::<Vec<_>>().join("; ")
}

/// What a roll is up against and what goes into it, in phrases. The dice and difficulty are left out.
pub fn circumstances(ask: &Ask, inputs: Inputs, tells_level: bool) -> Vec<String> {
    let told = |input: Input| match (input, inputs[input]?) {
        (Input::Pool | Input::Difficulty, _)
        | (Input::Spend | Input::Imbued, 0)
        | (Input::Casts, 1) => None,
        (Input::Level, 1) if !tells_level => None,
        (Input::Spend, value) => Some(format!("spending {value}")),
        (Input::Casts, value) => Some(format!("up to {value} casts")),
        (Input::Level, value) => Some(format!("a level {value} power")),
        (Input::Rating, value) => Some(format!("unrolled, at rating {value}")),
        (Input::Spell, value) => Some(format!("against {}", successes(value))),
        (Input::CasterPool, value) => Some(format!("against a caster with {}", dice(value))),
        (Input::CasterDifficulty, value) => Some(format!("casting at difficulty {value}")),
        (Input::HeldWits, value) => Some(format!("held, with Wits {value}")),
        (_, value) => Some(tag(input, value)),
    };
    let with = (!ask.with.is_empty()).then(|| format!("with {}", list(&ask.with, "and")));
    ask.kind.inputs().into_iter().filter_map(told).chain(with).collect()
}

/// The numbers that all of `cells` have alike.
pub fn shared_inputs<'a>(mut cells: impl Iterator<Item = &'a Cell>) -> Inputs {
    let first = cells.next().map(|cell| cell.inputs).unwrap_or_default();
    cells.fold(first, |shared, cell| {
        let differing = Input::ALL.iter().filter(|&&input| shared[input] != cell.inputs[input]);
        differing.fold(shared, |shared, &input| shared.with(input, None))
    })
}

/// What all of `cells` share, as a phrase: "6 dice at difficulty 8, against 3 successes".
pub fn setting<'a>(cells: impl Iterator<Item = &'a Cell> + Clone) -> String {
    let allowed = cells.filter(|cell| cell.odds.is_ok());
    let (rolls, inputs) =
        (allowed.clone().filter_map(Cell::rolled), shared_inputs(allowed.clone()));
    let (Some(first), Some(one)) = (allowed.clone().next(), rolls.clone().next()) else {
        return String::new();
    };
    let is_alike =
        |part: fn(Rolled) -> [i32; 2]| rolls.clone().all(|other| part(other) == part(one));
    let pool = inputs[Input::Pool].map(|pool| match one.roll.pool {
        _ if !is_alike(|rolled| [rolled.roll.pool.into(), 0]) => format!("a pool of {pool}"),
        rolled if rolled == pool => dice(pool),
        rolled => format!("{} (from a pool of {pool})", dice(rolled)),
    });
    let (at, asked) = (one.roll.difficulty(), one.asked);
    let difficulty =
        is_alike(|rolled| [rolled.roll.difficulty().into(), rolled.lost.into()]).then(|| match one
            .lost
        {
            0 if asked != i32::from(at) && is_alike(|rolled| [rolled.asked, 0]) => {
                format!("difficulty {at} ({asked} is out of bounds)")
            }
            0 => format!("difficulty {at}"),
            lost => format!("difficulty {asked} (rolled at {at}, less {})", successes(lost)),
        });
    let mut parts: Vec<String> = match (pool, difficulty) {
        (Some(pool), Some(difficulty)) => vec![format!("{pool} at {difficulty}")],
        (pool, difficulty) => {
            let base = || inputs[Input::Difficulty].map(|base| format!("base difficulty {base}"));
            pool.into_iter().chain(difficulty.or_else(base)).collect()
        }
    };
    let uses_level = allowed
        .clone()
        .any(|cell| cell.terms.is_some_and(|terms| terms.used.contains(Input::Level)));
    parts.extend(circumstances(&first.context.ask, inputs, uses_level));
    parts.join(", ")
}

/// The deed and the setting on one line.
pub fn title<'a>(mut cells: impl Iterator<Item = &'a Cell> + Clone) -> String {
    let (setting, first) = (setting(cells.clone()), cells.next());
    let deed = first.map(|cell| deed(&cell.context.ask, &cell.context.label)).unwrap_or_default();
    if setting.is_empty() { deed } else { format!("{deed}: {setting}") }
}

/// As [`title`], naming the rules, since the choice of game may have been a default.
pub fn heading_of<'a>(mut cells: impl Iterator<Item = &'a Cell> + Clone) -> String {
    let title = title(cells.clone());
    cells.next().map(|cell| format!("{title}, under {}", cell.context.title)).unwrap_or_default()
}
