//! A combatant's tactics, read from the file and resolved through the rulebook.

use super::points::Points;
use super::set::{Set, set_of};
use super::spell::{Casting, Spell, SpellKind};
use crate::dice::Roll;
use crate::error::{Error, Result};
use crate::mechanic::Resource;
use crate::mechanic::strip::Target;
use crate::question::{Ask, Input, Inputs, Item, Kind};
use crate::rulebook::{Action, Rulebook, Trace, Use};
use crate::text::names::{same, unknown};
use crate::text::words::words;
use crate::tree::Node;

words! {
    enum Verb {
        Cast = "cast",
        Strip = "strip",
        Cleanse = "cleanse",
        Hold = "hold",
        React = "react",
        Unweave = "unweave",
        Suppress = "suppress",
    }
}

words! {
    enum Aim { Itself = "self", Ally = "ally", Enemy = "enemy" }
}

/// A roll of an action, and its cost.
pub struct Attempt {
    pub roll: Roll,
    pub cost: Points,
}

/// A rulebook action in one combatant's hands.
pub struct Tool {
    pub label: String,
    pub rule: Use,
    /// The effects that it can remove.
    pub open: Set,
    /// The resource in which a sacrifice is paid.
    pub purse: Resource,
    pub cost_per_success: Points,
    /// For itself, and for another.
    pub is_reactive: [bool; 2],
    /// By opposed level, then for itself or another, then by spend as far as the generation allows.
    attempts: Vec<[Vec<Attempt>; 2]>,
}

impl Tool {
    pub fn attempts(&self, level: u16, for_another: bool) -> &[Attempt] {
        &self.attempts[usize::from(level - 1)][usize::from(for_another)]
    }
}

// A tag of its own is quicker to switch on than one hidden in a tool's spare bits.
#[repr(u8)]
pub enum Deed {
    Cast { spell: usize, on: Set, item: Option<usize> },
    Strip(Tool, Target),
    Hold(Tool),
    React(Tool),
    Unweave(Tool),
    Suppress(Tool),
}

impl Deed {
    fn least_cost(&self, spells: &[Spell]) -> Points {
        // With no attempt that the generation allows, nothing is enough.
        let cheapest = |tool: &Tool| {
            tool.attempts(1, false)
                .first()
                .map_or(Points::each(|_| u32::MAX), |attempt| attempt.cost)
        };
        match self {
            Deed::Cast { spell, .. } => spells[*spell].cost,
            Deed::Hold(tool) | Deed::React(tool) => cheapest(tool) + tool.cost_per_success,
            Deed::Strip(tool, _) | Deed::Unweave(tool) | Deed::Suppress(tool) => cheapest(tool),
        }
    }
}

pub struct Tactic {
    pub deed: Deed,
    /// Points to keep of whatever it pays with.
    pub reserve: u16,
    /// The least in hand with which it can be taken on its own turn.
    pub needs: Points,
    /// The weakest spell or effect worth answering.
    pub least: u16,
    /// The spells that it answers.
    pub only: Set,
    /// The dispel that a held action becomes when no other tactic applies.
    pub is_last_resort: bool,
}

impl Tactic {
    pub fn tool(&self) -> Option<&Tool> {
        match &self.deed {
            Deed::Cast { .. } => None,
            Deed::Strip(tool, _)
            | Deed::Hold(tool)
            | Deed::React(tool)
            | Deed::Unweave(tool)
            | Deed::Suppress(tool) => Some(tool),
        }
    }
}

/// All that a tactic may refer to.
pub struct Owner<'a> {
    pub book: &'a Rulebook,
    pub spells: &'a [Spell],
    pub names: &'a [String],
    pub index: usize,
    pub allies: Set,
    pub enemies: Set,
    pub items: &'a [(String, Item)],
    pub pools: Vec<(&'a Action, u16)>,
    pub inputs: Inputs,
}

