//! Everyone who could roll for an aim, the best first, with the one who is chosen in full.

use serde::{Deserialize, Serialize};

use super::roll_card::{RollCard, chance_text};
use super::spell_form::SpellDraft;
use crate::error::Result;
use crate::party::{Allowed, EligibilityReason};
use crate::scene::{
    AimedAction, Objection, Participant, RollAim, RollChoice, RollOffer, RollSetup, SceneContext,
    SheetOffers,
};
use crate::text::names::same_name;
use crate::view::scene::{
    describe_effect, describe_item, describe_objection, describe_offer_briefly,
    describe_pending_spell, explain_no_roller, explain_why_not, title_of_aim,
};

/// What the GM has chosen so far.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum RollPick {
    /// Nothing, so the advice stands.
    Advised,
    /// Who rolls. They go on as they last did, or else as advised.
    Roller(String),
    Roll(RollChoice),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RollSheet {
    title: String,
    /// How the spell, the effect or the item stands. It may be empty.
    detail: String,
    /// The spell that is being countered, for correcting it.
    spell: Option<SpellDraft>,
    heading: &'static str,
    chosen: Option<RollCard>,
    /// The others who have a roll, with the best first.
    others: Vec<RollerRow>,
    /// Why the rest of that side have none.
    reasons: Vec<String>,
    /// The names of all who are neither chosen nor among `others`. The GM may let any of them roll.
    rest: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RollerRow {
    who: String,
    chance: String,
    terms: String,
    is_best: bool,
    /// What the rules have against the roll just now. It may be empty.
    objection: String,
}

impl RollSheet {
    pub fn new(context: &SceneContext, aim: &RollAim, pick: &RollPick) -> Result<RollSheet> {
        let (title, heading) = title_of_aim(aim, context.scene)?;
        let actions = context.actions_for(aim)?;
        let mut offers = Vec::new();
        let mut unable = Vec::new();
        for roller in context.interested_in(aim)? {
            let by_sheet = context.sheet_offers(aim, roller, &actions, &RollSetup::default())?;
            if let Some(offer) = usual_offer(context, aim, roller, &by_sheet)? {
                offers.push(offer);
            } else if roller.character.is_some() && !actions.is_empty() {
                unable.push((roller.name, by_sheet));
            }
        }
        offers.retain(|offer| !matches!(offer.objections[..], [Objection::HasTriedToCounter]));
        offers.sort_by_cached_key(RollOffer::rank);
        let best = offers.first().filter(|offer| offer.objections.is_empty());
        let best_name = best.map(|offer| offer.choice.who.clone());

        let chosen = choose_offer(context, aim, pick, &offers, &actions)?;
        let is_chosen = |name: &str| {
            let chosen = chosen.as_ref();
            chosen.is_some_and(|offer| same_name(&offer.choice.who, name))
        };
        let is_best = |offer: &RollOffer| best_name.as_ref() == Some(&offer.choice.who);
        let mut sheet = RollSheet {
            title,
            detail: describe_subject(context, aim)?,
            spell: None,
            heading,
            chosen: None,
            others: Vec::new(),
            reasons: explain_why_not(unable),
            rest: Vec::new(),
        };
        for offer in offers.iter().filter(|offer| !is_chosen(&offer.choice.who)) {
            sheet.others.push(RollerRow::new(offer, is_best(offer)));
        }
        if offers.is_empty() && sheet.reasons.is_empty() {
            sheet
                .reasons
                .extend(explain_no_roller(context, aim, &actions)?);
        }
        if !actions.is_empty() && !matches!(aim, RollAim::FreeHold { .. }) {
            for participant in context.participants() {
                let has_row = sheet.others.iter().any(|row| row.who == participant.name);
                if !has_row && !is_chosen(participant.name) {
                    sheet.rest.push(participant.name.into());
                }
            }
        }
        if let Some(offer) = &chosen {
            let is_best = is_best(offer) && offers.len() > 1;
            sheet.chosen = Some(RollCard::new(context, aim, offer, is_best)?);
        }
        if *aim == RollAim::Counter {
            sheet.spell = Some(SpellDraft::of(context.scene.pending_spell()?));
        }
        Ok(sheet)
    }
}

/// Gives the roll that someone is in the middle of, or else the best that their sheet allows.
fn usual_offer<'a>(
    context: &SceneContext<'a>,
    aim: &RollAim,
    roller: Participant<'a>,
    by_sheet: &SheetOffers<'a>,
) -> Result<Option<RollOffer<'a>>> {
    let best = by_sheet.offers.first();
    let best = best.filter(|offer| offer.is_allowed_by_sheet());
    let Some(choice) = context.choice_under_way(aim, roller.name) else {
        return Ok(best.cloned());
    };
    // The rules may have changed since, and lack that action.
    let Ok(as_chosen) = context.offer_for(aim, &choice) else {
        return Ok(best.cloned());
    };
    // The spend stays as it was chosen, for as long as there are points for it.
    for spend in (0..=choice.spend).rev() {
        let lesser = RollChoice {
            spend,
            ..choice.clone()
        };
        let offer = context.offer_for(aim, &lesser)?;
        if offer.is_allowed_by_sheet() {
            return Ok(Some(offer));
        }
    }
    if choice.unweaves {
        return Ok(Some(as_chosen));
    }
    Ok(best.cloned())
}

