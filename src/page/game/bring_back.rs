//! Puts back something that was removed or replaced.

use super::history::{RemovedContent, RemovedItem};
use super::import::{AddedFiles, ClashChoice, add_saved_game};
use super::stored_work::{PlacesByName, StoredWork};
use crate::error::{Result, bad_input};
use crate::page::design_folder::DesignFolder;
use crate::scene::{Bearer, Scene};
use crate::text::names::same_name;

/// Puts an item back, and gives a sentence for each further thing that this changed.
///
/// A game that is brought back becomes the open one.
pub fn bring_back(
    item: RemovedItem,
    work: &mut StoredWork,
    open_game: &mut Option<String>,
) -> Result<Vec<String>> {
    let game_id = item.game_id.unwrap_or_default();
    match item.content {
        RemovedContent::Character {
            record,
            was_replaced,
        } => {
            let party = &mut work.require_game(&game_id)?.table.party;
            match PlacesByName::new(party).of_namesake(&record) {
                Some(index) if was_replaced => party[index] = record,
                _ => party.push(record),
            }
        }
        RemovedContent::Party { records } => work.require_game(&game_id)?.table.party = records,
        RemovedContent::Bearer { bearer } => {
            add_bearer(bearer, &mut work.require_game(&game_id)?.table.scene)?;
        }
        RemovedContent::Scene { scene } => work.require_game(&game_id)?.table.scene = scene,
        RemovedContent::Threats { records } => work.require_game(&game_id)?.table.threats = records,
        RemovedContent::File { files, players } => return add_file(files, &players, work),
        RemovedContent::Game { game, files } => {
            let game = AddedFiles::add(files, work)?.follow(*game);
            *open_game = Some(add_saved_game(game, ClashChoice::KeepBoth, work));
        }
    }
    Ok(Vec::new())
}

fn add_bearer(bearer: Bearer, scene: &mut Scene) -> Result<()> {
    let name = &bearer.name;
    if scene
        .bearers
        .iter()
        .any(|other| same_name(&other.name, name))
    {
        bad_input!("The scene has another {name}. Rename or remove that one first.");
    }
    scene.bearers.push(bearer);
    scene.check()
}

/// Adds a file again, and gives it back to each of its games that has chosen no rules since.
fn add_file(
    files: DesignFolder,
    players: &[(String, String)],
    work: &mut StoredWork,
) -> Result<Vec<String>> {
    let mut sentences = Vec::new();
    let Some(file) = files.0.first().cloned() else {
        return Ok(sentences);
    };
    let name = AddedFiles::add(files, work)?.new_name(&file.name);
    work.workbench.open.insert(file.kind, name.clone());
    if name != file.name {
        sentences.push(format!("Another file has its name, so it is now {name}."));
    }
    for game in &mut work.games {
        if players.contains(&(game.id.clone(), game.rules.clone())) {
            game.rules = name.clone();
            sentences.push(format!("{} plays by it again.", game.name));
        }
    }
    Ok(sentences)
}
