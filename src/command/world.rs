//! What a shell gives a command: the rules in force, the party, named files, and an engine.

use std::path::Path;
use std::sync::Arc;

use super::rules_in_force::RulesInForce;
use crate::engine::{Runner, Settings};
use crate::error::{Audience, Cause, ErrorKind, Result};
use crate::party::Roster;
use crate::question::ThreatList;
use crate::report::PageScripts;
use crate::rulebook::Rulebook;
use crate::text::file::decode_text;

/// All that a command can reach beyond its own line.
///
/// The terminal's world is the disk, the page's is what the browser keeps, and the library's is
/// what its caller hands over.
pub trait World {
    fn has_file(&self, path: &Path) -> bool;

    /// Gives a file's bytes, or an error that says how to supply the file.
    fn read_bytes(&self, path: &Path) -> Result<Vec<u8>>;

    /// Gives the rules that answer a line which names none.
    fn rules_in_force(&self) -> Result<RulesInForce>;

    /// Gives the party that a line is about when it names no roster, read with the splats and
    /// traits of `rulebooks`.
    fn party(&self, rulebooks: &[Rulebook]) -> Result<Option<Arc<Roster>>>;

    /// Gives the settings for a line that has no engine flags. The command suggests its own.
    fn default_settings(&self, suggested: Settings) -> Settings;

    fn runner(&self, settings: Settings) -> Result<Runner>;

    /// Gives the scripts to put in a page that `report` writes.
    fn page_scripts(&self) -> PageScripts;

    /// Says who reads this shell's messages.
    fn audience(&self) -> Audience {
        Audience::Terminal
    }

    /// Opens the rulebook that a line names. A name that leads nowhere gives [`UnknownRulebook`].
    fn rulebook(&self, name: &str) -> Result<Rulebook> {
        let found = Rulebook::open(name, Path::new(""), &|path| self.import(path))?;
        Ok(found.map_err(UnknownRulebook)?)
    }

    /// Lays `--set` over a rulebook. A world that is asked much the same again can cache this.
    fn with_overrides(&self, rulebook: Rulebook, overrides: &[String]) -> Result<Rulebook> {
        if overrides.is_empty() {
            return Ok(rulebook);
        }
        rulebook.with_overrides(overrides)
    }

    /// Reads the roster that a line or a claim names, with the splats and traits of `rulebooks`.
    fn roster(&self, path: &Path, rulebooks: &[Rulebook]) -> Result<Arc<Roster>> {
        let bytes = self.read_bytes(path)?;
        let roster = Roster::read_bytes(&path.display().to_string(), &bytes, rulebooks)?;
        Ok(Arc::new(roster))
    }

    /// Gives the table's own list of threats, for a line that names no file of them.
    fn table_threats(&self) -> Result<Option<Arc<ThreatList>>> {
        Ok(None)
    }

    /// Reads the list of threats that a line or a claim names.
    fn threats(&self, path: &Path) -> Result<Arc<ThreatList>> {
        let bytes = self.read_bytes(path)?;
        Ok(ThreatList::read_bytes(&path.display().to_string(), &bytes)?.into())
    }

    fn read_text(&self, path: &Path) -> Result<String> {
        decode_text(&path.display().to_string(), &self.read_bytes(path)?)
    }

    /// Gives the text of a file that another file names, or `None` if there is no such file.
    fn import(&self, path: &Path) -> Result<Option<String>> {
        if !self.has_file(path) {
            return Ok(None);
        }
        self.read_text(path).map(Some)
    }
}

/// The cause of an error where a name is neither a built-in rulebook's nor a file's.
#[derive(Debug)]
pub struct UnknownRulebook(pub String);

impl Cause for UnknownRulebook {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Input
    }

    fn describe(&self, _: Audience) -> String {
        self.0.clone()
    }
}
