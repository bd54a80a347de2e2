//! Making one roll with real faces: the first throw, rerolls, added dice, and then the score.

use super::faces::{FACES, Faces};
use super::outcome::{DetailedOutcome, HungerFlags, Outcome};
use super::packed_dice::{FaceCounts, PackedDice};
use super::roll::{Roll, Scoring};

/// Which dice of a roll are being thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThrowKind {
    /// The pool itself.
    First,
    /// The dice that exploding dice add.
    Added,
    /// The dice that are taken by the rule at this index of [`Scoring::rerolls`].
    Reroll(usize),
}

/// The score of the dice that have been kept so far.
#[derive(Default)]
struct RunningScore {
    net: i32,
    hits: u16,
    /// The dice that count as 1s, whatever face they show.
    ones: u16,
    /// Those of them that do show a 1, which are the ones that a 10 can take out.
    natural_ones: u16,
    tens: u16,
    /// The added dice that are yet to be thrown.
    dice_to_add: u16,
}

impl RunningScore {
    #[inline(always)]
    fn add(&mut self, scoring: &Scoring, counts: FaceCounts, is_added: bool) {
        let die = scoring.die(is_added);
        self.net += counts.total_value(die.values);
        self.hits += counts.showing(scoring.hits);
        self.ones += counts.showing(die.ones);
        self.natural_ones += counts.showing(die.ones & Faces::ONE);
        self.tens += counts.showing(Faces::TEN);
        self.dice_to_add += counts.showing(scoring.again);
    }

    /// Adds some dice of the pool that all show one face.
    fn add_all_showing(&mut self, scoring: &Scoring, face: u8, dice: u16) {
        in_handfuls(dice, |count| {
            self.add(scoring, FaceCounts::all_showing(face, count), false);
        });
    }
}

/// Splits some dice into handfuls, and calls `handle` with the size of each.
#[inline(always)]
fn in_handfuls(mut dice: u16, mut handle: impl FnMut(u16)) {
    while dice > 0 {
        let count = dice.min(PackedDice::MAX_DICE);
        handle(count);
        dice -= count;
    }
}

impl Roll {
    /// Makes the roll, asking `throw` for a handful of dice at a time.
    #[inline(always)]
    pub fn play(&self, throw: impl FnMut(ThrowKind, u16) -> PackedDice) -> Outcome {
        self.play_detailed(throw).outcome
    }

    /// Makes the roll as [`Roll::play`] does, and also gives its 1s and its Hunger flags.
    #[inline(always)]
    pub fn play_detailed(
        &self,
        mut throw: impl FnMut(ThrowKind, u16) -> PackedDice,
    ) -> DetailedOutcome {
        if self.is_made_twice() {
            return self.play_twice(&mut throw);
        }
        let scoring = &self.scoring;
        let mut score = RunningScore::default();
        let mut hunger_flags = HungerFlags::default();
        if scoring.has_rerolls() || scoring.hunger > 0 {
            (score, hunger_flags) = self.throw_with_hunger_and_rerolls(&mut throw);
        } else {
            in_handfuls(self.pool, |count| {
                score.add(scoring, throw(ThrowKind::First, count).counts(), false);
            });
        }
        while score.dice_to_add > 0 {
            let added = std::mem::take(&mut score.dice_to_add);
            in_handfuls(added, |count| {
                score.add(scoring, throw(ThrowKind::Added, count).counts(), true);
            });
        }
        if scoring.tens_cancel {
            let taken_out = score.tens.min(score.natural_ones);
            score.net += i32::from(taken_out) * scoring.cancelled_by_a_one();
            score.ones -= taken_out;
        }
        let pairs = score.tens / 2;
        let net = score.net + i32::from(pairs * u16::from(scoring.pair_bonus));
        hunger_flags.has_pair_of_tens = pairs > 0;
        DetailedOutcome {
            outcome: scoring.outcome(net, score.hits > 0, score.ones > 0),
            ones: score.ones,
            hunger_flags,
        }
    }

    #[cold]
    #[inline(never)]
    fn play_twice(&self, throw: &mut dyn FnMut(ThrowKind, u16) -> PackedDice) -> DetailedOutcome {
        let once = self.once();
        let [first, second] = [(); 2].map(|()| once.play_detailed(&mut *throw));
        if self.keeps_second(first, second) {
            second
        } else {
            first
        }
    }

