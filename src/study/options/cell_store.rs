//! The distinct cells of a party's choices, each prepared once however many characters share it.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::engine::Runner;
use crate::error::Result;
use crate::mechanic::PointBudget;
use crate::question::{Inputs, Situation};
use crate::rulebook::{AttemptTerms, CellContext, Rulebook, Trace};
use crate::study::batches::{answer_all, batches};
use crate::study::cell::{Cell, CellBuilder, PreparedCell};
use crate::study::progress_parts::runner_for_part;

/// Mechanics are kept until they have this many moves in all. Later ones are built again when they
/// are needed, so that memory stays small.
const MAX_MOVES_KEPT: usize = 2_000_000;

/// All that a cell depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CellKey {
    /// It comes from [`CellStore::index_of_situation`].
    pub situation_index: usize,
    pub inputs: Inputs,
    pub points: PointBudget,
}

/// How much a store has room for.
#[derive(Clone, Copy)]
pub struct CellAllowance {
    /// Each time that a character's action and spend meet a strength is one use of a cell.
    pub uses: usize,
    /// The figures of the distinct cells.
    pub figures: usize,
}

struct StoredCell {
    /// What is rolled and paid, or else the rule that forbids the cell.
    terms: Result<AttemptTerms>,
    size: usize,
    prepared: Option<Box<PreparedCell>>,
}

/// Cells that choices refer to by index.
pub struct CellStore<'r> {
    rulebook: &'r Rulebook,
    builders: IndexMap<Situation, CellBuilder<'r>, FxBuildHasher>,
    cells: IndexMap<CellKey, StoredCell, FxBuildHasher>,
    kept_moves: usize,
    /// It is `None` if there is no limit.
    allowance: Option<CellAllowance>,
    use_count: usize,
    figure_count: usize,
}

impl<'r> CellStore<'r> {
    pub fn new(rulebook: &'r Rulebook, allowance: Option<CellAllowance>) -> CellStore<'r> {
        CellStore {
            rulebook,
            builders: IndexMap::default(),
            cells: IndexMap::default(),
            kept_moves: 0,
            allowance,
            use_count: 0,
            figure_count: 0,
        }
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// Tells whether its cells have taken more than its allowance.
    pub fn is_over_limit(&self) -> bool {
        self.allowance.is_some_and(|allowance| {
            self.use_count > allowance.uses || self.figure_count > allowance.figures
        })
    }

    /// Forgets every cell, so that their indices will stand for others.
    pub fn clear(&mut self) {
        self.builders.clear();
        self.cells.clear();
        self.kept_moves = 0;
    }

    /// The situation's names must be spelt as the rulebook spells them.
    pub fn index_of_situation(&mut self, situation: &Situation) -> usize {
        if let Some(index) = self.builders.get_index_of(situation) {
            return index;
        }
        let builder = CellBuilder::from_canonical(self.rulebook, situation.clone());
        let (index, _) = self.builders.insert_full(situation.clone(), builder);
        index
    }

    pub fn action_label(&self, situation_index: usize) -> &str {
        &self.builders[situation_index].context.action_label
    }

    /// Gives the index of a cell, which it prepares if that is new.
    pub fn find_or_add(&mut self, key: CellKey, trace: &mut Trace) -> usize {
        self.use_count = self.use_count.saturating_add(1);
        if let Some(index) = self.cells.get_index_of(&key) {
            return index;
        }
        let prepared = self.prepare(key, trace);
        if self.allowance.is_some()
            && let Some(mechanic) = prepared.mechanic()
        {
            self.figure_count += mechanic.metrics().len();
        }
        let mut cell = StoredCell {
            terms: match &prepared.resolved {
                Ok(resolved) => Ok(resolved.terms),
                Err(refusal) => Err(refusal.clone()),
            },
            size: prepared.size(),
            prepared: None,
        };
        if self.kept_moves < MAX_MOVES_KEPT {
            self.kept_moves += cell.size;
            cell.prepared = Some(Box::new(prepared));
        }
        let (index, _) = self.cells.insert_full(key, cell);
        index
    }

    /// Prepares a cell without storing it.
    pub fn prepare(&self, key: CellKey, trace: &mut Trace) -> PreparedCell {
        self.builders[key.situation_index].prepare_in_context(CellContext {
            points: key.points,
            is_for_character: true,
            ..CellContext::new(key.inputs, trace)
        })
    }

    pub fn key(&self, index: usize) -> CellKey {
        let (key, _) = self.cells.get_index(index).expect("the cell was added");
        *key
    }

    pub fn terms(&self, index: usize) -> &Result<AttemptTerms> {
        &self.cells[index].terms
    }

    /// Hands over a cell's mechanic. Its key and its terms stay.
    pub fn take(&mut self, index: usize) -> PreparedCell {
        let cell = &mut self.cells[index];
        let Some(prepared) = cell.prepared.take() else {
            return self.prepare(self.key(index), &mut Trace::disabled());
        };
        self.kept_moves -= cell.size;
        *prepared
    }

    /// Estimates the work of answering every cell, in moves of their graphs.
    pub fn size(&self) -> usize {
        let sizes = self.cells.values().map(|cell| cell.size);
        sizes.fold(0, usize::saturating_add)
    }

    /// Answers every cell, in the order of their indices, and reports progress.
    pub fn answer(mut self, runner: &Runner) -> Result<Vec<Cell>> {
        let count = self.cell_count();
        runner.settings.check_effort(count)?;
        runner.progress.start(self.size() as f64);
        let mut cells = Vec::with_capacity(count);
        let prepared = (0..count).map(|index| self.take(index));
        for batch in batches(prepared, PreparedCell::size) {
            let size: usize = batch.iter().map(PreparedCell::size).sum();
            cells.extend(answer_all(&runner_for_part(runner, size as f64), batch)?);
        }
        runner.progress.finish();
        Ok(cells)
    }
}
