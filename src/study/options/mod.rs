//! Finding, for each character of a roster, the actions that answer a threat and their odds.

mod best_choice;
mod by_rulebook;
mod cell_store;
mod choice;
mod choice_builder;
mod dominated_choices;
mod helpers;
mod merit;
mod party_options;
#[cfg(test)]
mod property_tests;
mod resolved_threat;
mod sheet_inputs;
#[cfg(test)]
mod size_tests;
mod strength_search;
mod team;
#[cfg(test)]
mod tests;
mod together;
mod unanswered;
mod what_if;

pub use best_choice::BestChoice;
pub use by_rulebook::{MAX_RULEBOOKS_PER_ROSTER, OptionsByRulebook};
pub use cell_store::{CellKey, CellStore};
pub use choice::{ActionChoice, CharacterChoices, ChoiceRemark};
pub use choice_builder::ChoiceBuilder;
pub use party_options::PartyOptions;
pub use resolved_threat::ResolvedThreat;
pub use strength_search::{FoundStrength, PartySolution};
pub use team::{PartyHelper, PartyTeam, Teamwork, WhyNotHelping};
