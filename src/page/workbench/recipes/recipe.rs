//! One recipe, and the keys that it would set in a given game.

use std::sync::OnceLock;

use super::earlier_number::EarlierNumber;
use crate::error::Result;
use crate::page::workbench::key_specs::spec_at;
use crate::question::{Kind, key_path};
use crate::rulebook::keys::{KeyShape, KeyValue, ROOT};
use crate::rulebook::{Action, Rulebook};
use crate::toml_tree::{Node, path_from_keys};

const RECIPES: &str = include_str!("recipes.toml");
/// In a recipe's key, this stands for each action that the recipe is about.
const EACH_ACTION: &str = "action.*.";

/// A house rule that can be laid over any game. `recipes.toml` says what each field holds.
pub struct Recipe {
    pub id: String,
    pub title: String,
    pub about: String,
    pub topic: String,
    pub is_popular: bool,
    pub search_words: String,
    /// The question that a game must have for the recipe to mean anything in it.
    pub needs: Option<Kind>,
    /// The key of a flag that an action must have too, for its own keys to be set.
    action_flag: Option<String>,
    settings: Vec<String>,
    lowered_keys: Vec<String>,
    /// The questions that may show its effect, the most telling first.
    pub questions: Vec<String>,
    pub metric: Option<String>,
    /// The modifier that it adds, which a roll must take to feel it.
    pub modifier: Option<String>,
}

impl Recipe {
    pub fn all() -> &'static [Recipe] {
        static CACHE: OnceLock<Vec<Recipe>> = OnceLock::new();
        CACHE.get_or_init(|| Recipe::read_all().expect("the recipes are sound"))
    }

    fn read_all() -> Result<Vec<Recipe>> {
        let tree = Node::parse("recipes", RECIPES)?;
        let usual_questions = tree.list_of("asks", Node::text)?;
        let mut recipes = Vec::new();
        for node in tree.entries_of("recipe", usize::MAX)? {
            let mut questions = node.list_of("asks", Node::text)?;
            if questions.is_empty() {
                questions.clone_from(&usual_questions);
            }
            recipes.push(Recipe {
                id: node.key.clone(),
                title: node.require("title")?.text()?,
                about: node.require("about")?.text()?,
                topic: node.require("topic")?.text()?,
                is_popular: node.boolean_or_false("popular")?,
                search_words: node.require("words")?.text()?,
                needs: node.optional("needs", Node::word)?,
                action_flag: node.optional_text("where")?,
                settings: node.list_of("set", Node::text)?,
                lowered_keys: node.list_of("lower", Node::text)?,
                questions,
                metric: node.optional_text("metric")?,
                modifier: node.optional_text("with")?,
            });
        }
        Ok(recipes)
    }

    /// Lists each `KEY = VALUE` that makes the recipe a rule of `rulebook`, or of one action alone.
    /// The list is empty if it cannot be one.
    ///
    /// A number is lowered from its value in `base`, so that a second tap changes nothing more.
    /// For an action that `base` lacks, a comment in `file_text` tells whether it is lowered already.
    pub fn settings_for(
        &self,
        rulebook: &Rulebook,
        base: &Rulebook,
        only_for: Option<&Action>,
        file_text: &str,
    ) -> Vec<String> {
        let mut actions: Vec<&Action> = match self.needs {
            Some(kind) => rulebook.actions_for(kind).collect(),
            None => rulebook.actions.iter().collect(),
        };
        if let Some(only) = only_for {
            actions.retain(|action| action.id == only.id);
        }
        if self.needs.is_some() && actions.is_empty() {
            return Vec::new();
        }

        if let Some(flag) = &self.action_flag {
            actions.retain(|action| {
                let key = key_of_action(action, flag);
                rulebook.value_at(&key_path(&key)) == Some(KeyValue::Flag(true))
            });
        }

        let mut settings = Vec::new();
        for setting in &self.settings {
            match (setting.strip_prefix(EACH_ACTION), only_for) {
                (Some(rest), _) => {
                    settings.extend(actions.iter().map(|action| key_of_action(action, rest)));
                }
                (None, None) => settings.push(setting.clone()),
                (None, Some(action)) if can_be_an_actions_own(setting) => {
                    settings.push(key_of_action(action, setting));
                }
                (None, Some(_)) => return Vec::new(),
            }
        }
        for action in actions {
            for key in &self.lowered_keys {
                let key = key_of_action(action, key.trim_start_matches(EACH_ACTION));
                if base.action(&action.id).is_some() {
                    settings.extend(lower_by_one(&key, base, ""));
                } else {
                    settings.extend(lower_by_one(&key, rulebook, file_text));
                }
            }
        }
        settings
    }

    /// Gives the number that one of its settings lowers, if the designer's file must keep that.
    pub fn earlier_number<'a>(
        &self,
        setting: &'a str,
        base: &Rulebook,
    ) -> Option<EarlierNumber<'a>> {
        if self.lowered_keys.is_empty() {
            return None;
        }
        EarlierNumber::before(setting, base)
    }
}

/// Tells whether an action has a key of the same path, which overrides a rulebook's for it alone.
fn can_be_an_actions_own(setting: &str) -> bool {
    let path = path_from_keys(&[&["action", ""], key_path(setting).as_slice()].concat());
    spec_at(&ROOT, &path).is_some()
}

fn key_of_action(action: &Action, rest: &str) -> String {
    let is_bare = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
    if action.id.bytes().all(is_bare) {
        format!("action.{}.{rest}", action.id)
    } else {
        format!("action.\"{}\".{rest}", action.id)
    }
}

/// Lists the settings that take 1 off a number of `rulebook`, or off each part of a cost that is
/// not yet free. A number that `file_text` notes as lowered already is set to what it is.
fn lower_by_one(key: &str, rulebook: &Rulebook, file_text: &str) -> Vec<String> {
    let mut settings = Vec::new();
    let least = least_value(key);
    for (key, number) in numbers_at(key, rulebook) {
        let earlier = EarlierNumber {
            key: &key,
            value: number + 1,
        };
        if earlier.is_noted_in(file_text) {
            settings.push(format!("{key} = {number}"));
        } else if number > least {
            settings.push(format!("{key} = {}", number - 1));
        }
    }
    settings
}

/// Gives the lowest value of a number, or of each part of a cost.
fn least_value(key: &str) -> i32 {
    let spec = spec_at(&ROOT, &path_from_keys(&key_path(key)));
    match spec.map(|spec| spec.shape) {
        Some(KeyShape::Whole(least, _)) => least,
        _ => 0,
    }
}

/// Lists the number at a key, or each part of the cost there, with its own key.
fn numbers_at(key: &str, rulebook: &Rulebook) -> Vec<(String, i32)> {
    let path = key_path(key);
    let stated = rulebook.tree.get_as_of(&path, usize::MAX);
    if let Some(Ok(parts)) = stated.map(Node::entries) {
        let read_part = |part: &Node| {
            let points = part.integer(0..=i32::MAX).ok()?;
            Some((format!("{key}.{}", part.key), points))
        };
        return parts.into_iter().filter_map(read_part).collect();
    }
    match rulebook.value_at(&path) {
        Some(KeyValue::Whole(number)) => vec![(key.to_owned(), number)],
        _ => Vec::new(),
    }
}
