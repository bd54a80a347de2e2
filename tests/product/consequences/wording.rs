//! What is said of these rules, and of the combinations that are refused.

use super::SPEND_AFTER;
use crate::support::*;

#[test]
fn an_undefined_combination_is_refused_with_the_reason() {
    let dir = TestDir::new();
    let line = "counter 6 2 --set spend.when=after";
    dir.assert_fails(line, 2, &["after the roll can buy only successes"]);
    for (line, phrase) in [
        (
            format!("roll 6 --spend 1 {SPEND_AFTER}"),
            "This roll does neither",
        ),
        (
            format!("counter 6 2 --helper sorcerer:4:1 {SPEND_AFTER}"),
            "only by its lead",
        ),
        (
            "strip 6 --action purge --set strip.successes=one".into(),
            "wears effects down",
        ),
        (
            "roll 4 --rules chronicles --with blessed --with blighted".into(),
            "cannot go together",
        ),
    ] {
        dir.assert_fails(&line, 3, &[phrase]);
    }
}

#[test]
fn an_answer_says_when_points_are_paid_and_that_a_roll_is_made_twice() {
    let dir = TestDir::new();
    let answer = dir.run_ok(&format!(
        "counter 6 4 --spend 2 {SPEND_AFTER} --engine exact"
    ));
    assert_contains(
        &answer,
        &["If you fall short without a botch, spend up to 2 mana"],
    );
    assert_lacks(&answer, &["Spend 2 mana", "rules out a botch"]);

    let blessed = "roll 4 --rules chronicles --with blessed";
    assert_contains(&dir.run_ok(blessed), &["(better of two rolls)"]);
    assert_contains(
        &dir.run_ok(&format!("{blessed} --throw")),
        &["not kept", "The other roll"],
    );
}

#[test]
fn reflection_is_listed_only_where_the_rules_have_it_and_is_compared_with_none() {
    let dir = TestDir::new();
    let line = "counter --pool 6 --spell 1 --engine exact";
    assert!(dir.csv_rows(line).metric("reflected").is_empty());
    let reflected = dir.exact_value(
        "counter --pool 6 --spell 1 --set counter.reflect-margin=2",
        "reflected",
    );
    dir.write(
        "mirror.toml",
        "extends = 'modern-nights'\ncounter.reflect-margin = 2",
    );
    let rows = dir.csv_rows(&format!("compare modern-nights mirror.toml {line}"));
    assert_close(rows.metric("reflected").number("difference"), reflected);
}

#[test]
fn countermagic_takes_no_action_against_blood_magic_alone() {
    let dir = TestDir::new();
    dir.write(
        "ann.csv",
        "name,splat,vitae,traits\nAnn,Vampire,5,Thaumaturgical Counterspelling 3",
    );
    let against = |power| {
        dir.run_ok(&format!(
            "options --roster ann.csv --against '{power} 2' --spell 2 --explain"
        ))
    };
    assert_contains(&against("Thaumaturgy"), &["takes no action"]);
    assert_lacks(&against("Forces"), &["takes no action"]);
}

#[test]
fn tune_finds_the_margin_for_a_claim_about_reflection() {
    let dir = TestDir::new();
    dir.write(
        "rebound.toml",
        "rules = 'modern-nights'\n[[claim]]\nsays = 'Some rebound'\n\
         question = 'counter --pool 6 --spell 2'\nmetric = 'reflected'\n\
         at-least = '3%'\nat-most = '10%'",
    );
    dir.run_ok("tune rebound.toml --vary counter.reflect-margin=1..4 --save tuned.toml");
    assert_contains(&dir.read("tuned.toml"), &["reflect-margin = 2"]);
}

#[test]
fn the_rules_that_spending_after_the_roll_needs_get_no_warning() {
    let dir = TestDir::new();
    let rules = "spend = { when = 'after', lowers-by = 0, adds-successes = 1 }";
    dir.write("after.toml", format!("extends = 'modern-nights'\n{rules}"));
    assert_lacks(&dir.run_ok("rules check after.toml"), &["no effect"]);
}

#[test]
fn the_report_tells_how_successes_are_shared_and_what_one_dispel_then_removes() {
    let dir = TestDir::new();
    let rules = "--rules scarterra --set strip.successes=one --engine exact";
    dir.run_ok(&format!(
        "report {rules} --trials 1k --roster party.csv --out shared"
    ));
    let sentence = "removes only the strongest effect that its roll equals or beats";
    for page in ["screen-scarterra.html", "cards.html"] {
        assert_contains(&dir.read(&format!("shared/{page}")), &[sentence]);
    }
    // Just one effect goes, and with 1 or 2 successes that is the weakest.
    let hex_goes = dir.exact_value(
        &format!("strip --pool 6 {STONE_SKIN_EFFECTS} --set strip.successes=one"),
        "stripped[Hex]",
    );
    let likeliest = format!(
        "most often ({:.1}%) removes only the hostile Hex",
        100.0 * hex_goes
    );
    assert_contains(&dir.read("shared/README.md"), &[&likeliest]);
}
