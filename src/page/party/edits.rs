//! Every change that can be made to the party and the scene. One that fails changes nothing.

use serde::{Deserialize, Serialize};

use super::character_edits::{SheetChanges, name_of};
use super::editor::{PartyEditor, item_at, no_longer_there};
use super::effect_form::{EffectForm, EffectValues};
use super::import::{ImportChoices, ImportMode, ImportSource};
use super::point_steppers::value_after_step;
use super::stored_party::StoredParty;
use crate::dice::Outcome;
use crate::error::Result;
use crate::page::world::PageWorld;
use crate::party::set_points;
use crate::rulebook::Rulebook;
use crate::scene::{Bearer, RemovalApproach, RemovalGoal, SceneContext};
use crate::text::names::same_name;
use crate::view::scene::describe_roll_results;

/// One change to the party or the scene.
///
/// An `index` is a position in the list that is changed, and `None` adds to its end. A `bearer` is
/// an index into the scene's bearers.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "change", rename_all = "kebab-case")]
pub enum PartyEdit {
    /// Changes nothing, so that the reply shows what is stored.
    None,
    /// Takes in a roster, or a saved party and scene.
    Import {
        source: ImportSource,
        choices: ImportChoices,
        mode: ImportMode,
    },
    SaveCharacter {
        index: Option<usize>,
        sheet: SheetChanges,
    },
    RemoveCharacter {
        index: usize,
    },
    /// Raises or lowers a character's wounds or points in hand.
    Step {
        index: usize,
        column: String,
        by: i32,
    },
    SaveBearer {
        index: Option<usize>,
        name: String,
        place: String,
        ally: bool,
    },
    /// Adds one character to the scene, on their own side.
    AddToScene {
        character: usize,
    },
    /// Adds the party's characters to the scene, as allies.
    AddParty,
    RemoveBearer {
        index: usize,
    },
    SaveEffect {
        bearer: usize,
        index: Option<usize>,
        /// What was typed into the effect's form.
        changes: EffectValues,
    },
    RemoveEffect {
        bearer: usize,
        index: usize,
    },
    /// Abandons an unweaving that is under way.
    GiveUp {
        goal: RemovalGoal,
    },
    /// Applies a roll that a player has made with real dice.
    Roll {
        approach: RemovalApproach,
        /// `None` is a botch.
        successes: Option<u16>,
    },
    ClearScene,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PartyEditReply {
    /// What the browser is to store.
    pub stored: StoredParty,
    /// The message that says what the edit did. It may be empty.
    pub message: String,
}

impl PartyEditor<'_> {
    /// Makes the change, and gives a message that says what was done.
    pub fn apply(&mut self, edit: PartyEdit) -> Result<String> {
        let message = match edit {
            PartyEdit::None => String::new(),
            PartyEdit::Import {
                source,
                choices,
                mode,
            } => self.import(&source, &choices, mode)?,
            PartyEdit::SaveCharacter { index, sheet } => self.save_character(index, &sheet)?,
            PartyEdit::RemoveCharacter { index } => {
                let record = remove_at(&mut self.stored.party, index)?;
                format!("Removed {}.", name_of(&record))
            }
            PartyEdit::Step { index, column, by } => {
                self.step_points(index, &column, by)?;
                String::new()
            }
            PartyEdit::SaveBearer {
                index,
                name,
                place,
                ally,
            } => self.save_bearer(index, name.trim(), place.trim(), ally)?,
            PartyEdit::AddToScene { character } => self.add_to_scene(character)?,
            PartyEdit::AddParty => self.add_party_to_scene()?,
            PartyEdit::RemoveBearer { index } => {
                let bearer = remove_at(&mut self.stored.scene.bearers, index)?;
                format!("{} has left the scene.", bearer.name)
            }
            PartyEdit::SaveEffect {
                bearer,
                index,
                changes,
            } => self.save_effect(bearer, index, &changes)?,
            PartyEdit::RemoveEffect { bearer, index } => {
                let bearer = item_at(&mut self.stored.scene.bearers, bearer)?;
                let effect = remove_at(&mut bearer.effects, index)?;
                format!("Removed {}.", effect.name)
            }
            PartyEdit::GiveUp { goal } => self.give_up(&goal)?,
            PartyEdit::Roll {
                approach,
                successes,
            } => self.apply_roll(&approach, successes)?,
            PartyEdit::ClearScene => {
                self.stored.scene.bearers.clear();
                "Cleared the scene.".into()
            }
        };
        self.stored.scene.check()?;
        Ok(message)
    }

