//! No claim, goal or rulebook gets a verdict that is false, or that would be true of anything.

use crate::support::*;

const BOTCH_CLAIM: &str = "question = 'roll --pool 2 --difficulty 9'\nmetric = 'botch'";

fn write_claim(dir: &TestDir, keys: &str) {
    dir.write(
        "one.toml",
        format!("rules = 'modern-nights'\n[[claim]]\n{keys}"),
    );
}

fn claim_holds(dir: &TestDir, keys: &str) -> bool {
    write_claim(dir, keys);
    let run = dir.run("audit one.toml");
    assert!(run.exit_code <= 1, "{keys}\n{}", run.stderr);
    run.exit_code == 0
}

#[test]
fn a_forbidden_claim_fails_with_the_rule_and_the_others_are_still_judged() {
    let dir = TestDir::new();
    write_claim(
        &dir,
        &format!(
            "question = 'counter --action sorcerer --pool 6 --spend 4 --spell 2'
metric = 'stopped'
at-least = '60%'
[[claim]]\n{BOTCH_CLAIM}\nat-most = '20%'"
        ),
    );
    let rule = "can spend at most 3 mana";
    for (line, summary) in [
        ("audit one.toml", "1 of 2 claims failed"),
        ("tune one.toml", "spend.max"),
        (
            "tune one.toml --vary dice.again=9,10",
            "The nearest meets 1 of 2",
        ),
    ] {
        let run = dir.run(line);
        assert_eq!(run.exit_code, 1, "{line}\n{}", run.stderr);
        assert_contains(&run.stdout, &[summary, rule]);
    }
    assert_eq!(
        dir.csv_rows("tune one.toml --vary spend.max=2..5")
            .column("set")[0],
        "spend.max=4"
    );
}

#[test]
fn every_figure_of_a_forbidden_question_is_known_and_can_be_tuned_into_reach() {
    let dir = TestDir::new();
    for question in [
        "roll --pool 3 --hunger 1 --threshold 2",
        "contest --pool 2 --rival-pool 1",
        "extended --pool 3 --needed 3 --rolls 2",
        "strip --pool 3",
        "strip --pool 3 --action purge --effect Shield:2",
        "counter --pool 3 --spell 2 --spend 1",
        "suppress --pool 3",
        "unweave --pool 3 --willpower 2 --spell 2 --spend 1",
    ] {
        let is_scarterran = question.starts_with("strip") || question.starts_with("suppress");
        let rules = if is_scarterran {
            "scarterra"
        } else {
            "modern-nights"
        };
        let question = format!("{question} --with easier=11");
        let allowed = "modifier.easier.most=11";
        let rows = dir.csv_rows(&format!(
            "{question} --rules {rules} --set {allowed} --engine exact"
        ));
        let mut claims = format!("rules = '{rules}'\n");
        for row in rows.iter().filter(|row| !row["value"].is_empty()) {
            let of = if row["of"].is_empty() {
                String::new()
            } else {
                format!("[{}]", row["of"])
            };
            claims += &format!(
                "[[claim]]\nquestion = '{question}'\nmetric = '{}{of}'\nabout = {}\nwithin = 1e-6\n",
                row["metric"], row["value"]
            );
        }
        dir.write("all.toml", claims);
        let run = dir.run("audit all.toml --format csv");
        assert_eq!(run.exit_code, 1, "{question}\n{}", run.stderr);
        for note in CsvRows::parse(&run.stdout).column("note") {
            assert!(note.contains("at most 10"), "{note}");
        }
        let tuned = dir.csv_rows("tune all.toml --vary modifier.easier.most=10,11");
        assert_eq!(tuned.column("set"), [allowed], "{question}");
    }
}

#[test]
fn a_forbidden_entry_or_fight_fails_its_claim_and_a_slip_is_still_a_mistake() {
    let dir = TestDir::new();
    let unweave = "question = 'unweave --willpower 5 --spell 2'";
    assert!(!claim_holds(
        &dir,
        &format!("{unweave}\nmetric = 'success'\norder = ['sorcerer:5,6', 'mage:3,4']")
    ));
    write_claim(
        &dir,
        &format!("{unweave}\nmetric = 'sucess'\neach = ['mage:3']\nat-least = 0.5"),
    );
    dir.assert_fails("audit one.toml", 2, &["\"success\""]);

    write_claim(
        &dir,
        "question = 'encounter modern.toml'\nmetric = 'draw'\nat-most = 0.5",
    );
    let run = dir.run("audit one.toml --trials 100 --set spend.max=0");
    assert_eq!(run.exit_code, 1, "{}", run.stderr);
    assert_contains(&run.stdout, &["The rules forbid", "cannot spend"]);
}

