//! The log of a single fight, round by round.

use super::csv_layout::column_names;
use super::explanation::check_name;
use crate::dice::Outcome;
use crate::fight::{Encounter, FightEvent, FightEventKind, SpellFate, TacticKind, members};
use crate::mechanic::{Points, ResourceList};
use crate::render::{Block, Document, RecordField, Records, number};
use crate::text::phrase::{format_count, format_dice, format_list, format_successes};

/// Plays one fight and shows its log. `fight_number` is the trial, counted from 1.
pub fn document(encounter: &Encounter, seed: u64, fight_number: u64) -> Document {
    let (events, scores) = encounter.log_trial(seed, fight_number - 1);
    let title = format!("{}: fight {fight_number}, seed {seed}", encounter.title);
    let mut document = Document::titled(title);
    for round in 1..=encounter.rounds {
        document.add_text(format!("Round {round}"));
        document
            .0
            .push(Block::List(round_lines(encounter, &events, round)));
    }
    let describe_score = |side: usize| {
        let score = number::format_plain(scores[side]);
        format!("{} {score}", encounter.side_name(side))
    };
    document.add_text(format!(
        "The score is {}, {}.",
        describe_score(0),
        describe_score(1)
    ));
    document
}

/// Plays one fight and gives a row for each event. `fight_number` is the trial, counted from 1.
pub fn records(encounter: &Encounter, seed: u64, fight_number: u64) -> Records<'_> {
    let (events, _) = encounter.log_trial(seed, fight_number - 1);
    let rows = events.into_iter().filter_map(move |event| {
        let sentence = describe_event(encounter, &event)?;
        Some(vec![
            RecordField::Whole(fight_number),
            RecordField::Whole(event.round.into()),
            encounter.combatants[event.actor].name.as_str().into(),
            sentence.into(),
        ])
    });
    Records {
        columns: column_names(&["trial", "round", "combatant", "event"]),
        rows: Box::new(rows),
    }
}

/// Describes one round. An action and what comes of it share a line.
fn round_lines(encounter: &Encounter, events: &[FightEvent], round: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for event in events
        .iter()
        .filter(|event| usize::from(event.round) == round)
    {
        let Some(sentence) = describe_event(encounter, event) else {
            continue;
        };
        if follows_from_previous_event(encounter, event)
            && let Some(line) = lines.last_mut()
        {
            line.push(' ');
            line.push_str(&sentence);
        } else {
            lines.push(sentence);
        }
    }
    if lines.is_empty() {
        lines.push("Nothing happens.".into());
    }
    lines
}

fn follows_from_previous_event(encounter: &Encounter, event: &FightEvent) -> bool {
    match event.kind {
        FightEventKind::Acts { tactic, on } | FightEventKind::ReleasesHeldAction { tactic, on } => {
            let tactic = &encounter.combatants[event.actor].tactics[tactic];
            let is_counter = matches!(tactic.kind, TacticKind::Hold(_) | TacticKind::React(_));
            let has_target = on != 0;
            is_counter && has_target
        }
        FightEventKind::HeldForNothing
        | FightEventKind::LosesAction
        | FightEventKind::EffectExpires { .. } => false,
        _ => true,
    }
}

