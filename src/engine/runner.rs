//! Running mechanics through the chosen engine, and turning their endings into figures.

use std::sync::Arc;

use fearless_simd::Level;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::exact::ExactEngine;
use super::graph::StateGraph;
use super::kernel::BATCH_TRIALS;
use super::prepared_mechanic::PreparedMechanic;
use super::progress::Progress;
use super::settings::{Effort, Engine, MAX_TRIALS, Settings};
use super::simulate::{Simulator, add_counts};
use super::worker_threads::WorkerThreads;
use crate::error::Result;
use crate::mechanic::{Mechanic, Metric, TransitionKey};
use crate::stats::{Endings, Figure, Moments};

/// A test of which metrics are wanted.
pub type MetricFilter<'a> = &'a (dyn Fn(&Metric) -> bool + Sync);

/// The figures of one mechanic.
#[derive(Clone, Debug, Default)]
pub struct Odds {
    pub figures: Vec<Figure>,
    /// How many trials were simulated, or `None` from the exact engine.
    pub trials: Option<u64>,
}

impl Odds {
    pub fn figure(&self, metric: &Metric) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.metric == *metric)
    }

    /// Drops the other figures, and gives back their memory so that a large sweep stays small.
    pub(super) fn keep_only(&mut self, wanted: MetricFilter) {
        self.figures.retain(|figure| wanted(&figure.metric));
        self.figures.shrink_to_fit();
    }
}

/// The way in to both engines, with their settings, threads and cache. Its clones share those.
#[derive(Clone)]
pub struct Runner {
    pub settings: Settings,
    pub progress: Arc<Progress>,
    pub workers: WorkerThreads,
    pub(super) simulator: Simulator,
    exact: Arc<ExactEngine>,
}

impl Runner {
    pub fn new(settings: Settings, progress: Progress) -> Result<Runner> {
        settings.check_effort(1)?;
        let workers = WorkerThreads::new(settings.threads)?;
        let level = if settings.portable {
            Level::fallback()
        } else {
            Level::new()
        };
        let simulator = Simulator {
            level,
            seed: settings.seed,
            workers: workers.clone(),
        };
        Ok(Runner {
            settings,
            progress: progress.into(),
            workers,
            simulator,
            exact: Arc::default(),
        })
    }

    /// Gives a runner with the same threads, seed and kernel, but another engine and effort.
    pub fn with_engine(&self, engine: Engine, effort: Effort) -> Runner {
        let mut runner = self.clone();
        runner.settings.engine = engine;
        runner.settings.effort = effort;
        runner
    }

    /// Gives a runner for work that is no part of the progress being shown.
    pub fn without_progress(&self) -> Runner {
        Runner {
            progress: Arc::default(),
            ..self.clone()
        }
    }

    /// Gives an exact runner with a cache of its own, for one worker thread to use by itself.
    pub fn single_threaded_exact(&self) -> Runner {
        let mut runner = self.without_progress();
        runner.settings.engine = Engine::Exact;
        runner.workers = WorkerThreads::default();
        runner.exact = Arc::default();
        runner
    }

    /// Gives a runner with the same threads, kernel and cache, but other settings for the dice.
    pub fn with_settings(&self, settings: Settings) -> Result<Runner> {
        settings.check_effort(1)?;
        let mut runner = self.clone();
        runner.simulator.seed = settings.seed;
        runner.settings = settings;
        Ok(runner)
    }

    /// Gives the `wanted` figures of each mechanic, which are the same whatever others are wanted.
    /// Progress advances by the mechanics' sizes.
    pub fn odds(&self, mechanics: &[&dyn Mechanic], wanted: MetricFilter) -> Result<Vec<Odds>> {
        if self.settings.engine == Engine::Exact {
            return Ok(self.filtered_exact_odds(mechanics, wanted));
        }
        let prepared = self.prepare(mechanics, wanted);
        let mut all_odds = self.simulate(&prepared, total_size(mechanics))?;
        for odds in &mut all_odds {
            odds.keep_only(wanted);
        }
        Ok(all_odds)
    }

