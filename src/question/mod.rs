//! What can be asked, apart from any rulebook.
//!
//! A [`Question`] is a [`Situation`] together with a list of values for each [`Input`]. Each
//! combination of those values is one cell of the answer, whose numbers are its [`Inputs`].
//! [`Kind`] is the catalogue of questions, and [`Flag`] that of all that a command can be told.

mod axis;
mod effect;
mod flag;
mod input;
mod input_error;
mod kind;
mod metric_name;
mod rules_choice;
mod situation;
mod swept_question;
mod threat;
mod threat_list;
mod time_limit;
mod vary;

pub use axis::Axis;
pub use effect::{Effect, EffectError, Item, MAX_EFFECTS};
pub use flag::{Arity, Flag};
pub use input::{Input, InputSet, Inputs};
pub use input_error::InputError;
pub use kind::Kind;
pub use metric_name::MetricName;
pub use rules_choice::RulesChoice;
pub use situation::{Helper, HelperSheet, MAX_HELPERS, ModifierUse, Situation};
pub use swept_question::{MAX_CELLS, Question};
pub use threat::Threat;
pub use threat_list::{
    ListedThreat, MAX_THREATS, TOO_MANY_THREATS, ThreatList, ThreatOrigin, ThreatStrength,
};
pub use time_limit::TimeLimit;
pub use vary::{Vary, key_heading, key_path};
