//! Builds a [`Rulebook`] from the merged tree of its layers, and checks it.

use std::sync::Arc;

use indexmap::IndexSet;

use super::action::Action;
use super::assumption::Assumption;
use super::book::{Rulebook, RulebookOrigin};
use super::dice_keys::DiceSection;
use super::key_in_force::Key;
use super::key_reader::{KeyList, KeyReader};
use super::keys::{KeyOwner, MAX_MODIFIERS};
use super::modifier::{Modifier, matches_action_pattern};
use super::own_resources::read_resources;
use super::powers::Powers;
use super::question_rules::{
    CounterSection, GenerationSection, RetrySection, SpendSection, StripSection, SuppressSection,
    TeamworkSection, UnweaveSection,
};
use super::report_examples::ReportExamples;
use super::roster_vocabulary::RosterVocabulary;
use super::stand_ins::StandIns;
use super::traced_value::TracedValue;
use super::wording_table::Wording;
use super::xp_prices::XpPrices;
use crate::error::Result;
use crate::question::Kind;
use crate::text::keyword_enum::Word;
use crate::text::names::{describe_unknown, same_name};
use crate::toml_tree::Node;

impl Rulebook {
    /// Reads and checks every key of `tree`. `default_name` is used unless the tree states one.
    ///
    /// `previous` is the rulebook that the tree was made from, if there is one. Its powers and its
    /// vocabulary are shared, and not read again, where their tables have not changed.
    pub(super) fn from_tree(
        default_name: &str,
        tree: Node,
        origin: RulebookOrigin,
        previous: Option<&Rulebook>,
    ) -> Result<Rulebook> {
        let tree = Arc::new(tree);
        let key_list = KeyList::default();
        let root = KeyReader::root(&key_list, &tree)?;
        let resources = read_resources(&root)?;
        let root = root.with_resources(resources);
        let name: Option<String> = root.value("name")?;
        let name = name.unwrap_or_else(|| default_name.into());

        // Keys are listed, and so shown to the user, in the order in which they are read.
        let dice = DiceSection::read(&root, origin.last_built_in_layer)?;
        let spend = SpendSection::read(&root)?;
        let strip = StripSection::read(&root)?;
        let counter = CounterSection::read(&root)?;
        let suppress = SuppressSection::read(&root)?;
        let unweave = UnweaveSection::read(&root)?;
        let teamwork = TeamworkSection::read(&root)?;
        let extended_botch = root
            .table("extended")?
            .with_owner(KeyOwner::named("Extended rolls"))
            .setting("on-botch")?;
        let retry = RetrySection::read(&root)?;
        let generation = GenerationSection::read(&root)?;
        let (modifiers, actions) = read_modifiers_and_actions(&root)?;
        let default_actions = read_default_actions(&root)?;

        let powers = match sharing_tables(previous, &tree, &["family", "power", "alias", "use"]) {
            Some(previous) if previous.powers.is_valid_for(&actions) => previous.powers.clone(),
            _ => Powers::read(&tree, &actions, origin.last_built_in_layer)?.into(),
        };
        key_list.borrow_mut().extend(powers.keys.iter().cloned());
        let xp = match sharing_tables(previous, &tree, &["xp"]) {
            Some(previous) => previous.xp.clone(),
            None => XpPrices::read(&tree)?.into(),
        };
        key_list.borrow_mut().extend(xp.keys.iter().cloned());
        let stand_ins = match sharing_tables(previous, &tree, &["threat", "typical"]) {
            Some(previous) if Arc::ptr_eq(&previous.powers, &powers) => previous.stand_ins.clone(),
            _ => StandIns::read(&root, &powers, origin.last_built_in_layer)?.into(),
        };
        let vocabulary = match sharing_tables(previous, &tree, &["roster", "splat", "resource"]) {
            Some(previous) => previous.vocabulary.clone(),
            None => RosterVocabulary::read(&root, resources)?.into(),
        };
        let wording = match sharing_tables(previous, &tree, &["wording"]) {
            Some(previous) => previous.wording.clone(),
            None => Wording::read(&root)?.into(),
        };

        let keys: Arc<[Arc<Key>]> = key_list.take().into();
        let assumption_readers = root.entries("assumption")?;
        let title: Option<String> = root.value("title")?;
        let book = Rulebook {
            title: title.unwrap_or_else(|| name.clone()),
            description: root.value("description")?,
            report_examples: ReportExamples::read(&root)?,
            wording,
            assumptions: Assumption::read_all(&assumption_readers, &tree, &keys)?,
            name,
            overrides: Vec::new(),
            varied: Vec::new(),
            origin,
            tree: tree.clone(),
            keys,
            resources,
            dice,
            spend,
            strip,
            counter,
            suppress,
            unweave,
            teamwork,
            extended_botch,
            retry,
            vocabulary,
            generation,
            modifiers: modifiers.into(),
            actions: actions.into(),
            default_actions,
            powers,
            xp,
            stand_ins,
        };
        book.check_references()?;
        book.check_kinds_of_power()?;
        book.check_wording()?;
        Ok(book)
    }

