//! The party and its foes: what is stored of them, their forms, and each change to them.

mod character_edits;
mod column_menu;
mod editor;
mod edits;
mod import;
mod import_preview;
mod point_steppers;
mod requests;
mod sheet_display;
mod sheet_form;
mod stored_party;
#[cfg(test)]
mod tests;
mod trait_label;

pub use editor::{PartyEditor, game_rules};
pub use point_steppers::{describe_points, point_range, steppers};
pub use requests::{PartyRequest, PartyResponse};
pub use stored_party::StoredParty;
