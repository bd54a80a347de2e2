//! The overrides of a rulebook, as a house-rules file.

use super::book::Rulebook;
use crate::error::Result;
use crate::question::path_of;
use crate::tree::{Node, Value};

impl Rulebook {
    /// The TOML of a file that makes these rules out of `extends`, which is what they override.
    pub(crate) fn overrides_as_file(&self, extends: &str) -> Result<String> {
        let mut file = Node::from_setting("--save", "format=1")?;
        let mut add =
            |setting: &str| Node::from_setting("--save", setting).map(|key| file.overlay(key));
        add(&format!("extends={}", Value::Text(extends.into())))?;
        for setting in &self.settings {
            // A file replaces a table that yields, so it must repeat what is to stay.
            let path = path_of(setting);
            let table =
                self.tree.then(path.iter().take(2), usize::MAX).filter(|table| table.yields());
            for key in table
                .into_iter()
                .flat_map(Node::children)
                .flatten()
                .filter(|key| key.key != "yields")
            {
                add(&format!("{}={}", key.path, key.value))?;
            }
            add(setting)?;
        }
        Ok(file.to_toml())
    }
}
