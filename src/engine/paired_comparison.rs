//! Comparing pairs of mechanics. Both sides meet the same dice, which narrows the interval of a
//! simulated difference.

use std::collections::BTreeMap;

use super::prepared_mechanic::PreparedMechanic;
use super::runner::{MetricFilter, Odds, Runner, total_size};
use super::settings::{Effort, Engine};
use super::simulate::JointEndings;
use crate::error::Result;
use crate::mechanic::{Mechanic, Metric};
use crate::stats::interval::max_unseen_chance;
use crate::stats::{Estimate, Figure, endings_of_side, paired_margin};

/// The figures of a base and a variant, and how they differ.
pub struct OddsDifference {
    pub sides: [Odds; 2],
    /// The second side less the first, for each metric that both have.
    pub changes: Vec<(Metric, Estimate)>,
}

impl OddsDifference {
    /// Subtracts the figures. `margin_of` gives half the interval of a change, if it has one.
    fn new(
        mut sides: [Odds; 2],
        margin_of: impl Fn(&Figure, &Figure) -> Option<f64>,
    ) -> OddsDifference {
        // Rules that never reflect a spell list no such figure, and yet can be compared by it.
        if sides
            .iter()
            .any(|side| side.figure(&Metric::Reflected).is_some())
        {
            for side in &mut sides {
                if side.figure(&Metric::Reflected).is_none() {
                    side.figures.push(Figure::impossible(Metric::Reflected));
                }
            }
        }
        let mut changes = Vec::new();
        for base in &sides[0].figures {
            let Some(variant) = sides[1].figure(&base.metric) else {
                continue;
            };
            let mut change = Estimate {
                is_chance: base.estimate.is_chance,
                ..Estimate::default()
            };
            if let Some(old) = base.estimate.value
                && let Some(new) = variant.estimate.value
            {
                let value = new - old;
                change.value = Some(value);
                change.interval =
                    margin_of(base, variant).map(|margin| (value - margin, value + margin));
            }
            changes.push((base.metric.clone(), change));
        }
        OddsDifference { sides, changes }
    }
}

impl Runner {
    /// Gives the `wanted` figures of both sides of each pair, and what changes between them.
    /// Progress advances by their sizes.
    pub fn differences(
        &self,
        pairs: &[[&dyn Mechanic; 2]],
        wanted: MetricFilter,
    ) -> Result<Vec<OddsDifference>> {
        let mechanics = pairs.as_flattened();
        if self.settings.engine == Engine::Exact {
            let odds = self.filtered_exact_odds(mechanics, wanted);
            let (odds_by_pair, _) = odds.as_chunks::<2>();
            let subtract = |sides: &[Odds; 2]| OddsDifference::new(sides.clone(), |_, _| None);
            return Ok(odds_by_pair.iter().map(subtract).collect());
        }

        let prepared = self.prepare(mechanics, wanted);
        let (prepared_pairs, _) = prepared.as_chunks::<2>();
        let mut differences = Vec::with_capacity(pairs.len());
        for (trials, indices) in self.group_pairs_by_trials(&prepared)? {
            let graphs: Vec<_> = indices
                .iter()
                .map(|&index| prepared_pairs[index].each_ref().map(|side| &side.graph))
                .collect();
            let work: f64 = indices.iter().map(|&index| total_size(&pairs[index])).sum();
            let on_progress = |share: f64| self.progress.advance(share * work);
            let joint_endings = self.simulator.count_jointly(&graphs, trials, on_progress);
            for (index, joint) in indices.into_iter().zip(joint_endings) {
                let difference =
                    self.simulated_difference(&prepared_pairs[index], &joint, trials, wanted);
                differences.push((index, difference));
            }
        }
        differences.sort_by_key(|(index, _)| *index);
        Ok(differences
            .into_iter()
            .map(|(_, difference)| difference)
            .collect())
    }

    /// Groups the indices of the pairs by the trials that they get. To meet a precision, a pair
    /// gets as many as the more demanding side needs by itself.
    fn group_pairs_by_trials(
        &self,
        sides: &[PreparedMechanic],
    ) -> Result<BTreeMap<u64, Vec<usize>>> {
        let trials_by_pair: Vec<u64> = match self.settings.effort {
            Effort::Trials(trials) => vec![trials; sides.len() / 2],
            Effort::Precision(_) => {
                let separate_odds = self.simulate(sides, 0.0)?;
                separate_odds
                    .chunks(2)
                    .filter_map(|pair| pair[0].trials.max(pair[1].trials))
                    .collect()
            }
        };
        let mut groups = BTreeMap::<u64, Vec<usize>>::new();
        for (index, trials) in trials_by_pair.into_iter().enumerate() {
            groups.entry(trials).or_default().push(index);
        }
        Ok(groups)
    }

    fn simulated_difference(
        &self,
        pair: &[PreparedMechanic; 2],
        joint: &JointEndings,
        trials: u64,
        wanted: MetricFilter,
    ) -> OddsDifference {
        let [base, variant] = pair;
        let mut sides = [
            self.odds_from_sample(base, &endings_of_side(joint, 0), trials),
            self.odds_from_sample(variant, &endings_of_side(joint, 1), trials),
        ];
        for side in &mut sides {
            side.keep_only(wanted);
        }
        let are_identical =
            base.graph.rolls == variant.graph.rolls && base.exact_endings == variant.exact_endings;
        OddsDifference::new(sides, |old, new| {
            let mechanics = [base.mechanic, variant.mechanic];
            let margin = paired_margin(mechanics, [&old.metric, &new.metric], joint)?;
            if are_identical || (old.estimate.is_certain && new.estimate.is_certain) {
                return Some(margin);
            }
            Some(margin.hypot(unseen_margin(pair, &old.metric, trials)))
        })
    }
}

/// Gives a margin for the differences that no trial showed. Sides that truly differ can happen to
/// match on every trial, and yet differ by much when they don't.
fn unseen_margin([base, variant]: &[PreparedMechanic; 2], metric: &Metric, trials: u64) -> f64 {
    let (Some(old), Some(new)) = (base.exact_moments(metric), variant.exact_moments(metric)) else {
        return 0.0;
    };
    let largest_change = (new.max - old.min).max(old.max - new.min);
    let counted_trials = trials as f64 * old.weight.min(new.weight);
    largest_change * max_unseen_chance(counted_trials)
}
