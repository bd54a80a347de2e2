//! What a change of rules does, told as a few distinct effects and as a post.

use spellodds::{Calculator, Settings, Workspace};

use crate::support::*;

/// Changes of every size, each as the arguments of `compare`.
const COMPARISONS: [&str; 6] = [
    "modern-nights house.toml",
    "modern-nights harsher.toml",
    "scarterra gritty.toml",
    "books-as-quoted modern-nights",
    "scarterra modern-nights",
    "v20 chronicles",
];

/// Gives the items of the Markdown list that follows a line.
fn list_after<'a>(markdown: &'a str, introduction: &str) -> Vec<&'a str> {
    let Some((_, rest)) = markdown.split_once(introduction) else {
        return Vec::new();
    };
    let lines = rest.trim_start().lines();
    lines.map_while(|line| line.strip_prefix("- ")).collect()
}

/// Gives the file that wiki markup or Markdown links as a picture.
fn linked_picture(markup: &str) -> &str {
    let (start, end) = if markup.contains("[[File:") {
        ("[[File:", '|')
    } else {
        ("](", ')')
    };
    let (_, rest) = markup.split_once(start).expect(markup);
    rest.split(end).next().unwrap()
}

fn whole_percent(chance: f64) -> String {
    format!("{:.0}%", 100.0 * chance)
}

#[test]
fn a_patch_note_is_short_and_has_one_table_and_one_chart() {
    let dir = TestDir::new();
    for comparison in COMPARISONS {
        let note = |format: &str| {
            let text = dir.run_ok(&format!(
                "compare {comparison} --patch-note --format {format} --title 'Rules for the spring'"
            ));
            assert!(text.split_whitespace().count() < 300, "{text}");
            assert_lacks(&text, &[".toml", "gritty", "harsher", "Cut here"]);
            text
        };
        let wiki = note("mediawiki");
        assert_eq!(wiki.matches("{| class").count(), 1, "{wiki}");
        assert_eq!(wiki.matches("[[File:").count(), 1, "{wiki}");
        assert_contains(&wiki, &["!! Before !! After"]);
        assert_contains(&note("markdown"), &["| Before | After |", "!["]);
        assert_contains(&note("chat"), &["Before: ", "After: "]);
        note("table");
    }
}

#[test]
fn a_patch_note_is_written_beside_the_chart_that_it_links() {
    let dir = TestDir::new();
    for (format, extension) in [("mediawiki", "wiki"), ("markdown", "md")] {
        let line = "compare modern-nights house.toml --patch-note";
        let note = dir.run_ok(&format!("{line} --format {format} --out {format}"));
        assert_eq!(dir.read(&format!("{format}/patch-note.{extension}")), note);
        let picture = std::fs::read(dir.path(format).join(linked_picture(&note))).unwrap();
        assert!(picture.starts_with(b"\x89PNG"));
        let without_folder = dir.run(&format!("{line} --format {format}"));
        assert_eq!(without_folder.stdout, note);
        assert_contains(&without_folder.stderr, &["Add --out"]);
    }
}

#[test]
fn the_library_hands_over_the_chart_that_its_note_links() {
    let calculator = Calculator::new(&Settings::default()).unwrap();
    let line = "compare v20 v20 --set dice.again=10 --patch-note --format markdown";
    let results = calculator.run(line, &Workspace::default()).unwrap();
    let [(name, picture)] = results.files() else {
        panic!("{:?}", results.files());
    };
    assert_eq!(linked_picture(results.text()), name);
    assert!(picture.starts_with(b"<svg"));
}

#[test]
fn the_figures_of_a_note_are_those_of_the_question_that_it_names() {
    let dir = TestDir::new();
    let set = "--set action.mage.counter.difficulty=5";
    let question = "counter --action mage --pool 6 --spell 3";
    let before = whole_percent(dir.exact_value(question, "stopped"));
    let after = whole_percent(dir.exact_value(&format!("{question} {set}"), "stopped"));
    let line = format!("compare modern-nights modern-nights {set} --format markdown");
    assert_contains(
        &dir.run_ok(&format!("{line} --patch-note")),
        &[
            "difficulty goes from 7 to 5",
            "Mage: a counter stops the spell more often.",
            &format!("Mage, countering (6 dice, against a 3-success spell) | {before} | {after} |"),
        ],
    );
    assert_contains(
        &dir.run_ok(&line),
        &[&format!("{before} before and {after} after")],
    );
}

