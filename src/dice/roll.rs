//! A roll ready to be made, and how its faces become an outcome.

use super::handful::Handful;
use crate::text::words::words;

/// Exploding dice are followed until less than this chance is left over.
const NEGLIGIBLE: f64 = 1e-13;

words! {
    pub enum BotchRule { NoHits = "no-hits", NetNegative = "net-negative", Never = "never" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Botch,
    Net(u16),
}

impl Outcome {
    /// A botch counts as no successes.
    pub fn successes(self) -> u16 {
        match self {
            Outcome::Botch => 0,
            Outcome::Net(count) => count,
        }
    }

    /// Outcomes from worst to best: a botch, then 0, 1, 2… successes.
    pub fn rank(self) -> usize {
        match self {
            Outcome::Botch => 0,
            Outcome::Net(count) => usize::from(count) + 1,
        }
    }

    pub fn from_rank(rank: usize) -> Outcome {
        rank.checked_sub(1).map_or(Outcome::Botch, |count| Outcome::Net(count as u16))
    }
}

/// Everything about a roll but the number of dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Scoring {
    /// From 2 to 10, so a 1 is never a hit and a 10 always is.
    pub difficulty: u8,
    pub one_cancels: u8,
    pub ten_counts: u8,
    /// The lowest face that adds a die.
    pub again: Option<u8>,
    pub rerolled_ones_cancel: bool,
    pub botch: BotchRule,
    /// Added to the net before it is floored at 0. It never causes a botch.
    pub shift: i32,
    /// Successes added last, which nothing cancels.
    pub sure: u16,
}

impl Scoring {
    /// The successes that a face adds or, for a 1, cancels.
    pub fn worth(&self, face: u8, is_added: bool) -> i32 {
        self.net([face >= self.difficulty, face == 10, face == 1].map(u16::from), is_added)
    }

    fn net(&self, counts: [u16; 3], is_added: bool) -> i32 {
        let [hits, tens, ones] = counts.map(i32::from);
        hits + tens * i32::from(self.ten_counts - 1) - ones * i32::from(self.cancels(is_added))
    }

    pub fn cancels(&self, is_added: bool) -> u8 {
        if is_added && !self.rerolled_ones_cancel { 0 } else { self.one_cancels }
    }

    pub fn adds_a_die(&self, face: u8) -> bool {
        self.again.is_some_and(|again| face >= again)
    }

    pub fn outcome(&self, net: i32, any_hit: bool, any_one: bool) -> Outcome {
        let botched = match self.botch {
            BotchRule::NoHits => any_one & !any_hit,
            BotchRule::NetNegative => net < 0,
            BotchRule::Never => false,
        };
        if botched {
            Outcome::Botch
        } else {
            Outcome::Net((net + self.shift).max(0) as u16 + self.sure)
        }
    }

    /// The least net that gives `successes`, or `None` if any net does.
    pub fn net_for(&self, successes: u16) -> Option<i32> {
        (successes > self.sure).then(|| i32::from(successes - self.sure) - self.shift)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Roll {
    pub scoring: Scoring,
    pub pool: u16,
}

impl Roll {
    pub fn difficulty(&self) -> u8 {
        self.scoring.difficulty
    }

    /// Makes the roll, asking `throw` for so many dice at a time: the pool, then any added dice.
    #[inline(always)]
    pub fn play(&self, mut throw: impl FnMut(u16) -> Handful) -> Outcome {
        let scoring = &self.scoring;
        let (mut net, mut any_hit, mut any_one) = (0, false, false);
        let (mut in_hand, mut owed, mut is_added) = (self.pool, 0, false);
        while in_hand > 0 {
            let handful = throw(in_hand.min(Handful::MOST));
            let hits = handful.at_least(scoring.difficulty);
            let ones = handful.count - handful.at_least(2);
            net += scoring.net([hits, handful.at_least(10), ones], is_added);
            // Only a hit adds a die, so added dice cannot bring a botch about or avert one.
            (any_hit, any_one) = (any_hit | (hits > 0), any_one | (ones > 0));
            owed += scoring.again.map_or(0, |again| handful.at_least(again));
            in_hand -= handful.count;
            if in_hand == 0 {
                (in_hand, owed, is_added) = (owed, 0, true);
            }
        }
        scoring.outcome(net, any_hit, any_one)
    }

    /// The most successes told apart. Only exploding dice can beat it, and almost never do.
    pub fn most(&self) -> u16 {
        let dice = self.pool + self.most_added();
        let net = i32::from(dice) * i32::from(self.scoring.ten_counts);
        self.scoring.outcome(net, true, false).successes()
    }

    /// The number of added dice is negative binomial: walk its tail until it is negligible.
    fn most_added(&self) -> u16 {
        let Some(again) = self.scoring.again else { return 0 };
        let explodes = f64::from(11 - again) / 10.0;
        let mut chance = (0..self.pool).fold(1.0, |chance, _| chance * (1.0 - explodes));
        let mut added = 0;
        loop {
            let ratio = explodes * f64::from(self.pool + added) / f64::from(added + 1);
            // The ratio only falls, so a geometric series bounds all that is left.
            if ratio < 1.0 && chance * ratio / (1.0 - ratio) < NEGLIGIBLE {
                return added;
            }
            chance *= ratio;
            added += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{DiceRules, WillpowerRule};

    fn play(roll: Roll, faces: &[u8]) -> Outcome {
        let mut faces = faces.iter();
        let outcome = roll.play(|count| Handful::of(count, || *faces.next().expect("enough dice")));
        assert_eq!(faces.next(), None, "every face is used");
        outcome
    }

    #[test]
    fn hits_all_cancelled_by_ones_are_a_failure_not_a_botch() {
        assert_eq!(play(DiceRules::PLAIN.roll(3, 6), &[7, 1, 1]), Outcome::Net(0));
        assert_eq!(play(DiceRules::PLAIN.roll(3, 6), &[5, 1, 2]), Outcome::Botch);
    }

    #[test]
    fn with_willpower_ones_still_cancel_but_the_result_is_at_least_one() {
        let roll = WillpowerRule::Success.spent_on(DiceRules::PLAIN.roll(3, 6));
        assert_eq!(play(roll, &[7, 8, 1]), Outcome::Net(2));
        assert_eq!(play(roll, &[1, 1, 1]), Outcome::Net(1));
    }

    #[test]
    fn nine_again_does_not_change_the_target() {
        let rules = DiceRules { again: Some(9), ..DiceRules::PLAIN };
        assert_eq!(play(rules.roll(2, 8), &[8, 9, 8]), Outcome::Net(3));
        assert_eq!(play(rules.roll(2, 10), &[9, 9]), Outcome::Net(0));
    }

    #[test]
    fn a_one_cancels_one_success_of_a_doubled_ten() {
        let rules = DiceRules { ten_counts: 2, ..DiceRules::PLAIN };
        assert_eq!(play(rules.roll(2, 6), &[10, 1]), Outcome::Net(1));
    }
}
