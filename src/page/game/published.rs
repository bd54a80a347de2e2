//! The game that a page was written with, and how a returning player's copy follows a new edition.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::rules_choice::best_rules_for;
use super::stored_work::{
    GameSource, PlacesByName, StoredGame, StoredWork, fingerprint, record_key,
};
use crate::error::Result;
use crate::mechanic::{Resource, ResourceList};
use crate::page::design_file::DesignFileKind;
use crate::page::link::house_rule_files;
use crate::page::world::PageWorld;
use crate::party::{Character, CharacterRecord, Roster, points_column, set_points};
use crate::rulebook::{ColumnRole, Rulebook};
use crate::text::keyword_enum::Word;

/// The name of a game that the command's `report` wrote, which has none of its own.
const UNNAMED_TABLE: &str = "Our table";

/// What a page that was written for one table holds, beside its rulebooks.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PublishedGame {
    /// The id of the game that it was published from. The command's `report` gives none.
    pub id: Option<String>,
    pub name: Option<String>,
    /// When it was published, in milliseconds since 1970. The command's `report` gives no time.
    pub published_at: Option<u64>,
    pub party: Vec<CharacterRecord>,
}

impl PublishedGame {
    /// Tells whether the page is for one table, and is not the page for anyone.
    pub fn is_for_one_table(&self, world: &PageWorld) -> bool {
        self.id.is_some() || !self.party.is_empty() || sets_the_rules(world)
    }

    /// Gives what tells this table's page from every other, and stays when it is published again.
    ///
    /// A page without an id is known by its address, since all else in it may change.
    pub fn page_id(&self, address: &str) -> String {
        match &self.id {
            Some(id) => id.clone(),
            None => fingerprint(address.trim_end_matches("index.html")),
        }
    }

    pub fn game_name(&self) -> &str {
        self.name.as_deref().unwrap_or(UNNAMED_TABLE)
    }

    /// Tells whether most of this page's characters are in a party.
    pub fn is_mostly_in(&self, party: &[CharacterRecord]) -> bool {
        let places = PlacesByName::new(party);
        let shared = self
            .party
            .iter()
            .filter(|record| places.of_namesake(record).is_some());
        2 * shared.count() > self.party.len()
    }

    /// Brings a game up to date with this page. `world` is left holding the work's files.
    pub fn update(
        &self,
        game_id: &str,
        work: &mut StoredWork,
        world: &mut PageWorld,
    ) -> Result<()> {
        let mut game = work.require_game(game_id)?.clone();
        let mut source = game.source.take().unwrap_or_default();
        // An older copy of the page must not take back what a newer one brought.
        if self.published_at < source.published_at {
            return Ok(());
        }
        source.published_at = self.published_at;
        if source.party != self.party {
            game.table.party = self.merged_party(&game.table.party, &source.party, world)?;
            game.table.check(&[])?;
            source.party = self.party.clone();
        }

        let rules_fingerprint = fingerprint_of_rules(world);
        if source.rules_fingerprint != rules_fingerprint {
            let is_first_time = source.rules_fingerprint.is_empty();
            remove_unused_files(&source, game_id, work);
            let names = add_rules_of_page(&mut source, work, world)?;
            // A page that has only a roster leaves alone the rules that were chosen for it before.
            if sets_the_rules(world) || !is_first_time || game.rules.is_empty() {
                choose_rules(&mut game, &names, work, world);
            }
            source.rules_fingerprint = rules_fingerprint;
        }
        game.source = Some(source);
        *work.require_game(game_id)? = game;
        Ok(())
    }

    /// Makes in a player's party the changes that lie between the last edition and this one.
    fn merged_party(
        &self,
        played: &[CharacterRecord],
        last_edition: &[CharacterRecord],
        world: &PageWorld,
    ) -> Result<Vec<CharacterRecord>> {
        let last_places = PlacesByName::new(last_edition);
        let new_places = PlacesByName::new(&self.party);
        let last_sheets: IndexSet<_> = last_edition.iter().map(record_key).collect();
        let mut party = played.to_vec();
        party.retain(|record| {
            last_places.of_namesake(record).is_none() || new_places.of_namesake(record).is_some()
        });
        let kept_places = PlacesByName::new(&party);
        for sheet in &self.party {
            if last_sheets.contains(&record_key(sheet)) {
                continue;
            }
            let Some(index) = kept_places.of_namesake(sheet) else {
                party.push(sheet.clone());
                continue;
            };
            let last_sheet = last_places.of_namesake(sheet).map(|at| &last_edition[at]);
            party[index] = with_points_kept(sheet, &party[index], last_sheet, &world.shipped)?;
        }
        Ok(party)
    }
}

/// Tells whether the page was written for some rules, and not for every built-in game as it is.
fn sets_the_rules(world: &PageWorld) -> bool {
    let is_shipped = |game: &Rulebook| world.shipped.iter().any(|book| book.name == game.name);
    let lacks_a_game = !world.shipped.is_empty() && !Rulebook::games().all(is_shipped);
    lacks_a_game || world.shipped.iter().any(Rulebook::has_house_rules)
}