#[test]
fn a_note_can_take_its_table_and_chart_from_one_comparison() {
    let dir = TestDir::new();
    for subject in [
        "counter --action vampire --pool 1..40 --spell 2",
        "options --roster tiers.csv --against 'Forces 3' --spell 2",
        "encounter modern.toml --trials 200",
    ] {
        let note = dir.run_ok(&format!(
            "compare modern-nights house.toml {subject} --patch-note --format mediawiki"
        ));
        assert!(note.split_whitespace().count() < 300, "{note}");
        assert_eq!(note.matches("{| class").count(), 1, "{note}");
        assert_contains(&note, &["!! Before !! After", "[[File:patch-note-"]);
        assert_lacks(&note, &["| Spell stopped: "]);
    }
    let line = "compare v20 v20 --patch-note";
    assert_contains(&dir.run_ok(line), &["No rule differs"]);
    dir.assert_fails(
        &format!("{line} --format csv"),
        2,
        &["mediawiki, markdown or chat"],
    );
    dir.assert_fails(
        &format!("{line} roll --pool 3 --vary dice.again=9,10"),
        2,
        &["--vary"],
    );
}

#[test]
fn one_effect_is_told_once_however_many_actions_it_reaches() {
    let dir = TestDir::new();
    for rules in ["scarterra", "modern-nights"] {
        let answer = dir.run_ok(&format!(
            "compare {rules} {rules} --set dice.botch=never --format markdown"
        ));
        let gains = list_after(&answer, "Largest gains:");
        let botches = gains.iter().filter(|gain| gain.contains("botch"));
        assert_eq!(botches.count(), 1, "{answer}");
        assert_contains(gains[0], &["botch", "less often", "other actions"]);
    }
}

#[test]
fn different_rules_keep_their_own_effects() {
    let dir = TestDir::new();
    let answer = dir.run_ok(
        "compare modern-nights modern-nights --set action.mage.counter.difficulty=5 \
         --set action.sorcerer.counter.difficulty=7 --set action.vampire.counter.difficulty=9 \
         --format markdown",
    );
    assert_contains(
        &list_after(&answer, "Largest gains:").join(" "),
        &[
            "Mage: a counter stops",
            "Sorcerer or Psychic: a counter stops",
        ],
    );
    assert_contains(
        list_after(&answer, "Largest losses:")[0],
        &["Vampire with blood magic: a counter stops the spell less often"],
    );
}

#[test]
fn each_rule_about_consequences_has_its_effect_told() {
    let dir = TestDir::new();
    dir.write(
        "weakest.toml",
        "extends = 'scarterra'\nstrip.successes = 'weakest-first'",
    );
    dir.write(
        "buying.toml",
        "extends = 'modern-nights'\nspend = { adds-successes = 1, lowers-by = 0 }",
    );
    for (rules, change, effect) in [
        (
            "scarterra",
            "strip.successes=weakest-first",
            "removes them all less often (6 dice, the buffs",
        ),
        (
            "scarterra",
            "strip.successes=one",
            "removes them all less often",
        ),
        (
            "weakest.toml",
            "strip.successes=strongest-first",
            "removes the strongest more often",
        ),
        (
            "scarterra",
            "action.remove-curse.strip.successes=one",
            "less often (6 dice, the curses",
        ),
        (
            "modern-nights",
            "counter.on-botch=strengthen",
            "leaves the spell stronger on average",
        ),
        (
            "modern-nights",
            "counter.reflect-margin=2 --set dice.again=10",
            "turns the spell on its caster more often",
        ),
        ("buying.toml", "spend.when=after", "a counter costs less"),
        (
            "modern-nights",
            "dice.roll-twice=worst",
            "a counter stops the spell less often",
        ),
        (
            "modern-nights",
            "resource.faith.label=Faith --set action.mage.cost.faith=2",
            "Mage: a counter costs more Faith",
        ),
    ] {
        let note = dir.run_ok(&format!(
            "compare {rules} {rules} --set {change} --patch-note"
        ));
        assert_contains(&note, &[effect]);
    }
    // A botch that strengthens the spell moves chances from one strength to another, and helps nobody.
    let harsher =
        dir.run_ok("compare modern-nights modern-nights --set counter.on-botch=strengthen");
    assert_lacks(&harsher, &["Largest gains"]);
}

