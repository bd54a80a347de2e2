//! Loads a rulebook by name, path or text, and merges it with all that it `extends`.

use std::path::{Component, Path, PathBuf};

use super::book::{Rulebook, RulebookOrigin};
use super::built_in::{BUILT_IN, BuiltInRulebook};
use super::missing_extends::find_change_to_another_game;
use super::misspelt_names::check_new_names;
use crate::error::Result;
use crate::text::file::{Importer, NO_FILES};
use crate::text::names::{describe_unknown, same_name};
use crate::toml_tree::Node;

/// The most files in one chain of `extends`.
const MAX_CHAINED_FILES: usize = 16;

/// These names were built in after the first release, so a user's file may already have one.
const NAMES_THAT_YIELD: [&str; 1] = ["v5"];

/// Finds the built-in rulebook of this name, unless a user's file in `folder` takes its place.
fn find_unshadowed(name: &str, folder: &Path, import: Importer) -> Option<&'static Rulebook> {
    let is_shadowed = NAMES_THAT_YIELD.iter().any(|known| same_name(known, name))
        && matches!(import(&folder.join(name)), Ok(Some(_)));
    if is_shadowed {
        return None;
    }
    Rulebook::find_built_in(name)
}

/// One file of a rulebook, before it is laid over what it extends.
struct RulebookFile {
    name: String,
    tree: Node,
    /// This is `None` for a built-in rulebook.
    path: Option<PathBuf>,
}

impl RulebookFile {
    /// The outer error is a mistake within the file. The inner one says that there is no such file.
    fn open(name: &str, folder: &Path, import: Importer) -> Result<Result<RulebookFile, String>> {
        let path = folder.join(name);
        match import(&path)? {
            Some(text) => Ok(Ok(RulebookFile::parse(path, &text)?)),
            None => Ok(Err(describe_missing_rulebook(name, &path))),
        }
    }

    fn built_in(book: BuiltInRulebook) -> Result<RulebookFile> {
        Ok(RulebookFile {
            name: book.name.into(),
            tree: Node::parse(book.name, book.source)?,
            path: None,
        })
    }

    fn parse(path: PathBuf, text: &str) -> Result<RulebookFile> {
        let tree = Node::parse(&path.display().to_string(), text)?;
        let stem = path.file_stem().unwrap_or_default();
        Ok(RulebookFile {
            name: stem.to_string_lossy().into(),
            tree,
            path: Some(path),
        })
    }

    fn is_built_in(&self) -> bool {
        self.path.is_none()
    }

    /// The folder in which its `extends` is looked up.
    fn folder(&self) -> &Path {
        let folder = self.path.as_deref().and_then(Path::parent);
        folder.unwrap_or(Path::new(""))
    }

    /// The path without `.` and `..`, so that a cycle is seen however its paths are written.
    fn normalized_path(&self) -> Option<Vec<Component<'_>>> {
        let mut parts = Vec::new();
        for part in self.path.as_ref()?.components() {
            match (part, parts.last()) {
                (Component::CurDir, _) => {}
                (Component::ParentDir, Some(Component::Normal(_))) => {
                    parts.pop();
                }
                _ => parts.push(part),
            }
        }
        Some(parts)
    }
}

fn describe_missing_rulebook(name: &str, path: &Path) -> String {
    if path.extension().is_some() {
        let path = path.display();
        return format!("there is no rulebook file {path}. Check its name and folder.");
    }
    let known = BUILT_IN.iter().map(|book| book.name);
    describe_unknown("rulebook", name, known) + " A file's path works too."
}

/// A file and all that it extends.
struct ExtendsChain {
    /// The topmost comes first. Each is without its `extends` key.
    files: Vec<RulebookFile>,
    /// The built-in rulebook that the last file extends. It has been read already, so the files
    /// share with it whatever they leave alone.
    foundation: Option<&'static Rulebook>,
}

impl ExtendsChain {
    fn follow(top: RulebookFile, import: Importer) -> Result<ExtendsChain> {
        let mut files = vec![top];
        let mut foundation = None;
        while let Some(child) = files.last_mut()
            && let Some(extends) = child.tree.remove("extends")
        {
            let name = extends.text()?;
            foundation = find_unshadowed(&name, child.folder(), import);
            if foundation.is_some() {
                break;
            }
            let parent = RulebookFile::open(&name, child.folder(), import)?
                .map_err(|message| extends.error(message))?;
            let path = parent.normalized_path();
            if files.iter().any(|file| file.normalized_path() == path) {
                return Err(extends.error(
                    "these files extend each other in a cycle. Have one extend a built-in rulebook",
                ));
            }
            if files.len() == MAX_CHAINED_FILES {
                return Err(extends.error(format_args!(
                    "the limit is a chain of {MAX_CHAINED_FILES} files. Merge some of them"
                )));
            }
            files.push(parent);
        }
        Ok(ExtendsChain { files, foundation })
    }