impl Owner<'_> {
    /// A hold comes with its last resort, so one entry in the file may give two tactics.
    pub fn read(&self, node: &Node, trace: &mut Trace) -> Result<Vec<Tactic>> {
        node.only(&["do", "spell", "on", "action", "spend", "with", "reserve", "least"])?;
        let verb = node.need("do")?.word()?;
        let own: &[&str] = match verb {
            Verb::Cast => &["on"],
            _ => &["action", "spend", "with", "least"],
        };
        node.only(&[&["do", "spell", "reserve"], own].concat())?;
        let names: Vec<&str> = self.spells.iter().map(|spell| &*spell.name).collect();
        let chosen = node.list_of("spell", |name| name.one_of("spell", &names))?;
        let reserve = node.optional("reserve", |points| points.whole(0..=1000))?.unwrap_or(0);
        let least = node.optional("least", |least| least.whole(1..=100))?.unwrap_or(1);
        let only = if chosen.is_empty() { Set::MAX } else { set_of(chosen) };
        let tactic = |deed: Deed| {
            let needs = deed.least_cost(self.spells).keeping(reserve);
            Tactic { deed, reserve, needs, least, only, is_last_resort: false }
        };

        let deed = match verb {
            Verb::Cast => self.cast(node, node.need("spell")?.one_of("spell", &names)?)?,
            Verb::Strip => Deed::Strip(self.tool(node, Kind::Strip, trace)?, Target::Enemy),
            Verb::Cleanse => Deed::Strip(self.tool(node, Kind::Strip, trace)?, Target::Ally),
            Verb::Suppress => Deed::Suppress(self.tool(node, Kind::Suppress, trace)?),
            Verb::Unweave if self.inputs[Input::Willpower].is_none() => {
                return Err(node.error("Willpower caps the rolls of an unweaving: give this combatant a `willpower` of 1 to 20"));
            }
            Verb::Unweave => {
                ["unweave.on-botch", "unweave.spend-per"]
                    .into_iter()
                    .for_each(|key| trace.touch(key));
                Deed::Unweave(self.tool(node, Kind::Unweave, trace)?)
            }
            Verb::Hold => Deed::Hold(self.tool(node, Kind::Counter, trace)?),
            Verb::React => match self.tool(node, Kind::Counter, trace)? {
                tool if tool.is_reactive.contains(&true) => Deed::React(tool),
                tool => {
                    return Err(forbidden(
                        node,
                        format!("{} must be declared and held: write do = \"hold\"", tool.label),
                    ));
                }
            },
        };
        let mut tactics = vec![tactic(deed)];
        if verb == Verb::Hold
            && let Ok(tool) = self.tool(node, Kind::Strip, &mut Trace::default())
        {
            tactics.push(Tactic {
                is_last_resort: true,
                least: 1,
                only: Set::MAX,
                ..tactic(Deed::Strip(tool, Target::Enemy))
            });
        }
        Ok(tactics)
    }

    fn cast(&self, node: &Node, index: usize) -> Result<Deed> {
        let (spell, key) = (&self.spells[index], node.need("spell")?);
        if matches!(spell.casting, Casting::Never) {
            return Err(key.error(format_args!(
                "to be cast, [spell.\"{}\"] needs a `pool`, a `rating` or `stored = true`",
                spell.name
            )));
        }
        if let Some((rules, generation)) =
            self.book.generation.as_ref().zip(self.inputs[Input::Generation])
            && let Some(limit) =
                rules.limit(generation).filter(|&limit| limit < spell.cost.get(rules.resource))
        {
            return Err(forbidden(
                key,
                format!("generation {generation} can spend only {limit} {} a turn", rules.resource),
            ));
        }
        let carried = |item: &String| {
            let place = self.items.iter().position(|(name, _)| same(name, item));
            place.ok_or_else(|| {
                key.error(format_args!(
                    "this spell comes from \"{item}\": add that to the combatant's `items`"
                ))
            })
        };
        let aimed = |aim: Aim| match aim {
            Aim::Itself => 1 << self.index,
            Aim::Ally => self.allies,
            Aim::Enemy => self.enemies,
        };
        let targets = node.list_of("on", |on| match on.word() {
            Ok(aim) => Ok(aimed(aim)),
            Err(_) => {
                let known: Vec<&str> = self
                    .names
                    .iter()
                    .map(String::as_str)
                    .chain(["self", "ally", "enemy"])
                    .collect();
                Ok(1 << on.one_of("target", &known)?)
            }
        })?;
        let usual = aimed(if spell.kind == SpellKind::Buff { Aim::Ally } else { Aim::Enemy });
        let on = targets.into_iter().reduce(|a, b| a | b).unwrap_or(usual);
        Ok(Deed::Cast { spell: index, on, item: spell.item.as_ref().map(carried).transpose()? })
    }

    fn tool(&self, node: &Node, kind: Kind, trace: &mut Trace) -> Result<Tool> {
        let key = node.need("action")?;
        let typed = key.text()?;
        let named = self.book.action(&typed);
        let Some(&(action, pool)) =
            self.pools.iter().find(|(owned, _)| named.is_some_and(|named| named.id == owned.id))
        else {
            return Err(key.error(match named {
                Some(action) => format!(
                    "give this combatant a pool for it, as in actions = {{ {} = 6 }}",
                    action.id
                ),
                None => {
                    unknown("action", &typed, self.book.actions.iter().map(|action| &action.id))
                }
            }));
        };
        let ids: Vec<&str> = self.book.modifier_ids().collect();
        let mut own = Ask::new(kind, Some(&action.id));
        own.with =
            node.list_of("with", |with| Ok(ids[with.one_of("modifier", &ids)?].to_owned()))?;
        let mut other = own.clone();
        let fitting = self.book.modifiers_for(Some(action), kind);
        let for_another = self.book.counter.for_another.as_ref().filter(|_| kind == Kind::Counter);
        other.with.extend(
            for_another
                .and_then(|name| fitting.iter().find(|id| same(id, name)))
                .map(|id| id.to_string()),
        );
        let asks = [self.book.spell_out(&own, &[])?, self.book.spell_out(&other, &[])?];

        let spend = node.optional("spend", |spend| spend.whole(Input::Spend.range()))?.unwrap_or(0);
        let inputs = self.inputs.with(Input::Pool, pool).with(Input::Spend, spend);
        let mut plan_for = |ask: &Ask, level: u16| {
            self.book
                .plan(ask, &mut inputs.with(Input::Level, level), trace)
                .map_err(|rule| forbidden(node, rule.to_string()))
        };
        let plans = Input::Level
            .range()
            .map(|level| Ok([plan_for(&asks[0], level)?, plan_for(&asks[1], level)?]));
        let plans = plans.collect::<Result<Vec<_>>>()?;
        let rule = plans[0][0]
            .rule
            .cloned()
            .ok_or_else(|| key.error("this action cannot be used here"))?;
        let purse = plans[0][0].purse();
        let mut attempts_of = |mut plan: crate::rulebook::Plan| {
            let at_spend = |spend: u16| {
                plan.spend = spend;
                plan.check_generation(inputs[Input::Generation], false, trace).ok()?;
                Some(Attempt { roll: plan.roll(spend), cost: plan.cost(spend).into() })
            };
            (0..=spend).map_while(at_spend).collect()
        };
        let attempts = plans.into_iter().map(|plans| plans.map(&mut attempts_of)).collect();
        let is_open =
            |spell: &Spell| rule.removes.covers(spell.kind == SpellKind::Hex, spell.is_mental);
        Ok(Tool {
            label: action.label.clone(),
            open: set_of((0..self.spells.len()).filter(|&index| is_open(&self.spells[index]))),
            is_reactive: asks.each_ref().map(|ask| action.is_reactive(&ask.with)),
            cost_per_success: rule.cost_per_success.into(),
            rule,
            purse,
            attempts,
        })
    }
}

/// A refusal that points at the place in the file.
fn forbidden(node: &Node, rule: String) -> Error {
    Error::Forbidden(node.error(rule).to_string())
}
