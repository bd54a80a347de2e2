//! The [`Rulebook`] type, and what it can say about where its rules came from.

use std::sync::Arc;

use super::action::Action;
use super::assumption::Assumption;
use super::dice_keys::{DiceKeys, DiceSection};
use super::key_in_force::{Key, paths_overlap};
use super::modifier::Modifier;
use super::powers::Powers;
use super::question_rules::{
    CounterSection, GenerationSection, RetrySection, SpendSection, StripSection, SuppressSection,
    TeamworkSection, UnweaveSection,
};
use super::report_examples::ReportExamples;
use super::roster_vocabulary::RosterVocabulary;
use super::stand_ins::StandIns;
use super::traced_value::TracedValue;
use super::wording_table::Wording;
use super::xp_prices::XpPrices;
use crate::mechanic::ResourceList;
use crate::mechanic::unweave::UnweaveBotch;
use crate::question::Vary;
use crate::toml_tree::Node;

/// A game's rules: a built-in rulebook or a house-rules file, with all that it extends.
#[derive(Clone, Debug)]
pub struct Rulebook {
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) description: String,
    /// Each `KEY=VALUE` that `--set` gave, and then each that `--vary` gave.
    pub(crate) overrides: Vec<String>,
    /// The keys that `--vary` gave, each with the index of the value that this variant has.
    pub(crate) varied: Vec<(Arc<Vary>, usize)>,
    pub(crate) origin: RulebookOrigin,
    /// All of its layers, merged.
    pub(crate) tree: Arc<Node>,
    /// Every key that makes a rule, whether or not a file states it.
    pub(crate) keys: Arc<[Arc<Key>]>,

    pub(crate) resources: ResourceList,
    pub(crate) dice: DiceSection,
    pub(crate) spend: SpendSection,
    pub(crate) strip: StripSection,
    pub(crate) counter: CounterSection,
    pub(crate) suppress: SuppressSection,
    pub(crate) unweave: UnweaveSection,
    pub(crate) teamwork: TeamworkSection,
    /// What a botch does to an extended roll.
    pub(crate) extended_botch: TracedValue<UnweaveBotch>,
    pub(crate) retry: RetrySection,
    pub(crate) vocabulary: Arc<RosterVocabulary>,
    pub(crate) generation: Option<GenerationSection>,
    pub(crate) modifiers: Arc<[Modifier]>,
    pub(crate) actions: Arc<[Action]>,
    /// The action for a question that names none, for each of `Kind::WITH_OWN_RULES`.
    pub(crate) default_actions: Vec<TracedValue<Option<String>>>,
    pub(crate) powers: Arc<Powers>,
    pub(crate) xp: Arc<XpPrices>,
    pub(crate) stand_ins: Arc<StandIns>,
    pub(crate) report_examples: ReportExamples,
    pub(crate) wording: Arc<Wording>,
    pub(crate) assumptions: Vec<Assumption>,
}

/// Which layers of a rulebook came with the program, and which are the user's.
///
/// Layer 0 holds the defaults. Each built-in rulebook, file and batch of overrides adds one more.
#[derive(Clone, Debug, Default)]
pub struct RulebookOrigin {
    /// The built-in rulebook that it is, or that its files extend.
    pub base: Option<&'static str>,
    /// The layers above this one are the user's.
    pub last_built_in_layer: usize,
    /// The layers above this one are from `--set` or `--vary`.
    pub last_file_layer: usize,
    /// The user's files, the topmost first, each without its `extends`.
    pub files: Arc<[Node]>,
}

impl Rulebook {
    /// The name that stands in the `rules` column. It is never a path.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Tells whether a user's file or `--set` changes anything that is built in.
    pub(crate) fn has_house_rules(&self) -> bool {
        self.origin.last_built_in_layer < self.tree.layer
    }

    /// The name with any overrides, for a caption. The variants of one `--vary` all have the same.
    pub(crate) fn caption(&self) -> String {
        let mut overrides = self.fixed_overrides().to_vec();
        overrides.extend(self.varied.iter().map(|(vary, _)| vary.to_string()));
        if overrides.is_empty() {
            self.name.clone()
        } else {
            format!("{} with {}", self.name, overrides.join(", "))
        }
    }

    /// The overrides that came from `--set`, and not from `--vary`.
    pub(super) fn fixed_overrides(&self) -> &[String] {
        &self.overrides[..self.overrides.len() - self.varied.len()]
    }

    /// Whether `--vary` gave this key its value.
    pub(super) fn is_varied(&self, key: &Key) -> bool {
        self.varied
            .iter()
            .any(|(vary, _)| paths_overlap(&key.path(), &vary.path()))
    }

    /// Whether the user's files or overrides wrote this layer.
    pub(super) fn is_user_layer(&self, layer: usize) -> bool {
        layer > self.origin.last_built_in_layer
    }

    /// Whether the user's files or overrides gave this key its value.
    pub(crate) fn is_house_rule(&self, key: &Key) -> bool {
        let last_built_in = self.origin.last_built_in_layer;
        self.is_user_layer(self.tree.layer) && self.tree.has_changed(&key.path(), last_built_in)
    }

    /// Whether spending is worth showing for a rulebook of dice alone. Where the difficulty is
    /// fixed, only house rules have a spend.
    pub(crate) fn shows_spending(&self) -> bool {
        let last_built_in = self.origin.last_built_in_layer;
        !self.report_examples.has_fixed_difficulty
            || self.tree.has_changed(&["spend"], last_built_in)
    }

    /// Every table of dice keys: the plain dice, the specialty, and any action's or modifier's.
    pub(crate) fn all_dice(&self) -> impl Iterator<Item = &DiceKeys> {
        let of_actions = self.actions.iter().flat_map(|action| &action.dice);
        let of_modifiers = self.modifiers.iter().flat_map(|modifier| &modifier.dice);
        [&self.dice.plain, &self.dice.specialty]
            .into_iter()
            .chain(of_actions)
            .chain(of_modifiers)
    }

    /// The name of every entry under a top-level table, including those that are switched off.
    pub(super) fn all_entry_names(&self, table: &str) -> Vec<&str> {
        match self.tree.get(table).map(Node::children) {
            Some(Ok(entries)) => entries.map(|entry| entry.key.as_str()).collect(),
            _ => Vec::new(),
        }
    }
}
