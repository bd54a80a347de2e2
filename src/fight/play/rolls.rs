//! Paying for an action in a fight, and rolling its dice.

use super::state::FightState;
use crate::dice::{Outcome, Roll, ThrowKind};
use crate::engine::random_streams::DiceStream;
use crate::fight::event::FightEventKind;
use crate::fight::tally::{CombatantCount, TallyLayout};
use crate::mechanic::paying::PaymentOptions;
use crate::mechanic::{Points, PreliminaryRoll};
use crate::rulebook::CheckPurpose;

impl FightState<'_> {
    pub fn pay(&mut self, who: usize, cost: Points) {
        self.combatants[who].points.pay(cost);
        let left = self.combatants[who].points.held;
        self.log(who, move || FightEventKind::Pays { cost, left });
    }

    /// Pays for a spell or action, rolls it, and counts a botch.
    #[inline(always)]
    pub fn pay_and_roll(&mut self, who: usize, roll: &Roll, cost: Points) -> Outcome {
        self.pay(who, cost);
        let outcome = self.roll(who, None, roll);
        let is_botch = outcome == Outcome::Botch;
        self.counts[TallyLayout::count(who, CombatantCount::Botches)] += u64::from(is_botch);
        outcome
    }

    /// Pays for the points that bring a roll to `needed` successes, if `payment` allows enough, and
    /// returns the outcome with them.
    #[cold]
    pub fn spend_late(
        &mut self,
        who: usize,
        options: &PaymentOptions,
        payment: usize,
        rolled: Outcome,
        needed: u16,
    ) -> Outcome {
        let late_spend = options.late_spend.up_to(options.late_points(payment));
        let (outcome, points) = late_spend.finish(rolled, needed);
        if points > 0 {
            self.pay(who, late_spend.cost(points).into());
            let successes = outcome.successes() - rolled.successes();
            self.log(who, move || FightEventKind::BuysSuccesses { successes });
        }
        outcome
    }

    /// Makes a Wits or Awareness roll, and returns whether it passes.
    pub fn roll_check(
        &mut self,
        who: usize,
        purpose: CheckPurpose,
        check: &PreliminaryRoll,
    ) -> bool {
        let outcome = self.roll(who, Some(purpose), &check.roll);
        check.passes(outcome)
    }

    /// Returns the dice for this round's order of turns. They are those of a roll numbered 0, which
    /// is free because real rolls count from 1.
    #[inline(always)]
    pub fn turn_order_dice(&self) -> DiceStream {
        self.dice_for(0, 0)
    }

    /// Returns the dice for a combatant's latest roll.
    fn latest_dice(&self, who: usize) -> DiceStream {
        self.dice_for(who, self.rolls_this_round[who])
    }

    /// Each roll of each combatant in each round has a stream of dice to itself. So two rulebooks
    /// meet the same luck, even if one of them calls for more rolls or more dice.
    #[inline(always)]
    fn dice_for(&self, who: usize, roll_number: u8) -> DiceStream {
        let stream = who as u64 | (u64::from(self.round) << 8) | (u64::from(roll_number) << 16);
        DiceStream::new(self.trial_key, stream)
    }

    #[inline(always)]
    fn roll(&mut self, who: usize, purpose: Option<CheckPurpose>, roll: &Roll) -> Outcome {
        self.rolls_this_round[who] += 1;
        if self.events.is_some() {
            self.log_roll(who, purpose, roll);
        }
        throw_dice(roll, self.latest_dice(who))
    }

    /// Throws the same dice a second time for the log, since keeping the faces of the real throw
    /// would slow every fight that has no log.
    #[cold]
    fn log_roll(&mut self, who: usize, purpose: Option<CheckPurpose>, roll: &Roll) {
        let mut dice = self.latest_dice(who);
        self.log_one_throw(who, purpose, &roll.once(), &mut dice);
        if roll.is_made_twice() {
            self.log_one_throw(who, purpose, &roll.once(), &mut dice);
            let outcome = throw_dice(roll, self.latest_dice(who));
            self.log(who, || FightEventKind::KeepsRoll { outcome });
        }
    }

    fn log_one_throw(
        &mut self,
        who: usize,
        purpose: Option<CheckPurpose>,
        roll: &Roll,
        dice: &mut DiceStream,
    ) {
        let mut faces = Vec::new();
        let mut rerolls = Vec::new();
        let outcome = roll.play(|throw, count| {
            let handful = dice.throw(count);
            let is_added_before_rerolls = throw == ThrowKind::Added && rerolls.is_empty();
            if throw == ThrowKind::First || is_added_before_rerolls {
                faces.extend(handful.faces());
            } else {
                rerolls.extend(handful.faces());
            }
            handful
        });
        self.log(who, || FightEventKind::Rolls {
            purpose,
            faces,
            rerolls,
            difficulty: roll.difficulty(),
            outcome,
        });
    }
}

/// This is never inlined, so that one copy of the scoring code serves every roll in a fight.
#[inline(never)]
fn throw_dice(roll: &Roll, mut dice: DiceStream) -> Outcome {
    roll.play(|_, count| dice.throw(count))
}