#[test]
fn an_order_with_a_limit_on_the_lead_is_still_an_order() {
    let dir = TestDir::new();
    let order = |pools: &str, bounds: &str| {
        format!("question = 'counter --spell 2'\nmetric = 'stopped'\norder = {pools}\n{bounds}")
    };
    let ahead = "['sorcerer:7', 'sorcerer:6']";
    let behind = "['sorcerer:6', 'sorcerer:7']";
    for bounds in ["at-most = 2", "about = 1.2\nwithin = 0.5"] {
        assert!(claim_holds(&dir, &order(ahead, bounds)), "{bounds}");
        assert!(!claim_holds(&dir, &order(behind, bounds)), "{bounds}");
    }
    assert!(!claim_holds(&dir, &order(ahead, "at-most = 1.01")));
    assert!(claim_holds(&dir, &order(behind, "at-least = 0.8")));
    write_claim(&dir, &order(ahead, "at-most = 0.9"));
    dir.assert_fails("audit one.toml", 2, &["highest figure first"]);
}

#[test]
fn a_bound_that_nothing_could_miss_is_refused_with_the_form_to_write() {
    let dir = TestDir::new();
    for (bounds, form) in [
        ("at-most = 1", "at-most = \"1%\""),
        ("at-most = '100%'", "at-most = \"1%\""),
        ("at-most = 5", "at-most = \"5%\""),
        ("at-least = 0", "at-least = \"1%\""),
        ("at-least = 0\nat-most = 1", "at-most = \"1%\""),
        ("at-least = '0.5%'\nat-most = 1", "at-most = \"1%\""),
        ("about = 0.05\nwithin = 1", "within = \"1%\""),
        ("at-least = 0\nrelative-to = 'roll --pool 3'", "above 0"),
    ] {
        write_claim(&dir, &format!("{BOTCH_CLAIM}\n{bounds}"));
        dir.assert_fails("audit one.toml", 2, &["one.toml, line", form]);
    }
    assert!(claim_holds(
        &dir,
        &format!("{BOTCH_CLAIM}\nat-least = 0\nat-most = '20%'")
    ));
    assert!(claim_holds(
        &dir,
        "question = 'roll --pool 2'\nmetric = 'mean'\nat-most = 1"
    ));
    let margin = "question = 'contest --pool 2 --rival-pool 3'\nmetric = 'mean_margin'";
    assert!(!claim_holds(&dir, &format!("{margin}\nat-least = 0")));
}

#[test]
fn a_chance_of_about_0_or_1_is_within_half_a_point() {
    let dir = TestDir::new();
    let holds_about = |pool: u32, metric: &str, centre: &str| {
        claim_holds(
            &dir,
            &format!("question = 'roll --pool {pool}'\nmetric = '{metric}'\nabout = {centre}"),
        )
    };
    // Seven dice botch 0.62% of the time, and eight 0.33%.
    assert!(
        !holds_about(7, "botch", "0")
            && !holds_about(7, "botch", "0.0")
            && holds_about(8, "botch", "0")
    );
    assert!(!holds_about(5, "at_least[1]", "1") && holds_about(30, "at_least[1]", "1"));
}

#[test]
fn a_goal_that_nothing_could_miss_is_refused_with_the_form_to_write() {
    let dir = TestDir::new();
    let solve = |goal: &str| format!("solve --for pool --goal '{goal}' roll --difficulty 9");
    for (goal, form) in [
        ("botch<=1", "\"botch<=1%\""),
        ("botch<1", "\"botch<1%\""),
        ("botch<=100%", "\"botch<=1%\""),
        ("botch<=5", "\"botch<=5%\""),
        ("0", "\"at_least[1]>=1%\""),
        ("mean>=0", "above 0"),
    ] {
        dir.assert_fails(&solve(goal), 2, &["--goal", form]);
    }
    let solved = dir.csv_rows(&solve("botch<=1%"));
    assert!(solved.metric("botch").number("value") <= 0.01);
    assert_eq!(
        dir.csv_rows(&solve("botch>0"))
            .metric("botch")
            .number("pool"),
        1.0
    );
}

#[test]
fn an_edition_that_would_make_a_claim_true_does_so_with_the_keys_that_were_set() {
    let dir = TestDir::new();
    let mut editions_named = 0;
    for (set_in_claim, flag) in [
        ("--set dice.one-cancels=2", ""),
        ("", "--set dice.one-cancels=2"),
        ("", ""),
    ] {
        let claim =
            format!("question = 'roll --pool 6 --difficulty 8 {set_in_claim}'\nmetric = 'mean'");
        dir.write(
            "one.toml",
            format!("rules = 'v20'\n[[claim]]\n{claim}\nat-least = 1.75\nat-most = 2.1"),
        );
        let run = dir.run(&format!("audit one.toml {flag} --format csv"));
        let rows = CsvRows::parse(&run.stdout);
        let alone = rows.column("note")[0]
            .split("as mean_on_success")
            .next()
            .unwrap();
        for edition in ["revised", "second-edition", "chronicles", "exalted", "v5"] {
            let is_named = alone.contains(&format!("with {edition} dice"));
            let under_edition = dir.run(&format!("audit one.toml {flag} --rules {edition}"));
            let is_true = under_edition.exit_code == 0;
            assert_eq!(
                is_named, is_true,
                "{edition} with {set_in_claim}{flag}: {alone}"
            );
            if is_named {
                editions_named += 1;
            }
        }
    }
    assert!(editions_named > 0);
}

