//! The library, as a chat bot would use it.

use spellodds::{Allowed, Calculator, Engine, Error, Question, Roster, Rulebook, Settings};

use crate::support::*;

fn exact_calculator() -> Calculator {
    Calculator::new(&Settings::default().engine(Engine::Exact)).unwrap()
}

#[test]
fn a_line_gets_the_command_lines_answer_and_chart() {
    let dir = TestDir::new();
    let line = "counter --pool 6 --spell 3 --spend 0..2 --set dice.again=10";
    let answer = exact_calculator()
        .answer(&line.parse().unwrap(), None)
        .unwrap();
    let writeup = answer.writeup();
    let line = format!("{line} --engine exact --format markdown");
    assert_eq!(writeup.markdown(), dir.run_ok(&line));
    dir.run_ok(&format!("{line} --chart a.svg"));
    assert_eq!(writeup.svg(), Some(dir.read("a.svg")));
    assert_contains(&writeup.explanation().join(" "), &["-2 for mana"]);
    assert_contains(
        &writeup.assumptions().join(" "),
        &["10-again", "one success for one"],
    );
    assert_eq!(answer.cells()[0].label("stopped").unwrap(), "Spell stopped");
}

#[test]
fn a_refusal_differs_from_a_mistyped_metric() {
    let answer = exact_calculator()
        .answer(
            &"counter --pool 6 --spell 3 --spend 3..4".parse().unwrap(),
            None,
        )
        .unwrap();
    let [allowed, refused] = answer.cells() else {
        panic!("there should be a cell for each of the two spends")
    };
    for metric in allowed.metrics() {
        assert_eq!(allowed.figure(&metric), Ok(allowed.value(&metric)));
    }
    assert!(
        matches!(allowed.figure("stoped"), Err(Error::Input(message)) if message.contains("\"stopped\""))
    );
    assert!(matches!(
        refused.figure("stopped"),
        Err(Error::Forbidden(_))
    ));
}

#[test]
fn a_line_names_no_file_and_text_imports_its_own() {
    let question: Question = "roll --pool 1 --rules tests/data/cases/gritty.toml"
        .parse()
        .unwrap();
    assert!(matches!(
        exact_calculator().answer(&question, None),
        Err(Error::Input(_))
    ));
    let import = |name: &str| {
        if name == "rules/base.toml" {
            Some("extends = 'v20'\ndice.difficulty = 9".into())
        } else {
            None
        }
    };
    let rules = Rulebook::parse("rules/mine.toml", "extends = 'base.toml'", import).unwrap();
    let answer = exact_calculator()
        .answer(&"roll --pool 1".parse().unwrap(), Some(&rules))
        .unwrap();
    assert_close(answer.cells()[0].value("at_least[1]").unwrap(), 0.2);
}

#[test]
fn options_claims_fights_and_reports_come_from_text() {
    let dir = TestDir::new();
    let calculator = Calculator::new(&Settings::default().trials(500)).unwrap();
    let roster = Roster::parse("table.csv", &dir.read("table.csv"), None).unwrap();
    let briefing = exact_calculator()
        .options(
            &"options --against 'Dominate 3' --spell 2".parse().unwrap(),
            &roster,
            None,
        )
        .unwrap();
    let best = &briefing.prospects()[0];
    assert_eq!(best.character, "Sorcière");
    assert_eq!(best.allowed, Allowed::Yes);
    assert_eq!(best.cells.len(), 4);
    assert_eq!(
        briefing.writeup().markdown(),
        dir.run_ok("options --roster table.csv --against 'Dominate 3' --spell 2 --format markdown")
    );

    let (all_hold, _) = exact_calculator()
        .audit("claims.toml", &dir.read("claims.toml"), |_| None)
        .unwrap();
    assert!(all_hold);
    let fight = calculator
        .encounter("fight.toml", &dir.read("fight.toml"), |_| None)
        .unwrap();
    assert_eq!(
        fight.markdown(),
        dir.run_ok("encounter fight.toml --trials 500 --format markdown")
    );
    dir.run_ok("report --rules scarterra --roster table.csv --engine simulate --trials 500");
    let files = calculator
        .report(Some(&Rulebook::load("scarterra").unwrap()), Some(&roster))
        .unwrap();
    let mut written = file_names(dir.path("reports"));
    written.retain(|name| !name.ends_with(".checksums"));
    assert_eq!(files.len(), written.len());
    for (name, bytes) in &files {
        assert!(
            dir.read(&format!("reports/{name}")).as_bytes() == bytes,
            "{name}"
        );
    }
}

#[test]
fn handles_and_answers_cross_threads() {
    fn assert_shareable<T: Send + Sync + Clone + std::fmt::Debug>() {}
    fn assert_unwind_safe<T: std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    assert_shareable::<(
        Calculator,
        Roster,
        spellodds::Briefing,
        spellodds::Answer,
        Rulebook,
        Question,
    )>();
    assert_unwind_safe::<(spellodds::Answer, Rulebook, Question, Settings, Error)>();
    let calculator = exact_calculator();
    let question = "roll --pool 2".parse().unwrap();
    let botch = std::thread::spawn(move || {
        calculator.answer(&question, None).unwrap().cells()[0].value("botch")
    });
    assert_close(botch.join().unwrap().unwrap(), 0.09);
}
