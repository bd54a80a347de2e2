//! The chance that a cell stops or removes a threat, from the exact engine.

use rustc_hash::FxHashMap;

use crate::engine::Runner;
use crate::mechanic::{Mechanic, Metric, PreliminaryRoll, TransitionKey};
use crate::study::cell::PreparedCell;

/// The chance that each cell does its job, worked out when it is first needed.
pub struct ChanceCache {
    runner: Runner,
    /// The chances by the index that the builder of choices gave each cell.
    by_cell: Vec<Option<f64>>,
    /// The chances of attempts that repeat one roll, by that roll and how often it may be made.
    /// These are the slow ones, and many sheets and threats lead to the same.
    by_mechanic: FxHashMap<(TransitionKey, usize), f64>,
}

impl ChanceCache {
    pub fn new(runner: &Runner) -> ChanceCache {
        ChanceCache {
            runner: runner.single_threaded_exact(),
            by_cell: Vec::new(),
            by_mechanic: FxHashMap::default(),
        }
    }

    /// Forgets the cells, once their indices stand for others.
    pub fn forget_cells(&mut self) {
        self.by_cell.clear();
    }

    pub fn of_cell(&mut self, index: usize, cell: &PreparedCell) -> f64 {
        if self.by_cell.len() <= index {
            self.by_cell.resize(index + 1, None);
        }
        if let Some(chance) = self.by_cell[index] {
            return chance;
        }
        let chance = self.work_out(cell);
        self.by_cell[index] = Some(chance);
        chance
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
