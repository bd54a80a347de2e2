//! `tune` of keys that override each other, against an audit of every candidate.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::support::*;

/// How near a figure must be to the one that a claim pins it to.
const PIN_TOLERANCE: f64 = 1e-7;

/// An index among the nine candidates of two keys with three values each.
const MOVES_ONLY_THE_FIRST: usize = 3;

const RULEBOOKS: [&str; 2] = [
    "extends = 'modern-nights'",
    "extends = 'modern-nights'
action.mage.dice.pair-of-tens = 1
action.sorcerer.dice.pair-of-tens = 1
modifier.for-other.dice.pair-of-tens = 2",
];

const QUESTIONS: [&str; 7] = [
    "counter --action mage --pool 4 --spell 2",
    "counter --action sorcerer --pool 5 --spell 2",
    "counter --action mage --pool 4 --spell 2 --with specialty",
    "counter --action sorcerer --pool 5 --spell 2 --with for-other",
    "counter --action mage --pool 4 --spell 2 --with for-other --with wounded",
    "counter --action sorcerer --pool 5 --spell 2 --spend 3",
    "counter --action vampire --pool 6 --spell 2 --spend 2",
];

/// Each key of the dice with some values, of which the first is the one in force.
const DICE_KEYS: [(&str, [&str; 3]); 4] = [
    ("ten-counts", ["1", "2", "3"]),
    ("one-cancels", ["1", "0", "2"]),
    ("again", ["never", "10", "8"]),
    ("reroll", ["never", "ones", "failures"]),
];

const LAYERS_OF_DICE: [&str; 5] = [
    "dice",
    "action.mage.dice",
    "action.sorcerer.dice",
    "dice.specialty",
    "modifier.for-other.dice",
];

/// A general key and a particular one, with values that include those in force.
const OTHER_PAIRS: [([&str; 2], [&str; 3]); 6] = [
    (
        ["spend.max", "action.sorcerer.counter.max-spend"],
        ["3", "1", "2"],
    ),
    (["spend.max", "action.vampire.max-spend"], ["3", "1", "2"]),
    (
        ["action.mage.difficulty", "action.mage.counter.difficulty"],
        ["7", "5", "8"],
    ),
    (
        [
            "action.sorcerer.max-spend",
            "action.sorcerer.counter.max-spend",
        ],
        ["3", "0", "2"],
    ),
    (
        [
            "modifier.for-other.difficulty-change",
            "action.mage.with.for-other.difficulty-change",
        ],
        ["1", "0", "2"],
    ),
    (
        [
            "modifier.wounded.extra-dice",
            "modifier.wounded.difficulty-change",
        ],
        ["-1", "0", "1"],
    ),
];

fn claim(question: &str, bounds: &str) -> String {
    format!("[[claim]]\nquestion = '{question}'\nmetric = 'stopped'\n{bounds}\n")
}

/// What an audit with these flags finds for each question. A forbidden one has no figure.
fn audit_figures(dir: &TestDir, flags: &str) -> Vec<Option<f64>> {
    let probes = QUESTIONS.map(|question| claim(question, "at-least = 1e-9"));
    dir.write(
        "probe.toml",
        format!("rules = 'ours.toml'\n{}", probes.concat()),
    );
    let run = dir.run(&format!("audit probe.toml --format csv {flags}"));
    let rows = CsvRows::parse(&run.stdout);
    assert_eq!(rows.len(), QUESTIONS.len(), "{flags}");
    rows.column("value")
        .iter()
        .map(|figure| figure.parse().ok())
        .collect()
}

/// Claims that hold only where the figures are these.
fn claims_pinned_to(figures: &[Option<f64>]) -> String {
    let mut claims = String::from("rules = 'ours.toml'\n");
    for (question, figure) in QUESTIONS.iter().zip(figures) {
        if let Some(figure) = figure {
            claims += &claim(
                question,
                &format!("about = {figure}\nwithin = {PIN_TOLERANCE}"),
            );
        }
    }
    claims
}

/// Whether each figure that is pinned was found, within the tolerance.
fn meets(found: &[Option<f64>], pinned: &[Option<f64>]) -> bool {
    found.iter().zip(pinned).all(|pair| match pair {
        (_, None) => true,
        (None, Some(_)) => false,
        (Some(found), Some(pinned)) => (found - pinned).abs() <= PIN_TOLERANCE,
    })
}

