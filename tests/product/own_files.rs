//! No run harms a file of the user's.

use std::fs;

use crate::desk::*;

const SWEEP: &str = "roll --pool 1..3 --engine exact";
const REPORT: &str = "report --rules v20 --trials 100 --out odds";
const TUNE: &str = "tune targets.toml --vary action.mage.counter.difficulty=4..8 --vary \
    action.sorcerer.counter.difficulty=5..9 --vary action.vampire.counter.difficulty=6..9";

#[test]
fn an_input_is_never_replaced_even_if_a_run_wrote_it() {
    let desk = Desk::new();
    let party = desk.read("party.csv");
    desk.write("options.csv", &party);
    desk.refuses(
        "options --roster options.csv --against Dominate --out .",
        4,
        &["options.csv", "being read"],
    );
    desk.refuses(
        "options --roster party.csv --against Dominate --out .",
        4,
        &["options.csv", "not written by"],
    );
    desk.write("rules.svg", "extends = 'v20'");
    desk.refuses(&format!("{SWEEP} --rules ./rules.svg --chart rules.svg"), 4, &["being read"]);
    assert_eq!(
        [desk.read("options.csv"), desk.read("rules.svg")],
        [party, "extends = 'v20'".into()]
    );
}

#[test]
fn a_file_that_was_added_to_is_kept_with_or_without_checksums() {
    let desk = Desk::new();
    desk.write("odds/README.md", "My notes, on what was Written by spellodds");
    desk.refuses(REPORT, 4, &["README.md"]);
    fs::remove_file(desk.path("odds/README.md")).unwrap();
    desk.answer(REPORT);
    let readme = desk.read("odds/README.md");
    for (name, has_checksums) in [("v20-roll.csv", true), ("README.md", true), ("README.md", false)]
    {
        let (name, ledger) = (format!("odds/{name}"), desk.path("odds/spellodds.checksums"));
        let text = desk.read(&name);
        (!has_checksums).then(|| fs::remove_file(ledger).unwrap());
        desk.write(&name, format!("{text}\nAsk about botches.\n"));
        desk.refuses(&format!("{REPORT} --seed 2"), 4, &["changed since"]);
        assert!(desk.read(&name).ends_with("botches.\n"));
        desk.write(&name, &text);
    }
    desk.answer(&format!("{REPORT} --seed 2"));
    assert_ne!(desk.read("odds/README.md"), readme);
}

#[test]
fn a_path_through_a_folder_that_is_not_there_meets_the_same_guards() {
    let desk = Desk::new();
    desk.write("options.csv", desk.read("party.csv"));
    desk.write("odds/README.md", "Mine");
    let options = "options --roster options.csv --against Dominate";
    desk.refuses(&format!("{options} --out new/.."), 4, &["being read"]);
    desk.refuses(&REPORT.replace("odds", "a/b/../../odds"), 4, &["README.md"]);
    desk.refuses(&format!("{TUNE} --save new/../party.csv"), 4, &["already there"]);
    assert_eq!(desk.read("options.csv"), desk.read("party.csv"));
    assert_eq!(desk.read("odds/README.md"), "Mine");
}

#[test]
fn with_no_checksums_only_marked_files_are_replaced_or_called_stale() {
    let desk = Desk::new();
    let wide = format!("{SWEEP} --difficulty 5..7 --out odds");
    desk.answer(REPORT);
    desk.answer(&wide);
    fs::remove_file(desk.path("odds/spellodds.checksums")).unwrap();
    let (readme, party) = (desk.read("odds/README.md"), desk.read("party.csv"));
    for (name, text, line) in [
        ("roll-botch.csv", "mine".into(), wide.as_str()),
        ("roll.csv", desk.read("odds/roll.csv") + "mine\n", &wide),
        ("v20-roll.csv", party, REPORT),
        ("README.md", readme.replacen("# ", "# Our ", 1), REPORT),
        ("README.md", readme.replacen("Rules:", "Ask about botches. Rules:", 1), REPORT),
    ] {
        let path = format!("odds/{name}");
        let before = desk.read(&path);
        desk.write(&path, &text);
        desk.refuses(line, 4, &[name]);
        assert_eq!(desk.read(&path), text);
        desk.write(&path, before);
    }
    desk.write("odds/roll-notes.csv", "mine");
    let run = desk.run("roll --pool 5 --engine exact --out odds");
    says(&run.err, &["earlier run", "roll-botch.csv"]);
    never_says(&run.err, &["roll-notes", "v20"]);
    says(&desk.run(&REPORT.replace("v20", "v5")).err, &["earlier run", "v20-roll.csv"]);
    desk.answer(&wide);
    desk.answer(REPORT);
}

