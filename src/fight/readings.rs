//! The figures of an encounter, and where in the tally each is counted.

use super::event::Fate;
use super::set::Set;
use super::setup::{Combatant, Encounter};
use super::spell::{Spell, SpellKind};
use super::tactic::Deed;
use super::tally::{Count, Layout};
use crate::mechanic::Resource;
use crate::text::words::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Spell,
    Combatant,
    Uptime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tracked {
    Casts,
    Fate(Fate),
    Count(Count),
    Spent(Resource),
    RunsDry(Resource),
    /// At the end of this round.
    Uptime(usize),
}

impl Tracked {
    pub fn topic(self) -> Topic {
        match self {
            Tracked::Casts | Tracked::Fate(_) => Topic::Spell,
            Tracked::Count(_) | Tracked::Spent(_) | Tracked::RunsDry(_) => Topic::Combatant,
            Tracked::Uptime(_) => Topic::Uptime,
        }
    }

    pub fn is_chance(self) -> bool {
        matches!(self, Tracked::Fate(_) | Tracked::RunsDry(_) | Tracked::Uptime(_))
    }

    /// The `metric` and `of` columns.
    pub fn columns(self) -> (&'static str, String) {
        match self {
            Tracked::Casts => ("mean_casts", String::new()),
            Tracked::Fate(fate) => (fate.word(), String::new()),
            Tracked::Count(count) => (count.word(), String::new()),
            Tracked::Spent(resource) => ("mean_cost", resource.to_string()),
            Tracked::RunsDry(resource) => ("runs_dry", resource.to_string()),
            Tracked::Uptime(round) => ("uptime", round.to_string()),
        }
    }
}

/// One figure of an encounter: a count over another count.
#[derive(Clone, Debug)]
pub struct Reading {
    pub tracked: Tracked,
    pub combatant: Option<String>,
    /// The spell or item.
    pub spell: Option<String>,
    pub(super) count: usize,
    pub(super) per: usize,
}

impl Encounter {
    /// Which figures there are depends on the file alone, so two rulebooks give the same list.
    pub(super) fn readings(&self) -> Vec<Reading> {
        let (layout, mut all) = (Layout::of(self), Vec::new());
        let mut add =
            |tracked, combatant: Option<&Combatant>, spell: Option<&String>, count, per| {
                let combatant = combatant.map(|combatant| combatant.name.clone());
                all.push(Reading { tracked, combatant, spell: spell.cloned(), count, per });
            };
        for (index, spell) in
            self.spells.iter().enumerate().filter(|(index, _)| self.targets_of(*index) != 0)
        {
            let (name, casts) = (Some(&spell.name), Layout::casts(index));
            add(Tracked::Casts, None, name, casts, Layout::FIGHTS);
            for &fate in Fate::ALL {
                add(Tracked::Fate(fate), None, name, Layout::fate(index, fate), casts);
            }
        }
        for (who, combatant) in self.combatants.iter().enumerate() {
            let mut own =
                |tracked, count| add(tracked, Some(combatant), None, count, Layout::FIGHTS);
            Count::ALL
                .iter()
                .for_each(|&count| own(Tracked::Count(count), Layout::count(who, count)));
            for &resource in
                Resource::ALL.iter().filter(|&&resource| combatant.points.get(resource) > 0)
            {
                own(Tracked::Spent(resource), Layout::spent(who, resource));
                own(Tracked::RunsDry(resource), Layout::dry(who, resource));
            }
        }
        for (who, combatant) in self.combatants.iter().enumerate() {
            let may_bear = |&(index, spell): &(usize, &Spell)| {
                let starts_with = combatant.effects.iter().any(|(borne, _)| *borne == index);
                spell.kind != SpellKind::Instant
                    && (starts_with || self.targets_of(index) >> who & 1 == 1)
            };
            let effects = self.spells.iter().enumerate().filter(may_bear);
            let effects = effects.map(|(index, spell)| (&spell.name, layout.uptime(who, index, 1)));
            let items = combatant.items.iter().enumerate();
            let items = items.map(|(index, (name, _))| (name, layout.item_uptime(who, index, 1)));
            for (name, first) in effects.chain(items) {
                for round in 1..=self.rounds {
                    let count = Layout::UPTIMES + first + round - 1;
                    add(Tracked::Uptime(round), Some(combatant), Some(name), count, Layout::FIGHTS);
                }
            }
        }
        all
    }

    /// Everyone on whom any tactic casts a spell.
    fn targets_of(&self, spell: usize) -> Set {
        let tactics = self.combatants.iter().flat_map(|combatant| &combatant.tactics);
        tactics.fold(0, |all, tactic| match tactic.deed {
            Deed::Cast { spell: cast, on, .. } if cast == spell => all | on,
            _ => all,
        })
    }
}
