//! Works out a roll that no sheet vouches for: one that is forbidden, or whose roller has no sheet.

use super::aim::RollAim;
use super::choice::RollChoice;
use super::context::{Participant, SceneContext};
use super::objection::Objection;
use super::offer::{OfferBasis, OfferDraft};
use super::question::AimedAction;
use crate::error::{Diagnostic, Result, bad_input};
use crate::party::{Allowed, CharacterSheet, EligibilityReason};
use crate::question::{Input, Inputs, Item, Situation};
use crate::rulebook::{ColumnRole, Trace};
use crate::study::options::{ActionChoice, ResolvedThreat};
use crate::study::{Cell, CellBuilder, answer_exactly};
use crate::text::keyword_enum::Word;

/// Where nobody has said how many dice are rolled, this many stand in. Their odds are not shown.
const STAND_IN_POOL: u16 = 20;

impl<'a> SceneContext<'a> {
    /// `verdict` is what `options` says of the action, if it belongs to the roller's splat.
    pub(super) fn draft_by_hand(
        &self,
        aim: &RollAim,
        roller: Participant<'a>,
        aimed: AimedAction<'a>,
        choice: RollChoice,
        verdict: Option<&ActionChoice<'a>>,
    ) -> Result<OfferDraft<'a>> {
        let book = self.book;
        let trace = &mut Trace::disabled();
        let threat = self.threat_for(aim, roller, aimed, &choice.setup)?;
        let mut situation = threat.question.situation.clone();
        situation.action = Some(aimed.action.id.clone());
        situation
            .modifiers
            .retain(|used| book.allows_modifier(Some(aimed.action), aimed.kind, &used.id, trace));

        let mut inputs = threat.question.cell(0).with(Input::Spend, choice.spend);
        if let Some(character) = roller.character {
            let sheet = CharacterSheet::new(book, character, trace);
            let has_half_dice = verdict.is_some_and(|choice| choice.verdict.has_half_dice);
            inputs[Input::Pool] = sheet.dice_pool(aimed.action, has_half_dice, trace).ok();
            if choice.unweaves {
                inputs[Input::Willpower] = character.number(ColumnRole::Willpower.word());
            }
            situation.wounds = character.number(ColumnRole::Wounds.word()).unwrap_or(0);
            situation.modifiers =
                sheet.applicable_modifiers(aimed.action, aimed.kind, &situation.modifiers, trace);
        }
        let basis = OfferBasis {
            verdict: verdict.map(|choice| choice.verdict.clone()),
            is_free_counter: self.is_free_against(aimed, &threat),
            spends_unknown_points: false,
            asks_dice: inputs[Input::Pool].unwrap_or(0) == 0,
            asks_willpower: choice.unweaves && inputs[Input::Willpower].unwrap_or(0) == 0,
        };
        fill_in_missing_numbers(&mut inputs, &basis, &choice)?;

        let (cell, refusal) = self.answer_despite_refusal(situation, inputs);
        let objection = match verdict {
            Some(choice) if choice.verdict.allowed() == Allowed::No => {
                Some(Objection::Ineligible(choice.verdict.clone()))
            }
            None if roller.character.is_some() => {
                Some(Objection::NotTheirAction(aimed.action.label.clone()))
            }
            _ => refusal.map(|refusal| Objection::ineligible(EligibilityReason::Refused(refusal))),
        };
        Ok(OfferDraft {
            choice,
            aimed,
            cell,
            basis,
            noticing: verdict.and_then(|choice| choice.awareness),
            objections: objection.into_iter().collect(),
        })
    }

    fn is_free_against(&self, aimed: AimedAction, threat: &ResolvedThreat) -> bool {
        let trace = &mut Trace::disabled();
        let mut powers = threat.magic.iter().flat_map(|magic| &magic.powers);
        powers.any(|power| {
            let rule = self
                .book
                .rule_against(aimed.action, aimed.kind, power, trace);
            matches!(rule, Ok(Some(rule)) if *rule.is_free.peek())
        })
    }

    /// Answers a cell. If the rules bar the action against this power or this sort of item, it gives
    /// that refusal, with the odds against no particular power and an ordinary item.
    fn answer_despite_refusal(
        &self,
        mut situation: Situation,
        inputs: Inputs,
    ) -> (Cell, Option<Diagnostic>) {
        let prepare = |situation: Situation| {
            CellBuilder::from_canonical(self.book, situation)
                .prepare(inputs, &mut Trace::disabled())
        };
        let mut prepared = prepare(situation.clone());
        let refusal = prepared.resolved.as_ref().err().cloned();
        if refusal.is_some() {
            situation.powers.clear();
            situation.item = Item::Permanent;
            prepared = prepare(situation);
        }
        let cell = answer_exactly(self.exact_runner, vec![prepared]).remove(0);
        (cell, refusal)
    }
}

/// Puts in the GM's numbers where the sheet has none, or else stand-ins.
fn fill_in_missing_numbers(
    inputs: &mut Inputs,
    basis: &OfferBasis,
    choice: &RollChoice,
) -> Result<()> {
    if basis.asks_dice {
        let dice = checked(Input::Pool, choice.setup.dice)?;
        inputs[Input::Pool] = dice.or(Some(STAND_IN_POOL));
    }
    if basis.asks_willpower {
        let willpower = checked(Input::Willpower, choice.setup.willpower)?;
        inputs[Input::Willpower] = willpower.or(Some(*Input::Willpower.range().end()));
    }
    if choice.unweaves {
        // An unweaving that is under way has a roll left, whatever the sheet now says.
        let rolls_needed = inputs[Input::Rolled].unwrap_or(0) + 1;
        inputs[Input::Willpower] = inputs[Input::Willpower].max(Some(rolls_needed));
    }
    Ok(())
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
