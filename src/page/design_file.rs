//! One of the designer's files, and the rules for its name.

use std::path::Path;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::command::quote_word;
use crate::error::Result;
use crate::text::keyword_enum::words;
use crate::toml_tree::{
    Node, PathSegment, TomlEditor, TomlPath, child_path, path_from_keys, strip_comments,
};

/// The most characters that a file's name may have, not counting `.toml`.
pub const MAX_STEM_CHARS: usize = 100;

/// The keys whose value is another of the designer's files, or a built-in rulebook.
const KEYS_THAT_NAME_A_FILE: [&[&str]; 3] = [&["extends"], &["rules"], &["report", "baseline"]];

words! {
    /// What one of the designer's files holds.
    #[derive(Default, Serialize, Deserialize)]
    #[cfg_attr(test, derive(ts_rs::TS))]
    #[serde(rename_all = "lowercase")]
    pub enum DesignFileKind {
        #[default]
        Rules = "rules",
        Claims = "claims",
        Fight = "fight",
    }
}

/// A rulebook key that `tune` may change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TunableKey {
    /// The key, as `--vary` names it.
    pub key: String,
    #[serde(rename = "words")]
    pub label: String,
    /// The values to try, as `--vary` takes them.
    pub values: String,
}

/// A rulebook, a file of claims or a fight, which the browser stores as TOML text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DesignFile {
    pub name: String,
    #[serde(rename = "sort")]
    pub kind: DesignFileKind,
    pub text: String,
    /// The command line of each chart that is shown beside a rulebook.
    #[serde(rename = "pins", default, skip_serializing_if = "Vec::is_empty")]
    pub pinned_questions: Vec<String>,
    /// The keys that were chosen for tuning a file of claims.
    #[serde(rename = "dials", default, skip_serializing_if = "Vec::is_empty")]
    pub tunable_keys: Vec<TunableKey>,
}

/// A value in a file that may name other files.
pub struct FileReference {
    path: TomlPath,
    /// The name of a file, or all the words of a command line.
    pub words: Vec<String>,
}

/// Strips the folders from a path, since the page keeps all its files in one.
pub fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub fn file_stem(name: &str) -> &str {
    name.strip_suffix(".toml").unwrap_or(name)
}

/// Makes a file name that every system allows, and that needs no quotes in a command line.
pub fn file_name_from_title(title: &str) -> String {
    let words: Vec<&str> = file_stem(title.trim())
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        return "untitled.toml".into();
    }
    let joined = words.join("-").to_lowercase();
    let stem: String = joined.chars().take(MAX_STEM_CHARS / 2).collect();
    format!("{stem}.toml")
}

impl DesignFile {
    pub fn new(
        name: impl Into<String>,
        kind: DesignFileKind,
        text: impl Into<String>,
    ) -> DesignFile {
        DesignFile {
            name: name.into(),
            kind,
            text: text.into(),
            ..DesignFile::default()
        }
    }

    pub fn parse_tree(&self) -> Result<Node> {
        Node::parse(&self.name, &self.text)
    }

    /// Gives the text of a key at the top of the file, if the file parses and has that key.
    pub fn top_level_text(&self, key: &str) -> Option<String> {
        self.parse_tree().ok()?.get(key)?.text().ok()
    }

    /// Gives what a menu calls the file.
    pub fn title(&self) -> String {
        match self.top_level_text("title") {
            Some(title) => format!("{title} ({})", self.name),
            None => self.name.clone(),
        }
    }

    /// Lists the values that may name other files. A file that does not parse has none.
    pub fn references(&self) -> Vec<FileReference> {
        let Ok(tree) = self.parse_tree() else {
            return Vec::new();
        };
        let text_at = |path: &TomlPath| tree.get_path(path)?.text().ok();
        let mut references = Vec::new();

        for keys in KEYS_THAT_NAME_A_FILE {
            let path = path_from_keys(keys);
            if let Some(name) = text_at(&path) {
                let words = vec![name];
                references.push(FileReference { path, words });
            }
        }

        let claim_count = tree.list_of("claim", Ok).map_or(0, |claims| claims.len());
        for index in 0..claim_count {
            let claim_path = child_path(&path_from_keys(&["claim"]), PathSegment::Index(index));
            for key in ["question", "relative-to"] {
                let path = child_path(&claim_path, key);
                if let Some(line) = text_at(&path)
                    && let Some(words) = shlex::split(&line.replace("--rules=", "--rules "))
                {
                    references.push(FileReference { path, words });
                }
            }
        }
        references
    }

    /// Copies the file for someone else, without its comments, its pinned charts or any folder's name.
    pub fn copy_for_others(&self) -> Result<DesignFile> {
        self.parse_tree()?;
        let mut copy = DesignFile::new(&self.name, self.kind, strip_comments(&self.text));
        copy.rewrite_references(|word| {
            let name = base_name(word);
            let is_path = name != word && Path::new(name).extension().is_some();
            is_path.then(|| name.to_owned())
        })?;
        // Whatever these keys hold is a file's name, even with no extension.
        let tree = copy.parse_tree()?;
        for keys in KEYS_THAT_NAME_A_FILE
            .into_iter()
            .chain([&["roster"][..], &["threats"]])
        {
            let path = path_from_keys(keys);
            if let Some(name) = tree.get_path(&path).and_then(|node| node.text().ok())
                && base_name(&name) != name
            {
                let mut editor = TomlEditor::parse(&copy.text)?;
                editor.set(&path, base_name(&name).into())?;
                copy.text = editor.into_text();
            }
        }
        Ok(copy)
    }

    /// Rewrites the names of files that were renamed. `renames` is keyed by the old name in lower case.
    pub fn update_references(&mut self, renames: &IndexMap<String, String>) -> Result<()> {
        self.rewrite_references(|word| renames.get(&base_name(word).to_lowercase()).cloned())
    }

    /// Replaces each word that may name a file, if `replacement` gives another for it.
    fn rewrite_references(&mut self, replacement: impl Fn(&str) -> Option<String>) -> Result<()> {
        for FileReference { path, mut words } in self.references() {
            let mut is_changed = false;
            for word in &mut words {
                if let Some(new_word) = replacement(word) {
                    *word = new_word;
                    is_changed = true;
                }
            }
            if !is_changed {
                continue;
            }
            let text = if let [name] = words.as_slice() {
                name.clone()
            } else {
                let quoted: Vec<_> = words.iter().map(|word| quote_word(word)).collect();
                quoted.join(" ")
            };
            let mut editor = TomlEditor::parse(&self.text)?;
            editor.set(&path, text.into())?;
            self.text = editor.into_text();
        }
        Ok(())
    }

    /// Takes the pinned questions and tunable keys that only `duplicate` has.
    pub fn merge_extras_from(&mut self, mut duplicate: DesignFile) {
        duplicate
            .pinned_questions
            .retain(|line| !self.pinned_questions.contains(line));
        duplicate
            .tunable_keys
            .retain(|new| self.tunable_keys.iter().all(|old| old.key != new.key));
        self.pinned_questions.extend(duplicate.pinned_questions);
        self.tunable_keys.extend(duplicate.tunable_keys);
    }
}
