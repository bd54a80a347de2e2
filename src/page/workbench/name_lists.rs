//! The names in a rulebook that a form offers to pick from, so that nobody need know their spelling.

use indexmap::IndexSet;
use serde::Serialize;

use super::field_text::format_node;
use crate::question::Kind;
use crate::rulebook::keys::{KeyShape, NameKind};
use crate::rulebook::{CASTING_POOL, Rulebook, matches_action_pattern};
use crate::text::keyword_enum::Word;
use crate::text::names::same_name;
use crate::text::phrase::capitalised;
use crate::toml_tree::Node;

/// Every sheet may have these traits, though no action of its rules names them.
const COMMON_TRAITS: [&str; 3] = ["Occult", "Willpower", "Awareness"];

/// A field whose value is some names, which are picked from a list.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NamePicker {
    /// The names as the file has them.
    chosen: Vec<String>,
    /// Each is a name and its label.
    choices: Vec<(String, String)>,
    /// Whether a name that is not listed may be typed.
    takes_new_names: bool,
    /// Whether a name that is picked replaces the one before.
    is_single: bool,
    /// The sort of names to list. A search makes thousands of fields, so only those in view get a list.
    #[serde(skip)]
    kind: Option<NameKind>,
}

impl NamePicker {
    /// Makes a picker for the value of a key, with nothing to choose from yet.
    pub fn new(node: Option<&Node>, shape: KeyShape) -> NamePicker {
        let items = node.filter(|node| !node.is_off()).map(Node::items);
        let items = items.and_then(Result::ok).unwrap_or_default();
        NamePicker {
            chosen: items
                .iter()
                .map(|item| format_node(item, KeyShape::Text))
                .collect(),
            is_single: !matches!(shape, KeyShape::List(_)),
            ..NamePicker::default()
        }
    }

    /// Makes an empty picker for any number of a rulebook's names.
    pub fn of_names(kind: NameKind, rulebook: &Rulebook) -> NamePicker {
        let mut picker = NamePicker::default().naming(kind);
        picker.fill(rulebook);
        picker
    }

    #[must_use]
    pub fn naming(mut self, kind: NameKind) -> NamePicker {
        self.kind = Some(kind);
        self.takes_new_names = matches!(
            kind,
            NameKind::Splat | NameKind::Trait | NameKind::PowerKind
        );
        self
    }

    #[must_use]
    pub fn offering(mut self, choices: Vec<(String, String)>) -> NamePicker {
        self.choices = choices;
        self.respell_chosen();
        self
    }

    #[must_use]
    pub fn taking_new_names(mut self) -> NamePicker {
        self.takes_new_names = true;
        self
    }

    /// Lists the names of its sort that a rulebook has.
    pub fn fill(&mut self, rulebook: &Rulebook) {
        let Some(kind) = self.kind else {
            return;
        };
        self.choices = list_names(kind, rulebook);
        if kind == NameKind::Action {
            self.expand_action_patterns();
        }
        self.respell_chosen();
    }

    /// Shows a pattern such as `purification-*` as the actions that it stands for.
    fn expand_action_patterns(&mut self) {
        let mut names = IndexSet::new();
        for pattern in &self.chosen {
            let ids = self.choices.iter().map(|(id, _)| id);
            let mut matching = ids
                .filter(|id| matches_action_pattern(pattern, id))
                .peekable();
            if matching.peek().is_none() {
                names.insert(pattern.clone());
            }
            names.extend(matching.cloned());
        }
        self.chosen = names.into_iter().collect();
    }

    /// A file may spell a name otherwise than the list does.
    fn respell_chosen(&mut self) {
        for chosen in &mut self.chosen {
            let mut names = self.choices.iter().map(|(name, _)| name);
            if let Some(name) = names.find(|name| same_name(name, chosen)) {
                chosen.clone_from(name);
            }
        }
    }
}

/// Lists a rulebook's names of one sort, each with the label that the rest of the page gives it.
pub fn list_names(kind: NameKind, rulebook: &Rulebook) -> Vec<(String, String)> {
    let mut names: Vec<String> = Vec::new();
    match kind {
        NameKind::Action => {
            let actions = rulebook.actions.iter();
            return actions
                .map(|action| (action.id.clone(), action.label.clone()))
                .collect();
        }
        NameKind::Modifier => {
            return rulebook
                .modifier_ids()
                .map(|id| (id.into(), rulebook.modifier_label(id)))
                .collect();
        }
        NameKind::Splat => {
            for action in rulebook.actions.iter() {
                names.extend_from_slice(action.access.splats.peek());
            }
            let splats = rulebook.vocabulary.splats.iter();
            names.extend(splats.map(|splat| splat.name.clone()));
        }
        NameKind::Trait => {
            for action in rulebook.actions.iter() {
                names.extend(action.trait_names());
            }
            names.retain(|name| name != CASTING_POOL);
            names.extend_from_slice(&rulebook.vocabulary.never_guessed);
            names.extend(COMMON_TRAITS.map(String::from));
            names.sort();
        }
        NameKind::Power => {
            names.extend(rulebook.powers.all().map(|power| power.name.clone()));
            names.sort();
        }
        NameKind::PowerKind => {
            names.extend(rulebook.powers.all().map(|power| power.kind.peek().clone()));
        }
        NameKind::Family => {
            let families = rulebook.tree.entries_of("family", usize::MAX);
            let families = families.unwrap_or_default().into_iter();
            names.extend(families.map(|family| family.key.clone()));
        }
    }
    let distinct: IndexSet<String> = names.into_iter().collect();
    distinct.into_iter().map(with_plain_label).collect()
}

/// Labels a word of a file, such as `blood-magic`. A name with capitals is shown as it is written.
pub fn with_plain_label(name: impl Into<String>) -> (String, String) {
    let name = name.into();
    let label = if name.starts_with(char::is_lowercase) {
        capitalised(&name.replace('-', " "))
    } else {
        name.clone()
    };
    (name, label)
}

/// Labels a word of a key's list. A question goes by the game's name for it.
pub fn with_word_label(word: &str, rulebook: &Rulebook) -> (String, String) {
    match Kind::ALL.iter().find(|kind| kind.word() == word) {
        Some(&kind) => (word.into(), rulebook.question_label(kind)),
        None => with_plain_label(word),
    }
}
