//! Scoring a batch's dice, as a [`Scoring`] describes them.

use fearless_simd::{Level, dispatch, prelude::*};

use super::faces::{Dice, Die};
use super::row::Row;
use super::tally::Tally;
use crate::dice::{BotchRule, Faces, Omens, Reroll, Scoring};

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
    any_hit: Row,
    any_one: Row,
    has_odd_ten: Row,
    has_pair: Row,
    hungry_ten: Row,
    hungry_one: Row,
}

/// A roll's rules, and the instructions that score it.
#[derive(Clone, Copy)]
pub struct Scorer<'a> {
    pub level: Level,
    pub scoring: &'a Scoring,
    pub steps: &'a Steps,
}

impl Score {
    /// The tallies and the rows that these rules keep up.
    fn parts(
        &mut self,
        scoring: &Scoring,
    ) -> (impl Iterator<Item = &mut Tally>, impl Iterator<Item = &mut Row>) {
        fn kept<T>((is_kept, part): (bool, T)) -> Option<T> {
            is_kept.then_some(part)
        }
        let tallies = [
            (true, &mut self.net),
            (scoring.again.any(), &mut self.owed),
            (scoring.tens_cancel, &mut self.lead),
            (scoring.tallies_ones(), &mut self.ones),
        ];
        let rows = [
            (true, &mut self.any_hit),
            (scoring.cancels() == 0, &mut self.any_one),
            (scoring.counts_tens(), &mut self.has_odd_ten),
            (scoring.counts_tens(), &mut self.has_pair),
            (scoring.has_omens, &mut self.hungry_ten),
            (scoring.has_omens, &mut self.hungry_one),
        ];
        (tallies.into_iter().filter_map(kept), rows.into_iter().filter_map(kept))
    }

    pub fn clear(&mut self, scoring: &Scoring) {
        let (tallies, rows) = self.parts(scoring);
        tallies.for_each(Tally::clear);
        rows.for_each(|row| *row = Row::EMPTY);
    }

    pub fn copy_from(&mut self, other: &mut Score, scoring: &Scoring) {
        let ((tallies, rows), others) = (self.parts(scoring), other.parts(scoring));
        tallies.zip(others.0).for_each(|(own, other)| own.copy_from(other));
        rows.zip(others.1).for_each(|(own, other)| *own = *other);
    }

    /// Fills `sound` with the trials that are no botch.
    #[inline(always)]
    pub fn sound<S: Simd>(&self, simd: S, scoring: &Scoring, sound: &mut Row) {
        match scoring.botch {
            BotchRule::Never => *sound = Row::FULL,
            BotchRule::NoHits if scoring.cancels() == 0 => {
                *sound = Row::FULL.but(simd, &self.any_one).or(simd, &self.any_hit);
            }
            // With no hit, the net is below 0 just if there is a 1.
            BotchRule::NoHits => {
                self.net.at_least(simd, 0, sound);
                sound.take_in(simd, &self.any_hit);
            }
            BotchRule::NetNegative => self.net.at_least(simd, 0, sound),
        }
    }

    /// The trials whose dice show just these omens.
    #[inline(always)]
    pub fn showing<S: Simd>(&self, simd: S, omens: Omens) -> Row {
        let messy = self.has_pair.and(simd, &self.hungry_ten);
        let mut all = Row::FULL;
        for (row, is_shown) in [
            (&self.has_pair, omens.has_pair),
            (&messy, omens.hungry_ten),
            (&self.hungry_one, omens.hungry_one),
        ] {
            all = if is_shown { all.and(simd, row) } else { all.but(simd, row) };
        }
        all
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
        let hits = die.showing(simd, scoring.hits, takers);
        let ones = die.showing(simd, own.ones, takers);
        self.any_hit.take_in(simd, &hits);
        if scoring.cancels() == 0 {
            self.any_one.take_in(simd, &ones);
        }
        for &[gain, lose] in &steps.0[usize::from(is_added)] {
            if [gain, lose] == [scoring.hits, own.ones] {
                self.net.step(simd, &hits, &ones);
            } else {
                self.net.step(
                    simd,
                    &die.showing(simd, gain, takers),
                    &die.showing(simd, lose, takers),
                );
            }
        }
        if scoring.again.any() {
            self.owed.step(simd, &die.showing(simd, scoring.again, takers), &Row::EMPTY);
        }
        if scoring.tallies_ones() {
            self.ones.step(simd, &ones, &Row::EMPTY);
        }
        if !scoring.counts_tens() && !scoring.tens_cancel {
            return;
        }
        let tens = die.showing(simd, Faces::TEN, takers);
        let paired = self.has_odd_ten.and(simd, &tens);
        self.has_pair.take_in(simd, &paired);
        self.has_odd_ten = self.has_odd_ten.or(simd, &tens).but(simd, &paired);
        for _ in 0..scoring.pair {
            self.net.step(simd, &paired, &Row::EMPTY);
        }
        if scoring.tens_cancel {
            let ones = die.showing(simd, Faces::ONE, &ones);
            let met = tens
                .but(simd, &self.lead.reaching(simd, 0))
                .or(simd, &self.lead.reaching(simd, 1).and(simd, &ones));
            self.lead.step(simd, &tens, &ones);
            if scoring.tallies_ones() {
                self.ones.step(simd, &Row::EMPTY, &met);
            }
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
                score.hungry_ten.take_in(simd, &die.showing(simd, Faces::TEN, keepers));
                score.hungry_one.take_in(simd, &die.showing(simd, Faces::ONE, keepers));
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
                    let takers = waiting.but(simd, &die.showing(simd, void, &waiting));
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
                    let mut takers = die.showing(simd, run, keepers);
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
