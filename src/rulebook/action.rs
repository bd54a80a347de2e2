//! Actions and modifiers, as a rulebook defines them.

use super::powers::{Access, Trait};
use super::sections::{Adjustment, read_cost};
use crate::error::Result;
use crate::mechanic::strip::Removes;
use crate::mechanic::{Cost, Resource, TurnRate};
use crate::question::{Input, Kind};
use crate::text::names::{fold, same, unknown};
use crate::text::words::{Word, words};
use crate::tree::{Node, Value};

/// Keys that an action may give once for all its questions, or under each.
const SHARED_KEYS: [&str; 5] =
    ["difficulty", "difficulty-change", "add-level", "max-spend", "cost"];

words! {
    pub enum Reach { Subject = "subject", Place = "place" }
}

words! {
    enum PoolCap { Willpower = "willpower" }
}

#[derive(Clone, Debug)]
pub struct Modifier {
    pub id: String,
    pub label: String,
    pub adjustment: Adjustment,
    /// Names, or beginnings followed by `*`. Empty for every action.
    pub actions: Vec<String>,
    /// Empty for every question.
    pub questions: Vec<Kind>,
}

impl Modifier {
    pub fn read(node: &Node) -> Result<Modifier> {
        node.only(&["label", "difficulty-change", "extra-dice", "cost", "actions", "questions"])?;
        Ok(Modifier {
            id: node.key.clone(),
            label: node.text_of("label")?.unwrap_or_else(|| node.key.clone()),
            adjustment: Adjustment::default().changed_by(node)?,
            actions: node.list_of("actions", Node::text)?,
            questions: node.list_of("questions", Node::word)?,
        })
    }

    pub fn fits(&self, action: Option<&Action>, kind: Kind) -> bool {
        let is_listed = |action: &Action| self.actions.iter().any(|name| names(name, &action.id));
        (self.questions.is_empty() || self.questions.contains(&kind))
            && (self.actions.is_empty() || action.is_some_and(is_listed))
    }
}

/// Whether `pattern` is the action's name, or its beginning followed by `*`.
pub fn names(pattern: &str, action: &str) -> bool {
    match pattern.strip_suffix('*') {
        Some(beginning) => fold(action).starts_with(&fold(beginning)),
        None => same(pattern, action),
    }
}

/// How one action takes one modifier, where that differs from the rest.
#[derive(Clone, Debug)]
pub struct Tailoring {
    pub modifier: String,
    pub adjustment: Adjustment,
    pub needs: Vec<Trait>,
    pub reactive: Option<bool>,
    /// The trait that gives a character the modifier unasked.
    pub granted_by: Option<Trait>,
}

/// How an action answers one question. Fields of other questions keep their defaults.
#[derive(Clone, Debug)]
pub struct Use {
    pub kind: Kind,
    pub path: String,
    pub difficulty: Option<u16>,
    pub difficulty_change: i32,
    pub add_level: bool,
    pub max_spend: u16,
    pub cost: Cost,

    pub removes: Removes,
    pub wears_down: bool,
    pub reaches: Reach,

    pub reactive: bool,
    pub catches_earlier: bool,
    /// When the counterer must first notice the spell.
    pub awareness: Option<String>,
    pub raises_difficulty: bool,
    pub cost_per_success: Cost,

    pub rate: TurnRate,
}

impl Use {
    fn read(kind: Kind, node: &Node, action: &Node, default_spend: u16) -> Result<Use> {
        let own: &[&str] = match kind {
            Kind::Roll | Kind::Unweave => &[],
            Kind::Strip => &["removes", "wears-down", "reaches"],
            Kind::Counter => &[
                "reactive",
                "catches-earlier",
                "awareness",
                "raises-difficulty",
                "cost-per-success",
            ],
            Kind::Suppress => &["turns", "per-successes"],
        };
        // `counter = true` is enough to allow a question on the action's own terms.
        if !matches!(node.value, Value::Flag(true)) {
            node.only(&[&SHARED_KEYS, own].concat())?;
        }
        // The later rulebook wins, and within one the more specific key.
        let holder = |key: &str| match (node.get(key), action.get(key)) {
            (Some(specific), Some(general)) if general.layer > specific.layer => action,
            (Some(_), _) => node,
            (None, _) => action,
        };
        let whole = |key: &str, range| holder(key).optional(key, |number| number.whole(range));
        let add_level = holder("add-level").is_set("add-level")?;
        let change =
            holder("difficulty-change").optional("difficulty-change", |n| n.whole(-20..=20))?;
        Ok(Use {
            kind,
            path: node.path.to_string(),
            difficulty: whole(
                "difficulty",
                if add_level { 0..=15 } else { Input::Difficulty.range() },
            )?,
            difficulty_change: change.unwrap_or(0),
            add_level,
            max_spend: whole("max-spend", Input::Spend.range())?.unwrap_or(default_spend),
            cost: read_cost(holder("cost"), "cost")?.unwrap_or_default(),
            removes: node.optional("removes", Node::word)?.unwrap_or(Removes::Everything),
            wears_down: node.is_set("wears-down")?,
            reaches: node.optional("reaches", Node::word)?.unwrap_or(Reach::Subject),
            reactive: node.is_set("reactive")?,
            catches_earlier: node.is_set("catches-earlier")?,
            awareness: node.text_of("awareness")?,
            raises_difficulty: node.is_set("raises-difficulty")?,
            cost_per_success: read_cost(node, "cost-per-success")?.unwrap_or_default(),
            rate: TurnRate {
                turns: whole("turns", 1..=20)?.unwrap_or(1),
                per_successes: whole("per-successes", 1..=100)?.unwrap_or(1),
            },
        })
    }
}

