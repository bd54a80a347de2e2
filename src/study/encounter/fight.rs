//! Playing one fight: rounds, turns, the choice of tactic, and paying and rolling for it.

use super::setup::*;
use super::tactic::{Attempt, Deed, Tactic};
use super::tally::{Count, Layout};
use super::{Event, Happening};
use crate::dice::{Outcome, Roll};
use crate::engine::streams::LooseDice;
use crate::mechanic::{Check, State};

/// An unweaving under way.
#[derive(Clone, Copy)]
pub struct Unweaving {
    pub bearer: usize,
    pub spell: usize,
    pub needed: u16,
    pub state: State,
    pub lasting: Option<u16>,
}

/// What changes about a combatant during a fight.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    pub points: Points,
    pub effects: Set,
    /// The last round in which each item is inert.
    pub inert_until: [u16; MOST_ITEMS],
    /// The tactic being held, while its combatant is among [`Fight::holding`].
    pub held: usize,
    pub unweaving: Option<Unweaving>,
    rolls_this_round: u8,
}

/// Whom or what a tactic is to be used on, and with how much spent.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    pub on: Set,
    /// An effect or an item of the one in `on`.
    pub which: usize,
    pub spend: usize,
}

/// Working space for fights, allocated once and reused for each trial.
pub struct Fight<'a> {
    pub encounter: &'a Encounter,
    pub layout: Layout,
    pub tally: Vec<u64>,
    /// Kept only for `--log`.
    pub events: Option<Vec<Event>>,
    pub standing: Vec<Standing>,
    borne: Vec<Borne>,
    pub order: Vec<usize>,
    pub round: u16,
    pub acted: Set,
    pub holding: Set,
    /// Those with a tactic that answers a spell unannounced.
    pub reactors: Set,
    /// Those with a counter that is declared before anyone acts.
    declarers: Set,
    seed: u64,
    trial: u64,
}

