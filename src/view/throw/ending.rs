//! Says how a throw ended, from the same metrics whose chances the question reports.

use super::faces::describe_outcome;
use crate::dice::Outcome;
use crate::mechanic::{CounterBotch, Metric, Roller, Strength};
use crate::question::{Input, Kind, TimeLimit};
use crate::rulebook::Rulebook;
use crate::study::throw::Throw;
use crate::text::phrase::{capitalised, format_count, format_list, format_successes};

/// How a throw ended, in words.
pub struct ThrowEnding {
    /// One sentence that says what happened.
    pub verdict: String,
    /// Sentences that add to it.
    pub details: Vec<String>,
}

impl ThrowEnding {
    pub fn of(throw: &Throw, rulebook: &Rulebook) -> ThrowEnding {
        let mut ending = match throw.situation().kind {
            Kind::Strip | Kind::Unweave if has_caster_failed(throw) => {
                ThrowEnding::new("The caster scores nothing, so there is no effect to remove.")
            }
            Kind::Roll => of_plain_roll(throw),
            Kind::Strip => of_strip(throw, &rulebook.question_label(Kind::Strip).to_lowercase()),
            Kind::Counter if throw.mechanic.metrics().contains(&Metric::Stopped) => {
                of_counter(throw, rulebook)
            }
            Kind::Counter => of_hindrance(throw),
            Kind::Suppress => of_suppression(throw),
            Kind::Unweave | Kind::Extended => of_extended_roll(throw),
            Kind::Contest => of_contest(throw),
        };
        if let points @ 1.. = throw.late_points() {
            let bought = format_successes(points * throw.terms.late_spend.successes_per_point);
            let points = format_count(points, "point", "points");
            ending
                .details
                .push(format!("After the roll, {points} bought {bought}."));
        }
        let paid = throw.paid();
        if paid.total() > 0 {
            ending.details.push(format!("It cost {paid}."));
        }
        ending
    }

    fn new(verdict: impl Into<String>) -> ThrowEnding {
        ThrowEnding {
            verdict: verdict.into(),
            details: Vec::new(),
        }
    }

    /// Puts "Botch!" before the verdict, if the action's roll botched.
    fn noting_botch(mut self, throw: &Throw) -> ThrowEnding {
        if throw.ended_in(&Metric::Botch) {
            self.verdict.insert_str(0, "Botch! ");
        }
        self
    }
}

fn has_caster_failed(throw: &Throw) -> bool {
    throw.attempt.rolls.first().is_some_and(|played| {
        played.roller == Roller::Opponent && played.thrown.result.outcome.successes() == 0
    })
}

fn of_plain_roll(throw: &Throw) -> ThrowEnding {
    let successes = throw.count(&Metric::Mean) as u16;
    let mut score = describe_outcome(Outcome::Net(successes));
    let mut rolls = throw.attempt.rolls.iter();
    if successes > 0 && rolls.any(|played| matches!(played.roller, Roller::Helper(_))) {
        score += " in all";
    }

    let is_botch = throw.ended_in(&Metric::Botch);
    if !is_botch && let [needed] = *throw.situation().thresholds {
        let result = match hunger_result(throw, needed) {
            Some(result) => capitalised(result),
            None if throw.ended_in(&Metric::AtLeast(needed)) => "Success".into(),
            None => "Failure".into(),
        };
        return ThrowEnding::new(format!("{result}: {score}, needing {needed}."));
    }

    let verdict = match successes {
        0 if is_botch => "Botch!".into(),
        0 => "Failure: no successes.".into(),
        _ => format!("{score}."),
    };
    let mut ending = ThrowEnding::new(verdict);
    ending.details.extend(describe_thresholds(throw, successes));
    ending.details.extend(describe_hunger(throw, successes));
    ending
}

/// Says which of several thresholds a count reaches.
fn describe_thresholds(throw: &Throw, count: u16) -> Option<String> {
    let thresholds = throw.situation().thresholds.iter().copied();
    let reached = thresholds.clone().filter(|&needed| needed <= count).max();
    let missed = thresholds.filter(|&needed| needed > count).min();
    match (reached, missed) {
        (Some(reached), Some(missed)) => Some(format!("That reaches {reached}, but not {missed}.")),
        (Some(reached), None) => Some(format!("That reaches {reached}.")),
        (None, Some(missed)) => Some(format!("That falls short of {missed}.")),
        (None, None) => None,
    }
}

/// Names what Hunger makes of a roll that needs so many successes.
fn hunger_result(throw: &Throw, needed: u16) -> Option<&'static str> {
    if throw.ended_in(&Metric::MessyCritical(needed)) {
        Some("messy critical")
    } else if throw.ended_in(&Metric::Critical(needed)) {
        Some("critical")
    } else if throw.ended_in(&Metric::BestialFailure(needed)) {
        Some("bestial failure")
    } else {
        None
    }
}

