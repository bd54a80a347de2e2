//! Phrases for what a choice rolls and pays, to go in the middle of a sentence.

use super::rolls::{describe_price_with_suffix, describe_roll};
use crate::question::{Input, Kind};
use crate::study::Cell;

/// Gives, for example, "for 2 mana a roll" or "at no cost".
pub fn describe_payment(cell: &Cell) -> String {
    let situation = &cell.context.situation;
    let spend = cell.inputs[Input::Spend].unwrap_or(0);
    let spending = match cell.terms {
        Some(terms) if terms.late_spend.is_offered() => format!("spending up to {spend} to finish"),
        _ => format!("spending {spend}"),
    };
    if let Some(terms) = cell.terms
        && terms.min_points_needed().total() > 0
    {
        let suffix = if has_several_rolls(cell) {
            " a roll"
        } else {
            ""
        };
        let price = describe_price_with_suffix(&terms, suffix);
        // A plain roll's spend is of no resource, so its price doesn't show it.
        if spend > 0 && situation.action.is_none() {
            format!("for {price} and {spending}")
        } else {
            format!("for {price}")
        }
    } else if spend > 0 {
        spending
    } else {
        "at no cost".into()
    }
}

fn has_several_rolls(cell: &Cell) -> bool {
    match cell.context.situation.kind {
        Kind::Unweave | Kind::Extended => true,
        Kind::Roll | Kind::Strip | Kind::Counter | Kind::Suppress | Kind::Contest => {
            cell.inputs[Input::Casts] > Some(1)
        }
    }
}

/// Gives, for example, "8 dice at difficulty 6, for 5 mana".
pub fn describe_roll_and_payment(cell: &Cell) -> String {
    let roll = cell.rolled().map(describe_roll).unwrap_or_default();
    format!("{roll}, {}", describe_payment(cell))
}
