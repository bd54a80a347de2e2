//! Scoring the dice of every trial in a batch, as a [`Scoring`] describes them.

use fearless_simd::{Level, dispatch, prelude::*};

use super::batch_dice::{BatchDice, BatchDie, RollStreams};
use super::counters::TrialCounters;
use super::trial_set::TrialSet;
use crate::dice::{BotchRule, Die, FaceValues, Faces, HungerFlags, Reroll, Roll, Scoring};

/// One step of a counter: the faces that gain a success, and those that lose one.
#[derive(Clone, Copy)]
struct ScoreIncrement {
    gaining: Faces,
    losing: Faces,
}

/// The values of the faces as a series of steps, since a counter moves by one at a time. A face
/// that is worth 2 gains in the first two steps.
pub struct ScoreIncrements {
    pool_die: Vec<ScoreIncrement>,
    added_die: Vec<ScoreIncrement>,
    /// Whether each hit scores one, each 1 cancels one, and nothing else about a die matters.
    is_plain: bool,
}

impl ScoreIncrements {
    pub fn of(scoring: &Scoring) -> ScoreIncrements {
        ScoreIncrements {
            pool_die: increments_of(&scoring.pool_die),
            added_die: increments_of(&scoring.added_die),
            is_plain: has_plain_dice(scoring),
        }
    }

    #[inline(always)]
    fn for_die(&self, is_added: bool) -> &[ScoreIncrement] {
        if is_added {
            &self.added_die
        } else {
            &self.pool_die
        }
    }
}

fn has_plain_dice(scoring: &Scoring) -> bool {
    let hits = Faces::at_least(scoring.difficulty);
    let plain_die = Die {
        values: FaceValues::from_fn(|face| i8::from(hits.contains(face)) - i8::from(face == 1)),
        ones: Faces::ONE,
    };
    let needs_more_than_the_net = scoring.again.has_any()
        || scoring.needs_ones_counter()
        || scoring.counts_tens()
        || scoring.tens_cancel;
    scoring.hits == hits && scoring.pool_die == plain_die && !needs_more_than_the_net
}

fn increments_of(die: &Die) -> Vec<ScoreIncrement> {
    let mut increments = Vec::new();
    for size in 1.. {
        let gaining = Faces::matching(|face| die.values.get(face) >= size);
        let losing = Faces::matching(|face| die.values.get(face) <= -size);
        if !(gaining | losing).has_any() {
            break;
        }
        increments.push(ScoreIncrement { gaining, losing });
    }
    increments
}

/// What tells whether a trial's outcome is above some level of a roll's ranking.
#[derive(Clone, Copy)]
pub enum LevelTest {
    /// Its net is at least this.
    Net(i32),
    /// It has a hit, or else its net is at least this. With no hit, the net tells the number of 1s.
    HitOrNet(i32),
    /// It is no botch, or else it has fewer 1s than this.
    FewerOnes(i32),
}

/// The few rules of a roll that decide the test for each level.
#[derive(Clone, Copy)]
pub struct LevelTests {
    botch_levels: i32,
    /// The level of a roll whose dice score nothing, and which is no botch.
    scoreless_level: i32,
    net_adjustment: i32,
    /// What each 1 takes from the net, if the net of a botch tells its 1s.
    net_per_one: Option<i32>,
}

impl LevelTests {
    #[inline(always)]
    pub fn of(roll: &Roll) -> LevelTests {
        let scoring = &roll.scoring;
        let botch_levels = roll.ranking().botch_levels as i32;
        let per_one = scoring.cancelled_by_a_one();
        let net_tells_ones =
            scoring.botch == BotchRule::NoHits && per_one > 0 && !scoring.needs_ones_counter();
        LevelTests {
            botch_levels,
            scoreless_level: botch_levels + i32::from(scoring.automatic_successes),
            net_adjustment: scoring.net_adjustment,
            net_per_one: net_tells_ones.then_some(per_one),
        }
    }

    #[inline(always)]
    pub fn above(self, level: usize) -> LevelTest {
        let level = level as i32;
        if level >= self.scoreless_level {
            return LevelTest::Net(level - self.scoreless_level + 1 - self.net_adjustment);
        }
        let ones = (self.botch_levels - level).max(1);
        match self.net_per_one {
            Some(per_one) => LevelTest::HitOrNet(1 - ones * per_one),
            None => LevelTest::FewerOnes(ones),
        }
    }
}

