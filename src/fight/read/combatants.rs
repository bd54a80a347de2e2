//! Reading the combatants of a fight.

use super::numbers::{allowed_range, optional_number};
use super::tactics::TacticReader;
use super::unused_keys::note_unused_keys;
use crate::error::Result;
use crate::fight::bearer_modifiers::{BearerModifiers, apply_mix, plain_roll_modifiers};
use crate::fight::bit_set::{indices_where, singleton};
use crate::fight::encounter::{
    Combatant, MAX_COMBATANTS, MAX_ITEMS, MAX_TACTICS, RollsByMix, WitsRolls,
};
use crate::fight::keys::{COMBATANT_SPEC, SIDE_SPEC};
use crate::fight::spell::{BorneEffect, Spell};
use crate::fight::tactic::{Tactic, TacticKind};
use crate::mechanic::{MAX_POINTS_HELD, Points, Resource};
use crate::question::{Input, InputSet, Inputs, Item, Kind, Situation};
use crate::rulebook::{Action, Note, Rulebook, Trace, TracedValue};
use crate::text::names::{describe_unknown, same_name};
use crate::toml_tree::Node;

/// A combatant's table in the file, with the little that others need to know before it is read.
pub struct ListedCombatant<'a> {
    pub node: &'a Node,
    pub name: String,
    side: usize,
    place: Option<String>,
}

impl ListedCombatant<'_> {
    /// Whether both state a place, and it is the same.
    fn shares_place_with(&self, neighbour: &ListedCombatant) -> bool {
        match (&self.place, &neighbour.place) {
            (Some(first), Some(second)) => same_name(first, second),
            _ => false,
        }
    }
}

/// Lists everyone on both sides in the order of the file, and checks the sides and the names.
pub fn list_combatants<'a>(root: &'a Node, book: &Rulebook) -> Result<Vec<ListedCombatant<'a>>> {
    let sides = root.require("side")?;
    if sides.items()?.len() != 2 {
        return Err(sides.key_error("an encounter has exactly two sides: write [[side]] twice"));
    }
    let mut known_keys = COMBATANT_SPEC.child_names();
    known_keys.extend(book.resources.own().map(Resource::word));
    let mut listed: Vec<ListedCombatant> = Vec::new();
    for (side, side_node) in sides.items()?.iter().enumerate() {
        side_node.check_keys(&SIDE_SPEC.child_names())?;
        let nodes = side_node.list_of("combatant", Ok)?;
        if nodes.is_empty() {
            return Err(side_node.error("this side has nobody on it. Add a [[side.combatant]]"));
        }
        for node in nodes {
            node.check_keys(&known_keys)?;
            let name_node = node.require("name")?;
            if listed.len() == MAX_COMBATANTS {
                return Err(
                    name_node.error(format_args!("the limit is {MAX_COMBATANTS} combatants"))
                );
            }
            let name = name_node.text()?;
            if listed.iter().any(|earlier| same_name(&earlier.name, &name)) {
                return Err(name_node.error("two combatants have this name. Give each its own"));
            }
            listed.push(ListedCombatant {
                node,
                name,
                side,
                place: node.optional_text("place")?,
            });
        }
    }
    Ok(listed)
}

/// All that reading a combatant depends on, besides its own table.
pub struct CombatantReader<'a> {
    pub book: &'a Rulebook,
    pub spells: &'a [Spell],
    pub bearer_modifiers: &'a BearerModifiers,
    pub listed: &'a [ListedCombatant<'a>],
}

