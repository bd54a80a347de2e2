//! Two fights side by side: over the values of `--vary`, and under rules that differ in what they have.

use crate::support::*;

/// A mage who strips a foe's Ward, whose worth is 1 a round, or else casts a Bolt each round.
fn plan(tactics: &str) -> String {
    format!(
        r#"
rules = "scarterra"
rounds = 4
spell.Ward = {{ kind = "buff", pool = 5 }}
spell.Bolt = {{ kind = "instant", pool = 4, worth = 2 }}

[[side]]
name = "Them"
combatant = [{{ name = "Foe", effects = ["Ward:1"] }}]

[[side]]
name = "Us"
[[side.combatant]]
name = "Mage"
{tactics}
"#
    )
}

fn dir_with_plans() -> TestDir {
    let dir = TestDir::new();
    let bolt = r#"{ do = "cast", spell = "Bolt" }"#;
    dir.write("bolt.toml", plan(&format!("tactics = [{bolt}]")));
    let dispel = r#"{ do = "strip", action = "dispel" }"#;
    let tactics = format!("actions = {{ dispel = 3 }}\ntactics = [{dispel}, {bolt}]");
    dir.write("dispel.toml", plan(&tactics));
    dir
}

#[test]
fn each_value_of_a_varied_comparison_is_that_of_the_two_edited_files() {
    let dir = dir_with_plans();
    let swept = dir.csv_rows(
        "encounter bolt.toml --versus dispel.toml --vary spell.Ward.worth=2,5 --trials 500",
    );
    for name in ["bolt.toml", "dispel.toml"] {
        let edited = dir.read(name).replace("pool = 5", "pool = 5, worth = 5");
        dir.write(name, edited);
    }
    let alone = dir.csv_rows("encounter bolt.toml --versus dispel.toml --trials 500");
    let at_five = swept.matching("set", "spell.Ward.worth=5");
    for column in ["metric", "base", "variant", "difference", "ci_low"] {
        assert_eq!(at_five.column(column), alone.column(column));
    }
}

#[test]
fn the_break_even_lies_where_the_difference_changes_sign() {
    let dir = dir_with_plans();
    // A key that only one fight has is varied there, and its values need not be in order.
    let line = "encounter bolt.toml --versus dispel.toml --vary Mage.dispel=8,1,4,2 --trials 4000";
    for name in ["bolt.toml", "dispel.toml"] {
        let edited = dir.read(name).replace("pool = 5", "pool = 5, worth = 2.5");
        dir.write(name, edited.replace("Ward:1", "Ward:2"));
    }
    let wins = dir.csv_rows(line).metric("wins[Us]");
    let change_at = |dice: f64| {
        wins.matching("set", format!("Mage.dispel={dice}"))
            .number("difference")
    };
    let answer = unwrap_lines(&dir.run_ok(line));
    let (_, rest) = answer.split_once("Break-even is at about ").expect(&answer);
    let break_even: f64 = rest.split(' ').next().unwrap().parse().unwrap();
    for dice in [1.0, 2.0, 4.0, 8.0] {
        assert_eq!(change_at(dice) > 0.0, dice > break_even, "{answer}");
    }
    assert_contains(
        &answer,
        &[
            "for Mage's dice for Dispel Magic. Before is better for Us at",
            "Only the “After” fight varies Mage's dice for Dispel Magic",
        ],
    );
}

#[test]
fn a_comparison_with_no_break_even_says_so() {
    let dir = dir_with_plans();
    let answer = |rest: &str| dir.run_ok(&format!("encounter bolt.toml {rest} --trials 1000"));
    assert_contains(
        &answer("--versus dispel.toml --vary spell.Ward.worth=8,9"),
        &["no break-even among these values: After is better for Us at each"],
    );
    assert_contains(
        &answer("--versus bolt.toml --vary rounds=2,3 --vary dice.again=9,10"),
        &["Neither fight is clearly better"],
    );
    let refuse =
        |rest: &str, phrase| dir.assert_fails(&format!("encounter bolt.toml {rest}"), 2, &[phrase]);
    refuse(
        "--versus fight.toml --vary rounds=2,3",
        "no side of the same name",
    );
    refuse("--versus dispel.toml --vary Nobody.mana=1,2", "Nobody");
    refuse("--versus dispel.toml --vary rounds=2,999", "999");
}

#[test]
fn between_rulebooks_a_varied_rule_changes_only_the_second() {
    let dir = dir_with_plans();
    let wins = dir
        .csv_rows("compare scarterra scarterra encounter dispel.toml --vary dice.again=8,never --trials 500")
        .metric("score[Us]");
    assert_eq!(wins.distinct("base").len(), 1);
    assert_eq!(wins.distinct("variant").len(), 2);
    assert_eq!(
        wins.matching("set", "dice.again=never")
            .number("difference"),
        0.0
    );
}

#[test]
fn a_fight_goes_without_an_action_that_the_earlier_rules_lack() {
    let dir = dir_with_plans();
    dir.write(
        "ours.toml",
        "extends = 'scarterra'\nresource.faith.label = 'faith'\nmodifier.calm.extra-dice = 1\n\
         [action.banish]\nlabel = 'Banish'\ncost = { faith = 1 }\nstrip = { removes = 'everything' }",
    );
    let banish = dir.read("dispel.toml").replace("dispel", "banish") + "faith = 3";
    dir.write("banish.toml", &banish);
    let line = "compare scarterra ours.toml encounter banish.toml --trials 500";
    assert_contains(&dir.run_ok(line), &["Before, the rules have no Banish"]);
    let score = |line: &str, column| dir.csv_rows(line).metric("score[Us]").number(column);
    assert_eq!(
        score(line, "base"),
        score("encounter bolt.toml --trials 500", "value")
    );
    assert_eq!(
        score(line, "variant"),
        score(
            "encounter banish.toml --rules ours.toml --trials 500",
            "value"
        )
    );

    dir.write(
        "banish.toml",
        banish.replace("pool = 5", "pool = 5, with = ['calm']"),
    );
    dir.assert_fails(line, 2, &["sound under Scarterra (house rules)", "calm"]);
    assert_lacks(&dir.run(line).stderr, &["banish.toml"]);
    dir.assert_fails(
        "compare modern-nights scarterra encounter fight.toml",
        2,
        &["another game than Modern Nights"],
    );
}