impl<'a> Fight<'a> {
    pub fn new(encounter: &'a Encounter, seed: u64) -> Fight<'a> {
        let (layout, count) = (Layout::of(encounter), encounter.combatants.len());
        let with = |is_it: fn(&Deed) -> bool| {
            set_of((0..count).filter(|&who| {
                encounter.combatants[who].tactics.iter().any(|tactic| is_it(&tactic.deed))
            }))
        };
        Fight {
            encounter,
            layout,
            tally: vec![0; layout.len],
            events: None,
            standing: vec![Standing::default(); count],
            borne: vec![Borne::default(); count * encounter.spells.len()],
            order: (0..count).collect(),
            round: 0,
            acted: 0,
            holding: 0,
            reactors: with(|deed| matches!(deed, Deed::React(_))),
            declarers: with(|deed| matches!(deed, Deed::Hold(tool) if tool.rule.catches_earlier)),
            seed,
            trial: 0,
        }
    }

    pub fn play(&mut self, trial: u64) {
        let combatants = &self.encounter.combatants;
        self.trial = trial;
        for (who, combatant) in combatants.iter().enumerate() {
            self.standing[who] = Standing { points: combatant.points, ..Standing::default() };
            for &(spell, borne) in &combatant.effects {
                self.bear(who, spell, borne);
            }
        }
        for round in 1..=self.encounter.rounds as u16 {
            self.play_round(round);
        }
        self.tally[Layout::FIGHTS] += 1;
        for (who, combatant) in combatants.iter().enumerate() {
            for (resource, &left) in self.standing[who].points.iter().enumerate() {
                self.tally[self.layout.spent(who, resource)] +=
                    u64::from(combatant.points[resource] - left);
                self.tally[self.layout.dry(who, resource)] +=
                    u64::from(left < combatant.cheapest[resource]);
            }
        }
    }

    fn play_round(&mut self, round: u16) {
        (self.round, self.acted, self.holding) = (round, 0, 0);
        if self.encounter.is_shuffled {
            self.shuffle();
        }
        for who in members(self.declarers) {
            let choice = self.choose(who, |tactic| !tactic.is_last_resort);
            if let Some((index, mark)) = choice
                && matches!(&self.tactic(who, index).deed, Deed::Hold(tool) if tool.rule.catches_earlier)
            {
                self.act(who, index, mark);
            }
        }
        for place in 0..self.order.len() {
            let who = self.order[place];
            if self.acted >> who & 1 == 0
                && let Some((index, mark)) = self.choose(who, |tactic| !tactic.is_last_resort)
            {
                self.act(who, index, mark);
            }
        }
        for place in 0..self.order.len() {
            if self.holding >> self.order[place] & 1 == 1 {
                self.fall_back(self.order[place]);
            }
        }
        for who in 0..self.standing.len() {
            self.end_round(who);
        }
    }

    /// Sorts by lots drawn. The low bits of a lot carry its combatant.
    fn shuffle(&mut self) {
        let mut dice = LooseDice::new([self.seed, self.trial, self.round.into()]);
        let mut lots = [0; MOST_COMBATANTS];
        let lots = &mut lots[..self.order.len()];
        for (who, lot) in lots.iter_mut().enumerate() {
            *lot = dice.lot() << 5 | who as u64;
        }
        for &lot in lots.iter() {
            self.order[lots.iter().filter(|&&other| other < lot).count()] = (lot & 31) as usize;
        }
    }

    fn end_round(&mut self, who: usize) {
        let (layout, round) = (self.layout, self.round);
        self.tally[layout.count(who, Count::Idle)] += !self.acted >> who & 1;
        self.standing[who].rolls_this_round = 0;
        for item in 0..self.encounter.combatants[who].items.len() {
            self.tally[layout.item_uptime(who, item, round)] +=
                u64::from(self.standing[who].inert_until[item] < round);
        }
        for spell in members(self.standing[who].effects) {
            self.tally[layout.uptime(who, spell, round)] += 1;
            if self.borne(who, spell).last_round == round {
                self.remove(who, spell);
                self.tell(who, || Happening::Expires { spell });
            }
        }
    }

    pub fn tactic(&self, who: usize, index: usize) -> &'a Tactic {
        &self.encounter.combatants[who].tactics[index]
    }

    /// The first tactic that applies and can be paid for.
    fn choose(&self, who: usize, is_open: impl Fn(&Tactic) -> bool) -> Option<(usize, Mark)> {
        let tactics = self.encounter.combatants[who].tactics.iter().enumerate();
        tactics.filter(|(_, tactic)| is_open(tactic)).find_map(|(index, tactic)| {
            let mark = match &tactic.deed {
                &Deed::Cast { spell, on, item } => self.mark_for_cast(who, tactic, spell, on, item),
                Deed::Strip(tool, target) => self.mark_for_strip(who, tactic, tool, *target),
                Deed::Hold(tool) => {
                    self.spend_for_counter(who, tactic, tool, 1, false).map(|_| Mark::default())
                }
                Deed::React(_) => None,
                Deed::Unweave(tool) => self.mark_for_unweave(who, tactic, tool),
                Deed::Suppress(tool) => self.mark_for_suppress(who, tactic, tool),
            };
            Some((index, mark?))
        })
    }

    fn act(&mut self, who: usize, tactic: usize, mark: Mark) {
        self.acted |= 1 << who;
        self.tell(who, || Happening::Acts { tactic, on: mark.on });
        self.carry_out(who, tactic, mark);
    }

    fn carry_out(&mut self, who: usize, index: usize, mark: Mark) {
        match &self.tactic(who, index).deed {
            &Deed::Cast { spell, .. } => self.cast(who, spell, mark.on),
            Deed::Strip(tool, target) => self.strip(who, index, tool, *target, mark),
            Deed::Unweave(tool) => self.unweave(who, tool, mark),
            Deed::Suppress(tool) => self.suppress(who, tool, mark),
            Deed::Hold(_) | Deed::React(_) => {
                self.holding |= 1 << who;
                self.standing[who].held = index;
            }
        }
    }