#[test]
fn a_tuned_rule_is_saved_with_its_tables_or_not_at_all() {
    let desk = Desk::new();
    let tune = format!("{TUNE} --out new");
    desk.answer(&format!("{tune} --save new/first.toml"));
    desk.write("new/tune-table.csv", "mine");
    desk.refuses(&format!("{tune} --save second.toml"), 4, &["Nothing was written"]);
    assert!(desk.path("new/first.toml").exists() && !desk.path("second.toml").exists());
}

#[test]
fn commands_share_a_folder_and_each_names_its_own_stale_files() {
    let desk = Desk::new();
    desk.answer(&format!("{REPORT} --png"));
    desk.answer(&format!("{SWEEP} --out odds"));
    let run = desk.run(&format!("{REPORT} --set dice.again=8"));
    says(&run.err, &["earlier run", ".png"]);
    never_says(&run.err, &["roll.svg", ".csv"]);
    assert_eq!(desk.run(&format!("{SWEEP} --out odds")).err.matches("earlier").count(), 0);
    assert!(names_in(desk.path("odds")).iter().all(|name| !name.starts_with('.')));
}

#[cfg(unix)]
#[test]
fn a_chart_goes_where_its_path_leads() {
    let desk = Desk::new();
    desk.answer(&format!("{SWEEP} --out ./k --chart k/x.svg"));
    std::os::unix::fs::symlink("k/y.svg", desk.path("link.svg")).unwrap();
    for _ in 0..2 {
        desk.answer(&format!("{SWEEP} --chart link.svg"));
        assert!(desk.path("link.svg").is_symlink());
    }
    assert_eq!(desk.read("k/y.svg"), desk.read("k/x.svg"));
}

#[cfg(unix)]
#[test]
fn a_report_that_is_killed_leaves_nothing() {
    let desk = Desk::new();
    desk.shell("\"$0\" report --trials 1e9 --out odds & sleep 1; kill $!; wait");
    assert!(
        !desk.path("odds").exists()
            && names_in(desk.path(".")).iter().all(|name| !name.starts_with('.'))
    );
}

#[test]
fn a_table_too_large_to_hold_is_refused_with_the_way_out() {
    let effects: String =
        (1..=50).map(|strength| format!(" --effect E{strength}:{strength}")).collect();
    Desk::new().refuses(&format!("strip --pool 1..100 --difficulty 2..11 --willpower 1..20 --level 1..10 --engine exact{effects}"), 2, &["--format csv"]);
}

#[test]
fn users_words_stay_words_in_a_spreadsheet_a_list_and_a_picture() {
    let desk = Desk::new();
    let run = desk.run("strip --pool 1..2 --engine exact --effect 'x;=1+1;:3' --effect 魔法:1 --title '1. First' --out k --chart k.png --format markdown");
    says(&run.out, &["# 1\\. First"]);
    says(&run.err, &["魔法", "boxes"]);
    let tables = names_in(desk.path("k"))
        .into_iter()
        .filter(|name| name.starts_with("strip-") && name.ends_with(".csv"));
    let table = desk.read(&format!("k/{}", tables.min().unwrap()));
    assert!(table.starts_with('\u{feff}') && table.contains("x;=1+1;\""), "{table}");
    assert!(desk.read("k/strip.csv").starts_with("rules,"));
}