    fn origin(&self) -> RulebookOrigin {
        let mut origin = self
            .foundation
            .map_or_else(RulebookOrigin::default, |book| book.origin.clone());
        origin.last_file_layer += self.files.len();
        let top = &self.files[0];
        if top.is_built_in() {
            origin.base = BuiltInRulebook::find(&top.name).map(|book| book.name);
            origin.last_built_in_layer = origin.last_file_layer;
        } else {
            origin.files = self.files.iter().map(|file| file.tree.clone()).collect();
        }
        origin
    }

    /// Lays each file over the built-in rulebook, or else over the defaults, the last first.
    fn merge(self) -> Result<Node> {
        let mut tree = match self.foundation {
            Some(book) => Node::clone(&book.tree),
            None => Rulebook::default_tree(),
        };
        for file in self.files.into_iter().rev() {
            // A rulebook goes by its own name, and never by that of the one that it changes.
            for key in ["name", "title", "description"] {
                tree.remove(key);
            }
            check_new_names(&tree, &file.tree)?;
            tree.overlay(file.tree);
        }
        Ok(tree)
    }
}

impl Rulebook {
    /// Loads the rulebook that a key of a user's file names, with paths relative to `folder`.
    pub(crate) fn open_named_by(key: &Node, folder: &Path, import: Importer) -> Result<Rulebook> {
        Rulebook::open(&key.text()?, folder, import)?.map_err(|message| key.error(message))
    }

    /// Loads a built-in rulebook or a file. The inner error says that the name leads to neither.
    pub(crate) fn open(
        name: &str,
        folder: &Path,
        import: Importer,
    ) -> Result<Result<Rulebook, String>> {
        if let Some(book) = find_unshadowed(name, folder, import) {
            return Ok(Ok(book.clone()));
        }
        match RulebookFile::open(name, folder, import)? {
            Ok(file) => Ok(Ok(Rulebook::from_file(file, import)?)),
            Err(message) => Ok(Err(message)),
        }
    }

    /// Loads a rulebook from the text of the file at `path`.
    pub(crate) fn from_text(path: &Path, text: &str, import: Importer) -> Result<Rulebook> {
        Rulebook::from_file(RulebookFile::parse(path.into(), text)?, import)
    }

    pub(super) fn from_built_in(book: BuiltInRulebook) -> Result<Rulebook> {
        Rulebook::from_file(RulebookFile::built_in(book)?, NO_FILES)
    }

    fn from_file(file: RulebookFile, import: Importer) -> Result<Rulebook> {
        let name = file.name.clone();
        let chain = ExtendsChain::follow(file, import)?;
        let foundation = chain.foundation;
        let origin = chain.origin();
        let tree = chain.merge()?;
        match Rulebook::from_tree(&name, tree.clone(), origin.clone(), foundation) {
            Ok(mut book) => {
                book.drop_outdated_copied_text();
                Ok(book)
            }
            // A file with half of another game's action needs its `extends`, and not the keys that
            // the action lacks, so that error is the more helpful.
            Err(error) => Err(find_change_to_another_game(&tree, &origin).unwrap_or(error)),
        }
    }

    /// Drops the text of each assumption that the user copied from a built-in rulebook, where the
    /// rules that it speaks of have since been edited.
    pub(super) fn drop_outdated_copied_text(&mut self) {
        for index in 0..self.assumptions.len() {
            let assumption = &self.assumptions[index];
            if self.is_user_layer(assumption.layer)
                && let Some(text) = &assumption.text
                && self.is_outdated_copy(text)
            {
                self.assumptions[index].text = None;
            }
        }
    }

    /// Whether some built-in rulebook has this text, and this one differs from each that has it in
    /// a rule that the text speaks of.
    fn is_outdated_copy(&self, text: &str) -> bool {
        let mut is_copied = false;
        for book in Rulebook::all_built_in() {
            for original in &book.assumptions {
                if original.text.as_deref() != Some(text) {
                    continue;
                }
                is_copied = true;
                let changes = book.changes_to(self);
                if !changes.iter().any(|change| original.mentions(change.key())) {
                    return false;
                }
            }
        }
        is_copied
    }
}
