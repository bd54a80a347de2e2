//! Walking a batch of trials through a mechanic's graph, with a set of trials on each node.

use fearless_simd::{Level, dispatch, prelude::*};

use super::batch_dice::RollId;
use super::frontier::Frontier;
use super::roll_slot::RollSlot;
use super::scored_roll::RankSets;
use super::single_roll::count_endings;
use super::trial_set::{Batch, TrialSet, get_or_grow};
use crate::dice::Roll;
use crate::engine::graph::{GraphRoll, StateGraph};
use crate::mechanic::team_roll::TeamRoll;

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
    /// It is made when a team first rolls.
    team_rolls: Option<Box<TeamRollPlayer>>,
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
            team_rolls: None,
        }
    }

    /// Plays a batch, and adds to `counts` how many of its trials ended on each node.
    pub fn count(&mut self, graph: &StateGraph, batch: &Batch, counts: &mut [u64]) {
        match graph.only_roll() {
            Some(GraphRoll {
                team: Some(team), ..
            }) => {
                self.count_single_team_roll(graph, &team.graph, batch, counts);
            }
            Some(GraphRoll { roll, .. }) if !roll.is_made_twice() => {
                self.count_single_roll(graph, roll, batch, counts);
            }
            _ => self.count_by_walking(graph, batch, counts),
        }
    }

    /// With no later roll, the team's endings need only be counted, and not kept as sets.
    #[inline(never)]
    fn count_single_team_roll(
        &mut self,
        graph: &StateGraph,
        team: &StateGraph,
        batch: &Batch,
        counts: &mut [u64],
    ) {
        let mut team_counts = vec![0; team.len()];
        self.count_by_walking(team, batch, &mut team_counts);
        let (_, transitions) = graph.transitions(0);
        for (node, &count) in team_counts.iter().enumerate() {
            if count > 0 {
                let rank = TeamRoll::rank_at(team.state(node));
                let index = transitions.partition_point(|taken| taken.end_rank as usize <= rank);
                counts[transitions[index].to as usize] += count;
            }
        }
    }

    #[inline(never)]
    fn count_by_walking(&mut self, graph: &StateGraph, batch: &Batch, counts: &mut [u64]) {
        dispatch!(self.level, simd => self.walk(
            simd,
            graph,
            batch,
            0,
            #[inline(always)]
            |node, ended| counts[node as usize] += ended.count(simd),
        ));
    }

    fn count_single_roll(
        &mut self,
        graph: &StateGraph,
        roll: &Roll,
        batch: &Batch,
        counts: &mut [u64],
    ) {
        let id = self.roll_id(batch, 0);
        let (scored, streams) = slot_at(&mut self.slots, 0).select(id, roll);
        let (score, level_counts) =
            scored.score_and_counts(self.level, batch.number, streams, roll.pool);
        let (_, transitions) = graph.transitions(0);
        dispatch!(self.level, simd => {
            count_endings(simd, score, level_counts, roll, batch, transitions, counts);
        });
    }

    /// Plays the same trials through two graphs, and reports how many ended on each pair of nodes.
    pub fn count_jointly(
        &mut self,
        graphs: [&StateGraph; 2],
        batch: &Batch,
        mut report: impl FnMut([u32; 2], u64),
    ) {
        let first_endings = self.endings(graphs[0], batch, 0);
        let second_endings = self.endings(graphs[1], batch, 0);
        dispatch!(self.level, simd => {
            for (first_node, first_trials) in &first_endings {
                for (second_node, second_trials) in &second_endings {
                    let count = first_trials.count_shared(simd, second_trials);
                    if count > 0 {
                        report([*first_node, *second_node], count);
                    }
                }
            }
        });
    }

    /// Lists the nodes where trials end, each with those trials. A node may be listed twice.
    #[inline(never)]
    fn endings(
        &mut self,
        graph: &StateGraph,
        batch: &Batch,
        first_roll: usize,
    ) -> Vec<(u32, TrialSet)> {
        let mut endings = Vec::new();
        dispatch!(self.level, simd => {
            self.walk(simd, graph, batch, first_roll, |node, ended| endings.push((node, *ended)));
        });
        endings
    }

    /// Moves the trials on, one step at a time, and calls `on_ending` with each node where some
    /// end. The first step has the dice of the roll numbered `first_roll`.
    #[inline(always)]
    fn walk<S: Simd>(
        &mut self,
        simd: S,
        graph: &StateGraph,
        batch: &Batch,
        first_roll: usize,
        mut on_ending: impl FnMut(u32, &TrialSet),
    ) {
        if self.frontier_indices.len() < graph.len() {
            self.frontier_indices.resize(graph.len(), 0);
        }
        self.next.start_with(&batch.trials);
        let mut roll_number = first_roll;
        for step in 0..=graph.max_rolls {
            std::mem::swap(&mut self.current, &mut self.next);
            self.next.nodes.clear();
            if let Some(team_rolls) = &mut self.team_rolls {
                team_rolls.played.clear();
            }
            let id = self.roll_id(batch, roll_number);
            // Each member of a team has dice of their own, so its step takes several rolls.
            let mut rolls_in_step = 1;
            for (index, &node) in self.current.nodes.iter().enumerate() {
                let on_node = &self.current.trials[index];
                let (roll_index, transitions) = graph.transitions(node as usize);
                if transitions.is_empty() || step == graph.max_rolls {
                    on_ending(node, on_node);
                    continue;
                }
                let GraphRoll { roll, team, .. } = &graph.rolls[roll_index];
                let rank_sets = if let Some(team) = team {
                    rolls_in_step = team.graph.max_rolls;
                    let player = self
                        .team_rolls
                        .get_or_insert_with(|| TeamRollPlayer::new(self.level, self.seed));
                    player.rank_sets(roll_index, &team.graph, batch, roll_number)
                } else {
                    let slot = slot_at(&mut self.slots, roll_number);
                    slot.rank_sets(self.level, id, roll, transitions)
                };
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
            roll_number += rolls_in_step;
        }
    }

    #[inline(always)]
    fn roll_id(&self, batch: &Batch, number: usize) -> RollId {
        RollId {
            seed: self.seed,
            batch: batch.number,
            number: number as u64,
        }
    }
}