    fn step_points(&mut self, index: usize, column: &str, step: i32) -> Result<()> {
        let mut party = self.read_party()?;
        let books = self.world.rulebooks_for_sheets()?;
        let record = item_at(&mut self.stored.party, index)?;
        let character = item_at(&mut party.characters, index)?;
        if let Some(points) = value_after_step(&books, character, column, step) {
            set_points(record, character, column, points);
        }
        Ok(())
    }

    /// A character who is renamed in the scene is renamed on their sheet too.
    fn save_bearer(
        &mut self,
        index: Option<usize>,
        name: &str,
        place: &str,
        ally: bool,
    ) -> Result<String> {
        let bearer = item_at_or_new(&mut self.stored.scene.bearers, index)?;
        let old_name = std::mem::replace(&mut bearer.name, name.into());
        bearer.place = place.into();
        bearer.ally = ally;
        self.stored.scene.check()?;
        if index.is_none() {
            return Ok(format!("{name} is in the scene."));
        }
        if let Some(character) = self.find_character(&old_name) {
            self.rename_character(character, name)?;
        }
        Ok(format!("Changed {name}."))
    }

    fn add_to_scene(&mut self, index: usize) -> Result<String> {
        let mut party = self.read_party()?;
        let character = item_at(&mut party.characters, index)?;
        self.add_bearer_if_absent(&character.name, !character.is_foe);
        Ok(format!("{} is in the scene.", character.name))
    }

    fn add_party_to_scene(&mut self) -> Result<String> {
        for character in self.read_party()?.without_foes().characters {
            self.add_bearer_if_absent(&character.name, true);
        }
        Ok("The party is in the scene.".into())
    }

    fn add_bearer_if_absent(&mut self, name: &str, ally: bool) {
        let bearers = &mut self.stored.scene.bearers;
        if !bearers.iter().any(|bearer| same_name(&bearer.name, name)) {
            bearers.push(Bearer {
                name: name.into(),
                ally,
                ..Bearer::default()
            });
        }
    }

    fn save_effect(
        &mut self,
        bearer_index: usize,
        index: Option<usize>,
        changes: &EffectValues,
    ) -> Result<String> {
        let book = game_rules(self.world);
        let bearer = item_at(&mut self.stored.scene.bearers, bearer_index)?;
        let stored = index.and_then(|index| bearer.effects.get(index));
        let effect = EffectForm::new(&book, bearer, stored, changes).to_effect(&book, stored)?;
        let message = match stored {
            Some(_) => format!("Changed {}.", effect.name),
            None => format!("Put {} on {}.", effect.name, bearer.name),
        };
        *item_at_or_new(&mut bearer.effects, index)? = effect;
        Ok(message)
    }

    fn give_up(&mut self, goal: &RemovalGoal) -> Result<String> {
        let (Some(effect_index), Some(unweaving_index)) = (goal.effect, goal.undoing) else {
            return Err(no_longer_there());
        };
        let bearer = item_at(&mut self.stored.scene.bearers, goal.bearer)?;
        let effect = item_at(&mut bearer.effects, effect_index)?;
        let unweaving = remove_at(&mut effect.undoings, unweaving_index)?;
        Ok(format!("{} gives up on {}.", unweaving.who, effect.name))
    }

    fn apply_roll(&mut self, approach: &RemovalApproach, successes: Option<u16>) -> Result<String> {
        let context = SceneContext {
            scene: &self.stored.scene,
            party: &self.read_party()?,
            games: &self.world.games()?,
            exact_runner: &self.world.exact,
        };
        let outcome = successes.map_or(Outcome::Botch, Outcome::Net);
        let (scene, consequences) =
            context.apply_roll(approach, outcome, &mut self.stored.party)?;
        self.stored.scene = scene;
        Ok(describe_roll_results(&consequences))
    }
}

/// Gives the rules by which sheets and forms are shown, even while the game's own have a mistake.
pub fn game_rules(world: &PageWorld) -> Rulebook {
    world.games_or_defaults().swap_remove(0)
}

/// Gives the item at `index`, or with no index a new one at the end.
fn item_at_or_new<T: Default>(items: &mut Vec<T>, index: Option<usize>) -> Result<&mut T> {
    if let Some(index) = index {
        return item_at(items, index);
    }
    let end = items.len();
    items.push(T::default());
    Ok(&mut items[end])
}

fn remove_at<T>(items: &mut Vec<T>, index: usize) -> Result<T> {
    if index >= items.len() {
        return Err(no_longer_there());
    }
    Ok(items.remove(index))
}
