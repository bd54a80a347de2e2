//! The simulator, which shares out fixed batches of trials among threads and counts their endings.
//!
//! A batch's dice depend only on the seed and its number, and sums of integers don't depend on
//! their order, so the figures are the same however the batches are shared out.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use super::graph::StateGraph;
use super::kernel::{BATCH_TRIALS, Batch, BatchWalker};
use super::worker_threads::WorkerThreads;
use crate::mechanic::PackedState;

/// About how many nodes a thread walks between visits to the shared counter of batches.
const NODES_PER_CLAIM: u64 = 20_000;
/// Each thread should get at least this many claims, so that all finish at about the same time.
const MIN_CLAIMS_PER_THREAD: u64 = 16;
const MAX_BATCHES_PER_CLAIM: u64 = 64;

/// Each pair of endings that one trial reached on two sides, with how many trials did so.
pub type JointEndings = Vec<([PackedState; 2], f64)>;

#[derive(Clone)]
pub struct Simulator {
    pub workers: WorkerThreads,
    /// The instruction set that the kernel uses.
    pub level: Level,
    pub seed: u64,
}

impl Simulator {
    /// Counts, for each graph, how many of `trials` end on each node. The range must begin where a
    /// batch does. `on_progress` is called with each share of the work as it is done.
    pub fn count(
        &self,
        graphs: &[&StateGraph],
        trials: Range<u64>,
        on_progress: impl Fn(f64) + Sync,
    ) -> Vec<Vec<u64>> {
        // In this order each pool carries on from the score of the one before.
        let mut order: Vec<usize> = (0..graphs.len()).collect();
        order.sort_by_cached_key(|&index| {
            let rolls = graphs[index].rolls.iter();
            rolls.map(|made| made.roll).collect::<Vec<_>>()
        });

        let zero_counts =
            || -> Vec<Vec<u64>> { graphs.iter().map(|graph| vec![0; graph.len()]).collect() };
        let play = |walker: &mut BatchWalker, batch: &Batch, counts: &mut Vec<Vec<u64>>| {
            for &index in &order {
                walker.count(graphs[index], batch, &mut counts[index]);
            }
        };
        let nodes = graphs.iter().map(|graph| graph.len()).sum();
        let counts_by_thread = self.run_batches(trials, nodes, on_progress, zero_counts, play);

        let mut totals = zero_counts();
        for thread_counts in counts_by_thread {
            for (totals, counts) in totals.iter_mut().zip(thread_counts) {
                add_counts(totals, &counts);
            }
        }
        totals
    }

    /// Plays the same `trials` through both graphs of each pair.
    pub fn count_jointly(
        &self,
        pairs: &[[&StateGraph; 2]],
        trials: u64,
        on_progress: impl Fn(f64) + Sync,
    ) -> Vec<JointEndings> {
        let zero_counts = || vec![FxHashMap::<[u32; 2], u64>::default(); pairs.len()];
        let play =
            |walker: &mut BatchWalker, batch: &Batch, counts: &mut Vec<FxHashMap<_, u64>>| {
                for (pair, counts) in pairs.iter().zip(counts) {
                    walker.count_jointly(*pair, batch, |nodes, count| {
                        *counts.entry(nodes).or_default() += count;
                    });
                }
            };
        let node_pairs = pairs.iter().map(|[a, b]| a.len() * b.len()).sum();
        let counts_by_thread =
            self.run_batches(0..trials, node_pairs, on_progress, zero_counts, play);

        let mut all_endings = Vec::with_capacity(pairs.len());
        for (index, [first, second]) in pairs.iter().enumerate() {
            // The map is sorted, so that the order of the endings does not depend on the threads.
            let mut totals = BTreeMap::<[u32; 2], u64>::new();
            for thread_counts in &counts_by_thread {
                for (nodes, count) in &thread_counts[index] {
                    *totals.entry(*nodes).or_default() += count;
                }
            }
            let endings = totals.into_iter().map(|([a, b], count)| {
                let states = [first.state(a as usize), second.state(b as usize)];
                (states, count as f64)
            });
            all_endings.push(endings.collect());
        }
        all_endings
    }

    /// Has each thread claim batches and `play` them until none is left, and gives each thread's
    /// counts. `nodes` is a measure of the work in one batch.
    fn run_batches<Counts: Send>(
        &self,
        trials: Range<u64>,
        nodes: usize,
        on_progress: impl Fn(f64) + Sync,
        zero_counts: impl Fn() -> Counts + Sync,
        play: impl Fn(&mut BatchWalker, &Batch, &mut Counts) + Sync,
    ) -> Vec<Counts> {
        let batches = trials.start / BATCH_TRIALS..trials.end.div_ceil(BATCH_TRIALS);
        let batch_count = batches.end - batches.start;
        let threads = (self.workers.count() as u64).min(batch_count);
        let claim_size = (NODES_PER_CLAIM / nodes.max(1) as u64)
            .min(batch_count / (MIN_CLAIMS_PER_THREAD * threads))
            .clamp(1, MAX_BATCHES_PER_CLAIM);

        let next_batch = AtomicU64::new(batches.start);
        self.workers.map_indices(threads as usize, |_| {
            let mut walker = BatchWalker::new(self.level, self.seed);
            let mut counts = zero_counts();
            loop {
                let start = next_batch.fetch_add(claim_size, Ordering::Relaxed);
                if start >= batches.end {
                    return counts;
                }
                let end = batches.end.min(start + claim_size);
                for number in start..end {
                    let trials_left = trials.end - number * BATCH_TRIALS;
                    let batch = Batch::new(number, trials_left.min(BATCH_TRIALS));
                    play(&mut walker, &batch, &mut counts);
                }
                on_progress((end - start) as f64 / batch_count as f64);
            }
        })
    }
}

/// Adds each node's new count to its total.
pub fn add_counts(totals: &mut [u64], counts: &[u64]) {
    for (total, count) in totals.iter_mut().zip(counts) {
        *total += count;
    }
}
