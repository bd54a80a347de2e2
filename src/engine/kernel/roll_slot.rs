//! The dice of one roll of a batch's trials, which every graph that makes that roll shares.

use fearless_simd::Level;

use super::batch_dice::{RollId, RollStreams};
use super::scored_roll::{RankSets, ScoredRoll};
use super::twice_scored_roll::TwiceScoredRoll;
use crate::dice::Roll;
use crate::engine::graph::Transition;

/// The dice of one roll of every trial, such as the second, with each way that they were scored.
#[derive(Default)]
pub struct RollSlot {
    streams: RollStreams,
    scored_rolls: Vec<ScoredRoll>,
    twice_scored_rolls: Vec<TwiceScoredRoll>,
    /// The batch that the streams are open for.
    batch: Option<u64>,
    /// The index of the scored roll that was last used, which is most often the next one too.
    last_used: usize,
}

impl RollSlot {
    /// Gives enough rank sets to tell which of the `transitions` each trial takes.
    #[inline]
    pub fn rank_sets(
        &mut self,
        level: Level,
        id: RollId,
        roll: &Roll,
        transitions: &[Transition],
    ) -> RankSets<'_> {
        let [.., last_but_one, _] = transitions else {
            return RankSets::default();
        };
        if roll.is_made_twice() {
            return self.rank_sets_of_kept_roll(level, id, roll);
        }
        let (scored, streams) = self.select(id, roll);
        scored.rank_sets(
            level,
            id.batch,
            streams,
            roll.pool,
            last_but_one.end_rank as usize,
        )
    }

    /// Gives the sets for every rank of a roll that is made twice.
    #[inline(never)]
    fn rank_sets_of_kept_roll(&mut self, level: Level, id: RollId, roll: &Roll) -> RankSets<'_> {
        self.open_streams(id);
        let caches = &mut self.twice_scored_rolls;
        let found = caches
            .iter()
            .position(|scored| *scored.scoring() == roll.scoring);
        let index = found.unwrap_or(caches.len());
        if found.is_none() {
            caches.push(TwiceScoredRoll::new(*roll));
        }
        caches[index].rank_sets(level, id, &mut self.streams, roll)
    }

    #[inline(always)]
    fn open_streams(&mut self, id: RollId) {
        if self.batch != Some(id.batch) {
            self.batch = Some(id.batch);
            self.streams.open(id);
        }
    }

    /// Opens the streams for a batch, and finds or creates the cache for the roll's scoring.
    #[inline(always)]
    pub fn select(&mut self, id: RollId, roll: &Roll) -> (&mut ScoredRoll, &mut RollStreams) {
        self.open_streams(id);
        let has_scoring = |scored: &ScoredRoll| *scored.scoring() == roll.scoring;
        if !self
            .scored_rolls
            .get(self.last_used)
            .is_some_and(has_scoring)
        {
            if let Some(index) = self.scored_rolls.iter().position(has_scoring) {
                self.last_used = index;
            } else {
                self.add_scored_roll(roll);
            }
        }
        (&mut self.scored_rolls[self.last_used], &mut self.streams)
    }

    /// A [`ScoredRoll`] is large and is seldom made, so this stays out of the hot loop.
    #[cold]
    fn add_scored_roll(&mut self, roll: &Roll) {
        self.last_used = self.scored_rolls.len();
        self.scored_rolls.push(ScoredRoll::new(*roll));
    }
}
