//! One combatant's turn: choosing a tactic, carrying it out, and falling back from a held one.

use super::event::Happening;
use super::field::{Fight, Mark};
use super::set::{Set, members, set_of};
use super::setup::Combatant;
use super::tactic::{Deed, Tactic};
use super::tally::{Count, Layout};
use crate::rulebook::Purpose;

impl<'a> Fight<'a> {
    pub fn tactic(&self, who: usize, index: usize) -> &'a Tactic {
        &self.encounter.combatants[who].tactics[index]
    }

    /// Holds a counter before anyone acts, if it is the first choice and can catch an earlier spell.
    pub fn declare(&mut self, who: usize) {
        if let Some((index, mark)) = self.choose(who, self.encounter.combatants[who].on_turn)
            && matches!(&self.tactic(who, index).deed, Deed::Hold(tool) if tool.counters.catches_earlier)
        {
            self.use_action(who, index, mark.on);
            self.hold(who, index);
        }
    }

    #[inline(always)]
    pub fn take_turn(&mut self, who: usize) {
        if let Some((index, mark)) = self.choose(who, self.encounter.combatants[who].on_turn) {
            self.use_action(who, index, mark.on);
            self.carry_out(who, index, mark);
        }
    }

    /// The first of some tactics that applies and can be paid for.
    #[inline(always)]
    fn choose(&self, who: usize, tactics: Set) -> Option<(usize, Mark)> {
        let all = &self.encounter.combatants[who].tactics[..];
        for index in members(tactics) {
            let tactic = &all[index];
            if !self.condition[who].purse.covers(tactic.needs) {
                continue;
            }
            let mark = match &tactic.deed {
                &Deed::Cast { spell, on, item } => self.mark_for_cast(who, spell, on, item),
                Deed::Strip(tool, target) => self.mark_for_strip(who, tactic, tool, *target),
                Deed::Hold(_) => Some(Mark::default()),
                Deed::React(_) => None,
                Deed::Unweave(tool) => self.mark_for_unweave(who, tactic, tool),
                Deed::Suppress(tool) => self.mark_for_suppress(who, tactic, tool),
            };
            if let Some(mark) = mark {
                return Some((index, mark));
            }
        }
        None
    }

    pub fn use_action(&mut self, who: usize, tactic: usize, on: Set) {
        self.acted |= 1 << who;
        self.counts[Layout::count(who, Count::Idle)] -= 1;
        self.tell(who, move || Happening::Acts { tactic, on });
    }

    fn hold(&mut self, who: usize, tactic: usize) {
        self.holding |= 1 << who;
        self.condition[who].held = tactic;
    }

    #[inline(always)]
    fn carry_out(&mut self, who: usize, index: usize, mark: Mark) {
        match &self.tactic(who, index).deed {
            &Deed::Cast { spell, .. } => self.cast(who, spell, mark.on),
            Deed::Strip(tool, target) => self.strip(who, index, tool, *target, mark),
            Deed::Unweave(tool) => self.unweave(who, tool, mark),
            Deed::Suppress(tool) => self.suppress(who, tool, mark),
            Deed::Hold(_) | Deed::React(_) => self.hold(who, index),
        }
    }

    /// Nothing came to be countered: a Wits roll may free the held action for another tactic.
    pub fn fall_back(&mut self, who: usize) {
        self.holding &= !(1 << who);
        self.count(who, Count::HeldForNothing);
        self.tell(who, move || Happening::HeldForNothing);
        let Combatant { fallbacks, tactics, .. } = &self.encounter.combatants[who];
        let burden = usize::from(self.condition[who].burden);
        let fallbacks = [fallbacks[0].get(burden), fallbacks[1].get(burden)];
        if let [None, None] = fallbacks {
            return;
        }
        let held = self.tactic(who, self.condition[who].held).tool().map(|tool| &tool.label);
        let check_for = |tactic: &Tactic| {
            let is_same_spell = tactic.tool().map(|tool| &tool.label) == held;
            let is_open =
                !matches!(tactic.deed, Deed::Hold(_)) && (is_same_spell || !tactic.is_last_resort);
            fallbacks[usize::from(!is_same_spell)].filter(|_| is_open)
        };
        let open = set_of((0..tactics.len()).filter(|&index| check_for(&tactics[index]).is_some()));
        if let Some((tactic, mark)) = self.choose(who, open)
            && let Some(check) = check_for(self.tactic(who, tactic))
            && self.passes(who, Purpose::Wits, check)
        {
            self.tell(who, move || Happening::Releases { tactic, on: mark.on });
            self.carry_out(who, tactic, mark);
        }
    }
}
