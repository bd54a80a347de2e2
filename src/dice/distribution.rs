//! The exact chance of each outcome of a roll.

use std::collections::BTreeMap;

use super::roll::{Outcome, Roll, Scoring};

/// One die's chain of added dice is followed until less than this chance is left over.
const NEGLIGIBLE_CHAIN: f64 = 1e-17;

impl Roll {
    /// Chances by [`Outcome::rank`], up to [`Roll::most`]. What cannot happen is exactly 0.
    pub fn distribution(&self) -> Vec<f64> {
        let scoring = &self.scoring;
        let pool = usize::from(self.pool);
        let cancels = usize::from(scoring.one_cancels);
        let blank = f64::from(scoring.difficulty - 2) / 10.0;
        let hit = worth_of_a_hit(scoring);

        // Nets are stored from `-floor` up. One at the top stays a best result whatever follows.
        let floor = pool * cancels;
        let top = 2 * floor + usize::from(self.most()) + scoring.shift.unsigned_abs() as usize;
        let place = |net: i32| ((net + floor as i32).max(0) as usize).min(top);

        // Rolls with no hit yet are kept apart, by their number of 1s, since they may botch.
        let mut missed = vec![1.0];
        let mut scored = vec![0.0; top + 1];
        for _ in 0..pool {
            let mut next = vec![0.0; top + 1];
            let mut spread = |net: i32, chance: f64, worths: &[(i32, f64)]| {
                for (worth, likelihood) in worths {
                    next[place(net + worth)] += chance * likelihood;
                }
            };
            for (index, &chance) in scored.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
                let net = index as i32 - floor as i32;
                spread(net, chance, &hit);
                spread(net, chance, &[(0, blank), (-(cancels as i32), 0.1)]);
            }
            let mut next_missed = vec![0.0; missed.len() + 1];
            for (ones, &chance) in missed.iter().enumerate() {
                spread(-((ones * cancels) as i32), chance, &hit);
                next_missed[ones] += chance * blank;
                next_missed[ones + 1] += chance * 0.1;
            }
            (scored, missed) = (next, next_missed);
        }

        let best = Outcome::Net(self.most()).rank();
        let mut chances = vec![0.0; best + 1];
        for (ones, chance) in missed.iter().enumerate() {
            chances[scoring.outcome(-((ones * cancels) as i32), false, ones > 0).rank()] += chance;
        }
        for (index, chance) in scored.iter().enumerate() {
            let outcome = scoring.outcome(index as i32 - floor as i32, true, false);
            chances[outcome.rank().min(best)] += chance;
        }
        chances
    }
}

/// The chance that a die hits and, with all the dice that it adds, comes to each worth.
fn worth_of_a_hit(scoring: &Scoring) -> Vec<(i32, f64)> {
    let mut settled = BTreeMap::new();
    let mut open = BTreeMap::from([(0, 1.0)]);
    let mut is_added = false;
    while open.values().sum::<f64>() > NEGLIGIBLE_CHAIN {
        let lowest = if is_added { 1 } else { scoring.difficulty };
        for (worth, chance) in std::mem::take(&mut open) {
            for face in lowest..=10 {
                let chains = if scoring.adds_a_die(face) { &mut open } else { &mut settled };
                *chains.entry(worth + scoring.worth(face, is_added)).or_insert(0.0) +=
                    chance / 10.0;
            }
        }
        is_added = true;
    }
    settled.into_iter().collect()
}
