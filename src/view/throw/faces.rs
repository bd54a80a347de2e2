//! Marks the faces of one roll, and says how they come to its score.

use crate::dice::{DieEffect, DieOrigin, Outcome, ThrownDie, ThrownRoll};
use crate::render::dice::{DiceGroup, DieLook, ShownDie};
use crate::text::phrase::{capitalised, format_count, format_list, format_successes};

/// More dice than this are counted in the working, and not listed.
const MAX_FACES_LISTED: usize = 6;

pub fn describe_outcome(outcome: Outcome) -> String {
    match outcome {
        Outcome::Botch => "botch".into(),
        Outcome::Net(0) => "no successes".into(),
        Outcome::Net(count) => format_successes(count),
    }
}

pub fn dice_groups(thrown: &ThrownRoll) -> Vec<DiceGroup> {
    let mut groups = Vec::new();
    if let Some(discarded) = &thrown.discarded {
        groups.push(DiceGroup {
            label: "not kept",
            dice: discarded.dice.iter().map(show_discarded_die).collect(),
        });
    }
    for dice in thrown.dice.chunk_by(|one, next| one.origin == next.origin) {
        let label = match dice[0].origin {
            DieOrigin::Pool if thrown.discarded.is_some() => "kept",
            DieOrigin::Pool => "",
            DieOrigin::Hunger => "Hunger",
            DieOrigin::Reroll => "rerolls",
            DieOrigin::Added => "extra dice",
        };
        groups.push(DiceGroup {
            label,
            dice: dice.iter().map(show_die).collect(),
        });
    }
    groups
}

fn show_discarded_die(die: &ThrownDie) -> ShownDie {
    ShownDie {
        face: die.face,
        look: DieLook::StruckOut,
        mark: String::new(),
        meaning: "in the roll that is not kept".into(),
    }
}

fn show_die(die: &ThrownDie) -> ShownDie {
    let size = die.worth.unsigned_abs();
    let is_hunger_one = die.origin == DieOrigin::Hunger && die.face == 1;
    let (look, mut mark, mut meaning) = match die.effect {
        DieEffect::Hit => (DieLook::Helps, format!("+{size}"), format_successes(size)),
        DieEffect::One if size > 0 => {
            let meaning = format!("cancels {}", format_successes(size));
            (DieLook::Hurts, format!("−{size}"), meaning)
        }
        DieEffect::One if is_hunger_one => (DieLook::Hurts, "skull".into(), "skull".into()),
        DieEffect::One | DieEffect::Miss => (DieLook::Plain, String::new(), "miss".into()),
        DieEffect::TakenOut => (DieLook::StruckOut, "out".into(), "taken out by a 10".into()),
        DieEffect::Rerolled => (DieLook::StruckOut, "reroll".into(), "rerolled".into()),
    };
    if die.explodes {
        mark += "!";
        meaning += ", and adds a die";
    }
    ShownDie {
        face: die.face,
        look,
        mark,
        meaning,
    }
}

/// Says how the faces come to the score, as in "Hits: 9, 9 and 8. The 1 takes away 1."
pub fn describe_working(thrown: &ThrownRoll) -> String {
    let mut steps = Vec::new();
    let rerolled = faces_with(thrown, DieEffect::Rerolled);
    if !rerolled.is_empty() {
        steps.push(format!("rerolled {}", name_dice(&rerolled)));
    }
    // A score of no successes already says as much of dice that did nothing at all.
    let is_blank = thrown.dice.iter().all(|die| die.effect == DieEffect::Miss);
    if !is_blank {
        steps.push(describe_hits(thrown));
    }
    steps.extend(describe_special_hits(thrown));
    steps.extend(describe_ones(thrown));

    let scoring = &thrown.roll.scoring;
    let adjustment = scoring.net_adjustment.unsigned_abs();
    if scoring.net_adjustment < 0 && thrown.result.outcome != Outcome::Botch {
        let lost = format_successes(adjustment);
        steps.push(format!("the difficulty costs {lost}"));
    }
    let mut automatic = u32::from(scoring.automatic_successes);
    if scoring.net_adjustment > 0 {
        automatic += adjustment;
    }
    if automatic > 0 {
        let added = format_count(automatic, "automatic success", "automatic successes");
        steps.push(format!("plus {added}"));
    }
    if let Some(discarded) = &thrown.discarded {
        steps.push(match discarded.result.outcome {
            Outcome::Botch => "the other roll was a botch".into(),
            outcome => format!("the other roll had {}", describe_outcome(outcome)),
        });
    }
    let sentences: Vec<String> = steps.iter().map(|step| capitalised(step) + ".").collect();
    sentences.join(" ")
}