fn fingerprint_of_rules(world: &PageWorld) -> String {
    let packed: Vec<_> = world.shipped.iter().map(Rulebook::pack).collect();
    fingerprint(&serde_json::json!(packed).to_string())
}

/// Removes the files that held the last edition's rules, except any that something else now needs.
fn remove_unused_files(source: &GameSource, game_id: &str, work: &mut StoredWork) {
    let files = &work.workbench.files;
    let other_games = work.games.iter().filter(|game| game.id != game_id);
    let mut users: Vec<&str> = other_games.map(|game| game.rules.as_str()).collect();
    for file in &files.0 {
        if !source.rules_files.contains(&file.name) {
            users.push(&file.name);
        }
    }
    let needed = files.with_dependencies(users);
    let needed: Vec<String> = needed.iter().map(|file| file.name.clone()).collect();
    work.workbench
        .files
        .0
        .retain(|file| needed.contains(&file.name));
}

/// Copies the page's house rules into the work, so that its game keeps them in any other page.
/// Gives the name that each of the page's games has there or, if it has no game, that of its dice.
pub fn add_rules_of_page(
    source: &mut GameSource,
    work: &mut StoredWork,
    world: &PageWorld,
) -> Result<Vec<String>> {
    let files = &mut work.workbench.files;
    let old_count = files.0.len();
    let has_games = world.shipped.iter().any(|book| !book.actions.is_empty());
    let mut names = Vec::new();
    for rulebook in &world.shipped {
        if has_games && rulebook.actions.is_empty() {
            continue;
        }
        let added = files.merge(house_rule_files(rulebook)?)?;
        names.push(added.into_iter().next().unwrap_or(rulebook.name.clone()));
    }
    names.sort();
    source.rules_files = files.0[old_count..]
        .iter()
        .map(|file| file.name.clone())
        .collect();
    Ok(names)
}

fn choose_rules(
    game: &mut StoredGame,
    names: &[String],
    work: &mut StoredWork,
    world: &mut PageWorld,
) {
    world.state.files = work.workbench.files.clone();
    game.rules = best_rules_for(&game.table, names, world);
    // A designer who opens their own published page goes on with their own file, not its copy.
    let workbench = &mut work.workbench;
    let open_name = workbench.open.get(&DesignFileKind::Rules);
    let has_open_file = open_name.is_some_and(|name| workbench.files.get(name).is_some());
    if !has_open_file && workbench.files.get(&game.rules).is_some() {
        workbench
            .open
            .insert(DesignFileKind::Rules, game.rules.clone());
    }
}

/// Gives a new sheet with the points and wounds that play has changed since the last edition.
fn with_points_kept(
    sheet: &CharacterRecord,
    played: &CharacterRecord,
    last_sheet: Option<&CharacterRecord>,
    rulebooks: &[Rulebook],
) -> Result<CharacterRecord> {
    // Play has changed nothing, so the sheets need not be read.
    if last_sheet == Some(played) {
        return Ok(sheet.clone());
    }
    let new_character = read_character(sheet, rulebooks)?;
    let mut untouched = points_and_wounds(&new_character, rulebooks);
    if let Some(last_sheet) = last_sheet {
        untouched = points_and_wounds(&read_character(last_sheet, rulebooks)?, rulebooks);
    }
    let mut record = sheet.clone();
    for (column, mut points) in points_and_wounds(&read_character(played, rulebooks)?, rulebooks) {
        if untouched.contains(&(column, points)) {
            continue;
        }
        if column == points_column(Resource::Willpower)
            && let Some(rating) = new_character.number(ColumnRole::Willpower.word())
        {
            points = points.min(rating.into());
        }
        set_points(&mut record, &new_character, column, points);
    }
    Ok(record)
}

fn read_character(record: &CharacterRecord, rulebooks: &[Rulebook]) -> Result<Character> {
    let mut roster = Roster::from_records(std::slice::from_ref(record), rulebooks)?;
    Ok(roster.characters.pop().unwrap_or_default())
}

/// Lists each number that changes in play, with the column that holds it.
fn points_and_wounds(character: &Character, rulebooks: &[Rulebook]) -> Vec<(&'static str, u32)> {
    let wounds_column = ColumnRole::Wounds.word();
    let wounds = character.number(wounds_column).unwrap_or(0);
    let mut numbers = vec![(wounds_column, wounds.into())];
    let lists = rulebooks.iter().map(|book| book.resources);
    for resources in lists.chain([ResourceList::default()]) {
        let in_hand = character.points_among(resources);
        for resource in resources.iter() {
            if let Some(points) = in_hand.available(resource)
                && !numbers.contains(&(points_column(resource), points))
            {
                numbers.push((points_column(resource), points));
            }
        }
    }
    numbers
}