#[inline(always)]
fn slot_at(slots: &mut Vec<RollSlot>, roll_number: usize) -> &mut RollSlot {
    if slots.len() <= roll_number {
        slots.resize_with(roll_number + 1, RollSlot::default);
    }
    &mut slots[roll_number]
}

/// Plays the team's rolls of one step of a walk, each just once however many nodes ask for it.
struct TeamRollPlayer {
    walker: BatchWalker,
    /// Each roll of this step, by its index in the graph, with the trials above each of its ranks.
    played: Vec<(usize, Vec<TrialSet>)>,
}

impl TeamRollPlayer {
    #[cold]
    fn new(level: Level, seed: u64) -> Box<TeamRollPlayer> {
        Box::new(TeamRollPlayer {
            walker: BatchWalker::new(level, seed),
            played: Vec::new(),
        })
    }

    #[inline(never)]
    fn rank_sets(
        &mut self,
        roll_index: usize,
        team: &StateGraph,
        batch: &Batch,
        first_roll: usize,
    ) -> RankSets<'_> {
        let found = self
            .played
            .iter()
            .position(|(index, _)| *index == roll_index);
        let position = found.unwrap_or(self.played.len());
        if found.is_none() {
            let above = self.trials_above_each_rank(team, batch, first_roll);
            self.played.push((roll_index, above));
        }
        RankSets {
            first_rank: 0,
            above: &self.played[position].1,
        }
    }

    /// The list stops at the best rank that any trial has.
    fn trials_above_each_rank(
        &mut self,
        team: &StateGraph,
        batch: &Batch,
        first_roll: usize,
    ) -> Vec<TrialSet> {
        let endings = self.walker.endings(team, batch, first_roll);
        let mut above = Vec::new();
        dispatch!(self.walker.level, simd => {
            for (node, trials) in &endings {
                let rank = TeamRoll::rank_at(team.state(*node as usize));
                if let Some(rank_below) = rank.checked_sub(1) {
                    get_or_grow(&mut above, rank_below).insert_all(simd, trials);
                }
            }
            // A trial that is above one rank is above all the lower ones too.
            let mut higher = TrialSet::EMPTY;
            for trials in above.iter_mut().rev() {
                trials.insert_all(simd, &higher);
                higher = *trials;
            }
        });
        above
    }
}