impl CombatantReader<'_> {
    /// Reads the combatant with this index, whose starting effects have already been read.
    pub fn read(
        &self,
        index: usize,
        starting_effects: Vec<(usize, BorneEffect)>,
        trace: &mut Trace,
    ) -> Result<Combatant> {
        let listed = &self.listed[index];
        let node = listed.node;
        let allies = indices_where(self.listed, |anyone| anyone.side == listed.side);
        let enemies = indices_where(self.listed, |anyone| anyone.side != listed.side);
        let neighbours = indices_where(self.listed, |anyone| anyone.shares_place_with(listed));
        let (stated_points, unstated_resources) = read_points(node, self.book)?;
        let inputs = self.read_inputs(node, stated_points, trace)?;
        let items = read_items(node)?;

        let tactic_reader = TacticReader {
            book: self.book,
            spells: self.spells,
            bearer_modifiers: self.bearer_modifiers,
            names: self
                .listed
                .iter()
                .map(|anyone| anyone.name.as_str())
                .collect(),
            owner: index,
            allies,
            enemies,
            items: &items,
            unstated_resources: &unstated_resources,
            pools: self.read_pools(node)?,
            inputs,
        };
        // Forget the inputs that earlier combatants used, to learn whether this one's generation is.
        trace.inputs = InputSet::default();
        let tactics = tactic_reader.read_all(node, trace)?;
        let wits_rolls = self.read_wits_rolls(listed, &tactics, trace)?;
        let awareness_rolls = self.read_awareness_rolls(node, &tactics, trace)?;
        note_unused_numbers(listed, &wits_rolls, &tactics, trace);
        self.note_unstated_resources(&listed.name, &unstated_resources, &tactics, trace);

        let mut starting_points = stated_points;
        for &resource in &unstated_resources {
            starting_points = starting_points + Points::of(resource, MAX_POINTS_HELD);
        }
        let mut combatant = Combatant {
            name: listed.name.clone(),
            side: listed.side,
            allies,
            enemies,
            same_place: neighbours | singleton(index),
            stated_points,
            starting_points,
            counted_resources: self
                .book
                .resources
                .iter()
                .filter(|&resource| stated_points.get(resource) > 0)
                .collect(),
            cheapest_costs: self.cheapest_costs(&tactics),
            starting_effects,
            items,
            awareness_rolls,
            wits_rolls,
            tactics: Vec::new(),
            turn_tactics: 0,
            reactions: [0; 2],
        };
        combatant.set_tactics(tactics);
        Ok(combatant)
    }

    /// Reads the numbers that apply to all of a combatant's actions: generation and Willpower.
    fn read_inputs(&self, node: &Node, stated_points: Points, trace: &mut Trace) -> Result<Inputs> {
        let generation = optional_number(node, &COMBATANT_SPEC, "generation")?;
        if let Some(rules) = &self.book.generation
            && let Some(generation) = generation
            && rules.limit(generation, false, trace).is_err()
        {
            let key = node.require("generation")?;
            return Err(key.error("the rulebook gives no limit for a generation this low"));
        }
        let inputs = Inputs::default().with(Input::Generation, generation);
        // In a fight, one number is both the Willpower rating and the points in hand.
        Ok(match stated_points.get(Resource::Willpower) {
            0 => inputs,
            willpower => inputs.with(Input::Willpower, willpower as u16),
        })
    }

    /// Reads `actions`, which gives the combatant's dice pool for each action that it can use.
    fn read_pools(&self, node: &Node) -> Result<Vec<(&Action, u16)>> {
        let mut pools = Vec::new();
        for entry in node.entries_of("actions", MAX_TACTICS)? {
            let Some(action) = self.book.action(&entry.key) else {
                let known = self.book.actions.iter().map(|action| &action.id);
                return Err(entry.key_error(describe_unknown("action", &entry.key, known)));
            };
            let pool = entry.integer(allowed_range(&COMBATANT_SPEC, "actions"))?;
            pools.push((action, pool));
        }
        Ok(pools)
    }

    /// Reads `wits`, and works out the rolls that use it if any tactic holds an action.
    fn read_wits_rolls(
        &self,
        listed: &ListedCombatant,
        tactics: &[Tactic],
        trace: &mut Trace,
    ) -> Result<WitsRolls> {
        let wits = optional_number(listed.node, &COMBATANT_SPEC, "wits")?;
        if !tactics
            .iter()
            .any(|tactic| matches!(tactic.kind, TacticKind::Hold(_)))
        {
            return Ok(WitsRolls::default());
        }
        let Some(wits) = wits else {
            if self.book.strip.fallback.read(trace).is_some() {
                trace.note(|| Note::NoWits(listed.name.clone()));
            }
            return Ok(WitsRolls::default());
        };
        Ok(WitsRolls {
            for_same_action: self.wits_rolls(&self.book.strip.fallback, wits, trace),
            for_other_action: self.wits_rolls(&self.book.counter.fallback, wits, trace),
        })
    }

    /// Works out the roll of the action that a `fallback` key names, under each mix of modifiers.
    fn wits_rolls(
        &self,
        fallback: &TracedValue<Option<String>>,
        wits: u16,
        trace: &mut Trace,
    ) -> RollsByMix {
        let Some(action) = fallback.read(trace) else {
            return RollsByMix::default();
        };
        let unmodified = Situation::new(Kind::Roll, Some(action));
        let mut rolls = Vec::new();
        for mix in &self.bearer_modifiers.mixes {
            let situation = apply_mix(&unmodified, mix, self.book, trace);
            match self.book.fallback_check_for(&situation, wits, trace) {
                Some(roll) => rolls.push(roll),
                None => return RollsByMix::default(),
            }
        }
        rolls.into()
    }

    /// Reads `awareness`, and works out the rolls that use it if any counter calls for one.
    fn read_awareness_rolls(
        &self,
        node: &Node,
        tactics: &[Tactic],
        trace: &mut Trace,
    ) -> Result<RollsByMix> {
        let Some(pool) = optional_number(node, &COMBATANT_SPEC, "awareness")? else {
            return Ok(RollsByMix::default());
        };
        if !needs_awareness(tactics) {
            return Ok(RollsByMix::default());
        }
        let unmodified = self.book.awareness_check(pool, trace);
        let difficulty = self
            .book
            .difficulty_or_base(&self.book.counter.awareness_difficulty, trace);
        let mut checks = Vec::new();
        for mix in &self.bearer_modifiers.mixes {
            let modifiers = plain_roll_modifiers(mix, self.book, trace);
            let mut check = unmodified;
            if !modifiers.is_empty() {
                check.roll =
                    self.book
                        .caster_rolls([pool, difficulty], &modifiers, false, trace)?[0];
            }
            checks.push(check);
        }
        Ok(checks.into())
    }

    /// Notes each resource that a tactic pays with, and of which the file gives no points.
    fn note_unstated_resources(
        &self,
        name: &str,
        resources: &[Resource],
        tactics: &[Tactic],
        trace: &mut Trace,
    ) {
        for &resource in resources {
            for tactic in tactics {
                let costs = tactic.kind.possible_costs(self.spells);
                if costs.iter().any(|cost| cost.get(resource) > 0) {
                    trace.note(|| match tactic.kind {
                        TacticKind::Cast { .. } => Note::NoPoints(name.into(), resource),
                        _ => Note::UnknownPoints(name.into(), resource),
                    });
                }
            }
        }
    }

    /// Finds the least above 0 that any tactic pays of each resource. It is 0 if none pays any.
    fn cheapest_costs(&self, tactics: &[Tactic]) -> Points {
        let costs: Vec<Points> = tactics
            .iter()
            .flat_map(|tactic| tactic.kind.possible_costs(self.spells))
            .collect();
        Points::from_fn(self.book.resources, |resource| {
            let amounts = costs.iter().map(|cost| cost.get(resource));
            amounts.filter(|&amount| amount > 0).min().unwrap_or(0)
        })
    }
}

