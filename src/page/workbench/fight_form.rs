//! The form of a fight, which offers the fight's own spells and combatants and its rulebook's actions.

use super::field_text::format_node;
use super::fight_tree::{list_combatants, spell_names, tactic_verb};
use super::key_context::KeyContext;
use super::key_edits::KeyEdit;
use super::name_lists::{NamePicker, with_plain_label};
use super::outline_builder::FormCustomizer;
use super::outline_types::{OutlineField, OutlineGroup};
use crate::fight::keys::TacticVerb;
use crate::mechanic::ResourceList;
use crate::rulebook::Rulebook;
use crate::rulebook::keys::{KeyShape, NameKind};
use crate::text::keyword_enum::Word;
use crate::text::phrase::{capitalised, format_count, format_list};
use crate::toml_tree::{Node, path_keys};

/// The heading that the fields of [`RARE_KEYS`] are folded under.
const RARE_FIELDS_HEADING: &str = "More";
const RARE_KEYS: [&str; 11] = [
    "rating",
    "imbued",
    "stored",
    "mental",
    "loses-action",
    "item",
    "wits",
    "awareness",
    "generation",
    "place",
    "with",
];
const TURN_ORDER_CHOICES: [(&str, &str); 2] = [
    ("file", "As they are listed"),
    ("shuffled", "Shuffled each round"),
];
const MIN_SIDES: usize = 2;

/// Customizes the form of a fight.
pub struct FightForm<'a> {
    /// The rulebook that the fight names.
    pub rulebook: &'a Rulebook,
    /// The whole fight.
    pub tree: &'a Node,
}

impl FormCustomizer for FightForm<'_> {
    fn resources(&self) -> ResourceList {
        self.rulebook.resources
    }

    /// A combatant has a field for their dice with every action.
    fn extra_keys(&self, context: &KeyContext) -> Vec<String> {
        if context.spec.name != "actions" {
            return Vec::new();
        }
        self.rulebook
            .actions
            .iter()
            .map(|action| action.id.clone())
            .collect()
    }

    fn customize_field(
        &self,
        context: &KeyContext,
        mut entry: OutlineField,
    ) -> Option<OutlineField> {
        match path_keys(context.path)[..] {
            [.., "tactics", _, key] => {
                let verb = context.parent?.node.and_then(tactic_verb);
                let is_allowed = verb.is_none_or(|verb| verb.allowed_keys().contains(&key));
                if !is_allowed && !context.is_set() {
                    return None;
                }
                self.customize_tactic_field(context, &mut entry, verb);
            }
            ["order"] => entry.set_choices(context, TURN_ORDER_CHOICES),
            [.., "with"] => entry.picker = Some(modifier_picker(context)),
            [.., "actions", id] => {
                if let Some(action) = self.rulebook.action(id) {
                    entry.field.label = action.label.clone();
                }
            }
            _ => {}
        }
        if RARE_KEYS.contains(&context.spec.name) {
            entry.field.section = RARE_FIELDS_HEADING;
        }
        Some(entry)
    }

    fn customize_group(
        &self,
        context: &KeyContext,
        mut group: OutlineGroup,
    ) -> Option<OutlineGroup> {
        match path_keys(context.path)[..] {
            ["spell"] => group.note = list_child_titles(&group),
            ["spell", name] => {
                let rename = context.button(
                    "Rename",
                    KeyEdit::Rename {
                        name: String::new(),
                    },
                );
                group
                    .buttons
                    .insert(0, rename.asking_for_name("The new name"));
                group.title = name.into();
                group.note = context.child_text("kind").unwrap_or_default();
            }
            ["side"] => {
                if group.groups.len() < MIN_SIDES {
                    group.buttons.push(context.add_button("Add a side"));
                }
                group.is_open = true;
            }
            ["side", _] => return customize_side(context, group),
            [.., "combatant"] => {
                group.note = list_child_titles(&group);
                group.buttons = vec![context.add_button("Add a combatant")];
            }
            [.., "combatant", _] => {
                let name = context.child_text("name");
                group.title = name.unwrap_or(format!("Combatant {}", group.title));
                // The tactics are last in the catalogue, and first in the form.
                group.groups.rotate_right(1);
            }
            [.., "actions"] => {
                group.note = list_filled_fields(&group);
                group.buttons.clear();
            }
            [.., "tactics"] => {
                group.note = format_count(group.groups.len() as u64, "tactic", "tactics");
                group.buttons = vec![context.add_button("Add a tactic")];
                group.is_open = true;
            }
            [.., "tactics", _] => {
                group.title = format!("{}. {}", group.title, self.describe_tactic(context.node));
            }
            _ => {}
        }
        Some(group)
    }
}

