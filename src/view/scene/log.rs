//! Tells one step of play as a line of the log. It never says how many points anyone has left,
//! since the log is copied for players.

use crate::question::Kind;
use crate::scene::{RollResult, SceneEvent};
use crate::text::phrase::{format_count, format_list, format_successes};

pub fn describe_events(events: &[SceneEvent]) -> String {
    let sentences: Vec<String> = events.iter().map(describe_event).collect();
    sentences.join(" ")
}

fn describe_event(event: &SceneEvent) -> String {
    match event {
        SceneEvent::Casts {
            caster,
            spell,
            targets,
            successes,
        } => {
            let targets = format_list(targets, "and");
            match successes {
                Some(count) => {
                    let successes = format_successes(*count);
                    format!("{caster} casts {spell} on {targets}, with {successes}.")
                }
                None => format!("{caster} uses {spell} on {targets}."),
            }
        }
        SceneEvent::Fizzles => "It fizzles.".into(),
        SceneEvent::Rolls {
            who,
            kind,
            action_label,
            subject,
            result,
        } => describe_roll(who, *kind, action_label, subject, *result),
        SceneEvent::Pays { who, cost } => format!("{who} pays {cost}."),
        SceneEvent::StopsSpell => "It is stopped.".into(),
        SceneEvent::LeavesSpell { before, after, .. } if before == after => {
            "It is untouched.".into()
        }
        SceneEvent::LeavesSpell {
            before,
            after,
            is_rolled,
        } => {
            let direction = if after < before { "down" } else { "up" };
            if *is_rolled {
                format!("It is {direction} to {}.", format_successes(*after))
            } else {
                format!(
                    "It is {direction} to {}.",
                    format_count(*after, "dot", "dots")
                )
            }
        }
        SceneEvent::ReflectsSpell => "It rebounds.".into(),
        SceneEvent::Lands { spell, targets } => {
            format!("{spell} lands on {}.", format_list(targets, "and"))
        }
        SceneEvent::Hinders { caster, difficulty } => {
            format!("{caster} must roll at difficulty {difficulty}.")
        }
        SceneEvent::ReducesEffect {
            bearer,
            effect,
            left: 0,
        } => format!("{bearer} loses {effect}."),
        SceneEvent::ReducesEffect {
            bearer,
            effect,
            left,
        } => format!("{effect} on {bearer} is worn down to {left}."),
        SceneEvent::StrengthensEffect { effect, strength } => {
            format!("{effect} grows to {strength}.")
        }
        SceneEvent::EndsDispels { bearer } => {
            format!("The botch ends their dispels at {bearer}.")
        }
        SceneEvent::AdvancesUnweaving {
            done,
            needed,
            rolls_left,
        } => {
            let mut text = format!("That makes {done} of the {needed} needed");
            if let Some(rolls) = rolls_left {
                text += &format!(", with {} left", format_count(*rolls, "roll", "rolls"));
            }
            text + "."
        }
        SceneEvent::FailsUnweaving { is_botched: true } => "The botch ends the unweaving.".into(),
        SceneEvent::FailsUnweaving { is_botched: false } => {
            "That was the last roll, so the unweaving fails.".into()
        }
        SceneEvent::TakesTime(length, unit) => {
            format!("It has taken {}.", unit.format_duration(*length))
        }
        SceneEvent::Suppresses { item, rounds: 1 } => {
            format!("{item} is suppressed for this round.")
        }
        SceneEvent::Suppresses { item, rounds } => {
            format!("{item} is suppressed for {rounds} rounds, counting this one.")
        }
        SceneEvent::FreesHold { to_dispel: true } => "They may dispel instead.".into(),
        SceneEvent::FreesHold { to_dispel: false } => "They may cast a spell instead.".into(),
        SceneEvent::LosesHold => "The held action is lost.".into(),
        SceneEvent::ChangesNothing => "Nothing comes of it.".into(),
        SceneEvent::StartsRound(round) => format!("Round {round}."),
        SceneEvent::Expires { bearer, effect } => format!("{effect} on {bearer} has run out."),
        SceneEvent::ItemWorksAgain { bearer, item } => format!("{bearer}'s {item} works again."),
    }
}

fn describe_roll(
    who: &str,
    kind: Kind,
    action_label: &str,
    subject: &str,
    result: RollResult,
) -> String {
    let scores = match result {
        RollResult::Unnoticed => return format!("{who} doesn't notice {subject}."),
        RollResult::Botch => "botches".into(),
        RollResult::Successes(0) => "scores nothing".into(),
        RollResult::Successes(count) => format!("scores {count}"),
        RollResult::AtLeast(count) => format!("scores {count} or more"),
    };
    match kind {
        Kind::Counter => format!("{who} rolls to counter {subject}, and {scores}."),
        Kind::Unweave => format!("{who} rolls to unweave {subject}, and {scores}."),
        Kind::Strip | Kind::Suppress => {
            format!("{who} casts {action_label} at {subject}, and {scores}.")
        }
        Kind::Roll | Kind::Contest | Kind::Extended => {
            format!("{who} rolls {action_label}, and {scores}.")
        }
    }
}