#[derive(Clone, Debug)]
pub struct Action {
    pub id: String,
    pub label: String,
    pub spends: Option<Resource>,
    pub capped_by_willpower: bool,
    pub uses: Vec<Use>,
    /// The rulebook's own words for a question that the action cannot answer.
    pub cannot: Vec<(Kind, String)>,
    pub tailorings: Vec<Tailoring>,
    pub access: Access,
}

impl Action {
    pub fn read(node: &Node, modifiers: &[Modifier], most_spend: u16) -> Result<Action> {
        let own = ["label", "spends", "pool-cap", "with", "cannot"];
        node.only(&[&own[..], &SHARED_KEYS, &Kind::words(), &Access::KEYS].concat())?;
        let spends = node.present("spends").map(Node::word).transpose()?;
        let (mut uses, mut cannot) = (Vec::new(), Vec::new());
        let refusals =
            node.present("cannot").map(|table| table.only(&Kind::words())).transpose()?;
        for &kind in Kind::ALL {
            if let Some(table) = node.present(kind.word()) {
                uses.push(Use::read(kind, table, node, spends.map_or(0, |_| most_spend))?);
            }
            if let Some(reason) = refusals.and_then(|table| table.present(kind.word())) {
                cannot.push((kind, reason.text()?));
            }
        }
        if uses.is_empty() {
            return Err(node.error(format_args!(
                "this action does nothing. Add a table such as [{}.counter] or [{0}.strip], \
                 or take the action away with {} = false under [action]",
                node.path, node.key
            )));
        }
        let tailoring = |table: &Node| {
            table.only(&[
                "difficulty-change",
                "extra-dice",
                "cost",
                "needs",
                "reactive",
                "granted-by",
            ])?;
            let Some(modifier) = modifiers.iter().find(|known| same(&known.id, &table.key)) else {
                let known = modifiers.iter().map(|modifier| &modifier.id);
                return Err(table.key_error(unknown("modifier", &table.key, known)));
            };
            Ok(Tailoring {
                modifier: modifier.id.clone(),
                adjustment: modifier.adjustment.changed_by(table)?,
                needs: table.list_of("needs", Trait::read)?,
                reactive: table.optional("reactive", Node::flag)?,
                granted_by: table.present("granted-by").map(Trait::read).transpose()?,
            })
        };
        Ok(Action {
            id: node.key.clone(),
            label: node.text_of("label")?.unwrap_or_else(|| node.key.clone()),
            spends,
            capped_by_willpower: node
                .present("pool-cap")
                .map(Node::word::<PoolCap>)
                .transpose()?
                .is_some(),
            uses,
            cannot,
            tailorings: node
                .entries_of("with", 100)?
                .into_iter()
                .map(tailoring)
                .collect::<Result<_>>()?,
            access: Access::read(node)?,
        })
    }

    /// How the action answers a question. A plain roll borrows its `counter`, or else its first.
    pub fn use_for(&self, kind: Kind) -> Option<&Use> {
        let find = |kind: Kind| self.uses.iter().find(|rule| rule.kind == kind);
        match kind {
            Kind::Roll => find(kind).or(find(Kind::Counter)).or(self.uses.first()),
            _ => find(kind),
        }
    }

    /// The rule that stops the action from answering a question.
    pub fn refusal(&self, kind: Kind) -> String {
        match self.cannot.iter().find(|(refused, _)| *refused == kind) {
            Some((_, reason)) => reason.clone(),
            None => format!("{} cannot {}", self.label, kind.entry().deed),
        }
    }

    pub fn tailoring(&self, modifier: &str) -> Option<&Tailoring> {
        self.tailorings.iter().find(|tailoring| tailoring.modifier == modifier)
    }

    /// When the counter can be made, with these modifiers.
    pub fn timing(&self, with: &[String]) -> &'static str {
        match self.use_for(Kind::Counter) {
            Some(rule) if rule.raises_difficulty => "cast before the attacker acts",
            _ if self.is_reactive(with) => "can abort into it",
            Some(rule) if rule.catches_earlier => {
                "must be declared, and can catch an earlier spell"
            }
            _ => "must be declared and held",
        }
    }

    /// Whether the counter can be made unannounced, with these modifiers.
    pub fn is_reactive(&self, with: &[String]) -> bool {
        let tailored = with.iter().find_map(|modifier| self.tailoring(modifier)?.reactive);
        tailored.unwrap_or(self.use_for(Kind::Counter).is_some_and(|rule| rule.reactive))
    }
}
