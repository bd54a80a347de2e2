//! Playing one fight: rounds, turns, the choice of tactic, and paying and rolling for it.

use super::setup::*;
use super::tactic::{Attempt, Deed, Tactic};
use super::tally::{Count, Layout};
use super::{Event, Happening};
use crate::dice::{Outcome, Roll};
use crate::engine::streams::{Key, LooseDice};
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
    /// Uptimes are kept as changes from the round before, until [`Fight::into_tally`].
    pub tally: Vec<u64>,
    /// Kept only for `--log`.
    pub events: Option<Vec<Event>>,
    pub standing: Vec<Standing>,
    borne: Vec<Borne>,
    /// For each spell, those who bear it.
    pub bearers: Vec<Set>,
    /// For each round, those on whom an effect may run out.
    expiring: Vec<Set>,
    pub order: Vec<usize>,
    pub round: u16,
    pub acted: Set,
    pub holding: Set,
    /// Those with a tactic that answers a spell unannounced.
    pub reactors: Set,
    /// Those with a counter that comes before the caster's roll.
    pub hinderers: Set,
    /// Those with a counter that is declared before anyone acts.
    declarers: Set,
    seed: Key,
    trial: Key,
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
            bearers: vec![0; encounter.spells.len()],
            expiring: vec![0; encounter.rounds + 1],
            order: (0..count).collect(),
            round: 0,
            acted: 0,
            holding: 0,
            reactors: with(|deed| matches!(deed, Deed::React(_))),
            hinderers: with(
                |deed| matches!(deed, Deed::Hold(tool) | Deed::React(tool) if tool.rule.raises_difficulty),
            ),
            declarers: with(|deed| matches!(deed, Deed::Hold(tool) if tool.rule.catches_earlier)),
            seed: Key::default().then(seed),
            trial: Key::default(),
        }
    }

    pub fn into_tally(mut self) -> Vec<u64> {
        self.layout.add_up_uptimes(&mut self.tally);
        self.tally
    }

    pub fn play(&mut self, trial: u64) {
        let combatants = &self.encounter.combatants;
        (self.trial, self.round) = (self.seed.then(trial), 1);
        self.bearers.fill(0);
        for (who, combatant) in combatants.iter().enumerate() {
            self.standing[who] = Standing { points: combatant.points, ..Standing::default() };
            for &(spell, borne) in &combatant.effects {
                self.bear(who, spell, borne);
            }
            for item in 0..combatant.items.len() {
                self.change_uptime(self.layout.item_uptime(who, item, 1), 1);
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
        for place in members(self.places_of(self.holding)) {
            if self.holding >> self.order[place] & 1 == 1 {
                self.fall_back(self.order[place]);
            }
        }
        self.end_round();
    }

    /// Where some combatants stand in this round's order.
    pub fn places_of(&self, some: Set) -> Set {
        let places = self.order.iter().enumerate();
        places.fold(0, |found, (place, who)| found | (some >> who & 1) << place)
    }

    /// Fisher and Yates's shuffle, built up from nothing so that no earlier order shows through.
    fn shuffle(&mut self) {
        let mut dice = LooseDice::new(self.trial.then(self.round.into()));
        for who in 0..self.order.len() {
            self.order[who] = who;
            self.order.swap(who, dice.lot(who + 1));
        }
    }

    fn end_round(&mut self) {
        for (who, standing) in self.standing.iter_mut().enumerate() {
            self.tally[self.layout.count(who, Count::Idle)] += !self.acted >> who & 1;
            standing.rolls_this_round = 0;
        }
        let round = self.round;
        for who in members(std::mem::take(&mut self.expiring[usize::from(round)])) {
            for spell in members(self.standing[who].effects) {
                if self.borne(who, spell).last_round == round {
                    self.remove_from(round + 1, who, spell);
                    self.tell(who, move || Happening::Expires { spell });
                }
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
        self.tell(who, move || Happening::Acts { tactic, on: mark.on });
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
        self.tell(who, move || Happening::HeldForNothing);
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
            self.tell(who, move || Happening::Releases { tactic, on: mark.on });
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
        let rolls = &mut self.standing[who].rolls_this_round;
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

    pub fn borne(&self, bearer: usize, spell: usize) -> Borne {
        self.borne[bearer * self.encounter.spells.len() + spell]
    }

    pub fn bear(&mut self, bearer: usize, spell: usize, borne: Borne) {
        let is_new = self.bearers[spell] >> bearer & 1 == 0;
        self.change_uptime(self.layout.uptime(bearer, spell, self.round), is_new.into());
        self.standing[bearer].effects |= 1 << spell;
        self.bearers[spell] |= 1 << bearer;
        if let Some(expiring) = self.expiring.get_mut(usize::from(borne.last_round)) {
            *expiring |= 1 << bearer;
        }
        self.borne[bearer * self.encounter.spells.len() + spell] = borne;
    }

    pub fn remove(&mut self, bearer: usize, spell: usize) {
        self.remove_from(self.round, bearer, spell);
    }

    /// `round` is the first at whose end the effect is gone.
    fn remove_from(&mut self, round: u16, bearer: usize, spell: usize) {
        self.change_uptime(self.layout.uptime(bearer, spell, round), -1);
        self.standing[bearer].effects &= !(1 << spell);
        self.bearers[spell] &= !(1 << bearer);
        for standing in &mut self.standing {
            standing
                .unweaving
                .take_if(|attempt| (attempt.bearer, attempt.spell) == (bearer, spell));
        }
    }

    pub fn change_uptime(&mut self, at: usize, by: i64) {
        self.tally[at] = self.tally[at].wrapping_add_signed(by);
    }

    pub fn count(&mut self, who: usize, count: Count) {
        self.tally[self.layout.count(who, count)] += 1;
    }

    #[inline]
    pub fn tell(&mut self, actor: usize, what: impl FnOnce() -> Happening) {
        if self.events.is_some() {
            self.record(actor, what);
        }
    }

    #[cold]
    #[inline(never)]
    fn record(&mut self, actor: usize, what: impl FnOnce() -> Happening) {
        self.events.get_or_insert_default().push(Event { round: self.round, actor, what: what() });
    }
}
