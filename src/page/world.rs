//! The page's world: the designer's files, the party, and the open game's rules.

use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;

use super::design_file::DesignFileKind;
use super::design_folder::DesignFolder;
use super::rulebook_cache::{RulebookCache, is_same_rulebook};
use crate::command::{RulesInForce, World};
use crate::engine::{Engine, Runner, Settings};
use crate::error::{Audience, Result, bad_input};
use crate::party::{CharacterRecord, Roster, ThreatRecord};
use crate::question::{Flag, InputError, ThreatList};
use crate::report::PageScripts;
use crate::rulebook::Rulebook;
use crate::text::names::same_name;

/// What the browser keeps, as far as a request needs it. The engine itself keeps only caches.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct BrowserState {
    pub party: Vec<CharacterRecord>,
    /// The open game's own list of threats. It is empty if the game has none.
    pub threats: Vec<ThreatRecord>,
    pub files: DesignFolder,
    /// The rules of the open game.
    pub chosen_rules: Option<String>,
    /// The one rulebook that this request is about, whatever the game plays.
    pub forced_rules: Option<String>,
}

pub struct PageWorld {
    pub state: BrowserState,
    /// The rulebooks of the report that the page was written with.
    pub shipped: Vec<Rulebook>,
    /// The page's own scripts, while it writes another page.
    pub scripts: PageScripts,
    /// The exact engine, whose cache every other runner shares.
    pub exact: Runner,
    cache: RulebookCache,
}

impl World for PageWorld {
    fn has_file(&self, path: &Path) -> bool {
        self.state.files.get(&path.to_string_lossy()).is_some()
    }

    fn read_bytes(&self, path: &Path) -> Result<Vec<u8>> {
        let file = self.state.files.require(&path.to_string_lossy())?;
        Ok(file.text.clone().into_bytes())
    }

    fn rules_in_force(&self) -> Result<RulesInForce> {
        let table = match self.table_rules_name() {
            Some(name) => Some(self.rulebook(name)?),
            None => None,
        };
        Ok(RulesInForce {
            preferred: table,
            replacements: self.shipped.clone(),
        })
    }

    fn party(&self, rulebooks: &[Rulebook]) -> Result<Option<Arc<Roster>>> {
        if self.state.party.is_empty() {
            return Ok(None);
        }
        let rulebooks = [rulebooks, &self.games_or_defaults()].concat();
        self.cache.party(&self.state.party, rulebooks).map(Some)
    }

    /// The page holds no roster file, so whatever roster is named is its party.
    fn roster(&self, _: &Path, rulebooks: &[Rulebook]) -> Result<Arc<Roster>> {
        match self.party(rulebooks)? {
            Some(party) => Ok(party),
            None => bad_input!(
                "This is about the party, and there is nobody in it yet. Open a roster under Party."
            ),
        }
    }

    fn table_threats(&self) -> Result<Option<Arc<ThreatList>>> {
        if self.state.threats.is_empty() {
            return Ok(None);
        }
        Ok(Some(ThreatList::from_records(&self.state.threats)?.into()))
    }

    /// The page holds no file of threats either, so whatever file is named is its game's list.
    fn threats(&self, _: &Path) -> Result<Arc<ThreatList>> {
        match self.table_threats()? {
            Some(list) => Ok(list),
            None => bad_input!(
                "This is about a list of threats, and the game has none of its own yet. Open one under Party, in Prepare."
            ),
        }
    }

    /// A page answers at once, so it is exact unless a line asks for dice.
    fn default_settings(&self, _: Settings) -> Settings {
        self.exact.settings.clone().engine(Engine::Exact)
    }

    fn runner(&self, settings: Settings) -> Result<Runner> {
        self.exact.with_settings(settings)
    }

    fn page_scripts(&self) -> PageScripts {
        self.scripts.clone()
    }

    fn audience(&self) -> Audience {
        Audience::Page
    }

    fn rulebook(&self, name: &str) -> Result<Rulebook> {
        if let Some(file) = self.state.files.get(name) {
            return self.cache.parse(file, &self.state.files);
        }
        // A page may hold changed rules under a built-in name, which must not change another game.
        if self.state.chosen_rules.as_deref() == Some(name)
            && let Some(built_in) = Rulebook::find_built_in(name)
        {
            return Ok(built_in.clone());
        }
        Ok(self.ready_made_rulebook(name)?.clone())
    }

    fn with_overrides(&self, rulebook: Rulebook, overrides: &[String]) -> Result<Rulebook> {
        if overrides.is_empty() {
            return Ok(rulebook);
        }
        self.cache.with_overrides(rulebook, overrides)
    }
}

impl PageWorld {
    pub fn new(exact: Runner) -> PageWorld {
        PageWorld {
            state: BrowserState::default(),
            shipped: Vec::new(),
            scripts: PageScripts::default(),
            exact,
            cache: RulebookCache::default(),
        }
    }