/// Says what Hunger would make of a roll, when nothing says how many successes it needs.
fn describe_hunger(throw: &Throw, successes: u16) -> Vec<String> {
    if successes == 0 {
        let sentence = hunger_result(throw, 1).map(|result| format!("It is a {result}."));
        return sentence.into_iter().collect();
    }
    let mut sentences = Vec::new();
    if let Some(result) = hunger_result(throw, successes) {
        sentences.push(format!("If that is enough, it is a {result}."));
    }
    if let Some(result) = hunger_result(throw, successes + 1) {
        sentences.push(format!("If that is too few, it is a {result}."));
    }
    sentences
}

fn of_counter(throw: &Throw, rulebook: &Rulebook) -> ThrowEnding {
    let botch_strengthens = *rulebook.counter.on_botch.peek() == CounterBotch::Strengthen;
    let inputs = throw.cell.inputs;
    let is_rolled = inputs[Input::Spell].is_some() || inputs[Input::CasterPool].is_some();
    let subject = if is_rolled { "The spell" } else { "The power" };
    let left = throw.count(&Metric::MeanRemaining);
    let strength = if is_rolled {
        format_successes(left)
    } else {
        format_count(left, "dot", "dots")
    };
    let verdict = if throw.ended_in(&Metric::Fizzled) {
        format!("{subject} fizzles, so there is nothing to counter.")
    } else if throw.ended_in(&Metric::Unaware) {
        format!("{subject} goes unnoticed, and gets through with {strength}.")
    } else if throw.ended_in(&Metric::Reflected) {
        format!("{subject} is stopped and, if it is hostile, turned on its caster.")
    } else if throw.ended_in(&Metric::Stopped) {
        format!("{subject} is stopped.")
    } else if throw.ended_in(&Metric::Weakened) {
        format!("{subject} is weakened, and gets through with {strength}.")
    } else if is_rolled && throw.ended_in(&Metric::Botch) && botch_strengthens {
        format!("{subject} gains a success, and gets through with {strength}.")
    } else {
        format!("{subject} gets through in full, with {strength}.")
    };
    ThrowEnding::new(verdict).noting_botch(throw)
}

fn of_hindrance(throw: &Throw) -> ThrowEnding {
    let verdict = match throw.count(&Metric::MeanRemaining) {
        0 => "The spell fizzles.".into(),
        left => format!("The spell gets through with {}.", format_successes(left)),
    };
    let mut ending = ThrowEnding::new(verdict).noting_botch(throw);
    if let [hindering, casting] = throw.attempt.rolls.as_slice() {
        let mechanic = &throw.mechanic;
        let after_failure = mechanic.after(hindering.before, Outcome::Net(0).rank());
        let raised = casting.thrown.roll.difficulty();
        if let Some(unhindered) = mechanic.roll(after_failure)
            && unhindered.difficulty() < raised
        {
            let base = unhindered.difficulty();
            let sentence = format!("The caster's difficulty rose from {base} to {raised}.");
            ending.details.push(sentence);
        }
    }
    ending
}

fn of_suppression(throw: &Throw) -> ThrowEnding {
    let turns = throw.count(&Metric::MeanTurns);
    if turns == 0 {
        return ThrowEnding::new("The item goes on working.").noting_botch(throw);
    }
    let duration = format_count(turns, "turn", "turns");
    let seconds = format_count(throw.count(&Metric::MeanSeconds), "second", "seconds");
    let mut ending = ThrowEnding::new(format!("The item is inert for {duration} ({seconds})."));
    let reached = describe_thresholds(throw, turns as u16);
    ending.details.extend(reached);
    ending
}

fn of_contest(throw: &Throw) -> ThrowEnding {
    let margin = format_successes(throw.count(&Metric::MeanMargin));
    let verdict = if throw.ended_in(&Metric::Win) {
        format!("You win by {margin}.")
    } else if throw.ended_in(&Metric::Lose) {
        format!("The rival wins by {margin}.")
    } else {
        "It is a tie.".into()
    };
    ThrowEnding::new(verdict).noting_botch(throw)
}

