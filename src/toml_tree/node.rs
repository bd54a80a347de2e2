//! The nodes of a TOML tree, and how a file or a `--set` flag is parsed into them.

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use toml::de::{DeArray, DeTable, DeValue};

use super::syntax_errors::describe_syntax_error;
use crate::error::{Audience, Diagnostic, FileSpan, Location, Result};
use crate::text::file::checked_text;
use crate::text::names::{MAX_NAME_CHARS, normalize_name};
use crate::text::phrase::excerpt;

/// The only value that a file may give its `format` key.
const FORMAT_VERSION: i64 = 1;
/// The most parts in the dotted key of a `--set`.
const MAX_KEY_DEPTH: usize = 12;
/// The most characters in a whole dotted key.
const MAX_PATH_CHARS: usize = 2 * MAX_NAME_CHARS;

/// The file or flag in which a key was written.
#[derive(Debug)]
enum NodeSource {
    File {
        name: String,
        text: String,
    },
    /// The flag and its value, as in `--set dice.again=10`.
    Flag(String),
}

/// A TOML value. A date is kept as text.
#[derive(Clone, Debug)]
pub enum Value {
    Boolean(bool),
    Integer(i64),
    Float(f64),
    Text(String),
    List(Vec<Node>),
    /// The entries by normalized key, in the order written. The `Arc` lets a changed copy of a tree
    /// share the tables that it leaves alone.
    Table(Arc<IndexMap<String, Node>>),
}

/// A key and its value, with the place where they were written. The root has an empty key.
#[derive(Clone, Debug)]
pub struct Node {
    /// The last part of the key, as written.
    pub key: String,
    /// The whole dotted key.
    pub path: Arc<str>,
    pub value: Value,
    /// How many overlays had been applied when this value was set.
    pub layer: usize,
    /// The node of a lower layer that this one replaced.
    pub(super) replaced: Option<Arc<Node>>,
    source: Arc<NodeSource>,
    /// The byte offsets of the key in its file.
    key_span: Range<usize>,
    /// The byte offsets of the value in its file.
    value_span: Range<usize>,
}

impl Node {
    /// Parses a whole file, and checks its format version.
    pub fn parse(name: &str, text: &str) -> Result<Node> {
        let text = checked_text(name, text)?;
        let source = Arc::new(NodeSource::File {
            name: name.into(),
            text: text.into(),
        });
        let table = DeTable::parse(text).map_err(|cause| {
            let span = cause.span().unwrap_or(0..0);
            let message = describe_syntax_error(text, span.start, cause.message());
            Diagnostic::input(message)
                .at(Location::File(FileSpan::of_syntax_error(name, text, span)))
        })?;
        let mut root = Node::empty_table(&source);
        root.fill(&DeValue::Table(table.into_inner()))?;
        root.check_format()
    }

    fn check_format(self) -> Result<Node> {
        if let Value::Table(table) = &self.value
            && let Some(format) = table.get("format")
            && !matches!(format.value, Value::Integer(FORMAT_VERSION))
        {
            let message = "this spellodds reads format 1. Write format = 1, or update spellodds";
            return Err(format.error(message));
        }
        Ok(self)
    }

    /// Reads the `KEY=VALUE` of `--set` as a tree of one key. A bare word needs no quotes.
    pub fn from_override(flag: &str, setting: &str) -> Result<Node> {
        let typed = format!("{flag} {}", excerpt(setting));
        let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
        let parts: Vec<&str> = key
            .split('.')
            .map(|part| part.trim().trim_matches('"'))
            .collect();
        let value = value.trim();
        if value.is_empty() || parts.contains(&"") || parts.len() > MAX_KEY_DEPTH {
            return Err(Diagnostic::input_for(|audience| match audience {
                Audience::Terminal => {
                    format!("{typed}: write KEY=VALUE, as in {flag} dice.again=10")
                }
                Audience::Page => format!(
                    "\"{}\" is no rule change. Write KEY=VALUE, as in dice.again=10",
                    excerpt(setting)
                ),
            }));
        }
        let mut root = Node::empty_table(&Arc::new(NodeSource::Flag(typed)));
        let mut node = &mut root;
        for part in parts {
            let child = node.new_child(part, 0..0, 0..0);
            let table = IndexMap::from([(normalize_name(part), child)]);
            node.value = Value::Table(table.into());
            node = node.get_mut(part).expect("the entry was just added");
        }
        match DeValue::parse(value) {
            Ok(parsed) => node.fill(parsed.get_ref())?,
            Err(_) => node.value = Value::Text(value.into()),
        }
        root.check_format()
    }

