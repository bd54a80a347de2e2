//! What a roll comes to.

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

/// What the dice show besides their successes, which counts only with Hunger.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Omens {
    /// At least two 10s.
    pub has_pair: bool,
    pub hungry_ten: bool,
    pub hungry_one: bool,
}

impl Omens {
    /// A Hunger die's 10 tells only in a pair, which leaves six sorts of roll.
    pub const SORTS: usize = 6;

    pub fn sort(self) -> usize {
        2 * (usize::from(self.has_pair) + usize::from(self.has_pair && self.hungry_ten))
            + usize::from(self.hungry_one)
    }

    pub fn of_sort(sort: usize) -> Omens {
        Omens { has_pair: sort >= 2, hungry_ten: sort >= 4, hungry_one: sort % 2 == 1 }
    }
}

/// How the dice fell: an outcome, with what a question about the roll itself also asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fall {
    pub outcome: Outcome,
    /// The 1s of a botch, where they are counted.
    pub ones: u16,
    pub omens: Omens,
}

/// The order of a roll's falls, from worst to best. With one of each, it is [`Outcome::rank`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ranking {
    /// The botches that are told apart by their 1s, the most first.
    pub botches: usize,
    pub sorts: usize,
}

impl Ranking {
    pub fn rank(self, fall: Fall) -> usize {
        let level = match fall.outcome {
            Outcome::Botch => self.botches - usize::from(fall.ones).clamp(1, self.botches),
            Outcome::Net(count) => self.botches + usize::from(count),
        };
        level * self.sorts + fall.omens.sort() % self.sorts
    }

    pub fn fall(self, rank: usize) -> Fall {
        let (level, omens) = (rank / self.sorts, Omens::of_sort(rank % self.sorts));
        let outcome = level
            .checked_sub(self.botches)
            .map_or(Outcome::Botch, |count| Outcome::Net(count as u16));
        Fall { outcome, ones: self.botches.saturating_sub(level) as u16, omens }
    }

    /// How many falls there are, up to so many successes.
    pub fn up_to(self, most: u16) -> usize {
        (self.botches + usize::from(most) + 1) * self.sorts
    }
}
