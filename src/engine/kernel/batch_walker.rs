//! Walking a batch of trials through a mechanic's graph, with a set of trials on each node.

use fearless_simd::{Level, dispatch, prelude::*};

use super::batch_dice::{RollId, RollStreams};
use super::scored_roll::{RankSets, ScoredRoll};
use super::trial_set::{BLOCKS, TrialSet, any_bit_set, get_or_grow, zero_block};
use super::twice_scored_roll::TwiceScoredRoll;
use crate::dice::Roll;
use crate::engine::graph::{StateGraph, Transition};

/// One thread's dice and working space. Every graph that is played in a batch meets the same dice.
pub struct BatchWalker {
    level: Level,
    seed: u64,
    /// There is one slot for a trial's first roll, one for its second, and so on.
    slots: Vec<RollSlot>,
    /// Where the trials are before the roll that is being made.
    current: Frontier,
    /// Where they are after it.
    next: Frontier,
    /// For each node, its index in `next`. An entry is stale unless `next` has that node there.
    frontier_indices: Vec<u32>,
}

impl BatchWalker {
    pub fn new(level: Level, seed: u64) -> BatchWalker {
        BatchWalker {
            level,
            seed,
            slots: Vec::new(),
            current: Frontier::default(),
            next: Frontier::default(),
            frontier_indices: Vec::new(),
        }
    }

    /// Plays `trials` of a batch, and adds to `counts` how many ended on each node.
    pub fn count(&mut self, graph: &StateGraph, batch: u64, trials: &TrialSet, counts: &mut [u64]) {
        if graph.max_rolls == 1 && !graph.rolls.is_empty() {
            self.count_single_roll(graph, batch, trials, counts);
            return;
        }
        dispatch!(self.level, simd => self.walk(
            simd,
            graph,
            batch,
            trials,
            #[inline(always)]
            |node, ended| counts[node as usize] += ended.count(simd),
        ));
    }

    /// Counts the endings of a single roll, which needs only a histogram of its ranks and no walk.
    fn count_single_roll(
        &mut self,
        graph: &StateGraph,
        batch: u64,
        trials: &TrialSet,
        counts: &mut [u64],
    ) {
        self.reserve_for(graph);
        let (roll_index, transitions) = graph.transitions(0);
        let roll = &graph.rolls[roll_index];
        let id = RollId {
            seed: self.seed,
            batch,
            number: 0,
        };
        let slot = &mut self.slots[0];
        let histogram = if roll.is_made_twice() {
            let kept = slot.rank_sets_of_kept_roll(self.level, id, roll);
            &kept.histogram(self.level, trials)
        } else {
            let (scored, streams) = slot.select(id, roll);
            scored.histogram(self.level, batch, streams, roll.pool, trials)
        };
        for &(rank, count) in histogram {
            // The last transition takes every higher rank too, as exploding dice have no maximum.
            // Each takes at least one rank, so the one for a rank is at that index or before it.
            let mut index = rank.min(transitions.len() - 1);
            while index > 0 && transitions[index - 1].end_rank as usize > rank {
                index -= 1;
            }
            counts[transitions[index].to as usize] += count;
        }
    }

    /// Plays the same trials through two graphs, and reports how many ended on each pair of nodes.
    pub fn count_jointly(
        &mut self,
        graphs: [&StateGraph; 2],
        batch: u64,
        trials: &TrialSet,
        mut report: impl FnMut([u32; 2], u64),
    ) {
        let mut endings: [Vec<(u32, TrialSet)>; 2] = Default::default();
        dispatch!(self.level, simd => {
            for (graph, endings) in graphs.into_iter().zip(&mut endings) {
                self.walk(simd, graph, batch, trials, |node, ended| endings.push((node, *ended)));
            }
            for (first_node, first_trials) in &endings[0] {
                for (second_node, second_trials) in &endings[1] {
                    let count = first_trials.and(simd, second_trials).count(simd);
                    if count > 0 {
                        report([*first_node, *second_node], count);
                    }
                }
            }
        });
    }