    /// Nothing came to be countered: a Wits roll may free the held action for another tactic.
    fn fall_back(&mut self, who: usize) {
        self.holding &= !(1 << who);
        self.count(who, Count::HeldForNothing);
        self.tell(who, || Happening::HeldForNothing);
        let fallbacks = &self.encounter.combatants[who].fallbacks;
        let held = self.tactic(who, self.standing[who].held).tool().map(|tool| &tool.label);
        let check_for = |tactic: &Tactic| {
            let is_same_spell = tactic.tool().map(|tool| &tool.label) == held;
            let is_open =
                !matches!(tactic.deed, Deed::Hold(_)) && (is_same_spell || !tactic.is_last_resort);
            fallbacks[usize::from(!is_same_spell)].filter(|_| is_open)
        };
        if let Some((tactic, mark)) = self.choose(who, |tactic| check_for(tactic).is_some())
            && let Some(check) = check_for(self.tactic(who, tactic))
            && self.passes(who, "Wits", check)
        {
            self.tell(who, || Happening::Releases { tactic, on: mark.on });
            self.carry_out(who, tactic, mark);
        }
    }

    pub fn can_pay(&self, who: usize, cost: &Points, reserve: u32) -> bool {
        let in_hand = &self.standing[who].points;
        (0..4).fold(true, |can, resource| {
            can & (cost[resource] == 0 || cost[resource] + reserve <= in_hand[resource])
        })
    }

    /// The largest spend that leaves the reserve, with `also` set aside.
    pub fn spend(
        &self,
        who: usize,
        attempts: &[Attempt],
        also: Points,
        reserve: u32,
    ) -> Option<usize> {
        let with_also =
            |cost: &Points| std::array::from_fn(|resource| cost[resource] + also[resource]);
        attempts.iter().rposition(|attempt| self.can_pay(who, &with_also(&attempt.cost), reserve))
    }

    pub fn pay(&mut self, who: usize, cost: Points) {
        let in_hand = &mut self.standing[who].points;
        *in_hand = std::array::from_fn(|resource| in_hand[resource] - cost[resource]);
        let left = *in_hand;
        self.tell(who, || Happening::Pays { cost, left });
    }

    /// Pays for an action and rolls it.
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
        let rolls = &mut self.standing[who].rolls_this_round;
        *rolls += 1;
        let place = u64::from(self.round) | (who as u64) << 16 | u64::from(*rolls) << 32;
        let mut dice = LooseDice::new([self.seed, self.trial, place]);
        if self.events.is_none() {
            return roll.play(|| dice.face());
        }
        let mut faces = Vec::new();
        let outcome = roll.play(|| {
            faces.push(dice.face());
            faces[faces.len() - 1]
        });
        self.tell(who, || Happening::Rolls {
            purpose,
            faces,
            difficulty: roll.difficulty(),
            outcome,
        });
        outcome
    }

    pub fn borne(&self, bearer: usize, spell: usize) -> Borne {
        self.borne[bearer * self.encounter.spells.len() + spell]
    }

    pub fn bear(&mut self, bearer: usize, spell: usize, borne: Borne) {
        self.standing[bearer].effects |= 1 << spell;
        self.borne[bearer * self.encounter.spells.len() + spell] = borne;
    }

    pub fn remove(&mut self, bearer: usize, spell: usize) {
        self.standing[bearer].effects &= !(1 << spell);
        for standing in &mut self.standing {
            standing
                .unweaving
                .take_if(|attempt| (attempt.bearer, attempt.spell) == (bearer, spell));
        }
    }

    pub fn count(&mut self, who: usize, count: Count) {
        self.tally[self.layout.count(who, count)] += 1;
    }

    #[inline]
    pub fn tell(&mut self, actor: usize, what: impl FnOnce() -> Happening) {
        if let Some(events) = &mut self.events {
            events.push(Event { round: self.round, actor, what: what() });
        }
    }
}
