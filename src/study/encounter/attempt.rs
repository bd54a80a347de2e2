//! Paying for an action in a fight, and rolling it.

use super::Happening;
use super::fight::Fight;
use super::points::Points;
use super::tactic::Attempt;
use super::tally::Count;
use crate::dice::{Outcome, Roll};
use crate::engine::streams::LooseDice;
use crate::mechanic::Check;

impl Fight<'_> {
    /// The largest spend that leaves the reserve, with `also` set aside.
    pub fn spend(
        &self,
        who: usize,
        attempts: &[Attempt],
        also: Points,
        reserve: u16,
    ) -> Option<usize> {
        let in_hand = self.standing[who].points;
        attempts.iter().rposition(|attempt| in_hand.covers(attempt.cost + also, reserve))
    }

    pub fn pay(&mut self, who: usize, cost: Points) {
        let left = self.standing[who].points - cost;
        self.standing[who].points = left;
        self.tell(who, move || Happening::Pays { cost, left });
    }

    /// Pays for an action and rolls it.
    #[inline(always)]
    pub fn attempt(&mut self, who: usize, attempt: Attempt) -> Outcome {
        self.pay(who, attempt.cost);
        let outcome = self.roll(who, "", attempt.roll);
        self.tally[self.layout.count(who, Count::Botches)] += u64::from(outcome == Outcome::Botch);
        outcome
    }

    pub fn passes(&mut self, who: usize, purpose: &'static str, check: Check) -> bool {
        check.passes(self.roll(who, purpose, check.roll))
    }

    /// Each combatant has dice of its own in each round, so two rulebooks meet the same luck.
    fn roll(&mut self, who: usize, purpose: &'static str, roll: Roll) -> Outcome {
        let rolls = &mut self.rolls_this_round[who];
        *rolls += 1;
        let place = u64::from(self.round) | (who as u64) << 16 | u64::from(*rolls) << 32;
        let place = self.trial.then(place);
        let mut dice = LooseDice::new(place);
        let outcome = roll.play(|| dice.face());
        self.tell(who, move || {
            // The same dice again, since keeping the faces would slow every fight that isn't told.
            let (mut dice, mut faces) = (LooseDice::new(place), Vec::new());
            roll.play(|| {
                faces.push(dice.face());
                faces[faces.len() - 1]
            });
            Happening::Rolls { purpose, faces, difficulty: roll.difficulty(), outcome }
        });
        outcome
    }
}
