//! Who has an action, with what pool, and against which kinds of power.

use super::key_reader::KeyReader;
use super::keys::{KeyOwner, RequiredMatch, Trait};
use super::trace::Trace;
use super::traced_value::TracedValue;
use crate::error::Result;
use crate::mechanic::Cost;
use crate::text::phrase::format_list;

/// The roster column that an action rolls when it names no traits.
pub const CASTING_POOL: &str = "pool";

/// The most dice that a character's dots can give.
const MAX_DICE_FROM_DOTS: u32 = 100;

/// An action's rule against some kinds of power, as in `[action.NAME.against.RULE]`.
#[derive(Clone, Debug)]
pub struct PowerRule {
    /// The kinds of power that the rule is about.
    pub kinds: TracedValue<Vec<String>>,
    /// Why the action can never be used against them, if it cannot.
    pub never: TracedValue<Option<String>>,
    /// Why the GM must judge each use against them.
    pub caveat: TracedValue<Option<String>>,
    pub needs: TracedValue<Vec<Trait>>,
    /// The trait in which a character needs as many dots as the power's level.
    pub needs_at_level: TracedValue<Option<String>>,
    pub required_match: TracedValue<Option<RequiredMatch>>,
    /// If this is given, the action rolls half its dice against any power that is not listed.
    pub half_dice_unless: TracedValue<Option<Vec<String>>>,
    /// What is paid on each roll, on top of the action's own cost.
    pub cost: TracedValue<Cost>,
    pub max_spend: TracedValue<Option<u16>>,
    /// Whom it can guard besides its user, by the dots in the trait of `needs_at_level`.
    pub guards: TracedValue<Vec<(Vec<u16>, String)>>,
    /// Whether a counter against them leaves its maker's action for the round unused.
    pub is_free: TracedValue<bool>,
    pub can_unweave: TracedValue<bool>,
}

impl PowerRule {
    fn read(reader: KeyReader) -> Result<PowerRule> {
        let kinds: Vec<String> = reader.value("kinds")?;
        let subject = reader.owner().subject.clone();
        let topic = format!("any {} power", format_kinds(&kinds));
        let reader = reader.with_owner(KeyOwner {
            heading: format!("{subject}, against {topic}"),
            subject,
            topic,
            ..KeyOwner::default()
        });
        reader.list_existence();
        Ok(PowerRule {
            kinds: reader.setting("kinds")?,
            never: reader.setting("never")?,
            caveat: reader.setting("caveat")?,
            needs: reader.setting("needs")?,
            needs_at_level: reader.setting("needs-at-level")?,
            required_match: reader.setting("match")?,
            half_dice_unless: reader.setting("half-dice-unless")?,
            cost: reader.setting("cost")?,
            max_spend: reader.setting("max-spend")?,
            guards: reader.setting("guards")?,
            is_free: reader.setting("free")?,
            can_unweave: reader.setting("unweave")?,
        })
    }

    /// The kinds of power that it is about, in words such as "blood magic".
    pub fn describe_kinds(&self) -> String {
        format_kinds(self.kinds.peek())
    }

    /// Whether the action is paid for or used differently against these powers than the rest.
    pub fn has_own_terms(&self) -> bool {
        self.cost.peek().total() > 0
            || self.max_spend.peek().is_some()
            || !self.guards.peek().is_empty()
    }
}

fn format_kinds(kinds: &[String]) -> String {
    format_list(kinds.iter().map(|kind| kind.replace('-', " ")), "or")
}

/// The keys of an action that say who can use it, and with how many dice.
#[derive(Clone, Debug)]
pub struct ActionAccess {
    /// The splats that have the action. It is empty if anyone can have it.
    pub splats: TracedValue<Vec<String>>,
    pub needs: TracedValue<Vec<Trait>>,
    /// Why the GM must judge each use.
    pub caveat: TracedValue<Option<String>>,
    pool: TracedValue<Vec<String>>,
    /// What the casting pool is made of, on a sheet that doesn't give it.
    casting_pool: TracedValue<Vec<String>>,
    pub dice_per_dot: TracedValue<u16>,
    pub power_rules: Vec<PowerRule>,
}

/// Splits a pool such as `["Wits + Occult"]` into the parts that are summed.
fn split_pool(pool: &[String]) -> Vec<&str> {
    pool.iter()
        .flat_map(|part| part.split('+'))
        .map(str::trim)
        .collect()
}

/// The traits of one part of a pool, such as "Theology or Enigmas". The best of them counts.
pub fn alternative_traits(part: &str) -> impl Iterator<Item = &str> {
    part.split(" or ").map(str::trim)
}

impl ActionAccess {
    pub(super) fn read(action: &KeyReader) -> Result<ActionAccess> {
        Ok(ActionAccess {
            splats: action.setting("splats")?,
            needs: action.setting("needs")?,
            caveat: action.setting("caveat")?,
            pool: action.setting("pool")?,
            casting_pool: action.setting("casting-pool")?,
            dice_per_dot: action.setting("dice-per-dot")?,
            power_rules: action
                .entries("against")?
                .into_iter()
                .map(PowerRule::read)
                .collect::<Result<_>>()?,
        })
    }

    /// The roster columns or traits that are summed to make the pool.
    pub fn pool(&self, trace: &mut Trace) -> Vec<&str> {
        let parts = split_pool(self.pool.read(trace));
        if parts.is_empty() {
            return vec![CASTING_POOL];
        }
        parts
    }

    /// The traits that are summed where a sheet gives no casting pool. There may be none.
    pub fn casting_pool(&self, trace: &mut Trace) -> Vec<&str> {
        if self.pool(trace) != [CASTING_POOL] {
            return Vec::new();
        }
        split_pool(self.casting_pool.read(trace))
    }

    /// Every column or trait that could count towards the pool.
    pub(super) fn pool_traits(&self) -> Vec<&str> {
        let no_trace = &mut Trace::disabled();
        let mut parts = self.pool(no_trace);
        parts.extend(self.casting_pool(no_trace));
        parts.into_iter().flat_map(alternative_traits).collect()
    }

    /// What players call the pool, as in "Wits + Occult", if it is just the dots of some traits.
    pub fn pool_name(&self) -> Option<String> {
        let parts = self.pool(&mut Trace::disabled());
        if *self.dice_per_dot.peek() != 1 || parts == [CASTING_POOL] {
            return None;
        }
        Some(parts.join(" + "))
    }

    pub fn dice_for_dots(&self, dots: u32, is_halved: bool, trace: &mut Trace) -> u16 {
        let mut dice = dots * u32::from(*self.dice_per_dot.read(trace));
        if is_halved {
            dice /= 2;
        }
        dice.min(MAX_DICE_FROM_DOTS) as u16
    }
}
