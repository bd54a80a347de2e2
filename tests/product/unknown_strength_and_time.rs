//! An effect that is known only by its caster's dice, and an unweaving with a time limit.

use crate::support::*;

const CASTER_POOL: u16 = 5;

/// Averages a figure over the strengths of a caster at this difficulty, given at least 1 success.
fn average_over_strengths(dir: &TestDir, difficulty: u16, figure: impl Fn(u16) -> f64) -> f64 {
    let roll = format!("roll --pool {CASTER_POOL} --difficulty {difficulty} --engine exact");
    let rows = dir.csv_rows(&roll);
    let mut sum = 0.0;
    for strength in 1..=CASTER_POOL {
        sum += rows.metric(&format!("exactly[{strength}]")).number("value") * figure(strength);
    }
    sum / rows.metric("at_least[1]").number("value")
}

#[test]
fn an_unweaving_is_the_average_over_the_strengths_that_were_cast() {
    let dir = TestDir::new();
    for (flags, difficulty) in [
        ("--against 'Ward 3' --with vulgar", 7),
        (
            "--against 'Ward 4' --spend 2 --budget 5 --imbued 1 --within '6 minutes'",
            7,
        ),
        (
            "--level 4 --helper 3 --helper vampire:2:1 --set unweave.on-botch=reset",
            6,
        ),
        (
            "--level 6 --helper 3 --set teamwork.style=successes-become-dice",
            6,
        ),
        (
            "--level 2 --with willpower-point --set retry.difficulty-change=1",
            6,
        ),
    ] {
        let line = format!("unweave --pool 5 --willpower 4 {flags}");
        for metric in ["success", "mean_cost[mana]"] {
            let known = |strength| dir.exact_value(&format!("{line} --spell {strength}"), metric);
            let unknown = dir.exact_value(&format!("{line} --caster-pool {CASTER_POOL}"), metric);
            assert_close(unknown, average_over_strengths(&dir, difficulty, known));
        }
    }
}

#[test]
fn a_strip_is_the_average_over_the_strengths_that_were_cast() {
    let dir = TestDir::new();
    for (flags, sort) in [
        (
            "--action purge --casts 3 --set strip.on-botch=strengthen",
            "",
        ),
        (
            "--action remove-curse --target ally --casts 2 --held-wits 3",
            ":harmful",
        ),
    ] {
        let line = format!("strip --pool 4 {flags}");
        let metric = "stripped[spell]";
        let known =
            |strength| dir.exact_value(&format!("{line} --effect spell:{strength}{sort}"), metric);
        let unknown = format!("{line} --caster-pool {CASTER_POOL} --caster-difficulty 8");
        assert_close(
            dir.exact_value(&unknown, metric),
            average_over_strengths(&dir, 8, known),
        );
        assert_lacks(
            &dir.run_ok(&format!("{unknown} --engine exact")),
            &["changes nothing"],
        );
    }
    let party = dir.run_ok("options --roster party.csv --standing --caster-pool 6 --target ally");
    assert_contains(
        &party,
        &["to dispel the spell", "a harmful spell of unknown strength"],
    );
    assert_lacks(&party, &["changes nothing"]);
}

#[test]
fn the_average_time_counts_each_strength_in_its_own_band() {
    let dir = TestDir::new();
    let line = "unweave --pool 6 --willpower 5 --level 4";
    let seconds = |strength| {
        let rolls = dir.exact_value(&format!("{line} --spell {strength}"), "mean_rolls");
        rolls * if strength + 2 <= 5 { 3.0 } else { 300.0 }
    };
    let unknown = format!("{line} --caster-pool {CASTER_POOL}");
    let expected = average_over_strengths(&dir, 6, seconds);
    let found = dir.exact_value(&unknown, "mean_time[seconds]");
    // The CSV has twelve digits, and these figures have three before the point.
    assert_close(found / expected, 1.0);
}

#[test]
fn a_time_limit_allows_the_whole_rolls_that_fit_from_now() {
    let dir = TestDir::new();
    for (flags, limit, rolls) in [
        ("--spell 4", "2 turns", 2),
        ("--spell 4", "11 seconds", 3),
        (
            "--spell 4 --set unweave.seconds-per-turn=6",
            "11 seconds",
            1,
        ),
        ("--spell 4", "1 day", 6),
        ("--spell 7", "14 min", 2),
        ("--spell 7", "300 turns", 3),
        ("--spell 7 --done 3 --rolled 2", "15 minutes", 3),
        ("--spell 11", "2.5 hours", 2),
    ] {
        let line = format!("unweave --pool 8 --willpower 6 {flags}");
        let limited = dir.exact_value(&format!("{line} --within '{limit}'"), "success");
        assert_close(
            limited,
            dir.exact_value(&line, &format!("success_by[{rolls}]")),
        );
    }
    let no_time = "unweave --pool 8 --willpower 6 --spell 11 --within '59 minutes'";
    assert_close(dir.exact_value(no_time, "out_of_rolls"), 1.0);
}

#[test]
fn a_throw_rolls_the_caster_first() {
    let dir = TestDir::new();
    let line = "unweave --pool 7 --willpower 5 --throw --seed 1 --caster-pool";
    assert_contains(&dir.run_ok(&format!("{line} 1")), &["no effect to remove"]);
    let thrown = dir.run_ok(&format!("{line} 9 --helper 3"));
    assert_contains(
        &thrown,
        &["Caster, 9 dice", "= 6 successes", "It took 20 minutes"],
    );
}

#[test]
fn what_an_unknown_strength_leaves_undefined_is_refused() {
    let dir = TestDir::new();
    let unweave = "unweave --pool 6 --willpower 5";
    for (line, reason) in [
        (
            "strip --pool 6 --caster-pool 5 --effect Hex:3".into(),
            "cannot go with --effect",
        ),
        (
            "strip --pool 6 --caster-pool 5 --threshold 3".into(),
            "cannot go with --threshold",
        ),
        (format!("{unweave} --caster-pool 5 --spell 3"), "Keep one"),
        (
            format!("{unweave} --caster-pool 5 --done 1"),
            "needs a known strength",
        ),
        (format!("{unweave} --spell 3 --within 30"), "lacks a unit"),
        (
            format!(
                "{unweave} --caster-pool 1 --caster-difficulty 15 --set dice.above-max=threshold"
            ),
            "can never score",
        ),
    ] {
        dir.assert_fails(&line, 2, &[reason]);
    }
    // The spend would do for a strong spell, whose rolls are slow, but not for a weak one.
    let overspent = format!("{unweave} --action vampire --generation 12 --spend 2 --caster-pool 9");
    dir.assert_fails(
        &overspent,
        3,
        &["Generation 12 can spend only 1 vitae a turn"],
    );
}
