//! No run harms a file of the user's.

use std::fs;

use crate::desk::*;

const SWEEP: &str = "roll --pool 1..3 --engine exact";
const REPORT: &str = "report --rules v20 --trials 100 --out odds";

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