    /// Gives the name of the rulebook that the request is about, as a line would write it.
    fn table_rules_name(&self) -> Option<&str> {
        let state = &self.state;
        state
            .forced_rules
            .as_deref()
            .or(state.chosen_rules.as_deref())
    }

    /// Reads some sheets under the game's rules. The last reading is kept.
    pub fn roster_of(&self, records: &[CharacterRecord]) -> Result<Arc<Roster>> {
        self.cache.party(records, self.games_or_defaults())
    }

    /// Opens the rulebook of the open game. It fails if that has a mistake.
    pub fn game_rulebook(&self) -> Result<Rulebook> {
        Ok(self.games()?.remove(0))
    }

    /// Gives the name by which a line would ask for a rulebook that the rules in force chose.
    pub fn name_in_lines(&self, rulebook: &Rulebook) -> String {
        if let Some(name) = self.table_rules_name()
            && self
                .rulebook(name)
                .is_ok_and(|table| is_same_rulebook(&table, rulebook))
        {
            return name.into();
        }
        rulebook.name.clone()
    }

    /// Lists the rulebooks that the party may be playing, which is one alone while a game is open.
    /// It fails if that has a mistake.
    pub fn games(&self) -> Result<Vec<Rulebook>> {
        Ok(self.rules_in_force()?.games())
    }

    /// Lists the same, or while the game's rules have a mistake the built-in rules that they change.
    ///
    /// Nothing may be worked out under these. They let forms and stored sheets be shown while the
    /// mistake is being put right.
    pub fn games_or_defaults(&self) -> Vec<Rulebook> {
        self.games().unwrap_or_else(|_| {
            let files = self.state.files.with_dependencies(self.table_rules_name());
            let mut bases = files
                .iter()
                .filter_map(|file| file.top_level_text("extends"));
            RulesInForce::only(bases.find_map(|name| Rulebook::find_built_in(&name))).games()
        })
    }

    /// Lists every rulebook whose splats and traits a new sheet may use, the table's first.
    ///
    /// A name that none of them knows is dropped for good, so all the designer's rulebooks count.
    pub fn rulebooks_for_sheets(&self) -> Result<Vec<Rulebook>> {
        let mut rulebooks = self.games()?;
        for file in self.state.files.of_kind(DesignFileKind::Rules) {
            if let Ok(rulebook) = self.rulebook(&file.name)
                && !rulebooks
                    .iter()
                    .any(|known| is_same_rulebook(known, &rulebook))
            {
                rulebooks.push(rulebook);
            }
        }
        Ok(rulebooks)
    }

    /// Lists the rulebooks that need no file: the page's own, and then the other built-in ones.
    pub fn ready_made_rulebooks(&self) -> Vec<&Rulebook> {
        let mut rulebooks: Vec<&Rulebook> = self.shipped.iter().collect();
        for built_in in Rulebook::all_built_in() {
            if self
                .shipped
                .iter()
                .all(|shipped| shipped.name != built_in.name)
            {
                rulebooks.push(built_in);
            }
        }
        rulebooks
    }

    /// Finds one of those by its name, or by the name of the file that it was written from.
    pub fn ready_made_rulebook(&self, name: &str) -> Result<&Rulebook, InputError> {
        let stem = Path::new(name)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        for wanted in [name, &stem] {
            let shipped = self
                .shipped
                .iter()
                .find(|rulebook| same_name(&rulebook.name, wanted));
            if let Some(rulebook) = shipped.or_else(|| Rulebook::find_built_in(wanted)) {
                return Ok(rulebook);
            }
        }
        let known = self
            .ready_made_rulebooks()
            .into_iter()
            .map(|rulebook| rulebook.name.clone());
        Err(InputError::Unknown {
            flag: Flag::Rules,
            typed: name.into(),
            known: known.collect(),
        })
    }

    /// Lists the rulebooks for a menu, each by its name and its title. The ready-made ones must
    /// be `suitable`, and the designer's are always offered.
    pub fn rulebook_menu(&self, suitable: impl Fn(&Rulebook) -> bool) -> Vec<(String, String)> {
        let mut menu = Vec::new();
        for rulebook in self.ready_made_rulebooks() {
            if suitable(rulebook) {
                menu.push((rulebook.name.clone(), rulebook.title.clone()));
            }
        }
        for file in self.state.files.of_kind(DesignFileKind::Rules) {
            menu.push((file.name.clone(), file.title()));
        }
        menu
    }

    /// Gives the name of the open game's rules, as a line would write it.
    pub fn party_rules_name(&self) -> String {
        match self.table_rules_name() {
            Some(name) => name.into(),
            None => self.games_or_defaults().remove(0).name,
        }
    }
}
