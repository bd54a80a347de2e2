//! Under house rules, every output speaks of the rules in force.

use crate::support::*;

fn percent(chance: f64) -> String {
    format!("{:.2}", 100.0 * chance)
}

fn without_markup(page: &str) -> String {
    let mut texts = Vec::new();
    for piece in page.split('<') {
        if let Some((_tag, after_tag)) = piece.split_once('>') {
            texts.push(after_tag);
        }
    }
    texts.join(" ")
}

/// Writes a report to the folder `out`, and returns its README.
fn write_report(dir: &TestDir, flags: &str) -> String {
    dir.run_ok(&format!("report {flags} --trials 500 --out out"));
    dir.read("out/README.md")
}

#[test]
fn the_small_print_gives_the_rule_in_force() {
    let dir = TestDir::new();
    for (count, rule) in [
        (0, "a 1 cancels nothing"),
        (2, "each 1 cancels 2 successes"),
    ] {
        dir.write(
            "mine.toml",
            format!("extends = 'v20'\ndice.one-cancels = {count}"),
        );
        for rules in [
            format!("--set dice.one-cancels={count}"),
            "--rules mine.toml".into(),
        ] {
            let answer = dir.run_ok(&format!("roll --pool 6 {rules}"));
            assert_contains(&answer, &[rule]);
            assert_lacks(&answer, &["each 1 cancels a success"]);
        }
    }
}

#[test]
fn a_users_own_ruling_is_shown_and_tried() {
    let dir = TestDir::new();
    dir.write("mine.toml", "extends = 'v20'\nassumption.ones = { key = 'dice.one-cancels', text = 'our 1s bite', options = [0, 1] }");
    assert_contains(
        &dir.run_ok("roll --rules mine.toml --pool 6"),
        &["our 1s bite"],
    );
    let levers = dir.csv_rows("sensitivity roll --rules mine.toml --pool 6");
    assert!(
        levers
            .matching("lever", "dice.one-cancels=0")
            .number("difference")
            > 0.1
    );
    assert_contains(
        &dir.run_ok("encounter modern.toml --trials 100"),
        &["one success for one"],
    );
}

#[test]
fn a_gritty_report_has_no_word_of_what_it_took_away() {
    let dir = TestDir::new();
    let readme = write_report(&dir, "--rules gritty.toml --roster table.csv");
    let screen = without_markup(&dir.read("out/screen-gritty.html"));
    let cards = without_markup(&dir.read("out/cards.html"));
    for page in [&readme, &screen, &cards, &dir.read("out/index.html")] {
        assert_lacks(
            page,
            &[
                "cancelling 1s",
                "both its parents",
                "against a purge",
                "difficulty is 6",
            ],
        );
    }
    assert_contains(
        &screen,
        &[
            "gritty: GM screen",
            "10-again",
            "Single-use items (potions and scrolls) are immune",
        ],
    );
    assert_contains(
        &cards,
        &[
            "2 mana 8 8",
            "Null Field",
            "You cannot pay for",
            "Chances are in %",
        ],
    );
}

#[test]
fn a_harsher_report_gives_the_house_rules_in_words() {
    let dir = TestDir::new();
    let readme = write_report(&dir, "--rules harsher.toml --roster table.csv");
    let screen = without_markup(&dir.read("out/screen-harsher.html"));
    let cards = without_markup(&dir.read("out/cards.html"));
    for page in [&readme, &screen, &cards, &dir.read("out/index.html")] {
        assert_lacks(
            page,
            &[
                "rolls like a trained one",
                "anti-magick rolls Prime",
                "paid again on every roll",
            ],
        );
    }
    assert_contains(
        &screen,
        &[
            "harsher: GM screen",
            "Mage: +3 difficulty",
            "10-again",
            "Finishing costs 2 points",
        ],
    );
    assert_lacks(&screen, &["Modern Nights: GM screen", " = "]);
    assert_contains(&readme, &["with 5 spent", "5 mana once"]);
    assert_contains(
        &cards,
        &[
            "1 quintessence a success",
            "up to level 3 (with half dice; takes no action)",
            "Any blood magic (the Spheres needed",
        ],
    );
}

