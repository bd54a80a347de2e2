//! The exact chance of each outcome of a roll, with its rerolls worked out.

use super::faces::Faces;
use super::outcome::{DetailedOutcome, Outcome};
use super::roll::{Reroll, Roll, Scoring};
use super::score_distribution::{DieKind, FaceChances, ScoreDistribution, face_chances};

/// A way for the first throw to go is passed over if it is less likely than this.
const NEGLIGIBLE_THROW: f64 = 1e-18;

/// The chance given to an outcome that can happen, but was too rare to follow.
const BARELY_POSSIBLE: f64 = 1e-100;

impl Roll {
    /// Gives the chance of each rank, up to [`Roll::max_successes`]. What cannot happen is exactly
    /// 0.
    pub fn distribution(&self) -> Vec<f64> {
        let scoring = &self.scoring;
        let ranking = self.ranking();
        let max_successes = self.max_successes();

        let mut chances = vec![0.0; ranking.rank_count(max_successes)];
        self.score_distribution()
            .for_each_score(|key, net, chance| {
                let outcome = match scoring.outcome(net, key.any_hit, key.ones > 0) {
                    Outcome::Net(count) => Outcome::Net(count.min(max_successes)),
                    Outcome::Botch => Outcome::Botch,
                };
                let ones = if scoring.needs_ones_counter() {
                    key.ones
                } else {
                    (-net / scoring.cancelled_by_a_one().max(1)).max(0) as u16
                };
                let detailed = DetailedOutcome {
                    outcome,
                    ones,
                    hunger_flags: key.hunger_flags,
                };
                chances[ranking.rank(detailed)] += chance;
            });

        // The best outcomes may have been too rare to follow, but they can happen.
        if scoring.drops_negligible_scores() {
            let unreached = chances
                .iter_mut()
                .enumerate()
                .rev()
                .take_while(|(_, chance)| **chance == 0.0);
            for (rank, chance) in unreached {
                if rank % ranking.flag_combinations == 0 {
                    *chance = BARELY_POSSIBLE;
                }
            }
        }
        if self.is_made_twice() {
            self.keep_one_of_two(&mut chances);
        }
        chances
    }

    fn score_distribution(&self) -> ScoreDistribution {
        let scoring = &self.scoring;
        let hunger_dice = self.pool.min(scoring.hunger.into());
        let mut scores = RerollSolver { scoring }.solve(self.pool - hunger_dice);
        for _ in 0..hunger_dice {
            scores = scores.with_die(scoring, &die_showing(Faces::ALL), DieKind::Hunger);
        }
        scores
    }
}

/// Gives the chances of a die that is known to show one of some faces.
fn die_showing(faces: Faces) -> FaceChances {
    let chance = 0.1 / faces.chance();
    face_chances(|face| if faces.contains(face) { chance } else { 0.0 })
}

/// Gives the chances of a die once a rule has rerolled it.
fn rerolled_die(reroll: &Reroll) -> FaceChances {
    if reroll.repeats {
        die_showing(!reroll.faces)
    } else {
        die_showing(Faces::ALL)
    }
}

/// Gives the chance that exactly 0, 1, 2… of the dice do something that each does with `chance`.
fn binomial(dice: u16, chance: f64) -> Vec<f64> {
    let mut chances = vec![0.0; usize::from(dice) + 1];
    chances[0] = 1.0;
    for thrown in 1..=usize::from(dice) {
        for count in (1..=thrown).rev() {
            chances[count] = chances[count] * (1.0 - chance) + chances[count - 1] * chance;
        }
        chances[0] *= 1.0 - chance;
    }
    chances
}

/// Works out the scores of the dice that may be rerolled, which are all but the Hunger dice.
struct RerollSolver<'a> {
    scoring: &'a Scoring,
}

