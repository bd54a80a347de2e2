//! The parts of a question that are not numbers: its action, modifiers, helpers and targets.

use std::fmt;

use super::effect::{Effect, Item};
use super::input::Input;
use super::kind::Kind;
use super::time_limit::TimeLimit;
use crate::mechanic::PointBudget;
use crate::mechanic::strip::Target;
use crate::text::numbers::parse_whole;
use crate::text::phrase::excerpt;

pub const MAX_HELPERS: usize = 10;

/// A modifier that applies to a roll.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ModifierUse {
    /// The modifier's id. Until a rulebook has looked it up, this is all that was typed, such as
    /// `wounded=0..2`.
    pub id: String,
    /// How many times it applies. `None` means that it was only named, which counts as once.
    pub times: Option<u16>,
}

impl ModifierUse {
    pub fn once(id: impl Into<String>) -> ModifierUse {
        ModifierUse {
            id: id.into(),
            times: None,
        }
    }

    pub fn count(&self) -> u16 {
        self.times.unwrap_or(1)
    }
}

impl fmt::Display for ModifierUse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.id)?;
        if let Some(times) = self.times {
            write!(f, "={times}")?;
        }
        Ok(())
    }
}

/// Someone who rolls beside the lead, who is the one that the question is about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Helper {
    /// `None` means the same action as the lead's.
    pub action: Option<String>,
    pub pool: u16,
    pub spend: u16,
    /// It is `None` for a helper who is not on a roster, and who always counters for another.
    pub sheet: Option<HelperSheet>,
}

/// What a helper who is on a roster brings to their roll, besides their pool.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HelperSheet {
    /// Those that their traits grant, and the one for countering for another if it applies.
    pub modifiers: Vec<ModifierUse>,
    pub wounds: u16,
    pub willpower: Option<u16>,
    /// It means what [`Situation::met_power`] does.
    pub met_power: Option<usize>,
    pub points: PointBudget,
}

impl Helper {
    /// Parses `[ACTION:]POOL[:SPEND]`. An error ends by showing how to write that.
    pub fn parse(text: &str) -> Result<Helper, String> {
        Helper::parse_parts(text).map_err(|reason| {
            format!("{reason}. Write [ACTION:]POOL[:SPEND], as in 5, mage:3 or vampire:6:2")
        })
    }

    fn parse_parts(text: &str) -> Result<Helper, String> {
        let mut parts: Vec<&str> = text.split(':').map(str::trim).collect();
        let mut action = None;
        if parts[0].contains(char::is_alphabetic) {
            action = Some(parts.remove(0).to_owned());
        }
        if parts.is_empty() || parts.len() > 2 {
            return Err(format!("\"{}\" is not one pool", excerpt(text)));
        }
        let pool = parse_whole(parts[0], &Input::Pool.range())?;
        let spend = match parts.get(1) {
            Some(spend) => parse_whole(spend, &Input::Spend.range())?,
            None => 0,
        };
        Ok(Helper {
            action,
            pool,
            spend,
            sheet: None,
        })
    }
}

impl fmt::Display for Helper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(action) = &self.action {
            write!(f, "{action}:")?;
        }
        write!(f, "{}", self.pool)?;
        if self.spend > 0 {
            write!(f, ":{}", self.spend)?;
        }
        Ok(())
    }
}

/// Everything about a question except its game numbers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Situation {
    pub kind: Kind,
    pub action: Option<String>,
    pub modifiers: Vec<ModifierUse>,
    /// The modifiers of the other side's roll: a caster's or a rival's.
    pub opponent_modifiers: Vec<ModifierUse>,
    pub helpers: Vec<Helper>,
    /// The dice that a character of the roster has lost to wounds.
    pub wounds: u16,
    /// The rulebook's name for the opposed power, or for each of several that are joined.
    pub powers: Vec<String>,
    /// The name of the one use of that power which is opposed, such as Majesty, if one was named.
    pub named_use: Option<String>,
    /// The index in `powers` of the one that is opposed, where a character's sheet has settled that.
    pub met_power: Option<usize>,
    /// Whether the opposed power works at any rating above 0, as Celerity does.
    pub scales: bool,
    pub effects: Vec<Effect>,
    pub target: Target,
    pub item: Item,
    /// The time that there is for an unweaving.
    pub time_limit: Option<TimeLimit>,
    /// The numbers of successes to report. If empty, the question's default ones are reported.
    pub thresholds: Vec<u16>,
    /// Whether only the action's roll is asked about, whatever it is up against.
    pub is_bare_roll: bool,
}

impl Situation {
    pub fn new(kind: Kind, action: Option<&str>) -> Situation {
        Situation {
            kind,
            action: action.map(str::to_owned),
            modifiers: Vec::new(),
            opponent_modifiers: Vec::new(),
            helpers: Vec::new(),
            wounds: 0,
            powers: Vec::new(),
            named_use: None,
            met_power: None,
            scales: false,
            effects: Vec::new(),
            target: Target::Enemy,
            item: Item::Permanent,
            time_limit: None,
            thresholds: Vec::new(),
            is_bare_roll: false,
        }
    }

    /// Tells whether it asks to strip effects of which none is unwanted.
    pub fn wants_nothing_gone(&self) -> bool {
        self.kind == Kind::Strip
            && !self.effects.is_empty()
            && self
                .effects
                .iter()
                .all(|effect| !self.target.wants_gone(effect.harmful))
    }

    /// Lists the modifiers that apply at least once.
    pub fn active_modifier_ids(&self) -> Vec<String> {
        self.modifiers
            .iter()
            .filter(|modifier| modifier.count() > 0)
            .map(|modifier| modifier.id.clone())
            .collect()
    }
}
