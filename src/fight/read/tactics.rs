//! Reading a combatant's tactics, and resolving them through the rulebook.

use super::numbers::{default_number, number_or_default};
use super::unused_keys::note_unused_keys;
use crate::error::{Diagnostic, Result};
use crate::fight::bearer_modifiers::BearerModifiers;
use crate::fight::bit_set::{BitSet, set_of, singleton};
use crate::fight::encounter::MAX_TACTICS;
use crate::fight::keys::{TACTIC_SPEC, TacticVerb};
use crate::fight::prepared_action::PreparedAction;
use crate::fight::spell::{Casting, Spell, SpellKind};
use crate::fight::tactic::{Tactic, TacticKind};
use crate::mechanic::strip::Target;
use crate::mechanic::{Points, Resource};
use crate::question::{Input, Inputs, Item, Kind, ModifierUse, Situation};
use crate::rulebook::{Action, CellContext, Note, Refusal, Rulebook, Trace, WILLPOWER_POINT};
use crate::text::keyword_enum::{Word, words};
use crate::text::names::{describe_unknown, same_name};
use crate::toml_tree::Node;

words! {
    /// The words that a tactic's `on` takes, besides the names of combatants.
    enum TargetGroup { Itself = "self", Ally = "ally", Enemy = "enemy" }
}

/// All that the tactics of one combatant may refer to.
pub struct TacticReader<'a> {
    pub book: &'a Rulebook,
    pub spells: &'a [Spell],
    pub bearer_modifiers: &'a BearerModifiers,
    /// The name of every combatant.
    pub names: Vec<&'a str>,
    /// The index of the combatant whose tactics these are.
    pub owner: usize,
    pub allies: BitSet,
    pub enemies: BitSet,
    pub items: &'a [(String, Item)],
    /// The resources of which the file gives the owner no points. They pay an action's compulsory
    /// cost, and nothing more.
    pub unstated_resources: &'a [Resource],
    /// The owner's dice pool for each action that it can use.
    pub pools: Vec<(&'a Action, u16)>,
    /// The owner's generation and Willpower.
    pub inputs: Inputs,
}

