//! Odds of dispelling and counterspelling with d10 dice pools, simulated and exact.
//!
//! Load a [`Rulebook`], build a [`Question`], and read the [`Cell`]s of its [`Answer`]. Metrics
//! have the names that the command line gives them. A [`Calculator`] answers many questions, and
//! also tells who on a [`Roster`] can meet a [`Threat`]. Questions and threats parse from a line.
//! [`Calculator::run`] takes any line that the command does, and gives its figures as values.
//!
//! ```
//! use spellodds::{Engine, Input, Kind, Question, Rulebook, Settings};
//!
//! let rules = Rulebook::load("modern-nights")?.set(&["unweave.on-botch=reset"])?;
//! let question = Question::new(Kind::Unweave)
//!     .action("sorcerer")
//!     .input(Input::Pool, [6])
//!     .input(Input::Willpower, [10])
//!     .input(Input::Spell, [5])
//!     .input(Input::Spend, 0..=3);
//! let answer = question.answer(&rules, &Settings::default().engine(Engine::Exact))?;
//!
//! let unaided = &answer.cells()[0];
//! assert_eq!(unaided.effective_difficulty(), Some(9));
//! assert_eq!(format!("{:.3}", unaided.value("success").unwrap()), "0.736");
//! # Ok::<(), spellodds::Error>(())
//! ```

// Each of these uses only the ones before it.
mod error;

mod text;

mod toml_tree;

mod dice;

mod mechanic;

mod stats;

mod engine;

mod question;

mod rulebook;

mod party;

mod fight;

mod study;

mod render;

mod scene;

mod view;

mod report;

mod command;

mod page;

#[cfg(feature = "cli")]
mod cli;

#[cfg(test)]
mod key_invariant_tests;
mod library;

#[cfg(feature = "cli")]
pub use cli::run;
pub use engine::{Engine, Settings};
pub use error::Error;
pub use library::{
    Briefing, Calculator, Coverage, Experience, Prospect, Purchase, ResultRow, Results, Workspace,
    Writeup,
};
pub use mechanic::strip::Target;
#[doc(hidden)]
pub use page::PageApi;
pub use party::{Allowed, Roster};
pub use question::{Effect, Input, Item, Kind, Question, Threat, ThreatList, TimeLimit};
pub use rulebook::Rulebook;
pub use study::{Answer, Cell};
