//! The party as a whole: a victim, everyone together, and the strength that holds against them.

use spellodds::{Calculator, Engine, Input, Kind, Question, Roster, Settings, Threat};

use crate::support::*;

const WARD: &str = "options --roster coven.csv --against 'Ward 3' --standing";
const MIND: &str = "options --roster coven.csv --against 'Mind 3'";

/// Old is bound by his generation, Hurt has wounds and unknown mana, Mage lacks Prime, and Dry has
/// vitae for only two rolls.
const MIXED_PARTY: &str = "\
name,splat,wits,occult,awareness,willpower,generation,arete,mana,vitae,wounds,traits
Old,Vampire,3,4,4,6,12,,,13,,Thaumaturgy 3
Hurt,Sorcerer,4,3,5,6,,,,,2,\"Counterspell Ephemeral Magic, Counterspell Pattern Magic\"
Mage,Mage,3,4,5,7,,3,,,,Forces 3
Dry,Vampire,3,1,2,5,12,,,2,,Potence 2
";

fn coven_text() -> String {
    read_text(project_path("tests/data/cases/coven.csv"))
}

fn dir_with_parties() -> TestDir {
    let dir = TestDir::new();
    dir.write("coven.csv", coven_text());
    dir.write("mixed.csv", MIXED_PARTY);
    dir
}

fn team_row(dir: &TestDir, line: &str, metric: &str) -> CsvRows {
    let rows = dir.csv_rows(&format!("{line} --together"));
    rows.matching("character", "(together)").metric(metric)
}

#[test]
fn every_reference_figure_is_given() {
    let reference = CsvRows::parse(&read_text(project_path("tests/data/odds-together.csv")));
    assert_eq!(reference.len(), 15);
    let dir = dir_with_parties();
    for wanted in reference.iter() {
        println!("{wanted:?}");
        let command = &wanted["command"];
        let mut rows = dir.csv_rows(&format!("{command} --engine both --trials 20k"));
        for condition in wanted["where"].split_terminator(';') {
            let (column, value) = condition.split_once('=').unwrap();
            rows = rows.matching(column, value);
        }
        let row = rows
            .matching("metric", &wanted["metric"])
            .matching("of", &wanted["of"]);
        let expected = wanted["expected"].parse().unwrap();
        // A simulation may choose another lead, where two are nearly as good.
        if !command.contains("--together") {
            assert_close(row.number("exact"), expected);
        } else {
            let exact = dir.csv_rows(command).matching("character", "(together)");
            assert_close(exact.metric(&wanted["metric"]).number("value"), expected);
        }
        row.assert_estimates("value", expected);
    }
}

#[test]
fn a_team_has_the_odds_of_the_question_with_those_helpers() {
    let dir = dir_with_parties();
    for rule in [
        "teamwork.style=add-successes",
        "teamwork.style=one-die",
        "teamwork.style=successes-become-dice",
        "teamwork.on-botch=spoils",
        "unweave.spend-per=attempt",
        "retry.difficulty-change=1",
    ] {
        let row = team_row(&dir, &format!("{WARD} --spell 7 --set {rule}"), "success");
        let mut question = format!("unweave --against 'Ward 3' --spell 7 --set {rule}");
        for column in ["action", "pool", "spend", "willpower", "budget"] {
            question += &format!(" --{column} {}", row[0][column]);
        }
        for helper in row[0]["helper"].split("; ") {
            question += &format!(" --helper {helper}");
        }
        assert_close(row.number("value"), dir.exact_value(&question, "success"));
    }
}

