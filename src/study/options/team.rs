//! The party as a team: who leads, who helps and how, and who stays out.

use std::sync::LazyLock;

use crate::mechanic::Cost;
use crate::party::{Character, EligibilityVerdict};
use crate::question::Helper;
use crate::rulebook::ResolvedRoll;
use crate::stats::Estimate;

/// The team is listed among the characters under this one, so that all which ranks, compares or
/// writes out their choices does the same for the team's.
pub static TOGETHER: LazyLock<Character> = LazyLock::new(|| Character {
    name: "(together)".into(),
    ..Character::default()
});

/// Who takes part in one attempt of the party together.
pub struct PartyTeam<'a> {
    pub lead: &'a Character,
    /// The best comes first.
    pub helpers: Vec<PartyHelper<'a>>,
    /// Those who could have tried alone, and do not help.
    pub left_out: Vec<(&'a Character, WhyNotHelping)>,
}

/// How one character helps.
#[derive(Clone)]
pub struct PartyHelper<'a> {
    pub character: &'a Character,
    /// The helper as the lead's question has them.
    pub helper: Helper,
    /// It is `None` under rules by which a helper is only a die for the lead.
    pub rolled: Option<ResolvedRoll>,
    /// What their first roll costs.
    pub first_cost: Cost,
    pub later_cost: Cost,
    pub must_be_declared: bool,
}

#[derive(Clone)]
pub enum WhyNotHelping {
    NotAllowed(EligibilityVerdict),
    /// Their points or their generation do not allow every roll that the lead may make.
    CannotPay,
    /// As many as may help are better at it.
    NoRoom,
}

/// What would change the advice against one threat.
#[derive(Default)]
pub struct PartyWhatIf<'a> {
    /// The advised chance, with a point of Willpower on each roll.
    pub with_willpower: Option<Estimate>,
    /// If that point would spoil the advised plan, this takes its place: who then does best, and
    /// their chance.
    pub other_plan_with_willpower: Option<(&'a Character, Estimate)>,
    /// It is `None` if the party already works together, or if the question allows no helpers.
    pub teamwork: Option<Teamwork<'a>>,
}

/// What the party could do together.
pub enum Teamwork<'a> {
    Chance {
        lead: &'a Character,
        chance: Estimate,
    },
    NobodyCanHelp,
    /// It would take long to work out, so that is left until it is asked for.
    NotWorkedOut,
}
