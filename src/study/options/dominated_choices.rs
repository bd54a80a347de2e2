//! Telling whether a character has another action that does all that one does, for no more.

use super::choice::ActionChoice;
use super::merit::Merit;
use super::party_options::PartyOptions;
use super::resolved_threat::STRENGTH_INPUTS;
use crate::mechanic::Points;
use crate::mechanic::strip::Removes;
use crate::question::Kind;
use crate::study::cell::Cell;

impl PartyOptions<'_> {
    /// Tells whether one of `rivals` does all that `choice` does, for no more.
    pub fn is_outdone(&self, choice: &ActionChoice, rivals: &[ActionChoice]) -> bool {
        !choice.cells.is_empty() && rivals.iter().any(|rival| self.outdoes(rival, choice))
    }

    fn outdoes(&self, rival: &ActionChoice, choice: &ActionChoice) -> bool {
        if rival.verdict.allowed() > choice.verdict.allowed() || rival.timing != choice.timing {
            return false;
        }
        // With no effect named, the figures do not show which sorts of effect an action removes.
        let strips_unnamed_effects = self.judged_cells(choice).any(|cell| {
            let situation = &cell.context.situation;
            situation.kind == Kind::Strip && situation.effects.is_empty()
        });
        if strips_unnamed_effects && removable_effects(rival) != removable_effects(choice) {
            return false;
        }
        self.judged_cells(choice).all(|cell| {
            self.judged_cells(rival)
                .any(|rival_cell| is_as_good_for_no_more(rival_cell, cell))
        })
    }
}

fn removable_effects(choice: &ActionChoice) -> Option<Removes> {
    let rules = choice.action?.stated_rules_for(Kind::Strip)?;
    Some(*rules.strip_rules()?.removes.peek())
}

fn is_as_good_for_no_more(rival: &Cell, cell: &Cell) -> bool {
    let points_needed = |cell: &Cell| Points::from(cell.min_points_needed());
    faces_same_threat(rival, cell)
        && points_needed(cell).covers(points_needed(rival))
        && Merit::of(rival).is_at_least(Merit::of(cell))
}

fn faces_same_threat(first: &Cell, second: &Cell) -> bool {
    first.context.situation.is_bare_roll == second.context.situation.is_bare_roll
        && STRENGTH_INPUTS
            .iter()
            .all(|&input| first.inputs[input] == second.inputs[input])
}