/// Puts an event in a sentence. A payment of nothing gives `None`.
fn describe_event(encounter: &Encounter, event: &FightEvent) -> Option<String> {
    let combatant_name = |index: usize| &encounter.combatants[index].name;
    let spell_name = |index: usize| &encounter.spells[index].name;
    let combatant = &encounter.combatants[event.actor];
    let actor = &combatant.name;
    let sentence = match &event.kind {
        FightEventKind::Acts { tactic, on } | FightEventKind::ReleasesHeldAction { tactic, on } => {
            let targets = format_list(members(*on).map(combatant_name), "and");
            describe_action(encounter, event.actor, *tactic, &targets)
        }
        FightEventKind::HeldForNothing => format!("{actor} has held a counter for nothing."),
        FightEventKind::LosesAction => format!("{actor} loses their action."),
        FightEventKind::Pays { cost, left } => describe_points_paid(
            actor,
            encounter.book.resources,
            &combatant.stated_points,
            cost,
            left,
        )?,
        FightEventKind::Rolls {
            purpose,
            faces,
            rerolls,
            difficulty,
            outcome,
        } => {
            let rolled = match purpose {
                Some(purpose) => check_name(*purpose).into(),
                None => format_dice(faces.len() as u64),
            };
            let result = describe_faces(faces, rerolls, *outcome);
            format!("{actor} rolls {rolled} at difficulty {difficulty}: {result}.")
        }
        FightEventKind::KeepsRoll { outcome } => {
            format!(
                "The roll that is kept is the one with {}.",
                describe_outcome(*outcome)
            )
        }
        FightEventKind::BuysSuccesses { successes } => {
            format!("That buys {}.", format_successes(*successes))
        }
        FightEventKind::StrengthensSpell { spell } => {
            format!("{} gains a success.", spell_name(*spell))
        }
        FightEventKind::SuffersOwnSpell { spell, strength } => {
            format!(
                "{} turns on {actor} with {}.",
                spell_name(*spell),
                format_successes(*strength)
            )
        }
        FightEventKind::ResolvesSpell {
            spell,
            fate,
            strength,
        } => describe_spell_fate(spell_name(*spell), *fate, *strength),
        FightEventKind::ReducesEffect {
            bearer,
            spell,
            left,
        } => {
            let bearer = combatant_name(*bearer);
            let spell = spell_name(*spell);
            if *left == 0 {
                format!("{bearer} loses {spell}.")
            } else {
                format!("{spell} on {bearer} is worn down to {left}.")
            }
        }
        FightEventKind::StrengthensEffects { bearer } => {
            format!(
                "Every effect on {} gains 1 strength.",
                combatant_name(*bearer)
            )
        }
        FightEventKind::Backfires => "That backfires.".into(),
        FightEventKind::ContinuesUnweavingRoll => "The roll takes another turn.".into(),
        FightEventKind::Unweaves {
            progress,
            needed,
            has_failed,
        } => {
            let failure = if *has_failed {
                ", and the attempt fails"
            } else {
                ""
            };
            format!("That makes {progress} of {needed}{failure}.")
        }
        FightEventKind::SuppressesItem {
            bearer,
            item,
            turns,
        } => {
            let (item_name, _) = &encounter.combatants[*bearer].items[*item];
            let turns = format_count(*turns, "turn", "turns");
            format!("{item_name} is inert for {turns}.")
        }
        FightEventKind::EffectExpires { spell } => {
            format!("{} runs out on {actor}.", spell_name(*spell))
        }
    };
    Some(sentence)
}

fn describe_action(
    encounter: &Encounter,
    actor_index: usize,
    tactic_index: usize,
    targets: &str,
) -> String {
    let combatant = &encounter.combatants[actor_index];
    let actor = &combatant.name;
    let tactic = &combatant.tactics[tactic_index];
    let label = tactic.action().map_or("", |action| &action.label);
    match &tactic.kind {
        TacticKind::Cast { spell, .. } => {
            let spell = &encounter.spells[*spell].name;
            format!("{actor} casts {spell} on {targets}.")
        }
        TacticKind::Hold(_) if targets.is_empty() => format!("{actor} holds a counter ({label})."),
        TacticKind::Hold(_) => {
            format!("{actor} counters {targets} with the held action ({label}).")
        }
        TacticKind::React(_) => format!("{actor} reacts to counter {targets} ({label})."),
        TacticKind::Strip(..) => format!("{actor} uses {label} on {targets}."),
        TacticKind::Unweave(_) => {
            format!("{actor} works at unweaving an effect on {targets} ({label}).")
        }
        TacticKind::Suppress(_) => {
            format!("{actor} uses {label} on an item that {targets} carries.")
        }
    }
}

/// Says what was paid, and what is left of each resource that the fight's file states.
fn describe_points_paid(
    payer: &str,
    resources: ResourceList,
    stated_points: &Points,
    cost: &Points,
    left: &Points,
) -> Option<String> {
    let mut payments = Vec::new();
    for resource in resources.iter() {
        if cost.get(resource) == 0 {
            continue;
        }
        let mut payment = format!("{} {resource}", cost.get(resource));
        if stated_points.get(resource) > 0 {
            payment += &format!(" ({} left)", left.get(resource));
        }
        payments.push(payment);
    }
    if payments.is_empty() {
        return None;
    }
    Some(format!("{payer} pays {}.", format_list(payments, "and")))
}

/// Gives, for example, "[3, 8, 10], 2 successes".
fn describe_faces(faces: &[u8], rerolls: &[u8], outcome: Outcome) -> String {
    let mut text = format!("{faces:?}");
    if !rerolls.is_empty() {
        text += &format!(", rerolling some for {rerolls:?}");
    }
    format!("{text}, {}", describe_outcome(outcome))
}

fn describe_outcome(outcome: Outcome) -> String {
    match outcome {
        Outcome::Botch => "a botch".into(),
        Outcome::Net(successes) => format_successes(successes),
    }
}

fn describe_spell_fate(spell: &str, fate: SpellFate, strength: u16) -> String {
    match fate {
        SpellFate::Fizzled => format!("{spell} fizzles."),
        SpellFate::Stopped => format!("{spell} is stopped."),
        SpellFate::Weakened => format!("{spell} is weakened to {strength}."),
        SpellFate::Lands => format!("{spell} lands with {}.", format_successes(strength)),
    }
}
