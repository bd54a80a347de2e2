//! A mechanic laid out as a graph of its states, which is what both engines walk.

use std::hash::Hasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::{FxHashMap, FxHasher};

use crate::dice::Roll;
use crate::mechanic::team_roll::TeamRoll;
use crate::mechanic::{Mechanic, Metric, PackedState, Successor};
use crate::stats::Endings;

/// The most transitions for which room is made before a graph is built.
const MAX_RESERVED_TRANSITIONS: usize = 1024;

/// An edge of the graph. It takes the ranks from the previous transition's `end_rank` up to its
/// own.
#[derive(Clone, Copy)]
pub struct Transition {
    /// One past the highest rank that it takes.
    pub end_rank: u32,
    /// The node that it leads to.
    pub to: u32,
}

struct GraphNode {
    state: PackedState,
    /// An index into [`StateGraph::rolls`].
    roll: u32,
    /// A range of [`StateGraph::transitions`], which is empty at an ending.
    transitions: Range<u32>,
}

/// A roll that some of a graph's states ask for.
pub struct GraphRoll {
    /// If helpers join it, this is the lead's own roll.
    pub roll: Roll,
    pub team: Option<Box<TeamGraph>>,
    /// The number of ranks that its outcome can have.
    pub rank_count: usize,
}

/// A team's roll, laid out as a graph of its own.
pub struct TeamGraph {
    roll: TeamRoll,
    pub graph: StateGraph,
}

impl GraphRoll {
    fn new(roll: Roll, team_roll: Option<TeamRoll>) -> GraphRoll {
        let Some(team_roll) = team_roll else {
            return GraphRoll {
                roll,
                team: None,
                rank_count: roll.ranking().rank_count(roll.max_successes()),
            };
        };
        let graph = StateGraph::of(&team_roll);
        let ranks = graph.nodes.iter().map(|node| TeamRoll::rank_at(node.state));
        GraphRoll {
            roll,
            rank_count: ranks.max().unwrap_or(0) + 1,
            team: Some(Box::new(TeamGraph {
                roll: team_roll,
                graph,
            })),
        }
    }

    #[inline]
    fn team_roll(&self) -> Option<&TeamRoll> {
        self.team.as_ref().map(|team| &team.roll)
    }
}

impl PartialEq for GraphRoll {
    fn eq(&self, other: &GraphRoll) -> bool {
        self.roll == other.roll && self.team_roll() == other.team_roll()
    }
}

/// Every state that a mechanic can reach, and the outcomes that lead from one to another.
///
/// Node 0 is the start. Nodes are numbered as they are found, so hashing decides no order.
pub struct StateGraph {
    /// The distinct rolls that the states ask for.
    pub rolls: Vec<GraphRoll>,
    /// The number of rolls after which an attempt ends.
    pub max_rolls: usize,
    nodes: Vec<GraphNode>,
    transitions: Vec<Transition>,
}

impl StateGraph {
    /// Builds the graph breadth first, one roll at a time.
    pub fn of(mechanic: &dyn Mechanic) -> StateGraph {
        let mut builder = GraphBuilder::new(mechanic);
        builder.find_or_add_node(mechanic.start());
        let mut expanded = 0;
        for _ in 0..builder.graph.max_rolls {
            let found = builder.graph.len();
            for node in expanded..found {
                builder.expand(node);
            }
            expanded = found;
        }
        let mut graph = builder.graph;
        if graph.ends_after_one_roll() {
            graph.max_rolls = graph.max_rolls.min(1);
        }
        graph
    }

    /// A mechanic may allow for rolls that it never makes, as a counter does for the caster's.
    fn ends_after_one_roll(&self) -> bool {
        let (_, transitions) = self.transitions(0);
        transitions
            .iter()
            .all(|transition| self.nodes[transition.to as usize].transitions.is_empty())
    }

    /// Leads every trial to just one of the endings on which all of `metrics` agree, so that the
    /// simulator tells apart only the outcomes that matter to them.
    pub fn merge_alike_endings(&mut self, mechanic: &dyn Mechanic, metrics: &[Metric]) {
        let mut endings_by_values = FxHashMap::<Vec<Option<i64>>, u32>::default();
        let mut stand_ins = Vec::with_capacity(self.len());
        for (index, node) in (0..).zip(&self.nodes) {
            let mut stand_in = index;
            if node.transitions.is_empty() {
                let measure = |metric| mechanic.measure(metric, node.state);
                let values = metrics.iter().map(measure).collect();
                stand_in = *endings_by_values.entry(values).or_insert(index);
            }
            stand_ins.push(stand_in);
        }

        // Nodes hold their transitions in order, so the list can be shortened in place.
        let mut kept = 0;
        for node in &mut self.nodes {
            let first_kept = kept;
            for index in node.transitions.clone() {
                let mut transition = self.transitions[index as usize];
                transition.to = stand_ins[transition.to as usize];
                if kept > first_kept && self.transitions[kept - 1].to == transition.to {
                    kept -= 1;
                }
                self.transitions[kept] = transition;
                kept += 1;
            }
            node.transitions = first_kept as u32..kept as u32;
        }
        self.transitions.truncate(kept);
    }

