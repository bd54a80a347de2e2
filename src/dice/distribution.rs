//! The exact chance of each fall of a roll.

use super::faces::Faces;
use super::outcome::{Fall, Outcome};
use super::roll::{Reroll, Roll, Scoring};
use super::spread::{Odds, Sort, Spread};

/// A way for the first throw to go is passed over if it is less likely than this.
const NEGLIGIBLE: f64 = 1e-18;

impl Roll {
    /// Chances by rank, up to [`Roll::most`]. What cannot happen is exactly 0.
    pub fn distribution(&self) -> Vec<f64> {
        let (scoring, hunger) = (&self.scoring, self.pool.min(self.scoring.hunger.into()));
        let ordinary = Thrower(scoring).ordinary(self.pool - hunger);
        let all = (0..hunger)
            .fold(ordinary, |spread, _| spread.and(scoring, &even(Faces::ALL), Sort::Hunger));

        let (ranking, most) = (self.ranking(), self.most());
        let mut chances = vec![0.0; ranking.up_to(most)];
        for (tab, net, chance) in all.scores() {
            let outcome = match scoring.outcome(net, tab.any_hit, tab.ones > 0) {
                Outcome::Net(count) => Outcome::Net(count.min(most)),
                botch => botch,
            };
            let ones = if scoring.tallies_ones() {
                tab.ones
            } else {
                (-net / scoring.cancels().max(1)).max(0) as u16
            };
            chances[ranking.rank(Fall { outcome, ones, omens: tab.omens })] += chance;
        }
        // The best results may have been too rare to follow, but they can happen.
        let unreached = chances.iter().rev().take_while(|&&chance| chance == 0.0).count();
        for rank in (chances.len() - unreached..chances.len())
            .filter(|rank| scoring.is_pruned() && rank % ranking.sorts == 0)
        {
            chances[rank] = 1e-100;
        }
        chances
    }
}

fn share(faces: Faces) -> f64 {
    faces.iter().count() as f64 / 10.0
}

/// A die that is known to show one of some faces.
fn even(faces: Faces) -> Odds {
    std::array::from_fn(|place| if faces.has(place as u8 + 1) { 0.1 / share(faces) } else { 0.0 })
}

fn fresh(reroll: &Reroll) -> Odds {
    even(if reroll.repeats { !reroll.faces } else { Faces::ALL })
}

/// The chance that exactly each number of `dice` fall some way.
fn binomial(dice: u16, chance: f64) -> Vec<f64> {
    (0..dice).fold(vec![1.0], |counts, _| {
        let at = |count: Option<usize>| count.and_then(|count| counts.get(count)).unwrap_or(&0.0);
        (0..=counts.len())
            .map(|count| at(Some(count)) * (1.0 - chance) + at(count.checked_sub(1)) * chance)
            .collect()
    })
}

/// Works out the dice that may be rerolled.
struct Thrower<'a>(&'a Scoring);

