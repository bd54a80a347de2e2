//! A roll that was really made, with what each of its dice did.

use std::cmp::Reverse;

use super::faces::Faces;
use super::outcome::DetailedOutcome;
use super::packed_dice::PackedDice;
use super::play_roll::ThrowKind;
use super::roll::{Roll, Scoring};

/// How a die came to be thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DieOrigin {
    Pool,
    /// It is one of the pool's Hunger dice.
    Hunger,
    /// It takes the place of a die that was rerolled.
    Reroll,
    /// An exploding die added it.
    Added,
}

/// What a die did for its roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DieEffect {
    Hit,
    Miss,
    /// It counts as a 1, whatever face it shows.
    One,
    /// It is a 1 that a 10 took out.
    TakenOut,
    /// It was thrown again, so this face doesn't count.
    Rerolled,
}

#[derive(Clone, Copy, Debug)]
pub struct ThrownDie {
    pub face: u8,
    pub origin: DieOrigin,
    pub effect: DieEffect,
    /// The successes that it adds, or cancels if this is negative.
    pub worth: i32,
    pub explodes: bool,
}

#[derive(Clone, Debug)]
pub struct ThrownRoll {
    pub roll: Roll,
    /// They are ordered by origin, and then from the highest face down.
    pub dice: Vec<ThrownDie>,
    pub result: DetailedOutcome,
    /// The other roll, if two were made and this one was kept.
    pub discarded: Option<Box<ThrownRoll>>,
}

impl ThrownDie {
    fn new(scoring: &Scoring, face: u8, origin: DieOrigin) -> ThrownDie {
        let die = scoring.die(origin == DieOrigin::Added);
        let effect = if scoring.hits.contains(face) {
            DieEffect::Hit
        } else if die.ones.contains(face) {
            DieEffect::One
        } else {
            DieEffect::Miss
        };
        ThrownDie {
            face,
            origin,
            effect,
            worth: die.values.get(face),
            explodes: scoring.again.contains(face),
        }
    }

    /// Makes the die count for nothing, for the reason that `effect` gives.
    fn set_aside(&mut self, effect: DieEffect) {
        self.effect = effect;
        self.worth = 0;
    }
}

impl ThrownRoll {
    /// Makes a roll with the dice of `throw`. The result is the scorer's own, and the dice are only
    /// marked afterwards.
    pub fn new(roll: Roll, mut throw: impl FnMut(u16) -> PackedDice) -> ThrownRoll {
        let mut kept = ThrownRoll::made_once(roll, &mut throw);
        if roll.is_made_twice() {
            let mut other = ThrownRoll::made_once(roll, &mut throw);
            if roll.keeps_second(kept.result, other.result) {
                std::mem::swap(&mut kept, &mut other);
            }
            kept.discarded = Some(Box::new(other));
        }
        kept
    }

    fn made_once(roll: Roll, throw: &mut dyn FnMut(u16) -> PackedDice) -> ThrownRoll {
        let mut faces = Vec::new();
        let result = roll.once().play_detailed(|kind, count| {
            let handful = throw(count);
            faces.extend(handful.faces().map(|face| (kind, face)));
            handful
        });

        let scoring = &roll.scoring;
        let mut dice = Vec::new();
        let mut rerolled_by_rule = [0; 2];
        for (position, (kind, face)) in faces.into_iter().enumerate() {
            let origin = match kind {
                ThrowKind::First if position < scoring.hunger.into() => DieOrigin::Hunger,
                ThrowKind::First => DieOrigin::Pool,
                ThrowKind::Reroll(_) => DieOrigin::Reroll,
                ThrowKind::Added => DieOrigin::Added,
            };
            let mut die = ThrownDie::new(scoring, face, origin);
            if let ThrowKind::Reroll(index) = kind {
                let rule = scoring.rerolls[index];
                if rule.repeats && rule.faces.contains(face) {
                    die.set_aside(DieEffect::Rerolled);
                } else {
                    // Each reroll that stands has replaced one die of the pool.
                    rerolled_by_rule[index] += 1;
                }
            }
            dice.push(die);
        }
        dice.sort_by_key(|die| (die.origin, Reverse(die.face)));

        let mut thrown = ThrownRoll {
            roll,
            dice,
            result,
            discarded: None,
        };
        for (rule, count) in scoring.rerolls.iter().zip(rerolled_by_rule) {
            thrown.mark_lowest_as_rerolled(rule.faces, count);
        }
        if scoring.tens_cancel {
            thrown.mark_ones_taken_out();
        }
        thrown
    }

    pub fn dice_with(&self, effect: DieEffect) -> impl Iterator<Item = &ThrownDie> {
        self.dice.iter().filter(move |die| die.effect == effect)
    }

    pub fn tens(&self) -> usize {
        self.dice.iter().filter(|die| die.face == 10).count()
    }

    fn mark_lowest_as_rerolled(&mut self, faces: Faces, count: usize) {
        let candidates = self.dice.iter_mut().rev().filter(|die| {
            die.origin == DieOrigin::Pool
                && die.effect != DieEffect::Rerolled
                && faces.contains(die.face)
        });
        for die in candidates.take(count) {
            die.set_aside(DieEffect::Rerolled);
        }
    }

    fn mark_ones_taken_out(&mut self) {
        let tens = self.tens();
        let is_natural_one = |die: &&mut ThrownDie| die.effect == DieEffect::One && die.face == 1;
        for die in self.dice.iter_mut().filter(is_natural_one).take(tens) {
            die.set_aside(DieEffect::TakenOut);
        }
    }
}