/// Tunes to the figures of the candidate that moves only the first key, then of `second_target`.
fn check_against_audits(dir: &TestDir, keys: [&str; 2], values: [&str; 3], second_target: usize) {
    let mut audits = Vec::new();
    for first in values {
        for second in values {
            audits.push(audit_figures(
                dir,
                &format!("--set {}={first} --set {}={second}", keys[0], keys[1]),
            ));
        }
    }
    let vary = keys
        .map(|key| format!("--vary {key}={}", values.join(",")))
        .join(" ");
    for target in [MOVES_ONLY_THE_FIRST, second_target] {
        let pinned = &audits[target];
        dir.write("pinned.toml", claims_pinned_to(pinned));
        let run = dir.run(&format!(
            "tune pinned.toml {vary} --top 9 --save won.toml --format csv"
        ));
        let found = CsvRows::parse(&run.stdout);
        let passing = audits
            .iter()
            .filter(|figures| meets(figures, pinned))
            .count();
        let case = format!(
            "{vary}, for candidate {target} under {}",
            dir.read("ours.toml")
        );
        assert_eq!(run.exit_code, 0, "{case}\n{}", run.stderr);
        assert_eq!(found.len(), passing, "{case}\n{}", run.stderr);
        assert!(
            meets(&audit_figures(dir, "--rules won.toml"), pinned),
            "{case}"
        );
        assert!(found.numbers("keys_changed").is_sorted(), "{case}");
    }
}

#[test]
fn tune_passes_just_the_candidates_that_pass_an_audit() {
    let dir = TestDir::new();
    let mut rng = SplitMix64::seed_from_u64(21);
    let mut random_below = |count: usize| rng.next_u64() as usize % count;
    for (index, general) in LAYERS_OF_DICE.iter().enumerate() {
        for particular in &LAYERS_OF_DICE[index + 1..] {
            let (key, values) = DICE_KEYS[random_below(DICE_KEYS.len())];
            dir.write("ours.toml", RULEBOOKS[random_below(RULEBOOKS.len())]);
            let keys = [format!("{general}.{key}"), format!("{particular}.{key}")];
            check_against_audits(&dir, [&keys[0], &keys[1]], values, random_below(9));
        }
    }
    for (keys, values) in OTHER_PAIRS {
        dir.write("ours.toml", RULEBOOKS[random_below(RULEBOOKS.len())]);
        check_against_audits(&dir, keys, values, random_below(9));
    }
}

#[test]
fn a_value_that_spares_one_action_is_kept_and_counted() {
    let dir = TestDir::new();
    dir.write("ours.toml", RULEBOOKS[0]);
    let wanted = ["dice.ten-counts=2", "action.mage.dice.ten-counts=1"].map(String::from);
    let figures = audit_figures(&dir, &format!("--set {}", wanted.join(" --set ")));
    dir.write("pinned.toml", claims_pinned_to(&figures));
    let vary = "--vary dice.ten-counts=1,2 --vary action.mage.dice.ten-counts=1,2";
    // The last key restates a rule whatever the others are, so it is no part of the change.
    let line = format!("tune pinned.toml {vary} --vary counter.awareness-needs=1");
    assert_eq!(dir.csv_rows(&line).column("set"), [wanted.join("; ")]);
    assert_contains(
        &dir.run_ok(&line),
        &["1 of 4 candidates", "2 rules, by 2 steps"],
    );

    // No claim is about this action, so it is spared only if it may take no other value.
    for (values, keys) in [("1,2", 2.0), ("1", 3.0)] {
        let untrained = format!("--vary action.vampire-untrained.dice.ten-counts={values}");
        assert_eq!(
            dir.csv_rows(&format!("{line} {untrained}"))
                .numbers("keys_changed")[0],
            keys
        );
    }
}

#[test]
fn values_that_contradict_each_other_are_no_candidate_even_if_no_claim_reads_them() {
    let dir = TestDir::new();
    let claim = claim(QUESTIONS[0], "at-least = '1%'");
    dir.write("easy.toml", format!("rules = 'modern-nights'\n{claim}"));
    let keys = ["unweave.band.quick.up-to", "unweave.band.slow.up-to"];
    let mut valid_candidates = 0;
    for [quick, slow] in [[5, 10], [5, 6], [6, 10], [6, 6]] {
        let line = format!(
            "audit easy.toml --set {}={quick} --set {}={slow}",
            keys[0], keys[1]
        );
        if dir.run(&line).exit_code == 0 {
            valid_candidates += 1;
        }
    }
    let line = format!(
        "tune easy.toml --vary {}=5,6 --vary {}=10,6 --threads 1",
        keys[0], keys[1]
    );
    assert_eq!(valid_candidates, 3);
    assert_eq!(dir.csv_rows(&line).len(), 3);
}