impl TacticReader<'_> {
    /// Reads the `tactics` of a combatant's table.
    pub fn read_all(&self, combatant: &Node, trace: &mut Trace) -> Result<Vec<Tactic>> {
        let nodes = combatant.list_of("tactics", Ok)?;
        if let Some(extra) = nodes.get(MAX_TACTICS) {
            return Err(extra.error(format_args!(
                "the limit is {MAX_TACTICS} tactics for a combatant"
            )));
        }
        let mut tactics = Vec::new();
        for node in nodes {
            let tactic = self.read_tactic(node, trace)?;
            let last_resort = self.last_resort_of(&tactic, node, trace);
            tactics.push(tactic);
            if let Some(last_resort) = last_resort {
                tactics.push(last_resort);
            }
        }
        Ok(tactics)
    }

    fn read_tactic(&self, node: &Node, trace: &mut Trace) -> Result<Tactic> {
        // A key that no tactic has is reported before a key that only this verb lacks.
        node.check_keys(&TACTIC_SPEC.child_names())?;
        let verb: TacticVerb = node.require("do")?.word()?;
        node.check_keys(verb.allowed_keys())?;

        let named_spells = node.list_of("spell", |name| self.read_spell_name(name))?;
        let answered_spells = if named_spells.is_empty() {
            BitSet::MAX
        } else {
            set_of(named_spells)
        };
        let reserve = number_or_default(node, &TACTIC_SPEC, "reserve")?;
        let min_strength = number_or_default(node, &TACTIC_SPEC, "least")?;
        let kind = self.read_kind(verb, node, trace)?;
        if verb == TacticVerb::Suppress {
            note_unused_keys(node, self.names[self.owner], &["least", "spell"], trace);
        }
        Ok(Tactic {
            points_needed: self.points_needed(&kind, reserve),
            kind,
            reserve,
            min_strength,
            answered_spells,
            is_last_resort: false,
        })
    }

    /// Makes the dispel that a held counter can become, if its action can also strip.
    fn last_resort_of(&self, tactic: &Tactic, node: &Node, trace: &mut Trace) -> Option<Tactic> {
        if !matches!(tactic.kind, TacticKind::Hold(_)) {
            return None;
        }
        let action = self.read_action(node, Kind::Strip, trace).ok()?;
        let kind = TacticKind::Strip(action, Target::Enemy);
        Some(Tactic {
            points_needed: self.points_needed(&kind, tactic.reserve),
            kind,
            reserve: tactic.reserve,
            min_strength: default_number(&TACTIC_SPEC, "least"),
            answered_spells: BitSet::MAX,
            is_last_resort: true,
        })
    }

    fn points_needed(&self, kind: &TacticKind, reserve: u16) -> Points {
        let needed = kind.min_cost(self.spells).plus_reserve(reserve);
        let needs_unstated = self
            .unstated_resources
            .iter()
            .any(|&resource| needed.get(resource) > 0);
        // Only stated points can pay for a spell.
        if matches!(kind, TacticKind::Cast { .. }) && needs_unstated {
            Points::UNAFFORDABLE
        } else {
            needed
        }
    }

    fn read_kind(&self, verb: TacticVerb, node: &Node, trace: &mut Trace) -> Result<TacticKind> {
        if verb == TacticVerb::Unweave && self.inputs[Input::Willpower].is_none() {
            return Err(node.error(
                "Willpower caps the rolls of an unweaving: give this combatant a `willpower` of 1 to 20",
            ));
        }
        let Some(question) = verb.question_kind() else {
            return self.read_cast(node, trace);
        };
        let action = self.read_action(node, question, trace)?;
        if verb == TacticVerb::React && !action.counter.is_reactive.contains(&true) {
            let refusal = Refusal::MustBeHeld {
                action: action.label,
            };
            return Err(Diagnostic::from(refusal).at(node));
        }
        Ok(match verb {
            TacticVerb::Strip => TacticKind::Strip(action, Target::Enemy),
            TacticVerb::Cleanse => TacticKind::Strip(action, Target::Ally),
            TacticVerb::Hold => TacticKind::Hold(action),
            TacticVerb::React => TacticKind::React(action),
            TacticVerb::Unweave => TacticKind::Unweave(action),
            TacticVerb::Suppress => TacticKind::Suppress(action),
            TacticVerb::Cast => unreachable!("a cast answers no question"),
        })
    }

    fn read_cast(&self, node: &Node, trace: &mut Trace) -> Result<TacticKind> {
        let spell_key = node.require("spell")?;
        let index = self.read_spell_name(spell_key)?;
        let spell = &self.spells[index];
        if matches!(spell.casting, Casting::Never) {
            return Err(spell_key.error(format_args!(
                "to be cast, [spell.\"{}\"] needs a `pool`, a `rating` or `stored = true`",
                spell.name
            )));
        }
        self.book
            .check_generation(spell.cost, false, &mut CellContext::new(self.inputs, trace))
            .map_err(|error| error.at(spell_key))?;

        let mut targets = 0;
        for target in node.list_of("on", Ok)? {
            targets |= self.read_target(target)?;
        }
        if targets == 0 {
            targets = if spell.kind == SpellKind::Buff {
                self.allies
            } else {
                self.enemies
            };
        }
        let item = match &spell.item {
            Some(name) => Some(self.find_item(name, spell_key)?),
            None => None,
        };
        Ok(TacticKind::Cast {
            spell: index,
            targets,
            item,
        })
    }

    /// Returns the index of the spell that a node names.
    fn read_spell_name(&self, node: &Node) -> Result<usize> {
        let names: Vec<&str> = self
            .spells
            .iter()
            .map(|spell| spell.name.as_str())
            .collect();
        node.index_among("spell", &names)
    }

    /// Reads one entry of `on`, which is a group or a combatant's name.
    fn read_target(&self, node: &Node) -> Result<BitSet> {
        match node.word() {
            Ok(TargetGroup::Itself) => Ok(singleton(self.owner)),
            Ok(TargetGroup::Ally) => Ok(self.allies),
            Ok(TargetGroup::Enemy) => Ok(self.enemies),
            Err(_) => {
                // The groups are listed only so that an error can suggest them.
                let known = [self.names.clone(), TargetGroup::words()].concat();
                Ok(singleton(node.index_among("target", &known)?))
            }
        }
    }

    /// Returns the index among the owner's items of the one that casts a spell.
    fn find_item(&self, name: &str, spell_key: &Node) -> Result<usize> {
        let index = self
            .items
            .iter()
            .position(|(carried, _)| same_name(carried, name));
        index.ok_or_else(|| {
            spell_key.error(format_args!(
                "this spell comes from \"{name}\": add that to the combatant's `items`"
            ))
        })
    }

    /// Reads a tactic's `action`, `with` and `spend`, and prepares the action for one question.
    fn read_action(
        &self,
        node: &Node,
        question: Kind,
        trace: &mut Trace,
    ) -> Result<PreparedAction> {
        let (action, pool) = self.find_pool(node.require("action")?)?;
        let as_written = Situation {
            modifiers: node.list_of("with", |name| name.text().map(ModifierUse::once))?,
            ..Situation::new(question, Some(&action.id))
        };
        let mut situation = self
            .book
            .resolve_names(&as_written, &[], trace)
            .map_err(|error| Diagnostic::from(error).at(node.get("with").unwrap_or(node)))?;
        let spend = number_or_default(node, &TACTIC_SPEC, "spend")?;
        let mut inputs = self
            .inputs
            .with(Input::Pool, pool)
            .with(Input::Spend, spend);
        // The tactic must be one that the rules allow, whatever points there are for it.
        self.book
            .plan_roll(&situation, &mut CellContext::new(inputs, trace))
            .map_err(|error| error.at(node))?;

        // Points that are not stated cannot go on a spend or on a Willpower point.
        for &resource in self.unstated_resources {
            let wants_spend = spend > 0 && *action.spends.peek() == Some(resource);
            let wants_willpower_point = resource == Resource::Willpower
                && situation
                    .modifiers
                    .iter()
                    .any(|modifier| modifier.id == WILLPOWER_POINT);
            if wants_spend {
                inputs = inputs.with(Input::Spend, 0);
            }
            if wants_willpower_point {
                situation
                    .modifiers
                    .retain(|modifier| modifier.id != WILLPOWER_POINT);
            }
            if wants_spend || wants_willpower_point {
                trace.note(|| Note::UnknownPoints(self.names[self.owner].into(), resource));
            }
        }

        let prepared = PreparedAction::new(
            self.book,
            &situation,
            inputs,
            self.spells,
            self.bearer_modifiers,
            trace,
        )
        .map_err(|error| error.at(node))?;
        trace.note_unused_modifiers(&situation.modifiers);
        Ok(prepared)
    }

    /// Finds the action that a node names, and the owner's dice pool for it.
    fn find_pool(&self, action_key: &Node) -> Result<(&Action, u16)> {
        let name = action_key.text()?;
        let Some(action) = self.book.action(&name) else {
            let known = self.book.actions.iter().map(|action| &action.id);
            return Err(action_key.error(describe_unknown("action", &name, known)));
        };
        match self.pools.iter().find(|(usable, _)| usable.id == action.id) {
            Some(&(_, pool)) => Ok((action, pool)),
            None => Err(action_key.error(format_args!(
                "give this combatant a pool for it, as in actions = {{ {} = 6 }}",
                action.id
            ))),
        }
    }
}
