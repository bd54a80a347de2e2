//! The page's adapter: it answers the requests of the page's script, which come as JSON.
//!
//! The script holds no rule, rounding or grammar, so its forms, its figures and every change to
//! what it keeps are made here.

mod answer;
mod api;
mod design_file;
mod design_folder;
mod form;
mod game;
mod link;
mod party;
mod prepare;
mod print;
mod protocol;
mod rulebook_cache;
mod run_line;
mod scene;
mod stored_json;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod typescript_tests;
mod workbench;
mod world;

pub use api::PageApi;
