//! The score of every trial in a batch, to which one die is added at a time.

use fearless_simd::prelude::*;

use super::batch_dice::BatchDie;
use super::counters::TrialCounters;
use super::level_condition::LevelCondition;
use super::score_increments::ScoreIncrements;
use super::trial_set::TrialSet;
use crate::dice::{BotchRule, Faces, HungerFlags, Scoring};

/// The running score of some dice in every trial. A field that the rules don't need is left stale.
#[derive(Default)]
pub struct BatchScore {
    pub net: TrialCounters,
    /// The added dice that are yet to be rolled.
    pub dice_to_add: TrialCounters,
    /// The 10s less the 1s that they can take out.
    tens_less_ones: TrialCounters,
    ones: TrialCounters,
    pub any_hit: TrialSet,
    any_one: TrialSet,
    /// The trials with a 10 that is not part of a pair.
    has_odd_ten: TrialSet,
    has_pair_of_tens: TrialSet,
    pub has_hunger_ten: TrialSet,
    pub has_hunger_one: TrialSet,
}

impl BatchScore {
    /// Resets the fields that these rules need.
    pub fn clear(&mut self, scoring: &Scoring) {
        self.net.clear();
        self.any_hit = TrialSet::EMPTY;
        if scoring.again.has_any() {
            self.dice_to_add.clear();
        }
        if scoring.tens_cancel {
            self.tens_less_ones.clear();
        }
        if scoring.needs_ones_counter() {
            self.ones.clear();
        }
        if scoring.cancelled_by_a_one() == 0 {
            self.any_one = TrialSet::EMPTY;
        }
        if scoring.counts_tens() {
            self.has_odd_ten = TrialSet::EMPTY;
            self.has_pair_of_tens = TrialSet::EMPTY;
        }
        if scoring.tracks_hunger_flags {
            self.has_hunger_ten = TrialSet::EMPTY;
            self.has_hunger_one = TrialSet::EMPTY;
        }
    }

    /// Copies the fields that these rules need, which are those that [`BatchScore::clear`] resets.
    pub fn copy_from(&mut self, source: &BatchScore, scoring: &Scoring) {
        self.net.copy_from(&source.net);
        self.any_hit = source.any_hit;
        if scoring.again.has_any() {
            self.dice_to_add.copy_from(&source.dice_to_add);
        }
        if scoring.tens_cancel {
            self.tens_less_ones.copy_from(&source.tens_less_ones);
        }
        if scoring.needs_ones_counter() {
            self.ones.copy_from(&source.ones);
        }
        if scoring.cancelled_by_a_one() == 0 {
            self.any_one = source.any_one;
        }
        if scoring.counts_tens() {
            self.has_odd_ten = source.has_odd_ten;
            self.has_pair_of_tens = source.has_pair_of_tens;
        }
        if scoring.tracks_hunger_flags {
            self.has_hunger_ten = source.has_hunger_ten;
            self.has_hunger_one = source.has_hunger_one;
        }
    }

    /// Fills `out` with the trials that meet a condition.
    #[inline(always)]
    pub fn write_passing<S: Simd>(
        &self,
        simd: S,
        scoring: &Scoring,
        condition: LevelCondition,
        out: &mut TrialSet,
    ) {
        match condition {
            LevelCondition::Net(min_net) => self.net.write_at_least(simd, min_net, out),
            LevelCondition::HitOrNet(min_net) => {
                self.net.write_at_least(simd, min_net, out);
                out.insert_all(simd, &self.any_hit);
            }
            LevelCondition::FewerOnes(ones) => {
                self.write_unbotched(simd, scoring, out);
                if ones > 1 {
                    let has_as_many = self.ones.at_least(simd, ones);
                    out.insert_all(simd, &TrialSet::FULL.and_not(simd, &has_as_many));
                }
            }
        }
    }

    /// Fills `out` with the trials that are not a botch.
    #[inline(always)]
    fn write_unbotched<S: Simd>(&self, simd: S, scoring: &Scoring, out: &mut TrialSet) {
        match scoring.botch {
            BotchRule::Never => *out = TrialSet::FULL,
            BotchRule::NoHits if scoring.cancelled_by_a_one() == 0 => {
                *out = TrialSet::FULL
                    .and_not(simd, &self.any_one)
                    .or(simd, &self.any_hit);
            }
            // With no hit, the net is below 0 exactly when there is a 1.
            BotchRule::NoHits => {
                self.net.write_at_least(simd, 0, out);
                out.insert_all(simd, &self.any_hit);
            }
            BotchRule::NetNegative => self.net.write_at_least(simd, 0, out),
        }
    }