#[test]
fn a_report_leaves_out_what_its_rules_lack() {
    let dir = TestDir::new();
    let bare = write_report(
        &dir,
        "--rules modern-nights --set dice.botch=never --set spend.max=0 --set dice.max-difficulty=8",
    );
    let findings = bare.split("## Changes from").next().unwrap();
    assert_lacks(
        findings,
        &[
            "Botch rate",
            "point spent buys",
            "at difficulty 9",
            "by need and spend",
            "What a botch does",
        ],
    );
    let two_changes = write_report(
        &dir,
        "--rules modern-nights --set action.mage.counter.difficulty=4 --set action.vampire.counter.difficulty=7",
    );
    assert_contains(&two_changes, &["with all their changes", "2.41x to 1.03x"]);
    assert_lacks(&two_changes, &["going from difficulty"]);
}

#[test]
fn a_specialty_that_the_user_states_is_obeyed_and_an_idle_modifier_says_so() {
    let dir = TestDir::new();
    let line =
        "roll --pool 5 --set dice.again=10 --set dice.specialty.again=never --with specialty";
    assert_eq!(percent(dir.exact_value(line, "at_least[5]")), "13.23");
    assert_eq!(
        percent(dir.exact_value(
            "roll --rules exalted --pool 5 --with specialty",
            "at_least[3]"
        )),
        "59.18"
    );
    assert_contains(
        &dir.run_ok("roll --pool 5 --set dice.ten-counts=2 --with specialty"),
        &["specialty changes nothing"],
    );
    assert_contains(
        &dir.run_ok("roll --pool 5 --generation 9"),
        &["--generation changes nothing"],
    );
    assert_contains(
        &dir.run("roll --pool 5 --engine exact --trials 10").stderr,
        &["--trials has no effect"],
    );
    dir.write(
        "idle.toml",
        "extends = 'scarterra'\nunweave.on-botch = 'reset'",
    );
    assert_contains(
        &dir.run("strip --rules idle.toml --pool 5").stderr,
        &["`unweave.on-botch` has no effect"],
    );
}

#[test]
fn compare_tells_of_pools_botches_time_and_new_actions() {
    let dir = TestDir::new();
    assert_contains(
        &dir.run_ok("compare modern-nights modern-nights --set action.mage.dice-per-dot=2"),
        &["30% before and 59% after", "30.4% 58.5%"],
    );
    assert_contains(
        &dir.run_ok("compare modern-nights harsher.toml"),
        &["1.2% → 4.2%", "3.6 turns → 15.3 minutes"],
    );
    assert_contains(
        &dir.run_ok("compare modern-nights harsher.toml unweave --pool 6 --willpower 6 --spell 5"),
        &["3.6 turns 15.3 minutes"],
    );
    assert_contains(
        &dir.run_ok("compare scarterra gritty.toml"),
        &["Null Field, removing effects"],
    );
    let line = "modern-nights --set action.vampire.counter.difficulty=9";
    assert_contains(
        &dir.run_ok(&format!("rules check {line}")),
        &["(23.9%) is now behind", "Untrained vampire (42.0%)"],
    );
}

#[test]
fn options_spend_only_what_is_in_hand() {
    let dir = TestDir::new();
    let line = "options --roster table.csv --against 'Forces 1' --caster-pool 5 --set 'action.anti-magick.cost={quintessence=2}'";
    let spent = dir
        .csv_rows(line)
        .matching("action", "anti-magick")
        .metric("mean_cost[quintessence]")
        .number("value");
    assert_close(
        spent,
        2.0 + dir.exact_value("roll --pool 3 --difficulty 8", "at_least[1]"),
    );
    let line = "options --roster table.csv --against 'Forces 3' --spell 4 --standing --with willpower-point";
    let enforcer = dir.csv_rows(line).matching("character", "Enforcer");
    assert!(enforcer.metric("mean_cost[willpower]").number("value") <= 5.0);
    assert!(enforcer.metric("success").number("value") < 0.5);
}

#[test]
fn a_heading_shows_the_defaults_that_decide_the_answer() {
    let dir = TestDir::new();
    for (line, words) in [
        (
            "counter --pool 6 --spell 4",
            &["under Modern Nights", "--rules scarterra"][..],
        ),
        (
            "counter --action vampire-countermagic --pool 6 --spell 4",
            &["a level 1 power"],
        ),
        (
            "strip --pool 6 --effect Curse:2 --target ally",
            &["Taken as helpful"],
        ),
        (
            "roll --pool 6 --difficulty 11 --set dice.max-difficulty=9 --set dice.above-max=threshold",
            &["at difficulty 9 (-2 successes)", "would be 11"],
        ),
        ("counter --pool 6 --spell 1,2", &["1 success 2 successes"]),
    ] {
        assert_contains(&dir.run_ok(line), words);
    }
}

