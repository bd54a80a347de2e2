//! Phrases for one roll: its dice, its difficulty, its price and the turns that it buys.

use crate::dice::{Roll, RollTwice};
use crate::mechanic::{LateSpend, Metric, TurnRate};
use crate::render::number;
use crate::rulebook::{AttemptTerms, ResolvedRoll};
use crate::study::Cell;
use crate::text::keyword_enum::Word;
use crate::text::phrase::{format_count, format_dice, format_successes};

/// Gives, for example, "1 turn per 2 successes".
pub fn describe_turn_rate(rate: TurnRate) -> String {
    let turns = format_count(rate.turns, "turn", "turns");
    format!("{turns} per {}", format_successes(rate.per_successes))
}

/// Gives "8", or "9 (-2 successes)" where a difficulty past the maximum costs successes.
pub fn describe_difficulty(rolled: ResolvedRoll) -> String {
    let difficulty = rolled.roll.difficulty();
    if rolled.successes_lost == 0 {
        difficulty.to_string()
    } else {
        format!(
            "{difficulty} (-{})",
            format_successes(rolled.successes_lost)
        )
    }
}

/// Gives "6 dice at difficulty 8", or "6 dice hitting on 6 or more" in a game that uses the word
/// "difficulty" for the successes needed.
pub fn describe_roll(rolled: ResolvedRoll) -> String {
    let dice = format_dice(rolled.roll.pool);
    let twice = describe_rolling_twice(&rolled.roll);
    if rolled.is_fixed_target {
        format!(
            "{dice} hitting on {} or more{twice}",
            rolled.roll.difficulty()
        )
    } else {
        format!(
            "{dice} at difficulty {}{twice}",
            describe_difficulty(rolled)
        )
    }
}

/// Gives " (better of two rolls)" or the like. The text is empty for a roll that is made once.
pub fn describe_rolling_twice(roll: &Roll) -> &'static str {
    match roll.scoring.roll_twice {
        RollTwice::Never => "",
        RollTwice::Best => " (better of two rolls)",
        RollTwice::Worst => " (worse of two rolls)",
    }
}

/// Gives, for example, "up to 2 mana".
pub fn describe_late_spend(late_spend: LateSpend) -> String {
    let points = late_spend.max_points;
    match late_spend.resource {
        Some(resource) => format!("up to {points} {resource}"),
        None => format!("up to {}", format_count(points, "point", "points")),
    }
}

/// Says what an attempt costs. The text is empty if it is free.
pub fn describe_price(terms: &AttemptTerms) -> String {
    describe_price_with_suffix(terms, "")
}

/// Does as [`describe_price`], and puts `suffix` after a cost that every roll pays.
pub fn describe_price_with_suffix(terms: &AttemptTerms, suffix: &str) -> String {
    let mut parts = Vec::new();
    let cost = terms.cost_before_roll();
    if cost.total() > 0 {
        parts.push(match terms.later_cost {
            None => format!("{cost}{suffix}"),
            Some(later_cost) if later_cost.total() == 0 => format!("{cost} once"),
            Some(later_cost) => format!("{cost}, then {later_cost} a roll"),
        });
    }
    if terms.late_spend.resource.is_some() && terms.late_spend.is_offered() {
        parts.push(format!(
            "{} to finish",
            describe_late_spend(terms.late_spend)
        ));
    }
    if terms.per_success.total() > 0 {
        parts.push(format!("{} a success", terms.per_success));
    }
    if terms.sacrifice.total() > 0 {
        parts.push(format!("{} on success", terms.sacrifice));
    }
    parts.join(" plus ")
}

/// Gives the average time that an unweaving takes, roughly, as in "2.5 turns" or "25 minutes".
pub fn format_mean_time(cell: &Cell) -> Option<String> {
    let (mut amount, mut unit) = match cell.number(&Metric::MeanClockTime) {
        Some(seconds) => (seconds, "second"),
        None => {
            let (_, unit) = cell.terms?.time_per_roll?;
            let singular = unit.word().trim_end_matches('s');
            (cell.number(&Metric::MeanTime(unit))?, singular)
        }
    };
    for (smaller, larger) in [("second", "minute"), ("minute", "hour")] {
        if unit == smaller && amount >= 90.0 {
            amount /= 60.0;
            unit = larger;
        }
    }
    let digits = number::format_fixed(amount, if amount < 10.0 { 1 } else { 0 });
    Some(match digits.trim_end_matches(".0") {
        "1" => format!("1 {unit}"),
        digits => format!("{digits} {unit}s"),
    })
}
