//! Short headings for the columns of tables and the lines of charts.

use indexmap::{IndexMap, IndexSet};

use crate::mechanic::Metric;
use crate::question::{Axis, Input};
use crate::render::Document;
use crate::study::Cell;
use crate::text::phrase::{format_count, format_dice, format_list, format_successes};

/// A chart's axis has room for the names of this many different pools.
const MAX_POOL_NAMES: usize = 3;

/// Names one value of an input, as in "diff 8".
pub fn input_heading(input: Input, value: u16) -> String {
    match input {
        Input::Pool => format_dice(value),
        Input::Difficulty => format!("diff {value}"),
        Input::Spell => format_successes(value),
        Input::CasterPool => format!("caster {}", format_dice(value)),
        Input::CasterDifficulty => format!("caster diff {value}"),
        Input::Casts => format_count(value, "cast", "casts"),
        Input::RivalPool => format!("rival {}", format_dice(value)),
        Input::RivalDifficulty => format!("rival diff {value}"),
        Input::Needed => format!("needing {value}"),
        Input::Rolls => format_count(value, "roll", "rolls"),
        Input::Failed => format_count(value, "failed roll", "failed rolls"),
        Input::Done => format!("{} so far", format_successes(value)),
        Input::Rolled => format_count(value, "roll made", "rolls made"),
        Input::WillpowerPoints => format!("{value} Willpower in hand"),
        Input::Willpower | Input::HeldWits | Input::Awareness | Input::Hunger => {
            format!("{} {value}", input.label())
        }
        _ => format!("{input} {value}"),
    }
}

/// Names the value that a cell has along one axis of its sweep.
pub fn axis_heading(cell: &Cell, axis: &Axis) -> String {
    let value = cell.axis_value(axis);
    match axis {
        Axis::Number(input) => match cell.inputs[*input] {
            Some(number) => input_heading(*input, number),
            None => String::new(),
        },
        Axis::Action => value,
        Axis::Rule(_, name) => format!("{name} {value}"),
        Axis::Modifier(id) => format!("{id} {value}"),
        Axis::OpponentModifier(flag, id) => format!("{} {id} {value}", flag.opponent_name()),
    }
}

/// Names a metric more briefly than its label does, to fit above a column.
pub fn metric_heading(metric: &Metric) -> String {
    match metric {
        Metric::AtLeast(count) => format!("{count} or more"),
        Metric::TurnsAtLeast(count) => format!("{count}+ turns"),
        Metric::Stripped(_, name) => name.to_string(),
        Metric::Tier(strength) => strength.to_string(),
        Metric::SuccessBy(roll) | Metric::ReachedBy(roll) => format!("By roll {roll}"),
        Metric::Mean => "Average, all rolls".into(),
        Metric::MeanOnSuccess => "Average, successful rolls".into(),
        Metric::Fail => "Fail".into(),
        Metric::Clean => "Clean".into(),
        Metric::Backfire => "Backfire".into(),
        Metric::Collateral => "Collateral".into(),
        Metric::BotchIfRolled => "Botch, if rolled".into(),
        Metric::MeanStrengthLeft(_, name) => format!("{name} left"),
        Metric::Fizzled => "Fizzles".into(),
        Metric::Unaware => "Not noticed".into(),
        Metric::Stopped => "Stopped".into(),
        Metric::Reflected => "Reflected".into(),
        Metric::Weakened => "Weakened".into(),
        Metric::Untouched => "Untouched".into(),
        _ => metric.label(),
    }
}

/// Shows the headings that speak of dice by the name that players have for these cells' pools.
///
/// Nothing changes if any cell's pool has no name.
pub fn alias_pool_headings<'a>(
    document: &mut Document,
    cells: impl Iterator<Item = &'a Cell> + Clone,
) {
    let mut pool_names = IndexSet::new();
    for cell in cells.clone() {
        let Some(pool_name) = &cell.context.pool_name else {
            return;
        };
        pool_names.insert(pool_name);
    }

    let heading = Input::Pool.label();
    let mut aliases = IndexMap::new();
    if pool_names.len() == 1 {
        let pool_name = pool_names[0];
        let pools: IndexSet<u16> = cells.filter_map(|cell| cell.inputs[Input::Pool]).collect();
        for pool in pools {
            aliases.insert(
                input_heading(Input::Pool, pool),
                format!("{pool_name} {pool}"),
            );
        }
        aliases.insert(heading.to_owned(), pool_name.clone());
        document.apply_aliases(&aliases, true);
    } else if (2..=MAX_POOL_NAMES).contains(&pool_names.len()) {
        // Only a chart's axis has room for several names, so the tables keep their headings.
        let alias = format!("{heading}: {}", format_list(pool_names, "or"));
        aliases.insert(heading.to_owned(), alias);
        document.apply_aliases(&aliases, false);
    }
}
