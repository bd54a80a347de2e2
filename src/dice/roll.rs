//! A roll ready to be made, and how its faces become an outcome.

use super::BotchRule;

/// Exploding dice are followed until less than this chance is left over.
const NEGLIGIBLE: f64 = 1e-13;

/// For each face, a 1 in each byte up to its own. Their sum counts a pool's dice at every
/// difficulty at once, which holds as long as no pool passes 255.
const FACES_REACHED: [u128; 11] = {
    let (mut reached, mut face) = ([0; 11], 1);
    while face <= 10 {
        reached[face] = reached[face - 1] | 1 << (8 * face);
        face += 1;
    }
    reached
};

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
        self.net([face >= self.difficulty, face == 10, face == 1].map(i32::from), is_added)
    }

    fn net(&self, [hits, tens, ones]: [i32; 3], is_added: bool) -> i32 {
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

    /// Makes the roll one die at a time: the pool first, then any added dice.
    #[inline]
    pub fn play(&self, mut next_face: impl FnMut() -> u8) -> Outcome {
        let scoring = &self.scoring;
        let counts = (0..self.pool).map(|_| FACES_REACHED[usize::from(next_face())]).sum::<u128>();
        let counts = counts.to_le_bytes();
        let at_least = |face: u8| i32::from(counts[usize::from(face)]);
        let (hits, ones) = (at_least(scoring.difficulty), at_least(1) - at_least(2));
        let mut net = scoring.net([hits, at_least(10), ones], false);
        let mut owed = scoring.again.map_or(0, at_least);
        while owed > 0 {
            let face = next_face();
            net += scoring.worth(face, true);
            owed -= i32::from(!scoring.adds_a_die(face));
        }
        // Only a hit adds a die, so added dice cannot change whether there was one.
        scoring.outcome(net, hits > 0, ones > 0)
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
    use crate::dice::DiceRules;

    fn play(roll: Roll, faces: &[u8]) -> Outcome {
        let mut faces = faces.iter();
        let outcome = roll.play(|| *faces.next().expect("no more dice than were given"));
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
        let roll = DiceRules::PLAIN.with_willpower(DiceRules::PLAIN.roll(3, 6));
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
