//! The tables of a rulebook that belong to no one action: each question's rules, and generation.

use super::action::StripRules;
use super::key_reader::KeyReader;
use super::keys::{KeyOwner, SpendPer, SpendTiming, UnrolledRule};
use super::trace::Trace;
use super::traced_value::TracedValue;
use crate::error::Result;
use crate::mechanic::retry::RetryAfter;
use crate::mechanic::strip::StripBotch;
use crate::mechanic::team::TeamStyle;
use crate::mechanic::team_roll::TeamBotch;
use crate::mechanic::unweave::UnweaveBotch;
use crate::mechanic::{
    Cancelling, CounterBotch, CounterRule, Resource, Strength, StripRule, SuccessSharing, TimeUnit,
};
use crate::question::{InputError, Item, TimeLimit};

/// The `[spend]` table: what each point buys that is spent on a roll.
#[derive(Clone, Debug)]
pub struct SpendSection {
    /// The most points that can be spent on one roll.
    pub max: TracedValue<u16>,
    /// What each point takes off the difficulty.
    pub lowers_by: TracedValue<i32>,
    pub adds_dice: TracedValue<u16>,
    pub adds_successes: TracedValue<u16>,
    pub when: TracedValue<SpendTiming>,
}

impl SpendSection {
    pub(super) fn read(root: &KeyReader) -> Result<SpendSection> {
        let table = root.table("spend")?;
        let mut owner = KeyOwner::named("Spending");
        if table.value::<SpendTiming>("when")? == SpendTiming::Before {
            // This ends the sentence about the successes that a point adds.
            owner.topic = ", and rules out a botch".into();
        }
        let spend = table.with_owner(owner);
        let section = SpendSection {
            max: spend.setting("max")?,
            lowers_by: spend.setting("lowers-by")?,
            adds_dice: spend.setting("adds-dice")?,
            adds_successes: spend.setting("adds-successes")?,
            when: spend.setting("when")?,
        };
        let buys_only_successes = *section.adds_successes.peek() > 0
            && *section.lowers_by.peek() == 0
            && *section.adds_dice.peek() == 0;
        if section.comes_after_roll() && !buys_only_successes {
            return Err(spend.node.require("when")?.error(
                "points that are spent after the roll can buy only successes. Set \
                 `spend.adds-successes` to 1 or more, and `spend.lowers-by` and `spend.adds-dice` \
                 to 0",
            ));
        }
        Ok(section)
    }

    /// Whether points are spent once the roll has been seen. This leaves no trace.
    pub fn comes_after_roll(&self) -> bool {
        *self.when.peek() == SpendTiming::After
    }

    /// The successes that each point buys after the roll. It is 0 if points are spent before it.
    pub(super) fn late_successes(&self, trace: &mut Trace) -> u16 {
        match self.when.read(trace) {
            SpendTiming::Before => 0,
            SpendTiming::After => {
                // The answer rests on these two as well, since they must be 0.
                self.lowers_by.read(trace);
                self.adds_dice.read(trace);
                *self.adds_successes.read(trace)
            }
        }
    }

    /// Whether spending changes a roll at all. This leaves no trace, so it is only for choosing
    /// what to ask.
    pub fn buys_anything(&self) -> bool {
        *self.lowers_by.peek() > 0 || self.adds_dice.peek() + self.adds_successes.peek() > 0
    }
}

/// The `[retry]` table: how the later rolls of one attempt get harder.
#[derive(Clone, Debug)]
pub struct RetrySection {
    /// What each retry adds to the difficulty.
    pub change: TracedValue<i32>,
    /// Which rolls make the next one a retry.
    pub after: TracedValue<RetryAfter>,
}

impl RetrySection {
    pub(super) fn read(root: &KeyReader) -> Result<RetrySection> {
        let retry = root.table("retry")?.with_owner(KeyOwner::named("Retries"));
        Ok(RetrySection {
            change: retry.setting("difficulty-change")?,
            after: retry.setting("after")?,
        })
    }

    /// Gives what each retry adds to the difficulty and which rolls cause one, unless retries are
    /// no harder.
    pub fn rule(&self, trace: &mut Trace) -> Option<(i32, RetryAfter)> {
        let change = *self.change.read(trace);
        if change <= 0 {
            return None;
        }
        Some((change, *self.after.read(trace)))
    }
}

