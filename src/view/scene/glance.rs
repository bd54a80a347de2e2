//! The few words that say how someone, an effect, an item or a spell stands.

use crate::mechanic::{Strength, TimeUnit};
use crate::rulebook::Rulebook;
use crate::scene::{
    Participant, PendingSpell, SceneContext, SceneEffect, SceneItem, SceneSpell, TurnStatus,
};
use crate::text::names::same_name;
use crate::text::phrase::{capitalised, format_count, format_list, format_successes};

const SEPARATOR: &str = " · ";

/// Says what someone has done this round, as in "has acted · 2 of 2 vitae spent". It may be empty.
pub fn describe_turn(context: &SceneContext, who: Participant) -> String {
    let mut parts = Vec::new();
    match who.turn.status {
        TurnStatus::Ready => {}
        TurnStatus::Holding => parts.push("holds a counter".into()),
        TurnStatus::FreedToDispel => parts.push("may dispel".into()),
        TurnStatus::FreedToCast => parts.push("may cast".into()),
        TurnStatus::Acted => parts.push("has acted".to_owned()),
    }
    let spent = who.turn.spent;
    if spent > 0
        && let Some(rules) = &context.book.generation
    {
        parts.push(match context.round_limit(who) {
            Some((resource, limit)) => format!("{spent} of {limit} {resource} spent"),
            None => format!("{spent} {} spent", rules.resource.peek()),
        });
    }
    if who.turn.hindrance > 0 {
        parts.push(format!("next spell +{} difficulty", who.turn.hindrance));
    }
    parts.join(SEPARATOR)
}

/// Says what an effect's name does not, as in "4 successes · ends this round". It may be empty.
pub fn describe_effect(effect: &SceneEffect, book: &Rulebook) -> String {
    let mut parts = Vec::new();
    if !effect.power.is_empty() && !same_name(&effect.power, &effect.name) {
        parts.push(effect.power.clone());
    }
    if let Ok(Some(dispellable)) = effect.dispellable_effect() {
        parts.push(match dispellable.strength {
            Strength::Cast(successes) => format_successes(successes),
            Strength::Stored => "stored magic".into(),
            Strength::Area => "area effect".into(),
        });
    }
    match effect.rounds {
        None => {}
        Some(0 | 1) => parts.push("ends this round".into()),
        Some(rounds) => parts.push(format!("{rounds} rounds left")),
    }
    for unweaving in &effect.undoings {
        let mut progress = format!("{} has {}", unweaving.who, unweaving.done);
        if let Ok(needed) = effect.successes_to_unweave(book) {
            progress += &format!(" of {needed}");
        }
        if let Ok((length, unit)) = effect.time_to_unweave(unweaving.rolled, book)
            && unit != TimeUnit::Turns
        {
            progress += &format!(" after {}", unit.format_duration(length));
        }
        parts.push(progress);
    }
    parts.join(SEPARATOR)
}

pub fn describe_item(item: &SceneItem) -> String {
    match item.inert_rounds {
        0 => format!("{} item", item.sort),
        1 => "suppressed this round".into(),
        rounds => format!("suppressed for {rounds} rounds"),
    }
}

/// Gives "The Prince uses Dominate 3", or "Ada casts Sleep" for a spell that is no listed power.
pub fn name_casting(caster: &str, effect: &SceneEffect) -> String {
    let verb = if effect.power.is_empty() {
        "casts"
    } else {
        "uses"
    };
    format!("{caster} {verb} {}", effect.name)
}

/// Gives, for example, "On Adept, with 1 of its 3 successes left".
pub fn describe_pending_spell(pending: &PendingSpell) -> String {
    let targets = format_list(&pending.targets, "and");
    let strength = pending.strength;
    let first = pending.first_strength;
    let with = if !pending.spell.effect.is_rolled() {
        format!("no roll, at {}", format_count(strength, "dot", "dots"))
    } else if strength < first {
        format!("{strength} of its {first} successes left")
    } else {
        format_successes(strength)
    };
    format!("On {targets}, with {with}")
}

/// Sums up all that is set for a spell but its power, its targets and its successes.
pub fn describe_spell_settings(spell: &SceneSpell, book: &Rulebook) -> String {
    let effect = &spell.effect;
    let mut parts = vec![if effect.harmful { "harmful" } else { "helpful" }.to_owned()];
    parts.push(match effect.rounds {
        _ if spell.is_instant => "an instant".into(),
        Some(rounds) => format!("lasts {}", format_count(rounds, "round", "rounds")),
        None => "lasts until ended".into(),
    });
    match effect
        .dispellable_effect()
        .ok()
        .flatten()
        .map(|effect| effect.strength)
    {
        None if effect.rating.is_empty() => parts.push("no roll".into()),
        None => parts.push(format!("no roll, rating {}", effect.rating)),
        Some(Strength::Stored) => parts.push("stored magic".into()),
        Some(Strength::Area) => parts.push("area effect".into()),
        Some(Strength::Cast(_)) => {}
    }
    if effect.mental {
        parts.push("mental".into());
    }
    for id in &spell.modifiers {
        parts.push(book.modifier_label(id).to_lowercase());
    }
    if !matches!(effect.imbued.as_str(), "" | "0") {
        parts.push(format!("{} imbued", effect.imbued));
    }
    parts.push(format!("costs {}", spell.cost_under(book)));
    capitalised(&parts.join(SEPARATOR))
}