/// The running score of some dice in every trial. A field that the rules don't need is left stale.
#[derive(Default)]
pub struct BatchScore {
    pub net: TrialCounters,
    /// The added dice that are yet to be rolled.
    dice_to_add: TrialCounters,
    /// The 10s less the 1s that they can take out.
    tens_less_ones: TrialCounters,
    pub ones: TrialCounters,
    pub any_hit: TrialSet,
    any_one: TrialSet,
    /// The trials with a 10 that is not part of a pair.
    has_odd_ten: TrialSet,
    has_pair_of_tens: TrialSet,
    has_hunger_ten: TrialSet,
    has_hunger_one: TrialSet,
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

    /// Fills `out` with the trials that pass a test.
    #[inline(always)]
    pub fn write_passing<S: Simd>(
        &self,
        simd: S,
        scoring: &Scoring,
        test: LevelTest,
        out: &mut TrialSet,
    ) {
        match test {
            LevelTest::Net(min_net) => self.net.write_at_least(simd, min_net, out),
            LevelTest::HitOrNet(min_net) => {
                self.net.write_at_least(simd, min_net, out);
                out.insert_all(simd, &self.any_hit);
            }
            LevelTest::FewerOnes(ones) => {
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
    fn add_die<S: Simd>(
        &mut self,
        simd: S,
        scorer: BatchScorer,
        die: &BatchDie,
        trials: &TrialSet,
        is_added: bool,
    ) {
        let scoring = scorer.scoring;
        let one_faces = scoring.die(is_added).ones;
        let hits = die.showing(simd, scoring.hits, trials);
        let ones = die.showing(simd, one_faces, trials);
        self.any_hit.insert_all(simd, &hits);
        if scoring.cancelled_by_a_one() == 0 {
            self.any_one.insert_all(simd, &ones);
        }
        for increment in scorer.increments.for_die(is_added) {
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
    fn add_plain_die<const DIFFICULTY: u32, S: Simd>(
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

/// The working space for rerolls, which is kept between batches to spare allocations.
#[derive(Default)]
pub struct RerollScratch {
    /// For each die of the pool, the trials that don't reroll it.
    kept: Vec<TrialSet>,
    /// The dice that each trial is yet to throw again.
    dice_to_throw: TrialCounters,
}

/// A roll's rules, and the instruction set with which its dice are scored.
#[derive(Clone, Copy)]
pub struct BatchScorer<'a> {
    pub level: Level,
    pub scoring: &'a Scoring,
    pub increments: &'a ScoreIncrements,
}

impl BatchScorer<'_> {
    /// It is never inlined, so that one copy for each instruction set serves every sort of die.
    #[inline(never)]
    fn add_die(self, score: &mut BatchScore, die: &BatchDie, trials: &TrialSet, is_added: bool) {
        if !self.increments.is_plain {
            dispatch!(self.level, simd => score.add_die(simd, self, die, trials, is_added));
            return;
        }
        // With the difficulty a constant, its comparison shrinks to a few instructions.
        dispatch!(self.level, simd => match self.scoring.difficulty {
            2 => score.add_plain_die::<2, _>(simd, die, trials),
            3 => score.add_plain_die::<3, _>(simd, die, trials),
            4 => score.add_plain_die::<4, _>(simd, die, trials),
            5 => score.add_plain_die::<5, _>(simd, die, trials),
            6 => score.add_plain_die::<6, _>(simd, die, trials),
            7 => score.add_plain_die::<7, _>(simd, die, trials),
            8 => score.add_plain_die::<8, _>(simd, die, trials),
            9 => score.add_plain_die::<9, _>(simd, die, trials),
            _ => score.add_plain_die::<10, _>(simd, die, trials),
        });
    }

    /// Adds the die of the first throw at `index`, for the trials that keep it.
    pub fn add_pool_die(
        self,
        score: &mut BatchScore,
        dice: &mut BatchDice,
        index: u16,
        trials: &TrialSet,
    ) {
        let die = dice.die(self.level, index.into());
        self.add_die(score, die, trials, false);
        let is_hunger_die = index < self.scoring.hunger.into();
        if is_hunger_die {
            dispatch!(self.level, simd => {
                score.has_hunger_ten.insert_all(simd, &die.showing(simd, Faces::TEN, trials));
                score.has_hunger_one.insert_all(simd, &die.showing(simd, Faces::ONE, trials));
            });
        }
    }

    /// Adds a whole pool, with its rerolls.
    pub fn add_pool_with_rerolls(
        self,
        score: &mut BatchScore,
        streams: &mut RollStreams,
        pool: u16,
        scratch: &mut RerollScratch,
    ) {
        scratch.kept.clear();
        scratch.kept.resize(pool.into(), TrialSet::FULL);
        for (reroll, new_dice) in self.scoring.rerolls.iter().zip(&mut streams.rerolls) {
            if reroll.faces.has_any() {
                self.choose_dice_to_reroll(&mut streams.pool, reroll, scratch);
                self.add_rerolled_dice(score, new_dice, reroll, &mut scratch.dice_to_throw);
            }
        }
        for (index, trials) in (0..pool).zip(&scratch.kept) {
            self.add_pool_die(score, &mut streams.pool, index, trials);
        }
    }

    /// Takes the dice that a rule rerolls out of those that are kept, and counts them.
    fn choose_dice_to_reroll(
        self,
        pool_dice: &mut BatchDice,
        reroll: &Reroll,
        scratch: &mut RerollScratch,
    ) {
        let RerollScratch {
            kept,
            dice_to_throw,
        } = scratch;
        dice_to_throw.clear();
        // Only with a limit does it matter that the lowest dice are taken first.
        let runs = match reroll.limit {
            Some(_) => self.scoring.equivalent_runs(reroll.faces),
            None => vec![reroll.faces],
        };
        let hunger_dice = usize::from(self.scoring.hunger);
        for run in runs {
            for (index, keeping) in kept.iter_mut().enumerate().skip(hunger_dice) {
                let die = pool_dice.die(self.level, index);
                dispatch!(self.level, simd => {
                    let mut rerolling = die.showing(simd, run, keeping);
                    if let Some(limit) = reroll.limit {
                        let at_limit = dice_to_throw.at_least(simd, limit.into());
                        rerolling = rerolling.and_not(simd, &at_limit);
                    }
                    dice_to_throw.step(simd, &rerolling, &TrialSet::EMPTY);
                    *keeping = keeping.and_not(simd, &rerolling);
                });
            }
        }
    }

    /// Gives each trial new dice until it has no more to throw. It makes no difference which die a
    /// new one replaces, so they are taken in order.
    fn add_rerolled_dice(
        self,
        score: &mut BatchScore,
        new_dice: &mut BatchDice,
        reroll: &Reroll,
        dice_to_throw: &mut TrialCounters,
    ) {
        let rejected_faces = if reroll.repeats {
            reroll.faces
        } else {
            Faces::NONE
        };
        for index in 0.. {
            let waiting = dispatch!(self.level, simd => {
                non_empty(simd, dice_to_throw.at_least(simd, 1))
            });
            let Some(waiting) = waiting else { break };
            let die = new_dice.die(self.level, index);
            let accepting = dispatch!(self.level, simd => {
                let rejecting = die.showing(simd, rejected_faces, &waiting);
                let accepting = waiting.and_not(simd, &rejecting);
                dice_to_throw.decrement_positive(simd, &accepting);
                accepting
            });
            self.add_die(score, die, &accepting, false);
        }
    }

    /// Gives each trial added dice, in order, for as long as it is owed any.
    pub fn explode(self, score: &mut BatchScore, added_dice: &mut BatchDice) {
        for index in 0.. {
            let waiting = dispatch!(self.level, simd => {
                let waiting = score.dice_to_add.at_least(simd, 1);
                score.dice_to_add.decrement_positive(simd, &waiting);
                non_empty(simd, waiting)
            });
            let Some(waiting) = waiting else { break };
            self.add_die(score, added_dice.die(self.level, index), &waiting, true);
        }
    }
}

#[inline(always)]
fn non_empty<S: Simd>(simd: S, trials: TrialSet) -> Option<TrialSet> {
    if trials.has_any(simd) {
        Some(trials)
    } else {
        None
    }
}
