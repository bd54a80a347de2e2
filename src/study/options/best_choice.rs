//! Finding each character's best choice against each strength of a threat.

use std::cmp::Reverse;
use std::ptr;

use rustc_hash::FxHashMap;

use super::choice::{ActionChoice, CharacterChoices};
use super::merit::Merit;
use super::party_options::PartyOptions;
use super::resolved_threat::{ResolvedThreat, only_inputs};
use crate::party::Character;
use crate::question::{Input, Inputs};
use crate::study::cell::Cell;

/// One character's best choice in one case, which is one combination of a threat's numbers.
pub struct BestChoice<'o> {
    pub character: &'o Character,
    pub case: Inputs,
    /// The choice and its cell. It is `None` if the character has no way to do it.
    pub best: Option<(&'o ActionChoice<'o>, &'o Cell)>,
}

impl PartyOptions<'_> {
    /// Sorts some cells, given by index, into the threat's cases. Each case gets one cell for each
    /// spend, in rising order.
    pub fn cells_by_case(
        &self,
        threat: &ResolvedThreat,
        indices: impl Iterator<Item = usize>,
    ) -> Vec<Vec<usize>> {
        let swept_strengths = threat.swept_strengths();
        let strength_of = |inputs: Inputs| only_inputs(inputs, &swept_strengths);
        let spend_of = |index: usize| self.cells[index].inputs[Input::Spend];
        let casts_of = |index: usize| self.cells[index].inputs[Input::Casts];

        let mut indices_by_strength = FxHashMap::<Inputs, Vec<usize>>::default();
        for index in indices {
            let strength = strength_of(self.cells[index].inputs);
            indices_by_strength.entry(strength).or_default().push(index);
        }
        let mut indices_by_case = Vec::new();
        for case in threat.question.cells() {
            let matching = indices_by_strength.get(&strength_of(case));
            let mut indices = matching.cloned().unwrap_or_default();
            // Someone who cannot pay for every cast makes as many as they can.
            if case[Input::Casts].is_some() {
                indices.retain(|&index| casts_of(index) <= case[Input::Casts]);
            }
            indices.sort_by_key(|&index| (spend_of(index), Reverse(casts_of(index))));
            indices.dedup_by_key(|index| spend_of(*index));
            indices_by_case.push(indices);
        }
        indices_by_case
    }

    /// Gives each character's best choice in each case, in the roster's order. Where the party
    /// works together, it gives only the team's.
    pub fn best_choices<'o>(
        &'o self,
        threat: &ResolvedThreat,
        party: &'o [CharacterChoices],
        max_spend: u16,
    ) -> Vec<BestChoice<'o>> {
        // The characters all lie in the roster's one list, so their addresses are in its order.
        let mut members: Vec<&CharacterChoices> = party.iter().collect();
        if party.first().is_some_and(CharacterChoices::is_team) {
            members.truncate(1);
        }
        members.sort_by_key(|member| ptr::from_ref(member.character));

        let mut best_choices = Vec::new();
        for CharacterChoices { character, choices } in members {
            let cases_by_choice: Vec<Vec<Vec<usize>>> = choices
                .iter()
                .map(|choice| self.cells_by_case(threat, choice.cells.iter().copied()))
                .collect();
            for (case_index, case) in threat.question.cells().enumerate() {
                let mut candidates = Vec::new();
                for (choice, cases) in choices.iter().zip(&cases_by_choice) {
                    for &index in &cases[case_index] {
                        let cell = &self.cells[index];
                        if cell.inputs[Input::Spend] <= Some(max_spend)
                            && threat.is_answered_by(cell)
                        {
                            candidates.push((choice, index));
                        }
                    }
                }
                let best = self.pick_best(candidates);
                best_choices.push(BestChoice {
                    character,
                    case,
                    best,
                });
            }
        }
        best_choices
    }

    /// Picks among choices, each with the index of one of its cells. What is plainly allowed comes
    /// before what is the GM's call.
    fn pick_best<'o>(
        &'o self,
        candidates: Vec<(&'o ActionChoice<'o>, usize)>,
    ) -> Option<(&'o ActionChoice<'o>, &'o Cell)> {
        let (choice, index) = candidates.into_iter().min_by_key(|&(choice, index)| {
            let cell = self.judged_cell(choice, index);
            (
                choice.verdict.allowed(),
                Reverse(Merit::of(cell).rounded()),
                choice.must_be_declared(),
                cell.cost().total(),
            )
        })?;
        Some((choice, &self.cells[index]))
    }
}
