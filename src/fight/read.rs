//! Reading an encounter file.

use std::path::{Path, PathBuf};

use super::points::{MOST_IN_HAND, Points};
use super::set::{Set, set_of};
use super::setup::{Combatant, Encounter, MOST_COMBATANTS, MOST_ITEMS, MOST_ROUNDS, MOST_TACTICS};
use super::spell::{Borne, Casting, Spell, SpellKind};
use super::tactic::{Deed, Owner};
use crate::error::Result;
use crate::mechanic::counter::successes_to_stop;
use crate::mechanic::{Resource, Strength};
use crate::question::{Effect, Input, Inputs, MOST_EFFECTS};
use crate::rulebook::{Rulebook, Trace, read_cost};
use crate::text::file::{Importer, folder_of};
use crate::text::names::{same, unknown};
use crate::text::words::{Word, words};
use crate::tree::Node;

words! {
    enum Order { File = "file", Shuffled = "shuffled" }
}

words! {
    enum Targets { Single = "single", Multi = "multi" }
}

/// A parsed file, which can be set up under its own rulebook or another.
pub struct EncounterFile {
    root: Node,
    path: PathBuf,
}

impl EncounterFile {
    pub fn parse(path: &Path, text: &str) -> Result<EncounterFile> {
        let root = Node::parse(&path.display().to_string(), text)?;
        root.only(&["format", "title", "rules", "rounds", "order", "spell", "side"])?;
        Ok(EncounterFile { root, path: path.into() })
    }

    pub fn rulebook(&self, import: Importer) -> Result<Rulebook> {
        Rulebook::named_by(self.root.need("rules")?, folder_of(&self.path), import)
    }

    pub fn set_up(&self, book: &Rulebook) -> Result<Encounter> {
        let root = &self.root;
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let spells =
            root.entries_of("spell", MOST_EFFECTS)?.into_iter().map(|node| read_spell(node, book));
        let mut encounter = Encounter {
            title: root.text_of("title")?.unwrap_or(stem.into()),
            book: book.clone(),
            trace: Trace::default(),
            rounds: root.need("rounds")?.whole(1..=MOST_ROUNDS)?,
            is_shuffled: root.optional("order", Node::word)? == Some(Order::Shuffled),
            spells: spells.collect::<Result<_>>()?,
            hexes: 0,
            combatants: Vec::new(),
        };
        let roll_call = roll_call(root)?;
        let names: Vec<String> = roll_call.iter().map(|entry| entry.name.clone()).collect();
        // Starting effects may add to the spells, so all are read before any tactic.
        let effects =
            roll_call.iter().map(|entry| read_effects(entry.node, book, &mut encounter.spells));
        let effects = effects.collect::<Result<Vec<_>>>()?;
        for (index, effects) in effects.into_iter().enumerate() {
            let combatant = read_combatant(&roll_call, &names, index, &mut encounter)?;
            encounter.combatants.push(Combatant { effects, ..combatant });
        }
        encounter.hexes = set_of(
            (0..encounter.spells.len())
                .filter(|&index| encounter.spells[index].kind == SpellKind::Hex),
        );
        Ok(encounter)
    }
}

fn read_spell(node: &Node, book: &Rulebook) -> Result<Spell> {
    node.only(&[
        "kind",
        "pool",
        "difficulty",
        "cost",
        "targets",
        "mental",
        "stored",
        "rating",
        "level",
        "imbued",
        "duration",
        "item",
    ])?;
    let number = |key: &str, input: Input| node.optional(key, |number| number.whole(input.range()));
    let level = number("level", Input::Level)?.unwrap_or(1);
    let difficulty =
        number("difficulty", Input::Difficulty)?.unwrap_or(book.counter.caster_difficulty);
    let rating = node.optional("rating", |rating| rating.whole(level..=10))?;
    let casting =
        match (number("pool", Input::Pool)?, rating, node.is_set("stored")?) {
            (None, None, false) => Casting::Never,
            (Some(pool), None, false) => Casting::Rolled(book.hindered_rolls(pool, difficulty)),
            (None, Some(rating), false) => Casting::Fixed(successes_to_stop(level, rating)),
            (None, None, true) => Casting::Fixed(book.strip.needs(Strength::Stored)),
            _ => return Err(node.error(
                "keep just one of `pool`, `rating` and `stored`: each says how strong the spell is",
            )),
        };
    Ok(Spell {
        name: node.key.clone(),
        kind: node.need("kind")?.word()?,
        is_multi: node.optional("targets", Node::word)? == Some(Targets::Multi),
        is_mental: node.is_set("mental")?,
        is_unrolled: rating.is_some(),
        casting,
        cost: read_cost(node, "cost")?.unwrap_or_default().into(),
        level,
        imbued: number("imbued", Input::Imbued)?.unwrap_or(0).into(),
        duration: node.optional("duration", |rounds| rounds.whole(1..=1000))?.unwrap_or(1000),
        item: node.text_of("item")?,
    })
}