#[test]
fn two_fights_keep_their_own_names_for_their_sides() {
    let dir = TestDir::new();
    let renamed = dir.read("fight.toml").replace("Wardens", "Templars");
    dir.write(
        "renamed.toml",
        renamed.replace("greater-dispel = 8", "greater-dispel = 11"),
    );
    let wins = |file: &str| {
        dir.csv_rows(&format!("encounter {file} --trials 500"))
            .matching("metric", "wins")
    };
    for other_file in ["modern.toml", "renamed.toml"] {
        let compared = wins(&format!("fight.toml --versus {other_file}"));
        for (column, file) in [("base", "fight.toml"), ("variant", other_file)] {
            let alone = wins(file);
            for row in compared.iter() {
                let same_side = alone.matching("of", &row["of"]);
                assert_eq!(row[column], same_side.column("value").concat(), "{row:?}");
            }
            assert!(alone.distinct("of").is_subset(&compared.distinct("of")));
        }
    }
    let versus_answer = |other_file: &str| {
        dir.run_ok(&format!(
            "encounter fight.toml --versus {other_file} --trials 500"
        ))
    };
    assert_contains(
        &versus_answer("modern.toml"),
        &["no side in common", "Before, Wardens won"],
    );
    assert!(versus_answer("renamed.toml").starts_with("Cult won"));
}

#[test]
fn checking_a_file_that_lacks_its_extends_is_an_error() {
    let dir = TestDir::new();
    for (rules_text, fix) in [
        ("", "modern-nights"),
        (
            "# Ours\nformat = 1\ntitle = 'Ours'\n[dice]",
            "modern-nights",
        ),
        ("[action.vampire.counter]\ndifficulty = 6", "modern-nights"),
        ("action.vampire.difficulty = 6", "modern-nights"),
        ("action.purge = false", "scarterra"),
        ("power.Dominate.family = 'pattern'", "modern-nights"),
        (
            "extends = 'v20'\naction.dispel.strip.difficulty = 5",
            "scarterra",
        ),
        (
            "extends = 'scarterra'\naction.sorcerer.counter.difficulty = 5",
            "modern-nights",
        ),
    ] {
        dir.write("mine.toml", rules_text);
        dir.assert_fails(
            "rules check mine.toml",
            2,
            &[&format!("extends = \"{fix}\"")],
        );
    }
    dir.write(
        "game.toml",
        "action.mage = { label = 'Magus', counter.difficulty = 5 }",
    );
    for rules_text in [
        "extends = 'v20'",
        "dice.again = 10",
        "action.ward.counter = true",
        "extends = 'game.toml'\naction.mage.counter.difficulty = 6",
        "extends = 'game.toml'\naction.mage = false",
        &dir.run_ok("rules show scarterra --set action.purge=false"),
    ] {
        dir.write("mine.toml", rules_text);
        assert_contains(&dir.run_ok("rules check mine.toml"), &["is OK"]);
    }
}

#[test]
fn a_wound_still_costs_a_die_when_another_of_its_keys_changes() {
    let dir = TestDir::new();
    let mean = |flags: &str| dir.exact_value(&format!("roll {flags}"), "mean");
    for key in [
        "most = 5",
        "label = 'hurts'",
        "questions = ['roll']",
        "cost.willpower = 1",
    ] {
        dir.write(
            "mine.toml",
            format!("extends = 'v20'\n[modifier.wounded]\n{key}"),
        );
        assert_close(
            mean("--pool 5 --with wounded=2 --rules mine.toml"),
            mean("--pool 3"),
        );
    }
    let harder = mean("--pool 4 --difficulty 7");
    for flag in ["--set", "--vary"] {
        let key = format!("{flag} modifier.wounded.difficulty-change=1");
        assert_close(mean(&format!("--pool 5 --with wounded {key}")), harder);
    }
    write_claim(
        &dir,
        &format!(
            "question = 'roll --pool 5 --with wounded'\nmetric = 'mean'\nabout = {harder}\nwithin = 1e-6"
        ),
    );
    dir.run_ok("tune one.toml --vary modifier.wounded.difficulty-change=0..2 --save tuned.toml");
    assert_close(mean("--pool 5 --with wounded --rules tuned.toml"), harder);

    // One stored file may build on another's own modifier of this name.
    dir.write(
        "old.toml",
        "extends = 'v20'\nmodifier.wounded.extra-dice = -2",
    );
    dir.write(
        "mine.toml",
        "extends = 'old.toml'\nmodifier.wounded.difficulty-change = 1",
    );
    assert_close(mean("--pool 6 --with wounded --rules mine.toml"), harder);
}
