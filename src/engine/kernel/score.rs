//! Scoring a batch's dice, as a [`Scoring`] describes them.

use fearless_simd::{Level, dispatch, prelude::*};

use super::faces::{Dice, Die};
use super::row::Row;
use super::tally::Tally;
use crate::dice::{Faces, Reroll, Scoring};

/// The streams of one roll: the pool, added dice, and each sort of reroll.
pub type Streams = [Dice; 4];

/// For a die of the pool and for an added one: the faces that gain, and that lose, each success in turn.
pub struct Steps([Vec<[Faces; 2]>; 2]);

impl Steps {
    pub fn of(scoring: &Scoring) -> Steps {
        Steps(scoring.dice.map(|die| {
            let step = |count: i32| {
                [1, -1].map(|sign| Faces::those(|face| sign * die.worths.at(face) >= count))
            };
            (1..).map(step).take_while(|[gain, lose]| (*gain | *lose).any()).collect()
        }))
    }
}

/// The running score of some dice. What their rules don't ask for is not kept up.
#[derive(Default)]
pub struct Score {
    pub net: Tally,
    /// Added dice that are yet to be rolled.
    owed: Tally,
    /// The 10s less the 1s that they can take out.
    lead: Tally,
    pub ones: Tally,
    pub any_hit: Row,
    pub any_one: Row,
    has_odd_ten: Row,
    pub has_pair: Row,
    pub hungry_ten: Row,
    pub hungry_one: Row,
}

/// A roll's rules, and the instructions that score it.
#[derive(Clone, Copy)]
pub struct Scorer<'a> {
    pub level: Level,
    pub scoring: &'a Scoring,
    pub steps: &'a Steps,
}

impl Score {
    fn parts(&mut self) -> ([&mut Tally; 4], [&mut Row; 6]) {
        let Score {
            net,
            owed,
            lead,
            ones,
            any_hit,
            any_one,
            has_odd_ten,
            has_pair,
            hungry_ten,
            hungry_one,
        } = self;
        ([net, owed, lead, ones], [any_hit, any_one, has_odd_ten, has_pair, hungry_ten, hungry_one])
    }

    pub fn clear(&mut self) {
        let (tallies, rows) = self.parts();
        tallies.into_iter().for_each(Tally::clear);
        rows.into_iter().for_each(|row| *row = Row::EMPTY);
    }

    pub fn copy_from(&mut self, other: &mut Score) {
        let ((tallies, rows), (other_tallies, other_rows)) = (self.parts(), other.parts());
        tallies.into_iter().zip(other_tallies).for_each(|(own, other)| own.copy_from(other));
        rows.into_iter().zip(other_rows).for_each(|(own, other)| *own = *other);
    }

    /// Counts the die for each trial in `takers`.
    #[inline(always)]
    fn add<S: Simd>(
        &mut self,
        simd: S,
        Scorer { scoring, steps, .. }: Scorer,
        die: &Die,
        takers: &Row,
        is_added: bool,
    ) {
        let own = scoring.die(is_added);
        let hits = die.showing(simd, scoring.hits).and(simd, takers);
        let ones = die.showing(simd, own.ones).and(simd, takers);
        self.any_hit = self.any_hit.or(simd, &hits);
        self.any_one = self.any_one.or(simd, &ones);
        for &[gain, lose] in &steps.0[usize::from(is_added)] {
            if [gain, lose] == [scoring.hits, own.ones] {
                self.net.step(simd, &hits, &ones);
            } else {
                self.net.step(
                    simd,
                    &die.showing(simd, gain).and(simd, takers),
                    &die.showing(simd, lose).and(simd, takers),
                );
            }
        }
        if scoring.again.any() {
            self.owed.step(simd, &die.showing(simd, scoring.again).and(simd, takers), &Row::EMPTY);
        }
        if scoring.tallies_ones() {
            self.ones.step(simd, &ones, &Row::EMPTY);
        }
        if !scoring.counts_tens() && !scoring.tens_cancel {
            return;
        }
        let tens = die.showing(simd, Faces::TEN).and(simd, takers);
        let paired = self.has_odd_ten.and(simd, &tens);
        self.has_pair = self.has_pair.or(simd, &paired);
        self.has_odd_ten = self.has_odd_ten.or(simd, &tens).but(simd, &paired);
        for _ in 0..scoring.pair {
            self.net.step(simd, &paired, &Row::EMPTY);
        }
        if scoring.tens_cancel {
            let ones = die.showing(simd, Faces::ONE).and(simd, &ones);
            let met = tens
                .but(simd, &self.lead.reaching(simd, 0))
                .or(simd, &self.lead.reaching(simd, 1).and(simd, &ones));
            self.lead.step(simd, &tens, &ones);
            self.ones.step(simd, &Row::EMPTY, &met);
            for _ in 0..scoring.cancels() {
                self.net.step(simd, &met, &Row::EMPTY);
            }
        }
    }
}

