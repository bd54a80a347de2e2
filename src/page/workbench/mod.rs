//! The page's Design view: rulebooks, claims and fights, which are stored as text and edited as forms.
//!
//! A [`DesignEdit`] changes the stored [`Workbench`], and [`outline_file`] turns one of its files into
//! a form. Forms are built from the catalogues of keys, so a new key gets a field with no change here.

mod base_rulebook;
mod claim_summary;
mod claims_form;
mod dependent_claim_edits;
mod dependent_fight_edits;
mod design_edits;
mod entry_templates;
mod field_text;
mod fight_choices;
#[cfg(test)]
mod fight_choices_tests;
mod fight_form;
mod fight_tree;
mod file_editor;
mod file_outline;
mod first_chart;
#[cfg(test)]
mod form_tests;
mod key_context;
mod key_edits;
mod key_specs;
mod name_lists;
mod new_action;
mod new_files;
mod new_game;
mod outline_builder;
mod outline_search;
mod outline_types;
mod recipes;
mod requests;
mod resource_lists;
mod rule_menus;
mod rules_form;
mod rules_layout;
#[cfg(test)]
mod same_meaning_tests;
mod search_query;
mod stored_workbench;
#[cfg(test)]
mod support_tests;
#[cfg(test)]
mod tests;
mod tunable_keys;
mod tunable_values;
mod uploaded_files;
mod workbench_reply;

pub use base_rulebook::base_rules_name;
pub use design_edits::DesignEdit;
pub use requests::{DesignRequest, DesignResponse, edit_design};
pub use stored_workbench::Workbench;
pub use workbench_reply::WorkbenchReply;
