//! Countering a spell in a fight: hindering its caster before the roll, or weakening it after.

use super::state::FightState;
use crate::dice::{Outcome, Roll};
use crate::fight::bit_set::{BitSet, contains, members, singleton};
use crate::fight::event::FightEventKind;
use crate::fight::prepared_action::PreparedAction;
use crate::fight::tactic::{Tactic, TacticKind};
use crate::fight::tally::CombatantCount;
use crate::mechanic::paying::PaymentOptions;
use crate::rulebook::CheckPurpose;

/// A spell that is being cast.
#[derive(Clone, Copy)]
pub struct IncomingSpell {
    pub caster: usize,
    pub spell: usize,
    pub targets: BitSet,
    /// This is `None` before the caster rolls, when the spell can only be hindered.
    pub strength: Option<u16>,
}

/// What is left of a spell once it has met every counter.
#[derive(Clone, Copy)]
pub struct CounteredSpell {
    pub strength: u16,
    /// Whether the counter that stopped it also turned it on its caster.
    pub is_reflected: bool,
}

/// A counter that a combatant is willing and able to make.
struct ChosenCounter<'a> {
    tactic: usize,
    action: &'a PreparedAction,
    roll: &'a Roll,
    options: &'a PaymentOptions,
    /// The index among `options` of the best payment that the combatant can afford.
    payment: usize,
}

/// A counter that has been paid for and rolled.
struct RolledCounter<'a> {
    who: usize,
    tactic: &'a Tactic,
    action: &'a PreparedAction,
    options: &'a PaymentOptions,
    payment: usize,
    outcome: Outcome,
}

impl<'a> FightState<'a> {
    /// Lets the caster's enemies raise its difficulty, and returns the steps by which they do. Each
    /// success is a step, as far as its roller can pay for it.
    pub fn hinder(&mut self, incoming: IncomingSpell, max_steps: usize) -> usize {
        let mut steps = 0;
        let mut next_position = 0;
        while steps < max_steps {
            let Some(counter) = self.roll_next_counter(incoming, &mut next_position) else {
                break;
            };
            let cost = counter.action.counter.cost_per_success;
            let wanted = usize::from(counter.outcome.successes()).min(max_steps - steps);
            let points = self.combatants[counter.who].points;
            let affordable = points.times_affordable(cost, counter.tactic.reserve, wanted);
            for _ in 0..affordable {
                self.pay(counter.who, cost);
            }
            steps += affordable;
        }
        steps
    }

    /// Lets the caster's enemies counter a spell of this strength.
    #[inline(always)]
    pub fn counter(&mut self, mut incoming: IncomingSpell, strength: u16) -> CounteredSpell {
        let mut spell = CounteredSpell {
            strength,
            is_reflected: false,
        };
        let mut next_position = 0;
        while spell.strength > 0 {
            incoming.strength = Some(spell.strength);
            let Some(counter) = self.roll_next_counter(incoming, &mut next_position) else {
                break;
            };
            let rule = counter.action.counter.rules[incoming.spell];
            let mut outcome = counter.outcome;
            if counter.options.late_spend.is_offered() {
                let needed = rule.needed(spell.strength, 1);
                outcome = self.spend_late(
                    counter.who,
                    counter.options,
                    counter.payment,
                    outcome,
                    needed,
                );
            }
            let result = rule.apply(spell.strength, 1, outcome);
            if result.strength_left > spell.strength {
                let spell = incoming.spell;
                self.log(counter.who, move || FightEventKind::StrengthensSpell {
                    spell,
                });
            }
            spell.strength = result.strength_left;
            spell.is_reflected = result.is_reflected;
        }
        spell
    }

    /// Finds the next enemy who counters the spell, and rolls for them. The search starts at
    /// `next_position` in the order of turns, and moves that on past everyone whom it considers.
    #[inline(always)]
    fn roll_next_counter(
        &mut self,
        incoming: IncomingSpell,
        next_position: &mut usize,
    ) -> Option<RolledCounter<'a>> {
        let enemies = self.encounter.combatants[incoming.caster].enemies;
        let with_an_action = self.holding | (self.reactors & !self.acted);
        let mut ready = enemies & with_an_action;
        if incoming.strength.is_none() {
            ready &= self.hinderers;
        }
        if ready == 0 {
            return None;
        }

        let positions_left = BitSet::MAX << *next_position;
        for position in members(self.positions_of(ready) & positions_left) {
            *next_position = position + 1;
            let who = self.combatant_at(position);
            let Some(chosen) = self.choose_counter(who, incoming) else {
                continue;
            };
            if chosen.action.counter.must_notice && !self.roll_to_notice(who) {
                continue;
            }
            self.use_action_to_counter(who, chosen.tactic, incoming.caster);
            let paid = chosen.options.paid_before_roll(chosen.payment);
            let outcome = self.pay_and_roll(who, chosen.roll, chosen.options.payments[paid].points);
            return Some(RolledCounter {
                who,
                tactic: self.tactic(who, chosen.tactic),
                action: chosen.action,
                options: chosen.options,
                payment: chosen.payment,
                outcome,
            });
        }
        None
    }

    /// Returns whether a combatant notices a spell. One with no Awareness pool always does.
    #[inline(always)]
    fn roll_to_notice(&mut self, who: usize) -> bool {
        let mix = usize::from(self.combatants[who].mix);
        match self.encounter.combatants[who].awareness_rolls.get(mix) {
            Some(check) => self.roll_check(who, CheckPurpose::Awareness, check),
            None => true,
        }
    }

    /// Uses up the action that a combatant holds, or else its action for the round.
    #[inline(always)]
    fn use_action_to_counter(&mut self, who: usize, tactic: usize, caster: usize) {
        let on = singleton(caster);
        if contains(self.holding, who) {
            self.holding &= !singleton(who);
            self.log(who, move || FightEventKind::ReleasesHeldAction {
                tactic,
                on,
            });
        } else {
            self.use_action(who, tactic, on);
        }
        self.count(who, CombatantCount::Counters);
    }

    /// Chooses the held tactic, or with none held the first reaction, provided that it answers the
    /// spell and can be paid for.
    #[inline(always)]
    fn choose_counter(&self, who: usize, incoming: IncomingSpell) -> Option<ChosenCounter<'a>> {
        let combatant = &self.encounter.combatants[who];
        let state = &self.combatants[who];
        let level = self.encounter.spells[incoming.spell].level;
        let for_another = !contains(incoming.targets, who);
        let candidates = if contains(self.holding, who) {
            singleton(state.held_tactic)
        } else {
            combatant.reactions[usize::from(for_another)]
        };

        for index in members(candidates) {
            let tactic = &combatant.tactics[index];
            let (TacticKind::Hold(action) | TacticKind::React(action)) = &tactic.kind else {
                continue;
            };
            let applies_now = match incoming.strength {
                None => action.counter.hinders,
                Some(strength) => !action.counter.hinders && strength >= tactic.min_strength,
            };
            if !applies_now || !contains(tactic.answered_spells, incoming.spell) {
                continue;
            }
            let options = action.counter_payment_options(for_another);
            let set_aside = action.counter.cost_per_success;
            if let Some(payment) = options.best_affordable(state.points, set_aside, tactic.reserve)
            {
                return Some(ChosenCounter {
                    tactic: index,
                    action,
                    roll: action.first_roll(state.mix, level, for_another, payment),
                    options,
                    payment,
                });
            }
        }
        None
    }
}