impl FightForm<'_> {
    fn customize_tactic_field(
        &self,
        context: &KeyContext,
        entry: &mut OutlineField,
        verb: Option<TacticVerb>,
    ) {
        match context.key() {
            "do" => entry.set_choices(
                context,
                TacticVerb::ALL.iter().map(|verb| (verb, verb.label())),
            ),
            "action" => {
                let kind = verb.and_then(TacticVerb::question_kind);
                let choices = self
                    .rulebook
                    .actions
                    .iter()
                    .filter(|action| kind.is_none_or(|kind| action.rules_for(kind).is_some()))
                    .map(|action| (&action.id, &action.label));
                entry.set_choices(context, choices);
            }
            "spell" if verb == Some(TacticVerb::Cast) => {
                entry.field.label = "The spell".into();
                let spells = spell_names(self.tree);
                entry.set_choices(context, spells.into_iter().map(|name| (name, name)));
            }
            "spell" => {
                entry.field.label = "Only against these spells".into();
                let spells = spell_names(self.tree).into_iter().map(with_plain_label);
                entry.picker = Some(context.picker().offering(spells.collect()));
            }
            "on" => {
                let mut targets: Vec<String> = vec!["self".into(), "ally".into(), "enemy".into()];
                let combatants = list_combatants(self.tree);
                targets.extend(combatants.iter().filter_map(|combatant| combatant.name()));
                let targets = targets.into_iter().map(with_plain_label);
                entry.field.label = "On whom".into();
                entry.picker = Some(context.picker().offering(targets.collect()));
            }
            "with" => entry.picker = Some(modifier_picker(context)),
            _ => {}
        }
    }

    /// Sums up a tactic, as in "Cast Ward on self".
    fn describe_tactic(&self, tactic: Option<&Node>) -> String {
        let verb = tactic.and_then(tactic_verb);
        let prefixed_keys = match verb {
            Some(TacticVerb::Cast) => [("", "spell"), ("on ", "on")],
            Some(TacticVerb::Hold) => [("", "action"), ("against ", "spell")],
            _ => [("with ", "action"), ("against ", "spell")],
        };
        let mut description = capitalised(verb.map_or("something", TacticVerb::word));
        for (prefix, key) in prefixed_keys {
            let Some(node) = tactic.and_then(|tactic| tactic.get_enabled(key)) else {
                continue;
            };
            let mut value = format_node(node, KeyShape::Any);
            if key == "action"
                && let Some(action) = self.rulebook.action(&value)
            {
                value = action.label.clone();
            }
            description += &format!(" {prefix}{value}");
        }
        description
    }
}

/// A modifier can be typed too, to take it more than once.
fn modifier_picker(context: &KeyContext) -> NamePicker {
    context
        .picker()
        .naming(NameKind::Modifier)
        .taking_new_names()
}

fn customize_side(context: &KeyContext, mut side: OutlineGroup) -> Option<OutlineGroup> {
    let name = context.child_text("name");
    side.title = name.unwrap_or(format!("Side {}", side.title));

    let all_sides = context.parent.and_then(|list| list.node?.items().ok());
    let can_be_removed = all_sides.is_some_and(|sides| sides.len() > MIN_SIDES);
    side.buttons
        .retain(|button| can_be_removed && matches!(button.key_edit, KeyEdit::Remove));

    // The combatants are shown straight under their side, with no group for their list.
    let combatant_list = side.groups.pop()?;
    side.groups = combatant_list.groups;
    side.note = combatant_list.note;
    side.buttons.extend(combatant_list.buttons);
    Some(side)
}

fn list_child_titles(group: &OutlineGroup) -> String {
    format_list(group.groups.iter().map(|child| &child.title), "and")
}

fn list_filled_fields(group: &OutlineGroup) -> String {
    let filled = group
        .entries
        .iter()
        .filter(|entry| !entry.text().is_empty())
        .map(|entry| format!("{} {}", entry.field.label, entry.text()));
    format_list(filled, "and")
}