    fn empty_table(source: &Arc<NodeSource>) -> Node {
        Node {
            key: String::new(),
            path: "".into(),
            value: Value::Table(Arc::default()),
            layer: 0,
            replaced: None,
            source: source.clone(),
            key_span: 0..0,
            value_span: 0..0,
        }
    }

    /// Makes a node for an entry of this table. Its value is a placeholder, which the caller sets.
    fn new_child(&self, key: &str, key_span: Range<usize>, value_span: Range<usize>) -> Node {
        let path = if self.path.is_empty() {
            key.into()
        } else {
            [&self.path, ".", key].concat().into()
        };
        Node {
            key: key.into(),
            path,
            value: Value::Boolean(false),
            layer: 0,
            replaced: None,
            source: self.source.clone(),
            key_span,
            value_span,
        }
    }

    /// Sets this node's value from a parsed one, with everything inside it.
    fn fill(&mut self, value: &DeValue) -> Result<()> {
        if self.path.chars().count() > MAX_PATH_CHARS {
            return Err(self.key_error("this key is too long. Shorten it"));
        }
        self.value = match value {
            DeValue::Boolean(boolean) => Value::Boolean(*boolean),
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Datetime(date) => Value::Text(date.to_string()),
            DeValue::Integer(number) => Value::Integer(
                i64::from_str_radix(number.as_str(), number.radix())
                    .map_err(|_| self.error("this number is far too large"))?,
            ),
            DeValue::Float(number) => Value::Float(number.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Array(items) => self.convert_list(items)?,
            DeValue::Table(entries) => self.convert_table(entries)?,
        };
        Ok(())
    }

    /// Converts a parsed list. Each item takes the key of the list itself.
    fn convert_list(&self, items: &DeArray) -> Result<Value> {
        let mut nodes = Vec::with_capacity(items.len());
        for item in items.iter() {
            let mut node = Node {
                key_span: item.span(),
                value_span: item.span(),
                ..self.clone()
            };
            node.fill(item.get_ref())?;
            nodes.push(node);
        }
        Ok(Value::List(nodes))
    }

    /// Converts a parsed table, with its keys in the order in which they were written.
    fn convert_table(&self, entries: &DeTable) -> Result<Value> {
        let mut entries: Vec<_> = entries.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let mut table = IndexMap::with_capacity(entries.len());
        for (key, value) in entries {
            let mut node = self.new_child(key.get_ref(), key.span(), value.span());
            node.fill(value.get_ref())?;
            let normalized_key = normalize_name(&node.key);
            if table.contains_key(&normalized_key) {
                return Err(node.key_error(format_args!(
                    "`{}` is given twice, in two spellings. Keep one",
                    node.path
                )));
            }
            table.insert(normalized_key, node);
        }
        Ok(Value::Table(table.into()))
    }

    /// Whether the key or the value was written at exactly this span.
    pub(super) fn has_span(&self, span: &Range<usize>) -> bool {
        self.key_span == *span || self.value_span == *span
    }

    pub(super) fn is_from_flag(&self) -> bool {
        matches!(*self.source, NodeSource::Flag(_))
    }

    /// Gives the value as its file has it, with any trailing zeros but no quotes. It is empty for a
    /// value from a flag.
    pub fn as_written(&self) -> &str {
        match self.source.as_ref() {
            NodeSource::File { text, .. } => {
                text[self.value_span.clone()].trim_matches(['"', '\''])
            }
            NodeSource::Flag(_) => "",
        }
    }

    /// Makes an error that points at the value.
    pub fn error(&self, message: impl Display) -> Diagnostic {
        Diagnostic::input(message.to_string()).at(self)
    }

    /// Makes an error that points at the key.
    pub fn key_error(&self, message: impl Display) -> Diagnostic {
        let location = self.source.location(self.key_span.clone(), "");
        Diagnostic::input(message.to_string()).at(location)
    }
}

/// A node's location is that of its value, or that of its heading if it is a table.
impl From<&Node> for Location {
    fn from(node: &Node) -> Location {
        let is_table = matches!(node.value, Value::Table(_));
        let span = if is_table {
            &node.key_span
        } else {
            &node.value_span
        };
        node.source.location(span.clone(), &node.path)
    }
}

impl NodeSource {
    fn location(&self, span: Range<usize>, key: &str) -> Location {
        match self {
            NodeSource::File { name, text } => Location::File(FileSpan::new(name, text, span, key)),
            NodeSource::Flag(typed) => Location::Override {
                typed: typed.clone(),
                key: key.into(),
            },
        }
    }
}
