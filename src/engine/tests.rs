//! Tests of the simulator against the exact engine, with proof that the comparison can fail.

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rand_xoshiro::rand_core::Rng;
use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::graph::StateGraph;
use super::progress::Progress;
use super::random_streams::{DiceStream, StreamKey, seeder};
use super::runner::Runner;
use super::settings::{Engine, Settings};
use super::simulate::{Simulator, add_counts};
use super::worker_threads::WorkerThreads;
use crate::dice::{AboveMax, DiceRules, Outcome, PackedDice, Roll, RollTwice, WillpowerRule};
use crate::mechanic::paying::PaidRoll;
use crate::mechanic::retry::Retries;
use crate::mechanic::team::Team;
use crate::mechanic::team_roll::{Helpers, TeamBotch};
use crate::mechanic::unweave::{Unweave, UnweaveBotch};
use crate::mechanic::{Cost, LateSpend, Mechanic, Metric, PlainRoll};
use crate::stats::{EngineAgreement, Figure, Moments};
use crate::text::keyword_enum::Word;

/// A fit fails when luck would give one so poor less often than this.
const UNLIKELY: f64 = 1e-6;

/// Configures proptest to try the same cases on every run.
pub fn seeded_config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(10),
        failure_persistence: None,
        ..Default::default()
    }
}

fn any_word<W: Word + std::fmt::Debug>() -> impl Strategy<Value = W> {
    select(W::ALL)
}

/// Half of all rolls are made once.
const ROLL_TWICE: [RollTwice; 4] = [
    RollTwice::Never,
    RollTwice::Never,
    RollTwice::Best,
    RollTwice::Worst,
];

prop_compose! {
    pub fn any_roll(largest_pool: u16)(
        (one_cancels, ten_counts, roll_twice) in (0..=3u8, 1..=3u8, select(&ROLL_TWICE[..])),
        again in proptest::option::of(8..=10u8),
        rerolled_ones_cancel: bool,
        botch in any_word(),
        above_max in any_word(),
        willpower in any_word::<WillpowerRule>(),
        pool in prop_oneof![1..=8u16, 1..=largest_pool],
        difficulty in 1..=12,
        spends_willpower: bool,
        added in proptest::option::of((1..6u16, any::<bool>())),
        (worth, pair_of_tens, tens_cancel_ones, reroll, reroll_limit, hunger, counts_ones) in (
            proptest::array::uniform8(select(&[1i8, 1, 1, 1, 1, 1, 1, 1, 2, 3, -1, -3][..])),
            select(&[0u8, 0, 1, 3][..]),
            proptest::bool::weighted(0.3),
            any_word(),
            proptest::option::of(1..6u8),
            select(&[0u8, 0, 1, 3][..]),
            any::<bool>(),
        ),
    ) -> Roll {
        let rules = DiceRules {
            one_cancels, ten_counts, again, rerolled_ones_cancel, botch, above_max,
            worth, pair_of_tens, tens_cancel_ones, reroll, reroll_limit, roll_twice,
            ..DiceRules::PLAIN
        };
        let mut roll = rules.roll(pool, difficulty);
        if let Some((successes, can_be_cancelled)) = added {
            roll = roll.with_automatic_successes(successes, can_be_cancelled);
        }
        if spends_willpower {
            roll = willpower.spent_on(roll);
        }
        roll.scoring.hunger = hunger;
        roll.scoring.tracks_hunger_flags = hunger > 0;
        if counts_ones {
            roll = roll.counting_ones().unwrap_or(roll);
        }
        roll
    }
}

