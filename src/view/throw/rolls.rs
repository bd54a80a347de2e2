//! Describes each roll of a throw: who makes it, and what it changes.

use super::faces::{describe_outcome, describe_working, dice_groups};
use crate::dice::{Outcome, Roll, ThrownRoll};
use crate::engine::PlayedRoll;
use crate::mechanic::{Metric, Roller};
use crate::question::{Input, Kind};
use crate::render::dice::ShownDice;
use crate::rulebook::Rulebook;
use crate::study::throw::Throw;
use crate::text::phrase::{capitalised, format_count, format_dice, format_list};
use crate::view::phrases::describe_rolling_twice;

/// A throw with more dice than this, over all its rolls, draws them small.
const MAX_LARGE_DICE: usize = 24;

pub fn show_rolls(throw: &Throw, rulebook: &Rulebook) -> Vec<ShownDice> {
    let rolls = &throw.attempt.rolls;
    let dice_count: usize = rolls.iter().map(|played| played.thrown.dice.len()).sum();
    let mut shown = Vec::new();
    for (index, played) in rolls.iter().enumerate() {
        let next_roller = rolls.get(index + 1).map(|next| next.roller);
        shown.push(ShownDice {
            roller: name_roller(throw, rulebook, played),
            roll: describe_dice(throw, played),
            groups: dice_groups(&played.thrown),
            score: describe_outcome(played.thrown.result.outcome),
            working: describe_working(&played.thrown),
            consequence: describe_consequence(throw, played, next_roller),
            is_compact: dice_count > MAX_LARGE_DICE,
        });
    }
    shown
}

/// Shows a roll that stands alone, with small dice. Its `purpose` may be empty.
pub fn show_one_roll(purpose: &str, thrown: &ThrownRoll) -> ShownDice {
    ShownDice {
        roller: purpose.into(),
        roll: String::new(),
        groups: dice_groups(thrown),
        score: describe_outcome(thrown.result.outcome),
        working: describe_working(thrown),
        consequence: String::new(),
        is_compact: true,
    }
}

/// Gives "Caster", "Roll 2, helper (Mage)" or the like. One plain roll needs no name.
fn name_roller(throw: &Throw, rulebook: &Rulebook, played: &PlayedRoll) -> String {
    let situation = throw.situation();
    let is_alone = throw.attempt.rolls.len() == 1;
    let action_label = &throw.cell.context.action_label;
    let has_others = situation.kind == Kind::Contest || !situation.helpers.is_empty();
    let number = number_in_series(throw, played);
    let name = match played.roller {
        Roller::Lead if number.is_some() && !has_others => String::new(),
        Roller::Lead if !action_label.is_empty() => action_label.clone(),
        Roller::Lead if has_others && !is_alone => "You".into(),
        Roller::Lead | Roller::Nobody => String::new(),
        Roller::LeadPreliminary if situation.kind == Kind::Strip => "Wits".into(),
        Roller::LeadPreliminary => "To notice the spell".into(),
        Roller::Opponent if situation.kind == Kind::Contest => "Rival".into(),
        Roller::Opponent => "Caster".into(),
        Roller::Helper(index) => name_helper(throw, rulebook, index),
    };
    match number {
        Some(number) if name.is_empty() => number,
        Some(number) => format!("{number}, {name}"),
        None => name,
    }
}

fn name_helper(throw: &Throw, rulebook: &Rulebook, index: usize) -> String {
    let helpers = &throw.situation().helpers;
    let helper = &helpers[index];
    let mut name = String::from("Helper");
    if helpers.len() > 1 {
        name += &format!(" {}", index + 1);
    }
    let mut details = Vec::new();
    if let Some(action) = helper.action.as_ref().and_then(|id| rulebook.action(id)) {
        details.push(action.label.clone());
    }
    if helper.spend > 0 {
        details.push(format!("spending {}", helper.spend));
    }
    if !details.is_empty() {
        name += &format!(" ({})", details.join(", "));
    }
    name
}

