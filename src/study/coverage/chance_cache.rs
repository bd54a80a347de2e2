//! The chance that a cell stops or removes a threat, from the exact engine.

use rustc_hash::FxHashMap;

use super::any_strength::AnyStrengthWalker;
use crate::engine::Runner;
use crate::mechanic::{Mechanic, Metric, PreliminaryRoll, TransitionKey};
use crate::question::Input;
use crate::rulebook::Trace;
use crate::study::cell::PreparedCell;
use crate::study::options::{CellKey, CellStore};

/// The chance that each cell does its job, worked out when it is first needed.
pub struct ChanceCache {
    runner: Runner,
    /// The chances by the index that the builder of choices gave each cell.
    by_cell: Vec<Option<f64>>,
    /// The chances of attempts that repeat one roll, by that roll and how often it may be made.
    /// These are the slow ones, and many sheets and threats lead to the same.
    by_mechanic: FxHashMap<(TransitionKey, usize), f64>,
    walker: AnyStrengthWalker,
}

impl ChanceCache {
    pub fn new(runner: &Runner) -> ChanceCache {
        ChanceCache {
            runner: runner.single_threaded_exact(),
            by_cell: Vec::new(),
            by_mechanic: FxHashMap::default(),
            walker: AnyStrengthWalker::default(),
        }
    }

    /// Forgets the cells, once their indices stand for others.
    pub fn forget_cells(&mut self) {
        self.by_cell.clear();
    }

    pub fn of_cell(&mut self, index: usize, cells: &mut CellStore) -> f64 {
        if self.by_cell.len() <= index {
            self.by_cell.resize(index + 1, None);
        }
        if let Some(chance) = self.by_cell[index] {
            return chance;
        }
        // The mechanic is taken even where it is not walked, which frees its memory.
        let cell = cells.take(index);
        let chance = self
            .against_any_strength(index, cells)
            .unwrap_or_else(|| self.work_out(&cell));
        self.by_cell[index] = Some(chance);
        chance
    }

    /// Gives `None` unless the cell is an unweaving that [`AnyStrengthWalker`] can answer.
    ///
    /// A listed threat has no time limit and no helpers, so only a late spend has to be ruled out.
    fn against_any_strength(&mut self, index: usize, cells: &CellStore) -> Option<f64> {
        let terms = cells.terms(index).as_ref().ok()?;
        let caster = terms.opponent_roll?;
        let is_unweaving = terms.time_per_roll.is_some();
        if !is_unweaving || terms.late_spend.is_offered() {
            return None;
        }
        let key = cells.key(index);
        let inputs = key
            .inputs
            .with(Input::CasterPool, None)
            .with(Input::Spell, caster.max_successes());
        let strongest = cells.prepare(CellKey { inputs, ..key }, &mut Trace::disabled());
        self.walker.chance_to_unweave(caster, strongest.mechanic()?)
    }

    fn work_out(&mut self, cell: &PreparedCell) -> f64 {
        let Some(mechanic) = cell.mechanic() else {
            return 0.0;
        };
        let Some(key) = mechanic.transition_key() else {
            return self.exact_chance(cell, mechanic);
        };
        let key = (key, mechanic.max_rolls());
        if let Some(&chance) = self.by_mechanic.get(&key) {
            return chance;
        }
        let chance = self.exact_chance(cell, mechanic);
        self.by_mechanic.insert(key, chance);
        chance
    }

    /// A bare roll meets no threat, so it has none of the metrics that count, and gives 0.
    fn exact_chance(&self, cell: &PreparedCell, mechanic: &dyn Mechanic) -> f64 {
        let is_job_done = |metric: &Metric| {
            matches!(
                metric,
                Metric::StoppedIfCast | Metric::Success | Metric::Stripped(0, _)
            )
        };
        let is_wanted = |metric: &Metric| is_job_done(metric) || *metric == Metric::Fizzled;
        let odds = self.runner.odds(&[mechanic], &is_wanted);
        let odds = odds.expect("the exact engine answers every mechanic");
        let figures = &odds[0].figures;
        if let Some(figure) = figures.iter().find(|figure| is_job_done(&figure.metric)) {
            return figure.estimate.value.unwrap_or(0.0);
        }
        let fizzled = figures.first().and_then(|figure| figure.estimate.value);
        fizzled.map_or(0.0, |fizzled| chance_to_hinder(cell, fizzled))
    }
}

/// Gives the chance that hindering a caster spoils a spell which would otherwise have been cast.
fn chance_to_hinder(cell: &PreparedCell, fizzled: f64) -> f64 {
    let Some(roll) = cell.terms().and_then(|terms| terms.opponent_roll) else {
        return 0.0;
    };
    let cast_unhindered = PreliminaryRoll { roll, needs: 1 }.chance();
    if cast_unhindered == 0.0 {
        return 0.0;
    }
    (1.0 - (1.0 - fizzled) / cast_unhindered).max(0.0)
}