#[test]
fn options_show_the_dice_thrown_and_chart_what_each_bar_is() {
    let dir = TestDir::new();
    let line = "options --roster table.csv --against 'Dominate 3' --spell 2 --set modifier.aid.extra-dice=2 --with aid --chart a.svg";
    assert_contains(&dir.run_ok(line), &["3 mana 9 5"]);
    assert_contains(
        &dir.read("a.svg"),
        &["cast with 2 successes", "Sorcerer or Psychic, 3 mana"],
    );
}

#[test]
fn one_value_prints_one_way_and_no_pool_draws_level_on_nothing() {
    let dir = TestDir::new();
    let answer = dir.run_ok("roll --pool 5 --threshold 5 --engine exact --set dice.one-cancels=0 --set dice.botch=never --explain");
    assert_eq!(answer.matches("3.13%").count(), 2, "{answer}");
    assert_lacks(&dir.run_ok("parity vampire --to mage:3"), &["0.00x"]);
    assert_lacks(
        &read_text(project_path("reports/README.md")),
        &["0.00x", "1.565"],
    );
    dir.write(
        "sweep.toml",
        "[[claim]]\nquestion = 'roll --pool 2..6'\nmetric = 'botch'\nat-most = '5%'",
    );
    assert_contains(
        &dir.run("audit sweep.toml").stdout,
        &["furthest out at 2 dice"],
    );
}

#[test]
fn a_limit_that_is_raised_out_of_the_way_is_a_house_rule_in_force() {
    let dir = TestDir::new();
    let answer_spending = |spend| {
        dir.run_ok(&format!("counter --rules modern-nights --set spend.max=5 --pool 6 --spell 2 --spend {spend} --engine exact"))
    };
    assert_lacks(&answer_spending(4), &["changes nothing"]);
    assert_contains(&answer_spending(4), &["House rules"]);
    assert_contains(&answer_spending(2), &["spend.max changes nothing"]);
    assert_contains(
        &dir.run_ok("strip --set action.dispel.max-spend=2 --pool 6 --spend 1 --engine exact"),
        &["pays nothing for its spend"],
    );
}

#[test]
fn a_fight_gives_a_roll_its_turns_and_tells_of_an_idle_setting() {
    let dir = TestDir::new();
    dir.write("fight.toml", dir.run_ok("example modern-encounter"));
    let figures = |turns| {
        dir.csv_rows(&format!(
            "encounter fight.toml --trials 500 --set unweave.band.quick.roll-takes={turns}"
        ))
        .column("value")
        .concat()
    };
    assert_ne!(figures(1), figures(3));
    assert_contains(
        &dir.run_ok(
            "encounter fight.toml --trials 9 --set action.vampire-countermagic.dice-per-dot=1",
        ),
        &["dice-per-dot changes nothing"],
    );
}

#[test]
fn nobody_is_advised_to_fail_or_given_odds_with_an_action_that_they_lack() {
    let dir = TestDir::new();
    let answer = dir.run_ok("strip --action all --pool 6 --effect Charm:3:harmful --engine exact");
    assert_lacks(&answer, &["% to ", "no chance"]);
    assert_contains(&answer, &["--target ally"]);
    dir.write(
        "party.csv",
        "name,splat,wits,occult,traits\nBrawler,Vampire,3,2,Potence 2\n",
    );
    let rows = dir.csv_rows("options --roster party.csv --against Werewolves --spell 2");
    assert_eq!(rows.matching("action", "vampire").column("value"), [""]);
    let untrained = rows
        .matching("action", "vampire-untrained")
        .metric("stopped");
    assert!(untrained.numbers("value")[0] > 0.0);
}

#[test]
fn a_setting_that_moves_only_the_willpower_hint_is_not_said_to_change_nothing() {
    let dir = TestDir::new();
    let hinted = dir.run_ok("counter 6 1 --set dice.willpower=cancellable");
    assert_contains(&hinted, &["88% if you spend Willpower"]);
    assert_lacks(&hinted, &["changes nothing"]);

    let swept = dir.run_ok("counter --pool 5,6 --spell 1 --set dice.willpower=cancellable");
    assert_contains(&swept, &["--set dice.willpower changes nothing here"]);
}