fn of_extended_roll(throw: &Throw) -> ThrowEnding {
    let rolls_before = u64::from(throw.cell.inputs[Input::Rolled].unwrap_or(0));
    let rolls = rolls_before + throw.count(&Metric::MeanRolls);
    let progress = throw.mechanic.progress(throw.attempt.ending).unwrap_or(0);
    let needed = format_successes(throw.count(&Metric::Needed));
    let verdict = if throw.ended_in(&Metric::Success) {
        let rolls = format_count(rolls, "roll", "rolls");
        if throw.situation().kind == Kind::Unweave {
            format!("Unwoven in {rolls}.")
        } else {
            format!("Done in {rolls}.")
        }
    } else if throw.ended_in(&Metric::Botched) {
        format!("Botch! The attempt fails on roll {rolls}.")
    } else if throw.ended_in(&Metric::OutOfRolls) {
        format!("Out of rolls, with {progress} of {needed}.")
    } else {
        format!("Out of points to pay with, at {progress} of {needed}.")
    };

    let mut ending = ThrowEnding::new(verdict);
    for metric in throw.mechanic.metrics() {
        if let Metric::MeanTime(unit) = metric
            && let time @ 1.. = throw.count(&metric)
        {
            let duration = unit.format_duration(time as u16);
            let more = if rolls_before > 0 { " more" } else { "" };
            ending.details.push(format!("It took {duration}{more}."));
        }
        if metric == Metric::MeanClockTime
            && let seconds @ 1.. = throw.count(&metric)
        {
            let duration = TimeLimit::of_seconds(seconds as u32);
            ending.details.push(format!("It took {duration}."));
        }
    }
    ending
}

/// `verb` is the game's word for stripping, such as "dispel".
fn of_strip(throw: &Throw, verb: &str) -> ThrowEnding {
    if throw.attempt.rolls.is_empty() {
        let is_unaffordable = throw.terms.affordable_rolls == Some(0);
        return ThrowEnding::new(if is_unaffordable {
            "There are too few points to cast it."
        } else {
            "It can remove none of these effects, so nothing is rolled."
        });
    }
    let mut ending = if throw.situation().effects.is_empty() {
        of_strip_of_any_effect(throw, verb)
    } else {
        of_strip_of_named_effects(throw)
    };
    if throw.cell.inputs[Input::Casts] > Some(1) {
        let casts = format_count(throw.count(&Metric::MeanCasts), "cast", "casts");
        ending
            .details
            .push(format!("{} made.", capitalised(&casts)));
        return ending;
    }
    ending.noting_botch(throw)
}

fn of_strip_of_named_effects(throw: &Throw) -> ThrowEnding {
    let metrics = throw.mechanic.metrics();
    let mut gone = Vec::new();
    let mut staying = Vec::new();
    for metric in &metrics {
        let Metric::Stripped(index, name) = metric else {
            continue;
        };
        let strength_left = Metric::MeanStrengthLeft(*index, name.clone());
        let name = name_effect(name);
        if throw.ended_in(metric) {
            gone.push(name);
        } else if metrics.contains(&strength_left) {
            staying.push(format!("{name} ({} left)", throw.count(&strength_left)));
        } else {
            staying.push(name);
        }
    }

    let mut sentences = Vec::new();
    for (names, singular, plural) in [(gone, "is gone", "are gone"), (staying, "stays", "stay")] {
        if !names.is_empty() {
            let verb = if names.len() == 1 { singular } else { plural };
            let names = capitalised(&format_list(names, "and"));
            sentences.push(format!("{names} {verb}."));
        }
    }
    let mut ending = ThrowEnding::new(sentences.join(" "));
    if throw.ended_in(&Metric::Backfire) {
        let sentence = "It backfired: it took only what you wanted to keep.";
        ending.details.push(sentence.into());
    }
    ending
}

/// A short line leaves its effect with a common noun for a name.
fn name_effect(name: &str) -> String {
    if name == "spell" {
        "the spell".into()
    } else {
        name.into()
    }
}

fn of_strip_of_any_effect(throw: &Throw, verb: &str) -> ThrowEnding {
    let mut strongest = None;
    let mut removed = Vec::new();
    for metric in throw.mechanic.metrics() {
        match metric {
            _ if !throw.ended_in(&metric) => {}
            Metric::Tier(Strength::Cast(strength)) => strongest = strongest.max(Some(strength)),
            Metric::Tier(Strength::Area) => removed.push("area effects".into()),
            Metric::Tier(Strength::Stored) => removed.push("stored magic".into()),
            _ => {}
        }
    }
    if let Some(strength) = strongest {
        let successes = format_successes(strength);
        removed.insert(0, format!("spells of up to {successes}"));
    }
    if !removed.is_empty() {
        return ThrowEnding::new(format!("Enough to {verb} {}.", format_list(removed, "and")));
    }
    match throw.situation().thresholds.iter().min() {
        Some(&weakest) => {
            let successes = format_successes(weakest);
            ThrowEnding::new(format!("Not enough to {verb} a spell of {successes}."))
        }
        None => ThrowEnding::new(format!("Not enough to {verb} anything.")),
    }
}