    /// Gives the roll of an attempt that is over after that one.
    #[inline]
    pub fn only_roll(&self) -> Option<&GraphRoll> {
        if self.max_rolls == 1 {
            self.rolls.first()
        } else {
            None
        }
    }

    /// Gives the number of nodes.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn state(&self, node: usize) -> PackedState {
        self.nodes[node].state
    }

    /// Gives the index of a node's roll, and its transitions from the worst outcome to the best.
    /// An ending has no transitions.
    #[inline]
    pub fn transitions(&self, node: usize) -> (usize, &[Transition]) {
        let node = &self.nodes[node];
        let range = node.transitions.start as usize..node.transitions.end as usize;
        (node.roll as usize, &self.transitions[range])
    }

    /// Pairs each node's count of trials with its state, leaving out the nodes where none ended.
    pub fn endings(&self, counts: &[u64]) -> Endings {
        let mut endings = Endings::new();
        for (node, &count) in counts.iter().enumerate() {
            if count > 0 {
                endings.push((self.state(node), count as f64));
            }
        }
        endings
    }
}

/// A graph under construction, with the lookups that are needed only until it is finished.
struct GraphBuilder<'a> {
    mechanic: &'a dyn Mechanic,
    graph: StateGraph,
    /// The index of each node, found by its state. Unlike those of a map, its lookups are inlined.
    node_indexes: HashTable<u32>,
    /// The working space for the states that one node leads to.
    successors: Vec<Successor>,
}

impl<'a> GraphBuilder<'a> {
    fn new(mechanic: &'a dyn Mechanic) -> GraphBuilder<'a> {
        // Small graphs come by the thousand, and growing them would cost as much as filling them.
        let transitions = mechanic.size().min(MAX_RESERVED_TRANSITIONS);
        let nodes = transitions / 2;
        GraphBuilder {
            mechanic,
            graph: StateGraph {
                rolls: Vec::new(),
                max_rolls: mechanic.max_rolls(),
                nodes: Vec::with_capacity(nodes),
                transitions: Vec::with_capacity(transitions),
            },
            node_indexes: HashTable::with_capacity(nodes),
            successors: Vec::new(),
        }
    }

    /// Adds the transitions out of a node. Neighbouring ranks that lead to one state share one.
    #[inline]
    fn expand(&mut self, node: usize) {
        let state = self.graph.state(node);
        let Some(roll) = self.mechanic.roll(state) else {
            return;
        };
        let roll_index = self.find_or_add_roll(roll, self.mechanic.team_roll(state));
        let first_transition = self.graph.transitions.len() as u32;
        let rank_count = self.graph.rolls[roll_index].rank_count;
        let mut successors = std::mem::take(&mut self.successors);
        self.mechanic
            .write_successors(state, rank_count, &mut successors);
        for &Successor { state, end_rank } in &successors {
            let to = self.find_or_add_node(state);
            self.graph.transitions.push(Transition { end_rank, to });
        }
        self.successors = successors;
        let node = &mut self.graph.nodes[node];
        node.roll = roll_index as u32;
        node.transitions = first_transition..self.graph.transitions.len() as u32;
    }

    #[inline(always)]
    fn find_or_add_node(&mut self, state: PackedState) -> u32 {
        let nodes = &mut self.graph.nodes;
        let hash = hash_of(state);
        let has_state = |&node: &u32| nodes[node as usize].state == state;
        if let Some(&node) = self.node_indexes.find(hash, has_state) {
            return node;
        }
        let node = nodes.len() as u32;
        let rehash = |&node: &u32| hash_of(nodes[node as usize].state);
        self.node_indexes.insert_unique(hash, node, rehash);
        nodes.push(GraphNode {
            state,
            roll: 0,
            transitions: 0..0,
        });
        node
    }

    #[inline]
    fn find_or_add_roll(&mut self, roll: Roll, team_roll: Option<TeamRoll>) -> usize {
        let rolls = &mut self.graph.rolls;
        let is_same =
            |known: &GraphRoll| known.roll == roll && known.team_roll() == team_roll.as_ref();
        if let Some(index) = rolls.iter().position(is_same) {
            return index;
        }
        rolls.push(GraphRoll::new(roll, team_roll));
        rolls.len() - 1
    }
}

#[inline(always)]
fn hash_of(state: PackedState) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write_u64(state.0);
    hasher.finish()
}
