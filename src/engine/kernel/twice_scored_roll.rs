//! A roll that is made twice, scored for a whole batch.

use fearless_simd::{Level, dispatch, prelude::*};

use super::batch_dice::{RollId, RollStreams};
use super::scored_roll::{RankSets, ScoredRoll};
use super::trial_set::TrialSet;
use crate::dice::{Roll, RollTwice, Scoring};

/// Gives the second of two rolls streams that no other roll has.
pub fn second_roll_of(first: RollId) -> RollId {
    const SECOND_ROLL_BIT: u64 = 1 << 40;
    RollId {
        number: first.number | SECOND_ROLL_BIT,
        ..first
    }
}

/// A cache of the roll that each trial of one batch keeps, for the pool that was last asked for.
pub struct TwiceScoredRoll {
    first: ScoredRoll,
    second: ScoredRoll,
    second_streams: RollStreams,
    /// The batch and the pool that `above_rank` is for.
    scored: Option<(u64, u16)>,
    first_rank: usize,
    above_rank: Vec<TrialSet>,
}

impl TwiceScoredRoll {
    pub fn new(roll: Roll) -> TwiceScoredRoll {
        TwiceScoredRoll {
            first: ScoredRoll::new(roll),
            second: ScoredRoll::new(roll),
            second_streams: RollStreams::default(),
            scored: None,
            first_rank: 0,
            above_rank: Vec::new(),
        }
    }

    pub fn scoring(&self) -> &Scoring {
        self.first.scoring()
    }

    /// Gives the sets for every rank. The first roll has the dice of `streams`, as a single roll
    /// would, so a comparison with that roll meets the same luck.
    pub fn rank_sets(
        &mut self,
        level: Level,
        id: RollId,
        streams: &mut RollStreams,
        roll: &Roll,
    ) -> RankSets<'_> {
        if self.scored != Some((id.batch, roll.pool)) {
            self.scored = Some((id.batch, roll.pool));
            self.second_streams.open(second_roll_of(id));
            let other_streams = &mut self.second_streams;
            let both = [
                self.first
                    .rank_sets(level, id.batch, streams, roll.pool, usize::MAX),
                self.second
                    .rank_sets(level, id.batch, other_streams, roll.pool, usize::MAX),
            ];
            self.first_rank = both[0].first_rank.min(both[1].first_rank);
            let ranks = self.first_rank..both[0].end_rank().max(both[1].end_rank());
            dispatch!(level, simd => keep_one(simd, roll, both, ranks, &mut self.above_rank));
        }
        RankSets {
            first_rank: self.first_rank,
            above: &self.above_rank,
        }
    }
}

/// Fills `above_rank` with the sets of the roll that each trial keeps.
#[inline(always)]
fn keep_one<S: Simd>(
    simd: S,
    roll: &Roll,
    [first, second]: [RankSets; 2],
    ranks: std::ops::Range<usize>,
    above_rank: &mut Vec<TrialSet>,
) {
    let [higher, lower] = if roll.scoring.roll_twice == RollTwice::Best {
        [second, first]
    } else {
        [first, second]
    };
    // The two differ in level if just one of them is above the last rank of some level.
    let ranks_per_level = roll.ranking().flag_combinations;
    let mut keeps_second = TrialSet::EMPTY;
    for rank in ranks
        .clone()
        .skip(ranks_per_level - 1)
        .step_by(ranks_per_level)
    {
        keeps_second.insert_all(simd, &higher.above(rank).and_not(simd, lower.above(rank)));
    }

    above_rank.clear();
    for rank in ranks {
        let by_first = first.above(rank).and_not(simd, &keeps_second);
        let by_second = second.above(rank).and(simd, &keeps_second);
        above_rank.push(by_first.or(simd, &by_second));
    }
}

impl<'a> RankSets<'a> {
    fn end_rank(self) -> usize {
        self.first_rank + self.above.len()
    }

    /// Gives the trials that rank above `rank`. The sets must go on until no trial does better.
    fn above(self, rank: usize) -> &'a TrialSet {
        match rank.checked_sub(self.first_rank) {
            Some(index) => self.above.get(index).unwrap_or(&TrialSet::EMPTY),
            None => &TrialSet::FULL,
        }
    }
}
