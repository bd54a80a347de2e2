//! Unweaving in a fight, where each turn that a roll takes uses up an action.

use super::state::{FightState, FightUnweaving, TacticTarget};
use crate::fight::bit_set::{contains, first_member, members, singleton};
use crate::fight::event::FightEventKind;
use crate::fight::prepared_action::PreparedAction;
use crate::fight::tactic::Tactic;
use crate::fight::tally::CombatantCount;
use crate::mechanic::Resource;
use crate::mechanic::roll_by_roll::UnweaveStatus;
use crate::mechanic::unweave::{UnweaveState, advance};

impl FightState<'_> {
    /// Goes on with the attempt under way. With none, it chooses the unwanted effect with the most
    /// successes, among those whose rolls take turns and not some longer unit of time.
    pub fn find_unweave_target(
        &self,
        who: usize,
        tactic: &Tactic,
        action: &PreparedAction,
    ) -> Option<TacticTarget> {
        let target_if_affordable = |bearer: usize, spell: usize| {
            let points = self.combatants[who].points;
            let sacrifice = action.unweave.by_spell[spell].sacrifice;
            let options = action.payment_options();
            Some(TacticTarget {
                combatants: singleton(bearer),
                spell_or_item: spell,
                payment: options.best_affordable(points, sacrifice, tactic.reserve)?,
            })
        };
        if let Some(unweaving) = self.combatants[who].unweaving {
            return target_if_affordable(unweaving.bearer, unweaving.spell);
        }

        let mut best_successes = 0;
        let mut best_target = None;
        for bearer in 0..self.encounter.combatants.len() {
            let spells = self.unwanted_spells(who, singleton(bearer)) & tactic.answered_spells;
            for spell in members(self.combatants[bearer].effects & spells) {
                let effect = self.effect(bearer, spell);
                if effect.successes <= best_successes
                    || effect.successes < tactic.min_strength
                    || contains(effect.failed_unweavers, who)
                {
                    continue;
                }
                let needed = self.successes_to_unweave(action, bearer, spell);
                if action.unweave.turns_per_roll(needed).is_some()
                    && let Some(target) = target_if_affordable(bearer, spell)
                {
                    best_successes = effect.successes;
                    best_target = Some(target);
                }
            }
        }
        best_target
    }

    /// Spends a turn on an unweaving, and rolls if that completes the time that a roll takes.
    pub fn unweave(&mut self, who: usize, action: &PreparedAction, target: TacticTarget) {
        let bearer = first_member(target.combatants);
        let spell = target.spell_or_item;
        let under_way = self.combatants[who].unweaving.take();
        let mut unweaving = under_way.unwrap_or_else(|| FightUnweaving {
            bearer,
            spell,
            needed: self.successes_to_unweave(action, bearer, spell),
            state: UnweaveState::default(),
            lasting_spend: None,
            turns_spent: 0,
        });

        unweaving.turns_spent += 1;
        let turns_per_roll = action.unweave.turns_per_roll(unweaving.needed);
        if turns_per_roll.is_some_and(|turns| unweaving.turns_spent < turns) {
            self.log(who, || FightEventKind::ContinuesUnweavingRoll);
            self.combatants[who].unweaving = Some(unweaving);
            return;
        }
        unweaving.turns_spent = 0;

        match self.roll_unweaving(who, action, target.payment, &mut unweaving) {
            UnweaveStatus::Succeeded => {
                self.pay(who, action.unweave.by_spell[spell].sacrifice);
                self.log(who, move || FightEventKind::ReducesEffect {
                    bearer,
                    spell,
                    left: 0,
                });
                self.remove_effect(bearer, spell);
            }
            UnweaveStatus::Botched | UnweaveStatus::OutOfRolls => {
                let mut effect = self.effect(bearer, spell);
                effect.failed_unweavers |= singleton(who);
                self.set_effect(bearer, spell, effect);
            }
            UnweaveStatus::UnderWay { .. } => self.combatants[who].unweaving = Some(unweaving),
        }
    }

    /// Pays for and makes the next roll of an unweaving, and returns how the attempt then stands.
    #[inline(always)]
    fn roll_unweaving(
        &mut self,
        who: usize,
        action: &PreparedAction,
        payment: usize,
        unweaving: &mut FightUnweaving,
    ) -> UnweaveStatus {
        let options = action.payment_options();
        let [paid, rolled] = options.paid_and_rolled(payment, &mut unweaving.lasting_spend);
        let level = self.encounter.spells[unweaving.spell].level;
        let retries = unweaving.state.retries;
        let roll = action.roll_after_retries(self.combatants[who].mix, level, rolled, retries);
        let mut outcome = self.pay_and_roll(who, roll, action.cost(paid));
        self.count(who, CombatantCount::Dispels);

        let needed = unweaving.needed;
        if options.late_spend.is_offered() {
            let missing = needed - unweaving.state.progress;
            outcome = self.spend_late(who, options, payment, outcome, missing);
        }
        unweaving.state = advance(unweaving.state, outcome, needed, action.unweave.on_botch);
        unweaving.state.retries = action.retry_after.count_after(retries, outcome);

        let willpower = self.encounter.combatants[who]
            .stated_points
            .get(Resource::Willpower);
        let status = UnweaveStatus::of(unweaving.state, needed, willpower as u16);
        let progress = unweaving.state.progress;
        self.log(who, move || FightEventKind::Unweaves {
            progress,
            needed,
            has_failed: matches!(status, UnweaveStatus::Botched | UnweaveStatus::OutOfRolls),
        });
        status
    }

    fn successes_to_unweave(&self, action: &PreparedAction, bearer: usize, spell: usize) -> u16 {
        self.effect(bearer, spell).successes + action.unweave.by_spell[spell].extra_successes
    }
}