impl Scorer<'_> {
    /// One copy for each instruction set serves every sort of die.
    #[inline(never)]
    fn add(self, score: &mut Score, die: &Die, takers: &Row, is_added: bool) {
        dispatch!(self.level, simd => score.add(simd, self, die, takers, is_added));
    }

    /// Adds one die of the first throw, for the trials that keep it.
    pub fn keep(self, score: &mut Score, dice: &mut Dice, number: u16, keepers: &Row) {
        let die = dice.die(self.level, number.into());
        self.add(score, die, keepers, false);
        if number < self.scoring.hunger.into() {
            dispatch!(self.level, simd => {
                score.hungry_ten = score.hungry_ten.or(simd, &die.showing(simd, Faces::TEN));
                score.hungry_one = score.hungry_one.or(simd, &die.showing(simd, Faces::ONE));
            });
        }
    }

    /// Scores a whole pool with its rerolls. `kept` and `owed` are working space.
    pub fn throw(
        self,
        score: &mut Score,
        streams: &mut Streams,
        pool: u16,
        (kept, owed): &mut (Vec<Row>, Tally),
    ) {
        let [first, _, rerolls @ ..] = streams;
        kept.clear();
        kept.resize(pool.into(), Row::FULL);
        for (reroll, dice) in
            self.scoring.rerolls.iter().zip(rerolls).filter(|(reroll, _)| reroll.faces.any())
        {
            owed.clear();
            self.take(first, reroll, kept, owed);
            // The new faces are alike whichever dice they stand for, so they are thrown in a row.
            let void = if reroll.repeats { reroll.faces } else { Faces::NONE };
            for number in 0.. {
                let waiting = dispatch!(self.level, simd => Some(owed.reaching(simd, 1)).filter(|row| row.has_any(simd)));
                let Some(waiting) = waiting else { break };
                let die = dice.die(self.level, number);
                let takers = dispatch!(self.level, simd => {
                    let takers = waiting.but(simd, &die.showing(simd, void));
                    owed.pay(simd, &takers);
                    takers
                });
                self.add(score, die, &takers, false);
            }
        }
        (0..pool)
            .zip(&*kept)
            .for_each(|(number, keepers)| self.keep(score, first, number, keepers));
    }

    /// Takes the dice to reroll out of `kept`, and counts them.
    fn take(self, first: &mut Dice, reroll: &Reroll, kept: &mut [Row], taken: &mut Tally) {
        let runs = reroll.most.map_or(vec![reroll.faces], |_| self.scoring.runs(reroll.faces));
        for run in runs {
            for (number, keepers) in kept.iter_mut().enumerate().skip(self.scoring.hunger.into()) {
                let die = first.die(self.level, number);
                dispatch!(self.level, simd => {
                    let mut takers = die.showing(simd, run).and(simd, keepers);
                    if let Some(most) = reroll.most {
                        takers = takers.but(simd, &taken.reaching(simd, most.into()));
                    }
                    taken.step(simd, &takers, &Row::EMPTY);
                    *keepers = keepers.but(simd, &takers);
                });
            }
        }
    }

    /// Each trial takes added dice in order for as long as it is owed any.
    pub fn explode(self, score: &mut Score, added: &mut Dice) {
        for number in 0.. {
            let takers = dispatch!(self.level, simd => {
                let takers = score.owed.reaching(simd, 1);
                score.owed.pay(simd, &takers);
                Some(takers).filter(|row| row.has_any(simd))
            });
            let Some(takers) = takers else { break };
            self.add(score, added.die(self.level, number), &takers, true);
        }
    }
}