/// The `[teamwork]` table: how helpers help.
#[derive(Clone, Debug)]
pub struct TeamworkSection {
    pub style: TracedValue<TeamStyle>,
    pub on_botch: TracedValue<TeamBotch>,
}

impl TeamworkSection {
    pub(super) fn read(root: &KeyReader) -> Result<TeamworkSection> {
        let teamwork = root
            .table("teamwork")?
            .with_owner(KeyOwner::named("Teamwork"));
        Ok(TeamworkSection {
            style: teamwork.setting("style")?,
            on_botch: teamwork.setting("on-botch")?,
        })
    }
}

/// The `[strip]` table: the rules of stripping that hold for every action.
#[derive(Clone, Debug)]
pub struct StripSection {
    pub sharing: TracedValue<SuccessSharing>,
    area_strength: TracedValue<u16>,
    stored_strength: TracedValue<u16>,
    /// The action that a holder rolls to dispel standing effects instead.
    pub fallback: TracedValue<Option<String>>,
    /// The successes on that roll which free a held action.
    pub fallback_needs: TracedValue<u16>,
    pub on_botch: TracedValue<StripBotch>,
}

impl StripSection {
    pub(super) fn read(root: &KeyReader) -> Result<StripSection> {
        let strip = root
            .table("strip")?
            .with_owner(KeyOwner::named("Stripping"));
        Ok(StripSection {
            sharing: strip.setting("successes")?,
            area_strength: strip.setting("area-strength")?,
            stored_strength: strip.setting("stored-strength")?,
            fallback: strip.setting("fallback")?,
            fallback_needs: strip.setting("fallback-needs")?,
            on_botch: strip.setting("on-botch")?,
        })
    }

    /// What an action's successes do to the effects on one bearer.
    pub fn rule(&self, action: &StripRules, trace: &mut Trace) -> StripRule {
        StripRule {
            sharing: self.sharing_for(action, true, trace),
            wears_down: *action.wears_down.read(trace),
        }
    }

    /// How effects share an action's successes. `decides` tells the trace whether that matters.
    pub fn sharing_for(
        &self,
        action: &StripRules,
        decides: bool,
        trace: &mut Trace,
    ) -> SuccessSharing {
        let own = action
            .sharing
            .read_if(trace, |own| decides && own.is_some());
        own.unwrap_or_else(|| *self.sharing.read_if(trace, |_| decides))
    }

    /// The successes that strip an effect.
    pub fn successes_to_strip(&self, strength: Strength, trace: &mut Trace) -> u16 {
        match strength {
            Strength::Cast(successes) => successes,
            Strength::Stored => *self.stored_strength.read(trace),
            Strength::Area => *self.area_strength.read(trace),
        }
    }
}

/// The `[counter]` table: the rules of countering that hold for every action.
#[derive(Clone, Debug)]
pub struct CounterSection {
    /// How a counter cancels a spell that was rolled.
    pub cancels: TracedValue<Cancelling>,
    pub on_botch: TracedValue<CounterBotch>,
    /// The spare successes that turn a spell on its caster, if any do.
    pub reflect_margin: TracedValue<Option<u16>>,
    /// How a counter cancels a power that is not rolled.
    pub unrolled: TracedValue<UnrolledRule>,
    pub caster_difficulty: TracedValue<Option<u16>>,
    /// What is added to a power's level to make its caster's difficulty, by kind of power.
    pub caster_level_plus: TracedValue<Vec<(String, i32)>>,
    pub awareness_difficulty: TracedValue<Option<u16>>,
    /// The successes on Awareness that notice a spell.
    pub awareness_needs: TracedValue<u16>,
    /// The action that a holder rolls to cast another spell instead.
    pub fallback: TracedValue<Option<String>>,
    /// The modifier for a spell that isn't aimed at the counterer.
    pub for_another: TracedValue<Option<String>>,
}

