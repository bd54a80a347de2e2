//! Odds by brute force, with scoring of their own, and a way to hold both engines against them.

use std::collections::BTreeMap;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::support::*;

/// The score of a botch. Any other score is a number of successes.
pub const BOTCH: i32 = -1;

/// The chance of each score.
pub type Scores = BTreeMap<i32, f64>;

/// Chooses the parts of one random case, and gathers the command line that asks it.
pub struct CaseMaker {
    random: StdRng,
    pub line: String,
}

impl CaseMaker {
    pub fn new(command: &str, seed: u64) -> CaseMaker {
        CaseMaker {
            random: StdRng::seed_from_u64(seed),
            line: command.into(),
        }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.random_range(0..choices.len())]
    }

    pub fn add(&mut self, words: impl AsRef<str>) {
        self.line += &format!(" {}", words.as_ref());
    }

    /// Picks a value for a rulebook key.
    pub fn key<T: Copy + ToString>(&mut self, key: &str, choices: &[T]) -> T {
        let value = self.pick(choices);
        self.add(format!("--set {key}={}", value.to_string()));
        value
    }

    /// Picks a number for a flag. With 0 the flag is left out.
    pub fn flag(&mut self, flag: &str, choices: &[i32]) -> i32 {
        let value = self.pick(choices);
        if value > 0 {
            self.add(format!("--{flag} {value}"));
        }
        value
    }
}

pub struct HouseDice {
    one_cancels: i32,
    ten_counts: i32,
    botch: &'static str,
    roll_twice: &'static str,
}

impl HouseDice {
    pub fn any(case: &mut CaseMaker) -> HouseDice {
        HouseDice {
            one_cancels: case.key("dice.one-cancels", &[1, 1, 2, 0]),
            ten_counts: case.key("dice.ten-counts", &[1, 2, 3]),
            botch: case.key("dice.botch", &["no-hits", "net-negative"]),
            roll_twice: case.key("dice.roll-twice", &["never", "best", "worst"]),
        }
    }

    /// Scores every throw. `automatic` successes are added last, and rule out a botch.
    pub fn scores(&self, pool: i32, difficulty: i32, automatic: i32) -> Scores {
        let mut once = Scores::new();
        for faces in all_throws(pool as u32) {
            let score = self.score(&faces, difficulty.clamp(2, 10), automatic);
            *once.entry(score).or_default() += 0.1f64.powi(pool);
        }
        match self.roll_twice {
            "best" => combine(&once, &once, i32::max),
            "worst" => combine(&once, &once, i32::min),
            _ => once,
        }
    }

    fn score(&self, faces: &[i32], difficulty: i32, automatic: i32) -> i32 {
        let mut net = 0;
        for &face in faces {
            net += match face {
                1 => -self.one_cancels,
                10 => self.ten_counts,
                _ => i32::from(face >= difficulty),
            };
        }
        let is_botch = match self.botch {
            "no-hits" => faces.contains(&1) && faces.iter().all(|&face| face < difficulty),
            _ => net < 0,
        };
        if is_botch && automatic == 0 {
            BOTCH
        } else {
            net.max(0) + automatic
        }
    }
}

fn combine(first: &Scores, second: &Scores, join: impl Fn(i32, i32) -> i32) -> Scores {
    let mut scores = Scores::new();
    for (&one, one_chance) in first {
        for (&other, other_chance) in second {
            *scores.entry(join(one, other)).or_default() += one_chance * other_chance;
        }
    }
    scores
}

/// At most one helper, who adds successes.
pub struct HouseTeam {
    helper_pool: i32,
    botch_spoils: bool,
}

impl HouseTeam {
    pub fn any(case: &mut CaseMaker) -> HouseTeam {
        HouseTeam {
            helper_pool: case.flag("helper", &[0, 0, 1, 2]),
            botch_spoils: case.key("teamwork.on-botch", &["nothing", "spoils"]) == "spoils",
        }
    }

    pub fn scores(&self, lead: Scores, dice: &HouseDice, helper_difficulty: i32) -> Scores {
        if self.helper_pool == 0 {
            return lead;
        }
        let helper = dice.scores(self.helper_pool, helper_difficulty, 0);
        combine(&lead, &helper, |lead, helper| {
            let total = lead.max(0) + helper.max(0);
            let is_botch = if self.botch_spoils {
                lead == BOTCH || helper == BOTCH
            } else {
                lead == BOTCH && total == 0
            };
            if is_botch { BOTCH } else { total }
        })
    }
}

/// Points that buy successes, before the roll or after it.
pub struct HouseSpend {
    pub points: i32,
    pub successes_each: i32,
    pub is_after: bool,
    /// The name of the metric for what a sorcerer pays.
    pub cost_metric: &'static str,
}

impl HouseSpend {
    pub fn any(case: &mut CaseMaker) -> HouseSpend {
        case.add("--set spend.lowers-by=0 --set resource.essence.label=Essence");
        let cost_metric = match case.key("action.sorcerer.spends", &["mana", "essence"]) {
            "mana" => "mean_cost[mana]",
            _ => "mean_cost[essence]",
        };
        HouseSpend {
            points: case.flag("spend", &[0, 1, 2, 3]),
            successes_each: case.key("spend.adds-successes", &[1, 1, 2, 3]),
            is_after: case.key("spend.when", &["before", "after", "after"]) == "after",
            cost_metric,
        }
    }

    /// Gives the points that are paid before a roll, out of those that are available.
    pub fn paid_before(&self, available: i32) -> i32 {
        if self.is_after {
            0
        } else {
            self.points.min(available)
        }
    }

    /// Tries each number of points in turn, and gives the first that reaches `needed`, or else 0.
    pub fn paid_after(&self, score: i32, needed: i32, available: i32) -> i32 {
        if !self.is_after || score == BOTCH {
            return 0;
        }
        let mut tries = 0..=self.points.min(available);
        let is_enough = |points: &i32| score + points * self.successes_each >= needed;
        tries.find(is_enough).unwrap_or(0)
    }
}

/// The value that each metric should have, summed over the ways that an attempt can end.
#[derive(Default)]
pub struct ExpectedFigures(BTreeMap<String, f64>);

impl ExpectedFigures {
    pub fn add(&mut self, metric: impl Into<String>, chance: f64, value: impl Into<i32>) {
        *self.0.entry(metric.into()).or_default() += chance * f64::from(value.into());
    }

    pub fn assert_both_engines_agree(&self, dir: &TestDir, line: &str) {
        println!("{line}");
        let rows = dir.csv_rows(&format!("{line} --engine both --trials 20k --threads 1"));
        for (metric, &expected) in &self.0 {
            println!("  {metric}");
            let row = rows.metric(metric);
            assert_close(row.number("exact"), expected);
            row.assert_estimates("value", expected);
        }
    }
}
