//! Finding a rulebook, following `extends`, and laying `--set` over the result.

use std::path::{Component, Path, PathBuf};

use super::book::{MOST_ACTIONS, MOST_MODIFIERS, Rulebook};
use crate::error::{Error, Result, bad_input};
use crate::question::Threat;
use crate::text::file::{Importer, NO_FILES};
use crate::text::names::{same, unknown};
use crate::tree::Node;

const DEEPEST_EXTENDS: usize = 16;
const MOST_SETTINGS: usize = 1000;
const DEFAULTS: &str = include_str!("books/defaults.toml");

/// The first is the default, and the first with an action is that action's default.
const BUILT_IN: [(&str, &str); 8] = [
    ("v20", include_str!("books/v20.toml")),
    ("revised", include_str!("books/revised.toml")),
    ("second-edition", include_str!("books/second-edition.toml")),
    ("chronicles", include_str!("books/chronicles.toml")),
    ("exalted", include_str!("books/exalted.toml")),
    ("modern-nights", include_str!("books/modern-nights.toml")),
    ("scarterra", include_str!("books/scarterra.toml")),
    ("books-as-quoted", include_str!("books/books-as-quoted.toml")),
];

/// The rulebooks that are played today.
const GAMES: [&str; 2] = ["scarterra", "modern-nights"];

pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|(name, _)| *name)
}

pub fn built_in_source(name: &str) -> Option<&'static str> {
    built_in(name).map(|(_, source)| source)
}

fn built_in(name: &str) -> Option<(&'static str, &'static str)> {
    BUILT_IN.iter().copied().find(|(known, _)| same(known, name))
}

/// One file of a rulebook, before it is laid over what it extends.
struct Layer {
    name: String,
    tree: Node,
    /// `None` for a built-in rulebook.
    path: Option<PathBuf>,
}

impl Layer {
    /// The outer error is a mistake within the file, and the inner one a name that leads nowhere.
    fn open(name: &str, folder: &Path, import: Importer) -> Result<Result<Layer, String>> {
        if let Some((name, source)) = built_in(name) {
            let tree = Node::parse(name, source)?;
            return Ok(Ok(Layer { name: name.into(), tree, path: None }));
        }
        let path = folder.join(name);
        Ok(match (import(&path)?, path.extension()) {
            (Some(text), _) => Ok(Layer::parse(path, &text)?),
            (None, Some(_)) => Err(format!(
                "there is no rulebook file {}. Check its name and folder.",
                path.display()
            )),
            (None, None) => {
                Err(unknown("rulebook", name, built_in_names()) + " A file's path works too.")
            }
        })
    }

    fn parse(path: PathBuf, text: &str) -> Result<Layer> {
        let tree = Node::parse(&path.display().to_string(), text)?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        Ok(Layer { name, tree, path: Some(path) })
    }

    /// The path without its detours, so that a cycle is seen however it is spelt.
    fn identity(&self) -> Option<Vec<Component<'_>>> {
        let mut parts = Vec::new();
        for part in self.path.as_ref()?.components() {
            match (part, parts.last()) {
                (Component::CurDir, _) => {}
                (Component::ParentDir, Some(Component::Normal(_))) => drop(parts.pop()),
                _ => parts.push(part),
            }
        }
        Some(parts)
    }
}

impl Rulebook {
    /// A rulebook that ships with the tool, by name.
    pub(crate) fn shipped(name: &str) -> Result<Rulebook> {
        Rulebook::open(name, Path::new(""), NO_FILES)?.map_err(Error::Input)
    }

    pub(crate) fn plain_dice() -> Result<Rulebook> {
        Rulebook::shipped(BUILT_IN[0].0)
    }

    pub(crate) fn games() -> Result<Vec<Rulebook>> {
        GAMES.into_iter().map(Rulebook::shipped).collect()
    }

    /// The game for a threat that names no rulebook. Naming a power means the one that lists powers.
    pub(crate) fn default_against(threat: &Threat) -> Result<Rulebook> {
        let mut games = Rulebook::games()?;
        let suits =
            games.iter().position(|book| book.powers.is_empty() == threat.against.is_empty());
        Ok(games.swap_remove(suits.unwrap_or(0)))
    }

    /// The built-in rulebook that a user's file extends.
    pub(crate) fn parent(&self) -> Result<Option<Rulebook>> {
        self.house_of.as_deref().map(Rulebook::shipped).transpose()
    }

    /// Loads the rulebook that a key of a user's file names, with paths relative to `folder`.
    pub(crate) fn named_by(key: &Node, folder: &Path, import: Importer) -> Result<Rulebook> {
        Rulebook::open(&key.text()?, folder, import)?.map_err(|why| key.error(why))
    }

