//! The party: reading rosters as people write them, and deciding who on them may use which action.
//!
//! `read` turns a file into a [`Roster`] of [`Character`]s, and asks `lexicon` what each word on it
//! means. A [`CharacterSheet`] views one character under one rulebook, and gives an
//! [`EligibilityVerdict`] for each action.

mod character;
mod character_record;
mod character_sheet;
mod eligibility;
mod foe_threats;
mod lexicon;
mod read;
mod record_changes;
mod roster;
mod sheet_layout;
mod stored_record;
mod typical_roster;
mod verdict;

pub use character::Character;
pub use character_record::{CharacterRecord, points_column, set_points, tabulate_for_export};
pub use character_sheet::CharacterSheet;
pub use read::{
    BASE_GENERATION, ColumnReading, ColumnUse, FOE_SIDE, MAX_LISTED_RATING, RosterCorrections,
    RosterReview, ThreatColumn, ThreatRecord, allowed_range, is_json,
};
pub use record_changes::{RatingChanges, RecordEditor};
pub use roster::Roster;
pub use sheet_layout::{
    SheetLayout, actions_of_splat, number_role, number_role_with, playable_splats,
};
pub use verdict::{Allowed, EligibilityReason, EligibilityVerdict, MissingRequirement};
