//! Walking a batch of trials through a mechanic's graph. Each node holds the trials standing on it.

use fearless_simd::{Level, dispatch, prelude::*};

use super::faces::Dice;
use super::ladder::Ladder;
use super::row::{BLOCKS, Row, any, none};
use crate::dice::Roll;
use crate::engine::graph::{Graph, Move};

/// The dice of a trial's first roll, or its second, and so on, with every way they were scored.
#[derive(Default)]
struct Throw {
    /// The pool's stream, and the stream of added dice.
    dice: [Dice; 2],
    ladders: Vec<Ladder>,
}

/// Some nodes, each with the trials on it.
#[derive(Default)]
struct Crowd {
    nodes: Vec<u32>,
    /// At least one longer than `nodes`: the spare row takes trials that may turn out to be none.
    rows: Vec<Row>,
}

/// One thread's dice and working space. Every graph played in a batch meets the same dice.
pub struct Table {
    level: Level,
    seed: u64,
    batch: u64,
    throws: Vec<Throw>,
    standing: Crowd,
    arriving: Crowd,
    /// For each node, its place in `arriving`. Stale entries are told by checking them there.
    places: Vec<u32>,
}

impl Table {
    pub fn new(level: Level, seed: u64) -> Table {
        let (standing, arriving) = Default::default();
        Table { level, seed, batch: 0, throws: Vec::new(), standing, arriving, places: Vec::new() }
    }

    /// Plays `trials` of a batch, and adds to `counts` how many ended on each node.
    pub fn count(&mut self, graph: &Graph, batch: u64, trials: &Row, counts: &mut [u64]) {
        dispatch!(self.level, simd => self.walk(
            simd,
            graph,
            batch,
            trials,
            #[inline(always)]
            |node, row| counts[node as usize] += row.count_with(simd, &Row::FULL),
        ));
    }

    /// Plays the same trials through two graphs, and reports how many ended on each pair of nodes.
    pub fn count_jointly(
        &mut self,
        graphs: [&Graph; 2],
        batch: u64,
        trials: &Row,
        mut report: impl FnMut([u32; 2], u64),
    ) {
        let mut endings: [Vec<(u32, Row)>; 2] = Default::default();
        dispatch!(self.level, simd => {
            for (graph, endings) in graphs.into_iter().zip(&mut endings) {
                self.walk(simd, graph, batch, trials, |node, row| endings.push((node, *row)));
            }
            for (first, first_row) in &endings[0] {
                for (second, second_row) in &endings[1] {
                    match first_row.count_with(simd, second_row) {
                        0 => {}
                        count => report([*first, *second], count),
                    }
                }
            }
        });
    }

    #[inline(always)]
    fn walk<S: Simd>(
        &mut self,
        simd: S,
        graph: &Graph,
        batch: u64,
        trials: &Row,
        mut end: impl FnMut(u32, &Row),
    ) {
        self.prepare(graph, batch, trials);
        for rolls in 0..=graph.most_rolls {
            std::mem::swap(&mut self.standing, &mut self.arriving);
            self.arriving.nodes.clear();
            for (&node, here) in self.standing.nodes.iter().zip(&self.standing.rows) {
                let (roll, moves) = graph.moves(node as usize);
                if moves.is_empty() || rolls == graph.most_rolls {
                    end(node, here);
                    continue;
                }
                let rungs = match moves {
                    [.., last_but_one, _] => {
                        let place = [self.seed, self.batch, rolls as u64];
                        let wanted = last_but_one.below as usize;
                        self.throws[rolls].rungs(self.level, place, &graph.rolls[roll], wanted)
                    }
                    _ => &[],
                };
                self.arriving.receive(simd, here, moves, rungs, &mut self.places);
            }
            if self.arriving.nodes.is_empty() {
                break;
            }
        }
    }

    fn prepare(&mut self, graph: &Graph, batch: u64, trials: &Row) {
        self.batch = batch;
        if self.throws.len() < graph.most_rolls {
            self.throws.resize_with(graph.most_rolls, Throw::default);
        }
        if self.places.len() < graph.len() {
            self.places.resize(graph.len(), 0);
        }
        self.arriving.nodes.clear();
        *self.arriving.spare() = *trials;
        self.arriving.nodes.push(0);
    }
}

impl Throw {
    fn rungs(
        &mut self,
        level: Level,
        [seed, batch, rolls]: [u64; 3],
        roll: &Roll,
        wanted: usize,
    ) -> &[Row] {
        self.dice[0].open([seed, batch, 2 * rolls]);
        self.dice[1].open([seed, batch, 2 * rolls + 1]);
        let known = self.ladders.iter().position(|ladder| *ladder.scoring() == roll.scoring);
        let index = known.unwrap_or_else(|| {
            self.ladders.push(Ladder::new(*roll));
            self.ladders.len() - 1
        });
        self.ladders[index].rungs(level, batch, &mut self.dice, roll.pool, wanted)
    }
}

impl Crowd {
    #[inline(always)]
    fn spare(&mut self) -> &mut Row {
        if self.rows.len() <= self.nodes.len() {
            self.rows.push(Row::EMPTY);
        }
        &mut self.rows[self.nodes.len()]
    }

    /// Sends each trial in `here` along the move that its outcome makes.
    #[inline(always)]
    fn receive<S: Simd>(
        &mut self,
        simd: S,
        here: &Row,
        moves: &[Move],
        rungs: &[Row],
        places: &mut [u32],
    ) {
        let mut reached = &Row::FULL;
        for (index, step) in moves.iter().enumerate() {
            // The last move takes everything above it, as exploding dice have no true top.
            let rung = rungs.get(step.below as usize - 1).filter(|_| index + 1 < moves.len());
            let passed = rung.unwrap_or(&Row::EMPTY);
            let place = &mut places[step.to as usize];
            if self.nodes.get(*place as usize) == Some(&step.to) {
                let row = &mut self.rows[*place as usize];
                for block in 0..BLOCKS {
                    let moving =
                        here.get(simd, block) & reached.get(simd, block) & !passed.get(simd, block);
                    row.set(block, row.get(simd, block) | moving);
                }
            } else {
                let (row, mut all) = (self.spare(), none(simd));
                for block in 0..BLOCKS {
                    let moving =
                        here.get(simd, block) & reached.get(simd, block) & !passed.get(simd, block);
                    row.set(block, moving);
                    all |= moving;
                }
                if any(all) {
                    *place = self.nodes.len() as u32;
                    self.nodes.push(step.to);
                }
            }
            match rung {
                Some(rung) => reached = rung,
                None => break,
            }
        }
    }
}
