//! Putting a line through each shell, with the same files.

use std::fs;
use std::process::Command;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use spellodds::{Calculator, Engine, Error, PageApi, Settings, Workspace};
use tempfile::TempDir;

/// How a line ended in one shell.
#[derive(Debug, PartialEq)]
pub enum Ending {
    /// It holds the CSV, or the text of a command that has no figures.
    Answered(String),
    /// The input was wrong.
    Rejected(String),
    /// The rules forbid it.
    Forbidden(String),
}

/// The three shells, each holding the same files.
pub struct Shells {
    folder: TempDir,
    calculator: Calculator,
    workspace: Workspace,
    pub page: Page,
}

impl Shells {
    /// The file called `party.csv` becomes the page's party, and the others its Design files.
    pub fn new(files: &[(String, Vec<u8>)]) -> Shells {
        let mut shells = Shells {
            folder: TempDir::new().unwrap(),
            calculator: Calculator::new(&Settings::default().engine(Engine::Exact)).unwrap(),
            workspace: Workspace::default(),
            page: Page::new(),
        };
        for (name, bytes) in files {
            fs::write(shells.folder.path().join(name), bytes).unwrap();
            shells.workspace = shells.workspace.file(name, bytes.clone());
            if name.ends_with(".toml") {
                shells.page.open_design_file(name, bytes);
            }
        }
        if let Some((_, roster)) = files.iter().find(|(name, _)| name == "party.csv") {
            shells.page.open_roster(roster);
        }
        shells
    }

    pub fn terminal(&self, line: &str) -> Ending {
        let output = Command::new(env!("CARGO_BIN_EXE_spellodds"))
            .args(shlex::split(line).unwrap())
            .current_dir(self.folder.path())
            .env_remove("COLUMNS")
            .output()
            .unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        // Warnings may come before the error.
        let message = |lead: &str| stderr.split_once(lead).unwrap().1.trim_end().to_owned();
        match output.status.code() {
            Some(0 | 1) => Ending::Answered(String::from_utf8(output.stdout).unwrap()),
            Some(2) => Ending::Rejected(message("error: ")),
            Some(3) => Ending::Forbidden(message("not allowed: ")),
            _ => panic!("{line}\n{stderr}"),
        }
    }

    pub fn library(&self, line: &str) -> Ending {
        match self.calculator.run(line, &self.workspace) {
            Ok(results) => Ending::Answered(results.text().into()),
            Err(Error::Forbidden(message)) => Ending::Forbidden(message),
            Err(error) => Ending::Rejected(error.to_string()),
        }
    }
}

/// The page's engine, with what a browser would keep for it.
pub struct Page {
    api: PageApi,
    pub stored_party: Value,
    workbench: Value,
    /// The rules of the open game. With none, a line chooses its rules as in the terminal.
    game_rules: Option<String>,
}

impl Page {
    pub fn new() -> Page {
        let mut api = PageApi::new(|_| ()).unwrap();
        api.serve(r#"{ "op": "start", "books": [] }"#);
        Page {
            api,
            stored_party: json!({ "format": 1, "party": [] }),
            workbench: json!({ "format": 1, "files": [] }),
            game_rules: None,
        }
    }

    /// Sends a request with all that the browser keeps, as the page's script does.
    pub fn request(&mut self, mut request: Value) -> Result<Value, Ending> {
        request["party"] = self.stored_party["party"].clone();
        request["files"] = self.workbench["files"].clone();
        request["chosen_rules"] = json!(self.game_rules);
        let mut reply: Value = serde_json::from_str(&self.api.serve(&request.to_string())).unwrap();
        let Some(message) = reply["problem"]["message"].as_str() else {
            return Ok(reply["done"].take());
        };
        if reply["problem"]["kind"] == "refused" {
            Err(Ending::Forbidden(message.into()))
        } else {
            Err(Ending::Rejected(message.into()))
        }
    }

    pub fn play_by(&mut self, rules: &str) {
        self.game_rules = Some(rules.into());
    }

    /// Opens a file under Design.
    pub fn open_design_file(&mut self, name: &str, bytes: &[u8]) {
        let files = [(name, BASE64_STANDARD.encode(bytes))];
        let edit = json!({ "change": "open", "files": files, "kind": "rules" });
        let request = json!({ "op": "edit-design", "stored": self.workbench, "edit": edit });
        let mut reply = self.request(request).unwrap();
        self.workbench = reply["stored"].take();
    }

    /// Changes the party.
    pub fn edit(&mut self, edit: Value) -> Result<Value, Ending> {
        let reply =
            self.request(json!({ "op": "edit-party", "stored": self.stored_party, "edit": edit }))?;
        self.stored_party = reply["stored"].clone();
        Ok(reply)
    }

    pub fn open_roster(&mut self, bytes: &[u8]) {
        let ending = self.try_to_open_roster("party.csv", bytes);
        assert!(matches!(ending, Ending::Answered(_)), "{ending:?}");
    }

    pub fn try_to_open_roster(&mut self, name: &str, bytes: &[u8]) -> Ending {
        let edit = json!({
            "change": "import",
            "source": { "from": "file", "name": name, "bytes": BASE64_STANDARD.encode(bytes) },
            "choices": { "columns": {}, "splat": "", "are_foes": false },
            "mode": "replace",
        });
        match self.edit(edit) {
            Ok(reply) => Ending::Answered(reply["message"].to_string()),
            Err(ending) => ending,
        }
    }

    /// Gives what the button that saves the CSV would.
    pub fn csv(&mut self, line: &str) -> Ending {
        match self.request(json!({ "op": "export", "line": line, "format": "csv" })) {
            Ok(csv) => Ending::Answered(csv.as_str().unwrap().into()),
            Err(ending) => ending,
        }
    }

    /// Gives all that the page shows of an answer, as HTML.
    pub fn html(&mut self, line: &str) -> Ending {
        match self.request(json!({ "op": "answer", "line": line })) {
            Ok(reply) => {
                let lead = reply["lead"].as_str().unwrap();
                Ending::Answered(format!("{lead}\n{}", reply["html"].as_str().unwrap()))
            }
            Err(ending) => ending,
        }
    }
}

/// Finds a flag such as `--pool` in some text. The CSS variable that sets a bar's length is none.
pub fn first_flag(text: &str) -> Option<&str> {
    for (start, _) in text.match_indices("--") {
        let rest = &text[start + 2..];
        let length = rest
            .find(|c: char| !c.is_ascii_lowercase())
            .unwrap_or(rest.len());
        if length > 1 && !rest.starts_with("share:") {
            return Some(&text[start..start + 2 + length]);
        }
    }
    None
}