#[test]
fn helpers_spend_only_what_their_sheets_allow_on_every_roll() {
    let dir = dir_with_parties();
    let helpers = |line: &str| team_row(&dir, line, "success")[0]["helper"].clone();
    assert_eq!(
        helpers(&format!("{WARD} --spell 16")),
        "vampire:6:1; sorcerer:5"
    );
    let paid_once =
        format!("{WARD} --spell 16 --who Witch --who Warlock --set unweave.spend-per=attempt");
    assert_eq!(helpers(&paid_once), "vampire:6:3");

    let ward = "options --roster mixed.csv --against 'Ward 3' --standing --together";
    let quick = dir.run_ok(&format!("{ward} --spell 3"));
    assert_contains(
        &quick,
        &["1 vitae a roll", "Dry stays out: cannot pay for every roll"],
    );
    let two_rolls = dir.run_ok(&format!("{ward} --spell 3 --within '2 turns'"));
    assert_lacks(&two_rolls, &["stays out"]);

    let counter = "options --roster mixed.csv --against 'Forces 2' --spell 4";
    let team = team_row(&dir, counter, "stopped");
    assert_eq!(team[0]["note"], "Mage");
    let question = "counter --action mage --pool 3 --against 'Forces 2' --spell 4 \
                    --helper vampire:7:1 --helper sorcerer:5 --helper vampire-untrained:4";
    assert_close(team.number("value"), dir.exact_value(question, "stopped"));
}

#[test]
fn only_the_victim_does_not_counter_for_another() {
    let dir = dir_with_parties();
    let rows = dir.csv_rows(&format!("{MIND} --spell 2 --victim Seer --with for-other"));
    for row in rows.metric("stopped").iter() {
        assert_eq!(
            row["with"].is_empty(),
            row["character"] == "Seer",
            "{row:?}"
        );
    }
    let line = "options --roster mixed.csv --against 'Forces 2' --spell 4 --victim Hurt";
    assert_contains(
        &dir.run_ok(line),
        &["aimed at Hurt", "Mage can't: needs Prime 1"],
    );
}

#[test]
fn at_most_ten_help_and_a_tie_goes_to_the_first() {
    let dir = TestDir::new();
    let mut roster = String::from("name,splat,wits,occult,mana,traits\n");
    for letter in 'A'..='L' {
        roster += &format!("Twin {letter},Sorcerer,1,1,0,Counterspell Pattern Magic\n");
    }
    dir.write("twins.csv", roster);
    let line = "options --roster twins.csv --against 'Forces 2' --spell 5";
    let team = team_row(&dir, line, "stopped");
    assert_eq!(team[0]["note"], "Twin A");
    assert_eq!(team[0]["helper"].split("; ").count(), 10);
    let answer = dir.run_ok(&format!("{line} --together"));
    assert_contains(&answer, &["Twin L stays out: only the best 10 help"]);
}

#[test]
fn where_the_advised_plan_spends_willpower_the_hint_gives_the_best_other_plan() {
    let dir = dir_with_parties();
    dir.write(
        "coven.csv",
        "name,splat,wits,occult,willpower,generation,vitae,traits\n\
         Necromancer,Vampire,3,4,6,9,10,\"Necromancy 3, Thaumaturgical Counterspelling 3\"\n\
         Enforcer,Vampire,3,1,5,12,11,Potence 3\n",
    );
    let line = format!("{WARD} --together --spell 16");
    let with_willpower = dir.run_ok(&format!("{line} --with willpower-point"));
    let mut words = with_willpower.split_whitespace();
    let chance = words.find(|word| word.contains('%')).unwrap();
    let answer = dir.run_ok(&line);
    assert_contains(&answer, &[&format!("{chance} by another plan")]);
    assert_lacks(&answer, &["if Enforcer spends Willpower"]);
}