#[test]
fn the_sides_of_every_comparison_are_before_and_after() {
    let dir = TestDir::new();
    for subject in [
        "",
        "counter --action vampire --pool 6 --spell 2",
        "counter --action vampire --pool 4..6 --spell 2",
        "options --roster tiers.csv --against 'Forces 3' --spell 2",
        "encounter modern.toml --trials 200",
    ] {
        let answer = dir.run_ok(&format!(
            "compare modern-nights house.toml {subject} --format markdown"
        ));
        assert_contains(&answer, &["| Before | After |", "Our house rules"]);
        assert_lacks(&answer, &["| house |", "| modern-nights |"]);
    }
}

#[test]
fn markup_links_the_charts_that_are_written_with_it() {
    let dir = TestDir::new();
    let line = "roll --pool 3..6 --metric botch --engine exact";
    let wiki = dir.run_ok(&format!("{line} --format mediawiki --out wiki"));
    assert!(dir.path("wiki").join(linked_picture(&wiki)).is_file());

    dir.write("private/notes.txt", "");
    let chart = "--chart 'private/my chart (1).svg'";
    let wiki = dir.run_ok(&format!("{line} --format mediawiki {chart}"));
    assert_eq!(linked_picture(&wiki), "my chart (1).svg");
    let markdown = dir.run_ok(&format!("{line} --format markdown {chart}"));
    assert_eq!(linked_picture(&markdown), "my%20chart%20%281%29.svg");
    assert_lacks(
        &dir.run_ok(&format!("{line} --format mediawiki")),
        &["[[File:"],
    );
}

#[test]
fn the_folder_of_a_baseline_is_never_published() {
    let dir = TestDir::new();
    dir.write("secret-folder/old.toml", "extends = 'books-as-quoted'");
    let path = dir.path("secret-folder/old.toml").display().to_string();
    dir.write(
        "mine.toml",
        format!("extends = 'modern-nights'\nreport.baseline = '{path}'"),
    );
    for rules in [
        format!("modern-nights --set \"report.baseline='{path}'\""),
        format!("modern-nights --set \"report={{ baseline = '{path}', fight = false }}\""),
        "mine.toml".into(),
    ] {
        let rows = dir.run_ok(&format!(
            "counter 6 3 --engine exact --format csv --rules {rules}"
        ));
        let note = dir.run_ok(&format!("compare modern-nights {rules}"));
        assert_lacks(&(rows + &note), &["secret-folder"]);

        dir.run_ok(&format!("report --trials 10 --out site --rules {rules}"));
        for entry in std::fs::read_dir(dir.path("site")).unwrap() {
            let text = read_text(entry.unwrap().path());
            assert!(!text.contains("secret-folder"), "{rules}");
        }
        let page = dir.read("site/index.html");
        assert_contains(&page, &["earlier rules (old)"]);
        assert_lacks(&start_request_of(&page), &["secret-folder"]);
    }
}

/// Unpacks the rules and the party that a page hands to its engine.
fn start_request_of(page: &str) -> String {
    use base64::prelude::*;

    let (_, element) = page.split_once("<script id=\"built-in\"").unwrap();
    let packed = element.split(['>', '<']).nth(1).unwrap();
    let gzipped = BASE64_STANDARD.decode(packed).unwrap();
    std::io::read_to_string(flate2::read::GzDecoder::new(gzipped.as_slice())).unwrap()
}

#[test]
fn a_patch_note_tells_of_a_renamed_resource_or_action() {
    let dir = TestDir::new();
    dir.write("game.toml", dir.run_ok("example new-game"));
    dir.write(
        "renamed.toml",
        "extends = 'game.toml'\nresource.essence.label = 'Motes'\naction.banishing.label = 'Exorcism'",
    );
    let note = dir.run_ok("compare game.toml renamed.toml --patch-note --format markdown");
    assert_eq!(
        list_after(&note, "What changes from Hedge Magic:"),
        [
            "Essence is now called Motes.",
            "Banishing is now called Exorcism."
        ]
    );
}
