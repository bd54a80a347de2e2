//! Games, and keeping them: the first run, what the browser stores, and what is shared with others.

mod bring_back;
mod edits;
mod file_changes;
mod first_run;
mod history;
mod import;
mod opening;
mod published;
mod requests;
mod rules_choice;
mod rules_display;
#[cfg(test)]
mod sharing_tests;
#[cfg(test)]
mod spoilt_work_tests;
#[cfg(test)]
mod stored_format_tests;
mod stored_work;
#[cfg(test)]
mod support_tests;
mod table_patch;
#[cfg(test)]
mod tests;

pub use requests::{GameRequest, GameResponse};