struct Entry<'a> {
    node: &'a Node,
    name: String,
    side: usize,
    place: Option<String>,
}

fn roll_call(root: &Node) -> Result<Vec<Entry<'_>>> {
    let sides = root.need("side")?;
    if sides.items()?.len() != 2 {
        return Err(sides.key_error("an encounter has exactly two sides: write [[side]] twice"));
    }
    let mut entries: Vec<Entry> = Vec::new();
    for (side, node) in sides.items()?.iter().enumerate() {
        node.only(&["name", "combatant"])?.text_of("name")?;
        let combatants = node.list_of("combatant", Ok)?;
        if combatants.is_empty() {
            return Err(node.error("this side has nobody on it. Add a [[side.combatant]]"));
        }
        for node in combatants {
            let own = [
                "name",
                "place",
                "wits",
                "awareness",
                "generation",
                "effects",
                "items",
                "actions",
                "tactics",
            ];
            let name = node.only(&[&own[..], &Resource::words()].concat())?.need("name")?;
            if entries.len() == MOST_COMBATANTS {
                return Err(name.error(format_args!("the limit is {MOST_COMBATANTS} combatants")));
            }
            let text = name.text()?;
            if entries.iter().any(|entry| same(&entry.name, &text)) {
                return Err(name.error("two combatants have this name. Give each its own"));
            }
            entries.push(Entry { node, name: text, side, place: node.text_of("place")? });
        }
    }
    Ok(entries)
}

/// An effect named after a spell is that spell. Any other lasts the whole fight.
fn read_effects(
    combatant: &Node,
    book: &Rulebook,
    spells: &mut Vec<Spell>,
) -> Result<Vec<(usize, Borne)>> {
    let mut borne: Set = 0;
    combatant.list_of("effects", |node| {
        let effect: Effect = node.text()?.parse().map_err(|why| node.error(why))?;
        let index =
            spells.iter().position(|spell| same(&spell.name, &effect.name)).unwrap_or(spells.len());
        if index == MOST_EFFECTS {
            return Err(node
                .error(format_args!("the limit is {MOST_EFFECTS} different spells and effects")));
        } else if index == spells.len() {
            spells.push(Spell {
                name: effect.name.clone(),
                kind: if effect.harmful { SpellKind::Hex } else { SpellKind::Buff },
                is_multi: false,
                is_mental: effect.mental,
                is_unrolled: false,
                casting: Casting::Never,
                cost: Default::default(),
                level: 1,
                imbued: 0,
                duration: 1000,
                item: None,
            });
        }
        let spell = &spells[index];
        if spell.kind == SpellKind::Instant
            || effect.harmful && spell.kind != SpellKind::Hex
            || effect.mental && !spell.is_mental
        {
            return Err(node.error(format_args!(
                "this doesn't match the {} of that name. Rename one, or make them agree",
                spell.kind
            )));
        }
        if borne >> index & 1 == 1 {
            return Err(node.error("this effect is named twice. Keep one"));
        }
        borne |= 1 << index;
        let successes = book.strip.needs(effect.strength);
        let strength = if spell.is_multi { book.strip.needs(Strength::Area) } else { successes };
        Ok((index, Borne { successes, strength, last_round: spell.duration, resisted: 0 }))
    })
}

