//! The catalogue's entry for one key, and how a value is checked against it.

use super::value::{FromKeyValue, KeyValue, Trait, describe_unknown_resource, read_cost};
use crate::error::Result;
use crate::mechanic::ResourceList;
use crate::question::{Input, Kind};
use crate::text::names::{describe_unknown, same_name};
use crate::text::numbers::{parse_range, parse_whole};
use crate::text::phrase::format_list;
use crate::toml_tree::{Node, Value};

/// The levels that a value holds for, where a key that could differ by level is given just one.
pub const EVERY_LEVEL: &str = "1-10";

/// The most entries in a table of values.
const MAX_PAIRS: usize = 100;

/// The type and the range of a key's value.
#[derive(Clone, Copy, Debug)]
pub enum KeyShape {
    /// A whole number, from the first to the second.
    Whole(i32, i32),
    /// As `Whole`, or the word "never".
    WholeOrNever(i32, i32),
    Decimal,
    /// True or false.
    Flag,
    /// One of the words that the function lists.
    Word(fn() -> Vec<&'static str>),
    Text,
    /// The name of one of the rulebook's actions.
    Action,
    /// The name of one of the rulebook's modifiers.
    Modifier,
    /// The name of one of the rulebook's resources.
    Resource,
    /// The name of a trait, with or without its dots.
    Trait,
    /// Points of resources, as in `{ mana = 5 }`.
    Cost,
    /// Levels of a power, as in "1-4".
    Levels,
    /// Any value at all.
    Any,
    List(&'static KeyShape),
    /// A table whose keys are names of the writer's choosing.
    ByName(&'static KeyShape),
    /// A table whose keys are generations.
    ByGeneration(&'static KeyShape),
    /// A worth for any of the faces from 2 to 9.
    ByFace,
    /// One value for every level, or a table of them by levels.
    ByLevel(&'static KeyShape),
    /// A table of these keys. They come in groups, so that several tables can share one.
    Table(&'static [&'static [KeySpec]]),
    /// As a table, where `true` stands for an empty one.
    Switch(&'static [&'static [KeySpec]]),
    /// Up to so many entries of one sort, each under a name of the writer's choosing.
    Each(usize, &'static KeySpec),
}

/// What it means for a key to be absent.
#[derive(Clone, Copy, Debug)]
pub enum KeyDefault {
    /// The key must be given.
    Required,
    Nothing,
    Whole(i32),
    Flag(bool),
    Word(&'static str),
}

/// The catalogue's entry for one key.
#[derive(Clone, Copy, Debug)]
pub struct KeySpec {
    pub name: &'static str,
    pub shape: KeyShape,
    /// What the key is, as a phrase such as "the base difficulty".
    pub label: &'static str,
    pub default: KeyDefault,
    /// Words the rule that a value makes. It is `None` for a key that only names or presents
    /// things.
    pub describe: Option<fn(&SentenceParts) -> String>,
    /// When the key has an effect, for one that may have none. It is empty for any other.
    pub matters_when: &'static str,
    /// Whether designers often change it. A form shows such keys first, and folds the rest away.
    pub is_usual: bool,
    /// The words that gamers have for it, by which a search finds it.
    pub search_words: &'static str,
    /// What its text names, so that a form can offer a list to pick from.
    pub names: Option<NameKind>,
}

/// A sort of thing in a rulebook that a key may name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    Action,
    Modifier,
    Splat,
    Trait,
    Power,
    PowerKind,
    Family,
}

/// The words for whatever a table of keys belongs to, such as an action or a modifier.
#[derive(Clone, Debug, Default)]
pub struct KeyOwner {
    /// Its heading in a list of changes.
    pub heading: String,
    /// The subject of its sentences.
    pub subject: String,
    /// What its sentences are about besides, such as a modifier or some kinds of power.
    pub topic: String,
    /// The question that the table is for, if it is for one.
    pub kind: Option<Kind>,
    /// What comes before each of its sentences.
    pub prefix: String,
}

impl KeyOwner {
    /// Makes the owner of a table whose name is both its heading and the subject of its sentences.
    pub fn named(name: &str) -> KeyOwner {
        KeyOwner {
            heading: name.into(),
            subject: name.into(),
            ..KeyOwner::default()
        }
    }
}

/// All that the sentence for a key is made from: its value, and the words of its [`KeyOwner`].
pub struct SentenceParts<'a> {
    pub subject: &'a str,
    pub topic: &'a str,
    pub kind: Option<Kind>,
    pub value: &'a KeyValue,
}

impl SentenceParts<'_> {
    /// The value as a `T`.
    pub fn get<T: FromKeyValue>(&self) -> T {
        T::from_value(self.value)
    }

    pub fn number(&self) -> u16 {
        self.get()
    }

    /// Gives words such as " to counter" for a key that stands under one question, and else
    /// nothing.
    pub fn to_question(&self) -> String {
        self.kind
            .map(|kind| format!(" to {kind}"))
            .unwrap_or_default()
    }

    /// The subject, followed by one predicate or the other as the value is true or false.
    pub fn subject_then(&self, if_true: &str, if_false: &str) -> String {
        let predicate = if self.get() { if_true } else { if_false };
        format!("{} {predicate}", self.subject)
    }

    /// Joins a list of names with `joiner`, such as "and".
    pub fn names(&self, joiner: &str, if_empty: &str) -> String {
        let names: Vec<String> = self.get();
        if names.is_empty() {
            if_empty.into()
        } else {
            format_list(names, joiner)
        }
    }

    /// Applies `describe` to a text value, or gives `if_absent` if there is none.
    pub fn map_text_or(&self, describe: impl Fn(String) -> String, if_absent: &str) -> String {
        match self.get::<Option<String>>() {
            Some(text) => describe(text),
            None => if_absent.into(),
        }
    }
}

/// Declares a key that makes a rule. It is required unless it is given a default.
pub const fn rule_key(
    name: &'static str,
    shape: KeyShape,
    label: &'static str,
    describe: fn(&SentenceParts) -> String,
) -> KeySpec {
    KeySpec {
        default: KeyDefault::Required,
        describe: Some(describe),
        ..plain_key(name, shape, label)
    }
}

/// Declares a key that only holds others, or names or presents things. It is optional.
pub const fn plain_key(name: &'static str, shape: KeyShape, label: &'static str) -> KeySpec {
    KeySpec {
        name,
        shape,
        label,
        default: KeyDefault::Nothing,
        describe: None,
        matters_when: "",
        is_usual: false,
        search_words: "",
        names: None,
    }
}

/// The key that marks a built-in entry which gives way to a user's own of the same name.
pub const YIELDS: KeySpec = plain_key(
    "yields",
    KeyShape::Flag,
    "whether a whole definition of its name replaces it",
);

impl KeySpec {
    pub const fn with_default(self, default: KeyDefault) -> KeySpec {
        KeySpec { default, ..self }
    }

    pub const fn optional(self) -> KeySpec {
        self.with_default(KeyDefault::Nothing)
    }

    pub const fn matters_when(self, condition: &'static str) -> KeySpec {
        KeySpec {
            matters_when: condition,
            ..self
        }
    }

    pub const fn usual(self) -> KeySpec {
        KeySpec {
            is_usual: true,
            ..self
        }
    }

    pub const fn found_by(self, search_words: &'static str) -> KeySpec {
        KeySpec {
            search_words,
            ..self
        }
    }

    pub const fn naming(self, kind: NameKind) -> KeySpec {
        KeySpec {
            names: Some(kind),
            ..self
        }
    }

    /// Words the rule that `value` makes, unless the key makes none.
    pub fn sentence(&self, owner: &KeyOwner, value: &KeyValue) -> Option<String> {
        let describe = self.describe?;
        let parts = SentenceParts {
            subject: &owner.subject,
            topic: &owner.topic,
            kind: owner.kind,
            value,
        };
        Some(format!("{}{}", owner.prefix, describe(&parts)))
    }

    /// The keys within it, if it is a table.
    pub fn children(&self) -> impl Iterator<Item = &'static KeySpec> + use<> {
        let groups = match self.shape {
            KeyShape::Table(groups) | KeyShape::Switch(groups) => groups,
            _ => &[],
        };
        groups.iter().copied().flatten()
    }

    pub fn child_names(&self) -> Vec<&'static str> {
        self.children().map(|key| key.name).collect()
    }