impl CounterSection {
    pub(super) fn read(root: &KeyReader) -> Result<CounterSection> {
        let counter = root
            .table("counter")?
            .with_owner(KeyOwner::named("Countering"));
        Ok(CounterSection {
            cancels: counter.setting("cancels")?,
            on_botch: counter.setting("on-botch")?,
            reflect_margin: counter.setting("reflect-margin")?,
            unrolled: counter.setting("unrolled")?,
            caster_difficulty: counter.setting("caster-difficulty")?,
            caster_level_plus: counter.setting("caster-level-plus")?,
            awareness_difficulty: counter.setting("awareness-difficulty")?,
            awareness_needs: counter.setting("awareness-needs")?,
            fallback: counter.setting("fallback")?,
            for_another: counter.setting("for-another")?,
        })
    }

    /// What a counter does to a spell, or to an unrolled power.
    pub fn rule(&self, is_unrolled: bool, trace: &mut Trace) -> CounterRule {
        let mut rule = CounterRule {
            reflect_margin: *self.reflect_margin.read(trace),
            ..CounterRule::default()
        };
        if !is_unrolled {
            rule.cancelling = *self.cancels.read(trace);
            rule.on_botch = *self.on_botch.read(trace);
        } else if *self.unrolled.read(trace) == UnrolledRule::AllOrNothing {
            rule.cancelling = Cancelling::AllOrNothing;
        }
        rule
    }
}

/// The `[suppress]` table: the rules of suppressing that hold for every action.
#[derive(Clone, Debug)]
pub struct SuppressSection {
    pub seconds_per_turn: TracedValue<u16>,
    /// The sorts of item that cannot be suppressed.
    pub immune: TracedValue<Vec<Item>>,
}

impl SuppressSection {
    pub(super) fn read(root: &KeyReader) -> Result<SuppressSection> {
        let suppress = root
            .table("suppress")?
            .with_owner(KeyOwner::named("Suppressing"));
        Ok(SuppressSection {
            seconds_per_turn: suppress.setting("seconds-per-turn")?,
            immune: suppress.setting("immune")?,
        })
    }
}

/// How long a roll takes, for unweavings that need up to so many successes.
#[derive(Clone, Debug)]
pub struct TimeBand {
    /// The most successes needed. It is `None` for a band with no limit.
    pub up_to: TracedValue<Option<u16>>,
    /// The length of one roll, counted in `unit`.
    pub takes: TracedValue<u16>,
    pub unit: TracedValue<TimeUnit>,
}

impl TimeBand {
    /// Reads every band under `[unweave]`, and sorts them by their limits.
    fn read_all(unweave: &KeyReader) -> Result<Vec<TimeBand>> {
        let mut bands = Vec::<TimeBand>::new();
        for reader in unweave.entries("band")? {
            let owner = KeyOwner {
                heading: format!("Unweaving, {} band", reader.name()),
                subject: format!("a {} unweaving", reader.name()),
                topic: reader.value("unit")?,
                ..KeyOwner::default()
            };
            let reader = reader.with_owner(owner);
            reader.list_existence();
            let up_to = reader.setting("up-to")?;
            if bands.iter().any(|band| band.up_to.peek() == up_to.peek()) {
                let message = "another band has the same `up-to`. Give each its own";
                return Err(reader.node.error(message));
            }
            bands.push(TimeBand {
                up_to,
                takes: reader.setting("roll-takes")?,
                unit: reader.setting("unit")?,
            });
        }
        if bands.is_empty() {
            let table = unweave.node.require("band")?;
            return Err(table.error("keep at least one time band"));
        }
        bands.sort_by_key(|band| band.up_to.peek().unwrap_or(u16::MAX));
        Ok(bands)
    }
}

/// The `[unweave]` table: the rules of unweaving that hold for every action.
#[derive(Clone, Debug)]
pub struct UnweaveSection {
    pub on_botch: TracedValue<UnweaveBotch>,
    pub spend_per: TracedValue<SpendPer>,
    /// So many of the power's levels need one more success. If it is 0, levels need none.
    pub levels_per_success: TracedValue<u16>,
    /// What is paid on success for each point that is imbued in the effect.
    pub sacrifice_per_point: TracedValue<u32>,
    seconds_per_turn: TracedValue<u16>,
    /// These are in order of their limits. The last holds for all that need more.
    pub bands: Vec<TimeBand>,
}