    /// Checks each key that names an action or a modifier. One that was switched off still counts.
    fn check_references(&self) -> Result<()> {
        let actions = self.all_entry_names("action");
        let enabled = |path: &str| self.tree.get_dotted(path).filter(|node| !node.is_off());

        let mut action_references: Vec<&Node> = ["strip.fallback", "counter.fallback"]
            .into_iter()
            .filter_map(enabled)
            .collect();
        if let Some(defaults) = enabled("default-action") {
            action_references.extend(defaults.entries()?);
        }
        for modifier in self.tree.entries_of("modifier", MAX_MODIFIERS)? {
            for node in modifier.list_of("actions", Ok)? {
                let pattern = node.text()?;
                // A pattern that matches nothing is checked as a name, which gives the error.
                if !actions
                    .iter()
                    .any(|id| matches_action_pattern(&pattern, id))
                {
                    action_references.push(node);
                }
            }
        }
        for node in action_references {
            node.index_among("action", &actions)?;
        }

        let mut modifier_references = Vec::from_iter(enabled("counter.for-another"));
        for modifier in self.tree.entries_of("modifier", MAX_MODIFIERS)? {
            for node in modifier.list_of("excludes", Ok)? {
                if same_name(&node.text()?, &modifier.key) {
                    return Err(node.error("a modifier cannot exclude itself. Name another"));
                }
                modifier_references.push(node);
            }
        }
        for node in modifier_references {
            node.index_among("modifier", &self.all_entry_names("modifier"))?;
        }
        Ok(())
    }

    /// Rejects a user's table by kind of power that names a kind which no power has.
    fn check_kinds_of_power(&self) -> Result<()> {
        let mut settings = vec![&self.counter.caster_level_plus];
        for modifier in self.modifiers.iter() {
            settings.push(&modifier.caster_difficulty_change);
        }
        let kinds = || self.powers.all().map(|power| power.kind.peek());
        for setting in settings {
            let Some(table) = self.tree.get_as_of(setting.key.path(), usize::MAX) else {
                continue;
            };
            for entry in table.entries().unwrap_or_default() {
                if self.is_user_layer(entry.layer)
                    && !kinds().any(|kind| same_name(kind, &entry.key))
                {
                    let known: IndexSet<&String> = kinds().collect();
                    let message = describe_unknown("kind of power", &entry.key, known);
                    return Err(entry.key_error(message));
                }
            }
        }
        Ok(())
    }
}

/// Gives `previous` back if it has the very same `tables` as `tree`.
fn sharing_tables<'a>(
    previous: Option<&'a Rulebook>,
    tree: &Node,
    tables: &[&str],
) -> Option<&'a Rulebook> {
    let previous = previous?;
    let shares_all = tables
        .iter()
        .all(|table| tree.shares_table(&previous.tree, table));
    shares_all.then_some(previous)
}

/// Reads the two together, since an action's keys can fall back on a modifier's.
fn read_modifiers_and_actions(root: &KeyReader) -> Result<(Vec<Modifier>, Vec<Action>)> {
    let modifier_readers = Modifier::readers(root)?;
    let dice_reader = DiceSection::reader(root)?;
    let mut modifiers = Vec::with_capacity(modifier_readers.len());
    for reader in &modifier_readers {
        modifiers.push(Modifier::read(reader, &dice_reader)?);
    }
    let mut actions = Vec::new();
    for reader in root.entries("action")? {
        actions.push(Action::read(reader, &modifier_readers, &dice_reader)?);
    }
    drop_disproved_refusals(&mut actions);
    Ok((modifiers, actions))
}

fn read_default_actions(root: &KeyReader) -> Result<Vec<TracedValue<Option<String>>>> {
    let table = root.table("default-action")?;
    let mut defaults = Vec::new();
    for &kind in Kind::WITH_OWN_RULES {
        let reader = table.clone().with_owner(KeyOwner {
            kind: Some(kind),
            ..KeyOwner::default()
        });
        defaults.push(reader.setting(kind.word())?);
    }
    Ok(defaults)
}

/// Drops the text of a refusal from every action that has it, once any of those actions can answer
/// the question. Text that several actions share is about all of them, and is then false.
fn drop_disproved_refusals(actions: &mut [Action]) {
    let mut disproved = Vec::new();
    for action in actions.iter() {
        for (kind, text) in &action.refusal_texts {
            if action.rules_for(*kind).is_some() {
                disproved.push((*kind, text.clone()));
            }
        }
    }
    for action in actions {
        action
            .refusal_texts
            .retain(|refusal| !disproved.contains(refusal));
    }
}