/// Returns the points that a combatant's table states, and the resources that it leaves out.
fn read_points(node: &Node, book: &Rulebook) -> Result<(Points, Vec<Resource>)> {
    let mut points = Points::default();
    let mut unstated = Vec::new();
    for resource in book.resources.iter() {
        let key = resource.word();
        let stated = match resource {
            Resource::Own(_) => {
                node.optional(key, |points| points.integer(0..=MAX_POINTS_HELD as u16))?
            }
            _ => optional_number(node, &COMBATANT_SPEC, key)?,
        };
        match stated {
            Some(amount) => points = points + Points::of(resource, amount.into()),
            None => unstated.push(resource),
        }
    }
    Ok((points, unstated))
}

fn read_items(node: &Node) -> Result<Vec<(String, Item)>> {
    let mut items = Vec::new();
    for entry in node.entries_of("items", MAX_ITEMS)? {
        let item =
            Item::parse_sort_or_example(&entry.text()?).map_err(|error| entry.error(error))?;
        items.push((entry.key.clone(), item));
    }
    Ok(items)
}

/// Whether any of the tactics is a counter that must notice a spell first.
fn needs_awareness(tactics: &[Tactic]) -> bool {
    let mut actions = tactics.iter().filter_map(Tactic::action);
    actions.any(|action| action.counter.must_notice)
}

/// Notes a `wits`, `awareness` or `generation` that none of the combatant's tactics depends on.
fn note_unused_numbers(
    listed: &ListedCombatant,
    wits_rolls: &WitsRolls,
    tactics: &[Tactic],
    trace: &mut Trace,
) {
    let mut unused = Vec::new();
    if wits_rolls.for_same_action.is_empty() && wits_rolls.for_other_action.is_empty() {
        unused.push("wits");
    }
    if !needs_awareness(tactics) {
        unused.push("awareness");
    }
    if !trace.inputs.contains(Input::Generation) {
        unused.push("generation");
    }
    note_unused_keys(listed.node, &listed.name, &unused, trace);
}