/// Lists the faces of the dice that had an effect, from the highest down.
fn faces_with(thrown: &ThrownRoll, effect: DieEffect) -> Vec<u8> {
    let mut faces: Vec<u8> = thrown.dice_with(effect).map(|die| die.face).collect();
    faces.sort_unstable();
    faces.reverse();
    faces
}

/// Gives "the 9", "9, 9 and 8" or "12 dice".
fn name_dice(faces: &[u8]) -> String {
    match faces {
        [face] => format!("the {face}"),
        _ if faces.len() > MAX_FACES_LISTED => format!("{} dice", faces.len()),
        _ => format_list(faces, "and"),
    }
}

fn describe_hits(thrown: &ThrownRoll) -> String {
    let hits = faces_with(thrown, DieEffect::Hit);
    match hits.len() {
        0 => "no hits".into(),
        1 => format!("{} hits", name_dice(&hits)),
        2..=MAX_FACES_LISTED => format!("hits: {}", name_dice(&hits)),
        _ => format!("{} hit", name_dice(&hits)),
    }
}

/// Describes the hits that explode, or that are not worth one success each.
fn describe_special_hits(thrown: &ThrownRoll) -> Vec<String> {
    let mut hits: Vec<&ThrownDie> = thrown.dice_with(DieEffect::Hit).collect();
    hits.sort_by_key(|die| die.face);
    hits.dedup_by_key(|die| die.face);
    hits.reverse();

    let mut steps = Vec::new();
    for alike in hits.chunk_by(|one, next| one.worth == next.worth) {
        let faces = format_list(alike.iter().map(|die| format!("{}s", die.face)), "and");
        match alike[0].worth {
            1 => {}
            2 => steps.push(format!("{faces} count double")),
            worth => steps.push(format!("{faces} count as {worth}")),
        }
    }
    hits.retain(|die| die.explodes);
    if !hits.is_empty() {
        let faces = format_list(hits.iter().map(|die| format!("{}s", die.face)), "and");
        steps.push(format!("{faces} add a die"));
    }

    let pairs = thrown.tens() / 2;
    let bonus = pairs * usize::from(thrown.roll.scoring.pair_bonus);
    match (bonus, pairs) {
        (0, _) => {}
        (_, 1) => steps.push(format!("a pair of 10s adds {bonus}")),
        _ => steps.push(format!("{pairs} pairs of 10s add {bonus}")),
    }
    steps
}

fn describe_ones(thrown: &ThrownRoll) -> Vec<String> {
    let mut steps = Vec::new();
    match thrown.dice_with(DieEffect::TakenOut).count() {
        0 => {}
        1 => steps.push("a 10 takes out a 1".into()),
        count => steps.push(format!("10s take out {count} of the 1s")),
    }

    let ones = faces_with(thrown, DieEffect::One);
    let named = match ones.as_slice() {
        [] => return steps,
        [1, _, ..] => "the 1s".into(),
        _ => name_dice(&ones),
    };
    let verb_ending = if ones.len() == 1 { "s" } else { "" };
    let cancelled: i32 = thrown.dice_with(DieEffect::One).map(|die| -die.worth).sum();
    let has_hit = thrown.dice_with(DieEffect::Hit).next().is_some();
    let has_something_to_cancel = has_hit || thrown.roll.scoring.net_adjustment > 0;
    if cancelled > 0 && has_something_to_cancel {
        steps.push(format!("{named} take{verb_ending} away {cancelled}"));
    } else if thrown.result.outcome == Outcome::Botch {
        steps.push(format!("{named} make{verb_ending} it a botch"));
    }
    steps
}