/// Applies Pearson's chi-square test, pooling neighbours until each bin expects 10.
pub fn fits_distribution(counts: &[u64], chances: &[f64]) -> bool {
    let trials = counts.iter().sum::<u64>() as f64;
    let mut bins = vec![(0.0, 0.0)];
    for (&count, &chance) in counts.iter().zip(chances) {
        if chance == 0.0 && count > 0 {
            return false;
        }
        let (seen, expected) = bins.last_mut().unwrap();
        *seen += count as f64;
        *expected += chance * trials;
        if *expected >= 10.0 {
            bins.push((0.0, 0.0));
        }
    }
    // The last bin expects too few, so it joins the one before.
    let (rest_seen, rest_expected) = bins.pop().unwrap();
    let (seen, expected) = bins.last_mut().unwrap();
    *seen += rest_seen;
    *expected += rest_expected;
    let statistic = bins
        .iter()
        .map(|(seen, expected)| (seen - expected).powi(2) / expected)
        .sum();
    bins.len() == 1
        || ChiSquared::new(bins.len() as f64 - 1.0)
            .unwrap()
            .sf(statistic)
            > UNLIKELY
}

fn plain_roll(roll: Roll) -> PlainRoll {
    PlainRoll {
        roll,
        thresholds: vec![1, 3],
        max_successes: roll.max_successes(),
        lists_ones: true,
    }
}

/// Simulates one roll, and counts the trials of each rank.
fn simulate(roll: Roll, trials: std::ops::Range<u64>) -> Vec<u64> {
    let simulator = Simulator {
        level: Level::new(),
        seed: 1,
        workers: WorkerThreads::new(None).unwrap(),
    };
    // A plain roll's graph is its start and then one node for each rank.
    simulator
        .count(&[&StateGraph::of(&plain_roll(roll))], trials, |_| ())
        .remove(0)
        .split_off(1)
}

proptest! {
    #![proptest_config(seeded_config(60))]

    #[test]
    fn simulated_outcomes_fit_the_exact_distribution(roll in any_roll(100)) {
        let counts = simulate(roll, 0..300_001);
        let chances = roll.distribution();
        prop_assert_eq!(counts.iter().sum::<u64>(), 300_001);
        prop_assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-12);
        prop_assert!(fits_distribution(&counts, &chances));
    }
}

#[test]
fn a_biased_die_is_caught() {
    let mechanic = plain_roll(DiceRules::PLAIN.roll(6, 6));
    let chances = mechanic.roll.distribution();
    let endings = |weights: &[f64]| {
        let ending = |rank| mechanic.after(mechanic.start(), rank);
        weights
            .iter()
            .enumerate()
            .map(|(rank, weight)| (ending(rank), *weight))
            .collect()
    };
    let passes_fit_and_agreement = |throw: &mut dyn FnMut(u16) -> PackedDice| {
        let mut counts = vec![0; chances.len()];
        for _ in 0..1_000_000 {
            let outcome = mechanic.roll.play(|_, count| throw(count));
            counts[outcome.rank()] += 1;
        }
        let seen: Vec<f64> = counts.iter().map(|&count| count as f64).collect();
        let mut agreement = EngineAgreement::default();
        for metric in mechanic.metrics() {
            let sample = Moments::of(&mechanic, &metric, &endings(&seen));
            let exact = Moments::of(&mechanic, &metric, &endings(&chances));
            agreement.add(&[Figure::simulated(metric, sample, exact)]);
        }
        (
            fits_distribution(&counts, &chances),
            agreement.disputed_metric().is_none(),
        )
    };
    let mut dice = DiceStream::new(StreamKey::default(), 0);
    assert_eq!(
        passes_fit_and_agreement(&mut |count| dice.throw(count)),
        (true, true)
    );
    // A byte modulo 10 is the classic mistake: it favours 1 to 6 by one part in 25.
    let mut bytes = seeder([0; 3]);
    let mut biased_face = || bytes.next_u64() as u8 % 10 + 1;
    assert_eq!(
        passes_fit_and_agreement(&mut |count| PackedDice::from_fn(count, &mut biased_face)),
        (false, false)
    );
}

#[test]
fn more_than_two_to_the_32_trials_cannot_overflow_a_tally() {
    // With Willpower and a huge threshold every trial ends on the same node.
    let rules = DiceRules {
        above_max: AboveMax::Threshold,
        ..DiceRules::PLAIN
    };
    let trials = (1 << 32) + 5;
    let counts = simulate(
        WillpowerRule::Success.spent_on(rules.roll(1, 15)),
        0..trials,
    );
    assert_eq!(counts[Outcome::Net(1).rank()], trials);
}