    /// A built-in rulebook or a file. The inner error says that the name leads to neither.
    pub(crate) fn open(
        name: &str,
        folder: &Path,
        import: Importer,
    ) -> Result<Result<Rulebook, String>> {
        match Layer::open(name, folder, import)? {
            Ok(top) => Rulebook::stack(top, import).map(Ok),
            Err(why) => Ok(Err(why)),
        }
    }

    pub(crate) fn from_text(path: &Path, text: &str, import: Importer) -> Result<Rulebook> {
        Rulebook::stack(Layer::parse(path.into(), text)?, import)
    }

    /// Lays a file over all that it extends.
    fn stack(top: Layer, import: Importer) -> Result<Rulebook> {
        let mut layers = vec![top];
        let mut files = 1;
        while let Some(extends) = layers.last_mut().and_then(|layer| layer.tree.remove("extends")) {
            let folder = layers.last().and_then(|layer| layer.path.as_ref()?.parent());
            let parent = Layer::open(&extends.text()?, folder.unwrap_or(Path::new("")), import)?
                .map_err(|why| extends.error(why))?;
            if let Some(identity) = parent.identity() {
                if layers.iter().any(|layer| layer.identity().as_ref() == Some(&identity)) {
                    return Err(extends.error(
                        "these files extend each other in a cycle. Have one extend a built-in rulebook",
                    ));
                }
                files += 1;
            }
            if files > DEEPEST_EXTENDS {
                return Err(extends.error(format_args!(
                    "the limit is a chain of {DEEPEST_EXTENDS} files. Merge some of them"
                )));
            }
            layers.push(parent);
        }

        let name = layers[0].tree.text_of("name")?.unwrap_or_else(|| layers[0].name.clone());
        let house_of =
            layers.iter().find(|layer| layer.path.is_none()).map(|layer| layer.name.clone());
        let house_of = house_of.filter(|_| layers[0].path.is_some());
        let mut tree = Node::parse("defaults", DEFAULTS)?;
        for layer in layers.into_iter().rev() {
            tree.remove("name");
            tree.remove("description");
            overlay(&mut tree, layer.tree)?;
        }
        Ok(Rulebook { house_of, ..Rulebook::read(name, tree)? })
    }

    /// The same rulebook with keys overridden, each written as for `--set`: `dice.again=10`.
    pub fn set(&self, settings: &[impl AsRef<str>]) -> Result<Rulebook> {
        if settings.len() > MOST_SETTINGS {
            bad_input!("--set is given more than {MOST_SETTINGS} times. Use a house-rules file.");
        }
        let (mut tree, mut all) = (self.tree.clone(), self.settings.clone());
        let mut changes: Option<Node> = None;
        for setting in settings {
            let change = Node::from_setting(setting.as_ref())?;
            if let Some(extends) = change.get("extends") {
                return Err(extends.error("choose the rulebook with --rules instead"));
            }
            match &mut changes {
                Some(changes) => changes.overlay(change),
                None => changes = Some(change),
            }
            all.push(setting.as_ref().trim().into());
        }
        let Some(changes) = changes else { return Ok(self.clone()) };
        overlay(&mut tree, changes)?;
        let book = Rulebook::read(self.name.clone(), tree)?;
        Ok(Rulebook { settings: all, house_of: self.house_of.clone(), ..book })
    }

    /// The same rulebook, rolled with another's dice.
    pub(crate) fn with_dice_of(&self, edition: &Rulebook) -> Rulebook {
        Rulebook { dice: edition.dice.clone(), ..self.clone() }
    }
}

/// Lays `upper` over `tree`, first making sure that a slip of the pen isn't taken for a new action
/// or modifier, which would leave the intended one unchanged.
fn overlay(tree: &mut Node, upper: Node) -> Result<()> {
    let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    for (table, most) in [("action", MOST_ACTIONS), ("modifier", MOST_MODIFIERS)] {
        let Some(old) = tree.present(table) else { continue };
        let old_names: Vec<&str> =
            tree.entries_of(table, most)?.iter().map(|node| &*node.key).collect();
        for new in upper.entries_of(table, most)? {
            let is_slip = |name: &&&str| {
                let distance = strsim::osa_distance(&letters(name), &letters(&new.key));
                (1..=1 + name.len() / 8).contains(&distance)
            };
            if old.get(&new.key).is_none()
                && new.get("label").is_none()
                && let Some(meant) = old_names.iter().find(is_slip)
            {
                return Err(new.key_error(format_args!(
                    "unknown {table} \"{}\". Did you mean \"{meant}\"? To add a new {table} of \
                     this name, give it a `label`.",
                    new.key
                )));
            }
        }
    }
    tree.overlay(upper);
    Ok(())
}
