//! Stripping standing effects in a fight, whether from an enemy or to cleanse an ally.

use std::hint::select_unpredictable;

use super::state::{FightState, TacticTarget};
use crate::dice::Outcome;
use crate::fight::bit_set::{BitSet, ByMember, contains, first_member, members, singleton};
use crate::fight::event::FightEventKind;
use crate::fight::prepared_action::{PreparedAction, PreparedStrip};
use crate::fight::spell::BorneEffect;
use crate::fight::tactic::Tactic;
use crate::fight::tally::{CombatantCount, TallyLayout};
use crate::mechanic::roll_by_roll::strength_after_botch;
use crate::mechanic::strip::{StripBotch, Target};
use crate::mechanic::{Points, StripRule};

impl FightState<'_> {
    /// Chooses the bearer with the greatest total strength of effects that the tactic is after.
    pub fn find_strip_target(
        &self,
        who: usize,
        tactic: &Tactic,
        action: &PreparedAction,
        side: Target,
    ) -> Option<TacticTarget> {
        let combatant = &self.encounter.combatants[who];
        let bearers = match side {
            Target::Ally => combatant.allies,
            Target::Enemy => combatant.enemies,
        };
        let spells = self.spells_to_strip(who, bearers, tactic, &action.strip);
        let botched_bearers = BitSet::from(self.combatants[who].botched_bearers);

        let mut best_total = 0;
        let mut best_bearer = 0;
        for bearer in members(bearers & !botched_bearers) {
            let mut total = 0;
            for spell in members(self.combatants[bearer].effects & spells) {
                let strength = self.effect(bearer, spell).strength;
                let is_strong_enough = strength >= tactic.min_strength;
                total += u32::from(strength) * u32::from(is_strong_enough);
            }
            let is_better = total > best_total;
            best_bearer = select_unpredictable(is_better, bearer, best_bearer);
            best_total = select_unpredictable(is_better, total, best_total);
        }
        if best_total == 0 {
            return None;
        }

        let points = self.combatants[who].points;
        let options = action.payment_options();
        Some(TacticTarget {
            combatants: singleton(best_bearer),
            spell_or_item: 0,
            payment: options.best_affordable(points, Points::default(), tactic.reserve)?,
        })
    }

    /// Casts a dispel at one bearer.
    pub fn strip(
        &mut self,
        who: usize,
        tactic: usize,
        action: &PreparedAction,
        side: Target,
        target: TacticTarget,
    ) {
        let tactic = self.tactic(who, tactic);
        let rules = &action.strip;
        let bearer = first_member(target.combatants);
        let wanted_gone = self.spells_to_strip(who, target.combatants, tactic, rules);

        // An attempt is a run of casts at one bearer, until they bear nothing that it is after.
        let state = &self.combatants[who];
        let is_same_attempt = usize::from(state.last_stripped) == bearer;
        let retries = if is_same_attempt {
            state.strip_retries
        } else {
            0
        };
        let level = if rules.follows_level {
            self.highest_level(bearer, wanted_gone, tactic.min_strength)
        } else {
            1
        };
        let roll = action.roll_after_retries(state.mix, level, target.payment, retries);
        let outcome = self.pay_and_roll(who, roll, action.cost(target.payment));
        self.count(who, CombatantCount::Dispels);

        let effects_before = self.combatants[bearer].effects;
        self.reduce_effects_in_reach(who, bearer, tactic, rules, outcome.successes());
        let effects_after = self.combatants[bearer].effects;

        let attempt_goes_on = effects_after & wanted_gone != 0;
        let retries = action.retry_after.count_after(retries, outcome);
        self.combatants[who].last_stripped = bearer as u8;
        self.combatants[who].strip_retries = u8::from(attempt_goes_on) * retries;
        if rules.on_botch != StripBotch::Nothing && outcome == Outcome::Botch {
            self.apply_strip_botch(who, bearer, rules.on_botch);
        }

        let removed = members(effects_before & !effects_after);
        if side.backfires(removed.map(|spell| contains(self.encounter.hexes, spell))) {
            self.count(who, CombatantCount::Backfires);
            self.log(who, move || FightEventKind::Backfires);
        }
    }

    /// Returns the spells that a tactic is after on bearers of one side, and is able to remove.
    #[inline(always)]
    fn spells_to_strip(
        &self,
        who: usize,
        bearers: BitSet,
        tactic: &Tactic,
        rules: &PreparedStrip,
    ) -> BitSet {
        self.unwanted_spells(who, bearers) & rules.removable_spells & tactic.answered_spells
    }

    /// Returns the highest level among those of `spells` that the bearer bears at `min_strength` or
    /// more. It is at least 1.
    #[inline(always)]
    fn highest_level(&self, bearer: usize, spells: BitSet, min_strength: u16) -> u16 {
        let mut level = 1;
        for spell in members(self.combatants[bearer].effects & spells) {
            if self.effect(bearer, spell).strength >= min_strength {
                level = level.max(self.encounter.spells[spell].level);
            }
        }
        level
    }

    /// Applies a dispel's successes to every effect that it reaches, whether wanted gone or not.
    #[inline(always)]
    fn reduce_effects_in_reach(
        &mut self,
        who: usize,
        aimed_at: usize,
        tactic: &Tactic,
        rules: &PreparedStrip,
        successes: u16,
    ) {
        let bearers = if rules.reaches_place {
            self.encounter.combatants[aimed_at].same_place
        } else {
            singleton(aimed_at)
        };
        let mut spells = rules.removable_spells;
        // A purge is made for particular spells. Any other dispel cannot choose.
        if rules.rule.wears_down {
            spells &= tactic.answered_spells;
        }
        for bearer in members(bearers) {
            let borne = self.combatants[bearer].effects & spells;
            if rules.rule.shares_successes() {
                self.share_successes(who, bearer, borne, rules.rule, successes);
                continue;
            }
            for spell in members(borne) {
                let strength = self.effect(bearer, spell).strength;
                let left = rules.rule.strength_left(strength, successes);
                self.reduce_effect(who, bearer, spell, left);
            }
        }
    }

    /// Shares a dispel's successes among some of one bearer's effects. Of equal effects, the one
    /// whose spell comes first in the file meets them first.
    #[inline(never)]
    fn share_successes(
        &mut self,
        who: usize,
        bearer: usize,
        spells: BitSet,
        rule: StripRule,
        successes: u16,
    ) {
        let mut strengths: ByMember<u16> = [0; _];
        for spell in members(spells) {
            strengths[spell] = self.effect(bearer, spell).strength;
        }
        rule.apply(successes, &mut strengths[..self.encounter.spells.len()]);
        for spell in members(spells) {
            self.reduce_effect(who, bearer, spell, strengths[spell]);
        }
    }

    /// Leaves an effect with the strength `left`, which may remove it, wear it down or do nothing.
    #[inline(always)]
    fn reduce_effect(&mut self, who: usize, bearer: usize, spell: usize, left: u16) {
        let effect = self.effect(bearer, spell);
        if left == effect.strength {
            return;
        }
        self.log(who, move || FightEventKind::ReducesEffect {
            bearer,
            spell,
            left,
        });
        if left > 0 {
            let worn_down = BorneEffect {
                successes: effect
                    .successes
                    .saturating_sub(effect.strength - left)
                    .max(1),
                strength: left,
                ..effect
            };
            self.set_effect(bearer, spell, worn_down);
        } else {
            let is_collateral = !contains(self.unwanted_spells(who, singleton(bearer)), spell);
            self.counts[TallyLayout::count(who, CombatantCount::Collateral)] +=
                u64::from(is_collateral);
            self.remove_effect(bearer, spell);
        }
    }

    #[cold]
    fn apply_strip_botch(&mut self, who: usize, bearer: usize, on_botch: StripBotch) {
        match on_botch {
            StripBotch::Nothing => {}
            StripBotch::End => self.combatants[who].botched_bearers |= 1 << bearer,
            StripBotch::Strengthen => {
                for spell in members(self.combatants[bearer].effects) {
                    let mut effect = self.effect(bearer, spell);
                    effect.successes = strength_after_botch(effect.successes);
                    effect.strength = strength_after_botch(effect.strength);
                    self.set_effect(bearer, spell, effect);
                }
                self.log(who, move || FightEventKind::StrengthensEffects { bearer });
            }
        }
    }
}