#[test]
fn an_answer_says_how_long_it_takes_and_what_would_change_it() {
    let dir = dir_with_parties();
    assert_contains(
        &dir.run_ok(&format!("{WARD} --spell 8 --within '10 minutes'")),
        &[
            "Witch: 12%",
            "Each roll takes 5 minutes",
            "37% if you spend Willpower on each roll",
            "92% together, with Seer leading",
        ],
    );
    assert_contains(
        &dir.run_ok(&format!("{MIND} --spell 6 --together")),
        &[
            "It takes one roll",
            "spends Willpower",
            "Alone, Witch has 13%",
            "Everyone is taken to have noticed the spell",
            "taken to be the victim",
        ],
    );
    assert_contains(
        &dir.run_ok(&format!("{WARD} --spell 12 --within '2 turns'")),
        &[
            "There is no chance",
            "Each roll takes 1 hour, so none fits in 2 turns",
        ],
    );
    assert_contains(
        &dir.run_ok(&format!(
            "solve --for spell --goal '<=30%' {WARD} --together"
        )),
        &[
            "26 successes for Ward 3. That is the weakest that holds at least 70% of the time",
            "12 will do against Witch alone",
            "It takes 32 if",
        ],
    );
}

/// Gives the party's best chance against each strength from 1 to 14.
fn best_chances(dir: &TestDir, line: &str, metric: &str) -> Vec<f64> {
    let mut rows = dir.csv_rows(&format!("{line} --spell 1..14"));
    rows = rows.metric(metric).matching("allowed", "yes");
    if line.contains("--together") {
        rows = rows.matching("character", "(together)");
    }
    let best_at = |spell: u16| {
        let chances = rows.matching("spell", spell).numbers("value");
        chances.into_iter().fold(0.0, f64::max)
    };
    (1..=14).map(best_at).collect()
}

#[test]
fn the_search_finds_what_trying_every_strength_would() {
    let dir = dir_with_parties();
    // Old's generation binds only quick rolls, so his chance rises where the rolls become slow.
    let old = "options --roster mixed.csv --who Old --against 'Ward 3' --standing";
    let chances = best_chances(&dir, old, "success");
    assert!(chances[4] > chances[3]);

    for (line, metric) in [
        (old.to_owned(), "success"),
        (
            format!("{WARD} --within '10 minutes' --together"),
            "success",
        ),
        (format!("{MIND} --victim Adept --together"), "stopped"),
    ] {
        let chances = best_chances(&dir, &line, metric);
        for percent in [20, 70, 85] {
            let target = f64::from(percent) / 100.0;
            let weakest = chances.iter().position(|&chance| chance <= target);
            let strongest = chances.iter().rposition(|&chance| chance >= target);
            for (sign, index) in [("<=", weakest), (">=", strongest)] {
                let goal = format!("--goal '{metric}{sign}{percent}%'");
                let run = dir.run(&format!(
                    "solve --for spell {goal} {line} --spell 1..14 --format csv"
                ));
                assert_eq!(run.exit_code, i32::from(index.is_none()), "{goal} {line}");
                if let Some(index) = index {
                    let found = CsvRows::parse(&run.stdout).metric(metric).numbers("spell")[0];
                    assert_eq!(found as usize, index + 1, "{goal} {line}");
                }
            }
        }
    }
}

#[test]
fn in_a_game_without_unweaving_the_search_is_for_a_spell_to_dispel() {
    let dir = TestDir::new();
    let rows =
        dir.csv_rows("solve --for spell --goal '<=30%' options --roster party.csv --standing");
    assert_eq!(rows.metric("stripped[spell]")[0]["effect"], "spell:6");
    let abjurer = |strength| {
        let line = format!("strip --action greater-dispel --pool 8 --effect spell:{strength}");
        dir.exact_value(&line, "stripped[spell]")
    };
    assert!(abjurer(5) > 0.3 && abjurer(6) <= 0.3);
    let line = "solve --for spell --goal '<=30%' options --roster party.csv --standing";
    assert_contains(
        &dir.run_ok(line),
        &["6 successes for a spell", "They have one cast"],
    );
    let nobody = dir.run_ok(&format!("{line} --who Bruiser"));
    assert_contains(&nobody, &["Nobody in the party has odds to dispel a spell"]);
}