    /// Gives the exact figures of each mechanic, whatever the settings.
    pub fn exact_odds(&self, mechanics: &[&dyn Mechanic]) -> Vec<Odds> {
        self.filtered_exact_odds(mechanics, &|_| true)
    }

    pub(super) fn filtered_exact_odds(
        &self,
        mechanics: &[&dyn Mechanic],
        wanted: MetricFilter,
    ) -> Vec<Odds> {
        let groups = group_by_shared_walk(mechanics);
        let odds_by_group = self.workers.map(&groups, |group| {
            self.exact_odds_of_group(mechanics, group, wanted)
        });
        let mut all_odds = vec![Odds::default(); mechanics.len()];
        for (group, group_odds) in groups.iter().zip(odds_by_group) {
            for (&index, odds) in group.iter().zip(group_odds) {
                all_odds[index] = odds;
            }
        }
        self.progress.advance(total_size(mechanics));
        all_odds
    }

    /// Answers a group from [`group_by_shared_walk`] with one walk of its longest member's graph.
    fn exact_odds_of_group(
        &self,
        mechanics: &[&dyn Mechanic],
        group: &[usize],
        wanted: MetricFilter,
    ) -> Vec<Odds> {
        let roll_limits: Vec<usize> = group
            .iter()
            .map(|&index| mechanics[index].max_rolls())
            .collect();
        let longest = mechanics[group[group.len() - 1]];
        let graph = StateGraph::of(longest);
        let mut all_odds = Vec::with_capacity(group.len());
        self.exact
            .visit_endings_within(&graph, &roll_limits, &mut |endings| {
                let mechanic = mechanics[group[all_odds.len()]];
                all_odds.push(odds_from_exact(mechanic, endings, wanted));
            });
        all_odds
    }