    /// Checks a stated value. `false` takes away any key that need not be given.
    pub fn read(&self, node: &Node, resources: ResourceList) -> Result<KeyValue> {
        match (self.shape, self.default) {
            (KeyShape::Flag, _) | (_, KeyDefault::Required) => self.shape.read(node, resources),
            _ if node.is_off() => Ok(self.default_value()),
            _ => self.shape.read(node, resources),
        }
    }

    pub fn default_value(&self) -> KeyValue {
        match self.default {
            KeyDefault::Required | KeyDefault::Nothing => KeyValue::Nothing,
            KeyDefault::Whole(number) => KeyValue::Whole(number),
            KeyDefault::Flag(flag) => KeyValue::Flag(flag),
            KeyDefault::Word(word) => KeyValue::Text(word.into()),
        }
    }
}

impl KeyShape {
    /// Checks that a node has this shape, and gives its value.
    fn read(&self, node: &Node, resources: ResourceList) -> Result<KeyValue> {
        match *self {
            KeyShape::Whole(min, max) => Ok(KeyValue::Whole(node.integer(min..=max)?)),
            KeyShape::WholeOrNever(min, max) => read_whole_or_never(node, min, max),
            KeyShape::Decimal => Ok(KeyValue::Text(node.number()?.to_string())),
            KeyShape::Flag => Ok(KeyValue::Flag(node.boolean()?)),
            KeyShape::Word(words) => read_word(node, words()),
            KeyShape::Text | KeyShape::Action | KeyShape::Modifier => {
                Ok(KeyValue::Text(node.text()?))
            }
            KeyShape::Trait => {
                let parsed = Trait::parse(&node.text()?).map_err(|message| node.error(message))?;
                Ok(KeyValue::Text(parsed.to_string()))
            }
            KeyShape::Resource => read_resource(node, resources),
            KeyShape::Cost => Ok(KeyValue::Cost(read_cost(node, resources)?)),
            KeyShape::Levels => {
                let levels = as_text(node);
                check_levels(&levels).map_err(|message| node.error(message))?;
                Ok(KeyValue::Text(levels))
            }
            KeyShape::Any => Ok(KeyValue::Text(node.value.to_string())),
            KeyShape::List(shape) => {
                let items = node.items()?.iter().map(|item| shape.read(item, resources));
                Ok(KeyValue::List(items.collect::<Result<_>>()?))
            }
            KeyShape::ByName(shape) => read_pairs(node, shape, resources, |_| Ok(())),
            KeyShape::ByGeneration(shape) => read_pairs(node, shape, resources, check_generation),
            KeyShape::ByFace => read_face_values(node),
            KeyShape::ByLevel(shape) if matches!(node.value, Value::Table(_)) => {
                read_pairs(node, shape, resources, check_levels)
            }
            KeyShape::ByLevel(shape) => {
                let value = shape.read(node, resources)?;
                Ok(KeyValue::Pairs(vec![(EVERY_LEVEL.into(), value)]))
            }
            // The keys within are read one by one, so the table's own value is that it exists.
            KeyShape::Table(_) | KeyShape::Switch(_) | KeyShape::Each(..) => {
                Ok(KeyValue::Flag(true))
            }
        }
    }
}

