//! Answering many cells, a lot at a time.

use super::cell::{Cell, Posed};
use crate::engine::{Runner, Wanted};
use crate::error::Result;

/// Cells are answered in lots, so that memory doesn't grow with a sweep. A lot shares its dice.
const CELLS_PER_LOT: usize = 512;
const MOVES_PER_LOT: usize = 2_000_000;

/// Splits work into lots of bounded size.
pub fn lots<T>(
    items: impl IntoIterator<Item = T>,
    size: impl Fn(&T) -> usize,
) -> impl Iterator<Item = Vec<T>> {
    let mut items = items.into_iter();
    std::iter::from_fn(move || {
        let (mut lot, mut moves) = (Vec::new(), 0);
        while lot.len() < CELLS_PER_LOT
            && moves < MOVES_PER_LOT
            && let Some(item) = items.next()
        {
            moves += size(&item);
            lot.push(item);
        }
        (!lot.is_empty()).then_some(lot)
    })
}

pub fn answer_lot(runner: &Runner, lot: Vec<Posed>) -> Result<Vec<Cell>> {
    answer_only(runner, lot, &|_| true)
}

pub fn answer_only(runner: &Runner, lot: Vec<Posed>, wanted: Wanted) -> Result<Vec<Cell>> {
    let mechanics: Vec<_> = lot.iter().filter_map(Posed::mechanic).collect();
    let mut odds = runner.odds(&mechanics, wanted)?.into_iter();
    Ok(lot.into_iter().map(|posed| posed.answered(&mut odds)).collect())
}

/// Answers cells of any questions, in order.
pub fn answer_all(runner: &Runner, posed: Vec<Posed>) -> Result<Vec<Cell>> {
    runner.settings.check(posed.len())?;
    runner.progress.start(posed.iter().map(Posed::size).sum::<usize>() as f64);
    let mut cells = Vec::with_capacity(posed.len());
    for lot in lots(posed, Posed::size) {
        cells.extend(answer_lot(runner, lot)?);
    }
    runner.progress.finish();
    Ok(cells)
}

/// Answers a few cells exactly, whatever the runner's engine.
pub fn answer_exactly(runner: &Runner, posed: Vec<Posed>) -> Vec<Cell> {
    let mechanics: Vec<_> = posed.iter().filter_map(Posed::mechanic).collect();
    let mut odds = runner.exact_odds(&mechanics).into_iter();
    posed.into_iter().map(|posed| posed.answered(&mut odds)).collect()
}
