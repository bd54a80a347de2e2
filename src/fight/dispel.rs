//! Undoing standing magic in a fight: stripping, unweaving and suppressing.

use std::hint::select_unpredictable;

use super::event::Happening;
use super::field::{Fight, Mark, Unweaving};
use super::points::Points;
use super::set::{Set, members};
use super::setup::Encounter;
use super::spell::Borne;
use super::tactic::{Attempt, Tactic, Tool};
use super::tally::{Count, Layout};
use crate::mechanic::strip::{Target, strength_left};
use crate::mechanic::unweave::{Weaving, advance};
use crate::mechanic::{Resource, Stage, TimeUnit};
use crate::rulebook::Reach;

impl Fight<'_> {
    /// The spells that `who` would like gone from some of one side: enemies' buffs, or allies' hexes.
    fn unwanted(&self, who: usize, bearers: Set) -> Set {
        let hexes = self.encounter.hexes;
        if self.encounter.combatants[who].allies & bearers != 0 { hexes } else { !hexes }
    }

    /// Picks whoever has the greatest total strength of unwanted effects that the action can remove.
    pub fn mark_for_strip(
        &self,
        who: usize,
        tactic: &Tactic,
        tool: &Tool,
        target: Target,
    ) -> Option<Mark> {
        let combatant = &self.encounter.combatants[who];
        let side = if target == Target::Ally { combatant.allies } else { combatant.enemies };
        let removable = self.unwanted(who, side) & tool.open & tactic.only;
        let mut best = (0, 0);
        for bearer in members(side) {
            let strengths =
                self.worth_answering(bearer, removable, tactic).map(|(_, strength)| strength);
            let total: u32 = strengths.map(u32::from).sum();
            best = select_unpredictable(total > best.0, (total, bearer), best);
        }
        if best.0 == 0 {
            return None;
        }
        // A level changes the difficulty of an action, and never its cost.
        let spend = self.spend(who, tool.attempts(1, false), Points::default(), tactic.reserve)?;
        Some(Mark { on: 1 << best.1, which: 0, spend })
    }

    /// The strength of each of `spells` on the bearer, or 0 where it is too weak for the tactic.
    #[inline(always)]
    fn worth_answering(
        &self,
        bearer: usize,
        spells: Set,
        tactic: &Tactic,
    ) -> impl Iterator<Item = (usize, u16)> {
        members(self.condition[bearer].effects & spells).map(move |spell| {
            let strength = self.borne(bearer, spell).strength;
            (spell, strength * u16::from(strength >= tactic.least))
        })
    }

    pub fn strip(&mut self, who: usize, tactic: usize, tool: &Tool, target: Target, mark: Mark) {
        let (tactic, aimed_at) = (self.tactic(who, tactic), mark.on.trailing_zeros() as usize);
        let mut level = 1;
        if tool.rule.add_level {
            let removable = self.unwanted(who, mark.on) & tool.open & tactic.only;
            let opposed = self
                .worth_answering(aimed_at, removable, tactic)
                .filter(|(_, strength)| *strength > 0);
            level = opposed.map(|(spell, _)| self.encounter.spells[spell].level).fold(1, u16::max);
        }
        let Attempt { roll, cost } = &tool.attempts(level, false)[mark.spend];
        let successes = self.attempt(who, roll, *cost).successes();
        self.count(who, Count::Dispels);
        let reached = if tool.rule.reaches == Reach::Place {
            self.encounter.combatants[aimed_at].together
        } else {
            mark.on
        };
        // A purge is made for particular spells; any other dispel cannot choose.
        let open = if tool.rule.wears_down { tool.open & tactic.only } else { tool.open };
        let before = self.condition[aimed_at].effects;
        for bearer in members(reached) {
            for spell in members(self.condition[bearer].effects & open) {
                let borne = self.borne(bearer, spell);
                let left = strength_left(borne.strength, successes, tool.rule.wears_down);
                if left == borne.strength {
                    continue;
                }
                self.tell(who, move || Happening::Reduces { bearer, spell, left });
                if left > 0 {
                    let successes = borne.successes.saturating_sub(successes).max(1);
                    self.bear(bearer, spell, Borne { successes, strength: left, ..borne });
                    continue;
                }
                self.counts[Layout::count(who, Count::Collateral)] +=
                    !self.unwanted(who, 1 << bearer) >> spell & 1;
                self.remove(bearer, spell);
            }
        }
        let removed = members(before & !self.condition[aimed_at].effects);
        if target.backfires(removed.map(|spell| self.encounter.hexes >> spell & 1 == 1)) {
            self.count(who, Count::Backfires);
            self.tell(who, move || Happening::Backfires);
        }
    }

    fn sacrifice(&self, tool: &Tool, spell: usize) -> Points {
        let Encounter { spells, book, .. } = self.encounter;
        Points::of(tool.purse, spells[spell].imbued * book.unweave.sacrifice_per_point)
    }

    fn needed(&self, bearer: usize, spell: usize) -> u16 {
        self.borne(bearer, spell).successes
            + self.encounter.book.unweave.extra_for(self.encounter.spells[spell].level)
    }

    /// Goes on with the attempt under way, or else picks the strongest effect that takes turns to undo.
    pub fn mark_for_unweave(&self, who: usize, tactic: &Tactic, tool: &Tool) -> Option<Mark> {
        let mark = |bearer: usize, spell: usize| {
            let attempts = tool.attempts(self.encounter.spells[spell].level, false);
            let spend = self.spend(who, attempts, self.sacrifice(tool, spell), tactic.reserve)?;
            Some(Mark { on: 1 << bearer, which: spell, spend })
        };
        if let Some(attempt) = self.condition[who].unweaving {
            return mark(attempt.bearer, attempt.spell);
        }
        let mut best = (0, None);
        for bearer in 0..self.encounter.combatants.len() {
            let unwanted = self.unwanted(who, 1 << bearer) & tactic.only;
            for spell in members(self.condition[bearer].effects & unwanted) {
                let Borne { successes, resisted, .. } = self.borne(bearer, spell);
                if successes > best.0
                    && successes >= tactic.least
                    && resisted >> who & 1 == 0
                    && self.encounter.book.unweave.time_per_roll(self.needed(bearer, spell)).1
                        == TimeUnit::Turns
                    && let Some(mark) = mark(bearer, spell)
                {
                    best = (successes, Some(mark));
                }
            }
        }
        best.1
    }

    pub fn unweave(&mut self, who: usize, tool: &Tool, mark: Mark) {
        let (bearer, spell, rules) =
            (mark.on.trailing_zeros() as usize, mark.which, &self.encounter.book.unweave);
        let fresh = Unweaving {
            bearer,
            spell,
            needed: self.needed(bearer, spell),
            state: Weaving::default(),
            lasting: None,
        };
        let mut attempt = self.condition[who].unweaving.take().unwrap_or(fresh);
        let attempts = tool.attempts(self.encounter.spells[spell].level, false);
        let (paid, lowered) = rules.spend_per.pay(mark.spend as u16, &mut attempt.lasting);
        let roll = &attempts[usize::from(lowered).min(attempts.len() - 1)].roll;
        let outcome = self.attempt(who, roll, attempts[usize::from(paid)].cost);
        self.count(who, Count::Dispels);
        attempt.state = advance(attempt.state, outcome, attempt.needed, rules.on_botch);

        let (progress, needed) = (attempt.state.progress, attempt.needed);
        let willpower = self.encounter.combatants[who].points.get(Resource::Willpower);
        let is_over =
            attempt.state.stage == Stage::Done || u32::from(attempt.state.rolls) >= willpower;
        self.tell(who, move || Happening::Unweaves {
            progress,
            needed,
            has_failed: is_over && progress < needed,
        });
        if progress == needed {
            self.pay(who, self.sacrifice(tool, spell));
            self.tell(who, move || Happening::Reduces { bearer, spell, left: 0 });
            self.remove(bearer, spell);
        } else if is_over {
            let borne = self.borne(bearer, spell);
            self.bear(bearer, spell, Borne { resisted: borne.resisted | 1 << who, ..borne });
        } else {
            self.condition[who].unweaving = Some(attempt);
        }
    }

    /// Picks the first enemy item in the file that is working and not immune.
    pub fn mark_for_suppress(&self, who: usize, tactic: &Tactic, tool: &Tool) -> Option<Mark> {
        let (combatants, immune) =
            (&self.encounter.combatants, &self.encounter.book.suppress.immune);
        let (bearer, item) = members(combatants[who].enemies).find_map(|bearer| {
            let mut items = combatants[bearer].items.iter().zip(self.condition[bearer].inert_until);
            Some((
                bearer,
                items
                    .position(|((_, item), until)| until < self.round && !immune.contains(item))?,
            ))
        })?;
        let spend = self.spend(who, tool.attempts(1, false), Points::default(), tactic.reserve)?;
        Some(Mark { on: 1 << bearer, which: item, spend })
    }

    pub fn suppress(&mut self, who: usize, tool: &Tool, mark: Mark) {
        let Attempt { roll, cost } = &tool.attempts(1, false)[mark.spend];
        let turns = tool.rule.rate.turns(self.attempt(who, roll, *cost).successes());
        let (bearer, item) = (mark.on.trailing_zeros() as usize, mark.which);
        self.condition[bearer].inert_until[item] = self.round + turns - 1;
        let works_again = (self.round + turns).min(self.encounter.rounds as u16 + 1);
        self.change_uptime(self.layout.item_uptime(bearer, item, self.round), -1);
        self.change_uptime(self.layout.item_uptime(bearer, item, works_again), 1);
        self.count(who, Count::Dispels);
        self.tell(who, move || Happening::Suppresses { bearer, item, turns });
    }
}