/// Gives "Roll 3" or "Cast 2", where the attempt may take several.
fn number_in_series(throw: &Throw, played: &PlayedRoll) -> Option<String> {
    let inputs = throw.cell.inputs;
    match throw.situation().kind {
        _ if played.roller == Roller::Opponent => None,
        Kind::Unweave | Kind::Extended => {
            let before_throw = i64::from(inputs[Input::Rolled].unwrap_or(0));
            let made = throw.value_in(played.before, &Metric::MeanRolls);
            Some(format!("Roll {}", before_throw + made + 1))
        }
        Kind::Strip if inputs[Input::Casts] > Some(1) && played.roller == Roller::Lead => {
            let made = throw.value_in(played.after, &Metric::MeanCasts);
            Some(format!("Cast {made}"))
        }
        Kind::Roll | Kind::Strip | Kind::Counter | Kind::Suppress | Kind::Contest => None,
    }
}

fn describe_dice(throw: &Throw, played: &PlayedRoll) -> String {
    let roll = played.thrown.roll;
    let planned = throw.terms.rolled;
    let is_lead = played.roller == Roller::Lead;
    if is_lead && planned.is_chance_die && is_like_chance_die(roll) {
        return format!("{} chance die", roll.pool);
    }
    let dice = format_dice(roll.pool);
    let twice = describe_rolling_twice(&roll);
    if planned.is_fixed_target {
        format!("{dice} hitting on {} or more{twice}", roll.difficulty())
    } else {
        format!("{dice} at difficulty {}{twice}", roll.difficulty())
    }
}

/// Helpers' dice can turn a chance die back into an ordinary roll.
fn is_like_chance_die(roll: Roll) -> bool {
    let chance_die = Roll::chance_die();
    roll.pool == chance_die.pool && roll.difficulty() == chance_die.difficulty()
}

fn describe_consequence(throw: &Throw, played: &PlayedRoll, next: Option<Roller>) -> String {
    let is_strip = throw.situation().kind == Kind::Strip;
    if played.roller == Roller::LeadPreliminary {
        let has_passed = matches!(next, Some(Roller::Lead | Roller::Helper(_)));
        let sentence = match (is_strip, has_passed) {
            (true, true) => "In time to cast.",
            (true, false) => "Too slow to cast.",
            (false, true) => "Noticed.",
            (false, false) => "Not noticed.",
        };
        return sentence.into();
    }
    if is_strip && throw.cell.inputs[Input::Casts] > Some(1) && played.roller == Roller::Lead {
        return describe_effects_after_cast(throw, played);
    }
    describe_progress(throw, played)
}

fn describe_effects_after_cast(throw: &Throw, played: &PlayedRoll) -> String {
    let mut changes = Vec::new();
    for metric in throw.mechanic.metrics() {
        let before = throw.value_in(played.before, &metric);
        let after = throw.value_in(played.after, &metric);
        match &metric {
            Metric::Stripped(_, name) if after > before => changes.push(format!("{name} is gone")),
            Metric::MeanStrengthLeft(_, name) if after != before && after > 0 => {
                let direction = if after < before { "down" } else { "up" };
                changes.push(format!("{name} is {direction} to {after}"));
            }
            _ => {}
        }
    }
    if changes.is_empty() {
        return String::new();
    }
    capitalised(&format_list(changes, "and")) + "."
}

/// Gives the running total of an extended roll, once all of a team have rolled.
fn describe_progress(throw: &Throw, played: &PlayedRoll) -> String {
    let mechanic = &throw.mechanic;
    let (Some(before), Some(after)) = (
        mechanic.progress(played.before),
        mechanic.progress(played.after),
    ) else {
        return String::new();
    };
    let rolls_before = throw.value_in(played.before, &Metric::MeanRolls);
    if throw.value_in(played.after, &Metric::MeanRolls) == rolls_before {
        return String::new();
    }
    let needed = throw.count(&Metric::Needed);
    let is_botched = throw.value_in(played.after, &Metric::Botched) == 1;
    let is_own_botch = played.thrown.result.outcome == Outcome::Botch;
    if is_botched {
        let whose = if is_own_botch { "That" } else { "The botch" };
        format!("{whose} ends it.")
    } else if after < before {
        let lost = format_count(before, "success so far is", "successes so far are");
        format!("The {lost} lost.")
    } else if u64::from(after) >= needed {
        let help = if throw.late_points() > 0 {
            ", with the points spent,"
        } else {
            ""
        };
        format!("That{help} reaches {needed}.")
    } else {
        format!("{after} of {needed} so far.")
    }
}
