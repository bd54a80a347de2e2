//! The figures of an encounter, and where in the tally each is counted.

use indexmap::IndexSet;

use super::event::Fate;
use super::set::Set;
use super::setup::{Combatant, Encounter};
use super::spell::{Casting, POINT, Spell, SpellKind};
use super::tactic::Deed;
use super::tally::{Count, Layout};
use crate::mechanic::Resource;
use crate::question::Pick;
use crate::text::names::{same, unknown};
use crate::text::phrase::list;
use crate::text::words::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Spell,
    Combatant,
    Uptime,
    Verdict,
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
    /// Of this side.
    Score(usize),
    Wins(usize),
    Draw,
}

impl Tracked {
    pub fn topic(self) -> Topic {
        match self {
            Tracked::Casts | Tracked::Fate(_) => Topic::Spell,
            Tracked::Count(_) | Tracked::Spent(_) | Tracked::RunsDry(_) => Topic::Combatant,
            Tracked::Uptime(_) => Topic::Uptime,
            Tracked::Score(_) | Tracked::Wins(_) | Tracked::Draw => Topic::Verdict,
        }
    }

    pub fn is_chance(self) -> bool {
        matches!(
            self,
            Tracked::Fate(_)
                | Tracked::RunsDry(_)
                | Tracked::Uptime(_)
                | Tracked::Wins(_)
                | Tracked::Draw
        )
    }

    /// The `metric` and `of` columns.
    fn columns(self, encounter: &Encounter) -> (&'static str, String) {
        match self {
            Tracked::Casts => ("mean_casts", String::new()),
            Tracked::Fate(fate) => (fate.word(), String::new()),
            Tracked::Count(count) => (count.word(), String::new()),
            Tracked::Spent(resource) => ("mean_cost", resource.to_string()),
            Tracked::RunsDry(resource) => ("runs_dry", resource.to_string()),
            Tracked::Uptime(round) => ("uptime", round.to_string()),
            Tracked::Score(side) => ("score", encounter.side_name(side)),
            Tracked::Wins(side) => ("wins", encounter.side_name(side)),
            Tracked::Draw => ("draw", String::new()),
        }
    }
}

/// One figure of an encounter: a count over another count.
#[derive(Clone, Debug)]
pub struct Reading {
    pub tracked: Tracked,
    pub metric: &'static str,
    pub of: String,
    pub combatant: Option<String>,
    /// The spell or item.
    pub spell: Option<String>,
    pub(super) count: usize,
    pub(super) per: usize,
    /// No one fight or cast adds more than this.
    pub(super) most: f64,
}

impl Reading {
    /// The place of the one reading that a metric, a combatant and a spell name.
    pub fn find(
        all: &[Reading],
        pick: &Pick,
        [combatant, spell]: [Option<String>; 2],
    ) -> Result<usize, String> {
        type Part = fn(&Reading) -> Option<&str>;
        let parts: [(&str, &str, Option<&String>, Part); 4] = [
            ("metric", "", Some(&pick.name), |own| Some(own.metric)),
            ("combatant", "add `combatant`", combatant.as_ref(), |own| own.combatant.as_deref()),
            ("spell", "add `spell`", spell.as_ref(), |own| own.spell.as_deref()),
            ("name in brackets", "add in brackets", pick.of.as_ref(), |own| {
                Some(&*own.of).filter(|of| !of.is_empty())
            }),
        ];
        let mut places: Vec<usize> = (0..all.len()).collect();
        for (what, fix, given, part) in parts {
            let known: IndexSet<&str> =
                places.iter().filter_map(|&place| part(&all[place])).collect();
            match given {
                Some(_) if known.is_empty() => {
                    return Err(format!("{} has no {what}. Leave it out", pick.name));
                }
                Some(name) if !known.iter().any(|own| same(own, name)) => {
                    return Err(unknown(what, name, known));
                }
                Some(name) => {
                    places.retain(|&place| part(&all[place]).is_some_and(|own| same(own, name)))
                }
                None if known.len() > 1 => {
                    return Err(format!(
                        "say which you mean: {fix}, one of {}",
                        list(known.iter().take(12), "or")
                    ));
                }
                None => {}
            }
        }
        Ok(places[0])
    }
}

impl Encounter {
    /// Which figures there are depends on the file alone, so two rulebooks give the same list.
    pub fn readings(&self) -> Vec<Reading> {
        let (layout, mut all) = (Layout::of(self), Vec::new());
        let mut add = |tracked: Tracked,
                       combatant: Option<&Combatant>,
                       spell: Option<&String>,
                       count,
                       per| {
            let most = self.most(tracked, combatant);
            let combatant = combatant.map(|combatant| combatant.name.clone());
            let (metric, of) = tracked.columns(self);
            all.push(Reading {
                tracked,
                metric,
                of,
                combatant,
                spell: spell.cloned(),
                count,
                per,
                most,
            });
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
        let scores = [0, 1].map(|side| (Tracked::Score(side), Layout::score(side)));
        let wins = [0, 1].map(|side| (Tracked::Wins(side), Layout::wins(side)));
        for (tracked, count) in
            scores.into_iter().chain(wins).chain([(Tracked::Draw, Layout::DRAWS)])
        {
            add(tracked, None, None, count, Layout::FIGHTS);
        }
        all
    }

    fn most(&self, tracked: Tracked, combatant: Option<&Combatant>) -> f64 {
        let [rounds, people] = [self.rounds, self.combatants.len()].map(|count| count as f64);
        let scores = |spell: &Spell| {
            let times = match &spell.casting {
                _ if spell.kind != SpellKind::Instant => 1,
                Casting::Rolled(rolls) => {
                    rolls.iter().flatten().map(|roll| roll.pool).max().unwrap_or(0)
                }
                Casting::Fixed(successes) => *successes,
                Casting::Never => 0,
            };
            f64::from(times) * spell.worth.unwrap_or(POINT) as f64 / POINT as f64
        };
        match tracked {
            _ if tracked.is_chance() => 1.0,
            Tracked::Spent(resource) => {
                combatant.map_or(0.0, |who| who.points.get(resource) as f64)
            }
            Tracked::Score(_) => {
                rounds * people * self.spells.iter().map(scores).fold(0.0, f64::max)
            }
            Tracked::Casts => rounds * people,
            _ => rounds,
        }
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
