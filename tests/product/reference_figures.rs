//! Figures worked out independently of this program.

use crate::support::*;

#[test]
fn both_engines_give_every_reference_figure() {
    let mut reference = CsvRows(Vec::new());
    for (name, row_count) in [
        ("odds", 300),
        ("odds-table", 72),
        ("odds-dice", 153),
        ("odds-defaults", 20),
        ("odds-consequences", 35),
    ] {
        let rows = CsvRows::parse(&read_text(project_path(&format!("tests/data/{name}.csv"))));
        assert_eq!(rows.len(), row_count, "{name}");
        reference.0.extend_from_slice(&rows);
    }
    let dir = TestDir::new();
    for command in reference.distinct("command") {
        let rows = dir.csv_rows(&format!("{command} --engine both"));
        for wanted in reference.matching("command", command).iter() {
            println!("{wanted:?}");
            let row = rows
                .matching("metric", &wanted["metric"])
                .matching("of", &wanted["of"]);
            let expected = wanted["expected"].parse().unwrap();
            assert_close(row.number("exact"), expected);
            row.assert_estimates("value", expected);
        }
    }
}

#[test]
fn three_dice_at_difficulty_seven_read_as_a_short_answer() {
    let dir = TestDir::new();
    let line = "roll --pool 3 --difficulty 7 --engine exact";
    let answer = dir.run_ok(line);
    assert_contains(&answer, &["65% to get at least 1 success", "Botch 9%"]);
    assert_contains(
        &dir.run_ok(&format!("{line} --explain")),
        &[
            "Botch 9.10%",
            "all rolls 1.020",
            "when there are any 1.564",
            "█",
        ],
    );
    assert!(answer.lines().count() < 20);
}
