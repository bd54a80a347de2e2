//! Works out the rolls that someone could make: those that their sheet allows, and any other.

use super::aim::RollAim;
use super::choice::{RollChoice, RollSetup};
use super::context::{Participant, SceneContext};
use super::offer::{OfferBasis, OfferDraft, RollOffer};
use super::question::AimedAction;
use crate::error::{Result, bad_input};
use crate::party::Allowed;
use crate::question::{Input, Kind};
use crate::rulebook::keys::SpendPer;
use crate::rulebook::{Trace, WILLPOWER_POINT};
use crate::study::Cell;
use crate::study::options::{ActionChoice, PartyOptions};
use crate::text::phrase::excerpt;

/// What one roller's sheet lets them do for an aim.
#[derive(Default)]
pub struct SheetOffers<'a> {
    /// The best comes first.
    pub offers: Vec<RollOffer<'a>>,
    /// What `options` says of each action of their splat that could serve the aim.
    pub verdicts: Vec<(AimedAction<'a>, ActionChoice<'a>)>,
}

impl SheetOffers<'_> {
    /// Tells whether the sheet allows any action, even one whose pool it does not give.
    pub fn allows_any_action(&self) -> bool {
        let mut verdicts = self.verdicts.iter().map(|(_, choice)| &choice.verdict);
        verdicts.any(|verdict| verdict.allowed() != Allowed::No && !verdict.is_unlearnt)
    }
}

impl<'a> SceneContext<'a> {
    /// Lists each action and spend that a roller's sheet allows and can pay for.
    pub fn sheet_offers(
        &self,
        aim: &RollAim,
        roller: Participant<'a>,
        actions: &[AimedAction<'a>],
        setup: &RollSetup,
    ) -> Result<SheetOffers<'a>> {
        let mut found = SheetOffers::default();
        let Some(character) = roller.character else {
            return Ok(found);
        };
        let mut actions = actions.to_vec();
        let splat = character.splat_under(self.book);
        actions.retain(|aimed| aimed.action.is_open_to_splat(splat));
        let mut threats = Vec::new();
        for &aimed in &actions {
            threats.push(self.threat_for(aim, roller, aimed, setup)?);
        }
        let trace = Trace::disabled();
        let options =
            PartyOptions::evaluate(self.book, &[character], threats, self.exact_runner, trace)?;

        for (aimed, (_, party)) in actions.into_iter().zip(options.threats) {
            let mut choices = party.into_iter().flat_map(|member| member.choices);
            let Some(verdict) = choices.find(|choice| choice.action.is_some()) else {
                continue;
            };
            let lasting_spend = self.lasting_spend(aim, roller.name, aimed.kind);
            for index in verdict.all_cells() {
                let cell = &options.cells[index];
                let spend = cell.inputs[Input::Spend].unwrap_or(0);
                if lasting_spend.is_some_and(|lasting| lasting != spend)
                    || drops_willpower_point(cell, setup)
                {
                    continue;
                }
                let draft = OfferDraft {
                    choice: aimed.chosen_by(roller.name, spend, setup),
                    aimed,
                    cell: cell.clone(),
                    basis: OfferBasis {
                        verdict: Some(verdict.verdict.clone()),
                        is_free_counter: verdict.verdict.is_free,
                        spends_unknown_points: !verdict.cells.contains(&index),
                        ..OfferBasis::default()
                    },
                    noticing: verdict.awareness,
                    objections: Vec::new(),
                };
                found.offers.push(self.finish_offer(aim, roller, draft)?);
            }
            found.verdicts.push((aimed, verdict));
        }
        found.offers.sort_by_cached_key(RollOffer::rank);
        Ok(found)
    }

    /// Gives the spend that an unweaving under way keeps to, if the rules have one for all its rolls.
    pub fn lasting_spend(&self, aim: &RollAim, who: &str, kind: Kind) -> Option<u16> {
        if kind != Kind::Unweave || *self.book.unweave.spend_per.peek() != SpendPer::Attempt {
            return None;
        }
        let choice = self.choice_under_way(aim, who)?;
        choice.unweaves.then_some(choice.spend)
    }

    /// Works out any roll that the rulebook has an action for, whether or not the roller may make it.
    pub fn offer_for(&self, aim: &RollAim, choice: &RollChoice) -> Result<RollOffer<'a>> {
        let roller = self.participant(&choice.who)?;
        let actions = self.actions_for(aim)?;
        let Some(&aimed) = actions.iter().find(|aimed| aimed.is_chosen_in(choice)) else {
            let action = excerpt(&choice.action);
            bad_input!("These rules have no \"{action}\" for this. Choose again.");
        };
        let lasting_spend = self.lasting_spend(aim, roller.name, aimed.kind);
        let spend = lasting_spend.unwrap_or(choice.spend);
        let choice = aimed.chosen_by(roller.name, spend, &choice.setup);

        let by_sheet = self.sheet_offers(aim, roller, &[aimed], &choice.setup)?;
        if let Some(offer) = by_sheet
            .offers
            .into_iter()
            .find(|offer| offer.choice == choice)
        {
            return Ok(offer);
        }
        let verdict = by_sheet.verdicts.first().map(|(_, verdict)| verdict);
        let draft = self.draft_by_hand(aim, roller, aimed, choice, verdict)?;
        self.finish_offer(aim, roller, draft)
    }
}

/// Where a sheet gives no Willpower, `options` also works out the roll without the point that was
/// asked for. The GM has chosen to spend it.
fn drops_willpower_point(cell: &Cell, setup: &RollSetup) -> bool {
    let mut modifiers = cell.context.situation.modifiers.iter();
    setup.modifier_count(WILLPOWER_POINT) > 0 && !modifiers.any(|used| used.id == WILLPOWER_POINT)
}
