//! Where a batch's trials are in a graph, and how one roll moves them on.

use fearless_simd::prelude::*;

use super::scored_roll::RankSets;
use super::trial_set::{BLOCKS, TrialSet, any_bit_set, get_or_grow, zero_block};
use crate::engine::graph::Transition;

/// The nodes that have trials on them after some number of rolls.
#[derive(Default)]
pub struct Frontier {
    pub nodes: Vec<u32>,
    /// The trials on each of those nodes. Any further sets are spare.
    pub trials: Vec<TrialSet>,
}

impl Frontier {
    /// Puts these trials on the graph's first node, and none anywhere else.
    #[inline(always)]
    pub fn start_with(&mut self, trials: &TrialSet) {
        self.nodes.clear();
        *self.spare_set() = *trials;
        self.nodes.push(0);
    }

    /// Gives the set that the next node to be pushed will have. It is filled first, since it may
    /// turn out to be empty.
    #[inline(always)]
    fn spare_set(&mut self) -> &mut TrialSet {
        get_or_grow(&mut self.trials, self.nodes.len())
    }

    /// Adds each trial of `source` to the node that its outcome leads to.
    #[inline(always)]
    pub fn distribute<S: Simd>(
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
