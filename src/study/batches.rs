//! Answering many cells in batches, so that memory does not grow with a sweep.
//!
//! The cells of one batch are simulated on the same dice.

use super::cell::{Cell, PreparedCell};
use crate::engine::{MetricFilter, Runner};
use crate::error::Result;

const MAX_CELLS_PER_BATCH: usize = 512;

/// A batch is closed once its cells' graphs have this many moves in all.
const MAX_MOVES_PER_BATCH: usize = 2_000_000;

/// Splits items into batches of bounded size. `size` gives the number of moves in an item.
pub fn batches<T>(
    items: impl IntoIterator<Item = T>,
    size: impl Fn(&T) -> usize,
) -> impl Iterator<Item = Vec<T>> {
    let mut items = items.into_iter();
    std::iter::from_fn(move || {
        let mut batch = Vec::new();
        let mut moves = 0;
        while batch.len() < MAX_CELLS_PER_BATCH
            && moves < MAX_MOVES_PER_BATCH
            && let Some(item) = items.next()
        {
            moves += size(&item);
            batch.push(item);
        }
        if batch.is_empty() { None } else { Some(batch) }
    })
}

/// Answers a batch, with the figures of only the metrics that are wanted.
pub fn answer_batch(
    runner: &Runner,
    batch: Vec<PreparedCell>,
    is_wanted: MetricFilter,
) -> Result<Vec<Cell>> {
    let mechanics: Vec<_> = batch.iter().filter_map(PreparedCell::mechanic).collect();
    let mut odds = runner.odds(&mechanics, is_wanted)?.into_iter();
    let cells = batch.into_iter().map(|cell| cell.into_cell(&mut odds));
    Ok(cells.collect())
}

/// Answers cells of any questions, in order, and reports progress.
pub fn answer_all(runner: &Runner, prepared: Vec<PreparedCell>) -> Result<Vec<Cell>> {
    runner.settings.check_effort(prepared.len())?;
    let total_size: usize = prepared.iter().map(PreparedCell::size).sum();
    runner.progress.start(total_size as f64);
    let mut cells = Vec::with_capacity(prepared.len());
    for batch in batches(prepared, PreparedCell::size) {
        cells.extend(answer_batch(runner, batch, &|_| true)?);
    }
    runner.progress.finish();
    Ok(cells)
}

/// Answers a few cells exactly, whatever the runner's engine.
pub fn answer_exactly(runner: &Runner, prepared: Vec<PreparedCell>) -> Vec<Cell> {
    let mechanics: Vec<_> = prepared.iter().filter_map(PreparedCell::mechanic).collect();
    let mut odds = runner.exact_odds(&mechanics).into_iter();
    let cells = prepared.into_iter().map(|cell| cell.into_cell(&mut odds));
    cells.collect()
}
