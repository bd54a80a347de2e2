//! Casting a spell in a fight.

use super::counter::IncomingSpell;
use super::state::{FightState, TacticTarget};
use crate::fight::bit_set::{BitSet, contains, first_member, members, singleton};
use crate::fight::event::{FightEventKind, SpellFate};
use crate::fight::spell::{Casting, SpellKind};
use crate::fight::tally::TallyLayout;

impl FightState<'_> {
    /// Chooses among the candidates who lack the spell. A multi-target spell goes to them all. Any
    /// other goes to the caster if it is one of them, and otherwise to the first in the file.
    #[inline(always)]
    pub fn find_cast_target(
        &self,
        caster: usize,
        spell: usize,
        candidates: BitSet,
        item: Option<usize>,
    ) -> Option<TacticTarget> {
        let lacking = candidates & !self.bearers[spell];
        let inert_until = &self.combatants[caster].inert_until;
        let is_item_inert = item.is_some_and(|item| inert_until[item] >= self.round);
        // `|` makes one branch where `||` would make two.
        if (lacking == 0) | is_item_inert {
            return None;
        }
        let is_multi_target = self.encounter.spells[spell].area_strength.is_some();
        let first_choice = if contains(lacking, caster) {
            caster
        } else {
            first_member(lacking)
        };
        let combatants = if is_multi_target {
            lacking
        } else {
            singleton(first_choice)
        };
        Some(TacticTarget {
            combatants,
            ..TacticTarget::default()
        })
    }

    /// Casts a spell, lets the caster's enemies counter it, and applies what is left of it.
    pub fn cast(&mut self, caster: usize, spell_index: usize, targets: BitSet) {
        let spell = &self.encounter.spells[spell_index];
        let incoming = IncomingSpell {
            caster,
            spell: spell_index,
            targets,
            strength: None,
        };
        let cast_strength = match &spell.casting {
            Casting::Rolled(rolls_by_mix) => {
                let rolls = &rolls_by_mix[usize::from(self.combatants[caster].mix)];
                let steps = self.hinder(incoming, rolls.len() - 1);
                let outcome = self.pay_and_roll(caster, &rolls[steps], spell.cost_points);
                outcome.successes()
            }
            Casting::Fixed(strength) => {
                self.pay(caster, spell.cost_points);
                *strength
            }
            Casting::Never => 0,
        };
        let countered = self.counter(incoming, cast_strength);
        let strength = countered.strength;

        let fate = spell_fate(cast_strength, strength);
        self.counts[TallyLayout::casts(spell_index)] += 1;
        self.counts[TallyLayout::fate(spell_index, fate)] += 1;
        self.log(caster, move || FightEventKind::ResolvesSpell {
            spell: spell_index,
            fate,
            strength,
        });

        let is_second_side = contains(self.second_side, caster);
        if countered.is_reflected {
            self.reflect(caster, spell_index, cast_strength);
        } else {
            self.land(spell_index, strength, targets, is_second_side);
        }
    }

    /// Turns a spell on its caster, at the strength with which it was cast.
    #[cold]
    fn reflect(&mut self, caster: usize, spell: usize, strength: u16) {
        self.counts[TallyLayout::reflections(spell)] += 1;
        self.log(caster, move || FightEventKind::SuffersOwnSpell {
            spell,
            strength,
        });
        let is_for_second_side = !contains(self.second_side, caster);
        self.land(spell, strength, singleton(caster), is_for_second_side);
    }

    /// Puts a spell's effect on its targets. An instant scores for one side instead.
    #[inline(always)]
    fn land(
        &mut self,
        spell_index: usize,
        strength: u16,
        targets: BitSet,
        is_for_second_side: bool,
    ) {
        let spell = &self.encounter.spells[spell_index];
        if spell.kind == SpellKind::Instant {
            let side = usize::from(is_for_second_side);
            self.scores[side] += self.worths[spell_index] * i64::from(strength);
        } else if strength > 0 {
            let last_round = self.round + spell.duration - 1;
            let effect = spell.effect(strength, last_round);
            for bearer in members(targets) {
                self.set_effect(bearer, spell_index, effect);
            }
        }
    }
}

#[inline(always)]
fn spell_fate(cast_strength: u16, strength_left: u16) -> SpellFate {
    match strength_left {
        0 if cast_strength == 0 => SpellFate::Fizzled,
        0 => SpellFate::Stopped,
        _ if strength_left < cast_strength => SpellFate::Weakened,
        _ => SpellFate::Lands,
    }
}
