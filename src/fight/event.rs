//! What happens in a fight, as `--log` tells it and the property tests check it.

use super::points::Points;
use super::set::{Set, members};
use super::setup::Encounter;
use super::tactic::Deed;
use crate::dice::Outcome;
use crate::mechanic::Resource;
use crate::text::phrase::{counted, dice, list, successes};
use crate::text::words::{Word, words};

words! {
    pub enum Fate { Fizzled = "fizzled", Stopped = "stopped", Weakened = "weakened", Lands = "lands" }
}

#[derive(Clone, Debug)]
pub enum Happening {
    /// Uses the round's action on the tactic with this index.
    Acts {
        tactic: usize,
        on: Set,
    },
    /// The held action is put to use.
    Releases {
        tactic: usize,
        on: Set,
    },
    HeldForNothing,
    Pays {
        cost: Points,
        left: Points,
    },
    Rolls {
        purpose: &'static str,
        faces: Vec<u8>,
        difficulty: u8,
        outcome: Outcome,
    },
    Ends {
        spell: usize,
        fate: Fate,
        strength: u16,
    },
    /// An effect is worn down to `left`, or removed at 0.
    Reduces {
        bearer: usize,
        spell: usize,
        left: u16,
    },
    Backfires,
    Unweaves {
        progress: u16,
        needed: u16,
        has_failed: bool,
    },
    Suppresses {
        bearer: usize,
        item: usize,
        turns: u16,
    },
    Expires {
        spell: usize,
    },
}

#[derive(Clone, Debug)]
pub struct Event {
    pub round: u16,
    pub actor: usize,
    pub what: Happening,
}

impl Encounter {
    /// An event in words, or `None` for one not worth telling.
    pub fn tell(&self, event: &Event) -> Option<String> {
        let name = |who: usize| &self.combatants[who].name;
        let actor = name(event.actor);
        Some(match &event.what {
            Happening::Acts { tactic, on } | Happening::Releases { tactic, on } => {
                let (tactic, on) = (
                    &self.combatants[event.actor].tactics[*tactic],
                    list(members(*on).map(name), "and"),
                );
                let label = tactic.tool().map_or("", |tool| &tool.label);
                match &tactic.deed {
                    Deed::Cast { spell, .. } => {
                        format!("{actor} casts {} on {on}.", self.spells[*spell].name)
                    }
                    Deed::Hold(_) if on.is_empty() => format!("{actor} holds a counter ({label})."),
                    Deed::Hold(_) => {
                        format!("  {actor} counters {on} with the held action ({label}).")
                    }
                    Deed::React(_) => format!("  {actor} reacts to counter {on} ({label})."),
                    Deed::Strip(..) => format!("{actor} uses {label} on {on}."),
                    Deed::Unweave(_) => {
                        format!("{actor} works at unweaving an effect on {on} ({label}).")
                    }
                    Deed::Suppress(_) => {
                        format!("{actor} uses {label} on an item that {on} carries.")
                    }
                }
            }
            Happening::HeldForNothing => format!("{actor} has held a counter for nothing."),
            Happening::Pays { cost, left } => {
                let paid = Resource::ALL.iter().filter(|&&resource| cost.get(resource) > 0);
                let paid = list(
                    paid.map(|&resource| {
                        format!("{} {resource} ({} left)", cost.get(resource), left.get(resource))
                    }),
                    "and",
                );
                (!paid.is_empty()).then(|| format!("  {actor} pays {paid}."))?
            }
            Happening::Rolls { purpose, faces, difficulty, outcome } => {
                let what =
                    if purpose.is_empty() { dice(faces.len() as u64) } else { purpose.to_string() };
                let result = if *outcome == Outcome::Botch {
                    "a botch".into()
                } else {
                    successes(outcome.successes())
                };
                format!("  {actor} rolls {what} at difficulty {difficulty}: {faces:?}, {result}.")
            }
            Happening::Ends { spell, fate, strength } => match (&self.spells[*spell].name, fate) {
                (spell, Fate::Fizzled) => format!("  {spell} fizzles."),
                (spell, Fate::Stopped) => format!("  {spell} is stopped."),
                (spell, Fate::Weakened) => format!("  {spell} is weakened to {strength}."),
                (spell, Fate::Lands) => format!("  {spell} lands with {}.", successes(*strength)),
            },
            Happening::Reduces { bearer, spell, left: 0, .. } => {
                format!("  {} loses {}.", name(*bearer), self.spells[*spell].name)
            }
            Happening::Reduces { bearer, spell, left, .. } => format!(
                "  {} on {} is worn down to {left}.",
                self.spells[*spell].name,
                name(*bearer)
            ),
            Happening::Backfires => "  That backfires.".into(),
            Happening::Unweaves { progress, needed, has_failed } => {
                format!(
                    "  That makes {progress} of {needed}{}.",
                    if *has_failed { ", and the attempt fails" } else { "" }
                )
            }
            Happening::Suppresses { bearer, item, turns } => {
                format!(
                    "  {} is inert for {}.",
                    self.combatants[*bearer].items[*item].0,
                    counted(*turns, "turn", "turns")
                )
            }
            Happening::Expires { spell } => {
                format!("{} runs out on {actor}.", self.spells[*spell].name)
            }
        })
    }
}
