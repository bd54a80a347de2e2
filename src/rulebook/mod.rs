//! Rulebooks: reading them, and resolving a question under one to a mechanic or a refusal.
//!
//! A rulebook is loaded in three steps. `load` merges its files into one tree, `from_tree` reads
//! the tree against the catalogue in `keys`, and each value ends up in a `TracedValue`.
//!
//! A question is resolved in three more. `expand_question` lists its cells, `build_roll_plan` works
//! out the roll of each, and `resolve` builds the mechanic. Each setting that is read on the way
//! goes into a `Trace`, from which `answer_basis` cites the rules that the answer rests on.

mod action;
mod action_access;
mod action_lookup;
mod answer_basis;
mod assumption;
mod auxiliary_rolls;
mod book;
mod build_roll_plan;
mod built_in;
mod cell_context;
mod changes;
mod default_rulebook;
mod dice_keys;
mod dice_layers;
mod expand_question;
mod explain_roll;
mod explanation;
mod fixed_target;
mod flatten;
mod from_tree;
mod key_in_force;
mod key_lookup;
mod key_reader;
pub mod keys;
mod load;
mod missing_extends;
mod misspelt_names;
mod modifier;
mod opposed_magic;
mod opposed_power;
mod overrides;
mod own_resources;
mod packed;
mod powers;
mod question_rules;
mod refusal;
mod report_examples;
mod resolve;
mod resolve_counter;
mod resolve_multi_roll;
mod resolve_strip;
mod resolve_teamwork;
mod resolve_unknown_strength;
mod roll_plan;
mod roster_vocabulary;
mod spending_limits;
mod stand_ins;
mod trace;
mod traced_value;
mod variants;
#[cfg(test)]
pub mod variations_for_tests;
mod wording;
mod wording_table;
mod xp_lookup;
mod xp_prices;

pub use action::{Action, ActionRules, CounterTiming, QuestionRules, StripRules};
pub use action_access::{CASTING_POOL, PowerRule, alternative_traits};
pub use answer_basis::{AnswerBasis, CitedRules};
pub use assumption::Assumption;
pub use book::Rulebook;
pub use built_in::built_in_source;
pub use cell_context::CellContext;
pub use changes::RuleChange;
pub use dice_keys::{DiceKeys, RollAdjustment};
pub use dice_layers::{DiceLayers, RollTotals};
pub use expand_question::{EVERY_ACTION, ExpandedQuestion};
pub use explanation::{ChangeCause, CheckPurpose, Note, ResolvedRoll, WorkingStep};
pub use key_in_force::{Key, paths_overlap};
pub use modifier::{Modifier, SPECIALTY, WILLPOWER_POINT, matches_action_pattern};
pub use opposed_magic::OpposedMagic;
pub use own_resources::peek_resources;
pub use packed::PackedRulebook;
pub use powers::{Power, PowerFamily};
pub use refusal::{Prohibition, Refusal};
pub use report_examples::BalanceExample;
pub use resolve::{AttemptTerms, ResolvedCell, check_affordable};
pub use roll_plan::RollPlan;
pub use roster_vocabulary::ColumnRole;
pub use trace::Trace;
pub use traced_value::TracedValue;
pub use variants::{MAX_VARIANTS, RulebookVariants};
pub use xp_prices::XpKind;
