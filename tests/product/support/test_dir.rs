//! A temporary folder with the starter files in it, and running spellodds there.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use super::assertions::assert_contains;
use super::csv_rows::CsvRows;
use super::files::{project_path, read_text};

const PROGRAM: &str = env!("CARGO_BIN_EXE_spellodds");

/// The name of each file that a `TestDir` starts with, and where in the repository it comes from.
const STARTING_FILES: &[(&str, &str)] = &[
    ("house.toml", "src/command/starters/house-rules.toml"),
    ("party.csv", "src/command/starters/roster.csv"),
    ("threats.csv", "src/command/starters/threats.csv"),
    ("claims.toml", "src/command/starters/claims.toml"),
    ("targets.toml", "src/command/starters/targets.toml"),
    ("fight.toml", "src/fight/fights/scarterra.toml"),
    ("modern.toml", "src/fight/fights/modern-nights.toml"),
    ("roster.csv", "tests/data/roster.csv"),
    ("gritty.toml", "tests/data/cases/gritty.toml"),
    ("harsher.toml", "tests/data/cases/harsher.toml"),
    ("four.toml", "tests/data/cases/targets.toml"),
    ("tiers.csv", "tests/data/cases/tiers.csv"),
    ("table.csv", "tests/data/cases/party.csv"),
    ("typed.csv", "tests/data/cases/party-as-typed.csv"),
];

/// A temporary folder in which one test runs the program. It is deleted when dropped.
pub struct TestDir(TempDir);

impl TestDir {
    pub fn new() -> TestDir {
        let dir = TestDir(TempDir::new().unwrap());
        for (name, source) in STARTING_FILES {
            dir.write(name, read_text(project_path(source)));
        }
        dir
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        read_text(self.path(name))
    }

    /// Prepares spellodds to run with the arguments in `line`, which are split as a shell would.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command
            .args(shlex::split(line).unwrap())
            .current_dir(self.0.path())
            .env_remove("COLUMNS");
        command
    }

    /// Runs a shell line in which `$0` is spellodds.
    #[cfg(unix)]
    pub fn run_shell(&self, line: &str) -> RunOutput {
        let mut command = Command::new("sh");
        command
            .args(["-c", line, PROGRAM])
            .current_dir(self.0.path());
        RunOutput::capture(&mut command)
    }

    pub fn run(&self, line: &str) -> RunOutput {
        RunOutput::capture(&mut self.command(line))
    }

    /// Runs a line that must succeed, and returns its standard output.
    #[track_caller]
    pub fn run_ok(&self, line: &str) -> String {
        let run = self.run(line);
        assert_eq!(run.exit_code, 0, "{line}\n{}", run.stderr);
        run.stdout
    }

    /// Runs a line that must succeed, with `--format csv` added.
    #[track_caller]
    pub fn csv_rows(&self, line: &str) -> CsvRows {
        CsvRows::parse(&self.run_ok(&format!("{line} --format csv")))
    }

    /// Returns the exact value of a metric such as `at_least[3]`, for a question of one cell.
    #[track_caller]
    pub fn exact_value(&self, line: &str, metric: &str) -> f64 {
        let rows = self.csv_rows(&format!("{line} --engine exact"));
        rows.metric(metric).number("value")
    }

    /// Asserts that a line prints no answer, exits with this code, and has each phrase in its error.
    #[track_caller]
    pub fn assert_fails(&self, line: &str, exit_code: i32, phrases: &[&str]) {
        let run = self.run(line);
        assert_eq!(run.exit_code, exit_code, "{line}\n{}", run.stderr);
        assert_eq!(run.stdout, "", "{line}\n{}", run.stderr);
        assert_contains(&run.stderr, phrases);
    }
}

/// What one run of the program gave.
pub struct RunOutput {
    /// It is -1 if a signal ended the program.
    pub exit_code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl RunOutput {
    /// Runs a command to its end.
    pub fn capture(command: &mut Command) -> RunOutput {
        let output = command.output().unwrap();
        RunOutput {
            exit_code: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}
