//! Typed reading of a TOML tree. Every mistake becomes an error that points at its key.

use std::ops::RangeInclusive;

use super::node::{Node, Value};
use crate::error::Result;
use crate::text::keyword_enum::Word;
use crate::text::names::{MAX_NAME_CHARS, describe_unknown, normalize_name, same_name};
use crate::text::numbers::parse_decimal;

const MAX_TEXT_CHARS: usize = 5 * MAX_NAME_CHARS;
const MAX_LIST_ITEMS: usize = 1000;
/// The most built-in entries of a table that are left out when its limit is checked.
const MAX_UNCOUNTED_ENTRIES: usize = 50;
/// Comparing a key with this many others is quicker than normalizing and hashing it.
const MAX_SCANNED_ENTRIES: usize = 16;

impl Node {
    /// Finds an entry of a table, however its key is spelled.
    pub fn get(&self, key: &str) -> Option<&Node> {
        match &self.value {
            Value::Table(table) if table.len() <= MAX_SCANNED_ENTRIES => {
                table.values().find(|node| same_name(&node.key, key))
            }
            Value::Table(table) => table.get(&normalize_name(key)),
            _ => None,
        }
    }

    /// Finds the node at a dotted key, such as `dice.again`.
    pub fn get_dotted(&self, path: &str) -> Option<&Node> {
        let mut node = self;
        for key in path.split('.') {
            node = node.get(key)?;
        }
        Some(node)
    }

    /// Whether the value is `false`, which switches off a table or a name that a lower layer gave.
    pub fn is_off(&self) -> bool {
        matches!(self.value, Value::Boolean(false))
    }

    /// Finds an entry, unless it is absent or switched off.
    pub fn get_enabled(&self, key: &str) -> Option<&Node> {
        self.get(key).filter(|node| !node.is_off())
    }

    /// Finds an entry, or makes an error that asks for it.
    pub fn require(&self, key: &str) -> Result<&Node> {
        self.get(key)
            .ok_or_else(|| self.error(format_args!("add the missing key `{key}`")))
    }

