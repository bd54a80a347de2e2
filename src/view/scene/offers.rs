//! Says what a roll in the scene is for, what to roll and pay, and what else it may do.

use super::glance::name_casting;
use crate::error::Result;
use crate::mechanic::Metric;
use crate::question::Kind;
use crate::render::StyledText;
use crate::rulebook::Rulebook;
use crate::scene::{RollAim, RollOffer, Scene};
use crate::text::phrase::{capitalised, format_count, format_list, format_successes};
use crate::view::eligibility::{describe_eligibility_mid_sentence, describe_guarding};
use crate::view::grid::format_rough_chance;
use crate::view::headline::{describe_instructions, whole_percent};
use crate::view::phrases::{describe_difficulty, describe_payment, describe_roll_and_payment};

/// Gives the title of the rolls for an aim, and the question that heads those who might make one.
pub fn title_of_aim(aim: &RollAim, scene: &Scene) -> Result<(String, &'static str)> {
    Ok(match aim {
        RollAim::Counter => {
            let pending = scene.pending_spell()?;
            let title = name_casting(&pending.caster, &pending.spell.effect);
            (title, "Who counters?")
        }
        RollAim::Hinder { spell } => {
            let title = format!(
                "Before {}",
                name_casting(&spell.caster, &spell.spell.effect)
            );
            (title, "Who makes it harder?")
        }
        RollAim::Remove { bearer, effect } => (format!("{effect} on {bearer}"), "Who undoes it?"),
        RollAim::Suppress { bearer, item } => (format!("{bearer}'s {item}"), "Who suppresses it?"),
        RollAim::FreeHold { holder } => (
            format!("{holder} held a counter, and no spell came"),
            "What do they try instead?",
        ),
    })
}

/// Says what an offer's chance is of, as in "84% to notice, then 78% to stop it".
pub fn describe_chance(offer: &RollOffer) -> String {
    if offer.chance().is_none() {
        return String::new();
    }
    let goal = match offer.metric {
        Metric::Stopped => "to stop it",
        Metric::Fizzled => "that the spell fails",
        Metric::Success => "to unweave it in the end",
        Metric::Stripped(..) => "to remove it",
        Metric::TurnsAtLeast(_) => "to suppress it",
        _ if offer.kind() == Kind::Counter => "to make it harder",
        _ => "to pass",
    };
    if let Some((_, Some(to_notice))) = offer.noticing
        && let Some(once_noticed) = offer.cell.estimate(&offer.metric)
    {
        let to_notice = format_rough_chance(to_notice);
        return format!(
            "{to_notice} to notice, then {} {goal}",
            whole_percent(once_noticed)
        );
    }
    goal.into()
}

/// Gives, for example, "Remove Curse: 8 dice at difficulty 6, for 4 quintessence".
pub fn describe_offer_briefly(offer: &RollOffer) -> String {
    let mut text = describe_roll_and_payment(&offer.cell);
    if !offer.knows_dice() {
        text = format!("dice not known, {}", describe_payment(&offer.cell));
    }
    if offer.is_named_spell() {
        text = format!("{}: {text}", offer.action.label);
    }
    if offer.is_gm_call() {
        text += " (GM's call)";
    }
    let mut losses = offer.other_losses.iter();
    if losses.any(|loss| !loss.is_welcome) {
        text += ". May remove what should stay";
    }
    text
}

/// Writes what to roll and pay. `needed` is the successes that reach the aim, if that is one number.
pub fn describe_what_to_roll(offer: &RollOffer, needed: Option<u16>) -> StyledText {
    let mut text = StyledText::default();
    let has_all_numbers = offer.knows_dice() && offer.knows_willpower();
    if has_all_numbers {
        text = describe_instructions(&offer.cell);
    } else {
        text.start_sentence("Roll at ");
        text.add_bold(format!(
            "difficulty {}",
            describe_difficulty(offer.terms.rolled)
        ));
        text.add(format!(", {}.", describe_payment(&offer.cell)));
    }
    // A question's instructions give this only where it is not one of the question's own numbers.
    if let Some(needed) = needed
        && !text.to_text().contains("It takes")
    {
        text.start_sentence(format!("It takes {}.", format_successes(needed)));
    }
    text
}

/// Gives each other effect that a dispel may remove, and whether losing it would hurt the roller's side.
pub fn describe_losses(offer: &RollOffer) -> Vec<(String, bool)> {
    let mut losses: Vec<_> = offer.other_losses.iter().collect();
    if !offer.knows_dice() {
        losses.retain(|loss| !loss.is_welcome);
    }
    losses.sort_by_key(|loss| loss.is_welcome);
    let mut lines = Vec::new();
    for loss in losses {
        let mut text = format!("{}'s {}", loss.bearer, loss.effect);
        if offer.knows_dice() {
            text += &format!(" {}", format_rough_chance(loss.chance));
        }
        lines.push((text, !loss.is_welcome));
    }
    lines
}

/// Says what the odds rest on that the GM has not chosen.
pub fn describe_offer_notes(offer: &RollOffer, book: &Rulebook) -> Vec<String> {
    let mut notes = Vec::new();
    let situation = &offer.cell.context.situation;
    let mut counted = Vec::new();
    for used in &situation.modifiers {
        if offer.choice.setup.modifier_count(&used.id) == 0 {
            counted.push(book.modifier_label(&used.id).to_lowercase());
        }
    }
    if situation.wounds > 0 {
        counted.push(format_count(situation.wounds, "wound", "wounds"));
    }
    if offer.is_harder_for_retries(book) {
        counted.push("earlier tries".into());
    }
    if offer.terms.short_of.is_some() {
        counted.push("cast with too few points".into());
    }
    if !counted.is_empty() {
        notes.push(format!("Counted in: {}.", format_list(counted, "and")));
    }
    if let Some((condition, None)) = offer.noticing {
        notes.push(format!(
            "They must notice it first ({condition}). The sheet gives no Awareness, so that is not counted."
        ));
    }
    if let Some(verdict) = &offer.basis.verdict {
        if offer.is_gm_call() {
            notes.push(format!(
                "GM's call: {}.",
                describe_eligibility_mid_sentence(verdict)
            ));
        } else if let Some(guarding) = describe_guarding(verdict) {
            notes.push(capitalised(&guarding) + ".");
        }
    }
    if offer.basis.spends_unknown_points {
        notes.push("The sheet doesn't give the points that this spends.".into());
    }
    if !offer.uses_action() {
        notes.push("It takes no action in the round.".into());
    }
    notes
}
