//! The rules, party and files that a program hands to the library, and the world made of them.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::command::{RulesInForce, World};
use crate::engine::{Runner, Settings};
use crate::error::{Result, bad_input};
use crate::party::Roster;
use crate::question::ThreatList;
use crate::report::PageScripts;
use crate::rulebook::Rulebook;
use crate::study::coverage::{CoverageSetting, CoverageTerms, ThreatSource};

/// All that a line given to [`Calculator::run`](crate::Calculator::run) can reach.
///
/// A line may come from anyone, so it reads no file but these, and writes none.
#[derive(Clone, Debug, Default)]
pub struct Workspace {
    rules: Option<Rulebook>,
    roster: Option<Arc<Roster>>,
    threats: Option<Arc<ThreatList>>,
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Workspace {
    /// Sets the rules for every line that names none. Without them, the built-in rules answer.
    #[must_use]
    pub fn rules(mut self, rules: Rulebook) -> Workspace {
        self.rules = Some(rules);
        self
    }

    /// Sets the party for every line that names no roster.
    #[must_use]
    pub fn roster(mut self, roster: Roster) -> Workspace {
        self.roster = Some(Arc::new(roster));
        self
    }

    /// Sets the threats for `xp` and for `options --threats usual`, in place of the rulebook's own.
    #[must_use]
    pub fn threats(mut self, threats: ThreatList) -> Workspace {
        self.threats = Some(Arc::new(threats));
        self
    }

    /// Adds a file that a line or another file may name: house rules, a roster, threats, claims or a fight.
    #[must_use]
    pub fn file(mut self, name: impl Into<PathBuf>, content: impl Into<Vec<u8>>) -> Workspace {
        self.files.insert(normalize(&name.into()), content.into());
        self
    }

    /// Gives its party and its threats, with the rulebook that they are to be judged under.
    pub(super) fn coverage_setting(&self) -> (CoverageSetting, Rulebook) {
        let setting = CoverageSetting {
            roster: self.roster.clone(),
            who: Vec::new(),
            threats: self
                .threats
                .clone()
                .map_or(ThreatSource::Rulebook, ThreatSource::List),
            terms: CoverageTerms::default(),
        };
        let rulebook = setting.best_game(&RulesInForce::only(self.rules.as_ref()).games());
        (setting, rulebook)
    }

    pub(super) fn with_rules(rules: Option<&Rulebook>) -> Workspace {
        Workspace {
            rules: rules.cloned(),
            ..Workspace::default()
        }
    }
}

/// The library's world.
pub struct LibraryWorld<'a> {
    pub workspace: &'a Workspace,
    /// Gives the text of a file that is not in the workspace.
    pub import: &'a dyn Fn(&str) -> Option<String>,
    pub runner: &'a Runner,
}

impl World for LibraryWorld<'_> {
    fn has_file(&self, path: &Path) -> bool {
        self.workspace.files.contains_key(&normalize(path))
            || (self.import)(&path.to_string_lossy()).is_some()
    }

    fn read_bytes(&self, path: &Path) -> Result<Vec<u8>> {
        if let Some(bytes) = self.workspace.files.get(&normalize(path)) {
            return Ok(bytes.clone());
        }
        match (self.import)(&path.to_string_lossy()) {
            Some(text) => Ok(text.into_bytes()),
            None => bad_input!("there is no file {}. Check its name", path.display()),
        }
    }

    fn rules_in_force(&self) -> Result<RulesInForce> {
        Ok(RulesInForce::only(self.workspace.rules.as_ref()))
    }

    fn party(&self, _: &[Rulebook]) -> Result<Option<Arc<Roster>>> {
        Ok(self.workspace.roster.clone())
    }

    fn table_threats(&self) -> Result<Option<Arc<ThreatList>>> {
        Ok(self.workspace.threats.clone())
    }

    fn default_settings(&self, _: Settings) -> Settings {
        self.runner.settings.clone()
    }

    fn runner(&self, settings: Settings) -> Result<Runner> {
        self.runner.with_settings(settings)
    }

    fn page_scripts(&self) -> PageScripts {
        PageScripts::built()
    }
}

/// Takes the `.` and `..` out of a path, so that each file has one name.
fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            other => normal.push(other),
        }
    }
    normal
}
