//! Lists of threats: reading them, and a party's coverage of them.

use spellodds::{Calculator, Roster, Settings, ThreatList, Workspace};

use crate::support::*;

/// Makes a folder with the coven, and with its list of threats as `mix.csv`.
pub fn coven_dir() -> TestDir {
    let dir = TestDir::new();
    dir.write(
        "coven.csv",
        read_text(project_path("tests/data/cases/coven.csv")),
    );
    dir.write(
        "mix.csv",
        read_text(project_path("tests/data/cases/threats.csv")),
    );
    dir
}

fn coverage(dir: &TestDir, flags: &str, character: &str) -> f64 {
    let rows = dir.csv_rows(&format!("options --roster coven.csv {flags}"));
    rows.metric("coverage")
        .matching("character", character)
        .number("value")
}

#[test]
fn coverage_and_gains_match_the_reference() {
    let dir = coven_dir();
    let reference = CsvRows::parse(&read_text(project_path("tests/data/odds-threats.csv")));
    assert_eq!(reference.len(), 29);
    for command in reference.distinct("command") {
        let all_rows = dir.csv_rows(&command.replace("threats.csv", "mix.csv"));
        for wanted in reference.matching("command", command).iter() {
            println!("{wanted:?}");
            let mut rows = all_rows.matching("metric", &wanted["metric"]);
            for condition in wanted["where"].split(';') {
                let (column, value) = condition.split_once('=').unwrap();
                rows = rows.matching(column, value);
            }
            assert_close(rows.number("value"), wanted["expected"].parse().unwrap());
        }
    }
}

#[test]
fn a_figure_is_the_best_that_options_gives_with_noticing_counted() {
    let dir = TestDir::new();
    dir.write("one.csv", "power,dice\nForces 2,4");
    let listed = dir.csv_rows("options --roster party.csv --threats one.csv --who Warlock");
    let alone = dir
        .csv_rows("options --roster party.csv --against 'Forces 2' --caster-pool 4 --who Warlock");
    let allowed = alone.metric("stopped_if_cast").matching("allowed", "yes");
    let best = allowed.numbers("value").into_iter().fold(0.0, f64::max);
    let expected = best * allowed.numbers("notices")[0];
    assert_close(
        listed
            .metric("coverage")
            .matching("character", "Warlock")
            .number("value"),
        expected,
    );
    assert_eq!(
        listed.metric("stopped").column("value"),
        alone.metric("stopped").column("value")
    );
}

#[test]
fn the_answer_names_the_gaps_and_the_share_of_the_gms_calls() {
    let dir = coven_dir();
    dir.write(
        "odd.csv",
        "power,weight,successes\nCelerity 3,2,\nSerpentis 2,1,1\nMind 2,1,1",
    );
    let line = "options --roster coven.csv --threats odd.csv";
    let answer = dir.run_ok(&format!("{line} --chart who.svg"));
    assert_contains(
        &answer,
        &[
            "coverage of your 3 threats",
            "GM's call 25%",
            "Celerity 3, 50% of the list. Witch: needs Counterspell Physical Disciplines, 3 xp.",
            "Serpentis 2 (1 success), 25% of the list. For Witch it is the GM's call",
        ],
    );
    assert_lacks(&answer, &["Usurper"]);
    assert_contains(&dir.read("who.svg"), &["Who stops what", "Warlock"]);
    let shares = dir.csv_rows(line).metric("gm_calls");
    assert_close(
        shares.matching("character", "(party)").number("value"),
        0.25,
    );
    assert_close(shares.matching("character", "Warlock").number("value"), 0.0);
}

#[test]
fn a_character_of_another_game_hides_no_gap() {
    let dir = TestDir::new();
    let shares = dir
        .csv_rows("options --roster party.csv --threats threats.csv")
        .metric("gm_calls");
    assert_close(shares.matching("character", "Abjurer").number("value"), 1.0);
    assert_close(shares.matching("character", "(party)").number("value"), 0.0);
}

#[test]
fn a_standing_threat_may_be_known_only_by_its_casters_dice() {
    let dir = coven_dir();
    dir.write("ward.csv", "power,dice,standing\nWard 3,5,yes");
    let alone = dir.csv_rows(
        "options --roster coven.csv --who Witch --against 'Ward 3' --standing --caster-pool 5",
    );
    let best = alone
        .metric("success")
        .numbers("value")
        .into_iter()
        .fold(0.0, f64::max);
    assert_close(coverage(&dir, "--threats ward.csv", "Witch"), best);
}

