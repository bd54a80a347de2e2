//! Counters under random mixes of rules, against brute force.

use super::brute_force::*;
use crate::support::*;

/// A sorcerer's difficulty. A helper counters for another, which is 1 harder.
const DIFFICULTY: i32 = 8;

/// The spell, and the rules by which it is countered.
struct Opposition {
    /// The chance of each strength or rating.
    strengths: Scores,
    /// It is `None` for a rolled spell.
    unrolled_level: Option<i32>,
    cancels: &'static str,
    botch_strengthens: bool,
    /// It is 0 if nothing is reflected.
    reflect_margin: i32,
}

impl Opposition {
    fn any(case: &mut CaseMaker, dice: &HouseDice) -> Opposition {
        let ways = ["one-for-one", "all-or-nothing", "must-exceed"];
        let mut cancels = case.key("counter.cancels", &ways);
        let unrolled = case.key("counter.unrolled", &["lowers-rating", "all-or-nothing"]);
        let on_botch = case.key("counter.on-botch", &["nothing", "strengthen"]);
        let reflect_margin = case.key("counter.reflect-margin", &["false", "1", "2"]);

        let mut unrolled_level = None;
        let strengths = match case.pick(&["known", "rolled", "unrolled"]) {
            "known" => Scores::from([(case.flag("spell", &[1, 2, 3, 4]), 1.0)]),
            "rolled" => dice.scores(case.flag("caster-pool", &[2, 3]), 6, 0),
            _ => {
                unrolled_level = Some(case.flag("level", &[1, 2, 3]));
                cancels = if unrolled == "lowers-rating" {
                    ways[0]
                } else {
                    ways[1]
                };
                Scores::from([(case.flag("rating", &[3, 4]), 1.0)])
            }
        };
        Opposition {
            strengths,
            unrolled_level,
            cancels,
            botch_strengthens: on_botch == "strengthen" && unrolled_level.is_none(),
            reflect_margin: reflect_margin.parse().unwrap_or(0),
        }
    }

    fn needed(&self, strength: i32) -> i32 {
        match self.unrolled_level {
            Some(level) => strength - level + 1,
            None => strength + i32::from(self.cancels == "must-exceed"),
        }
    }

    fn add_ending(&self, figures: &mut ExpectedFigures, chance: f64, strength: i32, score: i32) {
        let spare = score - self.needed(strength);
        let left = if score == BOTCH {
            strength + i32::from(self.botch_strengthens)
        } else if spare >= 0 || self.cancels == "one-for-one" {
            (strength - score).max(0)
        } else {
            strength
        };
        figures.add("stopped", chance, spare >= 0);
        figures.add("weakened", chance, spare < 0 && left < strength);
        figures.add("untouched", chance, left >= strength);
        figures.add("botch", chance, score == BOTCH);
        figures.add("mean_remaining", chance, left);
        figures.add(format!("remaining[{left}]"), chance, 1);
        if self.reflect_margin > 0 {
            figures.add("reflected", chance, spare >= self.reflect_margin);
        }
    }
}

#[test]
fn counters_agree_with_brute_force() {
    let dir = TestDir::new();
    for seed in 0..60 {
        let mut case = CaseMaker::new("counter --action sorcerer", seed);
        let dice = HouseDice::any(&mut case);
        let team = HouseTeam::any(&mut case);
        let spend = HouseSpend::any(&mut case);
        let opposition = Opposition::any(&mut case, &dice);
        let pool = case.flag("pool", &[1, 2, 3, 4]);

        let paid_before = spend.paid_before(spend.points);
        let lead = dice.scores(pool, DIFFICULTY, paid_before * spend.successes_each);
        let scores = team.scores(lead, &dice, DIFFICULTY + 1);
        let mut figures = ExpectedFigures::default();
        for (&strength, &strength_chance) in &opposition.strengths {
            if strength <= 0 {
                figures.add("fizzled", strength_chance, 1);
                figures.add("remaining[0]", strength_chance, 1);
                continue;
            }
            for (&score, score_chance) in &scores {
                let chance = strength_chance * score_chance;
                let paid_after = spend.paid_after(score, opposition.needed(strength), spend.points);
                let score = score + paid_after * spend.successes_each;
                opposition.add_ending(&mut figures, chance, strength, score);
                figures.add(spend.cost_metric, chance, paid_before + paid_after);
            }
        }
        figures.assert_both_engines_agree(&dir, &case.line);
    }
}

#[test]
fn anti_magick_rolls_twice_but_neither_reflects_nor_feeds_the_spell() {
    let dir = TestDir::new();
    for seed in 0..8 {
        let mut case = CaseMaker::new("counter --action anti-magick --pool 3", seed);
        case.add(
            "--caster-pool 3 --set counter.reflect-margin=1 --set counter.on-botch=strengthen",
        );
        let dice = HouseDice::any(&mut case);
        let mut figures = ExpectedFigures::default();
        for (score, hinder_chance) in dice.scores(3, 8, 0) {
            for (strength, cast_chance) in dice.scores(3, 6 + score.max(0), 0) {
                figures.add("fizzled", hinder_chance * cast_chance, strength <= 0);
                figures.add(
                    "mean_remaining",
                    hinder_chance * cast_chance,
                    strength.max(0),
                );
            }
        }
        figures.assert_both_engines_agree(&dir, &case.line);
    }
}

#[test]
fn of_two_equal_rolls_with_hunger_the_first_is_kept() {
    // Under V5's dice, the first of the two dice is the Hunger die.
    let successes = |faces: &[i32]| match faces {
        [10, 10] => 4,
        _ => faces.iter().filter(|&&face| face >= 6).count(),
    };
    let dir = TestDir::new();
    for kept in ["best", "worst"] {
        let mut figures = ExpectedFigures::default();
        for faces in all_throws(4) {
            let (first, second) = faces.split_at(2);
            let keeps_second = match kept {
                "best" => successes(second) > successes(first),
                _ => successes(second) < successes(first),
            };
            let roll = if keeps_second { second } else { first };
            figures.add("messy_critical[2]", 1e-4, roll == [10, 10]);
            figures.add(
                "bestial_failure[2]",
                1e-4,
                successes(roll) < 2 && roll[0] == 1,
            );
        }
        let line = format!("roll --rules v5 --pool 2 --hunger 1 --set dice.roll-twice={kept}");
        figures.assert_both_engines_agree(&dir, &line);
    }
}