fn read_combatant(
    all: &[Entry],
    names: &[String],
    index: usize,
    encounter: &mut Encounter,
) -> Result<Combatant> {
    let Encounter { book, spells, trace, .. } = encounter;
    let Entry { node, name, side, place } = &all[index];
    let those = |is_one: &dyn Fn(&Entry) -> bool| {
        set_of((0..all.len()).filter(|&other| is_one(&all[other])))
    };
    let number = |key: &str, input: Input| node.optional(key, |number| number.whole(input.range()));
    let mut in_hand = Points::default();
    for &resource in Resource::ALL {
        let most = if resource == Resource::Willpower { 20 } else { MOST_IN_HAND };
        let amount = node.optional(resource.word(), |points| points.whole(0..=most))?;
        in_hand = in_hand + Points::of(resource, amount.unwrap_or(0));
    }
    let generation = number("generation", Input::Generation)?;
    if let Some((rules, generation)) = book.generation.as_ref().zip(generation)
        && rules.limit(generation).is_none()
    {
        return Err(node
            .need("generation")?
            .error("the rulebook gives no limit for a generation this low"));
    }
    let pool = |pool: &Node| match book.action(&pool.key) {
        Some(action) => Ok((action, pool.whole(Input::Pool.range())?)),
        None => Err(pool.key_error(unknown(
            "action",
            &pool.key,
            book.actions.iter().map(|action| &action.id),
        ))),
    };
    let items = node
        .entries_of("items", MOST_ITEMS)?
        .into_iter()
        .map(|item| Ok((item.key.clone(), item.word()?)));
    let items = items.collect::<Result<Vec<_>>>()?;
    let willpower = Some(in_hand.get(Resource::Willpower) as u16).filter(|&dots| dots > 0);
    let owner = Owner {
        book,
        spells,
        names,
        index,
        allies: those(&|other| other.side == *side),
        enemies: those(&|other| other.side != *side),
        items: &items,
        pools: node
            .entries_of("actions", MOST_TACTICS)?
            .into_iter()
            .map(pool)
            .collect::<Result<_>>()?,
        inputs: Inputs::default()
            .with(Input::Generation, generation)
            .with(Input::Willpower, willpower),
    };
    if let Some(extra) = node.list_of("tactics", Ok)?.get(MOST_TACTICS) {
        return Err(
            extra.error(format_args!("the limit is {MOST_TACTICS} tactics for a combatant"))
        );
    }
    let mut tactics: Vec<_> = node
        .list_of("tactics", |tactic| owner.read(tactic, trace))?
        .into_iter()
        .flatten()
        .collect();
    tactics.sort_by_key(|tactic| tactic.is_last_resort);

    let wits = number("wits", Input::HeldWits)?;
    let holds = tactics.iter().any(|tactic| matches!(tactic.deed, Deed::Hold(_)));
    if holds && wits.is_none() && book.strip.fallback.is_some() {
        trace.note(format!("{name} has no `wits`, so cannot turn a held action to anything else"));
    }
    let fallbacks = [&book.strip.fallback, &book.counter.fallback]
        .map(|action| book.fallback_check(action.as_deref(), wits.filter(|_| holds)?, trace));
    let costs = tactics.iter().flat_map(|tactic| match (&tactic.deed, tactic.tool()) {
        (Deed::Cast { spell, .. }, _) => vec![spells[*spell].cost],
        (_, tool) => tool
            .into_iter()
            .flat_map(|tool| {
                let attempts = [false, true].into_iter().flat_map(|other| tool.attempts(1, other));
                attempts.map(|attempt| attempt.cost).chain([tool.cost_per_success])
            })
            .collect(),
    });
    let costs: Vec<Points> = costs.collect();
    for &resource in Resource::ALL {
        let is_wanted = costs.iter().any(|cost| cost.get(resource) > 0);
        if is_wanted && node.get(resource.word()).is_none() {
            trace.note(format!("{name} has no `{resource}`, so does nothing that costs any"));
        }
    }
    let is_here =
        |other: &Entry| other.place.as_ref().zip(place.as_ref()).is_some_and(|(a, b)| same(a, b));
    Ok(Combatant {
        name: name.clone(),
        allies: owner.allies,
        enemies: owner.enemies,
        together: those(&is_here) | 1 << index,
        points: in_hand,
        cheapest: Points::each(|resource| {
            costs.iter().map(|cost| cost.get(resource)).filter(|&cost| cost > 0).min().unwrap_or(0)
        }),
        effects: Vec::new(),
        awareness: number("awareness", Input::Awareness)?.map(|pool| book.awareness_check(pool)),
        fallbacks,
        on_turn: set_of((0..tactics.len()).filter(|&index| {
            !tactics[index].is_last_resort && !matches!(tactics[index].deed, Deed::React(_))
        })),
        reactions: [0, 1].map(|whose| {
            let reacts = |deed: &Deed| matches!(deed, Deed::React(tool) if tool.is_reactive[whose]);
            set_of((0..tactics.len()).filter(|&index| reacts(&tactics[index].deed)))
        }),
        tactics,
        items,
    })
}
