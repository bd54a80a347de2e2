//! Works out the rolls that someone could make: those that their sheet allows, and any other.

use super::aim::RollAim;
use super::choice::{RollChoice, RollSetup};
use super::context::{Participant, SceneContext};
use super::objection::Objection;
use super::offer::{OfferBasis, OfferDraft, RollOffer};
use super::question::AimedAction;
use crate::error::{Result, bad_input};
use crate::party::{Allowed, CharacterSheet, EligibilityReason};
use crate::question::{Input, Item, Kind, Situation};
use crate::rulebook::keys::SpendPer;
use crate::rulebook::{ColumnRole, Trace, WILLPOWER_POINT};
use crate::study::options::{ActionChoice, PartyOptions};
use crate::study::{Cell, CellBuilder, answer_exactly};
use crate::text::keyword_enum::Word;
use crate::text::phrase::excerpt;

/// Where nobody has said how many dice are rolled, this many stand in. Their odds are not shown.
const STAND_IN_POOL: u16 = 20;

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

    /// Works out a roll that no sheet vouches for, with the GM's numbers where the sheet has none.
    fn draft_by_hand(
        &self,
        aim: &RollAim,
        roller: Participant<'a>,
        aimed: AimedAction<'a>,
        choice: RollChoice,
        verdict: Option<&ActionChoice<'a>>,
    ) -> Result<OfferDraft<'a>> {
        let book = self.book;
        let trace = &mut Trace::disabled();
        let question = self.threat_for(aim, roller, aimed, &choice.setup)?.question;
        let mut situation = Situation {
            action: Some(aimed.action.id.clone()),
            ..question.situation.clone()
        };
        situation
            .modifiers
            .retain(|used| book.allows_modifier(Some(aimed.action), aimed.kind, &used.id, trace));

        let mut inputs = question.cell(0).with(Input::Spend, choice.spend);
        let mut pool = None;
        let mut willpower = None;
        if let Some(character) = roller.character {
            let sheet = CharacterSheet::new(book, character, trace);
            let has_half_dice = verdict.is_some_and(|choice| choice.verdict.has_half_dice);
            pool = sheet.dice_pool(aimed.action, has_half_dice, trace).ok();
            willpower = character.number(ColumnRole::Willpower.word());
            situation.wounds = character.number(ColumnRole::Wounds.word()).unwrap_or(0);
            situation.modifiers =
                sheet.applicable_modifiers(aimed.action, aimed.kind, &situation.modifiers, trace);
        }
        let basis = OfferBasis {
            verdict: verdict.map(|choice| choice.verdict.clone()),
            spends_unknown_points: false,
            asks_dice: pool.unwrap_or(0) == 0,
            asks_willpower: choice.unweaves && willpower.unwrap_or(0) == 0,
        };
        if basis.asks_dice {
            pool = Some(checked(Input::Pool, choice.setup.dice)?.unwrap_or(STAND_IN_POOL));
        }
        inputs[Input::Pool] = pool;
        if basis.asks_willpower {
            willpower = checked(Input::Willpower, choice.setup.willpower)?;
        }
        if choice.unweaves {
            // An unweaving that is under way has a roll left, whatever the sheet now says.
            let rolls_needed = inputs[Input::Rolled].unwrap_or(0) + 1;
            let max_rolls = willpower.unwrap_or(*Input::Willpower.range().end());
            inputs[Input::Willpower] = Some(max_rolls.max(rolls_needed));
        }

        let mut objections = Vec::new();
        match verdict {
            Some(choice) if choice.verdict.allowed() == Allowed::No => {
                objections.push(Objection::Ineligible(choice.verdict.clone()));
            }
            None if roller.character.is_some() => {
                objections.push(Objection::NotTheirAction(aimed.action.label.clone()));
            }
            _ => {}
        }
        let mut prepared =
            CellBuilder::from_canonical(book, situation.clone()).prepare(inputs, trace);
        if let Err(refusal) = &prepared.resolved {
            if objections.is_empty() {
                let reason = EligibilityReason::Refused(refusal.clone());
                objections.push(Objection::ineligible(reason));
            }
            // These are what a rule can bar the action against.
            situation.powers.clear();
            situation.item = Item::Permanent;
            prepared = CellBuilder::from_canonical(book, situation).prepare(inputs, trace);
        }
        Ok(OfferDraft {
            choice,
            aimed,
            cell: answer_exactly(self.exact_runner, vec![prepared]).remove(0),
            basis,
            noticing: verdict.and_then(|choice| choice.awareness),
            objections,
        })
    }
}

/// Where a sheet gives no Willpower, `options` also works out the roll without the point that was
/// asked for. The GM has chosen to spend it.
fn drops_willpower_point(cell: &Cell, setup: &RollSetup) -> bool {
    let mut modifiers = cell.context.situation.modifiers.iter();
    setup.modifier_count(WILLPOWER_POINT) > 0 && !modifiers.any(|used| used.id == WILLPOWER_POINT)
}

fn checked(input: Input, value: Option<u16>) -> Result<Option<u16>> {
    let range = input.range();
    if value.is_some_and(|value| !range.contains(&value)) {
        bad_input!(
            "Give {} to {} for {}.",
            range.start(),
            range.end(),
            input.word()
        );
    }
    Ok(value)
}