    /// Moves the trials on, one roll at a time, and calls `on_ending` with each node where some
    /// end.
    #[inline(always)]
    fn walk<S: Simd>(
        &mut self,
        simd: S,
        graph: &StateGraph,
        batch: u64,
        trials: &TrialSet,
        mut on_ending: impl FnMut(u32, &TrialSet),
    ) {
        self.reserve_for(graph);
        self.next.nodes.clear();
        *self.next.spare_set() = *trials;
        self.next.nodes.push(0);
        for rolls_made in 0..=graph.max_rolls {
            std::mem::swap(&mut self.current, &mut self.next);
            self.next.nodes.clear();
            for (&node, on_node) in self.current.nodes.iter().zip(&self.current.trials) {
                let (roll_index, transitions) = graph.transitions(node as usize);
                if transitions.is_empty() || rolls_made == graph.max_rolls {
                    on_ending(node, on_node);
                    continue;
                }
                let id = RollId {
                    seed: self.seed,
                    batch,
                    number: rolls_made as u64,
                };
                let roll = &graph.rolls[roll_index];
                let rank_sets = self.slots[rolls_made].rank_sets(self.level, id, roll, transitions);
                self.next.distribute(
                    simd,
                    on_node,
                    transitions,
                    rank_sets,
                    &mut self.frontier_indices,
                );
            }
            if self.next.nodes.is_empty() {
                break;
            }
        }
    }

    #[inline]
    fn reserve_for(&mut self, graph: &StateGraph) {
        if self.slots.len() < graph.max_rolls {
            self.slots.resize_with(graph.max_rolls, RollSlot::default);
        }
        if self.frontier_indices.len() < graph.len() {
            self.frontier_indices.resize(graph.len(), 0);
        }
    }
}

/// The dice of one roll of every trial, such as the second, with each way that they were scored.
#[derive(Default)]
struct RollSlot {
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
    fn rank_sets(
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
    #[inline]
    fn select(&mut self, id: RollId, roll: &Roll) -> (&mut ScoredRoll, &mut RollStreams) {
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

/// The nodes that have trials on them after some number of rolls.
#[derive(Default)]
struct Frontier {
    nodes: Vec<u32>,
    /// The trials on each of those nodes. Any further sets are spare.
    trials: Vec<TrialSet>,
}

impl Frontier {
    /// Gives the set that the next node to be pushed will have. It is filled first, since it may
    /// turn out to be empty.
    #[inline(always)]
    fn spare_set(&mut self) -> &mut TrialSet {
        get_or_grow(&mut self.trials, self.nodes.len())
    }

    /// Adds each trial of `source` to the node that its outcome leads to.
    #[inline(always)]
    fn distribute<S: Simd>(
        &mut self,
        simd: S,
        source: &TrialSet,
        transitions: &[Transition],
        rank_sets: RankSets,
        frontier_indices: &mut [u32],
    ) {
        // A trial takes a transition if it did too well for the one before, but not for this one.
        let mut reached = &TrialSet::FULL;
        for (to, passed) in destinations(transitions, rank_sets) {
            let passed = passed.unwrap_or(&TrialSet::EMPTY);
            let index = &mut frontier_indices[to as usize];
            if self.nodes.get(*index as usize) == Some(&to) {
                let target = &mut self.trials[*index as usize];
                for block in 0..BLOCKS {
                    let moving = source.block(simd, block)
                        & reached.block(simd, block)
                        & !passed.block(simd, block);
                    target.set_block(block, target.block(simd, block) | moving);
                }
            } else {
                let target = self.spare_set();
                let mut any_moving = zero_block(simd);
                for block in 0..BLOCKS {
                    let moving = source.block(simd, block)
                        & reached.block(simd, block)
                        & !passed.block(simd, block);
                    target.set_block(block, moving);
                    any_moving |= moving;
                }
                if any_bit_set(any_moving) {
                    *index = self.nodes.len() as u32;
                    self.nodes.push(to);
                }
            }
            reached = passed;
        }
    }
}

/// Lists the node that each transition leads to, with the trials that did too well to take it. The
/// last has `None`. Transitions below the worst trial or above the best are left out.
#[inline(always)]
fn destinations<'a>(
    transitions: &'a [Transition],
    rank_sets: RankSets<'a>,
) -> impl Iterator<Item = (u32, Option<&'a TrialSet>)> {
    let RankSets { first_rank, above } = rank_sets;
    let is_below_every_trial =
        |transition: &&Transition| transition.end_rank as usize <= first_rank;
    let skipped = transitions.iter().take_while(is_below_every_trial).count();
    let transitions = &transitions[skipped..];

    // The last transition takes every higher rank too, as exploding dice have no maximum.
    let all_but_last = transitions.iter().take(transitions.len() - 1);
    let passed = all_but_last
        .map_while(move |transition| above.get(transition.end_rank as usize - 1 - first_rank));
    let nodes = transitions.iter().map(|transition| transition.to);
    nodes.zip(passed.map(Some).chain([None]))
}