/// The node's text or, for a value that is not text, its TOML.
fn as_text(node: &Node) -> String {
    node.text().unwrap_or_else(|_| node.value.to_string())
}

fn read_whole_or_never(node: &Node, min: i32, max: i32) -> Result<KeyValue> {
    if node.is_off() || same_name(&as_text(node), "never") {
        return Ok(KeyValue::Nothing);
    }
    match node.integer(min..=max) {
        Ok(number) => Ok(KeyValue::Whole(number)),
        Err(_) => Err(node.error(format_args!(
            "expected a whole number from {min} to {max}, or \"never\""
        ))),
    }
}

fn read_word(node: &Node, words: Vec<&'static str>) -> Result<KeyValue> {
    let text = as_text(node);
    match words.iter().find(|word| same_name(word, &text)) {
        Some(&word) => Ok(KeyValue::Text(word.into())),
        None => Err(node.error(describe_unknown("value", &text, words))),
    }
}

fn read_resource(node: &Node, resources: ResourceList) -> Result<KeyValue> {
    let name = as_text(node);
    match resources.find(&name) {
        Some(resource) => Ok(KeyValue::Resource(resource)),
        None => Err(node.error(describe_unknown_resource(&name, resources))),
    }
}

/// Reads a table whose keys pass `check_key`, and whose values have the same `shape`.
fn read_pairs(
    node: &Node,
    shape: &KeyShape,
    resources: ResourceList,
    check_key: fn(&str) -> Result<(), String>,
) -> Result<KeyValue> {
    let entries = node.entries()?;
    if let Some(extra) = entries.get(MAX_PAIRS) {
        return Err(extra.error(format_args!("the limit is {MAX_PAIRS} entries")));
    }
    let mut pairs = Vec::new();
    for entry in entries {
        check_key(&entry.key).map_err(|message| entry.key_error(message))?;
        pairs.push((entry.key.clone(), shape.read(entry, resources)?));
    }
    Ok(KeyValue::Pairs(pairs))
}

fn read_face_values(node: &Node) -> Result<KeyValue> {
    for entry in node.entries()? {
        let is_zero = entry.integer(0..=0).is_ok();
        if is_zero {
            let message = "a face is worth -3 to 3, but not 0. Leave it out for the usual 1";
            return Err(entry.error(message));
        }
    }
    read_pairs(
        node,
        &KeyShape::Whole(-3, 3),
        ResourceList::default(),
        check_face,
    )
}

fn check_face(text: &str) -> Result<(), String> {
    match parse_whole(text, &(2..=9)) {
        Ok(_) => Ok(()),
        Err(message) => Err(format!(
            "the face {message}. For 1s and 10s, use `one-cancels` and `ten-counts`"
        )),
    }
}

fn check_levels(text: &str) -> Result<(), String> {
    parse_range(text, &Input::Level.range())?;
    Ok(())
}

fn check_generation(text: &str) -> Result<(), String> {
    parse_whole(text, &Input::Generation.range())?;
    Ok(())
}