#[test]
fn the_simulator_tells_apart_only_the_endings_that_the_metrics_do() {
    let roll = DiceRules::PLAIN.roll(12, 6).counting_ones().unwrap();
    let mechanic = plain_roll(roll);
    let transitions_for = |metrics: &[Metric]| {
        let mut graph = StateGraph::of(&mechanic);
        graph.merge_alike_endings(&mechanic, metrics);
        graph.transitions(0).1.len()
    };
    assert_eq!(transitions_for(&mechanic.metrics()), 12 + 13);
    assert_eq!(transitions_for(&[Metric::Mean]), 13);
    assert_eq!(transitions_for(&[Metric::Botch, Metric::AtLeast(3)]), 3);
    assert_eq!(transitions_for(&[Metric::Botch]), 2);
}

#[test]
fn helpers_add_no_states_to_an_extended_roll() {
    let roll = DiceRules::PLAIN.roll(10, 6);
    let paid = PaidRoll {
        roll,
        payment_index: 0,
        cost: Cost::default(),
        late_points: 0,
    };
    let alone = Unweave {
        needed: 10,
        starting_progress: 0,
        max_rolls: 20,
        paid_rolls: vec![paid; 20],
        late_spend: LateSpend::default(),
        retries: Retries::default(),
        on_botch: UnweaveBotch::End,
        sacrifice: Cost::default(),
        time_per_roll: None,
    };
    let helpers = Helpers {
        rolls: vec![roll; 3],
        on_botch: TeamBotch::Nothing,
        add_successes: true,
    };
    let team = Team {
        leads: vec![alone.clone()],
        helpers: helpers.into(),
        first_roll: roll,
    };
    assert_eq!(StateGraph::of(&team).len(), StateGraph::of(&alone).len());
}

#[test]
fn trials_run_in_two_parts_equal_those_run_at_once() {
    let roll = DiceRules::PLAIN.roll(5, 7);
    let mut totals = simulate(roll, 0..8192);
    add_counts(&mut totals, &simulate(roll, 8192..20_000));
    assert_eq!(totals, simulate(roll, 0..20_000));
}

#[test]
fn intervals_cover_the_truth_for_about_95_seeds_in_100() {
    let base = plain_roll(DiceRules::PLAIN.roll(5, 6));
    let variant = plain_roll(DiceRules::PLAIN.roll(5, 7));
    let metrics = [
        Metric::Botch,
        Metric::Mean,
        Metric::MeanOnSuccess,
        Metric::AtLeast(3),
    ];
    let mut covered = [[0; 2]; 4];
    for seed in 0..1000 {
        let settings = Settings::default()
            .engine(Engine::Both)
            .trials(3000)
            .seed(seed)
            .threads(1);
        let runner = Runner::new(settings, Progress::default()).unwrap();
        let pair = runner
            .differences(&[[&base, &variant]], &|_| true)
            .unwrap()
            .remove(0);
        for (metric, covered) in metrics.iter().zip(&mut covered) {
            let old = pair.sides[0].figure(metric).unwrap();
            let new = pair.sides[1].figure(metric).unwrap();
            let change = pair
                .changes
                .iter()
                .find(|(changed, _)| changed == metric)
                .unwrap()
                .1;
            let holds = |(low, high): (f64, f64), truth| u32::from((low..=high).contains(&truth));
            covered[0] += holds(old.estimate.interval.unwrap(), old.exact.unwrap());
            covered[1] += holds(
                change.interval.unwrap(),
                new.exact.unwrap() - old.exact.unwrap(),
            );
        }
    }
    // Four standard deviations either side of 950.
    assert!(
        covered
            .as_flattened()
            .iter()
            .all(|count| (922..=978).contains(count)),
        "{covered:?}"
    );
}
