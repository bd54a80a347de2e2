//! The choices that a character has against one threat.

use super::team::{PartyTeam, TOGETHER};
use crate::mechanic::Resource;
use crate::party::{Allowed, Character, EligibilityVerdict};
use crate::rulebook::{Action, CounterTiming};

/// Why a choice has no odds, or not the ones that were asked for.
#[derive(Clone, Copy, Debug)]
pub enum ChoiceRemark<'a> {
    /// The action hinders the caster's roll, and no caster's pool was given.
    NeedsCaster,
    /// The action hinders the caster's roll, and the power may not be rolled at all.
    NotRolled,
    /// The roster lacks the number with this name.
    FillIn(&'a str),
    /// The roster gives neither this action's casting pool nor all the traits that make it.
    FillInPool(&'a Action),
}

/// One action of one character: whether they may use it, and with what odds.
pub struct ActionChoice<'a> {
    /// This is `None` for a character whose splat the rulebook does not cover.
    pub action: Option<&'a Action>,
    pub verdict: EligibilityVerdict,
    /// When the action can be taken, if it is a counter.
    pub timing: Option<CounterTiming>,
    /// If the spell must first be noticed, this has the words for when that is so, and the chance
    /// of noticing if the roster gives a pool for it.
    pub awareness: Option<(&'a str, Option<f64>)>,
    pub remark: Option<ChoiceRemark<'a>>,
    /// Indices into the party's cells: one for each spend that the sheet can pay for, at each
    /// strength that was asked about.
    pub cells: Vec<usize>,
    /// The same for spends that only points missing from the sheet could pay for. No recommendation
    /// rests on these.
    pub cells_with_unknown_points: Vec<usize>,
    /// The resources that the action costs or could spend, and that the sheet does not give.
    pub unknown_resources: Vec<Resource>,
    /// Who takes part, if this is a choice of the party together. The action is then the lead's.
    pub team: Option<PartyTeam<'a>>,
}

impl<'a> ActionChoice<'a> {
    pub fn without_odds(
        action: Option<&'a Action>,
        verdict: impl Into<EligibilityVerdict>,
    ) -> ActionChoice<'a> {
        ActionChoice {
            action,
            verdict: verdict.into(),
            timing: None,
            awareness: None,
            remark: None,
            cells: Vec::new(),
            cells_with_unknown_points: Vec::new(),
            unknown_resources: Vec::new(),
            team: None,
        }
    }

    /// Tells whether it is plainly allowed, and has odds.
    pub(super) fn can_lead(&self) -> bool {
        self.verdict.allowed() == Allowed::Yes && !self.cells.is_empty()
    }

    /// Gives the chance to notice the spell, where that must be rolled and the sheet gives the pool.
    pub fn notice_chance(&self) -> Option<f64> {
        let (_, chance) = self.awareness?;
        chance
    }

    /// Tells whether it is a counter that must be declared before the spell comes.
    pub fn must_be_declared(&self) -> bool {
        matches!(
            self.timing,
            Some(CounterTiming::Held | CounterTiming::DeclaredEarly)
        )
    }

    /// Gives its cells and then those with unknown points, for a table of what each spend would give.
    pub fn all_cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.cells
            .iter()
            .chain(&self.cells_with_unknown_points)
            .copied()
    }
}

/// One character's choices against one threat.
pub struct CharacterChoices<'a> {
    pub character: &'a Character,
    /// The best choice comes first.
    pub choices: Vec<ActionChoice<'a>>,
}

impl CharacterChoices<'_> {
    /// Tells whether these are the choices of the party together, and not of one character.
    pub fn is_team(&self) -> bool {
        std::ptr::eq(self.character, &*TOGETHER)
    }
}
