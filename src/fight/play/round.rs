//! Playing one trial, round by round.

use super::state::{CombatantState, FightState};
use crate::fight::bit_set::{BitSet, contains, members};
use crate::fight::encounter::MAX_COMBATANTS;
use crate::fight::event::FightEventKind;
use crate::fight::tally::{CombatantCount, TallyLayout};
use crate::mechanic::PointBudget;

impl FightState<'_> {
    /// Plays the trial with this number, and adds it to the tally. Its dice depend only on the seed
    /// and the number, and not on which trials were played before.
    pub fn play_trial(&mut self, trial: u64) {
        self.start_trial(trial);
        for round in 1..=self.encounter.rounds as u16 {
            self.play_round(round);
        }
        self.count_verdict();
        self.count_points_spent();
    }

    #[inline(always)]
    fn start_trial(&mut self, trial: u64) {
        let encounter = self.encounter;
        self.trial_key = self.seed_key.child(trial);
        self.round = 1;
        self.scores = [0; 2];
        self.stunned = 0;
        self.stunned_before_acting = 0;
        self.holding = 0;
        // Nobody has an action to lose until the first round begins.
        self.acted = BitSet::MAX;
        self.bearers[..encounter.spells.len()].fill(0);

        for (who, combatant) in encounter.combatants.iter().enumerate() {
            // Every round counts as idle until `use_action` takes it off again.
            self.counts[TallyLayout::count(who, CombatantCount::Idle)] += encounter.rounds as u64;
            self.combatants[who] = CombatantState {
                points: PointBudget::new(combatant.starting_points),
                ..CombatantState::default()
            };
            for &(spell, effect) in &combatant.starting_effects {
                self.set_effect(who, spell, effect);
            }
            for item in 0..combatant.items.len() {
                self.change_uptime(self.layout.item_uptime(who, item, 1), 1);
            }
        }
    }

    fn play_round(&mut self, round: u16) {
        self.round = round;
        self.holding = 0;
        self.rolls_this_round = [0; _];
        self.acted = self.stunned;
        self.stunned_before_acting = self.stunned;
        for who in members(self.stunned) {
            self.log(who, || FightEventKind::LosesAction);
        }
        if self.encounter.is_shuffled {
            self.shuffle_turn_order();
        }

        for who in members(self.early_holders & !self.stunned) {
            self.hold_early(who);
        }
        for position in 0..self.encounter.combatants.len() {
            let who = self.combatant_at(position);
            if !contains(self.acted, who) {
                self.take_turn(who);
            }
        }
        for position in members(self.positions_of(self.holding)) {
            let who = self.combatant_at(position);
            // A spell cast earlier in this loop may have drawn the counter, or stunned its holder.
            if contains(self.holding, who) {
                self.fall_back(who);
            }
        }
        self.expire_effects();
    }

    /// Draws the order of turns by the "inside-out" Fisher-Yates shuffle, which builds it up from
    /// nothing, so that no earlier order shows through.
    fn shuffle_turn_order(&mut self) {
        const {
            assert!(
                MAX_COMBATANTS <= 20,
                "one random word cannot choose among more than 20! orders"
            );
        };
        let count = self.encounter.combatants.len();
        let bounds = 1..count as u64 + 1;
        self.turn_order_dice().draw(bounds, |bound, position| {
            let who = bound as usize - 1;
            self.turn_order[who] = self.turn_order[position as usize];
            self.turn_order[position as usize] = who as u8;
        });
        for position in 0..count {
            let who = self.combatant_at(position);
            self.turn_positions[who] = position as u8;
        }
    }

    #[inline(always)]
    fn count_verdict(&mut self) {
        let [first, second] = self.scores;
        self.counts[TallyLayout::FIGHTS] += 1;
        self.counts[TallyLayout::score(0)] += first as u64;
        self.counts[TallyLayout::score(1)] += second as u64;
        self.counts[TallyLayout::wins(0)] += u64::from(first > second);
        self.counts[TallyLayout::wins(1)] += u64::from(second > first);
        self.counts[TallyLayout::DRAWS] += u64::from(first == second);
    }

    #[inline(always)]
    fn count_points_spent(&mut self) {
        for (who, combatant) in self.encounter.combatants.iter().enumerate() {
            for &resource in &combatant.counted_resources {
                let left = self.combatants[who].points.held.get(resource);
                let spent = combatant.starting_points.get(resource) - left;
                let has_run_dry = left < combatant.cheapest_costs.get(resource);
                self.counts[TallyLayout::spent(who, resource)] += u64::from(spent);
                self.counts[TallyLayout::ran_dry(who, resource)] += u64::from(has_run_dry);
            }
        }
    }
}