impl Thrower<'_> {
    fn ordinary(&self, dice: u16) -> Spread {
        // A reroll with no limit only changes each die's odds. It takes its faces from the others.
        let (mut settled, mut open, mut limited) = ([0.0; 10], Faces::ALL, Vec::new());
        for reroll in self.0.rerolls.iter().filter(|reroll| reroll.faces.any()) {
            if reroll.most.is_some_and(|most| u16::from(most) < dice) || !limited.is_empty() {
                limited.push(*reroll);
                continue;
            }
            let (taken, fresh) = (share(reroll.faces & open), fresh(reroll));
            settled = std::array::from_fn(|place| settled[place] + taken * fresh[place]);
            open = open & !reroll.faces;
        }
        let first = First { open, settled };
        match limited[..] {
            [] => (0..dice)
                .fold(Spread::start(), |spread, _| spread.and(self.0, &first.odds(), Sort::Plain)),
            [only] => self.lowest_first(dice, first, &only).told(self.0),
            [ones, failures, ..] => self.ones_then_failures(dice, &ones, &failures).told(self.0),
        }
    }

    fn more(&self, spread: Spread, dice: u16, odds: &Odds) -> Spread {
        (0..dice).fold(spread, |spread, _| spread.and(self.0, odds, Sort::Untold))
    }

    /// The sum over each count of its weight, times so many `low` dice, with the rest `high`.
    fn mix(&self, weights: &[f64], low: &Odds, high: &Odds) -> Spread {
        let (mut sum, mut highs) = (Spread::default(), Spread::start());
        for &weight in weights.iter().rev() {
            sum = self.more(sum, 1, low);
            if weight > 0.0 {
                sum.add(&highs, weight);
            }
            highs = self.more(highs, 1, high);
        }
        sum
    }

    /// Either fewer dice fail than the limit, or it is reached within one run of faces. Then the
    /// rest of that run stand, as do all the dice above it.
    fn lowest_first(&self, dice: u16, first: First, reroll: &Reroll) -> Spread {
        let (most, fresh) = (reroll.most.map_or(dice, u16::from).min(dice), fresh(reroll));
        let (mut below, mut reached) = (Faces::NONE, Spread::default());
        if most == 0 {
            return self.more(Spread::start(), dice, &first.odds());
        }
        for run in self.0.runs(reroll.faces & first.open) {
            let (low, lower) = (share(below | run), share(below));
            let counts = binomial(dice, low / first.weight());
            let reaches =
                |count: u16| binomial(count, lower / low).iter().take(most.into()).sum::<f64>();
            let weights = Vec::from_iter(
                (most..=dice).map(|count| counts[usize::from(count)] * reaches(count)),
            );
            below = below | run;
            reached.add(&self.mix(&weights, &even(run), &first.without(below).odds()), 1.0);
        }
        let (mut all, rest) = (self.more(reached, most, &fresh), first.without(below).odds());
        let too_few =
            self.mix(&binomial(dice, share(below) / first.weight())[..most.into()], &fresh, &rest);
        all.add(&self.more(too_few, dice - most + 1, &rest), 1.0);
        all
    }

    /// Both have a limit. The second takes any 1s that the first leaves.
    fn ones_then_failures(&self, dice: u16, ones: &Reroll, failures: &Reroll) -> Spread {
        let [own, second] = [ones, failures].map(|reroll| reroll.most.map_or(dice, u16::from));
        let (counts, others) =
            (binomial(dice, 0.1), First { open: !Faces::ONE, settled: [0.0; 10] });
        let both = (own + second).min(dice + 1);
        let spent = self.mix(&counts[both.into()..], &even(Faces::ONE), &others.odds());
        let mut all = self.more(spent, second, &fresh(failures));
        // Taking the most 1s first, each round stands for one more of them.
        for count in (0..both).rev() {
            let (taken, chance) = (count.saturating_sub(own), counts[usize::from(count)]);
            if count < own {
                all = self.more(all, 1, &fresh(ones));
            }
            if chance > NEGLIGIBLE {
                let left = Reroll { most: Some((second - taken) as u8), ..*failures };
                all.add(
                    &self.more(
                        self.lowest_first(dice - count, others, &left),
                        taken,
                        &fresh(failures),
                    ),
                    chance,
                );
            }
        }
        all
    }
}

/// A die of the first throw: the faces that it may still show, and what others have been rerolled to.
#[derive(Clone, Copy)]
struct First {
    open: Faces,
    settled: Odds,
}

impl First {
    fn weight(&self) -> f64 {
        share(self.open) + self.settled.iter().sum::<f64>()
    }

    fn without(self, faces: Faces) -> First {
        First { open: self.open & !faces, ..self }
    }

    fn odds(&self) -> Odds {
        let weight = self.weight();
        std::array::from_fn(|place| {
            (self.settled[place] + if self.open.has(place as u8 + 1) { 0.1 } else { 0.0 }) / weight
        })
    }
}