fn choose_offer<'a>(
    context: &SceneContext<'a>,
    aim: &RollAim,
    pick: &RollPick,
    offers: &[RollOffer<'a>],
    actions: &[AimedAction<'a>],
) -> Result<Option<RollOffer<'a>>> {
    let name = match (pick, aim) {
        (RollPick::Roll(choice), _) => return Ok(Some(context.offer_for(aim, choice)?)),
        (RollPick::Roller(name), _) | (_, RollAim::FreeHold { holder: name }) => name,
        (RollPick::Advised, _) => {
            let mut open = offers.iter().filter(|offer| offer.objections.is_empty());
            let under_way = open
                .clone()
                .find(|offer| is_unweaving_under_way(context, aim, offer));
            return Ok(under_way.or(open.next()).cloned());
        }
    };
    let roller = context.participant(name)?;
    let by_sheet = context.sheet_offers(aim, roller, actions, &RollSetup::default())?;
    if let Some(offer) = usual_offer(context, aim, roller, &by_sheet)? {
        return Ok(Some(offer));
    }
    let Some(nearest) = nearest_action(&by_sheet).or(actions.first().copied()) else {
        return Ok(None);
    };
    let choice = nearest.chosen_by(roller.name, 0, &RollSetup::default());
    Ok(Some(context.offer_for(aim, &choice)?))
}

fn is_unweaving_under_way(context: &SceneContext, aim: &RollAim, offer: &RollOffer) -> bool {
    let choice = context.choice_under_way(aim, &offer.choice.who);
    choice.is_some_and(|choice| choice.unweaves)
}

/// Picks the action that a sheet comes nearest to allowing.
fn nearest_action<'a>(by_sheet: &SheetOffers<'a>) -> Option<AimedAction<'a>> {
    let nearest = by_sheet.verdicts.iter().min_by_key(|(_, choice)| {
        let is_unlearnt = matches!(choice.verdict.reason, EligibilityReason::NotLearnt(_));
        (choice.verdict.allowed() == Allowed::No, is_unlearnt)
    });
    nearest.map(|(aimed, _)| *aimed)
}

fn describe_subject(context: &SceneContext, aim: &RollAim) -> Result<String> {
    let scene = context.scene;
    Ok(match aim {
        RollAim::Counter => describe_pending_spell(scene.pending_spell()?),
        RollAim::Remove { bearer, effect } => {
            describe_effect(scene.bearer(bearer)?.effect(effect)?, context.book)
        }
        RollAim::Suppress { bearer, item } => describe_item(scene.bearer(bearer)?.item(item)?),
        RollAim::Hinder { .. } | RollAim::FreeHold { .. } => String::new(),
    })
}

impl RollerRow {
    fn new(offer: &RollOffer, is_best: bool) -> RollerRow {
        let who = &offer.choice.who;
        let objection = offer.objections.first();
        RollerRow {
            who: who.clone(),
            chance: chance_text(offer),
            terms: describe_offer_briefly(offer),
            is_best,
            objection: objection
                .map(|objection| describe_objection(who, objection))
                .unwrap_or_default(),
        }
    }
}
