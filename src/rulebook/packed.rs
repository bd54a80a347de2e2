//! A rulebook in a form that a page can carry, with no file path in it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::book::Rulebook;
use crate::error::{Diagnostic, Result};
use crate::text::file::NO_FILES;
use crate::toml_tree::Node;

/// A rulebook layer by layer, so that house rules can still be told from what they change.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PackedRulebook {
    name: String,
    /// The built-in rulebook under the files, if there is one.
    base: Option<String>,
    /// The text of the user's files, the topmost first, each without its `extends`.
    files: Vec<String>,
    /// The overrides, each as `KEY=VALUE`.
    settings: Vec<String>,
}

impl Rulebook {
    pub(crate) fn pack(&self) -> PackedRulebook {
        PackedRulebook {
            name: self.name.clone(),
            base: self.origin.base.map(String::from),
            files: self.origin.files.iter().map(text_without_paths).collect(),
            settings: self.overrides.clone(),
        }
    }

    /// Writes its house rules as files, each a name and a text. Each file extends the next.
    pub(crate) fn to_files(&self, stem: &str) -> Result<Vec<(String, String)>> {
        let has_overrides = !self.overrides.is_empty();
        let file_count = usize::from(has_overrides) + self.origin.files.len();
        // The name after the last file's is that of the built-in rulebook, or empty.
        let name_at = |index: usize| {
            if index == 0 {
                format!("{stem}.toml")
            } else if index < file_count {
                format!("{stem}-base-{index}.toml")
            } else {
                self.origin.base.unwrap_or_default().to_owned()
            }
        };

        let mut files = Vec::new();
        if has_overrides {
            files.push((name_at(0), self.overrides_as_file(&name_at(1))?));
        }
        for file in self.origin.files.iter() {
            let index = files.len();
            let parent = name_at(index + 1);
            let mut text = text_without_paths(file);
            if !parent.is_empty() {
                text = format!("extends = \"{parent}\"\n{text}");
            }
            files.push((name_at(index), text));
        }
        Ok(files)
    }
}

/// Writes one of the user's files without `report.baseline`, which may name a file.
fn text_without_paths(file: &Node) -> String {
    let mut file = file.clone();
    file.remove_at(&["report", "baseline"]);
    file.to_toml()
}

impl PackedRulebook {
    pub fn unpack(&self) -> Result<Rulebook> {
        let book = match self.file_with_extends(0) {
            Some(top) => {
                let path = format!("{}.toml", self.name.replace('/', " "));
                let import = |path: &Path| Ok(self.import(path));
                Rulebook::from_text(Path::new(&path), &top, &import)?
            }
            None => {
                let name = self.base.as_ref().unwrap_or(&self.name);
                Rulebook::open(name, Path::new(""), NO_FILES)?.map_err(Diagnostic::input)?
            }
        };
        book.with_overrides(&self.settings)
    }

    /// Gives the text of one file, with an `extends` that names the next by its index, as `1.part`.
    fn file_with_extends(&self, index: usize) -> Option<String> {
        let text = self.files.get(index)?;
        let parent = if index + 1 < self.files.len() {
            Some(format!("{}.part", index + 1))
        } else {
            self.base.clone()
        };
        match parent {
            Some(parent) => Some(format!("extends = '{parent}'\n{text}")),
            None => Some(text.clone()),
        }
    }

    /// Gives the text of the file that a name such as `1.part` stands for.
    fn import(&self, path: &Path) -> Option<String> {
        let index = path.file_stem()?.to_str()?.parse().ok()?;
        self.file_with_extends(index)
    }
}
