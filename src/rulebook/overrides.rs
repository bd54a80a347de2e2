//! Lays the keys of `--set` and `--vary` over a rulebook, and saves them as a house-rules file.

use super::book::Rulebook;
use super::misspelt_names::check_new_names;
use crate::error::{Audience, Diagnostic, Result};
use crate::question::Flag;
use crate::question::key_path;
use crate::text::names::same_name;
use crate::toml_tree::{Node, Value};

const MAX_OVERRIDES: usize = 1000;

impl Rulebook {
    /// The same rulebook with keys overridden, each written as for `--set`: `dice.again=10`.
    pub(crate) fn with_overrides(&self, settings: &[impl AsRef<str>]) -> Result<Rulebook> {
        self.lay_overrides("--set", settings, Node::overlay)
    }

    /// The same rulebook with one value of each key of `--vary`.
    ///
    /// They share a layer with any `--set`, as they would in one file. A layer of their own would
    /// let an action's general key overrule the one that `--set` gave for a single question.
    pub(crate) fn with_varied_values(&self, settings: &[impl AsRef<str>]) -> Result<Rulebook> {
        if self.overrides.is_empty() {
            self.lay_overrides("--vary", settings, Node::overlay)
        } else {
            self.lay_overrides("--vary", settings, Node::add_to_top_layer)
        }
    }

    /// Reads the rulebook again, once `merge` has put `settings` into its tree. Errors name `flag`.
    fn lay_overrides(
        &self,
        flag: &str,
        settings: &[impl AsRef<str>],
        merge: fn(&mut Node, Node),
    ) -> Result<Rulebook> {
        let Some(changes) = parse_overrides(flag, settings)? else {
            return Ok(self.clone());
        };
        let mut tree = Node::clone(&self.tree);
        tree.remove("description");
        check_new_names(&tree, &changes)?;
        merge(&mut tree, changes);

        let mut book = Rulebook::from_tree(&self.name, tree, self.origin.clone(), Some(self))?;
        book.drop_outdated_copied_text();
        let title = book.tree.get("title");
        let overrides_title = title.is_some_and(|title| title.layer > self.origin.last_file_layer);
        if !overrides_title {
            book.title += " (house rules)";
        }
        book.overrides = self.overrides.clone();
        for setting in settings {
            let setting = setting.as_ref().trim();
            if flag == "--set" {
                book.overrides.extend(without_baseline(setting)?);
            } else {
                book.overrides.push(setting.into());
            }
        }
        Ok(book)
    }

    /// The same rulebook, rolled with another's dice. What `--set` says of the dice still holds.
    pub(crate) fn with_dice_of(&self, edition: &Rulebook) -> Result<Rulebook> {
        let mut tree = Node::clone(&self.tree);
        tree.substitute(edition.tree.require("dice")?.clone());
        for setting in &self.overrides {
            if let Some(table) = key_path(setting).first()
                && same_name(table, "dice")
            {
                tree.add_to_top_layer(Node::from_override("--set", setting)?);
            }
        }
        let mut book = Rulebook::from_tree(&self.name, tree, self.origin.clone(), Some(self))?;
        book.overrides = self.overrides.clone();
        Ok(book)
    }

    /// Writes the TOML of a file that `extends` what was overridden, and so gives these rules.
    pub(crate) fn overrides_as_file(&self, extends: &str) -> Result<String> {
        let mut file = Node::from_override("--save", "format=1")?;
        let extends = format!("extends={}", Value::Text(extends.into()));
        file.overlay(Node::from_override("--save", &extends)?);
        for setting in &self.overrides {
            file.overlay(Node::from_override("--save", setting)?);
        }
        for setting in &self.overrides {
            if let [table, name, ..] = key_path(setting)[..] {
                self.complete_redefined_entry(&mut file, table, name);
            }
        }
        Ok(file.to_toml())
    }

    /// Where the file's entry would replace a built-in one, gives it every key that is in force.
    fn complete_redefined_entry(&self, file: &mut Node, table: &str, name: &str) {
        let Some(in_force) = self.tree.get_as_of([table, name], usize::MAX) else {
            return;
        };
        let Some(saved) = file.get_mut(table).and_then(|table| table.get_mut(name)) else {
            return;
        };
        if in_force.is_redefined_in_a_file_by(saved) {
            *saved = in_force.clone();
            saved.remove("yields");
        }
    }
}

/// Gives a setting as captions, CSV and pages may repeat it, which is without `report.baseline`.
/// That makes no rule, and may name a file on the user's disk.
fn without_baseline(setting: &str) -> Result<Option<String>> {
    let mut change = Node::from_override("--set", setting)?;
    if change.remove_at(&["report", "baseline"]).is_none() {
        return Ok(Some(setting.into()));
    }
    let report = change.require("report")?;
    if report.entries()?.is_empty() {
        return Ok(None);
    }
    Ok(Some(format!("report={}", report.to_edit_value())))
}

/// Parses each `KEY=VALUE`, and merges them into one tree. It is `None` if there are none.
fn parse_overrides(flag: &str, settings: &[impl AsRef<str>]) -> Result<Option<Node>> {
    if settings.len() > MAX_OVERRIDES {
        return Err(Diagnostic::input_for(|audience| match audience {
            Audience::Terminal => {
                format!("{flag} is given more than {MAX_OVERRIDES} times. Use a house-rules file.")
            }
            Audience::Page => {
                format!("the limit is {MAX_OVERRIDES} rule changes. Make them under Design")
            }
        }));
    }
    let mut merged: Option<Node> = None;
    for setting in settings {
        let change = Node::from_override(flag, setting.as_ref())?;
        if let Some(extends) = change.get("extends") {
            let error = Diagnostic::input_for(|audience| {
                format!(
                    "choose the rulebook with {} instead",
                    audience.name(Flag::Rules)
                )
            });
            return Err(error.at(extends));
        }
        match &mut merged {
            Some(merged) => merged.overlay(change),
            None => merged = Some(change),
        }
    }
    Ok(merged)
}