#[test]
fn what_the_rules_leave_undefined_is_refused_with_the_reason() {
    let dir = dir_with_parties();
    let solve = "solve --for spell --goal '<=30%'";
    for (line, reason) in [
        (
            "options --roster party.csv --effect Hex:3 --together".into(),
            "each caster rolls alone",
        ),
        (
            "options --roster party.csv --item wand --together".into(),
            "each caster rolls alone",
        ),
        (format!("{WARD} --victim Witch"), "only to countering"),
        (format!("{MIND} --victim Wich"), "Did you mean \"Witch\""),
        (format!("{MIND} --within '3 turns'"), "only an unweaving"),
        (
            format!("{WARD} --together --imbued 0..1000"),
            "at most 1,000",
        ),
        (
            format!("solve --for pool --goal 50% {WARD}"),
            "only the spell's successes",
        ),
        (
            format!("solve --for spell --goal 'botched<=5%' {WARD}"),
            "Write success",
        ),
        (
            format!("{solve} {WARD} --caster-pool 5"),
            "what the search is to find",
        ),
        (format!("{solve} {WARD} --against 'Mind 2'"), "one power"),
        (format!("{solve} {WARD} --imbued 1..2"), "single value"),
        (
            format!("{solve} {WARD} --vary spend.max=1..2"),
            "one set of rules",
        ),
    ] {
        dir.assert_fails(&line, 2, &[reason]);
    }
}

#[test]
fn a_claim_about_the_party_together_is_about_the_team() {
    let dir = dir_with_parties();
    let claim = |bounds: &str| {
        format!(
            "roster = \"coven.csv\"\n[[claim]]\nsays = \"They break it\"\nmetric = \"success\"\n\
             question = \"options --against 'Ward 3' --standing --together --spell 16\"\n{bounds}"
        )
    };
    dir.write("team.toml", claim("about = \"89.9%\""));
    dir.run_ok("audit team.toml");
    let question =
        "unweave --pool 7 --willpower 6 --against 'Ward 3' --spell 16 --helper 6 --helper 5";
    let unspent = dir.exact_value(question, "success");
    dir.write(
        "team.toml",
        claim(&format!("spend = 0\nabout = {unspent:.4}")),
    );
    dir.run_ok("audit team.toml");
}

#[test]
fn a_comparison_sets_the_best_teams_side_by_side() {
    let dir = dir_with_parties();
    let line = format!("{MIND} --spell 4");
    let rule = "--set spend.max=1";
    let compared = team_row(
        &dir,
        &format!("compare modern-nights modern-nights {rule} {line}"),
        "stopped",
    );
    assert_close(
        compared.number("base"),
        team_row(&dir, &line, "stopped").number("value"),
    );
    let capped = team_row(&dir, &format!("{line} {rule}"), "stopped");
    assert_close(compared.number("variant"), capped.number("value"));
}

#[test]
fn the_library_asks_about_a_team_with_typed_values() {
    let roster = Roster::parse("coven.csv", &coven_text(), None).unwrap();
    let question = Question::new(Kind::Unweave)
        .input(Input::Spell, [8])
        .within("10 minutes".parse().unwrap());
    let threat = Threat::new(question).against("Ward 3").together();
    let calculator = Calculator::new(&Settings::default().engine(Engine::Exact)).unwrap();
    let briefing = calculator.options(&threat, &roster, None).unwrap();
    let team = &briefing.prospects()[0];
    assert_eq!(team.character, "(together)");
    assert_contains(&team.reason, &["The lead is Seer"]);
    assert_close(team.cells[0].value("success").unwrap(), 0.916_612_540_293);

    let aimed = Threat::default()
        .against("Mind 3")
        .victim("Witch")
        .who("Seer");
    let briefing = calculator.options(&aimed, &roster, None).unwrap();
    assert_contains(&briefing.writeup().markdown(), &["Seer", "aimed at Witch"]);
}
