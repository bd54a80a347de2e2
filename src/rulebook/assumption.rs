//! Rulings and outside facts: what a rulebook holds that its game's page doesn't say.

use crate::error::Result;
use crate::text::names::{fold, unknown};
use crate::tree::{Node, Value};

#[derive(Clone, Debug)]
pub struct Assumption {
    /// The rulebook key or table that it is about.
    pub key: String,
    pub text: String,
    /// The other values that the key could reasonably take, as TOML.
    pub alternatives: Vec<String>,
}

impl Assumption {
    /// `None` if what it is about has been taken out of the rulebook.
    pub fn read(node: &Node, root: &Node) -> Result<Option<Assumption>> {
        node.only(&["key", "text", "options"])?;
        let (key, text) = (node.need("key")?, node.need("text")?);
        let mut subject = root;
        for part in key.text()?.split('.') {
            subject = match subject.get(part) {
                Some(child) => child,
                // A later rulebook may have replaced the table that held the key.
                None if subject.is_off()
                    || subject.layer > key.layer && !subject.path.is_empty() =>
                {
                    return Ok(None);
                }
                None => {
                    let known = subject.children().into_iter().flatten().map(|child| &child.key);
                    return Err(key.error(unknown("key", part, known)));
                }
            };
        }
        let current = subject.value.to_string();
        let options = node.list_of("options", |option| Ok(option.value.to_string()))?;
        let is_overruled = subject.layer > text.layer && !matches!(subject.value, Value::Table(_));
        Ok(Some(Assumption {
            key: subject.path.to_string(),
            text: if is_overruled { format!("{} = {current}", subject.path) } else { text.text()? },
            alternatives: options
                .into_iter()
                .filter(|option| fold(option) != fold(&current))
                .collect(),
        }))
    }
}
