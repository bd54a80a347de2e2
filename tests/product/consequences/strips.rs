//! Dispels under random mixes of rules, against brute force.

use super::brute_force::*;
use crate::support::*;

struct StripCase {
    dice: HouseDice,
    pool: i32,
    sharing: &'static str,
    wears_down: bool,
    on_botch: &'static str,
    retry_change: i32,
    /// Whether each effect is harmful, and whether the action can remove it.
    effects: Vec<(bool, bool)>,
}

impl StripCase {
    fn after_cast(&self, before: &[i32], score: i32) -> Vec<i32> {
        let mut strengths = before.to_vec();
        if score == BOTCH {
            let gain = i32::from(self.on_botch == "strengthen");
            let after_gain = |&strength: &i32| if strength > 0 { strength + gain } else { 0 };
            return before.iter().map(after_gain).collect();
        }
        let mut order = self.targets(before);
        match self.sharing {
            "weakest-first" => order.sort_by_key(|&index| before[index]),
            _ => order.sort_by_key(|&index| -before[index]),
        }
        let mut left = score;
        for index in order {
            if left < before[index] && !self.wears_down {
                continue;
            }
            let used = left.min(before[index]);
            strengths[index] -= used;
            match self.sharing {
                "each" => {}
                "one" => break,
                _ => left -= used,
            }
        }
        strengths
    }

    /// Lists the effects that still stand, and that the action can remove.
    fn targets(&self, strengths: &[i32]) -> Vec<usize> {
        let indexes = 0..strengths.len();
        indexes
            .filter(|&index| self.effects[index].1 && strengths[index] > 0)
            .collect()
    }

    fn follow(
        &self,
        strengths: &[i32],
        [casts_left, failures]: [i32; 2],
        chance: f64,
        figures: &mut ExpectedFigures,
    ) {
        if casts_left == 0 || self.targets(strengths).is_empty() {
            return self.add_ending(strengths, chance, figures);
        }
        figures.add("mean_casts", chance, 1);
        let difficulty = 6 + self.retry_change * failures;
        for (score, score_chance) in self.dice.scores(self.pool, difficulty, 0) {
            let is_over = score == BOTCH && self.on_botch == "end";
            let casts_left = if is_over { 0 } else { casts_left - 1 };
            let failures = failures + i32::from(score <= 0);
            let after = self.after_cast(strengths, score);
            self.follow(
                &after,
                [casts_left, failures],
                chance * score_chance,
                figures,
            );
        }
    }

    /// The bearer is an enemy, so the helpful effects are the ones that should go.
    fn add_ending(&self, strengths: &[i32], chance: f64, figures: &mut ExpectedFigures) {
        let mut is_clean = true;
        let mut has_collateral = false;
        for (index, (&strength, &(is_harmful, _))) in
            strengths.iter().zip(&self.effects).enumerate()
        {
            figures.add(format!("stripped[E{index}]"), chance, strength == 0);
            if self.wears_down {
                figures.add(format!("mean_remaining[E{index}]"), chance, strength);
            }
            is_clean &= is_harmful == (strength > 0);
            has_collateral |= is_harmful && strength == 0;
        }
        figures.add("clean", chance, is_clean);
        figures.add("collateral", chance, has_collateral);
    }
}

#[test]
fn dispels_agree_with_brute_force() {
    let dir = TestDir::new();
    for seed in 0..50 {
        let mut case = CaseMaker::new("strip --action dispel", seed);
        let removes = case.key(
            "action.dispel.strip.removes",
            &["everything", "everything", "helpful"],
        );
        let mut strengths = Vec::new();
        let mut effects = Vec::new();
        for index in 0..case.pick(&[2, 3, 4]) {
            let strength = case.pick(&[1, 1, 2, 2, 3, 4]);
            let is_harmful = case.pick(&[false, false, true]);
            let sort = if is_harmful { ":harmful" } else { "" };
            case.add(format!("--effect E{index}:{strength}{sort}"));
            strengths.push(strength);
            effects.push((is_harmful, removes == "everything" || !is_harmful));
        }
        let key = case.pick(&["strip.successes", "action.dispel.strip.successes"]);
        let sharing = case.key(key, &["each", "weakest-first", "strongest-first", "one"]);
        let strip = StripCase {
            dice: HouseDice::any(&mut case),
            pool: case.flag("pool", &[2, 3]),
            sharing,
            wears_down: sharing != "one"
                && case.key("action.dispel.strip.wears-down", &[false, true]),
            on_botch: case.key("strip.on-botch", &["nothing", "end", "strengthen"]),
            retry_change: case.key("retry.difficulty-change", &[0, 1]),
            effects,
        };
        // A cast costs 2 quintessence.
        let casts = case
            .flag("casts", &[1, 2, 3])
            .min(case.flag("budget", &[4, 20]) / 2);
        let mut figures = ExpectedFigures::default();
        strip.follow(&strengths, [casts, 0], 1.0, &mut figures);
        figures.assert_both_engines_agree(&dir, &case.line);
    }
}

#[test]
fn twelve_effects_can_share_successes_and_far_more_are_refused() {
    let dir = TestDir::new();
    let line = |effects: i32| {
        let effects: String = (1..=effects)
            .map(|n| format!(" --effect E{n}:{n}"))
            .collect();
        format!("strip --pool 30 --casts 12 --set strip.successes=one{effects}")
    };
    assert!(dir.exact_value(&line(12), "stripped[E12]") > 0.99);
    dir.assert_fails(&line(30), 2, &["Use fewer effects or casts"]);
}
