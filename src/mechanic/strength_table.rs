//! Every list of strengths that a bearer's effects can come to, when they share a dispel's
//! successes. Such a list is too long for a state, which holds its number in this table instead.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::roll_by_roll::strength_after_botch;
use super::strip_rule::StripRule;
use crate::dice::Outcome;

/// The lists are numbered as they are found, and the one before any cast is 0.
pub struct StrengthTable {
    lists: IndexSet<Box<[u16]>, FxBuildHasher>,
    /// For each list that a cast can meet, the list that each rank of outcome leads to. The last
    /// entry stands for every higher rank too.
    next_by_rank: Vec<Box<[u16]>>,
}

/// The casts that a [`StrengthTable`] follows.
pub struct TabledCasts {
    pub rule: StripRule,
    pub botch_strengthens: bool,
    pub count: usize,
    pub max_successes: u16,
}

impl StrengthTable {
    /// Follows the casts from `strengths`, which are as [`StripRule::apply`] takes them. It gives
    /// `None` if there are too many lists to number.
    pub fn new(strengths: Box<[u16]>, casts: &TabledCasts) -> Option<StrengthTable> {
        let mut table = StrengthTable {
            lists: IndexSet::from_iter([strengths]),
            next_by_rank: Vec::new(),
        };
        for _ in 0..casts.count {
            for number in table.next_by_rank.len()..table.lists.len() {
                table.follow_one_cast(number, casts)?;
            }
        }
        Some(table)
    }

    fn follow_one_cast(&mut self, number: usize, casts: &TabledCasts) -> Option<()> {
        let before = self.lists[number].clone();
        let useful_successes = casts.max_successes.min(before.iter().sum());
        let mut next_by_rank = Vec::new();
        for rank in 0..=Outcome::Net(useful_successes).rank() {
            let outcome = Outcome::from_rank(rank);
            let mut after = before.clone();
            casts.rule.apply(outcome.successes(), &mut after);
            if outcome == Outcome::Botch && casts.botch_strengthens {
                for strength in after.iter_mut().filter(|strength| **strength > 0) {
                    *strength = strength_after_botch(*strength);
                }
            }
            let (next, _) = self.lists.insert_full(after);
            next_by_rank.push(u16::try_from(next).ok()?);
        }
        self.next_by_rank.push(next_by_rank.into());
        Some(())
    }

    pub fn list_count(&self) -> usize {
        self.lists.len()
    }

    pub fn strengths(&self, number: u16) -> &[u16] {
        &self.lists[usize::from(number)]
    }

    /// Gives the number of the list that a cast leads to.
    pub fn after(&self, number: u16, outcome: Outcome) -> u16 {
        let next_by_rank = &self.next_by_rank[usize::from(number)];
        next_by_rank[outcome.rank().min(next_by_rank.len() - 1)]
    }
}
