//! Unweavings under random mixes of rules, against brute force.

use super::brute_force::*;
use crate::support::*;

const DIFFICULTY: i32 = 7;

struct UnweavingCase {
    dice: HouseDice,
    team: HouseTeam,
    spend: HouseSpend,
    pool: i32,
    needed: i32,
    sacrifice: i32,
    on_botch: &'static str,
    retry_change: i32,
}

/// One way that the rolls so far may have gone.
#[derive(Clone, Copy)]
struct UnweavingSoFar {
    chance: f64,
    rolls_left: i32,
    failures: i32,
    progress: i32,
    /// The points in hand, less the sacrifice.
    available: i32,
}

impl UnweavingCase {
    fn follow(&self, so_far: UnweavingSoFar, figures: &mut ExpectedFigures) {
        if so_far.rolls_left == 0 {
            figures.add("out_of_rolls", so_far.chance, 1);
            return;
        }
        let spend = &self.spend;
        let paid_before = spend.paid_before(so_far.available);
        let difficulty = DIFFICULTY + self.retry_change * so_far.failures;
        let lead = self
            .dice
            .scores(self.pool, difficulty, paid_before * spend.successes_each);
        for (score, score_chance) in self.team.scores(lead, &self.dice, DIFFICULTY) {
            let chance = so_far.chance * score_chance;
            let missing = self.needed - so_far.progress;
            let paid_after = spend.paid_after(score, missing, so_far.available);
            let is_done = score + paid_after * spend.successes_each >= missing;
            let is_botched = score == BOTCH && self.on_botch == "end";
            figures.add("success", chance, is_done);
            figures.add("botched", chance, is_botched);
            figures.add("mean_rolls", chance, 1);
            let paid = paid_before + paid_after + self.sacrifice * i32::from(is_done);
            figures.add(spend.cost_metric, chance, paid);
            if is_done || is_botched {
                continue;
            }
            let is_reset = score == BOTCH && self.on_botch == "reset";
            let next = UnweavingSoFar {
                chance,
                rolls_left: so_far.rolls_left - 1,
                failures: so_far.failures + i32::from(score <= 0),
                progress: if is_reset {
                    0
                } else {
                    so_far.progress + score.max(0)
                },
                available: so_far.available - paid_before,
            };
            self.follow(next, figures);
        }
    }
}

#[test]
fn unweavings_agree_with_brute_force() {
    let dir = TestDir::new();
    for seed in 0..40 {
        let mut case = CaseMaker::new("unweave --action sorcerer", seed);
        case.flag("difficulty", &[DIFFICULTY]);
        let unweaving = UnweavingCase {
            dice: HouseDice::any(&mut case),
            team: HouseTeam::any(&mut case),
            spend: HouseSpend::any(&mut case),
            pool: case.flag("pool", &[1, 2, 3]),
            needed: case.flag("spell", &[3, 4, 6]),
            sacrifice: case.flag("imbued", &[0, 1]),
            on_botch: case.key("unweave.on-botch", &["end", "reset", "ignore"]),
            retry_change: case.key("retry.difficulty-change", &[0, 1]),
        };
        let start = UnweavingSoFar {
            chance: 1.0,
            rolls_left: case.flag("willpower", &[2, 3]),
            failures: 0,
            progress: 0,
            available: case.flag("budget", &[1, 2, 4, 20]) - unweaving.sacrifice,
        };
        let mut figures = ExpectedFigures::default();
        unweaving.follow(start, &mut figures);
        figures.assert_both_engines_agree(&dir, &case.line);
    }
}

#[test]
fn compulsory_costs_leave_less_to_spend_after_a_later_roll() {
    // Each roll costs 1 of the 3 vitae. One die at difficulty 6 and 2 points cannot make 4, and
    // the second roll has only 1 point to add to two dice.
    let dir = TestDir::new();
    let line = format!(
        "unweave --action vampire-untrained --pool 1 --difficulty 6 --willpower 2 --spend 3 \
         --budget 3 {}",
        super::SPEND_AFTER
    );
    assert_close(
        dir.exact_value(&format!("{line} --spell 4"), "success"),
        0.0,
    );
    // With 3 needed, a first hit is enough. After a miss, one hit and one point are not.
    assert_close(
        dir.exact_value(&format!("{line} --spell 3"), "success"),
        0.5,
    );
}
