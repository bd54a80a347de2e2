//! Unweaving in a fight, with an action for each turn that a roll takes.

use super::event::Happening;
use super::field::{Fight, Mark, Unweaving};
use super::set::members;
use super::spell::Borne;
use super::tactic::Tactic;
use super::tally::Count;
use super::tool::Tool;
use crate::mechanic::unweave::{Weaving, advance};
use crate::mechanic::{Resource, Stage};

impl Fight<'_> {
    fn needed(&self, tool: &Tool, bearer: usize, spell: usize) -> u16 {
        self.borne(bearer, spell).successes + tool.unweaves.spells[spell].0
    }

    /// Goes on with the attempt under way, or else picks the strongest effect that takes turns to undo.
    pub fn mark_for_unweave(&self, who: usize, tactic: &Tactic, tool: &Tool) -> Option<Mark> {
        let mark = |bearer: usize, spell: usize| {
            let way = tool.tariffs[0].best(
                self.condition[who].purse,
                tool.unweaves.spells[spell].1,
                tactic.reserve,
            )?;
            Some(Mark { on: 1 << bearer, which: spell, way })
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
                    && tool.unweaves.turns(self.needed(tool, bearer, spell)).is_some()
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
            (mark.on.trailing_zeros() as usize, mark.which, &tool.unweaves);
        let fresh = Unweaving {
            bearer,
            spell,
            needed: self.needed(tool, bearer, spell),
            state: Weaving::default(),
            lasting: None,
            turns: 0,
        };
        let mut attempt = self.condition[who].unweaving.take().unwrap_or(fresh);
        attempt.turns += 1;
        if Some(attempt.turns) < rules.turns(attempt.needed) {
            self.tell(who, || Happening::WorksOn);
            self.condition[who].unweaving = Some(attempt);
            return;
        }
        attempt.turns = 0;
        let [paid, rolled] = tool.tariffs[0].settle(mark.way, &mut attempt.lasting);
        let roll = tool.retry(
            self.condition[who].burden,
            self.encounter.spells[spell].level,
            rolled,
            attempt.state.retries,
        );
        let outcome = self.attempt(who, roll, tool.tariffs[0].ways[paid].points);
        self.count(who, Count::Dispels);
        attempt.state = advance(attempt.state, outcome, attempt.needed, rules.on_botch);
        attempt.state.retries += u8::from(tool.retry_after.counts(outcome));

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
            self.pay(who, rules.spells[spell].1);
            self.tell(who, move || Happening::Reduces { bearer, spell, left: 0 });
            self.remove(bearer, spell);
        } else if is_over {
            let borne = self.borne(bearer, spell);
            self.bear(bearer, spell, Borne { resisted: borne.resisted | 1 << who, ..borne });
        } else {
            self.condition[who].unweaving = Some(attempt);
        }
    }
}