    /// Reads an entry with `read`, if it is there.
    pub fn optional<'a, T>(
        &'a self,
        key: &str,
        read: impl FnOnce(&'a Node) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// Lists the entries of a table that are not switched off.
    pub fn entries(&self) -> Result<Vec<&Node>> {
        Ok(self.children()?.filter(|node| !node.is_off()).collect())
    }

    /// Lists the enabled entries of the table under `key`, and refuses more than `max` of them.
    pub fn entries_of(&self, key: &str, max: usize) -> Result<Vec<&Node>> {
        let Some(table) = self.get_enabled(key) else {
            return Ok(Vec::new());
        };
        let entries = table.entries()?;
        // The few entries that came with the tool don't count against a user's limit.
        let built_in = entries.iter().filter(|entry| entry.yields()).count();
        let limit = max.saturating_add(built_in.min(MAX_UNCOUNTED_ENTRIES));
        match entries.get(limit) {
            Some(extra) => Err(extra.error(format_args!("the limit is {max} under `{key}`"))),
            None => Ok(entries),
        }
    }

    /// Lists all the entries of a table, including those that are switched off.
    pub fn children(&self) -> Result<impl Iterator<Item = &Node>> {
        match &self.value {
            Value::Table(table) => Ok(table.values()),
            _ => Err(self.error(format_args!(
                "expected a table of keys, like [{}]",
                self.path
            ))),
        }
    }

    /// Checks that this is a table with no key but the `known` ones.
    pub fn check_keys(&self, known: &[&str]) -> Result<&Node> {
        for node in self.children()? {
            if known.iter().any(|key| same_name(key, &node.key)) {
                continue;
            }
            let mut message = describe_unknown("key", &node.key, known);
            if !self.path.is_empty() {
                message = format!("`{}`: {message}", node.path);
            }
            return Err(node.key_error(message));
        }
        Ok(self)
    }

    /// Reads a whole number in the `allowed` range. It may be written as `3`, `3.0` or `"3"`.
    pub fn integer<T>(&self, allowed: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + std::fmt::Display,
    {
        let number = match &self.value {
            Value::Integer(number) => Some(*number),
            Value::Float(number) if number.fract() == 0.0 => Some(*number as i64),
            Value::Text(text) => text.trim().parse().ok(),
            _ => None,
        };
        if let Some(number) = number
            && let Ok(number) = T::try_from(number)
            && allowed.contains(&number)
        {
            return Ok(number);
        }
        Err(self.error(format_args!(
            "expected a whole number from {} to {}",
            allowed.start(),
            allowed.end()
        )))
    }

    /// Reads any finite number, or a percentage in quotes.
    pub fn number(&self) -> Result<f64> {
        parse_decimal(&self.text_or_toml()).map_err(|message| self.error(message))
    }

    /// Reads `true` or `false`, with or without quotes.
    pub fn boolean(&self) -> Result<bool> {
        match &self.value {
            Value::Boolean(boolean) => Ok(*boolean),
            Value::Text(text) if same_name(text, "true") => Ok(true),
            Value::Text(text) if same_name(text, "false") => Ok(false),
            _ => Err(self.error("expected true or false")),
        }
    }

    /// Reads a true-or-false key that is false when absent.
    pub fn boolean_or_false(&self, key: &str) -> Result<bool> {
        Ok(self.optional(key, Node::boolean)?.unwrap_or(false))
    }

    /// Reads text that is neither empty nor too long, and trims it.
    pub fn text(&self) -> Result<String> {
        match &self.value {
            Value::Text(text) if text.trim().is_empty() => Err(self.error("this cannot be empty")),
            Value::Text(text) if text.chars().count() > MAX_TEXT_CHARS => {
                Err(self.error(format_args!("the limit is {MAX_TEXT_CHARS} characters")))
            }
            Value::Text(text) => Ok(text.trim().into()),
            _ => Err(self.error("expected text in double quotes")),
        }
    }

    /// Gives the text that [`Node::text`] would read, or else the value as TOML.
    fn text_or_toml(&self) -> String {
        // An error counts the lines of its file, which is too slow to do for every number.
        if matches!(self.value, Value::Text(_))
            && let Ok(text) = self.text()
        {
            return text;
        }
        self.value.to_string()
    }

    /// Reads the text of a key that may be absent or switched off.
    pub fn optional_text(&self, key: &str) -> Result<Option<String>> {
        self.get_enabled(key).map(Node::text).transpose()
    }

    /// Reads one of the words of an enum.
    pub fn word<W: Word>(&self) -> Result<W> {
        W::parse(&self.text_or_toml(), "value").map_err(|message| self.error(message))
    }

    /// Gives the items of a list. Any other value counts as a list of one, so it needs no brackets.
    pub fn items(&self) -> Result<&[Node]> {
        match &self.value {
            Value::List(items) if items.len() > MAX_LIST_ITEMS => {
                Err(self.error(format_args!("the limit is {MAX_LIST_ITEMS} items")))
            }
            Value::List(items) => Ok(items),
            _ => Ok(std::slice::from_ref(self)),
        }
    }

    /// Reads each item of the list under `key`, which is empty when absent.
    pub fn list_of<'a, T>(
        &'a self,
        key: &str,
        read: impl FnMut(&'a Node) -> Result<T>,
    ) -> Result<Vec<T>> {
        match self.get_enabled(key) {
            Some(list) => list.items()?.iter().map(read).collect(),
            None => Ok(Vec::new()),
        }
    }

    /// Reads text that must be one of `known`, and gives its index. `noun` names the set in the
    /// error.
    pub fn index_among<S: AsRef<str>>(&self, noun: &str, known: &[S]) -> Result<usize> {
        let name = self.text()?;
        let index = known
            .iter()
            .position(|candidate| same_name(candidate.as_ref(), &name));
        index.ok_or_else(|| self.error(describe_unknown(noun, &name, known)))
    }
}