    /// Makes the first throw and its rerolls. This is the slower path, for a pool whose dice are
    /// not all treated alike.
    #[inline(never)]
    fn throw_with_hunger_and_rerolls(
        &self,
        throw: &mut impl FnMut(ThrowKind, u16) -> PackedDice,
    ) -> (RunningScore, HungerFlags) {
        let scoring = &self.scoring;
        let mut score = RunningScore::default();

        let hunger_dice = self.pool.min(scoring.hunger.into());
        in_handfuls(hunger_dice, |count| {
            score.add(scoring, throw(ThrowKind::First, count).counts(), false);
        });
        let hunger_flags = HungerFlags {
            has_pair_of_tens: false,
            has_hunger_ten: score.tens > 0,
            has_hunger_one: score.natural_ones > 0,
        };

        let mut dice_by_face = [0; 11];
        in_handfuls(self.pool - hunger_dice, |count| {
            for face in throw(ThrowKind::First, count).faces() {
                dice_by_face[usize::from(face)] += 1;
            }
        });
        for (index, reroll) in scoring.rerolls.iter().enumerate() {
            let limit = reroll.limit_or(self.pool);
            let mut to_throw = take_lowest(&mut dice_by_face, reroll.faces, limit);
            while to_throw > 0 {
                let dice = std::mem::take(&mut to_throw);
                in_handfuls(dice, |count| {
                    for face in throw(ThrowKind::Reroll(index), count).faces() {
                        if reroll.repeats && reroll.faces.contains(face) {
                            to_throw += 1;
                        } else {
                            score.add_all_showing(scoring, face, 1);
                        }
                    }
                });
            }
        }
        for face in FACES {
            score.add_all_showing(scoring, face, dice_by_face[usize::from(face)]);
        }
        (score, hunger_flags)
    }
}

/// Takes away up to `limit` dice that show one of `faces`, lowest first, and counts them.
#[inline(always)]
fn take_lowest(dice_by_face: &mut [u16; 11], faces: Faces, limit: u16) -> u16 {
    let mut taken = 0;
    for face in faces.iter() {
        let showing = &mut dice_by_face[usize::from(face)];
        let count = (*showing).min(limit - taken);
        *showing -= count;
        taken += count;
    }
    taken
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{DiceRules, WillpowerRule};

    fn play(roll: Roll, faces: &[u8]) -> Outcome {
        let mut faces = faces.iter();
        let outcome = roll
            .play(|_, count| PackedDice::from_fn(count, || *faces.next().expect("enough dice")));
        assert_eq!(faces.next(), None, "every face is used");
        outcome
    }

    #[test]
    fn hits_all_cancelled_by_ones_are_a_failure_not_a_botch() {
        assert_eq!(
            play(DiceRules::PLAIN.roll(3, 6), &[7, 1, 1]),
            Outcome::Net(0)
        );
        assert_eq!(
            play(DiceRules::PLAIN.roll(3, 6), &[5, 1, 2]),
            Outcome::Botch
        );
    }

    #[test]
    fn with_willpower_ones_still_cancel_but_the_result_is_at_least_one() {
        let roll = WillpowerRule::Success.spent_on(DiceRules::PLAIN.roll(3, 6));
        assert_eq!(play(roll, &[7, 8, 1]), Outcome::Net(2));
        assert_eq!(play(roll, &[1, 1, 1]), Outcome::Net(1));
    }

    #[test]
    fn nine_again_does_not_change_the_target() {
        let rules = DiceRules {
            again: Some(9),
            ..DiceRules::PLAIN
        };
        assert_eq!(play(rules.roll(2, 8), &[8, 9, 8]), Outcome::Net(3));
        assert_eq!(play(rules.roll(2, 10), &[9, 9]), Outcome::Net(0));
    }

    #[test]
    fn a_one_cancels_one_success_of_a_doubled_ten() {
        let rules = DiceRules {
            ten_counts: 2,
            ..DiceRules::PLAIN
        };
        assert_eq!(play(rules.roll(2, 6), &[10, 1]), Outcome::Net(1));
    }
}
