//! Modifiers, as a rulebook defines them and as one action overrides them.

use super::dice_keys::{DiceKeys, RollAdjustment};
use super::key_reader::{KeyPrecedence, KeyReader};
use super::keys::{KeyOwner, Trait};
use super::trace::Trace;
use super::traced_value::TracedValue;
use crate::error::Result;
use crate::mechanic::Cost;
use crate::question::Kind;
use crate::text::names::{describe_unknown, normalize_name, same_name};

/// The id of the modifier for a specialty. It belongs to the dice, so every rulebook has it.
pub const SPECIALTY: &str = "specialty";
/// The id of the modifier for a Willpower point. It belongs to the dice, so every rulebook has it.
pub const WILLPOWER_POINT: &str = "willpower-point";

/// A circumstance that changes a roll, as in `[modifier.NAME]`.
#[derive(Clone, Debug)]
pub struct Modifier {
    pub id: String,
    pub label: String,
    pub adjustment: RollAdjustment,
    /// Its own rules for the dice, if it has any.
    pub dice: Option<DiceKeys>,
    pub cost: TracedValue<Cost>,
    /// The most times that it can apply to one roll.
    pub max_count: TracedValue<u16>,
    /// The successes that it adds.
    pub successes: TracedValue<u16>,
    /// The actions that need no Awareness roll when it applies, written as in `actions`.
    pub spares_awareness: TracedValue<Vec<String>>,
    /// What it adds to the difficulty of the caster who is countered, by kind of power.
    pub caster_difficulty_change: TracedValue<Vec<(String, i32)>>,
    /// The modifiers that no roll can have together with it.
    pub excludes: TracedValue<Vec<String>>,
    /// Whether it came with a built-in rulebook, however its keys have been changed since.
    pub yields: bool,
    /// Whether any roll of any game might have it, so that the tables of one game leave it out.
    pub is_generic: bool,
    /// The actions that can take it, as patterns for [`matches_action_pattern`]. It is empty if
    /// all can.
    pub actions: TracedValue<Vec<String>>,
    /// The questions that it applies to. It is empty if it applies to all.
    pub questions: TracedValue<Vec<Kind>>,
}

impl Modifier {
    /// Opens the table of each modifier, with the words for its sentences.
    pub(super) fn readers<'a>(root: &KeyReader<'a>) -> Result<Vec<KeyReader<'a>>> {
        let mut readers = Vec::new();
        for reader in root.entries("modifier")? {
            if same_name(reader.name(), SPECIALTY) || same_name(reader.name(), WILLPOWER_POINT) {
                let message = "change this one under [dice.specialty] or dice.willpower";
                return Err(reader.node.error(message));
            }
            let label = reader.label()?;
            readers.push(reader.with_owner(KeyOwner {
                heading: format!("The modifier for {label}"),
                subject: "a roll".into(),
                topic: label,
                ..KeyOwner::default()
            }));
        }
        Ok(readers)
    }

    /// Reads one of the [`Modifier::readers`]. Its dice keys fall back on the rulebook's `dice`.
    pub(super) fn read<'a>(reader: &KeyReader<'a>, dice: &KeyReader<'a>) -> Result<Modifier> {
        reader.list_existence();
        let label = &reader.owner().topic;
        let is_from_defaults = reader.node.layer == 0;
        Ok(Modifier {
            id: reader.name().into(),
            label: label.clone(),
            adjustment: RollAdjustment::read(reader)?,
            cost: reader.setting("cost")?,
            dice: DiceKeys::read_override(reader, dice, label)?,
            max_count: reader.setting("most")?,
            successes: reader.setting("extra-successes")?,
            spares_awareness: reader.setting("spares-awareness")?,
            caster_difficulty_change: reader.setting("caster-difficulty-change")?,
            excludes: reader.setting("excludes")?,
            yields: reader.value("yields")?,
            is_generic: reader.value::<bool>("yields")? && is_from_defaults,
            actions: reader.setting("actions")?,
            questions: reader.setting("questions")?,
        })
    }

    /// Whether it says that it cannot go with the modifier `other_id`.
    pub fn rules_out(&self, other_id: &str, trace: &mut Trace) -> bool {
        let names_other = |ids: &Vec<String>| ids.iter().any(|id| same_name(id, other_id));
        names_other(self.excludes.read_if(trace, names_other))
    }

    /// Whether it can apply to a roll of `action`. `kinds` are the question that is asked, and the
    /// one whose rules that borrows.
    pub fn applies_to(&self, action: Option<&str>, kinds: [Kind; 2], trace: &mut Trace) -> bool {
        let patterns = self.actions.read(trace);
        let questions = self.questions.read(trace);
        if !questions.is_empty() && !kinds.iter().any(|kind| questions.contains(kind)) {
            return false;
        }
        patterns.is_empty() || action.is_some_and(|action| matches_any_pattern(patterns, action))
    }
}

/// Whether `pattern` is the action's name, or the start of its name followed by `*`.
pub fn matches_action_pattern(pattern: &str, action: &str) -> bool {
    match pattern.strip_suffix('*') {
        Some(prefix) => normalize_name(action).starts_with(&normalize_name(prefix)),
        None => same_name(pattern, action),
    }
}

pub(super) fn matches_any_pattern(patterns: &[String], action: &str) -> bool {
    patterns
        .iter()
        .any(|pattern| matches_action_pattern(pattern, action))
}

/// How one action takes one modifier differently, as in `[action.NAME.with.MODIFIER]`.
#[derive(Clone, Debug)]
pub struct ModifierOverride {
    /// The modifier's id.
    pub modifier: String,
    pub adjustment: RollAdjustment,
    pub cost: TracedValue<Cost>,
    /// The traits that a character needs to take the modifier.
    pub needs: TracedValue<Vec<Trait>>,
    /// Whether the action counters unannounced with the modifier, if that changes its timing.
    pub reactive: TracedValue<Option<bool>>,
    /// The trait that gives a character the modifier without asking for it.
    pub granted_by: TracedValue<Option<Trait>>,
}

impl ModifierOverride {
    /// Reads one override, whose keys fall back on the one of `modifiers` that has its name.
    pub(super) fn read<'a>(
        reader: KeyReader<'a>,
        modifiers: &[KeyReader<'a>],
    ) -> Result<ModifierOverride> {
        let name = reader.name();
        let Some(modifier) = modifiers.iter().find(|known| same_name(known.name(), name)) else {
            let known = modifiers.iter().map(KeyReader::name);
            let message = describe_unknown("modifier", name, known);
            return Err(reader.node.key_error(message));
        };
        let subject = reader.owner().subject.clone();
        let topic = modifier.owner().topic.clone();
        let owner = KeyOwner {
            heading: format!("{subject}, for {topic}"),
            subject,
            topic,
            ..KeyOwner::default()
        };
        let reader = reader
            .with_owner(owner)
            .with_fallback(modifier, KeyPrecedence::MostSpecific);
        Ok(ModifierOverride {
            modifier: modifier.name().into(),
            adjustment: RollAdjustment::read(&reader)?,
            cost: reader.setting("cost")?,
            needs: reader.setting("needs")?,
            reactive: reader.setting("reactive")?,
            granted_by: reader.setting("granted-by")?,
        })
    }
}
