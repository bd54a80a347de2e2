//! Finds the actions that a character would never choose, because another of theirs is as good.

use super::odds_rows::{PaymentRow, UseOdds};
use super::panel::ActionPanel;

/// Chances that differ by less than this differ only by rounding.
const TOLERANCE: f64 = 1e-9;

/// Takes out each panel that another does as well as, and gives a sentence on each.
pub fn remove_needless_panels(panels: &mut Vec<ActionPanel>) -> Vec<String> {
    let mut sentences = Vec::new();
    // The later of two that are equal is the one to go.
    for index in (0..panels.len()).rev() {
        let panel = &panels[index];
        let mut others = panels.iter().filter(|other| !std::ptr::eq(*other, panel));
        if let Some(better) = others.find(|other| does_as_well(other, panel)) {
            sentences.push(format!(
                "\"{}\" is left out, as \"{}\" does as well and costs no more.",
                panel.label, better.label
            ));
            panels.remove(index);
        }
    }
    sentences.reverse();
    sentences
}

/// Whether `better` does all that `worse` does, on the same conditions, with odds as good.
fn does_as_well(better: &ActionPanel, worse: &ActionPanel) -> bool {
    let has_same_conditions = better.description == worse.description
        && better.lines == worse.lines
        && better.shared_lines == worse.shared_lines;
    let is_matched = |odds: &UseOdds| better.odds.iter().any(|other| matches_use(other, odds));
    has_same_conditions
        && (worse.is_unaffordable || !better.is_unaffordable)
        && !worse.odds.is_empty()
        && worse.odds.iter().all(is_matched)
}

fn matches_use(better: &UseOdds, worse: &UseOdds) -> bool {
    if better.kinds != worse.kinds {
        return false;
    }
    worse.variants.iter().all(|(variant, rows)| {
        let mut variants = better.variants.iter();
        let Some((_, better_rows)) = variants.find(|(other, _)| other == variant) else {
            return false;
        };
        let is_matched = |row| better_rows.iter().any(|other| matches_row(other, row));
        rows.iter().all(is_matched)
    })
}

fn matches_row(better: &PaymentRow, worse: &PaymentRow) -> bool {
    let costs_no_more = better.costs.iter().zip(worse.costs).all(|(cost, other)| {
        let mut resources = cost.resources();
        resources.all(|resource| cost.points(resource) <= other.points(resource))
    });
    let mut merits = better.merits.iter().zip(&worse.merits);
    let is_as_good = merits.all(|(merit, other)| merit.map(|value| value + TOLERANCE) >= *other);
    better.level == worse.level && costs_no_more && is_as_good
}