impl UnweaveSection {
    pub(super) fn read(root: &KeyReader) -> Result<UnweaveSection> {
        let unweave = root
            .table("unweave")?
            .with_owner(KeyOwner::named("Unweaving"));
        let bands = TimeBand::read_all(&unweave)?;
        Ok(UnweaveSection {
            on_botch: unweave.setting("on-botch")?,
            spend_per: unweave.setting("spend-per")?,
            levels_per_success: unweave.setting("levels-per-success")?,
            sacrifice_per_point: unweave.setting("sacrifice-per-point")?,
            seconds_per_turn: unweave.setting("seconds-per-turn")?,
            bands,
        })
    }

    /// The successes needed on top of the spell's own.
    pub fn extra_successes_for(&self, level: u16, trace: &mut Trace) -> u16 {
        level
            .checked_div(*self.levels_per_success.read(trace))
            .unwrap_or(0)
    }

    /// Gives a length of time in seconds.
    pub fn seconds_in(&self, (count, unit): (u16, TimeUnit), trace: &mut Trace) -> u32 {
        let unit_seconds = match unit {
            TimeUnit::Turns => *self.seconds_per_turn.read(trace),
            TimeUnit::Minutes => 60,
            TimeUnit::Hours => 3600,
        };
        u32::from(count) * u32::from(unit_seconds)
    }

    /// Counts the whole rolls of this length that fit in a time limit.
    pub fn rolls_within(&self, limit: TimeLimit, each: (u16, TimeUnit), trace: &mut Trace) -> u32 {
        // The length of a turn matters only where turns are set against the clock.
        let (_, unit) = each;
        let mixes_units = limit.is_in_turns() != (unit == TimeUnit::Turns);
        let seconds_per_turn = *self.seconds_per_turn.read_if(trace, |_| mixes_units);
        limit.seconds(seconds_per_turn.into()) / self.seconds_in(each, &mut Trace::disabled())
    }

    /// How long each roll takes in an unweaving that needs so many successes.
    pub fn time_per_roll(&self, needed: u16, trace: &mut Trace) -> (u16, TimeUnit) {
        let last = self.bands.len() - 1;
        let mut found = None;
        for (index, band) in self.bands.iter().enumerate() {
            // Any band's limit could be moved to take these rolls, so each is read.
            let decides = found.is_none() && index < last;
            let up_to = band.up_to.read_if(trace, |_| decides);
            if found.is_none() && up_to.is_none_or(|up_to| needed <= up_to) {
                found = Some(index);
            }
        }
        let band = &self.bands[found.unwrap_or(last)];
        (*band.takes.read(trace), *band.unit.read(trace))
    }
}

/// The `[generation]` table: how a vampire's generation limits what is spent in a turn.
#[derive(Clone, Debug)]
pub struct GenerationSection {
    pub resource: TracedValue<Resource>,
    /// Whether the limit holds even for rolls that take minutes or hours.
    pub binds_slow_rolls: TracedValue<bool>,
    /// Each entry has one generation, and the points in a turn from that generation upward.
    pub per_turn: TracedValue<Vec<(Vec<u16>, u32)>>,
}

impl GenerationSection {
    pub(super) fn read(root: &KeyReader) -> Result<Option<GenerationSection>> {
        let generation = root.table("generation")?;
        if !generation.exists() {
            return Ok(None);
        }
        let owner = KeyOwner {
            topic: generation.value("resource")?,
            ..KeyOwner::named("generation")
        };
        let generation = generation.with_owner(owner);
        generation.list_existence();
        Ok(Some(GenerationSection {
            resource: generation.setting("resource")?,
            binds_slow_rolls: generation.setting("binds-slow-rolls")?,
            per_turn: generation.setting("per-turn")?,
        }))
    }

    /// The most points that a generation may spend in a turn. It fails if the rulebook lists no
    /// generation so low. `decides` tells the trace whether the limit applies to the roll.
    pub fn limit(
        &self,
        generation: u16,
        decides: bool,
        trace: &mut Trace,
    ) -> Result<u32, InputError> {
        let table = self.per_turn.read_if(trace, |_| decides);
        let limits = || table.iter().map(|(from, points)| (from[0], *points));
        match limits().filter(|&(from, _)| from <= generation).max() {
            Some((_, points)) => Ok(points),
            None => Err(InputError::GenerationTooLow {
                given: generation,
                lowest: limits().min().map_or(0, |(from, _)| from),
            }),
        }
    }
}
