//! The same question, seed and trials give the same bytes.

use crate::support::*;

#[test]
fn threads_and_kernels_change_no_byte() {
    let dir = TestDir::new();
    for line in [
        "roll --pool 1..12 --difficulty 4,9 --set dice.again=9",
        "roll --pool 100",
        "strip --pool 3..5 --casts 3 --held-wits 3",
        "counter --pool 6 --caster-pool 4,5 --awareness 4",
        "suppress --pool 6",
        "unweave --pool 6 --willpower 5 --spell 5 --spend 0..3",
        "roll --pool 1..12 --only botch",
        "extended --pool 4 --needed 20 --rolls 6 --helper 3 --set retry.difficulty-change=1",
        "compare books-as-quoted modern-nights counter --action vampire --pool 6 --engine simulate",
        "encounter fight.toml",
        "encounter modern.toml",
    ] {
        let trials = if line.starts_with("encounter") {
            2003
        } else {
            50_003
        };
        let line = format!("{line} --trials {trials} --format csv");
        let single = dir.run_ok(&format!("{line} --threads 1"));
        assert_eq!(single, dir.run_ok(&format!("{line} --threads 3")), "{line}");
        let without_simd = RunOutput::capture(dir.command(&line).env("SPELLODDS_SIMD", "off"));
        assert_eq!(single, without_simd.stdout, "{line}");
        let reseeded = CsvRows::parse(&dir.run_ok(&format!("{line} --seed 2")));
        assert_ne!(
            CsvRows::parse(&single).column("ci_low"),
            reseeded.column("ci_low"),
            "{line}"
        );
    }
}

#[test]
fn a_cell_has_the_same_figures_alone_as_in_a_sweep() {
    let dir = TestDir::new();
    for question in [
        "roll --set dice.again=10",
        "counter --caster-pool 5",
        "unweave --willpower 4 --spell 3",
    ] {
        let sweep = dir.csv_rows(&format!(
            "{question} --pool 9,2..6 --spend 0..3 --trials 20k"
        ));
        let single = dir.csv_rows(&format!("{question} --pool 5 --spend 2 --trials 20k"));
        assert_eq!(
            sweep.matching("pool", 5).matching("spend", 2),
            single,
            "{question}"
        );
    }
}

/// A change here breaks the promise of repeatability, so it needs a new version number.
#[test]
fn a_seed_gives_pinned_counts_that_sum_to_the_trials_asked_for() {
    let rows = TestDir::new().csv_rows("roll --pool 3 --difficulty 7 --trials 10000 --seed 42");
    let values = rows.matching("metric", "exactly").numbers("value");
    let counts: Vec<u32> = values
        .iter()
        .map(|value| (value * 1e4).round() as u32)
        .collect();
    assert_eq!(counts, [3407, 3553, 2374, 666]);
    assert_eq!(counts.iter().sum::<u32>(), 10_000);
}
