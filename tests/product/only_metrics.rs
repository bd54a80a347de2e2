//! `--only`, and the promise that a figure is the same whichever others are asked for.

use std::collections::BTreeSet;

use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use spellodds::{Question, Rulebook, Settings};

use crate::support::*;

const QUESTIONS: [&str; 14] = [
    "roll --pool 1,4,9 --difficulty 5,9",
    "roll --pool 2,7 --set dice.again=9 --set dice.botch=net-negative",
    "roll --pool 6 --set dice.roll-twice=best --set dice.one-cancels=2",
    "roll --rules v5 --pool 3,6 --hunger 2",
    "roll --pool 4 --helper 3 --with willpower-point",
    "counter --pool 3,6 --spell 1,4 --spend 0,2",
    "counter --pool 6 --caster-pool 5 --awareness 4 --helper 3",
    "strip --pool 4,7 --effect Ward:3 --effect 'Hex, major:5:harmful' --casts 2",
    "suppress --pool 3,6",
    "unweave --pool 6 --willpower 2,5 --caster-pool 4 --spend 1",
    "extended --pool 5 --needed 9 --rolls 4 --helper 3 --set retry.difficulty-change=1",
    "contest --pool 3,6 --rival-pool 5",
    "compare v20 v20 roll --pool 3,6 --set dice.again=10",
    "compare modern-nights books-as-quoted counter --action vampire --pool 6 --spell 2",
];

const ENGINES: [&str; 4] = [
    "--engine exact",
    "--engine simulate --trials 5003",
    "--engine both --trials 4096",
    "--engine simulate --precision 1%",
];

/// Spells a row's metric as `--only` takes it.
fn metric_key(row: &CsvRow) -> String {
    match row["of"].as_str() {
        "" => row["metric"].clone(),
        of => format!("{}[{of}]", row["metric"]),
    }
}

#[test]
fn a_figure_is_the_same_whichever_others_are_asked_for() {
    let dir = TestDir::new();
    let mut random = StdRng::seed_from_u64(27);
    for question in QUESTIONS {
        for engine in ENGINES {
            let line = format!("{question} {engine}");
            let all = dir.csv_rows(&line);
            let keys: BTreeSet<String> = all.iter().map(metric_key).collect();
            for _ in 0..3 {
                let count = random.random_range(1..=3);
                let chosen = keys.iter().cloned().sample(&mut random, count);
                let mut expected = all.0.clone();
                expected.retain(|row| chosen.contains(&metric_key(row)));

                let line = format!("{line} --only '{}'", chosen.join(","));
                assert_eq!(dir.csv_rows(&line).0, expected, "{line}");
            }
        }
    }
}

#[test]
fn a_family_is_picked_whole_and_a_threshold_is_added() {
    let rows = TestDir::new().csv_rows("roll --pool 9 --only 'Botch Ones, at_least[7]'");
    assert_eq!(rows.matching("metric", "botch_ones").len(), 9);
    assert_eq!(rows.metric("at_least[7]").len(), 1);
    assert_eq!(rows.len(), 10);
}

#[test]
fn a_margin_is_told_from_its_negative() {
    let line = "contest --pool 3 --rival-pool 5";
    let rows = TestDir::new().csv_rows(&format!("{line} --only margin[2],margin[-1]"));
    assert_eq!(rows.column("of"), ["-1", "2"]);

    let question: Question = line.parse().unwrap();
    let answer = question
        .answer(&Rulebook::load("v20").unwrap(), &Settings::default())
        .unwrap();
    let cell = &answer.cells()[0];
    assert_eq!(cell.label("margin[2]").unwrap(), "Win by 2");
    assert_eq!(cell.label("margin[-2]").unwrap(), "Lose by 2");
}

#[test]
fn every_format_writes_those_metrics_and_no_other() {
    let dir = TestDir::new();
    for cells in ["--pool 6", "--pool 5..6 --spend 0..1"] {
        for format in ["table", "markdown", "mediawiki", "chat", "json"] {
            let line = format!("counter {cells} --spell 3 --only weakened --format {format}");
            let text = dir.run_ok(&line).to_lowercase();
            assert_contains(&text, &["weakened"]);
            assert_lacks(&text, &["stop", "untouched", "fails"]);
        }
    }
}

#[test]
fn a_table_has_the_figures_of_the_rows() {
    let dir = TestDir::new();
    for (folder, question) in QUESTIONS.iter().enumerate() {
        // With --out the rows are written too, so every metric is worked out.
        let line = format!("{question} --engine simulate --trials 5003");
        let beside_rows = dir.run_ok(&format!("{line} --out {folder}"));
        assert_eq!(dir.run_ok(&line), beside_rows, "{line}");
    }
}

#[test]
fn a_streamed_sweep_checks_and_cites_all_its_cells() {
    let dir = TestDir::new();
    // Only the last cells can have 30 successes, and only they pass the highest difficulty.
    let sweep = "roll --pool 1..30 --difficulty 2..12 --with harder=0..3 --engine exact";
    let line = format!("{sweep} --set dice.above-max=threshold --format csv");
    let streamed = dir.run(&format!("{line} --only exactly[30]"));
    assert_eq!(CsvRows::parse(&streamed.stdout).distinct("pool").len(), 1);

    let streamed = dir.run(&format!("{line} --only botch"));
    let held = dir.run(&format!("{line} --only botch --chart chart.svg"));
    assert_eq!(streamed.stdout, held.stdout);
    assert_contains(&streamed.stderr, &["House rule"]);
    assert_lacks(&streamed.stderr, &["no effect"]);

    let refused = format!("{line} --only exactly[31]");
    dir.assert_fails(&refused, 2, &["--only", "unknown metric"]);
}

#[test]
fn a_list_that_cannot_be_met_is_refused_with_the_cause() {
    let dir = TestDir::new();
    for (line, phrase) in [
        ("roll 6 --only bocth", "Did you mean \"botch\"?"),
        ("roll 6 --only stopped", "unknown metric \"stopped\""),
        ("roll 6 --only ,", "name one or more metrics"),
        ("roll 6 --only at_least[3", "lacks its closing ]"),
        (
            "roll 6 --only botch --metric mean",
            "leaves that figure out",
        ),
        ("roll 6 --only botch --throw", "is for odds"),
        ("compare v20 v5 --only botch", "needs one question"),
    ] {
        dir.assert_fails(line, 2, &["--only", phrase]);
    }
}

#[test]
fn the_library_answers_a_line_with_only_its_metrics() {
    let rules = Rulebook::load("v20").unwrap();
    let answer_to = |line: &str| {
        let question: Question = line.parse().unwrap();
        question
            .answer(&rules, &Settings::default().trials(5003))
            .unwrap()
    };
    let some = answer_to("roll --pool 6 --only mean,botch");
    let all = answer_to("roll --pool 6");
    let [some, all] = [&some.cells()[0], &all.cells()[0]];
    assert_eq!(some.metrics(), ["botch", "mean"]);
    assert_eq!(some.interval("mean"), all.interval("mean"));
    assert_eq!(some.value("exactly[2]"), None);
}

#[test]
fn the_librarys_writeup_tells_of_no_other_metric() {
    let rules = Rulebook::load("modern-nights").unwrap();
    let line = "counter --pool 6 --spell 3 --spend 0..3 --only botch";
    let question: Question = line.parse().unwrap();
    let answer = question.answer(&rules, &Settings::default()).unwrap();
    let text = answer.writeup().markdown().to_lowercase();
    assert_contains(&text, &["botch"]);
    assert_lacks(&text, &["to botch", "stop", "weakened"]);
}
