//! The chance to unweave an effect that is known only by its caster's dice, from one walk.
//!
//! An unweaving makes the same rolls whatever successes it needs, and only stops sooner if it needs
//! fewer. So the attempt on the strongest effect also shows how each weaker one would have gone.
//! That does not hold under a time limit, with helpers, or where points are spent after the roll.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::dice::{Outcome, Roll};
use crate::mechanic::{Mechanic, Metric, PackedState};

/// The chance of each state, together with the most successes that were held on the way to it.
type StateChances = IndexMap<(PackedState, u16), f64, FxBuildHasher>;

/// Works out such chances, and keeps the distributions of the rolls that it has met.
#[derive(Default)]
pub struct AnyStrengthWalker {
    distributions: FxHashMap<Roll, Vec<f64>>,
}

impl AnyStrengthWalker {
    /// Gives the chance of success, given that the caster scored. `strongest` is the attempt on the
    /// most successes that they can score.
    pub fn chance_to_unweave(&mut self, caster: Roll, strongest: &dyn Mechanic) -> Option<f64> {
        let most_needed = strongest.measure(&Metric::Needed, strongest.start())?;
        let most_needed = usize::try_from(most_needed).ok()?;
        let extra_needed = most_needed.checked_sub(caster.max_successes().into())?;
        let chances_to_reach = self.chances_to_reach(strongest, most_needed);

        let mut cast = 0.0;
        let mut unwoven = 0.0;
        for (rank, chance) in self.distribution(caster).iter().enumerate() {
            let strength = usize::from(Outcome::from_rank(rank).successes());
            if strength > 0 {
                cast += chance;
                unwoven += chance * chances_to_reach.get(strength + extra_needed)?;
            }
        }
        (cast > 0.0).then(|| unwoven / cast)
    }

    /// Gives the chance that an attempt ever holds each number of successes, or more.
    fn chances_to_reach(&mut self, attempt: &dyn Mechanic, needed: usize) -> Vec<f64> {
        let mut chances = vec![0.0; needed + 1];
        let mut states = StateChances::from_iter([((attempt.start(), 0), 1.0)]);
        let mut next_states = StateChances::default();
        for rolls_left in (0..=attempt.max_rolls()).rev() {
            for ((state, most_held), chance) in states.drain(..) {
                let next_roll = if rolls_left > 0 {
                    attempt.roll(state)
                } else {
                    None
                };
                let Some(roll) = next_roll else {
                    chances[usize::from(most_held)] += chance;
                    continue;
                };
                for (rank, rank_chance) in self.distribution(roll).iter().enumerate() {
                    let next = attempt.after(state, rank);
                    let most_held = most_held.max(attempt.progress(next).unwrap_or(0));
                    *next_states.entry((next, most_held)).or_default() += chance * rank_chance;
                }
            }
            std::mem::swap(&mut states, &mut next_states);
        }

        for successes in (0..needed).rev() {
            chances[successes] += chances[successes + 1];
        }
        // Dividing by the total makes what is certain exactly 1.
        let total = chances[0];
        chances.iter().map(|chance| chance / total).collect()
    }

    fn distribution(&mut self, roll: Roll) -> &[f64] {
        let entry = self.distributions.entry(roll);
        entry.or_insert_with(|| roll.distribution())
    }
}
