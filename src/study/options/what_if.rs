//! Finding what would change the advice that a party is given.

use std::ptr;

use super::choice::{ActionChoice, CharacterChoices};
use super::party_options::PartyOptions;
use crate::engine::Runner;
use crate::mechanic::Resource;
use crate::question::Input;
use crate::study::cell::Cell;
use crate::study::sensitivity::what_if::{FigureToWeigh, demote_ordinary_dice};

impl<'a> PartyOptions<'a> {
    /// Weighs the recommended chance against a single threat. With several threats or no
    /// recommendation, only the ordinary rules of the dice are left for the explanation.
    pub fn weigh(&mut self, runner: &Runner) {
        let mut basis = self.basis.clone();
        match self.figure_to_weigh() {
            Some(figure) => figure.weigh(self.rulebook, runner, &mut basis),
            None => demote_ordinary_dice(self.rulebook, &mut basis),
        }
        self.basis = basis;
    }

    fn figure_to_weigh(&self) -> Option<FigureToWeigh<'_>> {
        let [(threat, party)] = self.threats.as_slice() else {
            return None;
        };
        let recommendation = self.recommend(threat, party)?;
        let (character, cell) = recommendation.best;
        let mut inputs = cell.inputs;
        for input in Input::DIFFICULTIES {
            if !threat.question.has(input) {
                inputs[input] = None;
            }
        }
        let mut awareness_pool = None;
        if self.counts_noticing(cell) {
            awareness_pool = character.number("awareness");
        }
        let points = character.points_in_hand(self.rulebook);
        Some(FigureToWeigh {
            metric: recommendation.metric,
            situation: &cell.context.situation,
            inputs,
            points,
            may_spend_willpower: points.available(Resource::Willpower) > Some(0),
            awareness_pool,
        })
    }

    /// Finds the choice of `member` that a judged cell belongs to. It also gives that cell as it is
    /// once the spell has been noticed.
    pub fn source_of<'c>(
        &self,
        member: &'c CharacterChoices<'a>,
        judged_cell: &Cell,
    ) -> Option<(&'c ActionChoice<'a>, &Cell)> {
        for choice in &member.choices {
            for &index in &choice.cells {
                if ptr::eq(self.judged_cell(choice, index), judged_cell) {
                    return Some((choice, &self.cells[index]));
                }
            }
        }
        None
    }
}