#[test]
fn the_library_gives_the_same_from_values() {
    let read = |name: &str| read_text(project_path(&format!("tests/data/cases/{name}")));
    let workspace = Workspace::default()
        .roster(Roster::parse("coven", &read("coven.csv"), None).unwrap())
        .threats(ThreatList::parse("threats", &read("threats.csv")).unwrap());
    let calculator = Calculator::new(&Settings::default()).unwrap();
    let covered = calculator.coverage(&workspace).unwrap();
    assert_close(
        covered.party,
        coverage(&coven_dir(), "--threats mix.csv", "(party)"),
    );
    assert_eq!(covered.gaps, ["Celerity 3"]);

    let seer = &calculator
        .experience(&workspace, Some(20))
        .unwrap()
        .best_sets[1];
    let results = calculator
        .run("xp --who Seer --xp 20 --buy '(best set)'", &workspace)
        .unwrap();
    assert_eq!(results.rows()[0].number("value"), Some(seer.gain));
    assert!(calculator.experience(&workspace, Some(101)).is_err());
}

#[test]
fn a_cap_on_spending_willpower_and_anti_magick_take_effect() {
    let dir = coven_dir();
    let plain = coverage(&dir, "--threats mix.csv", "Witch");
    assert!(coverage(&dir, "--threats mix.csv --spend 1", "Witch") < plain - 0.05);
    assert!(coverage(&dir, "--threats mix.csv --with willpower-point", "Witch") > plain + 0.02);
    let capped = dir.csv_rows("options --roster coven.csv --threats mix.csv --spend 1");
    assert_eq!(
        Vec::from_iter(capped.metric("stopped").distinct("spend")),
        ["0", "1"]
    );

    dir.write(
        "coven.csv",
        "name,splat,arete,quintessence,traits\nAdept,Mage,3,5,Prime 3",
    );
    dir.write("one.csv", "power,dice\nForces 2,3");
    assert_close(coverage(&dir, "--threats one.csv", "Adept"), 0.0);
    assert!(coverage(&dir, "--threats one.csv --with anti-magick", "Adept") > 0.05);
}

#[test]
fn a_list_gives_the_same_however_it_is_written() {
    let dir = coven_dir();
    let lists = [
        "power,weight,successes,dice,standing\nDominate 3,3,2,,\nForces 2,1,,4,\nWard 3,1,5,,yes\n",
        "\u{feff}Our threats\r\n\r\nDiscipline;Level;How often;Hits;Dice pool;In place\r\n\
         dominate;3;60%;2;;\r\nFORCES;2;20%;;4;no\r\nWard;3;20%;5;;x\r\nTotal;;100%;;;\r\n",
        "| Power | Weight | Successes | Dice | Standing |\n|---|---|---|---|---|\n\
         | **Dominate** ●●● | 1,5 | 2 | | |\n| Forces II | 0,5 | | 4 | |\n| Ward 3 | 0,5 | 5 | | TRUE |\n",
        "power\tDominate 3\tForces 2\tWard 3\nweight\t3\t\t\nsuccesses\t2\t\t5\ndice\t\t4\t\nstanding\t\t\ty\n",
        "Power: Dominate 3\nWeight: 3\nSuccesses: 2\n\nPower: Forces 2\nDice: 4\n\n\
         Power: Ward 3\nSuccesses: 5\nStanding: yes\n",
    ];
    let mut figures = Vec::new();
    for list in lists {
        dir.write("list.txt", list);
        figures.push(coverage(&dir, "--threats list.txt", "(party)"));
    }
    assert!(figures[0] > 0.5);
    for &figure in &figures {
        assert_close(figure, figures[0]);
    }
}

#[test]
fn a_bad_row_is_named() {
    let dir = coven_dir();
    for (row, phrase) in [
        ("Dominat 3,1,2,,", "Did you mean \"Dominate\""),
        (
            "Dominate 3,often,2,,",
            "under \"weight\", \"often\" is not a number",
        ),
        ("Dominate 3,-1,2,,", "is not a number of 0 or more"),
        (
            "Dominate 3,1,2,4,",
            "2 successes and 4 dice each say how strong it is",
        ),
        ("Dominate 3,1,,,", "how strong is Dominate 3?"),
        ("Dominate 3,1,,,2", "takes at least 3 dots"),
        ("Dominate 3,1,900,,", "is not a whole number from 1 to"),
        (",1,2,,", "Name the power"),
    ] {
        dir.write(
            "bad.csv",
            format!("power,weight,successes,dice,dots\nMind 2,1,1,,\n{row}\n"),
        );
        dir.assert_fails(
            "options --roster coven.csv --threats bad.csv",
            2,
            &["bad.csv, line 3", phrase],
        );
    }
    let line = "options --roster coven.csv --threats long.csv --who Adept";
    dir.write(
        "long.csv",
        format!("power,successes\n{}", "Mind 2,1\n".repeat(1000)),
    );
    assert_contains(&dir.run_ok(line), &["your 1,000 threats"]);
    dir.write(
        "long.csv",
        format!("power,successes\n{}", "Mind 2,1\n".repeat(1001)),
    );
    dir.assert_fails(line, 2, &["line 1002", "1,000 threats"]);
}