    pub(super) fn prepare<'a>(
        &self,
        mechanics: &[&'a dyn Mechanic],
        wanted: MetricFilter,
    ) -> Vec<PreparedMechanic<'a>> {
        // Every chance has a say in when a precision is met, so that no figure depends on the choice.
        let needs_every_chance = matches!(self.settings.effort, Effort::Precision(_));
        let is_needed =
            |metric: &Metric| wanted(metric) || (needs_every_chance && metric.is_chance());
        self.workers.map(mechanics, |&mechanic| {
            PreparedMechanic::new(mechanic, is_needed, &self.exact)
        })
    }

    /// Simulates each mechanic with the effort in the settings. Progress advances by `work` in all.
    pub(super) fn simulate(&self, prepared: &[PreparedMechanic], work: f64) -> Result<Vec<Odds>> {
        match self.settings.effort {
            Effort::Trials(trials) => Ok(self.simulate_trials(prepared, trials, work)),
            Effort::Precision(precision) => self.simulate_to_precision(prepared, precision, work),
        }
    }

    fn simulate_trials(&self, prepared: &[PreparedMechanic], trials: u64, work: f64) -> Vec<Odds> {
        let graphs: Vec<&StateGraph> = prepared.iter().map(|mechanic| &mechanic.graph).collect();
        let on_progress = |share: f64| self.progress.advance(share * work);
        let counts = self.simulator.count(&graphs, 0..trials, on_progress);
        self.workers.map_indices(prepared.len(), |index| {
            self.odds_from_counts(&prepared[index], &counts[index], trials)
        })
    }

    /// Simulates in rounds, and drops each mechanic as soon as its chances are precise enough.
    fn simulate_to_precision(
        &self,
        prepared: &[PreparedMechanic],
        precision: f64,
        work: f64,
    ) -> Result<Vec<Odds>> {
        let expected_trials: f64 = prepared
            .iter()
            .map(|mechanic| mechanic.expected_trials(precision))
            .sum();
        if expected_trials > MAX_TRIALS as f64 {
            let need = format!("would need about {expected_trials:.1e} trials here");
            return Err(Effort::Precision(precision).limit_error(&need));
        }
        let mut totals: Vec<Vec<u64>> = prepared
            .iter()
            .map(|mechanic| vec![0; mechanic.graph.len()])
            .collect();
        let mut all_odds = vec![Odds::default(); prepared.len()];
        let mut unfinished: Vec<usize> = (0..prepared.len()).collect();
        let mut trials_done: u64 = 0;
        while !unfinished.is_empty() {
            // Checkpoints are the same for every cell, so a cell stops alike alone or in a sweep.
            let checkpoint = (trials_done + trials_done / 4 + 1).next_multiple_of(BATCH_TRIALS);
            let round_trials = (checkpoint - trials_done) * unfinished.len() as u64;
            let round_work = work * round_trials as f64 / expected_trials;
            let on_progress = |share: f64| self.progress.advance(share * round_work);
            let graphs: Vec<&StateGraph> = unfinished
                .iter()
                .map(|&index| &prepared[index].graph)
                .collect();
            let new_counts = self
                .simulator
                .count(&graphs, trials_done..checkpoint, on_progress);
            trials_done = checkpoint;

            for (&index, counts) in unfinished.iter().zip(new_counts) {
                add_counts(&mut totals[index], &counts);
                all_odds[index] =
                    self.odds_from_counts(&prepared[index], &totals[index], trials_done);
            }
            unfinished.retain(|&index| {
                prepared[index].needs_more_trials(&all_odds[index].figures, precision)
            });
        }
        Ok(all_odds)
    }

    fn odds_from_counts(&self, prepared: &PreparedMechanic, counts: &[u64], trials: u64) -> Odds {
        let sample = prepared.graph.endings(counts);
        self.odds_from_sample(prepared, &sample, trials)
    }

    pub(super) fn odds_from_sample(
        &self,
        prepared: &PreparedMechanic,
        sample: &Endings,
        trials: u64,
    ) -> Odds {
        let mut figures = Vec::with_capacity(prepared.metrics.len());
        for metric in &prepared.metrics {
            let sampled = Moments::of(prepared.mechanic, metric, sample);
            let exact = prepared.exact_moments(metric);
            let mut figure = Figure::simulated(metric.clone(), sampled, exact);
            if self.settings.engine != Engine::Both {
                figure.exact = None;
                figure.p_value = None;
            }
            figures.push(figure);
        }
        Odds {
            figures,
            trials: Some(trials),
        }
    }
}

/// What mechanics must have in common for one exact walk to answer them all.
#[derive(PartialEq, Eq, Hash)]
enum WalkKey {
    Shared(TransitionKey),
    /// The mechanic at this index shares its walk with no other.
    Unshared(usize),
}

/// Groups the indices of mechanics that differ only in their number of rolls, the shortest first.
fn group_by_shared_walk(mechanics: &[&dyn Mechanic]) -> Vec<Vec<usize>> {
    let mut groups = IndexMap::<WalkKey, Vec<usize>, FxBuildHasher>::default();
    for (index, mechanic) in mechanics.iter().enumerate() {
        let key = match mechanic.transition_key() {
            Some(key) => WalkKey::Shared(key),
            None => WalkKey::Unshared(index),
        };
        groups.entry(key).or_default().push(index);
    }
    for group in groups.values_mut() {
        group.sort_by_key(|&index| mechanics[index].max_rolls());
    }
    groups.into_values().collect()
}

fn odds_from_exact(mechanic: &dyn Mechanic, endings: &Endings, wanted: MetricFilter) -> Odds {
    let mut metrics = mechanic.metrics();
    metrics.retain(wanted);
    let mut figures = Vec::with_capacity(metrics.len());
    for metric in metrics {
        let moments = Moments::of(mechanic, &metric, endings);
        figures.push(Figure::exact(metric, moments));
    }
    Odds {
        figures,
        trials: None,
    }
}

/// Sums the sizes of some mechanics, which is the unit of progress.
pub(super) fn total_size(mechanics: &[&dyn Mechanic]) -> f64 {
    mechanics
        .iter()
        .map(|mechanic| mechanic.size() as f64)
        .sum()
}
