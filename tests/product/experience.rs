//! What experience should buy, and whether its prices are fair.

use crate::support::*;
use crate::threats::coven_dir;

const COVEN: &str = "xp --roster coven.csv --threats mix.csv";

fn best_set(dir: &TestDir, line: &str) -> CsvRow {
    let rows = dir
        .csv_rows(line)
        .matching("metric", "gain")
        .matching("buy", "(best set)");
    assert_eq!(rows.len(), 1);
    rows[0].clone()
}

#[test]
fn a_player_is_told_the_best_buy_and_the_best_set() {
    let dir = coven_dir();
    let line = format!("{COVEN} --who Seer --xp 20");
    assert_contains(
        &dir.run_ok(&line),
        &[
            "Seer: 6% coverage of your 7 threats.",
            "The best buy is Counterspell Mental Disciplines, for 3 xp, which makes it 35%.",
            "With 20 xp they can reach 79%, and that takes only 19",
        ],
    );
    let rates = dir
        .csv_rows(&format!("{COVEN} --who Seer"))
        .matching("metric", "gain_per_xp");
    assert!(rates.numbers("value").is_sorted_by(|a, b| a + 1e-9 >= *b));
    assert!(best_set(&dir, &line)["note"].starts_with("Occult 3; Occult 4; Counterspell"));
}

#[test]
fn the_best_set_finds_buys_that_only_work_together() {
    let dir = TestDir::new();
    dir.write("mage.csv", "name,splat,arete,traits\nAdept,Mage,2,Mind 1");
    dir.write("speed.csv", "power\nCelerity 1");
    let line = "xp --roster mage.csv --threats speed.csv";
    assert_contains(&dir.run_ok(line), &["No single buy adds to that."]);
    assert_eq!(best_set(&dir, &format!("{line} --xp 19"))["xp"], "0");
    assert_eq!(
        best_set(&dir, &format!("{line} --xp 20"))["note"],
        "Matter 1; Life 1"
    );

    // Anti-magick takes Prime 3, which takes Arete 3.
    dir.write("fire.csv", "power,dice\nForces 2,3");
    dir.write(
        "mage.csv",
        "name,splat,arete,quintessence,traits\nAdept,Mage,2,9,Prime 2",
    );
    let line = "xp --roster mage.csv --threats fire.csv --with anti-magick --set xp.sphere.new=100";
    assert_eq!(best_set(&dir, &format!("{line} --xp 31"))["xp"], "0");
    assert_eq!(
        best_set(&dir, &format!("{line} --xp 32"))["note"],
        "Arete 3; Prime 3"
    );
}

#[test]
fn perception_and_awareness_are_buys_only_where_they_are_given_apart() {
    let dir = coven_dir();
    let buys_with = |headings: &str, cells: &str| {
        dir.write("one.csv", format!("name,splat,wits,occult,traits,{headings}\nA,Sorcerer,3,3,Counterspell Mental,{cells}"));
        dir.csv_rows("xp --roster one.csv --threats mix.csv")
            .matching("metric", "gain")
    };
    let apart = buys_with("perception,awareness", "3,1");
    let ability = apart
        .matching("buy", "Awareness 2")
        .matching("xp", 2)
        .number("value");
    assert!(ability > 0.0);
    assert_close(
        apart
            .matching("buy", "Perception 4")
            .matching("xp", 12)
            .number("value"),
        ability,
    );
    assert_lacks(
        &buys_with("awareness", "4").column("buy").join(" "),
        &["Awareness", "Perception"],
    );
}

#[test]
fn scarterra_has_gains_and_no_prices() {
    let dir = TestDir::new();
    let line = "xp --roster party.csv --rules scarterra --who Abjurer";
    let gains = dir.csv_rows(line).matching("metric", "gain");
    assert_eq!(Vec::from_iter(gains.distinct("xp")), [""]);
    assert!(gains.matching("buy", "Casting pool 9").number("value") > 0.0);
    assert_contains(&dir.run_ok(line), &["Scarterra gives no prices"]);
    dir.assert_fails(
        &format!("{line} --xp 10"),
        2,
        &["no best set", "house rules"],
    );
    let priced = "xp --rules scarterra --set xp.ability.per-dot=2 --who Apprentice --xp 10";
    assert_eq!(best_set(&dir, priced)["note"], "Abjuration 3; Abjuration 4");
}

