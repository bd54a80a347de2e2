//! The exact engine, in which chances flow through a mechanic's graph one roll at a time.

use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::graph::{GraphRoll, StateGraph};
use crate::dice::Roll;
use crate::mechanic::team_roll::TeamRoll;
use crate::stats::Endings;

/// The cache is emptied when it holds this many rolls, so that memory stays small.
const MAX_CACHED_ROLLS: usize = 30_000;

/// The chance of each rank of one roll. It is worked out when first needed, outside the cache's
/// lock.
type CachedDistribution = Arc<OnceLock<Vec<f64>>>;

/// The exact engine. It caches the distributions of rolls, which the cells of a sweep have in
/// common.
#[derive(Default)]
pub struct ExactEngine {
    cache: RwLock<FxHashMap<Roll, CachedDistribution>>,
}

impl ExactEngine {
    /// Works out the chance of each ending.
    pub fn endings(&self, graph: &StateGraph) -> Endings {
        let mut endings = Endings::new();
        self.visit_endings_within(graph, &[graph.max_rolls], &mut |found| {
            endings.clone_from(found)
        });
        endings
    }

    /// Calls `visit` with the endings that there would be if the attempt stopped after each of these
    /// numbers of rolls. They must be in ascending order.
    pub fn visit_endings_within(
        &self,
        graph: &StateGraph,
        roll_limits: &[usize],
        visit: &mut dyn FnMut(&Endings),
    ) {
        let distributions: Vec<CachedDistribution> = graph
            .rolls
            .iter()
            .map(|roll| self.distribution_of(roll))
            .collect();
        let mut walk = ExactWalk::new(graph);
        let mut rolls_made = 0;
        let mut endings = Endings::new();
        for &limit in roll_limits {
            while rolls_made < limit {
                walk.make_roll(&distributions);
                rolls_made += 1;
            }
            walk.write_endings(&mut endings);
            visit(&endings);
        }
    }

    /// A team's roll is worked out at once, from the cached rolls of its members.
    fn distribution_of(&self, roll: &GraphRoll) -> CachedDistribution {
        let Some(team) = &roll.team else {
            return self.cache_entry(&roll.roll);
        };
        let mut chances = vec![0.0; roll.rank_count];
        for (ending, chance) in self.endings(&team.graph) {
            chances[TeamRoll::rank_at(ending)] += chance;
        }
        Arc::new(chances.into())
    }

    fn cache_entry(&self, roll: &Roll) -> CachedDistribution {
        let cache = self.cache.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(entry) = cache.get(roll) {
            return entry.clone();
        }
        drop(cache);

        let mut cache = self.cache.write().unwrap_or_else(PoisonError::into_inner);
        if cache.len() >= MAX_CACHED_ROLLS {
            cache.clear();
        }
        cache.entry(*roll).or_default().clone()
    }
}

/// Where the chance lies in a graph after some number of rolls.
struct ExactWalk<'a> {
    graph: &'a StateGraph,
    /// The nodes that the last roll led to, each with its chance.
    frontier: Vec<(usize, f64)>,
    /// For each node, the chance of having ended there before the last roll.
    ended: Vec<f64>,
    /// For each node, the chance that flows in during a roll. Between rolls all are 0.
    inflow: Vec<f64>,
    /// The nodes that have an inflow, in the order in which they were reached.
    reached: Vec<usize>,
    /// No chance has yet come to a node at this index or later.
    nodes_in_reach: usize,
}

impl<'a> ExactWalk<'a> {
    fn new(graph: &'a StateGraph) -> ExactWalk<'a> {
        ExactWalk {
            graph,
            frontier: vec![(0, 1.0)],
            ended: vec![0.0; graph.len()],
            inflow: vec![0.0; graph.len()],
            reached: Vec::new(),
            nodes_in_reach: 1,
        }
    }

    /// Moves the chance on by one roll. There is one distribution for each of the graph's rolls.
    fn make_roll(&mut self, distributions: &[CachedDistribution]) {
        let graph = self.graph;
        let inflow = self.inflow.as_mut_slice();
        for (node, chance) in self.frontier.drain(..) {
            let (roll, transitions) = graph.transitions(node);
            if transitions.is_empty() {
                self.ended[node] += chance;
                continue;
            }
            let rank_chances =
                distributions[roll].get_or_init(|| graph.rolls[roll].roll.distribution());
            let mut start_rank = 0;
            for transition in transitions {
                let end_rank = transition.end_rank as usize;
                let to = transition.to as usize;
                let mut transition_chance = 0.0;
                for rank_chance in &rank_chances[start_rank..end_rank] {
                    transition_chance += rank_chance;
                }
                let flow = chance * transition_chance;
                if flow > 0.0 && inflow[to] == 0.0 {
                    self.reached.push(to);
                }
                inflow[to] += flow;
                start_rank = end_rank;
            }
        }
        self.frontier.reserve(self.reached.len());
        for node in self.reached.drain(..) {
            self.frontier.push((node, inflow[node]));
            inflow[node] = 0.0;
            self.nodes_in_reach = self.nodes_in_reach.max(node + 1);
        }
    }

    /// Fills `endings` with those that there are if no more rolls are made.
    fn write_endings(&mut self, endings: &mut Endings) {
        for &(node, chance) in &self.frontier {
            self.inflow[node] = chance;
        }
        endings.clear();
        // Nodes are numbered as they are found, so those of later rolls need no look.
        for node in 0..self.nodes_in_reach {
            let chance = self.ended[node] + self.inflow[node];
            self.inflow[node] = 0.0;
            if chance > 0.0 {
                endings.push((self.graph.state(node), chance));
            }
        }
    }
}