    /// Gives the trials whose dice show exactly these flags.
    #[inline(always)]
    pub fn with_hunger_flags<S: Simd>(&self, simd: S, flags: HungerFlags) -> TrialSet {
        let messy = self.has_pair_of_tens.and(simd, &self.has_hunger_ten);
        let mut trials = TrialSet::FULL;
        for (with_flag, is_wanted) in [
            (&self.has_pair_of_tens, flags.has_pair_of_tens),
            (&messy, flags.has_hunger_ten),
            (&self.has_hunger_one, flags.has_hunger_one),
        ] {
            trials = if is_wanted {
                trials.and(simd, with_flag)
            } else {
                trials.and_not(simd, with_flag)
            };
        }
        trials
    }

    /// Adds one die to the score of each of `trials`.
    #[inline(always)]
    pub fn add_die<S: Simd>(
        &mut self,
        simd: S,
        scoring: &Scoring,
        increments: &ScoreIncrements,
        die: &BatchDie,
        trials: &TrialSet,
        is_added: bool,
    ) {
        let one_faces = scoring.die(is_added).ones;
        let hits = die.showing(simd, scoring.hits, trials);
        let ones = die.showing(simd, one_faces, trials);
        self.any_hit.insert_all(simd, &hits);
        if scoring.cancelled_by_a_one() == 0 {
            self.any_one.insert_all(simd, &ones);
        }
        for increment in increments.for_die(is_added) {
            if increment.gaining == scoring.hits && increment.losing == one_faces {
                self.net.step(simd, &hits, &ones);
            } else {
                let gaining = die.showing(simd, increment.gaining, trials);
                let losing = die.showing(simd, increment.losing, trials);
                self.net.step(simd, &gaining, &losing);
            }
        }
        if scoring.again.has_any() {
            let exploding = die.showing(simd, scoring.again, trials);
            self.dice_to_add.step(simd, &exploding, &TrialSet::EMPTY);
        }
        if scoring.needs_ones_counter() {
            self.ones.step(simd, &ones, &TrialSet::EMPTY);
        }
        if scoring.counts_tens() || scoring.tens_cancel {
            let tens = die.showing(simd, Faces::TEN, trials);
            self.pair_up_tens(simd, scoring, &tens);
            if scoring.tens_cancel {
                let natural_ones = die.showing(simd, Faces::ONE, &ones);
                self.match_tens_with_ones(simd, scoring, &tens, &natural_ones);
            }
        }
    }

    /// Does as [`BatchScore::add_die`] for the commonest dice, in a single pass.
    #[inline(always)]
    pub fn add_plain_die<const DIFFICULTY: u32, S: Simd>(
        &mut self,
        simd: S,
        die: &BatchDie,
        trials: &TrialSet,
    ) {
        self.net.step_by_block(
            simd,
            #[inline(always)]
            |block| {
                let rolling = trials.block(simd, block);
                let hits = rolling & die.at_least::<DIFFICULTY, S>(simd, block);
                let ones = rolling & !die.at_least::<2, S>(simd, block);
                let any_hit = self.any_hit.block(simd, block) | hits;
                self.any_hit.set_block(block, any_hit);
                (hits, ones)
            },
        );
    }

    /// Records a 10 for the trials in `tens`, with the bonus for those where it completes a pair.
    #[inline(always)]
    fn pair_up_tens<S: Simd>(&mut self, simd: S, scoring: &Scoring, tens: &TrialSet) {
        let paired = self.has_odd_ten.and(simd, tens);
        self.has_pair_of_tens.insert_all(simd, &paired);
        self.has_odd_ten = self.has_odd_ten.or(simd, tens).and_not(simd, &paired);
        for _ in 0..scoring.pair_bonus {
            self.net.step(simd, &paired, &TrialSet::EMPTY);
        }
    }

    /// Records a 10 or a 1 for some trials, and undoes each 1 that a 10 can now take out.
    #[inline(always)]
    fn match_tens_with_ones<S: Simd>(
        &mut self,
        simd: S,
        scoring: &Scoring,
        tens: &TrialSet,
        ones: &TrialSet,
    ) {
        let no_spare_one = self.tens_less_ones.at_least(simd, 0);
        let has_spare_ten = self.tens_less_ones.at_least(simd, 1);
        let matched_tens = tens.and_not(simd, &no_spare_one);
        let matched_ones = has_spare_ten.and(simd, ones);
        let matched = matched_tens.or(simd, &matched_ones);

        self.tens_less_ones.step(simd, tens, ones);
        if scoring.needs_ones_counter() {
            self.ones.step(simd, &TrialSet::EMPTY, &matched);
        }
        for _ in 0..scoring.cancelled_by_a_one() {
            self.net.step(simd, &matched, &TrialSet::EMPTY);
        }
    }
}