#[test]
fn a_designer_sees_what_dominates_and_what_adds_nothing() {
    let dir = TestDir::new();
    let answer = dir.run_ok("xp --chart prices.svg");
    assert_contains(
        &answer,
        &[
            "typical characters",
            "These dominate",
            "Counterspell Fae",
            "the average purchase (such as Counterspell",
        ],
    );
    assert_lacks(&answer, &["doesn't give"]);
    assert_contains(
        &dir.read("prices.svg"),
        &[
            "Gain against price",
            "Price in xp",
            "Counterspell Pattern Magic",
        ],
    );
}

#[test]
fn bad_sums_and_buys_are_refused() {
    let dir = coven_dir();
    dir.assert_fails(&format!("{COVEN} --xp 101"), 2, &["--xp", "100"]);
    dir.assert_fails(&format!("{COVEN} --buy Ocult"), 2, &["--buy", "Occult"]);
    dir.assert_fails(&format!("{COVEN} --buy '(best set)'"), 2, &["--xp 20"]);
    dir.assert_fails("xp --rules v20", 2, &["no typical characters"]);
}

#[test]
fn prices_can_be_compared_and_varied() {
    let dir = coven_dir();
    let line = format!("{COVEN} --who Seer --buy 'Counterspell Mental Disciplines'");
    let compared = dir.csv_rows(&format!(
        "compare modern-nights modern-nights --set family.mental.xp=9 {line}"
    ));
    assert_close(compared.matching("metric", "xp").number("difference"), 6.0);
    assert_close(
        compared.matching("metric", "gain").number("difference"),
        0.0,
    );
    assert_close(
        compared.matching("metric", "gain_per_xp").number("variant"),
        0.2916 / 9.0,
    );
    let varied = dir.csv_rows(&format!(
        "{COVEN} --who Seer --buy Occult --vary xp.ability.per-dot=1..3"
    ));
    assert_eq!(
        varied.matching("metric", "gain").column("xp"),
        ["2", "4", "6"]
    );
}

#[test]
fn tune_finds_the_least_price_that_a_claim_allows() {
    let dir = coven_dir();
    dir.write(
        "fair.toml",
        "rules = 'modern-nights'\nroster = 'coven.csv'\n[[claim]]\nquestion = 'xp --threats mix.csv'\n\
         buy = 'Counterspell Mental Disciplines'\nmetric = 'gain_per_xp'\nat-most = '4%'\n",
    );
    assert_contains(
        &dir.run("audit fair.toml").stdout,
        &["for Seer buying Counterspell Mental Disciplines"],
    );
    // The gain is 29.16 points, and a price of 0 is no way round the bound.
    dir.run_ok("tune fair.toml --vary family.mental.xp=0..12 --save tuned.toml");
    let tuned = dir.csv_rows(&format!(
        "{COVEN} --rules tuned.toml --buy 'Counterspell Mental Disciplines'"
    ));
    assert_eq!(Vec::from_iter(tuned.distinct("xp")), ["8"]);
}

#[test]
fn the_starter_of_fair_prices_fails_until_it_is_tuned_as_it_says() {
    let dir = TestDir::new();
    let starter = dir.run_ok("example prices");
    dir.write("prices.toml", &starter);
    assert_eq!(dir.run("audit prices.toml").exit_code, 1);
    let line = starter
        .lines()
        .find_map(|line| line.split_once("spellodds "))
        .unwrap()
        .1;
    dir.run_ok(&format!("{line} --save fair.toml"));
    dir.run_ok("audit prices.toml --rules fair.toml");
}
