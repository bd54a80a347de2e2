//! An encounter file, and setting it up under a rulebook.

use std::path::{Path, PathBuf};

use super::combatants::{CombatantReader, list_combatants};
use super::numbers::required_number;
use super::spells::{read_spell, read_starting_effects};
use crate::error::Result;
use crate::fight::bearer_modifiers::BearerModifiers;
use crate::fight::bit_set::indices_where;
use crate::fight::encounter::Encounter;
use crate::fight::keys::{FIGHT_SPEC, TurnOrder};
use crate::fight::spell::SpellKind;
use crate::question::MAX_EFFECTS;
use crate::rulebook::{Note, Rulebook, Trace};
use crate::text::file::{Importer, folder_of};
use crate::toml_tree::Node;

/// A parsed encounter file, which can be set up under its own rulebook or another.
#[derive(Clone)]
pub struct EncounterFile {
    pub(in crate::fight) root: Node,
    path: PathBuf,
    /// The changes that `--vary` has made to it, each as `KEY=VALUE`.
    pub(in crate::fight) settings: Vec<String>,
}

impl EncounterFile {
    /// Parses the text, and checks only its top-level keys. The rest needs a rulebook.
    pub fn parse(path: &Path, text: &str) -> Result<EncounterFile> {
        let root = Node::parse(&path.display().to_string(), text)?;
        root.check_keys(&FIGHT_SPEC.child_names())?;
        Ok(EncounterFile {
            root,
            path: path.into(),
            settings: Vec::new(),
        })
    }

    /// Opens the rulebook that the file's `rules` names.
    pub fn rulebook(&self, import: Importer) -> Result<Rulebook> {
        Rulebook::open_named_by(self.root.require("rules")?, folder_of(&self.path), import)
    }

    /// Checks the whole file, and works out every roll and cost under a rulebook.
    pub fn set_up(&self, book: &Rulebook) -> Result<Encounter> {
        let root = &self.root;
        let mut trace = Trace::new(false);

        let spell_nodes = root.entries_of("spell", MAX_EFFECTS)?;
        let bearer_modifiers = BearerModifiers::read(&spell_nodes, book, &mut trace)?;
        let mut spells = Vec::new();
        for node in spell_nodes {
            spells.push(read_spell(node, book, &bearer_modifiers, &mut trace)?);
        }

        let title = root
            .optional_text("title")?
            .unwrap_or_else(|| self.file_stem());
        let side_names = root.list_of("side", |side| side.optional_text("name"))?;
        let rounds = required_number(root, &FIGHT_SPEC, "rounds")?;
        let turn_order = root.optional("order", Node::word)?;

        // Starting effects may add to the spells, so all of them are read before any tactic.
        let listed = list_combatants(root, book)?;
        let mut starting_effects = Vec::new();
        for combatant in &listed {
            let effects = read_starting_effects(combatant.node, book, &mut spells, &mut trace)?;
            starting_effects.push(effects);
        }
        let reader = CombatantReader {
            book,
            spells: &spells,
            bearer_modifiers: &bearer_modifiers,
            listed: &listed,
        };
        let mut combatants = Vec::new();
        for (index, effects) in starting_effects.into_iter().enumerate() {
            combatants.push(reader.read(index, effects, &mut trace)?);
        }
        note_unused_modifiers(&bearer_modifiers, &mut trace);

        Ok(Encounter {
            title,
            side_names,
            book: book.clone(),
            trace,
            rounds: rounds.into(),
            is_shuffled: turn_order == Some(TurnOrder::Shuffled),
            hexes: indices_where(&spells, |spell| spell.kind == SpellKind::Hex),
            spells,
            bearer_modifiers,
            settings: self.settings.clone(),
            combatants,
        })
    }

    /// Finds the table of the combatant with this index, counting through both sides.
    pub(in crate::fight) fn combatant_mut(&mut self, index: usize) -> Option<&mut Node> {
        let sides = self.root.get_mut("side")?.items_mut();
        let lists = sides
            .iter_mut()
            .filter_map(|side| side.get_mut("combatant"));
        lists.flat_map(Node::items_mut).nth(index)
    }

    /// Gives the name of its file, without the folder.
    pub fn file_name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default();
        name.to_string_lossy().into()
    }

    fn file_stem(&self) -> String {
        self.path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into()
    }
}

/// Notes each modifier of a spell that changed no roll or cost of anyone's.
fn note_unused_modifiers(bearer_modifiers: &BearerModifiers, trace: &mut Trace) {
    for modifier in bearer_modifiers.mixes.iter().flatten() {
        let has_effect = trace.modifiers.get(&modifier.id) == Some(&true);
        if !has_effect {
            trace.note(|| Note::UnusedModifier(modifier.id.clone()));
        }
    }
}