#[test]
fn flags_of_one_threat_do_not_go_with_a_list() {
    let dir = coven_dir();
    let line = "options --roster coven.csv";
    dir.assert_fails(
        &format!("{line} --threats mix.csv --spell 2"),
        2,
        &["--threats", "--spell"],
    );
    dir.assert_fails(
        &format!("{line} --against 'Mind 2' --spend 1"),
        2,
        &["goes with --threats"],
    );
}

#[test]
fn the_foes_the_rulebook_and_the_starter_each_give_a_list() {
    let dir = coven_dir();
    dir.write("one.csv", "power,dice\nHellfire 4,7");
    assert_close(
        coverage(&dir, "--threats foes", "(party)"),
        coverage(&dir, "--threats one.csv", "(party)"),
    );
    assert_contains(
        &dir.run_ok("options --roster coven.csv --threats foes"),
        &["and 3 dice more"],
    );
    dir.assert_fails(
        "options --roster party.csv --threats foes",
        2,
        &["no foe has"],
    );
    assert_contains(
        &dir.run_ok("options --roster coven.csv --threats usual"),
        &["the rulebook's 15 usual threats"],
    );
    dir.write("starter.csv", dir.run_ok("example threats"));
    assert!(coverage(&dir, "--threats starter.csv", "(party)") > 0.3);
}

#[test]
fn under_scarterra_a_standing_threat_is_stripped_from_an_ally() {
    let dir = TestDir::new();
    dir.write(
        "mages.csv",
        "name,splat,pool,quintessence,traits\nAbjurer,Arcane,8,20,Dispel Magic",
    );
    dir.write(
        "hexes.csv",
        "name,weight,successes,standing\nFireball,1,2,\nThe Pox,3,4,yes",
    );
    let rows = dir.csv_rows("options --roster mages.csv --threats hexes.csv");
    let counter = dir.exact_value("counter --action dispel --pool 8 --spell 2", "stopped");
    let strip = dir.exact_value(
        "strip --action dispel --pool 8 --effect Pox:4:harmful --target ally",
        "stripped[Pox]",
    );
    let found = rows
        .metric("coverage")
        .matching("character", "(party)")
        .number("value");
    assert_close(found, 0.25 * counter + 0.75 * strip);
    assert_eq!(
        Vec::from_iter(rows.distinct("against")),
        ["(all)", "Fireball", "The Pox"]
    );
}

#[test]
fn coverage_can_be_compared_varied_and_claimed() {
    let dir = coven_dir();
    let line = "options --roster coven.csv --threats mix.csv";
    let before = coverage(&dir, "--threats mix.csv", "(party)");
    let after = coverage(&dir, "--threats mix.csv --set spend.max=1", "(party)");
    assert!(after < before);
    let of_party = |rows: CsvRows| {
        rows.matching("metric", "coverage")
            .matching("character", "(party)")
    };
    let compared = of_party(dir.csv_rows(&format!(
        "compare modern-nights modern-nights --set spend.max=1 {line}"
    )));
    assert_close(compared.number("base"), before);
    assert_close(compared.number("difference"), after - before);
    let varied = of_party(dir.csv_rows(&format!("{line} --vary spend.max=1,3")));
    assert_eq!(varied.numbers("value"), [after, before]);

    dir.write(
        "cover.toml",
        "roster = 'coven.csv'\nthreats = 'mix.csv'\n\
         [[claim]]\nquestion = 'options'\nmetric = 'coverage'\neach = ['(party)']\nat-most = '60%'\n\
         [[claim]]\nquestion = 'options'\nmetric = 'coverage'\norder = ['Witch', 'Warlock', 'Seer']\n",
    );
    let audit = CsvRows::parse(&dir.run("audit cover.toml --format csv").stdout);
    assert_eq!(audit.column("verdict"), ["fail", "pass"]);
    assert_close(audit.only_row(0).number("value"), before);
    dir.run_ok("tune cover.toml --vary spend.max=0..3 --save tuned.toml");
    assert!(coverage(&dir, "--threats mix.csv --rules tuned.toml", "(party)") <= 0.6);
}
