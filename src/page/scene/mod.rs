//! The Scene view: the fight at a glance, the rolls on offer, its forms, and each step of play.

mod edits;
mod effect_form;
mod form;
mod glance;
mod requests;
mod roll_card;
mod roll_sheet;
mod small_forms;
mod spell_form;
mod subject;
#[cfg(test)]
mod tests;
mod throw;

pub use edits::{SceneEdit, edit_scene};
pub use requests::{SceneRequest, SceneResponse};
