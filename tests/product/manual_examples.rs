//! Every example in the help, the README and the manual, run as it is written.

use std::path::PathBuf;

use crate::support::*;

/// Runs a line that may end in `> FILE`. A report rolls few dice, as others test it in full.
fn run_example(dir: &TestDir, example: &str) -> String {
    let (line, output_file) = match example.split_once(" > ") {
        Some((line, file)) => (line, Some(file)),
        None => (example, None),
    };
    let run = if line.starts_with("report") {
        dir.run(&format!("{line} --trials 100"))
    } else {
        dir.run(line)
    };
    // The designer's examples begin with targets that are not yet met.
    let first_line = run.stdout.lines().next().unwrap_or("");
    let is_unmet = run.exit_code == 1 && first_line.contains("claims failed");
    assert!(
        run.exit_code == 0 || is_unmet,
        "{line}\n{}{}",
        run.stdout,
        run.stderr
    );
    if let Some(file) = output_file {
        dir.write(file, &run.stdout);
    }
    run.stdout
}

/// Returns the names under "Commands:" in the program's help, except `help` itself.
fn listed_commands(help: &str) -> Vec<&str> {
    let (_, list) = help.split_once("\nCommands:\n").unwrap();
    let mut commands = Vec::new();
    for line in list.lines().take_while(|line| !line.is_empty()) {
        let Some(entry) = line.strip_prefix("  ") else {
            continue;
        };
        // A line that continues a description is indented further, and so gives no name.
        let name = entry.split(' ').next().unwrap();
        if !name.is_empty() && name != "help" {
            commands.push(name);
        }
    }
    commands
}

#[test]
fn every_commands_help_opens_with_examples_that_run() {
    let dir = TestDir::new();
    let main_help = dir.run_ok("");
    let mut commands = listed_commands(&main_help);
    assert!(commands.len() >= 15, "{main_help}");
    // With no command, `--help` gives the program's own examples.
    commands.push("");
    for command in commands {
        let help = dir.run_ok(&format!("{command} --help"));
        let opening = help.split("Usage:").next().unwrap();
        let examples: Vec<_> = opening
            .lines()
            .filter_map(|line| line.strip_prefix("  spellodds "))
            .collect();
        assert!(!examples.is_empty(), "{help}");
        for example in examples {
            run_example(&dir, example);
        }
    }
    assert_contains(&dir.run_ok("--version"), &[env!("CARGO_PKG_VERSION")]);
}

fn manual_pages() -> Vec<PathBuf> {
    let mut pages = Vec::new();
    for name in file_names(project_path("docs")) {
        if name.ends_with(".md") {
            pages.push(project_path("docs").join(name));
        }
    }
    pages.push(project_path("README.md"));
    pages
}

/// Follows one fenced block of the manual, and returns how many commands it ran.
///
/// A block that opens with `# NAME.toml` or `# NAME.csv` is saved under that name. In a `console`
/// block, each line of output shown must be a line of the real output.
fn run_code_block(dir: &TestDir, block: &str) -> usize {
    let (language, body) = block.split_once('\n').unwrap();
    let first_line = body.lines().next().unwrap();
    if let Some(name) = first_line.strip_prefix("# ")
        && (name.ends_with(".toml") || name.ends_with(".csv"))
    {
        let (_, contents) = body.split_once('\n').unwrap();
        dir.write(name, contents);
    }
    let mut commands_run = 0;
    let mut answer = String::new();
    for line in body.replace("\\\n", " ").lines() {
        if let Some(example) = line.trim_start_matches("$ ").strip_prefix("spellodds ") {
            let without_comment = example.split("  #").next().unwrap();
            answer = run_example(dir, without_comment.trim());
            commands_run += 1;
        } else if language == "console" {
            assert!(
                answer.lines().any(|printed| printed == line),
                "{line}\nis not in\n{answer}"
            );
        }
    }
    commands_run
}

#[test]
fn the_manuals_examples_run_and_print_what_it_shows() {
    let mut commands_run = 0;
    for page in manual_pages() {
        let dir = TestDir::new();
        let markdown = read_text(page);
        // Every second piece lies between an opening fence and a closing one.
        for block in markdown.split("```").skip(1).step_by(2) {
            commands_run += run_code_block(&dir, block);
        }
    }
    assert!(commands_run > 20);
}

/// Lists the anchors that GitHub gives to the headings of a page.
fn heading_anchors(markdown: &str) -> Vec<String> {
    let mut anchors = Vec::new();
    // A line of a fenced block may open with `#` too.
    for prose in markdown.split("```").step_by(2) {
        for line in prose.lines().filter(|line| line.starts_with('#')) {
            let mut heading = line.trim_start_matches('#').trim().to_lowercase();
            heading.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
            anchors.push(heading.replace(' ', "-"));
        }
    }
    anchors
}

#[test]
fn the_manuals_links_lead_to_files_and_headings() {
    for page in manual_pages() {
        for rest in read_text(&page).split("](").skip(1) {
            let (link, _) = rest.split_once(')').unwrap();
            // The host of a repository has its releases two folders above its files.
            if link.starts_with("http") || link.starts_with("../../releases/") {
                continue;
            }
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.clone(),
                _ => page.parent().unwrap().join(file),
            };
            assert!(target.exists(), "{}: {link}", page.display());
            if !anchor.is_empty() {
                let anchors = heading_anchors(&read_text(&target));
                let has_heading = anchors.iter().any(|known| known == anchor);
                assert!(has_heading, "{}: {link}", page.display());
            }
        }
    }
}