impl RerollSolver<'_> {
    fn solve(&self, dice: u16) -> ScoreDistribution {
        // A reroll with no limit only changes each die's chances, unless it follows one that has a
        // limit. The faces that it takes are then hidden from any later reroll.
        let mut die = FirstThrowDie::showing(Faces::ALL);
        let mut limited = Vec::new();
        for reroll in &self.scoring.rerolls {
            if !reroll.faces.has_any() {
                continue;
            }
            if reroll.limit_or(dice) < dice || !limited.is_empty() {
                limited.push(*reroll);
            } else {
                die = die.after_unlimited(reroll);
            }
        }
        let scores = match limited[..] {
            [] => {
                return self.with_dice(
                    ScoreDistribution::of_no_dice(),
                    dice,
                    &die.chances(),
                    DieKind::Plain,
                );
            }
            [reroll] => self.one_limited_reroll(dice, die, &reroll),
            [ones, failures, ..] => self.two_limited_rerolls(dice, &ones, &failures),
        };
        scores.with_deferred_hits_scored(self.scoring)
    }

    fn with_dice(
        &self,
        mut scores: ScoreDistribution,
        dice: u16,
        die: &FaceChances,
        kind: DieKind,
    ) -> ScoreDistribution {
        for _ in 0..dice {
            scores = scores.with_die(self.scoring, die, kind);
        }
        scores
    }

    /// Adds some dice whose hits are only counted.
    fn with_deferred(
        &self,
        scores: ScoreDistribution,
        dice: u16,
        die: &FaceChances,
    ) -> ScoreDistribution {
        self.with_dice(scores, dice, die, DieKind::DeferredHits)
    }

    /// Gives the scores of `weights.len() - 1` dice, where `weights[n]` is the chance that n of
    /// them are like `low` and the rest are like `high`.
    fn mixture(&self, weights: &[f64], low: &FaceChances, high: &FaceChances) -> ScoreDistribution {
        let mut total = ScoreDistribution::default();
        let mut high_dice = ScoreDistribution::of_no_dice();
        for &weight in weights.iter().rev() {
            total = self.with_deferred(total, 1, low);
            if weight > 0.0 {
                total.add(&high_dice, weight);
            }
            high_dice = self.with_deferred(high_dice, 1, high);
        }
        total
    }

    /// Solves a reroll that takes the lowest dice, up to its limit.
    ///
    /// Either there are fewer dice to take than the limit, or it is reached within one run of
    /// faces. In that case the rest of that run are kept, as are all the dice above it.
    fn one_limited_reroll(
        &self,
        dice: u16,
        die: FirstThrowDie,
        reroll: &Reroll,
    ) -> ScoreDistribution {
        let limit = reroll.limit_or(dice).min(dice);
        if limit == 0 {
            return self.with_deferred(ScoreDistribution::of_no_dice(), dice, &die.chances());
        }

        // First come the throws that reach the limit. `kept` leaves out their rerolled dice.
        let mut kept = ScoreDistribution::default();
        let mut taken_faces = Faces::NONE;
        for run in self.scoring.equivalent_runs(reroll.faces & die.open_faces) {
            let chance_below_run = taken_faces.chance();
            taken_faces = taken_faces | run;
            let chance_up_to_run = taken_faces.chance();
            let count_chances = binomial(dice, chance_up_to_run / die.total_chance());

            let mut weights = Vec::with_capacity(usize::from(dice - limit) + 1);
            for count in limit..=dice {
                // The limit is reached within this run if too few of these dice are below it.
                let below_run = binomial(count, chance_below_run / chance_up_to_run);
                let reached_in_run: f64 = below_run[..limit.into()].iter().sum();
                weights.push(count_chances[usize::from(count)] * reached_in_run);
            }
            let higher_die = die.without(taken_faces).chances();
            kept.add(&self.mixture(&weights, &die_showing(run), &higher_die), 1.0);
        }
        let rerolled = rerolled_die(reroll);
        let mut scores = self.with_deferred(kept, limit, &rerolled);

        // Then come the throws that fall short of it, in which every die that can be is rerolled.
        let kept_die = die.without(taken_faces).chances();
        let count_chances = binomial(dice, taken_faces.chance() / die.total_chance());
        let short = self.mixture(&count_chances[..limit.into()], &rerolled, &kept_die);
        scores.add(&self.with_deferred(short, dice - limit + 1, &kept_die), 1.0);
        scores
    }

    /// Solves a limited reroll of 1s followed by a reroll of failures, which takes any 1s that the
    /// first one leaves.
    fn two_limited_rerolls(
        &self,
        dice: u16,
        ones: &Reroll,
        failures: &Reroll,
    ) -> ScoreDistribution {
        let ones_limit = ones.limit_or(dice);
        let failures_limit = failures.limit_or(dice);
        let ones_chances = binomial(dice, 0.1);
        let non_one = FirstThrowDie::showing(!Faces::ONE);

        // With this many 1s or more, both rerolls are used up on them.
        let joint_limit = (ones_limit + failures_limit).min(dice + 1);
        let weights = &ones_chances[joint_limit.into()..];
        let kept = self.mixture(weights, &die_showing(Faces::ONE), &non_one.chances());
        let mut scores = self.with_deferred(kept, failures_limit, &rerolled_die(failures));

        // The throws with the most 1s join first, so each later round stands for one more of them.
        for ones_count in (0..joint_limit).rev() {
            if ones_count < ones_limit {
                scores = self.with_deferred(scores, 1, &rerolled_die(ones));
            }
            let chance = ones_chances[usize::from(ones_count)];
            if chance > NEGLIGIBLE_THROW {
                let spare_ones = ones_count.saturating_sub(ones_limit);
                let remaining = Reroll {
                    limit: Some((failures_limit - spare_ones) as u8),
                    ..*failures
                };
                let non_ones = self.one_limited_reroll(dice - ones_count, non_one, &remaining);
                let with_spare_ones =
                    self.with_deferred(non_ones, spare_ones, &rerolled_die(failures));
                scores.add(&with_spare_ones, chance);
            }
        }
        scores
    }
}

/// What is known about a die of the first throw, once any rerolls without a limit are done.
#[derive(Clone, Copy)]
struct FirstThrowDie {
    /// The faces that it may show without having been rerolled, which a reroll may still take.
    open_faces: Faces,
    /// The chance that it was rerolled and came to each face.
    rerolled: FaceChances,
}

impl FirstThrowDie {
    fn showing(faces: Faces) -> FirstThrowDie {
        FirstThrowDie {
            open_faces: faces,
            rerolled: [0.0; 10],
        }
    }

    /// Applies a reroll that takes every die that shows one of its faces.
    fn after_unlimited(mut self, reroll: &Reroll) -> FirstThrowDie {
        let chance_taken = (reroll.faces & self.open_faces).chance();
        for (total, chance) in self.rerolled.iter_mut().zip(rerolled_die(reroll)) {
            *total += chance_taken * chance;
        }
        self.without(reroll.faces)
    }

    /// Rules out some of the faces that it may show without having been rerolled.
    fn without(mut self, faces: Faces) -> FirstThrowDie {
        self.open_faces = self.open_faces & !faces;
        self
    }

    /// Gives the chance of all that has not been ruled out.
    fn total_chance(&self) -> f64 {
        self.open_faces.chance() + self.rerolled.iter().sum::<f64>()
    }

    /// Gives the chance of each face, given what has been ruled out.
    fn chances(&self) -> FaceChances {
        let total_chance = self.total_chance();
        face_chances(|face| {
            let unrerolled = if self.open_faces.contains(face) {
                0.1
            } else {
                0.0
            };
            (self.rerolled[usize::from(face - 1)] + unrerolled) / total_chance
        })
    }
}
