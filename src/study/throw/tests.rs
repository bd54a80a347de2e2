//! Many throws agree with the exact odds, and the faces of each come to its result.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::Throw;
use crate::dice::{DieEffect, DieOrigin, PackedDice, ThrownRoll};
use crate::engine::{Engine, PlayedAttempt, Progress, Runner, Settings};
use crate::mechanic::Mechanic;
use crate::question::Question;
use crate::rulebook::Rulebook;

const THROWS: u64 = 6000;
/// A figure is disputed if it is this many standard errors from the exact value.
const MAX_ERRORS: f64 = 4.5;

const LINES: &[&str] = &[
    "roll 6 8",
    "roll 5 6 --with specialty --with willpower-point",
    "roll 4 6 --helper 3 --helper 2",
    "roll 4 6 --helper 3 --set teamwork.style=successes-become-dice",
    "roll 7 --rules v5 --hunger 2 --with willpower-point",
    "roll 11 --rules exalted --with double-9s --with reroll-ones",
    "roll 5 --rules chronicles",
    "roll 6 7 --rules revised --with specialty",
    "roll 6 7 --set dice.botch=net-negative --set dice.tens-cancel-ones=true --set dice.worth.2=-1",
    "roll 12 7 --set dice.reroll=failures --set dice.reroll-limit=2 --set dice.again=9",
    "roll 6 7 --set dice.reroll=ones --set dice.willpower=reroll --with willpower-point",
    "counter 6 3 --spend 2",
    "counter 6 --caster-pool 5 --awareness 3 --helper mage:3",
    "counter 4 --action anti-magick --caster-pool 4",
    "counter 6 vs Celerity 3",
    "strip 6 --casts 2",
    "strip 5 --action purge --casts 3 --effect Blur:4 --held-wits 2",
    "strip 6 --effect Shield:3 --effect Hex:area:harmful",
    "suppress 6",
    "unweave 6 4 --willpower 5 --spend 2 --budget 5",
    "unweave 5 4 --willpower 4 --helper 3",
    "contest 6 vs 5",
    "roll 4 --rules chronicles --with blighted --with rote",
    "roll 5 --rules v5 --hunger 2 --set dice.roll-twice=best",
    "counter 6 2 --set counter.reflect-margin=1 --set counter.on-botch=strengthen",
    "strip 6 --casts 2 --effect Shield:3 --effect Blur:1 --set strip.successes=one",
    "extended 4 6 4 --set retry.difficulty-change=1",
];

fn exact_runner() -> Runner {
    let settings = Settings::default().engine(Engine::Exact).threads(1);
    Runner::new(settings, Progress::default()).unwrap()
}

fn mechanic_of(line: &str) -> Box<dyn Mechanic> {
    let question = Question::from_line(line).expect(line);
    let rulebook = match &question.rules.name {
        Some(name) => Rulebook::all_built_in()
            .find(|book| book.name == *name)
            .unwrap()
            .clone(),
        None => Rulebook::default_for(&question.situation).unwrap(),
    };
    let rulebook = rulebook.with_overrides(&question.rules.overrides);
    let throw = Throw::play(&rulebook.expect(line), &question, &exact_runner(), 0, false);
    throw.expect(line).mechanic
}

/// Lists the metrics whose average over the attempts is too far from the exact value.
fn disputed_metrics(mechanic: &dyn Mechanic, attempts: &[PlayedAttempt]) -> Vec<String> {
    let endings: Vec<_> = attempts.iter().map(|played| (played.ending, 1.0)).collect();
    let mut disputed = Vec::new();
    for figure in &exact_runner().exact_odds(&[mechanic])[0].figures {
        let Some(exact) = figure.estimate.value else {
            continue;
        };
        let sums = mechanic.sums(&figure.metric, &endings);
        let mean = sums.sum / sums.weight;
        let variance = if figure.metric.is_chance() {
            exact * (1.0 - exact)
        } else {
            sums.sum_of_squares / sums.weight - mean * mean
        };
        // The last term allows for a very rare ending that comes up once or twice.
        let allowed = MAX_ERRORS * (variance.max(0.0) / sums.weight).sqrt() + 2.0 / sums.weight;
        if (mean - exact).abs() > allowed {
            disputed.push(format!("{}: {mean} for {exact}", figure.metric.key()));
        }
    }
    disputed
}

#[test]
fn throws_from_neighbouring_seeds_agree_with_the_exact_odds() {
    for line in LINES {
        let mechanic = mechanic_of(line);
        let attempts: Vec<_> = (0..THROWS)
            .map(|seed| PlayedAttempt::with_seed(mechanic.as_ref(), seed))
            .collect();
        let disputed = disputed_metrics(mechanic.as_ref(), &attempts);
        assert!(disputed.is_empty(), "{line}: {disputed:?}");
    }
}

#[test]
fn that_check_catches_a_die_on_which_a_quarter_of_the_ones_are_tens() {
    let mut random = StdRng::seed_from_u64(1);
    let mut biased_face = || match random.random_range(1..=10) {
        1 if random.random_bool(0.25) => 10,
        face => face,
    };
    for line in ["roll 6 8", "counter 6 3 --spend 2", "suppress 6"] {
        let mechanic = mechanic_of(line);
        let mut attempts = Vec::new();
        for _ in 0..THROWS {
            let mut throw = |count| PackedDice::from_fn(count, &mut biased_face);
            attempts.push(PlayedAttempt::with_dice(mechanic.as_ref(), &mut throw));
        }
        let disputed = disputed_metrics(mechanic.as_ref(), &attempts);
        assert!(!disputed.is_empty(), "{line}");
    }
}

fn check_marks(thrown: &ThrownRoll) {
    let scoring = &thrown.roll.scoring;
    let count_from = |origin| {
        thrown
            .dice
            .iter()
            .filter(|die| die.origin == origin)
            .count()
    };
    let count_with = |effect| thrown.dice_with(effect).count();
    let exploded = thrown.dice.iter().filter(|die| die.explodes).count();
    let pool = count_from(DieOrigin::Pool) + count_from(DieOrigin::Hunger);
    assert_eq!(pool, usize::from(thrown.roll.pool), "{thrown:?}");
    assert_eq!(count_from(DieOrigin::Added), exploded, "{thrown:?}");
    let rerolled = count_with(DieEffect::Rerolled);
    assert_eq!(count_from(DieOrigin::Reroll), rerolled, "{thrown:?}");

    let worth: i32 = thrown.dice.iter().map(|die| die.worth).sum();
    let pair_bonus = (thrown.tens() / 2) as i32 * i32::from(scoring.pair_bonus);
    let any_hit = count_with(DieEffect::Hit) > 0;
    let any_one = count_with(DieEffect::One) > 0;
    let outcome = scoring.outcome(worth + pair_bonus, any_hit, any_one);
    assert_eq!(outcome, thrown.result.outcome, "{thrown:?}");
}

#[test]
fn the_marks_on_the_dice_add_up_to_the_result_of_each_roll() {
    for line in LINES {
        let mechanic = mechanic_of(line);
        for seed in 0..500 {
            for played in PlayedAttempt::with_seed(mechanic.as_ref(), seed).rolls {
                check_marks(&played.thrown);
            }
        }
    }
}
